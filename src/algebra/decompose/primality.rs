//! Proves an ideal prime, or finds where to cut it.
//!
//! Birational descent: if `g x + h` lies in `I`, with `g` and `h` free of `x` and `g` a nonzerodivisor, then
//! `I` is prime exactly when its elimination of `x` is (Garcia, Stillman and Sturmfels, *Algebraic geometry of
//! Bayesian networks*, Proposition 23). No elimination is needed to finish. Suppose that `c` such equations
//! solve for one variable after another, or `c - 1` do and an irreducible one remains. With the `g` inverted
//! they define a domain of codimension `c`; if `I` has that codimension too, the two agree there, and `I` is
//! prime because the `g` are nonzerodivisors. What the descent leaves open goes to [`generic_fibre`].

use itertools::Itertools;
use rayon::prelude::*;

use super::generic_fibre;
use crate::algebra::ideal::Ideal;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;
use crate::algebra::{Result, factor};
use crate::control::Control;

/// So many elements of a basis are factored by one thread.
const ELEMENTS_PER_TASK: usize = 16;

/// Why an ideal is not prime. None of the polynomials lies in it.
pub(super) enum Obstruction {
    /// A power of the product lies in the ideal.
    Factors(Vec<Poly>),
    /// With the saturation by it.
    Zerodivisor(Poly, Ideal),
}

/// `None` if the ideal, which must be proper, is prime. Zerodivisors among `preferred` are reported first.
pub(super) fn obstruction(
    ideal: &Ideal,
    preferred: &[Poly],
    control: &Control,
) -> Result<Option<Obstruction>> {
    let elements = ideal.chart(control)?.elements();
    if let Some(obstruction) = reducible_member(ideal, elements, preferred, control)? {
        return Ok(Some(obstruction));
    }
    let codimension = ideal.codimension(control)?.unwrap_or(0);
    let mut descent = Descent::new(ideal, elements, control);
    while descent.steps.len() + usize::from(!descent.pool.is_empty()) < codimension {
        control.check()?;
        if let Some(step) = descent.best_step() {
            if let Some(obstruction) = descent.take(step)? {
                return Ok(Some(obstruction));
            }
        } else if let Some(f) = descent.deferred.pop() {
            if let Some(obstruction) = descent.admit(&descent.solved(&f)?)? {
                return Ok(Some(obstruction));
            }
        } else {
            return descent.hand_over();
        }
    }
    Ok(None)
}

/// The first of the polynomials that is a zerodivisor.
pub(super) fn first_zerodivisor(
    ideal: &Ideal,
    candidates: &[Poly],
    control: &Control,
) -> Result<Option<Obstruction>> {
    for f in candidates {
        if let Some(saturation) = ideal.proper_saturation(f, control)? {
            return Ok(Some(Obstruction::Zerodivisor(f.clone(), saturation)));
        }
    }
    Ok(None)
}

pub(super) fn distinct_factors(f: &Poly, control: &Control) -> Result<Vec<Poly>> {
    Ok(factor::factor(f, control)?.factors.into_iter().map(|(g, _)| g).collect())
}

/// Looks for an element of a reduced basis that factors; no proper factor of one lies in the ideal.
fn reducible_member(
    ideal: &Ideal,
    elements: &[Poly],
    preferred: &[Poly],
    control: &Control,
) -> Result<Option<Obstruction>> {
    let factored = elements.par_iter().with_min_len(ELEMENTS_PER_TASK).map(|f| {
        let factors = distinct_factors(f, control)?;
        Ok((factors.len() > 1 || factors.iter().any(|g| g.degree() < f.degree())).then_some(factors))
    });
    let reducible: Vec<Vec<Poly>> = factored.filter_map(Result::transpose).collect::<Result<_>>()?;
    if ideal.grading(control)?.is_none() {
        // Saturation is dear without a grading, so each factor gets its own branch.
        let open = |factors: &Vec<Poly>| {
            (factors.iter().filter(|g| !preferred.contains(g)).count(), factors[0].degree())
        };
        return Ok(reducible.into_iter().min_by_key(open).map(Obstruction::Factors));
    }
    if let Some(root) = reducible.iter().find(|factors| factors.len() == 1) {
        return Ok(Some(Obstruction::Factors(root.clone())));
    }
    let counts = reducible.iter().flatten().counts();
    let rank = |g: &&Poly| (!preferred.contains(g), g.size(), std::cmp::Reverse(counts[g]));
    let Some(f) = reducible.iter().flatten().min_by_key(rank) else { return Ok(None) };
    Ok(ideal
        .saturation_by_zerodivisor(f, control)?
        .map(|saturation| Obstruction::Zerodivisor(f.clone(), saturation)))
}

/// Whether these are the monomials of `g` times one monomial.
fn is_multiple(monomials: &[&Monomial], g: &Poly) -> bool {
    monomials.len() == g.size()
        && monomials
            .iter()
            .zip(g.monomials())
            .map(|(m, n)| m.over(n))
            .all_equal_value()
            .is_ok_and(|q| q.is_some())
}

/// The equation `coefficient * variable = value`.
struct Step {
    variable: usize,
    coefficient: Poly,
    value: Poly,
}

struct Descent<'a> {
    ideal: &'a Ideal,
    steps: Vec<Step>,
    /// Irreducible members of the ideal that are free of the variables solved for.
    pool: Vec<Poly>,
    /// Members that still have such variables, largest first. Substitution is dear, and seldom needed for all.
    deferred: Vec<Poly>,
    /// Irreducible polynomials that are proven nonzerodivisors.
    regular: Vec<Poly>,
    control: &'a Control,
}

impl<'a> Descent<'a> {
    fn new(ideal: &'a Ideal, elements: &[Poly], control: &'a Control) -> Self {
        let variables = (0..ideal.ring().variables()).map(|v| ideal.ring().variable(v));
        Descent {
            ideal,
            steps: Vec::new(),
            pool: elements.to_vec(),
            deferred: Vec::new(),
            regular: ideal
                .known_regular()
                .into_iter()
                .chain(variables.filter(|x| ideal.is_visibly_regular(x)))
                .collect(),
            control,
        }
    }

    /// The member and variable that need the simplest new denominator and use up the fewest other members.
    fn best_step(&self) -> Option<(usize, usize)> {
        let degrees = self.pool.iter().map(Poly::degrees).collect_vec();
        let variables = 0..self.ideal.ring().variables();
        let uses = variables.map(|v| degrees.iter().filter(|d| d[v] > 0).count()).collect_vec();
        let linear = degrees
            .iter()
            .enumerate()
            .flat_map(|(i, d)| d.iter().positions(|&e| e == 1).map(move |v| (i, v)));
        linear.min_by_key(|&(i, variable)| {
            let terms = self.pool[i].monomials().filter(|m| m.exponent(variable) > 0).collect_vec();
            let is_new =
                |&v: &usize| v != variable && !self.regular.iter().any(|g| g.as_variable() == Some(v));
            let new_variables = terms[0].support().filter(is_new).count();
            let is_known = || self.regular.iter().any(|g| is_multiple(&terms, g));
            (terms.len() > 1 && !is_known(), uses[variable] * terms.len(), new_variables, self.pool[i].size())
        })
    }

    fn take(&mut self, (index, variable): (usize, usize)) -> Result<Option<Obstruction>> {
        let f = self.pool.swap_remove(index);
        let (coefficient, rest) =
            (f.derivative(variable), f.filter(|term| term.monomial.exponent(variable) == 0));
        let mut factors = distinct_factors(&coefficient, self.control)?;
        factors.retain(|g| !self.regular.contains(g));
        for g in factors {
            if self.ideal.contains(&g, self.control)? {
                // The variable was there in appearance only.
                self.pool.push(g);
                return self.admit(&rest);
            }
            if let Some(obstruction) = first_zerodivisor(self.ideal, std::slice::from_ref(&g), self.control)?
            {
                return Ok(Some(obstruction));
            }
            self.regular.push(g);
        }
        self.deferred.extend(self.pool.extract_if(.., |g| g.degree_in(variable) > 0));
        self.deferred.sort_by_key(|g| std::cmp::Reverse((g.degree(), g.size())));
        self.steps.push(Step { variable, coefficient, value: -rest });
        Ok(None)
    }

    /// A member of the ideal with the solved variables replaced.
    fn solved(&self, f: &Poly) -> Result<Poly> {
        self.steps.iter().try_fold(f.clone(), |f, step| {
            let g = f.substitute_fraction(step.variable, &step.value, &step.coefficient, self.control)?;
            let is_regular = |v: usize| self.regular.iter().any(|g| g.as_variable() == Some(v));
            Ok(g.over_monomial(&g.monomial_content().restrict(is_regular)))
        })
    }

    /// Adds to the pool a factor of a member that lies in the ideal itself; if there is none, it is not prime.
    fn admit(&mut self, f: &Poly) -> Result<Option<Obstruction>> {
        if f.is_zero() {
            return Ok(None);
        }
        let mut factors = distinct_factors(f, self.control)?;
        factors.retain(|g| !self.regular.contains(g));
        factors.sort_by_key(Poly::size);
        for g in &factors {
            if self.ideal.contains(g, self.control)? {
                if !self.pool.contains(g) {
                    self.pool.push(g.clone());
                }
                return Ok(None);
            }
        }
        if factors.len() == 1 {
            Ok(Some(Obstruction::Factors(factors)))
        } else {
            first_zerodivisor(self.ideal, &factors, self.control)
        }
    }

    /// Decides an ideal on which the descent is stuck, by the image of its variety.
    fn hand_over(&self) -> Result<Option<Obstruction>> {
        if self.steps.is_empty() {
            return generic_fibre::obstruction(self.ideal, self.control);
        }
        let image =
            self.ideal.eliminate(&self.steps.iter().map(|step| step.variable).collect_vec(), self.control)?;
        match obstruction(&image, &[], self.control)? {
            Some(Obstruction::Zerodivisor(f, _)) => first_zerodivisor(self.ideal, &[f], self.control),
            other => Ok(other),
        }
    }
}

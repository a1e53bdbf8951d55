//! Sparse interpolation of divisors, one variable at a time, from images in two variables.
//!
//! A term that is absent at a random value of the next variable is taken to be absent at all. The
//! coefficients of the others solve transposed Vandermonde systems, with one equation to spare. The result
//! is only likely, and the caller proves it.
//! Reference: Zippel, *Probabilistic algorithms for sparse polynomials* (1979).

use fastrand::Rng;
use itertools::Itertools;

use super::bivariate::Bivariate;
use super::field::{Field, Sample, is_zero};
use super::frame::{Frame, Layout, Sparse};
use super::univariate::{Coefficients, Univariate, trimmed};
use crate::algebra::Result;
use crate::algebra::monomial::Monomial;
use crate::control::Control;

/// How often a variable is tried with fresh points, before the field or the base point is blamed.
const TRIES: usize = 3;

/// A polynomial level by level, with a single term on top.
type Levels<E> = Vec<Sparse<E>>;

/// The polynomials of a frame, with coefficients in a field.
pub struct Images<'a, F: Field> {
    pub ring: Univariate<'a, F>,
    pub frame: &'a Frame,
    pub coefficients: Vec<Coefficients<F>>,
    /// A value other than zero for each variable.
    pub base: Vec<F::Element>,
}

/// One image problem in the main variable and one other.
pub struct Plane<'a, F: Field> {
    pub variable: usize,
    pub inputs: &'a [Bivariate<F>],
    /// The monic divisors where the variable has its base value.
    pub divisors: &'a [Coefficients<F>],
}

impl<'a, F: Sample> Images<'a, F> {
    pub fn at_random(
        field: &'a F,
        frame: &'a Frame,
        coefficients: Vec<Coefficients<F>>,
        rng: &mut Rng,
        control: &'a Control,
    ) -> Self {
        let base = (0..frame.width()).map(|_| field.random_unit(rng)).collect();
        Images { ring: Univariate::new(field, control), frame, coefficients, base }
    }

    /// The power of a variable in the leading coefficient of the first polynomial.
    pub fn leading_exponent(&self, variable: usize) -> usize {
        let layout = &self.frame.layouts[0];
        layout.monomials[layout.lead()].exponent(variable) as usize
    }

    /// A polynomial with all variables but the main one at the base point.
    pub fn on_line(&self, input: usize) -> Coefficients<F> {
        let terms = self.specialised(input, &self.frame.variables);
        self.gather(&self.frame.layouts[input], &terms, &vec![0; terms.len()]).swap_remove(0)
    }

    /// The first polynomial with all variables but the main one and one other at the base point.
    pub fn on_plane(&self, variable: usize) -> Bivariate<F> {
        let others = self.frame.variables.iter().copied().filter(|&v| v != variable).collect_vec();
        let layout = &self.frame.layouts[0];
        self.gather(layout, &self.specialised(0, &others), &layout.exponents(variable))
    }

    /// The terms' coefficients once some variables have their base values.
    fn specialised(&self, input: usize, variables: &[usize]) -> Coefficients<F> {
        let terms = self.frame.layouts[input].monomials.iter().zip(self.coefficients[input].iter().cloned());
        Powers::new(self, variables, &self.base).scale(terms)
    }

    /// Sums the terms of a polynomial by level and by their given exponents of a second variable.
    fn gather(&self, layout: &Layout, terms: &[F::Element], exponents: &[u32]) -> Bivariate<F> {
        let height = exponents.iter().max().map_or(0, |&e| e as usize) + 1;
        let mut rows = vec![vec![F::Element::default(); layout.degree + 1]; height];
        for ((&e, &level), term) in exponents.iter().zip(&layout.levels).zip(terms) {
            let sum = &mut rows[e as usize][level];
            *sum = self.ring.field.add(sum, term);
        }
        rows.into_iter().map(trimmed).collect()
    }

    /// The divisors of the first polynomial that are `on_line` at the base point. `solve` finds them on a
    /// plane, scaled so that they lead with the power of the variable that the first polynomial leads with.
    pub fn interpolate(
        &self,
        on_line: Vec<Coefficients<F>>,
        rng: &mut Rng,
        mut solve: impl FnMut(&Plane<F>, &mut Rng) -> Result<Option<Vec<Bivariate<F>>>>,
    ) -> Result<Option<Vec<Sparse<F::Element>>>> {
        let constant = |c: F::Element| Vec::from_iter((!is_zero(&c)).then(|| (Monomial::one(), c)));
        let mut divisors =
            on_line.into_iter().map(|f| f.into_iter().map(constant).collect_vec()).collect_vec();
        for stage in 0..self.frame.variables.len() {
            let mut tries = (0..TRIES).map(|_| self.add_variable(stage, &divisors, rng, &mut solve));
            let Some(next) = tries.find_map(Result::transpose) else { return Ok(None) };
            divisors = next?;
        }
        Ok(Some(divisors.into_iter().map(|divisor| self.frame.restore(divisor)).collect()))
    }

    fn add_variable(
        &self,
        stage: usize,
        known: &[Levels<F::Element>],
        rng: &mut Rng,
        solve: &mut impl FnMut(&Plane<F>, &mut Rng) -> Result<Option<Vec<Bivariate<F>>>>,
    ) -> Result<Option<Vec<Levels<F::Element>>>> {
        let (field, variables) = (self.ring.field, &self.frame.variables);
        let (variable, inputs) = (variables[stage], 0..self.coefficients.len());
        // The variables that are done run through the powers of a random point.
        let point = (0..self.frame.width()).map(|_| field.random_unit(rng)).collect_vec();
        let powers = Powers::new(self, &variables[..stage], &point);
        let progression = |divisor: &Levels<F::Element>| {
            let lead = powers.scale(divisor[divisor.len() - 1].iter().map(|(m, _)| (m, field.one())));
            let scale = field.inverse(&lead[0]);
            let level = |terms: &Sparse<F::Element>| Progression {
                terms: terms.iter().map(|(_, c)| c.clone()).collect(),
                ratios: powers.scale(terms.iter().map(|(m, _)| (m, scale.clone()))),
            };
            divisor.iter().map(level).collect_vec()
        };
        let mut outputs = known.iter().map(progression).collect_vec();
        let input = |i: usize| Progression {
            terms: self.specialised(i, &variables[stage + 1..]),
            ratios: powers.scale(self.frame.layouts[i].monomials.iter().map(|m| (m, field.one()))),
        };
        let mut inputs = inputs.map(input).collect_vec();

        let count = if stage == 0 { 1 } else { known.iter().flatten().map(Vec::len).max().unwrap_or(0) + 1 };
        let exponents = self.frame.layouts.iter().map(|layout| layout.exponents(variable)).collect_vec();
        let mut solutions = Vec::new();
        for _ in 0..count {
            let advanced = itertools::izip!(&mut inputs, &self.frame.layouts, &exponents);
            let inputs =
                advanced.map(|(f, layout, e)| self.gather(layout, f.advance(field), e)).collect_vec();
            let sum = |level: &mut Progression<F>| {
                level.advance(field).iter().fold(F::Element::default(), |s, t| field.add(&s, t))
            };
            let divisors =
                outputs.iter_mut().map(|levels| levels.iter_mut().map(sum).collect()).collect_vec();
            let Some(solution) = solve(&Plane { variable, inputs: &inputs, divisors: &divisors }, rng)?
            else {
                return Ok(None);
            };
            solutions.push(solution);
        }

        let mut extended = vec![Vec::new(); known.len()];
        for (i, levels) in known.iter().enumerate() {
            for (level, terms) in levels.iter().enumerate() {
                let sequence = |e: usize| {
                    solutions.iter().map(|s| s[i][e].get(level).cloned().unwrap_or_default()).collect_vec()
                };
                let sequences =
                    (0..solutions[0][i].len()).map(|e| (Monomial::power(variable, e as u32), sequence(e)));
                let sequences = sequences.filter(|(_, values)| !values.iter().all(is_zero)).collect_vec();
                let Some(terms) = self.solve_level(terms, &outputs[i][level].ratios, &sequences)? else {
                    return Ok(None);
                };
                extended[i].push(terms);
            }
        }
        Ok(Some(extended))
    }

    /// Writes the sequence of values of each power of the new variable as a sum of geometric ones.
    fn solve_level(
        &self,
        terms: &Sparse<F::Element>,
        ratios: &[F::Element],
        sequences: &Sparse<Coefficients<F>>,
    ) -> Result<Option<Sparse<F::Element>>> {
        let (field, master) = (self.ring.field, self.ring.with_roots(ratios)?);
        let fits = |values: &[F::Element]| {
            values.len() < master.len() || is_zero(&field.dot(master.iter().zip(values)))
        };
        if !sequences.iter().all(|(_, values)| fits(values)) {
            return Ok(None);
        }
        let mut extended = Vec::new();
        for ((monomial, _), ratio) in terms.iter().zip(ratios) {
            self.ring.control.check()?;
            let Some((weights, scale)) = self.ring.lagrange(&master, ratio) else { return Ok(None) };
            let scale = field.mul(&scale, &field.inverse(ratio));
            for (power, values) in sequences {
                let coefficient = field.dot(weights.iter().zip(values));
                if !is_zero(&coefficient) {
                    extended.push((monomial.times(power)?, field.mul(&coefficient, &scale)));
                }
            }
        }
        Ok(Some(extended))
    }
}

/// The values of terms at the successive powers of a point.
struct Progression<F: Field> {
    terms: Coefficients<F>,
    ratios: Coefficients<F>,
}

impl<F: Field> Progression<F> {
    fn advance(&mut self, field: &F) -> &[F::Element] {
        self.terms.iter_mut().zip(&self.ratios).for_each(|(term, ratio)| *term = field.mul(term, ratio));
        &self.terms
    }
}

/// The powers of the values of some variables; the others count as 1.
struct Powers<'a, F: Field> {
    field: &'a F,
    tables: Vec<Coefficients<F>>,
}

impl<'a, F: Field> Powers<'a, F> {
    fn new(images: &Images<'a, F>, variables: &[usize], point: &[F::Element]) -> Self {
        let (field, mut tables) = (images.ring.field, vec![Vec::new(); point.len()]);
        for &v in variables {
            let degree = images.frame.layouts.iter().map(|layout| layout.degrees[v]).max().unwrap_or(0);
            tables[v] = field.powers(&point[v]).take(degree + 1).collect();
        }
        Powers { field, tables }
    }

    /// Each coefficient times the value of its monomial.
    fn scale<'m>(&self, terms: impl Iterator<Item = (&'m Monomial, F::Element)>) -> Coefficients<F> {
        let value = |(monomial, c): (&Monomial, F::Element)| {
            let powers = monomial.powers().filter_map(|(v, e)| self.tables[v].get(e as usize));
            powers.fold(c, |value, power| self.field.mul(&value, power))
        };
        terms.map(value).collect()
    }
}

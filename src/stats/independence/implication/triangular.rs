//! Rational solutions of polynomial equations, by guessing some unknowns and solving for the rest.
//!
//! Equations of independence are linear in most of their unknowns, and their components nearly always have
//! birational parametrisations. So values are drawn for one unknown after another, and whenever an
//! equation becomes linear it is solved. A failure proves nothing.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::factor::factor;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;
use crate::control::Control;

/// A solution with longer numbers would be of no use to a reader.
const MOST_BITS: u64 = 200;
/// Nonlinear substitution is allowed only in systems with fewer terms.
const SMALL_SYSTEM: usize = 100;

/// How the free unknowns are drawn.
pub(super) struct Draw<'a> {
    pub unknowns: usize,
    pub value: &'a dyn Fn(usize, &mut Rng) -> Rat,
    /// Unknowns that are drawn before anything is solved.
    pub pinned: &'a [usize],
    /// Whether only non-negative solutions are wanted.
    pub non_negative: bool,
}

/// Makes one attempt, and adds the number of terms handled to `work`.
pub(super) fn solve(
    equations: &[Poly],
    draw: &Draw,
    rng: &mut Rng,
    work: &mut usize,
    control: &Control,
) -> Result<Option<Vec<Rat>>> {
    let mut system = System { equations: equations.to_vec(), solved: Vec::new(), draw, rng, control };
    for &x in draw.pinned {
        system.guess(x)?;
    }
    while !system.equations.is_empty() {
        control.check()?;
        *work += system.size();
        if !system.advance()? {
            return Ok(None);
        }
    }
    system.back_substitute()
}

struct System<'a> {
    equations: Vec<Poly>,
    /// Each unknown that is gone, with an equation that is linear in it and involves no earlier one.
    solved: Vec<(usize, Poly)>,
    draw: &'a Draw<'a>,
    rng: &'a mut Rng,
    control: &'a Control,
}

impl System<'_> {
    fn size(&self) -> usize {
        self.equations.iter().map(Poly::size).sum()
    }

    /// Removes an unknown, an equation or a factor; `false` at a dead end.
    fn advance(&mut self) -> Result<bool> {
        if self.defer() {
            return Ok(true);
        }
        self.eliminate();
        let Some(simplest) = self.equations.first().cloned() else { return Ok(true) };
        if simplest.is_constant() || simplest.coefficients().any(|c| c.numerator().bits() > MOST_BITS) {
            return Ok(false);
        }
        let is_sum = |f: &&Poly| self.draw.non_negative && f.coefficients().all(Rat::is_positive);
        if let Some(sum) = self.equations.iter().find(is_sum) {
            let last = sum.monomials().last().map_or(Vec::new(), |m| m.support().collect());
            let Some(x) = self.rng.choice(last) else { return Ok(false) };
            self.assign(x, simplest.ring().zero())?;
        } else if let Some((x, value)) = self.isolate(&simplest) {
            self.assign(x, value)?;
        } else if !self.choose_factor()? {
            let mut nonlinear =
                simplest.monomials().filter(|m| m.degree() > 1).flat_map(Monomial::support).collect_vec();
            if simplest.support().len() < 3 || self.rng.u8(..4) == 0 {
                // The equation with the fewest unknowns is the one most likely to need them all.
                let others =
                    self.equations.iter().flat_map(Poly::support).filter(|&x| simplest.degree_in(x) == 0);
                nonlinear.extend(others.unique());
            }
            match self.rng.choice(nonlinear) {
                Some(x) if simplest.support().len() > 1 => self.guess(x)?,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Sets aside an equation that is linear in an unknown which no other has.
    fn defer(&mut self) -> bool {
        let mut occurrences = vec![Vec::new(); self.draw.unknowns];
        for (i, f) in self.equations.iter().enumerate() {
            f.support().into_iter().for_each(|x| occurrences[x].push(i));
        }
        let private = (0..self.draw.unknowns).filter(|&x| {
            matches!(occurrences[x][..], [i] if self.equations[i].degree_in(x) == 1
                && self.equations[i].monomial_content().is_one())
        });
        let Some(x) = self.rng.choice(private.collect_vec()) else { return false };
        self.solved.push((x, self.equations.swap_remove(occurrences[x][0])));
        true
    }

    /// Makes the leading monomials distinct, which uncovers equations of lower degree, and puts those first.
    fn eliminate(&mut self) {
        let mut leaders: FxHashMap<Monomial, usize> = FxHashMap::default();
        let mut reduced: Vec<Poly> = Vec::new();
        self.equations.sort_by_key(Poly::size);
        for mut f in self.equations.drain(..) {
            while let Some(&i) = f.leading_monomial().and_then(|m| leaders.get(m)) {
                f = &f - &reduced[i].scale(&(f.leading_coefficient() / reduced[i].leading_coefficient()));
            }
            if let Some(leader) = f.leading_monomial() {
                leaders.insert(leader.clone(), reduced.len());
                reduced.push(f.primitive());
            }
        }
        reduced.sort_by_cached_key(|f| (f.degree().min(2), f.support().len(), f.size()));
        self.equations = reduced;
    }

    /// An unknown that `f` gives as a polynomial in the others.
    fn isolate(&mut self, f: &Poly) -> Option<(usize, Poly)> {
        if f.degree() > 1 && (self.size() > SMALL_SYSTEM || self.rng.bool()) {
            return None;
        }
        let is_alone = |&x: &usize| f.monomials().filter(|m| m.exponent(x) > 0).count() == 1;
        let x = self
            .rng
            .choice(f.monomials().filter_map(Monomial::as_variable).filter(is_alone).collect_vec())?;
        let coefficient = f.coefficient(&Monomial::variable(x));
        Some((x, f.ring().variable(x) - f.scale(&(Rat::ONE / coefficient))))
    }

    /// Replaces a reducible equation by one of its factors, if there is one that is cheap to recognise.
    fn choose_factor(&mut self) -> Result<bool> {
        for (i, f) in self.equations.iter_mut().enumerate() {
            let content = f.monomial_content();
            let factors = if !content.is_one() {
                let variables = content.support().map(|x| f.ring().variable(x));
                variables
                    .chain([f.over_monomial(&content)].into_iter().filter(|g| !g.is_constant()))
                    .collect()
            } else if i == 0 && f.support().len() <= 2 {
                factor(f, self.control)?.factors.into_iter().map(|(factor, _)| factor).collect_vec()
            } else {
                continue;
            };
            if let Some(factor) = self.rng.choice(factors).filter(|factor| factor.degree() < f.degree()) {
                *f = factor;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn guess(&mut self, x: usize) -> Result<()> {
        let Some(ring) = self.equations.first().map(|f| f.ring().clone()) else { return Ok(()) };
        let value = (self.draw.value)(x, self.rng);
        self.assign(x, ring.constant(value))
    }

    fn assign(&mut self, x: usize, value: Poly) -> Result<()> {
        for f in &mut self.equations {
            if f.degree_in(x) > 0 {
                *f = f.substitute(x, &value, self.control)?;
            }
        }
        self.equations.retain(|f| !f.is_zero());
        self.solved.push((x, value.ring().variable(x) - value));
        Ok(())
    }

    fn back_substitute(self) -> Result<Option<Vec<Rat>>> {
        let mut point = (0..self.draw.unknowns).map(|x| (self.draw.value)(x, self.rng)).collect_vec();
        for (x, f) in self.solved.iter().rev() {
            let (value, slope) =
                (f.evaluate(&point, self.control)?, f.derivative(*x).evaluate(&point, self.control)?);
            if !slope.is_zero() {
                point[*x] -= value / slope;
            } else if !value.is_zero() {
                return Ok(None);
            }
        }
        Ok(Some(point))
    }
}

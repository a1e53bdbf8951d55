//! Evaluation, and homomorphisms between flat rings.

use rayon::prelude::*;

use super::{Poly, PolyRing, Term, term_count};
use crate::algebra::Result;
use crate::algebra::arith::{PrimeField, Rat};
use crate::algebra::monomial::Monomial;
use crate::control::Control;

/// Polynomials are shared among threads once their terms, times those of an average image, are so many.
const PARALLEL_TERMS: usize = 2000;

/// The homomorphism that sends variable `i` to `images[i]`, and coefficients to the target's ground ring.
#[derive(Clone, Debug)]
pub struct Substitution {
    target: PolyRing,
    images: Vec<Poly>,
}

impl Substitution {
    pub fn new(target: &PolyRing, images: Vec<Poly>) -> Self {
        Substitution { target: target.clone(), images }
    }

    /// The endomorphism that replaces some variables, all at once, and fixes the others.
    pub fn replacing(ring: &PolyRing, replacements: impl IntoIterator<Item = (usize, Poly)>) -> Self {
        let mut images: Vec<Poly> = (0..ring.variables()).map(|v| ring.variable(v)).collect();
        replacements.into_iter().for_each(|(variable, image)| images[variable] = image);
        Substitution::new(ring, images)
    }

    pub fn target(&self) -> &PolyRing {
        &self.target
    }

    pub fn images(&self) -> &[Poly] {
        &self.images
    }

    pub fn apply_all(&self, polynomials: &[Poly], control: &Control) -> Result<Vec<Poly>> {
        let is_large =
            term_count(polynomials) * term_count(&self.images) >= PARALLEL_TERMS * self.images.len();
        let apply = |f| self.apply(f, control);
        if is_large {
            polynomials.par_iter().map(apply).collect()
        } else {
            polynomials.iter().map(apply).collect()
        }
    }

    pub fn apply(&self, f: &Poly, control: &Control) -> Result<Poly> {
        // Variables that go to single terms are replaced at once; the others are left for Horner's rule.
        let ground = self.target.ground();
        let mut pending = Vec::with_capacity(f.size());
        for term in f.terms() {
            control.check()?;
            if term.monomial.support().any(|v| self.images[v].is_zero()) {
                continue;
            }
            let mut coefficient = ground.element(f.ground().balanced(&term.coefficient))?;
            let mut monomial = Monomial::one();
            for (variable, exponent) in term.monomial.powers() {
                if let [image] = self.images[variable].terms() {
                    coefficient =
                        ground.mul(&coefficient, &ground.pow(&image.coefficient, exponent.into(), control)?);
                    monomial = monomial.times(&image.monomial.pow(exponent)?)?;
                }
            }
            pending.push((
                term.monomial.restrict(|v| self.images[v].size() > 1),
                Term { coefficient, monomial },
            ));
        }
        pending.sort_by(|a, b| b.0.cmp(&a.0));
        self.horner(&pending, 0, control)
    }

    /// Expands terms, in decreasing lexicographic order of their pending monomials, that share the first
    /// `depth` powers of those, leaving these out.
    fn horner(&self, terms: &[(Monomial, Term)], depth: usize, control: &Control) -> Result<Poly> {
        let next = |term: &(Monomial, Term)| term.0.powers().nth(depth);
        let mut summands = Vec::new();
        for group in terms.chunk_by(|a, b| next(a).map(|power| power.0) == next(b).map(|power| power.0)) {
            let Some((variable, mut previous)) = next(&group[0]) else {
                summands.push(Poly::from_terms(
                    &self.target,
                    group.iter().map(|(_, term)| term.clone()).collect(),
                ));
                continue;
            };
            let raise = |f: Poly, exponent: u32| {
                f.times(&self.images[variable].pow(exponent.into(), control)?, control)
            };
            let mut value = self.target.zero();
            for equal in group.chunk_by(|a, b| next(a) == next(b)) {
                let exponent = next(&equal[0]).map_or(0, |power| power.1);
                let inner = stacker::maybe_grow(1 << 16, 1 << 20, || self.horner(equal, depth + 1, control))?;
                value = if value.is_zero() { inner } else { raise(value, previous - exponent)? + inner };
                previous = exponent;
            }
            summands.push(raise(value, previous)?);
        }
        Ok(self.target.sum(summands))
    }
}

impl Poly {
    /// The value at a point with coordinates in the ground ring.
    pub fn evaluate(&self, point: &[Rat], control: &Control) -> Result<Rat> {
        let ground = self.ground();
        self.terms().iter().try_fold(Rat::ZERO, |sum, term| {
            let mut value = term.coefficient.clone();
            for (variable, exponent) in term.monomial.powers() {
                value = ground.mul(&value, &ground.pow(&point[variable], exponent.into(), control)?);
            }
            Ok(ground.add(&sum, &value))
        })
    }

    /// The value at a point over a prime field; `None` if its characteristic divides a denominator.
    pub fn evaluate_mod(&self, field: PrimeField, point: &[u64]) -> Option<u64> {
        self.terms().iter().try_fold(0, |sum, term| {
            let powers = term
                .monomial
                .powers()
                .map(|(v, e)| if e == 1 { point[v] } else { field.pow(point[v], e.into()) });
            Some(field.add(sum, powers.fold(field.of_rat(&term.coefficient)?, |a, b| field.mul(a, b))))
        })
    }

    /// Replaces one variable by a polynomial of the same ring.
    pub fn substitute(&self, variable: usize, value: &Poly, control: &Control) -> Result<Poly> {
        self.substitute_fraction(variable, value, &self.ring().one(), control)
    }

    /// Replaces one variable by `numerator / denominator`, and multiplies by the denominator to the power of
    /// the degree in that variable.
    pub fn substitute_fraction(
        &self,
        variable: usize,
        numerator: &Poly,
        denominator: &Poly,
        control: &Control,
    ) -> Result<Poly> {
        let mut previous = self.degree_in(variable);
        if previous == 0 {
            return Ok(self.clone());
        }
        let (mut value, mut scale) = (self.ring().zero(), self.ring().one());
        for (exponent, coefficient) in self.coefficients_in(variable) {
            let gap = u64::from(previous - exponent);
            scale = scale.times(&denominator.pow(gap, control)?, control)?;
            value =
                value.times(&numerator.pow(gap, control)?, control)? + coefficient.times(&scale, control)?;
            previous = exponent;
        }
        value.times(&numerator.pow(previous.into(), control)?, control)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::poly::Ground;

    #[test]
    fn substitution_commutes_with_evaluation() -> Result<()> {
        let (control, mut rng) = (Control::unlimited(), fastrand::Rng::with_seed(5));
        let ring = PolyRing::grevlex(Ground::Rationals, 4);
        for _ in 0..100 {
            let f = ring.random(8, 5, &mut rng);
            let map =
                Substitution::new(&ring, (0..4).map(|_| ring.random(rng.usize(..4), 2, &mut rng)).collect());
            let point: Vec<Rat> = (0..4).map(|_| rng.i32(-9..9).into()).collect();
            let moved: Vec<Rat> =
                map.images().iter().map(|g| g.evaluate(&point, &control)).collect::<Result<_>>()?;
            assert_eq!(map.apply(&f, &control)?.evaluate(&point, &control)?, f.evaluate(&moved, &control)?);
            let single = Substitution::replacing(&ring, [(1, map.images()[0].clone())]);
            assert_eq!(single.apply(&f, &control)?, f.substitute(1, &map.images()[0], &control)?);
        }
        Ok(())
    }
}

//! The fields in which images of polynomials are computed.

use fastrand::Rng;

use super::kronecker;
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::linalg;

/// Arithmetic on elements whose default is zero, and which are equal only if they are the same.
pub trait Field: Clone {
    type Element: Clone + Default + PartialEq + 'static;

    fn integer(&self, n: u64) -> Self::Element;
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    fn neg(&self, a: &Self::Element) -> Self::Element;
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;
    /// The inverse of a nonzero element.
    fn inverse(&self, a: &Self::Element) -> Self::Element;

    fn one(&self) -> Self::Element {
        self.integer(1)
    }

    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.add(a, &self.neg(b))
    }

    /// `target += factor * source`, as far as both reach.
    fn add_multiple(&self, target: &mut [Self::Element], source: &[Self::Element], factor: &Self::Element) {
        if !is_zero(factor) {
            target.iter_mut().zip(source).for_each(|(t, s)| *t = self.add(t, &self.mul(s, factor)));
        }
    }

    /// `target += factors[0] * sources[0] + ...`
    fn add_multiples(
        &self,
        target: &mut [Self::Element],
        sources: &[Vec<Self::Element>],
        factors: &[Self::Element],
    ) {
        sources.iter().zip(factors).for_each(|(source, factor)| self.add_multiple(target, source, factor));
    }

    fn dot<'a>(&self, pairs: impl Iterator<Item = (&'a Self::Element, &'a Self::Element)>) -> Self::Element {
        pairs.fold(Self::Element::default(), |sum, (a, b)| self.add(&sum, &self.mul(a, b)))
    }

    /// The product of two polynomials, if the field has a way that beats the direct one at their lengths.
    fn long_product(&self, _: &[Self::Element], _: &[Self::Element]) -> Option<Vec<Self::Element>> {
        None
    }

    /// Whether there is a [`Field::long_product`] of factors with so many terms.
    fn is_long(&self, _terms: usize) -> bool {
        false
    }

    /// `1, a, a^2, ...`
    fn powers(&self, a: &Self::Element) -> impl Iterator<Item = Self::Element> {
        std::iter::successors(Some(self.one()), move |power| Some(self.mul(power, a)))
    }
}

/// A field from which evaluation points are drawn.
pub trait Sample: Field {
    fn random(&self, rng: &mut Rng) -> Self::Element;

    fn random_unit(&self, rng: &mut Rng) -> Self::Element {
        loop {
            let a = self.random(rng);
            if !is_zero(&a) {
                return a;
            }
        }
    }
}

pub trait Finite: Sample {
    /// The number of elements.
    fn order(&self) -> Int;
}

/// A field with a subfield whose elements are written as `C`.
pub trait Contains<C>: Field {
    fn embed(&self, c: &C) -> Self::Element;
    fn restrict(&self, a: &Self::Element) -> Option<C>;
}

#[inline]
pub fn is_zero<E: Default + PartialEq>(a: &E) -> bool {
    *a == E::default()
}

impl Field for PrimeField {
    type Element = u64;

    fn integer(&self, n: u64) -> u64 {
        self.reduce(n)
    }

    #[inline]
    fn add(&self, a: &u64, b: &u64) -> u64 {
        PrimeField::add(*self, *a, *b)
    }

    #[inline]
    fn neg(&self, a: &u64) -> u64 {
        PrimeField::neg(*self, *a)
    }

    #[inline]
    fn mul(&self, a: &u64, b: &u64) -> u64 {
        PrimeField::mul(*self, *a, *b)
    }

    fn inverse(&self, a: &u64) -> u64 {
        if *a == 1 { 1 } else { PrimeField::inverse(*self, *a) }
    }

    fn add_multiple(&self, target: &mut [u64], source: &[u64], factor: &u64) {
        linalg::add_multiple(*self, target, source, *factor);
    }

    fn add_multiples(&self, target: &mut [u64], sources: &[Vec<u64>], factors: &[u64]) {
        let sums = linalg::Sums::new(*self, factors.len());
        sources.iter().zip(factors).for_each(|(source, &factor)| sums.add(target, source, factor));
        sums.finish(target);
    }

    #[inline]
    fn dot<'a>(&self, pairs: impl Iterator<Item = (&'a u64, &'a u64)>) -> u64 {
        linalg::dot(*self, pairs.map(|(a, b)| (*a, *b)))
    }

    fn long_product(&self, a: &[u64], b: &[u64]) -> Option<Vec<u64>> {
        self.is_long(a.len().min(b.len())).then(|| kronecker::product(*self, a, b))
    }

    fn is_long(&self, terms: usize) -> bool {
        kronecker::is_faster(*self, terms)
    }
}

impl Sample for PrimeField {
    fn random(&self, rng: &mut Rng) -> u64 {
        rng.u64(..self.characteristic())
    }
}

impl Finite for PrimeField {
    fn order(&self) -> Int {
        self.characteristic().into()
    }
}

impl Contains<u64> for PrimeField {
    fn embed(&self, c: &u64) -> u64 {
        *c
    }

    fn restrict(&self, a: &u64) -> Option<u64> {
        Some(*a)
    }
}

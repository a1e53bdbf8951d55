//! Simple algebraic extensions of a field.

use fastrand::Rng;

use super::field::{Contains, Field, Finite, Sample};
use super::univariate::{Coefficients, Univariate, trimmed};
use crate::algebra::arith::Int;
use crate::control::Control;

/// `base[a] / (modulus)`, whose elements are their remainders.
#[derive(Clone)]
pub struct Extension<F: Field> {
    pub base: F,
    pub modulus: Coefficients<F>,
    /// Never raised, so that no operation on elements fails.
    control: Control,
}

impl<F: Field> Extension<F> {
    /// The modulus must be irreducible.
    pub fn new(base: F, modulus: &[F::Element]) -> Self {
        let control = Control::unlimited();
        let modulus = Univariate::new(&base, &control).monic(modulus);
        Extension { base, modulus, control }
    }

    pub fn degree(&self) -> usize {
        self.modulus.len() - 1
    }

    fn ring(&self) -> Univariate<'_, F> {
        Univariate::new(&self.base, &self.control)
    }
}

impl<F: Field> Field for Extension<F> {
    type Element = Coefficients<F>;

    fn integer(&self, n: u64) -> Self::Element {
        self.embed(&self.base.integer(n))
    }

    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.ring().add(a, b)
    }

    fn neg(&self, a: &Self::Element) -> Self::Element {
        a.iter().map(|c| self.base.neg(c)).collect()
    }

    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element {
        self.dot(std::iter::once((a, b)))
    }

    fn inverse(&self, a: &Self::Element) -> Self::Element {
        match &a[..] {
            [constant] => vec![self.base.inverse(constant)],
            _ => self.ring().inverse_mod(a, &self.modulus).ok().flatten().unwrap_or_default(),
        }
    }

    fn dot<'a>(&self, pairs: impl Iterator<Item = (&'a Self::Element, &'a Self::Element)>) -> Self::Element {
        let degree = self.degree();
        let mut sum = vec![F::Element::default(); 2 * degree - 1];
        for (a, b) in pairs {
            a.iter().enumerate().for_each(|(k, c)| self.base.add_multiple(&mut sum[k..], b, c));
        }
        for k in (0..degree - 1).rev() {
            let lead = self.base.neg(&sum[k + degree]);
            self.base.add_multiple(&mut sum[k..], &self.modulus[..degree], &lead);
        }
        sum.truncate(degree);
        trimmed(sum)
    }
}

impl<F: Finite> Sample for Extension<F> {
    fn random(&self, rng: &mut Rng) -> Self::Element {
        trimmed((0..self.degree()).map(|_| self.base.random(rng)).collect())
    }
}

impl<F: Finite> Finite for Extension<F> {
    fn order(&self) -> Int {
        self.base.order().pow(self.degree() as u32)
    }
}

impl<F: Field> Contains<F::Element> for Extension<F> {
    fn embed(&self, c: &F::Element) -> Self::Element {
        trimmed(vec![c.clone()])
    }

    fn restrict(&self, a: &Self::Element) -> Option<F::Element> {
        (a.len() <= 1).then(|| a.first().cloned().unwrap_or_default())
    }
}

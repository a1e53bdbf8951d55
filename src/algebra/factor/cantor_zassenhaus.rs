//! Factorisation in one variable over a finite field with `q` elements.
//!
//! The factors of degree `d` divide `x^(q^d) - x`, and those of one degree are told apart by the traces of
//! random elements. Chance affects only the time. Both steps apply the Frobenius map as a matrix.
//! Reference: Cantor and Zassenhaus, *A new algorithm for factoring polynomials over finite fields* (1981).

use fastrand::Rng;

use super::field::Finite;
use super::univariate::{Coefficients, Modulus, Univariate, trimmed};
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// The `q`-th power map modulo a monic separable polynomial.
pub struct Frobenius<'a, F: Finite> {
    ring: Univariate<'a, F>,
    modulus: Modulus<F>,
    /// The images of `1, x, x^2, ...`, as far as they have been needed.
    images: Vec<Coefficients<F>>,
}

impl<'a, F: Finite> Frobenius<'a, F> {
    pub fn new(field: &'a F, f: &[F::Element], control: &'a Control) -> Result<Self> {
        control.reserve((f.len() as f64).powi(2) * size_of::<F::Element>() as f64, "this factorisation")?;
        let ring = Univariate::new(field, control);
        let modulus = ring.monic(f);
        let images = vec![ring.one(), ring.pow_mod(&ring.variable(), &field.order(), &modulus)?];
        Ok(Frobenius { modulus: ring.modulus(&modulus)?, ring, images })
    }

    fn apply(&mut self, a: &[F::Element]) -> Result<Coefficients<F>> {
        while self.images.len() < a.len() {
            let next =
                self.ring.mul_reduced(&self.images[self.images.len() - 1], &self.images[1], &self.modulus)?;
            self.images.push(next);
        }
        let mut image = vec![F::Element::default(); self.modulus.polynomial.len()];
        self.ring.field.add_multiples(&mut image, &self.images, a);
        Ok(trimmed(image))
    }

    /// Each degree that occurs, with the product of the factors of that degree.
    pub fn distinct_degrees(&mut self) -> Result<Vec<(usize, Coefficients<F>)>> {
        let (mut rest, mut power) = (self.modulus.polynomial.clone(), self.ring.variable());
        let (mut done, mut parts) = (0, Vec::new());
        while 2 * (done + 1) < rest.len() {
            // Where a product is cheaper than a gcd, one gcd serves a run of degrees.
            let run = if self.ring.field.is_long(rest.len() / 2) { done.isqrt() + 1 } else { 1 };
            let mut differences = Vec::new();
            for _ in 0..run {
                power = self.apply(&power)?;
                differences.push(self.ring.sub(&power, &self.ring.variable()));
            }
            let times =
                |product: Vec<_>, factor: &Vec<_>| self.ring.mul_reduced(&product, factor, &self.modulus);
            let product = differences[1..].iter().try_fold(differences[0].clone(), times)?;
            let mut found = self.ring.gcd(&product, &rest)?;
            for (degree, difference) in (done + 1..).zip(&differences) {
                let part = if run == 1 || found.len() == 1 {
                    found.clone()
                } else {
                    self.ring.gcd(difference, &found)?
                };
                if part.len() > 1 {
                    (rest, found) = (self.ring.quotient(&rest, &part)?, self.ring.quotient(&found, &part)?);
                    parts.push((degree, part));
                }
            }
            done += run;
        }
        parts.extend((rest.len() > 1).then(|| (rest.len() - 1, rest)));
        Ok(parts)
    }

    /// The monic irreducible factors, from the result of [`Frobenius::distinct_degrees`].
    pub fn split(
        &mut self,
        parts: Vec<(usize, Coefficients<F>)>,
        rng: &mut Rng,
    ) -> Result<Vec<Coefficients<F>>> {
        let mut factors = Vec::new();
        for (degree, part) in parts {
            let (length, mut pending) = (part.len() - 1, vec![part]);
            loop {
                factors.extend(pending.extract_if(.., |f| f.len() == degree + 1));
                if pending.is_empty() {
                    break;
                }
                let mut conjugate = trimmed((0..length).map(|_| self.ring.field.random(rng)).collect());
                let mut trace = conjugate.clone();
                for _ in 1..degree {
                    conjugate = self.apply(&conjugate)?;
                    trace = self.ring.add(&trace, &conjugate);
                }
                for f in std::mem::take(&mut pending) {
                    let half = self.half(&self.ring.rem(&trace, &f)?, &f)?;
                    pending
                        .extend([self.ring.quotient(&f, &half)?, half].into_iter().filter(|g| g.len() > 1));
                }
            }
        }
        Ok(factors)
    }

    /// The factors of `f` modulo which `a`, a constant there, falls in a fixed half of the field.
    fn half(&self, a: &[F::Element], f: &[F::Element]) -> Result<Coefficients<F>> {
        let (ring, order) = (&self.ring, self.ring.field.order());
        let test = if order.is_even() {
            (2..order.bits())
                .try_fold(a.to_vec(), |sum, _| ring.mul_mod(&sum, &sum, f).map(|s| ring.add(&s, a)))?
        } else {
            ring.sub(&ring.pow_mod(a, &(&order >> 1), f)?, &ring.one())
        };
        ring.gcd(f, &test)
    }
}

/// The monic irreducible factors of a separable polynomial of positive degree.
pub fn factor<F: Finite>(
    field: &F,
    f: &[F::Element],
    rng: &mut Rng,
    control: &Control,
) -> Result<Vec<Coefficients<F>>> {
    let mut frobenius = Frobenius::new(field, f, control)?;
    let parts = frobenius.distinct_degrees()?;
    frobenius.split(parts, rng)
}

/// Ben-Or's test, which rejects most polynomials after a few steps.
pub fn is_irreducible<F: Finite>(field: &F, f: &[F::Element], control: &Control) -> Result<bool> {
    let ring = Univariate::new(field, control);
    let mut power = ring.variable();
    for _ in 0..(f.len() - 1) / 2 {
        power = ring.pow_mod(&power, &field.order(), f)?;
        if ring.gcd(f, &ring.sub(&power, &ring.variable()))?.len() > 1 {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A monic irreducible polynomial of a positive degree.
pub fn random_irreducible<F: Finite>(
    field: &F,
    degree: usize,
    rng: &mut Rng,
    control: &Control,
) -> Result<Coefficients<F>> {
    loop {
        let f: Vec<_> = (0..degree).map(|_| field.random(rng)).chain([field.one()]).collect();
        if is_irreducible(field, &f, control)? {
            return Ok(f);
        }
    }
}

/// Whether a root of an irreducible polynomial generates the units of its field.
pub fn is_primitive(field: PrimeField, f: &[u64], control: &Control) -> Result<bool> {
    let ring = Univariate::new(&field, control);
    let order = field.characteristic().checked_pow(f.len() as u32 - 1);
    let units =
        order.ok_or_else(|| Error::unsupported("a generator of a field with 2^64 elements or more"))? - 1;
    for prime in num_prime::nt_funcs::factorize64(units).into_keys().filter(|&prime| prime > 1) {
        if ring.pow_mod(&ring.variable(), &Int::from(units / prime), f)? == [1] {
            return Ok(false);
        }
    }
    Ok(f[0] != 0)
}

//! The search for a frame and a point from which a factorisation lifts, whatever the coefficients.
//!
//! In a [`Frame`] every factor shows in the image on a line. So an irreducible image proves a polynomial
//! irreducible, and lifted factors are irreducible once their product is seen to be the polynomial.

use fastrand::Rng;

use super::frame::Frame;
use super::images::Splitting;
use crate::algebra::Result;
use crate::algebra::monomial::Monomial;
use crate::control::Control;

/// Polynomials up to constant factors. No variable divides those that are factored.
pub trait Lifting {
    type Polynomial;

    fn control(&self) -> &Control;
    fn support<'a>(&self, f: &'a Self::Polynomial) -> Vec<&'a Monomial>;
    /// Each term times its level: up to a monomial, the derivative by the frame's main variable.
    fn derivative(&self, f: &Self::Polynomial, levels: &[usize]) -> Self::Polynomial;
    /// The gcd of nonzero polynomials, without its monomial factor.
    fn gcd(&self, f: &Self::Polynomial, g: &Self::Polynomial) -> Result<Self::Polynomial>;
    fn divide(&self, f: &Self::Polynomial, divisor: &Self::Polynomial) -> Result<Option<Self::Polynomial>>;
    /// One attempt, whose factors are proven.
    fn split(
        &mut self,
        f: &Self::Polynomial,
        frame: &Frame,
        attempt: usize,
        rng: &mut Rng,
    ) -> Result<Splitting<Vec<Self::Polynomial>>>;
    /// The irreducible factors, by a shortcut or else by [`Lifting::lifted_factors`].
    fn factors(&mut self, f: Self::Polynomial) -> Result<Vec<(Self::Polynomial, u32)>>;

    /// For a polynomial that is neither a constant nor a `p`-th power in characteristic `p`.
    fn lifted_factors(&mut self, f: Self::Polynomial) -> Result<Vec<(Self::Polynomial, u32)>> {
        let (mut rng, mut attempt, mut disorder) = (self.control().rng(), 0, 0);
        loop {
            let frame = Frame::new(&[self.support(&f)], disorder, &mut rng, self.control())?;
            match self.split(&f, &frame, attempt, &mut rng)? {
                Splitting::Irreducible => return Ok(vec![(f, 1)]),
                Splitting::Factors(factors) => return Ok(factors.into_iter().map(|g| (g, 1)).collect()),
                Splitting::Unlucky => {}
                Splitting::Inseparable => {
                    let derivative = self.derivative(&f, &frame.layouts[0].levels);
                    if self.support(&derivative).is_empty() {
                        disorder += 1;
                        continue;
                    }
                    let repeated = self.gcd(&f, &derivative)?;
                    if self.support(&repeated).len() > 1
                        && let Some(simple) = self.divide(&f, &repeated)?
                    {
                        return self.with_repeated(simple, repeated);
                    }
                }
            }
            attempt += 1;
        }
    }

    /// The factors of a product, whose second part is likely to repeat those of the first.
    fn with_repeated(
        &mut self,
        simple: Self::Polynomial,
        mut repeated: Self::Polynomial,
    ) -> Result<Vec<(Self::Polynomial, u32)>> {
        let mut found = self.factors(simple)?;
        for (factor, multiplicity) in &mut found {
            while let Some(rest) = self.divide(&repeated, factor)? {
                (repeated, *multiplicity) = (rest, *multiplicity + 1);
            }
        }
        found.extend(self.factors(repeated)?);
        Ok(found)
    }
}

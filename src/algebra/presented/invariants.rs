//! Dimension, degree and Hilbert series of the quotient by an ideal, over the ring's field of coefficients.

use super::series::Laurent;
use super::{Ideal, integers};
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::monomial::{HilbertSeries, Monomial, MonomialIdeal};
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::ring::{Monoid, Ring};
use crate::control::Control;

/// A positive weight for each variable before the scalars: its degree under the heft, or 1 without one.
pub(super) fn heft_weights(ring: &Ring) -> Vec<u32> {
    let degrees = &ring.degrees()[..ring.scalars().start];
    let weigh =
        |degree: &Vec<i64>| u32::try_from(Monoid::weigh(ring.heft()?, degree)).ok().filter(|&w| w > 0);
    degrees.iter().map(weigh).collect::<Option<_>>().unwrap_or_else(|| vec![1; degrees.len()])
}

impl Ideal {
    /// The leading monomials of the ideal and the relations, in the variables before the scalars.
    /// Over ZZ, those of the terms with any coefficient.
    pub fn initial_ideal(&self, control: &Control) -> Result<MonomialIdeal> {
        let (ring, count) = (self.ring(), self.ring().scalars().start);
        let in_main = |m: &Monomial| Some(m.restrict(|v| v < count)).filter(|main| !main.is_one());
        let leads = self.flat()?.basis(control)?.elements().iter().filter_map(Poly::leading_monomial);
        let is_unit = if ring.scalars().is_empty() {
            leads.clone().any(Monomial::is_one)
        } else {
            self.is_unit(control)?
        };
        Ok(MonomialIdeal::new(count, leads.filter_map(in_main).chain(is_unit.then(Monomial::one))))
    }

    /// The Krull dimension of the quotient ring; `None` for the unit ideal.
    pub fn dimension(&self, control: &Control) -> Result<Option<usize>> {
        let ring = self.ring();
        match ring.ground() {
            _ if self.is_zero() && ring.relations().is_empty() => {
                Ok(Some(ring.scalars().start + usize::from(ring.ground() == Ground::Integers)))
            }
            Ground::Integers => integers::dimension(self.flat()?, control),
            _ if ring.parameters().is_empty() => self.flat()?.dimension(control),
            _ => self.generic_dimension(control),
        }
    }

    /// The dimension over the field of fractions of the coefficients.
    pub fn generic_dimension(&self, control: &Control) -> Result<Option<usize>> {
        let prime = self.initial_ideal(control)?.smallest_prime(control)?;
        Ok(prime.map(|variables| self.ring().scalars().start - variables.len()))
    }

    fn series(&self, weights: &[u32], control: &Control) -> Result<HilbertSeries> {
        if self.ring().scalars().is_empty() && self.ring().ground().is_exact_field() {
            self.flat()?.hilbert_series(weights, control)
        } else {
            self.initial_ideal(control)?.hilbert_series(weights, control)
        }
    }

    /// The degree of the quotient ring when variables weigh their degrees under the heft; 0 for the unit ideal.
    pub fn degree(&self, control: &Control) -> Result<Int> {
        let series = self.series(&heft_weights(self.ring()), control)?;
        Ok(series.codimension_and_degree().map_or(Int::ZERO, |(_, degree)| degree))
    }

    /// The numerator of the Hilbert series of the quotient ring, over `1 - T^d` for the degree `d` of each
    /// variable before the scalars. For an inhomogeneous ideal it is that of the initial ideal.
    pub fn hilbert_numerator(&self, control: &Control) -> Result<Laurent> {
        let (ring, weights) = (self.ring(), heft_weights(self.ring()));
        let degrees = &ring.degrees()[..weights.len()];
        if ring.degree_length() == 1 && degrees.iter().zip(&weights).all(|(d, &w)| d[0] == i64::from(w)) {
            return Ok(self
                .series(&weights, control)?
                .numerator()
                .iter()
                .map(|(d, c)| (vec![*d], c.clone()))
                .collect());
        }
        Ok(self
            .initial_ideal(control)?
            .hilbert_numerator(ring.degree_length(), degrees, control)?
            .into_iter()
            .collect())
    }
}

//! Dimension, degree and Hilbert series of the quotient by an ideal, over the ring's field of coefficients.

use itertools::Itertools;

use super::Ideal;
use super::series::Laurent;
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::monomial::{HilbertSeries, Monomial, MonomialIdeal};
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::ring::{Monoid, Ring};
use crate::control::Control;

/// A positive weight for each variable before the scalars: its degree under the heft, or 1 without one.
pub(super) fn heft_weights(ring: &Ring) -> Vec<u32> {
    let degrees = &ring.degrees()[..ring.scalars().start];
    let weigh = |degree: &Vec<i64>| u32::try_from(Monoid::weigh(ring.heft()?, degree)).ok().filter(|&w| w > 0);
    degrees.iter().map(weigh).collect::<Option<_>>().unwrap_or_else(|| vec![1; degrees.len()])
}

impl Ideal {
    /// The leading monomials of the ideal and the relations, in the variables before the scalars.
    /// Over ZZ, those of the terms with any coefficient.
    pub fn initial_ideal(&self, control: &Control) -> Result<MonomialIdeal> {
        let (ring, count) = (self.ring(), self.ring().scalars().start);
        let in_main = |m: &Monomial| Some(m.restrict(|v| v < count)).filter(|main| !main.is_one());
        let leads = self.flat()?.basis(control)?.elements().iter().filter_map(Poly::leading_monomial);
        let is_unit = if ring.scalars().is_empty() { leads.clone().any(Monomial::is_one) } else { self.is_unit(control)? };
        Ok(MonomialIdeal::new(count, leads.filter_map(in_main).chain(is_unit.then(Monomial::one))))
    }

    /// The Krull dimension of the quotient ring; `None` for the unit ideal.
    pub fn dimension(&self, control: &Control) -> Result<Option<usize>> {
        let ring = self.ring();
        match ring.ground() {
            _ if self.is_zero() && ring.relations().is_empty() => {
                Ok(Some(ring.scalars().start + usize::from(ring.ground() == Ground::Integers)))
            }
            Ground::Integers => self.dimension_over_integers(control),
            _ if ring.parameters().is_empty() => self.flat()?.dimension(control),
            _ => self.generic_dimension(control),
        }
    }

    /// The dimension over the field of fractions of the coefficients.
    pub fn generic_dimension(&self, control: &Control) -> Result<Option<usize>> {
        let prime = self.initial_ideal(control)?.smallest_prime(control)?;
        Ok(prime.map(|variables| self.ring().scalars().start - variables.len()))
    }

    /// An ideal has the dimension of its ideal of leading terms (Kemper and Trung, 2014), whose components lie
    /// over 0 or over a prime that divides a coefficient. Primes that divide the same coefficients act alike.
    fn dimension_over_integers(&self, control: &Control) -> Result<Option<usize>> {
        let (variables, basis) = (self.ring().flat().variables(), self.flat()?.basis(control)?);
        let leads = basis.elements().iter().filter_map(Poly::leading_term).collect_vec();
        let mut dimension = self.generic_dimension(control)?.map(|d| d + 1);
        for factor in coprime_base(leads.iter().map(|lead| lead.coefficient.numerator().abs()).collect()) {
            let surviving = leads.iter().filter(|lead| lead.coefficient.numerator().gcd(&factor).is_one());
            let fibre = MonomialIdeal::new(variables, surviving.map(|lead| lead.monomial.clone()));
            dimension = dimension.max(fibre.smallest_prime(control)?.map(|prime| variables - prime.len()));
        }
        Ok(dimension)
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
            return Ok(self.series(&weights, control)?.numerator().iter().map(|(d, c)| (vec![*d], c.clone())).collect());
        }
        Ok(self.initial_ideal(control)?.hilbert_numerator(ring.degree_length(), degrees, control)?.into_iter().collect())
    }
}

/// Pairwise coprime integers above 1 of which each of some positive integers is a product.
fn coprime_base(mut pending: Vec<Int>) -> Vec<Int> {
    let mut base: Vec<Int> = Vec::new();
    while let Some(n) = pending.pop() {
        match base.iter().position(|b| !b.gcd(&n).is_one()) {
            Some(i) => {
                let b = base.swap_remove(i);
                let common = b.gcd(&n);
                pending.extend([&b / &common, &n / &common, common]);
            }
            None if n.is_one() => {}
            None => base.push(n),
        }
    }
    base
}

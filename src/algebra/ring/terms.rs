//! An element as a polynomial in its ring's own variables, with coefficients in the coefficient ring.

use super::promotion::transport;
use super::{Element, Kind, Ring};
use crate::algebra::arith::Rat;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, Term};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// `(variable, exponent)` for increasing variables. Exponents are negative only in rings with inverses.
pub type Exponents = Vec<(usize, i64)>;

impl Ring {
    /// The product of powers of flat variables, which may repeat.
    pub fn monomial(&self, exponents: &[(usize, i64)], control: &Control) -> Result<Element> {
        let part = |sign: i64| {
            let powers = exponents.iter().filter(|(_, e)| e.signum() == sign);
            let powers = powers.map(|&(v, e)| (v, u32::try_from(e.unsigned_abs()).unwrap_or(u32::MAX)));
            self.element(self.flat().monomial(Monomial::from_powers(powers)?), control)
        };
        if exponents.iter().all(|&(_, e)| e >= 0) { part(1) } else { part(1)?.divide(&part(-1)?, control) }
    }
}

impl Element {
    /// The runs of flat terms that share their monomial in the ring's own variables, greatest first.
    pub fn runs(&self) -> impl Iterator<Item = &[Term]> {
        self.runs_from(0)
    }

    /// The one of the [runs](Element::runs) that has these exponents.
    pub fn run_with(&self, exponents: &Exponents) -> Option<&[Term]> {
        let (own, order) = (self.ring().generator_count(), self.ring().flat().order());
        let powers: Option<Vec<_>> = exponents.iter().map(|&(v, e)| Some((v, e.try_into().ok()?))).collect();
        let wanted = powers.filter(|_| self.denominator().is_none()).map(Monomial::from_sorted);
        let (start, most) = wanted.map_or((0, usize::MAX), |wanted| {
            let is_greater =
                |term: &Term| order.compare(&term.monomial.restrict(|v| v < own), &wanted).is_gt();
            (self.numerator().terms().partition_point(is_greater), 1)
        });
        self.runs_from(start).take(most).find(|run| self.exponents_of(run) == *exponents)
    }

    fn runs_from(&self, start: usize) -> impl Iterator<Item = &[Term]> {
        let own = self.ring().generator_count();
        let outer =
            move |term: &'_ Term| term.monomial.as_slice().partition_point(|p| (p.variable as usize) < own);
        let runs = &self.numerator().terms()[start..];
        runs.chunk_by(move |a, b| a.monomial.as_slice()[..outer(a)] == b.monomial.as_slice()[..outer(b)])
    }

    /// The exponents of the ring's own variables in one of the [runs](Element::runs).
    pub fn exponents_of(&self, run: &[Term]) -> Exponents {
        let own = self.ring().generator_count();
        let above = run[0].monomial.restrict(|v| v < own);
        let below =
            self.denominator().map_or_else(Monomial::one, |d| d.monomial_content().restrict(|v| v < own));
        let difference = |v: usize| (v, i64::from(above.exponent(v)) - i64::from(below.exponent(v)));
        above.lcm(&below).support().map(difference).filter(|&(_, exponent)| exponent != 0).collect()
    }

    /// The coefficient of one of the [runs](Element::runs), in the coefficient ring.
    pub fn coefficient_of(&self, run: &[Term], control: &Control) -> Result<Element> {
        let (ring, own) = (self.ring(), self.ring().generator_count());
        let coefficients = ring.coefficient_ring().filter(|_| !matches!(ring.kind(), Kind::Fraction(_)));
        let coefficients =
            coefficients.ok_or_else(|| Error::invalid("expected an element of a polynomial ring"))?;
        let down = |terms: &[Term]| {
            let inner = |term: &Term| Term { monomial: term.monomial.restrict(|v| v >= own), ..term.clone() };
            transport(
                &Poly::from_sorted_terms(ring.flat(), terms.iter().map(inner).collect()),
                coefficients,
                |v| v - own,
            )
        };
        coefficients.fraction(down(run)?, self.denominator().map(|d| down(d.terms())).transpose()?, control)
    }

    /// The terms, greatest first.
    pub fn terms(&self, control: &Control) -> Result<Vec<(Exponents, Element)>> {
        self.runs().map(|run| Ok((self.exponents_of(run), self.coefficient_of(run, control)?))).collect()
    }

    /// The element with another numerator over the same denominator.
    pub fn with_numerator(&self, numerator: Poly, control: &Control) -> Result<Element> {
        self.ring().fraction(numerator, self.denominator().cloned(), control)
    }

    /// The sum of some of the flat terms, which are given in decreasing order.
    pub fn with_terms(&self, terms: &[Term], control: &Control) -> Result<Element> {
        self.with_numerator(Poly::from_sorted_terms(self.ring().flat(), terms.to_vec()), control)
    }

    /// Each monomial in the flat variables that `is_main` accepts, greatest first, with its coefficient,
    /// an element of the same ring in the other variables.
    pub fn coefficients_by(
        &self,
        is_main: impl Fn(usize) -> bool,
        control: &Control,
    ) -> Result<Vec<(Element, Element)>> {
        let ring = self.ring();
        let shift =
            self.denominator().map_or_else(Monomial::one, |d| d.monomial_content().restrict(&is_main));
        let below = self.denominator().map(|d| d.over_monomial(&shift));
        if below.iter().flat_map(Poly::support).any(&is_main) {
            return Err(Error::invalid(
                "expected a polynomial in the variables, but they occur in a denominator",
            ));
        }
        let mut groups = self.numerator().coefficients_by(&is_main);
        groups.sort_by(|a, b| ring.flat().order().compare(&b.0, &a.0));
        let shift = (!shift.is_one()).then(|| ring.flat().term(Rat::ONE, shift));
        let pair = |(monomial, coefficient): (Monomial, Poly)| {
            let monomial = ring.fraction(ring.flat().monomial(monomial), shift.clone(), control)?;
            Ok((monomial, ring.fraction(coefficient, below.clone(), control)?))
        };
        groups.into_iter().map(pair).collect()
    }
}

//! Division by one polynomial. Division by several is `groebner`'s normal form.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::packing::Packing;
use super::{Ground, Poly, Term};
use crate::algebra::arith::Rat;
use crate::algebra::monomial::{Monomial, Order};
use crate::algebra::{Error, Result};
use crate::control::Control;

impl Poly {
    /// The quotient by a monomial that divides every term.
    pub fn over_monomial(&self, divisor: &Monomial) -> Poly {
        if divisor.is_one() { self.clone() } else { self.map_monomials(self.ring(), |m| m.over(divisor)) }
    }

    /// The quotient, if the divisor leaves no remainder.
    pub fn divide_exact(&self, divisor: &Poly, control: &Control) -> Result<Option<Poly>> {
        if divisor.size() > 1 && !self.is_zero() {
            let (bounds, degrees) = (self.degrees(), divisor.degrees());
            if std::iter::zip(&degrees, &bounds).any(|(degree, bound)| degree > bound) {
                return Ok(None);
            }
            if let Some(packing) = Packing::new(&bounds) {
                // Within these bounds no exponent carries, so the packed quotient is the true one.
                let fits = |m: &Monomial| m.powers().all(|(v, e)| e + degrees[v] <= bounds[v]);
                return self.divide_packed(divisor, &packing, fits, control);
            }
        }
        let (quotient, remainder) = self.div_rem(divisor, control)?;
        Ok(remainder.is_zero().then_some(quotient))
    }

    fn divide_packed(
        &self,
        divisor: &Poly,
        packing: &Packing,
        fits: impl Fn(&Monomial) -> bool,
        control: &Control,
    ) -> Result<Option<Poly>> {
        let packed =
            |f: &Poly| packing.keys(f).into_iter().zip(f.coefficients().cloned()).collect::<BTreeMap<_, _>>();
        // By Gauss's lemma primitive polynomials divide over ZZ, where a wrong divisor fails early.
        let ground = if self.ground() == Ground::Rationals { Ground::Integers } else { self.ground() };
        let Some(scale) = self.ground().div(&self.content(), &divisor.content()) else { return Ok(None) };
        let (mut rest, mut tail) = (packed(&self.primitive()), packed(&divisor.primitive()));
        let (lead, leading_coefficient) = tail.pop_last().ok_or(Error::DivisionByZero)?;
        let mut quotient = Vec::new();
        while let Some((key, coefficient)) = rest.pop_last() {
            control.check()?;
            if coefficient.is_zero() {
                continue;
            }
            let (Some(shift), Some(factor)) =
                (key.checked_sub(lead), ground.div(&coefficient, &leading_coefficient))
            else {
                return Ok(None);
            };
            let monomial = packing.unpack(shift);
            if !fits(&monomial) {
                return Ok(None);
            }
            for (key, coefficient) in &tail {
                let entry = rest.entry(key + shift).or_default();
                *entry = ground.sub(entry, &(coefficient * &factor));
            }
            quotient.push(Term { coefficient: self.ground().mul(&factor, &scale), monomial });
        }
        Ok(Some(Poly::from_terms(self.ring(), quotient)))
    }

    /// `(q, r)` with `self = q * divisor + r`, where the divisor's leading term divides no term of `r`.
    pub fn div_rem(&self, divisor: &Poly, control: &Control) -> Result<(Poly, Poly)> {
        let (lead, tail) = divisor.terms().split_first().ok_or(Error::DivisionByZero)?;
        let (ground, order) = (self.ground(), self.ring().order());
        let mut rest: BTreeMap<Ordered, Rat> = self
            .terms()
            .iter()
            .map(|t| (Ordered(t.monomial.clone(), order), t.coefficient.clone()))
            .collect();
        let (mut quotient, mut remainder) = (Vec::new(), Vec::new());
        while let Some((Ordered(monomial, _), coefficient)) = rest.pop_last() {
            control.check()?;
            if coefficient.is_zero() {
                continue;
            }
            let step = monomial
                .over(&lead.monomial)
                .and_then(|m| Some((m, ground.div(&coefficient, &lead.coefficient)?)));
            let Some((shift, factor)) = step else {
                remainder.push(Term { coefficient, monomial });
                continue;
            };
            for term in tail {
                let entry = rest.entry(Ordered(term.monomial.times(&shift)?, order)).or_default();
                *entry = ground.sub(entry, &(&term.coefficient * &factor));
            }
            quotient.push(Term { coefficient: factor, monomial: shift });
        }
        Ok((Poly::from_terms(self.ring(), quotient), Poly::from_terms(self.ring(), remainder)))
    }
}

/// A monomial that compares by its ring's order.
#[derive(PartialEq, Eq)]
struct Ordered<'a>(Monomial, &'a Order);

impl Ord for Ordered<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.1.compare(&self.0, &other.0)
    }
}

impl PartialOrd for Ordered<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

//! Greatest common divisors and factorisation in polynomial rings over ZZ or over any field.
//!
//! Over a field of rational functions, Gauss's lemma reduces both to the flat ring. `factor` handles
//! simple algebraic extensions. Over any other, a gcd is what cancels from a fraction, and the irreducible factors of `f` generate the
//! minimal primes of the flat ideal of `f` and the field's relations.

use super::fraction::{common_factor, least_denominator, over};
use super::{Element, Ring};
use crate::algebra::factor::SimpleExtension;
use crate::algebra::ideal::Ideal;
use crate::algebra::poly::Poly;
use crate::algebra::{Error, Result, decompose, factor};
use crate::control::Control;

impl Ring {
    pub(super) fn is_scalar(&self, f: &Poly) -> bool {
        f.support().first().is_none_or(|v| self.scalars().contains(v))
    }

    /// Whether the ring is one of polynomials over ZZ or a field.
    pub(super) fn is_factorial(&self) -> bool {
        let is_field_relation = |g: &Poly| self.is_scalar(g) && !g.is_constant();
        self.relations().iter().all(is_field_relation)
    }

    fn require_factorial(&self) -> Result<()> {
        let refusal =
            || Error::invalid("expected a polynomial ring over ZZ or a field, where factors are unique");
        self.is_factorial().then_some(()).ok_or_else(refusal)
    }

    /// The field of coefficients, if one algebraic element generates it over the ground field.
    fn simple_extension(&self, control: &Control) -> Result<Option<SimpleExtension>> {
        match self.relations() {
            [modulus] if self.scalars().len() == 1 && self.parameters().is_empty() => {
                SimpleExtension::new(modulus, control).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The chosen one of the multiples of a nonzero polynomial by units: monic over an algebraic extension,
    /// and otherwise free of denominators and of common factors in the parameters.
    fn associate(&self, f: &Poly, control: &Control) -> Result<Element> {
        let f = f.over_monomial(&f.monomial_content().restrict(|v| self.has_inverse(v)));
        let element = self.element(f.clone(), control)?;
        let scalars = self.scalars();
        if scalars.is_empty() {
            return Ok(element);
        }
        let groups = element.coefficients_by(|v| v < scalars.start, control)?;
        if !self.relations().is_empty() {
            return groups.first().map_or(Ok(self.zero()), |(_, lead)| element.divide(lead, control));
        }
        let content = groups
            .iter()
            .try_fold(self.flat().zero(), |g, (_, c)| common_factor(&g, c.numerator(), control))?;
        self.element(over(&f, &content, control)?.primitive(), control)
    }
}

impl Element {
    pub fn gcd(&self, other: &Element, control: &Control) -> Result<Element> {
        let (ring, f, g) = (self.ring(), self.numerator(), other.numerator());
        ring.require_factorial()?;
        if f.is_zero() && g.is_zero() {
            return Ok(ring.zero());
        }
        if ring.relations().is_empty() {
            return ring.associate(&factor::gcd(f, g, control)?, control);
        }
        if f.is_zero() || g.is_zero() {
            return ring.associate(&(f + g), control);
        }
        if let Some(field) = ring.simple_extension(control)? {
            return ring.element(field.gcd(f, g, control)?, control);
        }
        let relations = ring.saturated_relations(ring.flat(), control)?;
        let cofactor = ring.element(least_denominator(f, g, &relations, control)?.1, control)?;
        ring.associate(other.div_rem(&cofactor, control)?.0.numerator(), control)
    }

    /// The irreducible factors in increasing order with their multiplicities, and the constant that is left.
    pub fn factor(&self, control: &Control) -> Result<(Vec<(Element, u32)>, Element)> {
        let ring = self.ring();
        ring.require_factorial()?;
        if ring.is_plain() || self.is_zero() {
            let found = factor::factor(self.numerator(), control)?;
            let factors =
                found.factors.into_iter().map(|(f, multiplicity)| (ring.normal_element(f), multiplicity));
            return Ok((factors.collect(), ring.number(found.unit, control)?));
        }
        if let Some(field) = ring.simple_extension(control)? {
            let (lead, factors) = field.factor(self.numerator(), control)?;
            let factors = factors.into_iter().map(|(f, multiplicity)| (ring.normal_element(f), multiplicity));
            return Ok((factors.collect(), ring.element(lead, control)?));
        }
        let (mut factors, mut rest) = (Vec::new(), self.clone());
        for irreducible in self.irreducible_factors(control)? {
            let irreducible = ring.associate(&irreducible, control)?;
            let mut multiplicity = 0;
            while !irreducible.is_one() {
                let (quotient, remainder) = rest.div_rem(&irreducible, control)?;
                if !remainder.is_zero() {
                    break;
                }
                (rest, multiplicity) = (quotient, multiplicity + 1);
            }
            factors.extend((multiplicity > 0).then_some((irreducible, multiplicity)));
        }
        factors.sort_by(|a, b| a.0.compare(&b.0));
        Ok((factors, rest))
    }

    /// Some of them may be units.
    fn irreducible_factors(&self, control: &Control) -> Result<Vec<Poly>> {
        let ring = self.ring();
        let mut flat: Vec<Poly> =
            factor::factor(self.numerator(), control)?.factors.into_iter().map(|(f, _)| f).collect();
        flat.retain(|f| !ring.is_scalar(f));
        if ring.relations().is_empty() {
            return Ok(flat);
        }
        let (field, mut found) =
            (Ideal::new(ring.flat(), ring.saturated_relations(ring.flat(), control)?), Vec::new());
        for f in flat {
            for prime in decompose::minimal_primes(&field.plus([f]), control)? {
                // The order eliminates the other variables, so the least element outside the field's ideal generates.
                let mut basis = prime.basis(control)?.elements().to_vec();
                basis.sort_by(Poly::compare);
                for g in basis {
                    if !field.contains(&g, control)? {
                        found.push(g);
                        break;
                    }
                }
            }
        }
        Ok(found)
    }
}

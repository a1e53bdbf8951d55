//! Division with remainder, inverses and exact quotients in any ring.

use super::{Element, Monoid, Ring};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::factor::euclid;
use crate::algebra::monomial::{Monomial, Order};
use crate::algebra::poly::{Ground, Poly, Term};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// `(q, r)` with `f = q * g + r`. Over ZZ the coefficient of a multiple of the leading monomial of `g`
/// is left of least absolute value, and positive in a tie.
pub(super) fn divide_with_remainder(f: &Poly, g: &Poly, control: &Control) -> Result<(Poly, Poly)> {
    let lead = g.leading_term().ok_or(Error::DivisionByZero)?;
    if f.ground() != Ground::Integers || lead.coefficient.abs().is_one() {
        return f.div_rem(g, control);
    }
    let modulus = lead.coefficient.numerator();
    let offset = &(modulus.abs() - Int::ONE) >> 1;
    let step = |term: &Term| {
        let coefficient = Rat::from((term.coefficient.numerator() + &offset).div_rem_euclid(modulus).0);
        Some(Term {
            monomial: term.monomial.over(&lead.monomial).filter(|_| !coefficient.is_zero())?,
            coefficient,
        })
    };
    let (mut quotients, mut rest) = (Vec::new(), f.clone());
    loop {
        // Each round settles at least the greatest term that is not yet reduced.
        let quotient = Poly::from_sorted_terms(f.ring(), rest.terms().iter().filter_map(step).collect());
        if quotient.is_zero() {
            return Ok((f.ring().sum(quotients), rest));
        }
        rest -= quotient.times(g, control)?;
        quotients.push(quotient);
    }
}

impl Element {
    /// `(q, r)` with `self = q * divisor + r`, where `r` is the normal form modulo the divisor.
    pub fn div_rem(&self, divisor: &Element, control: &Control) -> Result<(Element, Element)> {
        let ring = self.ring();
        if divisor.is_zero() || self.is_zero() {
            return Ok((ring.zero(), self.clone()));
        }
        if let Some(inverse) = divisor.evident_inverse(control)? {
            return Ok((self.times(&inverse, control)?, ring.zero()));
        }
        if ring.is_plain()
            && let Some((quotient, remainder)) =
                euclid::dense_div_rem(self.numerator(), divisor.numerator(), control)?
        {
            return Ok((ring.normal_element(quotient), ring.normal_element(remainder)));
        }
        if ring.relations().is_empty()
            && let Some(quotient) = self.divide_numerators(divisor, control)?
        {
            return Ok((quotient, ring.zero()));
        }
        if ring.is_laurent() && ring.relations().is_empty() && ring.parameters().is_empty() {
            return self.div_rem_of_numerators(divisor, control);
        }
        ring.require_global_order()?;
        if ring.is_plain() {
            let (quotient, remainder) =
                divide_with_remainder(self.numerator(), divisor.numerator(), control)?;
            return Ok((ring.element(quotient, control)?, ring.element(remainder, control)?));
        }
        self.div_rem_by_basis(divisor, control)
    }

    /// For Laurent polynomials, which differ by units from polynomials that are divided in a global order.
    fn div_rem_of_numerators(&self, divisor: &Element, control: &Control) -> Result<(Element, Element)> {
        let (ring, flat) = (self.ring(), self.ring().flat());
        let global = flat.with_order(Order::lex(flat.variables()));
        let unit = divisor.numerator().monomial_content().restrict(|v| ring.has_inverse(v));
        let by = divisor.numerator().over_monomial(&unit).in_ring(&global);
        let remainder = divide_with_remainder(&self.numerator().in_ring(&global), &by, control)?.1;
        let remainder = ring.fraction(remainder.in_ring(flat), self.denominator().cloned(), control)?;
        let quotient = self.minus(&remainder, control)?.divide_numerators(divisor, control)?;
        Ok((quotient.unwrap_or_else(|| ring.zero()), remainder))
    }

    /// The quotient, in a ring without relations, if one numerator divides the other.
    fn divide_numerators(&self, divisor: &Element, control: &Control) -> Result<Option<Element>> {
        let ring = self.ring();
        let unit = divisor.numerator().monomial_content().restrict(|v| ring.has_inverse(v));
        let Some(quotient) =
            self.numerator().divide_exact(&divisor.numerator().over_monomial(&unit), control)?
        else {
            return Ok(None);
        };
        let denominator = self.denominator_or_one().times_term(&Rat::ONE, &unit)?;
        ring.fraction(quotient.times(&divisor.denominator_or_one(), control)?, Some(denominator), control)
            .map(Some)
    }

    /// Reduces `self * u` modulo `divisor * u - v`, for new variables `u > v` whose products vanish.
    /// What is left is `r * u + q * v`.
    fn div_rem_by_basis(&self, divisor: &Element, control: &Control) -> Result<(Element, Element)> {
        let ring = self.ring();
        let module = ring.polynomial(Monoid::ungraded(Order::lex(2)), control)?;
        let [u, v] = [0, 1].map(|i| Element::reduced(&module, module.flat().variable(i), None));
        let along_u = |f: &Element| f.promote(&module, control)?.times(&u, control);
        let relations = [
            along_u(divisor)?.minus(&v, control)?,
            u.times(&u, control)?,
            u.times(&v, control)?,
            v.times(&v, control)?,
        ];
        let reduced = along_u(self)?.promote(&module.quotient(&relations, control)?, control)?;
        let down = |f: &Poly| f.rename(ring.flat(), |v| v - 2);
        let component = |i: usize| {
            ring.fraction(down(&reduced.numerator().derivative(i)), reduced.denominator().map(down), control)
        };
        Ok((component(1)?, component(0)?))
    }

    /// The inverse of a nonzero element, if it takes no Gröbner basis to find.
    fn evident_inverse(&self, control: &Control) -> Result<Option<Element>> {
        let (ring, numerator) = (self.ring(), self.numerator());
        let unit = numerator.monomial_content().restrict(|v| ring.has_inverse(v));
        let rest = numerator.over_monomial(&unit);
        let parameters = ring.parameters();
        if rest.monomials().flat_map(Monomial::support).all(|v| parameters.contains(&v)) {
            let content = rest.content();
            if ring.ground().inverse(&content).is_err() {
                let inverse = Some(ring.characteristic()).filter(|n| !n.is_zero() && unit.is_one());
                let inverse = inverse.and_then(|n| content.numerator().inverse_mod(&n));
                return inverse
                    .map(|c| ring.element(self.denominator_or_one().scale(&c.into()), control))
                    .transpose();
            }
            return Ok(Some(match ring.relations() {
                [] => ring.coprime_fraction(self.denominator_or_one(), numerator.clone())?,
                _ => ring.fraction(self.denominator_or_one(), Some(numerator.clone()), control)?,
            }));
        }
        let support = numerator.support();
        let modulus = ring.relations().iter().find(|g| support.len() == 1 && g.support() == support);
        match modulus.filter(|_| ring.ground() != Ground::Integers) {
            Some(modulus) => match inverse_modulo(numerator, modulus, control)? {
                Some(inverse) => {
                    ring.element(inverse.times(&self.denominator_or_one(), control)?, control).map(Some)
                }
                None => Ok(None),
            },
            None => Ok(None),
        }
    }

    /// The inverse, if the element is a unit.
    pub fn try_inverse(&self, control: &Control) -> Result<Option<Element>> {
        let ring = self.ring();
        if self.is_zero() {
            return Ok(ring.is_zero().then(|| self.clone()));
        }
        let evident = self.evident_inverse(control)?;
        if evident.is_some() || ring.relations().is_empty() {
            return Ok(evident);
        }
        if ring.is_factorial() && !ring.is_scalar(self.numerator()) && !ring.is_laurent() {
            return Ok(None);
        }
        let (quotient, remainder) = ring.one().div_rem_by_basis(self, control)?;
        Ok(remainder.is_zero().then_some(quotient))
    }

    pub fn inverse(&self, control: &Control) -> Result<Element> {
        self.try_inverse(control)?.ok_or_else(|| match (self.is_zero(), self.ring().is_field()) {
            (true, _) => Error::DivisionByZero,
            (false, true) => {
                Error::invalid("cannot divide by a zero divisor: the ring was declared a field, but is none")
            }
            (false, false) => Error::invalid("cannot invert an element that is not a unit"),
        })
    }

    /// The quotient by a unit.
    pub fn divide(&self, divisor: &Element, control: &Control) -> Result<Element> {
        self.times(&divisor.inverse(control)?, control)
    }
}

impl Ring {
    /// Whether a flat variable may have negative exponents.
    pub(super) fn has_inverse(&self, variable: usize) -> bool {
        self.presentation().laurent.iter().any(|range| range.contains(&variable))
    }
}

/// Euclid's algorithm on polynomials in one variable over a field.
fn inverse_modulo(f: &Poly, modulus: &Poly, control: &Control) -> Result<Option<Poly>> {
    if let Some(variable) = euclid::dense_variable(f, modulus) {
        return euclid::dense_inverse(f, modulus, variable, control);
    }
    let ring = f.ring();
    let (mut previous, mut current) = ((modulus.clone(), ring.zero()), (f.clone(), ring.one()));
    while !current.0.is_constant() {
        let (quotient, remainder) = previous.0.div_rem(&current.0, control)?;
        let cofactor = &previous.1 - &quotient.times(&current.1, control)?;
        previous = std::mem::replace(&mut current, (remainder, cofactor));
    }
    Ok(ring.ground().inverse(&current.0.leading_coefficient()).ok().map(|scale| current.1.scale(&scale)))
}

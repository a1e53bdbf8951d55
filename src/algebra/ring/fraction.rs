//! Fractions in lowest terms.
//!
//! Without relations among the parameters the flat ring has unique factorisation, and a gcd cancels. With
//! them, the denominators of a fraction still form an ideal that depends on its value alone, and the least
//! element of that ideal's Gröbner basis is chosen. Either way equal fractions are written alike.

use super::monoid::product_order;
use super::relations::Relations;
use super::{Element, Ring};
use crate::algebra::arith::Rat;
use crate::algebra::monomial::{Monomial, Order};
use crate::algebra::poly::Poly;
use crate::algebra::{Error, Result, factor};
use crate::control::Control;

/// A greatest common divisor, up to a constant, of two polynomials that are not both zero.
pub(super) fn common_factor(f: &Poly, g: &Poly, control: &Control) -> Result<Poly> {
    if f.is_zero() || f == g {
        Ok(g.clone())
    } else if g.is_zero() {
        Ok(f.clone())
    } else if f.size() == 1 || g.size() == 1 {
        Ok(f.ring().monomial(f.monomial_content().gcd(&g.monomial_content())))
    } else {
        factor::gcd(f, g, control)
    }
}

/// The quotient by a known divisor.
pub(super) fn over(f: &Poly, divisor: &Poly, control: &Control) -> Result<Poly> {
    match divisor.terms() {
        _ if divisor.is_one() => Ok(f.clone()),
        [term] if term.coefficient.is_one() => Ok(f.over_monomial(&term.monomial)),
        _ => f.divide_exact(divisor, control)?.ok_or_else(|| Error::invalid("a division was not exact")),
    }
}

/// Both polynomials divided by their greatest common divisor.
pub(super) fn cofactors(f: &Poly, g: &Poly, control: &Control) -> Result<(Poly, Poly)> {
    let common = common_factor(f, g, control)?;
    Ok((over(f, &common, control)?, over(g, &common, control)?))
}

impl Ring {
    /// The element `numerator / denominator`, for a denominator that is a polynomial in the parameters
    /// times a monomial in the variables that have inverses.
    pub fn fraction(&self, numerator: Poly, denominator: Option<Poly>, control: &Control) -> Result<Element> {
        let relations = &self.presentation().relations;
        let (numerator, denominator) = relations.reduce_fraction(numerator, denominator, control)?;
        let Some(denominator) = denominator.filter(|_| !self.is_zero()) else {
            return Ok(Element::reduced(self, numerator, None));
        };
        if denominator.is_zero() {
            return Err(Error::DivisionByZero);
        }
        let (numerator, denominator) = if numerator.is_zero() || denominator.is_constant() {
            (numerator, denominator)
        } else if relations.integral().is_empty() || self.parameters().is_empty() {
            cofactors(&numerator, &denominator, control)?
        } else {
            least_denominator(&numerator, &denominator, relations.integral(), control)?
        };
        self.coprime_fraction(numerator, denominator)
    }

    /// For a fraction in normal form and in lowest terms, but for constants.
    pub(super) fn coprime_fraction(&self, numerator: Poly, denominator: Poly) -> Result<Element> {
        if numerator.is_zero() {
            return Ok(self.zero());
        }
        let numerator = numerator.scale(&self.ground().inverse(&denominator.content())?);
        Ok(Element::reduced(self, numerator, (!denominator.is_constant()).then(|| denominator.primitive())))
    }

    /// A common denominator of some elements, and their numerators over it.
    pub fn clear_denominators(&self, elements: &[Element], control: &Control) -> Result<(Vec<Poly>, Poly)> {
        let mut common = self.flat().one();
        for denominator in elements.iter().filter_map(Element::denominator) {
            common = common.times(&cofactors(denominator, &common, control)?.0, control)?;
        }
        let numerators = elements.iter().map(|element| match element.denominator() {
            None if common.is_one() => Ok(element.numerator().clone()),
            None => element.numerator().times(&common, control),
            Some(own) => element.numerator().times(&over(&common, own, control)?, control),
        });
        Ok((numerators.collect::<Result<_>>()?, common))
    }
}

/// The least `d`, with its `n`, for which `d * numerator = n * denominator` modulo a prime ideal.
/// Three new variables, whose products vanish, stand for the basis of a free module.
pub(super) fn least_denominator(
    numerator: &Poly,
    denominator: &Poly,
    relations: &[Poly],
    control: &Control,
) -> Result<(Poly, Poly)> {
    let flat = numerator.ring();
    let module = flat.with_order(product_order(&Order::lex(3), flat.order()));
    let up = |f: &Poly| f.rename(&module, |v| v + 3);
    let first = |f: &Poly| up(f).times_term(&Rat::ONE, &Monomial::variable(0));
    let mut generators =
        vec![first(numerator)? + module.variable(1), first(denominator)? - module.variable(2)];
    generators.extend(relations.iter().map(up));
    for (i, j) in [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)] {
        generators.push(module.monomial(Monomial::from_powers([(i, 1), (j, 1)])?));
    }
    let basis = Relations::complete(&module, &generators, control)?;
    let is_syzygy =
        |g: &&Poly| g.leading_monomial().is_some_and(|m| m.restrict(|v| v < 3) == Monomial::variable(1));
    let least = basis.iter().filter(is_syzygy).min_by(|a, b| a.compare(b)).ok_or(Error::DivisionByZero)?;
    let component = |i: usize| least.derivative(i).rename(flat, |v| v - 3);
    Ok((component(2), component(1)))
}

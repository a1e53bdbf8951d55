//! Arithmetic with ring elements, and moving them up and down a tower of rings.

use super::element::{pair, promote_element};
use super::ring::{described, names};
use crate::algebra::poly::Ground;
use crate::algebra::ring::{Column, Element, Kind, Matrix, Ring};
use crate::algebra::{self};
use crate::control::Control;
use crate::lang::prelude::*;

/// Applies an operation in the common ring.
#[inline]
fn combine<T>(
    cx: &Cx,
    a: Element,
    b: Element,
    operation: fn(&Element, &Element, &Control) -> algebra::Result<T>,
) -> Result<T> {
    let (a, b) = pair(cx, a, b)?;
    Ok(operation(&a, &b, &cx.control)?)
}

/// A scalar is divided by in the ring itself; anything else leads to the field of fractions, if there is one.
fn divide(cx: &Cx, a: Element, b: Element) -> Result<Element> {
    let is_scalar = a.ring() != b.ring() && (b.ring().is_field() || b.ring().monoid().is_none());
    let (a, b) = pair(cx, a, b)?;
    let ring = a.ring();
    let has_fractions = ring.monoid().is_some() && ring.ground() != Ground::Reals && !ring.is_laurent();
    if ring.is_field() || !has_fractions || b.is_zero() {
        return Ok(a.divide(&b, &cx.control)?);
    }
    if is_scalar && let Some(inverse) = b.try_inverse(&cx.control)? {
        return Ok(a.times(&inverse, &cx.control)?);
    }
    let field = ring.fractions(&cx.control)?;
    Ok(a.promote(&field, &cx.control)?.divide(&b.promote(&field, &cx.control)?, &cx.control)?)
}

/// The simplest fraction that rounds to a float.
fn simplest_fraction(exact: &Rat) -> Rat {
    let (mut previous, mut current) = ((Int::ZERO, Int::ONE), (Int::ONE, Int::ZERO));
    let mut rest = exact.clone();
    loop {
        let whole = rest.floor();
        let next = (&whole * &current.0 + &previous.0, &whole * &current.1 + &previous.1);
        previous = std::mem::replace(&mut current, next);
        let convergent = Rat::new(current.0.clone(), current.1.clone());
        match (rest - Rat::from(whole)).inverse() {
            Ok(inverse) if convergent.to_f64() != exact.to_f64() => rest = inverse,
            _ => return convergent,
        }
    }
}

/// With `verify`, an element that does not lift is an error.
fn lift(cx: &Cx, element: &Element, ring: &Ring, verify: bool) -> Result<Option<Element>> {
    let lifted = element.lift(ring, &cx.control)?;
    if lifted.is_none() && verify {
        let (text, home) = (cx.brief(&element.into()), described(cx, element.ring()));
        bail!("cannot lift {text} from {home} to {}", described(cx, ring));
    }
    match (lifted.as_ref().and_then(Element::as_number), element.ring().ground(), ring.kind()) {
        (Some(exact), Ground::Reals, Kind::Rationals) => {
            Ok(Some(ring.number(simplest_fraction(&exact), &cx.control)?))
        }
        _ => Ok(lifted),
    }
}

/// A float also promotes to the rational number that it is exactly.
fn promote(cx: &Cx, element: &Element, ring: &Ring) -> Result<Element> {
    match (element.ring().kind(), ring.kind(), element.as_number()) {
        (Kind::Reals, Kind::Rationals, Some(exact)) => Ok(ring.number(exact, &cx.control)?),
        _ => promote_element(cx, element, ring),
    }
}

/// The numerator and the denominator: in the domain for a fraction, and in the ring itself otherwise.
fn parts(cx: &Cx, element: &Element) -> Result<(Element, Element)> {
    let ring = element.ring();
    Ok(element.parts_in(if let Kind::Fraction(domain) = ring.kind() { domain } else { ring }, &cx.control)?)
}

builtins! {
    fn "+"(cx, a: Element, b: Element as RING_ELEMENT | NUMBER) -> Element { combine(cx, a, b, Element::plus)? }
    fn "+"(cx, a: Element as NUMBER, b: Element) -> Element { combine(cx, a, b, Element::plus)? }
    fn "+"(_, a: Value as RING_ELEMENT) -> Value { a }
    fn "-"(cx, a: Element, b: Element as RING_ELEMENT | NUMBER) -> Element { combine(cx, a, b, Element::minus)? }
    fn "-"(cx, a: Element as NUMBER, b: Element) -> Element { combine(cx, a, b, Element::minus)? }
    fn "-"(cx, a: Element) -> Element { a.negate(&cx.control)? }
    fn "*"(cx, a: Element, b: Element as RING_ELEMENT | NUMBER) -> Element { combine(cx, a, b, Element::times)? }
    fn "*"(cx, a: Element as NUMBER, b: Element) -> Element { combine(cx, a, b, Element::times)? }
    fn "/"(cx, a: Element, b: Element as RING_ELEMENT | NUMBER) -> Element { divide(cx, a, b)? }
    fn "/"(cx, a: Element as NUMBER, b: Element) -> Element { divide(cx, a, b)? }
    fn "//"(cx, a: Element, b: Element as RING_ELEMENT | NUMBER) -> Element { combine(cx, a, b, Element::div_rem)?.0 }
    fn "//"(cx, a: Element as NUMBER, b: Element) -> Element { combine(cx, a, b, Element::div_rem)?.0 }
    fn "%"(cx, a: Element, b: Element as RING_ELEMENT | NUMBER) -> Element { combine(cx, a, b, Element::div_rem)?.1 }
    fn "%"(cx, a: Element as NUMBER, b: Element) -> Element { combine(cx, a, b, Element::div_rem)?.1 }
    fn "quotientRemainder"(cx, a: Element, b: Element as RING_ELEMENT | NUMBER) -> (Element, Element) {
        combine(cx, a, b, Element::div_rem)?
    }
    fn "quotientRemainder"(cx, a: Element as NUMBER, b: Element) -> (Element, Element) {
        combine(cx, a, b, Element::div_rem)?
    }
    fn "^"(cx, a: Element, exponent: Int) -> Element { a.pow(&exponent, &cx.control)? }
    fn "=="(cx, a: Element, b: Element as RING_ELEMENT | NUMBER) -> bool { combine(cx, a, b, |a, b, _| Ok(a == b))? }
    fn "=="(cx, a: Element as NUMBER, b: Element) -> bool { combine(cx, a, b, |a, b, _| Ok(a == b))? }
    fn "?"(cx, a: Element, b: Element as NUMBER) -> Value {
        let (a, b) = pair(cx, a, b)?;
        cx.call("?", &[a.into(), b.into()])?
    }
    fn "?"(cx, a: Element as NUMBER, b: Element) -> Value {
        let (a, b) = pair(cx, a, b)?;
        cx.call("?", &[a.into(), b.into()])?
    }

    /// The ring of an element, a matrix, an ideal or a module.
    /// >>> ring(1/2)
    /// QQ
    fn "ring"(_, a: &Value as RING_ELEMENT | ZZ | QQ | RR | CC) -> Type { a.class() }
    /// Whether an element has an inverse in its ring.
    /// >>> R = QQ[x]/(x^2+1); isUnit(x+1)
    /// true
    fn "isUnit"(cx, a: Element as RING_ELEMENT | NUMBER) -> bool { a.try_inverse(&cx.control)?.is_some() }
    fn "numerator"(cx, a: Element) -> Element { parts(cx, &a)?.0 }
    fn "denominator"(cx, a: Element) -> Element { parts(cx, &a)?.1 }
    fn "baseName"(cx, a: Element) -> Value {
        names(a.ring()).base_name(super::element::variable_in(cx, a.ring(), &a)?).clone()
    }

    /// The image of an element or a matrix in a ring that was built from its own.
    /// >>> R = QQ[x]; ring promote(2, R)
    /// R
    fn "promote"(cx, a: Element as RING_ELEMENT | NUMBER, ring: Ring) -> Element { promote(cx, &a, &ring)? }
    fn "_"(cx, a: Element as RING_ELEMENT | NUMBER, ring: Ring) -> Element { promote(cx, &a, &ring)? }
    /// An element or a matrix, in a ring from which its own was built.
    /// >>> R = QQ[x]; lift((x^2-1)/(x-1), R)
    /// x+1
    fn "lift"(cx, a: Element as RING_ELEMENT | NUMBER, ring: Ring; Verify => verify: bool = true) -> Option<Element> {
        lift(cx, &a, &ring, verify)?
    }
    fn "lift"(cx, m: Matrix, ring: Ring; Verify => verify: bool = true) -> Option<Matrix> {
        let lifted = |entry: &Element| lift(cx, entry, &ring, verify);
        let column = |column: &Column| -> Result<Option<Column>> {
            column.iter().map(|(i, entry)| Ok(lifted(entry)?.map(|entry| (*i, entry)))).collect()
        };
        let columns = m.sparse_columns().iter().map(column);
        // Even a zero fails if the rings do not fit.
        let fits = m.height() * m.width() == 0 || lifted(&m[(0, 0)])?.is_some();
        let Some(columns) = columns.collect::<Result<Option<_>>>()?.filter(|_| fits) else { return Ok(None) };
        // The degrees of a ring in the tower are the last ones.
        let degree = |d: &[i64]| d.len().checked_sub(ring.degree_length()).map_or(ring.zero_degree(), |i| d[i..].to_vec());
        let [target, source] = [m.target(), m.source()].map(|module| module.map_degrees(&ring, degree));
        Some(Matrix::sparse(&target, &source, columns).with_degree(degree(m.degree())))
    }
}

//! Ring elements as values, and finding the ring in which several values meet.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use num_complex::Complex64;

use super::formula::Style;
use super::ring::{class_of, described};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;
use crate::algebra::ring::{Element, Kind, Ring};
use crate::lang::prelude::*;

/// An element, with the summands that `s = s + t` has added to it and that are merged when it is next read.
struct Accumulated {
    merged: Element,
    pending: Vec<Poly>,
    pending_terms: usize,
    total: OnceLock<Element>,
}

impl Accumulated {
    fn new(merged: Element) -> Self {
        Accumulated { merged, pending: Vec::new(), pending_terms: 0, total: OnceLock::new() }
    }

    #[inline]
    fn element(&self) -> &Element {
        if self.pending.is_empty() {
            return &self.merged;
        }
        let (ring, first) = (self.merged.ring(), self.merged.numerator());
        self.total.get_or_init(|| {
            ring.normal_element(ring.flat().sum([first].into_iter().chain(&self.pending).cloned()))
        })
    }
}

impl Object for Accumulated {
    fn base_class() -> &'static Type {
        &RING_ELEMENT
    }

    fn class(&self) -> Type {
        class_of(self.merged.ring()).clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        Style::Text.of_element(cx, self.element())
    }

    fn tex(&self, cx: &Cx) -> Result<String> {
        Style::Tex.of_element(cx, self.element())
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some_and(|other| self.element() == other.element())
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.element().hash(&mut state);
    }

    fn compare(&self, other: &Value) -> Option<Ordering> {
        let other = other.downcast::<Self>()?.element();
        (self.merged.ring() == other.ring()).then(|| self.element().compare(other))
    }

    fn sum(&self, cx: &Cx, terms: &[Term]) -> Result<Option<Value>> {
        let Ok(elements) = terms.iter().map(|term| term.value.to()).collect::<Result<Vec<Element>>>() else {
            return Ok(None);
        };
        let ring = common_ring(cx, elements.iter().map(Element::ring))?;
        let signed = elements.iter().zip(terms).map(|(element, term)| {
            let element = element.promote(&ring, &cx.control)?;
            if term.negated { element.negate(&cx.control) } else { Ok(element) }
        });
        Ok(Some(ring.sum(signed.collect::<Result<Vec<_>, _>>()?, &cx.control)?.into()))
    }

    fn absorb(&mut self, term: &Term) -> bool {
        let ring = self.merged.ring();
        let summand = match (&term.value, term.value.downcast::<Self>()) {
            _ if !ring.is_plain() => return false,
            (Value::Int(n), _) => ring.flat().integer(*n),
            (_, Some(other)) if other.merged.ring() == ring => other.element().numerator().clone(),
            _ => return false,
        };
        // Merging only when the summands outweigh the sum keeps a loop nearly linear.
        if self.total.get().is_some() || self.pending_terms > self.merged.numerator().size() {
            *self = Accumulated::new(self.element().clone());
        }
        self.pending_terms += summand.size() + 1;
        self.pending.push(if term.negated { -summand } else { summand });
        true
    }
}

pub(super) fn complex_value(element: &Element) -> Complex64 {
    let part = |monomial: Monomial| element.numerator().coefficient(&monomial).to_f64();
    Complex64::new(part(Monomial::one()), part(Monomial::variable(0)))
}

impl From<Element> for Value {
    fn from(element: Element) -> Value {
        let number = || element.numerator().leading_coefficient();
        match element.ring().kind() {
            Kind::Integers => number().numerator().clone().into(),
            Kind::Rationals => number().into(),
            Kind::Reals => number().to_f64().into(),
            Kind::Complex => complex_value(&element).into(),
            _ => Accumulated::new(element).into(),
        }
    }
}

impl From<&Element> for Value {
    fn from(element: &Element) -> Value {
        element.clone().into()
    }
}

impl Arg<'_> for Element {
    fn classes() -> Vec<&'static Type> {
        vec![&RING_ELEMENT]
    }

    fn from_value(value: &Value) -> Result<Element> {
        let constant = |ring: Ring, number: Rat| ring.normal_element(ring.flat().constant(number));
        let exact = |x: f64| {
            Rat::from_f64(x).ok_or_else(|| Error::new(format!("expected a finite number, but got {x}")))
        };
        match value {
            Value::Int(_) | Value::Big(_) => Ok(constant(Ring::integers(), value.to()?)),
            Value::Rat(_) => Ok(constant(Ring::rationals(), value.to()?)),
            Value::Real(x) => Ok(constant(Ring::reals(), exact(*x)?)),
            Value::Complex(z) => {
                let ring = Ring::complexes();
                let imaginary = ring.flat().term(exact(z.im)?, Monomial::variable(0));
                Ok(ring.normal_element(imaginary + ring.flat().constant(exact(z.re)?)))
            }
            _ => match value.downcast::<Accumulated>() {
                Some(accumulated) => Ok(accumulated.element().clone()),
                None if value.is(&SYMBOL) || value.is(&INDEXED_VARIABLE) => Err(value
                    .expected("a ring element")
                    .hint("a name is a variable only after a ring such as QQ[x,y] is made")),
                None => Err(value.expected("a ring element")),
            },
        }
    }
}

/// The one of the rings to which all the others promote; ZZ if there are none.
pub fn common_ring<'a>(cx: &Cx, rings: impl IntoIterator<Item = &'a Ring>) -> Result<Ring> {
    let (mut greatest, mut others) = (None::<&Ring>, Vec::new());
    for ring in rings {
        match greatest {
            Some(known) if known.receives(ring) && !ring.extends(known) || known == ring => {}
            Some(known) if !ring.receives(known) => others.push(ring),
            _ => greatest = Some(ring),
        }
    }
    let greatest = greatest.cloned().unwrap_or_else(Ring::integers);
    match others.into_iter().find(|ring| !greatest.receives(ring)) {
        None => Ok(greatest),
        Some(other) => Err(different_rings(cx, &greatest, other)),
    }
}

pub(super) fn different_rings(cx: &Cx, first: &Ring, second: &Ring) -> Error {
    let (first, second) = (described(cx, first), described(cx, second));
    let error = Error::new(format!("expected the same ring, but got {first} and {second}"));
    let error = error.hint("sub(f, R) moves f to the ring R, matching variables by name");
    if first == second {
        error.hint("each evaluation of a ring's definition makes a new ring")
    } else {
        error
    }
}

/// A number or a ring element, in a ring that receives its own.
pub fn promote(cx: &Cx, value: &Value, ring: &Ring) -> Result<Element> {
    promote_element(cx, &value.to()?, ring)
}

pub(super) fn promote_element(cx: &Cx, element: &Element, ring: &Ring) -> Result<Element> {
    if !ring.receives(element.ring()) {
        return Err(different_rings(cx, ring, element.ring()));
    }
    Ok(element.promote(ring, &cx.control)?)
}

/// Numbers and ring elements, each in their common ring.
pub fn common_elements(cx: &Cx, values: &[Value]) -> Result<(Ring, Vec<Element>)> {
    let elements: Vec<Element> = values.iter().map(Value::to).collect::<Result<_>>()?;
    let ring = common_ring(cx, elements.iter().map(Element::ring))?;
    let promoted =
        elements.iter().map(|element| element.promote(&ring, &cx.control)).collect::<Result<_, _>>()?;
    Ok((ring, promoted))
}

/// Two elements in their common ring.
#[inline]
pub(super) fn pair(cx: &Cx, a: Element, b: Element) -> Result<(Element, Element)> {
    if a.ring() == b.ring() {
        return Ok((a, b));
    }
    let ring = common_ring(cx, [a.ring(), b.ring()])?;
    Ok((a.promote(&ring, &cx.control)?, b.promote(&ring, &cx.control)?))
}

/// The flat variable of `ring` that an element of it, or of a ring above or below it, stands for.
pub(super) fn variable_in(cx: &Cx, ring: &Ring, variable: &Element) -> Result<usize> {
    let home = variable.ring();
    if !ring.extends(home) && !home.extends(ring) {
        return Err(different_rings(cx, ring, home));
    }
    // In a quotient the class of a variable need not look like one.
    let own = match variable.as_variable() {
        Some(index) => Some(index),
        None => home.variables(&cx.control)?.iter().position(|v| v == variable),
    };
    let index = own.and_then(|index| (index + ring.flat().variables()).checked_sub(home.flat().variables()));
    index.ok_or_else(|| {
        Error::new(format!("expected a variable of the ring, but got {}", cx.brief(&variable.into())))
    })
}

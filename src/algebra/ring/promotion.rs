//! Moving elements up and down a tower of rings.

use super::{Degree, Element, Kind, Ring};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::{Error, Result};
use crate::control::Control;

impl Ring {
    /// Whether `other` is this ring or one that it was built from.
    pub fn extends(&self, other: &Ring) -> bool {
        self == other || self.tower().any(|ring| ring == *other)
    }

    /// Whether elements of `other` can be promoted to this ring; rational numbers may still fail to be.
    pub fn receives(&self, other: &Ring) -> bool {
        let divides = || self.ground() != Ground::Integers || !self.characteristic().is_zero();
        self.extends(other) || matches!(other.kind(), Kind::Rationals) && divides()
    }

    /// What a degree of a ring in this one's tower becomes here.
    pub fn promote_degree(&self, from: &Ring, degree: &[i64]) -> Degree {
        match self.kind() {
            _ if self == from => degree.to_vec(),
            Kind::Polynomial { coefficients, monoid } => {
                coefficients.degree_in_extension(monoid, &coefficients.promote_degree(from, degree))
            }
            Kind::Quotient { ambient: base, .. } | Kind::Fraction(base) => base.promote_degree(from, degree),
            _ => self.zero_degree(),
        }
    }
}

impl Element {
    /// The image in a ring that [receives](Ring::receives) this one's.
    pub fn promote(&self, target: &Ring, control: &Control) -> Result<Element> {
        if self.ring() == target {
            return Ok(self.clone());
        }
        if !target.receives(self.ring()) {
            return Err(Error::invalid("there is no natural map between the two rings"));
        }
        if let Some(number) = self.as_number() {
            return target.number(number, control);
        }
        let shift = target.flat().variables() - self.ring().flat().variables();
        let up = |f: &Poly| transport(f, target, |v| v + shift);
        target.fraction(up(self.numerator())?, self.denominator().map(up).transpose()?, control)
    }

    /// An element of a ring in this one's tower that promotes to this one, if the normal form shows one.
    pub fn lift(&self, target: &Ring, control: &Control) -> Result<Option<Element>> {
        if self.ring() == target {
            return Ok(Some(self.clone()));
        }
        if !self.ring().receives(target) {
            return Ok(None);
        }
        let shift = self.ring().flat().variables() - target.flat().variables();
        let invertible = |v: usize| target.parameters().contains(&v) || target.has_inverse(v);
        let integral = || self.numerator().coefficients().all(Rat::is_integer);
        if self.support().first().is_some_and(|&v| v < shift)
            || !self.denominator().iter().flat_map(|d| d.support()).all(|v| invertible(v - shift))
            || target.ground() == Ground::Integers && !integral()
        {
            return Ok(None);
        }
        let down = |f: &Poly| transport(f, target, |v| v - shift);
        target.fraction(down(self.numerator())?, self.denominator().map(down).transpose()?, control).map(Some)
    }

    /// For an element of a field of fractions, its two parts in the domain, with integer coefficients
    /// if the field contains QQ.
    pub fn parts_in(&self, domain: &Ring, control: &Control) -> Result<(Element, Element)> {
        let scale: Int = Rat::content(self.numerator().coefficients()).denominator().clone();
        let part =
            |f: &Poly| domain.element(f.scale(&scale.clone().into()).change_ground(domain.flat())?, control);
        Ok((part(self.numerator())?, part(&self.denominator_or_one())?))
    }
}

/// Renames the variables into another ring's flat ring, whose ground ring may differ.
pub(super) fn transport(f: &Poly, target: &Ring, new_index: impl Fn(usize) -> usize) -> Result<Poly> {
    if f.ground() == target.ground() {
        return Ok(f.rename(target.flat(), new_index));
    }
    f.rename(&target.flat().with_ground(f.ground()), new_index).change_ground(target.flat())
}

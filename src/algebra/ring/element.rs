//! Elements of a ring, and their sums, products and powers.

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;

use super::fraction::{cofactors, common_factor, over};
use super::{Degree, Ring, subtract_degrees};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// A fraction of flat polynomials in a canonical form, so that `==` is equality in the ring.
/// The operands of an operation must lie in one ring.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Element {
    ring: Ring,
    numerator: Poly,
    denominator: Option<Poly>,
}

impl Ring {
    /// The class of a flat polynomial.
    #[inline]
    pub fn element(&self, f: Poly, control: &Control) -> Result<Element> {
        if self.relations().is_empty() {
            Ok(Element::reduced(self, f, None))
        } else {
            self.fraction(f, None, control)
        }
    }

    /// The class of a flat polynomial that is known to be in normal form.
    #[inline]
    pub fn normal_element(&self, f: Poly) -> Element {
        Element::reduced(self, f, None)
    }

    pub fn zero(&self) -> Element {
        Element::reduced(self, self.flat().zero(), None)
    }

    pub fn one(&self) -> Element {
        if self.is_zero() { self.zero() } else { Element::reduced(self, self.flat().one(), None) }
    }

    /// The image of a rational number, whose denominator must be a unit.
    pub fn number(&self, value: Rat, control: &Control) -> Result<Element> {
        if self.ground() == Ground::Integers && !value.is_integer() && !self.relations().is_empty() {
            let part = |n: &Int| self.number(n.clone().into(), control);
            return part(value.numerator())?.divide(&part(value.denominator())?, control);
        }
        self.element(self.flat().constant(self.ground().element(value)?), control)
    }

    /// All the flat variables, as elements; the ring's own come first.
    pub fn variables(&self, control: &Control) -> Result<&[Element]> {
        if let Some(known) = self.cached_variables().get() {
            return Ok(known);
        }
        let classes = (0..self.flat().variables()).map(|v| self.element(self.flat().variable(v), control));
        let classes = classes.collect::<Result<_>>()?;
        Ok(self.cached_variables().get_or_init(|| classes))
    }

    /// The ring's own variables.
    pub fn generators(&self, control: &Control) -> Result<&[Element]> {
        Ok(&self.variables(control)?[..self.generator_count()])
    }

    /// The sum of many elements; those without a denominator are merged at once.
    pub fn sum(&self, summands: impl IntoIterator<Item = Element>, control: &Control) -> Result<Element> {
        let (fractions, whole): (Vec<_>, Vec<_>) =
            summands.into_iter().partition(|f| f.denominator.is_some());
        let whole = self.of_sum(self.flat().sum(whole.into_iter().map(|f| f.numerator)), control)?;
        let sums = fractions.into_iter().map(Ok).tree_reduce(|a: Result<Element>, b| a?.plus(&b?, control));
        match sums {
            Some(sum) => sum?.plus(&whole, control),
            None => Ok(whole),
        }
    }

    /// A linear combination of normal forms is one, unless the relations bound integer coefficients.
    #[inline]
    fn of_sum(&self, sum: Poly, control: &Control) -> Result<Element> {
        match self.ground() {
            Ground::Integers => self.element(sum, control),
            _ => Ok(Element::reduced(self, sum, None)),
        }
    }
}

impl Element {
    /// For parts that are already in canonical form.
    #[inline]
    pub(super) fn reduced(ring: &Ring, numerator: Poly, denominator: Option<Poly>) -> Element {
        Element { ring: ring.clone(), numerator, denominator }
    }

    #[inline]
    pub fn ring(&self) -> &Ring {
        &self.ring
    }

    /// The flat numerator: the element itself in a plain ring.
    #[inline]
    pub fn numerator(&self) -> &Poly {
        &self.numerator
    }

    /// The flat denominator, primitive and not constant, unless it is 1.
    #[inline]
    pub fn denominator(&self) -> Option<&Poly> {
        self.denominator.as_ref()
    }

    pub(super) fn denominator_or_one(&self) -> Poly {
        self.denominator.clone().unwrap_or_else(|| self.ring.flat().one())
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn is_one(&self) -> bool {
        self.denominator.is_none() && self.numerator.is_one()
    }

    /// The element of the ground ring that this is, if no flat variable occurs.
    pub fn as_number(&self) -> Option<Rat> {
        self.numerator.as_constant().filter(|_| self.denominator.is_none())
    }

    /// The flat variable that this is.
    pub fn as_variable(&self) -> Option<usize> {
        self.numerator.as_variable().filter(|_| self.denominator.is_none())
    }

    /// The flat variables that occur, in increasing order.
    pub fn support(&self) -> Vec<usize> {
        let below = self.denominator.iter().flat_map(Poly::support);
        self.numerator.support().into_iter().merge(below).dedup().collect()
    }

    /// In each component the greatest degree of a term, less that of the denominator; `None` for zero.
    pub fn degree(&self) -> Option<Degree> {
        let top = |f: &Poly| {
            let top = |k: usize| self.ring.term_degrees(f, k).max().unwrap_or(0);
            (!f.is_zero()).then(|| (0..self.ring.degree_length()).map(top).collect::<Degree>())
        };
        match &self.denominator {
            None => top(&self.numerator),
            Some(denominator) => Some(subtract_degrees(&top(&self.numerator)?, &top(denominator)?)),
        }
    }

    pub fn is_homogeneous(&self) -> bool {
        std::iter::once(&self.numerator).chain(&self.denominator).all(|f| self.ring.is_homogeneous(f))
    }

    /// A total order: by terms, then by denominators.
    pub fn compare(&self, other: &Element) -> Ordering {
        let below = || self.denominator_or_one().compare(&other.denominator_or_one());
        self.numerator.compare(&other.numerator).then_with(below)
    }

    pub fn negate(&self, control: &Control) -> Result<Element> {
        match &self.denominator {
            None => self.ring.of_sum(-&self.numerator, control),
            Some(_) => Ok(Element { numerator: -&self.numerator, ..self.clone() }),
        }
    }

    pub fn plus(&self, other: &Element, control: &Control) -> Result<Element> {
        if self.denominator.is_none() && other.denominator.is_none() {
            return self.ring.of_sum(&self.numerator + &other.numerator, control);
        }
        let (b, d) = (self.denominator_or_one(), other.denominator_or_one());
        let common = common_factor(&b, &d, control)?;
        let (b, d) = (over(&b, &common, control)?, over(&d, &common, control)?);
        let sum = self.numerator.times(&d, control)? + other.numerator.times(&b, control)?;
        let coprime = b.times(&d, control)?;
        if !self.ring.relations().is_empty() {
            return self.ring.fraction(sum, Some(coprime.times(&common, control)?), control);
        }
        // Only a factor that the denominators share can cancel (Henrici, 1956).
        let (sum, common) = cofactors(&sum, &common, control)?;
        self.ring.coprime_fraction(sum, coprime.times(&common, control)?)
    }

    pub fn minus(&self, other: &Element, control: &Control) -> Result<Element> {
        if self.denominator.is_none() && other.denominator.is_none() {
            return self.ring.of_sum(&self.numerator - &other.numerator, control);
        }
        self.plus(&other.negate(control)?, control)
    }

    pub fn times(&self, other: &Element, control: &Control) -> Result<Element> {
        if self.denominator.is_none() && other.denominator.is_none() {
            return self.ring.element(self.numerator.times(&other.numerator, control)?, control);
        }
        let (a, d) = cofactors(&self.numerator, &other.denominator_or_one(), control)?;
        let (c, b) = cofactors(&other.numerator, &self.denominator_or_one(), control)?;
        let (numerator, denominator) = (a.times(&c, control)?, b.times(&d, control)?);
        if self.ring.relations().is_empty() {
            self.ring.coprime_fraction(numerator, denominator)
        } else {
            self.ring.fraction(numerator, Some(denominator), control)
        }
    }

    /// The power; a negative exponent needs a unit.
    pub fn pow(&self, exponent: &Int, control: &Control) -> Result<Element> {
        if exponent.is_negative() {
            return self.inverse(control)?.pow(&-exponent, control);
        }
        if self.ring.relations().is_empty() {
            if let Some(exponent) = exponent.to_u64() {
                let below = self.denominator.as_ref().filter(|_| exponent > 0);
                let below = below.map(|d| d.pow(exponent, control)).transpose()?;
                return Ok(Element::reduced(&self.ring, self.numerator.pow(exponent, control)?, below));
            }
            self.as_number().ok_or(Error::ExponentOverflow)?;
        }
        if exponent.is_zero() {
            return Ok(self.ring.one());
        }
        by_squaring(self, exponent, |a, b| a.times(b, control), Element::height, control)
    }

    /// The number of bits of the largest coefficient.
    pub(super) fn height(&self) -> u64 {
        self.numerator
            .coefficients()
            .map(|c| c.numerator().bits() + c.denominator().bits())
            .max()
            .unwrap_or(0)
    }
}

/// Coefficients that double in length at this size will go on doing so.
const STEADY_BITS: u64 = 1 << 12;

/// A positive power. Its size shows only as it grows, so an absurd one is refused on the way.
pub(super) fn by_squaring<T: Clone>(
    base: &T,
    exponent: &Int,
    times: impl Fn(&T, &T) -> Result<T>,
    height: impl Fn(&T) -> u64,
    control: &Control,
) -> Result<T> {
    let mut power = base.clone();
    for bit in (0..exponent.bits() - 1).rev() {
        control.check()?;
        let before = height(&power);
        power = times(&power, &power)?;
        let after = height(&power);
        if before > STEADY_BITS && 10 * after > 19 * before {
            control.reserve(after as f64 / 8.0 * (bit as f64).exp2(), "this power")?;
        }
        if exponent.big().bit(bit) {
            power = times(&power, base)?;
        }
    }
    Ok(power)
}

impl fmt::Debug for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.denominator {
            None => self.numerator.fmt(f),
            Some(denominator) => write!(f, "({:?})/({denominator:?})", self.numerator),
        }
    }
}

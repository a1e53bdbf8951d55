//! The coefficients of a flat polynomial ring.

use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// Every coefficient is stored as a [`Rat`]; the ground ring says which ones occur and how they combine.
/// Algorithms that need speed convert to words on entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    Integers,
    Rationals,
    /// Elements are the integers `0..p`.
    Prime(PrimeField),
    /// Elements are the exact values of machine floats, and each result is rounded to one.
    Reals,
}

impl Ground {
    pub fn characteristic(self) -> u64 {
        if let Ground::Prime(field) = self { field.characteristic() } else { 0 }
    }

    /// Whether the ring is QQ or a prime field, over which ideals can be computed with exactly.
    pub fn is_exact_field(self) -> bool {
        matches!(self, Ground::Rationals | Ground::Prime(_))
    }

    /// The image of a rational number, if it has one.
    pub fn element(self, value: Rat) -> Result<Rat> {
        match self {
            Ground::Integers if !value.is_integer() => {
                Err(Error::invalid(format!("{value} is not an integer")))
            }
            Ground::Prime(field) => field.of_rat(&value).map(Rat::from).ok_or(Error::DivisionByZero),
            _ => Ok(self.normalise(value)),
        }
    }

    /// The image of an integer.
    pub fn integer(self, value: impl Into<Int>) -> Rat {
        self.normalise(Rat::from(value))
    }

    /// The element that stands for an exact sum or product of elements.
    #[inline]
    pub fn normalise(self, value: Rat) -> Rat {
        match self {
            Ground::Integers | Ground::Rationals => value,
            Ground::Prime(field) => field.of_int(value.numerator()).into(),
            Ground::Reals => Rat::from_f64(value.to_f64()).unwrap_or(value),
        }
    }

    /// The representative that is printed: in a prime field, the one of least absolute value.
    pub fn balanced(self, a: &Rat) -> Rat {
        match self {
            Ground::Prime(field) => field.balanced(field.of_int(a.numerator())).into(),
            _ => a.clone(),
        }
    }

    #[inline]
    pub fn add(self, a: &Rat, b: &Rat) -> Rat {
        self.normalise(a + b)
    }

    #[inline]
    pub fn sub(self, a: &Rat, b: &Rat) -> Rat {
        self.normalise(a - b)
    }

    #[inline]
    pub fn neg(self, a: &Rat) -> Rat {
        self.normalise(-a)
    }

    #[inline]
    pub fn mul(self, a: &Rat, b: &Rat) -> Rat {
        self.normalise(a * b)
    }

    /// `sum += a * b`.
    #[inline]
    pub fn add_product(self, sum: &mut Rat, a: &Rat, b: &Rat) {
        if let Ground::Prime(field) = self {
            let word = |c: &Rat| c.numerator().to_i64().unwrap_or_default() as u64;
            *sum = Int::new(field.add(word(sum), field.mul(word(a), word(b))) as i64).into();
        } else {
            *sum = self.add(sum, &(a * b));
        }
    }

    /// `a / b`, if `b` is not zero and the quotient lies in the ring.
    pub fn div(self, a: &Rat, b: &Rat) -> Option<Rat> {
        self.element(a * b.inverse().ok()?).ok()
    }

    pub fn inverse(self, a: &Rat) -> Result<Rat> {
        self.element(a.inverse()?)
    }

    pub fn pow(self, a: &Rat, exponent: u64, control: &Control) -> Result<Rat> {
        match self {
            _ if exponent == 1 => Ok(a.clone()),
            Ground::Prime(field) => Ok(field.pow(field.of_int(a.numerator()), exponent).into()),
            _ => Ok(self.normalise(a.checked_pow(&exponent.into(), control)?)),
        }
    }
}

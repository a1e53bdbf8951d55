//! Arithmetic across the tower ZZ, QQ, RR, CC, and with the two infinities.

use std::{borrow::Cow, cmp::Ordering};

use num_complex::Complex64;

use super::{Object, Type, Value, class::INFINITE_NUMBER};
use crate::{
    algebra::{
        self,
        arith::{Int, Rat},
    },
    lang::{Cx, Error, Result, error::bail},
};

/// `infinity`, or its negative.
#[derive(Clone, Copy, PartialEq)]
pub enum Infinity {
    Positive,
    Negative,
}

impl Object for Infinity {
    fn base_class() -> &'static Type {
        &INFINITE_NUMBER
    }

    fn class(&self) -> Type {
        INFINITE_NUMBER.clone()
    }

    fn text(&self, _: &Cx) -> Result<String> {
        Ok(if *self == Infinity::Positive { "infinity" } else { "-infinity" }.into())
    }

    fn tex(&self, _: &Cx) -> Result<String> {
        Ok(if *self == Infinity::Positive { r"\infty" } else { r"-\infty" }.into())
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast() == Some(self)
    }
}

#[inline]
pub fn is_number(value: &Value) -> bool {
    match value {
        Value::Int(_) | Value::Big(_) | Value::Rat(_) | Value::Real(_) | Value::Complex(_) => true,
        Value::Object(_) => value.downcast::<Infinity>().is_some(),
        _ => false,
    }
}

#[inline]
pub fn is_exact(value: &Value) -> bool {
    matches!(value, Value::Int(_) | Value::Big(_) | Value::Rat(_))
}

pub fn integer(value: &Value) -> Option<Int> {
    match value {
        Value::Int(n) => Some(Int::new(*n)),
        Value::Big(n) => Some(n.clone()),
        _ => None,
    }
}

pub fn rational(value: &Value) -> Option<Cow<'_, Rat>> {
    match value {
        Value::Rat(q) => Some(Cow::Borrowed(q)),
        _ => integer(value).map(|n| Cow::Owned(n.into())),
    }
}

/// The size of an exact number.
pub fn bits(value: &Value) -> u64 {
    match value {
        Value::Rat(q) => q.numerator().bits() + q.denominator().bits(),
        Value::Big(n) => n.bits(),
        _ => integer(value).map_or(0, |n| n.bits()),
    }
}

pub fn real(value: &Value) -> Option<f64> {
    match value {
        Value::Int(n) => Some(*n as f64),
        Value::Big(n) => Some(n.to_f64()),
        Value::Rat(q) => Some(q.to_f64()),
        Value::Real(x) => Some(*x),
        _ => value
            .downcast()
            .map(|sign| if let Infinity::Positive = sign { f64::INFINITY } else { f64::NEG_INFINITY }),
    }
}

pub fn complex(value: &Value) -> Option<Complex64> {
    if let Value::Complex(z) = value { Some(*z) } else { real(value).map(Complex64::from) }
}

/// The exact value of a finite real number.
pub fn exact(value: &Value) -> Option<Cow<'_, Rat>> {
    if let Value::Real(x) = value { Rat::from_f64(*x).map(Cow::Owned) } else { rational(value) }
}

/// Exact, even between an integer and a float. Complex numbers go by real and then imaginary part.
pub fn compare(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(b)),
        (Value::Real(a), Value::Real(b)) => a.partial_cmp(b),
        (Value::Complex(z), _) => {
            Some(compare(&z.re.into(), &real_part(b))?.then(z.im.partial_cmp(&complex(b)?.im)?))
        }
        (_, Value::Complex(_)) => compare(b, a).map(Ordering::reverse),
        _ => match (exact(a), exact(b)) {
            (Some(a), Some(b)) => Some(a.cmp(&b)),
            (Some(_), None) => 0.0.partial_cmp(&real(b)?),
            (None, Some(_)) => real(a)?.partial_cmp(&0.0),
            (None, None) => real(a)?.partial_cmp(&real(b)?),
        },
    }
}

pub fn real_part(value: &Value) -> Value {
    if let Value::Complex(z) = value { z.re.into() } else { value.clone() }
}

/// The operators that have a fast path for machine integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Remainder,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

use Arithmetic::*;

impl Arithmetic {
    pub fn named(operator: &str) -> Option<Self> {
        Some(match operator {
            "+" => Add,
            "-" => Subtract,
            "*" => Multiply,
            "//" => Quotient,
            "%" => Remainder,
            "==" => Equal,
            "!=" => Unequal,
            "<" => Less,
            "<=" => AtMost,
            ">" => Greater,
            ">=" => AtLeast,
            _ => return None,
        })
    }

    /// The result, if it is a truth value or fits a machine word.
    #[inline(always)]
    pub fn small(self, a: i64, b: i64) -> Option<Value> {
        Some(match self {
            Add => a.checked_add(b)?.into(),
            Subtract => a.checked_sub(b)?.into(),
            Multiply => a.checked_mul(b)?.into(),
            Divide => return None,
            Quotient if b > 0 && b & (b - 1) == 0 => (a >> b.trailing_zeros()).into(),
            Quotient => a.checked_div_euclid(b)?.into(),
            Remainder => a.checked_rem_euclid(b)?.into(),
            Equal => (a == b).into(),
            Unequal => (a != b).into(),
            Less => (a < b).into(),
            AtMost => (a <= b).into(),
            Greater => (a > b).into(),
            AtLeast => (a >= b).into(),
        })
    }

    /// `+`, `-`, `*`, `/`, `//` or `%`, in the smallest kind of number that holds both operands.
    pub fn apply(self, cx: &Cx, a: &Value, b: &Value) -> Result<Value> {
        match (self, a, b) {
            (Add, Value::Big(a), Value::Big(b)) => return Ok((a + b).into()),
            (Subtract, Value::Big(a), Value::Big(b)) => return Ok((a - b).into()),
            (Add, Value::Big(a), &Value::Int(b)) | (Add, &Value::Int(b), Value::Big(a)) => {
                return Ok((a + Int::new(b)).into());
            }
            _ => {}
        }
        let size = bits(a) + bits(b);
        if self == Multiply {
            cx.reserve_bits(size as f64)?;
        }
        if let (Some(a), Some(b)) = (integer(a), integer(b)) {
            let linear = matches!(self, Add | Subtract) || a.bits().min(b.bits()) <= 1024;
            return cx.stoppable(if linear { 0 } else { size }, move || self.on_integers(a, b))?;
        }
        if let (Some(a), Some(b)) = (rational(a), rational(b)) {
            let (a, b) = (a.into_owned(), b.into_owned());
            return cx.stoppable(size, move || self.on_rationals(&a, &b).map(Value::from))?;
        }
        if a.is(&INFINITE_NUMBER) || b.is(&INFINITE_NUMBER) {
            return self.with_infinity(a, b);
        }
        match (a, b) {
            (Value::Complex(_), _) | (_, Value::Complex(_)) => {
                Ok(self.in_field::<Complex64>(a.to()?, b.to()?).into())
            }
            _ => {
                let (a, b): (f64, f64) = (a.to()?, b.to()?);
                Ok(if self == Remainder && b != 0.0 { a - b * (a / b).floor() } else { self.in_field(a, b) }
                    .into())
            }
        }
    }

    fn on_integers(self, a: Int, b: Int) -> Result<Value> {
        Ok(match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            // As in Macaulay2, a == b * (a // b) + a % b even if b is zero.
            Quotient if b.is_zero() => Int::ZERO,
            Remainder if b.is_zero() => a,
            Quotient => a.div_rem_euclid(&b).0,
            Remainder => a.rem_euclid(&b),
            _ => return self.on_rationals(&a.into(), &b.into()).map(Value::from),
        }
        .into())
    }

    fn on_rationals(self, a: &Rat, b: &Rat) -> Result<Rat> {
        Ok(match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Remainder if b.is_zero() => a.clone(),
            Remainder => Rat::ZERO,
            Quotient if b.is_zero() => Rat::ZERO,
            _ if b.is_zero() => return Err(algebra::Error::DivisionByZero.into()),
            _ => a / b,
        })
    }

    fn in_field<F: num_traits::Num>(self, a: F, b: F) -> F {
        match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Remainder if b.is_zero() => a,
            Remainder => F::zero(),
            _ => a / b,
        }
    }

    fn with_infinity(self, a: &Value, b: &Value) -> Result<Value> {
        // Only the sign of a finite operand matters, and it may be too large for a float.
        let sign = |x: &Value| exact(x).map_or_else(|| x.to(), |q| Ok::<f64, Error>(q.signum().into()));
        let result = self.in_field(sign(a)?, sign(b)?);
        if result.is_nan() {
            bail!("the result is indeterminate");
        }
        Ok(match result {
            f64::INFINITY => Infinity::Positive.into(),
            f64::NEG_INFINITY => Infinity::Negative.into(),
            _ => Value::Int(0),
        })
    }
}

pub fn power(cx: &Cx, base: &Value, exponent: &Value) -> Result<Value> {
    if let Some(n) = integer(exponent) {
        let (size, control) = ((bits(base) as f64 * n.to_f64().abs()) as u64, cx.control.clone());
        match (integer(base), rational(base).map(Cow::into_owned)) {
            (Some(base), _) if !n.is_negative() || base.abs().is_one() => {
                return Ok(cx.stoppable(size, move || base.checked_pow(&n.abs(), &control))??.into());
            }
            (_, Some(base)) => {
                return Ok(cx.stoppable(size, move || base.checked_pow(&n, &control))??.into());
            }
            _ => {}
        }
        if let (Value::Complex(z), Ok(n)) = (base, exponent.to::<i32>()) {
            return Ok(z.powi(n).into());
        }
    }
    if let (Some(x), Some(y)) = (real(base), real(exponent))
        && (x >= 0.0 || y.fract() == 0.0)
    {
        return Ok(x.powf(y).into());
    }
    if let (Some(x), Value::Rat(q)) = (real(base), exponent)
        && !q.denominator().is_even()
    {
        // An odd root of a negative number is real.
        let size = x.abs().powf(q.to_f64());
        return Ok(if q.numerator().is_even() { size } else { -size }.into());
    }
    Ok(base.to::<Complex64>()?.powc(exponent.to()?).into())
}

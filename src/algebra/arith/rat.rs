//! Rational numbers in lowest terms, with a fast path for integers.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::{Int, forward_operator};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// A fraction with a positive denominator. `/` requires a nonzero divisor; see [`Rat::inverse`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rat {
    numerator: Int,
    denominator: Int,
}

impl Rat {
    pub const ZERO: Rat = Rat { numerator: Int::ZERO, denominator: Int::ONE };
    pub const ONE: Rat = Rat { numerator: Int::ONE, denominator: Int::ONE };

    /// The denominator must not be zero.
    pub fn new(numerator: Int, denominator: Int) -> Rat {
        debug_assert!(!denominator.is_zero());
        let common = numerator.gcd(&denominator);
        let common = if denominator.is_negative() { -common } else { common };
        if common.is_one() {
            return Rat { numerator, denominator };
        }
        Rat { numerator: numerator / &common, denominator: denominator / common }
    }

    /// For a positive denominator that is known to be coprime to the numerator.
    pub fn from_coprime(numerator: Int, denominator: Int) -> Rat {
        Rat { numerator, denominator }
    }

    #[inline]
    pub fn numerator(&self) -> &Int {
        &self.numerator
    }

    #[inline]
    pub fn denominator(&self) -> &Int {
        &self.denominator
    }

    #[inline]
    pub fn is_integer(&self) -> bool {
        self.denominator.is_one()
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    #[inline]
    pub fn is_one(&self) -> bool {
        self.numerator.is_one() && self.is_integer()
    }

    pub fn signum(&self) -> i32 {
        self.numerator.signum()
    }

    pub fn is_negative(&self) -> bool {
        self.numerator.is_negative()
    }

    pub fn is_positive(&self) -> bool {
        self.numerator.is_positive()
    }

    pub fn abs(&self) -> Rat {
        Rat::from_coprime(self.numerator.abs(), self.denominator.clone())
    }

    pub fn floor(&self) -> Int {
        self.numerator.div_rem_euclid(&self.denominator).0
    }

    pub fn ceil(&self) -> Int {
        -(-self).floor()
    }

    pub fn inverse(&self) -> Result<Rat> {
        if self.is_zero() { Err(Error::DivisionByZero) } else { Ok(self.flipped()) }
    }

    fn flipped(&self) -> Rat {
        Rat::from_coprime(&self.denominator * Int::from(self.signum()), self.numerator.abs())
    }

    /// A power whose size the caller has bounded; see [`Rat::checked_pow`] for users' exponents.
    pub fn pow(&self, exponent: u32) -> Rat {
        Rat::from_coprime(self.numerator.pow(exponent), self.denominator.pow(exponent))
    }

    /// A power with any integer exponent, refused at once if it is absurdly large.
    pub fn checked_pow(&self, exponent: &Int, control: &Control) -> Result<Rat> {
        let base = if exponent.is_negative() { self.inverse()? } else { self.clone() };
        let power = |n: &Int| n.checked_pow(&exponent.abs(), control);
        Ok(Rat::from_coprime(power(&base.numerator)?, power(&base.denominator)?))
    }

    /// The nearest float, or an infinity.
    pub fn to_f64(&self) -> f64 {
        // Both parts are floats then, and their quotient is rounded correctly.
        let exact = |n: &Int| n.to_i64().filter(|n| n.unsigned_abs() >> n.trailing_zeros().min(63) < 1 << 53);
        match (exact(&self.numerator), exact(&self.denominator)) {
            (Some(numerator), Some(denominator)) => numerator as f64 / denominator as f64,
            _ => BigRational::from(self).to_f64().unwrap_or(f64::NAN),
        }
    }

    /// The exact value of a finite float.
    pub fn from_f64(value: f64) -> Option<Rat> {
        let (mantissa, exponent, sign) = num_traits::Float::integer_decode(value);
        if mantissa == 0 || !value.is_finite() {
            return value.is_finite().then_some(Rat::ZERO);
        }
        let zeros = mantissa.trailing_zeros();
        let (odd, exponent) =
            (Int::new(i64::from(sign) * (mantissa >> zeros) as i64), i32::from(exponent) + zeros as i32);
        let power = Int::new(2).pow(exponent.unsigned_abs());
        Some(if exponent < 0 { Rat::from_coprime(odd, power) } else { (odd * power).into() })
    }

    /// The positive `c` for which the numbers divided by `c` are coprime integers; 0 if all are zero.
    pub fn content<'a>(numbers: impl IntoIterator<Item = &'a Rat>) -> Rat {
        let (mut gcd, mut lcm) = (Int::ZERO, Int::ONE);
        for number in numbers {
            gcd = gcd.gcd(&number.numerator);
            if !number.is_integer() && number.denominator != lcm {
                lcm = lcm.lcm(&number.denominator);
            }
        }
        Rat::from_coprime(gcd, lcm)
    }

    /// The integer `self / content`, for a nonzero result of [`Rat::content`] on numbers that include `self`.
    pub fn over_content(&self, content: &Rat) -> Int {
        if content.is_one() {
            return self.numerator.clone();
        }
        (&self.numerator / &content.numerator) * (&content.denominator / &self.denominator)
    }
}

impl Default for Rat {
    fn default() -> Rat {
        Rat::ZERO
    }
}

impl<T: Into<Int>> From<T> for Rat {
    #[inline]
    fn from(value: T) -> Rat {
        Rat { numerator: value.into(), denominator: Int::ONE }
    }
}

impl From<BigRational> for Rat {
    fn from(value: BigRational) -> Rat {
        let (numerator, denominator) = value.into_raw();
        Rat::from_coprime(numerator.into(), denominator.into())
    }
}

impl From<&Rat> for BigRational {
    fn from(value: &Rat) -> BigRational {
        BigRational::new_raw(value.numerator.big().into_owned(), value.denominator.big().into_owned())
    }
}

impl Add for &Rat {
    type Output = Rat;
    fn add(self, other: &Rat) -> Rat {
        sum(self, other, |a, b| a + b)
    }
}

/// A sum or a difference by Henrici's method: only the gcd of the denominators can cancel.
#[inline]
fn sum(a: &Rat, b: &Rat, combine: impl Fn(&Int, &Int) -> Int) -> Rat {
    if a.is_integer() && b.is_integer() {
        return combine(&a.numerator, &b.numerator).into();
    }
    if a.denominator == b.denominator {
        return Rat::new(combine(&a.numerator, &b.numerator), a.denominator.clone());
    }
    let common = a.denominator.gcd(&b.denominator);
    let (left, right) = (cancel(&a.denominator, &common), cancel(&b.denominator, &common));
    let numerator = combine(&(&a.numerator * right), &(&b.numerator * &left));
    let cancelled = numerator.gcd(&common);
    Rat::from_coprime(cancel(&numerator, &cancelled), left * cancel(&b.denominator, &cancelled))
}

/// Divides by a common factor, which is usually 1.
fn cancel(number: &Int, factor: &Int) -> Int {
    if factor.is_one() { number.clone() } else { number / factor }
}

impl Sub for &Rat {
    type Output = Rat;
    fn sub(self, other: &Rat) -> Rat {
        sum(self, other, |a, b| a - b)
    }
}

impl Mul for &Rat {
    type Output = Rat;
    fn mul(self, other: &Rat) -> Rat {
        if self.is_integer() && other.is_integer() {
            return (&self.numerator * &other.numerator).into();
        }
        let (g, h) = (self.numerator.gcd(&other.denominator), other.numerator.gcd(&self.denominator));
        let numerator = cancel(&self.numerator, &g) * cancel(&other.numerator, &h);
        Rat::from_coprime(numerator, cancel(&self.denominator, &h) * cancel(&other.denominator, &g))
    }
}

impl Div for &Rat {
    type Output = Rat;
    fn div(self, other: &Rat) -> Rat {
        debug_assert!(!other.is_zero());
        self.mul(&other.flipped())
    }
}

forward_operator!(Rat: Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign,
    Div div DivAssign div_assign);

impl Neg for &Rat {
    type Output = Rat;
    fn neg(self) -> Rat {
        Rat::from_coprime(-&self.numerator, self.denominator.clone())
    }
}

impl Neg for Rat {
    type Output = Rat;
    fn neg(self) -> Rat {
        -&self
    }
}

impl std::iter::Sum for Rat {
    fn sum<I: Iterator<Item = Rat>>(terms: I) -> Rat {
        terms.fold(Rat::ZERO, Add::add)
    }
}

impl std::iter::Product for Rat {
    fn product<I: Iterator<Item = Rat>>(factors: I) -> Rat {
        factors.fold(Rat::ONE, Mul::mul)
    }
}

impl Ord for Rat {
    fn cmp(&self, other: &Rat) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Rat {
    fn partial_cmp(&self, other: &Rat) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numerator)?;
        if self.is_integer() { Ok(()) } else { write!(f, "/{}", self.denominator) }
    }
}

impl fmt::Debug for Rat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::super::int::tests::random_int;
    use super::*;

    #[test]
    fn arithmetic_agrees_with_num_rational() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut random = || Rat::new(random_int(&mut rng), random_int(&mut rng).abs() + Int::ONE);
        for _ in 0..500 {
            let (a, b) = (random(), random());
            let (x, y) = (BigRational::from(&a), BigRational::from(&b));
            assert_eq!([&a + &b, &a - &b, &a * &b], [&x + &y, &x - &y, &x * &y].map(Rat::from));
            assert_eq!(a.cmp(&b), x.cmp(&y));
            assert_eq!(&a + &-&a, Rat::ZERO);
            assert!(b.is_zero() || &a / &b == (x / y).into());
        }
    }
}

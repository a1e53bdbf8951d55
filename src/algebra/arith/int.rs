//! Integers that stay in a machine word until they overflow.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Rem, Shl, Shr, Sub};
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{FromPrimitive, Signed, ToPrimitive};

use super::{euclid, forward_operator};
use crate::algebra::{Error, Result};
use crate::control::{Control, Stop};

/// The largest power that is computed, in bits: about 80 million digits.
const MAX_POWER_BITS: f64 = (1u64 << 28) as f64;
/// Decimal literals above this length are parsed by halving, as num-bigint's parser is quadratic.
const LONG_LITERAL: usize = 2000;

/// An integer. `/` and `%` truncate, and like Rust's own they require a nonzero divisor.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// `Big` never holds a value that fits `Small`, so equal integers have equal representations.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Arc<BigInt>),
}
use Repr::{Big, Small};

impl Int {
    pub const ZERO: Int = Int::new(0);
    pub const ONE: Int = Int::new(1);

    pub const fn new(value: i64) -> Int {
        Int(Small(value))
    }

    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Small(a) => Some(a),
            Big(_) => None,
        }
    }

    pub fn to_i128(&self) -> Option<i128> {
        self.big().to_i128()
    }

    pub fn to_u64(&self) -> Option<u64> {
        self.to_i128()?.try_into().ok()
    }

    pub fn to_usize(&self) -> Option<usize> {
        self.to_i64()?.try_into().ok()
    }

    /// The nearest float, or an infinity.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Small(a) => *a as f64,
            Big(a) => a.to_f64().unwrap_or(f64::NAN),
        }
    }

    /// The integer part of a finite float.
    pub fn from_f64(value: f64) -> Option<Int> {
        BigInt::from_f64(value).map(Int::from)
    }

    pub fn big(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Small(a) => Cow::Owned(BigInt::from(*a)),
            Big(a) => Cow::Borrowed(a),
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Small(0))
    }

    #[inline]
    pub fn is_one(&self) -> bool {
        matches!(self.0, Small(1))
    }

    #[inline]
    pub fn signum(&self) -> i32 {
        match &self.0 {
            Small(a) => a.signum() as i32,
            Big(a) if a.sign() == Sign::Minus => -1,
            Big(_) => 1,
        }
    }

    pub fn is_negative(&self) -> bool {
        self.signum() < 0
    }

    pub fn is_positive(&self) -> bool {
        self.signum() > 0
    }

    #[inline]
    pub fn is_even(&self) -> bool {
        match &self.0 {
            Small(a) => a % 2 == 0,
            Big(a) => a.is_even(),
        }
    }

    pub fn abs(&self) -> Int {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The number of bits of the absolute value.
    #[inline]
    pub fn bits(&self) -> u64 {
        match &self.0 {
            Small(a) => u64::from(64 - a.unsigned_abs().leading_zeros()),
            Big(a) => a.bits(),
        }
    }

    /// Quotient and remainder with `0 <= remainder < |divisor|`. The divisor must not be zero.
    pub fn div_rem_euclid(&self, divisor: &Int) -> (Int, Int) {
        if let (Small(a), Small(b)) = (&self.0, &divisor.0)
            && let Some(quotient) = a.checked_div_euclid(*b)
        {
            return (Int::new(quotient), Int::new(a.rem_euclid(*b)));
        }
        let (quotient, remainder) = num_traits::Euclid::div_rem_euclid(&*self.big(), &divisor.big());
        (quotient.into(), remainder.into())
    }

    /// The residue in `0..|modulus|`. The modulus must not be zero.
    pub fn rem_euclid(&self, modulus: &Int) -> Int {
        self.div_rem_euclid(modulus).1
    }

    /// The quotient, if the divisor is nonzero and leaves no remainder.
    pub fn div_exact(&self, divisor: &Int) -> Option<Int> {
        if divisor.is_zero() {
            return None;
        }
        let (quotient, remainder) = self.div_rem_euclid(divisor);
        remainder.is_zero().then_some(quotient)
    }

    /// The residue in `0..modulus`, for a nonzero word.
    #[inline]
    pub fn residue(&self, modulus: u64) -> u64 {
        let magnitude = match &self.0 {
            Small(a) => a.unsigned_abs() % modulus,
            Big(a) => a.iter_u64_digits().rev().fold(0, |high, limb| {
                ((u128::from(high) << 64 | u128::from(limb)) % u128::from(modulus)) as u64
            }),
        };
        if magnitude != 0 && self.is_negative() { modulus - magnitude } else { magnitude }
    }

    /// The non-negative greatest common divisor.
    pub fn gcd(&self, other: &Int) -> Int {
        match (&self.0, &other.0) {
            (Small(1), _) | (_, Small(1)) => Int::ONE,
            (Small(a), Small(b)) => a.unsigned_abs().gcd(&b.unsigned_abs()).into(),
            (Small(0), _) => other.abs(),
            (_, Small(0)) => self.abs(),
            (Small(a), _) => a.unsigned_abs().gcd(&other.residue(a.unsigned_abs())).into(),
            (_, Small(_)) => other.gcd(self),
            _ => euclid::gcd(self.big().magnitude(), other.big().magnitude()).into(),
        }
    }

    /// The non-negative least common multiple.
    pub fn lcm(&self, other: &Int) -> Int {
        if self.is_zero() { Int::ZERO } else { (self / self.gcd(other) * other).abs() }
    }

    /// `(g, s, t)` with `g = gcd = s * self + t * other`.
    pub fn extended_gcd(&self, other: &Int) -> (Int, Int, Int) {
        if other.is_zero() {
            return (self.abs(), Int::from(self.signum()), Int::ZERO);
        }
        let (gcd, s) = euclid::gcd_and_cofactor(&self.rem_euclid(other), &other.abs());
        let t = (&gcd - &s * self) / other;
        (gcd, s, t)
    }

    /// The inverse in `0..modulus`, if there is one. The modulus must be positive.
    pub fn inverse_mod(&self, modulus: &Int) -> Option<Int> {
        let (gcd, s) = euclid::gcd_and_cofactor(&self.rem_euclid(modulus), modulus);
        gcd.is_one().then(|| s.rem_euclid(modulus))
    }

    /// A power whose size the caller has bounded; see [`Int::checked_pow`] for users' exponents.
    pub fn pow(&self, exponent: u32) -> Int {
        match self.to_i64().and_then(|a| a.checked_pow(exponent)) {
            Some(power) => Int::new(power),
            None => self.big().pow(exponent).into(),
        }
    }

    /// A power with a non-negative exponent, refused at once if it is absurdly large.
    pub fn checked_pow(&self, exponent: &Int, control: &Control) -> Result<Int> {
        if exponent.is_negative() {
            return Err(Error::invalid("expected a non-negative exponent"));
        }
        if self.bits() <= 1 {
            return Ok(self.pow(if exponent.is_zero() { 0 } else { 1 + u32::from(exponent.is_even()) }));
        }
        if (self.bits() - 1) as f64 * exponent.to_f64() > MAX_POWER_BITS {
            return Err(Stop::TooLarge("this power, with over 2^28 bits,".into()).into());
        }
        let exponent = exponent.to_u64().unwrap_or_default();
        let mut power = Int::ONE;
        for bit in (0..64 - exponent.leading_zeros()).rev() {
            control.check()?;
            power = &power * &power;
            if exponent >> bit & 1 == 1 {
                power *= self;
            }
        }
        Ok(power)
    }

    /// The integer part of the square root of the absolute value.
    pub fn sqrt(&self) -> Int {
        self.big().magnitude().sqrt().into()
    }

    /// Exact below 2^64; above, the Baillie-PSW test, which no known composite passes.
    pub fn is_prime(&self) -> bool {
        let bpsw = Some(num_prime::PrimalityTestConfig::bpsw());
        self.is_positive() && num_prime::nt_funcs::is_prime(self.big().magnitude(), bpsw).probably()
    }
}

impl Default for Int {
    fn default() -> Int {
        Int::ZERO
    }
}

impl From<BigInt> for Int {
    #[inline]
    fn from(value: BigInt) -> Int {
        value.to_i64().map_or_else(|| Int(Big(Arc::new(value))), Int::new)
    }
}

impl From<BigUint> for Int {
    fn from(value: BigUint) -> Int {
        BigInt::from(value).into()
    }
}

macro_rules! from_primitive {
    ($($type:ty),*) => {$(
        impl From<$type> for Int {
            #[inline]
            fn from(value: $type) -> Int {
                value.to_i64().map_or_else(|| Int(Big(Arc::new(value.into()))), Int::new)
            }
        }
    )*};
}
from_primitive!(i32, u32, i64, u64, usize, i128, u128);

macro_rules! arithmetic {
    ($($trait:ident $method:ident $checked:ident),*) => {$(
        impl $trait for &Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: &Int) -> Int {
                #[inline(never)]
                fn wide(a: &Int, b: &Int) -> Int {
                    match (&a.0, &b.0) {
                        (Small(a), Small(b)) => i128::from(*a).$method(i128::from(*b)).into(),
                        (Small(a), Big(b)) => a.$method(&**b).into(),
                        (Big(a), Small(b)) => (&**a).$method(*b).into(),
                        (Big(a), Big(b)) => (&**a).$method(&**b).into(),
                    }
                }
                match (&self.0, &other.0) {
                    (Small(a), Small(b)) => a.$checked(*b).map_or_else(|| wide(self, other), Int::new),
                    _ => wide(self, other),
                }
            }
        }
    )*};
}
arithmetic!(Add add checked_add, Sub sub checked_sub, Mul mul checked_mul, Div div checked_div, Rem rem checked_rem);
forward_operator!(Int: Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign,
    Div div DivAssign div_assign, Rem rem RemAssign rem_assign);

impl Neg for &Int {
    type Output = Int;
    #[inline]
    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Neg for Int {
    type Output = Int;
    fn neg(self) -> Int {
        -&self
    }
}

impl Shl<u64> for &Int {
    type Output = Int;
    fn shl(self, bits: u64) -> Int {
        (&*self.big() << bits).into()
    }
}

/// Rounds towards minus infinity.
impl Shr<u64> for &Int {
    type Output = Int;
    fn shr(self, bits: u64) -> Int {
        (&*self.big() >> bits).into()
    }
}

impl std::iter::Sum for Int {
    fn sum<I: Iterator<Item = Int>>(terms: I) -> Int {
        terms.fold(Int::ZERO, Add::add)
    }
}

impl std::iter::Product for Int {
    /// Multiplies in a balanced tree, so that large products meet fast multiplication.
    fn product<I: Iterator<Item = Int>>(factors: I) -> Int {
        itertools::Itertools::tree_reduce(factors, Mul::mul).unwrap_or(Int::ONE)
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (&self.0, &other.0) {
            (Small(a), Small(b)) => a.cmp(b),
            (Big(a), Big(b)) => a.cmp(b),
            (Big(a), Small(_)) => {
                if a.is_negative() {
                    Ordering::Less
                } else {
                    Ordering::Greater
                }
            }
            (Small(_), Big(_)) => other.cmp(self).reverse(),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Small(a) => fmt::Display::fmt(a, f),
            Big(a) => fmt::Display::fmt(a, f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Int {
    type Err = Error;

    /// Reads decimal digits, after an optional minus sign.
    fn from_str(text: &str) -> Result<Int> {
        fn value(digits: &[u8]) -> Option<Int> {
            if digits.len() <= LONG_LITERAL {
                return BigInt::parse_bytes(digits, 10).map(Int::from);
            }
            let (high, low) = digits.split_at(digits.len() / 2);
            Some(value(high)? * Int::new(10).pow(low.len().try_into().ok()?) + value(low)?)
        }
        let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
        let magnitude = digits.iter().all(u8::is_ascii_digit).then(|| value(digits)).flatten();
        let magnitude = magnitude.ok_or_else(|| Error::invalid(format!("`{text}` is not an integer")))?;
        Ok(if text.starts_with('-') { -magnitude } else { magnitude })
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Random integers, many of them at the edge of a machine word.
    pub fn random_int(rng: &mut fastrand::Rng) -> Int {
        let magnitude = match rng.u8(..4) {
            0 => BigInt::from(rng.u8(..5)),
            1 => BigInt::from(i64::MAX) + rng.i8(-2..3),
            _ => BigUint::new((0..rng.usize(1..14)).map(|_| rng.u32(..)).collect()).into(),
        };
        Int::from(if rng.bool() { magnitude } else { -magnitude })
    }

    #[test]
    fn arithmetic_agrees_with_num_bigint() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let common = random_int(&mut rng);
            let (a, b) = (random_int(&mut rng) * &common, random_int(&mut rng) * &common);
            let (x, y) = (a.big().into_owned(), b.big().into_owned());
            assert_eq!([&a + &b, &a - &b, &a * &b], [&x + &y, &x - &y, &x * &y].map(Int::from));
            assert_eq!(a.cmp(&b), x.cmp(&y));
            assert_eq!(a.gcd(&b), x.gcd(&y).into());
            assert_eq!(Int::from(a.residue(1009)), x.mod_floor(&1009.into()).into());
            let (gcd, s, t) = a.extended_gcd(&b);
            assert_eq!((&gcd, s * &a + t * &b), (&a.gcd(&b), gcd.clone()));
        }
    }

    #[test]
    fn long_literals_are_read_exactly() {
        let n = -Int::new(7).pow(9000);
        assert_eq!(n.to_string().parse(), Ok(n));
    }
}

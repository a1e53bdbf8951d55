//! Discs in the complex plane, with arithmetic that encloses every possible result.
//!
//! Sizes and radii are kept as binary logarithms, and each computed bound is widened by far more than the
//! rounding of a float can take from it.

use num_complex::Complex64;

use super::wide::Wide;
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::control::Control;

/// What is added to each logarithmic bound.
const SLACK: f64 = 1e-5;
/// A part of a number is known once this many of its bits are: more than a float has.
const KNOWN_BITS: f64 = 64.0;
/// A part that is smaller than this rounds to the float 0.
const UNDERFLOW: f64 = -1080.0;

/// The numbers within `2^radius` of `(re + im * i) * 2^exponent`.
#[derive(Clone, Debug)]
pub struct Ball {
    pub re: Int,
    pub im: Int,
    pub exponent: i64,
    pub radius: f64,
}

/// An upper bound of `log(2^a + 2^b)`.
pub fn log_sum(a: f64, b: f64) -> f64 {
    let (low, high) = (a.min(b), a.max(b));
    if low == f64::NEG_INFINITY { high } else { high + (1.0 + (low - high).exp2()).log2() + SLACK }
}

impl From<Wide> for Ball {
    fn from(z: Wide) -> Ball {
        let part = |x: f64| Int::new((x * (1u64 << 52) as f64) as i64);
        let exponent = if z.is_zero() { 0 } else { z.exponent - 52 };
        Ball { exponent, ..Ball::exact(part(z.mantissa.re), part(z.mantissa.im)) }
    }
}

impl From<&Int> for Ball {
    fn from(n: &Int) -> Ball {
        Ball::exact(n.clone(), Int::ZERO)
    }
}

impl Ball {
    /// A precision at which nothing is rounded.
    pub const EXACT: u64 = 1 << 40;

    pub fn exact(re: Int, im: Int) -> Ball {
        Ball { re, im, exponent: 0, radius: f64::NEG_INFINITY }
    }

    pub fn centre(&self) -> Ball {
        Ball { radius: f64::NEG_INFINITY, ..self.clone() }
    }

    pub fn real_part(&self) -> Ball {
        Ball { im: Int::ZERO, ..self.clone() }
    }

    pub fn imaginary_part(&self) -> Ball {
        Ball { re: self.im.clone(), im: Int::ZERO, ..*self }
    }

    pub fn negated(&self) -> Ball {
        Ball { re: -&self.re, im: -&self.im, ..*self }
    }

    fn bits(&self) -> u64 {
        self.re.bits().max(self.im.bits())
    }

    /// The centre, to a float's precision.
    pub fn rough(&self) -> Wide {
        let dropped = self.bits().saturating_sub(62);
        let part = |n: &Int| (n >> dropped).to_f64();
        Wide::new(Complex64::new(part(&self.re), part(&self.im)), self.exponent + dropped as i64)
    }

    /// The logarithm of the centre's absolute value.
    pub fn log(&self) -> f64 {
        self.rough().log()
    }

    /// Whether the radius is that many bits below the centre, as it is for an exact 0.
    pub fn is_known_to(&self, bits: f64) -> bool {
        self.radius <= self.log() - bits
    }

    fn with_exponent(&self, exponent: i64) -> Ball {
        let shift = exponent.abs_diff(self.exponent);
        if exponent <= self.exponent {
            return Ball { re: &self.re << shift, im: &self.im << shift, exponent, radius: self.radius };
        }
        Ball {
            re: &self.re >> shift,
            im: &self.im >> shift,
            exponent,
            radius: log_sum(self.radius, exponent as f64 + 1.0),
        }
    }

    fn rounded(&self, precision: u64) -> Ball {
        self.with_exponent(self.exponent + self.bits().saturating_sub(precision) as i64)
    }

    pub fn add(&self, other: &Ball, precision: u64) -> Ball {
        if self.bits() == 0 || other.bits() == 0 {
            let nonzero = if self.bits() == 0 { other } else { self };
            return Ball { radius: log_sum(self.radius, other.radius), ..nonzero.clone() }.rounded(precision);
        }
        let top = (self.exponent + self.bits() as i64).max(other.exponent + other.bits() as i64);
        let exponent = self.exponent.min(other.exponent).max(top - precision as i64);
        let (a, b) = (self.with_exponent(exponent), other.with_exponent(exponent));
        Ball { re: a.re + b.re, im: a.im + b.im, exponent, radius: log_sum(a.radius, b.radius) }
    }

    /// The centre is exact; sums do the rounding.
    fn mul(&self, other: &Ball) -> Ball {
        let spread =
            |a: &Ball, b: &Ball| if a.radius.is_finite() { a.radius + b.log() + SLACK } else { a.radius };
        Ball {
            re: &self.re * &other.re - &self.im * &other.im,
            im: &self.re * &other.im + &self.im * &other.re,
            exponent: self.exponent + other.exponent,
            radius: log_sum(log_sum(spread(self, other), spread(other, self)), self.radius + other.radius),
        }
    }

    /// `None` unless the divisor stays well away from 0.
    pub fn div(&self, other: &Ball, precision: u64) -> Option<Ball> {
        if other.bits() == 0 || !other.is_known_to(2.0) {
            return None;
        }
        let (norm, shift) = (&other.re * &other.re + &other.im * &other.im, precision + other.bits());
        let (size, exponent) = (other.log(), -other.exponent - shift as i64);
        let inverse = Ball {
            re: (&other.re << shift) / &norm,
            im: (&-&other.im << shift) / &norm,
            exponent,
            radius: log_sum(other.radius - 2.0 * size + 1.0, exponent as f64 + 1.0),
        };
        Some(self.mul(&inverse).rounded(precision))
    }

    /// The value of a polynomial, whose constant comes first.
    pub fn evaluate(&self, polynomial: &[Ball], precision: u64, control: &Control) -> Result<Ball> {
        polynomial.iter().try_rfold(Ball::from(&Int::ZERO), |value, c| {
            control.check()?;
            Ok(value.mul(self).add(c, precision))
        })
    }

    /// The floats next to the real and the imaginary part, if the disc is small enough to tell.
    pub fn to_complex(&self, is_real: bool) -> Option<Complex64> {
        let float = |part: Ball| match part.is_known_to(KNOWN_BITS) {
            true => Some(part.rough().to_complex().re),
            false => (part.radius.max(part.log()) < UNDERFLOW).then_some(0.0),
        };
        Some(Complex64::new(
            float(self.real_part())?,
            if is_real { 0.0 } else { float(self.imaginary_part())? },
        ))
    }
}

//! Complex floats with an exponent that does not overflow.

use std::ops::{Add, Mul, Neg, Sub};

use num_complex::Complex64;

/// `mantissa * 2^exponent`, where the larger part of a nonzero mantissa has size between 1 and 2.
#[derive(Clone, Copy, Debug)]
pub struct Wide {
    pub mantissa: Complex64,
    pub exponent: i64,
}

/// `2^exponent`, or 0 below the range of normal floats.
#[inline]
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent + 1023).clamp(0, 2047) as u64) << 52)
}

impl Wide {
    /// Its exponent is below that of any other number, and far from overflow.
    pub const ZERO: Wide = Wide { mantissa: Complex64::ZERO, exponent: -(1 << 60) };
    pub const ONE: Wide = Wide { mantissa: Complex64::ONE, exponent: 0 };

    #[inline]
    pub fn new(mantissa: Complex64, exponent: i64) -> Wide {
        match (mantissa.re.abs().max(mantissa.im.abs()).to_bits() >> 52) as i64 {
            0 => Wide::ZERO,
            biased => {
                Wide { mantissa: mantissa * power_of_two(1023 - biased), exponent: exponent + biased - 1023 }
            }
        }
    }

    pub fn polar(log_size: f64, angle: f64) -> Wide {
        Wide::new(Complex64::from_polar(log_size.fract().exp2(), angle), log_size.trunc() as i64)
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == Complex64::ZERO
    }

    /// The binary logarithm of the absolute value.
    pub fn log(self) -> f64 {
        self.mantissa.norm_sqr().log2() / 2.0 + self.exponent as f64
    }

    /// Zero for zero, so that a step that cannot be taken is left out.
    #[inline]
    pub fn inverse(self) -> Wide {
        if self.is_zero() { self } else { Wide::new(self.mantissa.inv(), -self.exponent) }
    }

    /// The mantissa that goes with a larger exponent.
    #[inline]
    fn mantissa_for(self, exponent: i64) -> Complex64 {
        self.mantissa * power_of_two(self.exponent - exponent)
    }

    pub fn to_complex(self) -> Complex64 {
        let half = self.exponent.min(2046) / 2;
        self.mantissa * power_of_two(half) * power_of_two(self.exponent.min(2046) - half)
    }
}

impl Add for Wide {
    type Output = Wide;
    #[inline]
    fn add(self, other: Wide) -> Wide {
        let top = self.exponent.max(other.exponent);
        Wide::new(self.mantissa_for(top) + other.mantissa_for(top), top)
    }
}

impl Neg for Wide {
    type Output = Wide;
    #[inline]
    fn neg(self) -> Wide {
        Wide { mantissa: -self.mantissa, ..self }
    }
}

impl Sub for Wide {
    type Output = Wide;
    #[inline]
    fn sub(self, other: Wide) -> Wide {
        self + -other
    }
}

impl Mul for Wide {
    type Output = Wide;
    #[inline]
    fn mul(self, other: Wide) -> Wide {
        Wide::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

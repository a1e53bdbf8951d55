//! The integers modulo a prime that fits a machine word.

use num_integer::Integer;

use super::{Int, Rat};

/// The field with `p < 2^63` elements. Its elements are the words `0..p`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PrimeField {
    p: u64,
    /// `floor((2^64 - 1) / p)`, for Barrett's reduction.
    reciprocal: u64,
}

impl PrimeField {
    /// `None` unless `p` is a prime below 2^63.
    pub fn new(p: u64) -> Option<Self> {
        (p >> 63 == 0 && num_prime::nt_funcs::is_prime64(p))
            .then(|| PrimeField { p, reciprocal: u64::MAX / p })
    }

    #[inline]
    pub fn characteristic(self) -> u64 {
        self.p
    }

    #[inline]
    pub fn reduce(self, a: u64) -> u64 {
        let quotient = ((u128::from(a) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = a - quotient * self.p;
        rest.min(rest.wrapping_sub(self.p))
    }

    #[inline]
    pub fn add(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.p))
    }

    #[inline]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        let difference = a.wrapping_sub(b);
        difference.min(difference.wrapping_add(self.p))
    }

    #[inline]
    pub fn neg(self, a: u64) -> u64 {
        self.sub(0, a)
    }

    #[inline]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        if self.p >> 32 == 0 {
            self.reduce(a * b)
        } else {
            (u128::from(a) * u128::from(b) % u128::from(self.p)) as u64
        }
    }

    pub fn pow(self, a: u64, exponent: u64) -> u64 {
        (0..64 - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, a) } else { square }
        })
    }

    /// The inverse of a nonzero element.
    pub fn inverse(self, a: u64) -> u64 {
        debug_assert!(a != 0);
        (a as i64).extended_gcd(&(self.p as i64)).x.rem_euclid(self.p as i64) as u64
    }

    #[inline]
    pub fn of_int(self, a: &Int) -> u64 {
        match a.to_i64() {
            Some(small) if small >= 0 => self.reduce(small as u64),
            Some(small) => self.neg(self.reduce(small.unsigned_abs())),
            None => a.residue(self.p),
        }
    }

    /// `None` if `p` divides the denominator.
    #[inline]
    pub fn of_rat(self, a: &Rat) -> Option<u64> {
        let numerator = self.of_int(a.numerator());
        match self.of_int(a.denominator()) {
            0 => None,
            1 => Some(numerator),
            denominator => Some(self.mul(numerator, self.inverse(denominator))),
        }
    }

    /// The representative of least absolute value.
    #[inline]
    pub fn balanced(self, a: u64) -> i64 {
        if a > self.p / 2 { a as i64 - self.p as i64 } else { a as i64 }
    }
}

/// The prime fields with fewer than `bound` elements, largest first.
pub fn primes_below(bound: u64) -> impl Iterator<Item = PrimeField> {
    (2..bound).rev().filter_map(PrimeField::new)
}

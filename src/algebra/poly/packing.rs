//! Kronecker substitution: monomials with bounded exponents as single integers.

use super::Poly;
use crate::algebra::monomial::Monomial;

/// Writes exponents as the digits of a mixed-radix number, the first variable most significant.
/// Keys then add as monomials multiply, and compare lexicographically, within the bounds.
pub(super) struct Packing {
    /// The variables that may occur, each with the value of its digit.
    places: Vec<(usize, u128)>,
    /// The value of the digit of each variable of the ring.
    values: Vec<u128>,
    /// One more than the largest key.
    pub range: u128,
}

impl Packing {
    /// For exponents up to `bounds`; `None` if the keys do not fit.
    pub fn new(bounds: &[u32]) -> Option<Packing> {
        let (mut places, mut values, mut range) = (Vec::new(), vec![0; bounds.len()], 1u128);
        for (variable, &bound) in bounds.iter().enumerate().rev().filter(|&(_, &bound)| bound > 0) {
            places.push((variable, range));
            values[variable] = range;
            range = range.checked_mul(u128::from(bound) + 1)?;
        }
        places.reverse();
        Some(Packing { places, values, range })
    }

    pub fn keys(&self, f: &Poly) -> Vec<u128> {
        f.monomials().map(|m| m.powers().map(|(v, e)| self.values[v] * u128::from(e)).sum()).collect()
    }

    pub fn unpack(&self, mut key: u128) -> Monomial {
        Monomial::from_sorted(self.places.iter().map(|&(variable, value)| {
            // Division of words is many times faster.
            let digit = match (u64::try_from(key), u64::try_from(value)) {
                (Ok(key), Ok(value)) => u128::from(key / value),
                _ => key / value,
            };
            key -= digit * value;
            (variable, digit as u32)
        }))
    }

    /// The largest digit value up to `limit`: keys split there into two parts that add without carry.
    pub fn cut(&self, limit: u128) -> u128 {
        let values = std::iter::once(self.range).chain(self.places.iter().map(|&(_, value)| value));
        values.filter(|&value| value <= limit).max().unwrap_or(1)
    }
}

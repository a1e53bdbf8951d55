//! Kronecker substitution: monomials with bounded exponents as single integers.

use super::Poly;
use crate::algebra::monomial::Monomial;

/// Writes exponents as the digits of a mixed-radix number, the last variable most significant. Within the
/// bounds, keys then add as monomials multiply, and within a degree they rise as reverse lexicographic order falls.
pub(super) struct Packing {
    /// The variables that may occur, each with the radix of its digit.
    radices: Vec<(usize, u64)>,
    /// The value of the digit of each variable of the ring.
    values: Vec<u128>,
    /// One more than the largest key.
    pub range: u128,
}

impl Packing {
    /// For exponents up to `bounds`; `None` if the keys do not fit.
    pub fn new(bounds: &[u32]) -> Option<Packing> {
        let (mut radices, mut values, mut range) = (Vec::new(), vec![0; bounds.len()], 1u128);
        for (variable, &bound) in bounds.iter().enumerate().filter(|&(_, &bound)| bound > 0) {
            radices.push((variable, u64::from(bound) + 1));
            values[variable] = range;
            range = range.checked_mul(u128::from(bound) + 1)?;
        }
        Some(Packing { radices, values, range })
    }

    pub fn keys(&self, f: &Poly) -> Vec<u128> {
        f.monomials().map(|m| m.powers().map(|(v, e)| self.values[v] * u128::from(e)).sum()).collect()
    }

    pub fn unpack(&self, mut key: u128) -> Monomial {
        Monomial::from_sorted(self.radices.iter().map(|&(variable, radix)| {
            // Division of words is many times faster.
            let rest =
                u64::try_from(key).map_or_else(|_| key / u128::from(radix), |word| (word / radix).into());
            let digit = std::mem::replace(&mut key, rest) - rest * u128::from(radix);
            (variable, digit as u32)
        }))
    }

    /// The largest digit value up to `limit`: keys split there into two parts that add without carry.
    pub fn cut(&self, limit: u128) -> u128 {
        let values = std::iter::once(self.range).chain(self.values.iter().copied());
        values.filter(|&value| value <= limit).fold(1, u128::max)
    }
}

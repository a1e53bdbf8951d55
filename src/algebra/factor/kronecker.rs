//! Long products over a prime field as products of integers, in which each coefficient has some bytes of its own.

use num_bigint::BigUint;

use crate::algebra::arith::PrimeField;

/// Integers win once the shorter factor has this many terms for each square of the bytes in a coefficient.
const TERMS_PER_SQUARE_BYTE: usize = 4;

/// The bytes that hold a sum of so many products of two elements.
fn slot(field: PrimeField, terms: usize) -> usize {
    (2 * (field.characteristic().ilog2() + 1) + terms.max(1).ilog2() + 1).div_ceil(8) as usize
}

/// Whether [`product`] beats the direct one if the shorter factor has so many terms.
pub fn is_faster(field: PrimeField, terms: usize) -> bool {
    terms >= 64 && terms >= TERMS_PER_SQUARE_BYTE * slot(field, terms).pow(2)
}

/// The coefficients of the product, perhaps with leading zeros.
pub fn product(field: PrimeField, a: &[u64], b: &[u64]) -> Vec<u64> {
    let slot = slot(field, a.len().min(b.len()));
    let packed = |f: &[u64]| {
        let mut bytes = vec![0; f.len() * slot + 8];
        f.iter().enumerate().for_each(|(k, c)| bytes[k * slot..][..8].copy_from_slice(&c.to_le_bytes()));
        BigUint::from_bytes_le(&bytes)
    };
    let base = field.add(field.reduce(u64::MAX), field.reduce(1));
    let word = |bytes: &[u8]| field.reduce(bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
    let coefficient =
        |bytes: &[u8]| bytes.chunks(8).rfold(0, |high, low| field.add(field.mul(high, base), word(low)));
    let bytes: Vec<u8> = (packed(a) * packed(b)).iter_u64_digits().flat_map(u64::to_le_bytes).collect();
    bytes.chunks(slot).map(coefficient).collect()
}

#[cfg(test)]
mod tests {
    use super::super::univariate::trimmed;
    use super::*;

    #[test]
    fn packed_products_agree_with_direct_ones() {
        let mut rng = fastrand::Rng::with_seed(1);
        for field in [2, 251, 32003, (1 << 31) - 1, (1 << 61) - 1].into_iter().filter_map(PrimeField::new) {
            let top = field.characteristic() - 1;
            let [a, b] = [255, 300].map(|n| (0..n).map(|_| top - rng.u64(..2)).collect::<Vec<_>>());
            let mut direct = vec![0; a.len() + b.len()];
            for ((i, &x), (j, &y)) in itertools::iproduct!(a.iter().enumerate(), b.iter().enumerate()) {
                direct[i + j] = field.add(direct[i + j], field.mul(x, y));
            }
            assert_eq!(trimmed(product(field, &a, &b)), trimmed(direct));
        }
    }
}

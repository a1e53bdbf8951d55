//! Vectors of numbers that are known modulo a growing product of primes.

use std::sync::LazyLock;

use crate::algebra::arith::{Int, PrimeField, Rat, primes_below, rational_reconstruction};

/// The primes just below 2^62, largest first. The first few are found once.
pub fn word_primes() -> impl Iterator<Item = PrimeField> {
    const KEPT: usize = 8;
    static FIRST: LazyLock<Vec<PrimeField>> = LazyLock::new(|| primes_below(1 << 62).take(KEPT).collect());
    FIRST.iter().copied().chain(primes_below(FIRST[KEPT - 1].characteristic()))
}

/// The integers of least absolute value with the residues given so far.
pub struct Residues {
    values: Vec<Int>,
    modulus: Int,
}

impl Residues {
    pub fn new(length: usize) -> Self {
        Residues { values: vec![Int::ZERO; length], modulus: Int::ONE }
    }

    pub fn modulus(&self) -> &Int {
        &self.modulus
    }

    pub fn integers(&self) -> &[Int] {
        &self.values
    }

    /// Takes in the residues modulo a new odd prime, and tells whether any integer changed.
    pub fn push(&mut self, field: PrimeField, residues: &[u64]) -> bool {
        let inverse = field.inverse(field.of_int(&self.modulus));
        let mut changed = false;
        for (value, &residue) in self.values.iter_mut().zip(residues) {
            let digit = field.mul(field.sub(residue, field.of_int(value)), inverse);
            if digit != 0 {
                *value += &self.modulus * Int::new(field.balanced(digit));
                changed = true;
            }
        }
        self.modulus *= Int::from(field.characteristic());
        changed
    }

    /// Small fractions with these residues. Entries tend to share their denominators, so each is first
    /// tried with the common denominator of those before it.
    pub fn rationals(&self) -> Option<Vec<Rat>> {
        let half = self.modulus.bits().saturating_sub(2) / 2;
        let mut common = Int::ONE;
        let mut lift = |value: &Int| {
            let scaled = (value * &common).rem_euclid(&self.modulus);
            let scaled = if scaled.bits() > half { scaled - &self.modulus } else { scaled };
            if scaled.bits() <= half {
                return Some(Rat::new(scaled, common.clone()));
            }
            let fraction = rational_reconstruction(value, &self.modulus)?;
            common = common.lcm(fraction.denominator());
            if common.bits() > half {
                common = fraction.denominator().clone();
            }
            Some(fraction)
        };
        self.values.iter().map(&mut lift).collect()
    }
}

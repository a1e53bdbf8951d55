//! Euclid's algorithm on large integers, with Lehmer's acceleration.
//!
//! The quotients are found from the leading 62 bits for as long as those determine them, and are then
//! applied to the whole numbers as one 2 by 2 matrix. num-bigint's own gcd removes a few bits a pass.
//! Reference: Knuth, *The Art of Computer Programming*, volume 2, Algorithm 4.5.2L, with the test of Jebelean,
//! *Improving the multiprecision Euclidean algorithm* (1993), which takes one division a quotient.

use num_bigint::BigUint;
use num_integer::Integer;

use super::{Int, Rat};

/// Little-endian words without leading zeros.
type Limbs = Vec<u64>;

/// Two consecutive remainders `a >= b`.
struct Remainders {
    a: Limbs,
    b: Limbs,
    /// The absolute values of the cofactors of the second input in `a` and in `b`; their signs alternate.
    cofactors: Option<(Limbs, Limbs)>,
    /// Whether the cofactor in `b` is negative.
    odd: bool,
}

impl Remainders {
    fn new(a: &BigUint, b: &BigUint, with_cofactors: bool) -> Self {
        let cofactors = with_cofactors.then(|| (vec![], vec![1]));
        Remainders { a: a.to_u64_digits(), b: b.to_u64_digits(), cofactors, odd: false }
    }

    /// Goes on to the first `b` with at most `bits` bits.
    fn run_until(&mut self, bits: u64) {
        while bit_length(&self.b) > bits {
            // A batch of steps removes at most a word, so near the goal it could step over it.
            let may_batch = bits == 0 || bit_length(&self.b) > bits + 64;
            if !(may_batch && self.lehmer_steps()) {
                self.division_step();
            }
        }
    }

    fn lehmer_steps(&mut self) -> bool {
        let shift = bit_length(&self.a).saturating_sub(62);
        let (mut x, mut y) = (leading_bits(&self.a, shift), leading_bits(&self.b, shift));
        // The absolute values of the matrix, whose signs alternate.
        let [mut p, mut q, mut r, mut s] = [1, 0, 0, 1];
        let mut sign = 1;
        while y > 0 {
            let (quotient, remainder) = (x / y, x % y);
            let next = q + quotient * s;
            if shift > 0 && (remainder < next || y - remainder < next + s) {
                break;
            }
            [p, q, r, s] = [r, s, p + quotient * r, next];
            (x, y, sign) = (y, remainder, -sign);
        }
        self.odd ^= sign < 0;
        let [p, q, r, s] = [p as i64, q as i64, r as i64, s as i64];
        if q != 0 {
            transform(&mut self.a, &mut self.b, [sign * p, -sign * q, -sign * r, sign * s]);
            if let Some((u, v)) = &mut self.cofactors {
                transform(u, v, [p, q, r, s]);
            }
        }
        q != 0
    }

    fn division_step(&mut self) {
        let (quotient, remainder) = number(&self.a).div_rem(&number(&self.b));
        self.a = std::mem::replace(&mut self.b, remainder.to_u64_digits());
        if let Some((u, v)) = &mut self.cofactors {
            let next = number(u) + quotient * number(v);
            *u = std::mem::replace(v, next.to_u64_digits());
        }
        self.odd = !self.odd;
    }

    /// The signed cofactors of the second input in `a` and in `b`.
    fn signed_cofactors(&self) -> (Int, Int) {
        let (u, v) = self.cofactors.as_ref().map(|(u, v)| (number(u), number(v))).unwrap_or_default();
        if self.odd { (u.into(), -Int::from(v)) } else { (-Int::from(u), v.into()) }
    }
}

fn number(limbs: &[u64]) -> BigUint {
    let halves: Vec<[u32; 2]> = limbs.iter().map(|&limb| [limb as u32, (limb >> 32) as u32]).collect();
    BigUint::from_slice(halves.as_flattened())
}

fn bit_length(limbs: &[u64]) -> u64 {
    limbs.last().map_or(0, |top| 64 * limbs.len() as u64 - u64::from(top.leading_zeros()))
}

fn leading_bits(limbs: &[u64], shift: u64) -> u64 {
    let limb = |i: u64| u128::from(limbs.get(i as usize).copied().unwrap_or(0));
    ((limb(shift / 64 + 1) << 64 | limb(shift / 64)) >> (shift % 64)) as u64
}

/// Replaces `(a, b)` by `(p a + q b, r a + s b)`, both of which must be non-negative.
fn transform(a: &mut Limbs, b: &mut Limbs, matrix: [i64; 4]) {
    let (p, q, r, s) = (matrix[0] as i128, matrix[1] as i128, matrix[2] as i128, matrix[3] as i128);
    let length = a.len().max(b.len());
    a.resize(length, 0);
    b.resize(length, 0);
    let (mut first, mut second) = (0i128, 0i128);
    for (x, y) in a.iter_mut().zip(b.iter_mut()) {
        first += p * i128::from(*x) + q * i128::from(*y);
        second += r * i128::from(*x) + s * i128::from(*y);
        (*x, *y) = (first as u64, second as u64);
        (first, second) = (first >> 64, second >> 64);
    }
    for (limbs, carry) in [(a, first), (b, second)] {
        limbs.extend((carry != 0).then_some(carry as u64));
        while limbs.last() == Some(&0) {
            limbs.pop();
        }
    }
}

pub(super) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    let (a, b) = (a.max(b), a.min(b));
    let mut remainders = if b.bits() > 0 && a.bits() > b.bits() + 32 {
        Remainders::new(b, &(a % b), false)
    } else {
        Remainders::new(a, b, false)
    };
    remainders.run_until(0);
    number(&remainders.a)
}

/// `(g, s)` with `g = gcd(a, modulus)` congruent to `s * a`, for `0 <= a < modulus`.
pub(super) fn gcd_and_cofactor(a: &Int, modulus: &Int) -> (Int, Int) {
    if let (Some(a), Some(modulus)) = (a.to_i64(), modulus.to_i64()) {
        let solution = a.extended_gcd(&modulus);
        return (solution.gcd.into(), solution.x.into());
    }
    let mut remainders = Remainders::new(modulus.big().magnitude(), a.big().magnitude(), true);
    remainders.run_until(0);
    (number(&remainders.a).into(), remainders.signed_cofactors().0)
}

/// The fraction congruent to `residue` whose numerator and denominator each have at most
/// `(modulus.bits() - 2) / 2` bits. There is at most one (Wang, 1981). The modulus must be positive.
pub fn rational_reconstruction(residue: &Int, modulus: &Int) -> Option<Rat> {
    let bits = modulus.bits().saturating_sub(2) / 2;
    let residue = residue.rem_euclid(modulus);
    let mut remainders = Remainders::new(modulus.big().magnitude(), residue.big().magnitude(), true);
    remainders.run_until(bits);
    let denominator = remainders.signed_cofactors().1;
    if denominator.bits() > bits {
        return None;
    }
    let fraction = Rat::new(number(&remainders.b).into(), denominator.clone());
    (*fraction.denominator() == denominator.abs()).then_some(fraction)
}

#[cfg(test)]
mod tests {
    use super::super::int::tests::random_int;
    use super::*;

    #[test]
    fn fractions_are_recovered_from_their_residues() {
        let mut rng = fastrand::Rng::with_seed(2);
        let modulus = Int::new(1_000_003).pow(45);
        for _ in 0..500 {
            let (numerator, denominator) = (random_int(&mut rng), random_int(&mut rng));
            let Some(inverse) = denominator.inverse_mod(&modulus) else { continue };
            let found = rational_reconstruction(&(&numerator * inverse), &modulus);
            assert_eq!(found, Some(Rat::new(numerator, denominator)));
        }
    }
}

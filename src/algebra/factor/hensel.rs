//! Lifting a factorisation in one variable from a prime to its powers, by Newton's iteration.
//!
//! Reference: von zur Gathen and Gerhard, *Modern Computer Algebra*, Algorithms 15.10 and 15.17.

use num_bigint::BigInt;

use super::field::Field;
use super::univariate::{Univariate, trimmed};
use crate::algebra::Result;
use crate::algebra::arith::{Int, PrimeField};
use crate::control::Control;

/// The integers modulo a power of a prime, which serve as a field as long as only units are inverted.
#[derive(Clone)]
pub struct Modulo(pub Int);

impl Modulo {
    pub fn reduce(&self, f: &[Int]) -> Vec<Int> {
        trimmed(f.iter().map(|c| c.rem_euclid(&self.0)).collect())
    }

    /// The representative of least absolute value.
    pub fn balanced(&self, a: &Int) -> Int {
        if a << 1 > self.0 { a - &self.0 } else { a.clone() }
    }
}

impl Field for Modulo {
    type Element = Int;

    fn integer(&self, n: u64) -> Int {
        Int::from(n).rem_euclid(&self.0)
    }

    fn add(&self, a: &Int, b: &Int) -> Int {
        let sum = a + b;
        if sum < self.0 { sum } else { sum - &self.0 }
    }

    fn neg(&self, a: &Int) -> Int {
        if a.is_zero() { Int::ZERO } else { &self.0 - a }
    }

    fn mul(&self, a: &Int, b: &Int) -> Int {
        if b.is_one() { a.clone() } else { (a * b).rem_euclid(&self.0) }
    }

    fn inverse(&self, a: &Int) -> Int {
        if a.is_one() { Int::ONE } else { a.inverse_mod(&self.0).unwrap_or_default() }
    }

    fn dot<'a>(&self, pairs: impl Iterator<Item = (&'a Int, &'a Int)>) -> Int {
        let sum = if self.0.bits() <= 48 {
            let word = |a: &Int| i128::from(a.to_i64().unwrap_or_default());
            Int::from(pairs.map(|(a, b)| word(a) * word(b)).sum::<i128>())
        } else {
            Int::from(pairs.map(|(a, b)| &*a.big() * &*b.big()).sum::<BigInt>())
        };
        sum.rem_euclid(&self.0)
    }
}

/// The monic factors of `f` modulo `p^exponent` above its coprime monic factors modulo `p`.
pub fn lift(
    f: &[Int],
    local: &[Vec<u64>],
    field: PrimeField,
    exponent: u32,
    control: &Control,
) -> Result<Vec<Vec<Int>>> {
    let p = Int::from(field.characteristic());
    let exponents = std::iter::successors(Some(exponent), |&e| (e > 1).then(|| e.div_ceil(2)));
    let mut moduli: Vec<Modulo> = exponents.map(|e| Modulo(p.pow(e))).collect();
    let monic = Univariate::new(&moduli[0], control).monic(&moduli[0].reduce(f));
    moduli.reverse();
    lift_halves(monic, local, &Univariate::new(&field, control), &moduli)
}

fn lift_halves(
    f: Vec<Int>,
    local: &[Vec<u64>],
    small: &Univariate<PrimeField>,
    moduli: &[Modulo],
) -> Result<Vec<Vec<Int>>> {
    if local.len() == 1 {
        return Ok(vec![f]);
    }
    let (left, right) = local.split_at(local.len() / 2);
    let (g, h) = (small.product(left)?, small.product(right)?);
    let integers = |a: Vec<u64>| a.into_iter().map(Int::from).collect::<Vec<_>>();
    let mut inverse = integers(small.inverse_mod(&h, &g)?.unwrap_or_default());
    let mut g = integers(g);
    for (step, pair) in moduli.windows(2).enumerate() {
        let (known, wanted) = (&pair[0], &pair[1]);
        let (coarse, fine) = (Univariate::new(known, small.control), Univariate::new(wanted, small.control));
        let (cofactor, error) = fine.div_rem(&wanted.reduce(&f), &g)?;
        if step > 0 {
            let unit = coarse.mul_mod(&coarse.rem(&known.reduce(&cofactor), &g)?, &inverse, &g)?;
            inverse = coarse.mul_mod(&inverse, &coarse.sub(&[known.integer(2)], &unit), &g)?;
        }
        let error: Vec<Int> = error.iter().map(|c| c / &known.0).collect();
        let correction: Vec<Int> =
            coarse.mul_mod(&error, &inverse, &g)?.iter().map(|c| c * &known.0).collect();
        g = fine.add(&g, &wanted.reduce(&correction));
    }
    let h = Univariate::new(&moduli[moduli.len() - 1], small.control).quotient(&f, &g)?;
    Ok([lift_halves(g, left, small, moduli)?, lift_halves(h, right, small, moduli)?].concat())
}

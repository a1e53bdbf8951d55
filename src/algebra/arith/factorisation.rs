//! Prime numbers, and the factorisation of integers.
//!
//! Trial division, then Lenstra's elliptic curve method: the first stage, on Montgomery curves with
//! Suyama's parameters. Each factor returned has passed `Int::is_prime`.
//! Reference: Crandall and Pomerance, *Prime Numbers*, section 7.4.

use std::{collections::BTreeMap, sync::LazyLock};

use num_prime::nt_funcs::{factorize64, primes};

use crate::{
    algebra::{Result, arith::Int},
    control::Control,
};

const TRIAL_BOUND: u64 = 1 << 14;
static SMALL_PRIMES: LazyLock<Vec<u64>> = LazyLock::new(|| primes(TRIAL_BOUND));

/// A curve modulo `n`. Its constant `(a + 2) / 4` is kept as a fraction, and its points as `(x : z)`.
struct Curve<'a> {
    n: &'a Int,
    constant: (Int, Int),
}

type Point = (Int, Int);

impl Curve<'_> {
    fn product(&self, a: &Int, b: &Int) -> Int {
        &(a * b) % self.n
    }

    fn square(&self, a: Int) -> Int {
        self.product(&a, &a)
    }

    fn double(&self, (x, z): &Point) -> Point {
        let (sum, difference) = (self.square(x + z), self.square(x - z));
        let (cross, scaled) = (&sum - &difference, self.product(&difference, &self.constant.1));
        (
            self.product(&sum, &scaled),
            self.product(&cross, &(self.product(&self.constant.0, &cross) + &scaled)),
        )
    }

    fn add(&self, p: &Point, q: &Point, difference: &Point) -> Point {
        let u = self.product(&(&p.0 - &p.1), &(&q.0 + &q.1));
        let v = self.product(&(&p.0 + &p.1), &(&q.0 - &q.1));
        (self.product(&difference.1, &self.square(&u + &v)), self.product(&difference.0, &self.square(u - v)))
    }

    fn multiple(&self, point: &Point, k: u64) -> Point {
        let ladder = (0..k.ilog2()).rev().fold((point.clone(), self.double(point)), |(low, high), bit| {
            let between = self.add(&low, &high, point);
            if k >> bit & 1 == 1 { (between, self.double(&high)) } else { (self.double(&low), between) }
        });
        ladder.0
    }
}

/// A proper divisor of a composite number.
fn divisor(control: &Control, n: &Int) -> Result<Int> {
    // The curves cannot split a power of a prime.
    for exponent in primes(n.bits() / u64::from(TRIAL_BOUND.ilog2()) + 1) {
        control.check()?;
        let root = Int::from(n.big().nth_root(exponent as u32));
        if root.pow(exponent as u32) == *n {
            return Ok(root);
        }
    }
    let mut sigma = 6;
    loop {
        let bound = 40 * sigma + sigma * sigma / 2;
        let (u, v) = (Int::from(sigma * sigma - 5), Int::from(4 * sigma));
        let constant = ((&v - &u).pow(3) * (Int::new(3) * &u + &v), Int::new(16) * u.pow(3) * &v);
        let (curve, mut point) = (Curve { n, constant }, (u.pow(3), v.pow(3)));
        for chunk in primes(bound).chunks(16) {
            control.check()?;
            point = chunk.iter().fold(point, |point, &p| curve.multiple(&point, p.pow(bound.ilog(p))));
            match point.1.gcd(n) {
                common if common == *n => break,
                common if !common.is_one() => return Ok(common),
                _ => {}
            }
        }
        sigma += 1;
    }
}

/// The primes that divide a positive integer, with their exponents.
pub fn factorise(control: &Control, mut n: Int) -> Result<BTreeMap<Int, usize>> {
    let mut factors = BTreeMap::new();
    if n.to_u64().is_none() {
        for p in SMALL_PRIMES.iter().copied().map(Int::from) {
            while let Some(quotient) = n.div_exact(&p) {
                control.check()?;
                *factors.entry(p.clone()).or_default() += 1;
                n = quotient;
            }
        }
    }
    let mut pending = vec![n];
    while let Some(n) = pending.pop() {
        if let Some(word) = n.to_u64() {
            factorize64(word)
                .into_iter()
                .for_each(|(p, exponent)| *factors.entry(p.into()).or_default() += exponent);
        } else if is_prime(control, &n)? {
            *factors.entry(n).or_default() += 1;
        } else {
            let part = divisor(control, &n)?;
            pending.extend([&n / &part, part]);
        }
    }
    Ok(factors)
}

/// [`Int::is_prime`], for numbers of any size.
pub fn is_prime(control: &Control, n: &Int) -> Result<bool> {
    // The test itself cannot be interrupted, so most large composites are found first by a power that can.
    const QUICK_BITS: u64 = 2048;
    control.check()?;
    // Trial division pays up to a bound that grows with the cost of a power.
    let bound = n.bits().saturating_pow(2) / 256;
    if n.bits() > 64 && SMALL_PRIMES.iter().take_while(|&&p| p < bound).any(|&p| n.residue(p) == 0) {
        return Ok(false);
    }
    let passes_fermat =
        || power_modulo(control, &Int::new(3), &(n - &Int::ONE), n).map(|power| power.is_one());
    Ok(n.is_positive() && (n.bits() <= QUICK_BITS || !n.is_even() && passes_fermat()?) && n.is_prime())
}

/// For a non-negative exponent and a nonzero modulus.
pub fn power_modulo(control: &Control, base: &Int, exponent: &Int, modulus: &Int) -> Result<Int> {
    let exponent = exponent.big();
    (0..exponent.bits()).rev().try_fold(Int::ONE.rem_euclid(modulus), |power, bit| {
        control.check()?;
        let square = (&power * &power).rem_euclid(modulus);
        Ok(if exponent.bit(bit) { (square * base).rem_euclid(modulus) } else { square })
    })
}

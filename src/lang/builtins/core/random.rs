//! Random numbers. They depend only on the seed, which is 0 unless `--seed` or `setRandomSeed` gives another.

use num_bigint::BigUint;

use super::lists::Items;
use crate::lang::prelude::*;

impl Cx {
    /// A uniformly random integer from 0 to `bound - 1`.
    pub fn random_below(&self, bound: &Int) -> Result<Int> {
        if !bound.is_positive() {
            bail!("expected a nonempty range to draw from");
        }
        let words = bound.bits().div_ceil(32);
        loop {
            let digits = self.random(|rng| (0..words).map(|_| rng.u32(..)).collect());
            let drawn = &Int::from(BigUint::new(digits)) >> (32 * words - bound.bits());
            if drawn < *bound {
                return Ok(drawn);
            }
        }
    }
}

fn reseed(cx: &Cx, seed: Int) -> Int {
    cx.control.set_seed(seed.residue(u64::MAX));
    cx.random(|rng| *rng = cx.control.rng());
    seed
}

builtins! {
    /// A random integer below `n` or from `a` to `b`, a real likewise, or a list in random order.
    /// >>> member(random(1, 6), 1..6)
    /// true
    fn "random"(cx, bound: Int) -> Int { cx.random_below(&bound)? }
    fn "random"(cx, low: Int, high: Int) -> Int { cx.random_below(&(high - &low + Int::ONE))? + low }
    fn "random"(cx, bound: f64 as RR) -> f64 { bound * cx.random(fastrand::Rng::f64) }
    fn "random"(cx, low: f64 as RR, high: f64 as RR) -> f64 {
        low + (high - low) * cx.random(fastrand::Rng::f64)
    }
    fn "random"(cx, field: &Type as INEXACT_FIELD) -> Value {
        let (re, im) = cx.random(|rng| (rng.f64(), rng.f64()));
        if *field == CC { num_complex::Complex64::new(re, im).into() } else { re.into() }
    }
    fn "random"(cx, list: Items as LIST) -> Value {
        let mut items = list.items.clone();
        cx.random(|rng| rng.shuffle(&mut items));
        list.with(items)
    }
    /// Starts the random numbers anew from an integer or a string; with no argument, from 0.
    /// >>> setRandomSeed 7; a = random 1000; setRandomSeed 7; a == random 1000
    /// true
    fn "setRandomSeed"(cx, seed: Int) -> Int { reseed(cx, seed) }
    fn "setRandomSeed"(cx, text: &str) -> Int {
        reseed(
            cx,
            text.bytes().fold(0u64, |seed, byte| seed.wrapping_mul(101).wrapping_add(byte.into())).into(),
        )
    }
    fn "setRandomSeed"(cx) -> () { reseed(cx, Int::ZERO); }
}

//! Prime numbers.

use crate::algebra::arith::factorisation::{factorise, is_prime, power_modulo};
use crate::lang::prelude::*;

builtins! {
    /// Whether an integer is prime. Above 2^64 this is the Baillie-PSW test, which no known composite passes.
    /// >>> isPrime(2^61 - 1)
    /// true
    fn "isPrime"(cx, n: Int) -> bool { is_prime(&cx.control, &n)? }
    /// `a^n` modulo `m`.
    /// >>> powermod(2, -1, 7)
    /// 4
    fn "powermod"(cx, base: Int, exponent: Int, modulus: Int) -> Int {
        if modulus.is_zero() {
            bail!("expected a nonzero modulus");
        }
        let base = if exponent.is_negative() { base.inverse_mod(&modulus.abs()) } else { Some(base) };
        power_modulo(
            &cx.control,
            &base.ok_or_else(|| Error::new("the base has no inverse"))?,
            &exponent.abs(),
            &modulus,
        )?
    }
    internal "primePowers"(cx, n: Int) -> Vec<(Int, usize)> {
        if n.is_zero() { vec![(n, 1)] } else { factorise(&cx.control, n.abs())?.into_iter().collect() }
    }
}

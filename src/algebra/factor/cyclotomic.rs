//! The factors of `x^n - 1` and `x^n + 1` over the integers, which are cyclotomic polynomials (Gauss).

use itertools::Itertools;

use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::control::Control;

/// The irreducible factors, if `f` is `±x^n ± 1`.
pub fn factor_binomial(f: &[Int], control: &Control) -> Result<Option<Vec<Vec<Int>>>> {
    let [constant, middle @ .., lead] = f else { return Ok(None) };
    if !(constant.abs().is_one() && lead.abs().is_one() && middle.iter().all(Int::is_zero)) {
        return Ok(None);
    }
    let (n, plus) = (f.len() - 1, constant == lead);
    let orders = (1..=2 * n).filter(|d| (2 * n).is_multiple_of(*d) && n.is_multiple_of(*d) != plus);
    orders.map(|order| cyclotomic(order, control)).try_collect().map(Some)
}

/// Up to sign, the product of `(1 - x^(order / d))^μ(d)`, computed as a power series.
fn cyclotomic(order: usize, control: &Control) -> Result<Vec<Int>> {
    let primes = num_prime::nt_funcs::factorize64(order as u64).into_keys().map(|p| p as usize);
    let primes = primes.filter(|&p| p > 1).collect_vec();
    let degree = primes.iter().fold(order, |totient, p| totient / p * (p - 1));
    let mut series = vec![Int::ZERO; degree + 1];
    series[0] = Int::ONE;
    for subset in primes.into_iter().powerset() {
        control.check()?;
        let step = order / subset.iter().product::<usize>();
        if subset.len().is_multiple_of(2) {
            (step..=degree).rev().for_each(|k| series[k] = &series[k] - &series[k - step]);
        } else {
            (step..=degree).for_each(|k| series[k] = &series[k] + &series[k - step]);
        }
    }
    Ok(series)
}

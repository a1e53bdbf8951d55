//! Expanding and cancelling Hilbert series in several gradings.

use std::collections::BTreeMap;

use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::ring::{Degree, Monoid, add_degrees};
use crate::control::Control;

/// A Laurent polynomial: the nonzero coefficient of each degree.
pub type Laurent = BTreeMap<Degree, Int>;

/// The terms of `numerator / ∏ (1 - T^d)` that weigh less than `bound`. The heft must be positive on `degrees`.
pub fn expand(
    numerator: &Laurent,
    degrees: &[Degree],
    heft: &[i64],
    bound: i64,
    control: &Control,
) -> Result<Laurent> {
    let lowest = numerator.keys().map(|degree| Monoid::weigh(heft, degree)).min().unwrap_or(bound);
    let step = degrees.iter().map(|degree| Monoid::weigh(heft, degree)).min().unwrap_or(i64::MAX);
    control.reserve(
        (bound.saturating_sub(lowest) / step) as f64 * size_of::<(Degree, Int)>() as f64,
        "this series",
    )?;
    degrees
        .iter()
        .try_fold(numerator.clone(), |series, degree| divide(&series, degree, heft, bound, control))
        .map(|mut series| {
            series.retain(|degree, _| Monoid::weigh(heft, degree) < bound);
            series
        })
}

/// `f / (1 - T^degree)`, if it is a polynomial.
pub fn cancel(f: &Laurent, degree: &[i64], control: &Control) -> Result<Option<Laurent>> {
    let Some(axis) = degree.iter().position(|&d| d != 0) else { return Ok(None) };
    // The division is exact when the coefficients on each line in this direction sum to zero.
    let mut sums = Laurent::new();
    for (point, coefficient) in f {
        let steps = point[axis].div_euclid(degree[axis]);
        let line =
            point.iter().zip(degree).map(|(p, d)| p.saturating_sub(steps.saturating_mul(*d))).collect();
        *sums.entry(line).or_default() += coefficient;
    }
    if !sums.values().all(Int::is_zero) {
        return Ok(None);
    }
    divide(f, degree, degree, i64::MAX, control).map(Some)
}

/// The terms of `f / (1 - T^degree)` below `bound`, by running sums in the order of the heft.
fn divide(f: &Laurent, degree: &[i64], heft: &[i64], bound: i64, control: &Control) -> Result<Laurent> {
    let key = |point: Degree| (Monoid::weigh(heft, &point), point);
    let mut pending: BTreeMap<_, _> = f.iter().map(|(point, c)| (key(point.clone()), c.clone())).collect();
    let mut quotient = Laurent::new();
    while let Some(((_, point), coefficient)) = pending.pop_first().filter(|((weight, _), _)| *weight < bound)
    {
        control.check()?;
        if !coefficient.is_zero() {
            *pending.entry(key(add_degrees(&point, degree))).or_default() += &coefficient;
            quotient.insert(point, coefficient);
        }
    }
    Ok(quotient)
}

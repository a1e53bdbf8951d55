//! Lattice reduction that keeps every short vector.
//!
//! Floats guide the row operations (Schnorr and Euchner, 1994), which are exact, so rounding can only cost
//! time. Rows are dropped on exact Gram determinants: a vector that needs the last row is at least as long
//! as that row's distance from the others.

use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::control::Control;

/// Lovász's constant, and the largest Gram-Schmidt coefficient that is left alone.
const DELTA: f64 = 0.99;
const ETA: f64 = 0.51;
/// Entries stay below this, so that inner products fit 128 bits.
const LARGEST_ENTRY: i128 = 1 << 52;

fn inner(a: &[i64], b: &[i64]) -> i128 {
    a.iter().zip(b).map(|(&x, &y)| i128::from(x) * i128::from(y)).sum()
}

/// Replaces independent rows by short ones whose span still has each vector of squared length up to `bound`.
pub fn keep_short_vectors(rows: &mut Vec<Vec<i64>>, bound: u64, control: &Control) -> Result<()> {
    let lengths = reduce(rows, control)?;
    if lengths.last().is_some_and(|&length| length > bound as f64) {
        let determinants = gram_determinants(rows, control)?;
        let needed = determinants.windows(2).rposition(|pair| pair[1] <= &pair[0] * Int::from(bound));
        rows.truncate(needed.map_or(0, |last| last + 1));
    }
    Ok(())
}

/// The algorithm of Lenstra, Lenstra and Lovász. Returns estimates of the squared Gram-Schmidt lengths.
fn reduce(rows: &mut [Vec<i64>], control: &Control) -> Result<Vec<f64>> {
    let n = rows.len();
    let (mut mu, mut lengths) = (vec![vec![0.0; n]; n], vec![0.0; n]);
    let mut gram: Vec<Vec<f64>> =
        rows.iter().map(|a| rows.iter().map(|b| inner(a, b) as f64).collect()).collect();
    let (mut k, mut projections) = (0, vec![0.0; n]);
    // Far more steps than exact arithmetic could take.
    for _ in 0..1000 * n * n {
        control.check()?;
        if k == n {
            break;
        }
        for j in 0..=k {
            projections[j] =
                gram[k][j] - mu[j][..j].iter().zip(&projections).map(|(m, r)| m * r).sum::<f64>();
            if j < k {
                mu[k][j] = projections[j] / lengths[j];
            }
        }
        lengths[k] = projections[k];
        if mu[k][..k].iter().any(|m| m.abs() > ETA) {
            if size_reduce(rows, &mut mu, k).is_none() {
                break;
            }
            for j in 0..n {
                gram[k][j] = inner(&rows[k], &rows[j]) as f64;
                gram[j][k] = gram[k][j];
            }
        } else if k > 0 && lengths[k] < (DELTA - mu[k][k - 1].powi(2)) * lengths[k - 1] {
            rows.swap(k - 1, k);
            gram.swap(k - 1, k);
            gram.iter_mut().for_each(|row| row.swap(k - 1, k));
            k -= 1;
        } else {
            k += 1;
        }
    }
    Ok(lengths)
}

/// `None`, with the lattice unchanged, if an entry would grow too large.
fn size_reduce(rows: &mut [Vec<i64>], mu: &mut [Vec<f64>], k: usize) -> Option<()> {
    let (earlier, current) = mu.split_at_mut(k);
    for j in (0..k).rev() {
        let multiple = current[0][j].round();
        if multiple != 0.0 {
            let entry = |(&a, &b): (&i64, &i64)| {
                let entry = i128::from(a) - i128::from(multiple as i64) * i128::from(b);
                (entry.abs() < LARGEST_ENTRY).then_some(entry as i64)
            };
            rows[k] = rows[k].iter().zip(&rows[j]).map(entry).collect::<Option<_>>()?;
            current[0].iter_mut().zip(&earlier[j][..j]).for_each(|(m, other)| *m -= multiple * other);
        }
    }
    Some(())
}

/// The Gram determinants of the first `0, 1, 2, ...` rows.
fn gram_determinants(rows: &[Vec<i64>], control: &Control) -> Result<Vec<Int>> {
    let (mut determinants, mut minors) = (vec![Int::ONE], Vec::<Vec<Int>>::new());
    for (k, row) in rows.iter().enumerate() {
        control.check()?;
        minors.push(Vec::new());
        for j in 0..=k {
            let eliminate = |minor: Int, i: usize| {
                (minor * &determinants[i + 1] - &minors[k][i] * &minors[j][i]) / &determinants[i]
            };
            let minor = (0..j).fold(Int::from(inner(row, &rows[j])), eliminate);
            minors[k].push(minor);
        }
        determinants.push(minors[k][k].clone());
    }
    Ok(determinants)
}

//! Gaussian elimination and Hessenberg's characteristic polynomial over a prime field.

use super::{Dense, Echelon, Scalars};
use crate::algebra::Result;
use crate::algebra::arith::PrimeField;
use crate::control::Control;

/// Rows up to this length do not repay a division in advance.
const SHORT_ROW: usize = 3;

/// `target += factor * source`, with the quotient of `factor` computed once (Shoup's method).
pub fn add_multiple(field: PrimeField, target: &mut [u64], source: &[u64], factor: u64) {
    if factor == 0 {
        return;
    }
    if source.len() <= SHORT_ROW {
        return target.iter_mut().zip(source).for_each(|(t, &s)| *t = field.add(*t, field.mul(s, factor)));
    }
    let p = field.characteristic();
    let scaled = ((u128::from(factor) << 64) / u128::from(p)) as u64;
    for (t, &s) in target.iter_mut().zip(source) {
        let quotient = ((u128::from(scaled) * u128::from(s)) >> 64) as u64;
        let rest = factor.wrapping_mul(s).wrapping_sub(quotient.wrapping_mul(p));
        *t = field.add(*t, rest.min(rest.wrapping_sub(p)));
    }
}

/// The sum of the products of the pairs, reduced once.
#[inline]
pub fn dot(field: PrimeField, pairs: impl IntoIterator<Item = (u64, u64)>) -> u64 {
    let p = field.characteristic();
    let (mut sum, carries) = pairs.into_iter().fold((0u128, 0u64), |(sum, carries), (a, b)| {
        let (sum, carry) = sum.overflowing_add(u128::from(a) * u128::from(b));
        (sum, carries + u64::from(carry))
    });
    if carries > 0 {
        sum = ((u128::from(carries) << 64 | sum >> 64) % u128::from(p)) << 64 | u128::from(sum as u64);
    }
    u64::try_from(sum).map_or_else(|_| (sum % u128::from(p)) as u64, |word| field.reduce(word))
}

/// Brings the matrix to echelon form with pivots 1. Returns their columns, and the determinant's factor.
fn triangulate(field: PrimeField, matrix: &mut Dense<u64>, control: &Control) -> Result<(Vec<usize>, u64)> {
    let (mut pivots, mut determinant) = (Vec::new(), 1);
    for j in 0..matrix.width() {
        control.check()?;
        let top = pivots.len();
        let Some(found) = (top..matrix.height()).find(|&i| matrix[(i, j)] != 0) else { continue };
        matrix.swap_rows(top, found);
        let pivot = matrix[(top, j)];
        determinant = field.mul(determinant, if found == top { pivot } else { field.neg(pivot) });
        let inverse = field.inverse(pivot);
        matrix.row_mut(top)[j..].iter_mut().for_each(|entry| *entry = field.mul(*entry, inverse));
        clear_column(field, matrix, (top, j), found + 1..matrix.height());
        pivots.push(j);
    }
    matrix.truncate(pivots.len());
    Ok((pivots, determinant))
}

fn clear_column(
    field: PrimeField,
    matrix: &mut Dense<u64>,
    (top, j): (usize, usize),
    rows: std::ops::Range<usize>,
) {
    for i in rows {
        let (row, pivot_row) = matrix.two_rows(i, top);
        let factor = field.neg(row[j]);
        add_multiple(field, &mut row[j..], &pivot_row[j..], factor);
    }
}

/// A similar matrix with zeros below its first subdiagonal.
fn hessenberg(field: PrimeField, square: &Dense<u64>, control: &Control) -> Result<Dense<u64>> {
    let (mut h, n) = (square.clone(), square.height());
    for j in 0..n.saturating_sub(2) {
        control.check()?;
        let Some(found) = (j + 1..n).find(|&i| h[(i, j)] != 0) else { continue };
        h.swap_rows(j + 1, found);
        (0..n).for_each(|i| h.row_mut(i).swap(j + 1, found));
        let inverse = field.inverse(h[(j + 1, j)]);
        let factors: Vec<u64> = (j + 2..n).map(|i| field.mul(h[(i, j)], inverse)).collect();
        for (i, &factor) in (j + 2..n).zip(&factors) {
            let (row, pivot_row) = h.two_rows(i, j + 1);
            add_multiple(field, &mut row[j..], &pivot_row[j..], field.neg(factor));
        }
        for i in 0..n {
            let gain = dot(field, h.row(i)[j + 2..].iter().copied().zip(factors.iter().copied()));
            h[(i, j + 1)] = field.add(h[(i, j + 1)], gain);
        }
    }
    Ok(h)
}

impl Scalars<u64> for PrimeField {
    fn one(self) -> u64 {
        1
    }

    fn negate(self, a: &u64) -> u64 {
        self.neg(*a)
    }

    fn echelon(self, matrix: &Dense<u64>, control: &Control) -> Result<Echelon<u64>> {
        let mut rows = matrix.clone();
        let (pivots, _) = triangulate(self, &mut rows, control)?;
        for (top, &j) in pivots.iter().enumerate().rev() {
            control.check()?;
            clear_column(self, &mut rows, (top, j), 0..top);
        }
        Ok(Echelon { rows, pivots })
    }

    fn rank(self, matrix: &Dense<u64>, control: &Control) -> Result<usize> {
        Ok(triangulate(self, &mut matrix.clone(), control)?.0.len())
    }

    fn determinant(self, square: &Dense<u64>, control: &Control) -> Result<u64> {
        let (pivots, determinant) = triangulate(self, &mut square.clone(), control)?;
        Ok(if pivots.len() == square.height() { determinant } else { 0 })
    }

    fn characteristic_polynomial(self, square: &Dense<u64>, control: &Control) -> Result<Vec<u64>> {
        let h = hessenberg(self, square, control)?;
        // Those of the leading submatrices, each expanded along its last column.
        let mut leading = vec![vec![1]];
        for k in 0..h.height() {
            control.check()?;
            let mut next: Vec<u64> = std::iter::once(0).chain(leading[k].iter().copied()).collect();
            let mut subdiagonal = self.neg(1);
            for i in (0..=k).rev() {
                add_multiple(self, &mut next, &leading[i], self.mul(subdiagonal, h[(i, k)]));
                subdiagonal = if i > 0 { self.mul(subdiagonal, h[(i, i - 1)]) } else { 0 };
            }
            leading.push(next);
        }
        Ok(leading.swap_remove(h.height()))
    }
}

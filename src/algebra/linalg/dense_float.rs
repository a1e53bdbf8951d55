//! Gaussian elimination with partial pivoting in machine floats, for matrices that are clearly of full rank.

use super::{Dense, Echelon};
use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::control::Control;

/// A pivot must be at least this share of the largest entry in its column of the given matrix.
const CLEAR_PIVOT: f64 = 1e-5;

/// The reduced echelon form, and the determinant of the leading square. `None` unless that square has clear pivots
/// and all values stay finite.
pub(super) fn eliminate(given: &Dense<Rat>, control: &Control) -> Result<Option<(Echelon<Rat>, Rat)>> {
    let (n, mut matrix, mut determinant) = (given.height(), given.map(Rat::to_f64), Rat::ONE);
    if n > matrix.width() {
        return Ok(None);
    }
    let largest: Vec<f64> =
        (0..n).map(|j| matrix.rows().fold(0.0, |most, row| row[j].abs().max(most))).collect();
    for (j, largest) in largest.into_iter().enumerate() {
        control.check()?;
        let best = (j..n).max_by(|&a, &b| matrix[(a, j)].abs().total_cmp(&matrix[(b, j)].abs())).unwrap_or(j);
        matrix.swap_rows(j, best);
        let pivot = matrix[(j, j)];
        let Some(exact) = Rat::from_f64(pivot).filter(|_| pivot.abs() > CLEAR_PIVOT * largest) else {
            return Ok(None);
        };
        determinant = if best == j { determinant * exact } else { -(determinant * exact) };
        matrix.row_mut(j)[j..].iter_mut().for_each(|entry| *entry /= pivot);
        (j + 1..n).for_each(|i| clear(&mut matrix, i, j, j));
    }
    for j in (0..n).rev() {
        control.check()?;
        (0..j).for_each(|i| clear(&mut matrix, i, j, n));
    }
    let entries = matrix.entries().iter().map(|&entry| Rat::from_f64(entry)).collect::<Option<Vec<_>>>();
    let rows = |entries: Vec<Rat>| {
        Dense::from_rows(matrix.width(), entries.chunks(matrix.width()).map(<[Rat]>::to_vec))
    };
    Ok(entries.map(|entries| (Echelon { rows: rows(entries), pivots: (0..n).collect() }, determinant)))
}

/// Clears the entry `(i, j)` with row `j`, which has 1 there and no other entry before column `from`.
fn clear(matrix: &mut Dense<f64>, i: usize, j: usize, from: usize) {
    let (row, pivot_row) = matrix.two_rows(i, j);
    let factor = row[j];
    row[from..].iter_mut().zip(&pivot_row[from..]).for_each(|(entry, above)| *entry -= factor * above);
    row[j] = 0.0;
}

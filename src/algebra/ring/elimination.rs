//! Row reduction: ranks, echelon forms and linear systems.
//!
//! Polynomial entries are eliminated without fractions: each entry stays a minor of the matrix, so that the
//! division by the previous pivot is exact (Bareiss, 1968).

use super::fraction::over;
use super::rank::rank_at_points;
use super::{Element, Matrix};
use crate::algebra::ideal::Ideal;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sweep {
    Below,
    /// Afterwards the rows are the reduced echelon form times the last pivot.
    Everywhere,
}

pub(super) struct Bareiss {
    pub pivots: Vec<usize>,
    /// The last pivot: the minor on the pivots' columns and the first rows, as they were swapped.
    pub minor: Poly,
    is_odd: bool,
}

impl Bareiss {
    pub fn signed_minor(self) -> Poly {
        if self.is_odd { -self.minor } else { self.minor }
    }
}

pub(super) fn bareiss(
    ring: &PolyRing,
    rows: &mut [Vec<Poly>],
    sweep: Sweep,
    control: &Control,
) -> Result<Bareiss> {
    let mut state = Bareiss { pivots: Vec::new(), minor: ring.one(), is_odd: false };
    for j in 0..rows.first().map_or(0, Vec::len) {
        let top = state.pivots.len();
        let candidates = (top..rows.len()).filter(|&i| !rows[i][j].is_zero());
        let Some(best) = candidates.min_by_key(|&i| (rows[i][j].size(), rows[i][j].degree())) else {
            continue;
        };
        rows.swap(top, best);
        state.is_odd ^= top != best;
        let pivot_row = rows[top].clone();
        for i in (0..rows.len()).filter(|&i| i > top || i < top && sweep == Sweep::Everywhere) {
            let factor = rows[i][j].clone();
            for (entry, above) in rows[i].iter_mut().zip(&pivot_row) {
                if !(entry.is_zero() && above.is_zero()) {
                    control.check()?;
                    let cross = entry.times(&pivot_row[j], control)? - factor.times(above, control)?;
                    *entry = over(&cross, &state.minor, control)?;
                }
            }
        }
        state.minor = pivot_row[j].clone();
        state.pivots.push(j);
    }
    Ok(state)
}

/// A reduced row echelon form over a field.
pub(super) struct Gauss {
    rows: Vec<Vec<Element>>,
    pivots: Vec<usize>,
    /// Of a square matrix.
    pub determinant: Element,
}

/// A float this much smaller than the largest entry of a matrix is taken for rounding error.
const NEGLIGIBLE: f64 = 1e-13;

/// The size of a real or complex entry.
fn magnitude(entry: &Element) -> f64 {
    entry.numerator().coefficients().map(|c| c.to_f64().abs()).sum()
}

impl Matrix {
    pub(super) fn gauss(&self, control: &Control) -> Result<Gauss> {
        let (ring, is_inexact) = (self.ring(), self.ring().ground() == Ground::Reals);
        let noise = self.nonzero().map(magnitude).fold(0.0, f64::max) * NEGLIGIBLE;
        let merit =
            |entry: &Element| if is_inexact { magnitude(entry) } else { -(entry.numerator().size() as f64) };
        let mut rows: Vec<Vec<Element>> = self.rows().collect();
        let (mut pivots, mut determinant) = (Vec::new(), ring.one());
        for j in 0..self.width() {
            let top = pivots.len();
            let usable =
                |&i: &usize| if is_inexact { magnitude(&rows[i][j]) > noise } else { !rows[i][j].is_zero() };
            let best = (top..rows.len())
                .rev()
                .filter(usable)
                .max_by(|&a, &b| merit(&rows[a][j]).total_cmp(&merit(&rows[b][j])));
            let Some(best) = best else {
                rows[top..].iter_mut().for_each(|row| row[j] = ring.zero());
                determinant = ring.zero();
                continue;
            };
            rows.swap(top, best);
            let signed = if top == best { determinant } else { determinant.negate(control)? };
            determinant = signed.times(&rows[top][j], control)?;
            let scale = rows[top][j].inverse(control)?;
            let mut pivot_row =
                rows[top].iter().map(|entry| entry.times(&scale, control)).collect::<Result<Vec<_>>>()?;
            pivot_row[j] = ring.one();
            for row in rows.iter_mut().filter(|row| !row[j].is_zero()) {
                let factor = row[j].clone();
                for (entry, above) in row.iter_mut().zip(&pivot_row).filter(|(_, above)| !above.is_zero()) {
                    control.check()?;
                    *entry = entry.minus(&factor.times(above, control)?, control)?;
                }
            }
            rows[top] = pivot_row;
            pivots.push(j);
        }
        Ok(Gauss { rows, pivots, determinant })
    }

    /// The reduced row echelon form, and the column in which each nonzero row leads.
    pub fn echelon(&self, control: &Control) -> Result<(Matrix, Vec<usize>)> {
        let ring = self.ring();
        let build = |entry: &dyn Fn(usize, usize) -> Result<Element>, pivots: &[usize]| {
            let column = |j: usize| match pivots.binary_search(&j) {
                Ok(i) => Ok(vec![(i, ring.one())]),
                Err(rows) => (0..rows).map(|i| Ok((i, entry(i, j)?))).collect(),
            };
            Ok((Matrix::by_columns(self.target(), self.source(), control, column)?, pivots.to_vec()))
        };
        if let Some(numbers) = self.numbers().filter(|_| ring.ground() != Ground::Integers) {
            let echelon = numbers.echelon(ring.ground(), control)?;
            return build(&|i, j| ring.number(echelon.rows[(i, j)].clone(), control), &echelon.pivots);
        }
        if !ring.is_field() {
            return Err(Error::invalid("expected a matrix over a field"));
        }
        if !ring.relations().is_empty() {
            let Gauss { rows, pivots, .. } = self.gauss(control)?;
            return build(&|i, j| Ok(rows[i][j].clone()), &pivots);
        }
        let mut rows = self.cleared_rows(control)?.0;
        let Bareiss { pivots, minor, .. } = bareiss(ring.flat(), &mut rows, Sweep::Everywhere, control)?;
        build(&|i, j| ring.fraction(rows[i][j].clone(), Some(minor.clone()), control), &pivots)
    }

    /// Over a field, the earliest columns that are a basis of the span of all.
    pub fn pivots(&self, control: &Control) -> Result<Vec<usize>> {
        match (self.ring().ground(), self.numbers()) {
            (ground @ Ground::Prime(_), Some(numbers)) => Ok(numbers.rank_profiles(ground, control)?.1),
            _ => Ok(self.echelon(control)?.1),
        }
    }

    /// Over a field, an `x` with `self * x = right`, if there is one; its free unknowns are zero.
    pub fn solve(&self, right: &Matrix, control: &Control) -> Result<Option<Matrix>> {
        self.require_fit(right, self.height() == right.height(), "solve a system with")?;
        let (echelon, pivots) = self.beside(std::slice::from_ref(right))?.echelon(control)?;
        if pivots.last().is_some_and(|&last| last >= self.width()) {
            return Ok(None);
        }
        let column = |j: usize| {
            let entries = echelon.sparse_columns()[self.width() + j].iter();
            Ok(entries.map(|(row, entry)| (pivots[*row], entry.clone())).collect())
        };
        Matrix::by_columns(self.source(), right.source(), control, column).map(Some)
    }

    /// The rank over the field of fractions. The ring must be a domain.
    pub fn rank(&self, control: &Control) -> Result<usize> {
        let ring = self.ring();
        if let Some(numbers) = self.numbers() {
            let field = if ring.ground() == Ground::Integers { Ground::Rationals } else { ring.ground() };
            return numbers.rank(field, control);
        }
        if self.is_over_algebraic_field() {
            return Ok(self.gauss(control)?.pivots.len());
        }
        if ring.ground() == Ground::Reals {
            return Err(Error::unsupported("the rank of a matrix of polynomials over RR or CC"));
        }
        if !ring.relations().is_empty() {
            return self.rank_by_cross_products(control);
        }
        let mut rows = self.cleared_rows(control)?.0;
        if let Some(rank) = rank_at_points(ring.flat(), &rows, self.width(), control)? {
            return Ok(rank);
        }
        Ok(bareiss(ring.flat(), &mut rows, Sweep::Below, control)?.pivots.len())
    }

    /// No pivot divides zero, so the rank is the same at every component of the ring.
    fn rank_by_cross_products(&self, control: &Control) -> Result<usize> {
        let flat = self.ring().fractions(control)?.flat().clone();
        let zero = Ideal::new(&flat, self.ring().saturated_relations(&flat, control)?);
        let (mut rows, mut rank): (Vec<Vec<Element>>, _) = (self.rows().collect(), 0);
        for j in 0..self.width() {
            let candidates = (0..rows.len()).filter(|&i| !rows[i][j].is_zero());
            let Some(best) = candidates.min_by_key(|&i| rows[i][j].numerator().size()) else { continue };
            let pivot_row = rows.swap_remove(best);
            let pivot = pivot_row[j].numerator().change_ground(&flat)?;
            if zero.contains(&pivot, control)?
                || !zero.quotient_by(&pivot, control)?.is_subset(&zero, control)?
            {
                return Err(Error::invalid("expected a matrix over a domain, but met a zero divisor"));
            }
            for row in rows.iter_mut().filter(|row| !row[j].is_zero()) {
                let factor = row[j].clone();
                for (entry, above) in row.iter_mut().zip(&pivot_row) {
                    control.check()?;
                    let scaled = entry.times(&pivot_row[j], control)?;
                    *entry = scaled.minus(&factor.times(above, control)?, control)?;
                }
            }
            rank += 1;
        }
        Ok(rank)
    }
}

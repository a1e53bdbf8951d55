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

/// Sums of multiples of rows. Over a small field they are kept as plain integers and reduced when they are read.
#[derive(Clone, Copy)]
pub struct Sums {
    field: PrimeField,
    is_lazy: bool,
}

impl Sums {
    /// For sums of an element and up to so many products.
    pub fn new(field: PrimeField, products: usize) -> Sums {
        let square = field.characteristic().checked_pow(2);
        Sums { field, is_lazy: square.and_then(|square| square.checked_mul(products as u64 + 1)).is_some() }
    }

    /// `sums += factor * source`, for elements `factor` and `source`.
    #[inline]
    pub fn add(self, sums: &mut [u64], source: &[u64], factor: u64) {
        if !self.is_lazy {
            add_multiple(self.field, sums, source, factor);
        } else if factor != 0 {
            // Products of half words are vector instructions on every processor.
            let half = |a: u64| u64::from(a as u32);
            sums.iter_mut().zip(source).for_each(|(sum, &s)| *sum += half(factor) * half(s));
        }
    }

    /// Turns sums into elements.
    pub fn finish(self, sums: &mut [u64]) {
        if self.is_lazy {
            sums.iter_mut().for_each(|sum| *sum = self.field.reduce(*sum));
        }
    }
}

/// So many rows are reduced together, and stay in the cache while the pivots' rows pass by.
const ROWS_AT_ONCE: usize = 16;

/// An echelon form whose rows keep their places.
struct Triangular {
    /// A row with a pivot has 1 there; what stands to its left, and in the other rows, means nothing.
    matrix: Dense<u64>,
    /// The row and the column of each pivot, by columns. The rows are the earliest that are independent.
    pivots: Vec<(usize, usize)>,
    /// The product of the pivots before they were made 1.
    product: u64,
}

fn triangulate(field: PrimeField, mut matrix: Dense<u64>, control: &Control) -> Result<Triangular> {
    let (height, width) = (matrix.height(), matrix.width());
    let (sums, mut leaders, mut product) = (Sums::new(field, width), vec![None; width], 1);
    for start in (0..height).step_by(ROWS_AT_ONCE) {
        if leaders.iter().all(Option::is_some) {
            break;
        }
        let mut open: Vec<usize> = (start..height.min(start + ROWS_AT_ONCE)).collect();
        for (j, leader) in leaders.iter_mut().enumerate() {
            control.check()?;
            if leader.is_none()
                && let Some(k) = open.iter().position(|&i| field.reduce(matrix[(i, j)]) != 0)
            {
                let row = &mut matrix.row_mut(*leader.insert(open.remove(k)))[j..];
                sums.finish(row);
                product = field.mul(product, row[0]);
                let inverse = field.inverse(row[0]);
                row.iter_mut().for_each(|entry| *entry = field.mul(*entry, inverse));
            }
            let Some(top) = *leader else { continue };
            for &i in &open {
                let (row, pivot_row) = matrix.two_rows(i, top);
                let factor = field.neg(field.reduce(row[j]));
                sums.add(&mut row[j + 1..], &pivot_row[j + 1..], factor);
            }
        }
    }
    let pivots = leaders.into_iter().enumerate().filter_map(|(j, leader)| Some((leader?, j))).collect();
    Ok(Triangular { matrix, pivots, product })
}

impl Triangular {
    /// Substitutes backwards, in the columns without a pivot.
    fn reduced(self, field: PrimeField, control: &Control) -> Result<Echelon<u64>> {
        let (rank, width) = (self.pivots.len(), self.matrix.width());
        let pivots: Vec<usize> = self.pivots.iter().map(|&(_, j)| j).collect();
        let free: Vec<usize> = (0..width).filter(|j| pivots.binary_search(j).is_err()).collect();
        let (sums, mut rest) = (Sums::new(field, rank), Dense::zero(rank, free.len()));
        let mut rows = Dense::zero(rank, width);
        for (k, &(i, j)) in self.pivots.iter().enumerate().rev() {
            control.check()?;
            let given = self.matrix.row(i);
            // So many columns before a pivot are free.
            let before = |k: usize| pivots[k] - k;
            rest.row_mut(k).iter_mut().zip(&free).skip(before(k)).for_each(|(entry, &j)| *entry = given[j]);
            for later in (k + 1..rank).take_while(|&later| before(later) < free.len()) {
                let (row, below) = rest.two_rows(k, later);
                sums.add(&mut row[before(later)..], &below[before(later)..], field.neg(given[pivots[later]]));
            }
            sums.finish(rest.row_mut(k));
            rows[(k, j)] = 1;
            rest.row(k).iter().zip(&free).for_each(|(&entry, &j)| rows[(k, j)] = entry);
        }
        Ok(Echelon { rows, pivots })
    }

    fn determinant(self, field: PrimeField) -> u64 {
        if self.pivots.len() < self.matrix.height() {
            return 0;
        }
        let inversions =
            |(k, a): (usize, &(usize, usize))| self.pivots[..k].iter().filter(|b| b.0 > a.0).count();
        let is_even = self.pivots.iter().enumerate().map(inversions).sum::<usize>().is_multiple_of(2);
        if is_even { self.product } else { field.neg(self.product) }
    }
}

/// As [`Dense::rank_profiles`].
pub(super) fn rank_profiles(
    field: PrimeField,
    matrix: Dense<u64>,
    control: &Control,
) -> Result<(Vec<usize>, Vec<usize>)> {
    let (mut rows, columns): (Vec<_>, _) = triangulate(field, matrix, control)?.pivots.into_iter().unzip();
    rows.sort_unstable();
    Ok((rows, columns))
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
        triangulate(self, matrix.clone(), control)?.reduced(self, control)
    }

    fn rank(self, matrix: &Dense<u64>, control: &Control) -> Result<usize> {
        Ok(triangulate(self, matrix.clone(), control)?.pivots.len())
    }

    fn determinant(self, square: &Dense<u64>, control: &Control) -> Result<u64> {
        Ok(triangulate(self, square.clone(), control)?.determinant(self))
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

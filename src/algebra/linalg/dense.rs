//! Dense matrices, and what follows from their reduced row echelon form.

use std::ops::{Index, IndexMut};

use crate::algebra::{Error, Result};
use crate::control::Control;

/// A matrix stored by rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dense<T> {
    height: usize,
    width: usize,
    entries: Vec<T>,
}

/// The nonzero rows of a reduced row echelon form: row `i` leads with a 1 in column `pivots[i]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Echelon<T> {
    pub rows: Dense<T>,
    pub pivots: Vec<usize>,
}

/// A field in which matrices with entries `T` are eliminated. The default of `T` is its zero.
pub trait Scalars<T>: Copy {
    fn one(self) -> T;
    fn negate(self, a: &T) -> T;
    fn echelon(self, matrix: &Dense<T>, control: &Control) -> Result<Echelon<T>>;
    fn rank(self, matrix: &Dense<T>, control: &Control) -> Result<usize>;
    fn determinant(self, square: &Dense<T>, control: &Control) -> Result<T>;
    fn characteristic_polynomial(self, square: &Dense<T>, control: &Control) -> Result<Vec<T>>;
}

impl<T: Clone + Default> Dense<T> {
    pub fn from_fn(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let entries = (0..height * width).map(|k| entry(k / width, k % width)).collect();
        Dense { height, width, entries }
    }

    /// Short rows are padded with zeros.
    pub fn from_rows(width: usize, rows: impl IntoIterator<Item = impl IntoIterator<Item = T>>) -> Self {
        let (mut height, mut entries) = (0, Vec::new());
        for row in rows {
            height += 1;
            entries.extend(row);
            entries.resize(height * width, T::default());
        }
        Dense { height, width, entries }
    }

    pub fn zero(height: usize, width: usize) -> Self {
        Dense { height, width, entries: vec![T::default(); height * width] }
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Row after row.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    pub fn row(&self, i: usize) -> &[T] {
        &self.entries[i * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, i: usize) -> &mut [T] {
        &mut self.entries[i * self.width..][..self.width]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.height).map(|i| self.row(i))
    }

    /// Two different rows.
    pub fn two_rows(&mut self, i: usize, j: usize) -> (&mut [T], &mut [T]) {
        let (upper, lower) = self.entries.split_at_mut(i.max(j) * self.width);
        let (upper, lower) = (&mut upper[i.min(j) * self.width..][..self.width], &mut lower[..self.width]);
        if i < j { (upper, lower) } else { (lower, upper) }
    }

    pub fn swap_rows(&mut self, i: usize, j: usize) {
        if i != j {
            let (a, b) = self.two_rows(i, j);
            a.swap_with_slice(b);
        }
    }

    pub(super) fn truncate(&mut self, height: usize) {
        self.height = height;
        self.entries.truncate(height * self.width);
    }

    pub fn map<U>(&self, image: impl FnMut(&T) -> U) -> Dense<U> {
        Dense { height: self.height, width: self.width, entries: self.entries.iter().map(image).collect() }
    }

    pub fn transpose(&self) -> Self {
        Dense::from_fn(self.width, self.height, |i, j| self[(j, i)].clone())
    }

    pub fn echelon(&self, scalars: impl Scalars<T>, control: &Control) -> Result<Echelon<T>> {
        scalars.echelon(self, control)
    }

    pub fn rank(&self, scalars: impl Scalars<T>, control: &Control) -> Result<usize> {
        scalars.rank(self, control)
    }

    /// A basis of the `v` with `self * v = 0`, as rows: one for each column without a pivot, where it is 1.
    pub fn kernel(&self, scalars: impl Scalars<T>, control: &Control) -> Result<Self> {
        let Echelon { rows, pivots } = self.echelon(scalars, control)?;
        let free = (0..self.width).filter(|j| pivots.binary_search(j).is_err());
        let mut kernel = Dense::zero(self.width - pivots.len(), self.width);
        for (k, j) in free.enumerate() {
            kernel[(k, j)] = scalars.one();
            for (i, &pivot) in pivots.iter().enumerate() {
                kernel[(k, pivot)] = scalars.negate(&rows[(i, j)]);
            }
        }
        Ok(kernel)
    }

    /// An `x` with `self * x = right`, if there is one; its free unknowns are zero.
    pub fn solve(&self, right: &Self, scalars: impl Scalars<T>, control: &Control) -> Result<Option<Self>> {
        if self.height != right.height {
            return Err(Error::invalid("expected matrices with the same number of rows"));
        }
        let joined = self.rows().zip(right.rows()).map(|(a, b)| a.iter().chain(b).cloned());
        let Echelon { rows, pivots } =
            Dense::from_rows(self.width + right.width, joined).echelon(scalars, control)?;
        if pivots.last().is_some_and(|&last| last >= self.width) {
            return Ok(None);
        }
        let mut solution = Dense::zero(self.width, right.width);
        for (row, pivot) in rows.rows().zip(pivots) {
            solution.row_mut(pivot).clone_from_slice(&row[self.width..]);
        }
        Ok(Some(solution))
    }

    /// `None` if the matrix is singular.
    pub fn inverse(&self, scalars: impl Scalars<T>, control: &Control) -> Result<Option<Self>> {
        let n = self.square()?.height;
        self.solve(
            &Dense::from_fn(n, n, |i, j| if i == j { scalars.one() } else { T::default() }),
            scalars,
            control,
        )
    }

    pub fn determinant(&self, scalars: impl Scalars<T>, control: &Control) -> Result<T> {
        scalars.determinant(self.square()?, control)
    }

    /// The coefficients of `det(t - self)`, constant first.
    pub fn characteristic_polynomial(&self, scalars: impl Scalars<T>, control: &Control) -> Result<Vec<T>> {
        scalars.characteristic_polynomial(self.square()?, control)
    }

    fn square(&self) -> Result<&Self> {
        if self.height == self.width { Ok(self) } else { Err(Error::invalid("expected a square matrix")) }
    }
}

impl<T> Index<(usize, usize)> for Dense<T> {
    type Output = T;
    #[inline]
    fn index(&self, (i, j): (usize, usize)) -> &T {
        &self.entries[i * self.width + j]
    }
}

impl<T> IndexMut<(usize, usize)> for Dense<T> {
    #[inline]
    fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut T {
        &mut self.entries[i * self.width + j]
    }
}

//! Exact covariance matrices of regular Gaussian distributions.

use itertools::iproduct;

use crate::algebra::arith::Rat;
use crate::algebra::linalg::Dense;
use crate::algebra::{Error, Result};
use crate::control::Control;

/// A symmetric positive definite matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Covariance(Dense<Rat>);

impl Covariance {
    /// Fails with [`Error::Invalid`], which names the cause, if the matrix is no covariance matrix.
    pub fn new(matrix: Dense<Rat>, control: &Control) -> Result<Self> {
        let n = matrix.height();
        if matrix.width() != n {
            return Err(Error::invalid(format!(
                "a covariance matrix is square, not {n} by {}",
                matrix.width()
            )));
        }
        if let Some((i, j)) = iproduct!(0..n, 0..n).find(|&(i, j)| matrix[(i, j)] != matrix[(j, i)]) {
            let cause = format!("its entries for the variables {} and {} differ", i + 1, j + 1);
            return Err(Error::invalid(format!("the matrix is not symmetric: {cause}")));
        }
        let mut rest = matrix.clone();
        for k in 0..n {
            if !rest[(k, k)].is_positive() {
                let cause = format!("its leading principal minor of size {} is not positive", k + 1);
                return Err(Error::invalid(format!("the matrix is not positive definite: {cause}")));
            }
            condition_on(&mut rest, k, control)?;
        }
        Ok(Covariance(matrix))
    }

    pub fn matrix(&self) -> &Dense<Rat> {
        &self.0
    }

    /// The covariances of `left` with `right` conditional on `given`, which is disjoint from both.
    pub fn conditional(
        &self,
        left: &[usize],
        right: &[usize],
        given: &[usize],
        control: &Control,
    ) -> Result<Dense<Rat>> {
        let (rows, columns) = ([given, left].concat(), [given, right].concat());
        let mut block =
            Dense::from_fn(rows.len(), columns.len(), |i, j| self.0[(rows[i], columns[j])].clone());
        for k in 0..given.len() {
            condition_on(&mut block, k, control)?;
        }
        Ok(Dense::from_fn(left.len(), right.len(), |i, j| block[(given.len() + i, given.len() + j)].clone()))
    }

    pub fn is_independent(
        &self,
        left: &[usize],
        right: &[usize],
        given: &[usize],
        control: &Control,
    ) -> Result<bool> {
        Ok(self.conditional(left, right, given, control)?.entries().iter().all(Rat::is_zero))
    }
}

/// Replaces what lies below and to the right of the positive entry `(k, k)` by its Schur complement.
fn condition_on(matrix: &mut Dense<Rat>, k: usize, control: &Control) -> Result<()> {
    for i in k + 1..matrix.height() {
        control.check()?;
        let (pivot, row) = matrix.two_rows(k, i);
        if !row[k].is_zero() {
            let factor = &row[k] / &pivot[k];
            row.iter_mut().zip(pivot).skip(k + 1).for_each(|(entry, above)| *entry -= &factor * &*above);
        }
    }
    Ok(())
}

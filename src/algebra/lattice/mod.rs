//! Lattices in ZZ^n, each given by rows that span it: normal forms, kernels and gradings.
//!
//! Every function takes the number of columns, since a matrix may have no rows.

mod grading;
mod kernel;
mod normal_form;

pub use grading::{gradings, positive_grading, positive_orthogonal};
pub use kernel::{kernel, saturation, shorten};
pub use normal_form::{Hermite, Smith, hermite, hermite_with_transform, smith};

use super::arith::Int;

pub fn identity(size: usize) -> Vec<Vec<Int>> {
    (0..size).map(|i| (0..size).map(|j| Int::from(i64::from(i == j))).collect()).collect()
}

pub fn transpose(rows: &[Vec<Int>], columns: usize) -> Vec<Vec<Int>> {
    (0..columns).map(|j| rows.iter().map(|row| row[j].clone()).collect()).collect()
}

pub fn dot(a: &[Int], b: &[Int]) -> Int {
    a.iter().zip(b).filter(|(x, y)| !x.is_zero() && !y.is_zero()).map(|(x, y)| x * y).sum()
}

/// The product of two matrices, of which the second has this many columns.
pub fn product(a: &[Vec<Int>], b: &[Vec<Int>], columns: usize) -> Vec<Vec<Int>> {
    let combine = |factors: &Vec<Int>| {
        let mut sum = vec![Int::ZERO; columns];
        for (factor, row) in factors.iter().zip(b).filter(|(factor, _)| !factor.is_zero()) {
            sum.iter_mut().zip(row).for_each(|(entry, x)| *entry += factor * x);
        }
        sum
    };
    a.iter().map(combine).collect()
}

/// `rows[target] -= factor * rows[source]`, for two different rows.
fn subtract_row(rows: &mut [Vec<Int>], target: usize, factor: &Int, source: usize) {
    if factor.is_zero() {
        return;
    }
    let mut row = std::mem::take(&mut rows[target]);
    for (entry, x) in row.iter_mut().zip(&rows[source]).filter(|(_, x)| !x.is_zero()) {
        *entry -= factor * x;
    }
    rows[target] = row;
}

/// An integer nearest to `a / b`; of two, the one nearer to zero.
fn nearest_quotient(a: &Int, b: &Int) -> Int {
    let (quotient, remainder) = a.abs().div_rem_euclid(&b.abs());
    let rounded = if &remainder + &remainder > b.abs() { quotient + Int::ONE } else { quotient };
    if a.signum() == b.signum() { rounded } else { -rounded }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::algebra::poly::{Ground, PolyRing};
    use crate::control::Control;

    pub fn random_matrix(rows: usize, columns: usize, bound: i64, rng: &mut fastrand::Rng) -> Vec<Vec<Int>> {
        (0..rows).map(|_| (0..columns).map(|_| rng.i64(-bound..=bound).into()).collect()).collect()
    }

    #[test]
    fn normal_forms_and_kernels_agree() {
        let (mut rng, control) = (fastrand::Rng::with_seed(2), Control::unlimited());
        let is_unimodular = |u: &[Vec<Int>]| hermite(u, u.len(), &control).unwrap().rows == identity(u.len());
        for _ in 0..300 {
            let (m, n) = (rng.usize(0..6), rng.usize(0..6));
            let a = random_matrix(m, n, rng.i64(1..9), &mut rng);
            let (form, transform) = hermite_with_transform(&a, n, &control).unwrap();
            let rank = form.rows.len();
            assert!(is_unimodular(&transform));
            assert_eq!(product(&transform, &a, n)[..rank], form.rows);
            assert!(a.iter().all(|row| form.contains(row)));

            let Smith { invariants, left, right } = smith(&a, n, &control).unwrap();
            let mut diagonal = vec![vec![Int::ZERO; n]; m];
            (0..rank).for_each(|i| diagonal[i][i] = invariants[i].clone());
            assert_eq!(product(&product(&left, &a, n), &right, n), diagonal);
            assert!(is_unimodular(&left) && is_unimodular(&right));
            assert!(invariants.windows(2).all(|d| d[0].is_positive() && d[1].div_exact(&d[0]).is_some()));

            let null = hermite(&kernel(&a, n, &control).unwrap(), n, &control).unwrap();
            assert_eq!(null, hermite(&transpose(&right, n)[rank..], n, &control).unwrap());
            let saturated = hermite(&saturation(&a, n, &control).unwrap(), n, &control).unwrap();
            assert_eq!(saturated == form, invariants.iter().all(Int::is_one));
        }
    }

    #[test]
    fn gradings_are_found() {
        let (ring, control) = (PolyRing::grevlex(Ground::Rationals, 3), Control::unlimited());
        let weights = |text| positive_grading(&ring, &ring.parse_list(text), &control).unwrap();
        assert_eq!(weights("x0^3 - x1^2"), Some(vec![2, 3, 1]));
        assert_eq!(weights("x0*x1 - x2^2"), Some(vec![1, 1, 1]));
        assert_eq!(weights("x0*x1 - 1"), None);
        assert_eq!(gradings(&ring, &ring.parse_list("x0*x1 - x2^2"), &control).unwrap().len(), 2);
    }
}

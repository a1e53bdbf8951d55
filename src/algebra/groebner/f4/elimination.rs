//! The choice between elimination row by row and in bulk.
//!
//! Row by row is tried first. It is given up as soon as the work so far, projected to all the rows,
//! exceeds an estimate for the other method.

use super::dense::Plan;
use super::domain::{Domain, Rationals};
use super::kernel::{Kernel, LANES};
use super::matrix::{Matrix, Row};
use super::modular;
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::groebner::meter::{Attempt, Meter};

/// Remainders over QQ are shared among threads in so many parts.
const REMAINDER_PARTS: usize = 8;

/// A row with its own coefficients: a head, and then one for each column of the tail.
pub struct Reduced<V> {
    pub lead: u32,
    pub tail: Vec<u32>,
    pub values: Vec<V>,
}

/// The reduced echelon form of the targets modulo the reducers.
pub struct Echelon<V> {
    /// By decreasing leads.
    pub rows: Vec<Reduced<V>>,
    /// The indices of as many targets with the same span.
    pub origins: Vec<usize>,
}

/// Rows to reduce by the reducers of a matrix, with the coefficients that both refer to.
#[derive(Clone, Copy)]
pub struct System<'a, D: Domain> {
    pub domain: D,
    pub matrix: &'a Matrix,
    pub rows: &'a [Row],
    pub reducers: &'a [Vec<D::Value>],
    pub targets: &'a [Vec<D::Value>],
}

/// A domain with a faster way for large matrices.
pub trait Field: Domain {
    /// The rows of the [`Echelon`] form, of which there are known to be at most `rank`.
    fn echelon(system: &System<Self>, rank: usize, meter: &Meter) -> Attempt<Vec<Reduced<Self::Value>>>;

    /// The remainder of each row, none of which has a lead.
    fn remainders(system: &System<Self>, meter: &Meter) -> Attempt<Vec<Reduced<Self::Value>>>;
}

impl Field for PrimeField {
    fn echelon(system: &System<Self>, rank: usize, meter: &Meter) -> Attempt<Vec<Reduced<u64>>> {
        let estimate = |found: usize| dense_work(system, found.min(rank) + LANES / 2, found.min(rank));
        match system.sparse_echelon(rank, estimate, meter)? {
            Some(echelon) => Ok(echelon.rows),
            None => Plan::new(system.matrix, system.domain).probable_echelon(system, rank, meter),
        }
    }

    fn remainders(system: &System<Self>, meter: &Meter) -> Attempt<Vec<Reduced<u64>>> {
        match system.sparse_remainders(dense_work(system, system.rows.len(), 0), meter)? {
            Some(rows) => Ok(rows),
            None => Plan::new(system.matrix, system.domain).remainders(system, meter),
        }
    }
}

impl Field for Rationals {
    fn echelon(system: &System<Self>, rank: usize, meter: &Meter) -> Attempt<Vec<Reduced<Int>>> {
        let work = modular::estimated_work(system);
        match system.sparse_echelon(rank, |_| work, meter)? {
            Some(echelon) => Ok(echelon.rows),
            None => modular::echelon(system, rank, meter),
        }
    }

    fn remainders(system: &System<Self>, meter: &Meter) -> Attempt<Vec<Reduced<Int>>> {
        let work = system.matrix.sweep_work();
        let parts = system.rows.chunks(system.rows.len().div_ceil(REMAINDER_PARTS).max(1)).collect();
        let reduce = |rows, meter: &Meter| System { rows, ..*system }.sparse_remainders(u64::MAX, meter);
        Ok(meter.share(parts, work, reduce)?.into_iter().flatten().flatten().collect())
    }
}

/// The work of reducing so many rows in bulk, of which `rank` are independent.
pub fn dense_work(system: &System<PrimeField>, rows: usize, rank: usize) -> u64 {
    if !Kernel::supports(system.domain) {
        return u64::MAX;
    }
    let free = system.matrix.pivots.len() - system.matrix.reducers.len();
    let batch = system.matrix.sweep_work() + ((rank / 2 + 4 * LANES) * free) as u64;
    batch.saturating_mul(rows.div_ceil(LANES) as u64)
}

//! The echelon form of a matrix over QQ, found modulo primes and then proven.
//!
//! One prime picks independent targets. Their echelon form `N` is lifted from further primes, and it is
//! checked exactly that the targets reduce to zero by the reducers and `N`. Then their span lies in that
//! of `N`, and it is no smaller, as a rank can only drop modulo a prime. If the rank is the greatest
//! possible, the independent targets span the others, and only they need the check.
//!
//! So every row that F4 keeps is exact and lies in the ideal, whether or not that is homogeneous.

use itertools::Itertools;

use super::dense::Plan;
use super::domain::Rationals;
use super::elimination::{Echelon, Reduced, System, dense_work};
use super::height::remainder_bits;
use super::kernel::LANES;
use super::lift::{Images, Lift, PRIME_BITS, primes};
use super::matrix::{Matrix, Row};
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::groebner::meter::{Attempt, Meter};

/// The fixed work for each prime.
const PRIME_WORK: u64 = 10_000;
/// A proof tends to need about this many times the bits of the largest head.
const PROOF_GROWTH: u64 = 8;
/// The rows of a proof go in so many parts, each of which is reduced exactly if that promises to be faster.
const EXACT_PARTS: usize = 4;

pub fn estimated_work(system: &System<Rationals>) -> u64 {
    let rows =
        system.matrix.reducers.iter().chain(system.rows).map(|row| &system.reducers[row.source as usize]);
    let bits = rows.map(|values| if values[0].is_one() { 0 } else { values[0].bits() }).max().unwrap_or(0);
    let numbers = system.matrix.entries.len();
    let batches = system.rows.len().div_ceil(LANES) as u64;
    let each = PRIME_WORK + numbers as u64 * (5 + bits / 100) + batches * system.matrix.sweep_work();
    each.saturating_mul(8 + PROOF_GROWTH * bits / PRIME_BITS)
}

/// The polynomials of which the system has multiples.
fn sources(system: &System<Rationals>) -> Vec<usize> {
    system
        .matrix
        .reducers
        .iter()
        .chain(system.rows)
        .map(|row| row.source as usize)
        .sorted_unstable()
        .dedup()
        .collect()
}

/// The targets and reducers of `system` must have one list of coefficients.
pub fn echelon(system: &System<Rationals>, rank: usize, meter: &Meter) -> Attempt<Vec<Reduced<Int>>> {
    let mut primes = primes();
    loop {
        let Some((rows, independent)) = search(system, rank, &mut primes, meter)? else { continue };
        let checked = if rows.len() >= rank { &independent } else { system.rows };
        if spans(&System { rows: checked, ..*system }, &rows, meter)? {
            return Ok(rows);
        }
    }
}

type Candidate = (Vec<Reduced<Int>>, Vec<Row>);

/// A likely echelon form, and as many independent targets. `None` if a prime turns out to be unlucky.
fn search(
    system: &System<Rationals>,
    rank: usize,
    primes: &mut impl Iterator<Item = PrimeField>,
    meter: &Meter,
) -> Attempt<Option<Candidate>> {
    let solver = Solver::new(system, rank, primes, meter)?;
    let independent: Vec<Row> = solver.first.origins.iter().map(|&i| system.rows[i].clone()).collect();
    let mut lift = Lift::new(solver.field, &solver.first.rows);
    while !lift.advance(meter)? {
        let count = 2 + lift.primes() / 8;
        meter.control.progress(|| {
            format!("Gröbner basis: lifting {} rows from {} primes", independent.len(), lift.primes())
        });
        for (field, image) in
            solver.solve(&independent, rank, primes.by_ref().take(count).collect(), meter)?
        {
            if !lift.push(field, &image.rows) {
                return Ok(None);
            }
        }
    }
    Ok(Some((lift.into_rows(), independent)))
}

/// Whether every target reduces to zero by the reducers together with `rows`. In a profile, this is the proof.
#[inline(never)]
fn spans(system: &System<Rationals>, rows: &[Reduced<Int>], meter: &Meter) -> Attempt<bool> {
    let mut values = vec![Vec::new(); system.reducers.len()];
    sources(system).into_iter().for_each(|i| values[i].clone_from(&system.reducers[i]));
    let matrix = system.matrix.with_reducers(rows.iter().map(|row| (row.lead, &row.tail[..])), values.len());
    values.extend(rows.iter().map(|row| row.values.clone()));
    let system = &System { matrix: &matrix, reducers: &values, targets: &values, ..*system };

    let mut primes = primes();
    let solver = Solver::new(system, 1, &mut primes, meter)?;
    if !solver.first.rows.is_empty() {
        return Ok(false);
    }
    // A remainder is zero once it vanishes modulo more than its numerator can be.
    let mut missing = (remainder_bits(system, meter)? / PRIME_BITS) as usize;
    let work = solver.work.saturating_mul(missing as u64) / EXACT_PARTS as u64;
    let parts = system.rows.chunks(system.rows.len().div_ceil(EXACT_PARTS).max(1)).collect_vec();
    let exactly = |rows, meter: &Meter| System { rows, ..*system }.sparse_echelon(1, |_| work, meter);
    let mut open = Vec::new();
    for (outcome, rows) in meter.share(parts.clone(), work, exactly)?.into_iter().zip(parts) {
        match outcome {
            Some(exact) if !exact.rows.is_empty() => return Ok(false),
            Some(_) => {}
            None => open.extend_from_slice(rows),
        }
    }
    while missing > 0 && !open.is_empty() {
        meter
            .control
            .progress(|| format!("Gröbner basis: proving {} rows, {missing} primes to go", rows.len()));
        let images = solver.solve(&open, 1, primes.by_ref().take(missing.min(32)).collect(), meter)?;
        if images.iter().any(|(_, image)| !image.rows.is_empty()) {
            return Ok(false);
        }
        missing -= images.len();
    }
    Ok(true)
}

/// Exact elimination of one matrix modulo many primes, by the method that suited the first.
struct Solver<'a> {
    matrix: &'a Matrix,
    images: Images<'a>,
    plan: Option<Plan<'a>>,
    field: PrimeField,
    first: Echelon<u64>,
    /// What the first prime took.
    work: u64,
}

impl<'a> Solver<'a> {
    fn new(
        system: &System<'a, Rationals>,
        rank: usize,
        primes: &mut impl Iterator<Item = PrimeField>,
        meter: &Meter,
    ) -> Attempt<Self> {
        let (matrix, images, mut start) =
            (system.matrix, Images::new(system.reducers, sources(system)), meter.left());
        meter.spend(PRIME_WORK + images.work())?;
        let usable = primes.find_map(|field| Some((field, images.modulo(field)?)));
        let (field, values) = usable.ok_or_else(super::lift::out_of_primes)?;
        let image = System { domain: field, matrix, rows: system.rows, reducers: &values, targets: &values };
        let estimate = |found: usize| dense_work(&image, image.rows.len(), found.min(rank));
        let (first, plan) = match image.sparse_echelon(rank, estimate, meter)? {
            Some(first) => (first, None),
            None => {
                start = meter.left().saturating_add(images.work());
                let plan = Plan::new(matrix, field);
                (plan.echelon(&image, rank, meter)?, Some(plan.on_one_thread()))
            }
        };
        Ok(Solver { matrix, images, plan, field, first, work: start - meter.left() })
    }

    /// Leaves out the primes that divide a head.
    fn solve(
        &self,
        rows: &[Row],
        rank: usize,
        fields: Vec<PrimeField>,
        meter: &Meter,
    ) -> Attempt<Vec<(PrimeField, Echelon<u64>)>> {
        if fields.is_empty() {
            return Err(super::lift::out_of_primes().into());
        }
        let images = meter.share(fields, self.work, |field, meter| {
            meter.spend(PRIME_WORK + self.images.work())?;
            let Some(values) = &self.images.modulo(field) else { return Ok(None) };
            let image =
                System { domain: field, matrix: self.matrix, rows, reducers: values, targets: values };
            let echelon = match &self.plan {
                Some(plan) => Some(plan.echelon(&image, rank, meter)?),
                None => image.sparse_echelon(rank, |_| u64::MAX, meter)?,
            };
            Ok(echelon.map(|echelon| (field, echelon)))
        })?;
        Ok(images.into_iter().flatten().collect())
    }
}

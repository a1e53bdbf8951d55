//! Elimination modulo a small prime, on many rows at once and on all threads.
//!
//! The rows go through the reducers in batches, and what is left of them in the free columns is brought
//! to echelon form. Most targets reduce to zero, so it is enough to reduce random combinations of them
//! until several in a row give nothing new (Monagan and Pearce, 2015). The result is the unique reduced
//! echelon form, so it depends on neither the random numbers nor the threads.

use std::ops::Range;

use rayon::prelude::*;

use super::elimination::{Echelon, Reduced, System};
use super::kernel::{Cell, GROUP, Kernel, LANES};
use super::matrix::{Matrix, NONE, Row};
use super::sweep::Sweep;
use crate::algebra::arith::PrimeField;
use crate::algebra::groebner::meter::{Attempt, Meter};
use crate::control::{Control, Stop};

/// Random combinations miss a row with a probability below 2 to the minus this, which
/// keeps a run of up to 2^24 searches below 2^-64.
const CONFIDENCE_BITS: f64 = 89.0;
/// The fewest targets that are combined on their own.
const FIRST_ROWS: usize = 200;
/// Batches with less work than this are not worth a thread.
const PARALLEL_BATCH: u64 = 100_000;

/// What does not depend on the coefficients, nor on the prime beyond its size.
pub struct Plan<'a> {
    sweep: Sweep<'a>,
    /// The columns that no reducer leads.
    free: Vec<u32>,
    width: usize,
}

impl<'a> Plan<'a> {
    pub fn new(matrix: &'a Matrix, field: PrimeField) -> Self {
        let free = (0..).zip(&matrix.pivots).filter(|(_, pivot)| **pivot == NONE).map(|(c, _)| c).collect();
        let is_heavy = matrix.sweep_work() >= PARALLEL_BATCH;
        let width = if is_heavy { rayon::current_num_threads() } else { 1 };
        Plan { sweep: Sweep::of_reducers(matrix, Kernel::new(field).group()), free, width }
    }

    /// For callers that share out the threads themselves.
    pub fn on_one_thread(self) -> Self {
        Plan { width: 1, ..self }
    }

    /// The echelon form, from the targets themselves.
    pub fn echelon(&self, system: &System<PrimeField>, rank: usize, meter: &Meter) -> Attempt<Echelon<u64>> {
        let batches: Vec<&[Row]> = system.rows.chunks(LANES).collect();
        let load = |batch: usize, cells: &mut [Cell]| Ok(load_rows(system, batches[batch], cells));
        let (mut span, mut spaces) = (self.span(system), self.spaces(system, 0, batches.len()));
        self.search(
            system,
            (&mut span, &mut spaces),
            batches.len(),
            &load,
            |span| span.leads.len() >= rank,
            meter,
        )?;
        drop(spaces);
        self.finish(span, meter.control)
    }

    /// The echelon form, from random combinations of the targets.
    pub fn probable_echelon(
        &self,
        system: &System<PrimeField>,
        rank: usize,
        meter: &Meter,
    ) -> Attempt<Vec<Reduced<u64>>> {
        let (kernel, p, control) =
            (Kernel::new(system.domain), system.domain.characteristic(), meter.control);
        let (columns, enough) =
            (system.matrix.pivots.len(), (CONFIDENCE_BITS / (p as f64).log2()).ceil() as usize);
        if system.rows.len() <= LANES + enough {
            return Ok(self.echelon(system, rank, meter)?.rows);
        }
        let (mut span, mut spaces) = (self.span(system), self.spaces(system, system.rows.len(), usize::MAX));
        let mut seeds = fastrand::Rng::with_seed(control.rng().u64(..) ^ system.matrix.entries.len() as u64);
        // The first targets reach few reducers and tend to give most of the rank, so they go first, alone.
        let mut done = 0;
        while done < system.rows.len() && span.leads.len() < rank {
            let size = done.max(FIRST_ROWS).max(system.rows.len() / 32);
            let rows = &system.rows[done..];
            let rows = if rows.len() < 2 * size { rows } else { &rows[..size] };
            let (tails, seed) =
                (Sweep::of_tails(&system.matrix.entries, rows, columns, kernel.group()), seeds.u64(..));
            let load = |batch: usize, cells: &mut [Cell]| {
                let mut rng = fastrand::Rng::with_seed(seed.wrapping_add(batch as u64)).fork();
                for (i, row) in rows.iter().enumerate() {
                    let factors = Cell(std::array::from_fn(|_| rng.u64(..p)));
                    cells[columns + i] = factors;
                    kernel.subtract(cells, &[row.lead], &[&system.targets[row.source as usize]], &[factors]);
                }
                tails.run(&kernel, system.targets, cells, control)
            };
            span.misses = 0;
            let is_complete = |span: &Span| span.leads.len() >= rank || span.misses >= enough;
            self.search(system, (&mut span, &mut spaces), usize::MAX, &load, is_complete, meter)?;
            done += rows.len();
        }
        drop(spaces);
        Ok(self.finish(span, control)?.rows)
    }

    fn span(&self, system: &System<PrimeField>) -> Span {
        Span::new(Kernel::new(system.domain), self.free.len())
    }

    /// The remainder of each target, none of which has a lead.
    pub fn remainders(&self, system: &System<PrimeField>, meter: &Meter) -> Attempt<Vec<Reduced<u64>>> {
        let (control, mut remainders) = (meter.control, Vec::new());
        let batches: Vec<&[Row]> = system.rows.chunks(LANES).collect();
        let mut spaces = self.spaces(system, 0, batches.len());
        for wave in batches.chunks(self.width) {
            let parts = in_parallel(&mut spaces[..wave.len()], |i, cells| {
                let work = load_rows(system, wave[i], cells);
                let (block, swept) = self.pass(system, cells, control)?;
                let row = |(lane, row): (usize, &Row)| {
                    let entries = block.iter().map(|cell| system.domain.reduce(cell.0[lane]));
                    self.sparse_row(NONE, system.targets[row.source as usize][0], entries, 0)
                };
                Ok((wave[i].iter().enumerate().map(row).collect::<Vec<_>>(), work + swept))
            })?;
            for (rows, work) in parts {
                meter.spend(work)?;
                remainders.extend(rows);
            }
        }
        Ok(remainders)
    }

    fn spaces(&self, system: &System<PrimeField>, spare: usize, batches: usize) -> Vec<Vec<Cell>> {
        (0..self.width.min(batches))
            .map(|_| vec![Cell::default(); system.matrix.pivots.len() + spare])
            .collect()
    }

    /// Reduces the rows in `cells`, and moves out their free columns.
    fn pass(
        &self,
        system: &System<PrimeField>,
        cells: &mut [Cell],
        control: &Control,
    ) -> Result<(Vec<Cell>, u64), Stop> {
        let work = self.sweep.run(&Kernel::new(system.domain), system.reducers, cells, control)?;
        let block = self.free.iter().map(|&column| cells[column as usize]).collect();
        cells.fill(Cell::default());
        Ok((block, work + 8 * cells.len() as u64))
    }

    /// Adds batches of rows to the span, until it is complete.
    fn search(
        &self,
        system: &System<PrimeField>,
        (span, spaces): (&mut Span, &mut [Vec<Cell>]),
        batches: usize,
        load: &(impl Fn(usize, &mut [Cell]) -> Result<u64, Stop> + Sync),
        is_complete: impl Fn(&Span) -> bool,
        meter: &Meter,
    ) -> Attempt<()> {
        let control = meter.control;
        for first in (0..batches).step_by(self.width) {
            let known = span.batches.len();
            let blocks = in_parallel(&mut spaces[..self.width.min(batches - first)], |i, cells| {
                let work = load(first + i, cells)?;
                let (mut block, swept) = self.pass(system, cells, control)?;
                span.reduce(&mut block, 0..known);
                Ok((block, work + swept))
            })?;
            for (batch, (mut block, work)) in (first..).zip(blocks) {
                span.reduce(&mut block, known..span.batches.len());
                span.extend(block, batch * LANES);
                meter.spend(work + ((span.leads.len() + 4 * LANES) * self.free.len()) as u64)?;
                if is_complete(span) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn finish(&self, span: Span, control: &Control) -> Attempt<Echelon<u64>> {
        let mut rows = Vec::with_capacity(span.leads.len());
        for wave in (0..span.batches.len()).collect::<Vec<_>>().chunks_mut(self.width) {
            control.check()?;
            rows.extend(
                in_parallel(wave, |_, batch| Ok(self.finished_rows(&span, *batch)))?.into_iter().flatten(),
            );
        }
        rows.sort_unstable_by_key(|row| row.lead);
        Ok(Echelon { rows, origins: span.origins })
    }

    /// The rows of one batch, reduced by those that were found later.
    fn finished_rows(&self, span: &Span, batch: usize) -> Vec<Reduced<u64>> {
        let (members, mut block) = (span.batches[batch].clone(), vec![Cell::default(); self.free.len()]);
        for (lane, row) in span.rows[members.clone()].iter().enumerate() {
            block.iter_mut().zip(row).for_each(|(cell, &value)| cell.0[lane] = value);
        }
        span.reduce(&mut block, batch + 1..span.batches.len());
        let row = |(lane, &lead): (usize, &usize)| {
            let entries = block[lead + 1..].iter().map(|cell| span.kernel.field.reduce(cell.0[lane]));
            self.sparse_row(self.free[lead], 1, entries, lead + 1)
        };
        span.leads[members].iter().enumerate().map(row).collect()
    }

    /// From the entries in the free columns from the `first` on.
    fn sparse_row(
        &self,
        lead: u32,
        head: u64,
        entries: impl Iterator<Item = u64>,
        first: usize,
    ) -> Reduced<u64> {
        let mut row = Reduced { lead, tail: Vec::new(), values: vec![head] };
        for (value, &column) in entries.zip(&self.free[first..]).filter(|entry| entry.0 != 0) {
            row.tail.push(column);
            row.values.push(value);
        }
        row.values.shrink_to_fit();
        row
    }
}

fn in_parallel<S: Send, T: Send>(
    states: &mut [S],
    job: impl Fn(usize, &mut S) -> Result<T, Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    match states {
        [state] => Ok(vec![job(0, state)?]),
        _ => states.par_iter_mut().enumerate().map(|(i, state)| job(i, state)).collect(),
    }
}

/// Puts one row in each lane, and returns the work done.
fn load_rows(system: &System<PrimeField>, rows: &[Row], cells: &mut [Cell]) -> u64 {
    for (lane, row) in rows.iter().enumerate() {
        let (values, tail) = (&system.targets[row.source as usize], &system.matrix.entries[row.tail.clone()]);
        if row.lead != NONE {
            cells[row.lead as usize].0[lane] = values[0];
        }
        tail.iter().zip(&values[1..]).for_each(|(&column, &value)| cells[column as usize].0[lane] = value);
    }
    rows.iter().map(|row| row.tail.len() as u64).sum()
}

/// Independent monic rows on the free columns. None holds a lead of its own batch or of an earlier one.
struct Span {
    kernel: Kernel,
    /// `0, 1, 2, ...`, as the kernel wants a list of columns.
    columns: Vec<u32>,
    rows: Vec<Vec<u64>>,
    leads: Vec<usize>,
    origins: Vec<usize>,
    batches: Vec<Range<usize>>,
    /// How many rows have been dependent since the last new one.
    misses: usize,
}

impl Span {
    fn new(kernel: Kernel, columns: usize) -> Self {
        let columns = (0..columns as u32).collect();
        Span { kernel, columns, rows: vec![], leads: vec![], origins: vec![], batches: vec![], misses: 0 }
    }

    fn reduce(&self, block: &mut [Cell], batches: Range<usize>) {
        let size = self.kernel.group();
        for batch in &self.batches[batches] {
            for (rows, leads) in
                self.rows[batch.clone()].chunks(size).zip(self.leads[batch.clone()].chunks(size))
            {
                let (mut factors, mut active) = ([Cell::default(); GROUP], Vec::with_capacity(GROUP));
                let first = leads.iter().copied().min().unwrap_or(0);
                for (row, &lead) in rows.iter().zip(leads) {
                    factors[active.len()] = self.kernel.reduced(&block[lead]);
                    if !factors[active.len()].is_zero() {
                        active.push(&row[first..]);
                    }
                }
                self.kernel.subtract(block, &self.columns[first..], &active, &factors);
            }
        }
    }

    /// Gauss-Jordan elimination among the lanes of a reduced block, whose first row has this origin.
    fn extend(&mut self, mut block: Vec<Cell>, origin: usize) {
        let (field, start, mut pivots) = (self.kernel.field, self.rows.len(), Vec::new());
        let monic = |block: &[Cell], lane: usize, inverse: u64| -> Vec<u64> {
            block.iter().map(|cell| field.reduce(field.reduce(cell.0[lane]) * inverse)).collect()
        };
        for lane in 0..LANES {
            let Some(lead) = block.iter().position(|cell| field.reduce(cell.0[lane]) != 0) else {
                self.misses += 1;
                continue;
            };
            let mut factors = self.kernel.reduced(&block[lead]);
            let inverse = field.inverse(std::mem::take(&mut factors.0[lane]));
            let row = monic(&block[lead..], lane, inverse);
            self.kernel.subtract(&mut block, &self.columns[lead..], &[&row], &[factors]);
            pivots.push((lane, inverse));
            self.leads.push(lead);
            self.origins.push(origin + lane);
            self.misses = 0;
        }
        if !pivots.is_empty() {
            self.rows.extend(pivots.into_iter().map(|(lane, inverse)| monic(&block, lane, inverse)));
            self.batches.push(start..self.rows.len());
        }
    }
}

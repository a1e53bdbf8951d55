//! One pass of interleaved rows through the reducers of a matrix.
//!
//! Rows that share their columns are applied in groups, which saves most loads and stores. Each member
//! first applies alone the part of its tail that the factors of later members depend on.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::kernel::{Cell, GROUP, Kernel};
use super::matrix::{Matrix, Row};
use crate::control::{Control, Stop};

/// The work of reading the factors of one row.
pub const ROW_WORK: u64 = 30;

/// The kernel takes a group in parts, one after another while its cells are in the cache.
const LARGEST_GROUP: usize = 64;

/// The order of the subtractions. It depends on the shape of the rows alone.
pub struct Sweep<'a> {
    entries: &'a [u32],
    steps: Vec<Step<'a>>,
}

struct Step<'a> {
    row: &'a Row,
    /// The cell that holds the factors of the row.
    cell: usize,
    /// The length of the part of the tail that is applied alone.
    alone: usize,
    /// For the last of a group, the steps of its members.
    group: SmallVec<[u32; GROUP]>,
}

impl<'a> Sweep<'a> {
    /// Cancels every column that a reducer leads.
    pub fn of_reducers(matrix: &'a Matrix, group: usize) -> Self {
        let rows = matrix.pivots.iter().filter_map(|&pivot| matrix.reducers.get(pivot as usize));
        Sweep::new(&matrix.entries, rows.map(|row| (row, row.lead as usize)), group)
    }

    /// Subtracts the tail of row `i` with the factors in cell `first + i`, beyond the columns.
    pub fn of_tails(entries: &'a [u32], rows: &'a [Row], first: usize, group: usize) -> Self {
        Sweep::new(entries, rows.iter().zip(first..), group)
    }

    fn new(entries: &'a [u32], rows: impl Iterator<Item = (&'a Row, usize)>, size: usize) -> Self {
        let step =
            |(row, cell): (&'a Row, usize)| Step { row, cell, alone: row.tail.len(), group: SmallVec::new() };
        let mut sweep = Sweep { entries, steps: rows.map(step).collect() };
        let mut open = FxHashMap::<usize, SmallVec<[u32; GROUP]>>::default();
        for i in 0..sweep.steps.len() {
            let row = sweep.steps[i].row;
            if row.is_shared {
                let group = open.entry(row.tail.end).or_default();
                let is_unlike = |first: u32| {
                    sweep.steps[first as usize].alone.abs_diff(row.tail.len()) > row.tail.len() / 16
                };
                if group.len() % size == 0
                    && group.first().is_some_and(|&first| group.len() >= LARGEST_GROUP || is_unlike(first))
                {
                    sweep.close(std::mem::take(group));
                }
                group.push(i as u32);
            }
        }
        open.into_values().for_each(|group| sweep.close(group));
        sweep
    }

    fn close(&mut self, group: SmallVec<[u32; GROUP]>) {
        let [_, .., last] = group[..] else { return };
        // A tail lies beyond its lead, so the part that all have in common holds no lead of the group.
        let common = group.iter().map(|&i| self.steps[i as usize].alone).min().unwrap_or(0);
        group.iter().for_each(|&i| self.steps[i as usize].alone -= common);
        self.steps[last as usize].group = group;
    }

    /// Returns the work done. The cells of the factors are left reduced.
    pub fn run(
        &self,
        kernel: &Kernel,
        values: &[Vec<u64>],
        cells: &mut [Cell],
        control: &Control,
    ) -> Result<u64, Stop> {
        let (mut work, mut factors, size) = (0, [Cell::default(); GROUP], kernel.group());
        for step in &self.steps {
            control.check()?;
            let (columns, own) = self.entries[step.row.tail.clone()].split_at(step.alone);
            if !cells[step.cell].is_zero() {
                cells[step.cell] = kernel.reduced(&cells[step.cell]);
                factors[0] = cells[step.cell];
                kernel.subtract(cells, columns, &[&values[step.row.source as usize][1..]], &factors);
                work += ROW_WORK + (step.alone + step.row.tail.len()) as u64;
            }
            let mut rows = SmallVec::<[&[u64]; GROUP]>::new();
            for member in step.group.iter().map(|&i| &self.steps[i as usize]) {
                if !cells[member.cell].is_zero() {
                    factors[rows.len()] = cells[member.cell];
                    rows.push(&values[member.row.source as usize][1 + member.alone..]);
                }
                if rows.len() == size {
                    kernel.subtract(cells, own, &rows, &factors);
                    rows.clear();
                }
            }
            kernel.subtract(cells, own, &rows, &factors);
        }
        Ok(work + self.steps.len() as u64 * 4)
    }
}

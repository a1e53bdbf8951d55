//! Exact elimination one row at a time, visiting only the columns that the row reaches.

use std::mem::take;

use super::domain::Domain;
use super::elimination::{Echelon, Reduced, System};
use super::matrix::{NONE, Row};
use crate::algebra::groebner::meter::{Attempt, Meter};

/// The work that is allowed before another method is considered.
const GRACE: u64 = 30_000;

/// Typically one row in so many has a new lead.
const USUAL_SURPLUS: usize = 8;
const SAMPLES: usize = 6;

/// The rows with new leads that have been found so far.
struct Found<V> {
    rows: Vec<Reduced<V>>,
    /// For each column, the row that it leads; empty if none can be found.
    pivots: Vec<u32>,
}

impl<D: Domain> System<'_, D> {
    /// The remainder of each row; `None` if that promises to take more work than `rival`.
    pub fn sparse_remainders(&self, rival: u64, meter: &Meter) -> Attempt<Option<Vec<Reduced<D::Value>>>> {
        let mut sum = Accumulator::new(self.domain, self.matrix.pivots.len());
        let (none, start) = (Found { rows: Vec::new(), pivots: Vec::new() }, meter.left());
        let remainder = |(done, row)| {
            let allowance = self.allowance(done, start - meter.left(), rival);
            meter.within(allowance, |meter| self.reduce_target(row, &none, &mut sum, meter))
        };
        self.rows.iter().enumerate().map(remainder).collect()
    }

    /// What the next row may take, if the rows that are left are to take less than `rival` at this rate.
    fn allowance(&self, done: usize, spent: u64, rival: u64) -> u64 {
        let grace = GRACE + self.matrix.sweep_work() / 8;
        let share = (rival / (self.rows.len() - done) as u64).saturating_mul(done as u64 + 1);
        share.max(grace).saturating_sub(spent)
    }

    /// The echelon form, which ends at `rank` rows. `None` if it promises to take more work than `rival`
    /// estimates for the rank that is to be expected.
    pub fn sparse_echelon(
        &self,
        rank: usize,
        rival: impl Fn(usize) -> u64,
        meter: &Meter,
    ) -> Attempt<Option<Echelon<D::Value>>> {
        let (columns, start) = (self.matrix.pivots.len(), meter.left());
        let mut sum = Accumulator::new(self.domain, columns);
        let (mut found, mut origins) = (Found { rows: Vec::new(), pivots: vec![NONE; columns] }, Vec::new());
        let usual_rank = self.rows.len() / USUAL_SURPLUS;
        // The first rows are the cheapest, so a sample tells more.
        let samples = (self.rows.len() / 32).min(SAMPLES) * usize::from(self.matrix.sweep_work() > GRACE);
        let sample = |meter: &Meter| {
            let mut rows = (0..samples).map(|i| &self.rows[(2 * i + 1) * self.rows.len() / (2 * samples)]);
            rows.try_for_each(|row| self.reduce_target(row, &found, &mut sum, meter).map(drop))
        };
        if samples > 0
            && meter.within(rival(usual_rank) / (self.rows.len() / samples) as u64, sample)?.is_none()
        {
            return Ok(None);
        }
        for (done, target) in self.rows.iter().enumerate() {
            let expected = usual_rank.max(2 * found.rows.len()).min(self.rows.len());
            let allowance = self.allowance(done, start - meter.left(), rival(expected));
            let reduced =
                meter.within(allowance, |meter| self.reduce_target(target, &found, &mut sum, meter))?;
            let Some(mut row) = reduced else { return Ok(None) };
            if !row.tail.is_empty() {
                row.lead = row.tail.remove(0);
                row.values.remove(0);
                self.domain.normalise(&mut row.values);
                found.pivots[row.lead as usize] = found.rows.len() as u32;
                found.rows.push(row);
                origins.push(done);
                if found.rows.len() == rank {
                    break;
                }
            }
        }

        // A row holds no lead of an earlier one, so the last is already reduced.
        for i in (0..found.rows.len()).rev() {
            let Reduced { lead, tail, values } = &found.rows[i];
            if tail.iter().any(|&column| found.pivots[column as usize] != NONE) {
                sum.load(tail, &values[1..]);
                let mut row = self.reduce(values[0].clone(), &found, &mut sum, meter)?;
                self.domain.normalise(&mut row.values);
                found.rows[i] = Reduced { lead: *lead, ..row };
            }
        }
        found.rows.sort_unstable_by_key(|row| row.lead);
        Ok(Some(Echelon { rows: found.rows, origins }))
    }

    fn reduce_target(
        &self,
        row: &Row,
        found: &Found<D::Value>,
        sum: &mut Accumulator<D>,
        meter: &Meter,
    ) -> Attempt<Reduced<D::Value>> {
        let values = &self.targets[row.source as usize];
        sum.load(&self.matrix.entries[row.tail.clone()], &values[1..]);
        if row.lead == NONE {
            return self.reduce(values[0].clone(), found, sum, meter);
        }
        sum.load(&[row.lead], values);
        self.reduce(D::Value::default(), found, sum, meter)
    }

    /// Empties the accumulator into a row without a lead. `head` is scaled along with it.
    fn reduce(
        &self,
        head: D::Value,
        found: &Found<D::Value>,
        sum: &mut Accumulator<D>,
        meter: &Meter,
    ) -> Attempt<Reduced<D::Value>> {
        let (domain, matrix) = (self.domain, self.matrix);
        let mut row = Reduced { lead: NONE, tail: Vec::new(), values: vec![head] };
        while let Some((column, entry)) = sum.pop() {
            let (tail, values) = if let Some(reducer) = matrix.reducers.get(matrix.pivots[column] as usize) {
                (&matrix.entries[reducer.tail.clone()], &self.reducers[reducer.source as usize])
            } else if let Some(new) = found.pivots.get(column).and_then(|&i| found.rows.get(i as usize)) {
                (&new.tail[..], &new.values)
            } else {
                row.tail.push(column as u32);
                row.values.push(entry);
                continue;
            };
            let (scale, factor) = domain.cancel(entry, &values[0]);
            if let Some(scale) = scale {
                row.values.iter_mut().for_each(|value| domain.scale(value, &scale));
                let count = row.values.len() as u64 + sum.scale(&scale);
                meter.spend(count * domain.cost(&factor, &scale))?;
            }
            meter.spend((5 + tail.len() as u64) * domain.cost(&factor, &values[tail.len()]))?;
            sum.add_multiple(&factor, tail, &values[1..]);
        }
        Ok(row)
    }
}

/// A dense row, with two levels of bits that mark the columns in use.
struct Accumulator<D: Domain> {
    domain: D,
    values: Vec<D::Value>,
    used: Vec<u64>,
    used_words: Vec<u64>,
    /// No word of `used_words` before this one has a bit.
    cursor: usize,
}

impl<D: Domain> Accumulator<D> {
    fn new(domain: D, columns: usize) -> Self {
        let (used, used_words) = (vec![0; columns.div_ceil(64)], vec![0; columns.div_ceil(64 * 64)]);
        Accumulator { domain, values: vec![D::Value::default(); columns], used, used_words, cursor: 0 }
    }

    #[inline]
    fn entry(&mut self, column: u32) -> &mut D::Value {
        let column = column as usize;
        self.used[column / 64] |= 1 << (column % 64);
        self.used_words[column / (64 * 64)] |= 1 << (column / 64 % 64);
        &mut self.values[column]
    }

    fn load(&mut self, columns: &[u32], values: &[D::Value]) {
        self.cursor = 0;
        columns.iter().zip(values).for_each(|(&column, value)| self.entry(column).clone_from(value));
    }

    /// The columns must lie beyond the last one popped.
    #[inline]
    fn add_multiple(&mut self, factor: &D::Value, columns: &[u32], values: &[D::Value]) {
        let domain = self.domain;
        for (&column, value) in columns.iter().zip(values) {
            domain.add_product(self.entry(column), factor, value);
        }
    }

    /// Returns the number of entries.
    fn scale(&mut self, factor: &D::Value) -> u64 {
        let mut count = 0;
        for (i, &words) in self.used_words.iter().enumerate() {
            for word in bits(words).map(|bit| 64 * i + bit) {
                count += u64::from(self.used[word].count_ones());
                bits(self.used[word])
                    .for_each(|bit| self.domain.scale(&mut self.values[64 * word + bit], factor));
            }
        }
        count
    }

    /// Removes the first nonzero entry.
    #[inline]
    fn pop(&mut self) -> Option<(usize, D::Value)> {
        loop {
            let words = self.used_words.get_mut(self.cursor)?;
            if *words == 0 {
                self.cursor += 1;
                continue;
            }
            let word = 64 * self.cursor + words.trailing_zeros() as usize;
            let used = &mut self.used[word];
            let column = 64 * word + used.trailing_zeros() as usize;
            *used &= *used - 1;
            *words &= *words - u64::from(*used == 0);
            let value = self.domain.settle(take(&mut self.values[column]));
            if value != D::Value::default() {
                return Some((column, value));
            }
        }
    }
}

fn bits(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

//! Exact elimination one row at a time, visiting only the columns that the row reaches.

use std::mem::take;

use super::domain::Domain;
use super::matrix::{Matrix, NONE, Row};
use crate::algebra::groebner::meter::{Attempt, Meter};

/// A row with its own coefficients: a head, and then one for each column of the tail.
pub struct Reduced<V> {
    pub lead: u32,
    pub tail: Vec<u32>,
    pub values: Vec<V>,
}

/// A matrix with the coefficients that its rows refer to.
pub struct System<'a, D: Domain> {
    pub domain: D,
    pub matrix: &'a Matrix,
    pub reducers: &'a [Vec<D::Value>],
    pub targets: &'a [Vec<D::Value>],
}

/// The rows with new leads that have been found so far.
struct Echelon<V> {
    rows: Vec<Reduced<V>>,
    /// For each column, the row that it leads; empty while there is none.
    pivots: Vec<u32>,
}

impl<D: Domain> System<'_, D> {
    /// The remainder of each target, none of which has a lead.
    pub fn remainders(&self, meter: &Meter) -> Attempt<Vec<Reduced<D::Value>>> {
        let mut sum = Accumulator::new(self.domain, self.matrix.pivots.len());
        let none = Echelon { rows: Vec::new(), pivots: Vec::new() };
        self.matrix.targets.iter().map(|row| self.reduce_target(row, &none, &mut sum, meter)).collect()
    }

    /// The reduced echelon form of the targets modulo the reducers, by decreasing leads. The search ends
    /// at `rank` rows.
    pub fn echelon(&self, rank: usize, meter: &Meter) -> Attempt<Vec<Reduced<D::Value>>> {
        let columns = self.matrix.pivots.len();
        let mut sum = Accumulator::new(self.domain, columns);
        let mut found = Echelon { rows: Vec::new(), pivots: vec![NONE; columns] };
        let mut targets: Vec<&Row> = self.matrix.targets.iter().collect();
        targets.sort_by_key(|row| (std::cmp::Reverse(row.lead), row.tail.len()));
        for target in targets {
            let mut row = self.reduce_target(target, &found, &mut sum, meter)?;
            if !row.tail.is_empty() {
                row.lead = row.tail.remove(0);
                row.values.remove(0);
                self.domain.normalise(&mut row.values);
                found.pivots[row.lead as usize] = found.rows.len() as u32;
                found.rows.push(row);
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
        Ok(found.rows)
    }

    fn reduce_target(
        &self,
        row: &Row,
        found: &Echelon<D::Value>,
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
        found: &Echelon<D::Value>,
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
            if self.values[column] != D::Value::default() {
                return Some((column, take(&mut self.values[column])));
            }
        }
    }
}

fn bits(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

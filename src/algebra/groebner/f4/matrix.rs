//! Symbolic preprocessing: the rows to reduce, and a reducer for every monomial that can be reached.
//!
//! A row names the polynomial that it is a multiple of, and the columns of its terms; no coefficient is
//! copied. Multiples by one monomial of polynomials that share their monomials share their columns too.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::layout::{Packed, divide};
use super::pairs::Pair;
use super::store::Store;
use super::sweep::ROW_WORK;
use super::table::Table;
use crate::algebra::groebner::meter::{Attempt, Halt, Meter};
use crate::algebra::poly::Poly;

pub const NONE: u32 = u32::MAX;
const COLUMN_WORK: u64 = 80;

#[derive(Clone)]
pub struct Row {
    /// The polynomial whose coefficients the row has.
    pub source: u32,
    /// The column of the first coefficient. With [`NONE`] that coefficient stands outside the matrix, and
    /// only records what the row is scaled by.
    pub lead: u32,
    /// The columns of the other coefficients, as a range of [`Matrix::entries`].
    pub tail: Range<usize>,
    /// Whether the tails of other rows may end in the same place.
    pub is_shared: bool,
}

/// Column 0 has the greatest monomial.
#[derive(Clone)]
pub struct Matrix {
    pub entries: Vec<u32>,
    pub reducers: Vec<Row>,
    /// For each column, the reducer that it leads, or [`NONE`].
    pub pivots: Vec<u32>,
    /// The rows to reduce; those with a lead come by increasing lead and length.
    pub targets: Vec<Row>,
    /// The number of terms in the reducers.
    terms: usize,
}

impl Matrix {
    /// About the work of one [`super::sweep::Sweep`].
    pub fn sweep_work(&self) -> u64 {
        (self.terms / 2 + self.entries.len() + 10 * self.pivots.len()) as u64
            + ROW_WORK * self.reducers.len() as u64
    }

    fn add_reducer(&mut self, row: Row) {
        self.pivots[row.lead as usize] = self.reducers.len() as u32;
        self.terms += row.tail.len();
        self.reducers.push(row);
    }

    /// A copy with more reducers, given by lead and tail, whose sources are numbered from `first`.
    pub fn with_reducers<'a>(&self, rows: impl Iterator<Item = (u32, &'a [u32])>, first: usize) -> Matrix {
        let mut matrix = self.clone();
        for (source, (lead, tail)) in (first as u32..).zip(rows) {
            let start = matrix.entries.len();
            matrix.entries.extend_from_slice(tail);
            matrix.add_reducer(Row { source, lead, tail: start..start + tail.len(), is_shared: false });
        }
        matrix
    }
}

/// The monomials of the columns.
pub struct Columns {
    table: Table,
    order: Vec<u32>,
}

impl Columns {
    #[inline]
    pub fn get(&self, column: u32) -> &[u64] {
        self.table.get(self.order[column as usize])
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }
}

/// Until [`Builder::finish`], columns are numbered as they appear.
pub struct Builder<'a> {
    store: &'a Store,
    table: Table,
    matrix: Matrix,
    multiplier: Packed,
    /// About how many such matrices are built before the leads change.
    siblings: usize,
    /// The part of `entries` that is filled, for a multiplier and the end of a shared list of monomials.
    shared: FxHashMap<(Packed, usize), Range<usize>>,
}

impl<'a> Builder<'a> {
    pub fn new(store: &'a Store, rows: usize) -> Self {
        let matrix = Matrix {
            entries: Vec::with_capacity(8 * rows),
            reducers: Vec::new(),
            pivots: Vec::new(),
            targets: Vec::with_capacity(rows),
            terms: 0,
        };
        let table = Table::new(store.layout.words(), 4 * rows + 4);
        Builder {
            store,
            table,
            matrix,
            multiplier: store.layout.one(),
            siblings: 1,
            shared: FxHashMap::default(),
        }
    }

    pub fn one_of(self, siblings: usize) -> Self {
        Builder { siblings, ..self }
    }

    /// Adds both halves of each pair. Of the rows with one lead, the shortest reduces the others.
    pub fn add_pairs(&mut self, pairs: &[Pair], meter: &Meter) -> Attempt<()> {
        let (store, mut lcm) = (self.store, self.store.layout.one());
        let mut halves = Vec::with_capacity(2 * pairs.len());
        for pair in pairs {
            store.layout.lcm(store.lead(pair[0]), store.lead(pair[1]), &mut lcm);
            let lead = self.table.intern(&lcm);
            halves.extend(pair.map(|element| (lead, store.shape(element).tail.len(), element)));
        }
        halves.sort_unstable();
        halves.dedup();
        self.matrix.pivots.resize(self.table.len(), NONE);
        for (lead, _, element) in halves {
            let row = self.multiple(element, lead, meter)?;
            if self.matrix.pivots[lead as usize] == NONE {
                self.matrix.add_reducer(row);
            } else {
                self.matrix.targets.push(row);
            }
        }
        Ok(())
    }

    pub fn add_element(&mut self, element: u32, meter: &Meter) -> Attempt<()> {
        let lead = self.table.intern(self.store.lead(element));
        let row = self.multiple(element, lead, meter)?;
        self.matrix.targets.push(row);
        Ok(())
    }

    /// Adds an element whose lead is to stay as it is.
    pub fn add_tail(&mut self, element: u32, meter: &Meter) -> Attempt<()> {
        self.multiplier.fill(0);
        let tail = self.multiply_tail(element, meter)?;
        self.matrix.targets.push(Row { source: element, lead: NONE, tail, is_shared: false });
        Ok(())
    }

    /// Adds all the terms of a polynomial from outside the store, as a tail.
    pub fn add_polynomial(&mut self, source: u32, f: &Poly) -> Attempt<()> {
        let start = self.matrix.entries.len();
        for monomial in f.monomials() {
            self.store.layout.pack(monomial, &mut self.multiplier)?;
            self.matrix.entries.push(self.table.intern(&self.multiplier));
        }
        self.matrix.targets.push(Row {
            source,
            lead: NONE,
            tail: start..self.matrix.entries.len(),
            is_shared: false,
        });
        Ok(())
    }

    fn multiple(&mut self, element: u32, lead: u32, meter: &Meter) -> Attempt<Row> {
        divide(self.table.get(lead), self.store.lead(element), &mut self.multiplier);
        let is_shared = self.store.shape(element).shared_from.is_some();
        Ok(Row { source: element, lead, tail: self.multiply_tail(element, meter)?, is_shared })
    }

    fn multiply_tail(&mut self, element: u32, meter: &Meter) -> Attempt<Range<usize>> {
        let (store, entries) = (self.store, &mut self.matrix.entries);
        let (shape, multiplier) = (store.shape(element), &self.multiplier[..]);
        let (length, start) = (shape.tail.len(), entries.len());
        let (end, missing) = match shape.shared_from {
            None => {
                entries.resize(start + length, 0);
                (start + length, length)
            }
            Some(first) => {
                let key = (Packed::from_slice(multiplier), shape.tail.end);
                let filled = self.shared.entry(key).or_insert_with(|| {
                    entries.resize(start + shape.tail.end - first, 0);
                    entries.len()..entries.len()
                });
                let missing = length.saturating_sub(filled.len());
                filled.start -= missing;
                (filled.end, missing)
            }
        };
        self.table.intern_products(
            multiplier,
            &store.table,
            store.tail(element),
            &mut entries[end - length..][..missing],
        );
        meter.spend((20 + missing * (4 + multiplier.len())) as u64)?;
        Ok(end - length..end)
    }

    /// Gives a reducer to each column that can have one, including the columns that this brings in.
    fn close(&mut self, meter: &Meter) -> Attempt<()> {
        let (store, mut column) = (self.store, 0);
        while (column as usize) < self.table.len() {
            if column as usize == self.matrix.pivots.len() {
                self.matrix.pivots.resize(self.table.len(), NONE);
            }
            let monomial = self.table.get(column);
            if store.layout.overflows(monomial) {
                return Err(Halt::Overflow);
            }
            if self.matrix.pivots[column as usize] == NONE {
                let (divisor, work) =
                    store.leads.reducer(&store.layout, monomial, self.siblings * self.table.len());
                meter.spend(COLUMN_WORK + work)?;
                if let Some(element) = divisor {
                    let row = self.multiple(element, column, meter)?;
                    self.matrix.add_reducer(row);
                }
            }
            column += 1;
        }
        Ok(())
    }

    pub fn finish(mut self, meter: &Meter) -> Attempt<(Matrix, Columns)> {
        self.close(meter)?;
        let Builder { store, table, mut matrix, .. } = self;
        let order = store.layout.decreasing(&table);
        let mut rank = vec![0; order.len()];
        order.iter().enumerate().for_each(|(column, &monomial)| rank[monomial as usize] = column as u32);
        let renumber = |column: &mut u32| *column = rank.get(*column as usize).copied().unwrap_or(NONE);
        matrix.entries.iter_mut().for_each(renumber);
        matrix.reducers.iter_mut().chain(&mut matrix.targets).for_each(|row| renumber(&mut row.lead));
        if matrix.targets.iter().all(|row| row.lead != NONE) {
            matrix.targets.sort_by_key(|row| (std::cmp::Reverse(row.lead), row.tail.len()));
        }
        matrix.pivots = order.iter().map(|&monomial| matrix.pivots[monomial as usize]).collect();
        Ok((matrix, Columns { table, order }))
    }
}

//! The monomials of the polynomials of a run. Their coefficients are kept apart, so that the symbolic
//! half of F4 is the same code for every domain.

use std::ops::Range;

use super::elimination::Reduced;
use super::layout::{Layout, divide};
use super::leads::Leads;
use super::matrix::{Columns, NONE};
use super::table::Table;
use crate::algebra::groebner::meter::Attempt;
use crate::algebra::poly::Poly;

/// A polynomial shares its monomials if it has this many terms, and this part of those that it would get.
const SHARED_TERMS: usize = 24;
const SHARED_DENSITY: f64 = 0.7;

/// The monomials of a nonzero polynomial.
#[derive(Clone)]
pub struct Shape {
    pub lead: u32,
    /// The other monomials, in decreasing order, as a range of [`Store::tails`].
    pub tail: Range<usize>,
    /// Where the list starts of which this tail is an end. Dense polynomials share one, and have a
    /// coefficient, maybe zero, for each monomial in it below their lead.
    pub shared_from: Option<usize>,
    /// As a reducer: the length of the tail, but the same for all rows of a dense matrix. Among those the
    /// greatest lead then wins, whose multipliers lie in the last variables and so are few.
    cost: u32,
}

#[derive(Clone)]
pub struct Store {
    pub layout: Layout,
    pub table: Table,
    pub tails: Vec<u32>,
    pub shapes: Vec<Shape>,
    /// The elements that serve as reducers.
    pub leads: Leads,
}

impl Store {
    pub fn new(layout: Layout, rank: usize, terms: usize) -> Self {
        let table = Table::new(layout.words(), terms.min(1 << 12));
        let leads = Leads::new(&layout, rank);
        Store { layout, table, tails: Vec::with_capacity(terms), shapes: Vec::new(), leads }
    }

    /// Stores the monomials of a nonzero polynomial.
    pub fn add(&mut self, f: &Poly) -> Attempt<u32> {
        let (mut packed, start) = (self.layout.one(), self.tails.len());
        for monomial in f.monomials() {
            self.layout.pack(monomial, &mut packed)?;
            self.tails.push(self.table.intern(&packed));
        }
        let tail = start + 1..self.tails.len();
        self.shapes.push(Shape {
            lead: self.tails[start],
            tail,
            shared_from: None,
            cost: f.size() as u32 - 1,
        });
        Ok(self.shapes.len() as u32 - 1)
    }

    /// Stores the monomials of the rows of an echelon form, over a common divisor, and returns the coefficients
    /// that go with them.
    pub fn add_rows<V: Default>(
        &mut self,
        rows: Vec<Reduced<V>>,
        columns: &Columns,
        divisor: &[u64],
    ) -> Vec<Vec<V>> {
        let (mut monomials, mut quotient) = (vec![NONE; columns.len()], self.layout.one());
        let mut monomial = |column: u32| {
            let index = &mut monomials[column as usize];
            if *index == NONE {
                divide(columns.get(column), divisor, &mut quotient);
                *index = self.table.intern(&quotient);
            }
            *index
        };
        let (common, first) = (common_columns(&rows, columns.len()), self.tails.len());
        self.tails.extend(common.iter().map(|&column| monomial(column)));
        let skipped = |tail: &[u32]| common.partition_point(|column| Some(column) < tail.first());
        let is_dense = |tail: &[u32]| {
            tail.len() >= SHARED_TERMS
                && tail.len() as f64 >= (common.len() - skipped(tail)) as f64 * SHARED_DENSITY
        };
        let are_dense = 2 * rows.iter().filter(|row| is_dense(&row.tail)).count() >= rows.len();
        let store_row = |Reduced { lead, tail, values }: Reduced<V>| {
            let (skipped, cost) = (skipped(&tail), if are_dense { common.len() } else { tail.len() } as u32);
            if !is_dense(&tail) {
                let start = self.tails.len();
                self.tails.extend(tail.into_iter().map(&mut monomial));
                self.shapes.push(Shape {
                    lead: monomial(lead),
                    tail: start..self.tails.len(),
                    shared_from: None,
                    cost,
                });
                return values;
            }
            let range = first + skipped..first + common.len();
            self.shapes.push(Shape { lead: monomial(lead), tail: range, shared_from: Some(first), cost });
            if tail.len() == common.len() - skipped {
                return values;
            }
            let mut entries = std::iter::once(lead).chain(tail).zip(values).peekable();
            let value = |&column: &u32| {
                entries.next_if(|entry| entry.0 == column).map_or_else(V::default, |entry| entry.1)
            };
            std::iter::once(&lead).chain(&common[skipped..]).map(value).collect()
        };
        rows.into_iter().map(store_row).collect()
    }

    #[inline]
    pub fn shape(&self, element: u32) -> &Shape {
        &self.shapes[element as usize]
    }

    #[inline]
    pub fn lead(&self, element: u32) -> &[u64] {
        self.table.get(self.shape(element).lead)
    }

    pub fn tail(&self, element: u32) -> &[u32] {
        &self.tails[self.shape(element).tail.clone()]
    }

    /// The greatest degree of a term.
    pub fn degree(&self, element: u32) -> u64 {
        let tail = self.tail(element).iter().map(|&m| self.layout.degree(self.table.get(m)));
        tail.fold(self.layout.degree(self.lead(element)), u64::max)
    }

    pub fn is_reducible(&self, monomial: &[u64]) -> bool {
        self.leads.cheapest_divisor(&self.layout, monomial).0.is_some()
    }

    /// Makes a reducer of an element that is newer than every reducer, and has an irreducible lead.
    pub fn promote(&mut self, element: u32) {
        let shape = &self.shapes[element as usize];
        self.leads.insert(&self.layout, element, shape.cost, self.table.get(shape.lead));
    }
}

/// The columns of the long rows.
fn common_columns<V>(rows: &[Reduced<V>], columns: usize) -> Vec<u32> {
    let mut used = fixedbitset::FixedBitSet::new();
    for row in rows.iter().filter(|row| row.tail.len() >= SHARED_TERMS) {
        used.grow(columns);
        row.tail.iter().for_each(|&column| used.insert(column as usize));
    }
    used.ones().map(|column| column as u32).collect()
}

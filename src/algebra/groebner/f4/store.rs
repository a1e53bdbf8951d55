//! The monomials of the polynomials of a run. Their coefficients are kept apart, so that the symbolic
//! half of F4 is the same code for every domain.

use std::ops::Range;

use super::layout::Layout;
use super::leads::Leads;
use super::table::Table;
use crate::algebra::groebner::meter::Attempt;
use crate::algebra::poly::Poly;

/// The monomials of a nonzero polynomial.
#[derive(Clone)]
pub struct Shape {
    pub lead: u32,
    /// The other monomials, in decreasing order, as a range of [`Store::tails`].
    pub tail: Range<usize>,
    /// Where the list starts of which this tail is an end. Dense polynomials share one, and have a
    /// coefficient, maybe zero, for each monomial in it below their lead.
    pub shared_from: Option<usize>,
}

#[derive(Clone)]
pub struct Store {
    pub layout: Layout,
    pub table: Table,
    pub tails: Vec<u32>,
    pub shapes: Vec<Shape>,
    /// For each component, the elements that serve as reducers.
    leads: Vec<Leads>,
}

impl Store {
    pub fn new(layout: Layout, rank: usize, terms: usize) -> Self {
        let table = Table::new(layout.words(), terms.min(1 << 12));
        let leads = vec![Leads::default(); rank.max(1)];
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
        self.shapes.push(Shape { lead: self.tails[start], tail, shared_from: None });
        Ok(self.shapes.len() as u32 - 1)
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

    /// The reducers in the component of a monomial.
    #[inline]
    pub fn leads_beside(&self, monomial: &[u64]) -> &Leads {
        &self.leads[self.layout.component(monomial)]
    }

    #[inline]
    pub fn reducer_of(&self, monomial: &[u64]) -> Option<u32> {
        self.leads_beside(monomial).find(&self.layout, self.layout.exponents(monomial), 0, |_| true)
    }

    /// Makes a reducer of an element that is newer than every reducer, and has an irreducible lead.
    pub fn promote(&mut self, element: u32) {
        let lead = self.table.get(self.shapes[element as usize].lead);
        self.leads[self.layout.component(lead)].insert(&self.layout, element, self.layout.exponents(lead));
    }

    pub fn reducers(&self) -> impl Iterator<Item = u32> + '_ {
        self.leads.iter().flat_map(|leads| leads.elements().iter().copied())
    }
}

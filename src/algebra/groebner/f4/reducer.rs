//! Polynomials in packed form, and remainders modulo them.

use std::ops::Range;

use super::domain::Domain;
use super::elimination::{Field, Reduced, System};
use super::layout::{LANE_BITS, Layout};
use super::matrix::{Builder, Columns, Matrix, NONE, Row};
use super::store::Store;
use crate::algebra::groebner::meter::{Attempt, Halt, Meter};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, PolyRing, Term};

/// The work of writing out one term.
const TERM_WORK: u64 = 40;

/// A ring, or the free module over one whose basis vectors are the variables `components`. These form a
/// `Lex` block of the order, and every term then has exactly one of them.
#[derive(Clone, Debug)]
pub struct Space {
    pub ring: PolyRing,
    pub components: Range<usize>,
}

impl Space {
    pub fn of_ring(ring: &PolyRing) -> Self {
        Space { ring: ring.clone(), components: 0..0 }
    }

    /// Runs `job` on ever wider layouts for the variables that occur, until no exponent overflows.
    pub fn with_layout<'a, T>(
        &self,
        polynomials: impl IntoIterator<Item = &'a Poly>,
        grading: &[u32],
        all_variables: bool,
        mut job: impl FnMut(Store) -> Attempt<T>,
    ) -> Attempt<T> {
        let (mut used, mut highest, mut terms) = (vec![all_variables; self.ring.variables()], 0, 0);
        for monomial in polynomials.into_iter().flat_map(Poly::monomials) {
            terms += 1;
            for (variable, exponent) in monomial.powers() {
                used[variable] = true;
                highest = highest.max(exponent);
            }
        }
        // Exponents stay very small only if there are many variables to spread a degree over.
        let is_spread = highest <= 2 && used.iter().filter(|&&is_used| is_used).count() > 16;
        for bits in
            LANE_BITS.into_iter().filter(|&bits| highest >> (bits - 1) == 0 && (bits >= 8 || is_spread))
        {
            let layout = Layout::new(self.ring.order(), &self.components, grading, &used, bits)?;
            match job(Store::new(layout, self.components.len(), terms)) {
                Err(Halt::Overflow) => {}
                outcome => return outcome,
            }
        }
        Err(Halt::Overflow)
    }
}

/// A store together with the coefficients of its polynomials.
pub struct Reducer<D: Domain> {
    pub domain: D,
    pub store: Store,
    pub values: Vec<Vec<D::Value>>,
}

impl<D: Field> Reducer<D> {
    /// Holds a Gröbner basis, of which it keeps a minimal part. The elements kept are also returned.
    pub fn new(domain: D, mut store: Store, basis: &[Poly]) -> Attempt<(Self, Vec<&Poly>)> {
        let (mut kept, mut lead) = (Vec::with_capacity(basis.len()), store.layout.one());
        for f in basis {
            let Some(monomial) = f.leading_monomial() else { continue };
            store.layout.pack(monomial, &mut lead)?;
            if !store.is_reducible(&lead) {
                let element = store.add(f)?;
                store.promote(element);
                kept.push(f);
            }
        }
        Ok((Reducer { domain, store, values: kept.iter().map(|f| domain.row(f)).collect() }, kept))
    }

    pub fn system<'a>(&'a self, matrix: &'a Matrix) -> System<'a, D> {
        System {
            domain: self.domain,
            matrix,
            rows: &matrix.targets,
            reducers: &self.values,
            targets: &self.values,
        }
    }

    pub fn normal_forms(&self, polynomials: &[Poly], meter: &Meter) -> Attempt<Vec<Poly>> {
        let mut builder = Builder::new(&self.store, polynomials.len());
        (0..).zip(polynomials).try_for_each(|(i, f)| builder.add_polynomial(i, f))?;
        let (matrix, columns) = builder.finish(meter)?;
        if matrix.reducers.is_empty() {
            return Ok(polynomials.to_vec());
        }
        let targets: Vec<_> = polynomials.iter().map(|f| self.domain.fractions(f)).collect();
        let rows = D::remainders(&System { targets: &targets, ..self.system(&matrix) }, meter)?;
        let writer = Writer::new(&self.store.layout, &columns, rows.iter().flat_map(|row| &row.tail));
        let write = |(row, f): (&Reduced<D::Value>, &Poly)| {
            writer.write(self.domain, f.ring(), None, &row.tail, &row.values)
        };
        Ok(rows.iter().zip(polynomials).map(write).collect())
    }

    /// An element as it is, but monic.
    pub fn polynomial(&self, ring: &PolyRing, element: u32) -> Poly {
        let (store, values) = (&self.store, &self.values[element as usize]);
        let monomials = std::iter::once(&store.shape(element).lead).chain(store.tail(element));
        let terms =
            monomials.zip(values).filter(|(_, value)| **value != D::Value::default()).map(|(&m, value)| {
                Term {
                    coefficient: self.domain.ratio(value, &values[0]),
                    monomial: store.layout.unpack(store.table.get(m)),
                }
            });
        Poly::from_sorted_terms(ring, terms.collect())
    }

    /// The elements, monic and with reduced tails. `originals` has the first polynomials of the store as
    /// they were given, to be returned where nothing changes.
    pub fn interreduced(
        &self,
        ring: &PolyRing,
        elements: &[u32],
        originals: &[&Poly],
        meter: &Meter,
    ) -> Attempt<Vec<Poly>> {
        let mut builder = Builder::new(&self.store, elements.len());
        elements.iter().try_for_each(|&element| builder.add_tail(element, meter))?;
        let (matrix, columns) = builder.finish(meter)?;
        let tail = |row: &Row| &matrix.entries[row.tail.clone()];
        let is_reducible = |row: &Row| tail(row).iter().any(|&column| matrix.pivots[column as usize] != NONE);
        let reducible: Vec<Row> = matrix.targets.iter().filter(|row| is_reducible(row)).cloned().collect();
        let remainders = D::remainders(&System { rows: &reducible, ..self.system(&matrix) }, meter)?;

        let mut changed = reducible.iter().zip(&remainders).peekable();
        let outline = |row: &Row| match changed.next_if(|entry| entry.0.source == row.source) {
            Some((_, reduced)) => Outline::Row(row.source, &reduced.tail, &reduced.values),
            None => match originals.get(row.source as usize) {
                Some(f) => Outline::Original(f),
                None => Outline::Row(row.source, tail(row), &self.values[row.source as usize]),
            },
        };
        let outlines: Vec<Outline<D::Value>> = matrix.targets.iter().map(outline).collect();
        let used = outlines
            .iter()
            .flat_map(|outline| if let Outline::Row(_, tail, _) = outline { *tail } else { &[] });
        let (writer, terms) = (Writer::new(&self.store.layout, &columns, used.clone()), used.count());
        meter.share(outlines, TERM_WORK * (terms / elements.len().max(1)) as u64, |outline, meter| {
            match outline {
                Outline::Original(f) => {
                    Ok(if f.terms()[0].coefficient.is_one() { f.clone() } else { f.monic() })
                }
                Outline::Row(element, tail, values) => {
                    meter.spend(TERM_WORK * values.len() as u64)?;
                    Ok(writer.write(self.domain, ring, Some(self.store.lead(element)), tail, values))
                }
            }
        })
    }
}

/// An element of the answer, before it is a polynomial.
enum Outline<'a, V> {
    Original(&'a Poly),
    /// The element whose lead it has, the columns of its tail, and its coefficients.
    Row(u32, &'a [u32], &'a [V]),
}

/// Turns rows into polynomials, unpacking each column once.
struct Writer<'a> {
    layout: &'a Layout,
    /// For each column that is used, its index in `monomials`.
    indices: Vec<u32>,
    monomials: Vec<Monomial>,
}

impl<'a> Writer<'a> {
    fn new<'b>(layout: &'a Layout, columns: &Columns, used: impl Iterator<Item = &'b u32>) -> Self {
        let (mut indices, mut monomials) = (vec![NONE; columns.len()], Vec::new());
        used.for_each(|&column| {
            if indices[column as usize] == NONE {
                indices[column as usize] = monomials.len() as u32;
                monomials.push(layout.unpack(columns.get(column)));
            }
        });
        Writer { layout, indices, monomials }
    }

    /// The tail divided by the head, after the monomial `lead` if there is one.
    fn write<D: Domain>(
        &self,
        domain: D,
        ring: &PolyRing,
        lead: Option<&[u64]>,
        tail: &[u32],
        values: &[D::Value],
    ) -> Poly {
        let mut terms = Vec::with_capacity(tail.len() + usize::from(lead.is_some()));
        terms.extend(lead.map(|lead| Term { coefficient: 1.into(), monomial: self.layout.unpack(lead) }));
        for (&column, value) in tail.iter().zip(&values[1..]).filter(|entry| *entry.1 != D::Value::default())
        {
            let monomial = self.monomials[self.indices[column as usize] as usize].clone();
            terms.push(Term { coefficient: domain.ratio(value, &values[0]), monomial });
        }
        Poly::from_sorted_terms(ring, terms)
    }
}

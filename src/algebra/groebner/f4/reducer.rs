//! Polynomials in packed form, and remainders modulo them.

use std::ops::Range;

use super::domain::Domain;
use super::elimination::{Field, Reduced, System};
use super::layout::{LANE_BITS, Layout};
use super::matrix::{Builder, Columns, Matrix, NONE};
use super::store::Store;
use crate::algebra::groebner::meter::{Attempt, Halt, Meter};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, PolyRing, Term};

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
        for bits in LANE_BITS.into_iter().filter(|bits| highest >> (bits - 1) == 0) {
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
    pub fn new<'a>(domain: D, mut store: Store, basis: &'a [Poly]) -> Attempt<(Self, Vec<&'a Poly>)> {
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
        let mut writer = Writer::new(&self.store.layout, &columns);
        Ok(rows
            .iter()
            .zip(polynomials)
            .map(|(row, f)| writer.write(self.domain, f.ring(), None, row))
            .collect())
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
        let (mut matrix, columns) = builder.finish(meter)?;
        let mut unchanged = Vec::with_capacity(elements.len());
        matrix.targets.retain(|row| {
            let is_reduced =
                || matrix.entries[row.tail.clone()].iter().all(|&c| matrix.pivots[c as usize] == NONE);
            let original = originals.get(row.source as usize).filter(|_| is_reduced());
            unchanged.push(original);
            original.is_none()
        });
        let mut rows = D::remainders(&self.system(&matrix), meter)?.into_iter();
        let mut writer = Writer::new(&self.store.layout, &columns);
        let mut polynomials = Vec::with_capacity(elements.len());
        for (&element, original) in elements.iter().zip(unchanged) {
            if let Some(f) = original {
                polynomials.push(if f.terms()[0].coefficient.is_one() { (*f).clone() } else { f.monic() });
            } else if let Some(row) = rows.next() {
                meter.spend(40 * row.values.len() as u64)?;
                polynomials.push(writer.write(self.domain, ring, Some(self.store.lead(element)), &row));
            }
        }
        Ok(polynomials)
    }
}

/// Turns rows into polynomials, unpacking each column once.
struct Writer<'a> {
    layout: &'a Layout,
    columns: &'a Columns,
    unpacked: Vec<Option<Monomial>>,
}

impl<'a> Writer<'a> {
    fn new(layout: &'a Layout, columns: &'a Columns) -> Self {
        Writer { layout, columns, unpacked: vec![None; columns.len()] }
    }

    /// The tail divided by the head, after the monomial `lead` if there is one.
    fn write<D: Domain>(
        &mut self,
        domain: D,
        ring: &PolyRing,
        lead: Option<&[u64]>,
        row: &Reduced<D::Value>,
    ) -> Poly {
        let mut terms = Vec::with_capacity(row.tail.len() + usize::from(lead.is_some()));
        terms.extend(lead.map(|lead| Term { coefficient: 1.into(), monomial: self.layout.unpack(lead) }));
        for (&column, value) in row.tail.iter().zip(&row.values[1..]) {
            let unpack = || self.layout.unpack(self.columns.get(column));
            let monomial = self.unpacked[column as usize].get_or_insert_with(unpack).clone();
            terms.push(Term { coefficient: domain.ratio(value, &row.values[0]), monomial });
        }
        Poly::from_sorted_terms(ring, terms)
    }
}

//! Schreyer's free resolution of a graded module over a polynomial ring over a field.
//!
//! In the order that a Gröbner basis induces, the syzygies of its S-pairs are again a Gröbner basis, and their
//! leading terms depend on leading terms alone. So the whole frame is known in advance, and filling it in only
//! takes reductions to zero. Those of one level and degree share their reducers, as in F4. The arithmetic is
//! exact. The result is seldom minimal; `minimise` cancels the excess.
//! Reference: La Scala and Stillman, *Strategies for computing minimal free resolutions*, 1998.

use std::collections::BinaryHeap;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::algebra::arith::Rat;
use crate::algebra::groebner::{FreeModule, Vector};
use crate::algebra::monomial::{Monomial, MonomialIdeal};
use crate::algebra::poly::{Ground, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// A monomial times a basis vector of the level below.
pub(super) type Place = (usize, Monomial);

/// A basis vector of one level.
pub(super) struct Element {
    /// The terms of its image. The first leads, and has coefficient 1. Empty at level 0.
    pub image: Vec<(Place, Rat)>,
    /// The term of level 0 that its leading terms come down to; it has the element's multidegree.
    pub root: Place,
    pub degree: i64,
}

impl Element {
    fn lead(&self) -> &Place {
        &self.image[0].0
    }
}

/// The levels of the resolution. Within one, the elements are grouped by the positions of their leading terms.
pub struct Schreyer {
    pub(super) ring: PolyRing,
    pub(super) levels: Vec<Vec<Element>>,
    /// The last level that is wanted. One more is kept, as it decides what is minimal in this one.
    pub(super) length: usize,
}

impl Schreyer {
    /// Resolves `free` modulo the relations, which must be homogeneous, up to level `length` if one is given.
    pub fn new(
        free: &FreeModule,
        relations: &[Vector],
        length: Option<usize>,
        control: &Control,
    ) -> Result<Self> {
        if !free.ring.ground().is_exact_field() || !relations.iter().all(|v| free.is_homogeneous(v)) {
            return Err(Error::invalid("Schreyer's resolution needs a graded module over a field"));
        }
        let length = length.unwrap_or(usize::MAX).min(free.ring.variables());
        let generators = free.shifts.iter().enumerate();
        let generators =
            generators.map(|(i, &degree)| Element { image: vec![], root: (i, Monomial::one()), degree });
        let mut levels = vec![generators.collect(), first_level(free, relations, control)?];
        while levels.len() <= length + 1 {
            let previous = &levels[levels.len() - 1];
            control.progress(|| format!("resolution: level {}, from rank {}", levels.len(), previous.len()));
            let next = syzygies(free, previous, control)?;
            levels.push(next);
        }
        Ok(Schreyer { ring: free.ring.clone(), levels, length })
    }
}

/// Low degrees first and then in decreasing order, which for stable ideals makes the frame minimal.
fn arrange(free: &FreeModule, a: &Monomial, b: &Monomial) -> std::cmp::Ordering {
    let degree = |m: &Monomial| m.weighted_degree(&free.weights);
    degree(a).cmp(&degree(b)).then_with(|| free.ring.order().compare(b, a))
}

fn first_level(free: &FreeModule, relations: &[Vector], control: &Control) -> Result<Vec<Element>> {
    let element = |vector: &Vector| {
        let root = free.leading_term(vector).map(|(position, term)| (position, term.monomial.clone()))?;
        let terms = vector.entries().iter().flat_map(|(i, f)| f.terms().iter().map(move |term| (*i, term)));
        let image = terms.map(|(i, term)| ((i, term.monomial.clone()), term.coefficient.clone()));
        let image = image.sorted_by_key(|(place, _)| *place != root).collect();
        Some(Element { image, root, degree: free.degree(vector)? })
    };
    let mut level =
        free.basis(relations, &[], None, control)?.elements().iter().filter_map(element).collect_vec();
    level.sort_by(|a, b| a.root.0.cmp(&b.root.0).then_with(|| arrange(free, &a.root.1, &b.root.1)));
    Ok(level)
}

/// The level above `level`.
fn syzygies(free: &FreeModule, level: &[Element], control: &Control) -> Result<Vec<Element>> {
    let mut next = Vec::new();
    for (i, element) in level.iter().enumerate() {
        control.check()?;
        let (position, lead) = element.lead();
        let earlier = level[..i].iter().rev().map(Element::lead).take_while(|other| other.0 == *position);
        let quotients = MonomialIdeal::new(free.ring.variables(), earlier.map(|other| other.1.colon(lead)));
        for m in quotients.generators().iter().sorted_by(|a, b| arrange(free, a, b)) {
            let (root, degree) = (
                (element.root.0, element.root.1.times(m)?),
                element.degree + m.weighted_degree(&free.weights),
            );
            next.push(Element { image: vec![((i, m.clone()), Rat::ONE)], root, degree });
        }
    }
    for (_, mut batch) in next.iter_mut().into_group_map_by(|element| element.degree) {
        let mut matrix = Reducers { level, columns: FxHashMap::default(), rows: Vec::new(), control };
        let pairs: Vec<Row> =
            batch.iter().map(|element| matrix.multiple(element.lead().clone(), 0)).try_collect()?;
        let ground = free.ring.ground();
        batch.par_iter_mut().zip(pairs).try_for_each_init(
            || vec![Rat::ZERO; matrix.rows.len()],
            |dense, (element, pair)| matrix.reduce(&pair, ground, dense, &mut element.image),
        )?;
    }
    Ok(next)
}

/// A multiple of an element's image: the columns of its terms.
struct Row {
    multiple: Place,
    columns: Vec<usize>,
}

/// For each term that is met, the multiple that it leads, without that term. A column is numbered after those
/// of its row, so decreasing numbers are an order to reduce in, and monomials are never compared.
struct Reducers<'a> {
    level: &'a [Element],
    columns: FxHashMap<Place, usize>,
    rows: Vec<Option<Row>>,
    control: &'a Control,
}

impl Reducers<'_> {
    fn multiple(&mut self, multiple: Place, skipped: usize) -> Result<Row> {
        self.control.check()?;
        let terms = &self.level[multiple.0].image[skipped..];
        let columns = terms
            .iter()
            .map(|((position, m), _)| self.column((*position, m.times(&multiple.1)?)))
            .try_collect()?;
        Ok(Row { multiple, columns })
    }

    fn column(&mut self, place: Place) -> Result<usize> {
        if let Some(&column) = self.columns.get(&place) {
            return Ok(column);
        }
        // The earliest divisor is taken, so a syzygy's own leading term is never used against it.
        let start = self.level.partition_point(|element| element.lead().0 < place.0);
        let leads = self.level[start..].iter().map(Element::lead).take_while(|lead| lead.0 == place.0);
        let divisor = leads.zip(start..).find_map(|(lead, i)| Some((i, place.1.over(&lead.1)?)));
        let row = divisor
            .map(|multiple| stacker::maybe_grow(1 << 16, 1 << 20, || self.multiple(multiple, 1)))
            .transpose()?;
        self.rows.push(row);
        self.columns.insert(place, self.rows.len() - 1);
        Ok(self.rows.len() - 1)
    }

    /// Reduces a row to zero, and appends the multiples that were added to it. `dense` is zero before and after.
    fn reduce(
        &self,
        row: &Row,
        ground: Ground,
        dense: &mut [Rat],
        syzygy: &mut Vec<(Place, Rat)>,
    ) -> Result<()> {
        let mut pending = BinaryHeap::new();
        let add = |row: &Row, factor: &Rat, dense: &mut [Rat], pending: &mut BinaryHeap<usize>| {
            for (&column, (_, coefficient)) in
                row.columns.iter().rev().zip(self.level[row.multiple.0].image.iter().rev())
            {
                if dense[column].is_zero() {
                    pending.push(column);
                }
                dense[column] = ground.add(&dense[column], &(factor * coefficient));
            }
        };
        add(row, &Rat::ONE, dense, &mut pending);
        while let Some(column) = pending.pop() {
            self.control.check()?;
            let factor = ground.neg(&std::mem::take(&mut dense[column]));
            if let Some(reducer) = self.rows[column].as_ref().filter(|_| !factor.is_zero()) {
                add(reducer, &factor, dense, &mut pending);
                syzygy.push((reducer.multiple.clone(), factor));
            }
        }
        Ok(())
    }
}

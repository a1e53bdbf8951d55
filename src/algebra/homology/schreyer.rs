//! Schreyer's free resolution of a graded module over a polynomial ring over a field.
//!
//! In the order that a Gröbner basis induces, the syzygies of its S-pairs are again a Gröbner basis, and their
//! leading terms depend on leading terms alone. So the whole frame is known in advance, and filling it in only
//! takes reductions to zero. Those of one level and degree share their reducers, as in F4. The arithmetic is
//! exact. The result is seldom minimal; `minimise` cancels the excess.
//! Reference: La Scala and Stillman, *Strategies for computing minimal free resolutions*, 1998.
//! Terms that no leading term divides are left out of the reductions, since they cancel by themselves.
//! Reference: Eröcal, Motsak, Schreyer and Steenpaß, *Refined algorithms to compute syzygies*, 2016.

use std::collections::BinaryHeap;
use std::ops::{Index, Range};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::algebra::arith::Rat;
use crate::algebra::groebner::{FreeModule, Vector};
use crate::algebra::monomial::{Monomial, MonomialIdeal};
use crate::algebra::poly::{Ground, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// A basis vector of the level below, and the number of a monomial to multiply it by.
pub(super) type Place = (u32, u32);

/// The monomials in the differentials, numbered. They have low degrees, so few occur, each very often.
#[derive(Clone, Default)]
pub(super) struct Monomials {
    all: Vec<Monomial>,
    numbers: FxHashMap<Monomial, u32>,
    products: FxHashMap<(u32, u32), u32>,
}

impl Monomials {
    pub fn number(&mut self, monomial: Monomial) -> u32 {
        *self.numbers.entry(monomial).or_insert_with_key(|monomial| {
            self.all.push(monomial.clone());
            self.all.len() as u32 - 1
        })
    }

    pub fn product(&mut self, a: u32, b: u32) -> Result<u32> {
        if let Some(&known) = self.products.get(&(a, b)) {
            return Ok(known);
        }
        let product = self.number(self[a].times(&self[b])?);
        self.products.insert((a, b), product);
        Ok(product)
    }
}

impl Index<u32> for Monomials {
    type Output = Monomial;
    fn index(&self, number: u32) -> &Monomial {
        &self.all[number as usize]
    }
}

/// A basis vector of one level.
pub(super) struct Element {
    /// The terms of its image. The first leads, and has coefficient 1. Empty at level 0.
    pub image: Vec<(Place, Rat)>,
    /// The term of level 0 that its leading terms come down to; it has the element's multidegree.
    pub root: (usize, Monomial),
    pub degree: i64,
}

impl Element {
    fn lead(&self) -> Place {
        self.image[0].0
    }
}

/// The levels of the resolution. Within one, the elements are grouped by the positions of their leading terms.
pub struct Schreyer {
    pub(super) ring: PolyRing,
    pub(super) monomials: Monomials,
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
        let mut monomials = Monomials::default();
        let mut levels =
            vec![generators.collect_vec(), first_level(free, relations, &mut monomials, control)?];
        while let [.., below, level] = &levels[..]
            && levels.len() <= length + 1
        {
            control.progress(|| format!("resolution: level {}, from rank {}", levels.len(), level.len()));
            let next = syzygies(free, below.len(), level, &mut monomials, control)?;
            levels.push(next);
        }
        Ok(Schreyer { ring: free.ring.clone(), monomials, levels, length })
    }
}

/// Low degrees first and then in decreasing order, which for stable ideals makes the frame minimal.
fn arrange(free: &FreeModule, a: &Monomial, b: &Monomial) -> std::cmp::Ordering {
    let degree = |m: &Monomial| m.weighted_degree(&free.weights);
    degree(a).cmp(&degree(b)).then_with(|| free.ring.order().compare(b, a))
}

fn first_level(
    free: &FreeModule,
    relations: &[Vector],
    monomials: &mut Monomials,
    control: &Control,
) -> Result<Vec<Element>> {
    let element = |vector: &Vector| {
        let root = free.leading_term(vector).map(|(position, term)| (position, term.monomial.clone()))?;
        let terms = vector.entries().iter().flat_map(|(i, f)| f.terms().iter().map(move |term| (*i, term)));
        let terms = terms.sorted_by_key(|(i, term)| (*i, &term.monomial) != (root.0, &root.1));
        let image = terms
            .map(|(i, term)| ((i as u32, monomials.number(term.monomial.clone())), term.coefficient.clone()));
        Some(Element { image: image.collect(), root, degree: free.degree(vector)? })
    };
    let mut level =
        free.basis(relations, &[], None, control)?.elements().iter().filter_map(element).collect_vec();
    level.sort_by(|a, b| a.root.0.cmp(&b.root.0).then_with(|| arrange(free, &a.root.1, &b.root.1)));
    Ok(level)
}

/// The level above `level`, whose images have so many positions.
fn syzygies(
    free: &FreeModule,
    positions: usize,
    level: &[Element],
    monomials: &mut Monomials,
    control: &Control,
) -> Result<Vec<Element>> {
    let start = |position: usize| level.partition_point(|element| (element.lead().0 as usize) < position);
    let groups = (0..positions).map(|position| start(position)..start(position + 1)).collect_vec();
    let mut next = Vec::new();
    for (i, element) in level.iter().enumerate() {
        control.check()?;
        let (position, lead) = element.lead();
        let earlier =
            level[groups[position as usize].start..i].iter().map(|other| &monomials[other.lead().1]);
        let quotients =
            MonomialIdeal::new(free.ring.variables(), earlier.map(|other| other.colon(&monomials[lead])));
        for m in quotients.generators().iter().sorted_by(|a, b| arrange(free, a, b)) {
            let root = (element.root.0, element.root.1.times(m)?);
            let image = vec![((i as u32, monomials.number(m.clone())), Rat::ONE)];
            next.push(Element { image, root, degree: element.degree + m.weighted_degree(&free.weights) });
        }
    }
    for (_, mut batch) in next.iter_mut().into_group_map_by(|element| element.degree) {
        let mut matrix = Reducers {
            level,
            groups: &groups,
            monomials,
            columns: FxHashMap::default(),
            rows: Vec::new(),
            control,
        };
        let pairs: Vec<Row> = batch.iter().map(|element| matrix.multiple(element.lead(), 0)).try_collect()?;
        let ground = free.ring.ground();
        batch.par_iter_mut().zip(pairs).with_min_len(16).try_for_each_init(
            || vec![Rat::ZERO; matrix.rows.len()],
            |dense, (element, pair)| matrix.reduce(&pair, ground, dense, &mut element.image),
        )?;
    }
    Ok(next)
}

/// A multiple of an element's image.
struct Row {
    multiple: Place,
    /// For each term that has a reducer, its column and its place in the image.
    terms: Vec<(u32, u32)>,
}

/// For each term that is met, the multiple that it leads, without that term. A column is numbered after those
/// of its row, so decreasing numbers are an order to reduce in, and monomials are never compared.
struct Reducers<'a> {
    level: &'a [Element],
    /// For each position, the elements that lead there.
    groups: &'a [Range<usize>],
    monomials: &'a mut Monomials,
    columns: FxHashMap<Place, Option<u32>>,
    rows: Vec<Row>,
    control: &'a Control,
}

impl Reducers<'_> {
    fn multiple(&mut self, multiple: Place, skipped: usize) -> Result<Row> {
        self.control.check()?;
        let (level, mut terms) = (self.level, Vec::new());
        for (k, &((position, m), _)) in level[multiple.0 as usize].image.iter().enumerate().skip(skipped) {
            if !self.groups[position as usize].is_empty() {
                let place = (position, self.monomials.product(m, multiple.1)?);
                terms.extend(self.column(place)?.map(|column| (column, k as u32)));
            }
        }
        Ok(Row { multiple, terms })
    }

    fn column(&mut self, place: Place) -> Result<Option<u32>> {
        if let Some(&column) = self.columns.get(&place) {
            return Ok(column);
        }
        // The earliest divisor is taken, so a syzygy's own leading term is never used against it.
        let over =
            |i: usize| Some((i, self.monomials[place.1].over(&self.monomials[self.level[i].lead().1])?));
        let mut column = None;
        if let Some((i, quotient)) = self.groups[place.0 as usize].clone().find_map(over) {
            let multiple = (i as u32, self.monomials.number(quotient));
            let row = stacker::maybe_grow(1 << 16, 1 << 20, || self.multiple(multiple, 1))?;
            column = Some(self.rows.len() as u32);
            self.rows.push(row);
        }
        self.columns.insert(place, column);
        Ok(column)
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
        let add = |row: &Row, factor: &Rat, dense: &mut [Rat], pending: &mut BinaryHeap<u32>| {
            let image = &self.level[row.multiple.0 as usize].image;
            for &(column, k) in &row.terms {
                let entry = &mut dense[column as usize];
                if entry.is_zero() {
                    pending.push(column);
                }
                ground.add_product(entry, factor, &image[k as usize].1);
            }
        };
        add(row, &Rat::ONE, dense, &mut pending);
        while let Some(column) = pending.pop() {
            self.control.check()?;
            let (reducer, factor) =
                (&self.rows[column as usize], std::mem::take(&mut dense[column as usize]));
            if !factor.is_zero() {
                let factor = ground.neg(&factor);
                add(reducer, &factor, dense, &mut pending);
                syzygy.push((reducer.multiple, factor));
            }
        }
        syzygy.shrink_to_fit();
        Ok(())
    }
}

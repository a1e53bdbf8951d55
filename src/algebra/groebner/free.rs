//! Graded free modules with a monomial order, and their vectors written as polynomials.
//!
//! The engine sees a vector as a polynomial that is linear in new variables, one for each position.

use itertools::Itertools;

use super::Vector;
use super::f4::Space;
use crate::algebra::monomial::{Block, Monomial, Order};
use crate::algebra::poly::{Poly, PolyRing, Term};
use crate::algebra::{Error, Result};

/// How the terms of a vector are ranked. A later position is the greater one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ModuleOrder {
    /// The ring's order, then the position.
    #[default]
    Term,
    /// The degree with its shift, then the ring's order, then the position.
    Degree,
    /// The position, then the ring's order.
    Position,
}

/// A free module. Its grading steers the computation, and vectors need not be homogeneous for it.
#[derive(Clone, Debug)]
pub struct FreeModule {
    pub ring: PolyRing,
    /// The positive degree of each variable.
    pub weights: Vec<u32>,
    /// The degree of each basis vector.
    pub shifts: Vec<i64>,
    pub order: ModuleOrder,
}

impl FreeModule {
    /// With variables of degree 1, basis vectors of degree 0, and the default order.
    pub fn new(ring: &PolyRing, rank: usize) -> Self {
        FreeModule::graded(ring, vec![1; ring.variables()], vec![0; rank])
    }

    pub fn graded(ring: &PolyRing, weights: Vec<u32>, shifts: Vec<i64>) -> Self {
        FreeModule { ring: ring.clone(), weights, shifts, order: ModuleOrder::Term }
    }

    pub fn rank(&self) -> usize {
        self.shifts.len()
    }

    fn degrees<'a>(&'a self, vector: &'a Vector) -> impl Iterator<Item = i64> + 'a {
        vector.entries().iter().flat_map(move |(position, f)| {
            f.monomials()
                .map(move |m| m.weighted_degree(&self.weights).saturating_add(self.shifts[*position]))
        })
    }

    /// The greatest degree of a term.
    pub fn degree(&self, vector: &Vector) -> Option<i64> {
        self.degrees(vector).max()
    }

    pub fn is_homogeneous(&self, vector: &Vector) -> bool {
        self.degrees(vector).all_equal()
    }

    /// The greatest term, and its position.
    pub fn leading_term<'a>(&self, vector: &'a Vector) -> Option<(usize, &'a Term)> {
        let terms = vector.entries().iter().flat_map(|(i, f)| f.terms().iter().map(move |term| (*i, term)));
        let first = |&(position, term): &(usize, &Term)| match self.order {
            ModuleOrder::Term => 0,
            ModuleOrder::Degree => {
                term.monomial.weighted_degree(&self.weights).saturating_add(self.shifts[position])
            }
            ModuleOrder::Position => position as i64,
        };
        terms.max_by(|a, b| {
            first(a).cmp(&first(b)).then_with(|| self.ring.order().compare(&a.1.monomial, &b.1.monomial))
        })
    }
}

/// A free module, followed by further positions, the tags, whose terms are less than all of the module's.
/// A generator with a tag of its own carries along how each result is made from it.
#[derive(Clone, Debug)]
pub struct Encoding {
    base: PolyRing,
    rank: usize,
    pub space: Space,
    pub weights: Vec<u32>,
    /// What is added to a degree to make those of all positions positive.
    pub offset: i64,
}

impl Encoding {
    /// `tags` has the degree of each tag.
    pub fn new(free: &FreeModule, tags: &[i64]) -> Result<Self> {
        let (n, rank, total) = (free.ring.variables(), free.rank(), free.rank() + tags.len());
        let too_large = || Error::unsupported("a free module with degrees 2^31 apart");
        // The tags come last, and within each part the greater position has the earlier variable.
        let shifts = free.shifts.iter().rev().chain(tags.iter().rev());
        let offset = 1i64.saturating_sub(shifts.clone().copied().min().unwrap_or(0));
        let degrees = free.weights.iter().map(|&w| w.into()).chain(shifts.map(|s| s.saturating_add(offset)));
        let degrees: Vec<i32> = degrees.map(i32::try_from).try_collect().map_err(|_| too_large())?;

        let on_positions = |weight: &dyn Fn(usize) -> i32| {
            Block::Weights(std::iter::repeat_n(0, n).chain((0..total).map(weight)).collect())
        };
        let mut blocks = Vec::new();
        if free.order == ModuleOrder::Position {
            blocks.push(on_positions(&|i| rank.saturating_sub(i) as i32));
        } else if !tags.is_empty() {
            blocks.push(on_positions(&|i| i32::from(i < rank)));
        }
        if free.order == ModuleOrder::Degree {
            blocks.push(Block::Weights(degrees.clone()));
        }
        blocks.extend(free.ring.order().blocks().iter().cloned().chain([Block::Lex(total)]));
        let space = Space { ring: free.ring.with_order(Order::new(blocks)), components: n..n + total };
        let weights = degrees.into_iter().map(i32::unsigned_abs).collect();
        Ok(Encoding { base: free.ring.clone(), rank, space, weights, offset })
    }

    /// The vector, plus a tag if one is given.
    pub fn encode(&self, vector: &Vector, tag: Option<usize>) -> Poly {
        let components = &self.space.components;
        let mut terms = Vec::new();
        for (position, f) in vector.entries() {
            let unit = (components.start + self.rank - 1 - position, 1);
            terms.extend(f.terms().iter().map(|term| Term {
                coefficient: term.coefficient.clone(),
                monomial: Monomial::from_sorted(term.monomial.powers().chain([unit])),
            }));
        }
        terms.extend(
            tag.map(|i| Term { coefficient: 1.into(), monomial: Monomial::variable(components.end - 1 - i) }),
        );
        Poly::from_terms(&self.space.ring, terms)
    }

    pub fn encode_all(&self, vectors: &[Vector]) -> Vec<Poly> {
        vectors.iter().map(|vector| self.encode(vector, None)).collect()
    }

    /// The part in the module, and the part in the tags.
    pub fn decode(&self, f: &Poly) -> (Vector, Vector) {
        let components = &self.space.components;
        let split = |term: &Term| {
            let monomial = term.monomial.restrict(|v| v < components.start);
            Some((
                term.monomial.support().next_back()?,
                Term { coefficient: term.coefficient.clone(), monomial },
            ))
        };
        let (mut main, mut tags) = (Vec::new(), Vec::new());
        let terms = f.terms().iter().filter_map(split).sorted_by_key(|entry| entry.0);
        for (variable, group) in &terms.chunk_by(|entry| entry.0) {
            let entry = Poly::from_terms(&self.base, group.map(|entry| entry.1).collect());
            match (components.start + self.rank).checked_sub(variable + 1) {
                Some(position) => main.push((position, entry)),
                None => tags.push((components.end - 1 - variable, entry)),
            }
        }
        (Vector::new(main), Vector::new(tags))
    }

    pub fn decode_all(&self, polynomials: &[Poly]) -> Vec<Vector> {
        polynomials.iter().map(|f| self.decode(f).0).collect()
    }
}

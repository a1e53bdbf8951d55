//! Homogenisation by a new last variable, in an order under which Gröbner bases dehomogenise.
//!
//! The terms of a homogeneous polynomial differ in the old variables, so the old order ranks them, and
//! setting the new variable to 1 keeps leading terms.

use super::f4::Space;
use crate::algebra::monomial::{Block, MAX_EXPONENT, Monomial, Order};
use crate::algebra::poly::{Poly, PolyRing, Term};
use crate::algebra::{Error, Result};

pub struct Homogenisation {
    original: PolyRing,
    space: Space,
    weights: Vec<u32>,
}

impl Homogenisation {
    pub fn new(space: &Space, weights: &[u32]) -> Self {
        let blocks = [space.ring.order().blocks(), &[Block::Lex(1)]].concat();
        let ring = space.ring.with_order(Order::new(blocks));
        let weights = [weights, &[1]].concat();
        Homogenisation { original: space.ring.clone(), space: Space { ring, ..space.clone() }, weights }
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn weights(&self) -> &[u32] {
        &self.weights
    }

    /// The polynomials may come in any order of the old variables.
    pub fn apply(&self, polynomials: &[Poly]) -> Result<Vec<Poly>> {
        let degree = |monomial: &Monomial| monomial.weighted_degree(&self.weights);
        let homogenise = |f: &Poly| {
            let top = f.monomials().map(degree).max().unwrap_or(0);
            let terms = f.terms().iter().map(|Term { coefficient, monomial }| {
                let gap = u32::try_from(top - degree(monomial)).ok().filter(|&gap| gap <= MAX_EXPONENT);
                let power = (self.original.variables(), gap.ok_or(Error::ExponentOverflow)?);
                let monomial = Monomial::from_sorted(monomial.powers().chain([power]));
                Ok(Term { coefficient: coefficient.clone(), monomial })
            });
            Ok(Poly::from_terms(&self.space.ring, terms.collect::<Result<_>>()?))
        };
        polynomials.iter().map(homogenise).collect()
    }

    pub fn undo(&self, polynomials: &[Poly]) -> Vec<Poly> {
        let old = |monomial: &Monomial| Some(monomial.restrict(|v| v < self.original.variables()));
        polynomials.iter().map(|f| f.map_monomials(&self.original, old)).collect()
    }
}

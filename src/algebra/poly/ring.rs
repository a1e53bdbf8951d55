//! A flat polynomial ring: a ground ring, numbered variables and a monomial order.

use std::sync::Arc;

use super::{Ground, Poly, Term};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::monomial::{Monomial, Order};

/// A cheap handle. Two rings with the same ground and order are equal; names and gradings live above.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PolyRing(Arc<(Ground, Order)>);

impl PolyRing {
    pub fn new(ground: Ground, order: Order) -> Self {
        PolyRing(Arc::new((ground, order)))
    }

    pub fn grevlex(ground: Ground, variables: usize) -> Self {
        PolyRing::new(ground, Order::grevlex(variables))
    }

    #[inline]
    pub fn ground(&self) -> Ground {
        self.0.0
    }

    #[inline]
    pub fn order(&self) -> &Order {
        &self.0.1
    }

    /// The number of variables.
    #[inline]
    pub fn variables(&self) -> usize {
        self.order().variables()
    }

    /// A ring over the same ground; the order may have another number of variables.
    pub fn with_order(&self, order: Order) -> Self {
        PolyRing::new(self.ground(), order)
    }

    pub fn with_ground(&self, ground: Ground) -> Self {
        PolyRing::new(ground, self.order().clone())
    }

    pub fn zero(&self) -> Poly {
        Poly::from_sorted_terms(self, Vec::new())
    }

    pub fn one(&self) -> Poly {
        self.constant(Rat::ONE)
    }

    /// `value` must be an element of the ground ring; see [`Ground::element`].
    pub fn constant(&self, value: Rat) -> Poly {
        self.term(value, Monomial::one())
    }

    pub fn integer(&self, value: impl Into<Int>) -> Poly {
        self.constant(self.ground().integer(value))
    }

    pub fn variable(&self, index: usize) -> Poly {
        self.monomial(Monomial::variable(index))
    }

    pub fn monomial(&self, monomial: Monomial) -> Poly {
        self.term(Rat::ONE, monomial)
    }

    /// `coefficient` must be an element of the ground ring.
    pub fn term(&self, coefficient: Rat, monomial: Monomial) -> Poly {
        let terms = if coefficient.is_zero() { vec![] } else { vec![Term { coefficient, monomial }] };
        Poly::from_sorted_terms(self, terms)
    }

    /// The sum of many polynomials, merged at once.
    pub fn sum(&self, summands: impl IntoIterator<Item = Poly>) -> Poly {
        Poly::from_terms(self, summands.into_iter().flat_map(Poly::into_terms).collect())
    }
}

//! Gröbner bases in other orders than the ring's, with the variables in any sequence.

use std::sync::{Arc, OnceLock};

use crate::algebra::groebner::Basis;
use crate::algebra::monomial::{Monomial, MonomialIdeal, Order};
use crate::algebra::poly::{Poly, PolyRing};

/// A copy of a ring with another order, and the way there and back.
#[derive(Clone)]
pub struct Frame {
    home: PolyRing,
    ring: PolyRing,
    /// The home variable at each position, and the position of each home variable; `None` if they agree.
    permutation: Option<Arc<(Vec<usize>, Vec<usize>)>>,
}

impl Frame {
    pub fn new(home: &PolyRing, order: Order, sequence: Option<Vec<usize>>) -> Frame {
        let permutation = sequence.filter(|sequence| !sequence.is_sorted()).map(|sequence| {
            let mut positions = vec![0; sequence.len()];
            sequence.iter().enumerate().for_each(|(position, &variable)| positions[variable] = position);
            Arc::new((sequence, positions))
        });
        let ring = if order == *home.order() { home.clone() } else { home.with_order(order) };
        Frame { home: home.clone(), ring, permutation }
    }

    /// Reverse lexicographic order for the weights of the home variables.
    pub fn revlex(home: &PolyRing, weights: &[u32], sequence: Vec<usize>) -> Frame {
        let order = Order::weighted_grevlex(sequence.iter().map(|&v| weights[v]).collect());
        Frame::new(home, order, Some(sequence))
    }

    pub fn ring(&self) -> &PolyRing {
        &self.ring
    }

    pub fn position(&self, variable: usize) -> usize {
        self.permutation.as_ref().map_or(variable, |both| both.1[variable])
    }

    pub fn variable(&self, position: usize) -> usize {
        self.permutation.as_ref().map_or(position, |both| both.0[position])
    }

    /// The home variables by position.
    pub fn sequence(&self) -> Vec<usize> {
        (0..self.ring.variables()).map(|position| self.variable(position)).collect()
    }

    /// Lists the weights of the home variables by position.
    pub fn arrange(&self, weights: &[u32]) -> Vec<u32> {
        (0..weights.len()).map(|position| weights[self.variable(position)]).collect()
    }

    pub fn enter(&self, f: &Poly) -> Poly {
        if self.permutation.is_some() {
            f.rename(&self.ring, |v| self.position(v))
        } else {
            f.in_ring(&self.ring)
        }
    }

    pub fn enter_all(&self, polynomials: &[Poly]) -> Vec<Poly> {
        polynomials.iter().map(|f| self.enter(f)).collect()
    }

    pub fn leave(&self, f: &Poly) -> Poly {
        if self.permutation.is_some() {
            f.rename(&self.home, |p| self.variable(p))
        } else {
            f.in_ring(&self.home)
        }
    }
}

/// A reduced basis in some frame. What it returns is written in the home ring.
#[derive(Clone)]
pub struct Chart(Arc<(Frame, Basis, OnceLock<Vec<Poly>>)>);

impl Chart {
    pub(super) fn new(frame: Frame, basis: Basis) -> Chart {
        Chart(Arc::new((frame, basis, OnceLock::new())))
    }

    /// A basis in its own ring.
    pub fn plain(basis: Basis) -> Chart {
        Chart::new(Frame::new(basis.ring(), basis.ring().order().clone(), None), basis)
    }

    pub fn frame(&self) -> &Frame {
        &self.0.0
    }

    /// The basis, in the frame's ring.
    pub fn basis(&self) -> &Basis {
        &self.0.1
    }

    /// Whether this is the basis in the order of `ring` itself.
    pub(super) fn is_for(&self, ring: &PolyRing) -> bool {
        self.frame().permutation.is_none() && self.frame().ring == *ring
    }

    /// The weights of the home variables, if the order is graded reverse lexicographic.
    pub(super) fn weights(&self) -> Option<Vec<u32>> {
        let weights = self.frame().ring.order().grevlex_weights()?;
        Some((0..weights.len()).map(|variable| weights[self.frame().position(variable)]).collect())
    }

    pub fn elements(&self) -> &[Poly] {
        self.0.2.get_or_init(|| self.basis().elements().iter().map(|f| self.frame().leave(f)).collect())
    }

    /// The monomial that leads each element in the frame's order.
    pub fn leading_monomials(&self) -> impl Iterator<Item = Monomial> + '_ {
        let leading = self.basis().elements().iter().filter_map(Poly::leading_monomial);
        leading.map(|m| m.rename(|position| self.frame().variable(position)))
    }

    pub fn initial_ideal(&self) -> MonomialIdeal {
        MonomialIdeal::new(self.frame().ring.variables(), self.leading_monomials())
    }

    /// Whether the leading monomial of `f` is coprime to those of the basis. Over a field `f` is then a
    /// nonzerodivisor, as its product with a normal form leads with a standard monomial.
    pub fn shows_regular(&self, f: &Poly) -> bool {
        let f = self.frame().enter(f);
        let mut leading = self.basis().elements().iter().filter_map(Poly::leading_monomial);
        f.leading_monomial().is_some_and(|lead| leading.all(|m| lead.is_coprime_to(m)))
    }
}

//! Elimination by a basis in a block order. `implicit` knows faster ways for structured input.

use super::{Chart, Frame, Ideal};
use crate::algebra::Result;
use crate::algebra::groebner::Basis;
use crate::algebra::monomial::Order;
use crate::algebra::poly::Poly;
use crate::control::Control;

impl Ideal {
    /// The basis in the product of two reverse lexicographic orders, with `variables` in the first.
    pub fn elimination_chart(&self, variables: &[usize], control: &Control) -> Result<Chart> {
        let (first, second): (Vec<_>, Vec<_>) =
            (0..self.ring().variables()).partition(|v| variables.contains(v));
        let (count, sequence, grading) = (first.len(), [first, second].concat(), self.grading(control)?);
        let weights: Vec<u32> = sequence.iter().map(|&v| grading.map_or(1, |weights| weights[v])).collect();
        // A first basis in a cheap order pays for itself by driving the second.
        self.series(control)?;
        self.chart_in(Order::elimination(count, &weights), Some(sequence), control)
    }

    /// The ideal, in the same ring, of the members that are free of `variables`.
    pub fn eliminate(&self, variables: &[usize], control: &Control) -> Result<Ideal> {
        let is_free = |f: &Poly| f.monomials().all(|m| m.support().all(|v| !variables.contains(&v)));
        if self.generators().iter().all(is_free) {
            return Ok(self.clone());
        }
        let chart = self.elimination_chart(variables, control)?;
        let both = std::iter::zip(chart.basis().elements(), chart.elements());
        let kept: Vec<Poly> = both.filter(|(_, f)| is_free(f)).map(|(g, _)| g.clone()).collect();
        let grading = self.grading(control)?.map_or(vec![1; self.ring().variables()], <[u32]>::to_vec);
        // On the remaining variables the block order is the graded reverse lexicographic one.
        let graded = self.ring().with_order(Order::weighted_grevlex(grading));
        let elements =
            kept.iter().map(|g| g.rename(&graded, |position| chart.frame().variable(position))).collect();
        let frame = Frame::new(self.ring(), graded.order().clone(), None);
        Ok(Ideal::from_chart(self.ring(), Chart::new(frame, Basis::from_reduced(&graded, elements))))
    }
}

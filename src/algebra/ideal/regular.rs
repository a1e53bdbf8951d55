//! Proofs that a form is a nonzerodivisor, which cost less than a saturation.
//!
//! The Hilbert series of `I + (f)` is at least `1 - t^deg(f)` times that of `I`, with equality just for a
//! nonzerodivisor (Stanley, *Hilbert functions of graded algebras*, 1978). It can only grow modulo a prime, so
//! equality there is a proof over QQ, and the basis may be in any order. The same holds for `f` together with
//! linear forms. So if the quotient is nearly Cohen-Macaulay, random ones leave a test in very few variables.
//! Neither test is always the cheaper, so they take turns.

use itertools::Itertools;

use super::{Frame, Ideal};
use crate::algebra::Result;
use crate::algebra::arith::primes_below;
use crate::algebra::monomial::{HilbertSeries, Order, monomial_count};
use crate::algebra::poly::{Ground, Poly, PolyRing, Substitution, term_count};
use crate::control::Control;

/// Below so many terms in the basis, a saturation is cheap enough to be its own test.
const FEWEST_TERMS: usize = 500;
/// The work of the first turn, and the factor by which turns grow.
const FIRST_TURN: u64 = 1 << 23;
const TURN_GROWTH: u64 = 8;
/// For each term, and each monomial that it may expand to.
const SUBSTITUTION_WORK: f64 = 4.0;
/// Linear forms are tried for a depth of up to this much below the dimension.
const DEFECT: usize = 2;
/// They make the ideal dense, which only pays if about one variable in so many is left.
const SHRINKAGE: usize = 3;

impl Ideal {
    /// The nonzerodivisors that have been met so far.
    pub fn known_regular(&self) -> Vec<Poly> {
        self.0.regular.lock().clone()
    }

    /// Records nonzerodivisors. The caller has proven them.
    pub(super) fn note_regular(&self, polynomials: impl IntoIterator<Item = Poly>) {
        self.0.regular.lock().extend(polynomials);
    }

    /// Whether `f` is seen to be a nonzerodivisor without a new basis.
    pub fn is_visibly_regular(&self, f: &Poly) -> bool {
        self.0.regular.lock().contains(f) || self.0.chart.get().is_some_and(|chart| chart.shows_regular(f))
    }

    /// `true` proves a nonzero `f` a nonzerodivisor; `false` says nothing.
    pub(super) fn proves_regular(&self, f: &Poly, control: &Control) -> Result<bool> {
        let Some(chart) =
            self.0.chart.get().filter(|chart| term_count(chart.basis().elements()) >= FEWEST_TERMS)
        else {
            return Ok(false);
        };
        let (Some(series), Some(lead)) = (self.series(control)?, f.leading_monomial()) else {
            return Ok(false);
        };
        let (weights, ground) = (series.weights(), self.ring().ground());
        if !f.is_homogeneous(weights) || chart.weights().as_deref() != Some(weights) {
            return Ok(false);
        }
        let image = primes_below(1 << 30).next().filter(|_| ground == Ground::Rationals);
        let ring = self.ring().with_ground(image.map_or(ground, Ground::Prime));
        let image = |polynomials: &[Poly]| -> Result<Ideal> {
            let images = polynomials.iter().chain([f]).map(|g| g.primitive().change_ground(&ring));
            Ok(Ideal::new(&ring, images.collect::<Result<Vec<_>>>()?))
        };
        // The prime may spoil the basis, which can only hide leads and so fail the test.
        let section = image(chart.elements())?;
        let start = (Frame::revlex(&ring, weights, chart.frame().sequence()), chart.elements().len());
        let bound = series.cut(lead.weighted_degree(weights));
        let codimension =
            bound.codimension_and_degree().filter(|&(c, _)| c > 0 && weights.iter().all_equal());
        let mut sizes =
            codimension.map_or(0..0, |(c, _)| c..(c + DEFECT).min(weights.len() / SHRINKAGE + 1) + 1);
        let mut work = FIRST_TURN;
        loop {
            let allowance = if sizes.is_empty() { u64::MAX } else { work };
            if let Some(verdict) = section.attains(&bound, start.clone(), allowance, control)? {
                return Ok(verdict);
            }
            work = work.saturating_mul(TURN_GROWTH);
            while !sizes.is_empty() {
                let lean = image(self.leanest_generators())?;
                match lean.linear_section_attains(&bound, sizes.start, work, control)? {
                    Some(true) => return Ok(true),
                    Some(false) => sizes.start += 1,
                    None => break,
                }
            }
        }
    }

    /// [`Ideal::attains`] on a random linear space with `size` coordinates. The variables must weigh the same.
    fn linear_section_attains(
        &self,
        bound: &HilbertSeries,
        size: usize,
        work: u64,
        control: &Control,
    ) -> Result<Option<bool>> {
        let monomials = |f: &Poly| monomial_count(size, f.degree() as f64);
        let expansions: f64 = self.generators().iter().map(|f| f.size() as f64 * monomials(f)).sum();
        if expansions * SUBSTITUTION_WORK > work as f64 {
            return Ok(None);
        }
        let (weights, ground, mut rng) = (&bound.weights()[..size], self.ring().ground(), control.rng());
        let space = PolyRing::new(ground, Order::weighted_grevlex(weights.to_vec()));
        let mut form = || {
            space.sum((0..size).map(|v| space.variable(v).scale(&rng.u64(..ground.characteristic()).into())))
        };
        let restriction = Substitution::new(&space, bound.weights().iter().map(|_| form()).collect());
        let section = Ideal::new(&space, restriction.apply_all(self.generators(), control)?);
        let frame = Frame::revlex(&space, weights, (0..size).collect());
        section.attains(&bound.with_weights(weights), (frame, 0), work, control)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::arith::PrimeField;

    #[test]
    fn only_nonzerodivisors_are_proven_regular() -> Result<()> {
        let (control, mut rng) = (&Control::unlimited(), fastrand::Rng::with_seed(1));
        for ground in PrimeField::new(32003).map(Ground::Prime).into_iter().chain([Ground::Rationals]) {
            let ring = PolyRing::grevlex(ground, 8);
            let mut linear = || ring.sum((0..8).map(|v| ring.variable(v).scale(&rng.i64(1..9).into())));
            let [a, b, c, d, e, f] = std::array::from_fn(|_| linear());
            let product = |factors: &[&Poly]| ring.product(factors.iter().copied(), control);
            let cubic = product(&[&c, &d, &d])? + product(&[&e, &e, &b])?;
            let ideal = Ideal::new(&ring, [product(&[&a, &b, &f, &f])?, cubic, product(&[&a, &a, &c])?]);
            let series = ideal.series(control)?.cloned().unwrap();
            for (form, is_regular) in
                [(linear(), true), (a.clone(), false), (&a + &b + &d, false), (&a + &b + &e, true)]
            {
                assert_eq!(ideal.quotient_by(&form, control)?.is_subset(&ideal, control)?, is_regular);
                assert_eq!(ideal.proves_regular(&form, control)?, is_regular);
                if ground != Ground::Rationals {
                    let verdict =
                        ideal.plus([form]).linear_section_attains(&series.cut(1), 4, u64::MAX, control)?;
                    assert_eq!(verdict, Some(is_regular));
                }
            }
        }
        Ok(())
    }
}

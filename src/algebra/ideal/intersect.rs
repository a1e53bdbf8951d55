//! Intersections and quotients.
//!
//! Both are the second coordinates of the vectors `(0, b)` in a submodule of `R^2`: the one spanned by
//! `(f, f)` for `f` in `I` and `(g, 0)` for `g` in `J` gives `I ∩ J`; the one spanned by `(f, 1)` and `(g, 0)`
//! for `g` in `I` gives `I : f`. The quotient of `R^2` is `R/I ⊕ R/J` in one case and `R/I` in the other, so
//! for homogeneous input the Hilbert series is known beforehand.

use itertools::Itertools;

use super::{Chart, Ideal};
use crate::algebra::Result;
use crate::algebra::groebner::{Basis, FreeModule, ModuleOrder, Vector};
use crate::algebra::monomial::{HilbertSeries, Order};
use crate::algebra::poly::{Poly, PolyRing, term_count};
use crate::control::Control;

/// The Hilbert series of a quotient of `R ⊕ R(-shift)`.
struct Graded {
    series: HilbertSeries,
    shift: i64,
}

impl Ideal {
    pub fn intersect(&self, other: &Ideal, control: &Control) -> Result<Ideal> {
        let ring = self.ring();
        if let (Some(ours), Some(theirs)) = (self.as_monomial_ideal(), other.as_monomial_ideal()) {
            return Ok(Ideal::from_monomials(ring, &ours.intersect(&theirs)));
        }
        for (small, large) in [(self, other), (other, self)] {
            if small.is_subset(large, control)? {
                return Ok(small.clone());
            }
        }
        let graded = match self.series(control)? {
            Some(series) if other.is_homogeneous(series.weights()) => Some(Graded {
                series: series.plus(1, 0, &other.hilbert_series(series.weights(), control)?),
                shift: 0,
            }),
            _ => None,
        };
        let terms = |ideal: &Ideal| term_count(ideal.generators());
        let (doubled, single) = if terms(self) <= terms(other) { (self, other) } else { (other, self) };
        let vectors = doubled.generators().iter().map(|f| [f.clone(), f.clone()]);
        second_coordinates(single, &vectors.collect_vec(), false, graded, control)
    }

    /// The intersection of many ideals; the unit ideal if there are none.
    pub fn intersect_all(ring: &PolyRing, ideals: &[Ideal], control: &Control) -> Result<Ideal> {
        let (first, second) = match ideals {
            [] => return Ok(Ideal::unit(ring)),
            [ideal] => return Ok(ideal.clone()),
            _ => ideals.split_at(ideals.len() / 2),
        };
        let meet = |half| Ideal::intersect_all(ring, half, control);
        let (first, second) = rayon::join(|| meet(first), || meet(second));
        first?.intersect(&second?, control)
    }

    /// `I : f`.
    pub fn quotient_by(&self, f: &Poly, control: &Control) -> Result<Ideal> {
        let ring = self.ring();
        if self.contains(f, control)? {
            return Ok(Ideal::unit(ring));
        }
        if ring.ground().is_exact_field() {
            if let (Some(monomials), [term]) = (self.as_monomial_ideal(), f.terms()) {
                return Ok(Ideal::from_monomials(ring, &monomials.map(|m| m.colon(&term.monomial))));
            }
            if self.chart(control)?.shows_regular(f) {
                return Ok(self.clone());
            }
        }
        let graded =
            self.series(control)?.filter(|series| f.is_homogeneous(series.weights())).map(|series| {
                let shift = f.leading_monomial().map_or(0, |m| m.weighted_degree(series.weights()));
                Graded { series: series.clone(), shift }
            });
        second_coordinates(self, &[[f.clone(), ring.one()]], true, graded, control)
    }

    /// `I : J`.
    pub fn quotient(&self, other: &Ideal, control: &Control) -> Result<Ideal> {
        let mut meet = Ideal::unit(self.ring());
        for f in other.generators() {
            let multiples: Vec<Poly> = meet.generators().iter().map(|g| g.times(f, control)).try_collect()?;
            if !self.contains_all(&multiples, control)? {
                meet = meet.intersect(&self.quotient_by(f, control)?, control)?;
            }
        }
        Ok(meet)
    }
}

/// The `b` for which `(0, b)` is a combination of `vectors` and of the `(g, 0)` with `g` in `ideal`.
/// If `contains_ideal`, every `g` is known to be such a `b`.
fn second_coordinates(
    ideal: &Ideal,
    vectors: &[[Poly; 2]],
    contains_ideal: bool,
    graded: Option<Graded>,
    control: &Control,
) -> Result<Ideal> {
    // The work goes on in the order of a reverse lexicographic basis of the ideal, whose own pairs are then done with.
    let (mut chart, variables) = (ideal.chart(control)?.clone(), ideal.ring().variables());
    if chart.weights().is_none() {
        let weights = ideal.grading(control)?.map_or(vec![1; variables], <[u32]>::to_vec);
        chart = ideal.chart_in(Order::weighted_grevlex(weights), None, control)?;
    }
    let frame = chart.frame();
    let weights = graded.as_ref().map_or(vec![1; variables], |graded| frame.arrange(graded.series.weights()));
    let series = graded.as_ref().map(|graded| graded.series.with_weights(&weights));
    let shifts = vec![graded.map_or(0, |graded| graded.shift), 0];
    // The later position is the one that is eliminated, so the coordinates are stored in reverse.
    let free = FreeModule { ring: frame.ring().clone(), weights, shifts, order: ModuleOrder::Position };
    let mut known = free.multiples(chart.basis());
    known.retain(|vector| contains_ideal || vector.get(0).is_none());
    let vectors =
        vectors.iter().map(|[a, b]| Vector::from_dense([frame.enter(b), frame.enter(a)])).collect_vec();
    let found = free.eliminate(1, &vectors, &known, series.as_ref(), control)?;
    let basis =
        Basis::from_reduced(frame.ring(), found.iter().filter_map(|vector| vector.get(0).cloned()).collect());
    Ok(Ideal::from_chart(ideal.ring(), Chart::new(frame.clone(), basis)))
}

//! Intersections and quotients.
//!
//! Both are the second coordinates of the vectors `(0, b)` in a submodule of `R^2`: the one spanned by
//! `(f, f)` for `f` in `I` and `(g, 0)` for `g` in `J` gives `I ∩ J`; the one spanned by `(f, 1)` and `(g, 0)`
//! for `g` in `I` gives `I : f`. The quotient of `R^2` is `R/I ⊕ R/J` in one case and `R/I` in the other, so
//! for homogeneous input the Hilbert series is known beforehand.

use itertools::Itertools;

use super::chart::Frame;
use super::{Chart, Ideal};
use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::groebner::{self, Basis, Hints};
use crate::algebra::monomial::{Block, HilbertSeries, Monomial, Order};
use crate::algebra::poly::{Poly, PolyRing};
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
        let terms = |ideal: &Ideal| ideal.generators().iter().map(Poly::size).sum::<usize>();
        let (doubled, single) = if terms(self) <= terms(other) { (self, other) } else { (other, self) };
        let vectors = doubled.generators().iter().map(|f| [f.clone(), f.clone()]);
        second_coordinates(single, vectors.collect(), graded, control)
    }

    /// The intersection of many ideals; the unit ideal if there are none.
    pub fn intersect_all(ring: &PolyRing, ideals: &[Ideal], control: &Control) -> Result<Ideal> {
        let Some((first, rest)) = ideals.split_first() else { return Ok(Ideal::unit(ring)) };
        rest.iter().try_fold(first.clone(), |meet, ideal| meet.intersect(ideal, control))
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
        second_coordinates(self, vec![[f.clone(), ring.one()]], graded, control)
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
fn second_coordinates(
    ideal: &Ideal,
    vectors: Vec<[Poly; 2]>,
    graded: Option<Graded>,
    control: &Control,
) -> Result<Ideal> {
    let ring = ideal.ring();
    let weights =
        graded.as_ref().map_or(vec![1; ring.variables()], |graded| graded.series.weights().to_vec());
    let frame = Frame::new(ring, Order::weighted_grevlex(weights.clone()), None);
    let tagged = ring.with_order(Order::new(vec![Block::Lex(2), Block::GRevLex(weights.clone())]));
    let tag = |f: &Poly, k: usize| f.rename(&tagged, |v| v + 2).times_term(&Rat::ONE, &Monomial::variable(k));
    let mut generators: Vec<Poly> =
        [[2, 0], [1, 1], [0, 2]].map(|e| tagged.monomial(Monomial::from_exponents(e))).into();
    for g in ideal.generators() {
        generators.push(tag(g, 0)?);
    }
    for [a, b] in &vectors {
        generators.push(tag(a, 0)? + tag(b, 1)?);
    }
    let series = graded.map(|Graded { series, shift }| {
        let free = HilbertSeries::of_complete_intersection(&weights, []);
        free.plus(1, 1, &series)
            .cut(1)
            .cut(1 + shift)
            .with_weights(&[&[1, 1 + shift as u32], &weights[..]].concat())
    });
    let basis = groebner::basis(
        &tagged,
        &generators,
        &Hints { series: series.as_ref(), ..Hints::default() },
        control,
    )?;
    let found = basis.elements().iter().filter(|f| f.degree_in(0) == 0 && f.degree_in(1) == 1);
    let elements =
        found.map(|f| f.map_monomials(frame.ring(), |m| Some(m.restrict(|v| v > 1).rename(|v| v - 2))));
    let basis = Basis::from_reduced(frame.ring(), elements.collect());
    Ok(Ideal::from_chart(ring, Chart::new(frame, basis)))
}

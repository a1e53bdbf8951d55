//! From a tower to the kernel `P`.
//!
//! An ideal that holds the members of a tower, saturated by its denominators, holds `P`; it equals `P` if its
//! dimension is that of `P`. So only the tower has to be verified, and the other candidates only save work.
//! Usually they generate `P` already, and what remains is to show that no denominator is a zerodivisor.

use std::cell::Cell;

use indexmap::IndexSet;
use itertools::Itertools;

use super::parametrisation::Parametrisation;
use super::tower::Storey;
use crate::algebra::groebner::{self, Hints};
use crate::algebra::ideal::{Frame, Ideal, frequencies};
use crate::algebra::poly::Poly;
use crate::algebra::{Result, factor};
use crate::control::Control;

/// The candidates fall short if, this many degrees beyond them, one element in `FACTOR_RATE` had a factor.
const FACTOR_DEGREES: u64 = 3;
const FACTOR_RATE: usize = 40;

/// What to do when the candidates turn out to lack generators of much higher degree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortfall {
    MakeUp,
    GiveUp,
}

/// The kernel, from candidates that include the tower; `None` if one of them proves false, or on giving up.
pub fn kernel(
    map: &Parametrisation,
    tower: &[Storey],
    candidates: &[Poly],
    shortfall: Shortfall,
    control: &Control,
) -> Result<Option<Ideal>> {
    for storey in tower {
        for f in storey.steps.iter().chain(&storey.root) {
            if !map.annihilates(f, control)? {
                return Ok(None);
            }
        }
        if let Some(root) = &storey.root
            && !matches!(factor::factor(root, control)?.factors[..], [(_, 1)])
        {
            return Ok(None);
        }
    }
    let mut ideal = Ideal::zero(&map.ring);
    for storey in tower {
        if storey.denominators.is_empty() {
            // Nothing is to be saturated, so the basis that is known can be kept.
            let members = storey.steps.iter().chain(&storey.root).map(Poly::primitive).collect_vec();
            ideal = if members.is_empty() { ideal } else { ideal.plus(members) };
            continue;
        }
        let present = candidates.iter().filter(|f| f.support().iter().all(|&v| storey.is_present[v]));
        let generators = ideal.minimal_generators(control)?.iter().chain(present).map(Poly::primitive);
        let unsaturated = Ideal::new(&map.ring, generators.unique());
        let Some(saturated) = saturate(map, unsaturated, &storey.denominators, shortfall, control)? else {
            return Ok(None);
        };
        ideal = saturated;
    }
    Ok((ideal.dimension(control)? == Some(map.tangents.height())).then_some(ideal))
}

/// The saturation, on the old generators and those that it gains.
fn saturate(
    map: &Parametrisation,
    mut ideal: Ideal,
    denominators: &[Poly],
    shortfall: Shortfall,
    control: &Control,
) -> Result<Option<Ideal>> {
    let mut factors = IndexSet::new();
    for denominator in denominators {
        factors.extend(factor::factor(denominator, control)?.factors.into_iter().map(|(f, _)| f.primitive()));
    }
    for f in factors.iter().sorted_by_key(|f| (f.degree(), f.size())) {
        if ideal.is_visibly_regular(f) {
            continue;
        }
        let frame = Frame::revlex(&map.ring, &map.weights, favourable_sequence(&ideal, f));
        if f.size() > 1 {
            let chart = ideal.cheap_chart(&map.weights, (frame, 0), f.support().len(), control)?;
            ideal = ideal.with_chart(chart);
        } else if shortfall == Shortfall::GiveUp && falls_short(&ideal, &frame, &map.weights, control)? {
            return Ok(None);
        }
        ideal = ideal.proper_saturation(f, control)?.unwrap_or(ideal);
    }
    Ok(Some(ideal))
}

/// The variables from the dearest to the cheapest. With those of `f` last, its leading monomial is likely to
/// be coprime to the ideal's, which shows it regular. With frequent ones late, the basis tends to be small.
fn favourable_sequence(ideal: &Ideal, f: &Poly) -> Vec<usize> {
    let frequency = frequencies(ideal.generators().iter(), ideal.ring().variables());
    (0..frequency.len()).sorted_by_key(|&v| (f.degree_in(v) > 0, frequency[v])).collect()
}

/// Whether the saturation by the last variable of the frame has much to find.
fn falls_short(ideal: &Ideal, frame: &Frame, weights: &[u32], control: &Control) -> Result<bool> {
    let degrees =
        ideal.generators().iter().filter_map(Poly::leading_monomial).map(|m| m.weighted_degree(weights));
    let step = u64::from(weights[frame.variable(weights.len() - 1)]);
    let (limit, quotients) =
        (degrees.max().unwrap_or(0).unsigned_abs() + FACTOR_DEGREES * step, Cell::default());
    let hints = Hints { degree_limit: Some(limit), quotients: Some(&quotients), ..Hints::default() };
    let basis = groebner::basis(frame.ring(), &frame.enter_all(ideal.generators()), &hints, control)?;
    Ok(quotients.take().len() * FACTOR_RATE > basis.elements().len())
}

//! From a tower to the kernel `P`.
//!
//! An ideal that holds the members of a tower, saturated by its denominators, holds `P`; it equals `P` if its
//! dimension is that of `P`. So only the tower has to be verified, and the other candidates only save work.
//! Usually they generate `P` already, and what remains is to show that no denominator is a zerodivisor.

use indexmap::IndexSet;
use itertools::Itertools;

use super::parametrisation::Parametrisation;
use super::tower::Storey;
use crate::algebra::groebner::{self, Hints};
use crate::algebra::ideal::{Chart, Ideal};
use crate::algebra::monomial::Order;
use crate::algebra::poly::Poly;
use crate::algebra::{Result, factor};
use crate::control::Control;

/// Truncated bases are searched for common factors this many degrees beyond the generators, and further for
/// as long as one element in `FACTOR_RATE` has one.
const FACTOR_DEGREES: u64 = 2;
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
    // A basis of the ideal, as long as the last factor has left it unchanged.
    let mut current: Option<Chart> = None;
    for f in factors.iter().sorted_by_key(|f| (f.degree(), f.size())) {
        if current.as_ref().is_some_and(|chart| chart.shows_regular(f)) {
            continue;
        }
        let sequence = favourable_sequence(&ideal, f);
        let order = Order::weighted_grevlex(sequence.iter().map(|&v| map.weights[v]).collect());
        if f.size() == 1 && current.is_none() {
            let Some(larger) = with_early_quotients(&ideal, &order, &sequence, shortfall, control)? else {
                return Ok(None);
            };
            ideal = larger;
        }
        let chart = ideal.chart_in(order, Some(sequence), control)?;
        let (charted, mut generators) =
            (Ideal::from_chart(&map.ring, chart.clone()), ideal.generators().to_vec());
        let Some(split) = charted.split(f, control)? else {
            (ideal, current) = (charted.regenerated(generators), Some(chart));
            continue;
        };
        if let Some(variable) = f.as_variable() {
            generators.extend(quotients(chart.elements(), variable));
        } else {
            generators.extend(
                split.saturation.generators().iter().filter(|g| !chart.elements().contains(g)).cloned(),
            );
        }
        (ideal, current) = (split.saturation.regenerated(generators), None);
    }
    Ok(Some(ideal))
}

/// What is left of the multiples of a variable when its powers are divided out.
fn quotients(polynomials: &[Poly], variable: usize) -> impl Iterator<Item = Poly> {
    let powers = polynomials.iter().map(move |f| (f, f.monomial_content().restrict(|v| v == variable)));
    powers.filter(|(_, power)| !power.is_one()).map(|(f, power)| f.over_monomial(&power))
}

/// The variables from the dearest to the cheapest. With those of `f` last, its leading monomial is likely to
/// be coprime to the ideal's, which shows it regular. With frequent ones late, the basis tends to be small.
fn favourable_sequence(ideal: &Ideal, f: &Poly) -> Vec<usize> {
    let mut frequency = vec![0usize; ideal.ring().variables()];
    let monomials = ideal.generators().iter().flat_map(Poly::monomials).unique();
    monomials.flat_map(|m| m.support()).for_each(|v| frequency[v] += 1);
    (0..frequency.len()).sorted_by_key(|&v| (f.degree_in(v) > 0, frequency[v])).collect()
}

/// An ideal between this one and its saturation by the last variable. Dividing as the degree rises saves
/// completing a basis for components that are about to be removed.
fn with_early_quotients(
    ideal: &Ideal,
    order: &Order,
    sequence: &[usize],
    shortfall: Shortfall,
    control: &Control,
) -> Result<Option<Ideal>> {
    let (home, ring) = (ideal.ring(), ideal.ring().with_order(order.clone()));
    let (Some(weights), Some(last)) = (order.grevlex_weights(), sequence.len().checked_sub(1)) else {
        return Ok(Some(ideal.clone()));
    };
    let positions = (0..sequence.len()).sorted_by_key(|&position| sequence[position]).collect_vec();
    let mut generators = ideal.generators().iter().map(|f| f.rename(&ring, |v| positions[v])).collect_vec();
    let degrees = generators.iter().filter_map(Poly::leading_monomial).map(|m| m.weighted_degree(weights));
    let (top, step) = (degrees.max().unwrap_or(0).unsigned_abs(), u64::from(weights[last]));
    for round in FACTOR_DEGREES.. {
        let hints = Hints { degree_limit: Some(top + round * step), ..Hints::default() };
        let basis = groebner::basis(&ring, &generators, &hints, control)?;
        let known = generators.len();
        generators.extend(quotients(basis.elements(), last));
        if (generators.len() - known) * FACTOR_RATE <= basis.elements().len() {
            break;
        }
        if round > FACTOR_DEGREES && shortfall == Shortfall::GiveUp {
            return Ok(None);
        }
    }
    Ok(Some(Ideal::new(home, generators.iter().map(|f| f.rename(home, |position| sequence[position])))))
}

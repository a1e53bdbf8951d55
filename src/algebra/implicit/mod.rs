//! Implicitisation: kernels of ring maps, and elimination.
//!
//! This file chooses the route. A monomial map goes to [`toric`]. The kernel of any other map into a field
//! of rational functions is a prime of known dimension: [`interpolation`] finds its members of low degree,
//! and once [`tower`] finds a birational description among those, [`saturation`] gives the rest. That search
//! takes turns with plain elimination, so that neither wastes much more than the other needs. [`graph`]
//! recognises an ideal that is the graph of a map. Every result is proven.

mod graph;
mod interpolation;
mod parametrisation;
mod saturation;
#[cfg(test)]
mod tests;
mod toric;
mod tower;

use itertools::Itertools;

use self::graph::Graph;
use self::interpolation::Interpolation;
use self::parametrisation::Parametrisation;
use self::saturation::Shortfall;
use super::Result;
use super::ideal::Ideal;
use super::poly::{Poly, PolyRing, Substitution};
use crate::control::Control;

/// The work of the first turn, about a millisecond, and the factor by which turns grow.
const FIRST_TURN: u64 = 1 << 20;
const TURN_GROWTH: u64 = 4;
/// Interpolation usually wins where the choice matters, so it gets this many times as much work.
const INTERPOLATION_SHARE: u64 = 4;

/// A ring map, by the images of the variables of its source.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    /// The ideal of relations in the target; zero for a polynomial ring.
    pub relations: &'a Ideal,
    pub numerators: &'a [Poly],
    /// One nonzero polynomial for each image, or none at all.
    pub denominators: &'a [Poly],
}

/// The polynomials of `source` that the map sends to zero.
pub fn kernel(source: &PolyRing, map: Map, control: &Control) -> Result<Ideal> {
    kernel_with_graph(source, map, || Graph::of_map(source, map, control), control)
}

/// The ideal of the polynomials in `coordinates`, independent linear forms of `ring`, that the map sends to
/// zero. A parametrisation that is sparse in other coordinates than the ring's is best given in those.
pub fn kernel_in_coordinates(
    ring: &PolyRing,
    coordinates: &[Poly],
    map: Map,
    control: &Control,
) -> Result<Ideal> {
    let source = PolyRing::grevlex(ring.ground(), coordinates.len());
    transfer(&kernel(&source, map, control)?, ring, coordinates, control)
}

/// The ideal, in the same ring, of the members that are free of `variables`.
pub fn eliminate(ideal: &Ideal, variables: &[usize], control: &Control) -> Result<Ideal> {
    let ring = ideal.ring();
    let Some(solution) = graph::solve(ideal, variables, control)? else {
        return ideal.eliminate(variables, control);
    };
    let kept = (0..ring.variables()).filter(|v| !variables.contains(v)).collect_vec();
    let source = PolyRing::grevlex(ring.ground(), kept.len());
    let images = kept.iter().map(|&v| solution[v].clone()).collect_vec();
    let map = Map { relations: &Ideal::zero(ring), numerators: &images, denominators: &[] };
    let found = kernel_with_graph(&source, map, || Graph::of_ideal(ideal, &kept, control), control)?;
    transfer(&found, ring, &kept.iter().map(|&v| ring.variable(v)).collect_vec(), control)
}

fn kernel_with_graph(
    source: &PolyRing,
    map: Map,
    graph: impl FnOnce() -> Result<Graph>,
    control: &Control,
) -> Result<Ideal> {
    if !source.ground().is_exact_field() || !map.relations.is_zero() {
        return graph()?.project(source, control);
    }
    let ideal = match toric::kernel(source, map, control)? {
        Some(ideal) => ideal,
        None => prime_kernel(source, map, &graph()?, control)?,
    };
    Ok(ideal.known_prime())
}

fn prime_kernel(source: &PolyRing, map: Map, graph: &Graph, control: &Control) -> Result<Ideal> {
    if let Some(ideal) = graph.project_within(source, FIRST_TURN, control)? {
        return Ok(ideal);
    }
    let Some(parametrisation) = Parametrisation::new(map, control)? else {
        return graph.project(source, control);
    };
    // With few parameters, eliminating them is cheaper than a saturation that has much to find.
    let is_narrow = graph.parameters_in_use() < parametrisation.tangents.height();
    let shortfall = if is_narrow { Shortfall::GiveUp } else { Shortfall::MakeUp };
    let mut interpolation = Interpolation::new(&parametrisation, control);
    let mut work = FIRST_TURN;
    loop {
        work = work.saturating_mul(TURN_GROWTH);
        loop {
            if let Some(tower) = tower::find(&parametrisation, interpolation.relations(), control)? {
                return match saturation::kernel(
                    &parametrisation,
                    &tower,
                    interpolation.relations(),
                    shortfall,
                    control,
                )? {
                    Some(ideal) => parametrisation.restore(&ideal, source, control),
                    None => graph.project(source, control),
                };
            }
            if !interpolation.find_more(work.saturating_mul(INTERPOLATION_SHARE))? {
                break;
            }
        }
        if interpolation.has_failed() {
            return graph.project(source, control);
        }
        if let Some(ideal) = graph.project_within(source, work, control)? {
            return Ok(ideal);
        }
    }
}

/// The image of a kernel when its variables become independent linear forms of `ring`.
fn transfer(ideal: &Ideal, ring: &PolyRing, forms: &[Poly], control: &Control) -> Result<Ideal> {
    let is_graded = ideal.grading(control)?.is_some();
    let generators = if is_graded { ideal.minimal_generators(control)? } else { ideal.generators() };
    let images = Substitution::new(ring, forms.to_vec()).apply_all(generators, control)?;
    let mut image = Ideal::new(ring, images.iter().map(Poly::primitive));
    if forms.iter().any(|form| form.size() > 1) {
        image = image.known_twin(Ideal::new(ring, generators.iter().map(|f| f.in_ring(ring))));
    }
    if is_graded {
        image = image.known_minimal();
    }
    Ok(if ideal.structure().is_prime.get() == Some(&true) { image.known_prime() } else { image })
}

//! Every choice of method for a basis: the grading to follow, the route to the order, and the arithmetic.

use super::f4::{Goal, Job, Rationals, Space};
use super::homogenise::Homogenisation;
use super::meter::{Attempt, Meter};
use super::{Hints, integers};
use crate::algebra::lattice::positive_grading;
use crate::algebra::monomial::{Block, MonomialIdeal, Order};
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::{Error, Result};

/// The work allowed to an inhomogeneous problem before any structure is looked for.
const FIRST_ATTEMPT: u64 = 300_000;

/// The reduced basis.
pub fn reduced_basis(space: &Space, generators: &[Poly], hints: &Hints, meter: &Meter) -> Attempt<Vec<Poly>> {
    if generators.iter().all(Poly::is_zero) {
        return Ok(Vec::new());
    }
    let order = space.ring.order();
    require_global(space)?;
    let (natural, is_graded_order) = natural_weights(order);
    let given = hints.series.map(|series| series.weights()).or(hints.weights);
    let weights = given.unwrap_or(&natural);
    let job = Job {
        space,
        generators,
        known: hints.known,
        weights,
        sugar: !(is_graded_order && weights == natural),
        series: hints.series,
        degree_limit: hints.degree_limit,
        goal: Goal::Basis,
    };
    if hints.known >= generators.len() || generators.iter().all(|f| f.is_homogeneous(weights)) {
        return run(&Job { sugar: false, ..job }, meter);
    }
    if hints.degree_limit.is_some() || !space.ring.ground().is_exact_field() {
        return run(&job, meter);
    }
    if let Some(basis) = meter.within(FIRST_ATTEMPT, |meter| run(&job, meter))? {
        return Ok(basis);
    }
    if space.components.is_empty()
        && let Some(weights) = &positive_grading(&space.ring, generators, meter.control)?
    {
        return run(&Job { weights, sugar: false, ..job }, meter);
    }
    if is_graded_order {
        return run(&job, meter);
    }
    // Neither route is always the better one, so they take turns.
    let mut work = FIRST_ATTEMPT;
    loop {
        work = work.saturating_mul(8);
        if let Some(basis) = meter.within(work.saturating_mul(4), |meter| by_homogenising(&job, meter))? {
            return Ok(basis);
        }
        if let Some(basis) = meter.within(work, |meter| run(&job, meter))? {
            return Ok(basis);
        }
    }
}

/// Any other goal than a basis. The first `known` generators are a Gröbner basis.
pub fn reach(
    goal: Goal,
    space: &Space,
    generators: &[Poly],
    known: usize,
    weights: &[u32],
    meter: &Meter,
) -> Attempt<Vec<Poly>> {
    let sugar = !generators.iter().all(|f| f.is_homogeneous(weights));
    if sugar && goal == Goal::MinimalGenerators {
        return Err(Error::invalid("minimal generators need homogeneous input").into());
    }
    require_global(space)?;
    run(&Job { space, generators, known, weights, sugar, series: None, degree_limit: None, goal }, meter)
}

fn run(job: &Job, meter: &Meter) -> Attempt<Vec<Poly>> {
    match job.space.ring.ground() {
        Ground::Prime(field) => job.run(field, meter),
        Ground::Rationals => job.run(Rationals, meter),
        Ground::Integers => integers::run(job, meter),
        Ground::Reals => Err(Error::unsupported("a Gröbner basis over the inexact field RR").into()),
    }
}

/// A basis in a graded order homogenises to generators of the homogenised ideal, and gives its Hilbert
/// series. That drives a homogeneous run in the order that is wanted, in which no degree can fall.
fn by_homogenising(job: &Job, meter: &Meter) -> Attempt<Vec<Poly>> {
    let homogenisation = Homogenisation::new(job.space, job.weights);
    let (mut generators, mut series) = (job.generators.to_vec(), None);
    if job.space.components.is_empty() {
        let graded = job.space.ring.with_order(Order::weighted_grevlex(job.weights.to_vec()));
        generators = generators.iter().map(|f| f.in_ring(&graded)).collect();
        let space = &Space::of_ring(&graded);
        generators = run(&Job { space, generators: &generators, known: 0, sugar: false, ..*job }, meter)?;
        let leads = generators.iter().filter_map(|f| f.leading_monomial().cloned()).collect::<Vec<_>>();
        let leads = MonomialIdeal::new(graded.variables() + 1, leads);
        series = Some(leads.hilbert_series(homogenisation.weights(), meter.control)?);
    }
    let homogeneous = Job {
        space: homogenisation.space(),
        generators: &homogenisation.apply(&generators)?,
        known: 0,
        weights: homogenisation.weights(),
        sugar: false,
        series: series.as_ref(),
        ..*job
    };
    let basis = homogenisation.undo(&run(&homogeneous, meter)?);
    run(&Job { generators: &basis, known: basis.len(), sugar: false, ..*job }, meter)
}

/// Positive weights that suit the order, and whether it compares by them first.
fn natural_weights(order: &Order) -> (Vec<u32>, bool) {
    if let Some(Block::Weights(weights)) = order.blocks().first()
        && weights.iter().all(|&weight| weight > 0)
    {
        return (weights.iter().map(|&weight| weight as u32).collect(), true);
    }
    let mut weights = Vec::with_capacity(order.variables());
    for block in order.blocks() {
        match block {
            Block::GRevLex(part) => weights.extend(part),
            _ => weights.resize(weights.len() + block.width(), 1),
        }
    }
    (weights, order.grevlex_weights().is_some())
}

fn require_global(space: &Space) -> Result<()> {
    let order = space.ring.order();
    let is_negative =
        |block: &Block| matches!(block, Block::Weights(weights) if weights.iter().any(|&w| w < 0));
    if order.blocks().iter().any(is_negative) && !order.is_global() {
        return Err(Error::unsupported("a Gröbner basis in an order in which a variable is less than 1"));
    }
    Ok(())
}

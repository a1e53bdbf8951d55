//! Every choice of method for a basis: the grading to follow, the route to the order, and the arithmetic.

use super::f4::{Goal, Job, Rationals, Space};
use super::homogenise::Homogenisation;
use super::meter::{Attempt, Meter};
use super::{Basis, Hints, fglm, integers};
use crate::algebra::arith::{Rat, primes_below};
use crate::algebra::lattice::positive_grading;
use crate::algebra::monomial::{Block, HilbertSeries, MonomialIdeal, Order};
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::{Error, Result};

/// The work allowed to an inhomogeneous problem before any structure is looked for.
const FIRST_ATTEMPT: u64 = 300_000;

/// Over QQ, homogenising pays if modulo a prime it takes at most so many times the work.
const HOMOGENISING_PREMIUM: u64 = 4;

/// Quotients of up to this dimension change their order by dense linear algebra.
const FGLM_DIMENSION: u32 = 3000;

/// The reduced basis.
pub fn reduced_basis(space: &Space, generators: &[Poly], hints: &Hints, meter: &Meter) -> Attempt<Vec<Poly>> {
    basis_part(Goal::Basis, space, generators, hints, meter)
}

/// The reduced basis, or the part of it that the goal asks for.
pub fn basis_part(
    goal: Goal,
    space: &Space,
    generators: &[Poly],
    hints: &Hints,
    meter: &Meter,
) -> Attempt<Vec<Poly>> {
    if generators.iter().all(Poly::is_zero) {
        return Ok(Vec::new());
    }
    let order = space.ring.order();
    require_global(space)?;
    let (natural, is_graded_order) = natural_weights(order);
    // In a module the series has no weights for the basis vectors.
    let given =
        hints.series.filter(|_| space.components.is_empty()).map(|series| series.weights()).or(hints.weights);
    let weights = given.unwrap_or(&natural);
    let job = Job {
        space,
        generators,
        known: hints.known,
        weights,
        sugar: !(is_graded_order && weights == natural),
        series: hints.series,
        degree_limit: hints.degree_limit,
        review: hints.review,
        quotients: hints.quotients,
        goal,
        stops_at_swell: false,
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
        return in_graded_order(&job, meter);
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
    run(
        &Job {
            space,
            generators,
            known,
            weights,
            sugar,
            series: None,
            degree_limit: None,
            review: None,
            quotients: None,
            goal,
            stops_at_swell: false,
        },
        meter,
    )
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
/// A finite quotient goes by linear algebra instead.
fn by_homogenising(job: &Job, meter: &Meter) -> Attempt<Vec<Poly>> {
    let homogenisation = Homogenisation::new(job.space, job.weights);
    let (mut generators, mut series) = (job.generators.to_vec(), None);
    if job.space.components.is_empty() {
        let graded = job.space.ring.with_order(Order::weighted_grevlex(job.weights.to_vec()));
        generators = generators.iter().map(|f| f.in_ring(&graded)).collect();
        let space = &Space::of_ring(&graded);
        generators =
            in_graded_order(&Job { space, generators: &generators, known: 0, sugar: false, ..*job }, meter)?;
        let leads = generators.iter().filter_map(|f| f.leading_monomial().cloned()).collect::<Vec<_>>();
        let leads = MonomialIdeal::new(graded.variables() + 1, leads);
        let known = series.insert(leads.hilbert_series(homogenisation.weights(), meter.control)?);
        if known.codimension_and_degree().is_some_and(|(codimension, _)| codimension == graded.variables())
            && known.multiplicity() <= Rat::from(FGLM_DIMENSION)
        {
            let standard =
                leads.standard_monomials(&(0..graded.variables()).collect::<Vec<_>>(), meter.control)?;
            return fglm::convert(
                &Basis::from_reduced(&graded, generators),
                &standard,
                &job.space.ring,
                meter,
            );
        }
    }
    through(&homogenisation, job, &generators, series.as_ref(), meter)
}

/// Does the job by way of a basis of the homogenised `generators`, of which `series` may be known.
fn through(
    homogenisation: &Homogenisation,
    job: &Job,
    generators: &[Poly],
    series: Option<&HilbertSeries>,
    meter: &Meter,
) -> Attempt<Vec<Poly>> {
    let (space, weights) = (homogenisation.space(), homogenisation.weights());
    let generators = &homogenisation.apply(generators)?;
    let homogeneous = Job { space, generators, known: 0, weights, sugar: false, series, ..*job };
    let basis = homogenisation.undo(&run(&homogeneous, meter)?);
    run(&Job { generators: &basis, known: basis.len(), sugar: false, ..*job }, meter)
}

/// An inhomogeneous job in an order by degree. Over QQ, the elements that come and go on the way can have
/// far larger coefficients than the basis of the homogenised generators. That basis can have far more
/// elements, so when the coefficients swell, runs modulo a prime decide.
fn in_graded_order(job: &Job, meter: &Meter) -> Attempt<Vec<Poly>> {
    let (Ground::Rationals, Some(field)) = (job.space.ring.ground(), primes_below(1 << 30).next()) else {
        return run(job, meter);
    };
    if let Some(basis) = meter.within(u64::MAX, |meter| run(&Job { stops_at_swell: true, ..*job }, meter))? {
        return Ok(basis);
    }
    let space = &Space { ring: job.space.ring.with_ground(Ground::Prime(field)), ..job.space.clone() };
    let images = job.generators.iter().map(|f| f.primitive().change_ground(&space.ring));
    let (generators, start) = (&images.collect::<Result<Vec<_>>>()?, meter.left());
    let image = &Job { space, generators, known: 0, ..*job };
    run(image, meter)?;
    let allowance = (start - meter.left()).saturating_mul(HOMOGENISING_PREMIUM);
    let trial =
        |meter: &Meter| through(&Homogenisation::new(space, job.weights), image, generators, None, meter);
    match meter.within(allowance, trial)? {
        Some(_) => through(&Homogenisation::new(job.space, job.weights), job, job.generators, None, meter),
        None => run(job, meter),
    }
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

//! The search for an exact point with small numbers.
//!
//! The same equations are attacked in several systems of coordinates, since each makes other points easy
//! to reach. Effort is counted in terms, not in seconds, so that the outcome is reproducible.

use fastrand::Rng;
use itertools::Itertools;

use super::super::{Couple, Statement, projection};
use super::network;
use super::space::{Model, Point, Space, entries, entry};
use super::triangular::{Draw, solve};
use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::linalg::Dense;
use crate::algebra::poly::{Ground, Poly, Substitution};

/// The unit of work that goes into looking for a smaller point once there is one. It is spent more freely
/// the more bits that point's height has, up to a limit.
const POLISH: usize = 8_000;
const MOST_BITS: u64 = 24;
/// The work of an attempt beyond its equations, for each coordinate.
const OVERHEAD: usize = 8;
/// The work that trying one network counts for.
const NETWORK_WORK: usize = 150;

/// Tells whether a point is what is sought. It has the last word: a candidate need satisfy nothing.
pub(super) type Wanted<'a> = &'a dyn Fn(&Point) -> Result<bool>;

enum Coordinates {
    Cells,
    /// The coefficients of products of contrasts, the first being the constant. The uniform distribution
    /// is their origin, and a point with few nonzero ones has many independences.
    Contrasts(Substitution),
    Entries,
    InverseEntries,
}

struct Chart {
    coordinates: Coordinates,
    unknowns: usize,
    equations: Vec<Poly>,
}

pub(super) struct Search<'a> {
    model: &'a Model<'a>,
    charts: Vec<Chart>,
    rng: Rng,
}

/// The least of the wanted points that `attempt` gives within the effort. It adds its work to its argument.
fn least_point(
    effort: usize,
    wanted: Wanted,
    mut attempt: impl FnMut(&mut usize) -> Result<Option<Point>>,
) -> Result<Option<Point>> {
    let (mut best, mut first_found, mut work, mut limit): (Option<Point>, _, _, _) = (None, None, 0, effort);
    while work < limit {
        let Some(point) = attempt(&mut work)? else { continue };
        if best.as_ref().is_none_or(|best| point.height() < best.height()) && wanted(&point)? {
            let bits = point.height().bits().min(MOST_BITS) as usize;
            limit = *first_found.get_or_insert(work) + POLISH * bits * bits.div_ceil(6);
            best = Some(point);
        }
    }
    Ok(best)
}

/// Looks among sparse networks in which one of the couples may fail, and the statements of one case hold.
pub(super) fn among_networks(
    model: &Model,
    couples: &[Couple],
    cases: &[Vec<Statement>],
    effort: usize,
    wanted: Wanted,
) -> Result<Option<Point>> {
    let mut rng = model.control.rng();
    least_point(effort, wanted, |work| {
        model.control.check()?;
        *work += NETWORK_WORK;
        let (Some(&couple), Some(known)) = (rng.choice(couples), rng.choice(cases)) else { return Ok(None) };
        network::random_point(&model.space, couple, known, &mut rng, model.control)
    })
}

impl<'a> Search<'a> {
    pub fn on_variety(model: &'a Model, equations: Vec<Poly>) -> Result<Self> {
        let unknowns = model.ring.variables();
        let mut charts = Vec::new();
        if let Space::Tables { states, .. } = &model.space {
            // With one contrast for each variable, all states but the first behave alike.
            for levels in [states.iter().map(|&d| d.min(2)).collect(), states.clone()].iter().dedup() {
                let map = contrasts(model, states, levels)?;
                let equations = map.apply_all(&equations, model.control)?;
                charts.push(Chart {
                    coordinates: Coordinates::Contrasts(map),
                    unknowns: levels.iter().product(),
                    equations,
                });
            }
            charts.push(Chart { coordinates: Coordinates::Cells, unknowns, equations });
        } else {
            charts.push(Chart { coordinates: Coordinates::Entries, unknowns, equations });
        }
        Ok(Search { model, charts, rng: model.control.rng() })
    }

    pub fn on_statements(model: &'a Model, statements: &[Statement]) -> Result<Self> {
        let mut search = Search::on_variety(model, model.equations(statements.iter().copied())?)?;
        if let Space::Covariances(n) = model.space {
            let equations = model.equations(statements.iter().map(|statement| statement.dual(n)))?;
            search.charts.push(Chart {
                coordinates: Coordinates::InverseEntries,
                unknowns: model.ring.variables(),
                equations,
            });
        }
        Ok(search)
    }

    /// Goes on from where the last call stopped. Each chart gets an equal share of the effort.
    pub fn run(&mut self, effort: usize, wanted: Wanted) -> Result<Option<Point>> {
        let mut spent = vec![0; self.charts.len()];
        least_point(effort, wanted, |work| {
            let next = spent.iter().position_min().unwrap_or(0);
            spent[next] += OVERHEAD * (self.model.ring.variables() + 1);
            let point = self.charts[next].attempt(self.model, &mut self.rng, &mut spent[next]);
            *work = spent.iter().sum();
            point
        })
    }
}

impl Chart {
    fn attempt(&self, model: &Model, rng: &mut Rng, work: &mut usize) -> Result<Option<Point>> {
        let (n, control) = (model.space.variables(), model.control);
        control.check()?;
        let spread = [1, 1, 2, 2, 3, 5][rng.usize(..6)];
        let sparsity = [0.0, 0.0, 0.3, 0.6, 0.8][rng.usize(..5)];
        let centre = spread * [1, 2, 2, 3, 4, 8][rng.usize(..6)] + rng.i64(0..=1);
        let deviation = |rng: &mut Rng| {
            if rng.f64() < sparsity { 0 } else { rng.i64(1..=spread) * [1, -1][rng.usize(..2)] }
        };
        let diagonal = || (0..n).map(|i| entry(n, i, i)).collect_vec();
        let (central, pinned) = match self.coordinates {
            Coordinates::Cells => (Vec::new(), Vec::new()),
            Coordinates::Contrasts(_) => (vec![0], vec![0]),
            _ => (diagonal(), if rng.bool() { diagonal() } else { Vec::new() }),
        };
        let floor = i64::from(!model.space.has_boundary() || rng.u8(..4) == 0);
        let value = |x: usize, rng: &mut Rng| {
            Rat::from(match self.coordinates {
                Coordinates::Cells => floor + deviation(rng).abs(),
                Coordinates::Contrasts(_) if x == 0 => centre * n.max(2) as i64,
                _ if central.contains(&x) => centre + rng.i64(0..=spread / 2),
                _ => deviation(rng),
            })
        };
        let non_negative = matches!(self.coordinates, Coordinates::Cells);
        let draw = Draw { unknowns: self.unknowns, value: &value, pinned: &pinned, non_negative };
        let Some(mut values) = solve(&self.equations, &draw, rng, work, control)? else { return Ok(None) };
        match &self.coordinates {
            Coordinates::Contrasts(map) => {
                values.resize(model.ring.variables(), Rat::ZERO);
                values = map.images().iter().map(|cell| cell.evaluate(&values, control)).try_collect()?;
            }
            Coordinates::InverseEntries => {
                let concentration = Dense::from_fn(n, n, |i, j| values[entry(n, i, j)].clone());
                let Some(sigma) = concentration.inverse(Ground::Rationals, control)? else { return Ok(None) };
                values = entries(n).map(|entry| sigma[entry].clone()).collect();
            }
            Coordinates::Cells | Coordinates::Entries => {}
        }
        model.space.point(&values, control)
    }
}

/// Each cell in terms of the first `levels[v]` of Helmert's contrasts for each variable `v`.
fn contrasts(model: &Model, states: &[usize], levels: &[usize]) -> Result<Substitution> {
    let (cells, products) = (model.ring.variables(), levels.iter().product::<usize>());
    model.control.reserve(100.0 * (cells as f64).powi(2) * products as f64, "the equations in contrasts")?;
    let digits = |radix: &[usize]| (0..radix.len()).map(|v| projection(radix, &[v])).collect_vec();
    let (state, level) = (digits(states), digits(levels));
    let contrast = |v: usize, cell: usize, product: usize| match (level[v][product], state[v][cell] + 1) {
        (0, _) => 1,
        (k, x) if x == k => (states[v] - k) as i64,
        (k, x) => -i64::from(x > k),
    };
    let term = |cell, product| {
        let coefficient: i64 = (0..states.len()).map(|v| contrast(v, cell, product)).product();
        model.ring.variable(product).scale(&coefficient.into())
    };
    let images = (0..cells).map(|cell| model.ring.sum((0..products).map(|product| term(cell, product))));
    Ok(Substitution::new(&model.ring, images.collect()))
}

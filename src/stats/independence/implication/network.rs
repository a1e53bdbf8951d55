//! Counterexamples from sparse random networks.
//!
//! Most false implications fail in a network that is little more than one path between two variables of
//! the conclusion. Trying such networks needs no equations, so it reaches many variables.

use fastrand::Rng;
use itertools::Itertools;

use super::super::{Couple, Statement, projection};
use super::space::{Point, Space, entries};
use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::linalg::Dense;
use crate::control::Control;

/// The variables, each after its parents and with them.
type Network = Vec<(usize, Vec<usize>)>;

/// A distribution in which `couple` is likely to fail, and the `known` statements to hold.
pub(super) fn random_point(
    space: &Space,
    couple: Couple,
    known: &[Statement],
    rng: &mut Rng,
    control: &Control,
) -> Result<Option<Point>> {
    // An edge makes its ends dependent given any set, unless the dependence is a parity or a copy.
    let apart = if rng.u8(..3) == 0 { &[] } else { known };
    let network = random_network(space.variables(), couple, apart, rng);
    let coordinates = match space {
        Space::Tables { states, positive } => logical(&network, states, *positive || rng.u8(..3) == 0, rng),
        Space::Covariances(_) => linear(&network, rng),
    };
    space.point(&coordinates, control)
}

fn random_network(n: usize, couple: Couple, apart: &[Statement], rng: &mut Rng) -> Network {
    let divides = |s: &Statement, u, v| s.left.contains(u) && s.right.contains(v);
    let may_join = |u, v| !apart.iter().any(|s| divides(s, u, v) || divides(s, v, u));
    let mut path = vec![couple.u];
    while let Some(&end) = path.last().filter(|&&end| end != couple.v) {
        let steps = (0..n).filter(|&w| !path.contains(&w) && may_join(end, w)).collect_vec();
        path.push(rng.choice(steps).unwrap_or(couple.v));
    }
    let mut edges: Vec<(usize, usize)> = path.iter().copied().tuple_windows().collect();
    edges.extend(
        (0..rng.usize(..4)).map(|_| (rng.usize(..n), rng.usize(..n))).filter(|&(u, v)| may_join(u, v)),
    );
    let mut order = (0..n).collect_vec();
    rng.shuffle(&mut order);
    if rng.bool() {
        // The arrows follow the path, and meet at the given variables, which leaves the path open.
        order.sort_by_key(|v| (couple.given.contains(*v), path.iter().position(|w| w == v).unwrap_or(n)));
    }
    let adjacent = |u, v| edges.contains(&(u, v)) || edges.contains(&(v, u));
    let parents = |k: usize| order[..k].iter().copied().filter(|&u| adjacent(u, order[k])).collect();
    (0..n).map(|k| (order[k], parents(k))).collect()
}

/// Each variable is a signed sum of its parents and of noise with variance 1.
fn linear(network: &Network, rng: &mut Rng) -> Vec<Rat> {
    let n = network.len();
    let mut loadings = Dense::from_fn(n, n, |i, j| i64::from(i == j));
    for (v, parents) in network {
        for &parent in parents {
            let sign = if rng.u8(..4) == 0 { -1 } else { 1 };
            let (own, inherited) = loadings.two_rows(*v, parent);
            own.iter_mut().zip(inherited).for_each(|(x, y)| *x += sign * *y);
        }
    }
    entries(n)
        .map(|(i, j)| loadings.row(i).iter().zip(loadings.row(j)).map(|(x, y)| x * y).sum::<i64>().into())
        .collect()
}

/// Each variable carries one bit, whether it has left its first state, which is the parity or the
/// conjunction of its parents' bits. If `noisy`, it is so with probability 2/3.
fn logical(network: &Network, states: &[usize], noisy: bool, rng: &mut Rng) -> Vec<Rat> {
    let state_of = (0..states.len()).map(|v| projection(states, &[v])).collect_vec();
    let mut weights = vec![Rat::ONE; states.iter().product()];
    for (v, parents) in network.iter().filter(|(v, _)| states[*v] > 1) {
        let (by_parity, is_coin) = (rng.bool(), parents.is_empty() && (noisy || rng.u8(..4) > 0));
        for (cell, weight) in weights.iter_mut().enumerate() {
            let ones = parents.iter().filter(|&&parent| state_of[parent][cell] > 0).count();
            let bit = if by_parity { ones % 2 == 1 } else { ones == parents.len() };
            let state = state_of[*v][cell];
            let agrees = usize::from(is_coin || bit == (state > 0));
            *weight *= Rat::from(match (noisy, state) {
                (true, _) if is_coin => 1,
                (true, 0) => (1 + agrees) * (states[*v] - 1),
                (true, _) => 1 + agrees,
                (false, 0 | 1) => agrees,
                (false, _) => 0,
            });
        }
    }
    weights
}

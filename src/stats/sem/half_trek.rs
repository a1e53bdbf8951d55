//! The two half-trek criteria, by maximum flow.
//!
//! A half-trek from `y` is a directed path from `y` or from a sibling of `y`. If half-treks with disjoint
//! directed parts lead from vertices `Y` onto the parents of `v`, and each `y` is solved or out of reach of the
//! half-treks from `v`, then the coefficients into `v` solve a linear system that is generically regular.
//! Reference: Foygel, Draisma and Drton, *Half-trek criterion for generic identifiability*, 2012, section 6.

use itertools::Itertools;

use crate::control::{Control, Stop};
use crate::stats::graph::flow::Network;
use crate::stats::graph::{EdgeKind, MixedGraph, VertexSet};

/// `v` and the ends of the half-treks from it: the variables that its error is correlated with.
pub(super) fn half_trek_reach(graph: &MixedGraph, v: usize) -> VertexSet {
    graph.descendants(graph.siblings(v).iter().copied().chain([v]))
}

/// The vertices whose errors are independent of that of `v`.
pub(super) fn strangers(graph: &MixedGraph, v: usize) -> impl Iterator<Item = usize> {
    (0..graph.order()).filter(move |&y| y != v && !graph.has_edge(EdgeKind::Bidirected, v, y))
}

/// Solves as many more vertices as the criterion allows. Returns each with its `Y`, in the order of solving.
pub(super) fn solve(
    graph: &MixedGraph,
    solved: &mut VertexSet,
    control: &Control,
) -> Result<Vec<(usize, Vec<usize>)>, Stop> {
    // Node n + y is the start of a half-trek from y.
    let n = graph.order();
    let mut network = Network::new(2 * n);
    graph.edges(EdgeKind::Directed).for_each(|(u, v)| network.add_arc(u, v));
    for y in 0..n {
        graph.siblings(y).iter().chain([&y]).for_each(|&w| network.add_arc(n + y, w));
    }
    solved.extend((0..n).filter(|&v| graph.parents(v).is_empty()));
    let (mut steps, mut progressed) = (Vec::new(), true);
    while std::mem::take(&mut progressed) {
        for v in solved.zeroes().collect_vec() {
            let (reach, parents) = (half_trek_reach(graph, v), graph.parents(v));
            let allowed = strangers(graph, v).filter(|&y| solved.contains(y) || !reach.contains(y));
            // Vertices out of reach, and parents among those, give the simplest formulas.
            let starts = allowed
                .sorted_by_key(|&y| (reach.contains(y), !parents.contains(&y)))
                .map(|y| n + y)
                .collect_vec();
            let paths = network.max_flow(&starts, parents, control)?.paths;
            if paths.len() == parents.len() {
                steps.push((v, paths.iter().map(|path| path[0] - n).collect()));
                solved.insert(v);
                progressed = true;
            }
        }
    }
    Ok(steps)
}

pub fn is_half_trek_identifiable(graph: &MixedGraph, control: &Control) -> Result<bool, Stop> {
    let mut solved = graph.vertex_set([]);
    solve(graph, &mut solved, control)?;
    Ok(solved.is_full())
}

/// Whether the vertices cannot all be given a `Y` unless some `v` and `w` each use the other. The equation of such
/// a pair can serve only one of them, so the fibres then have positive dimension.
pub fn is_half_trek_infinite(graph: &MixedGraph, control: &Control) -> Result<bool, Stop> {
    // Each vertex has a copy of its ancestors, and each pair a node. The flow runs against the half-treks.
    let n = graph.order();
    control
        .reserve(100.0 * n as f64 * (n + graph.all_edges().count()) as f64, "the network of half-treks")?;
    let (copy, pair) = (|v: usize, w: usize| v * n + w, |v: usize, w: usize| n * n + v.min(w) * n + v.max(w));
    let mut network = Network::new(2 * n * n);
    for v in 0..n {
        control.check()?;
        for w in graph.ancestors(graph.parents(v).iter().copied()).ones() {
            graph.parents(w).iter().for_each(|&u| network.add_arc(copy(v, w), copy(v, u)));
            for &y in graph.siblings(w).iter().chain([&w]) {
                if y != v && !graph.has_edge(EdgeKind::Bidirected, v, y) {
                    network.add_arc(copy(v, w), pair(v, y));
                }
            }
        }
    }
    let parents = graph.edges(EdgeKind::Directed).map(|(u, v)| copy(v, u)).collect_vec();
    Ok(network.max_flow(&parents, &(n * n..2 * n * n).collect_vec(), control)?.paths.len() < parents.len())
}

//! The mixed graphs on a few vertices, one from each relabelling class.
//!
//! A set of edges is a bit mask. Each class of digraphs is represented by its least mask, and the bidirected
//! parts that go with it by their least masks under its automorphisms.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::Arrow;
use crate::algebra::{Error, Result};
use crate::control::Control;
use crate::stats::graph::{EdgeKind, MixedGraph};

/// There are 451,845 classes on five vertices, and about a billion on six.
const MOST_VERTICES: usize = 5;

/// The graphs that share their directed edges.
pub struct Family {
    pub arrows: Vec<Arrow>,
    pub is_acyclic: bool,
    /// The bidirected edges of each. Bit `k` stands for the `k`-th pair of vertices in lexicographic order.
    pub bidirected: Vec<usize>,
}

/// The classes with at most `n (n - 1) / 2` edges in all; a graph with more is never identifiable.
pub fn census(n: usize, control: &Control) -> Result<Vec<Family>> {
    if n > MOST_VERTICES {
        return Err(Error::invalid(format!(
            "there are too many mixed graphs to list on over {MOST_VERTICES} vertices"
        )));
    }
    let arrows = (0..n).cartesian_product(0..n).filter(|(u, v)| u != v).collect_vec();
    let pairs = arrows.iter().copied().filter(|(u, v)| u < v).collect_vec();
    // Where each permutation sends each arrow, and each pair.
    let relabellings = (0..n).permutations(n).map(|to| {
        let arrow = |&(u, v): &Arrow| arrows.partition_point(|&other| other < (to[u], to[v]));
        let pair =
            |&(u, v): &Arrow| pairs.partition_point(|&other| other < (to[u].min(to[v]), to[u].max(to[v])));
        (arrows.iter().map(arrow).collect_vec(), pairs.iter().map(pair).collect_vec())
    });
    let relabellings = relabellings.collect_vec();
    let image = |mask: usize, to: &[usize]| {
        to.iter().enumerate().fold(0, |image, (k, bit)| image | (mask >> k & 1) << bit)
    };

    let (mut seen, mut families) = (FixedBitSet::with_capacity(1 << arrows.len()), Vec::new());
    for directed in 0usize..1 << arrows.len() {
        let Some(room) = pairs.len().checked_sub(directed.count_ones() as usize).filter(|_| !seen[directed])
        else {
            continue;
        };
        control.check()?;
        seen.extend(relabellings.iter().map(|(to, _)| image(directed, to)));
        let automorphisms =
            relabellings.iter().filter(|(to, _)| image(directed, to) == directed).collect_vec();
        let is_least = |mask: usize| automorphisms.iter().all(|(_, to)| image(mask, to) >= mask);
        let bidirected = (0usize..1 << pairs.len())
            .filter(|&mask| mask.count_ones() as usize <= room && is_least(mask))
            .collect();
        let arrows = (0..arrows.len()).filter(|k| directed >> k & 1 == 1).map(|k| arrows[k]).collect_vec();
        let digraph = MixedGraph::new(n, arrows.iter().map(|&(u, v)| (EdgeKind::Directed, u, v)));
        families.push(Family { arrows, is_acyclic: digraph.topological_order().is_some(), bidirected });
    }
    Ok(families)
}

//! Cliques, chordality and connectivity of the undirected edges. Loops are ignored.

use std::collections::BinaryHeap;

use itertools::Itertools;

use super::{EdgeKind, MixedGraph, flow::Network};
use crate::control::{Control, Stop};

impl MixedGraph {
    fn joined(&self, u: usize, v: usize) -> bool {
        u != v && self.has_edge(EdgeKind::Undirected, u, v)
    }

    /// The maximal cliques, in lexicographic order: Bron and Kerbosch's search with Tomita's pivot.
    pub fn maximal_cliques(&self, control: &Control) -> Result<Vec<Vec<usize>>, Stop> {
        let mut cliques = Vec::new();
        for first in 0..self.order() {
            let others = self.neighbors(first).iter().copied().filter(|&v| v != first);
            let (later, earlier): (Vec<_>, Vec<_>) = others.partition(|&v| v > first);
            let mut branches = vec![(vec![first], later, earlier)];
            while let Some((mut clique, mut candidates, mut excluded)) = branches.pop() {
                control.check()?;
                let near = |u: usize, set: &[usize]| {
                    set.iter().copied().filter(|&v| self.joined(u, v)).collect_vec()
                };
                if excluded.iter().any(|&u| candidates.iter().all(|&v| self.joined(u, v))) {
                    continue;
                }
                if candidates
                    .iter()
                    .enumerate()
                    .all(|(i, &u)| candidates[..i].iter().all(|&v| self.joined(u, v)))
                {
                    clique.append(&mut candidates);
                    clique.sort_unstable();
                    cliques.push(clique);
                    continue;
                }
                let pivot =
                    candidates.iter().chain(&excluded).copied().max_by_key(|&u| near(u, &candidates).len());
                for v in candidates.clone() {
                    if pivot.is_none_or(|pivot| !self.joined(pivot, v)) {
                        branches.push((
                            [&clique[..], &[v]].concat(),
                            near(v, &candidates),
                            near(v, &excluded),
                        ));
                        candidates.retain(|&u| u != v);
                        excluded.push(v);
                    }
                }
            }
        }
        cliques.sort_unstable();
        Ok(cliques)
    }

    /// Whether every cycle of four or more has a chord, by Tarjan and Yannakakis's maximum cardinality search.
    pub fn is_chordal(&self) -> bool {
        let mut earlier: Vec<Vec<usize>> = vec![Vec::new(); self.order()];
        let mut visited = self.vertex_set([]);
        let mut queue: BinaryHeap<_> = (0..self.order()).map(|v| (0, v)).collect();
        while let Some((_, v)) = queue.pop() {
            if visited.put(v) {
                continue;
            }
            if earlier[v]
                .split_last()
                .is_some_and(|(&last, rest)| rest.iter().any(|&u| !self.joined(u, last)))
            {
                return false;
            }
            for &w in self.neighbors(v).iter().filter(|&&w| !visited.contains(w)) {
                earlier[w].push(v);
                queue.push((earlier[w].len(), w));
            }
        }
        true
    }

    /// The fewest vertices whose removal leaves a disconnected graph or one vertex (Even's algorithm).
    pub fn vertex_connectivity(&self, control: &Control) -> Result<usize, Stop> {
        let n = self.order();
        let mut network = Network::new(n);
        (0..n).for_each(|u| self.neighbors(u).iter().for_each(|&v| network.add_arc(u, v)));
        let mut least = n.saturating_sub(1);
        // A smallest separator misses one of the first `least + 1` vertices.
        for u in 0..n {
            if u > least {
                break;
            }
            for v in (u + 1..n).filter(|&v| !self.joined(u, v)) {
                least =
                    least.min(network.max_flow(self.neighbors(u), self.neighbors(v), control)?.paths.len());
            }
        }
        Ok(least)
    }
}

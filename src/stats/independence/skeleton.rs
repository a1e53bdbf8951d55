//! Undirected graphs on the variables of a relation, asked about every set of vertices at once.

use itertools::{Itertools, iproduct};

use super::{Couple, Relation, Statement, Variables};
use crate::algebra::Result;
use crate::control::Control;
use crate::stats::graph::flow::Network;

/// Over the pairs of vertices without an edge, the largest size of a smallest separator. By Menger's theorem
/// that size is the number of disjoint paths between their neighbours.
pub fn separability_order(n: usize, edges: &[Vec<usize>], control: &Control) -> Result<Option<usize>> {
    let (mut network, mut neighbours) = (Network::new(n), vec![Vec::new(); n]);
    for (&u, &v) in edges.iter().flat_map(|edge| edge.iter().circular_tuple_windows()) {
        network.add_arc(u, v);
        neighbours[u].push(v);
    }
    let mut order = None;
    for (u, v) in iproduct!(0..n, 0..n).filter(|&(u, v)| u < v && !neighbours[u].contains(&v)) {
        order = order.max(Some(network.max_flow(&neighbours[u], &neighbours[v], control)?.paths.len()));
    }
    Ok(order)
}

/// The neighbours of each variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skeleton(Vec<Variables>);

impl Skeleton {
    /// `adjacent` is asked about each `u < v < n`.
    pub fn from_fn(n: usize, adjacent: impl Fn(usize, usize) -> bool) -> Result<Self> {
        let all = Variables::checked(n, "a relation")?;
        let neighbours = |u| all.without(u).iter().filter(|&v| adjacent(u.min(v), u.max(v))).collect();
        Ok(Skeleton((0..n).map(neighbours).collect()))
    }

    /// The vertices that paths inside `within` join to `start`.
    pub(super) fn component(&self, start: usize, within: Variables) -> Variables {
        let (mut reached, mut frontier) = (Variables::NONE, Variables::only(start));
        while let Some(v) = frontier.least() {
            reached = reached.with(v);
            frontier = (frontier | self.0[v] & within) - reached;
        }
        reached
    }

    /// The couples `(uv|S)` for which `S` separates `u` from `v`.
    pub fn separations(&self, control: &Control) -> Result<Relation> {
        let all = Variables::first(self.0.len());
        Relation::from_fn(self.0.len(), |c| Ok(!self.component(c.u, all - c.given).contains(c.v)), control)
    }

    /// The couples `(uv|S)` for which exactly one path from `u` to `v` lies inside `Suv`.
    pub fn unique_paths(&self, control: &Control) -> Result<Relation> {
        Relation::from_fn(self.0.len(), |couple| Ok(self.has_unique_path(couple)), control)
    }

    fn has_unique_path(&self, couple: Couple) -> bool {
        let (mut at, mut within) = (couple.u, Statement::from(couple).variables());
        while at != couple.v {
            within = within.without(at);
            match (self.0[at] & self.component(couple.v, within)).to_vec()[..] {
                [next] => at = next,
                _ => return false,
            }
        }
        true
    }
}

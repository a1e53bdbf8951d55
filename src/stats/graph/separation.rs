//! Separation, d-separation and m-separation, by one search in linear time.
//!
//! An inner vertex of a walk is a *collider* if an arrowhead points at it and neither of its two edges
//! is a directed edge out of it. A walk *connects* given `C` if its colliders are in `C` and its other
//! inner vertices are not. Since a walk may run down to `C` and back, this agrees with the definition
//! by paths and ancestors, also in the presence of directed cycles. Where an arrowhead meets an undirected
//! edge, it is the rule of Andersson, Madigan and Perlman, which is the one that the Gaussian model obeys.
//!
//! References: Shachter, *Bayes-ball* (1998); Peña, *Alternative Markov and causal properties for acyclic
//! directed mixed graphs* (2016).

use super::{MixedGraph, VertexSet};

/// How an edge meets a vertex.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Tail,
    Line,
    Head,
}

fn is_collider(arrival: End, departure: End) -> bool {
    matches!((arrival, departure), (End::Head, End::Head | End::Line) | (End::Line, End::Head))
}

impl MixedGraph {
    /// The vertices outside `given` that a walk from `sources` connects to; `sources` must avoid `given`.
    pub fn connected_given(&self, sources: impl IntoIterator<Item = usize>, given: &VertexSet) -> VertexSet {
        let mut reached = self.walk_ends(sources, given);
        reached.difference_with(given);
        reached
    }

    /// The ends of the connecting walks from `sources`, those in `given` included.
    pub(super) fn walk_ends(&self, sources: impl IntoIterator<Item = usize>, given: &VertexSet) -> VertexSet {
        let mut seen = [(); 3].map(|()| self.vertex_set([]));
        // Arriving at a tail makes no collider, so such a walk goes on in every direction.
        let mut walks: Vec<_> = sources.into_iter().map(|v| (v, End::Tail)).collect();
        seen[End::Tail as usize].extend(walks.iter().map(|&(v, _)| v));
        while let Some((v, arrival)) = walks.pop() {
            for (ends, departure, far_end) in [
                (self.neighbors(v), End::Line, End::Line),
                (self.children(v), End::Tail, End::Head),
                (self.parents(v), End::Head, End::Tail),
                (self.siblings(v), End::Head, End::Head),
            ] {
                if is_collider(arrival, departure) == given.contains(v) {
                    walks.extend(
                        ends.iter().filter(|&&w| !seen[far_end as usize].put(w)).map(|&w| (w, far_end)),
                    );
                }
            }
        }
        let [mut reached, by_line, by_head] = seen;
        reached |= by_line;
        reached |= by_head;
        reached
    }

    /// Whether `given` separates `a` from `b`. The three sets must be disjoint.
    pub fn separates(&self, a: &[usize], b: &[usize], given: &[usize]) -> bool {
        let reached = self.connected_given(a.iter().copied(), &self.vertex_set(given.iter().copied()));
        !b.iter().any(|&v| reached.contains(v))
    }
}

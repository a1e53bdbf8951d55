//! The graph type, and the searches that take linear time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

/// A set of vertices, with one bit for each vertex of its graph.
pub type VertexSet = FixedBitSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EdgeKind {
    Undirected,
    Directed,
    Bidirected,
}

impl EdgeKind {
    pub const ALL: [EdgeKind; 3] = [EdgeKind::Undirected, EdgeKind::Directed, EdgeKind::Bidirected];
}

/// A graph on `0..n`. It may have directed cycles, and one edge of each kind on a pair of vertices.
///
/// All lists of vertices are increasing, and every method expects vertices below `n`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MixedGraph {
    neighbors: Vec<Vec<usize>>,
    parents: Vec<Vec<usize>>,
    children: Vec<Vec<usize>>,
    siblings: Vec<Vec<usize>>,
}

impl MixedGraph {
    /// The graph on `0..n` with the given edges; a directed edge points at its second vertex.
    pub fn new(n: usize, edges: impl IntoIterator<Item = (EdgeKind, usize, usize)>) -> Self {
        let [mut neighbors, mut parents, mut children, mut siblings] =
            std::array::from_fn(|_| vec![Vec::new(); n]);
        for (kind, u, v) in edges {
            match kind {
                EdgeKind::Undirected => {
                    neighbors[u].push(v);
                    neighbors[v].push(u);
                }
                EdgeKind::Directed => {
                    children[u].push(v);
                    parents[v].push(u);
                }
                EdgeKind::Bidirected => {
                    siblings[u].push(v);
                    siblings[v].push(u);
                }
            }
        }
        for list in [&mut neighbors, &mut parents, &mut children, &mut siblings].into_iter().flatten() {
            list.sort_unstable();
            list.dedup();
        }
        MixedGraph { neighbors, parents, children, siblings }
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.parents.len()
    }

    /// The other ends of the undirected edges at `v`.
    pub fn neighbors(&self, v: usize) -> &[usize] {
        &self.neighbors[v]
    }

    pub fn parents(&self, v: usize) -> &[usize] {
        &self.parents[v]
    }

    pub fn children(&self, v: usize) -> &[usize] {
        &self.children[v]
    }

    /// The other ends of the bidirected edges at `v`.
    pub fn siblings(&self, v: usize) -> &[usize] {
        &self.siblings[v]
    }

    /// The other ends of all edges at `v`, once for each edge.
    pub fn adjacent(&self, v: usize) -> impl Iterator<Item = usize> {
        [&self.neighbors, &self.parents, &self.children, &self.siblings]
            .into_iter()
            .flat_map(move |l| &l[v])
            .copied()
    }

    /// The ends of the edges of one kind that leave `v`.
    pub fn successors(&self, kind: EdgeKind, v: usize) -> &[usize] {
        match kind {
            EdgeKind::Undirected => &self.neighbors[v],
            EdgeKind::Directed => &self.children[v],
            EdgeKind::Bidirected => &self.siblings[v],
        }
    }

    pub fn has_edge(&self, kind: EdgeKind, u: usize, v: usize) -> bool {
        self.successors(kind, u).binary_search(&v).is_ok()
    }

    /// The edges of one kind in lexicographic order; a symmetric edge comes once, smaller end first.
    pub fn edges(&self, kind: EdgeKind) -> impl Iterator<Item = (usize, usize)> {
        (0..self.order())
            .flat_map(move |u| self.successors(kind, u).iter().map(move |&v| (u, v)))
            .filter(move |(u, v)| kind == EdgeKind::Directed || u <= v)
    }

    /// The edges of all kinds, in the form that [`MixedGraph::new`] takes.
    pub fn all_edges(&self) -> impl Iterator<Item = (EdgeKind, usize, usize)> {
        EdgeKind::ALL.into_iter().flat_map(|kind| self.edges(kind).map(move |(u, v)| (kind, u, v)))
    }

    pub fn vertex_set(&self, vertices: impl IntoIterator<Item = usize>) -> VertexSet {
        let mut set = VertexSet::with_capacity(self.order());
        set.extend(vertices);
        set
    }

    /// The vertices that any number of steps, none included, lead to from `starts`.
    pub fn reach<I: IntoIterator<Item = usize>>(
        &self,
        starts: impl IntoIterator<Item = usize>,
        step: impl Fn(usize) -> I,
    ) -> VertexSet {
        let mut seen = self.vertex_set([]);
        flood(starts, step, &mut seen);
        seen
    }

    /// The given vertices and all that have a directed path to one of them.
    pub fn ancestors(&self, of: impl IntoIterator<Item = usize>) -> VertexSet {
        self.reach(of, |v| self.parents[v].iter().copied())
    }

    /// The given vertices and all that a directed path from one of them leads to.
    pub fn descendants(&self, of: impl IntoIterator<Item = usize>) -> VertexSet {
        self.reach(of, |v| self.children[v].iter().copied())
    }

    /// The classes of the symmetric relation `step`, ordered by their least vertices.
    pub fn components<I: IntoIterator<Item = usize>>(&self, step: impl Fn(usize) -> I) -> Vec<Vec<usize>> {
        let mut seen = self.vertex_set([]);
        let mut classes: Vec<_> = (0..self.order()).map(|v| flood([v], &step, &mut seen)).collect();
        classes.retain(|class| !class.is_empty());
        classes.iter_mut().for_each(|class| class.sort_unstable());
        classes
    }

    /// The classes of vertices that lie on common directed cycles, parents' classes first (Kosaraju).
    pub fn strong_components(&self) -> Vec<Vec<usize>> {
        let mut seen = self.vertex_set([]);
        let mut finished = Vec::with_capacity(self.order());
        for root in (0..self.order()).rev() {
            if seen.put(root) {
                continue;
            }
            let mut path = vec![(root, self.children[root].iter().rev())];
            while let Some((v, rest)) = path.last_mut() {
                match rest.find(|&&w| !seen.put(w)) {
                    Some(&w) => path.push((w, self.children[w].iter().rev())),
                    None => {
                        finished.push(*v);
                        path.pop();
                    }
                }
            }
        }
        seen.clear();
        let class = |&v: &usize| flood([v], |u| self.parents[u].iter().copied(), &mut seen);
        let mut classes: Vec<_> =
            finished.iter().rev().map(class).filter(|class| !class.is_empty()).collect();
        classes.iter_mut().for_each(|class| class.sort_unstable());
        classes
    }

    /// The lexicographically first order with parents before children; `None` if there is a directed cycle.
    pub fn topological_order(&self) -> Option<Vec<usize>> {
        let mut waiting: Vec<usize> = self.parents.iter().map(Vec::len).collect();
        let mut ready: BinaryHeap<_> = (0..self.order()).filter(|&v| waiting[v] == 0).map(Reverse).collect();
        let mut order = Vec::with_capacity(self.order());
        while let Some(Reverse(v)) = ready.pop() {
            order.push(v);
            for &w in &self.children[v] {
                waiting[w] -= 1;
                if waiting[w] == 0 {
                    ready.push(Reverse(w));
                }
            }
        }
        (order.len() == self.order()).then_some(order)
    }
}

/// Adds to `seen` what `starts` reach without passing through it, and lists the additions breadth first.
fn flood<I: IntoIterator<Item = usize>>(
    starts: impl IntoIterator<Item = usize>,
    step: impl Fn(usize) -> I,
    seen: &mut VertexSet,
) -> Vec<usize> {
    let mut found: Vec<usize> = starts.into_iter().filter(|&v| !seen.put(v)).collect();
    let mut next = 0;
    while let Some(&v) = found.get(next) {
        found.extend(step(v).into_iter().filter(|&w| !seen.put(w)));
        next += 1;
    }
    found
}

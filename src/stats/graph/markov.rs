//! The pairwise, local and global Markov statements of a graph.
//!
//! A list holds no statement that follows from another by decomposition and weak union. Dropping those
//! changes neither the discrete nor the Gaussian ideal.
//!
//! Let `A ⫫ B | C` be a maximal separation, on the set `W = A ∪ B ∪ C`. A vertex outside `W` is connected
//! to both sides, or it could join one. So it is a collider between them, and has no child in `W`: the set
//! `W` is ancestral, and holds every vertex without an arrowhead. Within `W`, the statement is a maximal
//! pair of sets with no edge between them in the moral graph of `W`, and such pairs are listed with
//! polynomial delay. The time is thus polynomial in the answer for an undirected graph, where `W` is
//! everything, and in the number of separations within ancestral sets otherwise.

use rustc_hash::FxHashSet;

use super::{EdgeKind, MixedGraph, VertexSet};
use crate::control::{Control, Stop};

/// The statement `a ⫫ b | given`, with increasing lists and the least vertex of the two sides in `a`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Separation {
    pub a: Vec<usize>,
    pub b: Vec<usize>,
    pub given: Vec<usize>,
}

impl Separation {
    fn new(a: &VertexSet, b: &VertexSet, given: &VertexSet) -> Self {
        let (a, b) = if a.minimum() < b.minimum() { (a, b) } else { (b, a) };
        Separation { a: a.ones().collect(), b: b.ones().collect(), given: given.ones().collect() }
    }
}

fn without(set: &VertexSet, other: &VertexSet) -> VertexSet {
    let mut rest = set.clone();
    rest.difference_with(other);
    rest
}

fn sorted(mut statements: Vec<Separation>) -> Vec<Separation> {
    statements.sort_unstable();
    statements.dedup();
    statements
}

/// The local statement of `v`, in a graph whose edges are of one kind: what `v` is independent of, and given what.
fn local_statement(graph: &MixedGraph, kind: EdgeKind, v: usize) -> (VertexSet, VertexSet) {
    let mut others = graph.descendants([v]);
    others.extend(graph.adjacent(v));
    others.toggle_range(..);
    let given = match kind {
        EdgeKind::Undirected => graph.neighbors(v),
        EdgeKind::Directed => graph.parents(v),
        EdgeKind::Bidirected => &[],
    };
    (others, graph.vertex_set(given.iter().copied()))
}

/// The pairwise statements of a graph whose edges are all of one kind, and that has no directed cycle.
pub fn pairwise(graph: &MixedGraph, kind: EdgeKind, control: &Control) -> Result<Vec<Separation>, Stop> {
    let mut statements = Vec::new();
    for v in 0..graph.order() {
        let (others, mut given) = local_statement(graph, kind, v);
        if kind != EdgeKind::Bidirected {
            given |= &others;
        }
        for w in others.ones().filter(|&w| kind == EdgeKind::Directed || v < w) {
            control.check()?;
            let given = given.ones().filter(|&u| u != w).collect();
            statements.push(Separation { a: vec![v.min(w)], b: vec![v.max(w)], given });
        }
    }
    Ok(sorted(statements))
}

/// The local statements of a graph whose edges are all of one kind, and that has no directed cycle.
pub fn local(graph: &MixedGraph, kind: EdgeKind, control: &Control) -> Result<Vec<Separation>, Stop> {
    let mut all = Vec::new();
    for v in 0..graph.order() {
        control.check()?;
        all.push(local_statement(graph, kind, v));
    }
    // The statement of `v` follows from that of `w` only with the sides exchanged, so if `w` is all its other side.
    let follows = |v: usize| {
        let (others, given) = &all[v];
        others.count_ones(..) == 1
            && others.ones().any(|w| {
                let (wider, fewer) = &all[w];
                let is_proper = fewer != given || wider.count_ones(..) > 1;
                is_proper && wider.contains(v) && fewer.is_subset(given) && given.is_subset(&(wider | fewer))
            })
    };
    let kept = (0..graph.order()).filter(|&v| !all[v].0.is_clear() && !follows(v));
    let statement =
        |v| control.check().map(|()| Separation::new(&graph.vertex_set([v]), &all[v].0, &all[v].1));
    kept.map(statement).collect::<Result<_, _>>().map(sorted)
}

/// The maximal separations of any graph.
pub fn global(graph: &MixedGraph, control: &Control) -> Result<Vec<Separation>, Stop> {
    let vertices = 0..graph.order();
    let headless = vertices.clone().filter(|&v| graph.parents(v).is_empty() && graph.siblings(v).is_empty());
    let mut statements = Vec::new();
    let mut branches = vec![(graph.vertex_set(headless), graph.vertex_set([]))];
    while let Some((inside, outside)) = branches.pop() {
        control.check()?;
        if let Some(v) = vertices.clone().find(|&v| !inside.contains(v) && !outside.contains(v)) {
            branches.push((&inside | &graph.ancestors([v]), outside.clone()));
            branches.push((inside, &outside | &graph.descendants([v])));
            continue;
        }
        let moral = Neighborhoods::new(&inside, control, |v| {
            graph.walk_ends([v], &without(&inside, &graph.vertex_set([v])))
        })?;
        for (a, b) in moral.closed_pairs(control, |_| inside.clone(), |_, closure| closure)? {
            control.check()?;
            let given = without(&inside, &(&a | &b));
            let is_stuck = |side: &VertexSet| outside.is_subset(&graph.connected_given(side.ones(), &given));
            if a.minimum() < b.minimum() && (outside.is_clear() || is_stuck(&a) && is_stuck(&b)) {
                statements.push(Separation::new(&a, &b, &given));
            }
        }
    }
    Ok(sorted(statements))
}

/// The connected-set property of the bidirected edges: each connected set against all that is not adjacent to it.
pub fn connected_sets(graph: &MixedGraph, control: &Control) -> Result<Vec<Separation>, Stop> {
    let everything = graph.vertex_set(0..graph.order());
    let near = Neighborhoods::new(&everything, control, |v| graph.vertex_set(graph.adjacent(v).chain([v])))?;
    let component = |v: usize, within: VertexSet| {
        graph.reach([v], |u| graph.siblings(u).iter().copied().filter(|&w| within.contains(w)))
    };
    let frontier = |a: &VertexSet| graph.vertex_set(a.ones().flat_map(|v| graph.adjacent(v)));
    let mut statements = Vec::new();
    for (a, b) in near.closed_pairs(control, frontier, component)? {
        control.check()?;
        // If `b` is connected too, its own statement says at least as much.
        let is_connected = b.minimum().is_some_and(|v| component(v, b.clone()) == b);
        if !is_connected || near.far_from(&b) == a {
            statements.push(Separation::new(&a, &b, &graph.vertex_set([])));
        }
    }
    Ok(sorted(statements))
}

/// An undirected graph on `ground`, as each vertex together with its neighbours.
struct Neighborhoods<'a> {
    ground: &'a VertexSet,
    near: Vec<VertexSet>,
}

impl<'a> Neighborhoods<'a> {
    fn new(
        ground: &'a VertexSet,
        control: &Control,
        near: impl Fn(usize) -> VertexSet,
    ) -> Result<Self, Stop> {
        let row = |v| control.check().map(|()| if ground.contains(v) { near(v) } else { VertexSet::new() });
        Ok(Neighborhoods { ground, near: (0..ground.len()).map(row).collect::<Result<_, _>>()? })
    }

    fn far_from(&self, set: &VertexSet) -> VertexSet {
        let mut far = self.ground.clone();
        set.ones().for_each(|v| far.difference_with(&self.near[v]));
        far
    }

    /// The pairs `(a, far_from(a))` of non-empty sets in which `a` is closed. They arise from the empty set by
    /// adding a vertex `v`, later ones from `frontier(a)`, and taking `part(v, all that can then join for free)`.
    fn closed_pairs(
        &self,
        control: &Control,
        frontier: impl Fn(&VertexSet) -> VertexSet,
        part: impl Fn(usize, VertexSet) -> VertexSet,
    ) -> Result<Vec<(VertexSet, VertexSet)>, Stop> {
        let mut seen = FxHashSet::default();
        let mut pairs: Vec<(VertexSet, VertexSet)> = Vec::new();
        let mut step = Some((self.ground.clone(), self.ground.clone()));
        let mut done = 0;
        while let Some((additions, far)) = step {
            for v in additions.ones() {
                control.check()?;
                let b = without(&far, &self.near[v]);
                if !b.is_clear() {
                    let a = part(v, self.far_from(&b));
                    if seen.insert(a.clone()) {
                        pairs.push((a, b));
                    }
                }
            }
            step = pairs.get(done).map(|(a, b)| (without(&frontier(a), a), b.clone()));
            done += 1;
        }
        Ok(pairs)
    }
}

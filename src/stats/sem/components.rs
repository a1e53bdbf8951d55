//! Tian's decomposition, and the criterion for identifiability at every point.
//!
//! The density of a model is a product of one factor for each class of vertices that bidirected edges or
//! directed cycles link, and each factor can be computed from `Σ`. So an edge is identified in the graph exactly
//! when it is in its component. Reference: Drton, *Algebraic problems in structural equation modeling*, 2018.

use itertools::Itertools;

use super::Arrow;
use crate::control::{Control, Stop};
use crate::stats::graph::{EdgeKind, MixedGraph, VertexSet};

/// A class of vertices with its parents.
#[derive(Clone, Debug)]
pub struct Component {
    /// The vertices of the class, in the numbering of the whole graph.
    pub class: Vec<usize>,
    /// The class and its parents, in increasing order.
    pub vertices: Vec<usize>,
    /// The directed edges into the class and the bidirected edges inside it, on the places in `vertices`.
    pub graph: MixedGraph,
}

impl Component {
    fn new(graph: &MixedGraph, class: Vec<usize>) -> Component {
        let parents = class.iter().flat_map(|&v| graph.parents(v));
        let vertices = parents.chain(&class).copied().sorted().dedup().collect_vec();
        let place = |v: usize| vertices.binary_search(&v).ok();
        let mut edges = Vec::new();
        for &v in &class {
            for (kind, others) in
                [(EdgeKind::Directed, graph.parents(v)), (EdgeKind::Bidirected, graph.siblings(v))]
            {
                edges.extend(
                    others
                        .iter()
                        .filter(|u| kind == EdgeKind::Directed || class.binary_search(u).is_ok())
                        .filter_map(|&u| Some((kind, place(u)?, place(v)?))),
                );
            }
        }
        Component { graph: MixedGraph::new(vertices.len(), edges), class, vertices }
    }

    /// An edge of `self.graph` in the numbering of the whole graph.
    pub fn original(&self, (u, v): Arrow) -> Arrow {
        (self.vertices[u], self.vertices[v])
    }
}

/// The components, by their least vertices.
pub fn mixed_components(graph: &MixedGraph) -> Vec<Component> {
    components_within(graph, &graph.vertex_set(0..graph.order()))
}

/// The components of the subgraph on a set that holds the parents of its members.
pub(super) fn components_within(graph: &MixedGraph, ancestral: &VertexSet) -> Vec<Component> {
    let mut next_on_cycle = vec![0; graph.order()];
    for class in graph.strong_components() {
        class.iter().zip(class.iter().cycle().skip(1)).for_each(|(&u, &v)| next_on_cycle[u] = v);
    }
    let linked = |v: usize| {
        let others = graph.siblings(v).iter().copied().chain([next_on_cycle[v]]);
        others.filter(move |&w| ancestral.contains(v) && ancestral.contains(w))
    };
    let classes = graph.components(linked).into_iter().filter(|class| ancestral.contains(class[0]));
    classes.map(|class| Component::new(graph, class)).collect()
}

/// Whether the parametrisation is injective (Drton, Foygel and Sullivant, 2011): the graph is acyclic, and no two
/// or more vertices are connected by their own bidirected edges and all lead to one by their own arrows.
pub fn is_globally_identifiable(graph: &MixedGraph, control: &Control) -> Result<bool, Stop> {
    if graph.topological_order().is_none() {
        return Ok(false);
    }
    for sink in 0..graph.order() {
        // Every such set survives both cuts, so the sets shrink to the largest one.
        let mut inside = graph.vertex_set(0..graph.order());
        loop {
            control.check()?;
            let connected =
                graph.reach([sink], |v| graph.siblings(v).iter().copied().filter(|&w| inside.contains(w)));
            let leading =
                graph.reach([sink], |v| graph.parents(v).iter().copied().filter(|&w| connected.contains(w)));
            if leading == std::mem::replace(&mut inside, leading.clone()) {
                break;
            }
        }
        if inside.count_ones(..) > 1 {
            return Ok(false);
        }
    }
    Ok(true)
}

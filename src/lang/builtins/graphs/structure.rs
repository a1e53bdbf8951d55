//! Questions about the shape of a graph that need a search.

use super::{GRAPH, Graph};
use crate::{
    lang::prelude::*,
    stats::graph::{EdgeKind, MixedGraph},
};

impl Graph {
    /// The vertices one step after `v`. An edge of a `Graph` or `Bigraph` leads both ways.
    fn forward(&self, v: usize) -> impl Iterator<Item = usize> {
        self.edges.successors(self.kind.unwrap_or(EdgeKind::Directed), v).iter().copied()
    }

    fn backward(&self, v: usize) -> impl Iterator<Item = usize> {
        match self.kind {
            None | Some(EdgeKind::Directed) => self.edges.parents(v).iter().copied(),
            Some(kind) => self.edges.successors(kind, v).iter().copied(),
        }
    }

    /// The positions with parents before children, or an error that names the vertices of a directed cycle.
    pub(super) fn acyclic_order(&self, cx: &Cx) -> Result<Vec<usize>> {
        if let Some(order) = self.edges.topological_order() {
            return Ok(order);
        }
        let is_cyclic = |class: &Vec<usize>| {
            class.len() > 1 || self.edges.has_edge(EdgeKind::Directed, class[0], class[0])
        };
        let class = self.edges.strong_components().into_iter().find(is_cyclic).unwrap_or_default();
        bail!(
            "expected an acyclic graph, but there is a directed cycle among {}",
            cx.text(&self.labels(class).into())?
        )
    }

    /// All the edges, as undirected ones.
    fn skeleton(&self) -> MixedGraph {
        MixedGraph::new(
            self.edges.order(),
            self.edges.all_edges().map(|(_, u, v)| (EdgeKind::Undirected, u, v)),
        )
    }
}

builtins! {
    /// The set of vertices with an arrow into `v`.
    /// >>> parents(digraph {{1,3},{2,3}}, 3)
    /// set {1, 2}
    fn "parents"(cx, graph: Graph, v: &Value) -> Value {
        Value::set(graph.labels(graph.backward(graph.position(cx, v)?)))
    }

    /// The set of vertices with an arrow from `v`.
    /// >>> children(digraph {{1,2},{2,3}}, 1)
    /// set {2}
    fn "children"(cx, graph: Graph, v: &Value) -> Value {
        Value::set(graph.labels(graph.forward(graph.position(cx, v)?)))
    }

    /// The set of `v` and all vertices that a directed path from `v` leads to.
    /// >>> descendants(digraph {{1,2},{2,3}}, 2)
    /// set {2, 3}
    fn "descendants"(cx, graph: Graph, v: &Value) -> Value {
        Value::set(graph.labels(graph.edges.reach([graph.position(cx, v)?], |u| graph.forward(u)).ones()))
    }

    /// The set of `v` and all vertices with a directed path to `v`.
    /// >>> forefathers(digraph {{1,2},{2,3}}, 2)
    /// set {1, 2}
    fn "forefathers"(cx, graph: Graph, v: &Value) -> Value {
        Value::set(graph.labels(graph.edges.reach([graph.position(cx, v)?], |u| graph.backward(u)).ones()))
    }

    /// The classes of vertices that are linked by edges of any kind.
    /// >>> connectedComponents graph({1,2,3}, {{1,3}})
    /// {{1, 3}, {2}}
    fn "connectedComponents"(_, graph: Graph) -> Vec<Vec<Value>> {
        graph.edges.components(|v| graph.edges.adjacent(v)).into_iter().map(|class| graph.labels(class)).collect()
    }

    /// The classes of vertices on common directed cycles, parents first.
    internal "strongComponents"(_, graph: Graph) -> Vec<Vec<Value>> {
        graph.edges.strong_components().into_iter().map(|class| graph.labels(class)).collect()
    }

    /// The positions with parents before children, least first. Fails if there is a directed cycle.
    internal "acyclicOrder"(cx, graph: Graph) -> Vec<usize> { graph.acyclic_order(cx)? }

    /// Whether the directed edges form a cycle.
    /// >>> hasDirectedCycle digraph {{1,2},{2,1}}
    /// true
    fn "hasDirectedCycle"(_, graph: Graph) -> bool { graph.edges.topological_order().is_none() }

    /// The maximal sets of pairwise adjacent vertices.
    /// >>> maximalCliques graph {{1,2},{2,3},{1,3},{3,4}}
    /// {{1, 2, 3}, {3, 4}}
    fn "maximalCliques"(cx, graph: Graph as GRAPH) -> Vec<Vec<Value>> {
        graph.skeleton().maximal_cliques(&cx.control)?.into_iter().map(|clique| graph.labels(clique)).collect()
    }

    /// Whether every cycle of four or more vertices has a chord.
    /// >>> isChordal cycleGraph 4
    /// false
    fn "isChordal"(_, graph: Graph as GRAPH) -> bool { graph.skeleton().is_chordal() }

    /// The fewest vertices whose removal leaves a disconnected graph or a single vertex.
    /// >>> vertexConnectivity cycleGraph 5
    /// 2
    fn "vertexConnectivity"(cx, graph: Graph as GRAPH) -> usize {
        graph.skeleton().vertex_connectivity(&cx.control)?
    }
}

//! The link between a graph of the language, whose vertices are any values, and a [`MixedGraph`] on `0..n`.
//!
//! A graph is a hash table that keeps a [`Labelled`] under the key `core`. The *position* of a vertex is
//! its place among the sorted labels.

use std::{
    hash::{Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::{
    lang::prelude::*,
    stats::graph::{EdgeKind, MixedGraph},
};

/// A variable of a ring, with its name and value, or an edge with its lists, takes about this much.
const BYTES_PER_PART: f64 = 600.0;

types! {
    /// The class of directed graphs. As in Macaulay2, it is the parent of `Graph`.
    /// >>> class digraph {{1,2}}
    /// Digraph
    DIGRAPH = "Digraph": HASH_TABLE;
    /// The class of undirected graphs. As in Macaulay2, it is the parent of `Bigraph`.
    /// >>> class graph {{1,2}}
    /// Graph
    GRAPH = "Graph": DIGRAPH;
    /// The class of graphs with bidirected edges.
    /// >>> class bigraph {{1,2}}
    /// Bigraph
    BIGRAPH = "Bigraph": GRAPH;
    /// The class of graphs with undirected, directed and bidirected edges.
    /// >>> class mixedGraph(digraph {{1,2}}, bigraph {{2,3}})
    /// MixedGraph
    MIXED_GRAPH = "MixedGraph": HASH_TABLE;
}

#[derive(PartialEq)]
pub struct Labelled {
    /// In sorted order.
    labels: IndexSet<Value, FxBuildHasher>,
    pub edges: MixedGraph,
}

impl Object for Labelled {
    fn base_class() -> &'static Type {
        &THING
    }

    fn class(&self) -> Type {
        THING.clone()
    }

    fn text(&self, _: &Cx) -> Result<String> {
        Ok(format!("-*adjacency lists of {} vertices*-", self.labels.len()))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.edges.hash(&mut state);
    }
}

impl Labelled {
    pub fn label(&self, position: usize) -> Value {
        self.labels[position].clone()
    }

    pub fn labels(&self, positions: impl IntoIterator<Item = usize>) -> Vec<Value> {
        positions.into_iter().map(|v| self.label(v)).collect()
    }

    pub fn position(&self, cx: &Cx, label: &Value) -> Result<usize> {
        let Some(position) = self.labels.get_index_of(label) else {
            bail!("{} is not a vertex of the graph", cx.text(label)?)
        };
        Ok(position)
    }

    pub fn positions(&self, cx: &Cx, labels: &[Value]) -> Result<Vec<usize>> {
        labels.iter().map(|label| self.position(cx, label)).collect()
    }

    /// The edges, for a use as a statistical model, which has no meaning for a loop.
    pub fn model(&self, cx: &Cx) -> Result<&MixedGraph> {
        if let Some((_, v, _)) = self.edges.all_edges().find(|(_, u, v)| u == v) {
            bail!("expected a graph without loops, but there is one at {}", cx.text(&self.labels[v])?)
        }
        Ok(&self.edges)
    }
}

/// A graph of any of the four classes, as the argument of a builtin.
pub struct Graph {
    core: Arc<Labelled>,
    /// The kind of all the edges, unless it is a `MixedGraph`.
    pub kind: Option<EdgeKind>,
}

impl Deref for Graph {
    type Target = Labelled;

    fn deref(&self) -> &Labelled {
        &self.core
    }
}

impl Arg<'_> for Graph {
    fn classes() -> Vec<&'static Type> {
        vec![&DIGRAPH, &MIXED_GRAPH]
    }

    fn from_value(value: &Value) -> Result<Self> {
        let core = value.entries().and_then(|entries| entries.get(&Value::symbol("core")));
        let Some(core) = core.and_then(|core| core.to().ok()) else {
            return Err(value.expected("a graph made by graph, digraph, bigraph or mixedGraph"));
        };
        let kinds = [
            (&BIGRAPH, EdgeKind::Bidirected),
            (&GRAPH, EdgeKind::Undirected),
            (&DIGRAPH, EdgeKind::Directed),
        ];
        Ok(Graph { core, kind: kinds.into_iter().find(|(class, _)| value.is(class)).map(|(_, kind)| kind) })
    }
}

builtins! {
    /// The core of a graph, from its vertices and its lists of undirected, directed and bidirected pairs.
    internal "graphCore"(cx, vertices: &[Value], lists: Vec<Vec<&[Value]>>) -> Labelled {
        // Labels that `sort` cannot compare take the order in which a set lists them.
        let labels = cx.sort(vertices.to_vec()).or_else(|_| Value::set(vertices).to().map(Entries::keys))?;
        let mut core = Labelled { labels: labels.into_iter().collect(), edges: MixedGraph::new(0, []) };
        let mut edges = Vec::new();
        for (kind, list) in EdgeKind::ALL.into_iter().zip(lists) {
            for pair in list {
                let [u, v] = pair else { bail!("expected an edge to have two ends") };
                edges.push((kind, core.position(cx, u)?, core.position(cx, v)?));
            }
        }
        core.edges = MixedGraph::new(core.labels.len(), edges);
        core
    }

    /// The vertices in the order in which they match the variables of a ring.
    /// >>> sortedVertices graph {{10,2},{2,7}}
    /// {2, 7, 10}
    fn "sortedVertices"(_, graph: Graph) -> Vec<Value> { graph.labels.iter().cloned().collect() }

    /// The place of a vertex among the sorted ones, or an error.
    internal "vertexPosition"(cx, graph: Graph, v: &Value) -> usize { graph.position(cx, v)? }

    /// The number of vertices, and the undirected, directed and bidirected edges as pairs of positions.
    internal "edgePositions"(_, graph: Graph) -> Value {
        let lists = EdgeKind::ALL.map(|kind| Value::list(graph.edges.edges(kind).map(|(u, v)| vec![u, v])));
        Value::sequence([graph.edges.order().into()].into_iter().chain(lists))
    }

    /// Refuses at once to build `what` out of `count` variables, entries or edges, if they would not fit.
    internal "reserveFor"(cx, what: &str, count: f64) -> () { cx.control.reserve(count * BYTES_PER_PART, what)?; }

    /// Fails if the graph has a loop.
    internal "checkLoopless"(cx, graph: Graph) -> () { graph.model(cx)?; }
}

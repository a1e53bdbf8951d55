//! Graphviz's language, which leaves the layout to Graphviz.

use super::printable;
use crate::stats::graph::{EdgeKind, MixedGraph};

/// Needs one label for each vertex.
pub fn dot(graph: &MixedGraph, labels: &[String]) -> String {
    let nodes = labels.iter().enumerate().map(|(v, label)| {
        let text = printable(label).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        format!("  v{v} [label=\"{text}\"];\n")
    });
    let edges = graph.all_edges().map(|(kind, u, v)| {
        let style = match kind {
            EdgeKind::Undirected => " [dir=none]",
            EdgeKind::Directed => "",
            EdgeKind::Bidirected => " [dir=both, style=dashed, color=red, constraint=false]",
        };
        format!("  v{u} -> v{v}{style};\n")
    });
    format!("digraph {{\n{}}}", nodes.chain(edges).collect::<String>())
}

//! A `tikzpicture` that needs no TikZ library.

use super::Picture;
use crate::stats::graph::EdgeKind;

const PIXELS_PER_CENTIMETRE: f64 = 45.0;

impl Picture {
    /// `escape` turns a label into LaTeX text.
    pub fn tikz(&self, escape: impl Fn(&str) -> String) -> String {
        let origin = self.nodes.first().map(|node| node.center).unwrap_or_default();
        let nodes = self.nodes.iter().enumerate().map(|(v, node)| {
            let at = (node.center - origin) / PIXELS_PER_CENTIMETRE;
            // Adding zero turns -0.0 into 0.0.
            let [x, y] = [at.re, at.im].map(|t| (t * 100.0).round() / 100.0 + 0.0);
            format!("  \\node[vertex] (v{v}) at ({x}, {y}) {{{}}};\n", escape(&node.label))
        });
        let edges = self.edges.iter().map(|edge| {
            let style = match edge.kind {
                EdgeKind::Undirected => "",
                EdgeKind::Directed => "[->]",
                EdgeKind::Bidirected => "[<->, dashed, red]",
            };
            let route = match edge.bend.to_degrees().round() as i32 {
                angle if edge.from == edge.to => format!("[out={}, in={}, loop]", angle + 23, angle - 23),
                0 => String::new(),
                angle @ 1.. => format!("[bend left={angle}]"),
                angle => format!("[bend right={}]", -angle),
            };
            format!("  \\draw{style} (v{}) to{route} (v{});\n", edge.from, edge.to)
        });
        let options = ">=stealth, semithick, vertex/.style={circle, draw, minimum size=6.5mm, inner sep=1pt}";
        format!(
            "\\begin{{tikzpicture}}[{options}]\n{}\\end{{tikzpicture}}",
            nodes.chain(edges).collect::<String>()
        )
    }
}

//! Pictures of graphs.

use super::Graph;
use crate::{
    lang::{display::tex, prelude::*},
    stats::graph::picture::{Picture, dot},
};

fn captions(cx: &Cx, graph: &Graph) -> Result<Vec<String>> {
    (0..graph.edges.order()).map(|v| cx.text(&graph.label(v))).collect()
}

fn picture(cx: &Cx, graph: &Graph) -> Result<Picture> {
    Ok(Picture::new(&graph.edges, &captions(cx, graph)?, &cx.control)?)
}

/// LaTeX's default text font lacks some signs, which then come from the typewriter font.
fn roman_text(label: &str) -> String {
    let sign = |c: char| if "<>|\\\"^~".contains(c) { tex::verbatim } else { tex::escaped };
    label.chars().map(|c| sign(c)(&c.to_string())).collect()
}

builtins! {
    /// The graph in Graphviz's language.
    /// >>> print toDot digraph {{a,b}}
    /// digraph {
    ///   v0 [label="a"];
    ///   v1 [label="b"];
    ///   v0 -> v1;
    /// }
    fn "toDot"(cx, graph: Graph) -> String { dot(&graph.edges, &captions(cx, &graph)?) }

    /// The graph as a `tikzpicture`, for LaTeX.
    /// >>> last drop(lines toTikZ bigraph {{a,b}}, -1)
    ///   \draw[<->, dashed, red] (v0) to (v1);
    fn "toTikZ"(cx, graph: Graph) -> String { picture(cx, &graph)?.tikz(roman_text) }

    /// The graph as an SVG image.
    /// >>> substring(toSVG cycleGraph 4, 0, 4)
    /// <svg
    fn "toSVG"(cx, graph: Graph) -> String { picture(cx, &graph)?.svg() }
}

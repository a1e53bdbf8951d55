//! A standalone SVG image.

use super::{Edge, FONT_SIZE, Node, Picture, Point, samples};
use crate::stats::graph::EdgeKind;

const MARGIN: f64 = 10.0;
const HEAD_LENGTH: f64 = 10.0;

impl Picture {
    pub fn svg(&self) -> String {
        let rims = self
            .nodes
            .iter()
            .flat_map(|node| [1.0, -1.0].map(|s| node.center + Point::new(s, s) * node.radius));
        let ink: Vec<Point> =
            rims.chain(self.edges.iter().flat_map(|edge| samples(self.curve(edge)))).collect();
        let [(left, width), (top, height)] = [|p: &Point| p.re, |p: &Point| -p.im].map(|coordinate| {
            let [low, high] =
                [f64::min, f64::max].map(|pick| ink.iter().map(coordinate).reduce(pick).unwrap_or(0.0));
            ((low - MARGIN).floor(), (high - low + 2.0 * MARGIN).ceil())
        });
        let edges = self.edges.iter().map(|edge| self.svg_edge(edge));
        let body: String = edges.chain(self.nodes.iter().map(svg_node)).collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{left} {top} {width} {height}\" font-family=\"sans-serif\" font-size=\"{FONT_SIZE}\" \
             text-anchor=\"middle\" stroke-width=\"1.4\">\n  \
             <rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{body}</svg>"
        )
    }

    fn svg_edge(&self, edge: &Edge) -> String {
        let [start, leaving, entering, end] = self.curve(edge);
        let (color, dashes, heads) = match edge.kind {
            EdgeKind::Undirected => ("black", "", 0),
            EdgeKind::Directed => ("black", "", 1),
            EdgeKind::Bidirected => ("#c00", " stroke-dasharray=\"5 3\"", 2),
        };
        let [a, b, c, d] = [start, leaving, entering, end].map(coordinates);
        let mut text =
            format!("  <path d=\"M {a} C {b} {c} {d}\" fill=\"none\" stroke=\"{color}\"{dashes}/>\n");
        for (tip, behind) in [(end, entering), (start, leaving)].into_iter().take(heads) {
            let barb = |turn| coordinates(tip + Point::from_polar(HEAD_LENGTH, (behind - tip).arg() + turn));
            text += &format!(
                "  <polygon points=\"{} {} {}\" fill=\"{color}\"/>\n",
                coordinates(tip),
                barb(0.38),
                barb(-0.38)
            );
        }
        text
    }
}

fn svg_node(node: &Node) -> String {
    let (x, y, radius) = (node.center.re, -node.center.im, node.radius);
    let baseline = y + 0.35 * FONT_SIZE;
    let label = node.label.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(
        "  <circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius:.1}\" fill=\"white\" stroke=\"black\"/>\n  \
         <text x=\"{x:.1}\" y=\"{baseline:.1}\">{label}</text>\n"
    )
}

fn coordinates(point: Point) -> String {
    format!("{:.1},{:.1}", point.re, -point.im)
}

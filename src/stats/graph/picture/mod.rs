//! Pictures of a graph in DOT, TikZ and SVG.
//!
//! Undirected edges are plain lines, directed edges arrows, and bidirected edges red, dashed, with two heads.
//! Labels are escaped, so that any text stays text.

mod dot;
mod layout;
mod svg;
mod tikz;

pub use dot::dot;
use itertools::Itertools;
use num_complex::Complex64 as Point;
use unicode_width::UnicodeWidthStr;

use super::{EdgeKind, MixedGraph};
use crate::control::{Control, Stop};

/// Lengths are in pixels, for a font of this size.
const FONT_SIZE: f64 = 14.0;
const LEAST_RADIUS: f64 = 15.0;
/// The room for an edge between the two closest vertices.
const GAP: f64 = 44.0;
/// The angle between the edges on one pair of vertices, in radians.
const FAN: f64 = 0.6;
/// Beyond this many vertices, edges no longer bend around those in their way.
const LARGEST_ROUTED: usize = 100;

/// A graph laid out in the plane, with the second axis pointing up.
pub struct Picture {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

struct Node {
    label: String,
    center: Point,
    radius: f64,
}

struct Edge {
    kind: EdgeKind,
    from: usize,
    to: usize,
    /// The angle by which it leaves to the left of the straight line; for a loop, its direction.
    bend: f64,
}

impl Picture {
    /// Needs one label for each vertex.
    pub fn new(graph: &MixedGraph, labels: &[String], control: &Control) -> Result<Self, Stop> {
        let points = layout::positions(graph, control)?;
        let labels = labels.iter().map(|label| printable(label)).collect_vec();
        let radii =
            labels.iter().map(|label| LEAST_RADIUS.max(0.32 * FONT_SIZE * label.width() as f64 + 6.0));
        let radii = radii.collect_vec();
        let mut scale = 2.0 * radii.iter().copied().fold(LEAST_RADIUS, f64::max) + GAP;
        if graph.order() <= LARGEST_ROUTED {
            let gaps = (0..points.len())
                .flat_map(|u| (0..u).map(move |v| (u, v)))
                .map(|(u, v)| points[u] - points[v]);
            scale /= gaps.map(Point::norm).fold(1.0, f64::min).max(0.3);
        }
        let nodes = itertools::izip!(labels, points, radii);
        let nodes =
            nodes.map(|(label, point, radius)| Node { label, center: point * scale, radius }).collect();
        let mut picture = Picture { nodes, edges: Vec::new() };
        let ends = |&(_, u, v): &(EdgeKind, usize, usize)| (u.min(v), u.max(v));
        for ((low, high), bundle) in &graph.all_edges().sorted_by_key(ends).chunk_by(ends) {
            control.check()?;
            let bundle = bundle.collect_vec();
            let spread = FAN * (bundle.len() - 1) as f64 / 2.0;
            let middle = picture.free_direction(graph, low, high, spread);
            for (i, (kind, from, to)) in bundle.into_iter().enumerate() {
                let angle = middle + (FAN * i as f64 - spread) * if low == high { 2.0 } else { 1.0 };
                picture.edges.push(Edge { kind, from, to, bend: if from == low { angle } else { -angle } });
            }
        }
        Ok(picture)
    }

    /// The least bend at which the edges from `u` to `v` miss the other vertices; for loops, away from the rest.
    fn free_direction(&self, graph: &MixedGraph, u: usize, v: usize, spread: f64) -> f64 {
        if u == v {
            let away: Point = graph.adjacent(u).map(|w| self.nodes[u].center - self.nodes[w].center).sum();
            return away.arg();
        }
        let is_clear = |bend: f64| {
            let curve = self.curve(&Edge { kind: EdgeKind::Undirected, from: u, to: v, bend });
            let others = self.nodes.iter().enumerate().filter(|(w, _)| *w != u && *w != v);
            others
                .cartesian_product(samples(curve))
                .all(|((_, node), p)| (p - node.center).norm() > node.radius + 5.0)
        };
        let fits = |bend: &f64| {
            self.nodes.len() > LARGEST_ROUTED || is_clear(bend - spread) && is_clear(bend + spread)
        };
        [0.0, 0.25, -0.25, 0.5, -0.5, 0.75, -0.75].into_iter().find(fits).unwrap_or(0.0)
    }

    /// The control points of the cubic curve of an edge, from rim to rim.
    fn curve(&self, edge: &Edge) -> [Point; 4] {
        let (from, to) = (&self.nodes[edge.from], &self.nodes[edge.to]);
        let chord = to.center - from.center;
        let (leaving, entering, reach) = if edge.from == edge.to {
            (Point::cis(edge.bend + 0.4), Point::cis(edge.bend - 0.4), GAP)
        } else {
            let reach = 0.39 * (chord.norm() - from.radius - to.radius);
            (Point::cis(chord.arg() + edge.bend), -Point::cis(chord.arg() - edge.bend), reach)
        };
        let (start, end) = (from.center + leaving * from.radius, to.center + entering * to.radius);
        [start, start + leaving * reach, end + entering * reach, end]
    }
}

/// Points along a cubic curve.
fn samples([a, b, c, d]: [Point; 4]) -> impl Iterator<Item = Point> + Clone {
    (0..=24).map(move |step| {
        let t = f64::from(step) / 24.0;
        let s = 1.0 - t;
        a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
    })
}

/// A label on one line, without the characters that no format can carry.
fn printable(label: &str) -> String {
    label.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

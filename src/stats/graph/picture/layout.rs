//! Places the vertices in the plane so that distances resemble those in the graph.
//!
//! Reference: Gansner, Koren and North, *Graph drawing by stress majorization* (2004).

use std::f64::consts::TAU;

use num_complex::Complex64 as Point;

use crate::{
    control::{Control, Stop},
    stats::graph::{EdgeKind, MixedGraph},
};

/// Each round takes quadratic time, so larger graphs are drawn on a circle.
const LARGEST_RELAXED: usize = 400;
/// The number of rounds from each start.
const ROUNDS: usize = 200;
/// Small graphs are cheap enough for several starts, which avoids folded drawings.
const STARTS: usize = 8;
const LARGEST_RESTARTED: usize = 60;

/// Positions at which an edge has about length one. Arrows tend to point to the right.
pub fn positions(graph: &MixedGraph, control: &Control) -> Result<Vec<Point>, Stop> {
    let n = graph.order();
    if n == 0 || n > LARGEST_RELAXED {
        return Ok((0..n).map(|v| Point::from_polar(n as f64 / TAU, TAU * v as f64 / n as f64)).collect());
    }
    let distances = distances(graph);
    // A fixed seed: the same graph always gives the same picture.
    let mut rng = fastrand::Rng::with_seed(1);
    let mut best = (f64::INFINITY, Vec::new());
    for start in 0..if n <= LARGEST_RESTARTED { STARTS } else { 1 } {
        // The first start needs only enough noise to part vertices that coincide.
        let noise = if start == 0 { 1e-3 } else { n as f64 };
        let shaken = |point| point + Point::new(rng.f64(), rng.f64()) * noise;
        let mut points: Vec<_> = projection(&distances).map(shaken).collect();
        for _ in 0..ROUNDS {
            control.check()?;
            relax(&mut points, &distances);
        }
        let stress = stress(&points, &distances);
        if stress < 0.99 * best.0 {
            best = (stress, points);
        }
    }
    Ok(turned(graph, best.1))
}

/// The numbers of edges between vertices; other components are a little further than anything in the same one.
fn distances(graph: &MixedGraph) -> Vec<Vec<f64>> {
    let from = |source: usize| {
        let mut row = vec![None; graph.order()];
        let mut queue = std::collections::VecDeque::from([(source, 0.0)]);
        while let Some((v, distance)) = queue.pop_front() {
            if row[v].is_none() {
                row[v] = Some(distance);
                queue.extend(graph.adjacent(v).filter(|&w| row[w].is_none()).map(|w| (w, distance + 1.0)));
            }
        }
        row
    };
    let rows: Vec<_> = (0..graph.order()).map(from).collect();
    let apart = rows.iter().flatten().flatten().fold(1.0, |most: f64, &d| most.max(d)) * 0.6 + 1.0;
    rows.into_iter().map(|row| row.into_iter().map(|d| d.unwrap_or(apart)).collect()).collect()
}

/// Projects the vertices on two axes, each of which runs between two vertices that are far apart.
fn projection(distances: &[Vec<f64>]) -> impl Iterator<Item = Point> {
    let furthest = |from: [usize; 2]| {
        let gap = |v: &usize| distances[from[0]][*v].min(distances[from[1]][*v]);
        (0..distances.len()).max_by(|u, v| gap(u).total_cmp(&gap(v))).unwrap_or(0)
    };
    let a = furthest([0, 0]);
    let b = furthest([a, a]);
    let c = furthest([a, b]);
    let d = furthest([c, c]);
    let along = |row: &[f64], u: usize, v: usize| {
        (row[u].powi(2) - row[v].powi(2)) / (2.0 * distances[u][v].max(1.0))
    };
    distances.iter().map(move |row| Point::new(along(row, a, b), along(row, c, d)))
}

/// Moves each vertex to the weighted mean of the places where the others want it.
fn relax(points: &mut [Point], distances: &[Vec<f64>]) {
    for (v, row) in distances.iter().enumerate() {
        let (mut sum, mut total) = (Point::ZERO, 0.0);
        for (&other, &wanted) in points.iter().zip(row).filter(|(_, wanted)| **wanted > 0.0) {
            let (offset, weight) = (points[v] - other, wanted.powi(-2));
            sum += (other + offset * wanted / offset.norm_sqr().sqrt().max(1e-9)) * weight;
            total += weight;
        }
        if total > 0.0 {
            points[v] = sum / total;
        }
    }
}

fn stress(points: &[Point], distances: &[Vec<f64>]) -> f64 {
    let pairs = (0..points.len()).flat_map(|u| (0..u).map(move |v| (u, v)));
    pairs.map(|(u, v)| ((points[u] - points[v]).norm() / distances[u][v] - 1.0).powi(2)).sum()
}

/// Rotates the mean arrow, or else the first edge, to point to the right.
fn turned(graph: &MixedGraph, points: Vec<Point>) -> Vec<Point> {
    let mean_arrow: Point = graph.edges(EdgeKind::Directed).map(|(u, v)| points[v] - points[u]).sum();
    let edges = graph.all_edges().map(|(_, u, v)| points[v] - points[u]);
    let direction = [mean_arrow].into_iter().chain(edges).find(|d| d.norm() > 0.3).unwrap_or(Point::ONE);
    points.into_iter().map(|point| point * direction.conj() / direction.norm()).collect()
}

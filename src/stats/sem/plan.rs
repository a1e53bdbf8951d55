//! The order in which edges are identified, each by the cheapest criterion that applies.
//!
//! Every criterion but the last gives a linear system. If what remains of `X_y`, once the effects of some
//! identified edges into `y` are removed, is uncorrelated with the error of `v`, then its covariance with `X_v` is
//! a combination of its covariances with the parents of `v`, whose coefficients are those of the edges.
//! References: Drton and Weihs, 2016, for ancestral subgraphs; Weihs and others, 2018, for single edges.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::components::components_within;
use super::fibre::{Fibre, Point};
use super::half_trek::{self, half_trek_reach, strangers};
use super::{Arrow, Component, Degree, mixed_components};
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::linalg::{Dense, word_primes};
use crate::control::Control;
use crate::stats::graph::MixedGraph;

/// From the cheapest to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Criterion {
    HalfTrek,
    /// Half-treks in a component of Tian's decomposition.
    Component,
    /// Half-treks in a component of an ancestral subgraph.
    Ancestral,
    /// A system that determines only some of the edges into a vertex.
    Edgewise,
}

/// A square linear system for coefficients of edges into `vertex`.
#[derive(Clone, Debug)]
pub struct Step {
    pub criterion: Criterion,
    pub vertex: usize,
    /// For each equation, a vertex and the parents whose effects are removed from it.
    pub rows: Vec<(usize, Vec<usize>)>,
    /// The parents whose coefficients are the unknowns, and those whose coefficients are known.
    pub unknown: Vec<usize>,
    pub known: Vec<usize>,
    /// The unknowns whose values in the solution are the true coefficients.
    pub identified: Vec<usize>,
    /// Unless it is empty, the covariances are those of a component. Its density is the product of the
    /// conditionals of these blocks of vertices, each given the vertices listed with it.
    pub conditionals: Vec<(Vec<usize>, Vec<usize>)>,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// The edges that only the ideal of the fibre shows to be identified.
    pub algebraic: Vec<Arrow>,
    pub degree: Degree,
}

impl Plan {
    pub fn new(graph: &MixedGraph, control: &Control) -> Result<Plan> {
        let mut search = Search { graph, identified: FxHashSet::default(), steps: Vec::new(), control };
        while search.by_half_treks()? || search.edgewise()? {}
        let (mut algebraic, mut degree) = (Vec::new(), Degree::Finite(Int::ONE));
        for component in mixed_components(graph) {
            let fibre = Fibre::new(&component, &search.identified, control);
            degree = degree.times(fibre.degree()?);
            algebraic.extend(fibre.constant_edges()?.into_iter().map(|arrow| component.original(arrow)));
        }
        Ok(Plan { steps: search.steps, algebraic, degree })
    }
}

struct Search<'a> {
    graph: &'a MixedGraph,
    identified: FxHashSet<Arrow>,
    steps: Vec<Step>,
    control: &'a Control,
}

impl Search<'_> {
    fn is_solved(&self, v: usize) -> bool {
        self.graph.parents(v).iter().all(|&p| self.identified.contains(&(p, v)))
    }

    fn unsolved(&self) -> Vec<usize> {
        (0..self.graph.order()).filter(|&v| !self.is_solved(v)).collect()
    }

    fn record(&mut self, step: Step) {
        self.identified.extend(step.identified.iter().map(|&p| (p, step.vertex)));
        self.steps.push(step);
    }

    /// Tries the graph, its components, and those of ancestral subgraphs, until one gives something.
    fn by_half_treks(&mut self) -> Result<bool> {
        let (graph, everything) = (self.graph, (0..self.graph.order()).collect_vec());
        let whole = Component { class: everything.clone(), vertices: everything, graph: graph.clone() };
        if self.solve_in(&whole, Criterion::HalfTrek)? {
            return Ok(true);
        }
        for component in mixed_components(graph) {
            if self.solve_in(&component, Criterion::Component)? {
                return Ok(true);
            }
        }
        for v in self.unsolved() {
            let reach = half_trek_reach(graph, v);
            let helpers = strangers(graph, v).filter(|&y| self.is_solved(y) || !reach.contains(y));
            for ancestral in [graph.ancestors([v]), graph.ancestors(helpers.chain([v]))] {
                let component =
                    components_within(graph, &ancestral).into_iter().find(|c| c.class.contains(&v));
                if component.map_or(Ok(false), |component| self.solve_in(&component, Criterion::Ancestral))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn solve_in(&mut self, component: &Component, criterion: Criterion) -> Result<bool> {
        let (part, vertices) = (&component.graph, &component.vertices);
        let mut solved = part.vertex_set(vertices.iter().positions(|&v| self.is_solved(v)));
        let found = half_trek::solve(part, &mut solved, self.control)?;
        for (v, starts) in &found {
            let parents = |v: usize| part.parents(v).iter().map(|&p| vertices[p]).collect_vec();
            let reach = half_trek_reach(part, *v);
            self.record(Step {
                criterion,
                vertex: vertices[*v],
                rows: starts
                    .iter()
                    .map(|&y| (vertices[y], if reach.contains(y) { parents(y) } else { vec![] }))
                    .collect(),
                unknown: parents(*v),
                known: Vec::new(),
                identified: parents(*v)
                    .into_iter()
                    .filter(|&p| !self.identified.contains(&(p, vertices[*v])))
                    .collect(),
                conditionals: if criterion == Criterion::HalfTrek {
                    vec![]
                } else {
                    self.conditionals(component)
                },
            });
        }
        Ok(!found.is_empty())
    }

    /// Each set of the class that directed cycles link, with the component's vertices that come before it.
    fn conditionals(&self, component: &Component) -> Vec<(Vec<usize>, Vec<usize>)> {
        let (mut before, mut conditionals) = (Vec::new(), Vec::new());
        for block in self.graph.strong_components() {
            if component.class.contains(&block[0]) {
                conditionals.push((block.clone(), before.clone()));
            }
            before.extend(block.into_iter().filter(|v| component.vertices.contains(v)));
        }
        conditionals
    }

    /// Takes all the equations that are available for a vertex, and sees at a random point what they determine.
    fn edgewise(&mut self) -> Result<bool> {
        let (graph, control, unsolved) = (self.graph, self.control, self.unsolved());
        let Some(field) = word_primes().next().filter(|_| !unsolved.is_empty()) else { return Ok(false) };
        let (point, steps) = (Point::random(graph, field, &mut control.rng(), control)?, self.steps.len());
        for v in unsolved {
            let reach = half_trek_reach(graph, v);
            let rows = strangers(graph, v)
                .map(|y| (y, graph.parents(y).iter().copied().filter(|&p| reach.contains(p)).collect_vec()));
            let rows =
                rows.filter(|(y, removed)| removed.iter().all(|&p| self.identified.contains(&(p, *y))));
            let rows = rows.sorted_by_key(|(_, removed)| removed.len()).collect_vec();
            let (known, open): (Vec<usize>, Vec<usize>) =
                graph.parents(v).iter().partition(|&&p| self.identified.contains(&(p, v)));
            let system = Dense::from_fn(rows.len(), open.len(), |i, j| {
                point.residual_covariance(rows[i].0, &rows[i].1, open[j])
            });
            let echelon = system.echelon(field, control)?;
            let is_alone = |row: &[u64]| row.iter().filter(|&&entry| entry != 0).count() == 1;
            let identified = echelon
                .rows
                .rows()
                .zip(&echelon.pivots)
                .filter(|(row, _)| is_alone(row))
                .map(|(_, &j)| open[j])
                .collect_vec();
            if !identified.is_empty() {
                let rows = system
                    .transpose()
                    .echelon(field, control)?
                    .pivots
                    .iter()
                    .map(|&i| rows[i].clone())
                    .collect();
                let unknown = echelon.pivots.iter().map(|&j| open[j]).collect();
                self.record(Step {
                    criterion: Criterion::Edgewise,
                    vertex: v,
                    rows,
                    unknown,
                    known,
                    identified,
                    conditionals: vec![],
                });
            }
        }
        Ok(self.steps.len() > steps)
    }
}

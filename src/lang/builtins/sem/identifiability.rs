//! The criteria for identifiability.

use itertools::Itertools;

use crate::algebra::groebner::{self, Hints};
use crate::algebra::ideal::Frame;
use crate::algebra::monomial::{Block, Order};
use crate::algebra::{presented::Ideal, ring::Element};
use crate::lang::builtins::graphs::Graph;
use crate::lang::prelude::*;
use crate::stats::graph::{EdgeKind, MixedGraph};
use crate::stats::sem::{self, Criterion, Degree, Plan, Step};

/// The work allowed to the search for one formula by elimination: about two seconds.
const FORMULA_WORK: u64 = 2_000_000_000;

fn equations<'a>(cx: &Cx, graph: &'a Graph) -> Result<&'a MixedGraph> {
    if graph.edges.edges(EdgeKind::Undirected).next().is_some() {
        bail!("expected a graph with directed and bidirected edges, but it has undirected ones")
    }
    graph.model(cx)
}

impl From<Degree> for Value {
    fn from(degree: Degree) -> Value {
        match degree {
            Degree::Finite(count) => count.into(),
            Degree::Infinite => Infinity::Positive.into(),
        }
    }
}

fn step_value(step: Step) -> Value {
    let criterion = match step.criterion {
        Criterion::HalfTrek => "the half-trek criterion",
        Criterion::Component => "half-treks after Tian's decomposition",
        Criterion::Ancestral => "half-treks in an ancestral subgraph",
        Criterion::Edgewise => "the edgewise criterion",
    };
    let system = (step.vertex, step.rows, step.unknown);
    Value::sequence([
        criterion.into(),
        system.into(),
        step.known.into(),
        step.identified.into(),
        Value::from(step.conditionals),
    ])
}

builtins! {
    /// The number of complex choices of the edge coefficients that give one generic covariance matrix of the
    /// model, or `infinity`. It rests on random points, with a chance of error below 10^-12.
    /// >>> identifiabilityDegree digraph {{1,2},{2,3},{3,1}}
    /// 2
    fn "identifiabilityDegree"(cx, graph: Graph) -> Degree {
        sem::identifiability_degree(equations(cx, &graph)?, &cx.control)?
    }

    /// Whether every covariance matrix of the model, not just a generic one, determines the parameters.
    /// >>> isGloballyIdentifiable mixedGraph(digraph {{1,2},{2,3}}, bigraph {{2,3}})
    /// false
    fn "isGloballyIdentifiable"(cx, graph: Graph) -> bool {
        sem::is_globally_identifiable(equations(cx, &graph)?, &cx.control)?
    }

    /// The half-trek criterion, without prior decomposition. If it holds, a generic covariance matrix determines
    /// the parameters.
    /// >>> isHalfTrekIdentifiable mixedGraph(digraph {{1,2},{2,3}}, bigraph {{2,3}})
    /// true
    fn "isHalfTrekIdentifiable"(cx, graph: Graph) -> bool {
        sem::is_half_trek_identifiable(equations(cx, &graph)?, &cx.control)?
    }

    /// The half-trek criterion for infinitely many parameters with one covariance matrix.
    /// >>> isHalfTrekInfinite mixedGraph(digraph {{1,2}}, bigraph {{1,2}})
    /// true
    fn "isHalfTrekInfinite"(cx, graph: Graph) -> bool {
        sem::is_half_trek_infinite(equations(cx, &graph)?, &cx.control)?
    }

    /// For each of Tian's components: its vertices, its directed edges and its bidirected edges.
    internal "componentEdges"(cx, graph: Graph) -> Vec<Vec<Value>> {
        let describe = |component: sem::Component| {
            let labelled = |(u, v): (usize, usize)| graph.labels([component.vertices[u], component.vertices[v]]);
            let edges = |kind| Value::list(component.graph.edges(kind).map(labelled));
            let vertices = graph.labels(component.vertices.iter().copied());
            vec![vertices.into(), edges(EdgeKind::Directed), edges(EdgeKind::Bidirected)]
        };
        sem::mixed_components(equations(cx, &graph)?).into_iter().map(describe).collect()
    }

    /// The linear systems that identify edges, the edges that only algebra identifies, and the degree; by position.
    internal "identificationPlan"(cx, graph: Graph) -> (Value, Value, Degree) {
        let plan = Plan::new(equations(cx, &graph)?, &cx.control)?;
        let algebraic = Value::list(plan.algebraic.into_iter().map(|(u, v)| vec![u, v]));
        (Value::list(plan.steps.into_iter().map(step_value)), algebraic, plan.degree)
    }

    /// For each class of digraphs on 1..n: its edges, whether it is acyclic, and the masks of its bidirected parts.
    internal "mixedGraphFamilies"(cx, n: usize) -> Value {
        Value::list(sem::census(n, &cx.control)?.into_iter().map(|family| {
            (Value::list(family.arrows.iter().map(|(u, v)| vec![u + 1, v + 1])), family.is_acyclic, family.bidirected)
        }))
    }

    /// The members of a basis that have `kept` but none of `hidden`; none if the basis takes too long.
    internal "relationsOf"(cx, ideal: Ideal, hidden: Vec<usize>, kept: usize) -> Vec<Element> {
        let (flat, count) = (ideal.flat()?, hidden.len());
        let variables = flat.ring().variables();
        let sequence = hidden.iter().copied().chain([kept]).chain(0..variables).unique().collect();
        let blocks = [count, 1, variables - count - 1].map(|width| Block::GRevLex(vec![1; width]));
        let frame = Frame::new(flat.ring(), Order::new(blocks.into()), Some(sequence));
        let generators = frame.enter_all(flat.generators());
        let basis = groebner::basis_within(frame.ring(), &generators, &Hints::default(), FORMULA_WORK, &cx.control)?;
        let members = basis.iter().flat_map(|basis| basis.elements()).filter(|f| f.support().first() == Some(&count));
        members.map(|f| ideal.ring().normal_element(frame.leave(f))).collect()
    }
}

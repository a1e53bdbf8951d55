//! Separation, Markov statements and treks.

use super::Graph;
use crate::{
    lang::prelude::*,
    stats::graph::{
        EdgeKind, MixedGraph,
        markov::{self, Separation},
        trek::{TrekSeparation, Treks},
    },
};

fn triples(cx: &Cx, graph: &Graph, statements: Vec<Separation>) -> Result<Value> {
    let triple = |s: Separation| {
        cx.control.check()?;
        Ok(Value::list([s.a, s.b, s.given].map(|part| graph.labels(part))))
    };
    Ok(Value::list(statements.into_iter().map(triple).collect::<Result<Vec<_>>>()?))
}

/// The edges and their one kind, as the pairwise and local statements need them.
fn plain<'a>(cx: &Cx, graph: &'a Graph) -> Result<(&'a MixedGraph, EdgeKind)> {
    let edges = graph.model(cx)?;
    let Some(kind) = graph.kind else {
        return Err(Error::new("a mixed graph has no pairwise or local statements").hint("use globalMarkov"));
    };
    graph.acyclic_order(cx)?;
    Ok((edges, kind))
}

/// The edges, if two cuts suffice to separate their treks.
fn two_sided<'a>(cx: &Cx, graph: &'a Graph) -> Result<&'a MixedGraph> {
    if graph.edges.edges(EdgeKind::Undirected).next().is_some() {
        let error = Error::new("trek separation by two cuts needs a graph without undirected edges");
        return Err(error.hint("trekRank and trekIdeal take any graph"));
    }
    graph.model(cx)
}

builtins! {
    /// The pairwise Markov statements, as triples `{A, B, C}`. Two vertices that are not adjacent are independent:
    /// given all others in a graph, given the other nondescendants of one in a digraph, marginally in a bigraph.
    /// >>> pairMarkov graph {{1,2},{2,3},{3,4}}
    /// {{{1}, {3}, {2, 4}}, {{1}, {4}, {2, 3}}, {{2}, {4}, {1, 3}}}
    fn "pairMarkov"(cx, graph: Graph) -> Value {
        let (edges, kind) = plain(cx, &graph)?;
        triples(cx, &graph, markov::pairwise(edges, kind, &cx.control)?)?
    }

    /// The local Markov statements, as triples `{A, B, C}`. A vertex is independent of its other nondescendants:
    /// given its neighbours in a graph, given its parents in a digraph, marginally in a bigraph.
    /// >>> localMarkov digraph {{1,2},{2,3},{3,4}}
    /// {{{1}, {3}, {2}}, {{1, 2}, {4}, {3}}}
    fn "localMarkov"(cx, graph: Graph) -> Value {
        let (edges, kind) = plain(cx, &graph)?;
        triples(cx, &graph, markov::local(edges, kind, &cx.control)?)?
    }

    /// The maximal separations, as triples `{A, B, C}`. For a bigraph, the connected-set property.
    /// >>> globalMarkov graph {{1,2},{2,3},{3,4}}
    /// {{{1}, {3, 4}, {2}}, {{1, 2}, {4}, {3}}}
    fn "globalMarkov"(cx, graph: Graph) -> Value {
        let list = if graph.kind == Some(EdgeKind::Bidirected) { markov::connected_sets } else { markov::global };
        triples(cx, &graph, list(graph.model(cx)?, &cx.control)?)?
    }

    /// Whether `given` separates `a` from `b`, for disjoint lists of vertices.
    internal "separates"(cx, graph: Graph, a: &[Value], b: &[Value], given: &[Value]) -> bool {
        graph.model(cx)?.separates(&graph.positions(cx, a)?, &graph.positions(cx, b)?, &graph.positions(cx, given)?)
    }

    /// The generic rank of the covariance matrix in the rows `a` and the columns `b`.
    /// >>> trekRank(digraph {{5,1},{5,2},{5,3},{5,4}}, {1,2}, {3,4})
    /// 1
    fn "trekRank"(cx, graph: Graph, a: &[Value], b: &[Value]) -> usize {
        Treks::new(graph.model(cx)?).rank(&graph.positions(cx, a)?, &graph.positions(cx, b)?, &cx.control)?
    }

    /// Whether every trek from `a` to `b` meets `left` on the side of `a`, or `right` on the side of `b`.
    /// >>> isTrekSeparated(digraph {{1,3},{2,3},{3,4}}, {1,2}, {3,4}, {}, {3})
    /// true
    fn "isTrekSeparated"(cx, graph: Graph, a: &[Value], b: &[Value], left: &[Value], right: &[Value]) -> bool {
        let [a, b, left, right] = [a, b, left, right].map(|labels| graph.positions(cx, labels));
        TrekSeparation { sets: [a?, b?], cuts: [left?, right?] }.holds(two_sided(cx, &graph)?)
    }

    /// The maximal trek separations `{A, B, CA, CB}` with `#CA + #CB` less than `#A` and `#B`.
    /// >>> trekSeparation digraph {{1,2},{2,3}}
    /// {{{1, 2}, {2, 3}, {}, {2}}}
    fn "trekSeparation"(cx, graph: Graph) -> Value {
        let separations = Treks::new(two_sided(cx, &graph)?).separations(&cx.control)?;
        let lists = |s: TrekSeparation| Value::list(s.sets.into_iter().chain(s.cuts).map(|part| graph.labels(part)));
        Value::list(separations.into_iter().map(lists))
    }

    /// The positions `{rows, columns}` of minors that generate the ideal of all vanishing minors.
    internal "vanishingMinors"(cx, graph: Graph) -> Value {
        Value::list(Treks::new(graph.model(cx)?).vanishing_minors(&cx.control)?.into_iter().map(Value::list))
    }
}

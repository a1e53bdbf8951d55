//! The criteria against the fibre of the whole graph, which uses none of them.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::fibre::Fibre;
use super::*;
use crate::algebra::{Result, arith::Int};
use crate::control::Control;
use crate::stats::graph::{EdgeKind, MixedGraph};

#[test]
fn the_criteria_agree_with_the_undecomposed_fibre() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        let kinds = [EdgeKind::Directed, EdgeKind::Bidirected];
        let edges = (0..rng.usize(3..10)).map(|_| (kinds[rng.usize(..2)], rng.usize(..5), rng.usize(..5)));
        let graph = MixedGraph::new(5, edges.filter(|(_, u, v)| u != v));
        let whole = Component { class: (0..5).collect(), vertices: (0..5).collect(), graph: graph.clone() };
        let fibre = Fibre::new(&whole, &FxHashSet::default(), control);
        let (degree, plan) = (fibre.degree()?, Plan::new(&graph, control)?);

        assert_eq!([&identifiability_degree(&graph, control)?, &plan.degree], [&degree; 2], "{graph:?}");
        let by_steps = plan.steps.iter().flat_map(|step| step.identified.iter().map(|&p| (p, step.vertex)));
        assert_eq!(
            by_steps.chain(plan.algebraic.clone()).sorted().collect_vec(),
            fibre.constant_edges()?,
            "{graph:?}"
        );
        let by_half_treks = is_half_trek_identifiable(&graph, control)?;
        assert!(!by_half_treks || degree == Degree::Finite(Int::ONE));
        assert!(!is_globally_identifiable(&graph, control)? || by_half_treks);
        assert!(!is_half_trek_infinite(&graph, control)? || degree == Degree::Infinite);
    }
    Ok(())
}

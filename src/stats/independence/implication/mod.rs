//! Deciding whether statements imply others.
//!
//! The cheap routes come first: the axioms, then a search for a counterexample. What is left is decomposed,
//! and each component must satisfy the conclusion, or be cut down or excluded by positivity. A verdict
//! rests only on what is checked apart from the search that found it: a derivation line by line, a
//! certificate by expanding it, and a counterexample from the definition of independence.

mod audit;
mod certificate;
mod components;
mod derivation;
mod network;
mod search;
mod space;
mod status;
mod triangular;

use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;

pub use certificate::{Certificate, Factor};
use components::Examiner;
pub use components::{Component, Fate};
pub use derivation::{Branch, Citation, Derivation, End, Leaf, Line, Reason};
use search::Search;
pub use space::{Equations, Model, Point, Space, entry};
pub use status::{Status, status};

use super::Statement;
use crate::algebra::ideal::Ideal;
use crate::algebra::{Error, Result};
use crate::control::Control;

/// The work, in terms of polynomials, that is spent on counterexamples before any decomposition: among
/// networks, and then in each round over the cases that the axioms leave.
const NETWORK_EFFORT: usize = 300_000;
const CASE_EFFORTS: [usize; 2] = [100_000, 500_000];

/// Do the premises imply every statement of at least one alternative? No statement is trivial.
pub struct Question {
    pub premises: Vec<Statement>,
    pub alternatives: Vec<Vec<Statement>>,
}

pub enum Verdict {
    Proved(Derivation),
    Refuted(Point),
    /// The argument as far as it goes, with some component open.
    Undecided(Derivation),
}

impl Question {
    pub fn is_refuted_by(&self, point: &Point, control: &Control) -> Result<bool> {
        if point.first_failure(&self.premises, control)?.is_some() {
            return Ok(false);
        }
        for statements in &self.alternatives {
            if point.first_failure(statements, control)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn decide(&self, model: &Model) -> Result<Verdict> {
        let mut derivation = derivation::derive(&model.space, self, model.control)?;
        if !audit::is_sound(&derivation, &model.space, self) {
            return Err(Error::invalid("internal error: a derivation failed its check"));
        }
        let mut leaves = derivation.root.leaves();
        if let Some(point) =
            self.counterexample(model, leaves.iter().map(|leaf| leaf.statements()).collect())?
        {
            return Ok(Verdict::Refuted(point));
        }
        let wanted = |point: &Point| self.is_refuted_by(point, model.control);
        let examiner = Examiner { model, alternatives: &self.alternatives, wanted: &wanted };
        let mut is_settled = true;
        for leaf in &mut leaves {
            match examiner.variety(&Ideal::new(&model.ring, model.equations(leaf.statements())?))? {
                Break(point) => return Ok(Verdict::Refuted(point)),
                Continue(found) => {
                    is_settled &= leaf.components.insert(found).iter().all(Component::is_settled)
                }
            }
        }
        Ok(if is_settled { Verdict::Proved(derivation) } else { Verdict::Undecided(derivation) })
    }

    fn counterexample(&self, model: &Model, cases: Vec<Vec<Statement>>) -> Result<Option<Point>> {
        if cases.is_empty() {
            return Ok(None);
        }
        let wanted = |point: &Point| self.is_refuted_by(point, model.control);
        let couples = self.alternatives.iter().flatten().flat_map(|s| s.couples()).collect_vec();
        if let Some(point) = search::among_networks(model, &couples, &cases, NETWORK_EFFORT, &wanted)? {
            return Ok(Some(point));
        }
        let mut searches = Vec::new();
        for effort in CASE_EFFORTS {
            for (i, known) in cases.iter().enumerate() {
                if i == searches.len() {
                    searches.push(Search::on_statements(model, known)?);
                }
                if let Some(point) = searches[i].run(effort / cases.len().isqrt(), &wanted)? {
                    return Ok(Some(point));
                }
            }
        }
        Ok(None)
    }
}

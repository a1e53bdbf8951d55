//! Which statements hold on an irreducible variety, and whether distributions lie on it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::super::{Relation, Statement};
use super::components::{Component, Examiner};
use super::search::Search;
use super::space::{Model, Point};
use crate::algebra::Result;
use crate::algebra::ideal::Ideal;

/// The work spent on replacing a witness by one that has no independences but those of its component.
const TYPICAL_EFFORT: usize = 150_000;

pub enum Status {
    Interior(Point),
    /// A distribution, and why there is no positive one.
    Boundary(Point, Component),
    Empty(Component),
    Unknown,
}

/// `statements` are those of the prime, and the space of `model` has its boundary, if it is discrete.
pub fn status(model: &Model, prime: &Ideal, statements: &[Statement]) -> Result<Status> {
    let reason = match witness(&model.on(model.space.interior()), prime, statements)? {
        Break(point) => return Ok(Status::Interior(point)),
        Continue(reason) if !reason.is_settled() => return Ok(Status::Unknown),
        Continue(reason) if !model.space.has_boundary() => return Ok(Status::Empty(reason)),
        Continue(reason) => reason,
    };
    Ok(match witness(model, prime, statements)? {
        Break(point) => Status::Boundary(point, reason),
        Continue(reason) if reason.is_settled() => Status::Empty(reason),
        Continue(_) => Status::Unknown,
    })
}

/// A point of the space on the variety, or the argument that there is none.
fn witness(model: &Model, prime: &Ideal, statements: &[Statement]) -> Result<ControlFlow<Point, Component>> {
    let (n, control) = (model.space.variables(), model.control);
    let lies_on = |point: &Point| {
        let coordinates = point.coordinates();
        prime
            .generators()
            .iter()
            .try_fold(true, |all, f| Ok(all && f.evaluate(&coordinates, control)?.is_zero()))
    };
    let found = match model.space.centre(control)? {
        Some(centre) if lies_on(&centre)? => Break(centre),
        _ => Examiner { model, alternatives: &[], wanted: &lies_on }.component(prime)?,
    };
    let point = match found {
        Break(point) => point,
        Continue(fate) => return Ok(Continue(Component { prime: prime.clone(), fate })),
    };
    let expected = Relation::from_statements(n, statements, control)?;
    let is_typical = |point: &Point| {
        Ok(Relation::from_fn(n, |couple| point.satisfies(couple.into(), control), control)? == expected
            && lies_on(point)?)
    };
    let typical = Search::on_variety(model, prime.generators().to_vec())?.run(TYPICAL_EFFORT, &is_typical)?;
    Ok(Break(typical.unwrap_or(point)))
}

//! Which statements hold on an irreducible variety, and whether distributions lie on it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::super::{Relation, Statement};
use super::components::{Component, Examiner};
use super::search::Search;
use super::space::{Model, Point};
use crate::algebra::Result;
use crate::algebra::ideal::Ideal;

/// The work spent on replacing a witness by a more typical one.
const TYPICAL_EFFORT: usize = 60_000;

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
    let mut point = match found {
        Break(point) => point,
        Continue(fate) => return Ok(Continue(Component { prime: prime.clone(), fate })),
    };
    // A witness says more the fewer zeros it has, and the fewer independences beyond those of the component.
    let expected = Relation::from_statements(n, statements, control)?.size();
    let accidents = |point: &Point| -> Result<(usize, usize)> {
        let relation = Relation::from_fn(n, |couple| point.satisfies(couple.into(), control), control)?;
        let zeros = point.coordinates().iter().filter(|x| x.is_zero() && model.space.has_boundary()).count();
        Ok((relation.size().saturating_sub(expected), zeros))
    };
    let mut search = Search::on_variety(model, prime.generators().to_vec())?;
    while let current @ ((1.., _) | (_, 1..)) = accidents(&point)?
        && let Some(better) = search.run(TYPICAL_EFFORT, &|p| Ok(accidents(p)? < current && lies_on(p)?))?
    {
        point = better;
    }
    Ok(Break(point))
}

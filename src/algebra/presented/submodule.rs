//! The span of the columns of a matrix: its Gröbner basis, and division by it.
//!
//! One row is an ideal. The engine's free modules serve where positions are compared first or last, and
//! [`LinearForms`] for all other orders and where the field of coefficients has generators.

use std::sync::OnceLock;

use itertools::Itertools;

use super::Ideal;
use super::fractions::leading_part;
use super::invariants::heft_weights;
use super::linear_forms::LinearForms;
use crate::algebra::arith::{Int, Rat};
use crate::algebra::groebner::{self, Basis, Lifter, ModuleBasis, ModuleOrder, Vector};
use crate::algebra::ideal::cached;
use crate::algebra::poly::{Ground, Poly, Term};
use crate::algebra::ring::{Column, Element, Matrix, Monoid, Position, Ring, map_column};
use crate::algebra::{Result, lattice};
use crate::control::Control;

pub struct Submodule {
    generators: Matrix,
    extent: Extent,
    /// A whole basis of one row comes from here.
    ideal: Option<Ideal>,
    basis: OnceLock<Matrix>,
    flat_basis: OnceLock<ModuleBasis>,
    forms: OnceLock<LinearForms>,
    lifter: OnceLock<Lifter>,
    /// Of the columns, each with a negative unit vector in further positions below its own.
    graph: OnceLock<LinearForms>,
}

/// How much of the basis is computed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Whole,
    UpTo(i64),
    /// None: the generators are taken to be one.
    Given,
}

impl Submodule {
    pub fn new(generators: Matrix) -> Submodule {
        let ideal = (generators.height() == 1).then(|| Ideal::new(generators.ring(), generators.row(0)));
        Submodule { ideal, ..Submodule::with_extent(generators, Extent::Whole) }
    }

    /// It shares the ideal's basis.
    pub fn of_ideal(ideal: &Ideal) -> Submodule {
        let generators = Matrix::of_row(ideal.ring(), ideal.generators().to_vec());
        Submodule { ideal: Some(ideal.clone()), ..Submodule::with_extent(generators, Extent::Whole) }
    }

    /// With only the part of the basis up to a degree, as weighed by the ring's heft.
    pub fn truncated(generators: Matrix, degree: i64) -> Submodule {
        Submodule::with_extent(generators, Extent::UpTo(degree))
    }

    /// For columns that are trusted to be a Gröbner basis.
    pub fn of_basis(generators: Matrix) -> Submodule {
        Submodule::with_extent(generators, Extent::Given)
    }

    fn with_extent(generators: Matrix, extent: Extent) -> Submodule {
        Submodule {
            generators,
            extent,
            ideal: None,
            basis: OnceLock::new(),
            flat_basis: OnceLock::new(),
            forms: OnceLock::new(),
            lifter: OnceLock::new(),
            graph: OnceLock::new(),
        }
    }

    pub fn generators(&self) -> &Matrix {
        &self.generators
    }

    /// The ideal, if the generators are one row and the whole basis is computed.
    pub fn as_ideal(&self) -> Option<&Ideal> {
        self.ideal.as_ref()
    }

    fn ring(&self) -> &Ring {
        self.generators.ring()
    }

    fn position(&self) -> Position {
        self.ring().monoid().map_or(Position { after: 0, up: true }, |monoid| monoid.position)
    }

    /// The ring's order on vectors, if the engine has it.
    fn engine_order(&self) -> Option<ModuleOrder> {
        let (ring, Position { after, up }) = (self.ring(), self.position());
        let is_last = after >= ring.flat().order().blocks().len() || self.generators.height() <= 1;
        let order =
            if is_last { Some(ModuleOrder::Term) } else { (after == 0).then_some(ModuleOrder::Position) };
        order.filter(|_| up && ring.scalars().is_empty())
    }

    /// The flat free module with these degrees, and a basis of its multiples of the relations.
    pub fn flat_module(&self, degrees: &[Vec<i64>]) -> Result<(groebner::FreeModule, Vec<Vector>)> {
        let ring = self.ring();
        ring.require_global_order()?;
        let mut weights = heft_weights(ring);
        weights.resize(ring.flat().variables(), 1);
        let shifts = degrees.iter().map(|degree| Monoid::weigh(ring.heft().unwrap_or(&[]), degree)).collect();
        let order = self.engine_order().unwrap_or_default();
        let free =
            groebner::FreeModule { order, ..groebner::FreeModule::graded(ring.flat(), weights, shifts) };
        let relations = free.multiples(&Basis::from_reduced(ring.flat(), ring.relations().to_vec()));
        Ok((free, relations))
    }

    pub fn flat_basis(&self, control: &Control) -> Result<&ModuleBasis> {
        cached(&self.flat_basis, || {
            let (free, relations) = self.flat_module(self.generators.target().degrees())?;
            let columns = flat_columns(&self.generators, control)?;
            match self.extent {
                Extent::Given => free.basis(&[], &[relations, columns].concat(), None, control),
                Extent::UpTo(degree) => free.basis(&columns, &relations, Some(degree), control),
                Extent::Whole if *self.ring() == Ring::integers() => {
                    free.basis(&[], &lattice_basis(&self.generators, control)?, None, control)
                }
                Extent::Whole => free.basis(&columns, &relations, None, control),
            }
        })
    }

    fn forms(&self, control: &Control) -> Result<&LinearForms> {
        self.ring().require_global_order()?;
        cached(&self.forms, || LinearForms::new(&self.generators, self.position(), control))
    }

    /// The reduced Gröbner basis without the relations, as columns by increasing leading terms.
    pub fn basis(&self, control: &Control) -> Result<Matrix> {
        cached(&self.basis, || self.find_basis(control)).cloned()
    }

    fn find_basis(&self, control: &Control) -> Result<Matrix> {
        let (ring, target) = (self.ring(), self.generators.target());
        let columns = match &self.ideal {
            _ if self.extent == Extent::Given => return Ok(self.generators.clone()),
            Some(ideal) => ideal.basis(control)?.into_iter().map(|f| vec![(0, f)]).collect(),
            None if self.engine_order().is_none() => numbered(self.forms(control)?.basis(control)?),
            None => {
                let (free, mut columns) = (self.flat_module(target.degrees())?.0, Vec::new());
                for vector in self.flat_basis(control)?.elements() {
                    if let Some((position, _)) =
                        free.leading_term(vector).filter(|lead| !is_relation(ring, lead.1))
                    {
                        columns.push(tidy(ring, elements(ring, vector, control)?, position, control)?);
                    }
                }
                columns
            }
        };
        let basis = Matrix::of_columns(target, columns);
        let Extent::UpTo(limit) = self.extent else { return Ok(basis) };
        let is_low = |degree: &Vec<i64>| Monoid::weigh(ring.heft().unwrap_or(&[]), degree) <= limit;
        basis.columns(&basis.source().degrees().iter().positions(is_low).collect_vec(), control)
    }

    /// The normal form of each column of a matrix of the same height.
    pub fn remainder(&self, matrix: &Matrix, control: &Control) -> Result<Matrix> {
        let ring = self.ring();
        let columns = if let Some(ideal) = &self.ideal {
            ideal.reduce_all(&matrix.row(0), control)?.into_iter().map(|f| vec![(0, f)]).collect()
        } else if self.engine_order().is_some() {
            let forms = self.flat_basis(control)?.reduce_all(&flat_columns(matrix, control)?, control)?;
            forms.iter().map(|form| elements(ring, form, control)).try_collect()?
        } else {
            numbered(self.forms(control)?.reduce(matrix, control)?)
        };
        let remainder = Matrix::sparse(matrix.target(), matrix.source(), columns);
        Ok(remainder.with_degree(matrix.degree().to_vec()))
    }

    /// A `q` for which `matrix - generators * q` is the remainder.
    pub fn quotient(&self, matrix: &Matrix, control: &Control) -> Result<Matrix> {
        let (ring, count) = (self.ring(), self.generators.width());
        // Lifting leaves the remainder of a whole basis in an order of its own, so any other is taken off first.
        let is_lattice = *ring == Ring::integers() && self.extent == Extent::Whole && self.ideal.is_none();
        let matrix = &match self.engine_order() {
            Some(_) if self.extent == Extent::Whole && !is_lattice => matrix.clone(),
            _ => matrix.plus(&self.remainder(matrix, control)?.negate(control)?, control)?,
        };
        let columns = if is_lattice {
            lattice_quotient(&self.generators, matrix, control)?
        } else if ring.parameters().is_empty() {
            let lifter = cached(&self.lifter, || {
                let (free, relations) = self.flat_module(self.generators.target().degrees())?;
                free.lifter(&flat_columns(&self.generators, control)?, &relations, control)
            })?;
            let divisions = lifter.divide_all(&flat_columns(matrix, control)?, control)?;
            divisions.iter().map(|division| elements(ring, &division.quotient, control)).try_collect()?
        } else {
            let graph = cached(&self.graph, || {
                let tags = Matrix::identity(self.generators.source(), control)?.negate(control)?;
                let graph = tags.above(std::slice::from_ref(&self.generators))?;
                LinearForms::new(&graph, Position { after: 0, up: true }, control)
            })?;
            let untagged = Matrix::zero(self.generators.source(), matrix.source(), control)?;
            let forms = graph.reduce(&untagged.above(std::slice::from_ref(matrix))?, control)?;
            numbered(forms.iter().map(|form| form[..count].to_vec()))
        };
        Ok(Matrix::sparse(self.generators.source(), matrix.source(), columns))
    }
}

/// Columns from all of their entries.
fn numbered(columns: impl IntoIterator<Item = Vec<Element>>) -> Vec<Column> {
    columns.into_iter().map(|column| column.into_iter().enumerate().collect()).collect()
}

/// The entry of a matrix over ZZ.
pub fn integer(entry: &Element) -> Int {
    entry.numerator().leading_coefficient().numerator().clone()
}

/// A column over ZZ.
pub fn integer_column(entries: Vec<Int>) -> Column {
    let ring = Ring::integers();
    entries.into_iter().map(|n| ring.normal_element(ring.flat().integer(n))).enumerate().collect()
}

fn reversed_columns(matrix: &Matrix) -> Vec<Vec<Int>> {
    (0..matrix.width()).map(|j| matrix.column(j).rev().map(integer).collect()).collect()
}

/// The columns of `members`, which must lie in the span over ZZ of those of `generators`, as combinations of them.
fn lattice_quotient(generators: &Matrix, members: &Matrix, control: &Control) -> Result<Vec<Column>> {
    let (form, transform) =
        lattice::hermite_with_transform(&reversed_columns(generators), generators.height(), control)?;
    let combination = |member: &Vec<Int>| {
        control.check()?;
        let factors = form.divide(member).0;
        Ok(integer_column(lattice::product(&[factors], &transform, generators.width()).concat()))
    };
    reversed_columns(members).iter().map(combination).collect()
}

/// A Gröbner basis of a span over ZZ: the Hermite form, with the last position leading.
fn lattice_basis(matrix: &Matrix, control: &Control) -> Result<Vec<Vector>> {
    let vector =
        |row: Vec<Int>| Vector::from_dense(row.into_iter().rev().map(|n| matrix.ring().flat().integer(n)));
    Ok(lattice::hermite(&reversed_columns(matrix), matrix.height(), control)?
        .rows
        .into_iter()
        .map(vector)
        .collect())
}

/// A column times a common denominator, and that denominator.
pub fn flat_column(ring: &Ring, column: &Column, control: &Control) -> Result<(Vector, Poly)> {
    let (rows, entries): (Vec<usize>, Vec<Element>) = column.iter().cloned().unzip();
    let (numerators, denominator) = ring.clear_denominators(&entries, control)?;
    Ok((Vector::new(rows.into_iter().zip(numerators)), denominator))
}

/// Each column times a common denominator.
pub fn flat_columns(matrix: &Matrix, control: &Control) -> Result<Vec<Vector>> {
    matrix.sparse_columns().iter().map(|column| Ok(flat_column(matrix.ring(), column, control)?.0)).collect()
}

pub fn elements(ring: &Ring, vector: &Vector, control: &Control) -> Result<Column> {
    vector.entries().iter().map(|(i, f)| Ok((*i, ring.element(f.clone(), control)?))).collect()
}

/// Whether the leading term of one of the ring's relations divides a flat term.
pub fn is_relation(ring: &Ring, term: &Term) -> bool {
    ring.relations().iter().filter_map(|relation| relation.leading_term()).any(|lead| {
        lead.monomial.divides(&term.monomial)
            && ring.ground().div(&term.coefficient, &lead.coefficient).is_some()
    })
}

/// The multiple of a vector that is shown. Over QQ it has coprime integers for coefficients, and over other
/// fields the entry at `leading` is monic.
pub fn tidy(ring: &Ring, vector: Column, leading: usize, control: &Control) -> Result<Column> {
    let Some((_, leader)) = vector.iter().find(|(i, _)| *i == leading) else { return Ok(vector) };
    let Some(lead) = leader.numerator().leading_term() else { return Ok(vector) };
    let unit = match ring.ground() {
        Ground::Integers | Ground::Reals => return Ok(vector),
        _ if !ring.scalars().is_empty() => {
            let Some((_, part)) = leading_part(leader.numerator(), ring.scalars().start) else {
                return Ok(vector);
            };
            let coefficient = leader.with_numerator(part, control)?;
            return map_column(&vector, |f| f.divide(&coefficient, control));
        }
        Ground::Prime(_) => lead.coefficient.clone(),
        Ground::Rationals => {
            let content = Rat::content(vector.iter().flat_map(|(_, f)| f.numerator().coefficients()));
            if lead.coefficient.is_negative() { -content } else { content }
        }
    };
    if unit.is_one() {
        return Ok(vector);
    }
    let inverse = ring.ground().inverse(&unit)?;
    let divide = |c: &Rat| match ring.ground() {
        Ground::Rationals if unit.is_negative() => (-c.over_content(&-&unit)).into(),
        Ground::Rationals => c.over_content(&unit).into(),
        ground => ground.mul(c, &inverse),
    };
    map_column(&vector, |f| Ok(ring.normal_element(f.numerator().map_coefficients(divide))))
}

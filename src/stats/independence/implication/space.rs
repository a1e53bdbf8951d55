//! The distributions that a question is about, and the equations of statements on them.

use std::cell::RefCell;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::super::{Axiom, Covariance, Instance, Statement, Table, Variables, projection};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::ideal::Ideal;
use crate::algebra::linalg::Dense;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Space {
    /// Discrete distributions; the coordinates are the cells, in the order of a [`Table`].
    Tables { states: Vec<usize>, positive: bool },
    /// Positive definite matrices of this size; the coordinates are the upper triangle, row by row.
    Covariances(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Point {
    Table(Table),
    Covariance(Covariance),
}

/// Polynomials in the [`Space::ring`] of a space.
pub trait Equations {
    /// Generators of the ideal of a statement; for a Gaussian couple, its one minor.
    fn of_statement(&self, statement: Statement) -> Result<Vec<Poly>>;

    /// Asked of Gaussian spaces only.
    fn principal_minor(&self, set: Variables) -> Result<Poly>;
}

/// A space, with the source of the equations of its statements.
pub struct Model<'a> {
    pub space: Space,
    pub ring: PolyRing,
    pub control: &'a Control,
    pub(super) source: &'a dyn Equations,
    known: RefCell<FxHashMap<Statement, Vec<Poly>>>,
}

/// The coordinate of entry `(i, j)` of a symmetric matrix of size `n`.
pub fn entry(n: usize, i: usize, j: usize) -> usize {
    let (i, j) = (i.min(j), i.max(j));
    i * n - i * (i + 1) / 2 + j
}

/// The entry that each coordinate of a symmetric matrix of size `n` stands for.
pub(super) fn entries(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).flat_map(move |i| (i..n).map(move |j| (i, j)))
}

fn identity(n: usize) -> Vec<Rat> {
    entries(n).map(|(i, j)| Rat::from(i64::from(i == j))).collect()
}

/// An integer matrix `D Σ D` with `D` diagonal, which has the same independences as `Σ`.
fn rescaled(n: usize, coordinates: &[Rat]) -> Dense<Rat> {
    let content = Some(Rat::content(coordinates)).filter(Rat::is_positive).unwrap_or(Rat::ONE);
    let mut matrix = Dense::from_fn(n, n, |i, j| coordinates[entry(n, i, j)].over_content(&content));
    for i in 0..n {
        let common = matrix.row(i).iter().fold(Int::ZERO, |common, x| common.gcd(x)).max(Int::ONE);
        let divisor = common.gcd(&(&matrix[(i, i)] / &common));
        for j in 0..n {
            matrix[(i, j)] /= &divisor;
            matrix[(j, i)] /= &divisor;
        }
    }
    matrix.map(|x| x.clone().into())
}

impl Space {
    pub fn variables(&self) -> usize {
        match self {
            Space::Tables { states, .. } => states.len(),
            Space::Covariances(n) => *n,
        }
    }

    pub fn ring(&self) -> PolyRing {
        let coordinates = match self {
            Space::Tables { states, .. } => states.iter().product(),
            Space::Covariances(n) => n * (n + 1) / 2,
        };
        PolyRing::grevlex(Ground::Rationals, coordinates)
    }

    /// Whether a cell may be zero.
    pub fn has_boundary(&self) -> bool {
        matches!(self, Space::Tables { positive: false, .. })
    }

    /// The space without its boundary.
    pub fn interior(&self) -> Space {
        match self {
            Space::Tables { states, .. } => Space::Tables { states: states.clone(), positive: true },
            Space::Covariances(n) => Space::Covariances(*n),
        }
    }

    /// The axioms of which every instance is valid here, weak transitivity apart.
    pub(super) fn axioms(&self) -> &'static [Axiom] {
        match self {
            Space::Tables { positive: false, .. } => &[Axiom::Contraction],
            Space::Tables { positive: true, .. } => &[Axiom::Contraction, Axiom::Intersection],
            Space::Covariances(_) => &[Axiom::Contraction, Axiom::Intersection, Axiom::Composition],
        }
    }

    /// Whether an instance of weak transitivity is valid. Over a binary `w`, the covariance of an event of
    /// `u` and one of `v` is a multiple of the product of their covariances with `w`.
    pub(super) fn is_weakly_transitive_at(&self, instance: Instance) -> bool {
        match self {
            Space::Tables { states, .. } => states[instance.w] == 2 && instance.given.is_empty(),
            Space::Covariances(_) => true,
        }
    }

    /// The point with these coordinates, rescaled to small integers, if it lies in the space.
    pub(super) fn point(&self, coordinates: &[Rat], control: &Control) -> Result<Option<Point>> {
        let point = match self {
            Space::Tables { positive: true, .. } if coordinates.iter().any(Rat::is_zero) => return Ok(None),
            Space::Tables { states, .. } => Table::new(states.clone(), coordinates).map(Point::Table),
            &Space::Covariances(n) => {
                Covariance::new(rescaled(n, coordinates), control).map(Point::Covariance)
            }
        };
        match point {
            Err(Error::Invalid(_)) => Ok(None),
            point => point.map(Some),
        }
    }

    /// The uniform distribution, or the identity matrix.
    pub(super) fn centre(&self, control: &Control) -> Result<Option<Point>> {
        let coordinates = match self {
            Space::Tables { states, .. } => vec![Rat::ONE; states.iter().product()],
            &Space::Covariances(n) => identity(n),
        };
        self.point(&coordinates, control)
    }

    /// The space of the variables `kept`, which increase, and for each of its coordinates one of this space.
    /// Setting all other coordinates to zero turns the equations of a statement here into those there.
    pub fn margin(&self, kept: &[usize]) -> (Space, Vec<usize>) {
        match self {
            Space::Tables { states, positive } => {
                let cells = projection(states, kept);
                let firsts = (0..cells.len()).unique_by(|&cell| cells[cell]).collect();
                (
                    Space::Tables { states: kept.iter().map(|&v| states[v]).collect(), positive: *positive },
                    firsts,
                )
            }
            &Space::Covariances(n) => {
                let coordinates = entries(kept.len()).map(|(i, j)| entry(n, kept[i], kept[j])).collect();
                (Space::Covariances(kept.len()), coordinates)
            }
        }
    }

    /// Extends a point of the margin of `kept` by variables that are independent of everything.
    pub fn extend(&self, point: &Point, kept: &[usize], control: &Control) -> Result<Option<Point>> {
        let known = point.coordinates();
        let coordinates = match self {
            Space::Tables { states, .. } => {
                projection(states, kept).iter().map(|&x| known[x].clone()).collect()
            }
            &Space::Covariances(n) => {
                let mut coordinates = identity(n);
                self.margin(kept).1.into_iter().zip(known).for_each(|(x, value)| coordinates[x] = value);
                coordinates
            }
        };
        self.point(&coordinates, control)
    }
}

impl Point {
    pub(super) fn coordinates(&self) -> Vec<Rat> {
        match self {
            Point::Table(table) => table.weights().iter().cloned().map(Rat::from).collect(),
            Point::Covariance(sigma) => {
                entries(sigma.matrix().height()).map(|e| sigma.matrix()[e].clone()).collect()
            }
        }
    }

    /// A measure of how hard the point is to read.
    pub(super) fn height(&self) -> Int {
        self.coordinates().iter().map(|x| x.numerator().abs()).sum()
    }

    /// Decides from the definition, without any equations.
    pub fn is_independent(
        &self,
        left: &[usize],
        right: &[usize],
        given: &[usize],
        control: &Control,
    ) -> Result<bool> {
        match self {
            Point::Table(table) => Ok(table.is_independent(left, right, given)),
            Point::Covariance(sigma) => sigma.is_independent(left, right, given, control),
        }
    }

    pub(super) fn satisfies(&self, statement: Statement, control: &Control) -> Result<bool> {
        self.is_independent(
            &statement.left.to_vec(),
            &statement.right.to_vec(),
            &statement.given.to_vec(),
            control,
        )
    }

    /// The first of the statements that fails.
    pub fn first_failure(&self, statements: &[Statement], control: &Control) -> Result<Option<Statement>> {
        for &statement in statements {
            if !self.satisfies(statement, control)? {
                return Ok(Some(statement));
            }
        }
        Ok(None)
    }
}

impl<'a> Model<'a> {
    pub fn new(space: Space, source: &'a dyn Equations, control: &'a Control) -> Self {
        Model { ring: space.ring(), space, control, source, known: RefCell::default() }
    }

    /// The same equations on another space with the same coordinates.
    pub(super) fn on(&self, space: Space) -> Self {
        Model { space, ring: self.ring.clone(), known: self.known.clone(), ..*self }
    }

    /// Whether the ideal contains the equations of the statement.
    pub fn is_implied(&self, statement: Statement, ideal: &Ideal) -> Result<bool> {
        ideal.contains_all(&self.equations([statement])?, self.control)
    }

    pub fn equations(&self, statements: impl IntoIterator<Item = Statement>) -> Result<Vec<Poly>> {
        let mut equations = Vec::new();
        for statement in statements.into_iter().map(Statement::normal) {
            if !self.known.borrow().contains_key(&statement) {
                let generators = self.source.of_statement(statement)?;
                self.known.borrow_mut().insert(statement, generators);
            }
            equations
                .extend(self.known.borrow()[&statement].iter().filter(|f| !f.is_zero()).map(Poly::primitive));
        }
        Ok(equations.into_iter().unique().collect())
    }
}

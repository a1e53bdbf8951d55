//! The bridge from a `markovRing` or a `gaussianRing` to the coordinates of the kernels.
//!
//! Variables that a question does not mention can be summed out, so a frame may keep only some.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::argument::enumerate;
use super::distributions::outcome;
use super::labels::Labels;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing, Substitution};
use crate::algebra::ring::{Element, Ring};
use crate::algebra::{self, ideal::Ideal};
use crate::lang::prelude::*;
use crate::stats::independence::implication::{Equations, Point, Space, entry};
use crate::stats::independence::{Statement, Variables, projection};

/// A user's ring, read as a space of distributions.
pub struct Whole {
    value: Value,
    ring: Ring,
    pub labels: Labels,
    pub space: Space,
    /// The ring's variable for each coordinate of the space.
    coordinates: Vec<usize>,
}

pub struct Frame<'a> {
    cx: &'a Cx,
    whole: &'a Whole,
    kept: Vec<usize>,
    pub labels: Labels,
    pub space: Space,
    ring: PolyRing,
    /// The variable of the user's ring that stands for each coordinate, and the other way round.
    variables: Vec<usize>,
    coordinates: FxHashMap<usize, usize>,
    /// For each coordinate, the name of that variable and the name to show.
    names: Vec<[String; 2]>,
}

impl Whole {
    pub fn new(cx: &Cx, value: &Value, positive: bool) -> Result<Self> {
        let ring: Ring = value.to()?;
        let of_ring = |name| cx.call(name, std::slice::from_ref(value));
        let labels: Labels = of_ring("variableLabels")?.to()?;
        let space = match of_ring("discreteStates")?.to::<Option<Vec<usize>>>()? {
            Some(states) => Space::Tables { states, positive },
            None => Space::Covariances(labels.len()),
        };
        if ring.flat().ground() != Ground::Rationals || !ring.is_plain() {
            bail!("distributions have real coordinates, so the ring's coefficients must be QQ")
        }
        let variables = of_ring("distributionCoordinates")?.to::<Vec<Element>>()?;
        let coordinates = variables.iter().filter_map(Element::as_variable).collect();
        Ok(Whole { value: value.clone(), ring, labels, space, coordinates })
    }

    pub fn frame<'a>(&'a self, cx: &'a Cx, kept: Vec<usize>) -> Result<Frame<'a>> {
        Variables::checked(kept.len(), "a question about independence")?;
        let (space, origins) = self.space.margin(&kept);
        let variables = origins.iter().map(|&origin| self.coordinates[origin]).collect_vec();
        let name = |(&origin, &variable)| {
            let own = cx.text(&self.element(cx, self.ring.flat().variable(variable))?)?;
            let shown = match (&self.space, own.split_once('(')) {
                (Space::Tables { states, .. }, Some((base, _))) => {
                    let index = |(v, state): (usize, usize)| {
                        if kept.contains(&v) { state.to_string() } else { "+".into() }
                    };
                    format!(
                        "{base}({})",
                        outcome(states, origin).into_iter().enumerate().map(index).join(",")
                    )
                }
                _ => own.clone(),
            };
            Ok([own, shown])
        };
        let names = origins.iter().zip(&variables).map(name).collect::<Result<_>>()?;
        let (labels, coordinates) =
            (self.labels.subset(kept.iter().copied()), variables.iter().copied().zip(0..).collect());
        Ok(Frame { cx, whole: self, kept, labels, ring: space.ring(), space, variables, coordinates, names })
    }

    fn element(&self, cx: &Cx, f: Poly) -> Result<Value> {
        Ok(self.ring.element(f, &cx.control)?.into())
    }
}

/// A `Distribution`, or a matrix over QQ.
pub fn point_value(cx: &Cx, point: Point) -> Result<Value> {
    match point {
        Point::Table(table) => Ok(table.into()),
        Point::Covariance(sigma) => {
            cx.call("matrix", &[Value::list(sigma.matrix().rows().map(<[Rat]>::to_vec))])
        }
    }
}

impl Frame<'_> {
    pub fn label(&self, v: usize) -> Result<String> {
        self.cx.text(self.labels.label(v))
    }

    pub fn statement(&self, statement: Statement) -> Result<String> {
        self.cx.text(&self.labels.statement(self.cx, statement)?)
    }

    pub fn statements(&self, statements: &[Statement]) -> Result<String> {
        Ok(enumerate(statements.iter().map(|&s| self.statement(s)).collect::<Result<Vec<_>>>()?, "and"))
    }

    pub fn coordinate(&self, coordinate: usize) -> &str {
        &self.names[coordinate][1]
    }

    pub fn entry(&self, i: usize, j: usize) -> &str {
        self.coordinate(entry(self.kept.len(), i, j))
    }

    pub fn polynomial(&self, f: &Poly) -> Result<String> {
        let f = f.rename(self.whole.ring.flat(), |x| self.variables[x]);
        let text = self.cx.text(&self.whole.element(self.cx, f)?)?;
        Ok(self.names.iter().fold(text, |text, [own, shown]| text.replace(own, shown)))
    }

    /// Sets the variables that are no coordinates to zero.
    fn enter(&self, f: &Element) -> Poly {
        f.numerator().map_monomials(&self.ring, |monomial: &Monomial| {
            monomial
                .support()
                .all(|x| self.coordinates.contains_key(&x))
                .then(|| monomial.rename(|x| self.coordinates[&x]))
        })
    }

    pub fn prime(&self, generators: &[Element]) -> Ideal {
        Ideal::new(&self.ring, generators.iter().map(|f| self.enter(f))).known_prime()
    }

    /// The ideal of the user's ring in which each coordinate is the sum that it stands for.
    pub fn ideal_value(&self, ideal: &Ideal) -> Result<Value> {
        let flat = self.whole.ring.flat();
        let images = match &self.whole.space {
            Space::Covariances(_) => self.variables.iter().map(|&x| flat.variable(x)).collect(),
            Space::Tables { states, .. } => {
                let mut sums = vec![Vec::new(); self.variables.len()];
                for (cell, &x) in projection(states, &self.kept).into_iter().zip(&self.whole.coordinates) {
                    sums[cell].push(flat.variable(x));
                }
                sums.into_iter().map(|summands| flat.sum(summands)).collect()
            }
        };
        let mut generators =
            Substitution::new(flat, images).apply_all(ideal.generators(), &self.cx.control)?;
        if generators.is_empty() {
            generators.push(flat.zero());
        }
        let generators: Vec<Value> =
            generators.into_iter().map(|f| self.whole.element(self.cx, f)).try_collect()?;
        self.cx.call("ideal", &[generators.into()])
    }

    /// The polynomials that a library function gives for the ring and one more argument.
    fn ask(&self, function: &str, argument: Result<Value>) -> algebra::Result<Vec<Poly>> {
        let answer = argument
            .and_then(|x| self.cx.call(function, &[self.whole.value.clone(), x])?.to::<Vec<Element>>());
        self.cx.control.check()?;
        Ok(answer
            .map_err(|error| algebra::Error::invalid(error.to_string()))?
            .iter()
            .map(|f| self.enter(f))
            .collect())
    }
}

impl Equations for Frame<'_> {
    fn of_statement(&self, statement: Statement) -> algebra::Result<Vec<Poly>> {
        self.ask("statementEquations", self.labels.statement(self.cx, statement))
    }

    fn principal_minor(&self, set: Variables) -> algebra::Result<Poly> {
        let positions = Value::list(set.iter().map(|v| self.kept[v]));
        Ok(self.ring.sum(self.ask("principalMinors", Ok(Value::list([positions])))?))
    }
}

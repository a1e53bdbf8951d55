//! Dimension, degree, the numerators of Hilbert series, and monomial bases.

use itertools::Itertools;

use super::ideal::Bound;
use super::operations::variable_indices;
use crate::algebra::presented::series::{self, Laurent};
use crate::algebra::presented::{Ideal, Staircase, Window};
use crate::algebra::ring::{Element, Matrix, Monoid, Ring};
use crate::lang::builtins::rings::degrees_ring;
use crate::lang::prelude::*;

builtins! {
    /// The Krull dimension of a ring, or of the quotient by an ideal; -1 for the zero ring.
    /// >>> R = QQ[x,y,z]; (dim R, dim ideal(x*y, x*z), dim ideal 1_R)
    /// (3, 2, -1)
    fn "dim"(cx, ideal: Ideal) -> i64 { ideal.dimension(&cx.control)?.map_or(-1, |d| d as i64) }
    fn "dim"(cx, ring: Ring) -> i64 { zero(&ring).dimension(&cx.control)?.map_or(-1, |d| d as i64) }
    /// By how much the dimension drops modulo an ideal; `infinity` for the unit ideal.
    /// With `Generic => true`, coefficients from ZZ count as if they were from QQ.
    /// >>> R = QQ[x,y,z]; codim ideal(x*y, x*z)
    /// 1
    fn "codim"(cx, ideal: Ideal; Generic => generic: bool = false) -> Value {
        let is_generic = generic && ideal.ring().characteristic().is_zero() && !ideal.ring().ground().is_exact_field();
        let dimension = if is_generic { Ideal::generic_dimension } else { Ideal::dimension };
        match dimension(&zero(ideal.ring()), &cx.control)?.zip(dimension(&ideal, &cx.control)?) {
            Some((whole, part)) => (whole - part).into(),
            None => Infinity::Positive.into(),
        }
    }
    /// The degree of a ring, or of the quotient by an ideal. For finitely many points it counts them.
    /// >>> R = QQ[x,y]; degree ideal(x^2 - 1, y^3 - x)
    /// 6
    fn "degree"(cx, ideal: Ideal) -> Int { ideal.degree(&cx.control)? }
    fn "degree"(cx, ring: Ring) -> Int { zero(&ring).degree(&cx.control)? }
    /// The numerator of the Hilbert series of a ring, or of the quotient by an ideal.
    /// >>> R = QQ[x,y]; poincare ideal(x^2, y)
    /// 1-T-T^2+T^3
    fn "poincare"(cx, ideal: Ideal) -> Element {
        laurent_element(cx, ideal.ring(), &ideal.hilbert_numerator(&cx.control)?)?
    }
    fn "poincare"(cx, ring: Ring) -> Element {
        laurent_element(cx, &ring, &zero(&ring).hilbert_numerator(&cx.control)?)?
    }

    internal "variableDegrees"(_, ring: Ring) -> Vec<Vec<i64>> { variable_degrees(&ring).to_vec() }
    internal "degreeMonomial"(cx, ring: Ring, degree: Vec<i64>) -> Element {
        ring.monomial(&degree.into_iter().enumerate().collect_vec(), &cx.control)?
    }
    internal "expandSeries"(cx, numerator: Element, ring: Ring, order: i64) -> Element {
        let terms =
            series::expand(&laurent(cx, &numerator)?, variable_degrees(&ring), heft(&ring)?, order, &cx.control)?;
        laurent_element(cx, &ring, &terms)?
    }
    internal "seriesCoefficient"(cx, numerator: Element, ring: Ring, degree: Vec<i64>) -> Int {
        let order = Monoid::weigh(heft(&ring)?, &degree).saturating_add(1);
        let mut terms =
            series::expand(&laurent(cx, &numerator)?, variable_degrees(&ring), heft(&ring)?, order, &cx.control)?;
        terms.remove(&degree).unwrap_or_default()
    }
    // Divides by `1 - power` as often as possible, but at most so many times, and says how often.
    internal "cancelFactor"(cx, numerator: Element, power: Element, most: usize) -> (Element, usize) {
        let (mut terms, mut count) = (laurent(cx, &numerator)?, 0);
        let degree = laurent(cx, &power)?.into_keys().next().unwrap_or_default();
        while count < most && let Some(quotient) = series::cancel(&terms, &degree, &cx.control)? {
            (terms, count) = (quotient, count + 1);
        }
        (in_ring(cx, numerator.ring(), &terms)?, count)
    }

    /// The monomials that span a ring: in one degree, from one degree to another, or all if they are finitely many.
    /// `Variables` names those to use, and `Limit` bounds the number of monomials.
    /// >>> R = QQ[x,y]/(x^2); entries basis(2, R)
    /// {{x*y, y^2}}
    /// >>> entries basis(R/(y^2))
    /// {{1, x, x*y, y}}
    fn "basis"(cx, ring: Ring; Variables => variables: Option<&Value> = None, Limit => limit: Bound = Bound(None),
        Strategy => _strategy: Option<&Value> = None) -> Matrix {
        basis(cx, &ring, &Window::All, variables, limit)?
    }
    fn "basis"(cx, degree: &Value as ZZ | LIST, ring: Ring; Variables => variables: Option<&Value> = None,
        Limit => limit: Bound = Bound(None), Strategy => _strategy: Option<&Value> = None) -> Matrix {
        basis(cx, &ring, &window(degree, degree)?, variables, limit)?
    }
    fn "basis"(cx, low: &Value as ZZ | LIST | INFINITE_NUMBER, high: &Value as ZZ | LIST | INFINITE_NUMBER, ring: Ring;
        Variables => variables: Option<&Value> = None, Limit => limit: Bound = Bound(None),
        Strategy => _strategy: Option<&Value> = None) -> Matrix {
        basis(cx, &ring, &window(low, high)?, variables, limit)?
    }
}

fn zero(ring: &Ring) -> Ideal {
    Ideal::new(ring, Vec::new())
}

fn variable_degrees(ring: &Ring) -> &[Vec<i64>] {
    &ring.degrees()[..ring.scalars().start]
}

fn heft(ring: &Ring) -> Result<&[i64]> {
    ring.heft()
        .ok_or_else(|| Error::new("the grading is not positive, so its parts can have infinite dimension"))
}

/// A Laurent polynomial as an element of the ring in which the Hilbert series of `graded` is written.
pub fn laurent_element(cx: &Cx, graded: &Ring, terms: &Laurent) -> Result<Element> {
    in_ring(cx, &degrees_ring(cx, graded)?, terms)
}

fn in_ring(cx: &Cx, ring: &Ring, terms: &Laurent) -> Result<Element> {
    let summands = terms.iter().map(|(degree, coefficient)| {
        let monomial = ring.monomial(&degree.iter().copied().enumerate().collect_vec(), &cx.control)?;
        monomial.times(&ring.number(coefficient.clone().into(), &cx.control)?, &cx.control)
    });
    Ok(ring.sum(summands.collect::<Result<Vec<_>, _>>()?, &cx.control)?)
}

fn laurent(cx: &Cx, f: &Element) -> Result<Laurent> {
    let term = |(exponents, coefficient): (Vec<(usize, i64)>, Element)| {
        let mut degree = vec![0; f.ring().generator_count()];
        exponents.into_iter().for_each(|(v, exponent)| degree[v] = exponent);
        let integer = coefficient.as_number().filter(Rat::is_integer);
        Ok((degree, integer.ok_or_else(|| Error::new("expected a Hilbert series"))?.numerator().clone()))
    };
    f.terms(&cx.control)?.into_iter().map(term).collect()
}

/// The degrees from `low` to `high`, each an integer, a list of them, or infinite.
pub fn window(low: &Value, high: &Value) -> Result<Window> {
    let degree = |value: &Value| match value.downcast() {
        Some(Infinity::Positive) => Ok(vec![i64::MAX]),
        Some(Infinity::Negative) => Ok(vec![i64::MIN]),
        None if value.as_list().is_some() => value.to::<Vec<i64>>(),
        None => Ok(vec![value.to()?]),
    };
    Ok(match (&degree(low)?[..], &degree(high)?[..]) {
        ([], []) | ([i64::MIN], [i64::MAX]) => Window::All,
        ([low], [high]) => Window::Between(*low..=*high),
        (low, high) if low == high => Window::Exactly(low.to_vec()),
        _ => bail!("a range of degrees needs degrees of length 1"),
    })
}

/// The flat indices that the option `Variables` of `basis` means.
pub fn basis_variables(cx: &Cx, ring: &Ring, variables: Option<&Value>) -> Result<Vec<usize>> {
    let own = ring.generator_count().min(ring.scalars().start);
    let variables = match variables.map(|given| (given, given.to::<Vec<usize>>())) {
        None => (0..own).collect(),
        Some((_, Ok(indices))) if indices.iter().all(|&v| v < own) => indices,
        Some((given, _)) => variable_indices(cx, given, ring)?,
    };
    Ok(variables.into_iter().unique().collect())
}

fn basis(cx: &Cx, ring: &Ring, window: &Window, variables: Option<&Value>, limit: Bound) -> Result<Matrix> {
    let staircase = Staircase::of_ideal(&zero(ring), basis_variables(cx, ring, variables)?, &cx.control)?;
    let monomials = staircase.monomials(window, limit.count(), &cx.control)?.into_iter();
    Ok(Matrix::of_row(ring, monomials.map(|m| ring.normal_element(ring.flat().monomial(m))).collect()))
}

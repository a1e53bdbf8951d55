//! Finite sets of points, as the values of rational functions at the roots of one polynomial.

use std::cmp::Ordering;

use itertools::Itertools;
use num_complex::Complex64;
use rayon::prelude::*;

use super::ball::Ball;
use super::isolate::{FIRST_PRECISION, Polynomial, Root};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing, Term};
use crate::algebra::{Error, Result, factor};
use crate::control::Control;

/// The points `numerators(t) / denominator(t)` for the roots `t` of a square-free polynomial, at none of which
/// the denominator vanishes. Coefficients are listed from the constant on.
#[derive(Clone, Debug)]
pub struct Parametrisation {
    pub polynomial: Vec<Int>,
    pub denominator: Vec<Int>,
    pub numerators: Vec<Vec<Int>>,
}

pub(super) fn univariate<C: Into<Rat> + Clone>(coefficients: &[C]) -> Poly {
    let term = |(c, k): (&C, u32)| Term { coefficient: c.clone().into(), monomial: Monomial::power(0, k) };
    Poly::from_terms(
        &PolyRing::grevlex(Ground::Rationals, 1),
        coefficients.iter().zip(0..).map(term).collect(),
    )
}

/// The lists, scaled by one factor to integers. Some entry must not be zero.
pub(super) fn cleared(lists: &[Vec<Rat>]) -> Vec<Vec<Int>> {
    let content = Rat::content(lists.iter().flatten());
    lists.iter().map(|list| list.iter().map(|c| c.over_content(&content)).collect()).collect()
}

/// By real and then by imaginary part.
pub(super) fn compare(a: &Complex64, b: &Complex64) -> Ordering {
    (a.re, a.im).partial_cmp(&(b.re, b.im)).unwrap_or(Ordering::Equal)
}

fn sorted(mut points: Vec<Vec<Complex64>>) -> Vec<Vec<Complex64>> {
    points.sort_by(|a, b| a.iter().zip(b).fold(Ordering::Equal, |order, (x, y)| order.then(compare(x, y))));
    points
}

impl Parametrisation {
    /// The number of complex points.
    pub fn count(&self) -> usize {
        self.polynomial.len() - 1
    }

    /// In lexicographic order, as are the real and the complex points.
    pub fn rational_points(&self, control: &Control) -> Result<Vec<Vec<Rat>>> {
        let mut points = Vec::new();
        for (f, _) in factor::factor(&univariate(&self.polynomial), control)?.factors {
            if f.degree() == 1 {
                let t = -f.coefficient(&Monomial::one()) / f.leading_coefficient();
                let value =
                    |g: &Vec<Int>| g.iter().rfold(Rat::ZERO, |value, c| value * &t + Rat::from(c.clone()));
                let scale = value(&self.denominator).inverse()?;
                points.push(self.numerators.iter().map(|g| value(g) * &scale).collect());
            }
            control.check()?;
        }
        points.sort();
        Ok(points)
    }

    /// Each coordinate is one of the two floats next to the true one, and exact if that is a float.
    pub fn real_points(&self, control: &Control) -> Result<Vec<Vec<f64>>> {
        let points = self.points(false, control)?;
        Ok(points.iter().map(|point| point.iter().map(|z| z.re).collect()).collect())
    }

    /// Each real and imaginary part is as accurate as in [`Parametrisation::real_points`].
    pub fn complex_points(&self, control: &Control) -> Result<Vec<Vec<Complex64>>> {
        self.points(true, control)
    }

    fn points(&self, with_complex: bool, control: &Control) -> Result<Vec<Vec<Complex64>>> {
        let balls = |f: &Vec<Int>| f.iter().map(Ball::from).collect_vec();
        let functions = Functions {
            polynomial: Polynomial::new(balls(&self.polynomial)),
            denominator: balls(&self.denominator),
            numerators: self.numerators.iter().map(balls).collect(),
        };
        let points_at = |root: Root| {
            Ok(if root.is_real() {
                vec![functions.at(root.on_real_line(), true, control)?]
            } else if with_complex && root.disc.im.is_positive() {
                let point = functions.at(root, false, control)?;
                vec![point.iter().map(|z| z.conj() + Complex64::ZERO).collect(), point]
            } else {
                Vec::new()
            })
        };
        let points: Result<Vec<_>> =
            functions.polynomial.roots(control)?.into_par_iter().map(points_at).collect();
        Ok(sorted(points?.concat()))
    }
}

/// A parametrisation whose coefficients may be complex.
pub(super) struct Functions {
    pub polynomial: Polynomial,
    pub denominator: Vec<Ball>,
    pub numerators: Vec<Vec<Ball>>,
}

impl Functions {
    pub fn at(&self, mut root: Root, is_real: bool, control: &Control) -> Result<Vec<Complex64>> {
        let (mut point, mut precision) = (vec![None; self.numerators.len()], FIRST_PRECISION);
        while point.contains(&None) {
            precision *= 2;
            self.polynomial.refine(&mut root, precision, control)?;
            let denominator = root.disc.evaluate(&self.denominator, precision, control)?;
            for (coordinate, numerator) in point.iter_mut().zip(&self.numerators) {
                if coordinate.is_none() && denominator.is_known_to(2.0) {
                    let value =
                        root.disc.evaluate(numerator, precision, control)?.div(&denominator, precision);
                    *coordinate = value.and_then(|value| value.to_complex(is_real));
                }
            }
        }
        let finite = |z: Option<Complex64>| {
            z.filter(|z| z.is_finite())
                .ok_or_else(|| Error::invalid("a solution is too large for a machine float"))
        };
        point.into_iter().map(finite).collect()
    }
}

//! Proof that a parametrisation solves equations.
//!
//! Substituting it in an equation and clearing denominators gives an integer polynomial `h(t)`, which the
//! primitive polynomial `f` must divide. That is so exactly when, on more consecutive integers than `deg h`,
//! the quotients `h(k) / f(k)` are integers whose differences of order `deg h - deg f + 1` vanish.

use itertools::Itertools;
use rayon::prelude::*;

use super::Parametrisation;
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::poly::Poly;
use crate::control::Control;

/// Terms in decreasing lexicographic order, each with the list of its variables, repeated as often as they
/// divide it, and filled up to a common degree by the denominator's.
struct Form(Vec<(Vec<usize>, Int)>);

impl Form {
    fn new(equation: &Poly, denominator: usize) -> Form {
        let (degree, primitive) = (equation.degree() as usize, equation.primitive());
        let terms = primitive.terms().iter().map(|term| {
            let variables = term.monomial.powers().flat_map(|(v, e)| std::iter::repeat_n(v, e as usize));
            (variables.pad_using(degree, |_| denominator).collect(), term.coefficient.numerator().clone())
        });
        Form(terms.sorted().collect())
    }

    /// Horner's rule: `sums[k]` belongs to the terms that share their first `k` variables with the current one.
    fn evaluate(&self, point: &[Int]) -> Int {
        let degree = self.0[0].0.len();
        let mut sums = vec![Int::ZERO; degree + 1];
        for (i, (variables, coefficient)) in self.0.iter().enumerate() {
            sums[degree] = coefficient.clone();
            let shared = self
                .0
                .get(i + 1)
                .map_or(0, |(next, _)| variables.iter().zip(next).take_while(|(a, b)| a == b).count());
            for k in (shared..degree).rev() {
                let product = std::mem::take(&mut sums[k + 1]) * &point[variables[k]];
                sums[k] += product;
            }
        }
        sums.swap_remove(0)
    }
}

fn value(polynomial: &[Int], k: i64) -> Int {
    Int::from(polynomial.iter().rfold(num_bigint::BigInt::ZERO, |value, c| value * k + &*c.big()))
}

impl Parametrisation {
    /// For nonzero equations, and functions whose numerators and denominator have lower degree than `f`.
    pub(super) fn solves(&self, equations: &[Poly], control: &Control) -> Result<bool> {
        let length = |equation: &Poly| equation.degree() as usize * (self.count() - 1) + 1;
        let longest = equations.iter().map(length).max().unwrap_or(0) as i64;
        let mut start = -longest / 2;
        while let Some(root) = (start..start + longest).rfind(|&k| value(&self.polynomial, k).is_zero()) {
            control.check()?;
            start = root + 1;
        }
        let functions = self.numerators.iter().chain([&self.denominator, &self.polynomial]).collect_vec();
        let point = |k: i64| {
            control.check()?;
            Ok(functions.iter().map(|f| value(f, k)).collect_vec())
        };
        let points: Vec<Vec<Int>> =
            (start..start + longest).into_par_iter().map(point).collect::<Result<_>>()?;
        for equation in equations {
            let form = Form::new(equation, self.numerators.len());
            let quotient = |point: &Vec<Int>| {
                control.check().ok().and_then(|()| form.evaluate(point).div_exact(&point[point.len() - 1]))
            };
            let middle = &points[(points.len() - length(equation)) / 2..][..length(equation)];
            let quotients: Option<Vec<Int>> = middle.par_iter().map(quotient).collect();
            control.check()?;
            let Some(quotients) = quotients else { return Ok(false) };
            let mut differences = quotients.iter().map(|q| q.big().into_owned()).collect_vec();
            while differences.len() > self.count() {
                control.check()?;
                for k in 1..differences.len() {
                    let (before, after) = differences.split_at_mut(k);
                    before[k - 1] -= &after[0];
                }
                differences.pop();
            }
            if differences.iter().any(|d| d.bits() > 0) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

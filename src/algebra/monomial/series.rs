//! Hilbert series for one positive grading.

use std::collections::BTreeMap;

use super::hilbert::add_multiple;
use crate::algebra::arith::{Int, Rat};

/// `numerator / ∏ (1 - t^w)`, with one factor for the weight `w` of each variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HilbertSeries {
    weights: Vec<u32>,
    numerator: Vec<(i64, Int)>,
}

impl HilbertSeries {
    /// `numerator` lists nonzero coefficients by increasing degree.
    pub fn new(weights: &[u32], numerator: Vec<(i64, Int)>) -> Self {
        HilbertSeries { weights: weights.to_vec(), numerator }
    }

    /// The series of the quotient by a regular sequence of these degrees.
    pub fn of_complete_intersection(weights: &[u32], degrees: impl IntoIterator<Item = i64>) -> Self {
        degrees.into_iter().fold(HilbertSeries::new(weights, vec![(0, Int::ONE)]), |series, d| series.cut(d))
    }

    pub fn weights(&self) -> &[u32] {
        &self.weights
    }

    pub fn numerator(&self) -> &[(i64, Int)] {
        &self.numerator
    }

    /// The same numerator over other variables. It is the series of the same ideal after variables are
    /// permuted or adjoined.
    pub fn with_weights(&self, weights: &[u32]) -> Self {
        HilbertSeries::new(weights, self.numerator.clone())
    }

    /// `self + factor * t^shift * other`, for series with the same weights.
    pub fn plus(&self, factor: i64, shift: i64, other: &Self) -> Self {
        HilbertSeries::new(
            &self.weights,
            add_multiple(&self.numerator, &factor.into(), &shift, &other.numerator),
        )
    }

    /// `t^shift * self`.
    pub fn shifted(&self, shift: i64) -> Self {
        HilbertSeries::new(&self.weights, Vec::new()).plus(1, shift, self)
    }

    /// The series after dividing out a nonzerodivisor of this degree.
    pub fn cut(&self, degree: i64) -> Self {
        self.plus(-1, degree, self)
    }

    /// Undoes [`HilbertSeries::cut`].
    pub fn uncut(&self, degree: i64) -> Self {
        let top = self.numerator.last().map_or(0, |term| term.0);
        let (mut rest, mut quotient) =
            (self.numerator.iter().cloned().collect::<BTreeMap<_, _>>(), Vec::new());
        while let Some((lowest, coefficient)) = rest.pop_first().filter(|term| term.0 + degree <= top) {
            if !coefficient.is_zero() {
                *rest.entry(lowest + degree).or_default() += &coefficient;
                quotient.push((lowest, coefficient));
            }
        }
        HilbertSeries::new(&self.weights, quotient)
    }

    /// The least degree in which the two Hilbert functions differ, and by how much `self` is larger there.
    pub fn first_difference(&self, other: &Self) -> Option<(i64, Int)> {
        self.plus(-1, 0, other).numerator.into_iter().next()
    }

    /// `(c, e)` for the numerator `e (1 - t)^c + O((1 - t)^(c + 1))`; `None` for the zero series.
    /// `c` is the codimension, and for the standard grading `e` is the degree.
    pub fn codimension_and_degree(&self) -> Option<(usize, Int)> {
        // The coefficient of (1 - t)^c in t^d is (-1)^c binomial(d, c).
        let mut summands: Vec<Int> = self.numerator.iter().map(|(_, c)| c.clone()).collect();
        (0..summands.len()).find_map(|c| {
            let sum: Int = summands.iter().cloned().sum();
            for (summand, (degree, _)) in summands.iter_mut().zip(&self.numerator) {
                *summand = &*summand * Int::new(c as i64 - degree) / Int::from(c + 1);
            }
            (!sum.is_zero()).then_some((c, sum))
        })
    }

    /// The leading coefficient of the series at its pole `t = 1`; zero for the zero series.
    pub fn multiplicity(&self) -> Rat {
        let degree = self.codimension_and_degree().map_or(Int::ZERO, |(_, degree)| degree);
        Rat::new(degree, self.weights.iter().map(|&w| Int::from(w)).product())
    }

    /// The Hilbert function in the degrees `0..count`.
    pub fn values(&self, count: usize) -> Vec<Int> {
        let lowest = self.numerator.first().map_or(0, |term| term.0.min(0));
        let offset = lowest.unsigned_abs() as usize;
        let mut values = vec![Int::ZERO; offset + count];
        for (degree, coefficient) in self.numerator.iter().take_while(|term| term.0 < count as i64) {
            values[(degree - lowest) as usize] = coefficient.clone();
        }
        for weight in self.weights.iter().map(|&w| w as usize) {
            (weight..values.len()).for_each(|d| values[d] = &values[d] + &values[d - weight]);
        }
        values.split_off(offset)
    }
}

//! A change of variables that removes the problem of leading coefficients.
//!
//! Take integer weights under which one term of `f` is heavier than all others, and one variable, the main
//! one, has weight ±1. Replacing that variable's exponent by the term's weight, its *level*, is an
//! automorphism of the Laurent polynomials. It keeps the number of terms of each factor of `f`, and gives
//! each a monomial as its leading coefficient. Factors can thus be interpolated from monic images, and
//! each of them shows in every image. No polynomial here may be divisible by a variable.
//! Reference: van der Hoeven and Lecerf, *On sparse interpolation of rational functions and gcds* (2021).

use fastrand::Rng;
use itertools::Itertools;

use crate::algebra::Result;
use crate::algebra::monomial::Monomial;
use crate::control::Control;

/// How many random choices of weights compete for the lowest degree.
const WALKS: usize = 6;

/// Terms with distinct monomials, in any order.
pub type Sparse<E> = Vec<(Monomial, E)>;

pub struct Frame {
    weights: Vec<i64>,
    main: usize,
    /// A variable that is set to 1 because the polynomials are homogeneous.
    dropped: Option<usize>,
    /// The remaining variables that occur.
    pub variables: Vec<usize>,
    /// The polynomials' supports; the first has a single term on its top level.
    pub layouts: Vec<Layout>,
}

pub struct Layout {
    /// The monomials, without the main and the dropped variable.
    pub monomials: Vec<Monomial>,
    pub levels: Vec<usize>,
    /// The top level; the lowest is 0.
    pub degree: usize,
    /// The degree in each variable.
    pub degrees: Vec<usize>,
}

impl Layout {
    pub fn exponents(&self, variable: usize) -> Vec<u32> {
        self.monomials.iter().map(|m| m.exponent(variable)).collect()
    }

    /// The index of a term on the top level.
    pub fn lead(&self) -> usize {
        self.levels.iter().position_max().unwrap_or(0)
    }
}

impl Frame {
    /// The first support needs two terms. `disorder` random steps are taken before weights are sought.
    pub fn new(
        supports: &[Vec<&Monomial>],
        disorder: usize,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<Frame> {
        let width =
            supports.iter().flatten().filter_map(|m| m.support().next_back()).max().map_or(0, |v| v + 1);
        let degrees = |support: &Vec<&Monomial>| {
            let mut degrees = vec![0; width];
            support
                .iter()
                .flat_map(|m| m.powers())
                .for_each(|(v, e)| degrees[v] = degrees[v].max(e as usize));
            degrees
        };
        let degrees = supports.iter().map(degrees).collect_vec();
        let mut variables = (0..width).filter(|&v| degrees.iter().any(|d| d[v] > 0)).collect_vec();
        let homogeneous = supports.iter().all(|support| support.iter().map(|m| m.degree()).all_equal());
        let dropped = variables.iter().copied().max_by_key(|&v| degrees[0][v]).filter(|_| homogeneous);
        variables.retain(|&v| Some(v) != dropped);

        let search = Search { support: &supports[0], degrees: &degrees[0], variables: &variables, control };
        let (main, weights) = match search.single_variable().filter(|_| disorder == 0) {
            Some(found) => found,
            None => search.best_walk(disorder, rng)?,
        };
        variables.retain(|&v| v != main);
        let mut layouts = Vec::new();
        for (support, degrees) in supports.iter().zip(degrees) {
            let heights = support.iter().map(|m| m.weighted_degree(&weights)).collect_vec();
            let lowest = heights.iter().copied().min().unwrap_or(0);
            let levels = heights.iter().map(|height| height.abs_diff(lowest) as usize).collect_vec();
            let degree = levels.iter().copied().max().unwrap_or(0);
            let other = variables.iter().map(|&v| degrees[v]).max().unwrap_or(0);
            // Images are dense in two variables, and several are held at once.
            control.reserve(
                256.0 * (degree + 1) as f64 * (other + 1) as f64,
                "a dense image of this polynomial",
            )?;
            let monomials = support.iter().map(|m| m.restrict(|v| v != main && Some(v) != dropped)).collect();
            layouts.push(Layout { monomials, levels, degree, degrees });
        }
        Ok(Frame { weights, main, dropped, variables, layouts })
    }

    /// One more than the last variable.
    pub fn width(&self) -> usize {
        self.weights.len()
    }

    /// A polynomial, given level by level, in the original variables and without a monomial factor.
    pub fn restore<E>(&self, levels: Vec<Sparse<E>>) -> Sparse<E> {
        let (mut rows, mut coefficients) = (Vec::new(), Vec::new());
        for (terms, level) in levels.into_iter().zip(0..) {
            for (monomial, coefficient) in terms {
                let mut row = monomial.exponents(self.width()).into_iter().map(i64::from).collect_vec();
                row[self.main] = self.weights[self.main] * (level - monomial.weighted_degree(&self.weights));
                if let Some(v) = self.dropped {
                    row[v] = -row.iter().sum::<i64>();
                }
                rows.push(row);
                coefficients.push(coefficient);
            }
        }
        let lowest =
            (0..self.width()).map(|v| rows.iter().map(|row| row[v]).min().unwrap_or(0)).collect_vec();
        let monomial = |row: &Vec<i64>| {
            Monomial::from_exponents(row.iter().zip(&lowest).map(|(e, low)| (e - low) as u32))
        };
        rows.iter().map(monomial).zip(coefficients).collect()
    }
}

struct Search<'a> {
    support: &'a [&'a Monomial],
    degrees: &'a [usize],
    variables: &'a [usize],
    control: &'a Control,
}

impl Search<'_> {
    /// A variable of least degree whose highest or lowest power has a single term.
    fn single_variable(&self) -> Option<(usize, Vec<i64>)> {
        let (mut highest, mut absent) =
            (vec![0; self.degrees.len()], vec![self.support.len(); self.degrees.len()]);
        for (v, e) in self.support.iter().flat_map(|m| m.powers()) {
            highest[v] += usize::from(e as usize == self.degrees[v]);
            absent[v] -= 1;
        }
        let suitable = self.variables.iter().copied().filter(|&v| highest[v] == 1 || absent[v] == 1);
        let main = suitable.min_by_key(|&v| self.degrees[v])?;
        let mut weights = vec![0; self.degrees.len()];
        weights[main] = if highest[main] == 1 { 1 } else { -1 };
        Some((main, weights))
    }

    fn best_walk(&self, disorder: usize, rng: &mut Rng) -> Result<(usize, Vec<i64>)> {
        let present = self.variables.iter().copied().filter(|&v| self.degrees[v] > 0).collect_vec();
        let mut best = (u64::MAX, 0, Vec::new());
        for _ in 0..if disorder == 0 { WALKS } else { 1 } {
            best = best.min(self.walk(&present, disorder, rng)?);
        }
        Ok((best.1, best.2))
    }

    /// Changes the weights by ±1, each time in a variable that separates two of the heaviest terms.
    /// Returns the resulting degree, the main variable and the weights.
    fn walk(&self, present: &[usize], disorder: usize, rng: &mut Rng) -> Result<(u64, usize, Vec<i64>)> {
        let (mut weights, mut heights) = (vec![0; self.degrees.len()], vec![0i64; self.support.len()]);
        let main = present[rng.usize(..present.len())];
        let mut planned =
            (0..disorder).map(|_| present[rng.usize(..present.len())]).filter(|&v| v != main).collect_vec();
        let mut next = Some(main);
        while let Some(v) = next {
            self.control.check()?;
            let step = if rng.bool() { 1 } else { -1 };
            weights[v] += step;
            heights
                .iter_mut()
                .zip(self.support)
                .for_each(|(height, m)| *height += step * i64::from(m.exponent(v)));
            let top = heights.iter().copied().max();
            let mut heaviest =
                heights.iter().positions(|&height| Some(height) == top).map(|i| self.support[i]);
            let pair = heaviest.next().zip(heaviest.next_back());
            next = planned.pop().or_else(|| {
                let (a, b) = pair?;
                let separating = present.iter().filter(|&&v| v != main && a.exponent(v) != b.exponent(v));
                rng.choice(separating.copied().collect_vec())
            });
        }
        let degree = heights.iter().minmax().into_option().map_or(0, |(low, high)| high.abs_diff(*low));
        Ok((degree, main, weights))
    }
}

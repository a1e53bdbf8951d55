//! Exact distributions of discrete variables.

use itertools::Itertools;

use crate::algebra::arith::{Int, Rat};
use crate::algebra::linalg::Dense;
use crate::algebra::poly::Ground;
use crate::algebra::{Error, Result};
use crate::control::Control;

/// A distribution, as coprime non-negative weights. The last variable's state changes fastest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    states: Vec<usize>,
    weights: Vec<Int>,
}

impl Table {
    pub fn new(states: Vec<usize>, weights: &[Rat]) -> Result<Self> {
        let cells: Int = states.iter().map(|&d| Int::from(d)).product();
        if cells != Int::from(weights.len()) {
            return Err(Error::invalid(format!(
                "expected {cells} weights, one for each outcome, not {}",
                weights.len()
            )));
        }
        if let Some(weight) = weights.iter().find(|weight| weight.is_negative()) {
            return Err(Error::invalid(format!("the weight {weight} is negative")));
        }
        let content = Rat::content(weights);
        if content.is_zero() {
            return Err(Error::invalid("all the weights are zero"));
        }
        Ok(Table { states, weights: weights.iter().map(|weight| weight.over_content(&content)).collect() })
    }

    pub fn states(&self) -> &[usize] {
        &self.states
    }

    pub fn weights(&self) -> &[Int] {
        &self.weights
    }

    pub fn probabilities(&self) -> Vec<Rat> {
        let total: Int = self.weights.iter().cloned().sum();
        self.weights.iter().map(|weight| Rat::new(weight.clone(), total.clone())).collect()
    }

    pub fn is_positive(&self) -> bool {
        self.weights.iter().all(Int::is_positive)
    }

    fn outcomes(&self, variables: &[usize]) -> usize {
        variables.iter().map(|&v| self.states[v]).product()
    }

    /// The weights of the outcomes of distinct variables, taken in the order given.
    pub fn margin(&self, variables: &[usize]) -> Vec<Int> {
        let mut margin = vec![Int::ZERO; self.outcomes(variables)];
        for (cell, weight) in projection(&self.states, variables).into_iter().zip(&self.weights) {
            margin[cell] += weight;
        }
        margin
    }

    /// Whether `left ⫫ right | given`, for disjoint lists: each slice of their margin has rank at most one.
    pub fn is_independent(&self, left: &[usize], right: &[usize], given: &[usize]) -> bool {
        let width = self.outcomes(right);
        self.margin(&[given, left, right].concat()).chunks(self.outcomes(left) * width).all(|slice| {
            let Some(pivot) = slice.iter().position(|weight| !weight.is_zero()) else { return true };
            let (top, column) = (&slice[pivot - pivot % width..][..width], pivot % width);
            let is_multiple =
                |row: &[Int]| row.iter().zip(top).all(|(a, b)| a * &top[column] == b * &row[column]);
            slice.chunks(width).all(is_multiple)
        })
    }

    /// Whether the table is a product of non-negative functions, one of each facet's variables.
    ///
    /// It is just when every cell with positive margins is positive, and the binomials of the model that
    /// involve only positive cells hold (Geiger, Meek and Sturmfels, 2006, Theorem 3.1). On positive numbers
    /// those of a rational basis of the kernel imply the rest.
    pub fn factorizes(&self, facets: &[Vec<usize>], control: &Control) -> Result<bool> {
        // The empty facet stands for the normalising constant.
        let facets = facets.iter().map(Vec::as_slice).chain([&[][..]]).collect_vec();
        let projections = facets.iter().map(|facet| projection(&self.states, facet)).collect_vec();
        let margins = facets.iter().map(|facet| self.margin(facet)).collect_vec();
        let (support, zeros): (Vec<usize>, Vec<usize>) =
            (0..self.weights.len()).partition(|&cell| self.weights[cell].is_positive());
        let is_explained =
            |&cell: &usize| margins.iter().zip(&projections).any(|(m, p)| m[p[cell]].is_zero());
        if !zeros.iter().all(is_explained) {
            return Ok(false);
        }
        let rows = (0..facets.len()).flat_map(|f| (0..margins[f].len()).map(move |x| (f, x))).collect_vec();
        control.reserve(
            rows.len() as f64 * support.len() as f64 * size_of::<Rat>() as f64,
            "the design matrix",
        )?;
        let entry =
            |i: usize, j: usize| Rat::from(i64::from(projections[rows[i].0][support[j]] == rows[i].1));
        let echelon = Dense::from_fn(rows.len(), support.len(), entry).echelon(Ground::Rationals, control)?;
        for (j, &cell) in support.iter().enumerate() {
            control.check()?;
            // The column is a combination of the pivots' columns, and its weight must follow suit.
            let column = echelon.rows.rows().map(|row| &row[j]).collect_vec();
            let content = Rat::content(column.iter().copied().chain([&Rat::ONE]));
            let power = |cell: usize, exponent: &Rat| {
                Rat::from(self.weights[cell].clone()).checked_pow(&exponent.over_content(&content), control)
            };
            let factors = echelon.pivots.iter().zip(column).filter(|(_, exponent)| !exponent.is_zero());
            let product =
                factors.map(|(&pivot, exponent)| power(support[pivot], exponent)).product::<Result<Rat>>()?;
            if product != power(cell, &Rat::ONE)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// For each cell of a table, the cell of the margin of `variables` to which it adds.
pub fn projection(states: &[usize], variables: &[usize]) -> Vec<usize> {
    let mut strides = vec![0; states.len()];
    variables.iter().rev().fold(1, |stride, &v| {
        strides[v] = stride;
        stride * states[v]
    });
    let mut cells = Vec::with_capacity(states.iter().product());
    cells.push(0);
    for (&d, stride) in states.iter().zip(strides).rev() {
        let block = cells.len();
        for i in 0..block * (d - 1) {
            cells.push(cells[i] + stride);
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_of_potentials_factorize_and_perturbed_ones_do_not() {
        let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::unlimited());
        let (states, cycle) = ([2, 3, 2, 2], [vec![0, 1], vec![1, 2], vec![2, 3], vec![0, 3]]);
        for round in 0..40 {
            let mut weights = vec![Rat::ONE; 24];
            for edge in &cycle {
                let potential = (0..6).map(|_| Rat::from(rng.i64(round % 2..9))).collect_vec();
                weights.iter_mut().zip(projection(&states, edge)).for_each(|(w, x)| *w *= &potential[x]);
            }
            let table = Table::new(states.to_vec(), &weights).unwrap();
            assert!(table.factorizes(&cycle, &control).unwrap() && table.is_independent(&[0], &[2], &[3, 1]));
            if table.is_positive() {
                weights[rng.usize(..24)] += Rat::ONE;
                let table = Table::new(states.to_vec(), &weights).unwrap();
                assert!(
                    !table.factorizes(&cycle, &control).unwrap()
                        && !table.is_independent(&[0], &[2], &[1, 3])
                );
            }
        }
    }
}

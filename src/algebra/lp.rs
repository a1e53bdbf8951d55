//! Exact linear programming: minimise `cost · x` subject to `A x = rhs` and `x >= 0`.
//!
//! The revised simplex method over QQ, on sparse columns and an explicit inverse of the basis. The
//! lexicographic ratio test rules out cycling (Dantzig, Orden and Wolfe, 1955). Every outcome carries a
//! certificate that can be checked without trusting the method.

use std::cmp::Ordering;

use super::Result;
use super::arith::{Int, Rat};
use crate::control::Control;

/// A column of `A`: its nonzero entries, each with its row.
pub type Column = Vec<(usize, Rat)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// `point` is an optimal vertex; `dual · A <= cost` and `dual · rhs = value` prove it optimal.
    Optimal { value: Rat, point: Vec<Rat>, dual: Vec<Rat> },
    /// `farkas · A <= 0` and `farkas · rhs > 0`.
    Infeasible { farkas: Vec<Rat> },
    /// `point` is feasible, `A ray = 0`, `ray >= 0` and `cost · ray < 0`.
    Unbounded { point: Vec<Rat>, ray: Vec<Rat> },
}

/// The sparse columns of a matrix given by integer rows.
pub fn columns_of(rows: &[Vec<Int>], columns: usize) -> Vec<Column> {
    let entries = |j: usize| rows.iter().enumerate().filter(move |(_, row)| !row[j].is_zero());
    (0..columns).map(|j| entries(j).map(|(i, row)| (i, row[j].clone().into())).collect()).collect()
}

/// A vertex of `{x >= 0 : A x = rhs}`, if that set is not empty.
pub fn feasible_point(columns: &[Column], rhs: &[Rat], control: &Control) -> Result<Option<Vec<Rat>>> {
    Ok(match minimise(columns, rhs, &vec![Rat::ZERO; columns.len()], control)? {
        Outcome::Optimal { point, .. } | Outcome::Unbounded { point, .. } => Some(point),
        Outcome::Infeasible { .. } => None,
    })
}

/// Solves the program. `rhs` has an entry for each row, and `cost` one for each column.
pub fn minimise(columns: &[Column], rhs: &[Rat], cost: &[Rat], control: &Control) -> Result<Outcome> {
    control.reserve((rhs.len() as f64).powi(2) * size_of::<Rat>() as f64, "the linear program")?;
    let mut simplex = Simplex::new(columns, rhs);
    let free = vec![Rat::ZERO; columns.len()];
    let mut farkas: Vec<Rat> = rhs.iter().map(sign).collect();
    simplex.optimise(&free, &mut farkas, &vec![true; columns.len()], control)?;
    if inner(&farkas, rhs).is_positive() {
        return Ok(Outcome::Infeasible { farkas });
    }

    // A column that would raise the artificial variables again is zero at every feasible point.
    let slack: Vec<Rat> = columns.iter().map(|column| -apply(&farkas, column)).collect();
    let allowed: Vec<bool> = slack.iter().map(Rat::is_zero).collect();
    let mut dual = vec![Rat::ZERO; rhs.len()];
    for (row, basic) in simplex.inverse.iter().zip(&simplex.basis) {
        if let Some(j) = basic {
            add_multiple(&mut dual, &cost[*j], row);
        }
    }
    let ray = simplex.optimise(cost, &mut dual, &allowed, control)?;
    let point = simplex.spread(simplex.values.iter().cloned());
    if let Some(ray) = ray {
        return Ok(Outcome::Unbounded { point, ray });
    }
    let excess = |j: usize| (apply(&dual, &columns[j]) - &cost[j]) / &slack[j];
    let shift = (0..columns.len()).filter(|&j| !allowed[j]).map(excess).fold(Rat::ZERO, Rat::max);
    add_multiple(&mut dual, &shift, &farkas);
    Ok(Outcome::Optimal { value: inner(cost, &point), point, dual })
}

struct Simplex<'a> {
    columns: &'a [Column],
    /// The column that is basic in each row; `None` for the row's artificial variable.
    basis: Vec<Option<usize>>,
    inverse: Vec<Vec<Rat>>,
    values: Vec<Rat>,
    /// The rows' signs at the start, which orient the lexicographic comparison.
    flipped: Vec<bool>,
}

impl<'a> Simplex<'a> {
    fn new(columns: &'a [Column], rhs: &[Rat]) -> Self {
        let mut inverse = vec![vec![Rat::ZERO; rhs.len()]; rhs.len()];
        for (i, row) in inverse.iter_mut().enumerate() {
            row[i] = sign(&rhs[i]);
        }
        Simplex {
            columns,
            basis: vec![None; rhs.len()],
            inverse,
            values: rhs.iter().map(Rat::abs).collect(),
            flipped: rhs.iter().map(Rat::is_negative).collect(),
        }
    }

    /// Pivots until no allowed column improves, or returns an improving ray. Keeps `dual` up to date.
    fn optimise(
        &mut self,
        cost: &[Rat],
        dual: &mut [Rat],
        allowed: &[bool],
        control: &Control,
    ) -> Result<Option<Vec<Rat>>> {
        while let Some(entering) = self.price(cost, dual, allowed) {
            control.check()?;
            let column = &self.columns[entering];
            let direction: Vec<Rat> = self.inverse.iter().map(|row| apply(row, column)).collect();
            let blocking = (0..direction.len()).filter(|&i| direction[i].is_positive());
            let Some(leaving) = blocking.min_by(|&a, &b| self.compare_ratios(a, b, &direction)) else {
                let mut ray = self.spread(direction.iter().map(|d| -d));
                ray[entering] = Rat::ONE;
                return Ok(Some(ray));
            };
            self.pivot(leaving, &direction, control)?;
            self.basis[leaving] = Some(entering);
            let reduced_cost = &cost[entering] - apply(dual, column);
            add_multiple(dual, &reduced_cost, &self.inverse[leaving]);
        }
        Ok(None)
    }

    /// The column of most negative reduced cost. Clearing the dual's denominators first saves the gcds.
    fn price(&self, cost: &[Rat], dual: &[Rat], allowed: &[bool]) -> Option<usize> {
        let scale = Rat::from(dual.iter().fold(Int::ONE, |lcm, y| lcm.lcm(y.denominator())));
        let dual: Vec<Rat> = dual.iter().map(|y| y * &scale).collect();
        let reduced_cost = |j: usize| (&cost[j] * &scale - apply(&dual, &self.columns[j]), j);
        let candidates = (0..cost.len()).filter(|&j| allowed[j]).map(reduced_cost);
        candidates.filter(|(cost, _)| cost.is_negative()).min().map(|(_, j)| j)
    }

    fn compare_ratios(&self, a: usize, b: usize, direction: &[Rat]) -> Ordering {
        let compare = |x: &Rat, y: &Rat| match x.signum().cmp(&y.signum()) {
            Ordering::Equal if !x.is_zero() => (x * &direction[b]).cmp(&(y * &direction[a])),
            ordering => ordering,
        };
        compare(&self.values[a], &self.values[b]).then_with(|| {
            let entries = self.inverse[a].iter().zip(&self.inverse[b]).zip(&self.flipped);
            let mut orderings =
                entries.map(|((x, y), &flip)| if flip { compare(x, y).reverse() } else { compare(x, y) });
            orderings.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
        })
    }

    fn pivot(&mut self, leaving: usize, direction: &[Rat], control: &Control) -> Result<()> {
        let scale = direction[leaving].inverse()?;
        let mut pivot_row = std::mem::take(&mut self.inverse[leaving]);
        pivot_row.iter_mut().filter(|entry| !entry.is_zero()).for_each(|entry| *entry *= &scale);
        let step = &self.values[leaving] * &scale;
        for (i, factor) in direction.iter().enumerate().filter(|(i, d)| *i != leaving && !d.is_zero()) {
            control.check()?;
            add_multiple(&mut self.inverse[i], &-factor, &pivot_row);
            self.values[i] -= factor * &step;
        }
        self.inverse[leaving] = pivot_row;
        self.values[leaving] = step;
        Ok(())
    }

    /// A vector over the columns from one over the rows of the basis.
    fn spread(&self, entries: impl Iterator<Item = Rat>) -> Vec<Rat> {
        let mut vector = vec![Rat::ZERO; self.columns.len()];
        for (basic, entry) in self.basis.iter().zip(entries) {
            if let Some(j) = basic {
                vector[*j] = entry;
            }
        }
        vector
    }
}

fn sign(value: &Rat) -> Rat {
    if value.is_negative() { -Rat::ONE } else { Rat::ONE }
}

fn apply(row: &[Rat], column: &Column) -> Rat {
    column.iter().filter(|(i, _)| !row[*i].is_zero()).map(|(i, entry)| &row[*i] * entry).sum()
}

fn inner(a: &[Rat], b: &[Rat]) -> Rat {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

fn add_multiple(target: &mut [Rat], factor: &Rat, row: &[Rat]) {
    for (entry, x) in target.iter_mut().zip(row).filter(|(_, x)| !x.is_zero()) {
        *entry += factor * x;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_outcome_carries_its_certificate() {
        let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::unlimited());
        let mut seen = [0; 3];
        for _ in 0..1500 {
            let (m, n) = (rng.usize(0..5), rng.usize(0..8));
            let mut vector = |length| (0..length).map(|_| Int::from(rng.i64(-2..3))).collect::<Vec<_>>();
            let rows: Vec<_> = (0..m).map(|_| vector(n)).collect();
            let [rhs, cost] = [m, n].map(|k| vector(k).into_iter().map(Rat::from).collect::<Vec<_>>());
            let columns = columns_of(&rows, n);
            let solves = |x: &[Rat], b: &[Rat]| {
                let value =
                    |row: &[Int]| row.iter().zip(x).map(|(a, x)| Rat::from(a.clone()) * x).sum::<Rat>();
                !x.iter().any(Rat::is_negative) && rows.iter().zip(b).all(|(row, b)| value(row) == *b)
            };
            match minimise(&columns, &rhs, &cost, &control).unwrap() {
                Outcome::Optimal { value, point, dual } => {
                    assert!(solves(&point, &rhs) && inner(&dual, &rhs) == value);
                    assert!(columns.iter().zip(&cost).all(|(column, c)| apply(&dual, column) <= *c));
                    seen[0] += 1;
                }
                Outcome::Infeasible { farkas } => {
                    assert!(inner(&farkas, &rhs).is_positive());
                    assert!(columns.iter().all(|column| !apply(&farkas, column).is_positive()));
                    seen[1] += 1;
                }
                Outcome::Unbounded { point, ray } => {
                    assert!(solves(&point, &rhs) && solves(&ray, &vec![Rat::ZERO; m]));
                    assert!(inner(&cost, &ray).is_negative());
                    seen[2] += 1;
                }
            }
        }
        assert!(seen.iter().all(|&count| count > 50));
    }
}

//! Generators of a lattice ideal by project-and-lift (Hemmecke and Malkin, 2009).
//!
//! We keep a set of coordinates onto which the lattice projects with a positive grading, and moves that
//! connect every fibre of that projection. If those coordinates determine a further one, a Gröbner basis for
//! an order that maximises it never has to lower it, so the basis also connects the fibres on which it is
//! non-negative. If they determine none, linear programming finds a few coordinates of which all but one are
//! free and together bound that one. What can never be bounded is a unit modulo the ideal.

use itertools::Itertools;

use super::completion::Completion;
use super::moves::{Accumulator, Frame, Vector, sparse, to_word};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::lattice::{self, Hermite};
use crate::algebra::{Result, lp};
use crate::control::Control;

pub struct Lifting<'a> {
    basis: &'a [Vec<Int>],
    columns: usize,
    control: &'a Control,
    /// The coordinates of the projection, the one lifted last at the end.
    pub variables: Vec<usize>,
    pub moves: Vec<Vector>,
    /// A basis of the vectors that vanish on the variables.
    hidden: Vec<Vec<Int>>,
}

impl<'a> Lifting<'a> {
    /// Lifts every bounded coordinate of the lattice with this basis. The moves then generate its ideal.
    pub fn run(basis: &'a [Vec<Int>], columns: usize, control: &'a Control) -> Result<Self> {
        let mut lifting = Lifting {
            basis,
            columns,
            control,
            variables: Vec::new(),
            moves: Vec::new(),
            hidden: basis.to_vec(),
        };
        let mut remaining: Vec<usize> = (0..columns).collect();
        while !remaining.is_empty() {
            let (determined, free): (Vec<usize>, Vec<usize>) =
                remaining.iter().partition(|&&j| lifting.hidden.iter().all(|row| row[j].is_zero()));
            if let Some(next) = lifting.easiest(&determined) {
                lifting.lift(next, lifting.grading()?, true)?;
            } else if let Some(circuit) = lifting.positive_circuit(&free)? {
                lifting.extend(circuit)?;
            } else {
                lifting.add_units(&free)?;
                break;
            }
            remaining.retain(|j| !lifting.variables.contains(j));
        }
        Ok(lifting)
    }

    /// The coordinate that the fewest moves would have to be turned round for.
    fn easiest(&self, coordinates: &[usize]) -> Option<usize> {
        let mut lowering = vec![0usize; self.columns];
        self.moves.iter().flatten().for_each(|&(j, x)| lowering[j] += usize::from(x > 0));
        coordinates.iter().copied().min_by_key(|&j| lowering[j])
    }

    /// A positive grading of the projection, and zero elsewhere.
    pub fn grading(&self) -> Result<Vec<i64>> {
        let rows = select(self.basis, &self.variables);
        let grading = lattice::positive_orthogonal(&rows, self.variables.len(), self.control)?;
        let mut weights = vec![0; self.columns];
        for (&j, weight) in self.variables.iter().zip(grading.iter().flatten()) {
            weights[j] = to_word(weight)?;
        }
        Ok(weights)
    }

    fn lift(&mut self, coordinate: usize, weights: Vec<i64>, is_graded: bool) -> Result<()> {
        let mut cost = vec![0; self.columns];
        cost[coordinate] = -1;
        // The caller's order of the coordinates tends to follow their structure, and to give small bases.
        self.variables.sort_unstable();
        let frame = Frame::new(&self.variables, weights, vec![cost]);
        let generators = std::mem::take(&mut self.moves);
        self.moves = Completion::new(&frame, is_graded, generators, self.control).groebner_basis()?;
        self.variables.push(coordinate);
        Ok(())
    }

    /// A minimal set of these coordinates with a positive relation on the hidden vectors, each with its
    /// coefficient, the smallest last.
    fn positive_circuit(&self, free: &[usize]) -> Result<Option<Vec<(usize, Int)>>> {
        let mut rows = select(&self.hidden, free);
        rows.push(vec![Int::ONE; free.len()]);
        let mut rhs = vec![Rat::ZERO; self.hidden.len()];
        rhs.push(Rat::ONE);
        let vertex = lp::feasible_point(&lp::columns_of(&rows, free.len()), &rhs, self.control)?;
        Ok(vertex.map(|vertex| {
            let content = Rat::content(&vertex);
            let support = free.iter().zip(&vertex).filter(|(_, y)| !y.is_zero());
            support.map(|(&j, y)| (j, y.over_content(&content))).sorted_by(|a, b| b.1.cmp(&a.1)).collect()
        }))
    }

    /// Adds the coordinates of a positive circuit. All but the last are independent on the hidden vectors,
    /// whose Hermite form makes each of them a unit; the last is then lifted.
    fn extend(&mut self, circuit: Vec<(usize, Int)>) -> Result<()> {
        let Some(((last, _), independent)) = circuit.split_last() else { return Ok(()) };
        let coordinates: Vec<usize> = independent.iter().map(|(j, _)| *j).collect();
        let (Hermite { rows: triangle, .. }, transform) = lattice::hermite_with_transform(
            &select(&self.hidden, &coordinates),
            coordinates.len(),
            self.control,
        )?;
        let mut units = lattice::product(&transform, &self.hidden, self.columns);
        self.hidden = units.split_off(coordinates.len());
        let pivots: Vec<Vector> = units.iter().map(|row| sparse(row)).try_collect()?;

        if triangle.iter().enumerate().all(|(i, row)| row[i].is_one()) {
            // Each new variable leads a move of its own and can be cleared from the others, which stay graded.
            self.clear(&coordinates, &pivots)?;
            self.lift(*last, self.grading()?, true)?;
            self.variables.splice(0..0, coordinates);
            self.moves.extend(pivots);
            return Ok(());
        }
        lattice::shorten(&mut units, self.control)?;
        self.moves.extend(pivots);
        for row in &units {
            self.moves.push(sparse(row)?);
        }
        self.variables.extend(circuit.iter().map(|(j, _)| j));
        let mut weights = self.grading()?;
        weights[*last] = 0;
        self.variables.pop();
        self.lift(*last, weights, false)
    }

    /// Makes the moves vanish on `coordinates`, on which `pivots` form the identity matrix.
    fn clear(&mut self, coordinates: &[usize], pivots: &[Vector]) -> Result<()> {
        let frame = Frame::new(&[], vec![0; self.columns], Vec::new());
        let mut vector = Accumulator::new(&frame);
        for entries in &mut self.moves {
            self.control.check()?;
            vector.set(entries, &[])?;
            for &(j, x) in entries.iter() {
                if let Some(i) = coordinates.iter().position(|&k| k == j) {
                    vector.add(-x, &pivots[i])?;
                }
            }
            *entries = vector.entries().collect();
        }
        Ok(())
    }

    /// By Gordan's theorem some hidden vector is positive on all the coordinates that are left. Its binomial
    /// makes them units, so that any basis of the hidden vectors completes the generators.
    fn add_units(&mut self, free: &[usize]) -> Result<()> {
        lattice::shorten(&mut self.hidden, self.control)?;
        let rows = select(&self.hidden, free);
        let equations = lattice::kernel(&rows, free.len(), self.control)?;
        let direction =
            lattice::positive_orthogonal(&equations, free.len(), self.control)?.unwrap_or_default();
        let scale = lattice::hermite(&rows, free.len(), self.control)?.order_of(&direction);
        let positive = free.iter().zip(&direction).map(|(&j, x)| Ok((j, to_word(&(x * &scale))?)));
        self.moves.push(positive.collect::<Result<_>>()?);
        for row in &self.hidden {
            self.moves.push(sparse(row)?);
        }
        Ok(())
    }
}

fn select(rows: &[Vec<Int>], columns: &[usize]) -> Vec<Vec<Int>> {
    rows.iter().map(|row| columns.iter().map(|&j| row[j].clone()).collect()).collect()
}

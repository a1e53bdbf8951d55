//! The normal forms of Hermite and Smith.
//!
//! Rows join the Hermite form one at a time, and the form is kept reduced, which bounds its entries
//! (Kannan and Bachem, 1979). The Smith form alternates Hermite forms of rows and of columns.

use super::{identity, subtract_row, transpose};
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::control::Control;

/// The canonical basis of a lattice: in echelon form, with positive pivots and the entries above a
/// pivot `d` in `0..d`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hermite {
    pub rows: Vec<Vec<Int>>,
    /// The column of each row's first nonzero entry.
    pub pivots: Vec<usize>,
}

/// `left * matrix * right` is diagonal, with the invariants and then zeros.
#[derive(Clone, Debug)]
pub struct Smith {
    /// Positive, each dividing the next; as many as the rank.
    pub invariants: Vec<Int>,
    pub left: Vec<Vec<Int>>,
    pub right: Vec<Vec<Int>>,
}

impl Hermite {
    /// The canonical representative of a vector modulo the lattice.
    pub fn reduce(&self, vector: &[Int]) -> Vec<Int> {
        self.divide(vector).1
    }

    /// The multiple of each row that [`Hermite::reduce`] takes off, and what is left.
    pub fn divide(&self, vector: &[Int]) -> (Vec<Int>, Vec<Int>) {
        let (mut quotients, mut vector) = (Vec::with_capacity(self.rows.len()), vector.to_vec());
        for (row, &pivot) in self.rows.iter().zip(&self.pivots) {
            let quotient = vector[pivot].div_rem_euclid(&row[pivot]).0;
            if !quotient.is_zero() {
                vector.iter_mut().zip(row).for_each(|(entry, x)| *entry -= &quotient * x);
            }
            quotients.push(quotient);
        }
        (quotients, vector)
    }

    pub fn contains(&self, vector: &[Int]) -> bool {
        self.reduce(vector).iter().all(Int::is_zero)
    }

    /// The least positive factor that takes a vector of the lattice's rational span into the lattice.
    pub fn order_of(&self, vector: &[Int]) -> Int {
        let (mut rest, mut order) = (vector.to_vec(), Int::ONE);
        for (row, &pivot) in self.rows.iter().zip(&self.pivots) {
            let gcd = row[pivot].gcd(&rest[pivot]);
            let [factor, quotient] = [&row[pivot], &rest[pivot]].map(|x| x.div_rem_euclid(&gcd).0);
            rest.iter_mut().zip(row).for_each(|(entry, x)| *entry = &*entry * &factor - &quotient * x);
            order *= factor;
        }
        order
    }

    /// Adds a vector to the lattice, with pivots among the first `columns` entries only. Returns what is left
    /// of it if those entries vanish.
    fn insert(&mut self, vector: Vec<Int>, columns: usize, control: &Control) -> Result<Option<Vec<Int>>> {
        let last = self.rows.len();
        self.rows.push(vector);
        let (mut start, mut changed) = (0, false);
        let rest = loop {
            control.check()?;
            let Some(column) = (start..columns).find(|&j| !self.rows[last][j].is_zero()) else {
                break self.rows.pop();
            };
            match self.pivots.binary_search(&column) {
                Ok(i) => {
                    let [row, new] = [i, last].map(|k| self.rows[k][column].clone());
                    if let Some(quotient) = new.div_exact(&row) {
                        subtract_row(&mut self.rows, last, &quotient, i);
                    } else {
                        gcd_step(&mut self.rows, [i, last], &row, &new);
                        changed = true;
                    }
                }
                Err(i) => {
                    if self.rows[last][column].is_negative() {
                        self.rows[last].iter_mut().for_each(|entry| *entry = -&*entry);
                    }
                    self.rows[i..].rotate_right(1);
                    self.pivots.insert(i, column);
                    changed = true;
                    break None;
                }
            }
            start = column + 1;
        };
        for i in (0..self.rows.len()).rev().filter(|_| changed) {
            control.check()?;
            for (k, &pivot) in self.pivots.iter().enumerate().skip(i + 1) {
                if !self.rows[i][pivot].is_zero() {
                    let quotient = self.rows[i][pivot].div_rem_euclid(&self.rows[k][pivot]).0;
                    subtract_row(&mut self.rows, i, &quotient, k);
                }
            }
        }
        Ok(rest)
    }
}

/// The unimodular operation on two rows that would turn entries `(a, b)` into `(gcd, 0)`.
fn gcd_step(rows: &mut [Vec<Int>], [first, second]: [usize; 2], a: &Int, b: &Int) {
    let (gcd, s, t) = a.extended_gcd(b);
    let [a, b] = [a, b].map(|x| x.div_rem_euclid(&gcd).0);
    for j in 0..rows[first].len() {
        let (x, y) = (&rows[first][j], &rows[second][j]);
        (rows[first][j], rows[second][j]) = (&s * x + &t * y, &a * y - &b * x);
    }
}

pub fn hermite(rows: &[Vec<Int>], columns: usize, control: &Control) -> Result<Hermite> {
    let mut form = Hermite::default();
    for row in rows {
        form.insert(row.clone(), columns, control)?;
    }
    Ok(form)
}

/// The Hermite form, and a unimodular matrix whose product with `rows` is that form followed by zero rows.
pub fn hermite_with_transform(
    rows: &[Vec<Int>],
    columns: usize,
    control: &Control,
) -> Result<(Hermite, Vec<Vec<Int>>)> {
    reserve_square(rows.len(), control)?;
    hermite_carrying(rows, identity(rows.len()), columns, control)
}

fn reserve_square(size: usize, control: &Control) -> Result<()> {
    Ok(control.reserve((size as f64).powi(2) * size_of::<Int>() as f64, "the change of basis")?)
}

/// Applies to `carried` the row operations that bring `rows` to Hermite form.
fn hermite_carrying(
    rows: &[Vec<Int>],
    carried: Vec<Vec<Int>>,
    columns: usize,
    control: &Control,
) -> Result<(Hermite, Vec<Vec<Int>>)> {
    let (mut form, mut relations) = (Hermite::default(), Vec::new());
    for (row, tail) in rows.iter().zip(carried) {
        relations.extend(form.insert(row.iter().cloned().chain(tail).collect(), columns, control)?);
    }
    let carried = form.rows.iter_mut().chain(&mut relations).map(|row| row.split_off(columns)).collect();
    Ok((form, carried))
}

pub fn smith(rows: &[Vec<Int>], columns: usize, control: &Control) -> Result<Smith> {
    reserve_square(rows.len().max(columns), control)?;
    // `sides[1]` is the transpose of the right factor; `side` says which acts on the rows of `matrix`.
    let mut sides = [identity(rows.len()), identity(columns)];
    let (mut matrix, mut side) = (rows.to_vec(), 0);
    let mut invariants: Vec<Int> = loop {
        let (height, width) = (matrix.len(), sides[1 - side].len());
        let (mut form, carried) =
            hermite_carrying(&matrix, std::mem::take(&mut sides[side]), width, control)?;
        sides[side] = carried;
        let is_diagonal =
            |(i, row): (usize, &Vec<Int>)| row.iter().enumerate().all(|(j, x)| i == j || x.is_zero());
        if form.rows.iter().enumerate().all(is_diagonal) {
            break form.rows.iter().enumerate().map(|(i, row)| row[i].clone()).collect();
        }
        form.rows.resize(height, vec![Int::ZERO; width]);
        (matrix, side) = (transpose(&form.rows, width), 1 - side);
    };
    let [mut left, mut right] = sides;
    for i in 0..invariants.len() {
        control.check()?;
        for j in i + 1..invariants.len() {
            let (a, b) = (invariants[i].clone(), invariants[j].clone());
            if b.div_exact(&a).is_none() {
                // Add column j to column i, take the gcd down that column, and clear what is left in row i.
                let (gcd, _, t) = a.extended_gcd(&b);
                subtract_row(&mut right, i, &-Int::ONE, j);
                gcd_step(&mut left, [i, j], &a, &b);
                subtract_row(&mut right, j, &(t * b.div_rem_euclid(&gcd).0), i);
                (invariants[i], invariants[j]) = (gcd, a.lcm(&b));
            }
        }
    }
    Ok(Smith { invariants, left, right: transpose(&right, columns) })
}

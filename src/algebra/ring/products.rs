//! Sums and products of matrices, which touch only their nonzero entries.

use itertools::{EitherOrBoth, Itertools, iproduct};

use super::element::by_squaring;
use super::matrix::map_column;
use super::{Column, Element, Matrix, Ring, add_degrees, subtract_degrees};
use crate::algebra::Result;
use crate::algebra::arith::{Int, Rat};
use crate::control::Control;

/// The nonzero entries of each column, with their rows.
type Sparse<T> = [Vec<(usize, T)>];

/// The sum of two columns, in which zeros may be left.
fn plus_column(a: &Column, b: &Column, control: &Control) -> Result<Column> {
    let sum = |pair: EitherOrBoth<&(usize, Element)>| match pair {
        EitherOrBoth::Both((i, a), (_, b)) => Ok((*i, a.plus(b, control)?)),
        EitherOrBoth::Left(entry) | EitherOrBoth::Right(entry) => Ok(entry.clone()),
    };
    a.iter().merge_join_by(b, |a, b| a.0.cmp(&b.0)).map(sum).collect()
}

impl Matrix {
    pub fn plus(&self, other: &Matrix, control: &Control) -> Result<Matrix> {
        self.require_fit(other, (self.height(), self.width()) == (other.height(), other.width()), "add")?;
        let column = |j: usize| plus_column(&self.sparse_columns()[j], &other.sparse_columns()[j], control);
        Ok(Matrix::by_columns(self.target(), self.source(), control, column)?
            .with_degree(self.degree().to_vec()))
    }

    /// Adds a multiple of some column to column `j`.
    pub fn add_to_column(
        &mut self,
        j: usize,
        factor: &Element,
        column: &Column,
        control: &Control,
    ) -> Result<()> {
        control.check()?;
        let multiple = map_column(column, |entry| entry.times(factor, control))?;
        self.set_column(j, plus_column(&self.sparse_columns()[j], &multiple, control)?);
        Ok(())
    }

    pub fn negate(&self, control: &Control) -> Result<Matrix> {
        self.map(|entry| entry.negate(control))
    }

    /// The multiple, whose degree rises by that of the factor.
    pub fn scale(&self, factor: &Element, control: &Control) -> Result<Matrix> {
        let degree = factor
            .degree()
            .map_or_else(|| self.degree().to_vec(), |degree| add_degrees(self.degree(), &degree));
        Ok(self.map(|entry| entry.times(factor, control))?.with_degree(degree))
    }

    /// The Kronecker product.
    pub fn tensor(&self, other: &Matrix, control: &Control) -> Result<Matrix> {
        let (target, source) =
            (self.target().tensor(other.target(), control)?, self.source().tensor(other.source(), control)?);
        let (height, width) = (other.height(), other.width());
        let column = |j: usize| {
            let pairs = iproduct!(&self.sparse_columns()[j / width], &other.sparse_columns()[j % width]);
            let product = |((i, a), (k, b)): (&(usize, Element), &(usize, Element))| {
                control.check()?;
                Ok((i * height + k, a.times(b, control)?))
            };
            pairs.map(product).collect()
        };
        Ok(Matrix::by_columns(&target, &source, control, column)?
            .with_degree(add_degrees(self.degree(), other.degree())))
    }

    /// The composition. If the inner modules differ by a shift, the product's degree makes up for it.
    pub fn times(&self, other: &Matrix, control: &Control) -> Result<Matrix> {
        self.require_fit(other, self.width() == other.height(), "multiply")?;
        let ring = self.ring();
        let mut shifts =
            self.source().degrees().iter().zip(other.target().degrees()).map(|(a, b)| subtract_degrees(a, b));
        let shift = shifts.all_equal_value().unwrap_or_else(|_| ring.zero_degree());
        let numbers = other.sparse_numbers().and_then(|right| Some([self.sparse_numbers()?, right]));
        let words = numbers.as_ref().and_then(|[left, right]| Some([words(left)?, words(right)?]));
        let product = if let Some([left, right]) = &words {
            let add = |sum: &mut i128, a: &i64, b: &i64| *sum += i128::from(*a) * i128::from(*b);
            self.product(other, [left, right], add, |sum| ring.number(sum.into(), control), control)
        } else if let Some([left, right]) = &numbers {
            let add = |sum: &mut Rat, a: &Rat, b: &Rat| *sum += a * b;
            self.product(other, [left, right], add, |sum| ring.number(sum, control), control)
        } else {
            let columns = [self.sparse_columns(), other.sparse_columns()];
            let add = |pairs: &mut Vec<_>, a, b| pairs.push((a, b));
            self.product(other, columns, add, |pairs| ring.dot(&pairs, control), control)
        };
        Ok(product?.with_degree(add_degrees(&add_degrees(self.degree(), other.degree()), &shift)))
    }

    /// The product, from some form of the entries of both factors. Each entry is gathered in an `S`.
    fn product<'a, T, S: Default + PartialEq>(
        &self,
        other: &Matrix,
        [left, right]: [&'a Sparse<T>; 2],
        add: impl Fn(&mut S, &'a T, &'a T),
        finish: impl Fn(S) -> Result<Element>,
        control: &Control,
    ) -> Result<Matrix> {
        let mut sums = (0..self.height()).map(|_| S::default()).collect_vec();
        Matrix::by_columns(self.target(), other.source(), control, |j| {
            for (k, b) in &right[j] {
                control.check()?;
                left[*k].iter().for_each(|(i, a)| add(&mut sums[*i], a, b));
            }
            let used = || right[j].iter().map(|(k, _)| &left[*k]);
            let rows = if used().map(Vec::len).sum::<usize>() < self.height() / 4 {
                used().flatten().map(|(i, _)| *i).sorted_unstable().collect_vec()
            } else {
                (0..self.height()).collect()
            };
            let reached = rows.into_iter().map(|i| (i, std::mem::take(&mut sums[i])));
            let entry = |(i, sum)| {
                control.check()?;
                Ok((i, finish(sum)?))
            };
            reached.filter(|(_, sum)| *sum != S::default()).map(entry).collect()
        })
    }

    pub fn pow(&self, exponent: &Int, control: &Control) -> Result<Matrix> {
        self.require_square()?;
        if exponent.is_negative() {
            return self.inverse(control)?.pow(&-exponent, control);
        }
        if exponent.is_zero() {
            return Matrix::identity(self.target(), control);
        }
        let height = |m: &Matrix| m.nonzero().map(Element::height).max().unwrap_or(0);
        by_squaring(self, exponent, |a, b| a.times(b, control), height, control)
    }
}

/// The entries as integers so small that no sum of their products overflows 128 bits.
fn words(columns: &Sparse<Rat>) -> Option<Vec<Vec<(usize, i64)>>> {
    let word = |(i, entry): &(usize, Rat)| {
        let is_small = entry.is_integer() && entry.numerator().bits() <= 40;
        Some((*i, entry.numerator().to_i64().filter(|_| is_small)?))
    };
    columns.iter().map(|column| column.iter().map(word).collect()).collect()
}

impl Ring {
    /// A sum of products, brought to normal form only once if there are no denominators.
    fn dot(&self, pairs: &[(&Element, &Element)], control: &Control) -> Result<Element> {
        if pairs.iter().any(|(a, b)| a.denominator().or(b.denominator()).is_some()) {
            return self
                .sum(pairs.iter().map(|(a, b)| a.times(b, control)).collect::<Result<Vec<_>>>()?, control);
        }
        let products = pairs.iter().map(|(a, b)| a.numerator().times(b.numerator(), control));
        self.element(self.flat().sum(products.collect::<Result<Vec<_>>>()?), control)
    }
}

//! Matrices, as maps between graded free modules.

use std::ops::Index;
use std::sync::Arc;

use itertools::iproduct;

use super::element::by_squaring;
use super::{Degree, Element, FreeModule, Ring, add_degrees, subtract_degrees};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::linalg::Dense;
use crate::algebra::{Error, Result};
use crate::control::Control;

/// Cheap to clone. The operands of an operation must lie over one ring; their shapes are checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix {
    target: FreeModule,
    source: FreeModule,
    /// What a homogeneous matrix adds to the degree of a vector.
    degree: Degree,
    entries: Arc<Vec<Element>>,
}

impl Matrix {
    /// From the entries row after row, as many as the two ranks ask for.
    pub fn new(target: &FreeModule, source: &FreeModule, entries: Vec<Element>) -> Matrix {
        debug_assert_eq!(entries.len(), target.rank() * source.rank());
        let degree = target.ring().zero_degree();
        Matrix { target: target.clone(), source: source.clone(), degree, entries: Arc::new(entries) }
    }

    pub fn from_fn(
        target: &FreeModule,
        source: &FreeModule,
        control: &Control,
        mut entry: impl FnMut(usize, usize) -> Result<Element>,
    ) -> Result<Matrix> {
        Matrix::reserve(target.rank(), source.rank(), control)?;
        let mut entries = Vec::with_capacity(target.rank() * source.rank());
        for (i, j) in iproduct!(0..target.rank(), 0..source.rank()) {
            control.check()?;
            entries.push(entry(i, j)?);
        }
        Ok(Matrix::new(target, source, entries))
    }

    /// Refuses a shape that could not fit in memory.
    pub fn reserve(height: usize, width: usize, control: &Control) -> Result<()> {
        FreeModule::reserve(height as f64 + width as f64, control)?;
        Ok(control.reserve(height as f64 * width as f64 * size_of::<Element>() as f64, "this matrix")?)
    }

    /// From the entries row after row. The target has degree zero, and the source is [inferred](Self::inferred).
    pub fn of_shape(ring: &Ring, height: usize, width: usize, entries: Vec<Element>) -> Matrix {
        Matrix::new(&FreeModule::of_rank(ring, height), &FreeModule::of_rank(ring, width), entries).inferred()
    }

    /// The matrix with one row, as that of the generators of an ideal.
    pub fn of_row(ring: &Ring, entries: Vec<Element>) -> Matrix {
        Matrix::of_shape(ring, 1, entries.len(), entries)
    }

    /// From columns as long as the target's rank. The source is [inferred](Self::inferred).
    pub fn of_columns(target: &FreeModule, columns: &[Vec<Element>]) -> Matrix {
        let entries = iproduct!(0..target.rank(), columns).map(|(i, column)| column[i].clone()).collect();
        Matrix::new(target, &FreeModule::of_rank(target.ring(), columns.len()), entries).inferred()
    }

    /// The same entries and target, with the degree of each column as that of the source's generator.
    pub fn inferred(self) -> Matrix {
        let degree = |j: usize| {
            let rows = self.column(j).zip(self.target.degrees());
            let degrees = rows.filter_map(|(entry, row)| Some(add_degrees(&entry.degree()?, row)));
            let top = degrees.reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect());
            top.map_or_else(|| self.ring().zero_degree(), |top| subtract_degrees(&top, &self.degree))
        };
        Matrix { source: FreeModule::new(self.ring(), (0..self.width()).map(degree).collect()), ..self }
    }

    /// The same entries between other modules of the same ranks.
    pub fn between(&self, target: &FreeModule, source: &FreeModule) -> Matrix {
        debug_assert_eq!(self.entries.len(), target.rank() * source.rank());
        Matrix { target: target.clone(), source: source.clone(), ..self.clone() }
    }

    pub fn with_degree(self, degree: Degree) -> Matrix {
        Matrix { degree, ..self }
    }

    /// `value` on the diagonal and zero elsewhere.
    pub fn scalar(
        target: &FreeModule,
        source: &FreeModule,
        value: &Element,
        control: &Control,
    ) -> Result<Matrix> {
        let zero = target.ring().zero();
        Matrix::from_fn(target, source, control, |i, j| Ok(if i == j { value } else { &zero }.clone()))
    }

    pub fn zero(target: &FreeModule, source: &FreeModule, control: &Control) -> Result<Matrix> {
        Matrix::scalar(target, source, &target.ring().zero(), control)
    }

    pub fn identity(module: &FreeModule, control: &Control) -> Result<Matrix> {
        Matrix::scalar(module, module, &module.ring().one(), control)
    }

    pub fn ring(&self) -> &Ring {
        self.target.ring()
    }

    pub fn target(&self) -> &FreeModule {
        &self.target
    }

    pub fn source(&self) -> &FreeModule {
        &self.source
    }

    pub fn degree(&self) -> &[i64] {
        &self.degree
    }

    pub fn height(&self) -> usize {
        self.target.rank()
    }

    pub fn width(&self) -> usize {
        self.source.rank()
    }

    /// Row after row.
    pub fn entries(&self) -> &[Element] {
        &self.entries
    }

    pub fn row(&self, i: usize) -> &[Element] {
        &self.entries[i * self.width()..][..self.width()]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Element]> + Clone {
        (0..self.height()).map(|i| self.row(i))
    }

    pub fn column(&self, j: usize) -> impl DoubleEndedIterator<Item = &Element> + ExactSizeIterator + Clone {
        (0..self.height()).map(move |i| &self[(i, j)])
    }

    /// Replaces an entry, in place unless the matrix is shared.
    pub fn set(&mut self, i: usize, j: usize, value: Element) {
        let width = self.width();
        Arc::make_mut(&mut self.entries)[i * width + j] = value;
    }

    pub fn is_zero(&self) -> bool {
        self.entries.iter().all(Element::is_zero)
    }

    pub fn is_homogeneous(&self) -> bool {
        let fits = |(i, j): (usize, usize)| {
            let wanted = || add_degrees(&self.source.degrees()[j], &self.degree);
            let reached = self[(i, j)].degree().map(|degree| add_degrees(&degree, &self.target.degrees()[i]));
            reached.is_none_or(|reached| reached == wanted() && self[(i, j)].is_homogeneous())
        };
        self.ring().is_graded() && iproduct!(0..self.height(), 0..self.width()).all(fits)
    }

    /// The entries as elements of the ground ring, if they all are and the ring has no relations on those.
    pub fn numbers(&self) -> Option<Dense<Rat>> {
        let faithful = self.ring().characteristic() == Int::from(self.ring().ground().characteristic());
        let numbers: Vec<Rat> = self.entries.iter().map(Element::as_number).collect::<Option<_>>()?;
        faithful.then(|| {
            Dense::from_fn(self.height(), self.width(), |i, j| numbers[i * self.width() + j].clone())
        })
    }

    pub(super) fn require_square(&self) -> Result<usize> {
        if self.height() != self.width() {
            return Err(Error::invalid(format!("expected a square matrix, but got a {} one", self.shape())));
        }
        Ok(self.height())
    }

    fn shape(&self) -> String {
        format!("{} by {}", self.height(), self.width())
    }

    pub(super) fn require_fit(&self, other: &Matrix, fits: bool, verb: &str) -> Result<()> {
        let misfit =
            || Error::invalid(format!("cannot {verb} a {} and a {} matrix", self.shape(), other.shape()));
        fits.then_some(()).ok_or_else(misfit)
    }

    /// The same modules with new entries from the same ring.
    pub fn map(&self, map: impl FnMut(&Element) -> Result<Element>) -> Result<Matrix> {
        Ok(Matrix { entries: Arc::new(self.entries.iter().map(map).collect::<Result<_>>()?), ..self.clone() })
    }

    /// Moves to another ring, given what becomes of degrees and entries.
    pub fn transport(
        &self,
        ring: &Ring,
        degree: impl Fn(&[i64]) -> Degree,
        entry: impl FnMut(&Element) -> Result<Element>,
    ) -> Result<Matrix> {
        let entries = self.entries.iter().map(entry).collect::<Result<_>>()?;
        let (target, source) =
            (self.target.map_degrees(ring, &degree), self.source.map_degrees(ring, &degree));
        Ok(Matrix::new(&target, &source, entries).with_degree(degree(&self.degree)))
    }

    /// The image over a ring that [receives](Ring::receives) this one's.
    pub fn promote(&self, ring: &Ring, control: &Control) -> Result<Matrix> {
        if self.ring() == ring {
            return Ok(self.clone());
        }
        self.transport(
            ring,
            |degree| ring.promote_degree(self.ring(), degree),
            |entry| entry.promote(ring, control),
        )
    }

    pub fn transpose(&self) -> Matrix {
        let entries =
            iproduct!(0..self.width(), 0..self.height()).map(|(j, i)| self[(i, j)].clone()).collect();
        Matrix::new(&self.source.dual(), &self.target.dual(), entries).with_degree(self.degree.clone())
    }

    /// The indices must be in range; they may repeat.
    pub fn submatrix(&self, rows: &[usize], columns: &[usize], control: &Control) -> Result<Matrix> {
        let (target, source) = (self.target.select(rows), self.source.select(columns));
        let part =
            Matrix::from_fn(&target, &source, control, |i, j| Ok(self[(rows[i], columns[j])].clone()))?;
        Ok(part.with_degree(self.degree.clone()))
    }

    pub fn columns(&self, columns: &[usize], control: &Control) -> Result<Matrix> {
        self.submatrix(&(0..self.height()).collect::<Vec<_>>(), columns, control)
    }

    /// This matrix with the others to its right.
    pub fn beside(&self, others: &[Matrix]) -> Result<Matrix> {
        others.iter().try_for_each(|other| {
            self.require_fit(other, self.height() == other.height(), "join the rows of")
        })?;
        let all = || std::iter::once(self).chain(others);
        let sources: Vec<_> =
            all().map(|m| m.source.shifted(&subtract_degrees(&m.degree, &self.degree))).collect();
        let entries = (0..self.height()).flat_map(|i| all().flat_map(move |m| m.row(i))).cloned().collect();
        let source = FreeModule::direct_sum(self.ring(), &sources);
        Ok(Matrix::new(&self.target, &source, entries).with_degree(self.degree.clone()))
    }

    /// This matrix with the others below it.
    pub fn above(&self, others: &[Matrix]) -> Result<Matrix> {
        others
            .iter()
            .try_for_each(|other| self.require_fit(other, self.width() == other.width(), "stack"))?;
        let all = || std::iter::once(self).chain(others);
        let targets: Vec<_> =
            all().map(|m| m.target.shifted(&subtract_degrees(&self.degree, &m.degree))).collect();
        let entries = all().flat_map(Matrix::entries).cloned().collect();
        let target = FreeModule::direct_sum(self.ring(), &targets);
        Ok(Matrix::new(&target, &self.source, entries).with_degree(self.degree.clone()))
    }

    pub fn direct_sum(&self, other: &Matrix, control: &Control) -> Result<Matrix> {
        let corner = |rows: &Matrix, columns: &Matrix| {
            Matrix::zero(&rows.target, &columns.source, control)
                .map(|zero| zero.with_degree(columns.degree.clone()))
        };
        let lower = corner(other, self)?.beside(std::slice::from_ref(other))?;
        self.beside(&[corner(self, other)?])?.above(&[lower])
    }

    /// The Kronecker product.
    pub fn tensor(&self, other: &Matrix, control: &Control) -> Result<Matrix> {
        let (target, source) =
            (self.target.tensor(&other.target, control)?, self.source.tensor(&other.source, control)?);
        let (height, width) = (other.height(), other.width());
        let entry = |i: usize, j: usize| {
            self[(i / height, j / width)].times(&other[(i % height, j % width)], control)
        };
        Ok(Matrix::from_fn(&target, &source, control, entry)?
            .with_degree(add_degrees(&self.degree, &other.degree)))
    }

    pub fn plus(&self, other: &Matrix, control: &Control) -> Result<Matrix> {
        self.require_fit(other, (self.height(), self.width()) == (other.height(), other.width()), "add")?;
        let sum = Matrix::from_fn(&self.target, &self.source, control, |i, j| {
            self[(i, j)].plus(&other[(i, j)], control)
        })?;
        Ok(sum.with_degree(self.degree.clone()))
    }

    pub fn negate(&self, control: &Control) -> Result<Matrix> {
        self.map(|entry| entry.negate(control))
    }

    /// The multiple, whose degree rises by that of the factor.
    pub fn scale(&self, factor: &Element, control: &Control) -> Result<Matrix> {
        let degree =
            factor.degree().map_or_else(|| self.degree.clone(), |degree| add_degrees(&self.degree, &degree));
        Ok(self.map(|entry| entry.times(factor, control))?.with_degree(degree))
    }

    /// The composition. If the inner modules differ by a shift, the product's degree makes up for it.
    pub fn times(&self, other: &Matrix, control: &Control) -> Result<Matrix> {
        self.require_fit(other, self.width() == other.height(), "multiply")?;
        let ring = self.ring();
        let mut shifts =
            self.source.degrees().iter().zip(other.target.degrees()).map(|(a, b)| subtract_degrees(a, b));
        let shift = itertools::Itertools::all_equal_value(&mut shifts).unwrap_or_else(|_| ring.zero_degree());
        let degree = add_degrees(&add_degrees(&self.degree, &other.degree), &shift);
        let nonzero: Vec<Vec<usize>> =
            self.rows().map(|row| (0..row.len()).filter(|&k| !row[k].is_zero()).collect()).collect();
        let (numbers, zero) = (self.numbers().zip(other.numbers().map(|m| m.transpose())), ring.zero());
        let words = numbers.as_ref().and_then(|(left, right)| words(left).zip(words(right)));
        let entry = |i: usize, j: usize| {
            if let Some((left, right)) = &words {
                let sum: i128 =
                    nonzero[i].iter().map(|&k| i128::from(left[(i, k)]) * i128::from(right[(j, k)])).sum();
                return ring.number(sum.into(), control);
            }
            if let Some((left, right)) = &numbers {
                return ring
                    .number(nonzero[i].iter().map(|&k| &left[(i, k)] * &right[(j, k)]).sum(), control);
            }
            let pairs =
                nonzero[i].iter().map(|&k| (&self[(i, k)], &other[(k, j)])).filter(|(_, b)| !b.is_zero());
            let pairs: Vec<_> = pairs.collect();
            if pairs.is_empty() { Ok(zero.clone()) } else { ring.dot(&pairs, control) }
        };
        Ok(Matrix::from_fn(&self.target, &other.source, control, entry)?.with_degree(degree))
    }

    pub fn pow(&self, exponent: &Int, control: &Control) -> Result<Matrix> {
        self.require_square()?;
        if exponent.is_negative() {
            return self.inverse(control)?.pow(&-exponent, control);
        }
        if exponent.is_zero() {
            return Matrix::identity(&self.target, control);
        }
        let height = |m: &Matrix| m.entries.iter().map(Element::height).max().unwrap_or(0);
        by_squaring(self, exponent, |a, b| a.times(b, control), height, control)
    }
}

/// The entries as integers so small that no sum of their products overflows 128 bits.
fn words(numbers: &Dense<Rat>) -> Option<Dense<i64>> {
    let is_small = |entry: &Rat| entry.is_integer() && entry.numerator().bits() <= 40;
    numbers
        .entries()
        .iter()
        .all(is_small)
        .then(|| numbers.map(|entry| entry.numerator().to_i64().unwrap_or_default()))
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

impl Index<(usize, usize)> for Matrix {
    type Output = Element;
    #[inline]
    fn index(&self, (i, j): (usize, usize)) -> &Element {
        &self.entries[i * self.width() + j]
    }
}

//! Matrices, as maps between graded free modules.
//!
//! Only the nonzero entries are stored, by columns, so most operations cost as much as there are of those.
//! Elimination and display write all entries out, and a shape too large for that is refused.

use std::ops::Index;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::{Degree, Element, FreeModule, Ring, add_degrees, subtract_degrees};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::linalg::Dense;
use crate::algebra::{Error, Result};
use crate::control::Control;

/// Entries with their rows, which increase.
pub type Column = Vec<(usize, Element)>;

/// Cheap to clone. The operands of an operation must lie over one ring; their shapes are checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Matrix {
    target: FreeModule,
    source: FreeModule,
    /// What a homogeneous matrix adds to the degree of a vector.
    degree: Degree,
    columns: Arc<Vec<Column>>,
    zero: Arc<Element>,
}

impl Matrix {
    /// From as many columns as the source's rank. Entries that are zero are dropped.
    pub fn sparse(target: &FreeModule, source: &FreeModule, mut columns: Vec<Column>) -> Matrix {
        debug_assert_eq!(columns.len(), source.rank());
        debug_assert!(columns.iter().all(|column| column.is_sorted_by(|a, b| a.0 < b.0)));
        columns.iter_mut().for_each(|column| column.retain(|(_, entry)| !entry.is_zero()));
        let (degree, zero) = (target.ring().zero_degree(), Arc::new(target.ring().zero()));
        Matrix { target: target.clone(), source: source.clone(), degree, columns: Arc::new(columns), zero }
    }

    /// From the entries row after row, as many as the two ranks ask for.
    pub fn new(target: &FreeModule, source: &FreeModule, entries: Vec<Element>) -> Matrix {
        debug_assert_eq!(entries.len(), target.rank() * source.rank());
        let mut columns = vec![Column::new(); source.rank()];
        for ((i, j), entry) in iproduct!(0..target.rank(), 0..source.rank()).zip(entries) {
            columns[j].extend((!entry.is_zero()).then_some((i, entry)));
        }
        Matrix::sparse(target, source, columns)
    }

    pub fn from_fn(
        target: &FreeModule,
        source: &FreeModule,
        control: &Control,
        mut entry: impl FnMut(usize, usize) -> Result<Element>,
    ) -> Result<Matrix> {
        Matrix::by_columns(target, source, control, |j| {
            let mut column = Column::new();
            for i in 0..target.rank() {
                control.check()?;
                column.extend(Some((i, entry(i, j)?)).filter(|(_, entry)| !entry.is_zero()));
            }
            Ok(column)
        })
    }

    /// From a function that gives each column.
    pub fn by_columns(
        target: &FreeModule,
        source: &FreeModule,
        control: &Control,
        mut column: impl FnMut(usize) -> Result<Column>,
    ) -> Result<Matrix> {
        Matrix::reserve(target.rank(), source.rank(), control)?;
        let columns = (0..source.rank()).map(|j| {
            control.check()?;
            column(j)
        });
        Ok(Matrix::sparse(target, source, columns.collect::<Result<_>>()?))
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

    /// The source is [inferred](Self::inferred).
    pub fn of_columns(target: &FreeModule, columns: Vec<Column>) -> Matrix {
        Matrix::sparse(target, &FreeModule::of_rank(target.ring(), columns.len()), columns).inferred()
    }

    /// The same entries and target, with the degree of each column as that of the source's generator.
    pub fn inferred(self) -> Matrix {
        let degree = |j: usize| {
            let degrees = self.columns[j]
                .iter()
                .filter_map(|(i, entry)| Some(add_degrees(&entry.degree()?, &self.target.degrees()[*i])));
            let top = degrees.reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| a.max(b)).collect());
            top.map_or_else(|| self.ring().zero_degree(), |top| subtract_degrees(&top, &self.degree))
        };
        Matrix { source: FreeModule::new(self.ring(), (0..self.width()).map(degree).collect()), ..self }
    }

    /// The same entries between other modules of the same ranks.
    pub fn between(&self, target: &FreeModule, source: &FreeModule) -> Matrix {
        debug_assert_eq!((self.height(), self.width()), (target.rank(), source.rank()));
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
        let column = |j: usize| Ok((j < target.rank()).then(|| (j, value.clone())).into_iter().collect());
        Matrix::by_columns(target, source, control, column)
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

    /// The nonzero entries of each column.
    pub fn sparse_columns(&self) -> &[Column] {
        &self.columns
    }

    /// The nonzero entries, column after column.
    pub fn nonzero(&self) -> impl Iterator<Item = &Element> {
        self.columns.iter().flatten().map(|(_, entry)| entry)
    }

    pub fn row(&self, i: usize) -> Vec<Element> {
        (0..self.width()).map(|j| self[(i, j)].clone()).collect()
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Vec<Element>> + Clone {
        let mut rests = self.columns.iter().map(|column| column.iter().peekable()).collect_vec();
        (0..self.height()).map(move |i| {
            let entries = rests.iter_mut().map(|rest| rest.next_if(|entry| entry.0 == i));
            entries.map(|entry| entry.map_or(&*self.zero, |entry| &entry.1).clone()).collect()
        })
    }

    pub fn column(&self, j: usize) -> impl DoubleEndedIterator<Item = &Element> + ExactSizeIterator + Clone {
        (0..self.height()).map(move |i| &self[(i, j)])
    }

    /// Replaces an entry, in place unless the matrix is shared.
    pub fn set(&mut self, i: usize, j: usize, value: Element) {
        let column = &mut Arc::make_mut(&mut self.columns)[j];
        match (place(column, i), value.is_zero()) {
            (Ok(k), false) => column[k].1 = value,
            (Ok(k), true) => drop(column.remove(k)),
            (Err(k), false) => column.insert(k, (i, value)),
            (Err(_), true) => {}
        }
    }

    /// Replaces a column, in place unless the matrix is shared.
    pub fn set_column(&mut self, j: usize, mut column: Column) {
        column.retain(|(_, entry)| !entry.is_zero());
        Arc::make_mut(&mut self.columns)[j] = column;
    }

    pub fn is_zero(&self) -> bool {
        self.columns.iter().all(Vec::is_empty)
    }

    pub fn is_homogeneous(&self) -> bool {
        let fits = |(column, degree): (&Column, &Degree)| {
            let wanted = add_degrees(degree, &self.degree);
            column.iter().all(|(i, entry)| {
                let reached = entry.degree().map(|degree| add_degrees(&degree, &self.target.degrees()[*i]));
                reached.is_none_or(|reached| reached == wanted && entry.is_homogeneous())
            })
        };
        self.ring().is_graded() && self.columns.iter().zip(self.source.degrees()).all(fits)
    }

    /// The entries as elements of the ground ring, if they all are and the ring has no relations on those.
    pub fn numbers(&self) -> Option<Dense<Rat>> {
        let columns = self.sparse_numbers()?;
        let mut numbers = Dense::zero(self.height(), self.width());
        for (j, column) in columns.into_iter().enumerate() {
            column.into_iter().for_each(|(i, number)| numbers[(i, j)] = number);
        }
        Some(numbers)
    }

    /// As [`Matrix::numbers`], for the nonzero entries of each column.
    pub(super) fn sparse_numbers(&self) -> Option<Vec<Vec<(usize, Rat)>>> {
        let numbers = |column: &Column| column.iter().map(|(i, f)| Some((*i, f.as_number()?))).collect();
        let faithful = self.ring().characteristic() == Int::from(self.ring().ground().characteristic());
        faithful.then(|| self.columns.iter().map(numbers).collect())?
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

    /// The same modules with new entries from the same ring. Zeros stay.
    pub fn map(&self, map: impl FnMut(&Element) -> Result<Element>) -> Result<Matrix> {
        Ok(self.map_between(&self.target, &self.source, map)?.with_degree(self.degree.clone()))
    }

    fn map_between(
        &self,
        target: &FreeModule,
        source: &FreeModule,
        mut map: impl FnMut(&Element) -> Result<Element>,
    ) -> Result<Matrix> {
        let columns = self.columns.iter().map(|column| map_column(column, &mut map));
        Ok(Matrix::sparse(target, source, columns.try_collect()?))
    }

    /// Moves to another ring, given what becomes of degrees and of nonzero entries.
    pub fn transport(
        &self,
        ring: &Ring,
        degree: impl Fn(&[i64]) -> Degree,
        entry: impl FnMut(&Element) -> Result<Element>,
    ) -> Result<Matrix> {
        let (target, source) =
            (self.target.map_degrees(ring, &degree), self.source.map_degrees(ring, &degree));
        Ok(self.map_between(&target, &source, entry)?.with_degree(degree(&self.degree)))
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
        let mut rows = vec![Column::new(); self.height()];
        for (j, column) in self.columns.iter().enumerate() {
            column.iter().for_each(|(i, entry)| rows[*i].push((j, entry.clone())));
        }
        Matrix::sparse(&self.source.dual(), &self.target.dual(), rows).with_degree(self.degree.clone())
    }

    /// The indices must be in range; they may repeat.
    pub fn submatrix(&self, rows: &[usize], columns: &[usize], control: &Control) -> Result<Matrix> {
        let places = rows.iter().copied().zip(0..).sorted_unstable().collect_vec();
        let column = |j: usize| {
            let old = &self.columns[columns[j]];
            if rows.len() <= 4 * old.len() {
                let entry = |(new, &i): (usize, &usize)| Some((new, old[place(old, i).ok()?].1.clone()));
                return Ok(rows.iter().enumerate().filter_map(entry).collect());
            }
            let copies = old.iter().flat_map(|(i, entry)| {
                let from = &places[places.partition_point(|(row, _)| row < i)..];
                from.iter().take_while(move |(row, _)| row == i).map(move |(_, new)| (*new, entry.clone()))
            });
            Ok(copies.sorted_unstable_by_key(|copy| copy.0).collect())
        };
        let (target, source) = (self.target.select(rows), self.source.select(columns));
        Ok(Matrix::by_columns(&target, &source, control, column)?.with_degree(self.degree.clone()))
    }

    pub fn columns(&self, columns: &[usize], control: &Control) -> Result<Matrix> {
        self.submatrix(&(0..self.height()).collect::<Vec<_>>(), columns, control)
    }

    /// The entries in the same order, column after column, between modules whose ranks have the same product.
    pub fn reshaped(&self, target: &FreeModule, source: &FreeModule) -> Matrix {
        let mut columns = vec![Column::new(); source.rank()];
        for (j, column) in self.columns.iter().enumerate() {
            for (i, entry) in column {
                let k = i + j * self.height();
                columns[k / target.rank()].push((k % target.rank(), entry.clone()));
            }
        }
        Matrix::sparse(target, source, columns)
    }

    /// This matrix with the others to its right.
    pub fn beside(&self, others: &[Matrix]) -> Result<Matrix> {
        others.iter().try_for_each(|other| {
            self.require_fit(other, self.height() == other.height(), "join the rows of")
        })?;
        let all = || std::iter::once(self).chain(others);
        let sources: Vec<_> =
            all().map(|m| m.source.shifted(&subtract_degrees(&m.degree, &self.degree))).collect();
        let columns = all().flat_map(Matrix::sparse_columns).cloned().collect();
        let source = FreeModule::direct_sum(self.ring(), &sources);
        Ok(Matrix::sparse(&self.target, &source, columns).with_degree(self.degree.clone()))
    }

    /// This matrix with the others below it.
    pub fn above(&self, others: &[Matrix]) -> Result<Matrix> {
        others
            .iter()
            .try_for_each(|other| self.require_fit(other, self.width() == other.width(), "stack"))?;
        let all = || std::iter::once(self).chain(others);
        let targets: Vec<_> =
            all().map(|m| m.target.shifted(&subtract_degrees(&self.degree, &m.degree))).collect();
        let (mut columns, mut top) = (vec![Column::new(); self.width()], 0);
        for m in all() {
            columns
                .iter_mut()
                .zip(m.sparse_columns())
                .for_each(|(column, part)| column.extend(lowered(part, top)));
            top += m.height();
        }
        let target = FreeModule::direct_sum(self.ring(), &targets);
        Ok(Matrix::sparse(&target, &self.source, columns).with_degree(self.degree.clone()))
    }

    /// This matrix and the others in blocks down the diagonal.
    pub fn direct_sum(&self, others: &[Matrix], control: &Control) -> Result<Matrix> {
        let all = || std::iter::once(self).chain(others);
        let sources =
            all().map(|m| m.source.shifted(&subtract_degrees(&m.degree, &self.degree))).collect_vec();
        let target = FreeModule::direct_sum(self.ring(), all().map(Matrix::target));
        let source = FreeModule::direct_sum(self.ring(), &sources);
        Matrix::reserve(target.rank(), source.rank(), control)?;
        let (mut columns, mut top) = (Vec::new(), 0);
        for m in all() {
            columns.extend(m.columns.iter().map(|column| lowered(column, top).collect()));
            top += m.height();
        }
        Ok(Matrix::sparse(&target, &source, columns).with_degree(self.degree.clone()))
    }
}

fn lowered(column: &Column, rows: usize) -> impl Iterator<Item = (usize, Element)> {
    column.iter().map(move |(i, entry)| (i + rows, entry.clone()))
}

/// The images of the entries, in the same rows.
pub fn map_column(column: &Column, mut map: impl FnMut(&Element) -> Result<Element>) -> Result<Column> {
    let mut images = Column::with_capacity(column.len());
    for (i, entry) in column {
        images.push((*i, map(entry)?));
    }
    Ok(images)
}

/// Where a row is in a column, or where it would be. It is found at once if there is no zero above it.
#[inline]
fn place(column: &Column, row: usize) -> std::result::Result<usize, usize> {
    match column.get(row) {
        Some((i, _)) if *i == row => Ok(row),
        _ => column.binary_search_by_key(&row, |entry| entry.0),
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = Element;
    #[inline]
    fn index(&self, (i, j): (usize, usize)) -> &Element {
        let column = &self.columns[j];
        place(column, i).map_or(&self.zero, |k| &column[k].1)
    }
}

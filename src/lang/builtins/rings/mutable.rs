//! Matrices whose entries can be changed.

use parking_lot::{RwLock, RwLockWriteGuard};

use super::element::promote;
use super::matrix::{array, grid, place, position, rows_text};
use crate::algebra::ring::{Element, FreeModule, Matrix};
use crate::lang::prelude::*;

types! {
    /// The class of matrices whose entries can be assigned.
    /// >>> M = mutableMatrix(ZZ, 1, 2); M_(0,1) = 7; M
    /// | 0 7 |
    MUTABLE_MATRIX = "MutableMatrix": THING;
}

struct Mutable(RwLock<Matrix>);

impl Mutable {
    fn matrix(&self) -> Matrix {
        self.0.read().clone()
    }
}

/// The rows or the columns of a mutable matrix.
struct Lines<'a> {
    matrix: RwLockWriteGuard<'a, Matrix>,
    are_rows: bool,
}

impl Lines<'_> {
    fn place(&self, index: &Value) -> Result<usize> {
        if self.are_rows {
            place(index, self.matrix.height(), "row")
        } else {
            place(index, self.matrix.width(), "column")
        }
    }

    fn get(&self, line: usize) -> Vec<Element> {
        if self.are_rows { self.matrix.row(line) } else { self.matrix.column(line).cloned().collect() }
    }

    fn set(&mut self, line: usize, entries: Vec<Element>) {
        if self.are_rows {
            entries.into_iter().enumerate().for_each(|(j, entry)| self.matrix.set(line, j, entry));
        } else {
            self.matrix.set_column(line, entries.into_iter().enumerate().collect());
        }
    }
}

impl Object for Mutable {
    fn base_class() -> &'static Type {
        &MUTABLE_MATRIX
    }

    fn class(&self) -> Type {
        MUTABLE_MATRIX.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        Ok(format!("mutableMatrix {}", rows_text(cx, &self.matrix())?))
    }

    fn net(&self, cx: &Cx) -> Result<Net> {
        grid(cx, &self.matrix(), false)
    }

    fn tex(&self, cx: &Cx) -> Result<String> {
        array(cx, &self.matrix())
    }

    fn json(&self, cx: &Cx) -> Result<Value> {
        cx.call("entries", &[self.matrix().into()])
    }
}

builtins! {
    /// A matrix whose entries can be assigned: a copy of a matrix, or a zero one over a ring.
    /// >>> M = mutableMatrix {{1, 2}}; M_(0,0) = 5; matrix M
    /// | 5 2 |
    fn "mutableMatrix"(_, m: Matrix; Dense => _dense: bool = true) -> Mutable {
        let [target, source] = [m.height(), m.width()].map(|rank| FreeModule::of_rank(m.ring(), rank));
        Mutable(m.between(&target, &source).with_degree(m.ring().zero_degree()).into())
    }
    fn "matrix"(_, m: &Mutable) -> Matrix { m.matrix().inferred() }
    fn "ring"(_, m: &Mutable) -> Value { m.matrix().ring().into() }
    fn "numrows"(_, m: &Mutable) -> usize { m.0.read().height() }
    fn "numcols"(_, m: &Mutable) -> usize { m.0.read().width() }
    fn "_"(_, m: &Mutable, indices: &[Value] as SEQUENCE) -> Element {
        let matrix = m.0.read();
        matrix[position(&matrix, indices)?].clone()
    }
    internal "(_,=)"(cx, m: &Mutable, indices: &[Value] as SEQUENCE, value: &Value) -> Element {
        let ring = m.0.read().ring().clone();
        let entry = promote(cx, value, &ring)?;
        let mut matrix = m.0.write();
        let (i, j) = position(&matrix, indices)?;
        matrix.set(i, j, entry.clone());
        entry
    }
    // Moves some rows, or columns, to other places.
    internal "moveLines"(_, m: &Mutable, are_rows: bool, from: &[Value], to: &[Value]) -> () {
        let mut lines = Lines { matrix: m.0.write(), are_rows };
        let moves = from.iter().zip(to).map(|(from, to)| Ok((lines.get(lines.place(from)?), lines.place(to)?)));
        moves.collect::<Result<Vec<_>>>()?.into_iter().for_each(|(entries, to)| lines.set(to, entries));
    }
    // Adds a multiple of a row, or a column, to another; with no other, the multiple replaces it.
    internal "combineLines"(cx, m: &Mutable, are_rows: bool, line: &Value, factor: &Value, other: &Value) -> () {
        let ring = m.0.read().ring().clone();
        let factor = promote(cx, factor, &ring)?;
        let mut lines = Lines { matrix: m.0.write(), are_rows };
        let (line, control) = (lines.place(line)?, &cx.control);
        let entries: crate::algebra::Result<_> = if other.is_null() {
            lines.get(line).iter().map(|a| a.times(&factor, control)).collect()
        } else {
            let pairs = lines.get(line).into_iter().zip(lines.get(lines.place(other)?));
            pairs.map(|(a, b)| if b.is_zero() { Ok(a) } else { a.plus(&b.times(&factor, control)?, control) }).collect()
        };
        lines.set(line, entries?);
    }
}

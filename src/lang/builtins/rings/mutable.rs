//! Matrices whose entries can be changed.

use parking_lot::RwLock;

use super::element::promote;
use super::matrix::{array, grid, position, rows_text};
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
}

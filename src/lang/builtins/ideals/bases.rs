//! Gröbner bases as values, and division by them.

use std::sync::Arc;

use itertools::Itertools;

use super::ideal::{Bound, IDEAL, IdealValue};
use crate::algebra::monomial::{Block, Monomial, Order};
use crate::algebra::presented::Submodule;
use crate::algebra::ring::{Element, Matrix};
use crate::lang::builtins::rings::{MATRIX, common_ring};
use crate::lang::prelude::*;

types! {
    /// The class of the results of `gb`. `gens G` has the elements, and `%` and `//` divide by them.
    /// >>> R = QQ[x,y]; class gb ideal x
    /// GroebnerBasis
    GROEBNER_BASIS = "GroebnerBasis": HASH_TABLE;
}

/// Of the columns of a matrix. It is computed when it is first needed.
pub struct GroebnerBasis {
    pub span: Submodule,
    degree_limit: Option<i64>,
    /// For a basis that the user vouches for, its elements in terms of other generators.
    change: Option<Matrix>,
}

impl GroebnerBasis {
    pub fn new(span: Submodule) -> Self {
        GroebnerBasis { span, degree_limit: None, change: None }
    }

    /// The basis of a matrix, which keeps it in its cache.
    pub fn of_matrix(matrix: &Value) -> Result<Arc<Self>> {
        match cache_of(matrix).and_then(|cache| cache.get(&Value::symbol("gb"))) {
            Some(known) => known.to(),
            None => Ok(GroebnerBasis::new(Submodule::new(matrix.to()?)).attach(matrix)),
        }
    }

    /// Makes this the basis of a matrix.
    pub(super) fn attach(self, matrix: &Value) -> Arc<Self> {
        let shared = Arc::new(self);
        if let Some(cache) = cache_of(matrix) {
            cache.insert(Value::symbol("gb"), shared.clone().into());
        }
        shared
    }

    /// The matrix over the basis's ring, if it has the basis's height; an element stands for a scalar matrix.
    fn dividend(&self, cx: &Cx, value: &Value) -> Result<Matrix> {
        let generators = self.span.generators();
        let matrix = if value.is(&MATRIX) {
            value.to()?
        } else {
            let f: Element = value.to()?;
            let target = generators.target().map_degrees(f.ring(), |_| f.ring().zero_degree());
            Matrix::scalar(&target, &target, &f, &cx.control)?.inferred()
        };
        if common_ring(cx, [matrix.ring(), generators.ring()])? != *generators.ring() {
            return Err(Error::new("the divisor lies in a smaller ring").hint("move it with `sub`"));
        }
        if matrix.height() != generators.height() {
            bail!(
                "expected matrices with as many rows, but got {} and {}",
                matrix.height(),
                generators.height()
            );
        }
        Ok(matrix.promote(generators.ring(), &cx.control)?)
    }

    fn quotient(&self, cx: &Cx, matrix: &Matrix) -> Result<Matrix> {
        let quotient = self.span.quotient(matrix, &cx.control)?;
        Ok(self
            .change
            .as_ref()
            .map_or(Ok(quotient.clone()), |change| change.times(&quotient, &cx.control))?)
    }
}

fn cache_of(matrix: &Value) -> Option<&Entries> {
    matrix.object()?.cache()?.table().entries()
}

impl Object for GroebnerBasis {
    fn base_class() -> &'static Type {
        &GROEBNER_BASIS
    }

    fn class(&self) -> Type {
        GROEBNER_BASIS.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        let status = self.degree_limit.map_or("done".into(), |limit| format!("done up to degree {limit}"));
        Ok(format!("GroebnerBasis[status: {status}; elements: {}]", self.span.basis(&cx.control)?.width()))
    }
}

/// The basis itself, or that of a matrix.
fn divisor(value: &Value) -> Result<Arc<GroebnerBasis>> {
    if value.is(&GROEBNER_BASIS) { value.to() } else { GroebnerBasis::of_matrix(value) }
}

builtins! {
    /// The reduced Gröbner basis of an ideal, or of the columns of a matrix, in the order of the ring.
    /// With `DegreeLimit => d` only its part up to degree d is computed.
    /// >>> R = QQ[x,y]; entries gens gb ideal(x^2 - y, x*y - 1)
    /// {{y^2-x, x*y-1, x^2-y}}
    fn "gb"(cx, generators: &Value as IDEAL | MATRIX; DegreeLimit => limit: Bound = Bound(None),
        ChangeMatrix => _change: bool = false, Syzygies => _syzygies: bool = false,
        Hilbert => _series: Option<&Value> = None,
        Strategy => _strategy: Option<&Value> = None,
        Algorithm => _algorithm: Option<&Value> = None) -> Arc<GroebnerBasis> {
        let matrix = generators.downcast().map_or(generators, IdealValue::matrix);
        let basis = match limit.0 {
            None => GroebnerBasis::of_matrix(matrix)?,
            Some(degree) => {
                let span = Submodule::truncated(matrix.to()?, degree);
                Arc::new(GroebnerBasis { degree_limit: Some(degree), ..GroebnerBasis::new(span) })
            }
        };
        basis.span.basis(&cx.control)?;
        basis
    }
    /// Declares that the columns of a matrix are a Gröbner basis, without checking it.
    /// `ChangeMatrix` expresses them in other generators, in terms of which `//` then answers.
    /// >>> R = QQ[x,y]; x^3 % forceGB matrix {{x^2 - y}}
    /// x*y
    fn "forceGB"(cx, matrix: &Value as MATRIX; ChangeMatrix => change: Option<Matrix> = None) -> Arc<GroebnerBasis> {
        let columns: Matrix = matrix.to()?;
        if change.as_ref().is_some_and(|change| change.width() != columns.width()) {
            bail!("expected a change matrix with one column for each element of the basis");
        }
        let change = change.map(|change| change.promote(columns.ring(), &cx.control)).transpose()?;
        let basis = GroebnerBasis { change, ..GroebnerBasis::new(Submodule::of_basis(columns)) };
        if basis.change.is_some() { Arc::new(basis) } else { basis.attach(matrix) }
    }
    fn "generators"(cx, basis: &GroebnerBasis) -> Matrix { basis.span.basis(&cx.control)? }
    internal "originalGenerators"(_, basis: &GroebnerBasis) -> Matrix { basis.span.generators().clone() }
    /// The normal form of each column modulo the columns of the divisor.
    /// >>> R = QQ[x,y]; entries(matrix {{x^2 + y}} % matrix {{x}})
    /// {{y}}
    fn "%"(cx, a: &Value as MATRIX | RING_ELEMENT | NUMBER, b: &Value as MATRIX | GROEBNER_BASIS) -> Value {
        let basis = divisor(b)?;
        let remainder = basis.span.remainder(&basis.dividend(cx, a)?, &cx.control)?;
        if !a.is(&MATRIX) && (remainder.height(), remainder.width()) == (1, 1) { remainder[(0, 0)].clone().into() } else { remainder.into() }
    }
    /// A matrix `q` with `f == g*q + f % g`. It writes the members of an ideal in terms of the generators.
    /// >>> R = QQ[x,y]; entries((x^2 + y^3) // matrix {{x, y}})
    /// {{x}, {y^2}}
    fn "//"(cx, a: &Value as MATRIX | RING_ELEMENT | NUMBER, b: &Value as MATRIX | GROEBNER_BASIS) -> Matrix {
        let basis = divisor(b)?;
        basis.quotient(cx, &basis.dividend(cx, a)?)?
    }
    /// The columns that are free of the variables which the first `n` blocks of the monomial order weigh.
    /// Applied to a Gröbner basis, it eliminates those variables.
    /// >>> R = QQ[t,x,y, MonomialOrder => Eliminate 1]; entries selectInSubring(1, gens gb ideal(x - t^2, y - t^3))
    /// {{x^3-y^2}}
    fn "selectInSubring"(cx, blocks: usize, matrix: Matrix) -> Matrix {
        let order = matrix.ring().flat().order();
        let is_inside = |f: &Element| f.numerator().leading_monomial().is_none_or(|m| is_unseen(order, blocks, m));
        matrix.columns(&(0..matrix.width()).filter(|&j| matrix.column(j).all(is_inside)).collect_vec(), &cx.control)?
    }
}

/// Whether the first blocks of an order do not tell a monomial from 1.
fn is_unseen(order: &Order, blocks: usize, monomial: &Monomial) -> bool {
    let first = &order.blocks()[..blocks.min(order.blocks().len())];
    let taken: usize = first.iter().map(Block::width).sum();
    let is_weightless =
        |block: &Block| !matches!(block, Block::Weights(weights) if monomial.weighted_degree(weights) != 0);
    monomial.support().all(|v| v >= taken) && first.iter().all(is_weightless)
}

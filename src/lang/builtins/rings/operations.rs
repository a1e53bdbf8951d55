//! Arithmetic with matrices. A scalar that meets a matrix stands for its multiple of the identity.

use super::blocks::scalar_matrix;
use super::element::{common_ring, different_rings};
use crate::algebra::ring::{Element, Matrix, Ring};
use crate::lang::prelude::*;

pub(super) fn promote_matrix(cx: &Cx, matrix: &Matrix, ring: &Ring) -> Result<Matrix> {
    if !ring.receives(matrix.ring()) {
        return Err(different_rings(cx, ring, matrix.ring()));
    }
    Ok(matrix.promote(ring, &cx.control)?)
}

/// Two matrices over their common ring.
pub(super) fn pair(cx: &Cx, a: &Matrix, b: &Matrix) -> Result<(Matrix, Matrix)> {
    let ring = common_ring(cx, [a.ring(), b.ring()])?;
    Ok((a.promote(&ring, &cx.control)?, b.promote(&ring, &cx.control)?))
}

fn with_scalar(cx: &Cx, m: &Matrix, scalar: &Element) -> Result<(Matrix, Element)> {
    let ring = common_ring(cx, [m.ring(), scalar.ring()])?;
    Ok((m.promote(&ring, &cx.control)?, scalar.promote(&ring, &cx.control)?))
}

fn add_scalar(cx: &Cx, m: &Matrix, scalar: &Element) -> Result<Matrix> {
    let (m, scalar) = with_scalar(cx, m, scalar)?;
    Ok(m.plus(&scalar_matrix(cx, m.target(), m.source(), &scalar)?, &cx.control)?)
}

fn scale(cx: &Cx, m: &Matrix, scalar: &Element) -> Result<Matrix> {
    let (m, scalar) = with_scalar(cx, m, scalar)?;
    Ok(m.scale(&scalar, &cx.control)?)
}

fn equals_scalar(cx: &Cx, m: &Matrix, scalar: &Element) -> Result<bool> {
    if scalar.is_zero() {
        return Ok(m.is_zero());
    }
    Ok(m.height() == m.width() && add_scalar(cx, m, &scalar.negate(&cx.control)?)?.is_zero())
}

builtins! {
    fn "+"(cx, a: Matrix, b: Matrix) -> Matrix {
        let (a, b) = pair(cx, &a, &b)?;
        a.plus(&b, &cx.control)?
    }
    fn "+"(cx, m: Matrix, scalar: Element as RING_ELEMENT | NUMBER) -> Matrix { add_scalar(cx, &m, &scalar)? }
    fn "+"(cx, scalar: Element as RING_ELEMENT | NUMBER, m: Matrix) -> Matrix { add_scalar(cx, &m, &scalar)? }
    fn "-"(cx, m: Matrix) -> Matrix { m.negate(&cx.control)? }
    fn "-"(cx, a: Matrix, b: Matrix) -> Matrix {
        let (a, b) = pair(cx, &a, &b)?;
        a.plus(&b.negate(&cx.control)?, &cx.control)?
    }
    fn "-"(cx, m: Matrix, scalar: Element as RING_ELEMENT | NUMBER) -> Matrix {
        add_scalar(cx, &m, &scalar.negate(&cx.control)?)?
    }
    fn "-"(cx, scalar: Element as RING_ELEMENT | NUMBER, m: Matrix) -> Matrix {
        add_scalar(cx, &m.negate(&cx.control)?, &scalar)?
    }
    fn "*"(cx, a: Matrix, b: Matrix) -> Matrix {
        let (a, b) = pair(cx, &a, &b)?;
        a.times(&b, &cx.control)?
    }
    fn "*"(cx, m: Matrix, scalar: Element as RING_ELEMENT | NUMBER) -> Matrix { scale(cx, &m, &scalar)? }
    fn "*"(cx, scalar: Element as RING_ELEMENT | NUMBER, m: Matrix) -> Matrix { scale(cx, &m, &scalar)? }
    fn "^"(cx, m: Matrix, exponent: Int) -> Matrix { m.pow(&exponent, &cx.control)? }
    fn "=="(cx, a: Matrix, b: Matrix) -> bool {
        let (a, b) = pair(cx, &a, &b)?;
        (a.target(), a.source(), a.sparse_columns()) == (b.target(), b.source(), b.sparse_columns())
    }
    fn "=="(cx, m: Matrix, scalar: Element as RING_ELEMENT | NUMBER) -> bool { equals_scalar(cx, &m, &scalar)? }
    fn "=="(cx, scalar: Element as RING_ELEMENT | NUMBER, m: Matrix) -> bool { equals_scalar(cx, &m, &scalar)? }

    fn "|"(cx, a: Matrix, b: Matrix) -> Matrix {
        let (a, b) = pair(cx, &a, &b)?;
        a.beside(&[b])?
    }
    fn "||"(cx, a: Matrix, b: Matrix) -> Matrix {
        let (a, b) = pair(cx, &a, &b)?;
        a.above(&[b])?
    }
    internal "blockDiagonal"(cx, first: Matrix, others: Vec<Matrix>) -> Matrix {
        let ring = common_ring(cx, std::iter::once(&first).chain(&others).map(Matrix::ring))?;
        let others = others.iter().map(|m| promote_matrix(cx, m, &ring)).collect::<Result<Vec<_>>>()?;
        promote_matrix(cx, &first, &ring)?.direct_sum(&others, &cx.control)?
    }
    fn "**"(cx, a: Matrix, b: Matrix) -> Matrix {
        let (a, b) = pair(cx, &a, &b)?;
        a.tensor(&b, &cx.control)?
    }
    fn "promote"(cx, m: Matrix, ring: Ring) -> Matrix { promote_matrix(cx, &m, &ring)? }
}

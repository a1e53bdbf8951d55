//! Determinants, ranks, inverses and normal forms of matrices.

use super::operations::pair;
use crate::algebra::lattice;
use crate::algebra::presented::integer;
use crate::algebra::ring::{Element, FreeModule, Matrix, Ring};
use crate::lang::prelude::*;

/// `(D, P, Q)` with `D = P * m * Q` diagonal, each entry dividing the next.
fn smith(cx: &Cx, m: &Matrix) -> Result<(Matrix, Matrix, Matrix)> {
    let rows: Vec<Vec<Int>> = m.rows().map(|row| row.iter().map(integer).collect()).collect();
    let form = lattice::smith(&rows, m.width(), &cx.control)?;
    let square = |rows: &[Vec<Int>]| {
        let module = FreeModule::of_rank(&Ring::integers(), rows.len());
        Matrix::from_fn(&module, &module, &cx.control, |i, j| {
            m.ring().number(rows[i][j].clone().into(), &cx.control)
        })
    };
    let (left, right) = (square(&form.left)?, square(&form.right)?);
    Ok((left.times(m, &cx.control)?.times(&right, &cx.control)?, left, right))
}

builtins! {
    /// The determinant of a square matrix.
    /// >>> R = QQ[a..d]; determinant matrix {{a, b}, {c, d}}
    /// -b*c+a*d
    fn "determinant"(cx, m: Matrix; Strategy => _strategy: Option<&Value> = None) -> Element { m.determinant(&cx.control)? }
    /// The rank of a module, or that of a matrix over the field of fractions of its ring.
    /// >>> R = QQ[x,y]; rank matrix {{x, y}, {x^2, x*y}}
    /// 1
    fn "rank"(cx, m: Matrix) -> usize { m.rank(&cx.control)? }
    /// The inverse of a matrix whose determinant is a unit.
    /// >>> inverse matrix {{2, 1}, {1, 1}}
    /// | 1  -1 |
    /// | -1 2  |
    fn "inverse"(cx, m: Matrix) -> Matrix {
        m.inverse(&cx.control).map_err(|error| match error {
            crate::algebra::Error::Invalid(_) if !m.ring().is_field() && m.height() == m.width() => {
                Error::from(error).hint("inverse sub(M, frac ring M) inverts M over the field of fractions")
            }
            _ => error.into(),
        })?
    }
    /// The matrix of all minors of one size.
    /// >>> exteriorPower(2, matrix {{1, 2, 3}, {4, 5, 7}})
    /// | -3 -5 -1 |
    fn "exteriorPower"(cx, size: usize, m: Matrix; Strategy => _strategy: Option<&Value> = None) -> Matrix {
        m.exterior_power(size, &cx.control)?
    }
    fn "exteriorPower"(cx, size: usize, module: FreeModule) -> FreeModule {
        module.products(&crate::algebra::ring::subsets(module.rank(), size, &cx.control)?)
    }
    /// The Pfaffian of a skew-symmetric matrix, whose square is the determinant.
    /// >>> R = QQ[a..f]; pfaffian genericSkewMatrix(R, 4)
    /// c*d-b*e+a*f
    fn "pfaffian"(cx, m: Matrix) -> Element {
        m.pfaffians(m.height(), &cx.control)?.pop().unwrap_or_else(|| m.ring().zero())
    }
    /// The reduced row echelon form of a matrix over a field.
    /// >>> reducedRowEchelonForm matrix(QQ, {{2, 4}, {1, 2}})
    /// | 1 2 |
    /// | 0 0 |
    fn "reducedRowEchelonForm"(cx, m: Matrix) -> Matrix { m.echelon(&cx.control)?.0 }
    internal "pivotColumns"(cx, m: Matrix) -> Vec<usize> { m.pivots(&cx.control)? }
    internal "exactSolution"(cx, a: Matrix, b: Matrix) -> Option<Matrix> {
        let (a, b) = pair(cx, &a, &b)?;
        a.solve(&b, &cx.control)?
    }
    internal "integerSmithForm"(cx, m: Matrix) -> (Matrix, Matrix, Matrix) { smith(cx, &m)? }
    /// The partial derivatives of the entries of a row: one row for each variable.
    /// >>> R = QQ[x,y]; jacobian matrix {{x*y, x^2}}
    /// {1} | y 2*x |
    /// {1} | x 0   |
    fn "jacobian"(cx, m: Matrix) -> Matrix { m.jacobian(&cx.control)? }
}

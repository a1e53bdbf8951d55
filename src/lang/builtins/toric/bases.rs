//! Markov, Gröbner and Graver bases of integer matrices.

use itertools::Itertools;

use crate::algebra::arith::Int;
use crate::algebra::binomial::{self, Vector};
use crate::algebra::poly::Poly;
use crate::algebra::presented::Ideal;
use crate::algebra::ring::{Column, Element, FreeModule, Matrix, Ring};
use crate::algebra::{ideal as flat, lattice};
use crate::lang::prelude::*;

builtins! {
    /// A Markov basis, as rows: moves that connect any two non-negative integer vectors `u` with the same `A*u`.
    /// It is minimal if there are finitely many such `u`. With `InputType => "lattice"`, the rows of the matrix
    /// span the lattice of moves.
    /// >>> entries toricMarkov matrix {{1,1,1}, {0,1,2}}
    /// {{1, -2, 1}}
    fn "toricMarkov"(cx, a: Matrix; InputType => input: Option<&str> = None) -> Matrix {
        as_rows(cx, &markov(cx, &a, input)?, a.width())?
    }
    /// The toric ideal of a matrix, on the binomials of a Markov basis.
    /// >>> toricMarkov(matrix {{1,1,1}, {0,1,2}}, QQ[x,y,z])
    /// ideal(-y^2+x*z)
    fn "toricMarkov"(cx, a: Matrix, ring: Ring; InputType => input: Option<&str> = None) -> Ideal {
        check_variables(&ring, a.width())?;
        let mut ideal = flat::Ideal::new(ring.flat(), binomials(&ring, &markov(cx, &a, input)?)?);
        if ideal.grading(&cx.control)?.is_some() {
            ideal = ideal.known_minimal();
        }
        Ideal::from_flat(&ring, ideal, &cx.control)?
    }
    /// The reduced Gröbner basis of the toric ideal, as rows whose positive parts lead. The order compares by
    /// `Weights`, a list or a list of lists, and then by degree and reverse lexicographic order.
    /// >>> entries toricGroebner(matrix {{1,1,1}, {0,1,2}}, Weights => {1,0,0})
    /// {{1, -2, 1}}
    fn "toricGroebner"(cx, a: Matrix; Weights => weights: Option<&Value> = None) -> Matrix {
        as_rows(cx, &groebner(cx, &a, weights)?, a.width())?
    }
    fn "toricGroebner"(cx, a: Matrix, ring: Ring; Weights => weights: Option<&Value> = None) -> Ideal {
        check_variables(&ring, a.width())?;
        as_ideal(cx, &groebner(cx, &a, weights)?, &ring)?
    }
    /// The Graver basis, as rows: the integer solutions of `A*u = 0` that are no sum of two others with the
    /// same signs, one of each pair `u, -u`.
    /// >>> entries toricGraver matrix {{1,1,2}}
    /// {{1, -1, 0}, {0, 2, -1}, {1, 1, -1}, {2, 0, -1}}
    fn "toricGraver"(cx, a: Matrix) -> Matrix {
        as_rows(cx, &binomial::graver_basis(&kernel(cx, &a)?, a.width(), &cx.control)?, a.width())?
    }
    fn "toricGraver"(cx, a: Matrix, ring: Ring) -> Ideal {
        check_variables(&ring, a.width())?;
        as_ideal(cx, &binomial::graver_basis(&kernel(cx, &a)?, a.width(), &cx.control)?, &ring)?
    }
    /// The ideal with a binomial for each row: the monomial of its positive part less that of its negative part.
    /// >>> toBinomial(matrix {{2,-1,-1}}, QQ[x,y,z])
    /// ideal(x^2-y*z)
    fn "toBinomial"(cx, moves: Matrix, ring: Ring) -> Ideal {
        check_variables(&ring, moves.width())?;
        let vectors: Vec<Vector> = integer_rows(&moves)?.iter().map(|row| binomial::sparse(row)).try_collect()?;
        as_ideal(cx, &vectors, &ring)?
    }
}

fn integer_rows(matrix: &Matrix) -> Result<Vec<Vec<Int>>> {
    let integer = |entry: &Element| match entry.as_number() {
        Some(number) if number.is_integer() && entry.ring().ground().characteristic() == 0 => {
            Ok(number.numerator().clone())
        }
        _ => bail!("expected a matrix of integers"),
    };
    matrix.rows().map(|row| row.iter().map(integer).collect()).collect()
}

fn kernel(cx: &Cx, a: &Matrix) -> Result<Vec<Vec<Int>>> {
    Ok(lattice::kernel(&integer_rows(a)?, a.width(), &cx.control)?)
}

fn markov(cx: &Cx, a: &Matrix, input: Option<&str>) -> Result<Vec<Vector>> {
    let lattice = match input {
        None => kernel(cx, a)?,
        Some("lattice") => integer_rows(a)?,
        Some(other) => bail!("expected InputType to be \"lattice\" or null, but got \"{other}\""),
    };
    Ok(binomial::markov_basis(&lattice, a.width(), &cx.control)?)
}

fn groebner(cx: &Cx, a: &Matrix, weights: Option<&Value>) -> Result<Vec<Vector>> {
    let rows = |weights: &Value| weights.to::<Vec<Int>>().map(|row| vec![row]).or_else(|_| weights.to());
    let costs: Vec<Vec<Int>> = weights.map_or(Ok(Vec::new()), rows)?;
    if costs.iter().any(|row| row.len() != a.width()) {
        bail!("expected {} weights, one for each column", a.width())
    }
    Ok(binomial::groebner_basis(&kernel(cx, a)?, a.width(), &costs, &cx.control)?)
}

fn as_rows(cx: &Cx, vectors: &[Vector], columns: usize) -> Result<Matrix> {
    Matrix::reserve(vectors.len(), columns, &cx.control)?;
    let integers = Ring::integers();
    let mut entries = vec![Column::new(); columns];
    for (i, vector) in vectors.iter().enumerate() {
        for &(j, x) in vector {
            entries[j].push((i, integers.number(x.into(), &cx.control)?));
        }
    }
    let [target, source] = [vectors.len(), columns].map(|rank| FreeModule::of_rank(&integers, rank));
    Ok(Matrix::sparse(&target, &source, entries))
}

fn check_variables(ring: &Ring, columns: usize) -> Result<()> {
    if ring.generator_count() < columns {
        bail!("expected a ring with at least {columns} variables, one for each column")
    }
    Ok(())
}

fn binomials(ring: &Ring, vectors: &[Vector]) -> Result<Vec<Poly>> {
    Ok(vectors.iter().map(|vector| binomial::binomial(ring.flat(), vector)).try_collect()?)
}

fn as_ideal(cx: &Cx, vectors: &[Vector], ring: &Ring) -> Result<Ideal> {
    let elements = binomials(ring, vectors)?.into_iter().map(|f| ring.element(f, &cx.control));
    Ok(Ideal::new(ring, elements.try_collect()?))
}

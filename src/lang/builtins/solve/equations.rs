//! Solutions, roots and eigenvalues. A float in the input stands for its exact value.

use itertools::Itertools;
use num_complex::Complex64;

use crate::algebra::arith::Rat;
use crate::algebra::linalg::Dense;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::ring::{Element, Kind, Matrix, Ring};
use crate::algebra::{factor, ideal as flat, presented::Ideal, solve};
use crate::lang::prelude::*;

builtins! {
    /// The distinct points of a zero-dimensional ideal that have their coordinates in `QQ`, `RR` or `CC`, in
    /// lexicographic order. Their number is exact, and each float is one of the two next to the true value.
    /// >>> QQ[x,y]; I = ideal(x^2 - y, x^2 + y^2 - 1); solutions(I, RR)
    /// {{-.786151, .618034}, {.786151, .618034}}
    /// >>> solutions(ideal(4*x^3 - x^2, y - 2), QQ)
    /// {{0, 2}, {1/4, 2}}
    fn "solutions"(cx, ideal: Ideal, field: Ring) -> Value {
        let is_real = !matches!(field.kind(), Kind::Complex);
        let equations = equations(&ideal, is_real)?;
        let points = || solve::parametrise(&equations, &cx.control);
        match field.kind() {
            Kind::Rationals => points()?.rational_points(&cx.control)?.into(),
            Kind::Reals => points()?.real_points(&cx.control)?.into(),
            Kind::Complex => {
                let mut points = points()?.complex_points(&cx.control)?;
                if imaginary_unit(ideal.ring())?.is_some() {
                    points.retain_mut(|point| point.pop() == Some(Complex64::I));
                }
                points.into()
            }
            _ => bail!("expected QQ, RR or CC as the field of the solutions"),
        }
    }

    /// The complex roots of a polynomial in one variable, by real and then imaginary part. Each is listed as
    /// often as its multiplicity, or once with `Unique => true`.
    /// >>> QQ[t]; roots((t - 1)^2 * (t^2 + 2))
    /// {-1.41421*ii, 1.41421*ii, 1, 1}
    fn "roots"(cx, f: Element; Precision => precision: i64 = -1, Unique => unique: bool = false) -> Vec<Complex64> {
        if precision > f64::MANTISSA_DIGITS.into() {
            bail!("roots are machine floats, which have {} bits of precision", f64::MANTISSA_DIGITS)
        }
        let parts = real_and_imaginary(f.numerator(), imaginary_unit(f.ring())?);
        let variable = match parts.iter().flat_map(Poly::support).dedup().at_most_one() {
            Ok(variable) if f.ring().relations().len() == f.ring().scalars().len() => variable.unwrap_or(0),
            _ => bail!("expected a polynomial in one variable"),
        };
        cx.control.reserve((f.numerator().degree() as f64).powi(2), "the distances between these roots")?;
        let [re, im] = parts.map(|part| factor::dense(&part, variable));
        let roots = solve::roots(&re, &im, &cx.control)?;
        if unique { roots.into_iter().map(|(root, _)| root).collect() } else { repeated(roots) }
    }

    internal "listOfEigenvalues"(cx, matrix: Matrix, hermitian: bool) -> Vec<Value> {
        let [re, im] = numbers(&matrix, hermitian)?;
        let values = repeated(solve::eigenvalues(&re, &im, &cx.control)?);
        values.into_iter().map(|z| number(z, hermitian)).collect()
    }

    internal "listOfEigenpairs"(cx, matrix: Matrix, hermitian: bool) -> Vec<(Value, Vec<Value>)> {
        let [re, im] = numbers(&matrix, hermitian)?;
        if !im.entries().iter().all(Rat::is_zero) {
            bail!("eigenvectors of a matrix with non-real entries are not supported")
        }
        let pair = |(value, vector): (Complex64, Vec<Complex64>)| {
            (number(value, hermitian), vector.into_iter().map(|z| number(z, hermitian)).collect())
        };
        solve::eigenvectors(&re, &cx.control)?.into_iter().map(pair).collect()
    }
}

fn number(z: Complex64, is_real: bool) -> Value {
    if is_real { z.re.into() } else { z.into() }
}

fn repeated(roots: Vec<(Complex64, u32)>) -> Vec<Complex64> {
    roots
        .into_iter()
        .flat_map(|(root, multiplicity)| std::iter::repeat_n(root, multiplicity as usize))
        .collect()
}

/// The flat variable that stands for `ii`, if there is one. Fails unless the coefficients are complex numbers.
fn imaginary_unit(ring: &Ring) -> Result<Option<usize>> {
    let is_complex = ring.tower().any(|base| matches!(base.kind(), Kind::Complex));
    if ring.characteristic().is_zero()
        && !ring.is_laurent()
        && ring.scalars().len() == usize::from(is_complex)
    {
        Ok(ring.scalars().next())
    } else {
        bail!("expected polynomials with coefficients in ZZ, QQ, RR or CC")
    }
}

fn real_and_imaginary(f: &Poly, unit: Option<usize>) -> [Poly; 2] {
    match unit {
        Some(i) => [f.filter(|term| term.monomial.exponent(i) == 0), f.derivative(i)],
        None => [f.clone(), f.ring().zero()],
    }
}

/// The ideal over QQ. With complex coefficients, real points solve the real and the imaginary parts, and
/// otherwise `ii` stays as the last variable.
fn equations(ideal: &Ideal, is_real: bool) -> Result<flat::Ideal> {
    let (ring, unit) = (ideal.ring(), imaginary_unit(ideal.ring())?);
    if ring.ground() == Ground::Rationals {
        return Ok(ideal.flat()?.clone());
    }
    let mut equations =
        ideal.generators().iter().map(Element::numerator).chain(ring.relations()).cloned().collect_vec();
    let mut variables = ring.flat().variables();
    if let Some(i) = unit.filter(|_| is_real) {
        equations.retain(|f| f.degree_in(i) < 2);
        equations = equations.iter().flat_map(|f| real_and_imaginary(f, unit)).collect();
        variables = i;
    }
    let target = PolyRing::grevlex(Ground::Rationals, variables);
    Ok(flat::Ideal::new(&target, equations.into_iter().map(|f| Poly::from_terms(&target, f.into_terms()))))
}

/// The real and the imaginary part of a square matrix of numbers.
fn numbers(matrix: &Matrix, hermitian: bool) -> Result<[Dense<Rat>; 2]> {
    let (n, unit) = (matrix.height(), imaginary_unit(matrix.ring())?);
    if matrix.width() != n {
        bail!("expected a square matrix")
    } else if matrix.nonzero().flat_map(|entry| entry.numerator().support()).any(|v| Some(v) != unit) {
        bail!("expected a matrix of numbers")
    }
    let part = |k: usize, i: usize, j: usize| {
        real_and_imaginary(matrix[(i, j)].numerator(), unit)[k].coefficient(&Monomial::one())
    };
    // A Hermitian matrix is read from its upper triangle, as rounding may have spoilt its symmetry.
    Ok([
        Dense::from_fn(n, n, |i, j| if hermitian { part(0, i.min(j), i.max(j)) } else { part(0, i, j) }),
        Dense::from_fn(n, n, |i, j| {
            if hermitian { part(1, i.min(j), i.max(j)) * Rat::from(j.cmp(&i) as i32) } else { part(1, i, j) }
        }),
    ])
}

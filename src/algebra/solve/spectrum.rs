//! Roots with their multiplicities, eigenvalues and eigenvectors, from exact input.
//!
//! Complex input is a pair of its real and its imaginary part. Results come in order of real and then of
//! imaginary part, and are as accurate as the points of a [`Parametrisation`].

use itertools::Itertools;
use num_complex::Complex64;

use super::Parametrisation;
use super::ball::Ball;
use super::isolate::Polynomial;
use super::parametrisation::{Functions, cleared, compare, univariate};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::factor::{self, SimpleExtension};
use crate::algebra::linalg::Dense;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// The roots of `re + i * im`, whose coefficients are listed from the constant on.
pub fn roots(re: &[Rat], im: &[Rat], control: &Control) -> Result<Vec<(Complex64, u32)>> {
    let (re, im) = (univariate(re), univariate(im));
    if re.is_zero() && im.is_zero() {
        return Err(Error::invalid("expected a nonzero polynomial"));
    }
    let mut roots = Vec::new();
    for (parts, multiplicity) in square_free_parts(&re, &im, control)? {
        if parts[1].is_zero() {
            let points = with_values(&parts[0], &[], control)?;
            roots.extend(points.iter().map(|point| (point[0], multiplicity)));
            continue;
        }
        let integers = cleared(&parts.map(|f| factor::dense(&f, 0)));
        let coefficients =
            integers[0].iter().cloned().zip_longest(integers[1].clone()).map(|pair| pair.or_default());
        let [zero, one] = [Int::ZERO, Int::ONE].map(|n| Ball::from(&n));
        let functions = Functions {
            polynomial: Polynomial::new(coefficients.map(|(re, im)| Ball::exact(re, im)).collect()),
            denominator: vec![one.clone()],
            numerators: vec![vec![zero, one]],
        };
        for root in functions.polynomial.roots(control)? {
            roots.push((functions.at(root, false, control)?[0], multiplicity));
        }
    }
    roots.sort_by(|a, b| compare(&a.0, &b.0));
    Ok(roots)
}

/// Coprime square-free factors of `re + i * im`.
fn square_free_parts(re: &Poly, im: &Poly, control: &Control) -> Result<Vec<([Poly; 2], u32)>> {
    if im.is_zero() {
        return Ok(factor::square_free(re, control)?
            .factors
            .into_iter()
            .map(|(f, e)| ([f, im.clone()], e))
            .collect());
    }
    let norm = re.pow(2, control)? + im.pow(2, control)?;
    if factor::gcd(&norm, &norm.derivative(0), control)?.is_constant() {
        return Ok(vec![([re.clone(), im.clone()], 1)]);
    }
    let ring = PolyRing::grevlex(Ground::Rationals, 2);
    let field = SimpleExtension::new(&(ring.monomial(Monomial::power(1, 2)) + ring.one()), control)?;
    let f = re.in_ring(&ring) + im.in_ring(&ring).times(&ring.variable(1), control)?;
    let parts = |g: &Poly| [g.filter(|term| term.monomial.exponent(1) == 0), g.derivative(1)];
    Ok(field.factor(&f, control)?.1.iter().map(|(g, multiplicity)| (parts(g), *multiplicity)).collect())
}

/// Each root of `f`, followed by the values there of the polynomials over the first of them that is not zero.
fn with_values(f: &Poly, polynomials: &[Vec<Rat>], control: &Control) -> Result<Vec<Vec<Complex64>>> {
    let values = cleared(polynomials);
    let denominator = values.iter().find(|g| !g.iter().all(Int::is_zero)).cloned().unwrap_or(vec![Int::ONE]);
    let root = std::iter::once(Int::ZERO).chain(denominator.iter().cloned()).collect();
    let polynomial = cleared(&[factor::dense(f, 0)]).concat();
    Parametrisation { polynomial, denominator, numerators: [vec![root], values].concat() }
        .complex_points(control)
}

/// The eigenvalues of `re + i * im`.
pub fn eigenvalues(re: &Dense<Rat>, im: &Dense<Rat>, control: &Control) -> Result<Vec<(Complex64, u32)>> {
    // The characteristic polynomial of `re + y * im` is interpolated at `y = i`.
    let nodes = if im.entries().iter().all(Rat::is_zero) { 0..1 } else { 0..re.height() as i64 + 1 };
    let mut parts = [0; 2].map(|_| vec![Rat::ZERO; re.height() + 1]);
    for y in nodes.clone() {
        let weight = nodes.clone().filter(|&k| k != y).fold([Rat::ONE, Rat::ZERO], |[a, b], k| {
            let (k, gap) = (Rat::from(k), Rat::from(y - k));
            [-(&a * &k + &b) / &gap, (a - b * k) / gap]
        });
        let matrix = Dense::from_fn(re.height(), re.width(), |i, j| &re[(i, j)] + &im[(i, j)] * Rat::from(y));
        let polynomial = matrix.characteristic_polynomial(Ground::Rationals, control)?;
        for (part, weight) in parts.iter_mut().zip(weight) {
            part.iter_mut().zip(&polynomial).for_each(|(sum, c)| *sum += c * &weight);
        }
    }
    roots(&parts[0], &parts[1], control)
}

/// Each eigenvalue as often as it is a root, with a unit eigenvector. Those of one eigenvalue are orthogonal,
/// and are repeated if there are too few.
///
/// If an irreducible `q` kills `w`, then `(q(A) - q(λ)) / (A - λ) w` is an eigenvector for each root `λ`.
pub fn eigenvectors(matrix: &Dense<Rat>, control: &Control) -> Result<Vec<(Complex64, Vec<Complex64>)>> {
    let (n, field, mut pairs) = (matrix.height(), Ground::Rationals, Vec::new());
    let characteristic = univariate(&matrix.characteristic_polynomial(field, control)?);
    for (q, multiplicity) in factor::factor(&characteristic, control)?.factors {
        let coefficients = factor::dense(&q, 0);
        let unit = |j: usize| (0..n).map(|i| Rat::from(u32::from(i == j))).collect_vec();
        let killed = if coefficients.len() > n {
            Dense::from_rows(n, [unit(0)])
        } else {
            let columns: Vec<_> =
                (0..n).map(|j| horner(matrix, &coefficients, &unit(j), control)).try_collect()?;
            Dense::from_fn(n, n, |i, j| columns[j][0][i].clone()).kernel(field, control)?
        };
        let (mut spanned, mut families) = (Vec::new(), Vec::new());
        for w in killed.rows() {
            let with_w = || Dense::from_rows(n, spanned.iter().cloned().chain([w.to_vec()]));
            if spanned.len() < killed.height() && with_w().rank(field, control)? > spanned.len() {
                let terms = horner(matrix, &coefficients, w, control)?.split_off(1);
                let entries =
                    (0..n).map(|i| terms.iter().map(|term| term[i].clone()).collect()).collect_vec();
                families.push(with_values(&q, &entries, control)?);
                spanned.extend(terms);
            }
        }
        for k in 0..coefficients.len() - 1 {
            let space = orthonormal(families.iter().map(|points| points[k][1..].to_vec()));
            pairs.extend(
                space.into_iter().cycle().take(multiplicity as usize).map(|v| (families[0][k][0], v)),
            );
        }
    }
    pairs.sort_by(|a, b| compare(&a.0, &b.0));
    Ok(pairs)
}

/// The stages of Horner's rule for `q(A) w`, from the result back to the leading term.
fn horner(matrix: &Dense<Rat>, q: &[Rat], w: &[Rat], control: &Control) -> Result<Vec<Vec<Rat>>> {
    let mut stages = vec![vec![Rat::ZERO; w.len()]; q.len() + 1];
    for (k, c) in q.iter().enumerate().rev() {
        control.check()?;
        let entry = |(row, x): (&[Rat], &Rat)| {
            row.iter().zip(&stages[k + 1]).map(|(a, b)| a * b).sum::<Rat>() + c * x
        };
        stages[k] = matrix.rows().zip(w).map(entry).collect();
    }
    stages.pop();
    Ok(stages)
}

/// The process of Gram and Schmidt.
fn orthonormal(vectors: impl Iterator<Item = Vec<Complex64>>) -> Vec<Vec<Complex64>> {
    let mut basis = Vec::<Vec<Complex64>>::new();
    for mut v in vectors {
        for u in &basis {
            let projection: Complex64 = u.iter().zip(&v).map(|(a, b)| a.conj() * b).sum();
            v.iter_mut().zip(u).for_each(|(x, a)| *x -= projection * a);
        }
        let length = v.iter().fold(0.0, |length: f64, x| length.hypot(x.norm()));
        basis.push(v.iter().map(|x| x / length).collect());
    }
    basis
}

use itertools::Itertools;
use num_complex::Complex64;

use super::*;
use crate::algebra::arith::{Int, Rat};
use crate::algebra::factor::dense;
use crate::algebra::ideal::Ideal;
use crate::algebra::linalg::{Dense, word_primes};
use crate::algebra::poly::{Ground, PolyRing};
use crate::control::Control;

fn solved(variables: usize, equations: &str) -> Parametrisation {
    let ring = PolyRing::grevlex(Ground::Rationals, variables);
    parametrise(&Ideal::new(&ring, ring.parse_list(equations)), &Control::unlimited()).unwrap()
}

#[test]
fn points_are_recovered_from_their_ideal() {
    let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::unlimited());
    for round in 0..30 {
        let ring = PolyRing::grevlex(Ground::Rationals, 1 + round % 3);
        let mut point =
            || (0..ring.variables()).map(|_| Rat::new(rng.i32(-3..4).into(), 4.into())).collect_vec();
        let points = (0..1 + round % 5).map(|_| point()).sorted().dedup().collect_vec();
        let primary = |(k, point): (usize, &Vec<Rat>)| {
            let power = |(v, c): (usize, &Rat)| {
                (ring.variable(v) - ring.constant(c.clone()))
                    .pow(1 + u64::from((k + v + round) % 4 == 0), &control)
            };
            Ideal::new(&ring, point.iter().enumerate().map(power).map(Result::unwrap))
        };
        let ideal =
            Ideal::intersect_all(&ring, &points.iter().enumerate().map(primary).collect_vec(), &control)
                .unwrap();
        let found = parametrise(&ideal, &control).unwrap();
        assert_eq!(found.rational_points(&control).unwrap(), points);
        assert_eq!(
            found.real_points(&control).unwrap(),
            points.iter().map(|p| p.iter().map(Rat::to_f64).collect_vec()).collect_vec()
        );
    }
}

#[test]
fn real_points_are_counted_exactly() {
    let (control, tiny) = (Control::unlimited(), format!("1/{}", Int::new(10).pow(60)));
    let unlucky: Int = word_primes().take(3).map(|field| Int::from(field.characteristic())).product();
    for (equations, real, complex) in [
        (format!("x0^2-2*x0+1+{tiny}, x1-x0"), 0, 2),
        (format!("x0^2-2*x0+1-{tiny}, x1-x0"), 2, 2),
        (format!("x1^2-{unlucky}, x0^2-x1"), 2, 4),
        ("x0^2+x1^2-1, x1-1".into(), 1, 1),
        ("x0, x0-1".into(), 0, 0),
        ("x1^30-2000000*x1^2+4000*x1-2, x0".into(), 4, 30),
    ] {
        let found = solved(2, &equations);
        assert_eq!(
            (found.real_points(&control).unwrap().len(), found.complex_points(&control).unwrap().len()),
            (real, complex)
        );
    }
}

#[test]
fn a_wrong_candidate_is_refused() {
    let (ring, control) = (PolyRing::grevlex(Ground::Rationals, 2), Control::unlimited());
    let found = solved(2, "x0^2-x1, x0^2+x1^3-1");
    assert_eq!(found.solves(&ring.parse_list("x1^3+x1-1"), &control), Ok(true));
    assert_eq!(found.solves(&ring.parse_list("x1^3+x1-2"), &control), Ok(false));
}

#[test]
fn ill_conditioned_roots_come_out_exactly() {
    let (ring, control) = (PolyRing::grevlex(Ground::Rationals, 1), Control::unlimited());
    let factors = (1..=40)
        .map(|k| ring.parse(&format!("x0-{k}")))
        .chain(ring.parse_list("x0^2+4, x0^2+4, x0"))
        .collect_vec();
    let found = roots(&dense(&ring.product(&factors, &control).unwrap(), 0), &[], &control).unwrap();
    let first =
        [(-2.0, 2), (0.0, 1), (2.0, 2)].map(|(y, multiplicity)| (Complex64::new(0.0, y), multiplicity));
    assert_eq!(found, first.into_iter().chain((1..=40).map(|k| (f64::from(k).into(), 1))).collect_vec());
}

#[test]
fn complex_triangular_matrices_have_their_diagonals_as_eigenvalues() {
    let matrix = |rows: [[i32; 3]; 3]| Dense::from_rows(3, rows.map(|row| row.map(Rat::from)));
    for (last, expected) in [(3, vec![((1.0, 2.0), 2), ((3.0, 2.0), 1)]), (1, vec![((1.0, 2.0), 3)])] {
        let (re, im) =
            (matrix([[1, 5, 7], [0, 1, 4], [0, 0, last]]), matrix([[2, 1, 0], [0, 2, 9], [0, 0, 2]]));
        let found = eigenvalues(&re, &im, &Control::unlimited()).unwrap();
        assert_eq!(found.iter().map(|(z, e)| ((z.re, z.im), *e)).collect_vec(), expected);
    }
}

#[test]
fn eigenvectors_are_stretched_by_their_eigenvalues() {
    let (mut rng, control) = (fastrand::Rng::with_seed(2), Control::unlimited());
    for round in 0..30 {
        // Two equal blocks make every eigenvalue multiple.
        let (size, copies) = (1 + round % 4, 1 + round % 3 / 2);
        let block = Dense::from_fn(size, size, |_, _| Rat::from(rng.i32(-1..2)));
        let entry = |i, j| if i / size == j / size { block[(i % size, j % size)].clone() } else { Rat::ZERO };
        let matrix = Dense::from_fn(size * copies, size * copies, entry);
        let pairs = eigenvectors(&matrix, &control).unwrap();
        assert_eq!(pairs.len(), matrix.height());
        for (value, vector) in pairs {
            assert!((vector.iter().map(Complex64::norm_sqr).sum::<f64>() - 1.0).abs() < 1e-12);
            for (row, x) in matrix.rows().zip(&vector) {
                assert!(
                    (row.iter().zip(&vector).map(|(a, y)| y * a.to_f64()).sum::<Complex64>() - value * x)
                        .norm()
                        < 1e-12
                );
            }
        }
    }
}

use itertools::Itertools;

use super::*;
use crate::algebra::groebner::{self, Hints};
use crate::algebra::lattice::tests::random_matrix;
use crate::algebra::monomial::Order;
use crate::algebra::poly::Ground;

fn dense(vector: &Vector, columns: usize) -> Vec<i64> {
    (0..columns).map(|j| vector.iter().find(|(k, _)| *k == j).map_or(0, |(_, x)| *x)).collect()
}

/// A lattice of any kind: graded or not, saturated or not.
fn random_lattice(columns: usize, rng: &mut fastrand::Rng) -> Vec<Vec<Int>> {
    let mut rows = random_matrix(rng.usize(0..4), columns, 2, rng);
    if rng.bool() {
        let weights: Vec<Int> = (0..columns).map(|j| if j == 0 { 1 } else { rng.i64(0..3) }.into()).collect();
        for row in &mut rows {
            row[0] = -lattice::dot(&row[1..], &weights[1..]);
        }
    }
    rows
}

/// The lattice ideal as the saturation of a basis, by eliminating an inverse of the product of all variables.
fn by_elimination(ring: &PolyRing, rows: &[Vec<Int>], control: &Control) -> Vec<Poly> {
    let n = ring.variables();
    let large = ring.with_order(Order::elimination(1, &vec![1; n + 1]));
    let shifted = |row: &Vec<Int>| binomial(ring, &sparse(row).unwrap()).unwrap().rename(&large, |v| v + 1);
    let mut generators = rows.iter().map(shifted).collect_vec();
    generators.push(large.monomial(Monomial::from_exponents(vec![1; n + 1])) - large.one());
    let basis = groebner::basis(&large, &generators, &Hints::default(), control).unwrap();
    basis.elements().iter().filter(|f| f.degree_in(0) == 0).map(|f| f.rename(ring, |v| v - 1)).collect()
}

#[test]
fn markov_and_groebner_bases_agree_with_elimination() {
    let (mut rng, control) = (fastrand::Rng::with_seed(3), Control::unlimited());
    for round in 0..200 {
        let n = rng.usize(2..6);
        let order = [Order::grevlex(n), Order::lex(n), Order::elimination(1, &vec![2; n])][round % 3].clone();
        let ring = PolyRing::new(Ground::Rationals, order);
        let rows = random_lattice(n, &mut rng);
        let reduced = |generators: &[Poly]| {
            let basis = groebner::basis(&ring, generators, &Hints::default(), &control).unwrap();
            basis.elements().iter().map(Poly::monic).sorted_by(Poly::compare).collect_vec()
        };
        let expected = reduced(&by_elimination(&ring, &rows, &control));
        let markov = lattice_ideal(&ring, &rows, &control).unwrap();
        assert_eq!(reduced(&markov), expected, "{rows:?}");
        let basis = lattice_groebner(&ring, &rows, &control).unwrap();
        assert_eq!(basis.into_iter().sorted_by(Poly::compare).collect_vec(), expected, "{rows:?}");
        if let Some(weights) = lattice::positive_grading(&ring, &expected, &control).unwrap() {
            let minimal = groebner::minimal_generators(&ring, &expected, &weights, &control).unwrap();
            assert_eq!(markov.len(), minimal.len(), "{rows:?}");
        }
    }
}

#[test]
fn graver_bases_hold_the_indecomposable_vectors() {
    let (mut rng, control) = (fastrand::Rng::with_seed(4), Control::unlimited());
    let below = |u: &[i64], v: &[i64]| u.iter().zip(v).all(|(x, y)| x * y >= 0 && x.abs() <= y.abs());
    for round in 0..60 {
        let rows =
            if round % 2 == 0 { random_lattice(4, &mut rng) } else { random_matrix(2, 4, 1, &mut rng) };
        let form = lattice::hermite(&rows, 4, &control).unwrap();
        let in_box = (0..4).map(|_| -4..=4).multi_cartesian_product().filter(|u: &Vec<i64>| {
            u.iter().any(|&x| x != 0) && form.contains(&u.iter().map(|&x| x.into()).collect_vec())
        });
        let in_box = in_box.collect_vec();
        let minimal =
            in_box.iter().filter(|&v| **v > [0; 4][..] && !in_box.iter().any(|u| u != v && below(u, v)));
        let graver = graver_basis(&rows, 4, &control).unwrap();
        let small = graver.iter().map(|vector| dense(vector, 4)).filter(|u| u.iter().all(|x| x.abs() <= 4));
        assert_eq!(small.sorted().collect_vec(), minimal.cloned().collect_vec(), "{rows:?}");
    }
}

#[test]
fn masks_fold_beyond_their_width() {
    // Two-way tables have one basic move for each 2 by 2 subtable.
    let (control, [height, width]) = (Control::unlimited(), [3, 47]);
    let indicator =
        |holds: &dyn Fn(usize) -> bool| (0..height * width).map(|j| u32::from(holds(j)).into()).collect();
    let mut margins: Vec<Vec<Int>> = (0..height).map(|i| indicator(&|j| j / width == i)).collect();
    margins.extend((0..width).map(|i| indicator(&|j| j % width == i)));
    let rows = lattice::kernel(&margins, height * width, &control).unwrap();
    assert_eq!(markov_basis(&rows, height * width, &control).unwrap().len(), 3 * 47 * 46 / 2);
}

#[test]
fn unbounded_costs_are_refused() {
    let row = |a: i64, b: i64| vec![vec![Int::from(a), Int::from(b)]];
    let result = groebner_basis(&row(1, 1), 2, &row(1, -2), &Control::unlimited());
    assert!(matches!(result, Err(Error::Invalid(_))));
}

#[test]
fn circuits_agree_with_project_and_lift() {
    let (mut rng, control) = (fastrand::Rng::with_seed(5), Control::unlimited());
    let mut unimodular = 0;
    for _ in 0..100 {
        // The edges of a graph, a few of them with two heads.
        let mut edges = vec![vec![Int::ZERO; 5]; 9];
        for edge in &mut edges {
            edge[rng.usize(0..5)] = Int::new(if rng.u8(0..8) == 0 { 1 } else { -1 });
            edge[rng.usize(0..5)] = Int::ONE;
        }
        let incidence = lattice::transpose(&edges, 5);
        let rows = lawrence_lifting(&lattice::kernel(&incidence, 9, &control).unwrap());
        let basis = short_basis(&rows, 18, &control).unwrap();
        if let Some(circuits) = Twins::of(&basis, 18).unwrap().unit_circuits(basis.len(), &control).unwrap() {
            let canonical = |moves: Vec<Vector>| arrange(moves.into_iter().map(first_positive).collect());
            assert_eq!(canonical(circuits), canonical(Lifting::run(&basis, 18, &control).unwrap().moves));
            unimodular += 1;
        }
    }
    assert!((20..100).contains(&unimodular));
}

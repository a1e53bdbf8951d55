//! Seeded checks of the ring laws in each kind of ring, and of the matrix algorithms against each other.

use fastrand::Rng;

use super::elimination::{Sweep, bareiss};
use super::*;
use crate::algebra::Result;
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::monomial::Order;
use crate::control::Control;

fn over(ring: &Ring, variables: usize) -> Result<Ring> {
    ring.polynomial(Monoid::standard(Order::grevlex(variables)), &Control::unlimited())
}

fn modulo(ring: &Ring, relations: &str) -> Result<Ring> {
    let control = Control::unlimited();
    let generators = ring.flat().parse_list(relations).into_iter().map(|f| ring.element(f, &control));
    ring.quotient(&generators.collect::<Result<Vec<_>>>()?, &control)
}

fn galois(p: u64, degree: u32) -> Result<Ring> {
    let line = over(&Ring::integers_modulo(&p.into()), 1)?;
    line.galois_extension(PrimeField::new(p).unwrap(), degree, &Control::unlimited())
}

fn fields() -> Result<Vec<Ring>> {
    let (control, rationals) = (Control::unlimited(), Ring::rationals());
    let functions = over(&rationals, 1)?.fractions(&control)?;
    Ok(vec![
        galois(3, 4)?,
        over(&Ring::integers(), 2)?.fractions(&control)?,
        modulo(&over(&rationals, 2)?, "x0^2-2, x1^2-3")?.declared_field(),
        modulo(&over(&functions, 1)?, "x0^2*x1-x0-1")?.declared_field(),
        over(&galois(2, 2)?, 1)?.fractions(&control)?,
    ])
}

fn random(ring: &Ring, rng: &mut Rng) -> Result<Element> {
    let control = Control::unlimited();
    let [f, g] = [3, 2].map(|terms| ring.element(ring.flat().random(terms, 2, rng), &control));
    let (f, g) = (f?, g?);
    if ring.is_field() && !g.is_zero() { f.divide(&g, &control) } else { Ok(f) }
}

fn random_matrix(ring: &Ring, height: usize, width: usize, rng: &mut Rng) -> Result<Matrix> {
    let entries =
        (0..height * width).map(|_| ring.element(ring.flat().random(2, 1, rng), &Control::unlimited()));
    Ok(Matrix::of_shape(ring, height, width, entries.collect::<Result<_>>()?))
}

#[test]
fn equal_values_are_written_alike() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), Rng::with_seed(1));
    let functions = over(&Ring::rationals(), 1)?.fractions(control)?;
    let others = [
        modulo(&over(&Ring::integers(), 2)?, "6*x0^2-x1")?,
        modulo(&over(&functions, 2)?, "x0^2*x2-x1, x1^2*x2+x1^2-x0")?,
        over(&modulo(&over(&Ring::rationals(), 2)?, "x0*x1, x0^2-x1^2")?, 1)?,
    ];
    for ring in fields()?.iter().chain(&others) {
        for _ in 0..5 {
            let (f, g, h) = (random(ring, &mut rng)?, random(ring, &mut rng)?, random(ring, &mut rng)?);
            let expanded = f.times(&h, control)?.minus(&g.times(&h, control)?, control)?;
            assert_eq!(f.minus(&g, control)?.times(&h, control)?, expanded);
            if ring.is_field() && !g.is_zero() {
                assert_eq!(f.times(&g, control)?.divide(&g, control)?, f);
            } else if ring.ground().is_exact_field() {
                let (quotient, remainder) = f.div_rem(&g, control)?;
                assert_eq!(quotient.times(&g, control)?.plus(&remainder, control)?, f);
                assert!(f.times(&g, control)?.div_rem(&g, control)?.1.is_zero());
            }
        }
    }
    Ok(())
}

#[test]
fn small_fields_have_their_conway_polynomials() -> Result<()> {
    let known = [(11, 1, "x0-2"), (3, 2, "x0^2-x0-1"), (5, 2, "x0^2-x0+2"), (2, 6, "x0^6+x0^4+x0^3+x0+1")];
    for (p, degree, polynomial) in known {
        let field = galois(p, degree)?;
        assert_eq!(field.relations(), [field.flat().parse(polynomial)]);
    }
    Ok(())
}

#[test]
fn expansion_agrees_with_elimination() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), Rng::with_seed(2));
    for (variables, n) in [(1, 9), (2, 5), (6, 4)] {
        let ring = over(&Ring::integers(), variables)?;
        let matrix = random_matrix(&ring, n, n, &mut rng)?;
        let eliminated = bareiss(ring.flat(), &mut matrix.cleared_rows(control)?.0, Sweep::Below, control)?;
        assert_eq!(matrix.exterior_power(n, control)?[(0, 0)].numerator(), &eliminated.signed_minor());
        assert_eq!(matrix.exterior_power(n, control)?[(0, 0)], matrix.determinant(control)?);
    }
    Ok(())
}

#[test]
fn minors_of_a_product_follow_cauchy_and_binet() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), Rng::with_seed(3));
    let ring = over(&Ring::rationals(), 3)?;
    let (a, b) = (random_matrix(&ring, 4, 3, &mut rng)?, random_matrix(&ring, 3, 5, &mut rng)?);
    let product = a.times(&b, control)?;
    let expected = a.exterior_power(2, control)?.times(&b.exterior_power(2, control)?, control)?;
    assert_eq!(product.exterior_power(2, control)?.sparse_columns(), expected.sparse_columns());
    assert_eq!(product.rank(control)?, 3);
    let square = random_matrix(&ring, 4, 4, &mut rng)?;
    let skew = square.plus(&square.transpose().negate(control)?, control)?;
    assert_eq!(skew.pfaffians(4, control)?[0].pow(&Int::new(2), control)?, skew.determinant(control)?);
    Ok(())
}

#[test]
fn inverses_and_solutions_multiply_back() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), Rng::with_seed(4));
    let large = (over(&Ring::rationals(), 1)?.fractions(control)?, 9);
    for (ring, n) in fields()?.into_iter().map(|ring| (ring, 3)).chain([large]) {
        let (a, b) = (random_matrix(&ring, n, n, &mut rng)?, random_matrix(&ring, n, 1, &mut rng)?);
        if a.rank(control)? == n {
            let solution = a.solve(&b, control)?.unwrap();
            assert_eq!(a.times(&solution, control)?.sparse_columns(), b.sparse_columns());
            assert_eq!(a.inverse(control)?.times(&b, control)?.sparse_columns(), solution.sparse_columns());
        } else {
            assert!(a.determinant(control)?.is_zero());
        }
    }
    Ok(())
}

#[test]
fn maps_into_fractions_respect_products() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), Rng::with_seed(5));
    let source = over(&Ring::rationals(), 3)?;
    let target = over(&Ring::rationals(), 2)?.fractions(control)?;
    for _ in 0..10 {
        let images = (0..3).map(|_| random(&target, &mut rng)).collect::<Result<_>>()?;
        let (map, f, g) =
            (RingMap::new(&target, &source, images), random(&source, &mut rng)?, random(&source, &mut rng)?);
        let expected = map.apply(&f, control)?.times(&map.apply(&g, control)?, control)?;
        assert_eq!(map.apply(&f.times(&g, control)?, control)?, expected);
    }
    Ok(())
}

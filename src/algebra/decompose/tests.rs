//! Decompositions of ideals that were built from their components, and the routes against each other.

use super::*;
use crate::algebra::arith::PrimeField;
use crate::algebra::poly::{Ground, PolyRing, Substitution};

fn grounds() -> impl Iterator<Item = Ground> {
    [2, 3, 32003].into_iter().filter_map(PrimeField::new).map(Ground::Prime).chain([Ground::Rationals])
}

fn same_ideals(found: &[Ideal], expected: &[Ideal], control: &Control) -> bool {
    let is_found = |ideal: &Ideal| found.iter().any(|other| other.equals(ideal, control) == Ok(true));
    found.len() == expected.len() && expected.iter().all(is_found)
}

/// An automorphism that adds to each variable a polynomial in the later ones.
fn triangular(ring: &PolyRing, degree: u32, rng: &mut fastrand::Rng) -> Substitution {
    let image = |v: usize| {
        ring.variable(v) + ring.random(3, degree, rng).filter(|t| t.monomial.support().all(|u| u > v))
    };
    Substitution::new(ring, (0..ring.variables()).map(image).collect())
}

fn moved(ideal: &Ideal, map: &Substitution, control: &Control) -> Ideal {
    Ideal::new(ideal.ring(), map.apply_all(ideal.generators(), control).unwrap())
}

#[test]
fn monomial_ideals_in_disguise_have_the_disguised_associated_primes() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), fastrand::Rng::with_seed(1));
    for (ground, _) in grounds().cartesian_product(0..10) {
        let ring = PolyRing::grevlex(ground, 3);
        let ideal =
            Ideal::new(&ring, (0..3).map(|_| ring.random(1, 4, &mut rng)).filter(|f| !f.is_constant()));
        let map = triangular(&ring, rng.u32(1..3), &mut rng);
        let expected =
            associated_primes(&ideal, control)?.iter().map(|prime| moved(prime, &map, control)).collect_vec();
        let disguised = moved(&ideal, &map, control);
        assert!(same_ideals(&associated_primes(&disguised, control)?, &expected, control), "{disguised:?}");
        let primaries =
            primary_decomposition(&disguised, control)?.into_iter().map(|c| c.primary).collect_vec();
        assert!(Ideal::intersect_all(&ring, &primaries, control)?.equals(&disguised, control)?);
        for primary in primaries {
            assert!(is_primary(&Ideal::new(&ring, primary.generators().to_vec()), control)?);
        }
    }
    Ok(())
}

#[test]
fn the_binomial_route_agrees_with_the_general_one() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), fastrand::Rng::with_seed(2));
    for (ground, _) in grounds().cartesian_product(0..20) {
        let ring = PolyRing::grevlex(ground, 4);
        let ideal = Ideal::new(&ring, (0..rng.usize(2..4)).map(|_| ring.random(2, 4, &mut rng)));
        let map = triangular(&ring, 1, &mut rng);
        let expected =
            minimal_primes(&ideal, control)?.iter().map(|prime| moved(prime, &map, control)).collect_vec();
        assert!(
            same_ideals(&minimal_primes(&moved(&ideal, &map, control), control)?, &expected, control),
            "{ideal:?}"
        );
    }
    Ok(())
}

#[test]
fn primes_that_only_an_extension_separates_are_found() -> Result<()> {
    let (control, ring) = (&Control::unlimited(), PolyRing::grevlex(Ground::Rationals, 4));
    let ideal = |text: &str| Ideal::new(&ring, ring.parse_list(text));
    let expected = [ideal("x0^2 - x2^3 - x3^2, x1 - x0*x2"), ideal("x0^2 - x2^3 - x3^2, x1 + x0*x2")];
    let found = minimal_primes(&ideal("x0^2 - x2^3 - x3^2, x1^2 - x2^5 - x2^2*x3^2"), control)?;
    assert!(same_ideals(&found, &expected, control));
    assert!(is_prime(&ideal("x0^2 - x2^3 - x3^2, x1^2 - x2^3 + x3^2"), control)?);
    Ok(())
}

#[test]
fn inseparable_ideals_are_decided_without_a_linear_variable() -> Result<()> {
    let control = &Control::unlimited();
    let ring = PolyRing::grevlex(PrimeField::new(2).map_or(Ground::Rationals, Ground::Prime), 4);
    let ideal = |text: &str| Ideal::new(&ring, ring.parse_list(text));
    assert!(generic_fibre::obstruction(&ideal("x0^2 + x2^3, x1^2 + x3^3"), control)?.is_none());
    assert!(
        generic_fibre::obstruction(&ideal("x0^2 + x2^3 + x3, x1^2 + x2^5 + x2^2*x3"), control)?.is_some()
    );
    Ok(())
}

#[test]
fn marginal_statements_become_binomial() -> Result<()> {
    let (control, ring) = (&Control::unlimited(), PolyRing::grevlex(Ground::Rationals, 8));
    let minor = |entries: &str| {
        let m = ring.parse_list(entries);
        m[0].times(&m[3], control).unwrap() - m[1].times(&m[2], control).unwrap()
    };
    let ideal = Ideal::new(&ring, [minor("x0+x1, x2+x3, x4+x5, x6+x7"), minor("x0+x2, x1+x3, x4+x6, x5+x7")]);
    assert!(Coordinates::sparse_for(&ideal, control)?.ideal().has_binomial_generators());
    let primes = minimal_primes(&ideal, control)?;
    assert_eq!(primes.len(), 2);
    assert!(Ideal::intersect_all(&ring, &primes, control)?.equals(&ideal, control)?);
    Ok(())
}

#[test]
fn sections_certify_a_prime_complete_intersection_and_no_other() -> Result<()> {
    let (control, mut rng) = (&Control::unlimited(), fastrand::Rng::with_seed(3));
    let ring = PolyRing::grevlex(Ground::Rationals, 6);
    let mut quadric = || ring.random(90, 2, &mut rng).filter(|term| term.monomial.degree() == 2);
    let [a, b, c, d] = [(); 4].map(|()| quadric());
    let generic = Ideal::new(&ring, [a.clone(), b.clone(), c.clone()]);
    assert!(sections::prove_prime(&generic, control)?);
    assert_eq!(generic.degree(control)?, Ideal::new(&ring, generic.generators().to_vec()).degree(control)?);
    for (f, g) in [(&b, &c), (&b, &b)] {
        let disguised = f.times(g, control)? + a.times(&d, control)?;
        assert!(!sections::prove_prime(&Ideal::new(&ring, [a.clone(), disguised]), control)?);
    }
    Ok(())
}

//! Each operation against an independent way to the same ideal.

use super::*;
use crate::algebra::arith::PrimeField;
use crate::algebra::poly::Ground;

/// Small ideals with a polynomial, over QQ and two prime fields; every other one is homogeneous.
fn samples(seed: u64) -> Vec<(Ideal, Ideal, Poly)> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let primes = [2, 32003].into_iter().filter_map(PrimeField::new).map(Ground::Prime);
    let cases = itertools::iproduct!(primes.chain([Ground::Rationals]), 0..16);
    let sample = |(ground, case): (Ground, usize)| {
        let ring = PolyRing::new(ground, if case % 8 < 2 { Order::lex(4) } else { Order::grevlex(4) });
        let mut random = |terms: usize| {
            let f = ring.random(if case % 2 == 0 { 2 * terms } else { terms }, 2, &mut rng);
            let top = f.degree();
            let f = if case % 2 == 0 { f.filter(|term| term.monomial.degree() == top) } else { f };
            if f.is_constant() { ring.variable(case % 4) } else { f }
        };
        let f = random(1 + case % 3);
        let product = f.times(&random(2), &Control::unlimited()).unwrap();
        (Ideal::new(&ring, [product, random(2)]), Ideal::new(&ring, [random(2), random(1)]), f)
    };
    cases.map(sample).collect()
}

#[test]
fn intersection_agrees_with_elimination() -> Result<()> {
    let control = &Control::unlimited();
    for (i, j, _) in samples(1) {
        let extended = i.ring().with_order(Order::grevlex(5));
        let t = extended.variable(4);
        let scaled = |ideal: &Ideal, by: Poly| {
            ideal.generators().iter().map(|f| f.in_ring(&extended).times(&by, control).unwrap()).collect_vec()
        };
        let both = Ideal::new(&extended, [scaled(&i, t.clone()), scaled(&j, extended.one() - t)].concat());
        let expected = Ideal::new(
            i.ring(),
            both.eliminate(&[4], control)?.generators().iter().map(|f| f.in_ring(i.ring())),
        );
        assert_eq!(i.intersect(&j, control)?.basis(control)?.elements(), expected.basis(control)?.elements());
    }
    Ok(())
}

#[test]
fn quotient_times_divisor_is_the_intersection() -> Result<()> {
    let control = &Control::unlimited();
    for (i, _, f) in samples(2) {
        let principal = Ideal::new(i.ring(), [f.clone()]);
        let product = i.quotient_by(&f, control)?.product(&principal, control)?;
        assert!(product.equals(&i.intersect(&principal, control)?, control)?, "{i:?} : {f:?}");
    }
    Ok(())
}

#[test]
fn saturation_agrees_with_iterated_quotients() -> Result<()> {
    let control = &Control::unlimited();
    for (i, j, f) in samples(3) {
        for divisor in [j, Ideal::new(i.ring(), [f])] {
            let (mut previous, mut current) = (i.clone(), i.quotient(&divisor, control)?);
            while !current.is_subset(&previous, control)? {
                (previous, current) = (current.clone(), current.quotient(&divisor, control)?);
            }
            let saturation = i.saturate(&divisor, control)?;
            assert_eq!(saturation.basis(control)?.elements(), current.basis(control)?.elements());
        }
    }
    Ok(())
}

#[test]
fn trimming_keeps_the_ideal() -> Result<()> {
    let control = &Control::unlimited();
    for (i, j, _) in samples(4) {
        let meet = i.intersect(&j, control)?;
        let trimmed = Ideal::new(i.ring(), meet.minimal_generators(control)?.to_vec());
        assert!(trimmed.equals(&meet, control)? && trimmed.generators().len() <= meet.generators().len());
    }
    Ok(())
}

#[test]
fn a_lattice_ideal_carries_its_character() -> Result<()> {
    let (control, ring) = (&Control::unlimited(), PolyRing::grevlex(Ground::Rationals, 4));
    let ideal = Ideal::new(&ring, ring.parse_list("x0*x2 - 2*x1^2, x1*x3 + 3*x2^2"));
    let expected = ideal.plus([ring.parse("x0*x3 + 6*x1*x2")]);
    assert!(ideal.saturate_by(&ring.parse("x0*x1*x2*x3"), control)?.equals(&expected, control)?);
    Ok(())
}

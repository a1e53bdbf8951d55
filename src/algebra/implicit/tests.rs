use super::*;
use crate::algebra::arith::PrimeField;
use crate::algebra::poly::Ground;

/// Multilinear images with few terms, whose kernels are often birational to a projection.
fn random_images(target: &PolyRing, count: usize, rng: &mut fastrand::Rng) -> Vec<Poly> {
    let control = Control::unlimited();
    let mut term = || {
        let factors = [0..2, 2..4].map(|range| target.variable(rng.usize(range)));
        let product = target.product(&factors[..if rng.u8(0..8) == 0 { 1 } else { 2 }], &control).unwrap();
        product.scale(&target.ground().integer(rng.i64(-2..3)))
    };
    (0..count).map(|k| target.sum((0..1 + k % 2).map(|_| term()))).collect()
}

#[test]
fn every_route_agrees_with_plain_elimination() {
    let (mut rng, control) = (fastrand::Rng::with_seed(6), Control::unlimited());
    let mut towers = 0;
    for round in 0..60 {
        let ground =
            if round % 3 == 0 { Ground::Prime(PrimeField::new(32003).unwrap()) } else { Ground::Rationals };
        let (target, source) = (PolyRing::grevlex(ground, 4), PolyRing::grevlex(ground, rng.usize(3..7)));
        let mut numerators = random_images(&target, source.variables(), &mut rng);
        if round % 5 == 0 {
            numerators = numerators.iter().map(|f| f.filter(|term| Some(term) == f.leading_term())).collect();
        }
        let choices = target.parse_list("1, x0, x2 + x3");
        let denominator = |_| choices[rng.usize(0..if round % 5 == 0 { 2 } else { 3 })].clone();
        let denominators = (0..source.variables()).filter(|_| round % 4 == 0).map(denominator).collect_vec();
        let map =
            Map { relations: &Ideal::zero(&target), numerators: &numerators, denominators: &denominators };
        let expected = Graph::of_map(&source, map, &control).unwrap().project(&source, &control).unwrap();
        assert!(
            kernel(&source, map, &control).unwrap().equals(&expected, &control).unwrap(),
            "{numerators:?}"
        );

        // Small inputs are won by plain elimination, so the other route is taken by hand.
        let parametrisation = Parametrisation::new(map, &control).unwrap().unwrap();
        let mut interpolation = Interpolation::new(&parametrisation, &control);
        while interpolation.find_more(1 << 21).unwrap() {
            let relations = interpolation.relations();
            if let Some(tower) = tower::find(&parametrisation, relations, &control).unwrap() {
                let found =
                    saturation::kernel(&parametrisation, &tower, relations, Shortfall::MakeUp, &control)
                        .unwrap()
                        .unwrap();
                let found = parametrisation.restore(&found, &source, &control).unwrap();
                assert!(found.equals(&expected, &control).unwrap(), "{numerators:?}");
                towers += 1;
                break;
            }
        }
    }
    assert!(towers > 30);
}

#[test]
fn saturation_finds_what_the_candidates_lack_and_refuses_false_ones() {
    let (ring, control) = (PolyRing::grevlex(Ground::Rationals, 4), Control::unlimited());
    let cubic = ring.parse_list("x0^3, x0^2*x1, x0*x1^2, x1^3");
    let map = Map { relations: &Ideal::zero(&ring), numerators: &cubic, denominators: &[] };
    let parametrisation = Parametrisation::new(map, &control).unwrap().unwrap();
    let from = |text: &str| {
        let candidates = ring.parse_list(text);
        let tower = tower::find(&parametrisation, &candidates, &control).unwrap().unwrap();
        saturation::kernel(&parametrisation, &tower, &candidates, Shortfall::MakeUp, &control).unwrap()
    };
    let found = from("x0*x2 - x1^2, x1*x3 - x2^2").unwrap();
    assert!(found.equals(&kernel(&ring, map, &control).unwrap(), &control).unwrap());
    assert!(from("x0*x2 - x1^2, x1*x3 - 2*x2^2").is_none());
    assert!(from("x0*x2 - x1^2, x1*x3 - x2^2, x0*x3 - 2*x1*x2").is_none());
}

#[test]
fn graphs_are_recognised_and_other_ideals_eliminated_plainly() {
    let (ring, control) = (PolyRing::grevlex(Ground::Rationals, 5), Control::unlimited());
    for (text, is_graph) in [
        ("x2 - x0^2, 3*x3 - x0*x2 - x1, x4 - x1*x3", true),
        ("x1 - x0^2 - x2, x3 - x0*x1, x4 - x0", true),
        ("x2 - x0*x3, x3 - x0*x2, x4^2 - x1*x0", false),
    ] {
        let ideal = Ideal::new(&ring, ring.parse_list(text));
        assert_eq!(graph::solve(&ideal, &[0, 1], &control).unwrap().is_some(), is_graph);
        let expected = ideal.eliminate(&[0, 1], &control).unwrap();
        assert!(eliminate(&ideal, &[0, 1], &control).unwrap().equals(&expected, &control).unwrap());
    }
}

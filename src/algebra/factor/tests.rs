use itertools::Itertools;

use super::*;
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::linalg::word_primes;
use crate::algebra::monomial::Order;
use crate::algebra::poly::PolyRing;

fn prime(p: u64) -> Ground {
    Ground::Prime(PrimeField::new(p).unwrap())
}

fn grounds() -> impl Iterator<Item = Ground> + Clone {
    [2, 3, 5, 101, 1031, 32003, (1 << 61) - 1]
        .map(prime)
        .into_iter()
        .chain([Ground::Integers, Ground::Rationals])
}

fn expand(ring: &PolyRing, Factorisation { unit, factors }: &Factorisation) -> Poly {
    let control = Control::unlimited();
    let powers = factors.iter().map(|(g, e)| g.pow((*e).into(), &control).unwrap()).collect_vec();
    ring.product(&powers, &control).unwrap().scale(unit)
}

/// The degrees and multiplicities of the factors, whose product is checked.
fn shape(f: &Poly) -> Vec<(u64, u32)> {
    let factorisation = factor(f, &Control::unlimited()).unwrap();
    assert_eq!(expand(f.ring(), &factorisation), *f);
    factorisation.factors.iter().map(|(g, e)| (g.degree(), *e)).sorted().collect()
}

#[test]
fn the_factors_of_a_product_are_those_of_its_parts() {
    let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::unlimited());
    for (ground, round) in grounds().cartesian_product(0..20) {
        let order = if round % 3 == 0 { Order::lex } else { Order::grevlex };
        let ring = PolyRing::new(ground, order(1 + round % 4));
        let mut parts = (0..3).map(|_| ring.random(rng.usize(2..6), 5, &mut rng)).collect_vec();
        parts.extend(parts[..round % 5 / 3].to_vec());
        let f = ring.product(&parts, &control).unwrap();
        let found = factor(&f, &control).unwrap();
        assert_eq!(expand(&ring, &found), f);
        assert!(found.factors.iter().all(|(g, _)| *g == g.primitive()));
        assert!(found.factors.iter().map(|(g, _)| g).all_unique());
        if !f.is_zero() {
            assert_eq!(
                found.factors.iter().map(|(_, e)| e).sum::<u32>(),
                parts.iter().flat_map(shape).map(|(_, e)| e).sum::<u32>(),
                "{f:?}"
            );
        }
        let layers = square_free(&f, &control).unwrap();
        assert_eq!(expand(&ring, &layers), f);
        assert_eq!(
            layers
                .factors
                .iter()
                .flat_map(|(g, e)| shape(g).into_iter().map(move |(d, _)| (d, *e)))
                .sorted()
                .collect_vec(),
            shape(&f)
        );
    }
}

#[test]
fn the_gcd_has_the_common_factors() {
    let (mut rng, control) = (fastrand::Rng::with_seed(2), Control::unlimited());
    for (ground, round) in grounds().cartesian_product(0..20) {
        let ring = PolyRing::grevlex(ground, 1 + round % 5);
        let [a, b, c] = [0; 3].map(|_| ring.random(rng.usize(1..9), 7, &mut rng));
        let (f, g) = (a.times(&c, &control).unwrap(), b.times(&c, &control).unwrap());
        if f.is_zero() || g.is_zero() {
            continue;
        }
        let (left, right) = (factor(&f, &control).unwrap(), factor(&g, &control).unwrap());
        let pairs = left.factors.iter().cartesian_product(&right.factors).filter(|(x, y)| x.0 == y.0);
        let factors = pairs.map(|(x, y)| (x.0.clone(), x.1.min(y.1))).collect();
        let unit =
            if ground == Ground::Integers { Rat::content([&left.unit, &right.unit]) } else { Rat::ONE };
        assert_eq!(gcd(&f, &g, &control).unwrap(), expand(&ring, &Factorisation { unit, factors }));
    }
}

#[test]
fn zero_is_divisible_by_everything() {
    let (ring, control) = (PolyRing::grevlex(Ground::Integers, 1), Control::unlimited());
    assert_eq!(gcd(&ring.zero(), &ring.zero(), &control), Ok(ring.zero()));
    assert_eq!(gcd(&ring.zero(), &ring.parse("-2*x0+4"), &control), Ok(ring.parse("2*x0-4")));
}

#[test]
fn swinnerton_dyer_polynomials_are_irreducible() {
    let (ring, control) = (PolyRing::grevlex(Ground::Rationals, 2), Control::unlimited());
    let shifted = |f: &Poly, by: &str| f.substitute(0, &ring.parse(by), &control).unwrap();
    let f = [2, 3, 5, 7, 11].into_iter().fold(ring.variable(0), |f, q| {
        let norm = shifted(&f, "x0+x1").times(&shifted(&f, "x0-x1"), &control).unwrap();
        ring.sum(norm.coefficients_in(1).into_iter().map(|(e, c)| c.scale(&Rat::from(q).pow(e / 2))))
    });
    assert_eq!(shape(&f), [(32, 1)]);
    assert_eq!(shape(&f.times(&shifted(&f, "x0+1"), &control).unwrap()), [(32, 1); 2]);
}

#[test]
fn inseparable_factors_are_found() {
    for p in [2, 3, 5] {
        let ring = PolyRing::grevlex(prime(p), 3);
        let parts = ring.parse_list(&format!("x0^{p}-x1, x1^{p}-x2, x2^{p}-x0, x0+x1"));
        let factors = parts.into_iter().zip([p as u32, 1, 2, p as u32 + 1]).collect();
        let f = expand(&ring, &Factorisation { unit: Rat::ONE, factors });
        assert_eq!(shape(&f), [(1, p as u32 + 1), (p, 1), (p, 2), (p, p as u32)]);
    }
}

#[test]
fn factors_over_an_extension_stay_together() {
    // Each is the norm of a polynomial over an extension of degree 2 or 3.
    for (ground, norm) in [
        (prime(103), "x0^2+x1^2+2*x1*x2+x2^2"),
        (prime(11), "x0^3+x0*x1^4+4*x1^6"),
        (Ground::Rationals, "x0^2-2*x1^2-4*x1-2"),
    ] {
        let ring = PolyRing::grevlex(ground, 3);
        let f = ring.parse(norm).times(&ring.parse("x0^2+x1^2+x2^3+1"), &Control::unlimited()).unwrap();
        assert_eq!(shape(&f).len(), 2);
    }
}

#[test]
fn high_exponents_stay_cheap() {
    let ring = PolyRing::grevlex(Ground::Rationals, 3);
    assert_eq!(shape(&ring.parse("x0^70000-x0^69999*x1")), [(1, 1), (1, 69999)]);
    assert_eq!(shape(&ring.parse("x0^70000+x1^69999+1")), [(70000, 1)]);
    assert_eq!(shape(&ring.parse("x0^2000*x1^4000-x2^6000")).len(), 20);
    let [f, g, common] = ["x0^600000000-1", "x0^400000000-1", "x0^200000000-1"].map(|f| ring.parse(f));
    assert_eq!(gcd(&f, &g, &Control::unlimited()), Ok(common));
}

#[test]
fn unlucky_primes_change_nothing() {
    let (ring, control) = (PolyRing::grevlex(Ground::Rationals, 2), Control::unlimited());
    let n: Int = word_primes().take(3).map(|field| Int::from(field.characteristic())).product();
    let [a, b, c] = [format!("{n}*x0^2+x1^2+{n}"), "x0^2+x1^3+1".into(), format!("x0^2+x1^3+1+{n}")]
        .map(|f| ring.parse(&f));
    let (f, g) = (a.times(&b, &control).unwrap(), a.times(&c, &control).unwrap());
    assert_eq!(gcd(&f, &g, &control), Ok(a));
    assert_eq!(shape(&f.times(&c, &control).unwrap()), [(2, 1), (3, 1), (3, 1)]);
}

#[test]
fn products_over_extension_fields_come_apart() {
    let (mut rng, control) = (fastrand::Rng::with_seed(3), Control::unlimited());
    let fields = [
        (prime(2), "x2^2+x2+1"),
        (prime(3), "x2^3-x2+1"),
        (prime(32003), "x2^2+1"),
        (Ground::Rationals, "2*x2^3-1"),
    ];
    for ((ground, modulus), round) in fields.into_iter().cartesian_product(0..8) {
        let ring = PolyRing::grevlex(ground, 3);
        let modulus = ring.parse(modulus);
        let field = SimpleExtension::new(&modulus, &control).unwrap();
        let product =
            |parts: &[Poly]| ring.product(parts, &control).unwrap().div_rem(&modulus, &control).unwrap().1;
        let [a, b] = ["x0^4", "x1^4"].map(|lead| ring.parse(lead) + ring.random(4, 3, &mut rng));
        let count = |f: &Poly| field.factor(f, &control).unwrap().1.iter().map(|(_, e)| e).sum::<u32>();
        let parts = [a.clone(), b.clone(), a.clone()][..2 + round % 2].to_vec();
        let (unit, factors) = field.factor(&product(&parts), &control).unwrap();
        let powers = factors.into_iter().flat_map(|(g, e)| vec![g; e as usize]).chain([unit]).collect_vec();
        assert_eq!(product(&powers), product(&parts));
        assert_eq!(powers.len() as u32 - 1, parts.iter().map(count).sum::<u32>());
        let gcd = |f: &Poly, g: &Poly| field.gcd(f, g, &control).unwrap();
        assert_eq!(
            gcd(&product(&[a.clone(), b.clone()]), &product(&[a.clone(), b + ring.one()])),
            gcd(&a, &ring.zero())
        );
    }
}

#[test]
fn norms_split_over_their_fields() {
    let control = Control::unlimited();
    for (ground, modulus, norm, count) in [
        (prime(2), "x2^2+x2+1", "x0^3+x1^3", 3),
        (prime(2), "x2^2+x2+1", "x0^2+x2*x1^2", 2),
        (Ground::Rationals, "x2^4+1", "x0^4+x1^4+4*x1^3+6*x1^2+4*x1+1", 4),
        (Ground::Rationals, "x2^3-2", "x0^3-2", 2),
    ] {
        let ring = PolyRing::grevlex(ground, 3);
        let field = SimpleExtension::new(&ring.parse(modulus), &control).unwrap();
        assert_eq!(
            field.factor(&ring.parse(norm), &control).unwrap().1.iter().map(|(_, e)| e).sum::<u32>(),
            count
        );
    }
}

//! The engine against Buchberger's algorithm in its plainest form.

use fastrand::Rng;

use super::*;
use crate::algebra::arith::{Int, PrimeField, primes_below};
use crate::algebra::monomial::{Block, Monomial, MonomialIdeal, Order};
use crate::algebra::poly::Ground;

fn lead(f: &Poly) -> &Monomial {
    f.leading_monomial().unwrap()
}

fn remainder(f: &Poly, divisors: &[Poly]) -> Poly {
    let mut rest = f.clone();
    loop {
        let step = rest.terms().iter().find_map(|term| {
            divisors.iter().find_map(|g| g.times_term(&term.coefficient, &term.monomial.over(lead(g))?).ok())
        });
        let Some(multiple) = step else { return rest };
        rest -= multiple;
    }
}

fn buchberger(generators: &[Poly]) -> Vec<Poly> {
    let (mut basis, mut queue) = (Vec::<Poly>::new(), generators.to_vec());
    while let Some(lowest) = (0..queue.len()).min_by(|&a, &b| queue[a].compare(&queue[b])) {
        let f = remainder(&queue.swap_remove(lowest), &basis).monic();
        if !f.is_zero() {
            let half = |f: &Poly, g: &Poly| f.times_term(&1.into(), &lead(g).colon(lead(f))).unwrap();
            let overlapping = basis.iter().filter(|g| !lead(g).is_coprime_to(lead(&f)));
            queue.extend(overlapping.map(|g| half(&f, g) - half(g, &f)));
            basis.push(f);
        }
    }
    basis.sort_by(Poly::compare);
    let mut reduced = Vec::<Poly>::new();
    for f in basis {
        if !reduced.iter().any(|g| lead(g).divides(lead(&f))) {
            reduced.push(remainder(&f, &reduced));
        }
    }
    reduced
}

pub fn prime(p: u64) -> Ground {
    Ground::Prime(PrimeField::new(p).unwrap())
}

pub fn random_ring(variables: usize, rng: &mut Rng) -> PolyRing {
    let grounds = [Ground::Rationals, Ground::Rationals, prime(2), prime(32003), prime((1 << 61) - 1)];
    let weights: Vec<u32> = (0..variables).map(|_| rng.u32(1..4)).collect();
    let first = Block::Weights((0..variables).map(|_| rng.i32(0..3)).collect());
    let order = match rng.u8(..5) {
        0 => Order::grevlex(variables),
        1 => Order::lex(variables),
        2 => Order::weighted_grevlex(weights),
        3 => Order::elimination(rng.usize(..variables), &weights),
        _ => Order::new(vec![first, Block::Lex(1), Block::GRevLex(vec![1; variables - 1])]),
    };
    PolyRing::new(rng.choice(grounds).unwrap(), order)
}

fn random_form(ring: &PolyRing, terms: usize, rng: &mut Rng) -> Poly {
    let degree = rng.u32(2..4);
    ring.sum((0..terms).map(|_| {
        let monomial = Monomial::from_powers((0..degree).map(|_| (rng.usize(..ring.variables()), 1)));
        ring.term(ring.ground().integer(rng.i32(-3..4)), monomial.unwrap())
    }))
}

#[test]
fn bases_and_normal_forms_agree_with_buchberger() -> Result<()> {
    let (control, mut rng) = (Control::unlimited(), Rng::with_seed(1));
    for _ in 0..300 {
        let (variables, terms, degree) = rng.choice([(3, 3, 2), (2, 4, 4), (4, 2, 4), (11, 2, 3)]).unwrap();
        let ring = random_ring(variables, &mut rng);
        let generators: Vec<Poly> =
            (0..rng.usize(1..5)).map(|_| ring.random(terms, degree, &mut rng)).collect();
        let (found, expected) =
            (basis(&ring, &generators, &Hints::default(), &control)?, buchberger(&generators));
        assert_eq!(found.elements(), expected, "{generators:?} in {ring:?}");
        let f = ring.random(4, 3, &mut rng);
        assert_eq!(found.reduce(&f, &control)?, remainder(&f, &expected));
        assert!(found.contains_all(&generators, &control)?);

        let (first, rest) = generators.split_at(generators.len() / 2);
        let known = buchberger(first);
        let hints = Hints { known: known.len(), ..Hints::default() };
        assert_eq!(basis(&ring, &[&known, rest].concat(), &hints, &control)?.elements(), expected);
    }
    Ok(())
}

#[test]
fn graded_runs_agree_with_plain_ones() -> Result<()> {
    let (control, mut rng) = (Control::unlimited(), Rng::with_seed(2));
    for _ in 0..100 {
        let (ring, weights) = (random_ring(5, &mut rng), [1; 5]);
        let generators: Vec<Poly> = (0..4).map(|_| random_form(&ring, 3, &mut rng)).collect();
        let full = basis(&ring, &generators, &Hints::default(), &control)?;
        let leads: Vec<Monomial> = full.elements().iter().map(|f| lead(f).clone()).collect();
        let series = MonomialIdeal::new(5, leads).hilbert_series(&weights, &control)?;
        let driven = Hints { series: Some(&series), ..Hints::default() };
        assert_eq!(basis(&ring, &generators, &driven, &control)?.elements(), full.elements());

        let limited = Hints { weights: Some(&weights), degree_limit: Some(4), ..Hints::default() };
        let low: Vec<Poly> = full.elements().iter().filter(|f| f.degree() <= 4).cloned().collect();
        assert_eq!(basis(&ring, &generators, &limited, &control)?.elements(), low);

        let minimal = minimal_generators(&ring, full.elements(), &weights, &control)?;
        assert_eq!(basis(&ring, &minimal, &Hints::default(), &control)?.elements(), full.elements());
        for (i, f) in minimal.iter().enumerate() {
            let others = [&minimal[..i], &minimal[i + 1..]].concat();
            assert!(!basis(&ring, &others, &Hints::default(), &control)?.contains(f, &control)?);
        }
    }
    Ok(())
}

#[test]
fn exponents_widen_up_to_the_limit() -> Result<()> {
    let (control, ring) = (Control::unlimited(), PolyRing::new(Ground::Rationals, Order::lex(3)));
    let of = |text: &str| basis(&ring, &ring.parse_list(text), &Hints::default(), &control);
    assert_eq!(of("x0-x1^300, x1-x2^300")?.elements(), ring.parse_list("x1-x2^300, x0-x2^90000"));
    assert_eq!(of("x0-x1^100")?.reduce(&ring.parse("x0^100*x2"), &control)?, ring.parse("x1^10000*x2"));
    assert_eq!(of("x0-x1^3, x1-x2^1000000000").err(), Some(crate::algebra::Error::ExponentOverflow));
    Ok(())
}

/// Dense systems take the paths in bulk; the large prime has none, and so serves as their oracle.
#[test]
fn dense_bases_over_qq_have_the_modular_ones_as_images() -> Result<()> {
    let (control, mut rng) = (Control::unlimited(), Rng::with_seed(6));
    let ring = PolyRing::grevlex(Ground::Rationals, 5);
    // The first primes for lifting divide this, and so are unlucky.
    let unlucky: Int =
        primes_below(1_518_500_249).take(3).map(|field| Int::from(field.characteristic())).product();
    for round in 0..4 {
        let mut random =
            || if round % 2 == 0 { ring.random(40, 2, &mut rng) } else { random_form(&ring, 30, &mut rng) };
        let mut generators: Vec<Poly> = (0..5 - round % 2).map(|_| random()).collect();
        if round >= 2 {
            generators[1] =
                generators[1].scale(&unlucky.clone().into()) + generators[0].filter(|_| round == 2);
        }
        let exact = basis(&ring, &generators, &Hints::default(), &control)?;
        for p in [1_000_003, (1 << 31) - 1, (1 << 61) - 1] {
            let image = ring.with_ground(prime(p));
            let map =
                |list: &[Poly]| list.iter().map(|f| f.change_ground(&image)).collect::<Result<Vec<_>>>();
            assert_eq!(
                basis(&image, &map(&generators)?, &Hints::default(), &control)?.elements(),
                map(exact.elements())?
            );
        }
    }
    Ok(())
}

#[test]
fn results_and_work_do_not_depend_on_the_threads() -> Result<()> {
    let (control, mut rng) = (Control::unlimited(), Rng::with_seed(7));
    for (p, variables, terms, count) in [(3, 8, 150, 8), (32003, 14, 2, 16)] {
        let ring = PolyRing::grevlex(prime(p), variables);
        let generators: Vec<Poly> =
            (0..count).map(|_| ring.random(terms, 3 - u32::from(p == 3), &mut rng)).collect();
        let [one, three] = [1, 3].map(|threads| {
            let job = |meter: &Meter| {
                let found =
                    strategy::reduced_basis(&Space::of_ring(&ring), &generators, &Hints::default(), meter)?;
                Ok((found, meter.left()))
            };
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| Meter::unlimited(&control, job))
        });
        assert_eq!(one, three);
        assert!(Basis::from_reduced(&ring, one?.0).contains_all(&generators, &control)?);
    }
    Ok(())
}

#[test]
fn a_change_of_order_agrees_with_the_direct_basis() -> Result<()> {
    let (control, mut rng) = (Control::unlimited(), Rng::with_seed(8));
    for _ in 0..40 {
        let target = random_ring(3, &mut rng);
        let ring = target.with_order(Order::grevlex(3));
        let monic =
            |v: usize| ring.monomial(Monomial::power(v, 2 + v as u32 / 2)) + ring.random(3, 1, &mut rng);
        let source = basis(&ring, &(0..3).map(monic).collect::<Vec<_>>(), &Hints::default(), &control)?;
        let leads = MonomialIdeal::new(3, source.elements().iter().map(|f| lead(f).clone()));
        let standard = leads.standard_monomials(&[0, 1, 2], &control)?;
        let converted =
            Meter::unlimited(&control, |meter| fglm::convert(&source, &standard, &target, meter))?;
        assert_eq!(
            converted,
            buchberger(&source.elements().iter().map(|f| f.in_ring(&target)).collect::<Vec<_>>())
        );
    }
    Ok(())
}

#[test]
fn a_series_drives_a_long_elimination() -> Result<()> {
    // The graph of the 2-minors of a 2 by 5 matrix, whose image has five Plücker quadrics.
    let (control, weights) = (Control::unlimited(), [[1; 10], [2; 10]].concat());
    let ring = PolyRing::new(Ground::Rationals, Order::elimination(10, &weights));
    let pairs = (0..5).flat_map(|i| (0..i).map(move |j| (i, j)));
    let equation = |(k, (i, j))| ring.parse(&format!("x{k} - x{i}*x{} + x{j}*x{}", j + 5, i + 5));
    let graph: Vec<Poly> = (10..).zip(pairs).map(equation).collect();
    let series = HilbertSeries::of_complete_intersection(&weights, [2; 10]);
    let driven = basis(&ring, &graph, &Hints { series: Some(&series), ..Hints::default() }, &control)?;
    assert_eq!(driven.elements(), basis(&ring, &graph, &Hints::default(), &control)?.elements());
    assert_eq!(driven.elements().iter().filter(|f| f.support()[0] >= 10).count(), 5);
    Ok(())
}

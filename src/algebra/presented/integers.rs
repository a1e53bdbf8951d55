//! Ideals over ZZ, through their images over QQ and over prime fields.

use itertools::Itertools;

use crate::algebra::arith::factorisation::factorise;
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::decompose::{self, Component};
use crate::algebra::ideal::Ideal;
use crate::algebra::monomial::MonomialIdeal;
use crate::algebra::poly::{Ground, Poly};
use crate::algebra::{Error, Result, implicit};
use crate::control::Control;

/// The polynomials over ZZ whose images lie in an ideal over QQ or over a prime field.
///
/// Once its leading coefficients are inverted, a basis over QQ leaves a free quotient, which has no torsion.
pub(super) fn contract(ideal: &Ideal, control: &Control) -> Result<Ideal> {
    let ring = ideal.ring().with_ground(Ground::Integers);
    let basis = ideal.basis(control)?.elements().iter();
    let lifts: Vec<Poly> = basis.map(|f| f.primitive().change_ground(&ring)).try_collect()?;
    let leading = lifts.iter().fold(Int::ONE, |lcm, f| lcm.lcm(f.leading_coefficient().numerator()));
    let lifted =
        Ideal::new(&ring, lifts.into_iter().chain([ring.integer(ideal.ring().ground().characteristic())]));
    if leading.is_one() { Ok(lifted) } else { lifted.saturate_by(&ring.integer(leading), control) }
}

fn over(ground: Ground, ideal: &Ideal) -> Result<Ideal> {
    let ring = ideal.ring().with_ground(ground);
    ideal
        .generators()
        .iter()
        .map(|f| f.change_ground(&ring))
        .process_results(|images| Ideal::new(&ring, images))
}

/// The members that are free of `variables`. They lie in the contraction of those over QQ, which is far cheaper
/// to find, so that is the answer if it lies in the ideal.
pub(super) fn eliminate(ideal: &Ideal, variables: &[usize], control: &Control) -> Result<Ideal> {
    let bound =
        contract(&implicit::eliminate(&over(Ground::Rationals, ideal)?, variables, control)?, control)?;
    if bound.is_subset(ideal, control)? { Ok(bound) } else { ideal.eliminate(variables, control) }
}

/// The primes that can be zerodivisors modulo the ideal: those in the leading coefficients of its basis.
fn bad_primes(ideal: &Ideal, control: &Control) -> Result<Vec<Int>> {
    let mut primes = Vec::new();
    for factor in coprime_base(leading_coefficients(ideal, control)?) {
        primes.extend(factorise(control, factor)?.into_keys());
    }
    Ok(primes.into_iter().sorted().collect())
}

fn leading_coefficients(ideal: &Ideal, control: &Control) -> Result<Vec<Int>> {
    Ok(ideal.basis(control)?.elements().iter().map(|f| f.leading_coefficient().numerator().abs()).collect())
}

/// Those over 0, and then those over each prime number.
pub(super) fn minimal_primes(ideal: &Ideal, control: &Control) -> Result<Vec<Ideal>> {
    let generic = decompose::minimal_primes(&over(Ground::Rationals, ideal)?, control)?;
    let mut primes: Vec<Ideal> = generic.iter().map(|prime| contract(prime, control)).try_collect()?;
    for p in bad_primes(ideal, control)? {
        if ideal.ring().variables() == 0 {
            primes.push(Ideal::new(ideal.ring(), [ideal.ring().integer(p)]));
            continue;
        }
        let field = p
            .to_u64()
            .and_then(PrimeField::new)
            .ok_or_else(|| Error::unsupported(format!("decomposition modulo {p}")))?;
        'special: for prime in decompose::minimal_primes(&over(Ground::Prime(field), ideal)?, control)? {
            let prime = contract(&prime, control)?;
            for smaller in &primes[..generic.len()] {
                if smaller.is_subset(&prime, control)? {
                    continue 'special;
                }
            }
            primes.push(prime);
        }
    }
    Ok(primes)
}

/// For an ideal of ZZ itself, or one modulo which no integer is a zerodivisor.
pub(super) fn primary_decomposition(ideal: &Ideal, control: &Control) -> Result<Vec<Component>> {
    let (ring, generic) = (ideal.ring(), over(Ground::Rationals, ideal)?);
    if contract(&generic, control)?.is_subset(ideal, control)? {
        let contracted = |component: Component| {
            Ok(Component {
                primary: contract(&component.primary, control)?,
                prime: contract(&component.prime, control)?,
            })
        };
        return decompose::primary_decomposition(&generic, control)?.into_iter().map(contracted).collect();
    }
    if ring.variables() > 0 {
        return Err(Error::unsupported(
            "primary decomposition over ZZ of an ideal whose quotient has torsion",
        ));
    }
    let modulus = leading_coefficients(ideal, control)?.into_iter().product::<Int>();
    let component = |p: Int| {
        let power = modulus.gcd(&p.pow(modulus.bits() as u32));
        Component {
            primary: Ideal::new(ring, [ring.integer(power)]),
            prime: Ideal::new(ring, [ring.integer(p)]),
        }
    };
    Ok(bad_primes(ideal, control)?.into_iter().map(component).collect())
}

/// The Krull dimension of the quotient ring; `None` for the unit ideal.
///
/// An ideal has the dimension of its ideal of leading terms (Kemper and Trung, 2014). Primes that divide the same
/// coefficients act alike, so nothing is factored.
pub(super) fn dimension(ideal: &Ideal, control: &Control) -> Result<Option<usize>> {
    let (variables, coefficients) = (ideal.ring().variables(), leading_coefficients(ideal, control)?);
    let leads = ideal.basis(control)?.elements().iter().filter_map(Poly::leading_monomial).zip(&coefficients);
    let fibre = |factor: &Int| {
        let surviving = leads.clone().filter(|(_, c)| c.gcd(factor).is_one()).map(|(m, _)| m.clone());
        let prime = MonomialIdeal::new(variables, surviving).smallest_prime(control)?;
        Ok::<_, Error>(prime.map(|prime| variables - prime.len()))
    };
    let generic = fibre(&Int::ONE)?.map(|dimension| dimension + 1);
    coprime_base(coefficients.clone()).iter().try_fold(generic, |most, factor| Ok(most.max(fibre(factor)?)))
}

/// Pairwise coprime integers above 1 of which each of some positive integers is a product.
fn coprime_base(mut pending: Vec<Int>) -> Vec<Int> {
    let mut base: Vec<Int> = Vec::new();
    while let Some(n) = pending.pop() {
        match base.iter().position(|b| !b.gcd(&n).is_one()) {
            Some(i) => {
                let b = base.swap_remove(i);
                let common = b.gcd(&n);
                pending.extend([&b / &common, &n / &common, common]);
            }
            None if n.is_one() => {}
            None => base.push(n),
        }
    }
    base
}

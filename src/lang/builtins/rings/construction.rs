//! Making rings.

use super::element::promote;
use super::monoid::{self, NamedMonoid};
use super::ring::{name_variables, use_ring};
use crate::algebra::arith::PrimeField;
use crate::algebra::ring::{Element, Monoid, Ring};
use crate::lang::prelude::*;

/// The polynomial ring with one symbol or indexed variable as the name of each variable. It assigns none.
pub fn polynomial_ring(cx: &Cx, coefficients: &Ring, names: Vec<Value>, monoid: Monoid) -> Result<Ring> {
    debug_assert_eq!(names.len(), monoid.variables());
    let ring = coefficients.polynomial(monoid, &cx.control)?;
    name_variables(&ring, names)?;
    Ok(ring)
}

/// The ring that the session has under a key, which is made if there is none.
fn remembered(cx: &Cx, key: Value, make: impl FnOnce() -> Result<Ring>) -> Result<Ring> {
    let table = cx.library("rememberedRings")?;
    let entries: &Entries = table.to()?;
    if let Some(known) = entries.get(&key) {
        return known.to();
    }
    let made = make()?.into();
    entries.write().entry(key).or_insert(made).to()
}

fn integers_modulo(cx: &Cx, n: &Int) -> Result<Ring> {
    remembered(cx, n.abs().into(), || Ok(Ring::integers_modulo(n)))
}

/// The Laurent polynomials in `T`, or in `T_0`, `T_1` and so on, graded by a heft vector if one is given.
fn laurent_ring(cx: &Cx, length: usize, heft: Option<Vec<i32>>) -> Result<Ring> {
    cx.reserve_items(length as u128 * 32)?;
    remembered(cx, (length, heft.clone()).into(), || {
        let base = Symbol::global(Name::new("T"));
        let names = if length == 1 { vec![base.into()] } else { monoid::numbered(&base, length) };
        let ungraded =
            || Monoid { inverses: true, ..Monoid::ungraded(Monoid::of_degrees(&vec![1; length]).order) };
        polynomial_ring(
            cx,
            &Ring::integers(),
            names,
            heft.map_or_else(ungraded, |heft| Monoid::of_degrees(&heft)),
        )
    })
}

/// The ring in which the Hilbert series over a ring have their numerators.
pub fn degrees_ring(cx: &Cx, ring: &Ring) -> Result<Ring> {
    let heft = ring.heft().and_then(|heft| heft.iter().map(|&h| i32::try_from(h).ok()).collect());
    laurent_ring(cx, ring.degree_length(), heft)
}

fn quotient(cx: &Cx, ring: &Ring, generators: &[Value]) -> Result<Ring> {
    let generators: Vec<Element> = generators.iter().map(|g| promote(cx, g, ring)).collect::<Result<_>>()?;
    let quotient = ring.quotient(&generators, &cx.control)?;
    if *ring == Ring::integers() && quotient != *ring {
        integers_modulo(cx, &quotient.characteristic())
    } else {
        Ok(quotient)
    }
}

builtins! {
    fn "SPACE"(cx, coefficients: Ring, items: &[Value] as ARRAY) -> Ring {
        let NamedMonoid { names, monoid, .. } = monoid::read(cx, items, coefficients.degree_length())?;
        let ring = polynomial_ring(cx, &coefficients, names, monoid)?;
        use_ring(cx, &ring)?;
        ring
    }
    fn "SPACE"(cx, coefficients: Ring, m: &NamedMonoid) -> Ring {
        polynomial_ring(cx, &coefficients, m.names.clone(), m.monoid.clone())?
    }
    fn "/"(cx, ring: Ring, generator: Value as RING_ELEMENT | NUMBER) -> Ring { quotient(cx, &ring, &[generator])? }
    fn "/"(cx, ring: Ring, generators: &[Value]) -> Ring { quotient(cx, &ring, generators)? }

    /// The field of fractions of a domain.
    /// >>> F = frac(QQ[x]); (x^2-1)/(x+1)
    /// x-1
    fn "frac"(cx, ring: Ring) -> Ring { ring.fractions(&cx.control)? }
    /// Declares a quotient by a maximal ideal to be a field, so that it can be the coefficients of a ring.
    /// >>> K = toField(QQ[i]/(i^2+1)); 1/(1+i)
    /// -(1/2)*i+1/2
    fn "toField"(_, ring: Ring) -> Ring { if ring.is_field() { ring } else { ring.declared_field() } }
    internal "galoisField"(cx, ring: Ring) -> Ring { ring.galois_field(&cx.control)? }
    internal "galoisField"(cx, p: u64, degree: u32, name: Value) -> Ring {
        let Some(field) = PrimeField::new(p).filter(|_| degree > 0) else { bail!("expected a positive power of a prime") };
        let NamedMonoid { names, monoid, .. } = monoid::read(cx, &[name], 0)?;
        if names.len() != 1 {
            bail!("expected one name for the generator of the field");
        }
        let line = polynomial_ring(cx, &integers_modulo(cx, &p.into())?, names, monoid)?;
        line.galois_extension(field, degree, &cx.control)?
    }
    /// The ring of Laurent polynomials with one variable for each component of a degree.
    /// >>> use degreesRing 1; (1 - T)^2/T
    /// T^(-1)-2+T
    fn "degreesRing"(cx, ring: Ring) -> Ring { degrees_ring(cx, &ring)? }
    fn "degreesRing"(cx, heft: Vec<i32>) -> Ring { laurent_ring(cx, heft.len(), Some(heft))? }
    fn "degreesRing"(cx, length: usize) -> Ring { laurent_ring(cx, length, None)? }
}

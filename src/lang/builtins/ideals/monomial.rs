//! Monomial ideals, and what is read off the initial ideal.

use itertools::Itertools;

use super::ideal::{Bound, IDEAL, IdealValue, MONOMIAL_IDEAL, generated_by};
use crate::algebra::monomial::{Monomial, MonomialIdeal};
use crate::algebra::presented::Ideal;
use crate::algebra::ring::{Element, Matrix, Ring};
use crate::lang::builtins::rings::MATRIX;
use crate::lang::prelude::*;

builtins! {
    /// The ideal of the leading monomials of some elements; given an ideal, of all its elements.
    /// >>> R = QQ[x,y]; monomialIdeal(x^2 + y, x^3, x*y)
    /// monomialIdeal(x^2, x*y)
    /// >>> monomialIdeal ideal(x^2 + y, x*y)
    /// monomialIdeal(x^2, x*y, y^2)
    fn "monomialIdeal"(cx, generators: &Value as VISIBLE_LIST | RING_ELEMENT | NUMBER) -> Value {
        let ideal = generated_by(cx, generators)?;
        of_leading_monomials(cx, ideal.ring(), ideal.generators())?
    }
    fn "monomialIdeal"(cx, matrix: &Value as MATRIX) -> Value {
        let matrix: Matrix = matrix.to()?;
        of_leading_monomials(cx, matrix.ring(), &matrix.nonzero().cloned().collect::<Vec<_>>())?
    }
    fn "monomialIdeal"(cx, ideal: Ideal) -> Value {
        of_leading_monomials(cx, ideal.ring(), &ideal.basis(&cx.control)?)?
    }
    /// The ideals on powers of variables whose intersection is a monomial ideal, none of them redundant.
    /// >>> R = QQ[x,y]; irreducibleDecomposition monomialIdeal(x^2, x*y)
    /// {monomialIdeal x, monomialIdeal(x^2, y)}
    fn "irreducibleDecomposition"(cx, ideal: &Value as MONOMIAL_IDEAL) -> Vec<Value> {
        let ideal: Ideal = ideal.to()?;
        let components = ideal.initial_ideal(&cx.control)?.irreducible_components(&cx.control)?;
        let sorted = components.iter().sorted_by_key(|m| (m.support().len(), m.powers().collect_vec()));
        let of_powers = |m: &Monomial| of_monomials(cx, ideal.ring(), m.powers().map(|(v, e)| Monomial::power(v, e)));
        sorted.map(of_powers).try_collect()?
    }
    // The bounds must be no smaller than the exponents of the generators.
    internal "alexanderDual"(cx, ideal: Ideal, bounds: Vec<u32>) -> Value {
        let components = ideal.initial_ideal(&cx.control)?.irreducible_components(&cx.control)?;
        let mirrored = |m: &Monomial| Monomial::from_powers(m.powers().map(|(v, e)| (v, bounds[v] - (e - 1))));
        components.iter().map(mirrored).process_results(|all| of_monomials(cx, ideal.ring(), all))??
    }
    /// The largest sets of variables on which no leading monomial of the ideal lives, as products.
    /// >>> R = QQ[x,y,z]; independentSets ideal(x*y - z)
    /// {x*z, y*z}
    fn "independentSets"(cx, ideal: Ideal; Limit => limit: Bound = Bound(None)) -> Vec<Element> {
        let (ring, initial) = (ideal.ring(), ideal.initial_ideal(&cx.control)?);
        let primes = match limit.count() {
            1 => initial.smallest_prime(&cx.control)?.into_iter().collect(),
            _ => initial.minimal_primes(&cx.control)?.into_iter().min_set_by_key(Vec::len),
        };
        let others =
            |prime: &Vec<usize>| Monomial::from_exponents((0..ring.scalars().start).map(|v| u32::from(!prime.contains(&v))));
        let sets = primes.iter().map(others).sorted().rev().take(limit.count());
        sets.map(|m| ring.element(ring.flat().monomial(m), &cx.control)).try_collect()?
    }
}

pub(super) fn is_monomial(value: &Value) -> bool {
    value.is(&MONOMIAL_IDEAL)
}

/// The result of an operation: a `MonomialIdeal` if the ideals among the operands are, and the rest monomials.
pub(super) fn like(cx: &Cx, result: Ideal, operands: &[&Value]) -> Result<Value> {
    let is_term = |f: &Element| f.numerator().size() <= 1;
    let keeps_class = |operand: &&Value| is_monomial(operand) || !operand.is(&IDEAL);
    let is_monic = |f: &Element| f.is_zero() || f.numerator().leading_coefficient().is_one();
    if operands.iter().all(keeps_class) && result.generators().iter().all(|f| is_term(f) && is_monic(f)) {
        of_leading_monomials(cx, result.ring(), result.generators())
    } else {
        Ok(result.into())
    }
}

fn of_leading_monomials(cx: &Cx, ring: &Ring, elements: &[Element]) -> Result<Value> {
    let leads = elements.iter().filter_map(|f| f.numerator().leading_monomial());
    of_monomials(cx, ring, leads.map(|lead| lead.restrict(|v| v < ring.scalars().start)))
}

/// The generators are ordered by their last variables first.
fn of_monomials(cx: &Cx, ring: &Ring, monomials: impl Iterator<Item = Monomial>) -> Result<Value> {
    let minimal = MonomialIdeal::new(ring.flat().variables(), monomials);
    let sorted = minimal.generators().iter().sorted_by(|a, b| a.powers().rev().cmp(b.powers().rev()));
    let generators =
        sorted.map(|m| ring.element(ring.flat().monomial(m.clone()), &cx.control)).try_collect()?;
    Ok(IdealValue::new(Ideal::new(ring, generators), true).into())
}

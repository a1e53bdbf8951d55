//! Square-free factorisation in any characteristic (Musser, 1971).

use super::gcd::{common_factor, quotient};
use crate::algebra::Result;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;
use crate::control::Control;

/// The `p`-th root of a polynomial over a prime field, if every exponent is divisible by `p`.
pub fn frobenius_root(f: &Poly) -> Option<(Poly, u32)> {
    let p = u32::try_from(f.ground().characteristic()).ok().filter(|&p| p > 0)?;
    let root = |m: &Monomial| Some(Monomial::from_sorted(m.powers().map(|(v, e)| (v, e / p))));
    f.monomials()
        .flat_map(Monomial::powers)
        .all(|(_, e)| e.is_multiple_of(p))
        .then(|| (f.map_monomials(f.ring(), root), p))
}

/// Coprime square-free factors of a primitive polynomial that no variable divides.
pub fn parts(f: Poly, control: &Control) -> Result<Vec<(Poly, u32)>> {
    let (mut rest, mut scale, mut parts) = (f, 1, Vec::new());
    while !rest.is_constant() {
        let (degrees, mut variables) = (rest.degrees(), rest.support());
        variables.sort_by_key(|&v| degrees[v]);
        let Some(derivative) = variables.iter().map(|&v| rest.derivative(v)).find(|d| !d.is_zero()) else {
            let Some((root, p)) = frobenius_root(&rest) else { break };
            (rest, scale) = (root, scale * p);
            continue;
        };
        // The factors whose powers have a nonzero derivative; what remains of `rest` is coprime to them.
        let repeated = common_factor(vec![rest.clone(), derivative], control)?;
        let (mut layer, mut multiplicity) = (quotient(&rest, &repeated, control)?, scale);
        rest = repeated;
        while !layer.is_constant() {
            let next = common_factor(vec![layer.clone(), rest.clone()], control)?;
            if next != layer {
                parts.push((quotient(&layer, &next, control)?, multiplicity));
            }
            rest = quotient(&rest, &next, control)?;
            (layer, multiplicity) = (next, multiplicity.saturating_add(scale));
        }
    }
    Ok(parts)
}

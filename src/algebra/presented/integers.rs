//! Ideals over ZZ, through their images over QQ and over prime fields.

use itertools::Itertools;

use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::ideal::Ideal;
use crate::algebra::poly::{Ground, Poly};
use crate::control::Control;

/// The polynomials over ZZ whose images lie in an ideal over QQ or over a prime field.
///
/// Once its leading coefficients are inverted, a basis over QQ leaves a free quotient, which has no torsion.
pub(super) fn contract(ideal: &Ideal, control: &Control) -> Result<Ideal> {
    let ring = ideal.ring().with_ground(Ground::Integers);
    let basis = ideal.basis(control)?.elements().iter();
    let lifts: Vec<Poly> = basis.map(|f| f.primitive().change_ground(&ring)).try_collect()?;
    let leading = lifts.iter().fold(Int::ONE, |lcm, f| lcm.lcm(f.leading_coefficient().numerator()));
    let lifted = Ideal::new(&ring, lifts.into_iter().chain([ring.integer(ideal.ring().ground().characteristic())]));
    if leading.is_one() { Ok(lifted) } else { lifted.saturate_by(&ring.integer(leading), control) }
}

//! Number fields, and factorisation in one variable over them.
//!
//! If `x + s a` has a square-free characteristic polynomial on `QQ(a)[x] / (f)`, the factors of that
//! polynomial over QQ correspond to those of `f`.
//! Reference: Trager, *Algebraic factoring and rational function integration* (1976).

use fastrand::Rng;
use itertools::Itertools;

use super::extension::Extension;
use super::field::{Contains, Field, Sample};
use super::rational::assemble;
use super::univariate::{Coefficients, Univariate, trimmed};
use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::linalg::Dense;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, PolyRing};
use crate::control::Control;

/// The rational numbers, of which the integers below `range` serve as random points.
#[derive(Clone)]
pub struct Rationals {
    pub range: u64,
}

pub type NumberField = Extension<Rationals>;

impl Field for Rationals {
    type Element = Rat;

    fn integer(&self, n: u64) -> Rat {
        n.into()
    }

    fn add(&self, a: &Rat, b: &Rat) -> Rat {
        a + b
    }

    fn neg(&self, a: &Rat) -> Rat {
        -a
    }

    fn mul(&self, a: &Rat, b: &Rat) -> Rat {
        a * b
    }

    fn inverse(&self, a: &Rat) -> Rat {
        a.inverse().unwrap_or_default()
    }
}

impl Sample for NumberField {
    fn random(&self, rng: &mut Rng) -> Vec<Rat> {
        self.integer(rng.u64(..self.base.range))
    }
}

/// The monic irreducible factors of a separable polynomial of positive degree.
pub fn factor(
    field: &NumberField,
    f: &[Vec<Rat>],
    control: &Control,
) -> Result<Vec<Coefficients<NumberField>>> {
    let (ring, n) = (Univariate::new(field, control), field.degree());
    let (f, size) = (ring.monic(f), (f.len() - 1) * n);
    control.reserve((size as f64).powi(2) * 4.0 * size_of::<Rat>() as f64, "this factorisation")?;
    let generator = trimmed(vec![Rat::ZERO, Rat::from(u32::from(n > 1))]);
    let mut shift = 0;
    loop {
        let element = [field.mul(&generator, &field.integer(shift)), field.one()];
        let mut matrix = Dense::zero(size, size);
        for (row, (k, power)) in
            (0..f.len() - 1).cartesian_product(field.powers(&generator).take(n).collect_vec()).enumerate()
        {
            let monomial = std::iter::repeat_n(Vec::new(), k).chain([power]).collect_vec();
            for (j, c) in ring.mul_mod(&monomial, &element, &f)?.iter().enumerate() {
                matrix.row_mut(row)[j * n..][..c.len()].clone_from_slice(c);
            }
        }
        let norm = matrix.characteristic_polynomial(Ground::Rationals, control)?;
        let norm = assemble(
            &PolyRing::grevlex(Ground::Rationals, 1),
            (0..).map(|k| Monomial::power(0, k)).zip(norm),
        );
        let factors = super::factor(&norm, control)?.factors;
        if factors.iter().all(|(_, multiplicity)| *multiplicity == 1) {
            let mut found = Vec::new();
            for (g, _) in factors {
                let step = |value: Vec<_>, c: &Rat| {
                    ring.mul_mod(&value, &element, &f).map(|v| ring.add(&v, &[field.embed(c)]))
                };
                found.push(ring.gcd(&f, &super::dense(&g, 0).iter().rev().try_fold(Vec::new(), step)?)?);
            }
            return Ok(found);
        }
        shift += 1;
    }
}

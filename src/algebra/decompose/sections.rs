//! A certificate for prime complete intersections that needs no basis of the ideal itself.
//!
//! Cut the variety of `c` forms by a random linear space of the complementary dimension, modulo a prime. If
//! the section is finite, the forms are a regular sequence, over QQ too, and the ideal has no embedded
//! primes. If it is reduced as well, the ideal is radical, and the degree of each component is the sum of
//! the degrees of some of its points. A few sections usually leave no such sum but zero and the whole.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::generic_fibre::characteristic_factors;
use crate::algebra::Result;
use crate::algebra::arith::{PrimeField, primes_below};
use crate::algebra::ideal::Ideal;
use crate::algebra::monomial::HilbertSeries;
use crate::algebra::poly::{Ground, Poly, PolyRing, Substitution, term_count};
use crate::control::Control;

const SECTIONS: usize = 10;
/// With fewer terms than this in all, a basis of the ideal is cheaper than its sections.
const FEWEST_TERMS: usize = 30;
/// A section costs the cube of the degree, so the degree is bounded by so many times the number of terms,
const DEGREE_PER_TERM: usize = 8;
/// and by this.
const GREATEST_DEGREE: usize = 1000;

/// `true` is a proof; `false` says nothing. A complete intersection learns its Hilbert series on the way.
pub(super) fn prove_prime(ideal: &Ideal, control: &Control) -> Result<bool> {
    let forms = ideal.generators().iter().map(Poly::primitive).unique().collect_vec();
    let terms = term_count(&forms);
    let degree = forms.iter().fold(1, |product: usize, f| product.saturating_mul(f.degree() as usize));
    let ones = vec![1; ideal.ring().variables()];
    let is_worthwhile =
        terms >= FEWEST_TERMS && (1..=GREATEST_DEGREE.min(DEGREE_PER_TERM * terms)).contains(&degree);
    if !is_worthwhile || forms.len() >= ones.len() || !ideal.is_homogeneous(&ones) {
        return Ok(false);
    }
    let field =
        PrimeField::new(ideal.ring().ground().characteristic()).or_else(|| primes_below(1 << 15).next());
    let Some(field) = field else { return Ok(false) };
    let (space, mut rng) = (PolyRing::grevlex(Ground::Prime(field), forms.len()), control.rng());
    let coordinates = (0..forms.len()).collect_vec();
    let mut possible = FixedBitSet::with_capacity(degree);
    possible.insert_range(1..);
    for _ in 0..SECTIONS {
        let mut affine_form = || {
            let basis = coordinates.iter().map(|&v| space.variable(v)).chain([space.one()]);
            space.sum(basis.map(|x| x.scale(&rng.u64(..field.characteristic()).into())))
        };
        let restriction = Substitution::new(&space, ones.iter().map(|_| affine_form()).collect());
        let section = Ideal::new(&space, restriction.apply_all(&forms, control)?);
        if section.dimension(control)? != Some(0) {
            return Ok(false);
        }
        // With Bézout's number of points in the affine chart, there are no others at infinity.
        let standard = section.initial_ideal(control)?.standard_monomials(&coordinates, control)?;
        if standard.len() != degree {
            return Ok(false);
        }
        ideal.clone().known_series(HilbertSeries::of_complete_intersection(
            &ones,
            forms.iter().map(|f| f.degree() as i64),
        ));
        let points = characteristic_factors(
            section.basis(control)?,
            &standard,
            &space.variable(forms.len() - 1),
            control,
        )?;
        if points.iter().any(|(_, multiplicity)| *multiplicity > 1) {
            return Ok(false);
        }
        let sums = points.iter().fold(vec![0], |sums, (point, _)| {
            sums.iter().flat_map(|&sum| [sum, sum + point.degree() as usize]).unique().collect()
        });
        possible.intersect_with(&sums.into_iter().collect());
        if possible.is_clear() {
            return Ok(true);
        }
    }
    Ok(false)
}

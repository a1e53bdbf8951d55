//! Kernels of maps that are monomial, at once or after a linear change of the source's coordinates.

use itertools::Itertools;

use super::Map;
use crate::algebra::arith::{Int, Rat};
use crate::algebra::ideal::Ideal;
use crate::algebra::linalg::Dense;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, PolyRing, Substitution};
use crate::algebra::{Result, binomial, lattice};
use crate::control::Control;

/// A basis of the linear forms of the source, each of which goes to zero or to a quotient of monomials.
#[derive(Default)]
struct Coordinates {
    vanishing: Vec<Poly>,
    forms: Vec<Poly>,
    quotients: Vec<[Monomial; 2]>,
}

/// The kernel of a map into a polynomial ring over a field, if it is toric in the above sense.
pub fn kernel(source: &PolyRing, map: Map, control: &Control) -> Result<Option<Ideal>> {
    let coordinates = if map.numerators.iter().chain(map.denominators).all(|f| f.size() <= 1) {
        Some(by_scaling(source, map)?)
    } else if map.denominators.iter().all(Poly::is_one) {
        by_combining(source, map.numerators, control)?
    } else {
        None
    };
    let Some(Coordinates { mut vanishing, forms, quotients }) = coordinates else { return Ok(None) };
    let parameters = quotients.iter().flatten().flat_map(Monomial::support).sorted().dedup();
    let exponent =
        |v, [top, bottom]: &[Monomial; 2]| Int::from(top.exponent(v)) - Int::from(bottom.exponent(v));
    let exponents = parameters.map(|v| quotients.iter().map(|q| exponent(v, q)).collect()).collect_vec();
    let lattice = lattice::kernel(&exponents, forms.len(), control)?;
    let binomials =
        binomial::lattice_ideal(&PolyRing::grevlex(source.ground(), forms.len()), &lattice, control)?;
    let images = Substitution::new(source, forms).apply_all(&binomials, control)?;
    vanishing.extend(images);
    let ideal = Ideal::new(source, vanishing.iter().map(Poly::primitive));
    Ok(Some(if ideal.grading(control)?.is_some() { ideal.known_minimal() } else { ideal }))
}

fn by_scaling(source: &PolyRing, map: Map) -> Result<Coordinates> {
    let (ground, mut coordinates) = (source.ground(), Coordinates::default());
    let one = map.relations.ring().one();
    for (i, numerator) in map.numerators.iter().enumerate() {
        let denominator = map.denominators.get(i).unwrap_or(&one);
        if let (Some(top), Some(bottom)) = (numerator.leading_term(), denominator.leading_term()) {
            let scale = ground.mul(&bottom.coefficient, &ground.inverse(&top.coefficient)?);
            coordinates.forms.push(source.variable(i).scale(&scale));
            coordinates.quotients.push([top.monomial.clone(), bottom.monomial.clone()]);
        } else {
            coordinates.vanishing.push(source.variable(i));
        }
    }
    Ok(coordinates)
}

/// The coordinates, if the images span all their monomials.
fn by_combining(source: &PolyRing, images: &[Poly], control: &Control) -> Result<Option<Coordinates>> {
    let n = images.len();
    let monomials = images.iter().flat_map(Poly::monomials).unique().take(n + 1).collect_vec();
    let m = monomials.len();
    if m > n {
        return Ok(None);
    }
    control.reserve((n * (m + n) * size_of::<Rat>()) as f64, "the change of coordinates")?;
    let entry = |i: usize, j: usize| {
        monomials.get(j).map_or(u32::from(j == m + i).into(), |m| images[i].coefficient(m))
    };
    let echelon = Dense::from_fn(n, m + n, entry).echelon(source.ground(), control)?;
    if !echelon.pivots[..m].iter().copied().eq(0..m) {
        return Ok(None);
    }
    let form =
        |row: &[Rat]| source.sum(row[m..].iter().enumerate().map(|(i, c)| source.variable(i).scale(c)));
    let mut forms = echelon.rows.rows().map(form).collect_vec();
    let quotients = monomials.into_iter().map(|m| [m.clone(), Monomial::one()]).collect();
    Ok(Some(Coordinates { vanishing: forms.split_off(m), forms, quotients }))
}

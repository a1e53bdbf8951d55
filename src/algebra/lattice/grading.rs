//! The gradings under which given polynomials are homogeneous.

use super::kernel::{kernel, sparse_kernel};
use crate::algebra::Result;
use crate::algebra::arith::{Int, Rat};
use crate::algebra::lp::{self, Outcome};
use crate::algebra::monomial::{MAX_EXPONENT, Monomial};
use crate::algebra::poly::{Poly, PolyRing};
use crate::control::Control;

/// The finest multigrading: a basis of the weight vectors that make every polynomial homogeneous.
/// A vector with a weight beyond 32 bits is left out, so that degrees fit a machine word.
pub fn gradings(ring: &PolyRing, polys: &[Poly], control: &Control) -> Result<Vec<Vec<i64>>> {
    let small = |weight: &Int| weight.to_i64().filter(|&w| i32::try_from(w).is_ok());
    let basis = grading_lattice(ring, polys, control)?;
    Ok(basis.iter().filter_map(|weights| weights.iter().map(small).collect()).collect())
}

/// Small positive weights that make every polynomial homogeneous; all ones if those do.
pub fn positive_grading(ring: &PolyRing, polys: &[Poly], control: &Control) -> Result<Option<Vec<u32>>> {
    let n = ring.variables();
    let ones = vec![1; n];
    if polys.iter().all(|f| f.is_homogeneous(&ones)) {
        return Ok(Some(ones));
    }
    let basis = grading_lattice(ring, polys, control)?;
    if (0..n).any(|v| basis.iter().all(|weights| weights[v].is_zero())) {
        return Ok(None);
    }
    let small = |weight: &Int| u32::try_from(weight.to_u64()?).ok().filter(|&w| w <= MAX_EXPONENT);
    let weights = positive_orthogonal(&kernel(&basis, n, control)?, n, control)?;
    Ok(weights.and_then(|weights| weights.iter().map(small).collect()))
}

/// A small positive vector that is orthogonal to all rows; all ones if that is.
pub fn positive_orthogonal(rows: &[Vec<Int>], columns: usize, control: &Control) -> Result<Option<Vec<Int>>> {
    // The weights are 1 + x with x >= 0.
    let rhs: Vec<Rat> = rows.iter().map(|row| Rat::from(-row.iter().cloned().sum::<Int>())).collect();
    if rhs.iter().all(Rat::is_zero) {
        return Ok(Some(vec![Int::ONE; columns]));
    }
    let matrix = lp::columns_of(rows, columns);
    let Outcome::Optimal { point, .. } = lp::minimise(&matrix, &rhs, &vec![Rat::ONE; columns], control)?
    else {
        return Ok(None);
    };
    let weights: Vec<Rat> = point.iter().map(|x| x + Rat::ONE).collect();
    let content = Rat::content(&weights);
    let weight = |(w, column): (&Rat, &lp::Column)| {
        if column.is_empty() { Int::ONE } else { w.over_content(&content) }
    };
    Ok(Some(weights.iter().zip(&matrix).map(weight).collect()))
}

fn grading_lattice(ring: &PolyRing, polys: &[Poly], control: &Control) -> Result<Vec<Vec<Int>>> {
    let difference = |a: &Monomial, b: &Monomial| {
        let above = a.powers().map(|(v, e)| (v, Int::from(e)));
        above.chain(b.powers().map(|(v, e)| (v, -Int::from(e)))).collect()
    };
    let neighbours = polys.iter().flat_map(|f| f.terms().windows(2));
    sparse_kernel(
        neighbours.map(|pair| difference(&pair[0].monomial, &pair[1].monomial)),
        ring.variables(),
        control,
    )
}

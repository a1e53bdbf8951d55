//! The rank of a matrix of polynomials, from its values at points.
//!
//! A value gives a lower bound, so a full rank is proven by one. Over a large prime field a smaller rank stands once
//! a larger minor, were it not zero, would have vanished at all the points with a chance below 2^-64 (Schwartz, 1980).
//! Over ZZ and QQ it is proven: a polynomial of degree `d` is zero modulo a prime if it vanishes at the points of
//! NN^n whose coordinates add up to at most `d`, and it is zero if that holds for primes whose product exceeds its
//! coefficients.

use indexmap::IndexSet;
use itertools::Itertools;

use crate::algebra::Result;
use crate::algebra::arith::{Int, primes_below};
use crate::algebra::linalg::{Dense, dot, word_primes};
use crate::algebra::monomial::{Monomial, monomial_count};
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::control::Control;

/// Elimination is left to prove a rank if the entries use less than this share of the monomials that they could.
const LEAST_DENSITY: f64 = 0.2;
/// The same if it would take more points than this.
const MOST_POINTS: f64 = 1e7;
/// The same for a rank below this.
const LEAST_RANK: usize = 3;

/// The rank, if values settle it. In characteristic 0 the coefficients must be integers.
pub(super) fn rank_at_points(
    ring: &PolyRing,
    rows: &[Vec<Poly>],
    width: usize,
    control: &Control,
) -> Result<Option<usize>> {
    let full = rows.len().min(width);
    let (field, trials) = match ring.ground() {
        Ground::Prime(field) => {
            let degree =
                rows.iter().flatten().map(Poly::degree).max().unwrap_or(0).max(1) as f64 * full as f64;
            let bits = (field.characteristic() as f64 / degree).log2();
            (Some(field), (bits >= 1.0).then(|| (64.0 / bits) as usize + 1))
        }
        _ => (word_primes().next(), None),
    };
    let Some(field) = field else { return Ok(None) };
    let (mut rng, mut rank) = (control.rng(), 0);
    for _ in 0..trials.unwrap_or(1) {
        let point: Vec<u64> = (0..ring.variables()).map(|_| rng.u64(..field.characteristic())).collect();
        let values = rows
            .iter()
            .map(|row| row.iter().map(|f| f.evaluate_mod(field, &point)).collect::<Option<Vec<_>>>());
        let Some(values) = values.collect::<Option<Vec<_>>>() else { return Ok(None) };
        rank = rank.max(Dense::from_rows(width, values).rank(field, control)?);
        if rank == full {
            return Ok(Some(full));
        }
    }
    let is_settled = trials.is_some()
        || ring.ground().characteristic() == 0 && larger_minors_vanish(ring, rows, rank, control)?;
    Ok(is_settled.then_some(rank))
}

/// Whether it is proven that the minors of size `rank + 1` are zero. The proof is tried only on dense entries in few
/// variables, where the minors would have about as many terms as there are points.
fn larger_minors_vanish(ring: &PolyRing, rows: &[Vec<Poly>], rank: usize, control: &Control) -> Result<bool> {
    let entries = || rows.iter().flatten();
    let monomials: IndexSet<&Monomial> = entries().flat_map(Poly::monomials).collect();
    let variables = monomials.iter().flat_map(|m| m.support()).sorted_unstable().dedup().collect_vec();
    let degrees = rows.iter().map(|row| row.iter().map(Poly::degree).max().unwrap_or(0)).sorted().rev();
    let degrees = degrees.take(rank + 1).collect_vec();
    let degree: u64 = degrees.iter().sum();
    let up_to = |d: u64| monomial_count(variables.len() + 1, d as f64);
    if rank < LEAST_RANK.max(2 * variables.len().saturating_sub(1))
        || (monomials.len() as f64) < LEAST_DENSITY * up_to(degrees[0])
        || up_to(degree) > MOST_POINTS
    {
        return Ok(false);
    }
    let norm =
        |row: &Vec<Poly>| row.iter().flat_map(Poly::coefficients).map(|c| c.numerator().abs()).sum::<Int>();
    let bound: Int = rows.iter().map(norm).sorted().rev().take(rank + 1).product();
    let places = |f: &Poly| f.monomials().filter_map(|m| monomials.get_index_of(m)).collect_vec();
    let (places, width, mut modulus) = (entries().map(places).collect_vec(), rows[0].len(), Int::ONE);
    for field in primes_below(1 << 31) {
        if modulus > bound {
            return Ok(true);
        }
        let residues = |f: &Poly| f.coefficients().map(|c| field.of_int(c.numerator())).collect_vec();
        let (residues, mut point) = (entries().map(residues).collect_vec(), vec![0; ring.variables()]);
        loop {
            let value =
                |m: &&Monomial| m.powers().fold(1, |a, (v, e)| field.mul(a, field.pow(point[v], e.into())));
            let values = monomials.iter().map(value).collect_vec();
            let entry =
                |k: usize| dot(field, places[k].iter().map(|&m| values[m]).zip(residues[k].iter().copied()));
            if Dense::from_fn(rows.len(), width, |i, j| entry(i * width + j)).rank(field, control)? > rank {
                return Ok(false);
            }
            if !advance(&mut point, &variables, degree) {
                break;
            }
        }
        modulus *= Int::from(field.characteristic());
    }
    Ok(false)
}

/// Goes on to the next point whose coordinates in these variables add up to at most `degree`, if there is one.
fn advance(point: &mut [u64], variables: &[usize], degree: u64) -> bool {
    let mut sum: u64 = variables.iter().map(|&v| point[v]).sum();
    for &v in variables {
        if sum < degree {
            point[v] += 1;
            return true;
        }
        sum -= std::mem::take(&mut point[v]);
    }
    false
}

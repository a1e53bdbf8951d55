//! Lawrence liftings, and the circuits of a unimodular lattice.
//!
//! If every coordinate of a lattice has a negative twin, its Markov basis, its reduced Gröbner bases and its
//! Graver basis are all the same. If its circuits have only entries 0, 1 and -1, they are that basis
//! (Sturmfels, *Gröbner Bases and Convex Polytopes*, Theorem 7.1 and Proposition 8.11). Circuits are found by
//! the double description method, which needs only signs until another entry turns up.

use indexmap::IndexMap;
use rayon::prelude::*;

use super::moves::{Mask, Vector, ones};
use super::trie::Trie;
use crate::algebra::arith::Int;
use crate::algebra::{Result, lattice};
use crate::control::Control;

/// Circuits are sorted by support and passed over this many at a time, by the coordinates that they share.
const BLOCK: usize = 32;

/// The nonzero columns of a basis in classes that agree up to sign, each member with its sign.
pub struct Twins(IndexMap<Vec<Int>, Vector>);

impl Twins {
    /// The classes, if each has both signs.
    pub fn of(basis: &[Vec<Int>], columns: usize) -> Option<Self> {
        let mut classes = IndexMap::<_, Vector>::new();
        for (j, column) in lattice::transpose(basis, columns).into_iter().enumerate() {
            if let Some(sign) = column.iter().map(Int::signum).find(|&sign| sign != 0) {
                let column = column.iter().map(|x| x * Int::from(sign)).collect();
                classes.entry(column).or_default().push((j, sign.into()));
            }
        }
        let is_mixed = |class: &Vector| class.iter().any(|(_, sign)| *sign != class[0].1);
        classes.values().all(is_mixed).then_some(Twins(classes))
    }

    /// The circuits, if the basis was in Hermite form and the lattice proves unimodular.
    pub fn unit_circuits(&self, rank: usize, control: &Control) -> Result<Option<Vec<Vector>>> {
        if self.0.len() > Mask::BITS as usize || self.0.keys().flatten().any(|x| x.bits() > 1) {
            return Ok(None);
        }
        let (mut circuits, mut done) = (vec![Signs::default(); rank], 0);
        for (k, column) in self.0.keys().enumerate() {
            for (circuit, x) in circuits.iter_mut().zip(column) {
                circuit.positive |= Mask::from(x.is_positive()) << k;
                circuit.negative |= Mask::from(x.is_negative()) << k;
            }
            done |= Mask::from(column.iter().filter(|x| !x.is_zero()).count() == 1) << k;
        }
        if done.count_ones() as usize != rank {
            return Ok(None);
        }
        let mut open: Vec<Mask> = (0..self.0.len()).map(|k| 1 << k).filter(|bit| done & bit == 0).collect();
        loop {
            open.sort_by_cached_key(|bit| circuits.iter().filter(|u| u.support() & bit == 0).count());
            let Some(next) = open.pop() else { break };
            let Some(new) = cancelling_sums(&circuits, done, next, rank, control)? else { return Ok(None) };
            circuits.extend(new);
            done |= next;
        }
        let part = |mask: Mask, sign: i64| {
            let classes = ones(mask as u64).chain(ones((mask >> 64) as u64).map(|k| k + 64));
            classes.flat_map(move |k| self.0[k].iter().map(move |&(j, x)| (j, sign * x)))
        };
        Ok(Some(circuits.iter().map(|u| part(u.positive, 1).chain(part(u.negative, -1)).collect()).collect()))
    }
}

/// A vector with entries 0, 1 and -1.
#[derive(Clone, Copy, Default)]
struct Signs {
    positive: Mask,
    negative: Mask,
}

impl Signs {
    fn support(self) -> Mask {
        self.positive | self.negative
    }

    fn negated(self) -> Signs {
        Signs { positive: self.negative, negative: self.positive }
    }

    /// Where both have the same nonzero entry.
    fn agreement(self, other: Signs) -> Mask {
        self.positive & other.positive | self.negative & other.negative
    }
}

/// The circuits that the projection onto `done` gains with the coordinate `next`: the sums, zero there, of
/// two circuits that span a face of an orthant. `None` if one has an entry 2.
fn cancelling_sums(
    circuits: &[Signs],
    done: Mask,
    next: Mask,
    rank: usize,
    control: &Control,
) -> Result<Option<Vec<Signs>>> {
    let mut supports = Trie::default();
    let key = |u: Signs| u.positive & done | (u.negative & done).rotate_left(Mask::BITS / 2);
    for (&u, index) in circuits.iter().zip(0..) {
        supports.insert(key(u), index);
        supports.insert(key(u.negated()), index);
    }
    let orient = |u: &Signs| if u.positive & next != 0 { *u } else { u.negated() };
    let mut rising: Vec<Signs> = circuits.iter().filter(|u| u.support() & next != 0).map(orient).collect();
    rising.sort_unstable_by_key(|u| u.support() & done);
    let shared_support: Vec<Mask> =
        rising.chunks(BLOCK).map(|block| block.iter().fold(done, |mask, u| mask & u.support())).collect();
    // A face of dimension two has at least rank - 2 coordinates that vanish on it.
    let largest_face = done.count_ones() + 2 - rank as u32;
    let sums_with = |i: usize| {
        control.check()?;
        let (u, mut sums) = (rising[i], Vec::new());
        let may_span = |support: Mask| ((u.support() | support) & done).count_ones() <= largest_face;
        let blocks =
            rising[..i].chunks(BLOCK).zip(&shared_support).filter(|(_, support)| may_span(**support));
        for v in blocks.flat_map(|(block, _)| block).map(|v| v.negated()) {
            if !may_span(v.support()) || u.agreement(v.negated()) & done != 0 {
                continue;
            }
            let hull = Signs { positive: u.positive | v.positive, negative: u.negative | v.negative };
            let mut is_third = |index: u32| {
                let w = circuits[index as usize];
                let fits = |w: Signs| (w.support() ^ w.agreement(hull)) & done == 0;
                (fits(w) || fits(w.negated())) && w.support() != u.support() && w.support() != v.support()
            };
            if supports.find(key(hull), &mut is_third).is_none() {
                if u.agreement(v) != 0 {
                    return Ok(None);
                }
                sums.push(Signs {
                    positive: hull.positive & !hull.negative,
                    negative: hull.negative & !hull.positive,
                });
            }
        }
        Ok(Some(sums))
    };
    let sums = (0..rising.len()).into_par_iter().with_min_len(256).map(sums_with);
    Ok(sums.collect::<Result<Option<Vec<_>>>>()?.map(|sums| sums.concat()))
}

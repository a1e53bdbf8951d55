//! Sequences of the variables in which a reverse lexicographic basis is likely to be cheap.
//!
//! It helps to have frequent variables late, and leading monomials that overlap little, since those bring the
//! Hilbert function of the leads near to the ideal's (Gritzmann and Sturmfels, *Minkowski addition of
//! polytopes*, 1993). These are guesses, which [`super::contest`] puts to the test.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;

/// Sequences are judged by the first generators, up to so many of them and of their terms.
const SAMPLE_SIZE: usize = 48;
const SAMPLE_TERMS: usize = 1000;
/// The most moves that are tried on a sequence.
const MOST_MOVES: u64 = 2000;
/// The chance that a variable divides the kind of monomial that the work depends on.
const DENSITY: f64 = 0.3;

/// For each variable, the number of different monomials that have it.
pub fn frequencies<'a>(polynomials: impl Iterator<Item = &'a Poly>, variables: usize) -> Vec<usize> {
    let mut counts = vec![0; variables];
    polynomials.flat_map(Poly::monomials).unique().flat_map(Monomial::support).for_each(|v| counts[v] += 1);
    counts
}

/// Some generators of an ideal.
pub(super) struct Sample<'a> {
    /// The monomials of each, with their masks.
    forms: Vec<Vec<(&'a Monomial, u64)>>,
    frequencies: Vec<usize>,
}

impl<'a> Sample<'a> {
    /// The generators come by increasing degree.
    pub fn new(generators: &[&'a Poly], variables: usize) -> Self {
        let mut terms = 0;
        let fits = |f: &&Poly| {
            terms += f.size();
            terms <= SAMPLE_TERMS
        };
        let forms = generators.iter().copied().take(SAMPLE_SIZE).take_while_inclusive(fits).collect_vec();
        Sample {
            forms: forms.iter().map(|f| f.monomials().map(|m| (m, m.mask())).collect()).collect(),
            frequencies: frequencies(forms.into_iter(), variables),
        }
    }

    /// The guess with this number, found with about so much work. It ends with the variables `last`.
    pub fn guess(&self, number: u64, last: &[usize], work: u64) -> Vec<usize> {
        let mut rng = fastrand::Rng::with_seed(number);
        let mut best = (0..self.frequencies.len()).filter(|v| !last.contains(v)).collect_vec();
        rng.shuffle(&mut best);
        match number % 8 {
            2 | 7 => {}
            5 => best.sort_by_key(|&v| Reverse(self.frequencies[v])),
            _ => best.sort_by_key(|&v| self.frequencies[v]),
        }
        let free = best.len();
        best.extend(last);
        if number % 8 == 1 || free < 2 {
            return best;
        }
        let size = self.forms.iter().map(Vec::len).sum::<usize>() + self.forms.len().pow(2) / 4 + free;
        let mut least = self.overlap(&best);
        for _ in 0..MOST_MOVES.min(work / (2 * size as u64)) {
            let mut sequence = best.clone();
            let variable = sequence.remove(rng.usize(..free));
            sequence.insert(rng.usize(..free), variable);
            let overlap = self.overlap(&sequence);
            if overlap < least {
                (best, least) = (sequence, overlap);
            }
        }
        best
    }

    /// About how much more often a monomial is a multiple of two leads than it would be if they were coprime.
    fn overlap(&self, sequence: &[usize]) -> f64 {
        // Rising prices stand in for the order, which takes the cheapest monomial for the greatest.
        let (mut prices, rise) = (vec![0.0; sequence.len()], 1.0 + (50.0 / sequence.len() as f64).min(1.1));
        sequence.iter().fold(1.0, |price, &v| {
            prices[v] = price;
            price * rise
        });
        let (mut leads, mut total) = (Vec::<(u64, f64)>::with_capacity(self.forms.len()), 0.0);
        for monomials in &self.forms {
            let (mut best, mut least) = (None, f64::INFINITY);
            for &(monomial, mask) in monomials {
                let price = monomial.powers().map(|(v, e)| prices[v] * f64::from(e)).sum();
                if price < least && leads.iter().all(|(lead, _)| lead & !mask != 0) {
                    (best, least) = (Some((monomial, mask)), price);
                }
            }
            let Some((monomial, mask)) = best else { continue };
            let chance = DENSITY.powi(monomial.degree().min(100) as i32);
            for (other, other_chance) in leads.iter().filter(|(other, _)| other & mask != 0) {
                total += chance * other_chance * (DENSITY.powi(-((other & mask).count_ones() as i32)) - 1.0);
            }
            leads.push((mask, chance));
        }
        total
    }
}

//! The critical pairs that remain, by degree, pruned by the criteria of Gebauer and Möller (1988).
//!
//! The pairs of a new element `h` are the minimal generators of `(earlier leads) : lead(h)`. The chain
//! criterion waits until a pair is due, when it costs one search for divisors.

use std::collections::BTreeMap;

use super::layout::Packed;
use super::leads::{GO_ON, Lead, STOP};
use super::store::Store;
use crate::algebra::groebner::meter::{Attempt, Meter};

/// So many pairs go to one thread.
const CHUNK: usize = 2000;
const PAIR_WORK: u64 = 100;

pub type Pair = [u32; 2];

#[derive(Default)]
pub struct Pairs {
    by_degree: BTreeMap<u64, Vec<Pair>>,
    /// The exponents of the quotients by the new lead, one after another.
    quotients: Vec<u64>,
    candidates: Vec<Candidate>,
}

#[derive(Clone, Copy, Default)]
struct Candidate {
    /// A sum that grows along divisibility.
    size: u128,
    mask: u64,
    element: u32,
    start: usize,
}

impl Pairs {
    pub fn next_degree(&self) -> Option<u64> {
        self.by_degree.keys().next().copied()
    }

    pub fn count(&self, degree: u64) -> usize {
        self.by_degree.get(&degree).map_or(0, Vec::len)
    }

    /// Adds the pairs of an element that is about to become a reducer, and returns the work done.
    /// `excess` is each element's sugar less the degree of its lead.
    pub fn update(&mut self, store: &Store, new: u32, excess: &[u64]) -> u64 {
        let (layout, lead) = (&store.layout, store.lead(new));
        let mut work = self.minimal_quotients(store, new);
        let mut lcm = layout.one();
        let is_term = |element: u32| store.shape(element).tail.is_empty();
        for &Candidate { element, .. } in &self.candidates {
            if !(is_term(new) && is_term(element)) {
                layout.lcm(store.lead(element), lead, &mut lcm);
                let sugar = excess[element as usize].max(excess[new as usize]);
                let degree = layout.degree(&lcm).saturating_add(sugar);
                self.by_degree.entry(degree).or_default().push([element, new]);
                work += 40;
            }
        }
        work
    }

    /// Leaves in `candidates` the reducers whose quotients by the new lead are minimal.
    fn minimal_quotients(&mut self, store: &Store, new: u32) -> u64 {
        let (layout, leads) = (&store.layout, &store.leads);
        let (lead, component) = (layout.exponents(store.lead(new)), layout.component(store.lead(new)));
        let (words, mask) = (lead.len(), layout.mask(lead));
        let Pairs { quotients, candidates, .. } = self;
        quotients.clear();
        candidates.clear();
        // Coprime leads need no pair, and as the leads are minimal their quotient divides no other.
        let is_coprime = |other: &Lead| {
            let meets = |(&a, &b): (&u64, &u64)| layout.support(a) & layout.support(b) != 0;
            !layout.is_module()
                && (other.mask & mask == 0 || !leads.exponents(other.element).iter().zip(lead).any(meets))
        };
        let quotient =
            |other: &Lead| leads.exponents(other.element).iter().zip(lead).map(|(&a, &b)| layout.colon(a, b));

        // The quotients that are single variables strike out most others.
        let (mut variables, mut minimal) = (Packed::from_elem(0, words), Vec::new());
        let first_work = leads.search(component, mask, true, |other| {
            let mut nonzero = quotient(other).enumerate().filter(|entry| entry.1 != 0);
            if let (Some((i, word)), None) = (nonzero.next(), nonzero.next())
                && word.is_power_of_two()
                && word & layout.units() & !variables[i] != 0
            {
                variables[i] |= word;
                minimal.extend(
                    (!is_coprime(other))
                        .then_some(Candidate { element: other.element, ..Candidate::default() }),
                );
            }
            GO_ON
        });
        let ceiling: Packed =
            lead.iter().zip(&variables).map(|(&word, &kept)| layout.saturate(word, kept)).collect();
        let second_work = leads.search(component, layout.mask(&ceiling), false, |other| {
            if !is_coprime(other) && layout.divides(leads.exponents(other.element), &ceiling) {
                let start = quotients.len();
                quotients.extend(quotient(other));
                let size = quotients[start..].iter().map(|&word| u128::from(word)).sum();
                candidates.push(Candidate {
                    size,
                    mask: layout.mask(&quotients[start..]),
                    element: other.element,
                    start,
                });
            }
            GO_ON
        });

        let (singles, mut work) = (minimal.len(), 100 + first_work + second_work);
        let quotient = |candidate: &Candidate| &quotients[candidate.start..][..words];
        candidates.sort_unstable_by_key(|candidate| (candidate.size, candidate.element));
        for candidate in candidates.iter() {
            let divides = |kept: &Candidate| {
                kept.mask & !candidate.mask == 0 && layout.divides(quotient(kept), quotient(candidate))
            };
            work += 40 + (minimal.len() - singles) as u64 / 2;
            if !minimal[singles..].iter().any(divides) {
                minimal.push(*candidate);
            }
        }
        *candidates = minimal;
        work
    }

    /// Forgets the pairs of a degree.
    pub fn discard(&mut self, degree: u64) {
        self.by_degree.remove(&degree);
    }

    /// Removes the pairs of a degree, and returns those that no later element has made needless.
    pub fn take(&mut self, store: &Store, degree: u64, meter: &Meter) -> Attempt<Vec<Pair>> {
        let pairs = self.by_degree.remove(&degree).unwrap_or_default();
        if pairs.len() <= CHUNK {
            return unchained(store, &pairs, meter);
        }
        let chunks = pairs.chunks(CHUNK).collect();
        Ok(meter
            .share(chunks, PAIR_WORK * CHUNK as u64, |chunk, meter| unchained(store, chunk, meter))?
            .concat())
    }
}

/// The pairs for which no later lead divides the lcm and has a lower one with both halves.
fn unchained(store: &Store, pairs: &[Pair], meter: &Meter) -> Attempt<Vec<Pair>> {
    let (layout, lead) = (&store.layout, |element| store.leads.exponents(element));
    let (mut kept, mut lcm) = (Vec::with_capacity(pairs.len()), Packed::new());
    for &[old, new] in pairs {
        lcm.clear();
        lcm.extend(lead(old).iter().zip(lead(new)).map(|(&a, &b)| layout.colon(a, b) + b));
        let is_lower = |a: u32, b: u32| {
            itertools::izip!(lead(a), lead(b), &lcm).any(|(&a, &b, &c)| layout.colon(a, b) + b != c)
        };
        let (component, mut is_chained) = (layout.component(store.lead(new)), false);
        let work = store.leads.search(component, layout.mask(&lcm), false, |&Lead { element, .. }| {
            is_chained = element > new
                && layout.divides(lead(element), &lcm)
                && is_lower(old, element)
                && is_lower(new, element);
            if is_chained { STOP } else { GO_ON }
        });
        meter.spend(PAIR_WORK + work)?;
        kept.extend((!is_chained).then_some([old, new]));
    }
    Ok(kept)
}

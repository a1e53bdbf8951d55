//! The critical pairs that remain, by degree, pruned by the criteria of Gebauer and Möller (1988).
//!
//! The pairs of a new element `h` are the minimal generators of `(earlier leads) : lead(h)`. The chain
//! criterion waits until a pair is due, when it costs one search for divisors.

use std::collections::BTreeMap;

use super::store::Store;

pub type Pair = [u32; 2];

#[derive(Default)]
pub struct Pairs {
    by_degree: BTreeMap<u64, Vec<Pair>>,
    /// The exponents of the quotients by the new lead, one after another.
    quotients: Vec<u64>,
    candidates: Vec<Candidate>,
}

#[derive(Clone, Copy)]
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
        let (layout, leads) = (&store.layout, store.leads_beside(store.lead(new)));
        let lead = layout.exponents(store.lead(new));
        let (words, mask) = (lead.len(), layout.mask(lead));
        let Pairs { quotients, candidates, .. } = self;
        // The first words collect the variables that are quotients themselves; they strike out most others.
        quotients.clear();
        quotients.resize(words, 0);
        candidates.clear();
        let (mut minimal, mut work) = (Vec::new(), leads.elements().len());
        for (i, (&element, other_mask)) in leads.elements().iter().zip(leads.masks()).enumerate() {
            // Coprime leads need no pair, and as the leads are minimal their quotient divides no other.
            if other_mask & mask == 0 && !layout.is_module() {
                continue;
            }
            work += 4 + 2 * words;
            let (other, start) = (leads.exponents(i, words), quotients.len());
            quotients.extend(other.iter().zip(lead).map(|(&a, &b)| layout.colon(a, b)));
            let (variables, quotient) = quotients.split_at_mut(start);
            let is_struck = variables.iter().zip(&*quotient).any(|(v, &q)| v & layout.support(q) != 0);
            if is_struck || (!layout.is_module() && quotient.iter().eq(other)) {
                quotients.truncate(start);
                continue;
            }
            let size: u128 = quotient.iter().map(|&word| u128::from(word)).sum();
            let candidate = Candidate { size, mask: layout.mask(quotient), element, start };
            let word = quotient.iter().position(|&word| u128::from(word) == size);
            match word.filter(|&w| size.is_power_of_two() && quotient[w] & layout.units() != 0) {
                Some(word) => {
                    variables[word] |= quotient[word];
                    minimal.push(candidate);
                }
                None => candidates.push(candidate),
            }
        }
        let quotient = |candidate: &Candidate| &quotients[candidate.start..][..words];
        candidates.retain(|c| quotients.iter().zip(quotient(c)).all(|(v, &q)| v & layout.support(q) == 0));
        candidates.sort_unstable_by_key(|candidate| (candidate.size, candidate.element));
        let variables = minimal.len();
        for candidate in candidates.iter() {
            let divides = |kept: &Candidate| {
                kept.mask & !candidate.mask == 0 && layout.divides(quotient(kept), quotient(candidate))
            };
            work += 20 + (minimal.len() - variables) / 2;
            if !minimal[variables..].iter().any(divides) {
                minimal.push(*candidate);
            }
        }
        *candidates = minimal;
        work as u64
    }

    /// Forgets the pairs of a degree.
    pub fn discard(&mut self, degree: u64) {
        self.by_degree.remove(&degree);
    }

    /// Removes the pairs of a degree, and returns those that no later element has made needless.
    pub fn take(&mut self, store: &Store, degree: u64) -> Vec<Pair> {
        let layout = &store.layout;
        let (mut pairs, mut lcm) = (self.by_degree.remove(&degree).unwrap_or_default(), layout.one());
        pairs.retain(|&[old, new]| {
            layout.lcm(store.lead(old), store.lead(new), &mut lcm);
            let (exponents, lead) = (layout.exponents(&lcm), |e| layout.exponents(store.lead(e)));
            let is_lower = |a: u32, b: u32| {
                itertools::izip!(lead(a), lead(b), exponents).any(|(&a, &b, &c)| layout.colon(a, b) + b != c)
            };
            let links = |third| is_lower(old, third) && is_lower(new, third);
            store.leads_beside(&lcm).find(layout, exponents, new + 1, links).is_none()
        });
        pairs
    }
}

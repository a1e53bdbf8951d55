//! The minimal leading monomials of a basis, in a trie on the bits of their masks.
//!
//! A search for divisors only enters the branches whose bits the multiple has. A leaf holds a few
//! monomials, and bursts into branches by their next bit when it is full.

use std::sync::OnceLock;

use super::layout::Layout;
use super::sieve::Sieve;

const LEAF_SIZE: usize = 32;
/// With more leads than this the trie is faster than a sieve.
const SIEVE_SIZE: usize = 3000;
const SIEVED_RANK: usize = 8;
const NODE_WORK: u64 = 20;
/// What a visitor returns to see all further leads, or none.
pub const GO_ON: u32 = u32::MAX;
pub const STOP: u32 = 0;

#[derive(Clone, Copy)]
pub struct Lead {
    pub mask: u64,
    pub element: u32,
    /// Of two reducers, the one that costs less is preferred.
    pub cost: u32,
}

#[derive(Clone, Default)]
struct Node {
    /// By increasing cost.
    leads: Vec<Lead>,
    /// No lead here or in a branch costs less.
    least_cost: u32,
    /// The bits that have a branch; none in a leaf.
    bits: u64,
    branches: Vec<Node>,
}

impl Node {
    fn remove(&mut self, element: u32, rest: u64) {
        if self.bits == 0 || rest == 0 {
            self.leads.retain(|lead| lead.element != element);
        } else {
            self.branch(rest).remove(element, rest & (rest - 1));
        }
    }

    /// The branch of the lowest bit, which is made if need be.
    fn branch(&mut self, rest: u64) -> &mut Node {
        let bit = rest & rest.wrapping_neg();
        let index = (self.bits & (bit - 1)).count_ones() as usize;
        if self.bits & bit == 0 {
            self.bits |= bit;
            self.branches.insert(index, Node::default());
        }
        &mut self.branches[index]
    }

    /// `rest` has the bits of the mask that the path to this node has not used.
    fn insert(&mut self, lead: Lead, rest: u64) {
        self.least_cost =
            if self.leads.is_empty() && self.bits == 0 { lead.cost } else { self.least_cost.min(lead.cost) };
        if self.bits != 0 && rest != 0 {
            return self.branch(rest).insert(lead, rest & (rest - 1));
        }
        self.leads.insert(self.leads.partition_point(|other| other.cost <= lead.cost), lead);
        if self.leads.len() > LEAF_SIZE && rest != 0 {
            let path = lead.mask ^ rest;
            self.branch(rest);
            std::mem::take(&mut self.leads).into_iter().for_each(|lead| self.insert(lead, lead.mask ^ path));
        }
    }

    fn search(&self, allowed: u64, slack: bool, search: &mut Search<impl FnMut(&Lead) -> u32>) {
        search.work += NODE_WORK;
        for lead in &self.leads {
            let outside = lead.mask & !allowed;
            if outside & outside.wrapping_sub(slack.into()) == 0 {
                if lead.cost >= search.limit {
                    break;
                }
                search.limit = search.limit.min((search.visit)(lead));
            }
        }
        let mut open = if slack { self.bits } else { self.bits & allowed };
        while open != 0 {
            let bit = open & open.wrapping_neg();
            let branch = &self.branches[(self.bits & (bit - 1)).count_ones() as usize];
            if branch.least_cost < search.limit {
                branch.search(allowed | bit, slack && allowed & bit != 0, search);
            }
            open ^= bit;
        }
    }
}

struct Search<V> {
    visit: V,
    /// Only leads that cost less are still of interest.
    limit: u32,
    work: u64,
}

#[derive(Clone)]
pub struct Leads {
    /// One trie for each component of the free module.
    roots: Vec<Node>,
    /// All leads, oldest first, with their components.
    members: Vec<(Lead, usize)>,
    /// The exponents of the lead of each element, `words` for each.
    exponents: Vec<u64>,
    words: usize,
    highest_degree: u64,
    /// One for each component, if these are few.
    sieves: Vec<OnceLock<Sieve>>,
}

impl Leads {
    pub fn new(layout: &Layout, rank: usize) -> Self {
        let (roots, words) = (vec![Node::default(); rank.max(1)], layout.exponents(&layout.one()).len());
        let sieves = vec![OnceLock::new(); if rank <= SIEVED_RANK { rank.max(1) } else { 0 }];
        Leads { roots, members: Vec::new(), exponents: Vec::new(), words, highest_degree: 0, sieves }
    }

    pub fn elements(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        self.members.iter().map(|member| member.0.element)
    }

    #[inline]
    pub fn exponents(&self, element: u32) -> &[u64] {
        &self.exponents[element as usize * self.words..][..self.words]
    }

    /// Adds the lead of an element that is newer than all here, none of which divides it, and drops its
    /// multiples.
    pub fn insert(&mut self, layout: &Layout, element: u32, cost: u32, monomial: &[u64]) {
        let (exponents, component) = (layout.exponents(monomial), layout.component(monomial));
        let new = Lead { mask: layout.mask(exponents), element, cost };
        if layout.degree(monomial) < self.highest_degree {
            let mut members = std::mem::take(&mut self.members);
            members.retain(|&(old, place)| {
                let is_multiple = new.mask & !old.mask == 0
                    && place == component
                    && layout.divides(exponents, self.exponents(old.element));
                if is_multiple {
                    self.roots[place].remove(old.element, old.mask);
                }
                !is_multiple
            });
            self.members = members;
        }
        self.highest_degree = self.highest_degree.max(layout.degree(monomial));
        self.exponents.resize(element as usize * self.words, 0);
        self.exponents.extend_from_slice(exponents);
        self.sieves.get_mut(component).and_then(OnceLock::take);
        self.members.push((new, component));
        self.roots[component].insert(new, new.mask);
    }

    /// Visits the leads of a component whose masks lie within `allowed`, but for one bit if there is
    /// `slack`. `visit` returns the cost below which it wants to see more. Returns the work done.
    #[inline]
    pub fn search(
        &self,
        component: usize,
        allowed: u64,
        slack: bool,
        visit: impl FnMut(&Lead) -> u32,
    ) -> u64 {
        let mut search = Search { visit, limit: GO_ON, work: 0 };
        self.roots[component].search(allowed, slack, &mut search);
        search.work
    }

    /// Like [`Leads::cheapest_divisor`], as one of about so many `searches`.
    #[inline]
    pub fn reducer(&self, layout: &Layout, monomial: &[u64], searches: usize) -> (Option<u32>, u64) {
        let (size, component) = (self.members.len(), layout.component(monomial));
        let Some(sieve) =
            self.sieves.get(component).filter(|_| size <= SIEVE_SIZE && searches >= 256 + size / 4)
        else {
            return self.cheapest_divisor(layout, monomial);
        };
        let members = self.members.iter().filter(|member| member.1 == component);
        let sieve = sieve.get_or_init(|| Sieve::new(members.map(|member| member.0).collect()));
        let exponents = layout.exponents(monomial);
        let divides = |element| layout.divides(self.exponents(element), exponents);
        (sieve.find(layout.mask(exponents), divides), NODE_WORK + size as u64 / 32)
    }

    /// An element of least cost whose lead divides the monomial, and the work done.
    #[inline]
    pub fn cheapest_divisor(&self, layout: &Layout, monomial: &[u64]) -> (Option<u32>, u64) {
        let (exponents, mut best) = (layout.exponents(monomial), None);
        let work = self.search(layout.component(monomial), layout.mask(exponents), false, |lead| {
            if !layout.divides(self.exponents(lead.element), exponents) {
                return GO_ON;
            }
            best = Some(lead.element);
            lead.cost
        });
        (best, work)
    }
}

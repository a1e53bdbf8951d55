//! Listing and counting relations and marginal models.
//!
//! Each family is the set of solutions of clauses that relabelling the variables permutes. A search with
//! unit propagation visits only the solutions that are lexicographically least among their relabellings,
//! and counts each with the size of its orbit (Crawford, Ginsberg, Luks and Roy, 1996). Random probes of
//! the search tree (Knuth, 1975) tell beforehand whether a request is hopeless.

use std::hash::Hash;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::{Axiom, Couple, Instance, MarginalModel, Relation, Variables};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// One bit for each atom: a couple, or a set that may be connected.
type Atoms = u128;

const PROBES: usize = 2000;
/// No list is longer than this: at a few hundred bytes a member it fills gigabytes.
const LONGEST_LIST: f64 = 1e7;
/// The search visits about a million classes a second, so this many take hours.
const MOST_CLASSES: f64 = 1e10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    Labelled,
    /// One from each class under relabelling of the variables.
    UpToSymmetry,
}

/// If all the premises hold, so does one of the conclusions.
#[derive(Clone, Copy)]
struct Clause {
    premises: Atoms,
    conclusions: Atoms,
}

#[derive(Clone, Copy, Default)]
struct Assignment {
    known: Atoms,
    holding: Atoms,
}

/// A relabelling, with the first atom at which the assignment and its image are not known to agree.
#[derive(Clone, Copy)]
struct Tie<'a> {
    image: &'a [u8],
    next: usize,
}

/// A family of `T`, ready to be listed or counted.
pub struct Census<T> {
    atoms: usize,
    /// For each atom and truth value, the clauses that it brings nearer to failing.
    threatened: Vec<[Vec<Clause>; 2]>,
    /// The permutations of the atoms that come from those of the variables.
    symmetries: Vec<Vec<u8>>,
    build: Box<dyn Fn(Atoms) -> T>,
}

impl Relation {
    /// The relations on `n` variables that satisfy the axioms.
    pub fn census(n: usize, axioms: &[Axiom]) -> Result<Census<Relation>> {
        if n > 5 {
            return Err(beyond_reach(5));
        }
        // Every clause lies in two adjacent levels, so this order decides most atoms by propagation.
        let couples = Couple::all(n).sorted_by_key(|couple| couple.given.len()).collect_vec();
        let mut clauses = Vec::new();
        for instance in couples.iter().flat_map(|&couple| Instance::starting_at(couple, axioms, n)) {
            let width = if instance.axiom == Axiom::WeakTransitivity { 2 } else { 1 };
            clauses.extend(instance.conclusions().chunks(width).map(|c| (instance.premises(), c.to_vec())));
        }
        let empty = Relation::empty(n)?;
        Ok(Census::new(n, couples, &clauses, Couple::renamed, move |members| {
            let mut relation = empty.clone();
            relation.extend(members);
            relation
        }))
    }
}

impl MarginalModel {
    /// The models on `n` variables: the families of sets that are closed under unions of overlapping members.
    pub fn census(n: usize) -> Result<Census<MarginalModel>> {
        if n > 6 {
            return Err(beyond_reach(6));
        }
        let sets =
            Variables::first(n).subsets().filter(|s| s.len() > 1).sorted_by_key(|s| s.len()).collect_vec();
        let clauses = iproduct!(sets.iter().copied(), sets.iter().copied())
            .filter(|&(a, b)| a < b && a.meets(b) && !a.is_subset(b))
            .map(|(a, b)| ([a, b], vec![a | b]))
            .collect_vec();
        Ok(Census::new(n, sets, &clauses, Variables::renamed, move |connected| {
            MarginalModel::from_connected(n, |set| connected.contains(&set))
        }))
    }
}

fn beyond_reach(limit: usize) -> Error {
    Error::invalid(format!(
        "there are too many to list; Count => true counts them, on up to {limit} variables"
    ))
}

impl<T> Census<T> {
    fn new<A: Copy + Eq + Hash + 'static>(
        n: usize,
        atoms: Vec<A>,
        clauses: &[([A; 2], Vec<A>)],
        renamed: impl Fn(A, &[usize]) -> A,
        build: impl Fn(Vec<A>) -> T + 'static,
    ) -> Self {
        let position: FxHashMap<A, usize> = atoms.iter().copied().zip(0..).collect();
        let mask = |members: &[A]| members.iter().fold(0, |mask, atom| mask | 1 << position[atom]);
        let mut threatened = vec![[Vec::new(), Vec::new()]; atoms.len()];
        for (premises, conclusions) in clauses {
            let clause = Clause { premises: mask(premises), conclusions: mask(conclusions) };
            premises.iter().for_each(|atom| threatened[position[atom]][1].push(clause));
            conclusions.iter().for_each(|atom| threatened[position[atom]][0].push(clause));
        }
        let image = |names: Vec<usize>| atoms.iter().map(|&a| position[&renamed(a, &names)] as u8).collect();
        Census {
            atoms: atoms.len(),
            threatened,
            symmetries: (0..n).permutations(n).map(image).collect(),
            build: Box::new(move |holding| {
                build(
                    atoms
                        .iter()
                        .enumerate()
                        .filter(|(i, _)| holding >> i & 1 == 1)
                        .map(|(_, &a)| a)
                        .collect(),
                )
            }),
        }
    }

    pub fn count(&self, counting: Counting, control: &Control) -> Result<u64> {
        if self.estimate(Counting::UpToSymmetry) > MOST_CLASSES {
            return Err(Error::invalid("there are too many to count, even up to symmetry"));
        }
        let mut count = 0;
        let mut add = |_, automorphisms: usize| match counting {
            Counting::Labelled => count += (self.symmetries.len() / automorphisms) as u64,
            Counting::UpToSymmetry => count += 1,
        };
        self.search(Assignment::default(), &mut self.ties(), 0, &mut add, control)?;
        Ok(count)
    }

    pub fn list(&self, counting: Counting, control: &Control) -> Result<Vec<T>> {
        if self.estimate(counting) > LONGEST_LIST {
            return Err(Error::invalid("there are too many to list; Count => true gives their number"));
        }
        let mut ties = if counting == Counting::Labelled { Vec::new() } else { self.ties() };
        let mut members = Vec::new();
        let mut add = |holding, _| members.push((self.build)(holding));
        self.search(Assignment::default(), &mut ties, 0, &mut add, control)?;
        Ok(members)
    }

    fn ties(&self) -> Vec<Tie<'_>> {
        self.symmetries.iter().map(|image| Tie { image, next: 0 }).collect()
    }

    /// Visits the least solutions that extend `state`, each with the number of its automorphisms. The
    /// relabellings that may still give a smaller one are `ties[start..]`.
    fn search(
        &self,
        state: Assignment,
        ties: &mut Vec<Tie>,
        start: usize,
        visit: &mut impl FnMut(Atoms, usize),
        control: &Control,
    ) -> Result<()> {
        control.check()?;
        let end = ties.len();
        if self.is_complete(state) {
            visit(state.holding, end - start);
            return Ok(());
        }
        for child in self.children(state) {
            if self.may_be_least(child, ties, start) {
                self.search(child, ties, end, visit, control)?;
            }
            ties.truncate(end);
        }
        Ok(())
    }

    /// Compares `state` with its images under `ties[start..]`, and appends the ties that remain.
    fn may_be_least(&self, state: Assignment, ties: &mut Vec<Tie>, start: usize) -> bool {
        let bit = |atoms: Atoms, i: usize| atoms >> i & 1 == 1;
        'ties: for index in start..ties.len() {
            let Tie { image, mut next } = ties[index];
            while next < self.atoms && bit(state.known, next) && bit(state.known, image[next].into()) {
                match (bit(state.holding, next), bit(state.holding, image[next].into())) {
                    (true, false) => return false,
                    (false, true) => continue 'ties,
                    _ => next += 1,
                }
            }
            ties.push(Tie { image, next });
        }
        true
    }

    fn is_complete(&self, state: Assignment) -> bool {
        state.known.trailing_ones() as usize == self.atoms
    }

    /// The consistent ways to decide the first unknown atom.
    fn children(&self, state: Assignment) -> impl Iterator<Item = Assignment> {
        let atom = 1 << state.known.trailing_ones();
        [0, atom].into_iter().filter_map(move |value| {
            self.propagate(Assignment { known: state.known | atom, holding: state.holding | value }, atom)
        })
    }

    fn propagate(&self, mut state: Assignment, mut fresh: Atoms) -> Option<Assignment> {
        while fresh != 0 {
            let atom = fresh.trailing_zeros() as usize;
            fresh &= fresh - 1;
            for clause in &self.threatened[atom][(state.holding >> atom & 1) as usize] {
                if clause.premises & state.known & !state.holding | clause.conclusions & state.holding != 0 {
                    continue;
                }
                let open = (clause.premises | clause.conclusions) & !state.known;
                if open == 0 {
                    return None;
                } else if open & (open - 1) == 0 {
                    state.known |= open;
                    state.holding |= open & clause.conclusions;
                    fresh |= open;
                }
            }
        }
        Some(state)
    }

    /// Roughly the number of members. The seed is fixed, so a request is always granted or always refused.
    fn estimate(&self, counting: Counting) -> f64 {
        let mut rng = fastrand::Rng::with_seed(0);
        let mut probe = || {
            let (mut state, mut leaves) = (Assignment::default(), 1.0);
            while !self.is_complete(state) {
                // Most solutions have few atoms, so the probe leans that way and is weighted to match.
                let (child, chance) = match self.children(state).collect_vec()[..] {
                    [only] => (only, 1.0),
                    [without, _] if rng.f64() < 0.7 => (without, 0.7),
                    [_, with] => (with, 0.3),
                    _ => return 0.0,
                };
                (state, leaves) = (child, leaves / chance);
            }
            leaves
        };
        let labelled = (0..PROBES).map(|_| probe()).sum::<f64>() / PROBES as f64;
        if counting == Counting::Labelled { labelled } else { labelled / self.symmetries.len() as f64 }
    }
}

#[cfg(test)]
mod tests {
    use super::Axiom::*;
    use super::*;

    fn sizes<T>(census: &Census<T>) -> [u64; 2] {
        let control = Control::unlimited();
        [Counting::Labelled, Counting::UpToSymmetry].map(|counting| {
            let count = census.count(counting, &control).unwrap();
            assert_eq!(census.list(counting, &control).unwrap().len() as u64, count);
            count
        })
    }

    #[test]
    fn counts_and_lists_have_the_known_sizes() {
        let on_four = |axioms: &[Axiom]| sizes(&Relation::census(4, axioms).unwrap());
        assert_eq!(on_four(&[Contraction]), [26424, 1512]);
        assert_eq!(on_four(&[Contraction, Intersection, WeakTransitivity]), [2341, 178]);
        assert_eq!(on_four(&[Contraction, Intersection, Composition]), [2084, 157]);
        assert_eq!(on_four(&Axiom::GAUSSOID), [679, 58]);
        let models = [0, 1, 2, 3, 4].map(|n| sizes(&MarginalModel::census(n).unwrap()));
        assert_eq!(models, [[1, 1], [1, 1], [2, 2], [12, 6], [420, 47]]);
    }
}

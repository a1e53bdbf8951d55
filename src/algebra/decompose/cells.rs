//! The components of a binomial variety, without Gröbner bases.
//!
//! The points with a given set of nonzero coordinates form a *cell*. The set must be closed: with one term
//! of a binomial it holds the other, and it holds no monomial generator. The binomials inside it define a
//! partial character, and the closure of the cell is the variety of that character's ideal (Eisenbud and
//! Sturmfels, *Binomial ideals*, section 4). The components are the closures of some of the cells.
//!
//! The search grows supports from the least. If a known component covers the current cell, then on any
//! larger cell that it does not cover some generator is nonzero, so some term of a generator is; these terms
//! are the branches, each excluding the earlier ones. If none covers it, the cell is enlarged greedily.
//! When a cell lies in the closure of a larger one, adding any one of the larger's variables and closing up
//! gives a cell of greater dimension that still has the first in its closure. So the greedy search can only
//! stop at a component, and no redundant ideal is ever computed.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::algebra::Result;
use crate::algebra::ideal::{Character, Ideal};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;
use crate::control::Control;

/// The closure of a cell. If its lattice is not saturated, it may have several components.
pub(super) struct Closure {
    pub ideal: Ideal,
    pub is_prime: bool,
}

/// Closures of cells that cover the variety. If all are prime, they are the minimal primes.
/// Every generator must have one or two terms.
pub(super) fn cover(ideal: &Ideal, control: &Control) -> Result<Vec<Closure>> {
    let variables = ideal.ring().variables();
    let generators: FxHashSet<Poly> = ideal.generators().iter().map(Poly::monic).collect();
    let (monomials, binomials): (Vec<_>, Vec<_>) = ideal.generators().iter().partition(|f| f.size() == 1);
    let binomials = binomials.into_iter().map(|f| Binomial::new(f, variables)).collect_vec();
    let mut occurrences = vec![Vec::new(); variables];
    for (i, binomial) in binomials.iter().enumerate() {
        binomial.sides[0].union(&binomial.sides[1]).for_each(|variable| occurrences[variable].push(i));
    }
    let vanishing =
        monomials.iter().flat_map(|f| f.monomials()).map(|m| support_of(m, variables)).collect_vec();
    let mut search = Search { binomials, occurrences, generators, vanishing, found: Vec::new(), control };

    let origin =
        Cell { support: FixedBitSet::with_capacity(variables), character: Character::trivial(ideal.ring()) };
    let mut units = origin.support.clone();
    for binomial in search.binomials.iter().filter(|binomial| binomial.sides[1].is_clear()) {
        units.union_with(&binomial.sides[0]);
    }
    if let Some(least) = search.enlarge(&origin, &units, &[])? {
        search.explore(&least, &mut Vec::new())?;
    }
    Ok(search.found.into_iter().map(|known| known.closure).collect())
}

fn support_of(monomial: &Monomial, variables: usize) -> FixedBitSet {
    let mut support = FixedBitSet::with_capacity(variables);
    support.extend(monomial.support());
    support
}

struct Binomial {
    polynomial: Poly,
    /// The variables of each term.
    sides: [FixedBitSet; 2],
}

impl Binomial {
    fn new(f: &Poly, variables: usize) -> Binomial {
        Binomial {
            polynomial: f.clone(),
            sides: [0, 1].map(|i| support_of(&f.terms()[i].monomial, variables)),
        }
    }

    /// Which terms are nonzero on a cell with this support.
    fn inside(&self, support: &FixedBitSet) -> [bool; 2] {
        self.sides.each_ref().map(|side| side.is_subset(support))
    }
}

struct Cell {
    support: FixedBitSet,
    character: Character,
}

impl Cell {
    fn dimension(&self) -> usize {
        self.support.count_ones(..) - self.character.rank()
    }
}

struct Known {
    closure: Closure,
    support: FixedBitSet,
    /// The binomials of the closure that are not among the given ones.
    extra: Vec<Binomial>,
}

impl Known {
    fn covers(&self, cell: &Cell, control: &Control) -> Result<bool> {
        let is_balanced = |binomial: &Binomial| binomial.inside(&cell.support).into_iter().all_equal();
        if !cell.support.is_subset(&self.support) || !self.extra.iter().all(is_balanced) {
            return Ok(false);
        }
        for binomial in self.extra.iter().filter(|binomial| binomial.sides[0].is_subset(&cell.support)) {
            if !cell.character.implies(&binomial.polynomial, control)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct Search<'a> {
    binomials: Vec<Binomial>,
    /// For each variable, the binomials in which it occurs.
    occurrences: Vec<Vec<usize>>,
    generators: FxHashSet<Poly>,
    /// The supports of the monomial generators.
    vanishing: Vec<FixedBitSet>,
    found: Vec<Known>,
    control: &'a Control,
}

impl Search<'_> {
    /// The least closed set above a closed one and `added`, unless it holds an excluded set.
    fn close(
        &self,
        closed: &FixedBitSet,
        added: &FixedBitSet,
        excluded: &[FixedBitSet],
    ) -> Option<FixedBitSet> {
        let mut pending = added.difference(closed).collect_vec();
        let mut support = closed | added;
        while let Some(variable) = pending.pop() {
            for binomial in self.occurrences[variable].iter().map(|&i| &self.binomials[i]) {
                if let inside @ ([true, false] | [false, true]) = binomial.inside(&support) {
                    let forced = &binomial.sides[usize::from(inside[0])];
                    pending.extend(forced.difference(&support));
                    support.union_with(forced);
                }
            }
        }
        (!self.vanishing.iter().chain(excluded).any(|set| set.is_subset(&support))).then_some(support)
    }

    /// The cell on a larger closed set, unless its equations contradict each other.
    fn cell_on(&self, cell: &Cell, support: FixedBitSet) -> Result<Option<Cell>> {
        let mut character = cell.character.clone();
        let touched = support.difference(&cell.support).flat_map(|variable| &self.occurrences[variable]);
        let inside = touched.filter(|&&i| self.binomials[i].inside(&support)[0]);
        for &i in inside.sorted_unstable().dedup() {
            if !character.impose(&self.binomials[i].polynomial, self.control)? {
                return Ok(None);
            }
        }
        Ok(Some(Cell { support, character }))
    }

    fn enlarge(&self, cell: &Cell, added: &FixedBitSet, excluded: &[FixedBitSet]) -> Result<Option<Cell>> {
        self.close(&cell.support, added, excluded).map_or(Ok(None), |support| self.cell_on(cell, support))
    }

    fn single(&self, variable: usize) -> FixedBitSet {
        support_of(&Monomial::variable(variable), self.occurrences.len())
    }

    fn covering(&self, cell: &Cell, wanted: usize) -> Result<Vec<usize>> {
        let covers = self
            .found
            .iter()
            .enumerate()
            .map(|(i, known)| Ok(known.covers(cell, self.control)?.then_some(i)));
        covers.filter_map(Result::transpose).take(wanted).collect()
    }

    /// Records a new component, reached from a cell that no known one covers.
    fn discover(&mut self, start: &Cell) -> Result<()> {
        let variables = self.occurrences.len();
        let mut cell = Cell { support: start.support.clone(), character: start.character.clone() };
        let mut grown = true;
        while std::mem::take(&mut grown) {
            for variable in 0..variables {
                self.control.check()?;
                if !cell.support.contains(variable)
                    && let Some(larger) = self.enlarge(&cell, &self.single(variable), &[])?
                    && larger.dimension() > cell.dimension()
                    && self.covering(&larger, 1)?.is_empty()
                {
                    (cell, grown) = (larger, true);
                }
            }
        }
        let ideal = cell.character.ideal(cell.support.zeroes(), self.control)?;
        let extra = ideal.generators().iter().filter(|f| f.size() == 2 && !self.generators.contains(f));
        let extra = extra.map(|f| Binomial::new(f, variables)).collect();
        let closure = Closure { ideal, is_prime: cell.character.is_saturated(self.control)? };
        self.found.push(Known { closure, support: cell.support, extra });
        self.control.progress(|| format!("{} components found", self.found.len()));
        Ok(())
    }

    /// Covers every cell that contains this one's support and none of the excluded sets.
    fn explore(&mut self, cell: &Cell, excluded: &mut Vec<FixedBitSet>) -> Result<()> {
        self.control.check()?;
        let mut covering = self.covering(cell, usize::MAX)?;
        while covering.is_empty() {
            self.discover(cell)?;
            covering = self.covering(cell, usize::MAX)?;
        }
        let mut possible = cell.support.clone();
        for variable in cell.support.zeroes() {
            if !possible.contains(variable)
                && let Some(closed) = self.close(&cell.support, &self.single(variable), excluded)
            {
                possible.union_with(&closed);
            }
        }
        let width = |known: &&Known| {
            self.open_terms(known, cell, &possible).count() + possible.difference_count(&known.support)
        };
        let Some(known) = covering.iter().map(|&i| &self.found[i]).min_by_key(width) else { return Ok(()) };
        let branches = self.branches(known, cell, &possible, excluded)?;

        let depth = excluded.len();
        for branch in branches {
            if !excluded[depth..].iter().any(|set| set.is_subset(&branch.support)) {
                stacker::maybe_grow(1 << 16, 1 << 20, || self.explore(&branch, excluded))?;
                excluded.push(branch.support);
            }
        }
        excluded.truncate(depth);
        Ok(())
    }

    /// The terms of a component's extra binomials that are zero on the cell but need not stay so.
    fn open_terms<'k>(
        &self,
        known: &'k Known,
        cell: &'k Cell,
        possible: &'k FixedBitSet,
    ) -> impl Iterator<Item = (&'k Binomial, &'k FixedBitSet)> {
        let terms =
            known.extra.iter().flat_map(|binomial| binomial.sides.iter().map(move |side| (binomial, side)));
        terms.filter(|(_, side)| side.is_subset(possible) && !side.is_subset(&cell.support))
    }

    /// Cells of which every cell that escapes the known component contains one, smallest first.
    fn branches(
        &self,
        known: &Known,
        cell: &Cell,
        possible: &FixedBitSet,
        excluded: &[FixedBitSet],
    ) -> Result<Vec<Cell>> {
        let variables = possible.difference(&known.support).map(|variable| (None, self.single(variable)));
        let terms =
            self.open_terms(known, cell, possible).map(|(binomial, side)| (Some(binomial), side.clone()));
        let closed = variables
            .chain(terms)
            .filter_map(|(f, added)| Some((f, self.close(&cell.support, &added, excluded)?)));
        let mut branches = Vec::<Cell>::new();
        for (binomial, support) in closed.sorted_by_cached_key(|(_, support)| support.count_ones(..)) {
            if branches.iter().any(|branch| branch.support.is_subset(&support)) {
                continue;
            }
            let Some(larger) = self.cell_on(cell, support)? else { continue };
            let stays_zero = match binomial {
                Some(f) if f.inside(&larger.support) == [true; 2] => {
                    larger.character.implies(&f.polynomial, self.control)?
                }
                _ => false,
            };
            if !stays_zero {
                branches.push(larger);
            }
        }
        Ok(branches)
    }
}

//! The members of low degree of a kernel, from its values at random points.
//!
//! Degree by degree, the monomials that no known leading monomial divides are grouped by multidegree, and the
//! linear relations among the values of each group are the next members of a Gröbner basis (Buchberger and
//! Möller, 1982; by multidegrees, Cummings and Hollering, 2023). They are found modulo one prime and are only
//! candidates: [`super::saturation`] proves what is needed.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::parametrisation::Parametrisation;
use crate::algebra::Result;
use crate::algebra::arith::{Int, Rat, rational_reconstruction};
use crate::algebra::linalg::Dense;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, Term};
use crate::control::Control;

/// The work of listing one monomial, and of one product modulo the prime.
const MONOMIAL_WORK: u64 = 300;
const PRODUCT_WORK: u64 = 4;
/// Beyond so many monomials in one degree, or in one group, memory would be better spent on elimination.
const MOST_MONOMIALS: usize = 1 << 23;
const LARGEST_GROUP: usize = 1 << 12;
/// Points beyond the number of unknowns, which make a false relation unlikely over a small field.
const SPARE_POINTS: usize = 3;

pub struct Interpolation<'a> {
    map: &'a Parametrisation,
    control: &'a Control,
    rng: fastrand::Rng,
    /// A random linear function of each variable's multidegree.
    keys: Vec<u64>,
    points: Vec<Vec<u64>>,
    /// By degree, the monomials that are independent modulo the kernel.
    standard: BTreeMap<u64, FxHashSet<Monomial>>,
    /// The degrees still to come, and the groups of the first if they have been listed.
    degrees: BTreeSet<u64>,
    groups: Option<Vec<Vec<Monomial>>>,
    relations: Vec<Poly>,
    spent: u64,
    has_failed: bool,
}

impl<'a> Interpolation<'a> {
    pub fn new(map: &'a Parametrisation, control: &'a Control) -> Self {
        let mut rng = control.rng().fork();
        let mut keys = vec![0u64; map.weights.len()];
        for grading in &map.gradings {
            let factor = rng.u64(..);
            keys.iter_mut()
                .zip(grading)
                .for_each(|(key, &w)| *key = key.wrapping_add(factor.wrapping_mul(w as u64)));
        }
        Interpolation {
            map,
            control,
            rng,
            keys,
            points: Vec::new(),
            standard: BTreeMap::from([(0, FxHashSet::from_iter([Monomial::one()]))]),
            degrees: map.weights.iter().map(|&w| w.into()).collect(),
            groups: None,
            relations: Vec::new(),
            spent: 0,
            has_failed: false,
        }
    }

    pub fn relations(&self) -> &[Poly] {
        &self.relations
    }

    /// Whether more work cannot help, since the matrices or the coefficients are too large.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Goes on to the next degree with relations, unless the work done since the start would exceed `work`.
    pub fn find_more(&mut self, work: u64) -> Result<bool> {
        let known = self.relations.len();
        while self.relations.len() == known && !self.has_failed {
            let Some(&degree) = self.degrees.first() else { return Ok(false) };
            let groups = match self.groups.take() {
                Some(groups) => groups,
                None => {
                    let count: usize = self.parents(degree).map(|(_, parents)| parents.len()).sum();
                    self.has_failed = count > MOST_MONOMIALS;
                    if self.has_failed || !self.afford((count as u64 + 1) * MONOMIAL_WORK / 4, work) {
                        return Ok(false);
                    }
                    self.list(degree)?
                }
            };
            self.has_failed = groups.iter().any(|group| group.len() > LARGEST_GROUP);
            let products = groups
                .iter()
                .map(|group| (group.len() as u64).pow(2).saturating_mul(group.len() as u64 / 4 + 4));
            if self.has_failed || !self.afford(products.sum::<u64>() * PRODUCT_WORK, work) {
                self.groups = Some(groups);
                return Ok(false);
            }
            let mut standard = FxHashSet::default();
            for group in groups {
                standard.extend(self.solve(group)?);
            }
            self.degrees.remove(&degree);
            if !standard.is_empty() {
                self.degrees.extend(self.map.weights.iter().map(|&w| degree + u64::from(w)));
            }
            self.standard.insert(degree, standard);
        }
        Ok(self.relations.len() > known)
    }

    fn afford(&mut self, cost: u64, work: u64) -> bool {
        let total = self.spent.saturating_add(cost);
        if total <= work {
            self.spent = total;
        }
        total <= work
    }

    /// Each variable with the standard monomials that it raises to this degree.
    fn parents(&self, degree: u64) -> impl Iterator<Item = (usize, &FxHashSet<Monomial>)> {
        let below = move |weight: u32| self.standard.get(&degree.checked_sub(weight.into())?);
        self.map.weights.iter().enumerate().filter_map(move |(v, &weight)| Some((v, below(weight)?)))
    }

    /// The monomials of a degree whose proper divisors are all standard, by multidegree and rising.
    fn list(&self, degree: u64) -> Result<Vec<Vec<Monomial>>> {
        let is_standard = |m: &Monomial, v: usize| {
            let below = self.standard.get(&(degree - u64::from(self.map.weights[v])));
            below.is_some_and(|standard| standard.contains(&m.colon(&Monomial::variable(v))))
        };
        let mut groups = IndexMap::<u64, Vec<Monomial>, rustc_hash::FxBuildHasher>::default();
        for (v, parents) in self.parents(degree) {
            self.control.check()?;
            for parent in parents.iter().filter(|m| m.support().all(|other| other <= v)) {
                let monomial = parent.times(&Monomial::variable(v))?;
                if self.relations.is_empty() || parent.support().all(|other| is_standard(&monomial, other)) {
                    let keys = monomial.powers().map(|(v, e)| self.keys[v].wrapping_mul(e.into()));
                    groups.entry(keys.fold(0, u64::wrapping_add)).or_default().push(monomial);
                }
            }
        }
        let order = self.map.ring.order();
        groups.values_mut().for_each(|group| group.sort_unstable_by(|a, b| order.compare(a, b)));
        Ok(groups.into_values().sorted_unstable_by(|a, b| order.compare(&a[0], &b[0])).collect())
    }

    /// Records the relations among a group, and returns its standard monomials.
    fn solve(&mut self, group: Vec<Monomial>) -> Result<Vec<Monomial>> {
        if let [monomial] = &group[..]
            && monomial.degree() > 1
        {
            return Ok(group);
        }
        let (field, height) = (self.map.field, group.len() + SPARE_POINTS);
        while self.points.len() < height {
            self.control.check()?;
            self.points.push(self.map.sample(&mut self.rng));
        }
        let value = |i: usize, j: usize| {
            let power = |(v, e): (usize, u32)| {
                if e == 1 { self.points[i][v] } else { field.pow(self.points[i][v], e.into()) }
            };
            group[j].powers().map(power).reduce(|a, b| field.mul(a, b)).unwrap_or(1)
        };
        let echelon = Dense::from_fn(height, group.len(), value).echelon(field, self.control)?;
        for free in (0..group.len()).filter(|j| echelon.pivots.binary_search(j).is_err()) {
            let entries = echelon.rows.rows().zip(&echelon.pivots).map(|(row, &j)| (field.neg(row[free]), j));
            let terms = entries
                .filter(|(c, _)| *c != 0)
                .chain([(1, free)])
                .map(|(c, j)| Some(Term { coefficient: self.lift(c)?, monomial: group[j].clone() }));
            match terms.collect() {
                Some(terms) => self.relations.push(Poly::from_terms(&self.map.ring, terms)),
                None => self.has_failed = true,
            }
        }
        Ok(echelon.pivots.iter().map(|&j| group[j].clone()).collect())
    }

    /// The coefficient with this residue, if it is small enough to be trusted.
    fn lift(&self, residue: u64) -> Option<Rat> {
        if let Ground::Prime(_) = self.map.ring.ground() {
            return Some(residue.into());
        }
        let modulus = Int::from(self.map.field.characteristic());
        let is_small = |c: &Rat| c.numerator().bits() + c.denominator().bits() + 12 < modulus.bits();
        Some(self.map.field.balanced(residue).into())
            .filter(is_small)
            .or_else(|| rational_reconstruction(&residue.into(), &modulus).filter(is_small))
    }
}

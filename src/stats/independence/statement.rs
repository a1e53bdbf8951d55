//! Statements with two blocks, and the couples that they stand for.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Relation, Variables};
use crate::algebra::Result;
use crate::control::Control;

/// The elementary statement `(uv|given)`, with `u < v` outside `given`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Couple {
    pub u: usize,
    pub v: usize,
    pub given: Variables,
}

/// `left ⫫ right | given`, for disjoint sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Statement {
    pub left: Variables,
    pub right: Variables,
    pub given: Variables,
}

impl Couple {
    pub fn new(u: usize, v: usize, given: Variables) -> Self {
        Couple { u: u.min(v), v: u.max(v), given }
    }

    /// Every couple on `n` variables, by pairs and then by conditioning sets.
    pub fn all(n: usize) -> impl Iterator<Item = Couple> {
        (0..n).flat_map(move |u| (u + 1..n).map(move |v| (u, v))).flat_map(move |(u, v)| {
            Variables::first(n).without(u).without(v).subsets().map(move |given| Couple { u, v, given })
        })
    }

    pub fn dual(self, n: usize) -> Self {
        Couple { given: Statement::from(self).dual(n).given, ..self }
    }

    pub(super) fn renamed(self, names: &[usize]) -> Self {
        Couple::new(names[self.u], names[self.v], self.given.renamed(names))
    }
}

impl From<Couple> for Statement {
    fn from(couple: Couple) -> Self {
        Statement { left: Variables::only(couple.u), right: Variables::only(couple.v), given: couple.given }
    }
}

impl Statement {
    pub fn variables(self) -> Variables {
        self.left | self.right | self.given
    }

    /// Whether a block is empty, so that nothing is said.
    pub fn is_trivial(self) -> bool {
        self.left.is_empty() || self.right.is_empty()
    }

    /// In a semigraphoid the statement holds exactly when all of these do.
    pub fn couples(self) -> impl Iterator<Item = Couple> {
        iproduct!(self.left.iter(), self.right.iter()).flat_map(move |(u, v)| {
            let free = (self.left | self.right).without(u).without(v);
            free.subsets().map(move |more| Couple::new(u, v, self.given | more))
        })
    }

    /// Whether `part` follows by symmetry, decomposition and weak union: its couples are among these.
    pub fn includes(self, part: Statement) -> bool {
        let within = |s: Statement| part.left.is_subset(s.left) && part.right.is_subset(s.right);
        (within(self) || within(self.swapped()))
            && self.given.is_subset(part.given)
            && part.given.is_subset(self.variables())
    }

    /// The statement that holds in the inverse of a covariance matrix on `n` variables.
    pub fn dual(self, n: usize) -> Self {
        Statement { given: Variables::first(n) - self.variables(), ..self }
    }

    pub fn swapped(self) -> Self {
        Statement { left: self.right, right: self.left, ..self }
    }

    /// The form in which the least variable is on the left.
    pub fn normal(self) -> Self {
        if self.left.least() <= self.right.least() { self } else { self.swapped() }
    }

    /// The statements on `n` variables that lie just above this one.
    fn extensions(self, n: usize) -> impl Iterator<Item = Statement> {
        iproduct!([self, self.swapped()], (Variables::first(n) - self.left - self.right).iter())
            .map(|(s, w)| Statement { left: s.left.with(w), given: s.given.without(w), ..s }.normal())
    }
}

/// The statements that hold and are maximal under inclusion of their couples. `couples` has the couples
/// that hold; `holds` is asked only about larger statements all of whose couples do, and must accept the
/// parts of whatever it accepts.
pub fn maximal_statements(
    couples: &Relation,
    mut holds: impl FnMut(Statement) -> Result<bool>,
    control: &Control,
) -> Result<Vec<Statement>> {
    let n = couples.variables();
    let mut maximal = Vec::new();
    let mut level: BTreeSet<Statement> = couples.couples().map(Statement::from).collect();
    while !level.is_empty() {
        let mut next = BTreeSet::new();
        for larger in level.iter().flat_map(|s| s.extensions(n)).unique() {
            control.check()?;
            if couples.holds(larger) && holds(larger)? {
                next.insert(larger);
            }
        }
        maximal.extend(level.iter().filter(|s| !s.extensions(n).any(|larger| next.contains(&larger))));
        level = next;
    }
    maximal.sort_by_cached_key(|s: &Statement| [s.left, s.right, s.given].map(Variables::to_vec));
    Ok(maximal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maximal_statements_are_those_of_the_definition() {
        let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::unlimited());
        let sets = || Variables::first(4).subsets();
        let all = iproduct!(sets(), sets(), sets())
            .map(|(left, right, given)| Statement { left, right, given })
            .filter(|s| !s.is_trivial() && *s == s.normal())
            .filter(|s| s.variables().len() == s.left.len() + s.right.len() + s.given.len())
            .collect_vec();
        for (s, t) in iproduct!(&all, &all) {
            assert_eq!(s.includes(*t), t.couples().all(|c| s.couples().contains(&c)));
        }
        for _ in 0..30 {
            let relation = Relation::from_fn(4, |_| Ok(rng.f64() < 0.8), &control).unwrap();
            let valid = all.iter().copied().filter(|&s| relation.holds(s)).collect_vec();
            let expected = valid.iter().filter(|&s| !valid.iter().any(|t| t != s && t.includes(*s)));
            let found = maximal_statements(&relation, |_| Ok(true), &control).unwrap();
            assert!(found.iter().sorted().eq(expected.sorted()));
        }
    }
}

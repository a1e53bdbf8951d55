//! Sets of couples.

use fixedbitset::FixedBitSet;

use super::{Couple, Statement, Variables};
use crate::algebra::Result;
use crate::control::Control;

/// A set of couples on the variables `0..n`. Operations on two relations need the same `n`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Relation {
    n: usize,
    members: FixedBitSet,
}

impl Relation {
    pub fn empty(n: usize) -> Result<Self> {
        Variables::checked(n, "a relation")?;
        Ok(Relation { n, members: FixedBitSet::with_capacity((n * n.saturating_sub(1) / 2) << n) })
    }

    pub fn from_fn(n: usize, mut has: impl FnMut(Couple) -> Result<bool>, control: &Control) -> Result<Self> {
        let mut relation = Relation::empty(n)?;
        for couple in Couple::all(n) {
            control.check()?;
            if has(couple)? {
                relation.insert(couple);
            }
        }
        Ok(relation)
    }

    pub fn from_statements(n: usize, statements: &[Statement], control: &Control) -> Result<Self> {
        let mut relation = Relation::empty(n)?;
        for statement in statements {
            control.check()?;
            relation.extend(statement.couples());
        }
        Ok(relation)
    }

    pub fn variables(&self) -> usize {
        self.n
    }

    fn position(&self, couple: Couple) -> usize {
        (couple.v * (couple.v - 1) / 2 + couple.u) << self.n | couple.given.index()
    }

    pub fn contains(&self, couple: Couple) -> bool {
        self.members[self.position(couple)]
    }

    /// Tells whether the couple is new.
    pub fn insert(&mut self, couple: Couple) -> bool {
        !self.members.put(self.position(couple))
    }

    pub fn holds(&self, statement: Statement) -> bool {
        statement.couples().all(|couple| self.contains(couple))
    }

    pub fn couples(&self) -> impl Iterator<Item = Couple> {
        Couple::all(self.n).filter(|&couple| self.contains(couple))
    }

    pub fn size(&self) -> usize {
        self.members.count_ones(..)
    }

    pub fn is_subset(&self, other: &Relation) -> bool {
        self.members.is_subset(&other.members)
    }

    pub fn union(&self, other: &Relation) -> Relation {
        Relation { n: self.n, members: &self.members | &other.members }
    }

    pub fn dual(&self, control: &Control) -> Result<Relation> {
        Relation::from_fn(self.n, |couple| Ok(self.contains(couple.dual(self.n))), control)
    }

    /// The couples inside `kept`, whose members become the variables `0, 1, ...`.
    pub fn marginal(&self, kept: Variables, control: &Control) -> Result<Relation> {
        let names = kept.to_vec();
        Relation::from_fn(names.len(), |couple| Ok(self.contains(couple.renamed(&names))), control)
    }

    /// The sizes of the conditioning sets at which the two relations differ, in increasing order.
    pub fn differing_levels(&self, other: &Relation) -> Vec<usize> {
        let given = |position: usize| Variables(position as u32) & Variables::first(self.n);
        let differences = self.members.symmetric_difference(&other.members);
        differences.map(|position| given(position).len()).collect::<Variables>().to_vec()
    }
}

impl Extend<Couple> for Relation {
    fn extend<I: IntoIterator<Item = Couple>>(&mut self, couples: I) {
        for couple in couples {
            self.insert(couple);
        }
    }
}

//! The four axioms of gaussoids, and closure under them.
//!
//! Reference: Lněnička and Matúš, "On Gaussian conditional independence structures" (2007).

use std::collections::VecDeque;

use itertools::iproduct;

use super::{Couple, Relation, Statement, Variables};
use crate::algebra::Result;
use crate::control::Control;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axiom {
    /// The semigraphoid axiom: `(uv|S)` and `(uw|Sv)` give `u ⫫ vw | S`.
    Contraction,
    /// `(uv|Sw)` and `(uw|Sv)` give `u ⫫ vw | S`.
    Intersection,
    /// `(uv|S)` and `(uw|S)` give `u ⫫ vw | S`.
    Composition,
    /// `(uv|S)` and `(uv|Sw)` give `(uw|S)` or `(vw|S)`.
    WeakTransitivity,
}

use Axiom::{Composition, Contraction, Intersection, WeakTransitivity};

impl Axiom {
    pub const GAUSSOID: [Axiom; 4] = [Contraction, Intersection, Composition, WeakTransitivity];

    /// The two statements from which this axiom gives `whole`, when the first is about `first`, a part of its
    /// right block. Weak transitivity gives no statement, and is read as composition.
    pub(super) fn parts(self, whole: Statement, first: Variables) -> [Statement; 2] {
        let second = whole.right - first;
        let part = |right, also| Statement { left: whole.left, right, given: whole.given | also };
        match self {
            Contraction => [part(first, Variables::NONE), part(second, first)],
            Intersection => [part(first, second), part(second, first)],
            Composition | WeakTransitivity => [part(first, Variables::NONE), part(second, Variables::NONE)],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Contraction => "contraction",
            Intersection => "intersection",
            Composition => "composition",
            WeakTransitivity => "weak transitivity",
        }
    }
}

/// An axiom at distinct variables `u`, `v`, `w` outside `given`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instance {
    pub axiom: Axiom,
    pub u: usize,
    pub v: usize,
    pub w: usize,
    pub given: Variables,
}

impl Instance {
    pub fn premises(self) -> [Couple; 2] {
        let Instance { u, v, w, given: s, .. } = self;
        match self.axiom {
            Contraction => [Couple::new(u, v, s), Couple::new(u, w, s.with(v))],
            Intersection => [Couple::new(u, v, s.with(w)), Couple::new(u, w, s.with(v))],
            Composition => [Couple::new(u, v, s), Couple::new(u, w, s)],
            WeakTransitivity => [Couple::new(u, v, s), Couple::new(u, v, s.with(w))],
        }
    }

    /// Both follow, but for weak transitivity, which gives at least one.
    pub fn conclusions(self) -> [Couple; 2] {
        let Instance { u, v, w, given: s, .. } = self;
        match self.axiom {
            Contraction => [Couple::new(u, w, s), Couple::new(u, v, s.with(w))],
            Intersection => [Couple::new(u, v, s), Couple::new(u, w, s)],
            Composition => [Couple::new(u, v, s.with(w)), Couple::new(u, w, s.with(v))],
            WeakTransitivity => [Couple::new(u, w, s), Couple::new(v, w, s)],
        }
    }

    /// `u ⫫ vw | S`, whose couples are the premises and conclusions of each axiom but weak transitivity.
    pub fn statement(self) -> Statement {
        Statement {
            left: Variables::only(self.u),
            right: Variables::only(self.v).with(self.w),
            given: self.given,
        }
    }

    /// The instances on `n` variables that have `couple` among their premises.
    pub(super) fn using(couple: Couple, axioms: &[Axiom], n: usize) -> impl Iterator<Item = Instance> {
        let Couple { u: a, v: b, given } = couple;
        let others = Variables::first(n).without(a).without(b);
        iproduct!(axioms, others.iter(), [(a, b), (b, a)]).filter_map(move |(&axiom, c, (u, b))| {
            let (v, w) = match (axiom, given.contains(c)) {
                (Contraction, false) => (b, c),
                (Contraction, true) => (c, b),
                (Intersection, true) | (Composition, false) => (b.min(c), b.max(c)),
                (WeakTransitivity, _) if u < b => (b, c),
                _ => return None,
            };
            Some(Instance { axiom, u, v, w, given: given.without(c) })
        })
    }

    /// The instances whose first premise is `couple`; each instance has one such couple.
    pub(super) fn starting_at(couple: Couple, axioms: &[Axiom], n: usize) -> impl Iterator<Item = Instance> {
        Instance::using(couple, axioms, n).filter(move |instance| instance.premises()[0] == couple)
    }

    fn fails_in(self, relation: &Relation) -> bool {
        self.premises().iter().all(|&couple| relation.contains(couple)) && {
            let [first, second] = self.conclusions().map(|couple| relation.contains(couple));
            !if self.axiom == WeakTransitivity { first || second } else { first && second }
        }
    }
}

impl Relation {
    /// The first `limit` instances of the axioms that fail.
    pub fn violations(&self, axioms: &[Axiom], limit: usize, control: &Control) -> Result<Vec<Instance>> {
        let mut found = Vec::new();
        for couple in self.couples() {
            control.check()?;
            let failing =
                Instance::starting_at(couple, axioms, self.variables()).filter(|i| i.fails_in(self));
            found.extend(failing.take(limit - found.len()));
            if found.len() == limit {
                break;
            }
        }
        Ok(found)
    }

    /// The least relation that contains this one and satisfies the axioms, weak transitivity apart.
    pub fn closure(&self, axioms: &[Axiom], control: &Control) -> Result<Relation> {
        let mut closure = self.clone();
        closure.close(self.couples().collect(), axioms, |_| (), control)?;
        Ok(closure)
    }

    /// Draws the consequences of the `fresh` members, breadth first so that derivations are shallow, and
    /// reports each instance that adds a couple.
    pub(super) fn close(
        &mut self,
        mut fresh: VecDeque<Couple>,
        axioms: &[Axiom],
        mut report: impl FnMut(Instance),
        control: &Control,
    ) -> Result<()> {
        while let Some(couple) = fresh.pop_front() {
            control.check()?;
            for instance in Instance::using(couple, axioms, self.variables()) {
                if instance.axiom != WeakTransitivity && instance.fails_in(self) {
                    fresh.extend(instance.conclusions().into_iter().filter(|&new| self.insert(new)));
                    report(instance);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::Counting;
    use super::*;

    #[test]
    fn a_closure_is_the_least_graphoid_above() {
        let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::unlimited());
        let axioms = [Contraction, Intersection];
        let graphoids = Relation::census(4, &axioms).unwrap().list(Counting::Labelled, &control).unwrap();
        for _ in 0..50 {
            let relation = Relation::from_fn(4, |_| Ok(rng.f64() < 0.2), &control).unwrap();
            let closure = relation.closure(&axioms, &control).unwrap();
            assert!(relation.is_subset(&closure) && graphoids.contains(&closure));
            assert!(graphoids.iter().all(|g| relation.is_subset(g) == closure.is_subset(g)));
            assert_eq!(relation.violations(&axioms, 1, &control).unwrap().is_empty(), relation == closure);
        }
    }
}

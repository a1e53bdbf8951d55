//! Relations: sets of couples on labelled variables.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::distributions::covariance;
use super::labels::{Labels, census};
use crate::lang::prelude::*;
use crate::stats::independence::Axiom::{self, Composition, Contraction, Intersection, WeakTransitivity};
use crate::stats::independence::{
    Couple, Relation, Skeleton, Statement, Table, Variables, maximal_statements,
};

types! {
    /// A set of couples `u _||_ v | S` on some variables, which are `L.vertices`. It prints its maximal statements.
    /// >>> ciRelation(3, {1 _||_ 2, 1 _||_ 3 | 2})
    /// ciRelation(3, {1 _||_ 2, 1 _||_ 3 | 2})
    RELATION = "Relation": THING;
}

#[derive(PartialEq, Eq, Hash)]
pub struct Labelled {
    labels: Labels,
    relation: Relation,
}

impl Object for Labelled {
    fn base_class() -> &'static Type {
        &RELATION
    }

    fn class(&self) -> Type {
        RELATION.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        let maximal = maximal_statements(&self.relation, |_| Ok(true), &cx.control)?;
        let statements = cx.text(&self.labels.statements(cx, maximal)?.into())?;
        Ok(format!("ciRelation({}, {statements})", self.labels.text(cx)?))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }

    fn get(&self, _: &Cx, key: &Value) -> Result<Option<Value>> {
        Ok((*key == Value::symbol("vertices")).then(|| self.labels.list()))
    }
}

impl Labelled {
    fn numbered(relation: Relation) -> Self {
        Labelled { labels: Labels::numbered(relation.variables()), relation }
    }

    fn with(&self, relation: Relation) -> Self {
        Labelled { labels: self.labels.clone(), relation }
    }

    /// The other relation, which must be on the same variables.
    fn beside<'a>(&self, other: &'a Labelled) -> Result<&'a Relation> {
        if self.labels != other.labels {
            bail!("expected two relations on the same variables")
        }
        Ok(&other.relation)
    }

    fn satisfies(&self, cx: &Cx, axioms: &[Axiom]) -> Result<bool> {
        Ok(self.relation.violations(axioms, 1, &cx.control)?.is_empty())
    }

    /// The sets `S` with `(uv|S)` in the relation, for which no couple with the set `step(S, w)` is.
    fn separatoids(
        &self,
        cx: &Cx,
        ends: [&Value; 2],
        step: fn(Variables, Variables) -> Variables,
    ) -> Result<Vec<Value>> {
        let (u, v) = (self.labels.position(cx, ends[0])?, self.labels.position(cx, ends[1])?);
        if u == v {
            bail!("expected two different variables")
        }
        let others: Variables = (0..self.labels.len()).filter(|&w| w != u && w != v).collect();
        let separates = |set: Variables| self.relation.contains(Couple::new(u, v, set));
        let neighbours =
            |set| others.iter().map(move |w| step(set, [w].into_iter().collect())).filter(move |&s| s != set);
        let extreme = others.subsets().filter(|&set| separates(set) && !neighbours(set).any(separates));
        Ok(extreme.sorted_by_key(|set| (set.len(), set.to_vec())).map(|set| self.labels.of(set)).collect())
    }
}

/// For each statement, every division of its blocks in two.
fn divisions(cx: &Cx, labels: &Labels, statements: &Value) -> Result<Vec<Statement>> {
    Variables::checked(labels.len(), "a relation")?;
    let mut divisions = Vec::new();
    for (blocks, given) in labels.blocks(cx, statements)? {
        let blocks = blocks.into_iter().filter(|block| !block.is_empty()).collect_vec();
        let (all, given): (Variables, _) =
            (blocks.iter().flatten().copied().collect(), given.into_iter().collect());
        let rights =
            blocks.iter().skip(1).powerset().map(|chosen| chosen.into_iter().flatten().copied().collect());
        divisions.extend(rights.map(|right| Statement { left: all - right, right, given }));
    }
    Ok(divisions)
}

pub fn skeleton(labels: &Labels, edges: &[Vec<usize>]) -> Result<Skeleton> {
    Ok(Skeleton::from_fn(labels.len(), |u, v| edges.iter().any(|edge| *edge == [u, v] || *edge == [v, u]))?)
}

builtins! {
    internal "relationOfStatements"(cx, labels: Labels, statements: &Value) -> Labelled {
        let relation = Relation::from_statements(labels.len(), &divisions(cx, &labels, statements)?, &cx.control)?;
        Labelled { labels, relation }
    }

    internal "relationWhere"(cx, labels: Labels, test: &Value) -> Labelled {
        let mut relation = Relation::empty(labels.len())?;
        for couple in Couple::all(labels.len()) {
            if cx.apply(test, &[labels.statement(cx, couple.into())?])?.to()? {
                relation.insert(couple);
            }
        }
        Labelled { labels, relation }
    }

    internal "relationOfGraph"(cx, labels: Labels, edges: Vec<Vec<usize>>) -> Labelled {
        Labelled { relation: skeleton(&labels, &edges)?.separations(&cx.control)?, labels }
    }

    internal "relationOfUniquePaths"(cx, labels: Labels, edges: Vec<Vec<usize>>) -> Labelled {
        Labelled { relation: skeleton(&labels, &edges)?.unique_paths(&cx.control)?, labels }
    }

    internal "relationOfCovariance"(cx, rows: Vec<Vec<Rat>>) -> Labelled {
        let sigma = covariance(cx, rows)?;
        let has = |c: Couple| sigma.is_independent(&[c.u], &[c.v], &c.given.to_vec(), &cx.control);
        Labelled::numbered(Relation::from_fn(sigma.matrix().height(), has, &cx.control)?)
    }

    /// The couples that hold in a distribution.
    /// >>> ciRelation distribution((2,2,2), {1,0,0,1,0,1,1,0})
    /// ciRelation(3, {1 _||_ 2, 1 _||_ 3, 2 _||_ 3})
    fn "ciRelation"(cx, p: &Table) -> Labelled {
        let has = |c: Couple| Ok(p.is_independent(&[c.u], &[c.v], &c.given.to_vec()));
        Labelled::numbered(Relation::from_fn(p.states().len(), has, &cx.control)?)
    }

    fn "holds"(cx, l: &Labelled, statements: &Value) -> bool {
        divisions(cx, &l.labels, statements)?.into_iter().all(|statement| l.relation.holds(statement))
    }

    /// The couples of a relation, as statements.
    /// >>> couples ciRelation(3, 1 _||_ {2,3})
    /// {1 _||_ 2, 1 _||_ 2 | 3, 1 _||_ 3, 1 _||_ 3 | 2}
    fn "couples"(cx, l: &Labelled) -> Vec<Value> {
        cx.reserve_items(20 * l.relation.size() as u128)?;
        l.labels.statements(cx, l.relation.couples().map(Statement::from))?
    }

    fn "=="(_, l: &Labelled, m: &Labelled) -> bool { l == m }
    fn "isSubset"(_, l: &Labelled, m: &Labelled) -> bool { l.relation.is_subset(l.beside(m)?) }
    fn "+"(_, l: &Labelled, m: &Labelled) -> Labelled { l.with(l.relation.union(l.beside(m)?)) }

    /// The relation in which each conditioning set is replaced by the set of the other variables.
    /// >>> dual ciRelation(4, 1 _||_ 2 | 3)
    /// ciRelation(4, {1 _||_ 2 | 4})
    fn "dual"(cx, l: &Labelled) -> Labelled { l.with(l.relation.dual(&cx.control)?) }

    /// The couples of a relation that involve only some of its variables.
    /// >>> marginal(ciRelation(4, 1 _||_ {2,3,4}), {1,4})
    /// ciRelation({1, 4}, {1 _||_ 4})
    fn "marginal"(cx, l: &Labelled, variables: &Value) -> Labelled {
        let kept: Variables = l.labels.positions(cx, variables)?.into_iter().collect();
        Labelled { labels: l.labels.subset(kept.iter()), relation: l.relation.marginal(kept, &cx.control)? }
    }

    internal "differingLevels"(_, l: &Labelled, m: &Labelled) -> Vec<usize> { l.relation.differing_levels(l.beside(m)?) }

    /// Whether `u _||_ w | S` and `u _||_ v | S, w` always give `u _||_ {v,w} | S`, as in any distribution.
    /// >>> isSemigraphoid ciRelation(3, {1 _||_ 2, 1 _||_ 3 | 2})
    /// false
    fn "isSemigraphoid"(cx, l: &Labelled) -> bool { l.satisfies(cx, &[Contraction])? }

    /// Whether `u _||_ v | S, w` and `u _||_ w | S, v` always give `u _||_ v | S` and `u _||_ w | S`.
    /// >>> isPseudographoid ciRelation(3, {1 _||_ 2 | 3, 1 _||_ 3 | 2})
    /// false
    fn "isPseudographoid"(cx, l: &Labelled) -> bool { l.satisfies(cx, &[Intersection])? }

    /// Whether a relation is a semigraphoid and a pseudographoid, as that of a positive distribution is.
    /// >>> isGraphoid ciRelation(3, {1 _||_ 2, 1 _||_ 3})
    /// true
    fn "isGraphoid"(cx, l: &Labelled) -> bool { l.satisfies(cx, &[Contraction, Intersection])? }

    /// Whether `u _||_ v | S` and `u _||_ w | S` always give `u _||_ {v,w} | S`.
    /// >>> isCompositional ciRelation(3, {1 _||_ 2, 1 _||_ 3})
    /// false
    fn "isCompositional"(cx, l: &Labelled) -> bool { l.satisfies(cx, &[Composition])? }

    /// Whether `u _||_ v | S` and `u _||_ v | S, w` always give `u _||_ w | S` or `v _||_ w | S`.
    /// >>> isWeaklyTransitive ciRelation(3, {1 _||_ 2, 1 _||_ 2 | 3})
    /// false
    fn "isWeaklyTransitive"(cx, l: &Labelled) -> bool { l.satisfies(cx, &[WeakTransitivity])? }

    /// Whether a relation is a compositional and weakly transitive graphoid, as that of a Gaussian is.
    /// >>> isGaussoid ciRelation(3, 1 _||_ {2,3})
    /// true
    fn "isGaussoid"(cx, l: &Labelled) -> bool { l.satisfies(cx, &Axiom::GAUSSOID)? }

    /// The instances of the four axioms that fail, each as `axiom => premises => conclusions`.
    /// >>> violations ciRelation(3, {1 _||_ 2, 1 _||_ 3})
    /// {composition => {1 _||_ 2, 1 _||_ 3} => {1 _||_ 2 | 3, 1 _||_ 3 | 2}}
    fn "violations"(cx, l: &Labelled) -> Vec<Value> {
        let both = |couples: [Couple; 2]| l.labels.statements(cx, couples.map(Statement::from)).map(Value::from);
        let mut violations = Vec::new();
        for instance in l.relation.violations(&Axiom::GAUSSOID, usize::MAX, &cx.control)? {
            let mut conclusions = both(instance.conclusions())?;
            if instance.axiom == WeakTransitivity {
                conclusions = cx.call("anyOf", &[conclusions])?;
            }
            let rule = Value::option(both(instance.premises())?, conclusions);
            violations.push(Value::option(instance.axiom.name().into(), rule));
        }
        violations
    }

    /// The least semigraphoid that contains a relation.
    /// >>> semigraphoidClosure ciRelation(3, {1 _||_ 2, 1 _||_ 3 | 2})
    /// ciRelation(3, {1 _||_ {2, 3}})
    fn "semigraphoidClosure"(cx, l: &Labelled) -> Labelled { l.with(l.relation.closure(&[Contraction], &cx.control)?) }

    /// The least graphoid that contains a relation.
    /// >>> graphoidClosure ciRelation(3, {1 _||_ 2 | 3, 1 _||_ 3 | 2})
    /// ciRelation(3, {1 _||_ {2, 3}})
    fn "graphoidClosure"(cx, l: &Labelled) -> Labelled {
        l.with(l.relation.closure(&[Contraction, Intersection], &cx.control)?)
    }

    /// The semigraphoids on `1..n`. `UpToSymmetry => true` gives one from each class under relabelling, and
    /// `Count => true` only their number.
    /// >>> semigraphoids(4, Count => true)
    /// 26424
    fn "semigraphoids"(cx, n: usize; UpToSymmetry => classes: bool = false, Count => count: bool = false) -> Value {
        census(cx, Relation::census(n, &[Contraction])?, (classes, count), Labelled::numbered)?
    }

    /// The graphoids on `1..n`, with the options of `semigraphoids`.
    /// >>> #graphoids(4, UpToSymmetry => true)
    /// 421
    fn "graphoids"(cx, n: usize; UpToSymmetry => classes: bool = false, Count => count: bool = false) -> Value {
        census(cx, Relation::census(n, &[Contraction, Intersection])?, (classes, count), Labelled::numbered)?
    }

    /// The gaussoids on `1..n`, with the options of `semigraphoids`.
    /// >>> gaussoids 2
    /// {ciRelation(2, {}), ciRelation(2, {1 _||_ 2})}
    fn "gaussoids"(cx, n: usize; UpToSymmetry => classes: bool = false, Count => count: bool = false) -> Value {
        census(cx, Relation::census(n, &Axiom::GAUSSOID)?, (classes, count), Labelled::numbered)?
    }

    /// The sets `S` with `u _||_ v | S` in the relation from which no one variable can be dropped.
    /// >>> minimalSeparatoids(ciRelation graph {{1,2},{2,3},{3,4}}, 1, 4)
    /// {{2}, {3}}
    fn "minimalSeparatoids"(cx, l: &Labelled, u: &Value, v: &Value) -> Vec<Value> {
        l.separatoids(cx, [u, v], |set, w| set - w)?
    }

    /// The sets `S` with `u _||_ v | S` in the relation to which no one variable can be added.
    /// >>> maximalSeparatoids(ciRelation graph {{1,2},{2,3},{3,4}}, 1, 4)
    /// {{2, 3}}
    fn "maximalSeparatoids"(cx, l: &Labelled, u: &Value, v: &Value) -> Vec<Value> {
        l.separatoids(cx, [u, v], |set, w| set | w)?
    }

    internal "separabilityOrderOf"(cx, n: usize, edges: Vec<Vec<usize>>) -> Option<usize> {
        crate::stats::independence::separability_order(n, &edges, &cx.control)?
    }
}

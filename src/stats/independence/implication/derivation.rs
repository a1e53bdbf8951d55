//! Derivations from the axioms, with a division into cases wherever weak transitivity applies.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::super::{Axiom, Couple, Instance, Relation, Statement, maximal_statements};
use super::{Component, Question, Space};
use crate::algebra::Result;
use crate::control::Control;

/// After so many divisions into cases, what is left goes to the algebra undivided.
const MOST_DIVISIONS: usize = 200;
/// How many of the first lines are searched for one that gives a whole statement at once.
const LINES_SEARCHED: usize = 300;

pub struct Derivation {
    /// All that was derived; a line cites only earlier ones.
    pub lines: Vec<Line>,
    pub root: Branch,
}

pub struct Line {
    pub statement: Statement,
    pub reason: Reason,
}

#[derive(Clone, Copy)]
pub enum Reason {
    Premise,
    Case,
    Axiom(Axiom, [Citation; 2]),
}

/// A statement that a line includes.
#[derive(Clone, Copy)]
pub struct Citation {
    pub line: usize,
    pub part: Statement,
}

/// The lines that are needed in one case, beyond those of the cases around it. Its assumption comes first.
pub struct Branch {
    pub lines: Vec<usize>,
    pub end: End,
}

pub enum End {
    /// Each statement of one alternative of the conclusion has been derived.
    Reached {
        alternative: usize,
        by: Vec<Citation>,
    },
    Cases {
        by: [Citation; 2],
        branches: Box<[Branch; 2]>,
    },
    Algebra(Leaf),
}

/// A case in which the axioms give nothing more.
pub struct Leaf {
    /// The maximal statements that are known.
    pub facts: Vec<Citation>,
    /// The components of their ideal, once it has been decomposed.
    pub components: Option<Vec<Component>>,
}

impl Leaf {
    pub fn statements(&self) -> Vec<Statement> {
        self.facts.iter().map(|fact| fact.part).collect()
    }
}

impl Branch {
    pub(super) fn leaves(&mut self) -> Vec<&mut Leaf> {
        match &mut self.end {
            End::Reached { .. } => Vec::new(),
            End::Cases { branches, .. } => branches.iter_mut().flat_map(Branch::leaves).collect(),
            End::Algebra(leaf) => vec![leaf],
        }
    }

    fn retain(&mut self, needed: &BTreeSet<usize>) {
        self.lines.retain(|line| needed.contains(line));
        if let End::Cases { branches, .. } = &mut self.end {
            branches.iter_mut().for_each(|branch| branch.retain(needed));
        }
    }

    /// The lines on which the ends of this branch rest.
    fn needed(&self, lines: &[Line]) -> BTreeSet<usize> {
        let (mut needed, mut citations) = match &self.end {
            End::Reached { by, .. } | End::Algebra(Leaf { facts: by, .. }) => (BTreeSet::new(), by.clone()),
            End::Cases { by, branches } => {
                (branches.iter().flat_map(|b| b.needed(lines)).collect(), by.to_vec())
            }
        };
        while let Some(Citation { line, .. }) = citations.pop() {
            if let (true, Reason::Axiom(_, from)) = (needed.insert(line), lines[line].reason) {
                citations.extend(from);
            }
        }
        needed
    }
}

/// What is known in one case.
#[derive(Clone)]
struct Knowledge {
    relation: Relation,
    /// The first line that gave each couple.
    sources: FxHashMap<Couple, usize>,
    lines: Vec<usize>,
}

struct Prover<'a> {
    space: &'a Space,
    question: &'a Question,
    control: &'a Control,
    lines: Vec<Line>,
    divisions: usize,
}

pub(super) fn derive(space: &Space, question: &Question, control: &Control) -> Result<Derivation> {
    let mut prover = Prover { space, question, control, lines: Vec::new(), divisions: 0 };
    let relation = Relation::empty(space.variables())?;
    let nothing = Knowledge { relation, sources: FxHashMap::default(), lines: Vec::new() };
    let mut root = prover.branch(nothing, &question.premises, Reason::Premise)?;
    root.retain(&root.needed(&prover.lines));
    Ok(Derivation { lines: prover.lines, root })
}

impl Prover<'_> {
    fn branch(&mut self, mut known: Knowledge, assumed: &[Statement], reason: Reason) -> Result<Branch> {
        let inherited = known.lines.len();
        for &statement in assumed {
            self.write(&mut known, statement, reason);
        }
        let couples = assumed.iter().flat_map(|statement| statement.couples());
        let fresh = couples.filter(|&couple| known.relation.insert(couple)).collect();
        let mut steps = Vec::new();
        known.relation.close(fresh, self.space.axioms(), |step| steps.push(step), self.control)?;
        for step in steps {
            let from = step.premises().map(|couple| known.cite(couple));
            self.write(&mut known, step.statement(), Reason::Axiom(step.axiom, from));
        }
        let end = self.end(&mut known)?;
        Ok(Branch { lines: known.lines.split_off(inherited), end })
    }

    fn end(&mut self, known: &mut Knowledge) -> Result<End> {
        let alternatives = &self.question.alternatives;
        if let Some(alternative) =
            alternatives.iter().position(|all| all.iter().all(|&s| known.relation.holds(s)))
        {
            let by = alternatives[alternative].iter().map(|&s| self.assemble(known, s)).try_collect()?;
            return Ok(End::Reached { alternative, by });
        }
        let Some(instance) = self.division(&known.relation)? else {
            let maximal = maximal_statements(&known.relation, |_| Ok(true), self.control)?;
            let facts = maximal.into_iter().map(|s| self.assemble(known, s)).try_collect()?;
            return Ok(End::Algebra(Leaf { facts, components: None }));
        };
        let mut branches = Vec::new();
        for case in instance.conclusions() {
            let assumption = self.lines.len();
            let branch = self.branch(known.clone(), &[case.into()], Reason::Case)?;
            if !branch.needed(&self.lines).contains(&assumption) {
                // The case was never used, so its argument stands alone.
                known.lines.extend(branch.lines);
                return Ok(branch.end);
            }
            branches.push(branch);
        }
        let (second, first) = (branches.remove(1), branches.remove(0));
        let by = instance.premises().map(|couple| known.cite(couple));
        Ok(End::Cases { by, branches: Box::new([first, second]) })
    }

    /// An instance of weak transitivity that is valid and not yet satisfied, with few variables.
    fn division(&mut self, relation: &Relation) -> Result<Option<Instance>> {
        if self.divisions == MOST_DIVISIONS {
            return Ok(None);
        }
        let failing = relation.violations(&[Axiom::WeakTransitivity], usize::MAX, self.control)?;
        let valid = failing.into_iter().filter(|&instance| self.space.is_weakly_transitive_at(instance));
        Ok(valid.min_by_key(|instance| instance.given.len()).inspect(|_| self.divisions += 1))
    }

    fn write(&mut self, known: &mut Knowledge, statement: Statement, reason: Reason) -> Citation {
        let line = self.lines.len();
        self.lines.push(Line { statement, reason });
        known.lines.push(line);
        for couple in statement.couples() {
            known.sources.entry(couple).or_insert(line);
        }
        Citation { line, part: statement }
    }

    fn find(&self, known: &Knowledge, part: Statement) -> Option<Citation> {
        if let Ok(couple) = part.couples().exactly_one() {
            return Some(known.cite(couple));
        }
        let mut lines = known.lines.iter().copied().take(LINES_SEARCHED);
        lines.find(|&line| self.lines[line].statement.includes(part)).map(|line| Citation { line, part })
    }

    /// Derives a statement whose couples are all known, in as few and as early steps as it can see.
    fn assemble(&mut self, known: &mut Knowledge, statement: Statement) -> Result<Citation> {
        let mut best: Option<(usize, Axiom, [Citation; 2])> = None;
        let whole = self.find(known, statement);
        for (s, &axiom) in iproduct!([statement, statement.swapped()], self.space.axioms()) {
            for first in s.right.subsets().filter(|&first| !first.is_empty() && first != s.right) {
                self.control.check()?;
                let [p, q] = axiom.parts(s, first);
                let Some(p) = self.find(known, p) else { continue };
                let Some(q) = self.find(known, q) else { continue };
                if best.is_none_or(|(latest, ..)| p.line.max(q.line) < latest) {
                    best = Some((p.line.max(q.line), axiom, [p, q]));
                }
            }
        }
        // One step from two premises reads better than a line that took many steps.
        let is_assumed = |line: usize| !matches!(self.lines[line].reason, Reason::Axiom(..));
        let is_direct = |line: usize| match self.lines[line].reason {
            Reason::Axiom(_, from) => from.iter().all(|citation| is_assumed(citation.line)),
            _ => true,
        };
        let (axiom, from) = match (whole, best) {
            (Some(whole), Some((latest, axiom, from))) if is_assumed(latest) && !is_direct(whole.line) => {
                (axiom, from)
            }
            (Some(whole), _) => return Ok(whole),
            (None, Some((_, axiom, from))) => (axiom, from),
            (None, None) => {
                let s = if statement.right.len() > 1 { statement } else { statement.swapped() };
                let [p, q] = Axiom::Contraction.parts(s, s.right.iter().skip(1).collect());
                (Axiom::Contraction, [self.assemble(known, p)?, self.assemble(known, q)?])
            }
        };
        Ok(self.write(known, statement, Reason::Axiom(axiom, from)))
    }
}

impl Knowledge {
    fn cite(&self, couple: Couple) -> Citation {
        Citation { line: self.sources[&couple], part: couple.into() }
    }
}

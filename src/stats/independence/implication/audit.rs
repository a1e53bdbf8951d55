//! A second reading of a derivation, which trusts nothing of how it was found.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::super::{Axiom, Instance, Statement};
use super::derivation::{Branch, Citation, Derivation, End, Line, Reason};
use super::{Question, Space};

struct Audit<'a> {
    space: &'a Space,
    question: &'a Question,
    lines: &'a [Line],
}

/// Whether each line follows from earlier ones of its case, and each case ends as it claims.
pub(super) fn is_sound(derivation: &Derivation, space: &Space, question: &Question) -> bool {
    Audit { space, question, lines: &derivation.lines }.branch(&derivation.root, BTreeSet::new(), None)
}

impl Audit<'_> {
    fn branch(&self, branch: &Branch, mut proved: BTreeSet<usize>, assumption: Option<Statement>) -> bool {
        for &line in &branch.lines {
            let Line { statement, reason } = self.lines[line];
            let follows = match reason {
                Reason::Premise => self.question.premises.contains(&statement),
                Reason::Case => assumption == Some(statement),
                Reason::Axiom(axiom, from) => {
                    self.cites(&from, &proved) && self.is_step(axiom, from, statement)
                }
            };
            if !follows {
                return false;
            }
            proved.insert(line);
        }
        match &branch.end {
            End::Reached { alternative, by } => {
                let wanted = &self.question.alternatives[*alternative];
                self.cites(by, &proved) && wanted.iter().all(|&s| by.iter().any(|c| c.part.includes(s)))
            }
            End::Cases { by, branches } => {
                self.cites(by, &proved)
                    && self.division(*by).is_some_and(|instance| {
                        let mut cases = branches.iter().zip(instance.conclusions());
                        cases.all(|(branch, case)| self.branch(branch, proved.clone(), Some(case.into())))
                    })
            }
            End::Algebra(leaf) => self.cites(&leaf.facts, &proved),
        }
    }

    fn cites(&self, citations: &[Citation], proved: &BTreeSet<usize>) -> bool {
        citations.iter().all(|c| proved.contains(&c.line) && self.lines[c.line].statement.includes(c.part))
    }

    fn is_step(&self, axiom: Axiom, [p, q]: [Citation; 2], statement: Statement) -> bool {
        let sides = |s: Statement| [s, s.swapped()];
        self.space.axioms().contains(&axiom)
            && iproduct!(sides(statement), sides(p.part), sides(q.part))
                .any(|(s, p, q)| p.right.is_subset(s.right) && axiom.parts(s, p.right) == [p, q])
    }

    /// The valid instance of weak transitivity that has these premises.
    fn division(&self, by: [Citation; 2]) -> Option<Instance> {
        let first = by[0].part.couples().exactly_one().ok()?;
        Instance::starting_at(first, &[Axiom::WeakTransitivity], self.space.variables())
            .find(|instance| instance.premises().map(Statement::from) == by.map(|citation| citation.part))
            .filter(|&instance| self.space.is_weakly_transitive_at(instance))
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::Couple;
    use super::super::derivation::derive;
    use super::*;
    use crate::control::Control;

    #[test]
    fn derivations_pass_and_altered_ones_do_not() {
        let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::unlimited());
        let (space, couples) = (Space::Covariances(5), Couple::all(5).map(Statement::from).collect_vec());
        let weaker = Space::Tables { states: vec![3; 5], positive: false };
        let mut divided = 0;
        for _ in 0..150 {
            let mut draw = |count| (0..count).map(|_| couples[rng.usize(..couples.len())]).collect_vec();
            let question = Question { premises: draw(7), alternatives: vec![draw(1), draw(2)] };
            let mut derivation = derive(&space, &question, &control).unwrap();
            assert!(is_sound(&derivation, &space, &question));
            if matches!(derivation.root.end, End::Cases { .. }) {
                assert!(!is_sound(&derivation, &weaker, &question));
                divided += 1;
            }
            let line = &mut derivation.lines[derivation.root.lines[0]];
            line.statement = *couples.iter().find(|s| !question.premises.contains(s)).unwrap();
            assert!(!is_sound(&derivation, &space, &question));
        }
        assert!(divided > 10);
    }
}

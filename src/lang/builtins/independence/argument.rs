//! A derivation, and the algebra that completes it, written out for a reader.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::frame::Frame;
use crate::algebra::ideal::Ideal;
use crate::lang::prelude::*;
use crate::stats::independence::implication::{
    Branch, Certificate, Citation, Component, Derivation, End, Factor, Fate, Leaf, Line, Question, Reason,
    Space,
};
use crate::stats::independence::{Statement, Variables};

/// Sums and lists are broken between their items to stay within this width.
const WIDTH: usize = 100;
/// The generators of a component are shown if they take no more characters than this.
const LONGEST_IDEAL: usize = 360;
/// With more components than this, those that one clause disposes of are only named.
const MOST_SHOWN: usize = 4;

pub struct Writer<'a> {
    frame: &'a Frame<'a>,
    space: &'a Space,
    alternatives: &'a [Vec<Statement>],
    text: Vec<String>,
    indent: usize,
    /// The number under which each line was shown.
    numbers: FxHashMap<usize, usize>,
    shown: usize,
    /// The components, in the order of their numbers.
    primes: Vec<Ideal>,
    open: Vec<usize>,
    has_minors: bool,
}

/// The lines of an argument, the components that it numbers, and the numbers of those that are open.
pub struct Argument {
    pub text: Vec<String>,
    pub primes: Vec<Ideal>,
    pub open: Vec<usize>,
}

/// `a`, `a and b`, `a, b and c`.
pub fn enumerate(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        few => few.concat(),
    }
}

pub fn of_derivation(
    frame: &Frame,
    space: &Space,
    question: &Question,
    derivation: &Derivation,
) -> Result<Argument> {
    let mut writer = Writer::new(frame, space, &question.alternatives);
    writer.branch(&derivation.root, &derivation.lines, "")?;
    Ok(writer.finish())
}

/// Why a component has no point of the space.
pub fn of_exclusion(frame: &Frame, space: &Space, component: &Component) -> Result<Argument> {
    let mut writer = Writer::new(frame, space, &[]);
    writer.fate(&component.fate, 0)?;
    Ok(writer.finish())
}

impl<'a> Writer<'a> {
    fn new(frame: &'a Frame, space: &'a Space, alternatives: &'a [Vec<Statement>]) -> Self {
        let (text, numbers, primes, open) = Default::default();
        Writer {
            frame,
            space,
            alternatives,
            text,
            indent: 0,
            numbers,
            shown: 0,
            primes,
            open,
            has_minors: false,
        }
    }

    fn finish(mut self) -> Argument {
        if self.has_minors {
            self.say("Here D(S) is the principal minor on S, and D(i,j|S) the minor on the rows i, S and columns j, S.");
        }
        Argument { text: self.text, primes: self.primes, open: self.open }
    }

    fn say(&mut self, sentence: &str) {
        self.text.push(format!("{:1$}{sentence}", "", self.indent));
    }

    fn indented(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.indent += 2;
        write(self)?;
        self.indent -= 2;
        Ok(())
    }

    /// Shows the items, indented, on as many lines as they need.
    fn display(&mut self, items: Vec<String>, separator: &str) {
        let mut line = String::from("  ");
        for (position, item) in items.iter().enumerate() {
            if position > 0 && self.indent + line.len() + item.len() > WIDTH {
                self.say(std::mem::replace(&mut line, "  ".into()).trim_end());
            }
            line += item;
            line += if position + 1 < items.len() { separator } else { "" };
        }
        self.say(&line);
    }

    fn citation(&self, lines: &[Line], Citation { line, part }: Citation) -> Result<String> {
        let number = self.numbers[&line];
        Ok(match part.includes(lines[line].statement) {
            true => format!("({number})"),
            false => format!("{} from ({number})", self.frame.statement(part.normal())?),
        })
    }

    fn pair(&self, lines: &[Line], [first, second]: [Citation; 2]) -> Result<String> {
        Ok(format!("{} and {}", self.citation(lines, first)?, self.citation(lines, second)?))
    }

    fn row(&mut self, statement: Statement, reason: String) -> Result<[String; 3]> {
        self.shown += 1;
        Ok([format!("({})", self.shown), self.frame.statement(statement)?, reason])
    }

    fn branch(&mut self, branch: &Branch, lines: &[Line], case: &str) -> Result<()> {
        let goals = if let End::Reached { by, .. } = &branch.end { &by[..] } else { &[] };
        let mut rows = Vec::new();
        for &line in &branch.lines {
            let reason = match lines[line].reason {
                Reason::Premise => "premise".into(),
                Reason::Case => "assumed".into(),
                Reason::Axiom(axiom, from) => format!("{} of {}", axiom.name(), self.pair(lines, from)?),
            };
            // The conclusion is shown the way round that it was asked.
            let is_same = |goal: &&Citation| goal.line == line && goal.part.includes(lines[line].statement);
            let statement = goals.iter().find(is_same).map_or(lines[line].statement, |goal| goal.part);
            rows.push(self.row(statement, reason)?);
            self.numbers.insert(line, self.shown);
        }
        for &Citation { line, part } in goals.iter().filter(|c| !c.part.includes(lines[c.line].statement)) {
            rows.push(self.row(part, format!("part of ({})", self.numbers[&line]))?);
        }
        let [number_width, width] =
            [0, 1].map(|k| rows.iter().map(|row| row[k].chars().count()).max().unwrap_or(0));
        for [number, statement, reason] in rows {
            self.say(&format!("{number:>number_width$} {statement:width$}   {reason}"));
        }
        match &branch.end {
            End::Reached { .. } => Ok(()),
            End::Algebra(leaf) => self.leaf(leaf, lines),
            End::Cases { by, branches } => {
                let cases =
                    branches.iter().map(|branch| self.frame.statement(lines[branch.lines[0]].statement));
                let cases = cases.collect::<Result<Vec<_>>>()?.join(" or ");
                let scope = match self.space {
                    Space::Tables { .. } => " through a binary variable",
                    Space::Covariances(_) => "",
                };
                self.say(&format!("By weak transitivity{scope}, {} give {cases}.", self.pair(lines, *by)?));
                for (branch, letter) in branches.iter().zip(["a", "b"]) {
                    let case = format!("{case}{letter}");
                    self.say(&format!("Case {case}:"));
                    self.indented(|writer| writer.branch(branch, lines, &case))?;
                }
                Ok(())
            }
        }
    }

    fn leaf(&mut self, leaf: &Leaf, lines: &[Line]) -> Result<()> {
        let components = leaf.components.as_deref().unwrap_or_default();
        let facts = leaf.facts.iter().sorted_by_key(|fact| fact.line);
        let facts: Vec<String> = facts.map(|&fact| self.citation(lines, fact)).try_collect()?;
        self.say(&match facts.is_empty() {
            true => format!("With no equations there is {}.", count(components)),
            false => format!("The equations of {} have {}.", enumerate(facts, "and"), count(components)),
        });
        self.components(components)
    }

    fn components(&mut self, components: &[Component]) -> Result<()> {
        let first = self.primes.len() + 1;
        self.primes.extend(components.iter().map(|component| component.prime.clone()));
        let mut summaries = Vec::new();
        for component in components {
            summaries.push(self.summary(&component.fate)?.filter(|_| components.len() > MOST_SHOWN));
        }
        for summary in summaries.iter().flatten().unique() {
            let numbers =
                summaries.iter().positions(|s| s.as_ref() == Some(summary)).map(|k| first + k).collect_vec();
            let subject = if numbers.len() == 1 { "component" } else { "the components" };
            self.say(&format!("On {subject} {}, {summary}.", enumerate(numbers, "and")));
        }
        for (component, number) in
            components.iter().zip(first..).filter(|(_, k)| summaries[k - first].is_none())
        {
            let generators: Vec<String> =
                component.prime.generators().iter().map(|f| self.frame.polynomial(f)).try_collect()?;
            if generators.is_empty() {
                self.say(&format!("Component {number} is the whole space."));
            } else if generators.iter().map(String::len).sum::<usize>() > LONGEST_IDEAL {
                self.say(&format!("Component {number} has {} equations.", generators.len()));
            } else {
                self.say(&format!("Component {number} is the zero set of"));
                self.indent += 2;
                self.display(generators, ", ");
                self.indent -= 2;
            }
            self.indented(|writer| writer.fate(&component.fate, number))?;
        }
        Ok(())
    }

    /// What happens on a component, if one clause says it all.
    fn summary(&self, fate: &Fate) -> Result<Option<String>> {
        Ok(match fate {
            Fate::Concludes(k) => {
                Some(format!("the equations of {} hold", self.frame.statements(&self.alternatives[*k])?))
            }
            Fate::Excluded(Certificate(terms))
                if terms.iter().all(|(_, product)| *product == [Factor::Total]) =>
            {
                Some("the probabilities add up to 0, so there is no distribution".into())
            }
            _ => None,
        })
    }

    fn fate(&mut self, fate: &Fate, number: usize) -> Result<()> {
        if let Some(summary) = self.summary(fate)? {
            self.say(&format!("On it {summary}."));
            return Ok(());
        }
        match fate {
            Fate::Concludes(_) => {}
            Fate::Excluded(certificate) => {
                self.say(&format!(
                    "It has no {}: its ideal contains the positive polynomial",
                    noun(self.space)
                ));
                self.certificate(certificate)?;
            }
            Fate::Cut(certificate, parts) => {
                self.say("Its ideal contains this sum of non-negative terms, so each term is zero:");
                self.certificate(certificate)?;
                self.say(&format!("That leaves {}.", count(parts)));
                self.components(parts)?;
            }
            Fate::Open => {
                self.open.push(number);
                self.say("It is open: neither a counterexample nor an obstacle to one was found on it.");
            }
        }
        Ok(())
    }

    fn certificate(&mut self, certificate: &Certificate) -> Result<()> {
        let mut terms = Vec::new();
        for (coefficient, product) in &certificate.0 {
            let mut factors = Vec::from_iter((!coefficient.is_one()).then(|| coefficient.to_string()));
            for (multiplicity, &factor) in product.iter().dedup_with_count() {
                let exponent = multiplicity * if matches!(factor, Factor::Square(_)) { 2 } else { 1 };
                let base = self.factor(factor)?;
                factors.push(if exponent == 1 { base } else { format!("{base}^{exponent}") });
            }
            terms.push(factors.join("*"));
        }
        self.display(terms, " + ");
        Ok(())
    }

    fn factor(&mut self, factor: Factor) -> Result<String> {
        let frame = self.frame;
        let list = |set: Variables| {
            set.iter().map(|v| frame.label(v)).collect::<Result<Vec<_>>>().map(|l| l.join(","))
        };
        let minor = match factor {
            Factor::Cell(cell) => return Ok(frame.coordinate(cell).into()),
            Factor::Total => return Ok("(the sum of all the probabilities)".into()),
            Factor::Square(c) if c.given.is_empty() => return Ok(frame.entry(c.u, c.v).into()),
            Factor::Square(c) => format!("D({},{}|{})", frame.label(c.u)?, frame.label(c.v)?, list(c.given)?),
            Factor::PrincipalMinor(set) => match set.to_vec()[..] {
                [v] => return Ok(frame.entry(v, v).into()),
                _ => format!("D({})", list(set)?),
            },
        };
        self.has_minors = true;
        Ok(minor)
    }
}

fn count(components: &[Component]) -> String {
    match components.len() {
        1 => "one irreducible component".into(),
        many => format!("{many} irreducible components"),
    }
}

/// What a point of the space is called.
pub fn noun(space: &Space) -> &'static str {
    match space {
        Space::Tables { positive: false, .. } => "distribution",
        Space::Tables { positive: true, .. } => "positive distribution",
        Space::Covariances(_) => "positive definite matrix",
    }
}

//! The kernels behind `ciImplies`, `ciComponents` and `ciStatements`.

use itertools::Itertools;

use super::argument::{self, enumerate, noun};
use super::evidence::dependence;
use super::frame::{Frame, Whole, point_value};
use super::labels::Labels;
use crate::algebra::{self, ring::Element};
use crate::lang::prelude::*;
use crate::stats::independence::implication::{
    Derivation, Model, Point, Question, Space, Status, Verdict, status,
};
use crate::stats::independence::{Relation, Statement, Variables, maximal_statements};

/// A conclusion with more alternatives than this is not spelled out.
const MOST_NAMED: usize = 3;

type Triple = [Vec<usize>; 3];

/// The statements that say something, each once, on the positions of their variables in `kept`.
fn restricted(triples: &[Triple], kept: &[usize]) -> Vec<Statement> {
    let set = |members: &Vec<usize>| kept.iter().positions(|v| members.contains(v)).collect();
    let statements = triples.iter().map(|[left, right, given]| Statement {
        left: set(left),
        right: set(right),
        given: set(given),
    });
    statements.filter(|statement| !statement.is_trivial()).unique().collect()
}

fn record(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    Value::list(fields.into_iter().map(|(key, value)| Value::option(Value::symbol(key), value)))
}

fn paragraph(lines: Vec<String>) -> Value {
    lines.join("\n").into()
}

fn argued(frame: &Frame, question: &Question, derivation: &Derivation, is_proof: bool) -> Result<Value> {
    let argument = argument::of_derivation(frame, &frame.space, question, derivation)?;
    let conclusion = match &question.alternatives[..] {
        few if few.len() > MOST_NAMED || few.iter().any(|all| all.is_empty() || all.len() > MOST_NAMED) => {
            "the conclusion".into()
        }
        few => enumerate(few.iter().map(|all| frame.statements(all)).collect::<Result<Vec<_>>>()?, "or"),
    };
    let noun = noun(&frame.space);
    let headline = match &argument.open[..] {
        _ if is_proof => format!("true: every {noun} that satisfies the premises satisfies {conclusion}."),
        [only] => format!("undecided: {conclusion} may fail on component {only}, and nowhere else."),
        open => format!(
            "undecided: {conclusion} may fail on the components {}, and nowhere else.",
            enumerate(open, "and")
        ),
    };
    let components: Vec<Value> =
        argument.primes.iter().map(|prime| frame.ideal_value(prime)).try_collect()?;
    let text = [headline].into_iter().chain(argument.text.iter().map(|line| format!("  {line}")));
    Ok(record([
        ("holds", is_proof.then_some(true).into()),
        ("counterexample", Value::Null),
        ("argument", paragraph(text.collect())),
        ("components", components.into()),
    ]))
}

fn refuted(
    cx: &Cx,
    frame: &Frame,
    question: &Question,
    point: &Point,
    counterexample: Point,
) -> Result<Value> {
    let failures = question.alternatives.iter().map(|all| point.first_failure(all, &cx.control));
    let failures: Vec<Statement> = failures.flatten_ok().try_collect()?;
    let names: Vec<String> = failures.iter().map(|&s| frame.statement(s)).try_collect()?;
    let but = match &names[..] {
        [] => String::new(),
        [only] => format!(", but not {only}"),
        few if few.len() <= MOST_NAMED => format!(", but neither {}", few.join(" nor ")),
        many => format!(", but none of the {} alternatives", many.len()),
    };
    let mut lines = vec![format!("false: this {} satisfies the premises{but}.", noun(&frame.space))];
    let counterexample = point_value(cx, counterexample)?;
    lines.extend(cx.net(&counterexample)?.to_string().lines().map(|line| format!("    {}", line.trim_end())));
    for (&statement, name) in failures.iter().zip(&names).filter(|_| failures.len() <= MOST_NAMED) {
        lines.extend(
            dependence(cx, frame, point, statement)?.map(|numbers| format!("  {name} fails: {numbers}.")),
        );
    }
    Ok(record([
        ("holds", false.into()),
        ("counterexample", counterexample),
        ("argument", paragraph(lines)),
        ("components", Vec::<Value>::new().into()),
    ]))
}

builtins! {
    internal "decideImplication"(cx, ring: &Value, premises: &Value, alternatives: &[Value], positive: bool) -> Value {
        let whole = Whole::new(cx, ring, positive)?;
        let premises = whole.labels.triples(cx, premises)?;
        let alternatives: Vec<_> = alternatives.iter().map(|all| whole.labels.triples(cx, all)).try_collect()?;
        let mentioned = premises.iter().chain(alternatives.iter().flatten()).flatten().flatten();
        let kept = mentioned.copied().sorted().dedup().collect_vec();
        let frame = whole.frame(cx, kept.clone())?;
        let question = Question {
            premises: restricted(&premises, &kept),
            alternatives: alternatives.iter().map(|all| restricted(all, &kept)).collect(),
        };
        match question.decide(&Model::new(frame.space.clone(), &frame, &cx.control))? {
            Verdict::Proved(derivation) => argued(&frame, &question, &derivation, true)?,
            Verdict::Undecided(derivation) => argued(&frame, &question, &derivation, false)?,
            Verdict::Refuted(point) => {
                // The point that is shown is checked against the question as it was asked.
                let holds = |point: &Point, triples: &[Triple]| {
                    triples.iter().try_fold(true, |all, [a, b, c]| Ok::<_, Error>(all && point.is_independent(a, b, c, &cx.control)?))
                };
                let extended = whole.space.extend(&point, &kept, &cx.control)?;
                let Some(extended) = extended else { bail!("internal error: a counterexample is no distribution") };
                let fails = alternatives.iter().map(|all| holds(&extended, all)).process_results(|mut all| !all.contains(&true))?;
                if !(fails && holds(&extended, &premises)?) {
                    bail!("internal error: a counterexample failed its check")
                }
                refuted(cx, &frame, &question, &point, extended)?
            }
        }
    }

    internal "componentEvidence"(cx, ring: &Value, generators: Vec<Element>, statements: &Value) -> Value {
        let whole = Whole::new(cx, ring, false)?;
        let all = (0..whole.labels.len()).collect_vec();
        let frame = whole.frame(cx, all.clone())?;
        let statements = restricted(&whole.labels.triples(cx, statements)?, &all);
        let model = Model::new(frame.space.clone(), &frame, &cx.control);
        let (name, witness, reason): (_, _, Option<(Space, _)>) = match status(&model, &frame.prime(&generators), &statements)? {
            Status::Interior(point) => ("interior", Some(point), None),
            Status::Boundary(point, reason) => ("boundary", Some(point), Some((frame.space.interior(), reason))),
            Status::Empty(reason) => ("empty", None, Some((frame.space.clone(), reason))),
            Status::Unknown => ("unknown", None, None),
        };
        let reason = reason.map(|(space, component)| argument::of_exclusion(&frame, &space, &component)).transpose()?;
        record([
            ("status", name.into()),
            ("witness", witness.map(|point| point_value(cx, point)).transpose()?.into()),
            ("reason", reason.map(|reason| paragraph(reason.text)).into()),
        ])
    }

    internal "maximalStatementsWhere"(cx, labels: Labels, test: &Value) -> Vec<Value> {
        Variables::checked(labels.len(), "a question about independence")?;
        let holds = |statement: Statement| {
            let answer = labels.statement(cx, statement).and_then(|s| cx.apply(test, &[s])?.to());
            cx.control.check()?;
            answer.map_err(|error| algebra::Error::invalid(error.to_string()))
        };
        let couples = Relation::from_fn(labels.len(), |couple| holds(couple.into()), &cx.control)?;
        labels.statements(cx, maximal_statements(&couples, holds, &cx.control)?)?
    }
}

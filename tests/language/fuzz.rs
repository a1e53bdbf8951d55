//! Seeded random input: whatever it is, the answer is a value or an error.
//! `CIALG_FUZZ=N` does N times the work.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use cialg::{
    lang::{
        Cx, Echo, Value, library,
        syntax::{self, Source},
        value::{Type, class::FUNCTION},
    },
    shell::{diagnostic, translate},
};
use fastrand::Rng;
use itertools::Itertools;
use libtest_mimic::Trial;

/// Random input may ask for endless work.
const TIME_LIMIT: Duration = Duration::from_millis(100);
const MEMORY_LIMIT: u64 = 1 << 30;
/// These change files.
const SPARED: [&str; 5] = ["openOut", "openOutAppend", "removeFile", "makeDirectory", "<<"];

const TOKENS: &str = "( ( ) ) { } [ ] , , ; \n x y f 0 1 2 1. .5 2p 1e 0x \"s\" \" /// \\ + - * / // ^ \
    _ _||_ ⫫ | || .. ..< . .? # #? = := <- -> => += ?? == === < ? ! ~ (*) ^* @@ : -- -* *- and or not if then \
    else for from to in when while do list new of try catch throw return break continue symbol local global \
    timing ZZ QQ List null true apply é \u{0} \r i1 o1";

pub fn trials() -> Vec<Trial> {
    let functions = library::public_names().filter(|name| !SPARED.contains(name)).sorted();
    let calls = functions.map(|name| super::trial(format!("fuzz::call::{name}"), move || calls(name)));
    named!("fuzz": programs).into_iter().chain(calls).collect()
}

fn effort() -> usize {
    std::env::var("CIALG_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}

fn limit(cx: &Cx) {
    cx.control.set_timeout(Some(TIME_LIMIT));
    cx.control.limit_memory(Some(MEMORY_LIMIT));
    cx.control.clear();
}

fn programs() {
    let (mut rng, tokens) = (Rng::with_seed(1), TOKENS.split(' ').collect_vec());
    let (mut session, output) = super::session();
    for _ in 0..5000 * effort() {
        let length = rng.usize(1..10);
        let text = (0..length)
            .map(|_| tokens[rng.usize(..tokens.len())].to_owned() + if rng.u8(..4) == 0 { "" } else { " " })
            .join("");
        let survived = catch_unwind(AssertUnwindSafe(|| {
            limit(session.cx());
            let rendered = session
                .run(Source::new("fuzz", text.clone()), Echo::Transcript)
                .map_err(|error| diagnostic::render(&error, false));
            (
                rendered,
                output.take(),
                syntax::tokens(&text).count(),
                translate::script(&Source::new("fuzz", text.clone())),
            )
        }));
        assert!(survived.is_ok(), "on {text:?}");
    }
}

/// Calls each method of a function or an operator on values of its types, and shows the results.
fn calls(name: &str) -> Result<(), libtest_mimic::Failed> {
    let (mut session, output) = super::session();
    let Some(function) = session.cx().library(name).ok().filter(|value| value.is(&FUNCTION)) else {
        return Ok(());
    };
    let pool: Vec<Value> = session.evaluate(include_str!("values.ci"))?.to()?;
    let cx = session.cx();
    let mut rng = Rng::with_seed(effort() as u64);
    let mut signatures: Vec<Vec<Option<Type>>> = (1..=3).map(|arity| vec![None; arity]).collect();
    for rule in cx.method_of(&function).map_or(Ok(Vec::new()), |method| method.rules(cx))? {
        signatures.push(rule.classes.into_iter().map(Some).chain(rule.rest.then_some(None)).collect());
    }
    for signature in &signatures {
        let fitting = |class: &Option<Type>| {
            pool.iter().filter(|value| class.iter().all(|class| value.is(class))).collect_vec()
        };
        let choices = signature.iter().map(fitting).collect_vec();
        for _ in 0..(8 * effort()).min(choices.iter().map(|choice| 2 * choice.len()).product()) {
            let args = choices.iter().map(|choice| choice[rng.usize(..choice.len())].clone()).collect_vec();
            limit(cx);
            if catch_unwind(AssertUnwindSafe(|| cx.apply(&function, &args).and_then(|value| cx.net(&value))))
                .is_err()
            {
                limit(cx);
                return Err(
                    format!("{name} panics on {}", args.iter().map(|arg| cx.brief(arg)).join(" ; ")).into()
                );
            }
            output.take();
        }
    }
    Ok(())
}

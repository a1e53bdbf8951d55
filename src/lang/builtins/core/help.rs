//! Help, from the documentation at each definition.

use itertools::Itertools;

use crate::lang::{
    display::wrap,
    library::{self, coverage},
    prelude::*,
};

const INTRODUCTION: &str = "\
cialg reads Macaulay2's language. For example:

    S = markovRing(2,2,2)
    I = ciIdeal(S, {1 _||_ 3 | 2, 1 _||_ 3})
    primaryDecomposition I

`help name` or `?name` describes a name, and `apropos \"pattern\"` lists the names that match.
Tab completes, Ctrl-R searches the history, Ctrl-C stops a computation, and `exit` or Ctrl-D leaves.";

/// The pages on the syntax, between lines `====`. The first line of each lists the words that lead to it.
const SYNTAX: &str = include_str!("syntax.txt");
/// The columns left for a label such as `o123 = `.
const LABEL_WIDTH: usize = 8;

fn syntax_page(word: &str) -> Option<String> {
    let mut pages = SYNTAX.split("====").filter_map(|page| page.trim().split_once('\n'));
    pages.find(|(words, _)| words.split_whitespace().contains(&word)).map(|(_, page)| page.into())
}

/// For an option, or the value of one such as `Lex`: the names whose help speaks of it.
fn references(word: &str) -> Option<String> {
    let mentions = |name: &&str| {
        library::docs::page(name)
            .is_some_and(|page| page.split(|c: char| !c.is_alphanumeric()).contains(&word))
    };
    let is_option = word.len() > 1 && word.starts_with(char::is_uppercase);
    let names = library::public_names().filter(|_| is_option).filter(mentions).sorted().join("`, `");
    (!names.is_empty()).then(|| format!("For {word}, see the help of `{names}`."))
}

/// A page within `printWidth`. Its first block and its indented ones keep their lines; the others are filled anew.
fn fitted(cx: &Cx, page: &str) -> Result<Net> {
    let Some(width) = cx.global("printWidth")?.to::<usize>().ok().filter(|&width| width > 0) else {
        return Ok(page.into());
    };
    let blocks = page.split("\n\n").enumerate().map(|(i, block)| {
        let is_prose = i > 0 && !block.lines().any(|line| line.starts_with([' ', '|', '-']));
        block.lines().join(if is_prose { " " } else { "\n" })
    });
    let text = blocks.collect_vec().join("\n\n");
    let rows =
        text.lines().map(|line| wrap::wrapped(line.into(), width.saturating_sub(LABEL_WIDTH), usize::MAX));
    Ok(Net::stack(rows))
}

builtins! {
    /// What a name or an operator does, with an example. `?name` is the same. Write a keyword or an operator
    /// in quotes: `help "for"`.
    /// >>> first unstack help even
    /// even(ZZ)
    fn "help"(cx, topic: &Value) -> Net {
        let name = topic
            .name()
            .map_or_else(|| topic.to().map(|text: &str| text.into()), |name| Ok(name.to_string()));
        let name: String = name.unwrap_or_else(|_| topic.class().to_string());
        let page = library::docs::page(&name).or_else(|| syntax_page(&name)).or_else(|| references(&name));
        let Some(page) = page else {
            let unknown = || cx.suggest(Error::new(format!("there is no help for {name}")), &name);
            return Err(coverage::missing_name(&name).unwrap_or_else(unknown));
        };
        fitted(cx, &page)?
    }
    fn "help"(cx) -> Net { fitted(cx, INTRODUCTION)? }
    /// The names that match a pattern; in lower case, it matches capitals too.
    /// >>> apropos "^tolower"
    /// {toLower}
    fn "apropos"(cx, pattern: &str) -> Vec<Value> {
        let flags = if pattern.contains(char::is_uppercase) { "" } else { "(?i)" };
        let pattern = Value::from(format!("{flags}{pattern}"));
        let mut found = Vec::new();
        for name in library::public_names().filter(|name| library::is_word(name)).sorted() {
            if cx.call("match", &[pattern.clone(), name.into()])?.to()? {
                found.push(Value::symbol(name));
            }
        }
        found
    }
    /// The lists of types for which a method function has a method.
    /// >>> f = method(); f(ZZ, List) := identity; methods f
    /// {(f, ZZ, List)}
    fn "methods"(cx, function: &Value as FUNCTION | KEYWORD) -> Value {
        let rules = cx.method_of(function)?.rules(cx)?;
        let signatures = rules.into_iter().map(|rule| rule.classes.into_iter().map(Value::from));
        let signatures =
            signatures.map(|classes| Value::sequence([function.clone()].into_iter().chain(classes)));
        Value::set(signatures).to::<&Entries>()?.keys().into()
    }
    /// The text of a function that is written in the language.
    /// >>> code(x -> x + 1)
    /// x -> x + 1
    fn "code"(_, function: &Value as FUNCTION) -> String {
        let written = if let Value::Function(function) = function { function.text() } else { None };
        let declared = || library::docs::code(function.name()?.as_str());
        written
            .map(String::from)
            .or_else(declared)
            .ok_or_else(|| Error::new("this function is not written in the language"))?
    }
}

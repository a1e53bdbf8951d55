//! The dialogue on a terminal: editing, history, completion and colour.

use std::{borrow::Cow, io, ops::Range, path::PathBuf};

use colored::{ColoredString, Colorize};
use rustyline::{
    ColorMode, CompletionType, Config, Context, Editor,
    completion::{Completer, FilenameCompleter, Pair},
    error::ReadlineError,
    highlight::{CmdKind, Highlighter},
    hint::Hinter,
    history::DefaultHistory,
    validate::{ValidationContext, ValidationResult, Validator},
};

use super::{completion, diagnostic, dialogue::Dialogue, transcript};
use crate::lang::{
    Error, Result, library,
    syntax::{self, Token},
};

const HISTORY_LENGTH: usize = 10_000;
/// The rows of a result that are shown, until the user sets `printHeight`.
const PRINT_HEIGHT: usize = 200;

/// The width of the terminal.
pub fn columns() -> usize {
    terminal_size::terminal_size().map_or(80, |(width, _)| usize::from(width.0).max(20))
}

fn history_file() -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".cialg_history"))
}

pub fn converse(mut dialogue: Dialogue) -> Result<()> {
    let failure = |error: ReadlineError| Error::new(format!("cannot use the terminal: {error}"));
    let colour = if diagnostic::colourful(&io::stdout()) { ColorMode::Enabled } else { ColorMode::Disabled };
    // The editor alone decides whether to ask for highlighting.
    colored::control::set_override(true);
    let config =
        Config::builder().completion_type(CompletionType::List).color_mode(colour).auto_add_history(true);
    let config = config.max_history_size(HISTORY_LENGTH).map_err(failure)?.build();
    let mut editor: Editor<Assistant, DefaultHistory> = Editor::with_config(config).map_err(failure)?;
    // A history that cannot be read or written is no reason to stop.
    let _ = history_file().map(|file| editor.load_history(&file));
    let mut width = 0;
    loop {
        let cx = dialogue.session.cx();
        if dialogue.session.line() == 1 {
            cx.set_global("printHeight", PRINT_HEIGHT.into())?;
        }
        editor.set_helper(Some(Assistant { variables: cx.user_names() }));
        cx.print("\n")?;
        let input = match editor.readline(&format!("i{} : ", dialogue.session.line())) {
            Ok(input) => input,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(failure(error)),
        };
        let _ = history_file().map(|file| editor.append_history(&file));
        // The width follows the terminal's until the user sets it.
        if dialogue.session.line() == 1 || cx.global("printWidth")? == width.into() {
            width = columns();
            cx.set_global("printWidth", width.into())?;
        }
        dialogue.feed(transcript::pasted(&input) + "\n", false)?;
    }
}

struct Assistant {
    variables: Vec<&'static str>,
}

impl rustyline::Helper for Assistant {}

impl Hinter for Assistant {
    type Hint = String;
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let unfinished = syntax::is_incomplete(&transcript::pasted(context.input()));
        Ok(if unfinished { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, position: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..position];
        if before.matches('"').count() % 2 == 1 {
            return FilenameCompleter::new().complete_path(line, position);
        }
        let start = completion::word_start(before);
        let names = if start == position {
            vec!["    "]
        } else {
            completion::names(&before[start..], &self.variables)
        };
        Ok((
            start,
            names.into_iter().map(|name| Pair { display: name.into(), replacement: name.into() }).collect(),
        ))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, position: usize) -> Cow<'l, str> {
        let tokens: Vec<_> = syntax::tokens(line).collect();
        let coloured = tokens
            .iter()
            .filter_map(|(token, range)| Some((range.clone(), paint(*token, &line[range.clone()])?)));
        let brackets = matched_brackets(line, &tokens, position).into_iter().flatten();
        let mut pieces: Vec<_> =
            coloured.chain(brackets.map(|i| (i..i + 1, line[i..=i].bold().underline()))).collect();
        pieces.sort_by_key(|(range, _)| range.start);
        let (mut text, mut done) = (String::new(), 0);
        for (range, piece) in pieces {
            text += &format!("{}{piece}", &line[done..range.start]);
            done = range.end;
        }
        (text + &line[done..]).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        prompt.bold().to_string().into()
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        true
    }
}

fn paint(token: Token, text: &str) -> Option<ColoredString> {
    Some(match token {
        Token::Name => library::INDEX.get(text).filter(|entry| entry.is_public()).map(|_| text.blue())?,
        Token::Keyword => text.magenta(),
        Token::Number => text.cyan(),
        Token::String => text.green(),
        Token::Comment => text.dimmed(),
    })
}

/// The bracket at or just before the cursor and its partner. Those in strings and comments do not count.
fn matched_brackets(line: &str, tokens: &[(Token, Range<usize>)], cursor: usize) -> Option<[usize; 2]> {
    let in_token = |i: usize| {
        tokens
            .get(tokens.partition_point(|(_, range)| range.end <= i))
            .is_some_and(|(_, range)| range.start <= i)
    };
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for (i, bracket) in line.match_indices(['(', '{', '[', ')', '}', ']']).filter(|(i, _)| !in_token(*i)) {
        if "({[".contains(bracket) { open.push(i) } else { pairs.extend(open.pop().map(|start| [start, i])) }
    }
    [cursor, cursor.wrapping_sub(1)]
        .iter()
        .find_map(|at| pairs.iter().find(|pair| pair.contains(at)).copied())
}

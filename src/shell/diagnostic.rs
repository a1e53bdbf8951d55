//! Errors as the user sees them: the message, the place in the source, and the calls that led there.

use std::io::{IsTerminal, Write};

use ariadne::{Color, Config, IndexType, Label, Report, ReportKind};
use itertools::Itertools;

use crate::lang::{Error, Location};

/// How many calls a trace lists.
const LISTED_CALLS: usize = 8;
/// A place whose lines are longer than this, in bytes, is named but not quoted.
const QUOTED_BYTES: usize = 1000;

/// Whether colour may be written to a stream.
pub fn colourful(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Writes an error to standard error.
pub fn report(error: &Error) {
    // If even this fails, nobody is left to tell.
    let _ = std::io::stdout().flush();
    let _ = std::io::stderr().write_all(render(error, colourful(&std::io::stderr())).as_bytes());
}

pub fn render(error: &Error, colour: bool) -> String {
    let Some(failure) = error.failure() else { return format!("error: {error}\n") };
    // The user's own code is quoted, even if the error arose inside the library.
    let own = failure.trace.iter().position(|place| !place.source.name.starts_with("stdlib")).unwrap_or(0);
    let quoted = failure.trace.get(own).and_then(|place| quote(&failure.message, place, colour));
    let mut text = quoted.clone().unwrap_or_else(|| format!("error: {}\n", failure.message));
    let others = failure.trace.iter().enumerate().filter(|(i, _)| *i != own || quoted.is_none());
    let calls = others.dedup_by(|a, b| a.1.span == b.1.span && a.1.source.name == b.1.source.name);
    let calls: Vec<_> = calls.collect();
    for (i, place) in calls.iter().take(LISTED_CALLS) {
        text += &format!("  {} {}\n", if *i <= own { "at" } else { "called from" }, describe(place));
    }
    if calls.len() > LISTED_CALLS {
        text += &format!("  and {} more calls\n", calls.len() - LISTED_CALLS);
    }
    failure.hints.iter().fold(text, |text, hint| text + "  hint: " + hint + "\n")
}

fn quote(message: &str, place: &Location, colour: bool) -> Option<String> {
    let (name, text) = (place.source.name.as_str(), &*place.source.text);
    let mut range = place.span.range();
    if range.is_empty() {
        // The end of the input: point at what came last.
        let (start, last) = text[..range.start].trim_end().char_indices().next_back()?;
        range = start..start + last.len_utf8();
    }
    let start = text[..range.start].rfind('\n').unwrap_or(0);
    let end = text[range.end..].find('\n').map_or(text.len(), |length| range.end + length);
    if end - start > QUOTED_BYTES {
        return None;
    }
    // Blank lines stand for the earlier inputs: ariadne's own offset does not reach the margin.
    let earlier = place.source.lines_before;
    let (text, range) = ("\n".repeat(earlier) + text, range.start + earlier..range.end + earlier);
    let mut rendered = Vec::new();
    Report::build(ReportKind::Custom("error", Color::Red), (name, range.clone()))
        .with_config(Config::new().with_color(colour).with_index_type(IndexType::Byte))
        .with_message(message)
        .with_label(Label::new((name, range)).with_message("here").with_color(Color::Red))
        .finish()
        .write((name, ariadne::Source::from(text)), &mut rendered)
        .ok()?;
    let rendered = String::from_utf8(rendered).ok()?;
    // The heading of a custom report is coloured whatever the configuration says.
    Some(if colour { rendered } else { format!("error: {}", &rendered[rendered.find(' ')? + 1..]) })
}

/// `file:line: the start of the code`.
fn describe(place: &Location) -> String {
    let text = &place.source.text;
    let line = 1 + place.source.lines_before + text[..place.span.start].matches('\n').count();
    let code: String = text[place.span.range()].lines().next().unwrap_or_default().chars().take(60).collect();
    format!("{}:{line}: {code}", place.source.name)
}

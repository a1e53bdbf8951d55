//! Breaking a wide net into pieces that fit.

use unicode_width::UnicodeWidthChar;

use crate::lang::{
    Cx, Result, Value,
    value::{Net, class::LIST},
};

/// A narrower line is of no use.
const LEAST_WIDTH: usize = 10;
/// What the later rows of a list's item begin with.
const HANGING: &str = "    ";

/// A value in at most `width` columns. A list that does not fit and has long items gets a row for each.
pub fn value(cx: &Cx, value: &Value, width: usize, most_rows: usize) -> Result<Net> {
    let whole = cx.net(value)?;
    let Some(items) = value.items_of(&LIST).filter(|_| whole.width() > width) else {
        return Ok(wrapped(whole, width, most_rows));
    };
    let nets = items
        .iter()
        .take(most_rows.saturating_add(1))
        .map(|item| cx.net(item))
        .collect::<Result<Vec<_>>>()?;
    if nets.iter().all(|net| net.width() <= width / 4) {
        return Ok(wrapped(whole, width, most_rows));
    }
    Ok(Net::stack(nets.into_iter().enumerate().map(|(i, net)| {
        let (one_row, close) = (net.rows.len() == 1, if i + 1 == items.len() { "}" } else { "," });
        let mut net =
            wrapped(Net::beside(&[net, close.into()]), width.saturating_sub(1 + HANGING.len()), most_rows);
        net.rows.iter_mut().skip(1).filter(|_| one_row).for_each(|row| row.insert_str(0, HANGING));
        Net::beside(&[if i == 0 { "{" } else { " " }.into(), net])
    })))
}

/// The net in pieces of at most `width` columns, one under another. It stops after `most_rows` rows.
pub fn wrapped(net: Net, width: usize, most_rows: usize) -> Net {
    let width = width.max(LEAST_WIDTH);
    if net.width() <= width {
        return net;
    }
    let mut rest: Vec<&str> = net.rows.iter().map(|row| row.trim_end()).collect();
    let mut rows = Vec::new();
    while rows.len() <= most_rows && rest.iter().any(|row| !row.is_empty()) {
        if !rows.is_empty() && rest.len() > 1 {
            rows.push("-".repeat(width));
        }
        let cut = break_column(&rest, width);
        for row in &mut rest {
            let piece;
            (piece, *row) = split_at_column(row, cut);
            rows.push(piece.trim_end().to_owned());
        }
    }
    Net { rows, height: net.height }
}

fn split_at_column(row: &str, column: usize) -> (&str, &str) {
    let mut used = 0;
    let overflows = |character: char| {
        used += character.width().unwrap_or(1);
        used > column
    };
    row.split_at(row.find(overflows).unwrap_or(row.len()))
}

/// The last column that follows a blank in every row, or else precedes a sign; else the full width.
fn break_column(rows: &[&str], width: usize) -> usize {
    let breaks = |column: usize, is_break: fn(&str, &str) -> bool| {
        rows.iter()
            .map(|row| split_at_column(row, column))
            .all(|(before, after)| after.is_empty() || is_break(before, after))
    };
    let last = |is_break| (width / 2..=width).rev().find(|&column| breaks(column, is_break));
    last(|before, _| before.ends_with(' '))
        .or_else(|| last(|_, after| after.starts_with(['+', '-', '*'])))
        .unwrap_or(width)
}

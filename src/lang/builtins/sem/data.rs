//! Tables of numbers in CSV files.

use crate::algebra::arith::{Int, Rat};
use crate::lang::prelude::*;

/// Far beyond the exponent of any float.
const LARGEST_EXPONENT: u32 = 10_000;

/// The exact value of a decimal such as `-1.5e-3`, or of a fraction such as `2/3`.
fn number(cell: &str) -> Option<Rat> {
    if let Some((top, bottom)) = cell.split_once('/') {
        return Some(decimal(top)? * decimal(bottom)?.inverse().ok()?);
    }
    decimal(cell)
}

fn decimal(text: &str) -> Option<Rat> {
    let text = text.trim().replace('−', "-");
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: Int = format!("{}{fraction}", whole.strip_prefix('+').unwrap_or(whole)).parse().ok()?;
    let exponent = exponent
        .parse::<i32>()
        .ok()
        .filter(|e| e.unsigned_abs() <= LARGEST_EXPONENT && !fraction.starts_with('-'))?;
    let shift = exponent.checked_sub(fraction.len().try_into().ok()?)?;
    let scale = Int::new(10).pow(shift.unsigned_abs());
    Some(if shift < 0 { Rat::new(digits, scale) } else { (digits * scale).into() })
}

/// The rows of a table. Where a comma is the decimal mark, spreadsheets separate the cells by semicolons.
fn table(cx: &Cx, text: &str, header: Option<bool>) -> Result<Vec<Vec<Rat>>> {
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let unquoted: String = first_line.split('"').step_by(2).collect();
    let delimiter =
        [b';', b',', b'\t'].into_iter().find(|&mark| unquoted.contains(char::from(mark))).unwrap_or(b',');
    let read = |cell: &str| if delimiter == b';' { number(&cell.replace(',', ".")) } else { number(cell) };
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);

    let (mut rows, mut width) = (Vec::new(), None);
    for record in builder.from_reader(text.as_bytes()).records() {
        cx.control.check()?;
        let record = record.map_err(|error| Error::new(error.to_string()))?;
        if record.iter().all(str::is_empty) {
            continue;
        }
        let line = record.position().map_or(0, csv::Position::line);
        let is_header =
            width.is_none() && header.unwrap_or_else(|| record.iter().all(|cell| read(cell).is_none()));
        let width = *width.get_or_insert(record.len());
        if record.len() != width {
            bail!("line {line} has {} cells, but the first has {width}", record.len())
        }
        let value = |(cell, column): (&str, usize)| match read(cell) {
            Some(value) => Ok(value),
            None if cell.is_empty() => bail!("line {line}, column {column} is empty"),
            None => bail!("line {line}, column {column} is not a number: {cell:?}"),
        };
        if !is_header {
            rows.push(record.iter().zip(1..).map(value).collect::<Result<_>>()?);
        }
    }
    if rows.is_empty() {
        bail!("there are no rows of numbers")
    }
    Ok(rows)
}

builtins! {
    /// The rows of numbers in the text of a CSV file.
    internal "csvRows"(cx, text: &str, header: Option<bool>) -> Vec<Vec<Rat>> { table(cx, text, header)? }
}

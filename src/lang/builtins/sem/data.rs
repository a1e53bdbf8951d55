//! Tables of numbers in CSV files.

use csv::StringRecord;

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

/// Where a comma is the decimal mark, spreadsheets separate the cells by semicolons.
fn delimiter(first_line: &str) -> u8 {
    let unquoted: String = first_line.split('"').step_by(2).collect();
    [b';', b',', b'\t'].into_iter().find(|&mark| unquoted.contains(char::from(mark))).unwrap_or(b',')
}

fn line_of(record: &StringRecord) -> u64 {
    record.position().map_or(0, csv::Position::line)
}

/// The lines that are not blank, which must have equally many cells.
fn records(cx: &Cx, text: &str, delimiter: u8) -> Result<Vec<StringRecord>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    let mut records: Vec<StringRecord> = Vec::new();
    for record in builder.from_reader(text.as_bytes()).records() {
        cx.control.check()?;
        let record = record.map_err(|error| Error::new(error.to_string()))?;
        // Excel may name the delimiter in a line `sep=;` of its own.
        if record.iter().all(str::is_empty) || records.is_empty() && record.as_slice() == "sep=" {
            continue;
        }
        if let Some(first) = records.first().filter(|first| first.len() != record.len()) {
            let (line, cells) = (line_of(&record), if record.len() == 1 { "cell" } else { "cells" });
            bail!("line {line} has {} {cells}, but the first has {}", record.len(), first.len())
        }
        records.push(record);
    }
    Ok(records)
}

/// The rows of a table, without its header, the names of its rows, and its empty columns.
fn table(cx: &Cx, text: &str, header: Option<bool>) -> Result<Vec<Vec<Rat>>> {
    let delimiter = delimiter(text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default());
    let read = |cell: &str| if delimiter == b';' { number(&cell.replace(',', ".")) } else { number(cell) };
    let records = records(cx, text, delimiter)?;
    let is_header =
        |first: &StringRecord| header.unwrap_or_else(|| first.iter().all(|cell| read(cell).is_none()));
    let has_header = records.first().is_some_and(is_header);
    let rows = &records[usize::from(has_header)..];
    let width = records.first().map_or(0, StringRecord::len);
    let mut columns: Vec<usize> =
        (0..width).filter(|&j| records.iter().any(|row| !row[j].is_empty())).collect();
    // R and pandas put the names of the rows first, under an empty heading. These are often numbers.
    if has_header && columns.first().is_some_and(|&j| records[0][j].is_empty()) {
        columns.remove(0);
    }
    if rows.is_empty() || columns.is_empty() {
        bail!("there are no rows of numbers")
    }
    let value = |row: &StringRecord, j: usize| {
        cx.control.check()?;
        read(&row[j]).ok_or_else(|| {
            let fault =
                if row[j].is_empty() { "empty".into() } else { format!("not a number: {:?}", &row[j]) };
            Error::new(format!("line {}, column {} is {fault}", line_of(row), j + 1))
        })
    };
    rows.iter().map(|row| columns.iter().map(|&j| value(row, j)).collect()).collect()
}

builtins! {
    /// The rows of numbers in the text of a CSV file.
    internal "csvRows"(cx, text: &str, header: Option<bool>) -> Vec<Vec<Rat>> { table(cx, text, header)? }
}

//! Nets: rectangles of characters with a baseline.

use std::fmt;

use unicode_width::UnicodeWidthStr;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Net {
    pub rows: Vec<String>,
    /// How many rows lie on or above the baseline.
    pub height: isize,
}

impl Net {
    /// The rows, with the first on the baseline.
    pub fn from_rows(rows: Vec<String>) -> Self {
        Net { rows, height: 1 }
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.width()).max().unwrap_or(0)
    }

    pub fn depth(&self) -> isize {
        self.rows.len() as isize - self.height
    }

    /// The nets side by side, on one baseline.
    pub fn beside(nets: &[Net]) -> Net {
        let height = nets.iter().map(|net| net.height).max().unwrap_or(0);
        let depth = nets.iter().map(Net::depth).max().unwrap_or(0);
        // Each row with its width, so that it is padded only when something follows.
        let mut rows = vec![(String::new(), 0); (height + depth).max(0) as usize];
        let mut column = 0;
        for net in nets {
            for ((row, width), part) in rows.iter_mut().skip((height - net.height) as usize).zip(&net.rows) {
                row.extend(std::iter::repeat_n(' ', column - *width));
                row.push_str(part);
                *width = column + part.width();
            }
            column += net.width();
        }
        Net { rows: rows.into_iter().map(|(row, _)| row).collect(), height }
    }

    /// The nets one under another, with the baseline of the first.
    pub fn stack(nets: impl IntoIterator<Item = Net>) -> Net {
        let stacked = nets.into_iter().reduce(|mut top, below| {
            top.rows.extend(below.rows);
            top
        });
        stacked.unwrap_or_default()
    }

    /// Adds blanks on each side.
    pub fn padded(&self, left: usize, right: usize) -> Net {
        let width = self.width() + right;
        let pad = |row: &String| format!("{}{row}{}", " ".repeat(left), " ".repeat(width - row.width()));
        Net { rows: self.rows.iter().map(pad).collect(), height: self.height }
    }

    /// Rows of cells in left-aligned columns, `gap` blanks apart.
    pub fn grid(cells: &[Vec<Net>], gap: usize) -> Net {
        let widths = Net::column_widths(cells);
        Net::stack(cells.iter().map(|row| {
            let padded = row.iter().zip(&widths).enumerate();
            let padded = padded
                .map(|(j, (cell, width))| cell.padded(if j == 0 { 0 } else { gap }, width - cell.width()));
            Net::beside(&padded.collect::<Vec<_>>())
        }))
    }

    pub fn column_widths(cells: &[Vec<Net>]) -> Vec<usize> {
        let columns = cells.iter().map(Vec::len).max().unwrap_or(0);
        let widest = |j| cells.iter().filter_map(|row| row.get(j)).map(Net::width).max().unwrap_or(0);
        (0..columns).map(widest).collect()
    }
}

impl From<&str> for Net {
    fn from(text: &str) -> Self {
        Net::from_rows(text.split('\n').map(|row| row.trim_end_matches('\r').into()).collect())
    }
}

impl fmt::Display for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows.join("\n"))
    }
}

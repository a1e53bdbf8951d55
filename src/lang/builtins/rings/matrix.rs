//! Matrices as values: their display, their parts and their submatrices.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::formula::Style;
use super::free::{is_shifted, power};
use crate::algebra::ring::{Element, FreeModule, Matrix};
use crate::lang::prelude::*;

types! {
    /// The class of matrices, which are maps between modules.
    /// >>> class matrix {{1, 2}}
    /// Matrix
    MATRIX = "Matrix": THING;
}

struct Stored {
    matrix: Matrix,
    cache: Cache,
}

fn cells(cx: &Cx, matrix: &Matrix, style: Style) -> Result<Vec<Vec<String>>> {
    matrix.rows().map(|row| row.iter().map(|entry| style.of_value(cx, &entry.into())).collect()).collect()
}

/// The entries as a list of rows.
pub(super) fn rows_text(cx: &Cx, matrix: &Matrix) -> Result<String> {
    let rows =
        cells(cx, matrix, Style::Text)?.into_iter().map(|row| format!("{{{}}}", row.join(", "))).join(", ");
    Ok(format!("{{{rows}}}"))
}

/// The entries in aligned columns between bars, after the degrees of the rows unless those are all zero.
pub(super) fn grid(cx: &Cx, matrix: &Matrix, labelled: bool) -> Result<Net> {
    if matrix.is_zero() {
        return Ok("0".into());
    }
    let row = |(entries, degree): (Vec<String>, &Vec<i64>)| {
        let label = labelled.then(|| format!("{{{}}}", degree.iter().join(", ")));
        let cells = label.into_iter().chain(["|".to_owned()]).chain(entries).chain(["|".to_owned()]);
        cells.map(|cell| Net::from(cell.as_str())).collect_vec()
    };
    Ok(Net::grid(
        &cells(cx, matrix, Style::Text)?.into_iter().zip(matrix.target().degrees()).map(row).collect_vec(),
        1,
    ))
}

pub(super) fn array(cx: &Cx, matrix: &Matrix) -> Result<String> {
    if matrix.height() * matrix.width() == 0 {
        return Ok("0".to_owned());
    }
    let rows = cells(cx, matrix, Style::Tex)?.into_iter().map(|row| row.join("&")).join("\\\\\n");
    Ok(format!(
        "\\left(\\!\\begin{{array}}{{{}}}\n{rows}\n\\end{{array}}\\!\\right)",
        "c".repeat(matrix.width())
    ))
}

fn external(cx: &Cx, matrix: &Matrix) -> Result<String> {
    let entries = if matrix.height() * matrix.width() == 0 { "0".to_owned() } else { rows_text(cx, matrix)? };
    let degree = match matrix.degree().iter().any(|&d| d != 0) {
        true => format!(",Degree=>{{{}}}", matrix.degree().iter().join(", ")),
        false => String::new(),
    };
    Ok(format!(
        "map({},{},{entries}{degree})",
        power(cx, matrix.target(), true)?,
        power(cx, matrix.source(), true)?
    ))
}

fn entries(matrix: &Matrix) -> Value {
    Value::list(matrix.rows().map(Value::list))
}

impl Object for Stored {
    fn base_class() -> &'static Type {
        &MATRIX
    }

    fn class(&self) -> Type {
        MATRIX.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        Ok(format!("matrix {}", rows_text(cx, &self.matrix)?))
    }

    fn net(&self, cx: &Cx) -> Result<Net> {
        grid(cx, &self.matrix, is_shifted(self.matrix.target()))
    }

    fn tex(&self, cx: &Cx) -> Result<String> {
        array(cx, &self.matrix)
    }

    fn json(&self, _: &Cx) -> Result<Value> {
        Ok(entries(&self.matrix))
    }

    fn after_print(&self, cx: &Cx) -> Result<Option<String>> {
        let end = |module: &FreeModule| {
            if module.rank() == 0 { Ok("0".to_owned()) } else { power(cx, module, false) }
        };
        Ok(Some(format!("Matrix {} <-- {}", end(self.matrix.target())?, end(self.matrix.source())?)))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some_and(|other| self.matrix == other.matrix)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.matrix.hash(&mut state);
    }

    fn cache(&self) -> Option<&Cache> {
        Some(&self.cache)
    }
}

impl From<Matrix> for Value {
    fn from(matrix: Matrix) -> Value {
        Stored { matrix, cache: Cache::default() }.into()
    }
}

impl Arg<'_> for Matrix {
    fn classes() -> Vec<&'static Type> {
        vec![&MATRIX]
    }

    fn from_value(value: &Value) -> Result<Matrix> {
        let wanted = if value.is(&MATRIX) { "a matrix between free modules" } else { "a matrix" };
        Ok(value.downcast::<Stored>().ok_or_else(|| value.expected(wanted))?.matrix.clone())
    }
}

/// The row or column that an index means; a negative one counts from the end.
pub(super) fn place(index: &Value, count: usize, what: &str) -> Result<usize> {
    let index: i64 = index.to()?;
    let place =
        usize::try_from(if index < 0 { index + count as i64 } else { index }).ok().filter(|&i| i < count);
    place.ok_or_else(|| {
        Error::new(format!("{what} {index} is out of bounds: the matrix has {count}, counted from 0"))
    })
}

pub(super) fn position(matrix: &Matrix, indices: &[Value]) -> Result<(usize, usize)> {
    let [i, j] = indices else { bail!("expected a row and a column, but got {} indices", indices.len()) };
    Ok((place(i, matrix.height(), "row")?, place(j, matrix.width(), "column")?))
}

/// The places in a list, which may contain ranges; null stands for all.
fn places(indices: Option<&[Value]>, count: usize, what: &str) -> Result<Vec<usize>> {
    let Some(indices) = indices else { return Ok((0..count).collect()) };
    let spliced = indices.iter().flat_map(|index| index.as_sequence().unwrap_or(std::slice::from_ref(index)));
    spliced.map(|index| place(index, count, what)).collect()
}

fn submatrix(cx: &Cx, m: &Matrix, rows: Option<&[Value]>, columns: Option<&[Value]>) -> Result<Matrix> {
    Ok(m.submatrix(&places(rows, m.height(), "row")?, &places(columns, m.width(), "column")?, &cx.control)?)
}

builtins! {
    fn "ring"(_, m: Matrix) -> Value { m.ring().into() }
    /// The module or ring on which a map is defined.
    /// >>> source matrix {{1, 2, 3}}
    /// ZZ^3
    fn "source"(_, m: Matrix) -> FreeModule { m.source().clone() }
    /// The module or ring in which a map takes its values.
    /// >>> target matrix {{1, 2, 3}}
    /// ZZ^1
    fn "target"(_, m: Matrix) -> FreeModule { m.target().clone() }
    /// The number of rows.
    /// >>> numrows matrix {{1, 2, 3}}
    /// 1
    fn "numrows"(_, m: Matrix) -> usize { m.height() }
    /// The number of columns.
    /// >>> numcols matrix {{1, 2, 3}}
    /// 3
    fn "numcols"(_, m: Matrix) -> usize { m.width() }
    /// The rows of a matrix, as lists.
    /// >>> entries id_(ZZ^2)
    /// {{1, 0}, {0, 1}}
    fn "entries"(_, m: Matrix) -> Value { entries(&m) }
    fn "degree"(_, m: Matrix) -> Vec<i64> { m.degree().to_vec() }
    fn "isHomogeneous"(_, m: Matrix) -> bool { m.is_homogeneous() }
    fn "toExternalString"(cx, m: Matrix) -> String { external(cx, &m)? }

    fn "_"(_, m: Matrix, indices: &[Value] as SEQUENCE) -> Element { m[position(&m, indices)?].clone() }
    fn "_"(cx, m: Matrix, columns: &[Value] as LIST) -> Matrix { submatrix(cx, &m, None, Some(columns))? }
    fn "^"(cx, m: Matrix, rows: &[Value] as LIST) -> Matrix { submatrix(cx, &m, Some(rows), None)? }
    /// The entries in some rows and columns; null stands for all, and a single list for columns.
    /// >>> submatrix(matrix {{1,2,3}, {4,5,6}}, {1}, {0,2})
    /// | 4 6 |
    fn "submatrix"(cx, m: Matrix, rows: Option<&[Value]>, columns: Option<&[Value]>) -> Matrix {
        submatrix(cx, &m, rows, columns)?
    }
    fn "submatrix"(cx, m: Matrix, columns: &[Value]) -> Matrix { submatrix(cx, &m, None, Some(columns))? }
    // For each column, the rows in which it is not zero.
    internal "nonzeroRows"(_, m: Matrix) -> Vec<Vec<usize>> {
        m.sparse_columns().iter().map(|column| column.iter().map(|(i, _)| *i).collect()).collect()
    }
    internal "reshaped"(_, m: Matrix, height: usize, width: usize) -> Matrix {
        if height.checked_mul(width) != Some(m.height() * m.width()) {
            bail!("expected a shape with the same number of entries");
        }
        m.reshaped(&FreeModule::of_rank(m.ring(), height), &FreeModule::of_rank(m.ring(), width))
    }
    /// The matrix with rows and columns exchanged, or the same for a list of lists.
    /// >>> transpose matrix {{1}, {2}}
    /// | 1 2 |
    fn "transpose"(_, m: Matrix) -> Matrix { m.transpose() }
}

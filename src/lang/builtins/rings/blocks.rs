//! Making matrices: from entries, from blocks, and as maps between given modules.

use itertools::Itertools;

use super::element::{common_ring, promote};
use super::free::{degree_argument, of_rank, require_one_ring};
use super::matrix::{MATRIX, position};
use super::operations::promote_matrix;
use crate::algebra::ring::{Element, FreeModule, Matrix, Ring};
use crate::lang::prelude::*;

/// The rows of a table, with ranges spliced in.
fn table(rows: &[Value]) -> Result<Vec<Vec<&Value>>> {
    fn spliced(items: &[Value]) -> impl Iterator<Item = &Value> {
        items.iter().flat_map(|item| item.as_sequence().unwrap_or(std::slice::from_ref(item)))
    }
    let row = |row| {
        let row: &Value = row;
        let items = row.as_list().ok_or_else(|| {
            row.expected("a list as a row").hint("a matrix is written matrix {{a, b}, {c, d}}")
        })?;
        Ok(spliced(items).collect_vec())
    };
    spliced(rows).map(row).collect()
}

enum Block {
    Matrix(Matrix),
    Scalar(Element),
}

impl Block {
    fn ring(&self) -> &Ring {
        match self {
            Block::Matrix(matrix) => matrix.ring(),
            Block::Scalar(scalar) => scalar.ring(),
        }
    }

    fn matrix(&self) -> Option<&Matrix> {
        if let Block::Matrix(matrix) = self { Some(matrix) } else { None }
    }
}

/// A matrix of entries, or of blocks among which a scalar stands for its multiple of an identity.
fn from_table(cx: &Cx, ring: Option<&Ring>, rows: &[Value]) -> Result<Matrix> {
    let block = |value: &Value| {
        if value.is(&MATRIX) { value.to().map(Block::Matrix) } else { value.to().map(Block::Scalar) }
    };
    let rows: Vec<Vec<Block>> =
        table(rows)?.into_iter().map(|row| row.into_iter().map(block).collect()).try_collect()?;
    let ring = match ring {
        Some(ring) => ring.clone(),
        None => common_ring(cx, rows.iter().flatten().map(Block::ring))?,
    };
    let scalar = |scalar: &Element| super::element::promote_element(cx, scalar, &ring);
    let is_table = rows.iter().map(Vec::len).all_equal();
    if rows.iter().flatten().all(|block| block.matrix().is_none()) {
        if !is_table {
            bail!(
                "expected rows of equal length, but got lengths {}",
                rows.iter().map(Vec::len).unique().join(" and ")
            );
        }
        let scalars = rows
            .iter()
            .flatten()
            .filter_map(|block| if let Block::Scalar(s) = block { Some(s) } else { None });
        let entries = scalars.map(scalar).try_collect()?;
        return Ok(Matrix::of_shape(&ring, rows.len(), rows.first().map_or(0, Vec::len), entries));
    }
    let promoted = |block: &Block| match block {
        Block::Matrix(matrix) => promote_matrix(cx, matrix, &ring).map(Block::Matrix),
        Block::Scalar(value) => scalar(value).map(Block::Scalar),
    };
    // Rows of different lengths share no columns.
    let mut cells = Vec::new();
    for (i, row) in rows.iter().enumerate() {
        for (j, block) in row.iter().enumerate() {
            cells.push((i, if is_table { j } else { cells.len() }, promoted(block)?));
        }
    }
    let (targets, sources) = block_shapes(&ring, rows.len(), &cells);
    let mut strips = Vec::new();
    for row in cells.chunk_by(|a, b| a.0 == b.0) {
        let filled = |(i, j, block): &(usize, usize, Block)| match block {
            Block::Matrix(matrix) => Ok(matrix.clone()),
            Block::Scalar(value) => scalar_matrix(cx, &targets[*i], &sources[*j], value),
        };
        let blocks: Vec<Matrix> = row.iter().map(filled).try_collect()?;
        strips.push(blocks[0].beside(&blocks[1..])?);
    }
    Ok(strips[0].above(&strips[1..])?)
}

/// The target of each row and the source of each column of blocks. The matrices decide first, then the nonzero
/// scalars, which are square and on their own 1 by 1, and last the zeros, which are square if they can be.
fn block_shapes(
    ring: &Ring,
    rows: usize,
    cells: &[(usize, usize, Block)],
) -> (Vec<FreeModule>, Vec<FreeModule>) {
    let unit = FreeModule::of_rank(ring, 1);
    let (mut targets, mut sources) = (vec![None; rows], vec![None; cells.len()]);
    let mut scalars = Vec::new();
    for &(i, j, ref block) in cells {
        match block {
            Block::Matrix(matrix) => {
                targets[i].get_or_insert_with(|| matrix.target().clone());
                sources[j].get_or_insert_with(|| matrix.source().clone());
            }
            Block::Scalar(value) => scalars.push((i, j, value)),
        }
    }
    loop {
        scalars.retain(|&(i, j, _)| targets[i].is_none() || sources[j].is_none());
        let next = scalars
            .iter()
            .min_by_key(|&&(i, j, value)| (value.is_zero(), targets[i].is_none() && sources[j].is_none()));
        let Some(&(i, j, value)) = next else { break };
        let target = targets[i].get_or_insert_with(|| sources[j].clone().unwrap_or_else(|| unit.clone()));
        sources[j]
            .get_or_insert_with(|| target.shifted(&value.degree().unwrap_or_else(|| ring.zero_degree())));
    }
    let settled = |modules: Vec<Option<FreeModule>>| {
        modules.into_iter().map(|m| m.unwrap_or_else(|| unit.clone())).collect()
    };
    (settled(targets), settled(sources))
}

pub(super) fn scalar_matrix(
    cx: &Cx,
    target: &FreeModule,
    source: &FreeModule,
    value: &Element,
) -> Result<Matrix> {
    if target.rank() != source.rank() && !value.is_zero() {
        bail!(
            "a nonzero scalar stands for a square matrix, but a {} by {} one is needed",
            target.rank(),
            source.rank()
        );
    }
    Ok(Matrix::scalar(target, source, value, &cx.control)?)
}

/// The matrix that a scalar, a function, a matrix, a table or a list of `(i,j) => entry` describes.
fn entries_between(
    cx: &Cx,
    target: &FreeModule,
    source: Option<&FreeModule>,
    entries: &Value,
) -> Result<Matrix> {
    let ring = target.ring();
    let known = || source.ok_or_else(|| Error::new("expected a source or a number of columns"));
    let given = match entries.as_list() {
        Some(options) if options.iter().all(|item| item.as_option().is_some()) && source.is_some() => {
            let mut matrix = Matrix::zero(target, known()?, &cx.control)?;
            for (indices, entry) in options.iter().filter_map(Value::as_option) {
                let (i, j) = position(&matrix, indices.to()?)?;
                matrix.set(i, j, promote(cx, entry, ring)?);
            }
            return Ok(matrix);
        }
        Some(rows) => from_table(cx, Some(ring), rows)?,
        None if entries.is(&MATRIX) => {
            promote_matrix(cx, &cx.call("matrix", std::slice::from_ref(entries))?.to()?, ring)?
        }
        None if entries.is(&FUNCTION) => {
            let (height, width) = (target.rank(), known()?.rank());
            Matrix::reserve(height, width, &cx.control)?;
            let entry =
                |(i, j): (usize, usize)| promote(cx, &cx.apply(entries, &[i.into(), j.into()])?, ring);
            return Ok(Matrix::new(
                target,
                known()?,
                (0..height).cartesian_product(0..width).map(entry).try_collect()?,
            ));
        }
        None => {
            let value = promote(cx, entries, ring)?;
            let degree = value.degree().unwrap_or_else(|| ring.zero_degree());
            return Ok(scalar_matrix(cx, target, source.unwrap_or(target), &value)?.with_degree(degree));
        }
    };
    let source = source.unwrap_or(given.source());
    if (given.height(), given.width()) != (target.rank(), source.rank()) {
        let (height, width) = (given.height(), given.width());
        bail!("expected a {} by {} matrix, but got a {height} by {width} one", target.rank(), source.rank());
    }
    Ok(given.between(target, source))
}

fn with_degree(matrix: Matrix, degree: Option<&Value>) -> Result<Matrix> {
    let Some(degree) = degree else { return Ok(matrix) };
    let degree = degree_argument(degree, matrix.ring())?;
    Ok(matrix.with_degree(degree))
}

/// The matrix of a table, or of a list of column vectors.
fn from_list(cx: &Cx, ring: Option<&Ring>, rows: &[Value], degree: Option<&Value>) -> Result<Matrix> {
    let matrix = match rows.first() {
        Some(first) if first.as_list().is_none() && first.is(cx.library("Vector")?.to()?) => {
            let columns: Vec<Value> =
                rows.iter().map(|v| cx.call("matrix", std::slice::from_ref(v))).try_collect()?;
            from_table(cx, ring, &[columns.into()])?
        }
        _ => from_table(cx, ring, rows)?,
    };
    Ok(if degree.is_some() { with_degree(matrix, degree)?.inferred() } else { matrix })
}

builtins! {
    /// The matrix with the given rows of entries or of blocks, or with the given vectors as columns.
    /// >>> R = QQ[x,y]; matrix {{x, 1}, {0, y^2}}
    /// | x 1   |
    /// | 0 y^2 |
    fn "matrix"(cx, rows: &[Value] as LIST; Degree => degree: Option<&Value> = None) -> Matrix {
        from_list(cx, None, rows, degree)?
    }
    fn "matrix"(cx, ring: Ring, rows: &[Value] as LIST; Degree => degree: Option<&Value> = None) -> Matrix {
        from_list(cx, Some(&ring), rows, degree)?
    }
    fn "matrix"(_, entry: Element as RING_ELEMENT | NUMBER) -> Matrix { Matrix::of_row(&entry.ring().clone(), vec![entry]) }
    fn "matrix"(_, m: Value as MATRIX) -> Value { m }
    fn "vars"(cx, ring: Ring) -> Matrix {
        let source = FreeModule::new(&ring, ring.degrees()[..ring.generator_count()].to_vec());
        Matrix::new(&FreeModule::of_rank(&ring, 1), &source, ring.generators(&cx.control)?.to_vec())
    }

    /// `map(M, N, f)` is the map from N to M with the entries f: a table, a matrix, a scalar or a function of (i,j).
    /// `map(S, R, images)` is the homomorphism from the ring R to S.
    /// >>> map(ZZ^2, ZZ^3, (i,j) -> i + j)
    /// | 0 1 2 |
    /// | 1 2 3 |
    fn "map"(cx, target: FreeModule, source: FreeModule, entries: &Value; Degree => degree: Option<&Value> = None) -> Matrix {
        require_one_ring(cx, &target, &source)?;
        with_degree(entries_between(cx, &target, Some(&source), entries)?, degree)?
    }
    fn "map"(cx, target: FreeModule, width: Option<usize>, entries: &Value; Degree => degree: Option<&Value> = None) -> Matrix {
        let source = width.map(|width| of_rank(cx, target.ring(), width)).transpose()?;
        let matrix = entries_between(cx, &target, source.as_ref(), entries)?;
        with_degree(matrix.with_degree(target.ring().zero_degree()), degree)?.inferred()
    }
}

//! Removing the generators that a relation with a constant unit expresses in the others.

use itertools::Itertools;

use crate::algebra::Result;
use crate::algebra::ring::{Column, Element, Matrix};
use crate::control::Control;

/// A presentation of the same module on some of the generators.
pub struct Pruned {
    pub kept: Vec<usize>,
    pub relations: Matrix,
    /// Writes each old generator in those that are kept.
    pub projection: Matrix,
}

impl Pruned {
    /// Goes through the relations once, which leaves no unit if they are homogeneous.
    pub fn new(relations: &Matrix, control: &Control) -> Result<Pruned> {
        let (target, count) = (relations.target(), relations.width());
        let mut all = relations.beside(&[Matrix::identity(target, control)?])?;
        let mut is_kept = vec![true; target.rank()];
        for j in 0..count {
            let Some((row, inverse)) = last_unit(&all.sparse_columns()[j], control)? else { continue };
            let (pivot, scale) = (all.sparse_columns()[j].clone(), inverse.negate(control)?);
            is_kept[row] = false;
            for k in (0..all.width()).filter(|&k| !all[(row, k)].is_zero()).collect_vec() {
                let factor = all[(row, k)].times(&scale, control)?;
                all.add_to_column(k, &factor, &pivot, control)?;
            }
        }
        let kept = is_kept.iter().positions(|&is_kept| is_kept).collect_vec();
        let rest = all.submatrix(&kept, &(0..all.width()).collect_vec(), control)?;
        let (left, images) = rest.sparse_columns().split_at(count);
        let left = left.iter().filter(|column| !column.is_empty()).cloned().collect();
        let projection = Matrix::sparse(rest.target(), target, images.to_vec());
        Ok(Pruned { kept, relations: Matrix::of_columns(rest.target(), left), projection })
    }
}

/// The row of the last constant unit in a column, and its inverse.
fn last_unit(column: &Column, control: &Control) -> Result<Option<(usize, Element)>> {
    let is_constant = |f: &Element| f.support().iter().all(|v| f.ring().scalars().contains(v));
    for (row, f) in column.iter().rev().filter(|(_, f)| is_constant(f)) {
        if let Some(inverse) = f.try_inverse(control)? {
            return Ok(Some((*row, inverse)));
        }
    }
    Ok(None)
}

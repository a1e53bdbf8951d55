//! Removing the generators that a relation with a constant unit expresses in the others.

use itertools::Itertools;

use crate::algebra::Result;
use crate::algebra::presented::submodule::columns;
use crate::algebra::ring::{Element, Matrix};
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
        let identity = Matrix::identity(target, control)?;
        let mut all = columns(relations).chain(columns(&identity)).collect_vec();
        let mut is_kept = vec![true; target.rank()];
        for j in 0..count {
            let Some((row, inverse)) = last_unit(&all[j], control)? else { continue };
            let pivot = all[j].iter().cloned().enumerate().filter(|(_, f)| !f.is_zero()).collect_vec();
            is_kept[row] = false;
            for column in all.iter_mut().filter(|column| !column[row].is_zero()) {
                control.check()?;
                let factor = column[row].times(&inverse, control)?;
                for (i, f) in &pivot {
                    column[*i] = column[*i].minus(&f.times(&factor, control)?, control)?;
                }
            }
        }
        let kept = is_kept.iter().positions(|&is_kept| is_kept).collect_vec();
        let mut rest =
            all.iter().map(|column| kept.iter().map(|&i| column[i].clone()).collect_vec()).collect_vec();
        let (smaller, images) = (target.select(&kept), rest.split_off(count));
        rest.retain(|column| !column.iter().all(Element::is_zero));
        let projection = Matrix::of_columns(&smaller, &images).between(&smaller, target);
        Ok(Pruned { kept, relations: Matrix::of_columns(&smaller, &rest), projection })
    }
}

/// The row of the last constant unit in a column, and its inverse.
fn last_unit(column: &[Element], control: &Control) -> Result<Option<(usize, Element)>> {
    let is_constant =
        |f: &Element| !f.is_zero() && f.support().iter().all(|v| f.ring().scalars().contains(v));
    for (row, f) in column.iter().enumerate().rev().filter(|(_, f)| is_constant(f)) {
        if let Some(inverse) = f.try_inverse(control)? {
            return Ok(Some((row, inverse)));
        }
    }
    Ok(None)
}

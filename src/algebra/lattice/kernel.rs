//! Integer kernels, with short bases.
//!
//! A basis of the solutions of the rows so far is cut down by each further row, through Euclid's
//! algorithm on the row's values. A row that depends on earlier ones costs only those values.

use super::{dot, identity, nearest_quotient, subtract_row};
use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::control::Control;

/// A basis is shortened on the way when its entries have grown by this many bits.
const GROWTH_BITS: u64 = 12;

/// A short basis of `{x in ZZ^columns : rows * x = 0}`.
pub fn kernel(rows: &[Vec<Int>], columns: usize, control: &Control) -> Result<Vec<Vec<Int>>> {
    let sparse = |row: &Vec<Int>| row.iter().cloned().enumerate().filter(|(_, x)| !x.is_zero()).collect();
    sparse_kernel(rows.iter().map(sparse), columns, control)
}

/// As [`kernel`], for rows given as `(column, entry)`; the entries of a repeated column add up.
pub(super) fn sparse_kernel(
    rows: impl Iterator<Item = Vec<(usize, Int)>>,
    columns: usize,
    control: &Control,
) -> Result<Vec<Vec<Int>>> {
    control.reserve((columns as f64).powi(2) * size_of::<Int>() as f64, "the kernel")?;
    let (mut basis, mut short_bits) = (identity(columns), 1);
    let bits = |basis: &[Vec<Int>]| basis.iter().flatten().map(Int::bits).max().unwrap_or(0);
    for row in rows {
        control.check()?;
        let value =
            |x: &[Int]| row.iter().filter(|(j, _)| !x[*j].is_zero()).map(|(j, a)| a * &x[*j]).sum::<Int>();
        let mut values: Vec<(usize, Int)> =
            basis.iter().map(|x| value(x)).enumerate().filter(|(_, value)| !value.is_zero()).collect();
        let mut grown = 0;
        while let Some((pivot, least)) = values.iter().min_by_key(|(_, value)| value.abs()).cloned() {
            control.check()?;
            if values.len() == 1 {
                basis.remove(pivot);
                break;
            }
            for (i, value) in values.iter_mut().filter(|(i, _)| *i != pivot) {
                let quotient = nearest_quotient(value, &least);
                *value -= &quotient * &least;
                subtract_row(&mut basis, *i, &quotient, pivot);
                grown = grown.max(bits(&basis[*i..=*i]));
            }
            values.retain(|(_, value)| !value.is_zero());
        }
        if grown > short_bits + GROWTH_BITS {
            shorten(&mut basis, control)?;
            short_bits = bits(&basis);
        }
        if basis.is_empty() {
            break;
        }
    }
    if bits(&basis) > 1 {
        shorten(&mut basis, control)?;
    }
    Ok(basis)
}

/// A basis of the integer vectors that have a multiple in the lattice.
pub fn saturation(rows: &[Vec<Int>], columns: usize, control: &Control) -> Result<Vec<Vec<Int>>> {
    kernel(&kernel(rows, columns, control)?, columns, control)
}

/// Subtracts multiples of one vector from another, for as long as a round of that shortens them notably.
pub fn shorten(basis: &mut [Vec<Int>], control: &Control) -> Result<()> {
    let mut norms: Vec<Int> = basis.iter().map(|x| dot(x, x)).collect();
    loop {
        let before = norms.clone();
        for i in 0..basis.len() {
            control.check()?;
            for j in (0..basis.len()).filter(|&j| j != i) {
                let product = dot(&basis[i], &basis[j]);
                if !product.is_zero() && (&product + &product).abs() > norms[j] {
                    subtract_row(basis, i, &nearest_quotient(&product, &norms[j]), j);
                    norms[i] = dot(&basis[i], &basis[i]);
                }
            }
        }
        if before.iter().zip(&norms).all(|(old, new)| old - new <= old >> 6) {
            return Ok(());
        }
    }
}

//! The inner loop of dense elimination: multiples of a few reducers, subtracted from many rows at once.
//!
//! The rows are interleaved, so each coefficient costs one broadcast and a few multiplications on adjacent
//! words. Entries stay in `0..2^63` by adding a large multiple of `p` to those that turn negative; they
//! are only reduced when they are read. The loops go by index, as `zip` is not inlined in every build.

#![allow(unsafe_code)]

use crate::algebra::arith::PrimeField;

/// The number of rows that are reduced together.
pub const LANES: usize = 16;
/// The most reducers in one call.
pub const GROUP: usize = 4;

/// The entries of the interleaved rows in one column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Cell(pub [u64; LANES]);

impl Cell {
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |all, entry| all | entry) == 0
    }
}

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
}

/// Those that this processor has, the best last.
fn available() -> impl Iterator<Item = Instructions> {
    [
        (Instructions::Portable, true),
        #[cfg(target_arch = "x86_64")]
        (Instructions::Avx2, is_x86_feature_detected!("avx2")),
        #[cfg(target_arch = "x86_64")]
        (Instructions::Avx512, is_x86_feature_detected!("avx512f")),
        #[cfg(target_arch = "aarch64")]
        (Instructions::Neon, std::arch::is_aarch64_feature_detected!("neon")),
    ]
    .into_iter()
    .filter_map(|(instructions, is_present)| is_present.then_some(instructions))
}

#[derive(Clone, Copy)]
pub struct Kernel {
    pub field: PrimeField,
    /// The greatest multiple of `p` below 2^63.
    wrap: u64,
    instructions: Instructions,
}

impl Kernel {
    /// Whether products in the field are small enough.
    pub fn supports(field: PrimeField) -> bool {
        field.characteristic() >> 31 == 0
    }

    pub fn new(field: PrimeField) -> Self {
        debug_assert!(Kernel::supports(field));
        let (p, instructions) =
            (field.characteristic(), available().last().unwrap_or(Instructions::Portable));
        Kernel { field, wrap: (u64::MAX >> 1) / p * p, instructions }
    }

    /// The number of reducers whose products can be summed without overflow.
    pub fn group(&self) -> usize {
        (self.wrap / self.field.characteristic().pow(2)).min(GROUP as u64) as usize
    }

    #[inline]
    pub fn reduced(&self, cell: &Cell) -> Cell {
        Cell(cell.0.map(|entry| self.field.reduce(entry)))
    }

    /// `cells[columns[i]] -= rows[k][i] * factors[k]` for all `i` and `k`. Rows and factors are reduced, and
    /// there are at most [`Kernel::group`] of them.
    #[inline]
    pub fn subtract(&self, cells: &mut [Cell], columns: &[u32], rows: &[&[u64]], factors: &[Cell]) {
        match (rows, factors) {
            (&[a], &[x, ..]) => self.dispatch(cells, columns, [a], &[x]),
            (&[a, b], &[x, y, ..]) => self.dispatch(cells, columns, [a, b], &[x, y]),
            (&[a, b, c], &[x, y, z, ..]) => self.dispatch(cells, columns, [a, b, c], &[x, y, z]),
            (&[a, b, c, d], &[x, y, z, w]) => self.dispatch(cells, columns, [a, b, c, d], &[x, y, z, w]),
            _ => debug_assert!(rows.is_empty()),
        }
    }

    #[inline]
    fn dispatch<const K: usize>(
        &self,
        cells: &mut [Cell],
        columns: &[u32],
        rows: [&[u64]; K],
        factors: &[Cell; K],
    ) {
        match self.instructions {
            Instructions::Portable => portable(cells, columns, rows, factors, self.wrap),
            // SAFETY: `available` has detected the feature.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { x86::avx2(cells, columns, rows, factors, self.wrap) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::avx512(cells, columns, rows, factors, self.wrap) },
            // SAFETY: as above.
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => unsafe { neon(cells, columns, rows, factors, self.wrap) },
        }
    }
}

fn portable<const K: usize>(
    cells: &mut [Cell],
    columns: &[u32],
    rows: [&[u64]; K],
    factors: &[Cell; K],
    wrap: u64,
) {
    let factors = factors.map(|cell| cell.0.map(|factor| factor as u32));
    for (i, &column) in columns.iter().enumerate() {
        let mut cell = cells[column as usize].0;
        for k in 0..K {
            let coefficient = u64::from(rows[k][i] as u32);
            for lane in 0..LANES {
                cell[lane] = cell[lane].wrapping_sub(coefficient * u64::from(factors[k][lane]));
            }
        }
        cells[column as usize].0 = cell.map(|entry| entry.wrapping_add((entry as i64 >> 63) as u64 & wrap));
    }
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "neon")]
fn neon<const K: usize>(
    cells: &mut [Cell],
    columns: &[u32],
    rows: [&[u64]; K],
    factors: &[Cell; K],
    wrap: u64,
) {
    use std::arch::aarch64::*;
    use std::mem::transmute;

    type Vectors = [uint64x2_t; LANES / 2];
    // SAFETY: a cell has the size of its vectors, and all bits are valid.
    let factors = factors.map(|cell| unsafe { transmute::<Cell, Vectors>(cell) }.map(|pair| vmovn_u64(pair)));
    let (rows, wrap) = (rows.map(|row| &row[..columns.len()]), vdupq_n_u64(wrap));
    for (i, &column) in columns.iter().enumerate() {
        // SAFETY: as above, and it has at least their alignment.
        let cell = unsafe { transmute::<&mut Cell, &mut Vectors>(&mut cells[column as usize]) };
        let coefficients = rows.map(|row| row[i] as u32);
        for (j, entry) in cell.iter_mut().enumerate() {
            let sum = (0..K).fold(*entry, |sum, k| vmlsl_n_u32(sum, factors[k][j], coefficients[k]));
            *entry = vaddq_u64(sum, vandq_u64(vcltzq_s64(vreinterpretq_s64_u64(sum)), wrap));
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Cell, LANES};

    /// Asks for the cell that is due a few steps after step `i`.
    #[inline]
    #[target_feature(enable = "sse")]
    fn prefetch(cells: &[Cell], columns: &[u32], i: usize) {
        if let Some(&column) = columns.get(i + 10) {
            let start = cells.as_ptr().wrapping_add(column as usize).cast::<i8>();
            _mm_prefetch::<_MM_HINT_T0>(start);
            _mm_prefetch::<_MM_HINT_T0>(start.wrapping_add(64));
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2<const K: usize>(
        cells: &mut [Cell],
        columns: &[u32],
        rows: [&[u64]; K],
        factors: &[Cell; K],
        wrap: u64,
    ) {
        type Vectors = [__m256i; LANES / 4];
        let (rows, wrap) = (rows.map(|row| &row[..columns.len()]), _mm256_set1_epi64x(wrap as i64));
        for (i, &column) in columns.iter().enumerate() {
            prefetch(cells, columns, i);
            // SAFETY: a cell has the size and at least the alignment of its vectors, and all bits are valid.
            let cell = unsafe { transmute::<&mut Cell, &mut Vectors>(&mut cells[column as usize]) };
            let mut sums = *cell;
            for k in 0..K {
                // SAFETY: as above.
                let factors = unsafe { transmute::<&Cell, &Vectors>(&factors[k]) };
                let coefficient = _mm256_set1_epi32(rows[k][i] as i32);
                for j in 0..sums.len() {
                    sums[j] = _mm256_sub_epi64(sums[j], _mm256_mul_epu32(coefficient, factors[j]));
                }
            }
            for j in 0..sums.len() {
                let (entry, sum) = (&mut cell[j], sums[j]);
                let (sum, wrapped) =
                    (_mm256_castsi256_pd(sum), _mm256_castsi256_pd(_mm256_add_epi64(sum, wrap)));
                *entry = _mm256_castpd_si256(_mm256_blendv_pd(sum, wrapped, sum));
            }
        }
    }

    #[target_feature(enable = "avx512f")]
    pub fn avx512<const K: usize>(
        cells: &mut [Cell],
        columns: &[u32],
        rows: [&[u64]; K],
        factors: &[Cell; K],
        wrap: u64,
    ) {
        type Vectors = [__m512i; LANES / 8];
        let (rows, wrap) = (rows.map(|row| &row[..columns.len()]), _mm512_set1_epi64(wrap as i64));
        for (i, &column) in columns.iter().enumerate() {
            prefetch(cells, columns, i);
            // SAFETY: a cell has the size and the alignment of its vectors, and all bits are valid.
            let cell = unsafe { transmute::<&mut Cell, &mut Vectors>(&mut cells[column as usize]) };
            let mut sums = *cell;
            for k in 0..K {
                // SAFETY: as above.
                let factors = unsafe { transmute::<&Cell, &Vectors>(&factors[k]) };
                let coefficient = _mm512_set1_epi32(rows[k][i] as i32);
                for j in 0..sums.len() {
                    sums[j] = _mm512_sub_epi64(sums[j], _mm512_mul_epu32(coefficient, factors[j]));
                }
            }
            for j in 0..sums.len() {
                let (entry, sum) = (&mut cell[j], sums[j]);
                *entry = _mm512_add_epi64(sum, _mm512_and_si512(_mm512_srai_epi64::<63>(sum), wrap));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_agrees_with_field_arithmetic() {
        let mut rng = fastrand::Rng::with_seed(5);
        for field in [2, 32003, 1_518_500_213, (1 << 31) - 1].map(|p| PrimeField::new(p).unwrap()) {
            for instructions in available() {
                let (kernel, p) = (Kernel { instructions, ..Kernel::new(field) }, field.characteristic());
                let (mut cells, mut expected) = ([Cell::default(); 5], [Cell::default(); 5]);
                for round in 0..200 {
                    let mut element = || if rng.bool() { p - 1 } else { rng.u64(..p) };
                    let (count, columns) = (1 + round % kernel.group(), [0, 2, 3]);
                    let rows: Vec<[u64; 3]> =
                        (0..count).map(|_| std::array::from_fn(|_| element())).collect();
                    let factors: Vec<Cell> =
                        (0..count).map(|_| Cell(std::array::from_fn(|_| element()))).collect();
                    kernel.subtract(
                        &mut cells,
                        &columns,
                        &rows.iter().map(|r| &r[..]).collect::<Vec<_>>(),
                        &factors,
                    );
                    for (k, i, lane) in itertools::iproduct!(0..count, 0..3, 0..LANES) {
                        let entry = &mut expected[columns[i] as usize].0[lane];
                        *entry = field.sub(*entry, field.mul(rows[k][i], factors[k].0[lane]));
                    }
                    assert_eq!(cells.map(|cell| kernel.reduced(&cell)), expected, "{instructions:?}");
                }
            }
        }
    }
}

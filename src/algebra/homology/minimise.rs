//! The minimal resolution inside a graded free resolution.
//!
//! An invertible block of constants in a differential splits off a trivial complex: clear its rows by column
//! operations, then delete its columns and its rows from this map and its neighbours. Which basis vectors go
//! depends on the constant entries alone, so Betti numbers come from those, and a map is only computed on request.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::schreyer::{Element, Monomials, Place, Schreyer};
use crate::algebra::arith::Rat;
use crate::algebra::groebner::Vector;
use crate::algebra::linalg::Dense;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, Term};
use crate::algebra::{Error, Result};
use crate::control::Control;

pub struct Minimal {
    frame: Schreyer,
    /// For each level, the elements that remain, by increasing degree after level 0.
    kept: Vec<Vec<usize>>,
    /// For the map into each level, its invertible blocks by increasing degree.
    blocks: Vec<Vec<Block>>,
}

/// Some elements of one level, and some of the next, all of one degree.
struct Block {
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl Minimal {
    pub fn new(frame: Schreyer, control: &Control) -> Result<Minimal> {
        let (mut kept, mut blocks) = (vec![(0..frame.levels[0].len()).collect_vec()], Vec::new());
        for level in 1..frame.levels.len() {
            let connected = connected_blocks(&frame, level, &kept[level - 1]);
            let found: Vec<Block> =
                connected.iter().map(|block| block.invertible_part(&frame, level, control)).try_collect()?;
            let rows: BTreeSet<_> = found.iter().flat_map(|block| &block.rows).collect();
            let columns: BTreeSet<_> = found.iter().flat_map(|block| &block.columns).collect();
            kept[level - 1].retain(|i| !rows.contains(i));
            kept.push(by_degree(&frame.levels[level]).filter(|j| !columns.contains(j)).collect());
            blocks.push(found);
        }
        kept.truncate(frame.length + 1);
        kept.truncate(kept.iter().rposition(|level| !level.is_empty()).unwrap_or(0) + 1);
        Ok(Minimal { frame, kept, blocks })
    }

    /// The bases, from level 0 to the last that is not zero. For each vector, a generator of the module that was
    /// resolved and a monomial, whose product has its multidegree.
    pub fn generators(&self) -> Vec<Vec<&(usize, Monomial)>> {
        let levels = self.kept.iter().zip(&self.frame.levels);
        levels.map(|(kept, level)| kept.iter().map(|&i| &level[i].root).collect()).collect()
    }

    /// The columns of the map into a level, which must not be the last.
    pub fn differential(&self, level: usize, control: &Control) -> Result<Vec<Vector>> {
        let (frame, blocks) = (&self.frame, &self.blocks[level]);
        let inverse = |block: &Block| {
            let inverse = block.matrix(frame, level + 1, control)?.inverse(frame.ring.ground(), control)?;
            inverse.ok_or_else(|| Error::invalid("a block of the resolution is not invertible"))
        };
        let inverses: Vec<Dense<Rat>> = blocks.iter().map(inverse).try_collect()?;
        let mut roles = vec![Role::Gone; frame.levels[level].len()];
        self.kept[level].iter().enumerate().for_each(|(k, &row)| roles[row] = Role::Kept(k));
        for (b, block) in blocks.iter().enumerate() {
            block.rows.iter().for_each(|&row| roles[row] = Role::Cleared(b));
        }
        let (above, monomials) = (&frame.levels[level + 1], frame.monomials.clone());
        let mut pivots = blocks.iter().map(|block| Pivots::new(block, above, &roles)).collect_vec();
        let ground = frame.ring.ground();
        let mut sum =
            Column { frame, roles, monomials, terms: FxHashMap::default(), pending: BTreeSet::new() };
        let one = sum.monomials.number(Monomial::one());
        let column = |&j: &usize| {
            sum.add(&above[j].image, one)?;
            // Clearing the rows of one block changes only those of lower degree.
            while let Some((b, m)) = sum.pending.pop_last() {
                let entry = |(i, &row): (usize, &usize)| Some((i, sum.terms.get(&(row as u32, m))?.clone()));
                let entries = blocks[b].rows.iter().enumerate().filter_map(entry).collect_vec();
                for (k, weights) in inverses[b].rows().enumerate() {
                    control.check()?;
                    let mut factor = Rat::ZERO;
                    entries.iter().for_each(|(i, c)| ground.add_product(&mut factor, &weights[*i], c));
                    pivots[b].add(k, &ground.neg(&factor), ground);
                }
                sum.add(&pivots[b].take(), m)?;
                sum.pending.remove(&(b, m));
            }
            Ok(sum.take())
        };
        self.kept[level + 1].iter().map(column).collect()
    }
}

fn by_degree(level: &[Element]) -> impl Iterator<Item = usize> {
    (0..level.len()).sorted_by_key(|&i| level[i].degree)
}

/// The rows and values of the constant entries in a column of the map from `level`.
fn constants(frame: &Schreyer, level: usize, column: usize) -> impl Iterator<Item = (usize, &Rat)> {
    let image = frame.levels[level][column].image.iter();
    image.filter(|((_, m), _)| frame.monomials[*m].is_one()).map(|((row, _), c)| (*row as usize, c))
}

/// The least blocks that hold all the constants of the map from `level` in the given rows, by increasing degree.
fn connected_blocks(frame: &Schreyer, level: usize, rows: &[usize]) -> Vec<Block> {
    let mut unseen: FxHashMap<usize, Vec<usize>> = rows.iter().map(|&row| (row, Vec::new())).collect();
    for column in 0..frame.levels[level].len() {
        for (row, _) in constants(frame, level, column) {
            unseen.entry(row).and_modify(|columns| columns.push(column));
        }
    }
    let mut blocks = Vec::new();
    for start in by_degree(&frame.levels[level - 1]) {
        let (mut rows, mut columns, mut reached) = (BTreeSet::new(), BTreeSet::new(), vec![start]);
        while let Some(row) = reached.pop() {
            for column in unseen.remove(&row).unwrap_or_default() {
                rows.insert(row);
                if columns.insert(column) {
                    reached.extend(constants(frame, level, column).map(|entry| entry.0));
                }
            }
        }
        if !rows.is_empty() {
            // The last rows are the first to go.
            blocks.push(Block {
                rows: rows.into_iter().rev().collect(),
                columns: columns.into_iter().collect(),
            });
        }
    }
    blocks
}

impl Block {
    fn matrix(&self, frame: &Schreyer, level: usize, control: &Control) -> Result<Dense<Rat>> {
        let (height, width) = (self.rows.len(), self.columns.len());
        control.reserve(height as f64 * width as f64 * 3.0 * size_of::<Rat>() as f64, "this resolution")?;
        let place: FxHashMap<usize, usize> = self.rows.iter().copied().zip(0..).collect();
        let mut matrix = Dense::zero(height, width);
        for (j, &column) in self.columns.iter().enumerate() {
            for (&i, c) in constants(frame, level, column).filter_map(|(row, c)| Some((place.get(&row)?, c)))
            {
                matrix[(i, j)] = c.clone();
            }
        }
        Ok(matrix)
    }

    /// The earliest rows and columns that are bases of the spans of all.
    fn invertible_part(&self, frame: &Schreyer, level: usize, control: &Control) -> Result<Block> {
        let (rows, columns) =
            self.matrix(frame, level, control)?.rank_profiles(frame.ring.ground(), control)?;
        let chosen = |places: Vec<usize>, among: &[usize]| places.into_iter().map(|k| among[k]).collect();
        Ok(Block { rows: chosen(rows, &self.rows), columns: chosen(columns, &self.columns) })
    }
}

/// What becomes of a row.
#[derive(Clone, Copy)]
enum Role {
    /// It has this place in the minimal resolution.
    Kept(usize),
    /// It belongs to this block.
    Cleared(usize),
    /// It went as a column of the map below.
    Gone,
}

/// A linear combination of the columns of a block, in the rows that are not gone. Their terms are numbered once.
struct Pivots<'a> {
    places: IndexSet<Place, FxBuildHasher>,
    columns: Vec<Vec<(usize, &'a Rat)>>,
    sums: Vec<Rat>,
    /// The sums that may be nonzero, perhaps repeated.
    reached: Vec<usize>,
}

impl<'a> Pivots<'a> {
    fn new(block: &Block, level: &'a [Element], roles: &[Role]) -> Self {
        let mut places = IndexSet::default();
        let column = |&j: &usize| {
            let terms =
                level[j].image.iter().filter(|((row, _), _)| !matches!(roles[*row as usize], Role::Gone));
            terms.map(|(place, c)| (places.insert_full(*place).0, c)).collect()
        };
        let columns = block.columns.iter().map(column).collect();
        Pivots { sums: vec![Rat::ZERO; places.len()], places, columns, reached: Vec::new() }
    }

    fn add(&mut self, column: usize, factor: &Rat, ground: Ground) {
        for &(k, c) in self.columns[column].iter().take_while(|_| !factor.is_zero()) {
            if self.sums[k].is_zero() {
                self.reached.push(k);
            }
            ground.add_product(&mut self.sums[k], factor, c);
        }
    }

    /// The terms. The combination is then zero again.
    fn take(&mut self) -> Vec<(Place, Rat)> {
        let terms = self.reached.drain(..).map(|k| (self.places[k], std::mem::take(&mut self.sums[k])));
        terms.filter(|(_, c)| !c.is_zero()).collect()
    }
}

/// A sum of multiples of the columns of one map.
struct Column<'a> {
    frame: &'a Schreyer,
    roles: Vec<Role>,
    monomials: Monomials,
    terms: FxHashMap<Place, Rat>,
    /// The blocks that have terms to clear, with the monomials of those.
    pending: BTreeSet<(usize, u32)>,
}

impl Column<'_> {
    fn add(&mut self, terms: &[(Place, Rat)], monomial: u32) -> Result<()> {
        for ((row, m), c) in terms {
            let role = self.roles[*row as usize];
            if !matches!(role, Role::Gone) {
                let product = self.monomials.product(*m, monomial)?;
                let entry = self.terms.entry((*row, product)).or_default();
                if let Role::Cleared(block) = role
                    && entry.is_zero()
                {
                    self.pending.insert((block, product));
                }
                *entry = self.frame.ring.ground().add(entry, c);
            }
        }
        Ok(())
    }

    /// The part in the rows that are kept. The sum is then zero again.
    fn take(&mut self) -> Vector {
        let terms = self.terms.drain().filter_map(|((row, m), coefficient)| match self.roles[row as usize] {
            Role::Kept(k) if !coefficient.is_zero() => {
                Some((k, Term { coefficient, monomial: self.monomials[m].clone() }))
            }
            _ => None,
        });
        Vector::new(
            terms
                .into_group_map()
                .into_iter()
                .map(|(k, terms)| (k, Poly::from_terms(&self.frame.ring, terms))),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::arith::PrimeField;
    use crate::algebra::groebner::FreeModule;
    use crate::algebra::ideal::Ideal;
    use crate::algebra::monomial::HilbertSeries;
    use crate::algebra::poly::PolyRing;

    #[test]
    fn resolutions_are_exact_and_minimal_and_give_the_hilbert_series() -> Result<()> {
        let (control, mut rng) = (&Control::unlimited(), fastrand::Rng::with_seed(1));
        for round in 0..40 {
            let ring = PolyRing::grevlex(
                PrimeField::new([0, 2, 101][round % 3]).map_or(Ground::Rationals, Ground::Prime),
                4,
            );
            let mut form = |degree| {
                ring.random(8, degree, &mut rng).filter(|t| t.monomial.degree() == u64::from(degree))
            };
            let ideal = Ideal::new(&ring, [2, 2, 3, 3, 2].map(&mut form));
            let relations = ideal.generators().iter().map(|f| Vector::from_dense([f.clone()])).collect_vec();
            let mut free = FreeModule::new(&ring, 1);
            let resolution = Minimal::new(Schreyer::new(&free, &relations, None, control)?, control)?;
            let generators = resolution.generators();

            let mut kernel = relations;
            for (level, basis) in generators[1..].iter().enumerate() {
                let columns = &resolution.differential(level, control)?;
                assert!(columns.iter().flat_map(Vector::entries).all(|(_, f)| !f.is_constant()));
                let [image, cycles] =
                    [columns, &kernel].map(|vectors| free.basis(vectors, &[], None, control));
                assert_eq!(image?.elements(), cycles?.elements());
                kernel = free.syzygies(columns, &[], control)?;
                free.shifts = basis.iter().map(|generator| generator.1.degree() as i64).collect();
            }
            assert!(kernel.iter().all(Vector::is_zero));

            let one = HilbertSeries::of_complete_intersection(&[1; 4], []);
            let terms = generators
                .iter()
                .zip([1, -1].into_iter().cycle())
                .flat_map(|(level, sign)| level.iter().map(move |g| (sign, g)));
            let series = terms.fold(one.cut(0), |sum, (sign, g)| sum.plus(sign, g.1.degree() as i64, &one));
            assert_eq!(series, ideal.hilbert_series(&[1; 4], control)?);
        }
        Ok(())
    }
}

//! The minimal resolution inside a graded free resolution.
//!
//! A unit in a differential splits off a trivial complex: clear its row by column operations, then delete its
//! column and its row from this map and its neighbours. Which basis vectors go depends on the constant entries
//! alone, so Betti numbers come from those, and the maps are only computed on request.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::schreyer::{Element, Schreyer};
use crate::algebra::Result;
use crate::algebra::arith::Rat;
use crate::algebra::groebner::Vector;
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;
use crate::control::Control;

/// A basis vector of the minimal resolution. Its multidegree is that of `monomial` times the generator at
/// `position` of the module that was resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    pub position: usize,
    pub monomial: Monomial,
}

/// The elements of one level that remain, by increasing degree, each with its image.
type Survivors = Vec<(usize, Vector)>;

impl Schreyer {
    /// The bases of the minimal resolution, from level 0 to the last that is not zero.
    pub fn generators(&self, control: &Control) -> Result<Vec<Vec<Generator>>> {
        let generator =
            |element: &Element| Generator { position: element.root.0, monomial: element.root.1.clone() };
        let levels = self.cancel(true, control)?.into_iter().zip(&self.levels);
        Ok(levels.map(|(kept, level)| kept.iter().map(|(i, _)| generator(&level[*i])).collect()).collect())
    }

    /// The columns of each differential of the minimal resolution, in the bases of [`Schreyer::generators`],
    /// beginning with the map from level 1 to level 0.
    pub fn differentials(&self, control: &Control) -> Result<Vec<Vec<Vector>>> {
        let columns = |(below, above): (&Survivors, &Survivors)| {
            let row: FxHashMap<usize, usize> = below.iter().map(|(i, _)| *i).zip(0..).collect();
            let renumbered = |v: &Vector| {
                Vector::new(v.entries().iter().filter_map(|(i, f)| Some((*row.get(i)?, f.clone()))))
            };
            above.iter().map(|(_, image)| renumbered(image)).collect()
        };
        Ok(self.cancel(false, control)?.iter().tuple_windows().map(columns).collect())
    }

    fn cancel(&self, constants_only: bool, control: &Control) -> Result<Vec<Survivors>> {
        let mut result = vec![(0..self.levels[0].len()).map(|i| (i, Vector::default())).collect_vec()];
        for (below, level) in self.levels.iter().tuple_windows() {
            let last = result.len() - 1;
            let mut is_row = vec![false; below.len()];
            result[last].iter().for_each(|(i, _)| is_row[*i] = true);
            let (mut pivots, mut kept) =
                (Pivots { order: vec![None; below.len()], columns: Vec::new() }, Vec::new());
            for (i, element) in level.iter().enumerate().sorted_by_key(|(_, element)| element.degree) {
                let terms = element
                    .image
                    .iter()
                    .filter(|((row, m), _)| is_row[*row] && (!constants_only || m.is_one()));
                let column =
                    Vector::new(terms.map(|((row, m), c)| (*row, self.ring.term(c.clone(), m.clone()))));
                kept.extend(pivots.absorb(column, control)?.map(|column| (i, column)));
            }
            result[last].retain(|(i, _)| pivots.order[*i].is_none());
            result.push(kept);
        }
        result.truncate(self.length + 1);
        result.truncate(result.iter().rposition(|level| !level.is_empty()).unwrap_or(0) + 1);
        Ok(result)
    }
}

/// Columns with a unit entry, each zero in the unit rows of those before it.
struct Pivots {
    /// For each row, the place in `columns` of the one that has its unit there.
    order: Vec<Option<usize>>,
    /// The unit's row and its negated inverse, and the column.
    columns: Vec<(usize, Rat, Vector)>,
}

impl Pivots {
    /// Clears the unit rows of a column. Returns it, unless it has a unit of its own and becomes a pivot.
    fn absorb(&mut self, column: Vector, control: &Control) -> Result<Option<Vector>> {
        let mut entries: FxHashMap<usize, Poly> = column.entries().iter().cloned().collect();
        let mut pending: BTreeSet<usize> = entries.keys().filter_map(|&row| self.order[row]).collect();
        while let Some(next) = pending.pop_first() {
            control.check()?;
            let (row, scale, pivot) = &self.columns[next];
            let factor = entries[row].scale(scale);
            for (row, f) in pivot.entries().iter().filter(|_| !factor.is_zero()) {
                *entries.entry(*row).or_insert_with(|| f.ring().zero()) += f.times(&factor, control)?;
                pending.extend(self.order[*row].filter(|&later| later > next));
            }
        }
        let column = Vector::new(entries);
        let Some((row, unit)) = column.entries().iter().rfind(|(_, f)| f.is_constant()) else {
            return Ok(Some(column));
        };
        let scale = unit.ground().inverse(&(-unit).leading_coefficient())?;
        self.order[*row] = Some(self.columns.len());
        self.columns.push((*row, scale, column));
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::arith::PrimeField;
    use crate::algebra::groebner::FreeModule;
    use crate::algebra::ideal::Ideal;
    use crate::algebra::monomial::HilbertSeries;
    use crate::algebra::poly::{Ground, PolyRing};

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
            let resolution = Schreyer::new(&free, &relations, None, control)?;
            let generators = resolution.generators(control)?;

            let mut kernel = relations;
            for (columns, basis) in resolution.differentials(control)?.iter().zip_eq(&generators[1..]) {
                assert!(columns.iter().flat_map(Vector::entries).all(|(_, f)| !f.is_constant()));
                let [image, cycles] =
                    [columns, &kernel].map(|vectors| free.basis(vectors, &[], None, control));
                assert_eq!(image?.elements(), cycles?.elements());
                kernel = free.syzygies(columns, &[], control)?;
                free.shifts = basis.iter().map(|generator| generator.monomial.degree() as i64).collect();
            }
            assert!(kernel.iter().all(Vector::is_zero));

            let one = HilbertSeries::of_complete_intersection(&[1; 4], []);
            let terms = generators
                .iter()
                .zip([1, -1].into_iter().cycle())
                .flat_map(|(level, sign)| level.iter().map(move |g| (sign, g)));
            let series =
                terms.fold(one.cut(0), |sum, (sign, g)| sum.plus(sign, g.monomial.degree() as i64, &one));
            assert_eq!(series, ideal.hilbert_series(&[1; 4], control)?);
        }
        Ok(())
    }
}

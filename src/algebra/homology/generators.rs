//! Syzygies and minimal generators, modulo a submodule.
//!
//! Both are found in the flat ring. Inverting the parameters is exact, so it keeps kernels.

use itertools::{Itertools, izip};

use crate::algebra::groebner::{self, Vector};
use crate::algebra::presented::submodule::{
    elements, flat_column, flat_columns, integer, integer_column, tidy,
};
use crate::algebra::presented::{Ideal, Submodule};
use crate::algebra::ring::{Matrix, Monoid, Ring};
use crate::algebra::{Result, lattice};
use crate::control::Control;

impl Submodule {
    /// Generators of the vectors that a matrix of the same height sends into this submodule.
    /// They are minimal if all is graded over a field.
    pub fn preimage(&self, map: &Matrix, control: &Control) -> Result<Matrix> {
        let (ring, source) = (map.ring(), map.source());
        if map.is_zero() {
            return Matrix::identity(source, control);
        }
        if *ring == Ring::integers() && self.generators().is_zero() {
            return integer_kernel(map, control);
        }
        if *ring == Ring::integers() {
            let joint = integer_kernel(&map.beside(&[self.basis(control)?])?, control)?;
            let found = joint.submatrix(
                &(0..map.width()).collect_vec(),
                &(0..joint.width()).collect_vec(),
                control,
            )?;
            return Submodule::new(found.between(source, found.source())).basis(control);
        }
        let (free, modulo) = (self.free()?, self.flat_basis(control)?.elements());
        let cleared = map.sparse_columns().iter().map(|column| flat_column(ring, column, control));
        let (vectors, denominators): (Vec<_>, Vec<_>) = cleared.collect::<Result<_>>()?;
        let syzygies = free.syzygies(&vectors, modulo, control)?;
        let column = |syzygy: &Vector| {
            let entries =
                syzygy.entries().iter().map(|(j, f)| f.times(&denominators[*j], control).map(|f| (*j, f)));
            elements(ring, &entries.process_results(|entries| Vector::new(entries))?, control)
        };
        let found = Matrix::of_columns(source, syzygies.iter().map(column).try_collect()?);
        let zero = Submodule::new(Matrix::of_columns(source, Vec::new()));
        if ring.is_plain() && map.is_homogeneous() && self.is_graded_with(map, control)? {
            zero.arranged(&found, control)
        } else {
            zero.minimal_generators(&found, control)
        }
    }

    /// Few columns that span as much as the given ones do modulo this submodule; the fewest, if all is graded
    /// over a field.
    pub fn minimal_generators(&self, given: &Matrix, control: &Control) -> Result<Matrix> {
        let (ring, target) = (given.ring(), given.target());
        if given.height() == 1 && self.generators().is_zero() {
            let trimmed = Ideal::new(ring, given.row(0)).trim(control)?;
            return Ok(Matrix::of_columns(
                target,
                trimmed.generators().iter().map(|f| vec![(0, f.clone())]).collect(),
            ));
        }
        if self.is_graded_with(given, control)? {
            let (vectors, modulo) = (flat_columns(given, control)?, self.flat_basis(control)?.elements());
            let minimal = self.free()?.minimal_generators(&vectors, modulo, control)?;
            let minimal: Vec<_> = minimal.iter().map(|v| elements(ring, v, control)).try_collect()?;
            return self.arranged(&Matrix::of_columns(target, minimal), control);
        }
        let basis = Submodule::new(given.beside(std::slice::from_ref(self.generators()))?).basis(control)?;
        let (from_basis, from_given) =
            (self.without_consequences(&basis, control)?, self.without_consequences(given, control)?);
        Ok(if from_given.width() < from_basis.width() { from_given } else { from_basis })
    }

    pub(super) fn free(&self) -> Result<groebner::FreeModule> {
        Ok(self.flat_module(self.generators().target().degrees())?.0)
    }

    /// Whether this submodule and some more columns are homogeneous in a flat ring over a field.
    fn is_graded_with(&self, more: &Matrix, control: &Control) -> Result<bool> {
        let (ring, free, more) = (more.ring(), self.free()?, flat_columns(more, control)?);
        let mut vectors = more.iter().chain(self.flat_basis(control)?.elements());
        Ok(ring.ground().is_exact_field()
            && ring.scalars().is_empty()
            && vectors.all(|v| free.is_homogeneous(v)))
    }

    /// What remains when each column that this submodule and the earlier ones generate is dropped.
    fn without_consequences(&self, given: &Matrix, control: &Control) -> Result<Matrix> {
        let given = self.arranged(given, control)?;
        let (mut kept, mut forms) = (Vec::new(), self.remainder(&given, control)?);
        while let Some(next) = forms.sparse_columns().iter().position(|column| !column.is_empty()) {
            kept.push(next);
            let span = self.generators().beside(&[given.columns(&kept, control)?])?;
            forms = Submodule::new(span).remainder(&forms, control)?;
        }
        given.columns(&kept, control)
    }

    /// The nonzero columns as they are shown, by degree and then by the position and monomial of the leading term.
    fn arranged(&self, given: &Matrix, control: &Control) -> Result<Matrix> {
        let (ring, free, vectors) = (given.ring(), self.free()?, flat_columns(given, control)?);
        // The flat degree counts the scalars too, so it only breaks ties.
        let graded = given.clone().inferred();
        let weights = graded.source().degrees().iter().map(|d| Monoid::weigh(ring.heft().unwrap_or(&[]), d));
        let keyed =
            izip!(weights, &vectors, given.sparse_columns()).filter_map(|(weight, vector, column)| {
                let (position, lead) = free.leading_term(vector)?;
                Some(((weight, free.degree(vector), position), &lead.monomial, column))
            });
        let sorted =
            keyed.sorted_by(|a, b| a.0.cmp(&b.0).then_with(|| ring.flat().order().compare(a.1, b.1)));
        let shown: Vec<_> = sorted
            .map(|((.., position), _, column)| tidy(ring, column.clone(), position, control))
            .try_collect()?;
        Ok(Matrix::of_columns(given.target(), shown))
    }
}

/// A basis of short vectors.
fn integer_kernel(map: &Matrix, control: &Control) -> Result<Matrix> {
    let rows = map.rows().map(|row| row.iter().map(integer).collect_vec()).collect_vec();
    let basis = lattice::kernel(&rows, map.width(), control)?;
    Ok(Matrix::of_columns(map.source(), basis.into_iter().map(integer_column).collect()))
}

//! The minimal free resolution of a graded module over a polynomial ring over a field, as matrices.

use super::minimise::Minimal;
use super::schreyer::Schreyer;
use crate::algebra::monomial::Monomial;
use crate::algebra::presented::Submodule;
use crate::algebra::presented::submodule::{elements, flat_columns};
use crate::algebra::ring::{FreeModule, Matrix, add_degrees};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// Its modules are known at once; a map is computed when it is asked for.
pub struct Resolution {
    minimal: Minimal,
    /// Which of the given generators are the basis of the first module.
    pub kept: Vec<usize>,
    pub modules: Vec<FreeModule>,
}

impl Resolution {
    /// Resolves the cokernel, up to a length if one is given. `None` if it is not such a module.
    pub fn new(relations: &Matrix, length: Option<usize>, control: &Control) -> Result<Option<Resolution>> {
        let (ring, degrees) = (relations.ring(), relations.target().degrees());
        if !(ring.is_plain()
            && ring.ground().is_exact_field()
            && ring.scalars().is_empty()
            && relations.is_homogeneous())
        {
            return Ok(None);
        }
        let (free, vectors) = (Submodule::new(relations.clone()).free()?, flat_columns(relations, control)?);
        if !vectors.iter().all(|vector| free.is_homogeneous(vector)) {
            return Ok(None);
        }
        let minimal = Minimal::new(Schreyer::new(&free, &vectors, length, control)?, control)?;
        let levels = minimal.generators();
        let degree = |(position, monomial): &(usize, Monomial)| {
            add_degrees(&ring.degree_of(monomial), &degrees[*position])
        };
        let modules = levels
            .iter()
            .map(|level| FreeModule::new(ring, level.iter().copied().map(degree).collect()))
            .collect();
        let kept = levels[0].iter().map(|generator| generator.0).collect();
        Ok(Some(Resolution { minimal, kept, modules }))
    }

    /// The map into the module at `level` from the next one.
    pub fn differential(&self, level: usize, control: &Control) -> Result<Matrix> {
        let Some([target, source, ..]) = self.modules.get(level..) else {
            return Err(Error::invalid("the resolution has no map there"));
        };
        Matrix::reserve(target.rank(), source.rank(), control)?;
        let vectors = self.minimal.differential(level, control)?;
        let columns = vectors.iter().map(|vector| elements(target.ring(), vector, control));
        Ok(Matrix::sparse(target, source, columns.collect::<Result<_>>()?))
    }
}

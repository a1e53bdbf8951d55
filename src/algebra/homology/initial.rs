//! The quotient by a submodule has the basis and the Hilbert series of the quotient by its leading terms.

use itertools::Itertools;

use crate::algebra::Result;
use crate::algebra::arith::Int;
use crate::algebra::groebner::{ModuleOrder, Vector};
use crate::algebra::monomial::{Monomial, MonomialIdeal};
use crate::algebra::presented::series::Laurent;
use crate::algebra::presented::submodule::{flat_columns, is_relation};
use crate::algebra::presented::{Ideal, Staircase, Submodule, Window};
use crate::algebra::ring::{FreeModule, Matrix, add_degrees, subtract_degrees};
use crate::control::Control;

impl Submodule {
    /// For each position, the leading monomials there in the variables before the scalars, after `common`.
    /// Over ZZ, `monic` leaves out those of the terms with other coefficients than 1.
    fn corners(&self, common: &[Monomial], monic: bool, control: &Control) -> Result<Vec<Vec<Monomial>>> {
        let ring = self.generators().ring();
        let (mut free, relations) = self.flat_module(self.generators().target().degrees())?;
        let basis = if let Some(ideal) = self.as_ideal() {
            ideal.flat()?.basis(control)?.elements().iter().map(|f| Vector::from_dense([f.clone()])).collect()
        } else if ring.scalars().is_empty() {
            self.flat_basis(control)?.elements().to_vec()
        } else {
            // A flat basis is one over the field of coefficients only if its generators are compared last.
            free.order = ModuleOrder::Position;
            free.basis(&flat_columns(self.generators(), control)?, &relations, None, control)?
                .elements()
                .to_vec()
        };
        let mut corners = vec![common.to_vec(); free.rank()];
        for vector in &basis {
            if let Some((position, lead)) = free.leading_term(vector)
                && !is_relation(ring, lead)
                && (!monic || ring.ground().inverse(&lead.coefficient).is_ok())
            {
                corners[position].push(lead.monomial.restrict(|v| v < ring.scalars().start));
            }
        }
        Ok(corners)
    }

    /// The numerator of the Hilbert series of the quotient, as [`Ideal::hilbert_numerator`] has it.
    pub fn hilbert_numerator(&self, control: &Control) -> Result<Laurent> {
        let (ring, shifts) = (self.generators().ring(), self.generators().target().degrees());
        let (count, relations) = (ring.scalars().start, Ideal::new(ring, Vec::new()).initial_ideal(control)?);
        let mut sum = Laurent::new();
        for (corners, shifts) in
            self.corners(relations.generators(), false, control)?.into_iter().zip(shifts).into_group_map()
        {
            let ideal = MonomialIdeal::new(count, corners);
            let terms = ideal.hilbert_numerator(ring.degree_length(), &ring.degrees()[..count], control)?;
            for ((degree, coefficient), shift) in terms.iter().cartesian_product(&shifts) {
                *sum.entry(add_degrees(degree, shift)).or_default() += coefficient;
            }
        }
        sum.retain(|_, coefficient| !Int::is_zero(coefficient));
        Ok(sum)
    }

    /// As columns, at most `limit` of the terms in some variables that span the quotient in a window of degrees.
    pub fn standard_terms(
        &self,
        variables: Vec<usize>,
        window: &Window,
        limit: usize,
        control: &Control,
    ) -> Result<Matrix> {
        let (ring, target) = (self.generators().ring(), self.generators().target());
        let mut staircase = Staircase::of_ideal(&Ideal::new(ring, Vec::new()), variables, control)?;
        let mut terms = Vec::new();
        for (position, corners) in self.corners(&staircase.corners, true, control)?.into_iter().enumerate() {
            staircase.corners = corners;
            let window = lowered(window, &target.degrees()[position]);
            let monomials = staircase.monomials(&window, limit - terms.len(), control)?;
            terms.extend(monomials.into_iter().map(|m| (position, m)));
        }
        let degrees =
            terms.iter().map(|(position, m)| add_degrees(&ring.degree_of(m), &target.degrees()[*position]));
        let mut matrix = Matrix::zero(target, &FreeModule::new(ring, degrees.collect()), control)?;
        for (column, (position, m)) in terms.into_iter().enumerate() {
            matrix.set(position, column, ring.normal_element(ring.flat().monomial(m)));
        }
        Ok(matrix)
    }
}

/// The degrees of the monomials whose products with a generator of degree `shift` lie in the window.
fn lowered(window: &Window, shift: &[i64]) -> Window {
    match (window, shift.first()) {
        (Window::Exactly(degree), _) if degree.len() <= shift.len() => {
            Window::Exactly(subtract_degrees(degree, &shift[..degree.len()]))
        }
        (Window::Between(range), Some(&shift)) => {
            let lower =
                |end: i64| if end == i64::MIN || end == i64::MAX { end } else { end.saturating_sub(shift) };
            Window::Between(lower(*range.start())..=lower(*range.end()))
        }
        _ => window.clone(),
    }
}

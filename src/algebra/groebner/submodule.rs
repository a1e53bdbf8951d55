//! Submodules of free modules: bases, minimal generators, syzygies and lifting.
//!
//! Each operation can work modulo a submodule whose basis is known, which serves quotient rings and
//! subquotients. Syzygies and lifting give each generator a tag; see [`Encoding`].

use std::sync::Arc;

use super::f4::Goal;
use super::free::Encoding;
use super::meter::Meter;
use super::{Basis, FreeModule, Hints, ModuleOrder, Vector, strategy};
use crate::algebra::Result;
use crate::algebra::monomial::HilbertSeries;
use crate::algebra::poly::Poly;
use crate::control::Control;

/// A cheap handle to the reduced Gröbner basis of a submodule.
#[derive(Clone, Debug)]
pub struct ModuleBasis {
    encoding: Arc<Encoding>,
    encoded: Basis,
    elements: Arc<[Vector]>,
}

impl ModuleBasis {
    /// By increasing leading terms; monic over a field.
    pub fn elements(&self) -> &[Vector] {
        &self.elements
    }

    pub fn reduce_all(&self, vectors: &[Vector], control: &Control) -> Result<Vec<Vector>> {
        Ok(self.encoding.decode_all(&self.encoded.reduce_all(&self.encoding.encode_all(vectors), control)?))
    }

    pub fn contains_all(&self, vectors: &[Vector], control: &Control) -> Result<bool> {
        self.encoded.contains_all(&self.encoding.encode_all(vectors), control)
    }
}

/// A Gröbner basis that remembers how it was made from the generators.
#[derive(Clone, Debug)]
pub struct Lifter {
    encoding: Arc<Encoding>,
    encoded: Basis,
}

impl Lifter {
    /// For each vector, its normal form and the coefficients of the generators in the difference.
    pub fn divide_all(&self, vectors: &[Vector], control: &Control) -> Result<Vec<Division>> {
        let forms = self.encoded.reduce_all(&self.encoding.encode_all(vectors), control)?;
        let parts = forms.iter().map(|f| self.encoding.decode(f));
        Ok(parts.map(|(remainder, tags)| Division { quotient: -&tags, remainder }).collect())
    }

    /// Each element of the reduced basis, with the coefficients of the generators in it.
    pub fn change_matrix(&self) -> Vec<(Vector, Vector)> {
        let parts = self.encoded.elements().iter().map(|f| self.encoding.decode(f));
        parts.filter(|(element, _)| !element.is_zero()).collect()
    }
}

/// A vector is `quotient.combine(generators) + remainder`, up to the submodule that is divided out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Division {
    pub quotient: Vector,
    pub remainder: Vector,
}

/// In each method `modulo` is a Gröbner basis, in this module's order, of a submodule to divide out.
/// It may be empty, the elements of a [`ModuleBasis`], or the result of [`FreeModule::multiples`].
impl FreeModule {
    /// A Gröbner basis of the product of an ideal and this module. For the order by degree, the ideal
    /// must be homogeneous.
    pub fn multiples(&self, ideal: &Basis) -> Vec<Vector> {
        let at = |position| ideal.elements().iter().map(move |f| Vector::new([(position, f.clone())]));
        (0..self.rank()).flat_map(at).collect()
    }

    /// The basis of the sum of `modulo` and the generators, up to a degree if one is given.
    pub fn basis(
        &self,
        generators: &[Vector],
        modulo: &[Vector],
        degree_limit: Option<i64>,
        control: &Control,
    ) -> Result<ModuleBasis> {
        let encoding = Encoding::new(self, &[])?;
        let all = [encoding.encode_all(modulo), encoding.encode_all(generators)].concat();
        let degree_limit = degree_limit.map(|limit| limit.saturating_add(encoding.offset).max(0) as u64);
        let hints =
            Hints { known: modulo.len(), weights: Some(&encoding.weights), degree_limit, ..Hints::default() };
        let found =
            Meter::unlimited(control, |meter| strategy::reduced_basis(&encoding.space, &all, &hints, meter))?;
        let elements = encoding.decode_all(&found).into();
        let encoded = Basis::in_space(encoding.space.clone(), found);
        Ok(ModuleBasis { encoding: Arc::new(encoding), encoded, elements })
    }

    /// The reduced basis of the vectors in the span of `modulo` and the generators that are zero beyond
    /// the first `rank` positions. The order must be by position. `series` is that of the whole quotient.
    pub fn eliminate(
        &self,
        rank: usize,
        generators: &[Vector],
        modulo: &[Vector],
        series: Option<&HilbertSeries>,
        control: &Control,
    ) -> Result<Vec<Vector>> {
        debug_assert!(self.order == ModuleOrder::Position);
        let encoding = Encoding::new(self, &[])?;
        let all = [encoding.encode_all(modulo), encoding.encode_all(generators)].concat();
        let series = series.map(|series| series.shifted(encoding.offset));
        let hints = Hints {
            known: modulo.len(),
            weights: Some(&encoding.weights),
            series: series.as_ref(),
            ..Hints::default()
        };
        let goal = Goal::Part { from: self.rank() - rank };
        let found = Meter::unlimited(control, |meter| {
            strategy::basis_part(goal, &encoding.space, &all, &hints, meter)
        })?;
        Ok(encoding.decode_all(&found))
    }

    /// Minimal generators, by increasing degree, for homogeneous input. Over ZZ they are only irredundant.
    pub fn minimal_generators(
        &self,
        generators: &[Vector],
        modulo: &[Vector],
        control: &Control,
    ) -> Result<Vec<Vector>> {
        let encoding = Encoding::new(self, &[])?;
        let all = [encoding.encode_all(modulo), encoding.encode_all(generators)].concat();
        Ok(encoding.decode_all(&reach(Goal::MinimalGenerators, &encoding, &all, modulo.len(), control)?))
    }

    /// Generators of the vectors of coefficients that combine the generators into an element of `modulo`.
    /// For homogeneous input over a field they are minimal over the polynomial ring, by increasing degree.
    pub fn syzygies(
        &self,
        generators: &[Vector],
        modulo: &[Vector],
        control: &Control,
    ) -> Result<Vec<Vector>> {
        let (encoding, all) = self.tagged(generators, modulo)?;
        let found = reach(Goal::Syzygies { rank: self.rank() }, &encoding, &all, modulo.len(), control)?;
        Ok(found.iter().map(|f| encoding.decode(f).1).collect())
    }

    /// Prepares to write vectors in terms of the generators.
    pub fn lifter(&self, generators: &[Vector], modulo: &[Vector], control: &Control) -> Result<Lifter> {
        let (encoding, all) = self.tagged(generators, modulo)?;
        let found = reach(Goal::Lifting { rank: self.rank() }, &encoding, &all, modulo.len(), control)?;
        Ok(Lifter { encoded: Basis::in_space(encoding.space.clone(), found), encoding: Arc::new(encoding) })
    }

    fn tagged(&self, generators: &[Vector], modulo: &[Vector]) -> Result<(Encoding, Vec<Poly>)> {
        let fallback = self.shifts.first().copied().unwrap_or(0);
        let degrees: Vec<i64> = generators.iter().map(|g| self.degree(g).unwrap_or(fallback)).collect();
        let encoding = Encoding::new(self, &degrees)?;
        let mut all = encoding.encode_all(modulo);
        all.extend(generators.iter().enumerate().map(|(i, g)| encoding.encode(g, Some(i))));
        Ok((encoding, all))
    }
}

fn reach(
    goal: Goal,
    encoding: &Encoding,
    all: &[Poly],
    known: usize,
    control: &Control,
) -> Result<Vec<Poly>> {
    Meter::unlimited(control, |meter| {
        strategy::reach(goal, &encoding.space, all, known, &encoding.weights, meter)
    })
}

#[cfg(test)]
mod tests {
    use super::super::tests::random_ring;
    use super::*;
    use crate::algebra::poly::{Ground, PolyRing};

    #[test]
    fn syzygies_and_quotients_agree_with_elimination() -> Result<()> {
        let (control, mut rng) = (&Control::unlimited(), fastrand::Rng::with_seed(3));
        for round in 0..120 {
            let ring = random_ring(2, &mut rng);
            let ring = if round % 4 == 0 { ring.with_ground(Ground::Integers) } else { ring };
            let order = [ModuleOrder::Term, ModuleOrder::Degree, ModuleOrder::Position][round % 3];
            let free = FreeModule { order, ..FreeModule::graded(&ring, vec![1, 2], vec![-1, 1]) };
            let mut random =
                || Vector::from_dense([1, 2].map(|terms| ring.random(rng.usize(..=terms), 2, &mut rng)));
            let (generators, probe) = ([random(), random(), random()], [random()]);
            let modulo = free.basis(&[random()][..round % 2], &[], None, control)?;
            let basis = free.basis(&generators, modulo.elements(), None, control)?;

            let division =
                free.lifter(&generators, modulo.elements(), control)?.divide_all(&probe, control)?;
            let Division { quotient, remainder } = &division[0];
            assert_eq!(*remainder, basis.reduce_all(&probe, control)?[0]);
            assert!(modulo.contains_all(
                &[&(&probe[0] - remainder) - &quotient.combine(&generators, control)?],
                control
            )?);

            let raised = |v: &Vector| Vector::new(v.entries().iter().map(|(i, f)| (i + 3, f.clone())));
            let mut graph: Vec<Vector> = modulo.elements().iter().map(raised).collect();
            graph.extend((0..3).map(|i| &raised(&generators[i]) + &Vector::new([(i, ring.one())])));
            let by_position =
                |rank| FreeModule { order: ModuleOrder::Position, ..FreeModule::new(&ring, rank) };
            let mut expected = by_position(5).basis(&graph, &[], None, control)?.elements().to_vec();
            expected.retain(|v| v.entries().iter().all(|entry| entry.0 < 3));
            let syzygies = free.syzygies(&generators, modulo.elements(), control)?;
            assert_eq!(by_position(3).basis(&syzygies, &[], None, control)?.elements(), expected);
        }
        Ok(())
    }

    #[test]
    fn repeated_syzygies_resolve_the_rational_normal_quartic() -> Result<()> {
        let (control, ring) = (&Control::unlimited(), PolyRing::grevlex(Ground::Rationals, 5));
        let minors =
            ring.parse_list("x0*x2-x1^2, x0*x3-x1*x2, x0*x4-x1*x3, x1*x3-x2^2, x1*x4-x2*x3, x2*x4-x3^2");
        let mut columns: Vec<Vector> = minors.into_iter().map(|f| Vector::from_dense([f])).collect();
        let mut free = FreeModule::new(&ring, 1);
        for betti in [8, 3, 0] {
            let degrees = columns.iter().filter_map(|column| free.degree(column)).collect();
            columns = free.syzygies(&columns, &[], control)?;
            free.shifts = degrees;
            assert_eq!(columns.len(), betti);
        }
        Ok(())
    }
}

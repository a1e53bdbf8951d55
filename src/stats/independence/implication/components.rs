//! What each irreducible component says about a conclusion.

use std::ops::ControlFlow::{self, Break, Continue};

use super::super::Statement;
use super::certificate::{self, Certificate};
use super::search::{Search, Wanted};
use super::space::{Model, Point};
use crate::algebra::Result;
use crate::algebra::decompose::minimal_primes;
use crate::algebra::ideal::Ideal;

/// The search for a point on a component, before and after the search for a certificate.
const EFFORTS: [usize; 2] = [200_000, 3_000_000];

pub struct Component {
    pub prime: Ideal,
    pub fate: Fate,
}

pub enum Fate {
    /// The prime contains the equations of every couple of this alternative.
    Concludes(usize),
    /// The certificate is positive on the whole space.
    Excluded(Certificate),
    /// The certificate's products vanish, which leaves these components.
    Cut(Certificate, Vec<Component>),
    Open,
}

impl Component {
    pub fn is_settled(&self) -> bool {
        match &self.fate {
            Fate::Concludes(_) | Fate::Excluded(_) => true,
            Fate::Cut(_, parts) => parts.iter().all(Component::is_settled),
            Fate::Open => false,
        }
    }
}

/// Shows of varieties that their points satisfy one of the alternatives, unless a wanted point turns up.
pub(super) struct Examiner<'a> {
    pub model: &'a Model<'a>,
    pub alternatives: &'a [Vec<Statement>],
    pub wanted: Wanted<'a>,
}

impl Examiner<'_> {
    pub fn variety(&self, ideal: &Ideal) -> Result<ControlFlow<Point, Vec<Component>>> {
        let mut components = Vec::new();
        for prime in minimal_primes(ideal, self.model.control)? {
            match self.component(&prime)? {
                Continue(fate) => components.push(Component { prime, fate }),
                Break(point) => return Ok(Break(point)),
            }
        }
        Ok(Continue(components))
    }

    pub fn component(&self, prime: &Ideal) -> Result<ControlFlow<Point, Fate>> {
        let model = self.model;
        let certificate = certificate::evident(model, prime)?;
        if !certificate.as_ref().is_some_and(|c| c.is_strict(&model.space)) {
            for (index, statements) in self.alternatives.iter().enumerate() {
                if self.contains(prime, statements)? {
                    return Ok(Continue(Fate::Concludes(index)));
                }
            }
        }
        if let Some(certificate) = certificate {
            return self.apply(certificate, prime);
        }
        let mut search = Search::on_variety(model, prime.generators().to_vec())?;
        if let Some(point) = search.run(EFFORTS[0], self.wanted)? {
            return Ok(Break(point));
        }
        if let Some(certificate) = certificate::by_linear_programming(model, prime)? {
            return self.apply(certificate, prime);
        }
        Ok(search.run(EFFORTS[1], self.wanted)?.map_or(Continue(Fate::Open), Break))
    }

    fn contains(&self, prime: &Ideal, statements: &[Statement]) -> Result<bool> {
        for couple in statements.iter().flat_map(|statement| statement.couples()) {
            if !self.model.is_implied(couple.into(), prime)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn apply(&self, certificate: Certificate, prime: &Ideal) -> Result<ControlFlow<Point, Fate>> {
        if certificate.is_strict(&self.model.space) {
            return Ok(Continue(Fate::Excluded(certificate)));
        }
        let generators = [prime.generators(), &certificate.consequences(self.model)?].concat();
        let parts = self.variety(&Ideal::new(&self.model.ring, generators))?;
        Ok(parts.map_continue(|parts| Fate::Cut(certificate, parts)))
    }
}

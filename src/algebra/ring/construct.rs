//! The ways of making a ring.

use std::sync::{Arc, LazyLock};

use super::monoid::product_order;
use super::presentation::Presentation;
use super::relations::Relations;
use super::{Degree, Element, Kind, Monoid, Ring};
use crate::algebra::arith::{Int, PrimeField};
use crate::algebra::monomial::{Monomial, Order};
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::{Error, Result};
use crate::control::Control;

impl Presentation {
    fn of_numbers(kind: Kind, ground: Ground, variables: usize) -> Presentation {
        Presentation {
            kind,
            flat: PolyRing::grevlex(ground, variables),
            relations: Relations::default(),
            scalars: 0,
            parameters: variables,
            laurent: Vec::new(),
            degrees: Arc::new(vec![Vec::new(); variables]),
            degree_length: 0,
            heft: Some(Vec::new()),
        }
    }
}

impl Ring {
    pub fn integers() -> Ring {
        static RING: LazyLock<Ring> =
            LazyLock::new(|| Ring::new(Presentation::of_numbers(Kind::Integers, Ground::Integers, 0)));
        RING.clone()
    }

    pub fn rationals() -> Ring {
        static RING: LazyLock<Ring> =
            LazyLock::new(|| Ring::new(Presentation::of_numbers(Kind::Rationals, Ground::Rationals, 0)));
        RING.clone()
    }

    pub fn reals() -> Ring {
        static RING: LazyLock<Ring> =
            LazyLock::new(|| Ring::new(Presentation::of_numbers(Kind::Reals, Ground::Reals, 0)));
        RING.clone()
    }

    pub fn complexes() -> Ring {
        static RING: LazyLock<Ring> = LazyLock::new(|| {
            let numbers = Presentation::of_numbers(Kind::Complex, Ground::Reals, 1);
            let relation = numbers.flat.monomial(Monomial::power(0, 2)) + numbers.flat.one();
            Ring::new(Presentation { relations: Relations::of_basis(vec![relation], 1), ..numbers })
        });
        RING.clone()
    }

    /// A new ring `ZZ/n`, for `n` other than 0.
    pub fn integers_modulo(n: &Int) -> Ring {
        let (ambient, n) = (Ring::integers(), n.abs());
        let generator = Element::reduced(&ambient, ambient.flat().integer(n.clone()), None);
        let relation = generator.numerator().clone();
        let kind = Kind::Quotient { ambient, generators: vec![generator] };
        Ring::new(match n.to_u64().and_then(PrimeField::new) {
            Some(field) => Presentation::of_numbers(kind, Ground::Prime(field), 0),
            None => Presentation {
                relations: Relations::of_basis(vec![relation], 0),
                ..Presentation::of_numbers(kind, Ground::Integers, 0)
            },
        })
    }

    /// The polynomial ring over this one.
    pub fn polynomial(&self, monoid: Monoid, control: &Control) -> Result<Ring> {
        let (base, own) = (self.presentation(), monoid.variables());
        let flat = base.flat.with_order(product_order(&monoid.order, base.flat.order()));
        let parameters = base.parameters + own;
        let relations = self.relations().iter().map(|f| f.rename(&flat, |v| v + own)).collect();
        let own_range = (monoid.inverses && own > 0).then_some(0..own);
        let laurent = own_range.into_iter().chain(base.laurent.iter().map(|r| r.start + own..r.end + own));
        let (degrees, degree_length) = self.degrees_with(&monoid);
        let scalars = if self.is_field() { own } else { base.scalars + own };
        let heft = match (&monoid.heft, &base.heft) {
            (heft, _) if scalars == own && degree_length == monoid.degree_length => heft.clone(),
            (Some(first), Some(second)) if monoid.degree_map.is_none() => Some([&first[..], second].concat()),
            _ => Monoid::find_heft(&degrees[..scalars], degree_length, control)?,
        };
        Ok(Ring::new(Presentation {
            relations: Relations::of_basis(relations, parameters),
            laurent: laurent.collect(),
            degrees: Arc::new(degrees),
            kind: Kind::Polynomial { coefficients: self.clone(), monoid },
            flat,
            scalars,
            parameters,
            degree_length,
            heft,
        }))
    }

    /// The degrees of the flat variables of a polynomial ring over this one, and their length.
    fn degrees_with(&self, monoid: &Monoid) -> (Vec<Degree>, usize) {
        let joined = if monoid.degree_map.is_some() || self.is_field() { 0 } else { self.degree_length() };
        let length = monoid.degree_length + joined;
        let own = monoid.degrees.iter().map(|degree| [&degree[..], &vec![0; joined]].concat());
        let inherited = self.degrees().iter().map(|degree| self.degree_in_extension(monoid, degree));
        (own.chain(inherited).collect(), length)
    }

    /// What a degree of this ring becomes in the polynomial ring over it.
    pub(super) fn degree_in_extension(&self, monoid: &Monoid, degree: &[i64]) -> Degree {
        match &monoid.degree_map {
            _ if self.is_field() => vec![0; monoid.degree_length],
            None => [&vec![0; monoid.degree_length][..], degree].concat(),
            Some(images) => (0..monoid.degree_length)
                .map(|i| Monoid::weigh(&images.iter().map(|image| image[i]).collect::<Degree>(), degree))
                .collect(),
        }
    }

    /// The quotient by the ideal of some elements of this ring. It is the ring itself if they are all zero.
    pub fn quotient(&self, generators: &[Element], control: &Control) -> Result<Ring> {
        if generators.iter().all(Element::is_zero) {
            return Ok(self.clone());
        }
        if *self == Ring::integers() {
            let values = generators.iter().map(|g| g.numerator().leading_coefficient());
            return Ok(Ring::integers_modulo(&values.fold(Int::ZERO, |n, value| n.gcd(value.numerator()))));
        }
        let numerators = generators.iter().map(|g| g.numerator().clone());
        let all: Vec<Poly> = self.relations().iter().cloned().chain(numerators).collect();
        self.require_global_order()?;
        let basis = Relations::complete(self.flat(), &all, control)?;
        Ok(self.quotient_by_basis(generators.to_vec(), basis))
    }

    /// The quotient, given the reduced flat Gröbner basis of the generators' numerators and this ring's relations.
    pub fn quotient_by_basis(&self, generators: Vec<Element>, mut basis: Vec<Poly>) -> Ring {
        let parameters = self.parameters().start;
        let of_parameters = |basis: &[Poly]| -> Vec<Monomial> {
            let leads = basis.iter().filter_map(Poly::leading_monomial);
            leads.filter(|lead| lead.support().all(|v| v >= parameters)).cloned().collect()
        };
        if !self.parameters().is_empty() {
            let known = of_parameters(self.relations());
            if of_parameters(&basis).iter().any(|lead| !known.iter().any(|old| old.divides(lead))) {
                basis = vec![self.flat().one()];
            }
        }
        Ring::new(Presentation {
            kind: Kind::Quotient { ambient: self.clone(), generators },
            relations: Relations::of_basis(basis, parameters),
            ..self.presentation().clone()
        })
    }

    /// Gröbner bases need an order in which division ends.
    pub fn require_global_order(&self) -> Result<()> {
        if self.is_laurent() || !self.flat().order().is_global() {
            return Err(Error::unsupported("division in a ring with inverses or with a local order"));
        }
        Ok(())
    }

    /// The field of fractions of a domain; the same ring at each call.
    pub fn fractions(&self, control: &Control) -> Result<Ring> {
        if let Some(known) = self.cached_fractions().get() {
            return Ok(known.clone());
        }
        if self.is_field() {
            return Ok(self.clone());
        }
        if *self == Ring::integers() {
            return Ok(Ring::rationals());
        }
        self.require_global_order()?;
        let ground = match (self.ground(), self.characteristic()) {
            (Ground::Reals, _) => return Err(Error::unsupported("a field of fractions over RR or CC")),
            (_, p) if p.is_zero() => Ground::Rationals,
            (_, p) => Ground::Prime(p.to_u64().and_then(PrimeField::new).ok_or_else(|| {
                Error::invalid(format!("a ring of characteristic {p} has no field of fractions here"))
            })?),
        };
        let flat = self.flat().with_ground(ground);
        let basis = self.saturated_relations(&flat, control)?;
        let ring = Ring::new(Presentation {
            kind: Kind::Fraction(self.clone()),
            relations: Relations::of_basis(basis, 0),
            flat,
            scalars: 0,
            parameters: 0,
            ..self.presentation().clone()
        });
        Ok(self.cached_fractions().get_or_init(|| ring).clone())
    }

    /// A Gröbner basis of all the flat polynomials that are zero in this ring, over a ground field.
    pub(super) fn saturated_relations(&self, flat: &PolyRing, control: &Control) -> Result<Vec<Poly>> {
        let moved = self.relations().iter().map(|f| f.change_ground(flat)).collect::<Result<Vec<_>>>()?;
        let inverted = self.presentation().relations.leading_coefficients(self.flat(), control)?;
        saturated_basis(&moved, &inverted.change_ground(flat)?, control)
    }

    /// A copy of this ring that is taken to be a field. Dividing by a zero divisor in it is an error.
    pub fn declared_field(&self) -> Ring {
        self.ungraded_field(Kind::Field(self.clone()))
    }

    pub(super) fn ungraded_field(&self, kind: Kind) -> Ring {
        Ring::new(Presentation {
            kind,
            scalars: 0,
            degrees: Arc::new(vec![Vec::new(); self.flat().variables()]),
            degree_length: 0,
            heft: Some(Vec::new()),
            ..self.presentation().clone()
        })
    }
}

/// A Gröbner basis of `(generators) : f^∞`.
fn saturated_basis(generators: &[Poly], f: &Poly, control: &Control) -> Result<Vec<Poly>> {
    let flat = f.ring();
    if f.is_constant() {
        return Relations::complete(flat, generators, control);
    }
    let larger = flat.with_order(product_order(&Order::lex(1), flat.order()));
    let up = |g: &Poly| g.rename(&larger, |v| v + 1);
    let inverse = up(f).times(&larger.variable(0), control)? - larger.one();
    let all: Vec<Poly> = generators.iter().map(up).chain([inverse]).collect();
    let basis = Relations::complete(&larger, &all, control)?;
    Ok(basis.iter().filter(|g| g.degree_in(0) == 0).map(|g| g.rename(flat, |v| v - 1)).collect())
}

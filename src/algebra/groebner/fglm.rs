//! A change of order for a zero-dimensional ideal, by linear algebra in the quotient ring.
//!
//! Monomials are visited in the new order, and a monomial is a new lead if its normal form depends on
//! those of smaller ones. A prime predicts the dependencies; one exact echelon form confirms and gives them.
//! Reference: Faugère, Gianni, Lazard and Mora, *Efficient computation of zero-dimensional Gröbner bases
//! by change of ordering*, 1993.

use rustc_hash::FxHashMap;

use super::Basis;
use super::f4::{Domain, Rationals};
use super::meter::{Attempt, Meter};
use crate::algebra::Error;
use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::linalg::{Dense, add_multiple, word_primes};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Ground, Poly, PolyRing, Term};

/// The reduced basis in `target`. `standard` lists the standard monomials of `basis`, and is not empty.
pub fn convert(basis: &Basis, standard: &[Monomial], target: &PolyRing, meter: &Meter) -> Attempt<Vec<Poly>> {
    meter.spend((standard.len() as u64).pow(3))?;
    let positions = standard.iter().enumerate().map(|(i, monomial)| (monomial, i)).collect();
    let mut quotient = Quotient { basis, standard, positions, tables: FxHashMap::default(), meter };
    let own = if let Ground::Prime(field) = target.ground() { Some(field) } else { None };
    for field in own.into_iter().chain(word_primes().filter(|_| own.is_none())) {
        let visits = quotient.walk(target, field)?;
        if let Some(elements) = relations(&visits, target, meter)? {
            return Ok(elements);
        }
    }
    Err(Error::unsupported("a change of order for which no prime serves").into())
}

struct Visit {
    monomial: Monomial,
    /// A denominator, and then the numerators of the normal form.
    form: Vec<Int>,
    is_standard: bool,
}

/// Multiplication by one variable: a denominator, and the numerators of the image of each monomial.
type Table = (Int, Vec<Vec<(usize, Int)>>);

struct Quotient<'a> {
    basis: &'a Basis,
    standard: &'a [Monomial],
    positions: FxHashMap<&'a Monomial, usize>,
    tables: FxHashMap<usize, Table>,
    meter: &'a Meter<'a>,
}

impl Quotient<'_> {
    fn table(&self, variable: usize) -> Attempt<Table> {
        let (ring, factor) = (self.basis.ring(), Monomial::variable(variable));
        let products: Result<Vec<Poly>, Error> =
            self.standard.iter().map(|monomial| Ok(ring.monomial(monomial.times(&factor)?))).collect();
        let forms = self.basis.reduce_all(&products?, self.meter.control)?;
        let denominator = Rat::content(forms.iter().flat_map(Poly::coefficients)).denominator().clone();
        let unit = Rat::from_coprime(Int::ONE, denominator.clone());
        let entry = |term: &Term| (self.positions[&term.monomial], term.coefficient.over_content(&unit));
        Ok((denominator, forms.iter().map(|f| f.terms().iter().map(entry).collect()).collect()))
    }

    fn times(&mut self, form: &[Int], variable: usize) -> Attempt<Vec<Int>> {
        if !self.tables.contains_key(&variable) {
            self.tables.insert(variable, self.table(variable)?);
        }
        let (denominator, images) = &self.tables[&variable];
        let mut product = vec![Int::ZERO; form.len()];
        product[0] = &form[0] * denominator;
        for (factor, image) in form[1..].iter().zip(images).filter(|entry| !entry.0.is_zero()) {
            self.meter.spend(image.len() as u64 * Rationals.cost(factor, denominator))?;
            image.iter().for_each(|(i, value)| Rationals.add_product(&mut product[1 + i], factor, value));
        }
        match self.basis.ring().ground() {
            Ground::Prime(field) => product.iter_mut().for_each(|value| *value = field.of_int(value).into()),
            _ => Rationals.normalise(&mut product),
        }
        Ok(product)
    }

    /// The new standard monomials and leads, in increasing order, as they are modulo the prime.
    fn walk(&mut self, target: &PolyRing, field: PrimeField) -> Attempt<Vec<Visit>> {
        let mut one = vec![Int::ZERO; 1 + self.standard.len()];
        (one[0], one[1 + self.positions[&Monomial::one()]]) = (Int::ONE, Int::ONE);
        let (mut visits, mut pivots) = (Vec::<Visit>::new(), Vec::<(usize, Vec<u64>)>::new());
        // The monomials that are still to come, the least last, each with a visit and a variable that give it.
        let mut queue = Vec::<(Monomial, usize, usize)>::new();
        let (mut monomial, mut form) = (Monomial::one(), one);
        loop {
            self.meter.control.check()?;
            let mut row: Vec<u64> = form[1..].iter().map(|value| field.of_int(value)).collect();
            for (column, pivot) in &pivots {
                let factor = field.neg(row[*column]);
                add_multiple(field, &mut row[*column..], &pivot[*column..], factor);
            }
            let column = row.iter().position(|&value| value != 0);
            if let Some(column) = column {
                field.normalise(&mut row[column..]);
                pivots.push((column, row));
                for variable in 0..target.variables() {
                    let multiple = monomial.times(&Monomial::variable(variable))?;
                    if let Err(place) =
                        queue.binary_search_by(|entry| target.order().compare(&multiple, &entry.0))
                    {
                        queue.insert(place, (multiple, visits.len(), variable));
                    }
                }
            }
            visits.push(Visit { monomial, form, is_standard: column.is_some() });
            let is_open =
                |m: &Monomial| visits.iter().all(|visit| visit.is_standard || !visit.monomial.divides(m));
            let Some((next, parent, variable)) =
                std::iter::from_fn(|| queue.pop()).find(|entry| is_open(&entry.0))
            else {
                return Ok(visits);
            };
            (monomial, form) = (next, self.times(&visits[parent].form, variable)?);
        }
    }
}

/// Each lead less its expression in smaller standard monomials; `None` if the prime was misleading.
fn relations(visits: &[Visit], target: &PolyRing, meter: &Meter) -> Attempt<Option<Vec<Poly>>> {
    let ground = target.ground();
    let forms = Dense::from_fn(visits[0].form.len() - 1, visits.len(), |i, j| {
        Rat::from(visits[j].form[1 + i].clone())
    });
    let echelon = forms.echelon(ground, meter.control)?;
    if !echelon.pivots.iter().copied().eq((0..visits.len()).filter(|&j| visits[j].is_standard)) {
        return Ok(None);
    }
    let relation = |(j, lead): (usize, &Visit)| {
        let tail = echelon.pivots.iter().enumerate().map(|(i, &pivot)| {
            let scale = Rat::new(-&visits[pivot].form[0], lead.form[0].clone());
            Term {
                coefficient: ground.mul(&echelon.rows[(i, j)], &scale),
                monomial: visits[pivot].monomial.clone(),
            }
        });
        Poly::from_terms(
            target,
            tail.chain([Term { coefficient: Rat::ONE, monomial: lead.monomial.clone() }]).collect(),
        )
    };
    Ok(Some(visits.iter().enumerate().filter(|entry| !entry.1.is_standard).map(relation).collect()))
}

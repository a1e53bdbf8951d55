//! Polynomials of a prime ideal that are visibly non-negative.
//!
//! A sum of non-negative products that lies in the ideal forces each product to vanish on its variety. If
//! one of them cannot vanish, the variety has no distribution at all. Within one degree such a sum is a
//! non-negative dependence among normal forms, so exact linear programming finds it.

use itertools::{Either, Itertools};
use rustc_hash::FxHashMap;

use super::super::{Couple, Statement, Variables};
use super::space::{Model, Space, entries};
use crate::algebra::arith::Rat;
use crate::algebra::ideal::Ideal;
use crate::algebra::lp::{Column, feasible_point};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::Poly;
use crate::algebra::{Error, Result};

/// A degree with more products than this is passed over, and so is a linear program with more rows.
const MOST_PRODUCTS: usize = 4000;
const MOST_ROWS: usize = 600;
/// The search ends after this many products in all.
const EFFORT: usize = 20_000;

/// A polynomial that is non-negative on a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Factor {
    Cell(usize),
    /// The sum of all cells.
    Total,
    PrincipalMinor(Variables),
    /// The square of the minor whose vanishing is this couple.
    Square(Couple),
}

/// Positive multiples of products, whose sum lies in an ideal.
#[derive(Clone, Debug)]
pub struct Certificate(pub Vec<(Rat, Vec<Factor>)>);

impl Factor {
    /// Whether the factor is never zero on the space.
    pub fn is_strict(self, space: &Space) -> bool {
        match self {
            Factor::Cell(_) => !space.has_boundary(),
            Factor::Total | Factor::PrincipalMinor(_) => true,
            Factor::Square(_) => false,
        }
    }

    /// The polynomial of which the factor is the first or second power.
    fn base(self, model: &Model) -> Result<Poly> {
        let ring = &model.ring;
        Ok(match self {
            Factor::Cell(cell) => ring.variable(cell),
            Factor::Total => ring.sum((0..ring.variables()).map(|cell| ring.variable(cell))),
            Factor::PrincipalMinor(set) => model.source.principal_minor(set)?,
            Factor::Square(couple) => ring.sum(model.equations([couple.into()])?),
        })
    }

    fn polynomial(self, model: &Model) -> Result<Poly> {
        self.base(model)?.pow(if matches!(self, Factor::Square(_)) { 2 } else { 1 }, model.control)
    }

    /// Half the degree in each variable, where the entry `(i, j)` has degree 1 in `i` and in `j`.
    fn half_degree(self, v: usize) -> u32 {
        match self {
            Factor::PrincipalMinor(set) => set.contains(v).into(),
            Factor::Square(c) => u32::from(v == c.u || v == c.v) + 2 * u32::from(c.given.contains(v)),
            Factor::Cell(_) | Factor::Total => 0,
        }
    }
}

impl Certificate {
    /// Whether the sum is positive on the whole space.
    pub fn is_strict(&self, space: &Space) -> bool {
        self.0.iter().any(|(_, product)| product.iter().all(|factor| factor.is_strict(space)))
    }

    /// Polynomials that vanish wherever the sum does: for each product, that of its factors that can.
    pub(super) fn consequences(&self, model: &Model) -> Result<Vec<Poly>> {
        let vanishing = |product: &[Factor]| {
            let weak = product.iter().unique().filter(|factor| !factor.is_strict(&model.space));
            let bases: Vec<Poly> = weak.map(|factor| factor.base(model)).try_collect()?;
            model.ring.product(&bases, model.control)
        };
        self.0.iter().map(|(_, product)| vanishing(product)).collect()
    }

    /// Expands the sum afresh, and insists that it lies in the ideal.
    fn verified(self, model: &Model, prime: &Ideal) -> Result<Self> {
        let mut sum = model.ring.zero();
        for (coefficient, product) in &self.0 {
            let factors: Vec<Poly> = product.iter().map(|factor| factor.polynomial(model)).try_collect()?;
            sum += model.ring.product(&factors, model.control)?.scale(coefficient);
        }
        if self.0.iter().all(|(c, _)| c.is_positive()) && prime.contains(&sum, model.control)? {
            Ok(self)
        } else {
            Err(Error::invalid("internal error: a certificate of positivity failed its check"))
        }
    }
}

/// A certificate that needs no search: a positive factor in the ideal, or a generator of one sign.
pub(super) fn evident(model: &Model, prime: &Ideal) -> Result<Option<Certificate>> {
    for factor in
        factors(model).into_iter().chain([Factor::Total].into_iter().filter(|_| model.space.has_boundary()))
    {
        if factor.is_strict(&model.space) && prime.contains(&factor.polynomial(model)?, model.control)? {
            return Ok(Some(Certificate(vec![(Rat::ONE, vec![factor])])));
        }
    }
    if matches!(model.space, Space::Covariances(_)) {
        return Ok(None);
    }
    let cells = |m: &Monomial| {
        m.powers().flat_map(|(x, e)| std::iter::repeat_n(Factor::Cell(x), e as usize)).collect()
    };
    for f in prime.generators().iter().map(Poly::primitive).filter(|f| f.coefficients().all(Rat::is_positive))
    {
        if let Some(leader) = f.leading_monomial()
            && !prime.contains(&model.ring.monomial(leader.clone()), model.control)?
        {
            let terms = f.terms().iter().map(|term| (term.coefficient.clone(), cells(&term.monomial)));
            return Certificate(terms.collect()).verified(model, prime).map(Some);
        }
    }
    Ok(None)
}

/// A certificate none of whose products lies in the prime, so that its consequences cut the variety down.
pub(super) fn by_linear_programming(model: &Model, prime: &Ideal) -> Result<Option<Certificate>> {
    let mut forms = FxHashMap::default();
    let mut usable = Vec::new();
    for factor in factors(model) {
        let form = prime.reduce(&factor.polynomial(model)?, model.control)?;
        if !form.is_zero() {
            forms.insert(factor, form);
            usable.push(factor);
        }
    }
    let families = match model.space {
        Space::Tables { .. } => Either::Left((1..=4).map(|degree| {
            usable.iter().copied().combinations_with_replacement(degree).take(MOST_PRODUCTS + 1).collect_vec()
        })),
        Space::Covariances(n) => Either::Right(half_degrees(n, prime).into_iter().map(|mut degree| {
            let mut products = Vec::new();
            products_of_degree(&usable, &mut degree, &mut Vec::new(), &mut products);
            products
        })),
    };
    let mut work = 0;
    for products in families.filter(|products| products.len() <= MOST_PRODUCTS) {
        let expand = |product: &Vec<Factor>| {
            prime.reduce(
                &model.ring.product(product.iter().map(|factor| &forms[factor]), model.control)?,
                model.control,
            )
        };
        let normal_forms: Vec<Poly> = products.iter().map(expand).try_collect()?;
        if let Some(certificate) = dependence(model, &products, &normal_forms)? {
            return certificate.verified(model, prime).map(Some);
        }
        work += products.len();
        if work > EFFORT {
            break;
        }
    }
    Ok(None)
}

fn factors(model: &Model) -> Vec<Factor> {
    match model.space {
        Space::Tables { .. } => (0..model.ring.variables()).map(Factor::Cell).collect(),
        Space::Covariances(n) => {
            let sets = Variables::first(n).subsets().filter(|set| (1..=5).contains(&set.len()));
            let couples = Couple::all(n).filter(|&couple| Statement::from(couple).variables().len() <= 4);
            let minors = sets.sorted_by_key(|set| set.len()).map(Factor::PrincipalMinor);
            minors.chain(couples.sorted_by_key(|couple| couple.given.len()).map(Factor::Square)).collect()
        }
    }
}

/// The degrees worth trying, least first: those of the generators and of their squares, and a little more.
fn half_degrees(n: usize, prime: &Ideal) -> Vec<Vec<u32>> {
    let mut degrees = Vec::new();
    for leader in prime.generators().iter().filter_map(Poly::leading_monomial) {
        let mut degree = vec![0; n];
        for ((i, j), exponent) in entries(n).zip(leader.exponents(n * (n + 1) / 2)) {
            degree[i] += exponent;
            degree[j] += exponent;
        }
        for base in [degree.iter().map(|d| d.div_ceil(2)).collect_vec(), degree] {
            degrees.extend((0..=n).map(|v| (0..n).map(|i| base[i] + u32::from(i == v)).collect_vec()));
        }
    }
    degrees.into_iter().unique().sorted_by_key(|degree| degree.iter().sum::<u32>()).collect()
}

/// Extends `product` in every way by factors whose half degrees add up to `rest`, up to the limit.
fn products_of_degree(
    factors: &[Factor],
    rest: &mut [u32],
    product: &mut Vec<Factor>,
    all: &mut Vec<Vec<Factor>>,
) {
    if rest.iter().all(|&d| d == 0) {
        return all.push(product.clone());
    }
    // Later factors come first, so that what is left can always be made up from diagonal entries.
    for (i, &factor) in factors.iter().enumerate() {
        if all.len() <= MOST_PRODUCTS && rest.iter().enumerate().all(|(v, &d)| factor.half_degree(v) <= d) {
            rest.iter_mut().enumerate().for_each(|(v, d)| *d -= factor.half_degree(v));
            product.push(factor);
            products_of_degree(&factors[..=i], rest, product, all);
            product.pop();
            rest.iter_mut().enumerate().for_each(|(v, d)| *d += factor.half_degree(v));
        }
    }
}

/// A non-negative combination of the normal forms that is zero; a strict one, if there is one.
fn dependence(model: &Model, products: &[Vec<Factor>], forms: &[Poly]) -> Result<Option<Certificate>> {
    // A product with a monomial that no other can cancel is of no use.
    let mut live = (0..forms.len()).collect_vec();
    let mut signs: FxHashMap<&Monomial, [bool; 2]> = FxHashMap::default();
    loop {
        model.control.check()?;
        signs.clear();
        for term in live.iter().flat_map(|&j| forms[j].terms()) {
            signs.entry(&term.monomial).or_default()[usize::from(term.coefficient.is_positive())] = true;
        }
        let before = live.len();
        live.retain(|&j| forms[j].monomials().all(|monomial| signs[monomial] == [true; 2]));
        if live.len() == before {
            break;
        }
    }
    if live.is_empty() || signs.len() > MOST_ROWS {
        return Ok(None);
    }
    let rows: FxHashMap<&Monomial, usize> =
        live.iter().flat_map(|&j| forms[j].monomials()).unique().zip(1..).collect();
    let right = (0..=rows.len()).map(|row| Rat::from(i64::from(row == 0))).collect_vec();
    let strict =
        products.iter().map(|product| product.iter().all(|f| f.is_strict(&model.space))).collect_vec();
    let mut best = None;
    // Row 0 asks for weight on some product, and then for weight on a strict one.
    for must_be_strict in [false, true] {
        let column = |&j: &usize| -> Column {
            let weight = (strict[j] || !must_be_strict).then_some((0, Rat::ONE));
            weight
                .into_iter()
                .chain(forms[j].terms().iter().map(|t| (rows[&t.monomial], t.coefficient.clone())))
                .collect()
        };
        let Some(weights) = feasible_point(&live.iter().map(column).collect_vec(), &right, model.control)?
        else {
            break;
        };
        let content = Rat::content(&weights);
        let terms = weights.iter().zip(&live).filter(|(weight, _)| !weight.is_zero());
        let certificate =
            Certificate(terms.map(|(weight, &j)| (weight / &content, products[j].clone())).collect());
        if best.insert(certificate).is_strict(&model.space) {
            break;
        }
    }
    Ok(best)
}

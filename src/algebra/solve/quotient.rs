//! Multiplication by a linear form `t` on a quotient ring of finite dimension over QQ.
//!
//! Modulo a prime, the values of a random linear functional on `t^k` and on `x_i t^k` give the minimal
//! polynomial `f` of `t` and, if `t` generates the ring, each `x_i f'(t)` as a polynomial in `t`.
//! Reference: Bostan, Salvy and Schost, *Fast algorithms for zero-dimensional polynomial systems using
//! duality* (2003).

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::algebra::Result;
use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::factor::univariate::{Univariate, trimmed};
use crate::algebra::groebner::Basis;
use crate::algebra::linalg::{Residues, add_multiple, dot};
use crate::algebra::monomial::Monomial;
use crate::algebra::poly::{Poly, Term};
use crate::control::Control;

/// A normal form: its content, and the integer coefficients of the standard monomials that occur.
struct Row {
    content: Rat,
    entries: Vec<(usize, Int)>,
}

pub struct Multiplication<'a> {
    basis: &'a Basis,
    /// The standard monomials, of which 1 is the first.
    monomials: &'a [Monomial],
    /// `t` times each of them, and then the variables.
    rows: Vec<Row>,
}

/// The monic minimal polynomial, and the numerators if it is square-free and of full degree.
pub struct Image {
    pub minimal: Vec<u64>,
    pub is_square_free: bool,
    numerators: Vec<Vec<u64>>,
}

impl<'a> Multiplication<'a> {
    pub fn new(basis: &'a Basis, monomials: &'a [Monomial], form: &Poly, control: &Control) -> Result<Self> {
        let ring = basis.ring();
        let variables = (0..ring.variables()).map(|v| Ok(ring.variable(v)));
        let products: Vec<Poly> =
            monomials.iter().map(|m| form.times_term(&Rat::ONE, m)).chain(variables).try_collect()?;
        let places: FxHashMap<&Monomial, usize> = monomials.iter().zip(0..).collect();
        let row = |f: &Poly| {
            let content = Rat::content(f.coefficients());
            let entry = |term: &Term| (places[&term.monomial], term.coefficient.over_content(&content));
            Row { entries: f.terms().iter().map(entry).collect(), content }
        };
        Ok(Multiplication {
            basis,
            monomials,
            rows: basis.reduce_all(&products, control)?.iter().map(row).collect(),
        })
    }

    /// The normal form of a polynomial in `t`.
    pub fn evaluate(&self, polynomial: &[Rat], control: &Control) -> Result<Poly> {
        let mut value = vec![Rat::ZERO; self.monomials.len()];
        for c in polynomial.iter().rev() {
            let weights = self.rows.iter().zip(value).map(|(row, x)| x * &row.content).collect_vec();
            let (content, mut sums) = (Rat::content(&weights), vec![Int::ZERO; weights.len()]);
            for (row, weight) in self.rows.iter().zip(weights).filter(|(_, weight)| !weight.is_zero()) {
                control.check()?;
                let weight = weight.over_content(&content);
                row.entries.iter().for_each(|(j, entry)| sums[*j] += &weight * entry);
            }
            value = sums.into_iter().map(|sum| Rat::from(sum) * &content).collect();
            value[0] += c;
        }
        let terms = value
            .into_iter()
            .zip(self.monomials)
            .map(|(coefficient, m)| Term { coefficient, monomial: m.clone() });
        Ok(Poly::from_terms(self.basis.ring(), terms.collect()))
    }

    /// `None` if the prime divides a denominator.
    pub fn image(&self, field: PrimeField, control: &Control) -> Result<Option<Image>> {
        let reduce = |row: &Row| {
            let content = field.of_rat(&row.content)?;
            Some(row.entries.iter().map(|(j, c)| (*j, field.mul(content, field.of_int(c)))).collect_vec())
        };
        let Some(rows) = self.rows.iter().map(reduce).collect::<Option<Vec<_>>>() else { return Ok(None) };
        let (dimension, mut rng) = (self.monomials.len(), fastrand::Rng::with_seed(field.characteristic()));
        let mut functional = (0..dimension).map(|_| rng.u64(..field.characteristic())).collect_vec();
        let (mut powers, mut multiples) = (Vec::new(), vec![Vec::new(); rows.len() - dimension]);
        for _ in 0..2 * dimension {
            control.check()?;
            powers.push(functional[0]);
            functional =
                rows.iter().map(|row| dot(field, row.iter().map(|&(j, c)| (c, functional[j])))).collect();
            multiples
                .iter_mut()
                .zip(&functional[dimension..])
                .for_each(|(values, &value)| values.push(value));
        }

        let (ring, minimal) = (Univariate::new(&field, control), shortest_recurrence(field, &powers));
        let (is_square_free, mut numerators) = (ring.is_separable(&minimal)?, Vec::new());
        // The polynomial part of `f(t)` times the sum of the `values[k] / t^(k+1)`.
        let numerator = |values: &[u64]| {
            let coefficient = |k: usize| dot(field, minimal[k..].iter().copied().zip(values.iter().copied()));
            trimmed((1..minimal.len()).map(coefficient).collect())
        };
        if is_square_free
            && minimal.len() > dimension
            && let Some(inverse) = ring.inverse_mod(&numerator(&powers), &minimal)?
        {
            let scale = ring.mul_mod(&inverse, &ring.derivative(&minimal), &minimal)?;
            for values in &multiples {
                numerators.push(ring.mul_mod(&numerator(values), &scale, &minimal)?);
                numerators.last_mut().into_iter().for_each(|g| g.resize(dimension, 0));
            }
        }
        Ok(Some(Image { minimal, is_square_free, numerators }))
    }

    /// Lifts the minimal polynomial and the numerators from images shaped like `first`, until `accept` proves
    /// them. `None` if `first` is shown to be unlucky, or the fractions settle and are refused.
    pub fn lift<T>(
        &self,
        first: &Image,
        primes: &mut impl Iterator<Item = PrimeField>,
        accept: impl Fn(&[Rat], &[Rat]) -> Result<Option<T>>,
        control: &Control,
    ) -> Result<Option<T>> {
        let flat = |image: &Image| [image.minimal.clone(), image.numerators.concat()].concat();
        let (length, mut refused, mut used) = (flat(first).len(), None, 0);
        let mut residues = Residues::new(length);
        loop {
            let batch = primes.by_ref().take(1 + used / 4).collect_vec();
            used += batch.len();
            control.progress(|| format!("solving: {used} primes"));
            let images: Result<Vec<_>> = batch.par_iter().map(|&field| self.image(field, control)).collect();
            for (field, image) in
                batch.into_iter().zip(images?).filter_map(|(field, image)| Some((field, image?)))
            {
                control.check()?;
                if image.minimal.len() > first.minimal.len()
                    || image.is_square_free
                        && !first.is_square_free
                        && image.minimal.len() == first.minimal.len()
                {
                    return Ok(None);
                } else if image.minimal.len() == first.minimal.len()
                    && image.numerators.len() == first.numerators.len()
                {
                    residues.push(field, &flat(&image));
                }
            }
            let Some(fractions) = residues.rationals().filter(|_| !residues.modulus().is_one()) else {
                continue;
            };
            if refused.as_ref() == Some(&fractions) {
                return Ok(None);
            }
            let (minimal, numerators) = fractions.split_at(first.minimal.len());
            if let Some(proven) = accept(minimal, numerators)? {
                return Ok(Some(proven));
            }
            refused = Some(fractions);
        }
    }
}

/// The monic characteristic polynomial of the shortest linear recurrence (Berlekamp and Massey).
fn shortest_recurrence(field: PrimeField, sequence: &[u64]) -> Vec<u64> {
    let (mut current, mut previous, mut previous_error, mut gap) = (vec![1], vec![1], 1, 0);
    for k in 0..sequence.len() {
        gap += 1;
        let error = dot(field, current.iter().copied().zip(sequence[..=k].iter().rev().copied()));
        if error != 0 {
            let before = current.clone();
            current.resize(current.len().max(gap + previous.len()), 0);
            add_multiple(
                field,
                &mut current[gap..],
                &previous,
                field.neg(field.mul(error, field.inverse(previous_error))),
            );
            if current.len() > before.len() {
                (previous, previous_error, gap) = (before, error, 0);
            }
        }
    }
    current.reverse();
    current
}

//! Products and powers of polynomials.
//!
//! Small products are sorted and merged. Larger ones run on packed exponents and integer coefficients,
//! in 128 bits when a bound allows it: dense ones slice by slice in an array that fits the cache, sparse
//! ones in a hash table.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::packing::Packing;
use super::{Ground, Poly, PolyRing, Term};
use crate::algebra::arith::{Int, Rat};
use crate::algebra::monomial::{MAX_EXPONENT, Monomial, monomial_count};
use crate::algebra::{Error, Result};
use crate::control::Control;

/// Up to this many pairs of terms, packing costs more than it saves.
const SMALL_PRODUCT: usize = 48;
/// The most cells in a slice of a dense product.
const SLICE_CELLS: u128 = 4096;
/// From this many pairs of terms on, the slices of a dense product are shared among threads.
const PARALLEL_PRODUCT: usize = 1 << 22;

impl Poly {
    pub fn times_term(&self, coefficient: &Rat, monomial: &Monomial) -> Result<Poly> {
        let mut terms = Vec::with_capacity(self.size());
        for term in self.terms() {
            let coefficient = self.ground().mul(&term.coefficient, coefficient);
            if !coefficient.is_zero() {
                terms.push(Term { coefficient, monomial: term.monomial.times(monomial)? });
            }
        }
        Ok(Poly::from_sorted_terms(self.ring(), terms))
    }

    pub fn times(&self, other: &Poly, control: &Control) -> Result<Poly> {
        debug_assert!(self.ring() == other.ring());
        let (short, long) = if self.size() <= other.size() { (self, other) } else { (other, self) };
        if let [term] = short.terms() {
            return long.times_term(&term.coefficient, &term.monomial);
        }
        if short.size() > 2 && short.size() * long.size() > SMALL_PRODUCT {
            let bounds: Vec<u32> =
                std::iter::zip(short.degrees(), long.degrees()).map(|(a, b)| a + b).collect();
            if bounds.iter().any(|&bound| bound > MAX_EXPONENT) {
                return Err(Error::ExponentOverflow);
            }
            if let Some(packing) = Packing::new(&bounds) {
                return packed_product(short, long, &packing, control);
            }
        }
        merged_product(short.terms(), long, control)
    }

    /// The power, refused at once if it could not fit in memory.
    pub fn pow(&self, exponent: u64, control: &Control) -> Result<Poly> {
        if exponent == 0 || self.is_constant() {
            return Ok(self.ring().constant(self.ground().pow(
                &self.leading_coefficient(),
                exponent,
                control,
            )?));
        }
        let small = u32::try_from(exponent).map_err(|_| Error::ExponentOverflow)?;
        if let [term] = self.terms() {
            let monomial = term.monomial.pow(small)?;
            return Ok(self.ring().term(self.ground().pow(&term.coefficient, exponent, control)?, monomial));
        }
        let p = self.ground().characteristic();
        if p != 0 && exponent >= p {
            // The p-th power only multiplies exponents by p.
            let root = self.pow(exponent / p, control)?.into_terms().into_iter();
            let terms = root.map(|term| Ok(Term { monomial: term.monomial.pow(p as u32)?, ..term }));
            let frobenius = Poly::from_sorted_terms(self.ring(), terms.collect::<Result<_>>()?);
            return frobenius.times(&self.pow(exponent % p, control)?, control);
        }
        control.reserve(self.bytes_of_power(exponent as f64), "this power")?;
        if let [a, b] = self.terms()
            && self.ground() != Ground::Reals
        {
            return self.ring().power_of_binomial(a, b, small, control);
        }
        // For sparse polynomials, repeated multiplication beats squaring (Fateman, 1974).
        (1..exponent).try_fold(self.clone(), |power, _| power.times(self, control))
    }

    fn bytes_of_power(&self, exponent: f64) -> f64 {
        let in_box: f64 = self.degrees().iter().map(|&d| f64::from(d) * exponent + 1.0).product();
        let in_simplex = monomial_count(self.support().len() + 1, self.degree() as f64 * exponent);
        let height = self.coefficients().map(|c| c.numerator().bits() + c.denominator().bits() - 2).max();
        let bits = match self.ground() {
            Ground::Prime(_) => 0.0,
            _ => exponent * (height.unwrap_or(0) as f64 + (self.size() as f64).log2()),
        };
        monomial_count(self.size(), exponent).min(in_box).min(in_simplex)
            * (size_of::<Term>() as f64 + bits / 8.0)
    }
}

impl PolyRing {
    pub fn product<'a>(
        &self,
        factors: impl IntoIterator<Item = &'a Poly>,
        control: &Control,
    ) -> Result<Poly> {
        factors.into_iter().try_fold(self.one(), |product, factor| product.times(factor, control))
    }

    /// The binomial theorem, for `a > b` and an exponent below the characteristic unless that is 0.
    fn power_of_binomial(&self, a: &Term, b: &Term, exponent: u32, control: &Control) -> Result<Poly> {
        let field = if self.ground() == Ground::Integers { Ground::Rationals } else { self.ground() };
        let ratio = field.mul(&b.coefficient, &field.inverse(&a.coefficient)?);
        let (mut coefficient, mut terms) = (field.pow(&a.coefficient, exponent.into(), control)?, Vec::new());
        for k in 0..=exponent {
            control.check()?;
            let monomial = a.monomial.pow(exponent - k)?.times(&b.monomial.pow(k)?)?;
            terms.push(Term { coefficient: coefficient.clone(), monomial });
            if k < exponent {
                let step = field.mul(&field.integer(exponent - k), &field.inverse(&field.integer(k + 1))?);
                coefficient = field.mul(&coefficient, &field.mul(&step, &ratio));
            }
        }
        Ok(Poly::from_sorted_terms(self, terms))
    }
}

fn merged_product(terms: &[Term], f: &Poly, control: &Control) -> Result<Poly> {
    control.check()?;
    match terms {
        [] => Ok(f.ring().zero()),
        [term] => f.times_term(&term.coefficient, &term.monomial),
        _ => {
            let (high, low) = terms.split_at(terms.len() / 2);
            Ok(f.ring().sum([merged_product(high, f, control)?, merged_product(low, f, control)?]))
        }
    }
}

/// A sum of products of two coefficients.
trait Accumulator: Clone + Default + PartialEq + Into<Int> + Send {
    type Factor: Clone + Sync;
    fn add_product(&mut self, a: &Self::Factor, b: &Self::Factor);
}

impl Accumulator for i128 {
    type Factor = i64;
    #[inline]
    fn add_product(&mut self, a: &i64, b: &i64) {
        *self += i128::from(*a) * i128::from(*b);
    }
}

impl Accumulator for Int {
    type Factor = Int;
    fn add_product(&mut self, a: &Int, b: &Int) {
        *self += a * b;
    }
}

fn packed_product(f: &Poly, g: &Poly, packing: &Packing, control: &Control) -> Result<Poly> {
    let contents = [f, g].map(|h| Rat::content(h.coefficients()));
    let integers =
        [0, 1].map(|i| [f, g][i].coefficients().map(|c| c.over_content(&contents[i])).collect::<Vec<_>>());
    let keys = [f, g].map(|h| packing.keys(h));
    let bits = integers.each_ref().map(|side| side.iter().map(Int::bits).max().unwrap_or(0));
    let mut sums = if bits[0].max(bits[1]) < 64 && bits[0] + bits[1] + u64::from(f.size().ilog2()) < 126 {
        let words = integers.map(|side| side.iter().filter_map(Int::to_i64).collect());
        convolve::<i128>(&keys, &words, packing, control)?
    } else {
        convolve::<Int>(&keys, &integers, packing, control)?
    };
    let content = &contents[0] * &contents[1];
    sums.sort_unstable_by_key(|(key, _)| *key);
    let term = |(key, sum)| Term {
        coefficient: f.ground().normalise(Rat::from(sum) * &content),
        monomial: packing.unpack(key),
    };
    let mut terms: Vec<Term> = sums.into_iter().map(term).collect();
    if let Some(weights) = f.ring().order().grevlex_weights() {
        // Only the degrees are out of order, and sorting by those is much cheaper than comparing monomials.
        terms.sort_by_cached_key(|term| Reverse(term.monomial.weighted_degree(weights)));
    }
    Ok(Poly::from_terms(f.ring(), terms))
}

fn convolve<A: Accumulator>(
    keys: &[Vec<u128>; 2],
    factors: &[Vec<A::Factor>; 2],
    packing: &Packing,
    control: &Control,
) -> Result<Vec<(u128, Int)>> {
    let pairs = keys[0].len() * keys[1].len();
    if packing.range <= 2 * pairs as u128 {
        return convolve_dense::<A>(keys, factors, packing.cut(SLICE_CELLS), control);
    }
    let mut sums = FxHashMap::<u128, A>::default();
    for (i, a) in keys[0].iter().zip(&factors[0]) {
        control.check()?;
        for (j, b) in keys[1].iter().zip(&factors[1]) {
            sums.entry(i + j).or_default().add_product(a, b);
        }
    }
    Ok(sums.into_iter().map(|(key, sum)| (key, sum.into())).collect())
}

/// Groups terms by `key / cells`, each with its place in that slice.
fn slices<F: Clone>(keys: &[u128], factors: &[F], cells: u128) -> BTreeMap<u128, Vec<(usize, F)>> {
    let mut slices = BTreeMap::<u128, Vec<(usize, F)>>::new();
    for (key, factor) in keys.iter().zip(factors) {
        slices.entry(key / cells).or_default().push(((key % cells) as usize, factor.clone()));
    }
    slices
}

fn convolve_dense<A: Accumulator>(
    keys: &[Vec<u128>; 2],
    factors: &[Vec<A::Factor>; 2],
    cells: u128,
    control: &Control,
) -> Result<Vec<(u128, Int)>> {
    let [left, right] = [0, 1].map(|i| slices(&keys[i], &factors[i], cells));
    let mut targets = rustc_hash::FxHashSet::default();
    for i in left.keys() {
        control.check()?;
        targets.extend(right.keys().map(|j| i + j));
    }
    let slice_of_product = |&target: &u128| -> Result<Vec<(u128, Int)>> {
        let mut sums = vec![A::default(); cells as usize];
        for (ours, theirs) in
            left.range(..=target).filter_map(|(i, ours)| Some((ours, right.get(&(target - i))?)))
        {
            control.check()?;
            let (short, long) = if ours.len() <= theirs.len() { (ours, theirs) } else { (theirs, ours) };
            for (start, a) in short {
                let sums = &mut sums[*start..];
                long.iter().for_each(|(place, b)| sums[*place].add_product(a, b));
            }
        }
        let nonzero = sums.into_iter().zip(target * cells..).filter(|(sum, _)| *sum != A::default());
        Ok(nonzero.map(|(sum, key)| (key, sum.into())).collect())
    };
    let parts: Result<Vec<_>> = if keys[0].len() * keys[1].len() >= PARALLEL_PRODUCT {
        targets.par_iter().map(slice_of_product).collect()
    } else {
        targets.iter().map(slice_of_product).collect()
    };
    Ok(parts?.concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::arith::PrimeField;

    #[test]
    fn packed_products_agree_with_merging_and_divide_back() -> Result<()> {
        let (control, mut rng) = (Control::unlimited(), fastrand::Rng::with_seed(4));
        let grounds =
            [Ground::Integers, Ground::Rationals].into_iter().chain(PrimeField::new(101).map(Ground::Prime));
        for (ground, variables, degree) in itertools::iproduct!(grounds, [1, 3, 9, 90], [3, 12]) {
            let ring = PolyRing::grevlex(ground, variables);
            let large = ground.integer(Int::new(3).pow(rng.u32(..60)));
            let f = ring.random(40, degree, &mut rng) + ring.constant(large);
            let g = ring.random(30, degree, &mut rng).monic();
            let binomial = Poly::from_terms(&ring, g.terms().iter().rev().take(2).cloned().collect());
            assert_eq!(binomial.pow(7, &control)?, ring.product([&binomial; 7], &control)?);
            let product = f.times(&g, &control)?;
            assert_eq!(product, merged_product(f.terms(), &g, &control)?);
            assert_eq!(product.divide_exact(&g, &control)?, Some(f));
            assert_eq!((product + ring.one()).divide_exact(&g, &control)?, None);
        }
        Ok(())
    }
}

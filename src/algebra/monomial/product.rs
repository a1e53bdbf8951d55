//! Monomials as sparse products of powers, so that their size does not depend on the ring's.

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;
use smallvec::SmallVec;

use crate::algebra::{Error, Result};

/// The largest exponent of a variable.
pub const MAX_EXPONENT: u32 = i32::MAX as u32;

/// A variable, by its index, with a positive exponent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Power {
    pub variable: u32,
    pub exponent: u32,
}

/// A product of powers of increasing variables. `Ord` is the lexicographic order; a ring has its own.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Monomial(SmallVec<[Power; 4]>);

impl Clone for Monomial {
    #[inline]
    fn clone(&self) -> Self {
        Monomial(SmallVec::from_slice(&self.0))
    }
}

impl Monomial {
    pub fn one() -> Self {
        Monomial::default()
    }

    pub fn variable(variable: usize) -> Self {
        Monomial::power(variable, 1)
    }

    pub fn power(variable: usize, exponent: u32) -> Self {
        Monomial::from_sorted([(variable, exponent)])
    }

    /// From the exponent of each variable in turn, none above [`MAX_EXPONENT`].
    pub fn from_exponents(exponents: impl IntoIterator<Item = u32>) -> Self {
        Monomial::from_sorted(exponents.into_iter().enumerate())
    }

    /// From `(variable, exponent)` with increasing variables; zero exponents are skipped.
    pub fn from_sorted(powers: impl IntoIterator<Item = (usize, u32)>) -> Self {
        let powers = powers.into_iter().filter(|&(_, exponent)| exponent != 0);
        Monomial(powers.map(|(variable, exponent)| Power { variable: variable as u32, exponent }).collect())
    }

    /// From `(variable, exponent)` in any order, with repetitions.
    pub fn from_powers(powers: impl IntoIterator<Item = (usize, u32)>) -> Result<Self> {
        let mut powers = Monomial::from_sorted(powers).0;
        powers.sort_unstable_by_key(|power| power.variable);
        powers.dedup_by(|next, kept| {
            let same = next.variable == kept.variable;
            if same {
                kept.exponent = kept.exponent.saturating_add(next.exponent);
            }
            same
        });
        Monomial(powers).checked()
    }

    fn checked(self) -> Result<Self> {
        if self.0.iter().all(|p| p.exponent <= MAX_EXPONENT) {
            Ok(self)
        } else {
            Err(Error::ExponentOverflow)
        }
    }

    #[inline]
    pub fn as_slice(&self) -> &[Power] {
        &self.0
    }

    /// `(variable, exponent)` for the variables that occur, in increasing order.
    #[inline]
    pub fn powers(&self) -> impl DoubleEndedIterator<Item = (usize, u32)> + ExactSizeIterator + Clone + '_ {
        self.0.iter().map(|power| (power.variable as usize, power.exponent))
    }

    /// The variables that occur, in increasing order.
    pub fn support(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + '_ {
        self.0.iter().map(|power| power.variable as usize)
    }

    #[inline]
    pub fn exponent(&self, variable: usize) -> u32 {
        self.powers().find(|&(v, _)| v == variable).map_or(0, |(_, exponent)| exponent)
    }

    /// The exponents of the first `variables` variables.
    pub fn exponents(&self, variables: usize) -> Vec<u32> {
        let mut exponents = vec![0; variables];
        self.powers().take_while(|&(v, _)| v < variables).for_each(|(v, exponent)| exponents[v] = exponent);
        exponents
    }

    #[inline]
    pub fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    /// The variable, if the monomial is one.
    pub fn as_variable(&self) -> Option<usize> {
        match self.0[..] {
            [Power { variable, exponent: 1 }] => Some(variable as usize),
            _ => None,
        }
    }

    pub fn is_square_free(&self) -> bool {
        self.0.iter().all(|power| power.exponent == 1)
    }

    #[inline]
    pub fn degree(&self) -> u64 {
        self.0.iter().map(|power| u64::from(power.exponent)).sum()
    }

    /// The degree when variable `i` has degree `weights[i]`.
    #[inline]
    pub fn weighted_degree<W: Copy + Into<i64>>(&self, weights: &[W]) -> i64 {
        self.powers()
            .fold(0, |sum: i64, (v, e)| sum.saturating_add(weights[v].into().saturating_mul(e.into())))
    }

    /// Bit `v % 64` for each variable `v` that occurs. A divisor's mask is a subset of its multiple's.
    #[inline]
    pub fn mask(&self) -> u64 {
        self.0.iter().fold(0, |mask, power| mask | 1 << (power.variable % 64))
    }

    /// Combines the exponents of each variable; `combine(0, 0)` must be 0.
    #[inline]
    fn zip_with(&self, other: &Monomial, combine: impl Fn(u32, u32) -> u32) -> Monomial {
        let (mut left, mut right, mut powers) = (self.as_slice(), other.as_slice(), SmallVec::new());
        loop {
            let (variable, a, b) = match (left.first(), right.first()) {
                (None, None) => return Monomial(powers),
                (Some(x), Some(y)) if x.variable == y.variable => (x.variable, x.exponent, y.exponent),
                (Some(x), Some(y)) if x.variable < y.variable => (x.variable, x.exponent, 0),
                (Some(x), None) => (x.variable, x.exponent, 0),
                (_, Some(y)) => (y.variable, 0, y.exponent),
            };
            (left, right) = (&left[usize::from(a > 0)..], &right[usize::from(b > 0)..]);
            let exponent = combine(a, b);
            if exponent > 0 {
                powers.push(Power { variable, exponent });
            }
        }
    }

    pub fn times(&self, other: &Monomial) -> Result<Monomial> {
        self.zip_with(other, u32::saturating_add).checked()
    }

    pub fn pow(&self, exponent: u32) -> Result<Monomial> {
        Monomial::from_sorted(self.powers().map(|(v, e)| (v, e.saturating_mul(exponent)))).checked()
    }

    #[inline]
    pub fn divides(&self, other: &Monomial) -> bool {
        let mut rest = other.0.iter();
        self.0.iter().all(|a| {
            rest.find(|b| b.variable >= a.variable)
                .is_some_and(|b| b.variable == a.variable && b.exponent >= a.exponent)
        })
    }

    /// The quotient, if `divisor` divides.
    pub fn over(&self, divisor: &Monomial) -> Option<Monomial> {
        divisor.divides(self).then(|| self.colon(divisor))
    }

    /// `self / gcd(self, other)`.
    pub fn colon(&self, other: &Monomial) -> Monomial {
        self.zip_with(other, u32::saturating_sub)
    }

    pub fn lcm(&self, other: &Monomial) -> Monomial {
        self.zip_with(other, u32::max)
    }

    pub fn gcd(&self, other: &Monomial) -> Monomial {
        self.zip_with(other, u32::min)
    }

    pub fn is_coprime_to(&self, other: &Monomial) -> bool {
        self.support().all(|variable| other.exponent(variable) == 0)
    }

    /// The product of the variables that occur.
    pub fn radical(&self) -> Monomial {
        Monomial::from_sorted(self.support().map(|variable| (variable, 1)))
    }

    /// The part in the variables that `keep` accepts.
    pub fn restrict(&self, keep: impl Fn(usize) -> bool) -> Monomial {
        Monomial::from_sorted(self.powers().filter(|&(variable, _)| keep(variable)))
    }

    /// Renames the variables by a map that is injective on those that occur.
    pub fn rename(&self, new_index: impl Fn(usize) -> usize) -> Monomial {
        let mut renamed = Monomial::from_sorted(self.powers().map(|(v, exponent)| (new_index(v), exponent)));
        renamed.0.sort_unstable_by_key(|power| power.variable);
        renamed
    }
}

/// Compares two runs of powers lexicographically.
#[inline]
pub(super) fn lex(a: &[Power], b: &[Power]) -> Ordering {
    match a.iter().zip(b).find(|(x, y)| x != y) {
        Some((x, y)) => y.variable.cmp(&x.variable).then(x.exponent.cmp(&y.exponent)),
        None => a.len().cmp(&b.len()),
    }
}

impl Ord for Monomial {
    fn cmp(&self, other: &Self) -> Ordering {
        lex(&self.0, &other.0)
    }
}

impl PartialOrd for Monomial {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Monomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut powers =
            self.powers().map(|(v, e)| if e == 1 { format!("x{v}") } else { format!("x{v}^{e}") });
        if self.is_one() { f.write_str("1") } else { f.write_str(&powers.join("*")) }
    }
}

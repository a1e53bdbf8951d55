//! Small sets of random variables.

use std::ops::{BitAnd, BitOr, Sub};

use crate::algebra::{Error, Result};

/// A set of variables, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Variables(pub(super) u32);

impl Variables {
    pub const NONE: Variables = Variables(0);
    /// Relations and marginal models have an entry for every set of variables, which bounds their number.
    pub const LIMIT: usize = 20;

    /// The first `n` variables; an error if `what` cannot have so many.
    pub fn checked(n: usize, what: &str) -> Result<Self> {
        if n > Self::LIMIT {
            return Err(Error::invalid(format!(
                "{what} can have at most {} variables, not {n}",
                Self::LIMIT
            )));
        }
        Ok(Self::first(n))
    }

    pub(super) fn first(n: usize) -> Self {
        Variables((1 << n) - 1)
    }

    pub(super) fn only(v: usize) -> Self {
        Variables(1 << v)
    }

    pub(super) fn with(self, v: usize) -> Self {
        self | Self::only(v)
    }

    pub(super) fn without(self, v: usize) -> Self {
        self - Self::only(v)
    }

    pub(super) fn contains(self, v: usize) -> bool {
        self.0 >> v & 1 == 1
    }

    /// The position in a table with an entry for every set.
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn least(self) -> Option<usize> {
        (!self.is_empty()).then_some(self.0.trailing_zeros() as usize)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)))
            .map_while(|bits| Variables(bits).least())
    }

    pub fn to_vec(self) -> Vec<usize> {
        self.iter().collect()
    }

    /// Every subset, each after its own subsets.
    pub fn subsets(self) -> impl Iterator<Item = Self> + Clone {
        let next = move |s: &Self| (*s != self).then(|| Variables(s.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(Some(Self::NONE), next)
    }

    /// The image under a renaming of the variables.
    pub(super) fn renamed(self, names: &[usize]) -> Self {
        self.iter().map(|v| names[v]).collect()
    }
}

/// Every member must be below [`Variables::LIMIT`].
impl FromIterator<usize> for Variables {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().fold(Self::NONE, Self::with)
    }
}

impl BitOr for Variables {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Variables(self.0 | other.0)
    }
}

impl BitAnd for Variables {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Variables(self.0 & other.0)
    }
}

impl Sub for Variables {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Variables(self.0 & !other.0)
    }
}

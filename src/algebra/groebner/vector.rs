//! Elements of free modules.

use std::ops::{Add, Neg, Sub};

use itertools::Itertools;

use crate::algebra::Result;
use crate::algebra::poly::{Poly, PolyRing};
use crate::control::Control;

/// The nonzero entries of a vector of polynomials, by increasing position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vector(Vec<(usize, Poly)>);

impl Vector {
    /// From entries in any order; those at one position are added.
    pub fn new(entries: impl IntoIterator<Item = (usize, Poly)>) -> Self {
        let sorted = entries.into_iter().sorted_by_key(|entry| entry.0);
        let summed = sorted.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        Vector(summed.filter(|entry| !entry.1.is_zero()).collect())
    }

    pub fn from_dense(entries: impl IntoIterator<Item = Poly>) -> Self {
        Vector::new(entries.into_iter().enumerate())
    }

    pub fn entries(&self) -> &[(usize, Poly)] {
        &self.0
    }

    /// The entry, if it is not zero.
    pub fn get(&self, position: usize) -> Option<&Poly> {
        self.0.binary_search_by_key(&position, |entry| entry.0).ok().map(|i| &self.0[i].1)
    }

    pub fn to_dense(&self, ring: &PolyRing, rank: usize) -> Vec<Poly> {
        (0..rank).map(|position| self.get(position).cloned().unwrap_or_else(|| ring.zero())).collect()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn times(&self, factor: &Poly, control: &Control) -> Result<Vector> {
        let products = self.0.iter().map(|(position, f)| Ok((*position, f.times(factor, control)?)));
        products.process_results(|entries| Vector::new(entries))
    }

    /// The sum of `columns[i]` times entry `i`: the image under the matrix with these columns.
    pub fn combine(&self, columns: &[Vector], control: &Control) -> Result<Vector> {
        let multiples = self.0.iter().map(|(position, f)| columns[*position].times(f, control));
        multiples.process_results(|vectors| Vector::new(vectors.flat_map(|vector| vector.0)))
    }
}

impl Add for &Vector {
    type Output = Vector;
    fn add(self, other: &Vector) -> Vector {
        Vector::new(self.0.iter().chain(&other.0).cloned())
    }
}

impl Neg for &Vector {
    type Output = Vector;
    fn neg(self) -> Vector {
        Vector(self.0.iter().map(|(position, f)| (*position, -f)).collect())
    }
}

impl Sub for &Vector {
    type Output = Vector;
    fn sub(self, other: &Vector) -> Vector {
        self.add(&-other)
    }
}

//! Graded free modules.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use itertools::iproduct;

use super::{Degree, Ring, add_degrees, subtract_degrees};
use crate::algebra::Result;
use crate::control::Control;

/// A ring and the degrees of a basis. Macaulay2's `R^{d}` has a generator of degree `-d`.
#[derive(Clone, Debug)]
pub struct FreeModule {
    ring: Ring,
    degrees: Arc<Vec<Degree>>,
    label: Arc<OnceLock<Box<dyn Any + Send + Sync>>>,
}

impl PartialEq for FreeModule {
    fn eq(&self, other: &FreeModule) -> bool {
        self.ring == other.ring && self.degrees == other.degrees
    }
}

impl Eq for FreeModule {}

impl Hash for FreeModule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.ring, &self.degrees).hash(state);
    }
}

impl FreeModule {
    /// Each degree must have the ring's length.
    pub fn new(ring: &Ring, degrees: Vec<Degree>) -> FreeModule {
        debug_assert!(degrees.iter().all(|degree| degree.len() == ring.degree_length()));
        FreeModule { ring: ring.clone(), degrees: Arc::new(degrees), label: Arc::default() }
    }

    /// A place, shared by clones, for what the layers above know about this module, such as its summands.
    pub fn label(&self) -> &OnceLock<Box<dyn Any + Send + Sync>> {
        &self.label
    }

    /// With generators of degree zero.
    pub fn of_rank(ring: &Ring, rank: usize) -> FreeModule {
        FreeModule::new(ring, vec![ring.zero_degree(); rank])
    }

    /// Refuses a rank that could not fit in memory.
    pub fn reserve(rank: f64, control: &Control) -> Result<()> {
        Ok(control.reserve(rank * 2.0 * size_of::<Degree>() as f64, "this free module")?)
    }

    pub fn ring(&self) -> &Ring {
        &self.ring
    }

    pub fn rank(&self) -> usize {
        self.degrees.len()
    }

    pub fn degrees(&self) -> &[Degree] {
        &self.degrees
    }

    /// A module of the same rank, over any ring.
    pub fn map_degrees(&self, ring: &Ring, map: impl Fn(&[i64]) -> Degree) -> FreeModule {
        FreeModule::new(ring, self.degrees.iter().map(|degree| map(degree)).collect())
    }

    /// With `shift` added to the degree of each generator.
    pub fn shifted(&self, shift: &[i64]) -> FreeModule {
        self.map_degrees(&self.ring, |degree| add_degrees(degree, shift))
    }

    pub fn dual(&self) -> FreeModule {
        self.map_degrees(&self.ring, |degree| subtract_degrees(&self.ring.zero_degree(), degree))
    }

    /// On the generators with these indices.
    pub fn select(&self, indices: &[usize]) -> FreeModule {
        FreeModule::new(&self.ring, indices.iter().map(|&i| self.degrees[i].clone()).collect())
    }

    pub fn direct_sum<'a>(ring: &Ring, summands: impl IntoIterator<Item = &'a FreeModule>) -> FreeModule {
        FreeModule::new(ring, summands.into_iter().flat_map(FreeModule::degrees).cloned().collect())
    }

    /// The index into `other` runs fastest.
    pub fn tensor(&self, other: &FreeModule, control: &Control) -> Result<FreeModule> {
        FreeModule::reserve(self.rank() as f64 * other.rank() as f64, control)?;
        let degrees = iproduct!(self.degrees(), other.degrees()).map(|(a, b)| add_degrees(a, b));
        Ok(FreeModule::new(&self.ring, degrees.collect()))
    }

    /// On products of generators, each given by its indices.
    pub fn products(&self, factors: &[Vec<usize>]) -> FreeModule {
        let degree = |indices: &Vec<usize>| {
            indices.iter().fold(self.ring.zero_degree(), |sum, &i| add_degrees(&sum, &self.degrees[i]))
        };
        FreeModule::new(&self.ring, factors.iter().map(degree).collect())
    }

    /// The same generators over a ring that receives this one's.
    pub fn promote(&self, ring: &Ring) -> FreeModule {
        self.map_degrees(ring, |degree| ring.promote_degree(&self.ring, degree))
    }
}

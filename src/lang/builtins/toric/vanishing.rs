//! The equations of a parametrised model.

use itertools::Itertools;

use crate::algebra::ideal as flat;
use crate::algebra::implicit::{self, Map};
use crate::algebra::presented::Ideal;
use crate::algebra::ring::{Element, Ring};
use crate::lang::prelude::*;

builtins! {
    /// The relations in `ring` among independent linear forms that take the given values. These are as many
    /// polynomials or fractions from one ring, with coefficients in the prime field.
    internal "relationsAmong"(cx, ring: Ring, forms: Vec<Element>, values: Vec<Element>) -> Ideal {
        let target = values.first().map_or(&ring, Element::ring).flat();
        let numerators = |elements: &[Element]| elements.iter().map(|x| x.numerator().clone()).collect_vec();
        let denominators = values.iter().map(|x| x.denominator().cloned().unwrap_or_else(|| target.one()));
        let map = Map {
            relations: &flat::Ideal::zero(target),
            numerators: &numerators(&values),
            denominators: &denominators.collect_vec(),
        };
        let kernel = implicit::kernel_in_coordinates(ring.flat(), &numerators(&forms), map, &cx.control)?;
        Ideal::from_flat(&ring, kernel, &cx.control)?
    }
}

//! Kernels, preimages and images of ring maps, from those of the maps between their flat rings.

use itertools::Itertools;

use super::{Ideal, integers};
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::ring::{Element, RingMap};
use crate::algebra::{Error, Result, ideal as flat, implicit};
use crate::control::Control;

impl Ideal {
    pub fn kernel(map: &RingMap, control: &Control) -> Result<Ideal> {
        Ideal::new(map.target(), Vec::new()).preimage(map, control)
    }

    /// The elements that a map to this ideal's ring sends into the ideal.
    pub fn preimage(&self, map: &RingMap, control: &Control) -> Result<Ideal> {
        let (source, target) = (map.source(), map.target().flat());
        source.require_global_order()?;
        if ![target.ground(), Ground::Integers].contains(&source.ground()) {
            return Err(Error::invalid("the coefficients of the source do not map to those of the target"));
        }
        let numerators = map.images().iter().map(|f| f.numerator().clone()).collect_vec();
        let denominator = |f: &Element| f.denominator().cloned().unwrap_or_else(|| target.one());
        let mut denominators = map.images().iter().map(denominator).collect_vec();
        if denominators.iter().all(Poly::is_one) {
            denominators.clear();
        }
        let relations = if self.is_zero() && map.target().relations().is_empty() {
            self.flat()?
        } else {
            self.contraction(control)?
        };
        let flat_map = implicit::Map { relations, numerators: &numerators, denominators: &denominators };
        let mut kernel = implicit::kernel(&source.flat().with_ground(target.ground()), flat_map, control)?;
        if target.ground() != source.ground() {
            kernel = integers::contract(&kernel, control)?;
        }
        if !source.relations().is_empty() {
            kernel = kernel.plus(source.relations().to_vec());
        }
        Ideal::derived(source, kernel, true, control)
    }
}

impl RingMap {
    /// Whether each variable of the target is a polynomial in the images: modulo the graph, in an order that
    /// eliminates the target's variables, its normal form is then that polynomial.
    pub fn is_surjective(&self, control: &Control) -> Result<bool> {
        let (target, count) = (self.target(), self.target().flat().variables());
        target.require_global_order()?;
        if !target.parameters().is_empty() {
            return Err(Error::unsupported("testing a map onto a ring with fractions for surjectivity"));
        }
        if target.ground() == Ground::Rationals && self.source().ground() == Ground::Integers {
            return Ok(target.is_zero());
        }
        let both = PolyRing::grevlex(target.ground(), count + self.images().len());
        let equations = self
            .images()
            .iter()
            .enumerate()
            .map(|(i, f)| both.variable(count + i) - f.numerator().in_ring(&both));
        let graph =
            flat::Ideal::new(&both, target.relations().iter().map(|f| f.in_ring(&both)).chain(equations));
        let chart = graph.elimination_chart(&(0..count).collect_vec(), control)?;
        let variables = (0..count).map(|v| both.variable(v)).collect_vec();
        let forms = chart.basis().reduce_all(&chart.frame().enter_all(&variables), control)?;
        Ok(forms.iter().flat_map(Poly::support).all(|v| v >= count))
    }
}

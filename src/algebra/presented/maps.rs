//! Kernels and preimages of ring maps, by elimination from the graph.

use itertools::Itertools;

use super::{Ideal, integers};
use crate::algebra::ideal as flat;
use crate::algebra::poly::{Ground, Poly, PolyRing};
use crate::algebra::ring::{Element, RingMap};
use crate::algebra::{Error, Result};
use crate::control::Control;

impl Ideal {
    pub fn kernel(map: &RingMap, control: &Control) -> Result<Ideal> {
        Ideal::new(map.target(), Vec::new()).preimage(map, control)
    }

    /// The elements that a map to this ideal's ring sends into the ideal.
    pub fn preimage(&self, map: &RingMap, control: &Control) -> Result<Ideal> {
        let (source, ground) = (map.source(), map.target().ground());
        source.require_global_order()?;
        if ![ground, Ground::Integers].contains(&source.ground()) {
            return Err(Error::invalid("the coefficients of the source do not map to those of the target"));
        }
        let kernel = flat_kernel(
            &source.flat().with_ground(ground),
            map.images(),
            self.contraction(control)?,
            control,
        )?;
        let kernel = if ground == source.ground() { kernel } else { integers::contract(&kernel, control)? };
        let kernel =
            if source.relations().is_empty() { kernel } else { kernel.plus(source.relations().to_vec()) };
        Ideal::derived(source, kernel, true, control)
    }
}

impl RingMap {
    /// Whether each variable of the target is a polynomial in the images.
    pub fn is_surjective(&self, control: &Control) -> Result<bool> {
        let target = self.target();
        if !target.parameters().is_empty() {
            return Err(Error::unsupported("testing a map onto a ring with fractions for surjectivity"));
        }
        if target.ground() == Ground::Rationals && self.source().ground() == Ground::Integers {
            return Ok(target.is_zero());
        }
        let graph = graph(self.images(), Ideal::new(target, Vec::new()).flat()?, control)?;
        let variables = (0..target.flat().variables()).collect_vec();
        let chart = graph.elimination_chart(&variables, control)?;
        let generators = variables.iter().map(|&v| graph.ring().variable(v)).collect_vec();
        let forms = chart.basis().reduce_all(&chart.frame().enter_all(&generators), control)?;
        Ok(forms.iter().flat_map(Poly::support).all(|v| v >= variables.len()))
    }
}

/// The polynomials of `source` that vanish at the images modulo `relations`.
fn flat_kernel(
    source: &PolyRing,
    images: &[Element],
    relations: &flat::Ideal,
    control: &Control,
) -> Result<flat::Ideal> {
    let count = relations.ring().variables();
    let kernel = graph(images, relations, control)?.eliminate(&(0..count).collect_vec(), control)?;
    Ok(flat::Ideal::new(source, kernel.generators().iter().map(|f| f.rename(source, |v| v - count))))
}

/// The ideal of the graph, in the variables of the target and then one for each image.
fn graph(images: &[Element], relations: &flat::Ideal, control: &Control) -> Result<flat::Ideal> {
    let count = relations.ring().variables();
    let both = PolyRing::grevlex(relations.ring().ground(), count + images.len());
    let mut equations = relations.generators().iter().map(|f| f.in_ring(&both)).collect_vec();
    for (i, image) in images.iter().enumerate() {
        let denominator = image.denominator().map_or_else(|| both.one(), |d| d.in_ring(&both));
        equations
            .push(denominator.times(&both.variable(count + i), control)? - image.numerator().in_ring(&both));
    }
    let mut denominators = images.iter().filter_map(Element::denominator).unique();
    denominators.try_fold(flat::Ideal::new(&both, equations), |graph, d| {
        graph.saturate_by(&d.in_ring(&both), control)
    })
}

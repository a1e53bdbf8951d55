//! Ring maps as values, and substitution.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::element::{common_ring, different_rings, promote_element, variable_in};
use super::free::require_one_ring;
use super::matrix::MATRIX;
use super::monoid::unit_images;
use super::operations::promote_matrix;
use super::ring::{described, names};
use crate::algebra::ring::{Element, FreeModule, Matrix, Ring, RingMap};
use crate::lang::prelude::*;

types! {
    /// The class of homomorphisms between rings.
    /// >>> R = QQ[x]; class map(R, R, {x^2})
    /// RingMap
    RING_MAP = "RingMap": THING;
}

/// The images of the variables, without that of the imaginary unit.
fn images(map: &RingMap) -> Vec<Element> {
    let hidden = usize::from(map.source().extends(&Ring::complexes()));
    map.images()[..map.images().len() - hidden].to_vec()
}

fn row(map: &RingMap) -> Matrix {
    let images = images(map);
    let degrees = map.source().degrees()[..images.len()].iter().map(|degree| map.apply_to_degree(degree));
    Matrix::new(
        &FreeModule::of_rank(map.target(), 1),
        &FreeModule::new(map.target(), degrees.collect()),
        images,
    )
}

impl Object for RingMap {
    fn base_class() -> &'static Type {
        &RING_MAP
    }

    fn class(&self) -> Type {
        RING_MAP.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        let (target, source) = (cx.text(&self.target().into())?, cx.text(&self.source().into())?);
        Ok(format!("map({target},{source},{})", cx.text(&images(self).into())?))
    }

    fn after_print(&self, cx: &Cx) -> Result<Option<String>> {
        Ok(Some(format!(
            "RingMap {} <-- {}",
            cx.text(&self.target().into())?,
            cx.text(&self.source().into())?
        )))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.images().hash(&mut state);
    }

    fn get(&self, _: &Cx, key: &Value) -> Result<Option<Value>> {
        Ok(match key.name().map(Name::as_str) {
            Some("matrix") => Some(row(self).into()),
            Some("source") => Some(self.source().into()),
            Some("target") => Some(self.target().into()),
            _ => None,
        })
    }
}

/// The map with some images given. Another variable goes to itself if its ring is in the target's tower,
/// or else to the variable of the same name, or else to zero.
fn completed(cx: &Cx, target: &Ring, source: &Ring, given: Vec<(usize, Element)>) -> Result<RingMap> {
    let (count, variables) = (source.flat().variables(), target.variables(&cx.control)?);
    let shared = source.tower().find(|ring| target.extends(ring)).map_or(0, |ring| ring.flat().variables());
    let (texts, zero) = (names(source).texts(cx)?, target.zero());
    let default = |v: usize| match count - v {
        from_end if from_end <= shared => Ok(variables[variables.len() - from_end].clone()),
        _ => Ok(names(target).index(cx, &texts[v])?.map_or(&zero, |index| &variables[index]).clone()),
    };
    let mut images: Vec<Element> = (0..count).map(default).collect::<Result<_>>()?;
    for (variable, image) in given {
        images[variable] = promote_element(cx, &image, target)?;
    }
    if source.extends(&Ring::complexes()) && !target.extends(&Ring::complexes()) {
        bail!("there is no map from the complex numbers to {}", described(cx, target));
    }
    Ok(RingMap::new(target, source, images))
}

/// The images in a row, a list of images, or a list of `variable => image`.
fn read_images(cx: &Cx, source: &Ring, how: &Value) -> Result<Vec<(usize, Element)>> {
    let listed: Vec<Element> = if how.is(&MATRIX) {
        let row: Matrix = how.to()?;
        if row.height() != 1 {
            bail!("expected the images in a matrix with one row, but it has {}", row.height());
        }
        row.rows().flatten().collect()
    } else {
        let items = how.as_list().unwrap_or(std::slice::from_ref(how));
        let items = items
            .iter()
            .flat_map(|item| item.as_sequence().unwrap_or(std::slice::from_ref(item)))
            .collect_vec();
        if items.iter().all(|item| item.as_option().is_some()) {
            let pairs = items.iter().filter_map(|item| item.as_option());
            let pairs: Vec<(usize, Element)> = pairs
                .map(|(key, image)| Ok((variable_in(cx, source, &key.to()?)?, image.to()?)))
                .collect::<Result<_>>()?;
            if let Some(&twice) = pairs.iter().map(|(variable, _)| variable).duplicates().next() {
                bail!("the variable {} is given two images", names(source).texts(cx)?[twice]);
            }
            return Ok(pairs);
        }
        items.into_iter().map(Value::to).try_collect()?
    };
    let count = source.flat().variables();
    let fits = |ring: Ring| count - ring.flat().variables() == listed.len();
    if listed.len() < source.generator_count() || !source.tower().any(fits) {
        bail!(
            "expected an image for each of the {} variables, but got {}",
            source.generator_count(),
            listed.len()
        );
    }
    Ok(listed.into_iter().enumerate().collect())
}

/// The smallest ring in the tower that has the coefficients and the flat variables from `first` on,
/// with all the relations among them.
fn ring_from(source: &Ring, first: usize) -> Ring {
    let needed = source.flat().variables() - first;
    let enough = source.tower().filter(|ring| ring.flat().variables() >= needed);
    enough.min_by_key(|ring| ring.flat().variables()).unwrap_or_else(|| source.clone())
}

/// The map that `substitute(f, how)` applies to elements of `source`: by names into a ring, by a ring map,
/// by a row of images, or by `variable => image`, alone or in a list.
pub fn substitution(cx: &Cx, source: &Ring, how: &Value) -> Result<RingMap> {
    if let Some(map) = how.downcast::<RingMap>() {
        return Ok(map.clone());
    }
    if how.is(&RING) {
        return completed(cx, &how.to()?, source, Vec::new());
    }
    let given = read_images(cx, source, how)?;
    if how.is(&MATRIX) {
        return completed(cx, how.to::<Matrix>()?.ring(), source, given);
    }
    let replaced = given.iter().map(|(variable, _)| *variable).sorted_unstable();
    let kept = ring_from(source, replaced.enumerate().take_while(|(i, variable)| i == variable).count());
    let target = common_ring(cx, [&kept].into_iter().chain(given.iter().map(|(_, image)| image.ring())))?;
    let needs_fractions = source.is_field()
        && !source.parameters().is_empty()
        && target.ground() != crate::algebra::poly::Ground::Reals;
    completed(cx, &if needs_fractions { target.fractions(&cx.control)? } else { target }, source, given)
}

fn apply(cx: &Cx, map: &RingMap, f: &Element) -> Result<Element> {
    Ok(map.apply(&promote_element(cx, f, map.source())?, &cx.control)?)
}

fn apply_to_matrix(cx: &Cx, map: &RingMap, m: &Matrix) -> Result<Matrix> {
    Ok(map.apply_to_matrix(&promote_matrix(cx, m, map.source())?, &cx.control)?)
}

fn graded(cx: &Cx, map: RingMap, function: Option<&Value>) -> Result<RingMap> {
    let Some(function) = function else { return Ok(map) };
    let images = unit_images(cx, function, map.source().degree_length(), map.target().degree_length())?;
    Ok(map.with_degree_map(images))
}

builtins! {
    fn "map"(
        cx, target: Ring, source: Ring, images: &Value as LIST | MATRIX;
        DegreeMap => degrees: Option<&Value> = None, DegreeLift => _lift: Option<&Value> = None
    ) -> RingMap {
        // A matrix of coefficients, with a row for each variable of the target, gives a linear map.
        let is_linear = images.to::<Matrix>().is_ok_and(|m| m.height() != 1 && m.height() == target.generator_count());
        let images = if is_linear { cx.call("*", &[cx.call("vars", &[(&target).into()])?, images.clone()])? } else { images.clone() };
        graded(cx, completed(cx, &target, &source, read_images(cx, &source, &images)?)?, degrees)?
    }
    fn "map"(
        cx, target: Ring, source: Ring; DegreeMap => degrees: Option<&Value> = None, DegreeLift => _lift: Option<&Value> = None
    ) -> RingMap {
        graded(cx, completed(cx, &target, &source, Vec::new())?, degrees)?
    }
    fn "source"(_, map: &RingMap) -> Value { map.source().into() }
    fn "target"(_, map: &RingMap) -> Value { map.target().into() }
    fn "matrix"(_, map: &RingMap) -> Matrix { row(map) }
    fn "SPACE"(cx, map: &RingMap, f: Element as RING_ELEMENT | NUMBER) -> Element { apply(cx, map, &f)? }
    fn "SPACE"(cx, map: &RingMap, m: Matrix) -> Matrix { apply_to_matrix(cx, map, &m)? }
    fn "SPACE"(cx, map: &RingMap, module: FreeModule) -> FreeModule {
        require_one_ring(cx, &FreeModule::of_rank(map.source(), 0), &module)?;
        module.map_degrees(map.target(), |degree| map.apply_to_degree(degree))
    }
    fn "*"(cx, second: &RingMap, first: &RingMap) -> RingMap {
        if first.target() != second.source() {
            return Err(different_rings(cx, second.source(), first.target()));
        }
        second.compose(first, &cx.control)?
    }
    fn "=="(_, a: &RingMap, b: &RingMap) -> bool { a == b }
    /// Whether a map respects the relations of its source.
    /// >>> R = QQ[x]/x^2; isWellDefined map(R, R, {x + 1})
    /// false
    fn "isWellDefined"(cx, map: &RingMap) -> bool { map.is_well_defined(&cx.control)? }
    fn "isHomogeneous"(_, map: &RingMap) -> bool { map.is_homogeneous() }

    /// Replaces variables: as a list of `variable => value` or a row of values says, or by their namesakes in a ring.
    /// >>> R = QQ[x,y]; substitute(x^2 + y, {x => y + 1})
    /// y^2+3*y+1
    fn "substitute"(cx, f: Element, how: &Value as RING | LIST | OPTION | MATRIX) -> Element {
        apply(cx, &substitution(cx, f.ring(), how)?, &f)?
    }
    fn "substitute"(cx, f: Element as NUMBER, ring: Ring) -> Element {
        match f.lift(&ring, &cx.control)? {
            Some(lifted) if ring.monoid().is_none() && !ring.receives(f.ring()) => lifted,
            _ if ring.receives(f.ring()) => f.promote(&ring, &cx.control)?,
            _ => apply(cx, &completed(cx, &ring, f.ring(), Vec::new())?, &f)?,
        }
    }
    fn "substitute"(_, number: Value as NUMBER, _how: &Value as LIST | OPTION) -> Value { number }
    fn "substitute"(cx, m: Matrix, how: &Value as RING | LIST | OPTION | MATRIX) -> Matrix {
        apply_to_matrix(cx, &substitution(cx, m.ring(), how)?, &m)?
    }
    internal "substitutionMap"(cx, source: Ring, how: &Value) -> RingMap { substitution(cx, &source, how)? }
}

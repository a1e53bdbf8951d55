//! Free modules as values.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::element::{common_ring, different_rings};
use super::formula::Style;
use super::monoid::read_degree;
use super::ring::operand;
use crate::algebra::ring::{Degree, FreeModule, Ring};
use crate::lang::prelude::*;

types! {
    /// The class of modules.
    /// >>> class ZZ^3
    /// Module
    MODULE = "Module": THING;
}

struct Free {
    module: FreeModule,
}

/// `R^n`; with `graded`, `R^{degrees}` unless they are all zero.
pub(super) fn power(cx: &Cx, module: &FreeModule, graded: bool) -> Result<String> {
    let ring = operand(cx, module.ring(), Style::Text)?;
    Ok(match graded && is_shifted(module) {
        true => format!("{ring}^{}", cx.text(&module.dual().degrees().to_vec().into())?),
        false => format!("{ring}^{}", module.rank()),
    })
}

pub(super) fn is_shifted(module: &FreeModule) -> bool {
    module.degrees().iter().flatten().any(|&d| d != 0)
}

impl Object for Free {
    fn base_class() -> &'static Type {
        &MODULE
    }

    fn class(&self) -> Type {
        MODULE.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        power(cx, &self.module, false)
    }

    fn net(&self, cx: &Cx) -> Result<Net> {
        Ok(if self.module.rank() == 0 { "0".into() } else { self.text(cx)?.as_str().into() })
    }

    fn tex(&self, cx: &Cx) -> Result<String> {
        Ok(format!("{}^{{{}}}", operand(cx, self.module.ring(), Style::Tex)?, self.module.rank()))
    }

    fn after_print(&self, cx: &Cx) -> Result<Option<String>> {
        let mut text = format!("{}-module, free", cx.text(&self.module.ring().into())?);
        if is_shifted(&self.module) {
            let shown = self
                .module
                .degrees()
                .iter()
                .map(|d| if let [only] = d[..] { only.into() } else { Value::list(d.clone()) });
            text += &format!(", degrees {}", cx.text(&Value::list(shown))?);
        }
        Ok(Some(text))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast::<Self>().is_some_and(|other| self.module == other.module)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.module.hash(&mut state);
    }

    fn cache(&self) -> Option<&Cache> {
        self.module.label().get_or_init(|| Box::new(Cache::default())).downcast_ref()
    }
}

impl From<FreeModule> for Value {
    fn from(module: FreeModule) -> Value {
        Free { module }.into()
    }
}

impl Arg<'_> for FreeModule {
    fn classes() -> Vec<&'static Type> {
        vec![&MODULE]
    }

    fn from_value(value: &Value) -> Result<FreeModule> {
        Ok(value.downcast::<Free>().ok_or_else(|| value.expected("a free module"))?.module.clone())
    }
}

/// A degree of a ring: a list of integers, or an integer if degrees have length one.
pub fn degree_argument(value: &Value, ring: &Ring) -> Result<Degree> {
    match read_degree(value)? {
        degree if degree.len() == ring.degree_length() => Ok(degree),
        _ if *value == Value::Int(0) => Ok(ring.zero_degree()),
        degree => bail!(
            "expected a degree of length {}, but got one of length {}",
            ring.degree_length(),
            degree.len()
        ),
    }
}

pub(super) fn of_rank(cx: &Cx, ring: &Ring, rank: usize) -> Result<FreeModule> {
    FreeModule::reserve(rank as f64, &cx.control)?;
    Ok(FreeModule::of_rank(ring, rank))
}

pub(super) fn require_one_ring(cx: &Cx, a: &FreeModule, b: &FreeModule) -> Result<()> {
    if a.ring() == b.ring() { Ok(()) } else { Err(different_rings(cx, a.ring(), b.ring())) }
}

builtins! {
    fn "^"(cx, ring: Ring, rank: usize) -> FreeModule { of_rank(cx, &ring, rank)? }
    fn "^"(cx, ring: Ring, twists: Value as LIST) -> FreeModule {
        let twists = cx.call("deepSplice", &[twists])?;
        let degrees = twists.to::<&[Value]>()?.iter().map(|twist| degree_argument(twist, &ring)).try_collect()?;
        FreeModule::new(&ring, degrees).dual()
    }
    fn "^"(cx, module: FreeModule, copies: usize) -> FreeModule {
        of_rank(cx, module.ring(), copies)?.tensor(&module, &cx.control)?
    }
    fn "ring"(_, module: FreeModule) -> Value { module.ring().into() }
    fn "numgens"(_, module: FreeModule) -> usize { module.rank() }
    fn "rank"(_, module: FreeModule) -> usize { module.rank() }
    fn "degrees"(_, module: FreeModule) -> Vec<Degree> { module.degrees().to_vec() }
    /// The dual of a free module, or the transpose of a matrix.
    /// >>> degrees dual (QQ[x])^{1,2}
    /// {{1}, {2}}
    fn "dual"(_, module: FreeModule) -> FreeModule { module.dual() }
    fn "isHomogeneous"(_, module: FreeModule) -> bool { module.ring().is_graded() }
    fn "=="(_, a: FreeModule, b: FreeModule) -> bool { a == b }
    fn "=="(_, module: FreeModule, n: Int) -> bool {
        if !n.is_zero() {
            bail!("a module can only be compared with 0, not with {n}");
        }
        module.rank() == 0 || module.ring().is_zero()
    }
    internal "sumOfFree"(cx, ring: Ring, summands: Vec<FreeModule>) -> FreeModule {
        summands.iter().try_for_each(|summand| require_one_ring(cx, &summands[0], summand))?;
        FreeModule::direct_sum(&ring, &summands)
    }
    fn "**"(cx, a: FreeModule, b: FreeModule) -> FreeModule {
        let ring = common_ring(cx, [a.ring(), b.ring()])?;
        a.promote(&ring).tensor(&b.promote(&ring), &cx.control)?
    }
    fn "**"(cx, module: FreeModule, ring: Ring) -> FreeModule {
        if !ring.receives(module.ring()) {
            return Err(different_rings(cx, &ring, module.ring()));
        }
        module.promote(&ring)
    }
    fn "toExternalString"(cx, module: FreeModule) -> String { power(cx, &module, true)? }
}

//! What the library asks of the engine. A submodule is given by a matrix, which keeps its basis.

use std::sync::Arc;

use crate::algebra::homology::{Pruned, Resolution};
use crate::algebra::ring::{Element, FreeModule, Matrix, Ring};
use crate::lang::builtins::ideals::{GroebnerBasis, IDEAL, basis_variables, laurent_element, window};
use crate::lang::builtins::rings::{MATRIX, MODULE};
use crate::lang::prelude::*;

/// The basis of `submodule`, whose columns must be like those of `matrix`.
fn basis_beside(submodule: &Value, matrix: &Matrix) -> Result<Arc<GroebnerBasis>> {
    let basis = GroebnerBasis::of_matrix(submodule)?;
    let generators = basis.span.generators();
    if generators.ring() != matrix.ring() || generators.height() != matrix.height() {
        bail!("expected matrices over the same ring and with as many rows");
    }
    Ok(basis)
}

builtins! {
    internal "preimageOfSpan"(cx, map: Matrix, submodule: &Value as MATRIX) -> Matrix {
        basis_beside(submodule, &map)?.span.preimage(&map, &cx.control)?
    }
    internal "generatorsModulo"(cx, given: Matrix, submodule: &Value as MATRIX) -> Matrix {
        basis_beside(submodule, &given)?.span.minimal_generators(&given, &cx.control)?
    }
    internal "withoutUnits"(cx, relations: Matrix) -> (Vec<usize>, Matrix, Matrix) {
        let pruned = Pruned::new(&relations, &cx.control)?;
        (pruned.kept, pruned.relations, pruned.projection)
    }
    internal "cokernelNumerator"(cx, relations: &Value as MATRIX) -> Element {
        let span = &GroebnerBasis::of_matrix(relations)?.span;
        laurent_element(cx, span.generators().ring(), &span.hilbert_numerator(&cx.control)?)?
    }
    internal "standardTerms"(
        cx, relations: &Value as MATRIX, low: &Value, high: &Value, variables: Option<&Value>, limit: Option<usize>
    ) -> Matrix {
        let span = &GroebnerBasis::of_matrix(relations)?.span;
        let variables = basis_variables(cx, span.generators().ring(), variables)?;
        span.standard_terms(variables, &window(low, high)?, limit.unwrap_or(usize::MAX), &cx.control)?
    }
    // `poincare I = p` only offers a shortcut, which is not taken: a wrong `p` would give wrong bases.
    internal "(SPACE,=)"(cx, function: &Value as FUNCTION, _of: &Value as IDEAL | MODULE | MATRIX, series: Value as RING_ELEMENT) -> Value {
        if *function != cx.library("poincare")? {
            bail!("cannot assign to a value of {}", cx.brief(function));
        }
        series
    }
    internal "isOverField"(_, ring: Ring) -> bool { ring.ground().is_exact_field() }
    // The generators that are kept, the modules, and the function that gives the map into each; or null.
    internal "gradedResolution"(cx, relations: Matrix, length: Option<usize>) -> Option<(Vec<usize>, Vec<FreeModule>, Value)> {
        Resolution::new(&relations, length, &cx.control)?.map(|resolution| {
            let (kept, modules) = (resolution.kept.clone(), resolution.modules.clone());
            let maps = Value::function(move |cx, args| {
                Ok(resolution.differential(Value::packed(args).to()?, &cx.control)?.into())
            });
            (kept, modules, maps)
        })
    }
}

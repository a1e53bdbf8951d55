//! Marginal independence models on labelled variables.

use std::hash::{Hash, Hasher};

use itertools::Itertools;

use super::labels::{Labels, census};
use crate::lang::prelude::*;
use crate::stats::independence::{MarginalModel, Table, Variables};

types! {
    /// The statements without a conditioning set that follow from some. Its variables are `M.vertices`.
    /// >>> marginalModel(3, {1 _||_ 2, {1,2} _||_ 3})
    /// marginalModel(3, "1|2|3")
    MARGINAL_MODEL = "MarginalModel": THING;
}

#[derive(PartialEq, Eq, Hash)]
pub struct Labelled {
    labels: Labels,
    model: MarginalModel,
}

impl Object for Labelled {
    fn base_class() -> &'static Type {
        &MARGINAL_MODEL
    }

    fn class(&self) -> Type {
        MARGINAL_MODEL.clone()
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        let n = self.labels.len();
        let generators = if n < 10 && self.labels == Labels::numbered(n) {
            let member =
                |blocks: &Vec<Variables>| blocks.iter().map(|b| b.iter().map(|v| v + 1).join("")).join("|");
            format!("\"{}\"", self.model.generators(&cx.control)?.iter().map(member).join(","))
        } else {
            cx.text(&self.generators(cx)?.into())?
        };
        Ok(format!("marginalModel({}, {generators})", self.labels.text(cx)?))
    }

    fn same(&self, other: &Value) -> bool {
        other.downcast() == Some(self)
    }

    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }

    fn get(&self, _: &Cx, key: &Value) -> Result<Option<Value>> {
        Ok((*key == Value::symbol("vertices")).then(|| self.labels.list()))
    }
}

impl Labelled {
    fn generators(&self, cx: &Cx) -> Result<Vec<Value>> {
        let generators = self.model.generators(&cx.control)?;
        generators.iter().map(|blocks| self.labels.mutual(cx, blocks, Variables::NONE)).collect()
    }
}

builtins! {
    internal "marginalModelOfStatements"(cx, labels: Labels, statements: &Value) -> Labelled {
        Variables::checked(labels.len(), "a marginal model")?;
        let mut members = Vec::new();
        for (blocks, given) in labels.blocks(cx, statements)? {
            if !given.is_empty() {
                bail!("the statements of a marginal model have no conditioning set")
            }
            members.push(blocks.into_iter().map(Variables::from_iter).collect());
        }
        Labelled { model: MarginalModel::generated_by(labels.len(), &members, &cx.control)?, labels }
    }

    internal "marginalModelOfGraph"(_, labels: Labels, edges: Vec<Vec<usize>>) -> Labelled {
        Variables::checked(labels.len(), "a marginal model")?;
        Labelled { model: MarginalModel::of_graph(labels.len(), &super::relations::skeleton(&labels, &edges)?), labels }
    }

    /// The marginal models on `1..n`. `UpToSymmetry => true` gives one from each class under relabelling, and
    /// `Count => true` only their number.
    /// >>> marginalModels(5, Count => true)
    /// 254076
    fn "marginalModels"(cx, n: usize; UpToSymmetry => classes: bool = false, Count => count: bool = false) -> Value {
        let (family, labels) = (MarginalModel::census(n)?, Labels::numbered(n));
        census(cx, family, (classes, count), |model| Labelled { labels: labels.clone(), model })?
    }

    internal "holdsInMarginalModel"(cx, m: &Labelled, statements: &Value) -> bool {
        let triples = m.labels.triples(cx, statements)?.into_iter().map(|triple| triple.map(Variables::from_iter));
        triples.into_iter().all(|[left, right, given]| m.model.separates(left, right, given))
    }

    fn "=="(_, m: &Labelled, n: &Labelled) -> bool { m == n }

    /// The maximal statements of a marginal model.
    /// >>> generators marginalModel(4, "1|2,123|4")
    /// {1 _||_ 2 _||_ 4, {1, 2, 3} _||_ 4}
    fn "generators"(cx, m: &Labelled) -> Vec<Value> { m.generators(cx)? }

    /// The non-empty sets of variables that a marginal model does not divide into independent blocks.
    /// >>> connectedSets marginalModel(3, "1|2")
    /// {{1}, {2}, {3}, {1, 3}, {2, 3}, {1, 2, 3}}
    fn "connectedSets"(_, m: &Labelled) -> Value {
        Value::list(m.model.connected_sets().into_iter().map(|set| m.labels.of(set)))
    }

    internal "connectedPieces"(_, m: &Labelled, positions: Vec<usize>) -> Value {
        Value::list(m.model.pieces(positions.into_iter().collect()).map(Variables::to_vec))
    }

    /// Whether a marginal model is that of a bidirected graph.
    /// >>> isGraphical marginalModel(3, "1|2,1|3")
    /// false
    fn "isGraphical"(_, m: &Labelled) -> bool { m.model.is_graphical()? }

    /// Whether a marginal model is that of a simplicial complex: its maximal statements have single variables
    /// for their blocks.
    /// >>> isSimplicial marginalModel(3, "1|2,1|3")
    /// true
    fn "isSimplicial"(_, m: &Labelled) -> bool { m.model.is_simplicial() }

    /// A positive binary distribution with the marginal independences of a model and no others.
    /// >>> probabilities faithfulDistribution marginalModel(2, "")
    /// {3/8, 1/8, 1/8, 3/8}
    fn "faithfulDistribution"(cx, m: &Labelled) -> Table { m.model.faithful_distribution(&cx.control)? }
}

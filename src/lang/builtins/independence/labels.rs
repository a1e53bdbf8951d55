//! Between the labels that users give their variables and the positions that the kernels use.

use std::sync::Arc;

use itertools::Itertools;

use crate::lang::prelude::*;
use crate::stats::independence::{Census, Counting, Statement, Variables};

/// Lists of positions.
type Blocks = Vec<Vec<usize>>;

/// The labels of the variables, in order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Labels(Arc<[Value]>);

impl Labels {
    pub fn numbered(n: usize) -> Self {
        Labels((1..=n).map(Value::from).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn list(&self) -> Value {
        Value::list(self.0.iter())
    }

    pub fn subset(&self, positions: impl IntoIterator<Item = usize>) -> Labels {
        Labels(positions.into_iter().map(|v| self.0[v].clone()).collect())
    }

    pub fn of(&self, set: Variables) -> Value {
        self.subset(set.iter()).list()
    }

    pub fn label(&self, v: usize) -> &Value {
        &self.0[v]
    }

    /// `n` for the labels `1..n`, and otherwise their list.
    pub fn text(&self, cx: &Cx) -> Result<String> {
        if *self == Labels::numbered(self.len()) { Ok(self.len().to_string()) } else { cx.text(&self.list()) }
    }

    pub fn position(&self, cx: &Cx, label: &Value) -> Result<usize> {
        match self.0.iter().position(|own| own == label) {
            Some(position) => Ok(position),
            None => bail!("{} is not among the variables {}", cx.text(label)?, cx.text(&self.list())?),
        }
    }

    /// The increasing positions of one label, or of a list or set of them.
    pub fn positions(&self, cx: &Cx, labels: &Value) -> Result<Vec<usize>> {
        let labels = match labels.as_list() {
            _ if self.0.contains(labels) => vec![labels.clone()],
            Some(list) => list.to_vec(),
            None => labels.entries().map_or_else(|| vec![labels.clone()], Entries::keys),
        };
        let positions: Vec<usize> = labels.iter().map(|label| self.position(cx, label)).try_collect()?;
        Ok(positions.into_iter().sorted().dedup().collect())
    }

    /// The positions `[left, right, given]` of statements with two blocks that, in a semigraphoid, say the
    /// same as `statements`.
    pub fn triples(&self, cx: &Cx, statements: &Value) -> Result<Vec<[Vec<usize>; 3]>> {
        let triples = cx.call("statementPositions", &[self.list(), statements.clone()])?;
        Ok(triples
            .to::<Vec<Vec<Vec<usize>>>>()?
            .into_iter()
            .filter_map(|triple| triple.try_into().ok())
            .collect())
    }

    /// The positions of the blocks and of the conditioning set of each statement.
    pub fn blocks(&self, cx: &Cx, statements: &Value) -> Result<Vec<(Blocks, Vec<usize>)>> {
        let members =
            |set: &Value| set.to::<&[Value]>()?.iter().map(|label| self.position(cx, label)).collect();
        let parts = |statement: &Value| {
            let blocks = cx.get(statement, &Value::symbol("blocks"))?;
            let blocks = blocks.to::<&[Value]>()?.iter().map(members).collect::<Result<_>>()?;
            Ok((blocks, members(&cx.get(statement, &Value::symbol("given"))?)?))
        };
        cx.call("statementList", std::slice::from_ref(statements))?
            .to::<&[Value]>()?
            .iter()
            .map(parts)
            .collect()
    }

    /// The `Statement` that the blocks are independent.
    pub fn mutual(&self, cx: &Cx, blocks: &[Variables], given: Variables) -> Result<Value> {
        cx.call("statementOf", &[Value::list(blocks.iter().map(|&block| self.of(block))), self.of(given)])
    }

    pub fn statement(&self, cx: &Cx, statement: Statement) -> Result<Value> {
        self.mutual(cx, &[statement.left, statement.right], statement.given)
    }

    pub fn statements(&self, cx: &Cx, statements: impl IntoIterator<Item = Statement>) -> Result<Vec<Value>> {
        statements.into_iter().map(|statement| self.statement(cx, statement)).collect()
    }
}

impl Arg<'_> for Labels {
    fn classes() -> Vec<&'static Type> {
        vec![&VISIBLE_LIST]
    }

    fn from_value(value: &Value) -> Result<Self> {
        Ok(Labels(value.to::<&[Value]>()?.into()))
    }
}

/// The members of a family on the variables `1..n`, or their number.
pub fn census<T, V: Into<Value>>(
    cx: &Cx,
    family: Census<T>,
    (up_to_symmetry, count): (bool, bool),
    labelled: impl Fn(T) -> V,
) -> Result<Value> {
    let counting = if up_to_symmetry { Counting::UpToSymmetry } else { Counting::Labelled };
    Ok(match count {
        true => family.count(counting, &cx.control)?.into(),
        false => Value::list(family.list(counting, &cx.control)?.into_iter().map(labelled)),
    })
}

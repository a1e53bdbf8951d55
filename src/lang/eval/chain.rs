//! Runs of one operator. The terms of a sum of objects are gathered and added at once, which keeps it linear.

use super::{
    frame::Frame,
    node::{Node, Op, Operation, Summands},
};
use crate::lang::{
    Cx, Result, Value,
    syntax::summands::Link,
    value::{
        Term,
        class::{INDEXED_VARIABLE_TABLE, RING_ELEMENT},
    },
};

/// So many terms of a polynomial are merged at a time, since apart they take far more room.
const BATCH: usize = 1024;

/// The value of a chain so far.
struct Partial {
    left: Value,
    /// What is still to be added to `left`.
    terms: Vec<Term>,
    /// How many of the terms, from the first, are not to be merged again.
    settled: usize,
}

impl Partial {
    /// `only_sums` says that just `+` and `-` are left in the chain.
    #[inline]
    fn push(&mut self, cx: &Cx, operation: &Operation, right: Value, only_sums: bool) -> Result<()> {
        if only_sums && matches!(self.left, Value::Object(_)) {
            self.terms.push(Term { negated: operation.sign() == Some(true), value: right });
            if self.terms.len() - self.settled == BATCH {
                self.merge_batch(cx)?;
            }
        } else if !operation.grow(&mut self.left, &right) {
            self.left = operation.apply(cx, std::mem::take(&mut self.left), right)?;
        }
        Ok(())
    }

    fn merge_batch(&mut self, cx: &Cx) -> Result<()> {
        let (ring, batch) = (self.left.class_id(), &mut self.terms[self.settled..]);
        if self.left.is(&RING_ELEMENT) && batch.iter().all(|term| term.value.class_id() == ring) {
            let negated = batch[0].negated;
            batch.iter_mut().for_each(|term| term.negated ^= negated);
            let value = cx.add_terms(batch)?;
            self.terms.truncate(self.settled);
            self.terms.push(Term { negated, value });
        }
        self.settled = self.terms.len();
        Ok(())
    }

    fn finish(mut self, cx: &Cx) -> Result<Value> {
        if self.terms.is_empty() {
            return Ok(self.left);
        }
        self.terms.insert(0, Term { negated: false, value: self.left });
        cx.add_terms(&self.terms)
    }
}

impl Frame<'_> {
    pub(super) fn chain(&mut self, first: &Node, rest: &[(Operation, Node)]) -> Result<Value> {
        let mut partial = Partial { left: self.eval(first)?, terms: Vec::new(), settled: 0 };
        let sums_from =
            rest.iter().rposition(|(operation, _)| operation.sign().is_none()).map_or(0, |i| i + 1);
        for (done, (operation, node)) in rest.iter().enumerate() {
            match &node.op {
                Op::Summands(summands) => self.splice(&mut partial, summands, done >= sums_from)?,
                _ => partial.push(self.cx, operation, self.eval(node)?, done >= sums_from)?,
            }
        }
        partial.finish(self.cx)
    }

    /// The sum of the terms alone.
    pub(super) fn summands(&mut self, summands: &Summands) -> Result<Value> {
        let mut partial = Partial { left: Value::Int(0), terms: Vec::new(), settled: 0 };
        self.splice(&mut partial, summands, true)?;
        partial.finish(self.cx)
    }

    fn splice(&mut self, partial: &mut Partial, summands: &Summands, only_sums: bool) -> Result<()> {
        let cx = self.cx;
        let operation = |link: Link| &summands.operations[link as usize];
        let mut known = vec![None; summands.factors.len()];
        for term in summands.steps.chunk_by(|_, next| !next.link.begins_term()) {
            cx.control.check()?;
            let mut factor =
                |index: u32| self.factor(&summands.factors[index as usize], &mut known[index as usize]);
            let mut product = factor(term[0].factor)?;
            for step in &term[1..] {
                product = operation(step.link).apply(cx, product, factor(step.factor)?)?;
            }
            partial.push(cx, operation(term[0].link), product, only_sums)?;
        }
        Ok(())
    }

    /// A power of a ring's variable is computed once. Any other factor may run a method of the user's.
    fn factor(&mut self, node: &Node, known: &mut Option<Value>) -> Result<Value> {
        if let Some(value) = known {
            return Ok(value.clone());
        }
        let value = self.eval(node)?;
        let mut base = node;
        while let Op::Binary(_, left, _) = &base.op {
            base = left;
        }
        if let Op::Read(place) = &base.op
            && value.is(&RING_ELEMENT)
        {
            let base = self.read(place)?;
            *known = (base.is(&RING_ELEMENT) || base.is(&INDEXED_VARIABLE_TABLE)).then(|| value.clone());
        }
        Ok(value)
    }
}

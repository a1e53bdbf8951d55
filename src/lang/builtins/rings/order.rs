//! The option `MonomialOrder`, to and from the blocks of an order.

use std::cmp::Ordering;

use crate::algebra::monomial::{Block, Monomial, Order};
use crate::algebra::ring::Position;
use crate::lang::prelude::*;

/// Reads the parts of an order one by one; each takes the next variables.
struct Reader<'a> {
    /// The weight of each variable in a block of `GRevLex`.
    weights: &'a [u32],
    taken: usize,
    blocks: Vec<Block>,
    position: Option<Position>,
}

impl Reader<'_> {
    /// Takes `count` variables, or all that are left.
    fn take(&mut self, count: Option<usize>) -> std::ops::Range<usize> {
        let start = self.taken;
        self.taken = start.saturating_add(count.unwrap_or(usize::MAX)).min(self.weights.len());
        start..self.taken
    }

    fn push(&mut self, block: Block) {
        if matches!(block, Block::Weights(_)) || block.width() > 0 {
            self.blocks.push(block);
        }
    }

    fn weigh(&mut self, weights: &[i32]) {
        self.push(Block::Weights([&vec![0; self.taken][..], weights].concat()));
    }

    fn grevlex(&mut self, count: Option<usize>) {
        let range = self.take(count);
        self.push(Block::GRevLex(self.weights[range].to_vec()));
    }

    fn read(&mut self, cx: &Cx, part: &Value) -> Result<()> {
        if let Some(parts) = part.as_list() {
            return parts.iter().try_for_each(|part| cx.nested(|| self.read(cx, part)));
        }
        if let Value::List(list) = part {
            match (list.class.name().map(Name::as_str), &list.items[..]) {
                (Some("ProductOrder"), sizes) => return self.read(cx, &Value::list(sizes)),
                (Some("Eliminate"), [count]) => {
                    return self.read(cx, &Value::option(list.class.clone().into(), count.clone()));
                }
                _ => {}
            }
        }
        if part.is(&ZZ) {
            self.grevlex(Some(part.to()?));
            return Ok(());
        }
        let (key, argument) = part.as_option().map_or((part, None), |(key, argument)| (key, Some(argument)));
        let left = self.weights.len() - self.taken;
        let count = || argument.map_or(Ok(left), |count| count.to::<usize>().map(|count| count.min(left)));
        let list = || cx.call("deepSplice", &[argument.cloned().unwrap_or_default()]);
        match key.name().map_or("", Name::as_str) {
            "GRevLex" if argument.is_some_and(|weights| weights.as_list().is_some()) => {
                let mut weights: Vec<u32> = list()?.to()?;
                if weights.contains(&0) {
                    bail!("expected the weights of GRevLex to be positive");
                }
                weights.truncate(self.take(Some(weights.len())).len());
                self.push(Block::GRevLex(weights));
            }
            "GRevLex" => self.grevlex(Some(count()?)),
            name @ ("Lex" | "GLex") => {
                if name == "GLex" {
                    self.weigh(&vec![1; count()?]);
                }
                let width = self.take(Some(count()?)).len();
                self.push(Block::Lex(width));
            }
            "Weights" => self.weigh(&list()?.to::<Vec<i32>>()?),
            "Eliminate" => self.weigh(&vec![1; count()?]),
            "Position" => {
                let up = match argument.and_then(Value::name).map(Name::as_str) {
                    Some("Up") => true,
                    Some("Down") => false,
                    _ => bail!("expected Position => Up or Position => Down"),
                };
                self.position.get_or_insert(Position { after: self.blocks.len(), up });
            }
            "MonomialSize" => {}
            name @ ("RevLex" | "GroupLex" | "GroupRevLex" | "NCLex") => {
                bail!("the monomial order {name} is not supported")
            }
            _ => {
                let error = Error::new(format!("unknown monomial order {}", cx.brief(part)));
                return Err(error.hint(
                    "the orders are GRevLex, Lex, GLex, Weights, Eliminate, block sizes, and lists of these",
                ));
            }
        }
        Ok(())
    }
}

/// The order that some parts describe, with `GRevLex` on the variables that they leave.
pub(super) fn read(cx: &Cx, parts: &[Value], weights: &[u32]) -> Result<(Order, Position)> {
    let mut reader = Reader { weights, taken: 0, blocks: Vec::new(), position: None };
    parts.iter().try_for_each(|part| reader.read(cx, part))?;
    reader.grevlex(None);
    let position = reader.position.unwrap_or(Position { after: reader.blocks.len(), up: true });
    Ok((Order::new(reader.blocks), position))
}

/// The parts from which [`read`] gives the order back.
pub(super) fn write(order: &Order, position: Position) -> Vec<Value> {
    let part = |name: &str, argument: Value| Value::option(Value::symbol(name), argument);
    let (mut parts, mut taken) = (Vec::new(), 0);
    for block in order.blocks() {
        parts.push(match block {
            Block::Lex(count) => part("Lex", (*count).into()),
            Block::GRevLex(weights) => part("GRevLex", weights.clone().into()),
            Block::Weights(weights) => {
                let end = weights.iter().rposition(|&weight| weight != 0).map_or(0, |last| last + 1);
                part("Weights", weights[taken..end.max(taken)].to_vec().into())
            }
        });
        taken += block.width();
    }
    parts.insert(position.after, part("Position", Value::symbol(if position.up { "Up" } else { "Down" })));
    parts
}

/// Compares by the first blocks of an order only, so that distinct monomials may tie.
pub(super) fn compare_by_first(blocks: &[Block], a: &Monomial, b: &Monomial) -> Ordering {
    let mut taken = 0;
    let mut orderings = blocks.iter().map(|block| {
        let range = taken..taken + block.width();
        taken = range.end;
        let own = |m: &Monomial| m.restrict(|v| range.contains(&v)).rename(|v| v - range.start);
        match block {
            Block::Weights(weights) => a.weighted_degree(weights).cmp(&b.weighted_degree(weights)),
            _ => Order::new(vec![block.clone()]).compare(&own(a), &own(b)),
        }
    });
    orderings.find(|ordering| ordering.is_ne()).unwrap_or(Ordering::Equal)
}

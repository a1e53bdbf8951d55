//! Resolves `=`, `:=` and `+=`, each of which means what the shape of its left side says.

use super::{
    node::{Node, Op, Place, Primitive},
    resolve::{Resolver, arguments, constant, slots},
};
use crate::lang::{
    Name, Result, Value,
    method::{assignment_name, new_name},
    syntax::{
        operator::Operator,
        tree::{Bracket, Expr, Kind},
    },
    value::class::SEQUENCE,
};

/// A longer run is left to be summed all at once.
fn is_short(run: &[(&Operator, Expr)]) -> bool {
    run.len() <= 16 && !run.iter().any(|(_, operand)| matches!(operand.kind, Kind::Summands(_)))
}

/// Parentheses around an operation only group: `(A >> B) := f`.
fn unbracketed(left: &Expr) -> &Expr {
    match &left.kind {
        Kind::Bracket(Bracket::Round, inside)
            if matches!(inside.kind, Kind::Binary(..) | Kind::Unary(..)) =>
        {
            inside
        }
        _ => left,
    }
}

impl Resolver<'_> {
    /// `left := right`.
    pub fn declaration(&mut self, left: &Expr, right: &Expr) -> Result<Op> {
        let left = unbracketed(left);
        if let Some(op) = self.named_targets(left, right, true)? {
            return Ok(op);
        }
        let (name, classes): (&str, Vec<&Expr>) = match &left.kind {
            Kind::Binary(op, ..) if matches!(op.text, "#" | ".") => return self.assignment(left, right),
            Kind::Adjacent(function, classes) => {
                let (function, classes) = (self.child(function)?, self.nodes(arguments(classes))?);
                return Ok(Op::Install { function, classes, value: self.child(right)? });
            }
            Kind::Binary(op, a, b) => (op.text, vec![a, b]),
            Kind::Unary(op, a) => (op.text, vec![a]),
            Kind::New { class, parent, from } => {
                let classes = [Some(class), parent.as_ref(), from.as_ref()].into_iter().flatten();
                (new_name(parent.is_some(), from.is_some()), classes.map(|class| &**class).collect())
            }
            _ => return Err(self.error("expected a name or the types of a method before `:=`", left.span)),
        };
        let function = constant(Value::symbol(name), left.span);
        Ok(Op::Install { function, classes: self.nodes(classes)?, value: self.child(right)? })
    }

    /// `left = right`.
    pub fn assignment(&mut self, left: &Expr, right: &Expr) -> Result<Op> {
        let left = unbracketed(left);
        if let Some(op) = self.named_targets(left, right, false)? {
            return Ok(op);
        }
        let (name, mut operands) = match &left.kind {
            Kind::Binary(op, table, key) if matches!(op.text, "#" | ".") => {
                let (table, key) = (self.child(table)?, self.key(op, key)?);
                return Ok(Op::Store { table, key, operation: None, value: self.child(right)? });
            }
            Kind::Binary(op, a, b) => (op.text, self.nodes([&**a, b])?),
            Kind::Adjacent(a, b) => ("SPACE", self.nodes([&**a, b])?),
            Kind::Unary(op, a) => (op.text, self.nodes([&**a])?),
            _ => return Err(self.error("cannot assign to this", left.span).hint("`==` compares")),
        };
        operands.push(self.node(right)?);
        Ok(Op::AssignByMethod(self.cx.method(&assignment_name(name))?, operands))
    }

    /// `left op= right`.
    pub fn augmented(&mut self, op: &Operator, left: &Expr, right: &Expr) -> Result<Op> {
        if op.text == "??" {
            let fill = Node { op: self.assignment(left, right)?, span: left.span };
            return Ok(Op::OrElse(self.child(left)?, fill.into()));
        }
        let operation = self.operation(op)?;
        match &left.kind {
            Kind::Name(_) => {
                let name = self.names(std::slice::from_ref(left))?[0];
                Ok(Op::Update(self.scopes.find(name), operation, self.child(right)?))
            }
            Kind::Binary(access, table, key) if matches!(access.text, "#" | ".") => {
                let (table, key) = (self.child(table)?, self.key(access, key)?);
                Ok(Op::Store { table, key, operation: Some(operation), value: self.child(right)? })
            }
            Kind::Binary(access, a, b) => {
                // The operands are kept in hidden variables, so that each is evaluated once.
                let node = |op| Node { op, span: left.span };
                let [first, second] =
                    ["first operand", "second operand"].map(|name| self.scopes.declare(Name::new(name)));
                let [x, y] = [&first, &second].map(|place| move || Resolver::read(place, left.span));
                let old = node(Op::Binary(self.operation(access)?, x(), y()));
                let new = node(Op::Binary(operation, old.into(), self.child(right)?));
                let assign = self.cx.method(&assignment_name(access.text))?;
                Ok(Op::Block(vec![
                    node(Op::Assign(first.clone(), self.child(a)?)),
                    node(Op::Assign(second.clone(), self.child(b)?)),
                    node(Op::AssignByMethod(assign, vec![*x(), *y(), new])),
                ]))
            }
            _ => Err(self.error("cannot assign to this", left.span)),
        }
    }

    /// Assignment to a name or to several, if that is what `left` is.
    fn named_targets(&mut self, left: &Expr, right: &Expr, declare: bool) -> Result<Option<Op>> {
        let names = match &left.kind {
            Kind::Name(_) => self.names(std::slice::from_ref(left))?,
            Kind::Bracket(_, inside)
                if !declare && slots(inside).iter().any(|slot| !matches!(slot.kind, Kind::Name(_))) =>
            {
                let symbols =
                    Node { op: Op::Collect(&SEQUENCE, self.nodes(slots(inside))?), span: left.span };
                return Ok(Some(Op::Primitive(Primitive::AssignSymbol, symbols.into(), self.child(right)?)));
            }
            Kind::Bracket(_, inside) => self.names(slots(inside))?,
            _ => return Ok(None),
        };
        let place = |name| if declare { self.scopes.declare(name) } else { self.scopes.find(name) };
        let places: Vec<Place> = names.iter().copied().map(place).collect();
        Ok(Some(match left.kind {
            Kind::Name(name) => self.assign_one(name, places[0].clone(), right)?,
            _ => Op::AssignEach(places, self.child(right)?),
        }))
    }

    /// Recognises the assignments that grow a variable's own value, so that a loop of them is linear.
    fn assign_one(&mut self, name: Name, place: Place, right: &Expr) -> Result<Op> {
        let is = |expr: &Expr, text: &str| matches!(expr.kind, Kind::Name(name) if name.as_str() == text);
        Ok(match &right.kind {
            Kind::Binary(op, old, more) if is(old, name.as_str()) && matches!(op.text, "+" | "-" | "|") => {
                Op::Update(place, self.operation(op)?, self.child(more)?)
            }
            Kind::Chain(old, run) if is(old, name.as_str()) && is_short(run) => {
                Op::UpdateRun(place, self.run(run)?)
            }
            Kind::Adjacent(function, given) if is(function, "append") => match arguments(given) {
                [old, item] if is(old, name.as_str()) => {
                    let (function, item) = (self.child(function)?, self.child(item)?);
                    Op::Append { place, function, append: self.cx.method("append")?, item }
                }
                _ => Op::Assign(place, self.child(right)?),
            },
            _ => Op::Assign(place, self.child(right)?),
        })
    }
}

//! The resolved tree: names have become slots, and operators their methods.

use std::sync::{Arc, OnceLock};

use crate::lang::{
    Name, Value,
    method::Method,
    syntax::{Source, Span, summands::Step, tree::Jump},
    value::{Type, Variable, number::Arithmetic},
};

pub struct Node {
    pub op: Op,
    pub span: Span,
}

pub type Child = Box<Node>;

/// Where a variable lives.
#[derive(Clone)]
pub enum Place {
    /// A slot of the running function.
    Local(usize),
    /// A variable of an enclosing function.
    Captured(usize),
    /// A global variable, or one that is local to a file.
    Fixed(Arc<Variable>),
}

pub struct Operation {
    pub arithmetic: Option<Arithmetic>,
    pub method: Arc<Method>,
}

pub struct Callee {
    pub node: Node,
    /// The first function that a global variable held here, with the version of its content.
    pub first: OnceLock<(u64, Value)>,
}

pub enum Op {
    Constant(Value),
    Read(Place),
    Quote(Place, Name),
    Collect(&'static Type, Vec<Node>),
    Block(Vec<Node>),
    Function(Arc<Lambda>),
    /// `f x`, or `f(x, y, ...)`.
    Call(Box<Callee>, Vec<Node>),
    Unary(Arc<Method>, Child),
    Binary(Operation, Child, Child),
    Chain(Child, Vec<(Operation, Node)>),
    /// Many steps of the chain that holds it.
    Summands(Box<Summands>),
    /// A primitive operator, which has no methods.
    Primitive(Primitive, Child, Child),
    Not(Arc<Method>, Child),
    /// `and` stops at `false`, `or` at `true`.
    Logic {
        stop_at: bool,
        method: Arc<Method>,
        left: Child,
        right: Child,
    },
    /// `a ?? b`.
    OrElse(Child, Child),
    Assign(Place, Child),
    AssignEach(Vec<Place>, Child),
    /// `x = x op y` or `x op= y`, which may reuse the storage of `x`.
    Update(Place, Operation, Child),
    /// `x = x op y op z ...`.
    UpdateRun(Place, Vec<(Operation, Node)>),
    /// `x = f(x, y)`, which may do so if `f` is `append`.
    Append {
        place: Place,
        function: Child,
        append: Arc<Method>,
        item: Child,
    },
    /// `table#key = value`, or with an operation `table#key op= value`.
    Store {
        table: Child,
        key: Child,
        operation: Option<Operation>,
        value: Child,
    },
    /// `a op b = value`, with the value last. If the operands are types, it installs the method for that.
    AssignByMethod(Arc<Method>, Vec<Node>),
    /// `function(classes) := value`.
    Install {
        function: Child,
        classes: Vec<Node>,
        value: Child,
    },
    If(Child, Child, Child),
    Try {
        body: Child,
        then: Option<Child>,
        otherwise: Child,
    },
    Loop(Box<Loop>),
    New {
        class: Child,
        parent: Option<Child>,
        from: Option<Child>,
    },
    Jump(Jump, Option<Child>),
    Catch(Child),
    Timed(Name, Child),
}

#[derive(Clone, Copy)]
pub enum Primitive {
    Same,
    NotSame,
    Option,
    Get,
    Has,
    /// `<-`.
    AssignSymbol,
}

pub struct Summands {
    pub factors: Vec<Node>,
    pub steps: Arc<[Step]>,
    /// One for each kind of link.
    pub operations: Vec<Operation>,
}

pub struct Loop {
    /// The loop's variable, then those declared in it; empty for `while`.
    pub slots: std::ops::Range<usize>,
    pub items: Option<Child>,
    pub from: Option<Child>,
    pub to: Option<Child>,
    pub condition: Option<Child>,
    pub list: Option<Child>,
    pub body: Option<Child>,
}

/// The code of a function, or of a top-level statement.
pub struct Lambda {
    /// `None` for `x -> ...`, which takes several arguments as a sequence.
    pub arity: Option<usize>,
    pub slots: usize,
    /// Where its captured variables are in the enclosing function.
    pub captures: Vec<(Place, Name)>,
    pub body: Node,
    pub source: Arc<Source>,
    pub span: Span,
}

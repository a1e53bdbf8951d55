//! Gives the flat runs of the grammar their shape, by precedence climbing.
//!
//! Unlike in a textbook Pratt parser, a prefix operator reads its operand at no less than the current
//! level, so `x^-1*y` is `(x^-1)*y`; and adjacency takes its precedence from the next token.

use std::iter::Peekable;

use pest::{
    Parser,
    iterators::{Pair, Pairs},
};

use super::{
    Grammar, Rule, Span, SyntaxError, literal,
    operator::{ADJACENCY, Operator, SQUARE},
    summands::Summands,
    tree::{Bracket, Clause, Expr, Jump, Kind, Loop, Quote},
};
use crate::lang::{Name, with_stack};

/// The greatest depth of a syntax tree.
pub const NESTING_LIMIT: usize = 1000;

type Tokens<'a> = Peekable<Pairs<'a, Rule>>;
type Parsed<T = Expr> = Result<T, SyntaxError>;

pub fn too_deep(span: Span) -> SyntaxError {
    SyntaxError::new(format!("the expression is nested more than {NESTING_LIMIT} deep"), span)
}

pub struct Builder<'a> {
    text: &'a str,
    /// Where in `text` the grammar began to read.
    offset: usize,
    depth: usize,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, offset: usize) -> Self {
        Builder { text, offset, depth: 0 }
    }

    pub fn statement(&mut self, statement: Pair<'a, Rule>) -> Parsed<Option<Expr>> {
        let span = self.span(&statement);
        let expr = self.commas(&mut statement.into_inner().peekable(), span)?;
        Ok((!matches!(expr.kind, Kind::Empty)).then_some(expr))
    }

    fn span(&self, pair: &Pair<'a, Rule>) -> Span {
        let span = pair.as_span();
        Span { start: self.offset + span.start(), end: self.offset + span.end() }
    }

    fn block(&mut self, pair: Pair<'a, Rule>) -> Parsed {
        let span = self.span(&pair);
        let mut tokens = pair.into_inner().peekable();
        let first = self.commas(&mut tokens, span)?;
        if tokens.peek().is_none() {
            return Ok(first);
        }
        let mut steps = vec![first];
        while tokens.next().is_some() {
            steps.push(self.commas(&mut tokens, span)?);
        }
        Ok(Expr { kind: Kind::Block(steps), span })
    }

    fn commas(&mut self, tokens: &mut Tokens<'a>, span: Span) -> Parsed {
        let mut slots = Vec::new();
        loop {
            let slot = match tokens.next_if(|token| token.as_rule() == Rule::run) {
                Some(run) => self.run(run)?,
                None => Expr { kind: Kind::Empty, span },
            };
            let more = tokens.next_if(|token| token.as_rule() == Rule::comma).is_some();
            if !more && slots.is_empty() {
                return Ok(slot);
            }
            slots.push(slot);
            if !more {
                let span = slots[0].span.to(slots[slots.len() - 1].span);
                return Ok(Expr { kind: Kind::Commas(slots), span });
            }
        }
    }

    fn run(&mut self, run: Pair<'a, Rule>) -> Parsed {
        let span = self.span(&run);
        self.climb(&mut run.into_inner().peekable(), 0, span)
    }

    fn deepen(&mut self, span: Span) -> Parsed<()> {
        self.depth += 1;
        if self.depth > NESTING_LIMIT { Err(too_deep(span)) } else { Ok(()) }
    }

    /// Reads at `level`; `before` is the token that calls for an operand.
    fn climb(&mut self, tokens: &mut Tokens<'a>, level: u8, before: Span) -> Parsed {
        let depth = self.depth;
        self.deepen(before)?;
        let expr = with_stack(|| {
            let mut left = self.operand(tokens, level, before)?;
            while let Some(precedence) = tokens.peek().map(precedence).filter(|&next| next > level) {
                if !continues_chain(&left, precedence) {
                    self.deepen(left.span)?;
                }
                left = self.extend(left, tokens)?;
            }
            Ok(left)
        });
        self.depth = depth;
        expr
    }

    fn extend(&mut self, left: Expr, tokens: &mut Tokens<'a>) -> Parsed {
        let start = left.span;
        let operator = tokens.peek().and_then(operator).filter(|op| op.postfix || op.binary.is_some());
        let Some((op, token)) = operator.and_then(|op| Some((op, tokens.next()?))) else {
            let right = self.climb(tokens, ADJACENCY - 1, start)?;
            if self.text[start.end..right.span.start].contains('\n') {
                return Err(SyntaxError::new("missing semicolon or comma on the previous line?", right.span));
            }
            return Ok(Expr { span: start.to(right.span), kind: Kind::Adjacent(left.into(), right.into()) });
        };
        let at = self.span(&token);
        let Some(level) = op.binary else {
            return Ok(Expr { kind: Kind::Unary(op, left.into()), span: start.to(at) });
        };
        let right = match token.as_rule() {
            Rule::summands => {
                let summands = Summands::read(self.text, at, |factor| self.factor(factor))?;
                Expr { kind: Kind::Summands(summands.into()), span: at }
            }
            _ => self.climb(tokens, level, at)?,
        };
        let span = start.to(right.span);
        let chained = op.chains() && continues_chain(&left, op.precedence);
        let kind = match left.kind {
            Kind::Binary(first, a, b) if chained => Kind::Chain(a, vec![(first, *b), (op, right)]),
            Kind::Chain(first, mut rest) if chained => {
                rest.push((op, right));
                Kind::Chain(first, rest)
            }
            _ => Kind::Binary(op, left.into(), right.into()),
        };
        Ok(Expr { kind, span })
    }

    /// One of the factors in a run of summands.
    fn factor(&self, span: Span) -> Parsed {
        let text = &self.text[span.range()];
        let expr = if text.bytes().all(|byte| byte.is_ascii_digit()) {
            literal::number(text).map(|kind| Ok(Expr { kind, span }))
        } else {
            let run = Grammar::parse(Rule::run, text).into_iter().flatten().next();
            run.map(|run| Builder { offset: span.start, ..*self }.run(run))
        };
        expr.unwrap_or_else(|| Err(SyntaxError::new("syntax error: malformed factor", span)))
    }

    fn operand(&mut self, tokens: &mut Tokens<'a>, level: u8, before: Span) -> Parsed {
        let Some(token) = tokens.next() else {
            let message = format!("syntax error: expected an operand after `{}`", &self.text[before.range()]);
            let incomplete = super::Statements::within(self.text, before.end..self.text.len()).is_blank();
            return Err(SyntaxError { message, span: before, incomplete });
        };
        let span = self.span(&token);
        let text = token.as_str();
        let malformed = |message: String| SyntaxError::new(format!("syntax error: {message}"), span);
        let kind = match token.as_rule() {
            Rule::name => Kind::Name(Name::new(text)),
            Rule::number => literal::number(text).ok_or_else(|| malformed("malformed number".into()))?,
            Rule::string => Kind::String(literal::string(text).map_err(malformed)?),
            Rule::raw_string => Kind::String(literal::raw_string(text)),
            Rule::parentheses => Kind::Bracket(Bracket::Round, self.block(token)?.into()),
            Rule::braces => Kind::Bracket(Bracket::Curly, self.block(token)?.into()),
            Rule::squares => Kind::Bracket(Bracket::Square, self.block(token)?.into()),
            Rule::tight_operator | Rule::operator | Rule::postfix => {
                let prefix = operator(&token).and_then(|op| Some((op, op.prefix?)));
                let (op, strength) =
                    prefix.ok_or_else(|| malformed(format!("expected an operand before `{text}`")))?;
                let operand = self.climb(tokens, strength.max(level), span)?;
                return Ok(Expr { span: span.to(operand.span), kind: Kind::Unary(op, operand.into()) });
            }
            _ => self.keyword_form(token)?.ok_or_else(|| malformed("incomplete form".into()))?,
        };
        Ok(Expr { kind, span })
    }

    fn keyword_form(&mut self, form: Pair<'a, Rule>) -> Parsed<Option<Kind>> {
        let rule = form.as_rule();
        let mut words = Vec::new();
        let mut clauses = Vec::new();
        for part in form.into_inner() {
            let rule = part.as_rule();
            if matches!(rule, Rule::run | Rule::narrow_run) {
                clauses.push((Rule::run, Some(Box::new(self.run(part)?))));
            } else if let Some(run) = part.clone().into_inner().next() {
                clauses.push((rule, Some(Box::new(self.run(run)?))));
            } else {
                words.push(part.as_str());
            }
        }
        let mut clause = |rule| -> Clause { clauses.iter_mut().find(|clause| clause.0 == rule)?.1.take() };
        let (head, then, otherwise) =
            (clause(Rule::run), clause(Rule::then_clause), clause(Rule::else_clause));
        Ok(match (rule, words.as_slice()) {
            (Rule::if_form, _) => head.map(|condition| Kind::If { condition, then, otherwise }),
            (Rule::try_form, _) => head.map(|body| Kind::Try { body, then, otherwise }),
            (Rule::new_form, _) => head.map(|class| Kind::New {
                class,
                parent: clause(Rule::of_clause),
                from: clause(Rule::from_clause),
            }),
            (Rule::for_form | Rule::while_form, _) => Some(Kind::Loop(Box::new(Loop {
                variable: words.first().map(|name| Name::new(name)),
                items: clause(Rule::in_clause),
                from: clause(Rule::from_clause),
                to: clause(Rule::to_clause),
                condition: head.or(clause(Rule::when_clause)),
                list: clause(Rule::list_clause),
                body: clause(Rule::do_clause),
            }))),
            (Rule::quotation, [word, quoted]) => {
                let quote = match *word {
                    "symbol" => Quote::Symbol,
                    "global" => Quote::Global,
                    _ => Quote::Local,
                };
                Some(Kind::Quote(quote, Name::new(Operator::named(quoted).map_or(quoted, |op| op.text))))
            }
            (_, ["return"]) => Some(Kind::Jump(Jump::Return, head)),
            (_, ["break"]) => Some(Kind::Jump(Jump::Break, head)),
            (_, ["continue"]) => Some(Kind::Jump(Jump::Continue, head)),
            (_, ["throw"]) => Some(Kind::Jump(Jump::Throw, head)),
            (_, ["catch"]) => head.map(Kind::Catch),
            _ => words.first().zip(head).map(|(word, body)| Kind::Timed(Name::new(word), body)),
        })
    }
}

fn operator(token: &Pair<'_, Rule>) -> Option<&'static Operator> {
    match token.as_rule() {
        Rule::tight_operator | Rule::operator | Rule::postfix => Operator::named(token.as_str()),
        Rule::summands => Operator::named("+"),
        _ => None,
    }
}

fn precedence(token: &Pair<'_, Rule>) -> u8 {
    match operator(token) {
        Some(op) if op.postfix || op.binary.is_some() => op.precedence,
        _ if token.as_rule() == Rule::squares => SQUARE,
        _ => ADJACENCY,
    }
}

fn continues_chain(left: &Expr, precedence: u8) -> bool {
    let op = match &left.kind {
        Kind::Binary(op, ..) => op,
        Kind::Chain(_, rest) => &rest[0].0,
        _ => return false,
    };
    op.chains() && op.precedence == precedence
}

//! Macaulay2's table of precedence.
//!
//! Reading at some level takes an operand, then every token whose precedence is above the level.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct Operator {
    pub text: &'static str,
    pub precedence: u8,
    /// The level at which its right operand is read, if it is binary.
    pub binary: Option<u8>,
    /// The least level at which its operand is read, if it is a prefix.
    pub prefix: Option<u8>,
    pub postfix: bool,
}

pub const ASSIGNMENT: u8 = 14;
/// The precedence of an opening square bracket.
pub const SQUARE: u8 = 54;
/// The precedence of every other token that begins an operand.
pub const ADJACENCY: u8 = 60;
pub const SUBSCRIPT: u8 = 68;

enum Fixity {
    Left,
    Right,
    Prefix,
    Postfix,
}

const TABLE: &[(u8, Fixity, &str)] = &[
    (ASSIGNMENT, Fixity::Right, "= := <- -> => >> += -= *= /= //= %= ^= **= ++= |= ||= &= <<= >>= ??="),
    (18, Fixity::Left, "<<"),
    (20, Fixity::Right, "|-"),
    (22, Fixity::Right, "===> <==="),
    (24, Fixity::Right, "<==>"),
    (26, Fixity::Right, "==> <=="),
    (28, Fixity::Right, "or ??"),
    (30, Fixity::Right, "xor"),
    (32, Fixity::Right, "and"),
    (34, Fixity::Prefix, "not"),
    (36, Fixity::Right, "== != === =!= < <= > >= ?"),
    (38, Fixity::Left, "||"),
    (40, Fixity::Right, ":"),
    (42, Fixity::Left, "|"),
    (44, Fixity::Left, "^^"),
    (46, Fixity::Left, "&"),
    (47, Fixity::Left, "_||_"),
    (48, Fixity::Left, ".. ..<"),
    (50, Fixity::Left, "+ - ++"),
    (52, Fixity::Left, "**"),
    (56, Fixity::Left, "* / % //"),
    (56, Fixity::Right, "\\ \\\\"),
    (58, Fixity::Right, "@"),
    (62, Fixity::Postfix, "(*)"),
    (64, Fixity::Left, "@@"),
    (66, Fixity::Postfix, "~ _* ^*"),
    (SUBSCRIPT, Fixity::Left, "^ _ . .? # #? ^**"),
    (70, Fixity::Postfix, "!"),
];

const ALSO_PREFIX: &[&str] = &["<<", "|-", "<===", "<==", "<", "<=", ">", ">=", "?", "+", "-", "*"];

impl Operator {
    pub fn named(text: &str) -> Option<&'static Operator> {
        static OPERATORS: LazyLock<FxHashMap<&str, Operator>> = LazyLock::new(|| {
            let rows = TABLE.iter().flat_map(|(precedence, fixity, texts)| {
                texts.split(' ').map(|text| (text, Operator::new(text, *precedence, fixity)))
            });
            rows.collect()
        });
        OPERATORS.get(if text == "⫫" { "_||_" } else { text })
    }

    fn new(text: &'static str, precedence: u8, fixity: &Fixity) -> Self {
        let binary = match fixity {
            Fixity::Left => Some(precedence),
            Fixity::Right => Some(precedence - 1),
            Fixity::Prefix | Fixity::Postfix => None,
        };
        let prefix = match text {
            "#" => Some(ADJACENCY - 1),
            _ => (matches!(fixity, Fixity::Prefix) || ALSO_PREFIX.contains(&text)).then_some(precedence),
        };
        Operator { text, precedence, binary, prefix, postfix: matches!(fixity, Fixity::Postfix) }
    }

    /// For `+=` and its kin, the operator that they apply.
    pub fn augments(&self) -> Option<&'static Operator> {
        let base =
            self.text.strip_suffix('=').filter(|_| self.precedence == ASSIGNMENT && self.text != ":=")?;
        Operator::named(base)
    }

    /// Whether a run of it is stored flat. Subscripts are not, since their last step may be assigned to.
    pub fn chains(&self) -> bool {
        self.binary == Some(self.precedence) && self.precedence != SUBSCRIPT
    }
}

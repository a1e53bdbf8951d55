//! One declaration of a builtin gives its dispatch, argument checks, help and tested example.

use crate::lang::{
    Cx, Name, Result, Value,
    value::{Arg, Type},
};

/// The options given in a call.
pub type Options = [(Name, Value)];

pub struct Builtin {
    pub name: &'static str,
    pub role: Role,
    pub doc: &'static str,
    pub file: &'static str,
    pub parameters: &'static [Parameter],
    pub options: &'static [&'static str],
    pub run: fn(&Cx, &[Value], &Options) -> Result<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Method,
    /// A method that only the library sees.
    Internal,
    /// The value of the name is the result of running it.
    Constant,
}

pub struct Parameter {
    pub name: &'static str,
    /// Overrides `implied`, if it is not empty.
    pub stated: &'static [&'static Type],
    pub implied: fn() -> Vec<&'static Type>,
    pub rest: bool,
}

impl Parameter {
    pub fn classes(&self) -> Vec<&'static Type> {
        if self.stated.is_empty() { (self.implied)() } else { self.stated.to_vec() }
    }
}

/// The value given for an option; of several, the last.
pub fn option<'a, T: Arg<'a>>(options: &'a Options, name: &str) -> Result<Option<T>> {
    let given = options.iter().rfind(|(key, _)| key.as_str() == name);
    given
        .map(|(_, value)| value.to().map_err(|error| error.hint(format!("in the option {name}"))))
        .transpose()
}

/// Declares the table `BUILTINS` of a file. See `docs/extending.md`.
macro_rules! builtins {
    (@role fn) => { $crate::lang::builtins::declare::Role::Method };
    (@role internal) => { $crate::lang::builtins::declare::Role::Internal };
    (@role const) => { $crate::lang::builtins::declare::Role::Constant };
    ($(
        $(#[doc = $doc:literal])*
        $role:ident $name:literal (
            $cx:tt $(, $arg:ident : $type:ty $(as $($class:ident)|+)?)*
            $(; $($key:ident => $option:ident : $option_type:ty = $default:expr),+)? $(,)?
        ) -> $result:ty $body:block
    )*) => {
        pub static BUILTINS: &[$crate::lang::builtins::declare::Builtin] = &[$(
            $crate::lang::builtins::declare::Builtin {
                name: $name,
                role: builtins!(@role $role),
                doc: concat!($($doc, "\n"),*),
                file: file!(),
                parameters: &[$($crate::lang::builtins::declare::Parameter {
                    name: stringify!($arg),
                    stated: &[$($(&$class),+)?],
                    implied: <$type as $crate::lang::value::Arg>::classes,
                    rest: <$type as $crate::lang::value::Arg>::REST,
                }),*],
                options: &[$($(stringify!($key)),+)?],
                run: |$cx, mut _args, _options| {
                    $(let $arg: $type = $crate::lang::value::Arg::take(&mut _args)?;)*
                    $($(let $option: $option_type =
                        match $crate::lang::builtins::declare::option(_options, stringify!($key))? {
                            Some(given) => given,
                            None => $default,
                        };
                    )+)?
                    // The closure lets the body `return` a value of its declared type.
                    #[allow(unreachable_code, clippy::redundant_closure_call, clippy::unit_arg)]
                    #[allow(clippy::needless_question_mark, clippy::diverging_sub_expression)]
                    let result = (|| -> $crate::lang::Result<$result> { Ok($body) })();
                    result.map($crate::lang::Value::from)
                },
            }
        ),*];
    };
}
pub(crate) use builtins;

/// Declares types, as `STATIC = "Name": PARENT;` or `STATIC = "Name": PARENT, CLASS;`, and their table `TYPES`.
macro_rules! types {
    (@class) => { $crate::lang::value::class::TYPE };
    (@class $class:ident) => { $class };
    ($($(#[doc = $doc:literal])* $static:ident = $name:literal : $parent:ident $(, $class:ident)?;)*) => {
        $(
            #[doc = concat!("The type `", $name, "`.")]
            pub static $static: $crate::lang::value::Type = $crate::lang::value::Type::builtin({
                static DATA: $crate::lang::value::TypeData =
                    $crate::lang::value::TypeData::builtin($name, &$parent, &types!(@class $($class)?));
                &DATA
            });
        )*
        pub static TYPES: &[$crate::lang::builtins::declare::Builtin] = &[$(
            $crate::lang::builtins::declare::Builtin {
                name: $name,
                role: $crate::lang::builtins::declare::Role::Constant,
                doc: concat!($($doc, "\n"),*),
                file: file!(),
                parameters: &[],
                options: &[],
                run: |_, _, _| Ok($static.clone().into()),
            }
        ),*];
    };
}
pub(crate) use types;

//! Making functions, methods and options.

use crate::lang::{
    method::{Method, Optional, Settings, Target, options},
    prelude::*,
    value::Body,
};

fn option_table(cx: &Cx, defaults: &Value) -> Result<Value> {
    cx.convert(&OPTION_TABLE, None, Some(defaults.clone()))
}

/// The options of a builtin. Their defaults are not values of the language, so they show as `null`.
fn target_options(target: &Target) -> Option<Value> {
    match target {
        Target::Function(function) => options::defaults(function),
        Target::Builtin(builtin) if builtin.options.is_empty() => None,
        Target::Builtin(builtin) => Some(Value::table(
            &OPTION_TABLE,
            builtin.options.iter().map(|name| (Value::symbol(name), Value::Null)),
        )),
    }
}

fn lookup(cx: &Cx, key: &Value, classes: &[Value]) -> Result<Option<Target>> {
    let classes = classes.iter().map(|class| class.to::<&Type>().cloned()).collect::<Result<Vec<_>>>()?;
    cx.method_of(key)?.lookup(cx, &classes)
}

builtins! {
    /// A new method function. `f(A, B) := ...` then says what it does for arguments of those types.
    /// >>> f = method(Options => {Times => 2}); f ZZ := o -> n -> o.Times * n; f(5, Times => 3)
    /// 15
    const "method"(_) -> Value {
        Value::function(|cx, args| {
            let names = ["Options", "Dispatch", "Binary", "TypicalValue"];
            let defaults = Value::table(&OPTION_TABLE, names.map(|name| (Value::symbol(name), Value::Null)));
            let (plain, given) = options::split(args);
            if let Some(extra) = plain.first() {
                return Err(extra.expected("only options"));
            }
            let given = options::table(Some(&defaults), given)?;
            let [options, dispatch, binary, _] = names.map(|name| cx.get(&given, &Value::symbol(name)));
            let options = match options? {
                Value::Null | Value::Bool(false) => Optional::None,
                Value::Bool(true) => Optional::PerRule,
                defaults => Optional::Shared(option_table(cx, &defaults)?),
            };
            let (dispatch, binary) = (dispatch?, binary? == true.into());
            let on_type = dispatch
                .as_list()
                .unwrap_or_default()
                .iter()
                .map(|kind| *kind == TYPE.clone().into())
                .collect();
            let whole = binary || dispatch == THING.clone().into();
            Ok(Method::new(Settings { options, whole, binary, on_type, operator: false }).into())
        })
    }
    /// `defaults >> options -> arguments -> ...` is a function with options.
    /// >>> f = {Base => 10} >> o -> n -> o.Base^n; f(3, Base => 2)
    /// 8
    fn ">>"(cx, defaults: &Value as LIST | OPTION_TABLE | BOOLEAN, function: Value as FUNCTION) -> Value {
        let defaults = (!defaults.is(&BOOLEAN)).then(|| option_table(cx, defaults)).transpose()?;
        Body::WithOptions { defaults, function }.into()
    }
    /// The options of a function, or of one of its methods, with their defaults.
    /// >>> options method(Options => {Base => 10})
    /// OptionTable{Base => 10}
    fn "options"(cx, function: &Value as FUNCTION) -> Option<Value> {
        let Ok(method) = cx.method_of(function) else { return Ok(options::defaults(function)) };
        if let Optional::Shared(defaults) = &method.settings.options {
            return Ok(Some(defaults.clone()));
        }
        let tables: Vec<Value> =
            method.rules(cx)?.iter().filter_map(|rule| target_options(&rule.target)).collect();
        let entries = tables.iter().filter_map(Value::entries).flat_map(Entries::pairs);
        (!tables.is_empty()).then(|| Value::table(&OPTION_TABLE, entries))
    }
    fn "options"(cx, function: &Value as FUNCTION, classes: Rest) -> Option<Value> {
        match &cx.method_of(function)?.settings.options {
            Optional::Shared(defaults) => Some(defaults.clone()),
            _ => lookup(cx, function, &classes)?.as_ref().and_then(target_options),
        }
    }
    /// The function that a method function or an operator uses for arguments of some types, or `null`.
    /// >>> (lookup(symbol +, ZZ, ZZ))(1, 2)
    /// 3
    fn "lookup"(cx, key: &Value, classes: Rest) -> Option<Value> {
        let inherited = match classes.0 {
            [Value::Type(class)] => class.ancestors().find_map(|ancestor| ancestor.entries().get(key)),
            _ => None,
        };
        if inherited.is_some() || cx.method_of(key).is_err() {
            inherited
        } else {
            lookup(cx, key, &classes)?.map(Value::from)
        }
    }
    /// `installMethod(f, A, B, g)` is `f(A, B) := g`.
    /// >>> installMethod(symbol *, String, String, (a, b) -> b | a); "x" * "y"
    /// yx
    fn "installMethod"(cx, key: &Value, rest: Rest) -> Value {
        let Some((function, classes)) = rest.split_last() else { bail!("expected types and a function") };
        cx.install(key, classes, function)?;
        function.clone()
    }
    internal "SPACE"(cx, class: &Type as SELF_INITIALIZING_TYPE, from: &Value) -> Value {
        cx.construct(class, None, Some(from))?
    }
}

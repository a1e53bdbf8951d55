//! Method functions: a name, and what to do for each list of argument types.
//!
//! The rule chosen is the one whose types are the nearest ancestors, the first argument counting most.

mod install;
mod mismatch;
pub mod options;

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering},
};

pub use install::{assignment_name, is_operator_name, new_name};
use itertools::Itertools;
pub use mismatch::signature;
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use super::{
    Cx, Name, Result, Value,
    builtins::declare::Builtin,
    library::Item,
    value::{Body, Type},
};

#[derive(Clone)]
pub enum Target {
    Builtin(&'static Builtin),
    Function(Value),
}

#[derive(Clone)]
pub struct Rule {
    pub classes: Vec<Type>,
    /// Any further arguments are taken too.
    pub rest: bool,
    pub target: Target,
}

#[derive(Clone, Default)]
pub enum Optional {
    /// An option is an argument like any other.
    #[default]
    None,
    /// All rules share these defaults, and have the form `options -> arguments -> ...`.
    Shared(Value),
    /// Each rule may have options of its own.
    PerRule,
}

#[derive(Default)]
pub struct Settings {
    pub options: Optional,
    /// A sequence of arguments is also tried as one.
    pub whole: bool,
    /// A list, or more than two arguments, is folded from the left.
    pub binary: bool,
    /// The arguments that are types and stand for themselves, not for their classes.
    pub on_type: Vec<bool>,
    /// Its operands are never spread or gathered, even if they are sequences.
    pub operator: bool,
}

pub struct Method {
    id: usize,
    pub name: OnceLock<Name>,
    pub settings: Settings,
    rules: RwLock<Vec<Rule>>,
    /// Rules in the library that are loaded only once there are arguments that they fit.
    unloaded: RwLock<Vec<&'static Item>>,
}

/// Calls with more arguments than this are not remembered.
const CACHED_ARITY: usize = 4;

/// The ids of a method and of its arguments' classes. A tuple stays in registers, where an array would not.
type Call = (usize, usize, usize, usize, usize);

/// One thread's memory of which rule each call has chosen.
#[derive(Default)]
pub struct DispatchCache {
    epoch: usize,
    chosen: FxHashMap<Call, Option<Target>>,
}

/// Advances whenever a rule is installed.
static EPOCH: AtomicUsize = AtomicUsize::new(0);

impl Method {
    pub fn new(settings: Settings) -> Arc<Self> {
        static SERIAL: AtomicUsize = AtomicUsize::new(0);
        let id = SERIAL.fetch_add(1, Ordering::Relaxed);
        Arc::new(Method {
            id,
            name: OnceLock::new(),
            settings,
            rules: RwLock::default(),
            unloaded: RwLock::default(),
        })
    }

    /// Adds the rules that the builtins and the library have for its name.
    pub fn adopt(&self, builtins: &[&'static Builtin], items: impl Iterator<Item = &'static Item>) {
        let mut rules = self.rules.write();
        for &builtin in builtins {
            let (rest, fixed): (Vec<_>, Vec<_>) =
                builtin.parameters.iter().partition(|parameter| parameter.rest);
            for classes in fixed.iter().map(|parameter| parameter.classes()).multi_cartesian_product() {
                let classes = classes.into_iter().cloned().collect();
                rules.push(Rule { classes, rest: !rest.is_empty(), target: Target::Builtin(builtin) });
            }
        }
        self.unloaded.write().extend(items);
        EPOCH.fetch_add(1, Ordering::Release);
    }

    pub fn add(&self, rule: Rule) {
        let mut rules = self.rules.write();
        rules.retain(|old| old.classes != rule.classes || old.rest != rule.rest);
        rules.push(rule);
        EPOCH.fetch_add(1, Ordering::Release);
    }

    /// The rule for arguments of these classes.
    pub fn lookup(&self, cx: &Cx, classes: &[Type]) -> Result<Option<Target>> {
        let due: Vec<&Item> =
            self.unloaded.read().iter().copied().filter(|item| item.fits(classes)).collect();
        for item in due {
            cx.load(item)?;
        }
        let distances = |rule: &Rule| {
            let fits = rule.classes.len() == classes.len() || rule.rest && rule.classes.len() < classes.len();
            let distance =
                |(class, wanted): (&Type, &Type)| class.ancestors().position(|ancestor| ancestor == wanted);
            let distances: Option<Vec<_>> =
                fits.then(|| classes.iter().zip(&rule.classes).map(distance).collect())?;
            Some((rule.rest, classes.len() - rule.classes.len(), distances?))
        };
        let rules = self.rules.read();
        let fitting = rules.iter().rev().filter_map(|rule| Some((distances(rule)?, rule)));
        Ok(fitting.min_by(|a, b| a.0.cmp(&b.0)).map(|(_, rule)| rule.target.clone()))
    }

    fn choose(&self, cx: &Cx, args: &[Value]) -> Result<Option<Target>> {
        let search = || self.lookup(cx, &args.iter().map(Value::class).collect::<Vec<_>>());
        if self.settings.on_type.contains(&true) {
            let class = |(i, arg): (usize, &Value)| match (self.settings.on_type.get(i), arg) {
                (Some(true), Value::Type(class)) => class.clone(),
                _ => arg.class(),
            };
            return self.lookup(cx, &args.iter().enumerate().map(class).collect::<Vec<_>>());
        }
        if args.len() > CACHED_ARITY {
            return search();
        }
        let class = |i: usize| args.get(i).map_or(0, Value::class_id);
        let key = (self.id, class(0), class(1), class(2), class(3));
        let epoch = EPOCH.load(Ordering::Acquire);
        {
            let mut cache = cx.dispatch.borrow_mut();
            if cache.epoch != epoch {
                *cache = DispatchCache { epoch, chosen: FxHashMap::default() };
            } else if let Some(target) = cache.chosen.get(&key) {
                return Ok(target.clone());
            }
        }
        let target = search()?;
        cx.dispatch.borrow_mut().chosen.insert(key, target.clone());
        Ok(target)
    }

    pub fn call(&self, cx: &Cx, given: &[Value]) -> Result<Value> {
        let args = if self.settings.operator { given } else { Value::spread(given) };
        match &self.settings.options {
            Optional::Shared(defaults) => {
                let (args, given) = options::split(args);
                let (target, args) = self.select(cx, &args)?.ok_or_else(|| self.mismatch(cx, &args))?;
                match target {
                    Target::Builtin(builtin) => options::run_builtin(cx, builtin, &args, &given),
                    Target::Function(f) => {
                        cx.apply(&cx.apply(&f, &[options::table(Some(defaults), given)?])?, &args)
                    }
                }
            }
            Optional::PerRule if args.len() > 1 && args.iter().any(options::is_option) => {
                self.call_with_options(cx, args)
            }
            _ => {
                // A sequence of one item is first of all a sequence.
                let lone = self.settings.whole && args.len() == 1 && !std::ptr::eq(args, given);
                if lone && let Some(target) = self.choose(cx, given)? {
                    return target.call(cx, given);
                }
                match self.choose(cx, args)? {
                    Some(target) => target.call(cx, args),
                    None => self.call_otherwise(cx, given)?.ok_or_else(|| self.mismatch(cx, args)),
                }
            }
        }
    }

    /// Calls the rule for just these arguments, with no spreading and no options.
    pub fn call_exactly(&self, cx: &Cx, args: &[Value]) -> Result<Value> {
        self.choose(cx, args)?.ok_or_else(|| self.mismatch(cx, args))?.call(cx, args)
    }

    /// The rule for these arguments, or else for the sequence of them; and the arguments to give it.
    fn select(&self, cx: &Cx, args: &[Value]) -> Result<Option<(Target, Vec<Value>)>> {
        let whole = [Value::packed(args)];
        for args in [args, Value::spread(args), &whole].into_iter().take(2 + usize::from(self.gathers(args)))
        {
            if let Some(target) = self.choose(cx, args)? {
                return Ok(Some((target, args.to_vec())));
            }
        }
        Ok(None)
    }

    /// Whether the arguments may be tried as one sequence. If they were written out, and begin like those of a
    /// rule for that many, then one of the others is wrong: `subsets(L, 3/2)` is an error.
    fn gathers(&self, args: &[Value]) -> bool {
        let meant = |rule: &Rule| rule.classes.len() == args.len() && args[0].is(&rule.classes[0]);
        self.settings.whole && (args.len() < 2 || !self.rules.read().iter().any(meant))
    }

    fn call_otherwise(&self, cx: &Cx, given: &[Value]) -> Result<Option<Value>> {
        let whole = [Value::packed(given)];
        if self.gathers(given)
            && let Some(target) = self.choose(cx, &whole)?
        {
            return target.call(cx, &whole).map(Some);
        }
        match whole[0].as_list() {
            Some([first, rest @ ..]) if self.settings.binary && Value::spread(given).len() != 2 => rest
                .iter()
                .try_fold(first.clone(), |left, right| self.call(cx, &[left, right.clone()]))
                .map(Some),
            _ => Ok(None),
        }
    }

    fn call_with_options(&self, cx: &Cx, args: &[Value]) -> Result<Value> {
        let (plain, given) = options::split(args);
        let chosen = self.select(cx, &plain)?;
        match &chosen {
            Some((Target::Builtin(builtin), plain)) if !builtin.options.is_empty() => {
                return options::run_builtin(cx, builtin, plain, &given);
            }
            Some((Target::Function(function), plain)) if options::defaults(function).is_some() => {
                let given = given.into_iter().map(|(key, value)| Value::option(key, value));
                return cx.apply(function, &plain.iter().cloned().chain(given).collect::<Vec<_>>());
            }
            _ => {}
        }
        match (self.select(cx, args)?, chosen, given.first()) {
            (Some((target, args)), ..) => target.call(cx, &args),
            (None, Some((target, plain)), None) => target.call(cx, &plain),
            (None, Some(_), Some((key, _))) => Err(options::unknown(key, [])),
            (None, None, _) => Err(self.mismatch(cx, &plain)),
        }
    }

    /// All its rules, with those of the library loaded.
    pub fn rules(&self, cx: &Cx) -> Result<Vec<Rule>> {
        let items = self.unloaded.read().clone();
        items.into_iter().try_for_each(|item| cx.load(item))?;
        Ok(self.rules.read().clone())
    }
}

impl Target {
    #[inline]
    pub fn call(&self, cx: &Cx, args: &[Value]) -> Result<Value> {
        match self {
            Target::Builtin(builtin) => (builtin.run)(cx, args, &[]),
            Target::Function(function) => cx.nested(|| cx.apply(function, args)),
        }
    }
}

impl From<Target> for Value {
    fn from(target: Target) -> Value {
        match target {
            Target::Function(function) => function,
            builtin => Value::function(move |cx, args| builtin.call(cx, args)),
        }
    }
}

impl From<Arc<Method>> for Value {
    fn from(method: Arc<Method>) -> Value {
        Body::Method(method).into()
    }
}

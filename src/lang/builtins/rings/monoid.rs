//! What stands in the brackets of `QQ[x, y, Degrees => ..., MonomialOrder => ...]`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::formula::Style;
use super::order;
use crate::algebra::ring::{Degree, Monoid};
use crate::lang::method::options;
use crate::lang::prelude::*;

types! {
    /// The class of lists of variables with their degrees and their order.
    /// >>> class(monoid[x,y])
    /// Monoid
    MONOID = "Monoid": THING;
}

pub struct NamedMonoid {
    pub names: Vec<Value>,
    pub monoid: Monoid,
    cache: Cache,
}

impl NamedMonoid {
    pub fn new(names: Vec<Value>, monoid: Monoid) -> Self {
        NamedMonoid { names, monoid, cache: Cache::default() }
    }
}

impl Object for NamedMonoid {
    fn base_class() -> &'static Type {
        &MONOID
    }

    fn class(&self) -> Type {
        MONOID.clone()
    }

    fn cache(&self) -> Option<&Cache> {
        Some(&self.cache)
    }

    fn text(&self, cx: &Cx) -> Result<String> {
        Ok(format!("monoid{}", brackets(cx, &self.names, &self.monoid, Style::Text, true)?))
    }
}

const OPTIONS: [&str; 17] = [
    "Variables",
    "VariableBaseName",
    "Degrees",
    "DegreeRank",
    "DegreeMap",
    "DegreeLift",
    "Heft",
    "Join",
    "MonomialOrder",
    "MonomialSize",
    "Weights",
    "Inverses",
    "Global",
    "Local",
    "SkewCommutative",
    "WeylAlgebra",
    "Constants",
];

/// The options that were given a value other than null.
struct Given(FxHashMap<&'static str, Value>);

impl Given {
    fn new(pairs: options::Given) -> Result<Given> {
        let mut given = FxHashMap::default();
        for (key, value) in pairs {
            let name = key.name().map(Name::as_str).filter(|name| OPTIONS.contains(name));
            given.insert(name.ok_or_else(|| options::unknown(&key, OPTIONS))?, value);
        }
        given.retain(|_, value| !value.is_null());
        for name in ["Local", "SkewCommutative", "WeylAlgebra", "Constants"] {
            if given.get(name).is_some_and(|value| *value != false.into() && value.as_list() != Some(&[])) {
                bail!("rings with the option {name} are not supported");
            }
        }
        Ok(Given(given))
    }

    fn get<'a, T: Arg<'a>>(&'a self, name: &str) -> Result<Option<T>> {
        self.0
            .get(name)
            .map(|value| value.to().map_err(|error| error.hint(format!("in the option {name}"))))
            .transpose()
    }
}

/// `base_0`, `base_1` and so on.
pub(super) fn numbered(base: &Symbol, count: usize) -> Vec<Value> {
    (0..count).map(|i| Value::indexed(base.clone(), i.into())).collect()
}

fn name_of(cx: &Cx, value: &Value) -> Result<Value> {
    let name = match value {
        Value::String(text) => Value::symbol(text),
        _ if value.as_indexed().is_some() => value.clone(),
        _ => cx.base_name(value)?,
    };
    if name.is(&KEYWORD) { Err(value.expected("the name of a variable")) } else { Ok(name) }
}

/// Appends the names that a value stands for: itself, those in a list, or so many numbered ones.
fn collect_names(cx: &Cx, value: &Value, base: &Symbol, names: &mut Vec<Value>) -> Result<()> {
    if let Some(items) = value.as_list() {
        return items.iter().try_for_each(|item| cx.nested(|| collect_names(cx, item, base, names)));
    }
    if value.is(&ZZ) {
        let count: usize = value.to()?;
        cx.reserve_items(count as u128 * 32)?;
        names.extend(numbered(base, count));
    } else {
        names.push(name_of(cx, value)?);
    }
    Ok(())
}

/// Tells apart variables of one name by a further subscript, so that an element can be read back.
pub(super) fn distinguish(names: &mut [Value]) -> Result<()> {
    loop {
        let mut repeated = indexmap::IndexMap::<Value, Vec<usize>>::new();
        names.iter().enumerate().for_each(|(i, name)| repeated.entry(name.clone()).or_default().push(i));
        if repeated.len() == names.len() {
            return Ok(());
        }
        for (name, places) in repeated.iter().filter(|(_, places)| places.len() > 1) {
            for (copy, &place) in places.iter().enumerate() {
                names[place] = match name.as_indexed() {
                    None => Value::indexed(name.to::<&Symbol>()?.clone(), copy.into()),
                    Some((base, index)) => {
                        let old = index.as_sequence().unwrap_or(std::slice::from_ref(index));
                        Value::indexed(
                            base.clone(),
                            Value::sequence(old.iter().cloned().chain([copy.into()])),
                        )
                    }
                };
            }
        }
    }
}

/// An integer or a list of integers.
pub(super) fn read_degree(value: &Value) -> Result<Degree> {
    let entries = value.as_list().unwrap_or(std::slice::from_ref(value));
    entries.iter().map(|entry| entry.to::<i32>().map(i64::from)).collect()
}

fn read_degrees(cx: &Cx, given: &Given, count: usize) -> Result<(Vec<Degree>, usize)> {
    let rank: Option<usize> = given.get("DegreeRank")?;
    let Some(listed) = given.get::<Value>("Degrees")? else {
        let length = rank.unwrap_or(1);
        cx.reserve_items(length as u128 * (count as u128 + 1))?;
        let unit = |i: usize| (0..length).map(|j| i64::from(j == i.min(length - 1))).collect();
        return Ok(((0..count).map(unit).collect(), length));
    };
    let listed = cx.call("deepSplice", &[listed])?;
    let degrees: Vec<Degree> = listed.to::<&[Value]>()?.iter().map(read_degree).try_collect()?;
    if degrees.len() != count {
        bail!("expected a degree for each of the {count} variables, but got {}", degrees.len());
    }
    let length = rank.or(degrees.first().map(Vec::len)).unwrap_or(0);
    if degrees.iter().any(|degree| degree.len() != length) {
        bail!("expected all the degrees to have length {length}");
    }
    Ok((degrees, length))
}

/// The variables and options of a ring. `inherited` is the length of the degrees of its coefficients.
pub(super) fn read(cx: &Cx, items: &[Value], inherited: usize) -> Result<NamedMonoid> {
    let items = items.iter().flat_map(|item| item.as_sequence().unwrap_or(std::slice::from_ref(item)));
    let (plain, given) = options::split(&items.cloned().collect_vec());
    let given = Given::new(given)?;
    let base = name_of(cx, &given.get("VariableBaseName")?.unwrap_or(Value::from("p")))?;
    let mut names = Vec::new();
    for item in plain.iter().chain(given.get::<&Value>("Variables")?) {
        collect_names(cx, item, base.to()?, &mut names)?;
    }

    let (degrees, degree_length) = read_degrees(cx, &given, names.len())?;
    let heft = match given.get::<Value>("Heft")? {
        Some(heft) => Some(read_degree(&cx.call("deepSplice", &[heft])?)?),
        None => Monoid::find_heft(&degrees, degree_length, &cx.control)?,
    };
    let weight = |degree: &Degree| match &heft {
        Some(heft) if degree_length > 0 => {
            u32::try_from(Monoid::weigh(heft, degree)).ok().filter(|&w| w > 0 && heft.len() == degree_length)
        }
        _ => Some(1),
    };
    let Some(weights) = degrees.iter().map(weight).collect::<Option<Vec<u32>>>() else {
        bail!("expected the heft vector to give each degree a small positive weight");
    };

    let rows = match given.get::<&[Value]>("Weights")? {
        Some(rows) if rows.iter().all(|row| row.is(&LIST)) => rows.to_vec(),
        row => row.map(Value::list).into_iter().collect(),
    };
    let parts = rows.into_iter().map(|row| Value::option(Value::symbol("Weights"), row));
    let (order, position) =
        order::read(cx, &parts.chain(given.get("MonomialOrder")?).collect_vec(), &weights)?;
    let inverses = given.get("Inverses")?.unwrap_or(false);
    if !inverses && given.get("Global")?.unwrap_or(true) && !order.is_global() {
        return Err(Error::new("expected a monomial order in which every variable exceeds 1")
            .hint("with Global => false the ring has arithmetic, but no Gröbner bases"));
    }
    let degree_map = read_degree_map(cx, &given, inherited, degree_length)?;
    Ok(NamedMonoid::new(
        names,
        Monoid { order, position, degrees, degree_length, heft, inverses, degree_map },
    ))
}

fn read_degree_map(cx: &Cx, given: &Given, from: usize, to: usize) -> Result<Option<Vec<Degree>>> {
    let unit = |i: usize, length: usize| (0..length).map(|j| i64::from(i == j)).collect_vec();
    match (given.get::<&Value>("DegreeMap")?, given.get("Join")?) {
        (Some(function), None | Some(false)) => Ok(Some(unit_images(cx, function, from, to)?)),
        (None, Some(false)) => Ok(Some((0..from.max(to)).map(|i| unit(i, to)).collect())),
        _ => Ok(None),
    }
}

/// The images of the unit degrees under a function of the user.
pub(super) fn unit_images(cx: &Cx, function: &Value, from: usize, to: usize) -> Result<Vec<Degree>> {
    let image = |i: usize| {
        let image = read_degree(&cx.apply(function, &[Value::list((0..from).map(|j| i64::from(i == j)))])?)?;
        if image.len() != to {
            bail!("expected DegreeMap to give degrees of length {to}");
        }
        Ok(image)
    };
    (0..from).map(image).collect()
}

/// Whether the names are those of the range from the first to the last.
fn is_range(cx: &Cx, names: &[Value]) -> bool {
    let [first, _, .., last] = names else { return false };
    let corner = |name: &Value| name.as_indexed().and_then(|(_, index)| read_degree(index).ok());
    let size = corner(first)
        .zip(corner(last))
        .map(|(low, high)| low.iter().zip(high).map(|(a, b)| (b - a + 1) as f64).product());
    size.is_none_or(|size: f64| size == names.len() as f64)
        && cx.call("..", &[first.clone(), last.clone()]).is_ok_and(|range| range.as_sequence() == Some(names))
}

/// Runs of three or more consecutive names as ranges.
fn ranges(cx: &Cx, names: &[Value], style: Style) -> Result<Vec<String>> {
    let follows = |a: &Value, b: &Value| match (a.as_indexed(), b.as_indexed(), a.name(), b.name()) {
        (Some((x, _)), Some((y, _)), ..) => x == y,
        (.., Some(x), Some(y)) => {
            matches!((x.as_str().as_bytes(), y.as_str().as_bytes()), ([x], [y]) if x + 1 == *y)
        }
        _ => false,
    };
    let text = |name: &Value| style.of_value(cx, name);
    let run = |run: &[Value]| match is_range(cx, run) {
        true => Ok([text(&run[0])?, text(&run[run.len() - 1])?].join(if style == Style::Text {
            ".."
        } else {
            ",\\ldots,"
        })),
        false => Ok(run.iter().map(text).collect::<Result<Vec<_>>>()?.join(", ")),
    };
    names.chunk_by(follows).map(run).collect()
}

/// The variables in square brackets; with `expand`, also the options that differ from the defaults.
pub(super) fn brackets(
    cx: &Cx,
    names: &[Value],
    monoid: &Monoid,
    style: Style,
    expand: bool,
) -> Result<String> {
    let mut parts = ranges(cx, names, style)?;
    let standard = Monoid::standard(crate::algebra::monomial::Order::grevlex(names.len()));
    let is_standard = |name: &str| match name {
        "Degrees" => monoid.degrees == standard.degrees,
        "Heft" => monoid.heft == standard.heft || monoid.heft.is_none(),
        "MonomialOrder" => {
            (&monoid.order, monoid.position, &monoid.degrees)
                == (&standard.order, standard.position, &standard.degrees)
        }
        "Inverses" => !monoid.inverses,
        "Global" => monoid.order.is_global(),
        "Join" => monoid.degree_map.is_none(),
        _ => true,
    };
    for (name, value) in settings(monoid).into_iter().filter(|(name, _)| expand && !is_standard(name)) {
        parts.push(format!("{name} => {}", cx.text(&value)?));
    }
    Ok(format!("[{}]", parts.join(", ")))
}

fn settings(monoid: &Monoid) -> [(&'static str, Value); 7] {
    [
        ("Degrees", monoid.degrees.clone().into()),
        ("DegreeRank", monoid.degree_length.into()),
        ("Heft", monoid.heft.clone().into()),
        ("Join", monoid.degree_map.as_ref().map(|_| false).into()),
        ("MonomialOrder", order::write(&monoid.order, monoid.position).into()),
        ("Inverses", monoid.inverses.into()),
        ("Global", monoid.order.is_global().into()),
    ]
}

builtins! {
    /// Variables with their degrees and order, from which `K M` makes a ring without assigning them.
    /// >>> R = QQ(monoid[x, y, Degrees => {2,3}]); degree(x*y)
    /// {5}
    fn "monoid"(cx, items: &[Value] as ARRAY | LIST) -> NamedMonoid { read(cx, items, 0)? }
    fn "options"(_, m: &NamedMonoid) -> Value {
        let pairs = settings(&m.monoid).into_iter().chain([("Variables", m.names.clone().into())]);
        Value::table(&OPTION_TABLE, pairs.map(|(name, value)| (Value::symbol(name), value)))
    }
}

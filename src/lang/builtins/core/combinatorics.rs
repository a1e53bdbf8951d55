//! Lists of subsets, permutations, partitions and compositions, each in Macaulay2's order.

use crate::lang::prelude::*;

/// The items of a list, or the integers below a count.
fn ground(cx: &Cx, value: &Value) -> Result<Vec<Value>> {
    if let Some(items) = value.as_list() {
        return Ok(items.to_vec());
    }
    let count: usize = value.to()?;
    cx.reserve_items(count as u128)?;
    Ok((0..count).map(Value::from).collect())
}

/// Refuses so many lists of this length, if they are too many.
fn reserve_lists(cx: &Cx, count: f64, length: usize) -> Result<()> {
    cx.reserve_items((count * (length as f64 + 4.0)) as u128)
}

/// About the binomial coefficient, for `k <= n`.
fn choices(n: usize, k: usize) -> f64 {
    (0..k.min(n - k).min(1100)).fold(1.0, |count, i| count * (n - i) as f64 / (i + 1) as f64)
}

/// Visits the increasing `k`-tuples below `n`, in colexicographic order.
fn each_combination(cx: &Cx, n: usize, k: usize, mut visit: impl FnMut(&[usize])) -> Result<()> {
    let mut chosen: Vec<usize> = (0..k).collect();
    loop {
        cx.control.check()?;
        visit(&chosen);
        let Some(i) = (0..k).find(|&i| chosen[i] + 1 < chosen.get(i + 1).copied().unwrap_or(n)) else {
            return Ok(());
        };
        chosen[i] += 1;
        (0..i).for_each(|j| chosen[j] = j);
    }
}

/// The distinct rearrangements of sorted positions, in lexicographic order, as lists of `items`.
fn arrangements(cx: &Cx, mut order: Vec<usize>, items: &[Value]) -> Result<Vec<Value>> {
    let runs = order.chunk_by(|a, b| a == b).map(<[usize]>::len);
    let (count, _) =
        runs.fold((1.0, 0), |(count, placed), run| (count * choices(placed + run, run), placed + run));
    reserve_lists(cx, count, order.len())?;
    let mut all = Vec::new();
    loop {
        cx.control.check()?;
        all.push(Value::list(order.iter().map(|&i| &items[i])));
        let Some(i) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else { return Ok(all) };
        order[i + 1..].reverse();
        let next = i + 1 + order[i + 1..].partition_point(|&other| other <= order[i]);
        order.swap(i, next);
    }
}

/// The partitions of `n` with no part above `largest`, in reverse lexicographic order.
fn partitions(cx: &Cx, n: usize, largest: usize) -> Result<Vec<Vec<usize>>> {
    cx.reserve_items(n as u128)?;
    let mut counts = vec![0.0; n + 1];
    counts[0] = 1.0;
    for part in 1..=largest.min(n) {
        (part..=n).for_each(|total| counts[total] += counts[total - part]);
        reserve_lists(cx, counts[n], n.isqrt())?;
    }
    let (mut all, mut parts, mut left, mut bound) = (Vec::new(), Vec::new(), n, largest);
    while bound > 0 || left == 0 {
        cx.control.check()?;
        while left > 0 {
            parts.push(bound.min(left));
            left -= bound.min(left);
        }
        all.push(parts.clone());
        let Some(i) = parts.iter().rposition(|&part| part > 1) else { break };
        (left, bound) = (parts[i..].iter().sum(), parts[i] - 1);
        parts.truncate(i);
    }
    Ok(all)
}

builtins! {
    /// The subsets of a list, a set or the integers below `n`; or those with `k` items.
    /// >>> subsets({a, b, c}, 2)
    /// {{a, b}, {a, c}, {b, c}}
    fn "subsets"(cx, of: &Value as VISIBLE_LIST | ZZ, size: i64) -> Vec<Value> {
        let items = ground(cx, of)?;
        let Some(size) = usize::try_from(size).ok().filter(|&size| size <= items.len()) else {
            return Ok(Vec::new());
        };
        reserve_lists(cx, choices(items.len(), size), size)?;
        let mut all = Vec::new();
        each_combination(cx, items.len(), size, |chosen| {
            all.push(Value::list(chosen.iter().map(|&i| &items[i])))
        })?;
        all
    }
    fn "subsets"(cx, of: &Value as VISIBLE_LIST | ZZ) -> Vec<Value> {
        let items = ground(cx, of)?;
        reserve_lists(cx, (items.len() as f64).exp2(), items.len() / 2)?;
        let subset = |mask: u64| {
            cx.control.check()?;
            Ok(Value::list(
                items.iter().enumerate().filter(|(i, _)| mask >> i & 1 == 1).map(|(_, item)| item),
            ))
        };
        (0..1 << items.len()).map(subset).collect::<Result<_>>()?
    }
    /// The rearrangements of a list, or of the integers below `n`.
    /// >>> permutations {a, b}
    /// {{a, b}, {b, a}}
    fn "permutations"(cx, of: &Value as VISIBLE_LIST | ZZ) -> Vec<Value> {
        let items = ground(cx, of)?;
        arrangements(cx, (0..items.len()).collect(), &items)?
    }
    /// The distinct rearrangements of a list.
    /// >>> uniquePermutations {0, 0, 1}
    /// {{0, 0, 1}, {0, 1, 0}, {1, 0, 0}}
    fn "uniquePermutations"(cx, of: &Value as VISIBLE_LIST | ZZ) -> Vec<Value> {
        let mut distinct = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        let mut order: Vec<usize> =
            ground(cx, of)?.into_iter().map(|item| distinct.insert_full(item).0).collect();
        order.sort_unstable();
        arrangements(cx, order, &Vec::from_iter(distinct))?
    }
    /// The lists of `k` non-negative integers with sum `n`.
    /// >>> compositions(2, 2)
    /// {{2, 0}, {1, 1}, {0, 2}}
    fn "compositions"(cx, length: usize, total: i64) -> Vec<Value> {
        let (Some(bars), Ok(total)) = (length.checked_sub(1), usize::try_from(total)) else {
            return Ok(if total == 0 { vec![Value::list_of(&LIST, Vec::new())] } else { Vec::new() });
        };
        let places = total + bars;
        reserve_lists(cx, choices(places, bars), length)?;
        let mut all = Vec::new();
        each_combination(cx, places, bars, |chosen| {
            let starts = [0].into_iter().chain(chosen.iter().map(|bar| bar + 1));
            all.push(Value::list(chosen.iter().chain([&places]).zip(starts).map(|(end, start)| end - start)));
        })?;
        all.reverse();
        all
    }
    internal "partitionLists"(cx, n: usize, largest: usize) -> Vec<Vec<usize>> { partitions(cx, n, largest)? }
}

//! Functions of integers and rationals.

use crate::lang::{prelude::*, value::number};

fn exact(x: &Value) -> Result<Rat> {
    Ok(number::exact(x).ok_or_else(|| x.expected("a finite real number"))?.into_owned())
}

/// The product of `count` consecutive integers, the greatest of which is `top`.
fn falling(cx: &Cx, top: &Int, count: u64) -> Result<Int> {
    const SHORT: u64 = 64;
    cx.control.check()?;
    if count <= SHORT {
        return Ok((0..count).map(|i| top - &Int::from(i)).product());
    }
    cx.reserve_bits(count as f64 * (top.abs() + Int::from(count)).bits() as f64)?;
    let (upper, lower) =
        (falling(cx, top, count / 2)?, falling(cx, &(top - &Int::from(count / 2)), count - count / 2)?);
    cx.stoppable(upper.bits() + lower.bits(), move || upper * lower)
}

impl Cx {
    /// Refuses an integer that is too long to compute.
    pub fn reserve_bits(&self, bits: f64) -> Result<()> {
        const MOST_BITS: f64 = (1 << 28) as f64;
        if bits > MOST_BITS {
            bail!(
                "the number is too large: it would have about {:.1e} digits",
                bits * std::f64::consts::LOG10_2
            );
        }
        Ok(())
    }
}

fn shifted(cx: &Cx, n: &Int, places: i64) -> Result<Int> {
    cx.reserve_bits(n.bits() as f64 + places as f64)?;
    Ok(if places < 0 { n >> places.unsigned_abs() } else { n << places.unsigned_abs() })
}

pub fn binomial(cx: &Cx, n: &Int, k: &Int) -> Result<Int> {
    let k = if n.is_negative() { k.clone() } else { k.clone().min(n - k) };
    if k.is_negative() {
        return Ok(Int::ZERO);
    }
    let count = k.to_u64().unwrap_or(u64::MAX);
    let (top, bottom) = (falling(cx, n, count)?, falling(cx, &k, count)?);
    cx.stoppable(top.bits(), move || top / bottom)
}

builtins! {
    /// The factorial.
    /// >>> 5!
    /// 120
    fn "!"(cx, n: u64) -> Int { falling(cx, &n.into(), n)? }
    /// The binomial coefficient.
    /// >>> binomial(5, 2)
    /// 10
    fn "binomial"(cx, n: Int, k: Int) -> Int { binomial(cx, &n, &k)? }
    /// The absolute value.
    /// >>> abs(-3/2)
    /// 3/2
    fn "abs"(cx, x: &Value as NUMBER) -> Value {
        match x {
            Value::Complex(z) => z.norm().into(),
            _ if cx.compare(x, &Value::Int(0))?.is_lt() => cx.call("-", std::slice::from_ref(x))?,
            _ => x.clone(),
        }
    }
    /// The greatest integer that is not greater.
    /// >>> floor(-3/2)
    /// -2
    fn "floor"(_, x: &Value as NUMBER) -> Int { exact(x)?.floor() }
    /// The least integer that is not less.
    /// >>> ceiling 1.2
    /// 2
    fn "ceiling"(_, x: &Value as NUMBER) -> Int { exact(x)?.ceil() }
    /// The nearest integer; of two, the greater for a fraction and the even one for a real. `round(n, x)`
    /// keeps `n` decimals.
    /// >>> (round 2.5, round(5/2), round(2, 3.14159))
    /// (2, 3, 3.14)
    fn "round"(_, x: &Value as ZZ | QQ | RR) -> Int {
        let above = exact(x)? + Rat::new(Int::ONE, Int::new(2));
        let nearest = above.floor();
        if x.is(&RR) && above.is_integer() && !nearest.is_even() { nearest - Int::ONE } else { nearest }
    }
    /// Whether an integer is even.
    /// >>> even 4
    /// true
    fn "even"(_, n: Int) -> bool { n.is_even() }
    /// Whether an integer is odd.
    /// >>> odd 4
    /// false
    fn "odd"(_, n: Int) -> bool { !n.is_even() }
    /// The numerator of a fraction in lowest terms.
    /// >>> numerator(4/6)
    /// 2
    fn "numerator"(_, q: Rat) -> Int { q.numerator().clone() }
    /// The denominator of a fraction in lowest terms.
    /// >>> denominator(4/6)
    /// 3
    fn "denominator"(_, q: Rat) -> Int { q.denominator().clone() }
    /// The greatest common divisor of some values, or of the items of a list.
    /// >>> gcd(12, 18, 8)
    /// 2
    fn "gcd"(cx, a: Int, b: Int) -> Int { cx.stoppable(a.bits().min(b.bits()), move || a.gcd(&b))? }
    fn "gcd"(_, a: Rat as QQ, b: Rat) -> Rat { Rat::content([&a, &b]) }
    fn "gcd"(_, a: Rat as ZZ, b: Rat as QQ) -> Rat { Rat::content([&a, &b]) }
    /// The least common multiple of some values, or of the items of a list.
    /// >>> lcm {4, 6}
    /// 12
    fn "lcm"(cx, a: Int, b: Int) -> Int { cx.stoppable(a.bits().min(b.bits()), move || a.lcm(&b))? }
    /// The greatest common divisor `d` of `a` and `b`, with `r` and `s` such that `d = r*a + s*b`.
    /// >>> gcdCoefficients(4, 6)
    /// {2, -1, 1}
    fn "gcdCoefficients"(_, a: Int, b: Int) -> Value { Value::list(<[Int; 3]>::from(a.extended_gcd(&b))) }

    /// Bitwise and.
    /// >>> 6 & 3
    /// 2
    fn "&"(_, a: Int, b: Int) -> Int { (&*a.big() & &*b.big()).into() }
    fn "|"(_, a: Int, b: Int) -> Int { (&*a.big() | &*b.big()).into() }
    /// Bitwise exclusive or.
    /// >>> 6 ^^ 3
    /// 5
    fn "^^"(_, a: Int, b: Int) -> Int { (&*a.big() ^ &*b.big()).into() }
    fn "<<"(cx, n: Int, places: i64) -> Int { shifted(cx, &n, places)? }
    fn ">>"(cx, n: Int, places: i64) -> Int { shifted(cx, &n, places.saturating_neg())? }
}

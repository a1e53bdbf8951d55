//! Functions of real and complex numbers, which are machine floats.

use num_complex::Complex64;

use crate::lang::{display::float::Format, prelude::*, value::number};

/// The real function where that has a value, and else the complex one.
fn elementary(x: &Value, real: fn(f64) -> f64, complex: fn(Complex64) -> Complex64) -> Result<Value> {
    Ok(match number::real(x).map(|x| (x, real(x))) {
        Some((x, y)) if x.is_nan() || !y.is_nan() => y.into(),
        _ => complex(x.to()?).into(),
    })
}

/// The logarithm of a positive integer, which may be too large for a float.
fn log_of_integer(n: &Int) -> f64 {
    let shift = n.bits().saturating_sub(1000);
    (n >> shift).to_f64().ln() + shift as f64 * std::f64::consts::LN_2
}

/// The gamma function, by Stirling's series after a shift to where that is accurate.
fn gamma(x: f64) -> f64 {
    use std::f64::consts::{PI, TAU};
    if x < 0.5 {
        return PI / ((PI * x).sin() * gamma(1.0 - x));
    }
    if x < 20.0 {
        return gamma(x + 1.0) / x;
    }
    let series = [1.0 / 1188.0, -1.0 / 1680.0, 1.0 / 1260.0, -1.0 / 360.0, 1.0 / 12.0];
    let correction = series.iter().fold(0.0, |sum, coefficient| sum / (x * x) + coefficient) / x;
    let half_power = x.powf(x / 2.0);
    if half_power.is_infinite() {
        half_power
    } else {
        half_power * (-x).exp() * half_power * (TAU / x).sqrt() * correction.exp()
    }
}

builtins! {
    /// The ratio of a circle's circumference to its diameter.
    /// >>> pi
    /// 3.14159
    const "pi"(_) -> f64 { std::f64::consts::PI }
    /// The square root of -1.
    /// >>> ii^2
    /// -1
    const "ii"(_) -> Complex64 { Complex64::I }
    /// How many significant digits of a real are shown; with 0, all that it has.
    /// >>> printingPrecision = 3; pi
    /// 3.14
    const "printingPrecision"(_) -> usize { Format::default().digits }
    /// The square root.
    /// >>> sqrt 2, sqrt(-4)
    /// (1.41421, 2*ii)
    fn "sqrt"(_, x: &Value as NUMBER) -> Value {
        match x {
            Value::Big(n) if n.is_positive() && n.to_f64().is_infinite() => n.sqrt().to_f64().into(),
            _ => elementary(x, f64::sqrt, Complex64::sqrt)?,
        }
    }
    /// The exponential function.
    /// >>> exp 1
    /// 2.71828
    fn "exp"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::exp, Complex64::exp)? }
    /// The natural logarithm; `log(b, x)` is that to the base `b`.
    /// >>> log 10, log(2, 8)
    /// (2.30259, 3)
    fn "log"(_, x: &Value as NUMBER) -> Value {
        match number::rational(x).filter(|q| q.is_positive() && !q.to_f64().is_normal()) {
            Some(q) => (log_of_integer(q.numerator()) - log_of_integer(q.denominator())).into(),
            None => elementary(x, f64::ln, Complex64::ln)?,
        }
    }
    /// The sine.
    /// >>> sin(pi/2)
    /// 1
    fn "sin"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::sin, Complex64::sin)? }
    /// The cosine.
    /// >>> cos 0
    /// 1
    fn "cos"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::cos, Complex64::cos)? }
    /// The tangent.
    /// >>> tan(pi/4)
    /// 1
    fn "tan"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::tan, Complex64::tan)? }
    /// The inverse sine.
    /// >>> asin 1
    /// 1.5708
    fn "asin"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::asin, Complex64::asin)? }
    /// The inverse cosine.
    /// >>> acos 0
    /// 1.5708
    fn "acos"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::acos, Complex64::acos)? }
    /// The inverse tangent.
    /// >>> 4 * atan 1
    /// 3.14159
    fn "atan"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::atan, Complex64::atan)? }
    /// The angle of the point `(x, y)`, given as `atan2(y, x)`.
    /// >>> atan2(0, -1)
    /// 3.14159
    fn "atan2"(_, y: f64, x: f64) -> f64 { y.atan2(x) }
    /// The hyperbolic sine.
    /// >>> sinh 1
    /// 1.1752
    fn "sinh"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::sinh, Complex64::sinh)? }
    /// The hyperbolic cosine.
    /// >>> cosh 0
    /// 1
    fn "cosh"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::cosh, Complex64::cosh)? }
    /// The hyperbolic tangent.
    /// >>> tanh 1
    /// .761594
    fn "tanh"(_, x: &Value as NUMBER) -> Value { elementary(x, f64::tanh, Complex64::tanh)? }
    /// The gamma function.
    /// >>> Gamma 5, Gamma(1/2) / sqrt pi
    /// (24, 1)
    fn "Gamma"(_, x: f64) -> f64 {
        if x <= 0.0 && x.fract() == 0.0 {
            bail!("the gamma function has a pole at {x}");
        }
        gamma(x)
    }
    /// The real part.
    /// >>> realPart(1 + 2*ii)
    /// 1
    fn "realPart"(_, z: &Value as NUMBER) -> Value { number::real_part(z) }
    /// The imaginary part.
    /// >>> imaginaryPart(1 + 2*ii)
    /// 2
    fn "imaginaryPart"(_, z: &Value as NUMBER) -> Value {
        if let Value::Complex(z) = z { z.im.into() } else { Value::Int(0) }
    }
    /// The conjugate of a complex number or of a partition.
    /// >>> conjugate(1 + ii)
    /// 1-ii
    fn "conjugate"(_, z: Value as NUMBER) -> Value {
        if let Value::Complex(z) = z { z.conj().into() } else { z }
    }
    /// A number as a real. A precision may come first, and is ignored.
    /// >>> toRR(1/3)
    /// .333333
    fn "toRR"(_, x: f64 as NUMBER) -> f64 { x }
    fn "toRR"(_, _precision: usize, x: f64 as NUMBER) -> f64 { x }
    /// A number, or a real and an imaginary part, as a complex number. A precision may come first, and is
    /// ignored.
    /// >>> toCC(1., 2.)
    /// 1+2*ii
    fn "toCC"(_, z: Complex64) -> Complex64 { z }
    fn "toCC"(_, _precision: usize, z: Complex64) -> Complex64 { z }
    fn "toCC"(_, _precision: usize, re: f64, im: f64) -> Complex64 { Complex64::new(re, im) }
    fn "toCC"(_, re: f64 as QQ | RR, im: f64) -> Complex64 { Complex64::new(re, im) }
    /// Whether a number is neither infinite nor undefined.
    /// >>> isFinite(1/0.)
    /// false
    fn "isFinite"(_, x: &Value as NUMBER) -> bool {
        number::rational(x).is_some() || x.to::<Complex64>()?.is_finite()
    }
    fn "format"(_, settings: Rest) -> String {
        let Some((x, settings)) = settings.split_last() else { bail!("expected a string or a real number") };
        let mut format = Format::default();
        let settings = match settings.split_last() {
            Some((Value::String(separator), rest)) => {
                format.separator = separator;
                rest
            }
            _ => settings,
        };
        if settings.len() > 4 {
            bail!("expected at most the digits, the decimals, and the most leading and trailing zeros");
        }
        let setting = |i: usize| {
            settings.get(i).map(Value::to::<i32>).transpose().map(|n| n.and_then(|n| usize::try_from(n).ok()))
        };
        format.digits = setting(0)?.unwrap_or(format.digits);
        format.decimals = setting(1)?;
        format.leading_zeros = setting(2)?.unwrap_or(format.leading_zeros);
        format.trailing_zeros = setting(3)?.unwrap_or(format.trailing_zeros);
        format.complex(x.to()?)
    }
}

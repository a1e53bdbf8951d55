//! Polynomials as text in the variables `x0, x1, ...`, for debugging and for tests.
//! Users' names and layouts belong to the language.

use std::fmt;

use super::Poly;

impl fmt::Debug for Poly {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, term) in self.terms().iter().enumerate() {
            let coefficient = self.ground().balanced(&term.coefficient);
            f.write_str(if coefficient.is_negative() {
                "-"
            } else if i > 0 {
                "+"
            } else {
                ""
            })?;
            match (coefficient.abs(), &term.monomial) {
                (size, monomial) if monomial.is_one() => write!(f, "{size}")?,
                (size, monomial) if size.is_one() => write!(f, "{monomial:?}")?,
                (size, monomial) => write!(f, "{size}*{monomial:?}")?,
            }
        }
        if self.is_zero() { f.write_str("0") } else { Ok(()) }
    }
}

#[cfg(test)]
impl super::PolyRing {
    /// Reads an expanded polynomial such as `3/2*x0^2*x1 - x2 + 1`.
    pub fn parse(&self, text: &str) -> Poly {
        use crate::algebra::{arith::Rat, monomial::Monomial};
        let text = text.replace([' ', '\n'], "").replace('-', "+-1*");
        self.sum(text.split('+').filter(|term| !term.is_empty()).map(|term| {
            let (mut coefficient, mut powers) = (Rat::ONE, Vec::new());
            for factor in term.split('*') {
                if let Some(power) = factor.strip_prefix('x') {
                    let (variable, exponent) = power.split_once('^').unwrap_or((power, "1"));
                    powers.push((variable.parse().unwrap(), exponent.parse().unwrap()));
                } else {
                    let (numerator, denominator) = factor.split_once('/').unwrap_or((factor, "1"));
                    coefficient *= Rat::new(numerator.parse().unwrap(), denominator.parse().unwrap());
                }
            }
            self.term(self.ground().element(coefficient).unwrap(), Monomial::from_powers(powers).unwrap())
        }))
    }

    /// Reads polynomials separated by commas.
    pub fn parse_list(&self, text: &str) -> Vec<Poly> {
        text.split(',').map(|f| self.parse(f)).collect()
    }

    /// A sum of `terms` random terms of degree at most `degree`, with coefficients from -9 to 9.
    pub fn random(&self, terms: usize, degree: u32, rng: &mut fastrand::Rng) -> Poly {
        self.sum((0..terms).map(|_| {
            let powers: Vec<_> =
                (0..rng.u32(..=degree)).map(|_| (rng.usize(..self.variables()), 1)).collect();
            let monomial = crate::algebra::monomial::Monomial::from_powers(powers).unwrap();
            self.term(self.ground().integer(rng.i32(1..=9) * if rng.bool() { 1 } else { -1 }), monomial)
        }))
    }
}

//! Exact linear algebra over a ground ring. ZZ computes as QQ does, and floats as their exact values,
//! unless a large matrix of them is clearly of full rank.
//!
//! Small matrices are eliminated without fractions (Bareiss, 1968). Large ones go through primes, with
//! proof: determinants and characteristic polynomials up to Hadamard's bound, and an echelon form until
//! it spans the rows. Its rank is that modulo a prime, which cannot exceed the true one.

use super::{Dense, Echelon, Residues, Scalars, dense_float, dense_modular, word_primes};
use crate::algebra::Result;
use crate::algebra::arith::{Int, PrimeField, Rat};
use crate::algebra::poly::Ground;
use crate::control::Control;

/// Matrices with at most this many rows or columns are eliminated directly.
const DIRECT: usize = 12;

impl Scalars<Rat> for Ground {
    fn one(self) -> Rat {
        Rat::ONE
    }

    fn negate(self, a: &Rat) -> Rat {
        self.neg(a)
    }

    fn echelon(self, matrix: &Dense<Rat>, control: &Control) -> Result<Echelon<Rat>> {
        if let Ground::Prime(field) = self {
            let Echelon { rows, pivots } = words(field, matrix).echelon(field, control)?;
            return Ok(Echelon { rows: rows.map(|&a| a.into()), pivots });
        }
        if let Some((echelon, _)) = in_floats(self, matrix, control)? {
            return Ok(echelon);
        }
        let (integral, _) = primitive_rows(matrix);
        let Echelon { rows, pivots } = if matrix.height().min(matrix.width()) <= DIRECT {
            bareiss(integral, control)?.0
        } else {
            lifted_echelon(&integral, control)?
        };
        Ok(Echelon { rows: rows.map(|a| self.normalise(a.clone())), pivots })
    }

    fn rank(self, matrix: &Dense<Rat>, control: &Control) -> Result<usize> {
        if let Ground::Prime(field) = self {
            return words(field, matrix).rank(field, control);
        }
        let (full, (integral, _)) = (matrix.height().min(matrix.width()), primitive_rows(matrix));
        if let Some(field) = word_primes().next()
            && integral.map(|a| field.of_int(a)).rank(field, control)? == full
        {
            return Ok(full);
        }
        // The narrower side has the smaller kernel to lift.
        let narrow = if matrix.width() == full { matrix } else { &matrix.transpose() };
        Ok(narrow.echelon(Ground::Rationals, control)?.pivots.len())
    }

    fn determinant(self, square: &Dense<Rat>, control: &Control) -> Result<Rat> {
        if let Ground::Prime(field) = self {
            return Ok(words(field, square).determinant(field, control)?.into());
        }
        if let Some((_, determinant)) = in_floats(self, square, control)? {
            return Ok(self.normalise(determinant));
        }
        let (integral, contents) = primitive_rows(square);
        let determinant = if square.height() <= DIRECT {
            bareiss(integral, control)?.1
        } else {
            let image = |a: &Dense<u64>, field| Ok(vec![a.determinant(field, control)?]);
            within_hadamard_bound(&integral, 1, image)?.integers()[0].clone()
        };
        Ok(self.normalise(contents.into_iter().product::<Rat>() * Rat::from(determinant)))
    }

    fn characteristic_polynomial(self, square: &Dense<Rat>, control: &Control) -> Result<Vec<Rat>> {
        if let Ground::Prime(field) = self {
            let coefficients = words(field, square).characteristic_polynomial(field, control)?;
            return Ok(coefficients.into_iter().map(Rat::from).collect());
        }
        let n = square.height();
        let content = nonzero_content(square.entries());
        let image = |a: &Dense<u64>, field| a.characteristic_polynomial(field, control);
        let scaled = within_hadamard_bound(&square.map(|a| a.over_content(&content)), n + 1, image)?;
        let coefficient = |(k, c): (usize, &Int)| Rat::from(c.clone()) * content.pow((n - k) as u32);
        Ok(scaled.integers().iter().enumerate().map(|term| self.normalise(coefficient(term))).collect())
    }
}

impl Dense<Rat> {
    /// The earliest rows and the earliest columns that are bases of the spans of all.
    pub fn rank_profiles(&self, ground: Ground, control: &Control) -> Result<(Vec<usize>, Vec<usize>)> {
        if let Ground::Prime(field) = ground {
            return dense_modular::rank_profiles(field, words(field, self), control);
        }
        let columns = self.echelon(ground, control)?.pivots;
        if columns.len() == self.height() {
            return Ok(((0..self.height()).collect(), columns));
        }
        let transposed = Dense::from_fn(columns.len(), self.height(), |k, i| self[(i, columns[k])].clone());
        Ok((transposed.echelon(ground, control)?.pivots, columns))
    }
}

fn in_floats(ground: Ground, matrix: &Dense<Rat>, control: &Control) -> Result<Option<(Echelon<Rat>, Rat)>> {
    if ground == Ground::Reals && matrix.height() > DIRECT {
        dense_float::eliminate(matrix, control)
    } else {
        Ok(None)
    }
}

fn words(field: PrimeField, matrix: &Dense<Rat>) -> Dense<u64> {
    matrix.map(|a| field.of_int(a.numerator()))
}

fn nonzero_content(numbers: &[Rat]) -> Rat {
    Some(Rat::content(numbers)).filter(|content| !content.is_zero()).unwrap_or(Rat::ONE)
}

/// The rows divided by their contents, and those contents.
fn primitive_rows(matrix: &Dense<Rat>) -> (Dense<Int>, Vec<Rat>) {
    let contents: Vec<Rat> = matrix.rows().map(nonzero_content).collect();
    (
        Dense::from_fn(matrix.height(), matrix.width(), |i, j| matrix[(i, j)].over_content(&contents[i])),
        contents,
    )
}

/// The echelon form, and for a square matrix the determinant.
fn bareiss(mut matrix: Dense<Int>, control: &Control) -> Result<(Echelon<Rat>, Int)> {
    let (mut pivots, mut previous, mut sign) = (Vec::new(), Int::ONE, 1);
    for j in 0..matrix.width() {
        let top = pivots.len();
        let Some(found) = (top..matrix.height()).find(|&i| !matrix[(i, j)].is_zero()) else { continue };
        matrix.swap_rows(top, found);
        sign = if found == top { sign } else { -sign };
        let pivot = matrix[(top, j)].clone();
        for i in (0..matrix.height()).filter(|&i| i != top) {
            control.check()?;
            let (row, pivot_row) = matrix.two_rows(i, top);
            let factor = row[j].clone();
            for (entry, other) in row.iter_mut().zip(pivot_row) {
                *entry = (&*entry * &pivot - &factor * &*other) / &previous;
            }
        }
        previous = pivot;
        pivots.push(j);
    }
    let determinant = if pivots.len() == matrix.height() { &previous * Int::new(sign) } else { Int::ZERO };
    matrix.truncate(pivots.len());
    Ok((Echelon { rows: matrix.map(|a| Rat::new(a.clone(), previous.clone())), pivots }, determinant))
}

/// Lifts sums of principal minors, which the product of `1 + |row|` over the rows bounds.
fn within_hadamard_bound(
    square: &Dense<Int>,
    length: usize,
    image: impl Fn(&Dense<u64>, PrimeField) -> Result<Vec<u64>>,
) -> Result<Residues> {
    let norm = |row: &[Int]| row.iter().map(|a| a * a).sum::<Int>().sqrt() + Int::new(2);
    let bits = square.rows().map(norm).product::<Int>().bits() + 1;
    let mut residues = Residues::new(length);
    for field in word_primes() {
        residues.push(field, &image(&square.map(|a| field.of_int(a)), field)?);
        if residues.modulus().bits() > bits {
            break;
        }
    }
    Ok(residues)
}

fn lifted_echelon(matrix: &Dense<Int>, control: &Control) -> Result<Echelon<Rat>> {
    let (mut best, mut residues, mut next_attempt) = (Vec::new(), Residues::new(0), 0);
    for field in word_primes() {
        let Echelon { rows, pivots } = matrix.map(|a| field.of_int(a)).echelon(field, control)?;
        // An unlucky prime loses pivots or moves them to the right.
        match pivots.len().cmp(&best.len()).then_with(|| best.cmp(&pivots)) {
            std::cmp::Ordering::Less => continue,
            std::cmp::Ordering::Equal => {}
            std::cmp::Ordering::Greater => {
                (best, residues, next_attempt) = (pivots, Residues::new(rows.entries().len()), 0);
            }
        }
        residues.push(field, rows.entries());
        if residues.modulus().bits() < next_attempt {
            continue;
        }
        next_attempt = residues.modulus().bits() * 5 / 4;
        if let Some(entries) = residues.rationals() {
            let rows =
                Dense::from_fn(best.len(), matrix.width(), |i, j| entries[i * matrix.width() + j].clone());
            let candidate = Echelon { rows, pivots: best.clone() };
            if spans(&candidate, matrix, control)? {
                return Ok(candidate);
            }
        }
    }
    Ok(bareiss(matrix.clone(), control)?.0)
}

/// Whether each row of the matrix is the combination of the echelon rows that its pivot entries dictate.
fn spans(Echelon { rows, pivots }: &Echelon<Rat>, matrix: &Dense<Int>, control: &Control) -> Result<bool> {
    for (j, column) in rows.transpose().rows().enumerate().filter(|(j, _)| pivots.binary_search(j).is_err()) {
        let content = nonzero_content(column);
        let nonzero = column.iter().zip(pivots).filter(|(entry, _)| !entry.is_zero());
        let weights: Vec<(Int, usize)> =
            nonzero.map(|(entry, &k)| (entry.over_content(&content), k)).collect();
        for row in matrix.rows() {
            control.check()?;
            let sum: Int = weights.iter().map(|(weight, k)| weight * &row[*k]).sum();
            if sum * content.numerator() != &row[j] * content.denominator() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn product(a: &Dense<Rat>, b: &Dense<Rat>, ground: Ground) -> Dense<Rat> {
        let entry = |i, j| ground.normalise((0..a.width()).map(|k| &a[(i, k)] * &b[(k, j)]).sum());
        Dense::from_fn(a.height(), b.width(), entry)
    }

    fn random(height: usize, width: usize, ground: Ground, rng: &mut fastrand::Rng) -> Dense<Rat> {
        Dense::from_fn(height, width, |_, _| {
            ground.element(Rat::new(rng.i32(-4..5).into(), [1, 1, 3][rng.usize(..3)].into())).unwrap()
        })
    }

    fn grounds() -> [Ground; 3] {
        [
            Ground::Rationals,
            Ground::Prime(PrimeField::new(2).unwrap()),
            Ground::Prime(word_primes().next().unwrap()),
        ]
    }

    #[test]
    fn kernels_and_solutions_satisfy_their_equations() {
        let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::unlimited());
        for ground in grounds().repeat(12) {
            let (m, r, n) = (rng.usize(..20), rng.usize(..20), rng.usize(..20));
            let a = product(&random(m, r, ground, &mut rng), &random(r, n, ground, &mut rng), ground);
            let kernel = a.kernel(ground, &control).unwrap();
            assert_eq!(a.rank(ground, &control).unwrap() + kernel.height(), n);
            assert_eq!(product(&a, &kernel.transpose(), ground), Dense::zero(m, kernel.height()));
            let b = product(&a, &random(n, 2, ground, &mut rng), ground);
            assert_eq!(product(&a, &a.solve(&b, ground, &control).unwrap().unwrap(), ground), b);
        }
    }

    #[test]
    fn characteristic_polynomials_take_the_values_of_determinants() {
        let (mut rng, control) = (fastrand::Rng::with_seed(2), Control::unlimited());
        for (n, ground) in itertools::iproduct!([0, 1, 2, 5, 16], grounds()) {
            let (a, t) = (random(n, n, ground, &mut rng), ground.integer(5));
            let shifted =
                Dense::from_fn(n, n, |i, j| ground.sub(&(&t * Rat::from(u32::from(i == j))), &a[(i, j)]));
            let coefficients = a.characteristic_polynomial(ground, &control).unwrap();
            let value = coefficients.iter().rev().fold(Rat::ZERO, |sum, c| ground.add(&(sum * &t), c));
            assert_eq!(shifted.determinant(ground, &control).unwrap(), value);
            assert_eq!(shifted.inverse(ground, &control).unwrap().is_none(), value.is_zero());
        }
    }

    #[test]
    fn unlucky_primes_do_not_lower_the_rank() {
        let unlucky: Int = word_primes().take(3).map(|field| Int::from(field.characteristic())).product();
        let entry = |i, j| Rat::from(if i == j && i > 0 { &unlucky + Int::ONE } else { Int::ONE });
        assert_eq!(Dense::from_fn(14, 14, entry).rank(Ground::Rationals, &Control::unlimited()), Ok(14));
    }
}

//! The solutions of polynomial equations over QQ, counted exactly and approximated with proof.

mod ball;
mod isolate;
mod parametrisation;
mod quotient;
mod spectrum;
mod substitution;
mod system;
#[cfg(test)]
mod tests;
mod wide;

pub use parametrisation::Parametrisation;
pub use spectrum::{eigenvalues, eigenvectors, roots};
pub use system::parametrise;

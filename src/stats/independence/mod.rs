//! Conditional independence: relations and their axioms, exact distributions, marginal models, and
//! implications. Variables are numbered from 0; their labels belong to the language.

mod axioms;
mod census;
mod covariance;
pub mod implication;
mod marginal;
mod relation;
mod skeleton;
mod statement;
mod table;
mod variables;

pub use axioms::{Axiom, Instance};
pub use census::{Census, Counting};
pub use covariance::Covariance;
pub use marginal::MarginalModel;
pub use relation::Relation;
pub use skeleton::{Skeleton, separability_order};
pub use statement::{Couple, Statement, maximal_statements};
pub use table::{Table, projection};
pub use variables::Variables;

//! Syzygies, presentations and free resolutions over a presented ring.

mod generators;
mod initial;
mod minimise;
mod resolution;
mod schreyer;
mod units;

pub use minimise::Minimal;
pub use resolution::Resolution;
pub use schreyer::Schreyer;
pub use units::Pruned;

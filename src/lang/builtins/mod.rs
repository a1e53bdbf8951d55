//! The functions, operators and types that are written in Rust, by topic.

pub mod core;
pub mod declare;
pub mod graphs;
pub mod ideals;
pub mod independence;
pub mod modules;
pub mod rings;
pub mod sem;
pub mod solve;
pub mod toric;

use declare::Builtin;

pub fn all() -> impl Iterator<Item = &'static Builtin> {
    let topics = [
        core::TABLES,
        rings::TABLES,
        ideals::TABLES,
        solve::TABLES,
        toric::TABLES,
        modules::TABLES,
        graphs::TABLES,
        independence::TABLES,
        sem::TABLES,
    ];
    topics.into_iter().flatten().copied().flatten()
}

//! Search: a compiled model, the engines that explore it, and the race between them.

mod activity;
mod analysis;
mod audit;
mod clauses;
mod decide;
mod engine;
mod explain;
mod fixpoint;
mod lanes;
mod learn;
mod minimize;
mod options;
mod program;
mod race;
mod runner;
mod stats;
#[cfg(test)]
mod tests;
mod watches;

pub(crate) use audit::{Inference, audit};
pub use options::{Options, Restarts, Search};
pub(crate) use program::{Network, Objective, Program};
pub(crate) use race::Race;
pub(crate) use runner::{Goal, Halt};
pub use stats::Stats;

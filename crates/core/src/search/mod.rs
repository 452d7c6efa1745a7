//! Search: a compiled model, the engines that explore it, and the race between them.

mod activity;
mod ambition;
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
mod network;
mod options;
mod pool;
mod program;
mod race;
mod runner;
mod seat;
mod side_by_side;
mod stats;
#[cfg(test)]
mod tests;
mod watches;

pub(crate) use audit::{Inference, audit};
pub(crate) use network::Network;
pub use options::{Options, Restarts, Search};
pub(crate) use program::{Objective, Program};
pub(crate) use race::Race;
pub(crate) use runner::{Goal, Halt};
pub use stats::Stats;

//! The questions that can be asked of any model, and the threads and shards that answer them.

mod batch;
mod budget;
mod check;
mod forced;
mod generate;
mod hints;
mod minimize;
mod named;
mod parallel;
mod problem;
mod removal;
#[cfg(test)]
mod tests;
mod why;
mod wording;
mod workbench;

pub use forced::{Candidates, Forced};
pub use generate::{Generate, Generated, Recipe};
pub use hints::{Ending, Grade, Hint, Hints, UnknownGrade};
pub(crate) use named::Statements;
pub use parallel::{MergeError, Shard, ShardError, ShardResult, merge_shards};
pub use problem::{Case, Problem};
pub use why::{Contradiction, Why};
pub use workbench::Workbench;

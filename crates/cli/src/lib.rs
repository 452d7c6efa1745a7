//! The `whittle` command. Its interface is its command line: this library
//! exists for the programs in this package, and for fuzzing.

mod adapters;
mod command;
mod console;
#[doc(hidden)]
pub mod input;
mod minizinc;
mod options;
mod picture;
mod reply;
mod shards;
mod status;
mod verbs;

use std::process::ExitCode;

/// Runs the `whittle` command on this process's arguments and streams.
pub fn main() -> ExitCode {
    command::run().code().into()
}

//! From paths to puzzles: what the readers of all puzzles share.
//!
//! Bytes are decoded to UTF-8 and cut into [`Lines`] of bounded length. A puzzle's own reader turns
//! the lines into puzzles, and `records` gives each of them, and each failure, its [`Place`].

mod decode;
mod lines;
mod records;
mod report;

pub use lines::{Lines, MAX_LINE_BYTES, open};
pub use records::{Fault, Record, Records, records};
pub use report::{Place, Report, harmless};

//! Nonogram, slitherlink, kakuro, star battle and hitori as Whittle models.

mod board;
pub mod hitori;
pub mod kakuro;
pub mod nonogram;
pub mod slitherlink;
pub mod star_battle;
mod text;

pub use board::{Board, Cell};
pub use hitori::Hitori;
pub use kakuro::Kakuro;
pub use nonogram::Nonogram;
pub use slitherlink::Slitherlink;
pub use star_battle::StarBattle;
pub use text::{MAX_SIDE, ReadError};

//! The built-in constraints, one to a file.

mod distinct;
mod equal;
mod hidden_singles;
mod not_equal;
mod reified;

pub(crate) use distinct::Distinct;
pub(crate) use equal::Equal;
pub(crate) use hidden_singles::HiddenSingles;
pub(crate) use not_equal::{Disequalities, NotEqual};
pub(crate) use reified::Reified;

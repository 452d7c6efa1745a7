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

mod abs;
mod arithmetic;
mod at_most;
mod condition;
mod element;
mod equal_if;
mod linear;
mod lookup;
mod maximum;
mod overlap;
mod parity;

pub(crate) use abs::Abs;
pub(crate) use arithmetic::{Arithmetic, Operation};
pub(crate) use at_most::AtMost;
pub(crate) use element::Element;
pub(crate) use equal_if::EqualIf;
pub(crate) use linear::{Linear, Sense, WIDE_MAGNITUDE, Weighted};
pub(crate) use lookup::Lookup;
pub(crate) use maximum::Maximum;
pub(crate) use parity::Parity;

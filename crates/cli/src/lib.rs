//! The whittle and fzn-whittle programs.
pub mod input;

//! The whittle and fzn-whittle programs.

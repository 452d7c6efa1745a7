//! Whittle's MiniZinc back end.

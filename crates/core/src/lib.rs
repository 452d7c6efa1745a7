//! A constraint solver for puzzles, with propagation and clause learning.

//! The n-queens puzzle as a Whittle model.

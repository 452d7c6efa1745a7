//! Side-by-side benchmarks of Whittle and its peers.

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

mod all_different;
mod alphabet;
mod cardinality;
mod distinct_sum;
mod inverse;
mod number_of_values;
mod occurrences;
mod predicate;
mod regular;
mod table;

pub use all_different::{AllDifferent, Strength, all_different, all_different_except};
pub use cardinality::{GlobalCardinality, global_cardinality, global_cardinality_within};
pub use distinct_sum::distinct_sum;
pub use inverse::inverse;
pub use number_of_values::number_of_values;
pub use occurrences::occurrences;
pub use predicate::predicate;
pub use regular::{Automaton, RegexError, regular};
pub use table::{forbidden, table};
mod circuit;
mod increasing;
mod lex;
mod precedence;
mod scheduling;

pub use circuit::{circuit, subcircuit};
pub use increasing::{increasing, strictly_increasing};
pub use lex::{lex_less, lex_less_eq};
pub use precedence::{value_precede, value_precede_chain};
pub use scheduling::{cumulative, disjunctive, disjunctive_strict};
pub use scheduling::{non_overlapping, non_overlapping_strict};
mod graph;

pub use graph::{Graph, connected, connected_edges, connected_nodes, path, single_loop};

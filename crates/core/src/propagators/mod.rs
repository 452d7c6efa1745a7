//! Pruning and explaining: the trait, and the built-in propagators, one to a file.

mod abs;
mod all_different;
mod alphabet;
mod arithmetic;
mod at_most;
mod cardinality;
mod circuit;
mod condition;
mod distinct;
mod distinct_sum;
mod element;
mod equal;
mod equal_if;
mod gaps;
mod graph;
mod grouped_sum;
mod hidden_singles;
mod increasing;
mod inverse;
mod lex;
mod linear;
mod lookup;
mod maximum;
mod not_equal;
mod number_of_values;
mod occurrences;
mod overlap;
mod parity;
mod precedence;
mod predicate;
mod propagator;
mod regular;
mod reified;
mod scheduling;
mod table;

pub use crate::store::Fault;
pub(crate) use abs::Abs;
pub(crate) use all_different::{HallIntervals, HallSets};
pub(crate) use alphabet::{
    Alphabet, Window, explain_within, explain_within_mask, keep_ranges, members, up_to,
};
pub(crate) use arithmetic::{Arithmetic, Operation};
pub(crate) use at_most::AtMost;
pub(crate) use cardinality::{Capacities, Demands};
pub(crate) use circuit::{Chains, StronglyConnected, Successors};
pub(crate) use condition::Condition;
pub(crate) use distinct::Distinct;
pub(crate) use distinct_sum::{LeastSum, Subsets};
pub(crate) use element::Element;
pub(crate) use equal::Equal;
pub(crate) use equal_if::EqualIf;
pub(crate) use gaps::Gaps;
pub use graph::Graph;
pub(crate) use graph::{
    Changed, Crossing, Division, Halves, Incident, Island, OpenChains, Paced, Routes,
};
pub(crate) use graph::{Connected, Degree, Reach, SingleLoop, incidences};
pub(crate) use graph::{Crossings, Degrees, PathSides, PlaneEdge, Seeded, Tree, Visit, Walls};
pub(crate) use grouped_sum::{GroupedSum, MOST_GROUPED, Masks};
pub(crate) use hidden_singles::HiddenSingles;
pub(crate) use increasing::Increasing;
pub(crate) use inverse::Inverse;
pub(crate) use lex::Lex;
pub(crate) use linear::{
    DOMAIN_STRENGTH_TERMS, Linear, NARROW_MAGNITUDE, Sense, Supports, WIDE_MAGNITUDE, Weighted,
};
pub(crate) use lookup::Lookup;
pub(crate) use maximum::Maximum;
pub(crate) use not_equal::{Disequalities, NotEqual};
pub(crate) use number_of_values::AtMostValues;
pub(crate) use occurrences::{Occurrences, VariableOccurrences};
pub(crate) use overlap::explain_absent;
pub(crate) use parity::Parity;
pub(crate) use precedence::Precede;
pub(crate) use predicate::{Predicate, Source, Test};
pub use propagator::{Cost, On, Propagator, Scope};
pub use regular::{Automaton, RegexError};
pub(crate) use regular::{Chain, Layers, States, Transition};
pub(crate) use reified::Reified;
pub(crate) use scheduling::{Apart, EdgeFinding, Energy, Interval, Orders, TimeTable};
pub(crate) use table::{Allowed, Columns, Forbidden};

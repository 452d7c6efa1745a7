//! A constraint solver for puzzles, with propagation and clause learning.

mod atom;
mod branch;
mod constraints;
mod declared;
mod domain;
mod error;
mod expr;
mod limits;
mod model;
mod owners;
mod propagator;
mod questions;
mod rng;
mod rows;
mod search;
mod solver;
mod store;
pub mod testing;
mod var;

pub use atom::{Atom, Relation};
pub use branch::{Brancher, Branching, Node, Pick, Select};
pub use constraints::{AllDifferent, Strength, all_different, all_different_except, distinct_sum};
pub use constraints::{Automaton, RegexError, forbidden, regular, rule, table};
pub use constraints::{GlobalCardinality, global_cardinality, global_cardinality_within};
pub use constraints::{Graph, connected, connected_edges, connected_nodes, path, single_loop};
pub use constraints::{
    circuit, increasing, lex_less, lex_less_eq, strictly_increasing, subcircuit,
};
pub use constraints::{cumulative, disjunctive, disjunctive_strict, non_overlapping};
pub use constraints::{inverse, number_of_values, occurrences};
pub use constraints::{non_overlapping_strict, value_precede, value_precede_chain};
pub use domain::Domain;
pub use error::ModelError;
pub use expr::{Choice, Cond, Expr, Grid, element, if_then_else, max, min, sum, weighted_sum};
pub use limits::{Cancel, Stop};
pub use model::Model;
pub use propagator::{Cost, On, Propagator, Scope};
pub use questions::{Candidates, Contradiction, Difference, Forced, Uniqueness, Why};
pub use questions::{Case, Generate, Generated, Problem, Recipe, Workbench};
pub use questions::{Ending, Grade, Hint, Hints, UnknownGrade};
pub use questions::{MergeError, Shard, ShardError, ShardResult, merge_shards};
pub use rng::Rng;
pub use search::{Options, Restarts, Search, Stats};
pub use solver::{
    Assumed, Count, Optimum, Propagated, Readable, Solution, Solved, Solver, Verdict,
};
pub use store::{Conflict, Domains, Outcome, Reason};
pub use var::{Bool, Int, MAX_VALUE, MIN_VALUE, Var};

/// The names that most models need.
pub mod prelude {
    pub use crate::{Atom, Bool, Branching, Domain, Model, ModelError, Options, Pick, Select};
    pub use crate::{Automaton, Strength, all_different, all_different_except, distinct_sum};
    pub use crate::{Choice, Cond, Expr, Grid, MAX_VALUE, MIN_VALUE, cond};
    pub use crate::{Count, Optimum, Search, Solution, Solved, Solver, Var, Verdict};
    pub use crate::{Generate, Problem, Rng, Workbench};
    pub use crate::{Graph, connected, connected_edges, connected_nodes, path, single_loop};
    pub use crate::{circuit, increasing, lex_less, lex_less_eq, strictly_increasing, subcircuit};
    pub use crate::{cumulative, disjunctive, disjunctive_strict, non_overlapping};
    pub use crate::{element, if_then_else, max, min, sum, weighted_sum};
    pub use crate::{forbidden, inverse, number_of_values, occurrences, regular, rule, table};
    pub use crate::{global_cardinality, global_cardinality_within};
    pub use crate::{non_overlapping_strict, value_precede, value_precede_chain};
}

//! What MiniZinc needs in order to call Whittle: the solver library and its configuration.

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$((concat!($name, ".mzn"), include_str!(concat!("../mznlib/", $name, ".mzn"))),)*]
    };
}

/// The solver library, as the name and text of each file. It tells MiniZinc which constraints to
/// pass on whole.
pub const LIBRARY: &[(&str, &str)] = embed![
    "fzn_all_different_int",
    "fzn_alldifferent_except",
    "fzn_circuit",
    "fzn_circuit_reif",
    "fzn_count_eq",
    "fzn_count_geq",
    "fzn_count_gt",
    "fzn_count_leq",
    "fzn_count_lt",
    "fzn_count_neq",
    "fzn_cumulative",
    "fzn_decreasing_bool",
    "fzn_decreasing_int",
    "fzn_diffn",
    "fzn_diffn_nonstrict",
    "fzn_disjunctive",
    "fzn_disjunctive_strict",
    "fzn_global_cardinality",
    "fzn_global_cardinality_closed",
    "fzn_global_cardinality_low_up",
    "fzn_global_cardinality_low_up_closed",
    "fzn_increasing_bool",
    "fzn_increasing_int",
    "fzn_inverse",
    "fzn_lex_less_bool",
    "fzn_lex_less_int",
    "fzn_lex_lesseq_bool",
    "fzn_lex_lesseq_int",
    "fzn_nvalue",
    "fzn_regular",
    "fzn_regular_nfa",
    "fzn_regular_nfa_reif",
    "fzn_regular_nfa_set",
    "fzn_regular_nfa_set_reif",
    "fzn_regular_reif",
    "fzn_regular_set",
    "fzn_regular_set_reif",
    "fzn_seq_precede_chain_int",
    "fzn_seq_precede_chain_int_reif",
    "fzn_strictly_decreasing_int",
    "fzn_strictly_increasing_int",
    "fzn_subcircuit",
    "fzn_subcircuit_reif",
    "fzn_table_bool",
    "fzn_table_bool_reif",
    "fzn_table_int",
    "fzn_table_int_reif",
    "fzn_value_precede_chain_int",
    "fzn_value_precede_chain_int_reif",
    "fzn_value_precede_int",
    "fzn_value_precede_int_reif",
    "redefinitions-2.0",
    "redefinitions",
    "whittle",
];

/// The text of the solver configuration, `whittle.msc`, given where `fzn-whittle` and the folder of
/// the [`LIBRARY`] are. MiniZinc takes relative paths from the configuration's own folder.
///
/// ```
/// let text = whittle_flatzinc::solver_configuration("/usr/local/bin/fzn-whittle", "whittle");
/// assert!(text.contains(r#""mznlib": "whittle""#));
/// ```
pub fn solver_configuration(executable: &str, library: &str) -> String {
    let configuration = serde_json::json!({
        "id": "rs.whittle.whittle",
        "name": "Whittle",
        "description": "A constraint solver with plain search and clause learning",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": executable,
        "mznlib": library,
        "tags": ["cp", "lcg", "int", "restart"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "extraFlags": [
            ["--search", "Plain search, learning, or both", "opt:auto:dfs:learn", "auto"],
        ],
        "needsSolns2Out": true,
    });
    format!("{configuration:#}\n")
}

//! What MiniZinc needs in order to call Whittle: the solver library and its configuration.

use std::path::{Path, PathBuf};
use std::{fs, io};

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$((concat!($name, ".mzn"), include_str!(concat!("../mznlib/", $name, ".mzn"))),)*]
    };
}

/// The solver library, as the name and text of each file. It tells MiniZinc which constraints to
/// pass on whole.
const LIBRARY: &[(&str, &str)] = embed![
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

/// Writes the solver configuration, `whittle.msc`, and the solver library into a folder, and returns
/// the configuration's path. MiniZinc will then run `executable` for `--solver whittle`, if it is
/// one of its solver folders. Files that are already right are left alone.
///
/// ```no_run
/// whittle_flatzinc::install("solvers".as_ref(), "/usr/local/bin/fzn-whittle".as_ref())?;
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn install(folder: &Path, executable: &Path) -> io::Result<PathBuf> {
    let not_text = || io::Error::other("MiniZinc needs the solver's path to be UTF-8");
    let executable = executable.to_str().ok_or_else(not_text)?;
    // With a folder for each version, no file of an older library lingers in this one.
    let library = concat!("whittle-", env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(folder.join(library))?;
    for (name, text) in LIBRARY {
        update(&folder.join(library).join(name), text)?;
    }
    let path = folder.join("whittle.msc");
    update(&path, &configuration(executable, library))?;
    Ok(path)
}

fn update(path: &Path, text: &str) -> io::Result<()> {
    match fs::read(path) {
        Ok(present) if present == text.as_bytes() => Ok(()),
        _ => fs::write(path, text),
    }
}

fn configuration(executable: &str, library: &str) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::predicate::Signature;

    #[test]
    fn every_file_is_embedded() {
        let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/mznlib")).unwrap();
        for file in folder {
            let file = file.unwrap().file_name();
            assert!(LIBRARY.iter().any(|(name, _)| file == *name), "{file:?}");
        }
    }

    #[test]
    fn the_solver_knows_every_predicate_that_the_library_passes_on() {
        let items = LIBRARY.iter().flat_map(|(_, text)| text.split(';'));
        let declared = items
            .filter_map(|item| item.split_once("predicate "))
            .map(|item| item.1);
        let mut count = 0;
        for native in declared.filter(|item| !item.contains('=') && !item.contains("float")) {
            let (name, parameters) = native.split_once('(').unwrap();
            let arity = parameters.matches(':').count();
            assert_eq!(
                Signature::find(name, arity).map(|s| s.arity()),
                Some(arity),
                "{name}"
            );
            count += 1;
        }
        assert!(count > 30);
    }
}

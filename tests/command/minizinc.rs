//! Whittle as MiniZinc's solver. These tests need `minizinc` and Gecode's `fzn-gecode`.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Write, stderr};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// A home folder in which Whittle is installed.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        let home = Home(TempDir::new().unwrap());
        let mut install = Command::new(env!("CARGO_BIN_EXE_whittle"));
        install.args(["minizinc", "install"]);
        home.run(install);
        home
    }

    /// Without MiniZinc, says that the test is left out, past the harness's capture of output.
    fn with_minizinc() -> Option<Home> {
        let missing = |program: &&str| Command::new(program).arg("--help").output().is_err();
        if let Some(program) = ["minizinc", "fzn-gecode"].into_iter().find(missing) {
            assert!(
                std::env::var_os("WHITTLE_REQUIRE_MINIZINC").is_none(),
                "no {program}"
            );
            let test = std::thread::current().name().unwrap().to_owned();
            let note = format!("left out, since {program} is not installed: {test}\n");
            stderr().write_all(note.as_bytes()).unwrap();
            return None;
        }
        Some(Home::new())
    }

    fn run(&self, mut command: Command) -> String {
        command
            .env("HOME", self.0.path())
            .current_dir(self.0.path());
        let output = command.env_remove("MZN_SOLVER_PATH").output().unwrap();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{command:?}: {messages}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn minizinc(&self, flags: &str, model: &Path) -> String {
        let mut command = Command::new("minizinc");
        command.args(flags.split(' ')).arg(model);
        self.run(command)
    }

    fn example(&self, flags: &str, name: &str) -> String {
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/minizinc");
        self.minizinc(&format!("--solver whittle {flags}"), &examples.join(name))
    }

    fn write(&self, name: &str, text: &str) -> std::path::PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, text).unwrap();
        path
    }

    /// Checks a constraint on arrays with odd index sets against a plain statement of it, which
    /// Gecode solves with MiniZinc's own decompositions. It must reach Whittle as `native`.
    fn compare(&self, include: &str, constraint: &str, native: &str, plain: &str) {
        let model = |constraint: &str| {
            let text = format!(
                "include \"{include}.mzn\";
                array [-1..1] of var -1..2: x; array [0..2] of var -1..1: y; var bool: b;
                constraint {constraint};
                output [show([v | v in x] ++ [v | v in y] ++ [bool2int(b)])];"
            );
            self.write("model.mzn", &text)
        };
        let ours = self.minizinc("--solver whittle -a --fzn model.fzn", &model(constraint));
        let flatzinc = fs::read_to_string(self.0.path().join("model.fzn")).unwrap();
        assert!(
            flatzinc.contains(&format!("constraint {native}(")),
            "{constraint}:\n{flatzinc}"
        );

        let gecode = r#"{"id": "plain", "name": "", "version": "1", "executable": "fzn-gecode",
            "stdFlags": ["-a"]}"#;
        self.write("plain.msc", gecode);
        let theirs = self.minizinc("--solver ./plain.msc -a", &model(plain));
        let lines = |output| BTreeSet::from_iter(str::lines(output));
        assert!(
            theirs.ends_with("----------\n==========\n"),
            "{plain}: {theirs}"
        );
        assert!(lines(&ours) == lines(&theirs), "{constraint}");
    }
}

#[test]
fn install_writes_a_configuration_that_names_the_solver_and_its_library() {
    let home = Home::new();
    let mut install = Command::new(env!("CARGO_BIN_EXE_whittle"));
    install.args(["minizinc", "install", "--dir", "some \"other\" folder"]);
    home.run(install);
    for folder in [".minizinc/solvers", "some \"other\" folder"] {
        let folder = home.0.path().join(folder);
        let text = fs::read_to_string(folder.join("whittle.msc")).unwrap();
        let configuration: serde_json::Value = serde_json::from_str(&text).unwrap();
        let path = |key: &str| folder.join(configuration[key].as_str().unwrap());
        assert!(path("executable").is_file());
        assert!(path("mznlib").join("redefinitions.mzn").is_file());
    }
}

#[test]
fn the_examples_have_the_right_number_of_solutions() {
    let Some(home) = Home::with_minizinc() else {
        return;
    };
    // The roster's count is Gecode's. The others are published: there are 8 closed tours of a
    // 5 by 6 board, each in two directions, and 30 labelled Fano planes.
    for (example, flags, count) in [
        ("queens.mzn", "-a", 92),
        ("queens.mzn", "-a -f -p 2 -r 7 --search learn", 92),
        ("knights_tour.mzn", "-a", 16),
        ("triples.mzn", "-a", 30),
        ("roster.mzn", "-a", 90),
    ] {
        let output = home.example(flags, example);
        assert_eq!(output.matches("----------").count(), count, "{example}");
        assert!(output.ends_with("==========\n"), "{example}");
    }
    assert_eq!(
        home.example("-n 3", "queens.mzn")
            .matches("----------")
            .count(),
        3
    );
}

#[test]
fn the_examples_are_solved_to_optimality() {
    let Some(home) = Home::with_minizinc() else {
        return;
    };
    let ruler = home.example("-i -t 60000", "golomb.mzn");
    assert!(
        ruler.starts_with("mark = [0, 1, 3, 7, 12, 20, 30];\n"),
        "{ruler}"
    );
    assert!(ruler.ends_with("25];\n----------\n==========\n"), "{ruler}");
    let project = home.example("-s", "project.mzn");
    assert!(
        project.contains("finish = 12;\n----------\n==========\n"),
        "{project}"
    );
    assert!(project.contains("%%%mzn-stat: objective=12\n"), "{project}");
}

/// The file to include, the constraint, and what it must be flattened to.
#[rustfmt::skip]
const GLOBALS: &[(&str, &str, &str)] = &[
    ("all_different", "all_different(x)", "fzn_all_different_int"),
    ("alldifferent_except_0", "alldifferent_except_0(x)", "fzn_alldifferent_except"),
    ("table", "table(x, array2d(3..4, -1..1, [2, 0, -1, 1, 1, 0]))", "whittle_table_int"),
    ("regular", "regular(x, 2, 2, [|2, 1|0, 2|], 1, {2})", "whittle_regular"),
    ("regular", "regular(x, 2, -1..0, array2d(1..2, -1..0, [2, 1, 0, 2]), 1, {2})", "whittle_regular"),
    ("regular_nfa", "regular_nfa(x, 2, 2, [|{1, 2}, {1}|{}, {2}|], 1, {2})", "whittle_regular_nfa"),
    ("count", "count(x, y[0], y[1])", "fzn_count_eq"),
    ("count_geq", "count_geq(x, y[0], y[1]) /\\ count_lt(y, 0, x[1])", "fzn_count_eq"),
    ("count_leq", "count_leq(x, y[0], y[1]) /\\ count_gt(y, 0, x[1]) /\\ count_neq(y, 1, x[0])", "fzn_count_eq"),
    ("global_cardinality", "global_cardinality(x, array1d(0..2, [2, -1, 0]), y)", "fzn_global_cardinality"),
    ("global_cardinality_closed", "global_cardinality_closed(x, [0, 2], [1, 0], [2, 2])", "fzn_global_cardinality_low_up_closed"),
    ("nvalue", "nvalue(x[0], y)", "fzn_nvalue"),
    ("inverse", "inverse(x, y)", "whittle_inverse"),
    ("lex_less", "lex_less(x, y)", "fzn_lex_less_int"),
    ("decreasing", "decreasing(x)", "fzn_increasing_int"),
    ("value_precede", "value_precede(2, -1, x)", "fzn_value_precede_int"),
    ("value_precede_chain", "value_precede_chain([2, -1, 1], x)", "fzn_value_precede_chain_int"),
    ("seq_precede_chain", "seq_precede_chain(x)", "fzn_seq_precede_chain_int"),
    ("circuit", "circuit(x)", "whittle_circuit"),
    ("subcircuit", "subcircuit(x)", "whittle_subcircuit"),
    ("disjunctive", "disjunctive([x[-1], x[0], x[1]], [y[0], 2, 1])", "fzn_disjunctive"),
    ("cumulative", "cumulative(x, array1d(-1..1, [2, y[0] + 1, 2]), array1d(-1..1, [1, 1, y[1] + 1]), 2)", "fzn_cumulative"),
    ("diffn", "diffn(y, array1d(0..2, x), array1d(0..2, [1, 2, 0]), array1d(0..2, [2, 2, 1]))", "fzn_diffn"),
];

fn compare_globals(globals: &[(&str, &str, &str)]) {
    let Some(home) = Home::with_minizinc() else {
        return;
    };
    for (include, constraint, native) in globals {
        home.compare(include, constraint, native, constraint);
    }
}

#[test]
fn counting_and_extensional_globals_agree_with_their_decompositions() {
    compare_globals(&GLOBALS[..12]);
}

#[test]
fn ordering_and_scheduling_globals_agree_with_their_decompositions() {
    compare_globals(&GLOBALS[12..]);
}

#[test]
fn globals_that_minizinc_cannot_reify_are_reified() {
    let Some(home) = Home::with_minizinc() else {
        return;
    };
    let tours =
        "b = (x[-1] = 0 /\\ x[0] = 1 /\\ x[1] = -1 \\/ x[-1] = 1 /\\ x[0] = -1 /\\ x[1] = 0)";
    home.compare("circuit", "b = circuit(x)", "whittle_circuit_reif", tours);
    let ones = "b = regular(x, 1, 2, [|1, 0|], 1, {1})";
    home.compare(
        "regular",
        ones,
        "whittle_regular_reif",
        "b = forall(v in x)(v = 1)",
    );
}

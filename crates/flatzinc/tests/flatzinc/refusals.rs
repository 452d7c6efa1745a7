//! Bad input gets a message with its place, and never a panic.

use std::io::Read;

use whittle_core::Rng;
use whittle_flatzinc::limits::{MAX_BYTES, MAX_ELEMENTS_USED, MAX_VALUES};
use whittle_flatzinc::{FlatZinc, Settings};

use crate::definitions::{BUILTINS, GLOBALS};
use crate::random::RandomModel;
use crate::{try_solve, with};

fn refusal(source: &str) -> String {
    try_solve(source, &Settings::default())
        .expect_err(source)
        .to_string()
}

#[test]
fn bad_text() {
    let items = [
        "constraint int_eq(x, );",
        "constraint int_eq(x 1);",
        "constraint int_eq(x, y);",
        "constraint int_eq(x, true);",
        "constraint int_eq(x, 1.5);",
        "constraint int_eq(x, 4611686018427387905);",
        "constraint int_eq(x, -99999999999999999999999999999999999999999);",
        "constraint int_eq(x, 12ab);",
        "constraint int_eq(x, \u{1b}[2J);",
        "constraint int_lin_eq([1, 2], [x], 3);",
        "constraint int_lin_eq([x], [x], 3);",
        "constraint int_lin_eq([[1]], [x], 3);",
        "constraint sudoku(x);",
        "constraint float_le(1.0, 2.0);",
        "constraint whittle_table_int([x, x], [1, 2, 3]);",
        "constraint whittle_regular([x], 1..2, [1, 2], 1, {1});",
        "constraint fzn_cumulative([x], [], [1], 1);",
        "var 0.0..1.0: f;",
        "var set of 1..3: s;",
        "var bool: x;",
        "var bool: b = 1;",
        "var bool: b :: note(\"open);",
        "array [1..2] of int: a = [1];",
        "array [0..1] of int: a = [1, 2];",
        "array [1..2] of var int: a :: output_array([1..3]) = [x, x];",
        "array [1..4000000000000] of var int: a;",
        "solve minimize 1.5; %",
        "solve satisfy;",
        "%",
    ];
    let report = |item: &&str| {
        let message = refusal(&format!("var 1..3: x;\n{item} solve satisfy;"));
        format!("{}\n    {message}\n", item.escape_debug())
    };
    insta::assert_snapshot!(items.iter().map(report).collect::<String>());
}

#[test]
fn bad_json() {
    let constraints = [
        r#"{"id": "int_eq", "args": ["x", 1}"#,
        r#"{"id": "int_eq", "args": ["x", 9223372036854775808]}"#,
        r#"{"id": "int_eq", "args": ["x", 99999999999999999999]}"#,
        r#"{"id": "int_eq", "args": ["x", null]}"#,
        r#"{"id": "set_in", "args": ["x", {"set": [1, 2]}]}"#,
        "{\"id\": \"odd\u{9b}name\", \"args\": []}",
        r#"{"id": "int_eq"}"#,
    ];
    let report = |constraint: &&str| {
        let source = format!(
            r#"{{"variables": {{"x": {{"type": "int"}}}}, "constraints": [
            {constraint}], "output": [], "solve": {{"method": "satisfy"}}}}"#
        );
        refusal(&source) + "\n"
    };
    insta::assert_snapshot!(constraints.iter().map(report).collect::<String>());
}

#[test]
fn empty_and_binary_files() {
    assert_eq!(refusal(" \n"), "line 1, column 1: the file is empty");
    let binary = FlatZinc::read(&b"var\n \xff\xfe"[..]).unwrap_err();
    assert_eq!(
        binary.to_string(),
        "line 2, column 2: this is not UTF-8 text"
    );
}

#[test]
fn limits() {
    let endless = FlatZinc::read(std::io::repeat(b' ').take(u64::MAX)).unwrap_err();
    assert_eq!(
        endless.to_string(),
        format!("too large: the limit is {MAX_BYTES} bytes")
    );
    assert!(refusal(&",".repeat(MAX_VALUES + 1)).ends_with("16000000 values"));
    assert!(refusal(&format!("solve :: {}", "a([".repeat(100_000))).contains("nested too deeply"));

    let [open, close] = ["[", "]"].map(|bracket| bracket.repeat(100_000));
    let solve = format!(r#"{{"method": "satisfy", "ann": {open}{close}}}"#);
    let json =
        format!(r#"{{"variables": {{}}, "constraints": [], "output": [], "solve": {solve}}}"#);
    assert!(refusal(&json).contains("recursion limit"));

    let uses = "xs, ".repeat(MAX_ELEMENTS_USED / 20_000 + 1);
    let source = format!("array [1..20000] of var bool: xs; solve :: note({uses}) satisfy;");
    assert!(refusal(&source).ends_with("array elements in constraints"));
}

#[test]
fn damaged_models_never_panic() {
    let pieces = [
        "",
        "[",
        "]",
        "{}",
        ",",
        "..",
        "-",
        "0",
        "x1",
        "\"",
        "é",
        "1.5",
        "4611686018427387904",
    ];
    let settings = with(|settings| settings.options.node_limit = Some(100));
    let (mut rng, mut refused) = (Rng::new(1), 0);
    for seed in 0..2000 {
        let mut model = RandomModel::new(seed);
        let pool = *model.pick(&[BUILTINS, GLOBALS]);
        let definition = model.pick(pool);
        model.add(definition, "_reif");
        let mut source = if seed % 2 == 0 {
            model.json()
        } else {
            model.text()
        };
        let at = rng.below(source.len() as u64) as usize;
        let piece = *model.pick(&pieces);
        source.replace_range(at..=at, piece);
        refused += usize::from(try_solve(&source, &settings).is_err());
    }
    assert!((1000..2000).contains(&refused), "{refused}");
}

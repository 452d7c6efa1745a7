//! Random models against brute force. `WHITTLE_FLATZINC_ROUNDS` multiplies their number.

use whittle_core::Search;

use crate::definitions::{BUILTINS, Definition, GLOBALS, count};
use crate::random::RandomModel;
use crate::{solve, with};

const FORMS: [&str; 3] = ["", "_reif", "_imp"];

fn seeds(count: u64) -> std::ops::Range<u64> {
    let rounds = std::env::var("WHITTLE_FLATZINC_ROUNDS").map_or(1, |text| text.parse().unwrap());
    0..count * rounds
}

fn printed_solutions(output: &str) -> Vec<Vec<i64>> {
    let value = |line: &str| match line.split_once(" = ").unwrap().1.trim_end_matches(';') {
        "false" => 0,
        "true" => 1,
        number => number.parse().unwrap(),
    };
    let blocks = output.split_inclusive("----------\n");
    let blocks = blocks.filter_map(|block| block.strip_suffix("----------\n"));
    blocks
        .map(|block| block.lines().map(value).collect())
        .collect()
}

fn check(mut model: RandomModel) {
    let source = if model.chance(3) {
        model.json()
    } else {
        model.text()
    };
    let search = *model.pick(&[Search::Dfs, Search::Learn, Search::Auto]);
    let settings = with(|settings| {
        settings.all_solutions = true;
        settings.options.search = search;
    });
    let output = solve(&source, &settings);
    let expected = Vec::from_iter(model.solutions());
    let mut found = printed_solutions(&output);
    let context = format!("with {search:?}:\n{}", model.text());
    let ending = if expected.is_empty() {
        "=====UNSATISFIABLE====="
    } else {
        "=========="
    };
    assert_eq!(output.lines().last(), Some(ending), "{context}");
    if model.goal.is_empty() {
        found.sort();
        assert!(
            found == expected,
            "{} solutions, not {}, {context}",
            found.len(),
            expected.len()
        );
    } else {
        let sign = if model.goal == "maximize" { 1 } else { -1 };
        let gain = |solution: &Vec<i64>| sign * solution[0];
        assert!(
            found.iter().all(|solution| expected.contains(solution)),
            "{context}"
        );
        assert!(found.is_sorted_by(|a, b| gain(a) < gain(b)), "{context}");
        assert_eq!(
            found.last().map(gain),
            expected.iter().map(gain).max(),
            "{context}"
        );
    }
}

fn check_each(definitions: &'static [Definition], count: u64) {
    for (index, definition) in (0..).zip(definitions) {
        for seed in seeds(count) {
            let mut model = RandomModel::new(seed * 100 + index);
            model.add(definition, FORMS[seed as usize % 3]);
            check(model);
        }
    }
}

#[test]
fn every_builtin_in_every_form() {
    check_each(BUILTINS, 18);
}

#[test]
fn every_global_in_every_form() {
    check_each(GLOBALS, 12);
}

/// Presolving shows when aliases and reified comparisons meet each other and other constraints.
#[test]
fn mixed_models_with_hidden_variables_and_objectives() {
    for seed in seeds(600) {
        let mut model = RandomModel::new(seed);
        for _ in 0..2 + seed % 4 {
            let pool = *model.pick(&[
                &BUILTINS[..15],
                &BUILTINS[..15],
                BUILTINS,
                BUILTINS,
                GLOBALS,
            ]);
            let form = *model.pick(&["", "_reif", "_reif", "_imp"]);
            let definition = model.pick(pool);
            model.add(definition, form);
        }
        let outputs = model.outputs.clone();
        model.outputs = outputs.into_iter().filter(|_| !model.chance(3)).collect();
        if !model.outputs.is_empty() {
            model.goal = *model.pick(&["", "", "minimize", "maximize"]);
        }
        check(model);
    }
}

/// Counts of some values in `x0..x3`, each as a global or as a sum of Booleans, of either sign.
#[test]
fn counts_in_one_array() {
    for seed in seeds(60) {
        let mut model = RandomModel::new(seed);
        let mut constraints = String::new();
        let values: Vec<_> = (-1..4).filter(|_| !model.chance(3)).collect();
        for (k, value) in values.iter().enumerate() {
            constraints += &format!("var -1..9: n{k} :: output_var;\n");
            let sign = *model.pick(&[0, 1, -1]);
            if sign == 0 {
                constraints +=
                    &format!("constraint fzn_count_eq([x0, x1, x2, x3], {value}, n{k});\n");
                continue;
            }
            for x in 0..4 {
                let (b, i) = (format!("b{k}_{x}"), format!("i{k}_{x}"));
                constraints +=
                    &format!("var bool: {b}; var 0..1: {i}; constraint bool2int({b}, {i});");
                constraints += &format!("constraint int_eq_reif(x{x}, {value}, {b});\n");
            }
            constraints += &format!(
                "var -9..9: m{k}; constraint int_plus(m{k}, 2, n{k});
                constraint int_lin_eq([{sign}, {sign}, {}, {sign}, {sign}],
                    [i{k}_0, i{k}_1, m{k}, i{k}_2, i{k}_3], {});\n",
                -sign,
                2 * sign
            );
        }
        model.outputs.truncate(4);
        let source = model.text().replace("solve", &(constraints + "solve"));
        let mut found = printed_solutions(&solve(&source, &with(|s| s.all_solutions = true)));
        found.sort();
        let with_counts = |xs: Vec<i64>| -> Vec<_> {
            let counts = values.iter().map(|&value| count(&xs, value));
            xs.iter().copied().chain(counts).collect()
        };
        let expected: Vec<_> = model.solutions().into_iter().map(with_counts).collect();
        assert!(found == expected, "{source}");
    }
}

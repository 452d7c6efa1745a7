use whittle_core::prelude::*;
use whittle_core::{Atom, MAX_VALUE, MIN_VALUE, Rng, Strength};

use super::{combinations, count, kit, left, model_over, projection};

#[test]
fn tables_agree_with_brute_force() {
    for allowed in [true, false] {
        kit().strength(Strength::Domain).check(|case| {
            let (n, rows) = (case.length(0..=4), case.length(0..=40));
            let xs = case.vars(n);
            let rows: Vec<Vec<i64>> = (0..rows)
                .map(|_| (0..n).map(|_| case.value()).collect())
                .collect();
            let constraint = if allowed {
                table(&xs, &rows)
            } else {
                forbidden(&xs, &rows)
            };
            case.claim(constraint, move |v| {
                rows.contains(&v.values(&xs)) == allowed
            })
        });
    }
}

fn scramble(values: &[i64], seed: i64) -> u64 {
    values.iter().fold(seed as u64, |state, &value| {
        Rng::new(state ^ value as u64).next_u64()
    })
}

#[test]
fn rules_agree_with_brute_force() {
    for (strength, few) in [(Strength::Value, false), (Strength::Domain, true)] {
        kit().strength(strength).check(|case| {
            let (n, seed) = (case.length(0..=4), case.number(0..=1000));
            let xs = if few {
                case.vars_in(n, -2..=3)
            } else {
                case.vars(n)
            };
            let holds = move |values: &[i64]| scramble(values, seed).is_multiple_of(3);
            case.claim(predicate(&xs, holds), move |v| holds(&v.values(&xs)))
        });
    }
}

/// Several words of rows, several windows of values, and a column too varied for bitsets.
#[test]
fn large_tables_keep_domain_strength() {
    let shapes: [&[i64]; 3] = [&[6, 6, 6, 6], &[130, 3, 4], &[700, 2, 3]];
    for (seed, sizes) in (0..18).zip(shapes.iter().cycle()) {
        let domains: Vec<Vec<i64>> = sizes.iter().map(|&size| (-1..size - 1).collect()).collect();
        let all = combinations(&domains, |_| true);
        let (allowed, listed) = (seed % 2 == 0, |row: &[i64]| scramble(row, seed) % 5 < 2);
        let rows = all.iter().filter(|row| listed(row));
        let (mut model, xs) = model_over(&domains);
        model.require(if allowed {
            table(&xs, rows)
        } else {
            forbidden(&xs, rows)
        });
        let mut solutions: Vec<_> = all
            .iter()
            .filter(|row| listed(row) == allowed)
            .cloned()
            .collect();
        assert_eq!(count(&model), solutions.len() as u128);

        let (mut givens, mut rng) = (Vec::new(), Rng::new(seed as u64));
        for column in (0..3 * xs.len()).map(|step| step % xs.len()) {
            let value = rng.below(sizes[column] as u64) as i64 - 1;
            givens.push(Atom::ne(xs[column], value));
            solutions.retain(|row| row[column] != value);
            assert_eq!(
                left(&model, &givens, &xs),
                projection(&solutions),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn overlapping_tables_learn_soundly() {
    for seed in 0..12 {
        let domains = vec![(0..4).collect::<Vec<i64>>(); 8];
        let listed = |row: &[i64], at: usize| scramble(row, seed * 8 + at as i64) % 5 < 2;
        let (mut model, xs) = model_over(&domains);
        for (at, window) in xs.windows(4).enumerate() {
            let mut rows = combinations(&domains[..4], |_| true);
            rows.retain(|row| listed(row, at));
            model.require(if at % 2 == 0 {
                table(window, rows)
            } else {
                forbidden(window, rows)
            });
        }
        let solutions = combinations(&domains, |row| {
            row.len()
                .checked_sub(4)
                .is_none_or(|at| listed(&row[at..], at) == (at % 2 == 0))
        });
        assert_eq!(count(&model), solutions.len() as u128, "seed {seed}");
    }
}

#[test]
fn a_variable_used_twice_costs_no_strength() {
    let mut model = Model::new();
    let a = model.var([3, 5, 6, 9]);
    model.require(table(
        [a, a, 1 - a],
        [[3, 5, -2], [5, 5, 4], [6, 3, -5], [9, 9, -8]],
    ));
    assert_eq!(left(&model, &[], &[a]), Some(vec![vec![9]]));
}

#[test]
fn huge_domains_and_values() {
    let mut model = Model::new();
    let xs = model.vars(3, MIN_VALUE..=MAX_VALUE);
    let rows = [
        [MIN_VALUE, 0, MAX_VALUE],
        [MAX_VALUE, 1, 1],
        [7, 7, 7],
        [i64::MIN, i64::MAX, 0],
    ];
    model.require(forbidden(&xs, [[7, 7, 7], [1, 2, 3]]));
    model.require(table(&xs, rows));
    assert_eq!(count(&model), 2);
}

#[test]
fn a_rule_too_large_to_tabulate_checks_forward() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..260), model.var(0..260));
    model.require(predicate([x, y, x + 1], |v| v[0] * v[2] == 3 * v[1]));
    assert_eq!(left(&model, &[Atom::eq(y, 10)], &[x]), Some(vec![vec![5]]));
    let expected = (0..260)
        .filter(|x| x * (x + 1) % 3 == 0 && x * (x + 1) < 780)
        .count();
    assert_eq!(count(&model), expected as u128);

    let mut model = Model::new();
    let x = model.var(1..=MAX_VALUE);
    model.require(predicate([x], |v| v[0] % 10_007 == 0));
    assert_eq!(model.solve().unwrap().unwrap().value(x) % 10_007, 0);
}

#[test]
fn a_ragged_table_names_its_row() {
    let mut model = Model::new();
    let xs = model.vars(2, 0..3);
    model.require(table(&xs, [vec![0, 1], vec![2]]));
    let message = model.count().unwrap_err().to_string();
    assert!(
        message.contains("table") && message.contains("row 1 has length 1, for 2"),
        "{message}"
    );
}

use whittle_core::prelude::*;
use whittle_core::{Atom, MAX_VALUE, MIN_VALUE, Rng, Strength};

use super::{
    assert_domain_strength, combinations, count, kit, left, model_over, number_of_different,
    random_domains,
};

fn tally(values: &[i64], value: i64) -> i64 {
    values.iter().filter(|&&other| other == value).count() as i64
}

#[test]
fn occurrences_of_a_constant() {
    kit().strength(Strength::Domain).check(|case| {
        let n = case.length(0..=5);
        let (xs, value, total) = (case.vars(n), case.value(), case.var_near(0..=n as i64));
        case.claim(occurrences(&xs, value, total), move |v| {
            tally(&v.values(&xs), value) == v.value(total)
        })
    });
}

#[test]
fn occurrences_of_a_variable() {
    kit().check(|case| {
        let n = case.length(0..=4);
        let (xs, value, total) = (case.vars(n), case.var(), case.var_near(0..=n as i64));
        case.claim(occurrences(&xs, value, total), move |v| {
            tally(&v.values(&xs), v.value(value)) == v.value(total)
        })
    });
}

#[test]
fn occurrences_past_one_word() {
    let mut model = Model::new();
    let xs = model.vars(70, 0..=1);
    model.require(occurrences(&xs, 1, 2));
    assert_eq!(count(&model), 70 * 69 / 2);
}

#[test]
fn a_counted_value_with_a_huge_domain() {
    let mut model = Model::new();
    let xs = model.vars(3, [-1_000_000_000_000i64, 5, 1_000_000_000_000]);
    let value = model.var(MIN_VALUE..=MAX_VALUE);
    model.require(occurrences(&xs, value, 2));
    assert_eq!(count(&model), 18);
}

#[test]
fn cardinality_within_limits() {
    kit().strength(Strength::Domain).check(|case| {
        let (n, listed, closed) = (case.length(0..=5), case.length(0..=4), case.flag());
        let xs = case.vars(n);
        let limits: Vec<_> = (0..listed)
            .map(|_| (case.value(), case.number(-1..=1)..=case.number(0..=3)))
            .collect();
        let open = global_cardinality_within(&xs, limits.clone());
        case.claim(if closed { open.closed() } else { open }, move |v| {
            let values = v.values(&xs);
            limits
                .iter()
                .all(|(value, range)| range.contains(&tally(&values, *value)))
                && (!closed
                    || values
                        .iter()
                        .all(|&x| limits.iter().any(|limit| limit.0 == x)))
        })
    });
}

#[test]
fn cardinality_with_variable_counts() {
    kit().check(|case| {
        let (n, listed, closed) = (case.length(0..=4), case.length(0..=3), case.flag());
        let xs = case.vars(n);
        let counts: Vec<_> = (0..listed)
            .map(|_| (case.value(), case.var_near(0..=2)))
            .collect();
        let open = global_cardinality(&xs, counts.clone());
        case.claim(if closed { open.closed() } else { open }, move |v| {
            let values = v.values(&xs);
            counts
                .iter()
                .all(|&(value, count)| tally(&values, value) == v.value(count))
                && (!closed
                    || values
                        .iter()
                        .all(|&x| counts.iter().any(|count| count.0 == x)))
        })
    });
}

#[test]
fn cardinality_among_eight_variables() {
    let mut rng = Rng::new(4);
    for round in 0..120 {
        let values: Vec<i64> = (0..6).map(|v| v * [1, 1000][round % 2]).collect();
        let domains = random_domains(&mut rng, 8, 3, &values);
        let mut limit = |&value| {
            let low = rng.below(3) as i64;
            (value, low..=low.max(1) + rng.below(2) as i64)
        };
        let limits: Vec<_> = values[1..].iter().map(&mut limit).collect();
        let mut rows = combinations(&domains, |_| true);
        rows.retain(|row| {
            limits
                .iter()
                .all(|(value, range)| range.contains(&tally(row, *value)))
        });
        let (mut model, xs) = model_over(&domains);
        model.require(global_cardinality_within(&xs, limits.clone()));
        assert_domain_strength(&model, &xs, &rows);
    }
}

#[test]
fn demands_on_huge_domains() {
    let mut model = Model::new();
    let xs = model.vars(3, MIN_VALUE..=MAX_VALUE);
    model.require(global_cardinality(
        &xs,
        [(MIN_VALUE, 1), (7, 1), (1 << 40, 1)],
    ));
    assert_eq!(count(&model), 6);
}

#[test]
fn a_value_that_nothing_can_take_occurs_never() {
    for (times, solutions) in [(0, 4), (1, 0)] {
        let mut model = Model::new();
        let xs = model.vars(2, 0..2);
        model.require(global_cardinality(&xs, [(u64::MAX, times)]));
        assert_eq!(count(&model), solutions);
    }
}

#[test]
fn number_of_values_agrees_with_brute_force() {
    kit().check(|case| {
        let n = case.length(0..=5);
        let (xs, total) = (case.vars(n), case.var_near(0..=n as i64));
        case.claim(number_of_values(&xs, total), move |v| {
            number_of_different(&v.values(&xs)) as i64 == v.value(total)
        })
    });
}

#[test]
fn at_least_so_many_values_has_domain_strength() {
    let mut rng = Rng::new(5);
    for _ in 0..60 {
        let domains = random_domains(&mut rng, 7, 3, &[0, 1, 2, 3, 4, 5, 100]);
        let least = 5 + rng.below(2) as usize;
        let mut rows = combinations(&domains, |_| true);
        rows.retain(|row| number_of_different(row) >= least);
        let (mut model, xs) = model_over(&domains);
        let total = model.var(least..=7);
        model.require(number_of_values(&xs, total));
        assert_domain_strength(&model, &xs, &rows);
    }
}

#[test]
fn too_few_values_confine_the_rest() {
    let (mut model, xs) = model_over(&[vec![1], vec![4, 5], (0..9).collect()]);
    let total = model.var(0..9);
    model.require(number_of_values(&xs, total));
    assert_eq!(left(&model, &[], &[total]), Some(vec![vec![2, 3]]));
    assert_eq!(
        left(&model, &[Atom::le(total, 2)], &xs[2..]),
        Some(vec![vec![1, 4, 5]])
    );

    let mut model = Model::new();
    let xs = model.vars(2, MIN_VALUE..=MAX_VALUE);
    model.require(number_of_values(
        [xs[0], xs[1], Var::constant(-1i64 << 50), Var::constant(9)],
        2,
    ));
    assert_eq!(count(&model), 4);
}

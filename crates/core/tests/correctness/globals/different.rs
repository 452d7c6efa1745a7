use whittle_core::prelude::*;
use whittle_core::testing::Kit;
use whittle_core::{Atom, MAX_VALUE, MIN_VALUE, ModelError, Rng, Strength};

use super::{
    assert_domain_strength, combinations, count, different, kit, left, model_over, projection,
    random_domains,
};

#[test]
fn all_different_at_each_strength() {
    for strength in [
        None,
        Some(Strength::Value),
        Some(Strength::Bounds),
        Some(Strength::Domain),
    ] {
        kit()
            .strength(strength.unwrap_or(Strength::Value))
            .check(|case| {
                let n = case.length(0..=5);
                let xs = case.vars(n);
                let constraint = strength
                    .into_iter()
                    .fold(all_different(&xs), |c, s| c.strength(s));
                case.claim(constraint, move |v| different(&v.values(&xs)))
            });
    }
}

#[test]
fn all_different_except_some_values() {
    kit().strength(Strength::Domain).check(|case| {
        let (n, exempt) = (case.length(0..=5), case.length(0..=2));
        let xs = case.vars(n);
        let exempt: Vec<i64> = (0..exempt).map(|_| case.value()).collect();
        case.claim(all_different_except(&xs, exempt.clone()), move |v| {
            different(
                &v.values(&xs)
                    .into_iter()
                    .filter(|x| !exempt.contains(x))
                    .collect::<Vec<_>>(),
            )
        })
    });
}

#[test]
fn hall_sets_among_ten_variables() {
    let mut rng = Rng::new(1);
    for round in 0..60 {
        let values: Vec<i64> = (0..11).map(|v| v * [1, 6, 1000][round % 3] - 7).collect();
        let domains = random_domains(&mut rng, 10, 4, &values);
        let rows = combinations(&domains, different);
        let (mut model, xs) = model_over(&domains);
        model.require(all_different(&xs).strength(Strength::Domain));
        assert_domain_strength(&model, &xs, &rows);
    }
}

#[test]
fn hall_intervals_among_eight_variables() {
    let mut rng = Rng::new(2);
    let ends = |all: Option<Vec<Vec<i64>>>| {
        all.map(|all| {
            all.iter()
                .map(|set| (set[0], set[set.len() - 1]))
                .collect::<Vec<_>>()
        })
    };
    for round in 0..120 {
        let mut interval = |_| {
            let min = rng.below(8) as i64 - 4;
            (min..=min + rng.below(5) as i64).collect()
        };
        let mut domains: Vec<Vec<i64>> = (0..8).map(&mut interval).collect();
        domains.extend((round % 2 == 0).then(|| vec![1000]));
        let rows = combinations(&domains, different);
        let (mut model, xs) = model_over(&domains);
        model.require(all_different(&xs).strength(Strength::Bounds));
        assert_eq!(
            ends(left(&model, &[], &xs)),
            ends(projection(&rows)),
            "{domains:?}"
        );
        assert_eq!(count(&model), rows.len() as u128, "{domains:?}");
    }
}

#[test]
fn hall_intervals_at_the_ends_of_a_word() {
    // The spans are on both sides of 128, where the sweep changes.
    for top in [64, 127, 128, 500] {
        let mut model = Model::new();
        let mut xs = model.vars(2, 0..=1);
        xs.extend(model.vars(2, top - 1..=top));
        xs.extend([
            model.var(2..=2),
            model.var([0, 1, 2, 5, 6, 7, top]),
            model.var(5..=5),
        ]);
        model.require(all_different(&xs).strength(Strength::Bounds));
        assert_eq!(left(&model, &[], &xs[5..6]), Some(vec![vec![6, 7]]));
        assert_eq!(count(&model), 8);
    }
}

#[test]
fn pigeons_fail_without_search() {
    for (holes, strength) in [64, 200]
        .into_iter()
        .flat_map(|n| [(n, Strength::Bounds), (n, Strength::Domain)])
    {
        let mut model = Model::new();
        let pigeons = model.vars(holes + 1, 0..holes);
        model.require(all_different(&pigeons).strength(strength));
        assert_eq!(left(&model, &[], &pigeons), None);
    }
}

#[test]
fn the_widest_domains_stay_cheap() {
    for strength in [Strength::Bounds, Strength::Domain] {
        let mut model = Model::new();
        let mut xs = model.vars(3, MIN_VALUE..=MAX_VALUE);
        xs.extend(model.vars(2, MIN_VALUE..=MIN_VALUE + 1));
        model.require(all_different(&xs).strength(strength));
        model.require(all_different_except(&xs, [0]));
        model.require(distinct_sum(&xs[..3], 0));
        assert_eq!(left(&model, &[Atom::le(xs[0], MIN_VALUE + 1)], &xs), None);
        let values = model.solve().unwrap().unwrap().values(&xs);
        assert!(different(&values));
        assert_eq!(values[..3].iter().map(|&v| i128::from(v)).sum::<i128>(), 0);
    }
}

fn check_distinct_sum(kit: Kit, cell: impl Fn(&mut whittle_core::testing::TestCase) -> Var) {
    kit.check(|case| {
        let n = case.length(0..=4);
        let xs: Vec<Var> = (0..n).map(|_| cell(case)).collect();
        let total = case.var_near(n as i64..=5 * n as i64);
        case.claim(distinct_sum(&xs, total), move |v| {
            different(&v.values(&xs))
                && xs.iter().map(|&x| v.wide(x)).sum::<i128>() == v.wide(total)
        })
    });
}

#[test]
fn distinct_sum_over_any_values() {
    check_distinct_sum(kit(), |case| case.var());
    check_distinct_sum(kit(), |case| case.var_near(-3..=12));
}

#[test]
fn distinct_sum_over_few_values_has_domain_strength() {
    check_distinct_sum(kit().strength(Strength::Domain), |case| case.var_in(1..=9));
    check_distinct_sum(kit().strength(Strength::Domain), |case| case.var_in(-2..=9));
}

#[test]
fn cages_of_six_cells() {
    let mut rng = Rng::new(3);
    for round in 0..90 {
        let most = [9, 12, 16][round % 3];
        let domains = random_domains(&mut rng, 6, 6, &(1..=most).collect::<Vec<_>>());
        let total = 21 + rng.below(6 * (most as u64 - 6)) as i64;
        let mut rows = combinations(&domains, different);
        rows.retain(|row| row.iter().sum::<i64>() == total);
        let (mut model, xs) = model_over(&domains);
        model.require(distinct_sum(&xs, total));
        if most <= 12 {
            assert_eq!(
                left(&model, &[], &xs),
                projection(&rows),
                "{domains:?} {total}"
            );
        }
        assert_eq!(count(&model), rows.len() as u128, "{domains:?} {total}");
    }
}

#[test]
fn a_wide_cage_knows_its_extremes() {
    let mut model = Model::new();
    let xs = model.vars(4, [1, 3, 4, 5, 6, 7, 8, 30]);
    model.require(distinct_sum(&xs, 14));
    assert_eq!(left(&model, &[], &xs), Some(vec![vec![1, 3, 4, 5, 6]; 4]));
}

#[test]
fn inverse_agrees_with_brute_force() {
    kit().strength(Strength::Value).check(|case| {
        let n = case.length(0..=3);
        let f = case.vars_near(n, 0..=n as i64 - 1);
        let g = if case.number(0..=3) == 0 {
            f.clone()
        } else {
            case.vars_near(n, 0..=n as i64 - 1)
        };
        case.claim(inverse(&f, &g), move |v| {
            let (f, g) = (v.values(&f), v.values(&g));
            (0..)
                .zip(f)
                .all(|(i, j)| usize::try_from(j).ok().and_then(|j| g.get(j)) == Some(&i))
        })
    });
}

#[test]
fn inverse_past_one_word() {
    // Each of the places 58..70 moves by at most one, which gives a Fibonacci number.
    let mut model = Model::new();
    let near = |i: i64| if i < 58 { i..=i } else { i - 1..=i + 1 };
    let f: Vec<Var> = (0..70).map(|i| model.var(near(i))).collect();
    let g = model.vars(70, -5..1000);
    model.require(inverse(&f, &g));
    assert_eq!(
        left(&model, &[], &g[63..65]),
        Some(vec![vec![62, 63, 64], vec![63, 64, 65]])
    );
    assert_eq!(count(&model), 233);
}

#[test]
fn inverse_refuses_unequal_lengths() {
    let mut model = Model::new();
    let xs = model.vars(3, 0..3);
    model.require(inverse(&xs, &xs[1..]));
    let error = ModelError::UnequalLengths {
        constraint: "inverse".into(),
        left: 3,
        right: 2,
    };
    assert_eq!(model.count(), Err(error));
}

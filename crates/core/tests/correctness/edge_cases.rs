//! Small models of the kinds that other solvers have got wrong, under every search.

use std::time::Duration;

use whittle_core::*;

const SEARCHES: [Search; 3] = [Search::Dfs, Search::Learn, Search::Auto];

/// The solutions in order, on which every search must agree, and which `count` must count.
fn solutions(model: &Model, vars: &[Var]) -> Vec<Vec<i64>> {
    let [plain, learning, auto] = SEARCHES.map(|search| {
        let mut solver = model
            .compile_with(Options::default().search(search))
            .unwrap();
        let mut found: Vec<_> = solver
            .solutions()
            .map(|s| s.unwrap().values(vars))
            .collect();
        assert_eq!(solver.count(), Count::Exact(found.len() as u128));
        found.sort();
        found
    });
    assert_eq!(plain, learning);
    assert_eq!(plain, auto);
    assert!(
        plain.windows(2).all(|pair| pair[0] != pair[1]),
        "a solution is repeated"
    );
    plain
}

/// The solutions of one constraint on variables with these domains.
fn solve<const N: usize>(
    domains: [impl Into<Domain>; N],
    constraint: impl Fn([Var; N]) -> Cond,
) -> Vec<Vec<i64>> {
    let mut model = Model::new();
    let vars = domains.map(|domain| model.var(domain));
    model.require(constraint(vars));
    solutions(&model, &vars)
}

const NONE: [[i64; 0]; 0] = [];

#[test]
fn a_sum_beyond_32_bits_does_not_wrap() {
    assert_eq!(
        solve([1..=4, 1..=4], |[a, b]| (a * 600_000_000 - b)
            .ge(2_400_000_000_i64)),
        NONE
    );
}

#[test]
fn a_product_of_32_bit_variables_does_not_wrap() {
    let all = [(); 3].map(|()| i32::MIN..=i32::MAX);
    assert_eq!(
        solve(all, |[a, b, c]| (a * b).eq(c) & a.eq(7) & c.eq(91)),
        [[7, 13, 91]]
    );
}

#[test]
fn a_remainder_of_a_negative_can_be_zero() {
    assert_eq!(solve([-9..=-1], |[a]| (a % 3).eq(0)), [[-9], [-6], [-3]]);
}

#[test]
fn division_truncates_toward_zero() {
    assert_eq!(
        solve([-7..=7, 1..=3], |[a, b]| (a / b).eq(-3)),
        [[-7, 2], [-6, 2], [-3, 1]]
    );
}

#[test]
fn a_sum_of_zero_has_negative_solutions() {
    let expected = [[-2, 2], [-1, 1], [0, 0], [1, -1], [2, -2]];
    assert_eq!(solve([-2..=2, -2..=2], |[a, b]| (a + b).eq(0)), expected);
}

#[test]
fn a_remainder_finds_an_inner_value() {
    assert_eq!(solve([4..=6], |[a]| (a % 5).eq(0)), [[5]]);
}

#[test]
fn a_remainder_is_never_its_divisor() {
    assert_eq!(solve([-3..=3, -3..=3], |[a, b]| (a % b).eq(b)), NONE);
}

#[test]
fn a_table_takes_one_variable_twice() {
    assert_eq!(
        solve([[3, 5, 6, 9]], |[a]| table(
            [a, a],
            [[3, 5], [5, 6], [6, 3], [9, 9]]
        )),
        [[9]]
    );
}

#[test]
fn a_product_takes_one_variable_twice() {
    assert_eq!(
        solve([vec![-5, -2, 3], vec![-3, -1]], |[a, b]| (a * b).eq(a)),
        NONE
    );
}

#[test]
fn a_reified_truth_is_true() {
    assert_eq!(
        solve([0..=1, 0..=1], |[b, r]| r.eq(1).iff((b * 5).ne(2))),
        [[0, 1], [1, 1]]
    );
}

#[test]
fn an_index_may_be_undefined_under_a_false_condition() {
    let found = solve([0..=1, 0..=4], |[g, i]| {
        g.eq(1).implies(element([4, 0, 6], i).gt(0))
    });
    assert_eq!(
        found,
        [[0, 0], [0, 1], [0, 2], [0, 3], [0, 4], [1, 0], [1, 2]]
    );
}

#[test]
fn a_model_can_fail_at_the_root() {
    assert_eq!(
        solve([0..=2, 0..=2, 0..=2], |xs| sum(xs).le(2)
            & all_different(xs)),
        NONE
    );
}

#[test]
fn an_implied_sum_does_not_repeat_solutions() {
    let implied = |[g, a, b, c]: [Var; 4]| g.eq(1).implies((a * 3 + b * 4 + c * 7).eq(14));
    assert_eq!(solve([0..=1, 0..=2, 0..=2, 0..=2], implied).len(), 30);
}

#[test]
fn an_ambiguous_pattern_does_not_repeat_solutions() {
    let pattern = Automaton::from_regex(".* 1 .*").unwrap();
    assert_eq!(
        solve([0..=1, 0..=1, 0..=1], |bits| regular(bits, &pattern)).len(),
        7
    );
}

#[test]
fn a_model_solved_at_the_root_ends_cleanly() {
    let mut model = Model::new();
    let a = model.var(1..=4);
    model.require((a % 3).eq(0));
    for search in SEARCHES {
        let mut solver = model
            .compile_with(Options::default().search(search))
            .unwrap();
        let mut all = solver
            .solutions()
            .map(|solution| solution.map(|s| s.value(a)));
        assert_eq!(
            [all.next(), all.next(), all.next()],
            [Some(Ok(3)), None, None]
        );
    }
}

#[test]
fn empty_lists_have_their_natural_meaning() {
    let none: [Var; 0] = [];
    for truth in [
        increasing(none),
        all_different(none).into(),
        inverse(none, none),
    ] {
        assert_eq!(solve([0..=1], |_| truth.clone()), [[0], [1]]);
        assert_eq!(solve([0..=1], |_| !truth.clone()), NONE);
    }
    assert_eq!(solve([0..=1], |[a]| a.is_in(Vec::<i64>::new())), NONE);
}

#[test]
fn small_circuits_are_counted() {
    assert_eq!(solve([0..2, 0..2], circuit), [[1, 0]]);
    assert_eq!(solve([0..3, 0..3, 0..3], circuit), [[1, 2, 0], [2, 0, 1]]);
    assert_eq!(solve([0..4, 0..4, 0..4, 0..4], circuit).len(), 6);
}

#[test]
fn a_connected_graph_may_have_a_cycle() {
    let ring = Graph::new(4, [(0, 1), (1, 2), (2, 3), (3, 0)]);
    let found = solve([0..=1, 0..=1, 0..=1, 0..=1], |edges| {
        connected(&ring, [true; 4], edges.map(|edge| edge.eq(1)))
    });
    assert_eq!(
        found,
        [
            [0, 1, 1, 1],
            [1, 0, 1, 1],
            [1, 1, 0, 1],
            [1, 1, 1, 0],
            [1, 1, 1, 1]
        ]
    );
}

/// Without the limit this would creep on for years, so ending at all shows that it was noticed.
#[test]
fn slow_propagation_heeds_the_time_limit() {
    let cycles: [fn(Var, Var) -> Cond; 3] = [
        |a, b| a.lt(b) & b.lt(a),
        |a, b| strictly_increasing([a, b, a]),
        |a, b| lex_less([a], [b]) & lex_less([b], [a]),
    ];
    let sizes = [1_000_000_000_i64, 1 << 60];
    for (cycle, search) in cycles
        .into_iter()
        .flat_map(|cycle| SEARCHES.map(|s| (cycle, s)))
    {
        for (size, limit) in sizes.into_iter().zip([100, 5]) {
            let mut model = Model::new();
            let (a, b) = (model.var(-size..=size), model.var(-size..=size));
            model.require(cycle(a, b));
            let options = Options::default()
                .search(search)
                .time_limit(Duration::from_millis(limit));
            let solved = model.compile_with(options).unwrap().solve();
            assert!(matches!(
                solved,
                Solved::NoSolution | Solved::Stopped(Stop::Time)
            ));
        }
    }
}

#[test]
fn threads_find_the_same_solutions_every_time() {
    let mut model = Model::new();
    let columns = model.vars(8, 0..8);
    for slope in [-1, 0, 1] {
        model.require(all_different(
            columns.iter().zip(0..).map(|(&x, row)| x + slope * row),
        ));
    }
    let expected = solutions(&model, &columns);
    assert_eq!(expected.len(), 92);
    for (round, threads) in (0..10).flat_map(|round| [1, 2, 4].map(|threads| (round, threads))) {
        let options = Options::default()
            .search(SEARCHES[round % 3])
            .threads(threads);
        let mut solver = model.compile_with(options).unwrap();
        let mut found: Vec<_> = solver
            .solutions()
            .map(|s| s.unwrap().values(&columns))
            .collect();
        found.sort();
        assert_eq!(found, expected);
        assert_eq!(solver.count(), Count::Exact(92));
    }
}

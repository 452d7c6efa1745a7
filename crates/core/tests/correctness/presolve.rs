//! Plain models that only presolve makes easy. Their node counts guard its speed-ups without a clock.

use whittle_core::prelude::*;
use whittle_core::{EngineKind, Presolve, Stats};

/// The model's count within so many nodes, to which `step` must have contributed.
#[track_caller]
fn count(model: &Model, step: Option<Presolve>, nodes: u64) -> (u128, Stats) {
    let mut solver = model
        .compile_with(Options::default().node_limit(nodes))
        .unwrap();
    let (count, stats) = (solver.count(), solver.stats());
    let Count::Exact(count) = count else {
        panic!("{count:?} after {stats:?}");
    };
    assert!(
        step.is_none_or(|step| stats.presolve.count(step) > 0),
        "{stats:?}"
    );
    (count, stats)
}

#[track_caller]
fn refuted(model: &Model, step: Presolve) {
    let (count, stats) = count(model, Some(step), 20_000);
    assert_eq!(count, 0);
    assert!(stats.propagations < 300_000, "{stats:?}");
}

const WIDE: std::ops::RangeInclusive<i64> = 0..=1_000_000_000;

#[test]
fn a_cycle_of_differences_is_refuted() {
    let mut model = Model::new();
    let x = model.vars(3, WIDE);
    (0..3).for_each(|at| model.require(x[at].lt(x[(at + 1) % 3])));
    refuted(&model, Presolve::Cycles);
}

#[test]
fn a_cycle_that_closes_during_search_is_refuted() {
    let mut model = Model::new();
    let starts = model.vars(4, WIDE);
    model.require(disjunctive(&starts, [5, 6, 7, 8]));
    for (&a, &b) in starts
        .iter()
        .flat_map(|a| starts.iter().map(move |b| (a, b)))
    {
        model.require((a - b).le(17));
    }
    refuted(&model, Presolve::Cycles);
}

#[test]
fn a_sorting_of_wide_variables_is_found() {
    let mut model = Model::new();
    let (x, sorted, places) = (
        model.vars(5, WIDE),
        model.vars(5, WIDE),
        model.vars(5, 0..5),
    );
    model.answer(x.iter().chain(&sorted));
    (0..5).for_each(|at| model.require(element(&sorted, places[at]).eq(x[at])));
    model.require(increasing(&sorted) & all_different(&places));
    model.require(sorted[2].eq(500_000_000) & x[0].gt(x[1]));
    let mut solver = model
        .compile_with(Options::default().node_limit(20_000))
        .unwrap();
    let (solved, stats) = (solver.solve(), solver.stats());
    // Its cycles run through equations, and are closed only if they are traced through those.
    assert!(
        stats.presolve.count(Presolve::Cycles) > 0 && stats.propagations < 100_000,
        "{stats:?}"
    );
    let (solution, mut values) = (solved.solution().unwrap(), Vec::new());
    values.extend(solution.values(&x));
    values.sort_unstable();
    assert_eq!(values, solution.values(&sorted));
}

#[test]
fn a_long_chain_is_settled_in_one_pass() {
    let mut model = Model::new();
    let x = model.vars(5_000, 0..=5_000);
    x.windows(2)
        .for_each(|pair| model.require(pair[0].lt(pair[1])));
    let mut solver = model.compile().unwrap();
    assert!(
        solver
            .solve()
            .solution()
            .unwrap()
            .values(&x)
            .is_sorted_by(|a, b| a < b)
    );
    assert!(solver.stats().propagations < 50_000, "{:?}", solver.stats());
}

#[test]
fn divisibility_is_seen_across_equations() {
    for (factor, remainder) in [(2, 1), (4, 2), (15, 5)] {
        let mut model = Model::new();
        let [x, a, b] = [(); 3].map(|()| model.var(WIDE));
        model.require(x.eq(a * factor) & x.eq(b * factor + remainder));
        refuted(&model, Presolve::Divisibility);
    }
}

#[test]
fn the_parities_of_a_graph_with_one_odd_node_are_refuted() {
    let (mut model, nodes) = (Model::new(), 60);
    let edges = model.grid(nodes, 2, 0..=1);
    for node in 0..nodes {
        let ends = [
            (node, 0),
            (node, 1),
            ((node + 1) % nodes, 0),
            (node * 7 % nodes, 1),
        ];
        model.require(Cond::odd(ends.map(|end| edges[end].eq(1))).iff(node == 0));
    }
    refuted(&model, Presolve::Parity);
}

#[test]
fn pigeons_are_counted_however_they_are_written() {
    let mut model = Model::new();
    let holes = model.vars(15, 0..14);
    (0..15).for_each(|a| (0..a).for_each(|b| model.require(holes[a].ne(holes[b]))));
    refuted(&model, Presolve::Cliques);

    let mut model = Model::new();
    let sits = model.grid(13, 12, 0..=1);
    sits.rows()
        .for_each(|pigeon| model.require(sum(pigeon).eq(1)));
    sits.columns()
        .for_each(|hole| model.require(sum(hole).le(1)));
    refuted(&model, Presolve::ExactCover);
}

#[test]
fn equal_variables_cost_no_search() {
    let mut model = Model::new();
    let x = model.vars(50, 0..100);
    x.windows(2)
        .for_each(|pair| model.require(pair[1].eq(pair[0] + 2)));
    let is_first = model.bool();
    model.require(is_first.iff(x[7].eq(14)));
    let (count, stats) = count(&model, Some(Presolve::Merging), 2);
    assert_eq!(
        (
            count,
            stats.presolve.count(Presolve::Merging),
            stats.propagations
        ),
        (2, 50, 0)
    );
}

#[test]
fn magic_squares_have_their_implied_sums() {
    let mut model = Model::new();
    let square = model.grid(4, 4, 1..=16);
    let diagonals = [square.diagonal(), square.anti_diagonal()];
    square
        .rows()
        .chain(square.columns())
        .chain(diagonals)
        .for_each(|line| model.require(sum(line).eq(34)));
    model.require(all_different(&square));
    model.require(square[(0, 0)].eq(1));
    assert_eq!(count(&model, Some(Presolve::ImpliedSums), 4_000).0, 416);
}

/// A killer whose cages are lettered, and each cage with its sum.
fn killer(cages: &str, seed: u64) -> (Model, Vec<(Vec<Var>, i64)>) {
    let mut model = Model::new();
    let grid = model.grid(9, 9, 1..=9);
    let within = |at: usize| (0..9).map(move |it| (at / 3 * 3 + it / 3, at % 3 * 3 + it % 3));
    let boxes = (0..9).map(|at| within(at).map(|cell| grid[cell]).collect());
    grid.rows()
        .chain(grid.columns())
        .chain(boxes)
        .for_each(|house| model.require(all_different(house)));
    let filled = Workbench::default()
        .random_solution(&model, &mut Rng::new(seed))
        .unwrap()
        .solution()
        .unwrap();
    let mut lettered = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (letter, &cell) in cages.replace(' ', "").chars().zip(grid.cells()) {
        lettered.entry(letter).or_default().push(cell);
    }
    let mut cages = Vec::new();
    for cage in lettered.into_values() {
        let total = filled.values(&cage).iter().sum::<i64>();
        model.require(sum(&cage).eq(total));
        cages.push((cage, total));
    }
    (model, cages)
}

#[test]
fn sums_that_seldom_prune_run_seldom_and_still_hold() {
    let (model, cages) = killer(
        "aaabbbccc adddbeecf gdhhheeff ggihjjkkf gliijjkmm llinnokpm qlrnnoopm qqrrssopp qttrssuuu",
        16,
    );
    let mut solver = model.compile().unwrap();
    let mut found = 0;
    for solution in solver.solutions() {
        let solution = solution.unwrap();
        for (cage, total) in &cages {
            assert_eq!(solution.values(cage).iter().sum::<i64>(), *total);
        }
        found += 1;
    }
    let stats = solver.stats();
    let learning = Options::default().search(Search::Learn);
    let expected = model.compile_with(learning).unwrap().count();
    assert_eq!(Count::Exact(found), expected);
    assert!(stats.engines.contains(EngineKind::Vector), "{stats:?}");
    // If every sum that is woken runs, there are 113 to a node.
    assert!(stats.propagations < 85 * stats.nodes, "{stats:?}");
}

#[test]
fn a_killer_of_plain_sums_needs_few_guesses() {
    let (model, _) = killer(
        "aabbbcccd aeefbgghd ieeffghhd iijjfkkll mmjnnkool mppnqqorr sptuuqvvr sttwuxvyy szzwwxxyA",
        4,
    );
    let (with, stats) = count(&model, Some(Presolve::ImpliedSums), 3_000);
    let mut plain = model
        .compile_with(Options::default().presolve(false))
        .unwrap();
    assert_eq!(plain.count(), Count::Exact(with));
    assert!(
        stats.engines.contains(EngineKind::Vector) && 2 * stats.nodes < plain.stats().nodes,
        "{stats:?} {:?}",
        plain.stats()
    );
}

#[test]
fn dominoes_written_as_sums_are_an_exact_cover() {
    let mut model = Model::new();
    let mut covers = Grid::from_fn(6, 6, |_, _| Vec::new());
    for (line, at) in (0..6).flat_map(|line| (1..6).map(move |at| (line, at))) {
        for domino in [[(line, at - 1), (line, at)], [(at - 1, line), (at, line)]] {
            let placed = model.bool();
            domino
                .into_iter()
                .for_each(|cell| covers[cell].push(placed));
        }
    }
    covers
        .cells()
        .iter()
        .for_each(|cover| model.require(sum(cover).eq(1)));
    let (count, stats) = count(&model, Some(Presolve::ExactCover), 8_000);
    assert_eq!(count, 6728);
    assert!(stats.engines.contains(EngineKind::ExactCover));
}

#[test]
fn one_more_rule_leaves_queens_their_vector_engine() {
    let queens = |more: fn(&mut Model, &[Var])| {
        let mut model = Model::new();
        let queens = model.vars(10, 0..10);
        for slope in [0, 1, -1] {
            model.require(all_different(
                queens
                    .iter()
                    .zip(0..)
                    .map(|(&queen, row)| queen + slope * row),
            ));
        }
        more(&mut model, &queens);
        let (with, stats) = count(&model, None, 8_000);
        let mut plain = model
            .compile_with(Options::default().presolve(false))
            .unwrap();
        assert_eq!(plain.count(), Count::Exact(with));
        stats.engines
    };
    assert!(queens(|model, q| model.require((q[0] * q[4]).ne(q[9]))).contains(EngineKind::Vector));
    assert!(queens(|model, q| model.answer(&q[..5])).contains(EngineKind::Vector));
    let mirrored = queens(|model, q| model.require(lex_less(q, q.iter().rev())));
    assert!(mirrored.contains(EngineKind::PlainWithVector));
}

#[test]
fn a_cycle_between_wide_variables_is_not_tabulated() {
    let mut model = Model::new();
    let places = model.vars(7, 0..7);
    let [x, y] = [(); 2].map(|()| model.var(0..1_i64 << 50));
    model.answer(&places);
    model.require(all_different(&places));
    model.require(places[0].le(1).implies(x.lt(y)) & places[1].le(1).implies(y.lt(x)));
    assert_eq!(count(&model, None, 1_000_000).0, 5040 - 2 * 120);
}

#[test]
fn sums_along_a_path_keep_every_solution() {
    for seed in 0..120 {
        let (mut rng, mut model) = (Rng::new(seed), Model::new());
        let mut number = |below: i64| rng.below(below as u64) as i64;
        let (len, least, width) = (3 + number(2) as usize, number(3), 5 + number(3));
        // One member beside the gaps, and now and then one whose values outgrow the word.
        let members = model.vars(len + 1, least..least + width);
        let far = model.var([least + 200 * number(2), least + 3]);
        let shifts: Vec<_> = (0..len).map(|_| number(4) - 2).collect();
        let (start, reach) = (number(9) - 4, len as i64 * (least + 2) + number(4));
        let stops = model.vars(len + 1, start - 9..=start + [60, 99][number(2) as usize]);
        for at in 0..len {
            model.require(stops[at + 1].eq(stops[at] + members[at] + shifts[at]));
        }
        let end = start + reach + shifts.iter().sum::<i64>();
        model.require(stops[0].ge(start) & stops[len].le(end));
        model.require(all_different(members.iter().chain([&far])));

        let mut plain = Options::default().search(Search::Dfs).presolve(false);
        plain.stress = true;
        let expected = model.compile_with(plain).unwrap().count();
        for search in [Search::Dfs, Search::Learn] {
            let mut options = Options::default().search(search).seed(1);
            options.stress = true;
            let mut solver = model.compile_with(options).unwrap();
            assert_eq!(solver.count(), expected, "seed {seed}, {search:?}");
            // A model that propagation alone refutes never gets to the costly steps.
            let stats = solver.stats();
            let fired = stats.presolve.count(Presolve::ImpliedSums) > 0;
            assert!(fired || stats.nodes == 0, "seed {seed}: {stats:?}");
        }
    }
}

#[test]
fn different_gaps_bound_a_ruler() {
    let mut model = Model::new();
    let marks = model.vars(9, 0..=81);
    let mut gaps = Vec::new();
    for (at, &mark) in marks.iter().enumerate() {
        for &later in &marks[at + 1..] {
            gaps.push(model.var(1..=81));
            model.require(gaps[gaps.len() - 1].eq(later - mark));
        }
    }
    model.require(marks[0].eq(0) & marks[8].le(44) & all_different(&gaps));
    model.branch(Branching::new(&marks).select(Select::InputOrder));
    // Without the step it takes over 60,000 nodes.
    assert_eq!(count(&model, Some(Presolve::ImpliedSums), 20_000).0, 2);
}

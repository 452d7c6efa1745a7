//! The engine at its extremes: size, limits, threads and repeatability.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use whittle_core::prelude::*;
use whittle_core::{Brancher, Node};
use whittle_core::{Cancel, Domains, EngineKind, On, Outcome, Propagator, Restarts, Scope, Stop};

const SEARCHES: [Search; 3] = [Search::Dfs, Search::Learn, Search::Auto];

/// More pigeons than holes, stated so weakly that only the relaxation refutes it at once.
fn pigeons(holes: usize) -> Model {
    let mut model = Model::new();
    let pigeons = model.vars(holes + 1, 0..holes);
    model.require(all_different(&pigeons).strength(Strength::Value));
    model
}

#[test]
fn a_million_variables_need_no_stack() {
    let mut model = Model::new();
    let xs = model.vars(1_000_000, 0..3);
    model.branch(Branching::new(&xs));
    let solve = move || model.solve().unwrap().unwrap().values(&xs);
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    assert_eq!(
        thread.spawn(solve).unwrap().join().unwrap(),
        vec![0; 1_000_000]
    );
}

#[test]
fn a_limit_is_not_mistaken_for_no_solution_and_the_solver_goes_on() {
    for (search, threads) in SEARCHES
        .into_iter()
        .flat_map(|search| [(search, 1), (search, 3)])
    {
        let options = Options::default()
            .search(search)
            .threads(threads)
            .presolve(false)
            .stress(true);
        let mut solver = pigeons(5).compile_with(options.node_limit(10)).unwrap();
        assert_eq!(solver.solve(), Solved::Stopped(Stop::Nodes));
        assert_eq!(solver.check(), Uniqueness::Stopped(Stop::Nodes));
        solver.options_mut().node_limit = None;
        assert_eq!(solver.solve(), Solved::NoSolution);
    }
}

/// Does something on its hundredth run, and creeps on for ever.
struct Creep<F>(Var, AtomicU32, F);

impl<F: Fn() + Send + Sync + 'static> Propagator for Creep<F> {
    fn scope(&self, scope: &mut Scope) {
        scope.watch([self.0], On::Min);
    }

    fn propagate(&self, domains: &mut Domains) -> Outcome {
        if self.1.fetch_add(1, Ordering::Relaxed) == 100 {
            self.2();
        }
        domains.set_min(self.0, domains.min(self.0) + 1)
    }
}

#[test]
fn cancellation_is_noticed_within_one_fixpoint() {
    for search in SEARCHES {
        let (mut model, cancel) = (Model::new(), Cancel::new());
        let options = Options::default().search(search).cancel(cancel.clone());
        let x = model.var(0..=MAX_VALUE);
        model.require(Creep(x, AtomicU32::new(0), move || cancel.cancel()));
        let solved = model.compile_with(options).unwrap().solve();
        assert_eq!(solved, Solved::Stopped(Stop::Cancelled));
    }
}

#[test]
fn searches_side_by_side_agree_on_an_optimum() {
    let mut model = Model::new();
    let marks = model.vars(6, 0..=36);
    model.require(strictly_increasing(&marks));
    let pairs = (0..6).flat_map(|i| (0..i).map(move |j| (i, j)));
    model.require(all_different(pairs.map(|(i, j)| marks[i] - marks[j])));
    model.minimize(marks[5]);
    for search in SEARCHES {
        let options = Options::default().search(search).threads(4).stress(true);
        let Optimum::Optimal(best) = model.compile_with(options).unwrap().optimize() else {
            panic!("there is no limit");
        };
        // The shortest Golomb ruler of six marks.
        assert_eq!(best.objective(), Some(17));
    }
}

#[test]
fn restarts_that_never_grow_still_end() {
    for search in SEARCHES {
        let options = Options::default()
            .search(search)
            .restarts(Restarts::Constant(1));
        let mut solver = pigeons(4).compile_with(options).unwrap();
        assert_eq!(solver.solve(), Solved::NoSolution);
        assert!(solver.stats().restarts > 0);
    }
}

#[test]
fn a_seed_repeats_its_run_under_auto() {
    let run = || {
        let options = Options::default().seed(5).presolve(false).stress(true);
        let mut model = Model::new();
        let pigeons = model.vars(7, 0..6);
        for (i, j) in (0..7).flat_map(|i| (0..i).map(move |j| (i, j))) {
            model.require((pigeons[i] - pigeons[j]).abs().ge(1));
        }
        let mut solver = model.compile_with(options).unwrap();
        assert_eq!(solver.solve(), Solved::NoSolution);
        let stats = solver.stats();
        (stats.nodes, stats.failures, stats.learned)
    };
    assert_eq!(run(), run());
    assert!(run().2 > 0, "learning had no turn");
}

#[test]
fn learning_follows_a_trusted_brancher_more_often() {
    struct Counting(Arc<AtomicU32>);
    impl Brancher for Counting {
        fn choose(&self, _: &mut Node) -> Option<Atom> {
            self.0.fetch_add(1, Ordering::Relaxed);
            None
        }
    }
    let shares = [
        Branching::new(Vec::<Var>::new()),
        Branching::new(Vec::<Var>::new()).trusted(),
    ]
    .map(|branching| {
        let (mut model, asked) = (pigeons(7), Arc::<AtomicU32>::default());
        model.branch(Counting(Arc::clone(&asked)));
        model.branch(branching);
        let options = Options::default()
            .search(Search::Learn)
            .restarts(Restarts::Constant(5));
        let mut solver = model.compile_with(options.node_limit(2000)).unwrap();
        let _ = solver.solve();
        f64::from(asked.load(Ordering::Relaxed)) / solver.stats().nodes as f64
    });
    assert!(
        (0.4..0.6).contains(&shares[0]) && (0.8..0.95).contains(&shares[1]),
        "{shares:?}"
    );
}

#[test]
fn latin_squares_take_the_vector_engine() {
    let mut model = Model::new();
    let grid = model.grid(5, 5, 0..5);
    for line in grid.rows().chain(grid.columns()) {
        model.require(all_different(line));
    }
    let mut solver = model.compile().unwrap();
    assert_eq!(solver.count(), Count::Exact(161_280));
    assert_eq!(solver.stats().propagations, 0, "it runs no propagators");
}

#[test]
fn wide_lanes_count_like_the_general_engine() {
    let mut model = Model::new();
    let xs = model.vars(20, 0..20);
    for slope in [-1, 0, 1] {
        model.require(all_different(
            xs.iter().zip(0..).map(|(&x, i)| x + slope * i),
        ));
    }
    let placed = [0, 2, 4, 1, 3, 12, 14, 11];
    let counts = SEARCHES.map(|search| {
        let mut solver = model
            .compile_with(Options::default().search(search))
            .unwrap();
        solver
            .give(xs.iter().zip(placed).map(|(&x, value)| Atom::eq(x, value)))
            .unwrap();
        solver.count()
    });
    assert_ne!(counts[0], Count::Exact(0));
    assert_eq!(counts, [counts[0]; 3]);
}

#[test]
fn short_sums_count_alike_in_both_plain_engines_and_by_brute_force() {
    let mut in_lanes = 0;
    for seed in 0..300 {
        let mut rng = Rng::new(seed);
        let mut draw = |below: u64| rng.below(below) as i64;
        let (base, step) = (
            [-3, 0, 1 << 40][draw(3) as usize],
            [1, 1, 7][draw(3) as usize],
        );
        let values: Vec<i64> = (0..5).map(|i| base + i * step).collect();
        let mut model = Model::new();
        let xs = model.vars(5, &values[..]);
        let mut rows: Vec<Vec<i64>> = (0..5i64.pow(5))
            .map(|code| {
                (0..5)
                    .map(|i| values[(code / 5i64.pow(i) % 5) as usize])
                    .collect()
            })
            .collect();
        if draw(2) == 0 {
            model.require(all_different(&xs));
            rows.retain(|row| (0..5).all(|i| !row[..i].contains(&row[i])));
        }
        for _ in 0..=draw(2) {
            let largest = 1 + 2 * draw(2);
            let weights = [(); 5].map(|()| draw(2 * largest as u64 + 1) - largest);
            let weigh = |row: &[i64]| row.iter().zip(weights).map(|(v, w)| v * w).sum::<i64>();
            let total = weigh(&[(); 5].map(|()| values[draw(5) as usize]));
            let left = sum(xs.iter().zip(weights).map(|(&x, weight)| weight * x));
            let is_equation = draw(3) != 0;
            model.require(if is_equation {
                left.eq(total)
            } else {
                left.le(total)
            });
            rows.retain(|row| weigh(row) == total || (!is_equation && weigh(row) < total));
        }
        if draw(2) == 0 {
            model.branch(Branching::new(&xs).select(Select::SmallestDomain));
        }
        // Only the general engine takes a choice of restarts.
        for restarts in [Restarts::Auto, Restarts::Never] {
            let options = Options::default().search(Search::Dfs).restarts(restarts);
            let mut solver = model.compile_with(options).unwrap();
            assert_eq!(
                solver.count(),
                Count::Exact(rows.len() as u128),
                "seed {seed}"
            );
            in_lanes += u32::from(solver.stats().engines.contains(EngineKind::Vector));
        }
    }
    assert!(
        in_lanes > 150,
        "only {in_lanes} models took the vector engine"
    );
}

#[test]
fn learning_relieves_a_plain_search_that_stalls_after_a_solution() {
    // One solution comes at once. Any other would put twelve pigeons in eleven holes.
    let mut model = Model::new();
    let (is_crowded, sits) = (model.bool(), model.bool_grid(12, 11));
    for pigeon in sits.rows() {
        model.require(is_crowded.iff(Cond::any(pigeon)));
    }
    for hole in sits.columns() {
        model.require(sum(hole).le(1));
    }
    model.branch(Branching::new([is_crowded]));
    let options = Options::default().threads(1).node_limit(20_000);
    let mut solver = model.compile_with(options).unwrap();
    let verdict = solver.check();
    assert!(matches!(verdict, Uniqueness::Unique(_)) || solver.stats().learned > 0);
}

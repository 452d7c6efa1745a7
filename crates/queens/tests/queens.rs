//! The model against the published counts and a plain checker.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use whittle_core::{Count, Generated, Options, Recipe, Search, Solved, Uniqueness, Workbench};
use whittle_queens::{Board, MAX_SIZE, Queens, QueensError, Square};

const COUNTS: [u128; 11] = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680];

fn peaceful(columns: &[usize]) -> bool {
    let apart = |a: usize, b: usize| ![0, a - b].contains(&columns[a].abs_diff(columns[b]));
    (0..columns.len()).all(|a| (0..a).all(|b| apart(a, b)))
}

fn is_solution(board: &Board, n: usize) -> bool {
    let columns = board.columns();
    columns.len() == n && columns.iter().all(|&column| column < n) && peaceful(columns)
}

/// Every completion, without the solver.
fn brute_force(puzzle: &Queens) -> BTreeSet<Vec<usize>> {
    let n = puzzle.size();
    let mut boards = BTreeSet::from([vec![]]);
    for _ in 0..n {
        let longer = boards
            .iter()
            .flat_map(|top| (0..n).map(move |c| [top, &[c][..]].concat()));
        boards = longer.filter(|board| peaceful(board)).collect();
    }
    boards.retain(|board| puzzle.placed().iter().all(|q| board[q.row] == q.column));
    boards
}

#[test]
fn counts_are_the_published_ones() {
    for (search, largest) in [(Search::Auto, 11), (Search::Dfs, 11), (Search::Learn, 8)] {
        let mut bench = Workbench::new(Options::default().search(search));
        for (n, count) in (1..=largest).zip(COUNTS) {
            for symmetry in [true, false] {
                let puzzle = Queens::new(n).unwrap().symmetry(symmetry);
                assert_eq!(
                    bench.count(&puzzle).unwrap(),
                    Count::Exact(count),
                    "{puzzle:?}"
                );
            }
        }
    }
}

#[test]
fn symmetry_saves_most_of_the_search() {
    let nodes = |symmetry| {
        let mut bench = Workbench::new(Options::default().search(Search::Dfs));
        let puzzle = Queens::new(11).unwrap().symmetry(symmetry);
        assert_eq!(bench.count(&puzzle).unwrap(), Count::Exact(2680));
        bench.stats().nodes
    };
    assert!(3 * nodes(true) < nodes(false));
}

#[test]
fn boards_of_many_sizes_are_solved() {
    let mut bench = Workbench::new(Options::default().node_limit(1_000_000));
    for n in (4..=70).chain([127, 128, 129, 300]) {
        match bench.solve(&Queens::new(n).unwrap()).unwrap() {
            Solved::Solution(board) => assert!(is_solution(&board, n), "{board}"),
            other => panic!("{n} queens: {other:?}"),
        }
    }
}

#[test]
fn bad_boards_are_refused() {
    assert_eq!(Queens::new(0), Err(QueensError::TooSmall));
    assert_eq!(Queens::new(MAX_SIZE + 1), Err(QueensError::TooLarge));
    let error = Queens::new(8)
        .unwrap()
        .place(Square::new(8, 0))
        .unwrap_err();
    assert_eq!(error.to_string(), "the queen at r9c1 is off the 8×8 board");
}

#[test]
fn generated_boards_are_unique_and_minimal() {
    let blank = Queens::new(8).unwrap();
    let mut bench = Workbench::default();
    for seed in 0..4 {
        let Generated::Puzzle(puzzle) = bench.generate(&blank, Recipe::new(seed)).unwrap() else {
            panic!("seed {seed} gave no puzzle");
        };
        assert_eq!(brute_force(&puzzle).len(), 1);
        for removed in puzzle.placed() {
            let mut rest = puzzle.placed().iter().filter(|&square| square != removed);
            let fewer = rest
                .try_fold(blank.clone(), |p, &square| p.place(square))
                .unwrap();
            assert!(matches!(
                bench.check(&fewer).unwrap(),
                Uniqueness::Multiple { .. }
            ));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn completions_agree_with_brute_force(
        n in 1..=8usize,
        squares in prop::collection::vec((0..8usize, 0..8usize), 0..3),
    ) {
        let mut squares = squares.iter().map(|(row, column)| Square::new(row % n, column % n));
        let puzzle = squares.try_fold(Queens::new(n).unwrap(), Queens::place).unwrap();
        let expected = Vec::from_iter(brute_force(&puzzle));
        let mut bench = Workbench::default();
        let boards = bench.solutions(&puzzle).unwrap();
        let mut found: Vec<_> = boards.map(|board| board.unwrap().columns().to_vec()).collect();
        found.sort();
        prop_assert_eq!(&found, &expected);
        prop_assert_eq!(bench.count(&puzzle).unwrap(), Count::Exact(expected.len() as u128));
        prop_assert!(puzzle.attack().is_none() || expected.is_empty());
    }
}

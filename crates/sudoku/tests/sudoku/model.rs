//! The model against a plain checker, written from the rules as players state them.

use std::collections::HashSet;

use whittle_core::{Count, Options, Search, Solved, Why, Workbench};
use whittle_sudoku::{Builder, Cell, Grid, Sudoku, Variant};

use crate::sample::{Dice, Sample};

/// Whether the values that are filled in break no rule. Sums wait for all their cells.
pub fn is_consistent(sudoku: &Sudoku, grid: &Grid) -> bool {
    let size = sudoku.size();
    let value = |cell: &Cell| grid.get(*cell).map(u32::from);
    let values = |cells: &[Cell]| cells.iter().map(value).collect::<Option<Vec<_>>>();
    let has = |variant| sudoku.variants().contains(&variant);
    let (side, filled) = (
        size.isqrt(),
        Vec::from_iter(grid.cells().filter_map(|cell| Some((cell, value(&cell)?)))),
    );
    let window = |line: usize| (!line.is_multiple_of(side + 1)).then_some(line / (side + 1));
    let window = |cell: Cell| window(cell.row).zip(window(cell.column));
    let keeps_pair = |(a, x): (Cell, u32), (b, y): (Cell, u32)| {
        let (down, across) = (a.row.abs_diff(b.row), a.column.abs_diff(b.column));
        let same_region = match (sudoku.boxes(), sudoku.variants()) {
            (Some(shape), _) => {
                a.row / shape.rows() == b.row / shape.rows()
                    && a.column / shape.columns() == b.column / shape.columns()
            }
            (None, [Variant::Regions(labels), ..]) => {
                labels[a.row * size + a.column] == labels[b.row * size + b.column]
            }
            _ => panic!("a sudoku has boxes or regions"),
        };
        let sees = || {
            let on_diagonal = a.row == a.column && b.row == b.column
                || a.row + a.column == size - 1 && b.row + b.column == size - 1;
            down == 0
                || across == 0
                || same_region
                || has(Variant::Diagonal) && on_diagonal
                || has(Variant::Windoku) && window(a).is_some() && window(a) == window(b)
                || has(Variant::AntiKnight) && down * across == 2
                || has(Variant::AntiKing) && down.max(across) == 1
        };
        let has_dot = || {
            [Variant::WhiteDot, Variant::BlackDot]
                .iter()
                .any(|dot| has(dot(a, b)) || has(dot(b, a)))
        };
        let is_too_close = || {
            has(Variant::NonConsecutive) && x.abs_diff(y) == 1
                || has(Variant::AllDots)
                    && !has_dot()
                    && (x.abs_diff(y) == 1 || x == 2 * y || y == 2 * x)
        };
        !(x == y && sees() || down + across == 1 && is_too_close())
    };
    let keeps = |variant: &Variant| match variant {
        Variant::Cage { sum, cells } => values(cells).is_none_or(|v| {
            HashSet::<&u32>::from_iter(&v).len() == v.len()
                && sum.is_none_or(|sum| sum == v.iter().sum::<u32>())
        }),
        Variant::Thermometer(cells) => values(cells).is_none_or(|v| v.is_sorted_by(|a, b| a < b)),
        Variant::Arrow { circle, shaft } => value(circle)
            .zip(values(shaft))
            .is_none_or(|(total, v)| total == v.iter().sum::<u32>()),
        Variant::WhiteDot(a, b) => values(&[*a, *b]).is_none_or(|v| v[0].abs_diff(v[1]) == 1),
        Variant::BlackDot(a, b) => {
            values(&[*a, *b]).is_none_or(|v| v[0] == 2 * v[1] || v[1] == 2 * v[0])
        }
        Variant::Even(cell) => value(cell).is_none_or(|v| v % 2 == 0),
        Variant::Odd(cell) => value(cell).is_none_or(|v| v % 2 == 1),
        _ => true,
    };
    let keeps_cell = |&(cell, value): &(Cell, u32)| {
        sudoku
            .givens()
            .get(cell)
            .is_none_or(|given| u32::from(given) == value)
            && sudoku
                .candidates(cell)
                .is_none_or(|marks| marks.contains(&(value as u8)))
    };
    filled.iter().all(keeps_cell)
        && sudoku.variants().iter().all(keeps)
        && (0..filled.len()).rev().all(|i| {
            filled[..i]
                .iter()
                .all(|&other| keeps_pair(filled[i], other))
        })
}

/// Every solution, by trying every value in every cell.
pub fn brute_force(sudoku: &Sudoku) -> HashSet<Grid> {
    fn fill(sudoku: &Sudoku, grid: &mut Grid, found: &mut HashSet<Grid>) {
        if !is_consistent(sudoku, grid) {
            return;
        }
        let Some(cell) = grid.cells().find(|&cell| grid.get(cell).is_none()) else {
            found.insert(grid.clone());
            return;
        };
        for value in 1..=sudoku.size() as u8 {
            grid.set(cell, value).unwrap();
            fill(sudoku, grid, found);
        }
        grid.set(cell, 0).unwrap();
    }
    let mut found = HashSet::new();
    fill(sudoku, &mut sudoku.givens().clone(), &mut found);
    found
}

fn add_random_variant(builder: Builder, dice: &mut Dice) -> Builder {
    let (row, column) = (dice.below(3), dice.below(3));
    let (a, b, c) = (
        (row, column),
        (row, column + 1),
        (row + 1, column + dice.below(2)),
    );
    match dice.below(13) {
        0 => builder.diagonal(),
        1 => builder.windoku(),
        2 => builder.anti_knight(),
        3 => builder.regions(*b"AAABCABBCCDBCDDD"),
        4 => builder.cage(6 + dice.below(4) as u32, [a, b, c]),
        5 => builder.cage(None, [a, (3, 3)]),
        6 => builder.thermometer([a, b, c]),
        7 => builder.arrow(c, [b, a]),
        8 => builder.white_dot(b, a),
        9 => builder.black_dot(a, (row + 1, column)),
        10 => builder.even(a),
        11 => builder.odd(b),
        _ => builder.candidates(c, [1, 2 + dice.below(3) as u8]),
    }
}

#[track_caller]
fn assert_agrees(sudoku: &Sudoku) -> usize {
    let expected = brute_force(sudoku);
    for search in [Search::Dfs, Search::Learn] {
        let mut bench = Workbench::new(Options::default().search(search));
        let found = Vec::from_iter(bench.solutions(sudoku).unwrap().map(Result::unwrap));
        assert_eq!(found.len(), expected.len(), "{sudoku}");
        assert_eq!(HashSet::from_iter(found), expected, "{sudoku}");
    }
    assert_eq!(
        sudoku.model().0.count(),
        Ok(expected.len() as u128),
        "{sudoku}"
    );
    expected.len()
}

#[test]
fn combined_variants_agree_with_brute_force() {
    let (mut dice, mut solvable) = (Dice(1), 0);
    for _ in 0..60 {
        let mut givens = Grid::blank(4).unwrap();
        givens
            .set((0, dice.below(4)), 1 + dice.below(4) as u8)
            .unwrap();
        let builder = (0..=dice.below(3)).fold(Sudoku::builder(givens), |builder, _| {
            add_random_variant(builder, &mut dice)
        });
        solvable += usize::from(assert_agrees(&builder.build().unwrap()) > 0);
    }
    assert!(solvable > 25, "{solvable}");
}

/// These have no solution, or change nothing, on a 4×4.
#[test]
fn variants_of_larger_grids_agree_with_brute_force() {
    let mut bench = Workbench::default();
    for (size, variant) in [
        (6, Variant::AntiKing),
        (6, Variant::NonConsecutive),
        (6, Variant::AntiKnight),
        (9, Variant::Windoku),
    ] {
        let blank = Sudoku::builder(Grid::blank(size).unwrap()).variants([variant.clone()]);
        let Ok(Solved::Solution(mut givens)) = bench.solve(&blank.build().unwrap()) else {
            panic!("{variant} has solutions");
        };
        givens
            .cells()
            .take(3 * size)
            .for_each(|cell| givens.set(cell, 0).unwrap());
        let plain = bench.count(&Sudoku::new(givens.clone()).unwrap()).unwrap();
        let count = assert_agrees(&Sudoku::builder(givens).variants([variant]).build().unwrap());
        assert!(matches!(plain, Count::Exact(plain) if (1..plain).contains(&(count as u128))));
    }
}

#[test]
fn all_dots_forbid_the_relations_elsewhere() {
    let solution = Sample::new(2, 3, 1).solution;
    let mut builder = Sudoku::builder(Grid::blank(6).unwrap()).all_dots();
    for (a, b) in solution.cells().flat_map(|a| {
        [
            (a, Cell::new(a.row + 1, a.column)),
            (a, Cell::new(a.row, a.column + 1)),
        ]
    }) {
        builder = match solution.get(a).zip(solution.get(b)) {
            Some((x, y)) if x.abs_diff(y) == 1 => builder.white_dot(b, a),
            Some((x, y)) if x == 2 * y || y == 2 * x => builder.black_dot(a, b),
            _ => builder,
        };
    }
    assert!(assert_agrees(&builder.build().unwrap()) > 0);
}

#[test]
fn there_are_288_small_grids() {
    let blank = Sudoku::new(Grid::blank(4).unwrap()).unwrap();
    assert_eq!(Workbench::default().count(&blank), Ok(Count::Exact(288)));
}

#[test]
fn one_workbench_serves_every_shape() {
    let mut bench = Workbench::default();
    for (rows, columns) in [
        (2, 3),
        (3, 2),
        (3, 3),
        (3, 3),
        (2, 6),
        (3, 4),
        (4, 4),
        (8, 8),
    ] {
        let Sample {
            boxes,
            mut givens,
            solution,
        } = Sample::new(rows, columns, 1);
        if boxes.size() > 16 {
            givens = solution;
            givens
                .cells()
                .step_by(7)
                .for_each(|cell| givens.set(cell, 0).unwrap());
        }
        let sudoku = Sudoku::builder(givens).boxes(boxes).build().unwrap();
        let Ok(Solved::Solution(grid)) = bench.solve(&sudoku) else {
            panic!("{sudoku}")
        };
        assert!(
            !grid.values().contains(&0) && is_consistent(&sudoku, &grid),
            "{sudoku}"
        );
    }
}

#[test]
fn clashing_givens_are_named_and_refuted_without_search() {
    let mut sevens = Grid::blank(9).unwrap();
    sevens.set((0, 2), 7).and(sevens.set((7, 2), 7)).unwrap();
    let mut changed = Sample::classic(1).solution;
    changed
        .set((4, 4), changed.get((4, 4)).unwrap() % 9 + 1)
        .unwrap();
    let [sevens, changed] = [sevens, changed].map(|givens| Sudoku::new(givens).unwrap());

    assert_eq!(
        Vec::from_iter(sevens.clashes().iter().map(ToString::to_string)),
        ["r1c3 and r8c3 are both 7 in column 3"]
    );
    let clashes = changed.clashes();
    assert!(
        clashes.len() >= 2
            && clashes
                .iter()
                .all(|clash| [clash.first, clash.second].contains(&Cell::new(4, 4)))
    );
    for sudoku in [sevens, changed] {
        let mut bench = Workbench::default();
        assert_eq!(bench.solve(&sudoku), Ok(Solved::NoSolution));
        assert!(bench.stats().nodes <= 1);
    }
}

#[test]
fn reasons_and_hints_use_the_puzzle_s_words() {
    let blank = || Sudoku::builder(Grid::blank(4).unwrap());
    let broken = [
        blank()
            .cage(3, [(0, 0), (0, 1)])
            .even((0, 0))
            .even((0, 1))
            .odd((3, 3)),
        blank()
            .thermometer([(0, 0), (0, 1), (0, 2), (0, 3)])
            .arrow((0, 0), [(1, 0), (2, 0)]),
        blank()
            .white_dot((0, 0), (0, 1))
            .odd((0, 0))
            .rule("my rule", |cells| cells[(0, 1)].eq(3)),
    ];
    let mut bench = Workbench::default();
    let mut lines = Vec::new();
    for builder in broken {
        let Ok(Why::Contradiction(reason)) = bench.why(&builder.build().unwrap()) else {
            panic!("it is broken")
        };
        lines.push(reason.to_string());
    }
    let lettered: Sudoku = "A... ..B. .C.. ...D".parse().unwrap();
    lines.extend(
        bench
            .hints(&lettered)
            .unwrap()
            .take(2)
            .map(|hint| hint.to_string()),
    );
    insta::assert_snapshot!(lines.join("\n"));
}

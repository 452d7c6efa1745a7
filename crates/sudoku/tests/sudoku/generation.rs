//! Generated puzzles are unique, symmetric, minimal by orbit, and as hard as was asked.

use whittle_core::{Generated, Grade, Recipe, Workbench};
use whittle_sudoku::{Builder, Cell, Grid, Sudoku, Symmetry};

use crate::model::brute_force;

fn blank(size: usize) -> Builder {
    Sudoku::builder(Grid::blank(size).unwrap())
}

fn generate(blank: Builder, recipe: Recipe) -> Sudoku {
    match Workbench::default()
        .generate(&blank.build().unwrap(), recipe)
        .unwrap()
    {
        Generated::Puzzle(puzzle) => puzzle,
        other => panic!("{other:?}"),
    }
}

/// Where a cell of a 4×4 goes, as often as the symmetry's moves are repeated.
fn orbit(symmetry: Symmetry, cell: Cell) -> Vec<Cell> {
    let turn: fn(Cell) -> Cell = |cell| Cell::new(cell.column, 3 - cell.row);
    let mirror: fn(Cell) -> Cell = |cell| Cell::new(cell.row, 3 - cell.column);
    let moves = match symmetry.name() {
        "none" => vec![],
        "rotate180" => vec![(|cell| Cell::new(3 - cell.row, 3 - cell.column)) as fn(Cell) -> Cell],
        "rotate90" => vec![turn],
        "mirror" => vec![mirror],
        "flip" => vec![(|cell| Cell::new(3 - cell.row, cell.column)) as fn(Cell) -> Cell],
        "diagonal" => vec![(|cell| Cell::new(cell.column, cell.row)) as fn(Cell) -> Cell],
        "full" => vec![turn, mirror],
        other => panic!("{other} is not tested"),
    };
    let mut orbit = vec![cell];
    for _ in 0..4 {
        orbit.extend(
            orbit
                .clone()
                .into_iter()
                .flat_map(|cell| moves.iter().map(move |step| step(cell))),
        );
    }
    orbit
}

#[test]
fn puzzles_are_symmetric_and_no_orbit_can_go() {
    for (&symmetry, seed) in Symmetry::ALL.iter().zip(0..) {
        assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
        let puzzle = generate(blank(4).symmetry(symmetry), Recipe::new(seed));
        assert_eq!(brute_force(&puzzle).len(), 1, "{puzzle}");
        for cell in puzzle
            .givens()
            .cells()
            .filter(|&cell| puzzle.givens().get(cell).is_some())
        {
            let mut fewer = puzzle.givens().clone();
            for image in orbit(symmetry, cell) {
                assert!(puzzle.givens().get(image).is_some(), "{symmetry}\n{puzzle}");
                fewer.set(image, 0).unwrap();
            }
            assert!(
                brute_force(&Sudoku::new(fewer).unwrap()).len() > 1,
                "{symmetry}\n{puzzle}"
            );
        }
    }
}

#[test]
fn variants_stay_and_the_puzzle_reads_back() {
    let blank = blank(4)
        .diagonal()
        .cage(5, [(0, 0), (0, 1)])
        .candidates((3, 3), [1, 2]);
    let puzzle = generate(blank.clone().symmetry(Symmetry::Mirror), Recipe::new(1));
    assert_eq!(puzzle.variants(), blank.build().unwrap().variants());
    assert_eq!(brute_force(&puzzle).len(), 1, "{puzzle}");
    assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
}

#[test]
fn the_grade_is_the_one_asked_for() {
    for grade in [Grade::Easy, Grade::Medium] {
        let puzzle = generate(blank(9), Recipe::new(3).grade(grade));
        let mut bench = Workbench::default();
        assert_eq!(
            bench.hints(&puzzle).unwrap().map(|hint| hint.grade).max(),
            Some(grade)
        );
    }
}

#[test]
fn rules_that_no_grid_keeps_are_an_error() {
    let blank = blank(4).anti_king().build().unwrap();
    let error = Workbench::default()
        .generate(&blank, Recipe::new(1))
        .unwrap_err();
    assert!(error.to_string().contains("no grid keeps all these rules"));
}

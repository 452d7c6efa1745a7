//! Generated puzzles are unique, varied and reproducible, and read back from their text.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use whittle_core::{Count, Generate, Generated, Recipe, Uniqueness, Workbench};
use whittle_puzzles::kakuro::Square;
use whittle_puzzles::{Hitori, Kakuro, Nonogram, ReadError, Slitherlink, StarBattle};

use crate::checkers::{Rules, in_one_piece};

fn generate<P: Generate>(blank: &P, seed: u64) -> P {
    match Workbench::default()
        .generate(blank, Recipe::new(seed))
        .unwrap()
    {
        Generated::Puzzle(puzzle) => puzzle,
        _ => panic!("seed {seed} gave no puzzle"),
    }
}

fn sound_puzzles<P>(blank: &P) -> Vec<P>
where
    P: Generate + Rules + Debug + Display + PartialEq + FromStr<Err = ReadError>,
{
    let puzzles: Vec<_> = (0..4).map(|seed| generate(blank, seed)).collect();
    for puzzle in &puzzles {
        let Uniqueness::Unique(solution) = Workbench::default().check(puzzle).unwrap() else {
            panic!("not unique:\n{puzzle}");
        };
        assert!(puzzle.accepts(&solution), "{puzzle}");
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(puzzle));
    }
    assert_eq!(generate(blank, 0), puzzles[0]);
    assert_eq!(
        puzzles
            .iter()
            .map(P::to_string)
            .collect::<HashSet<_>>()
            .len(),
        puzzles.len()
    );
    puzzles
}

#[test]
fn nonograms() {
    sound_puzzles(&Nonogram::blank(8, 11));
}

#[test]
fn hitoris() {
    sound_puzzles(&Hitori::blank(5, 7));
}

#[test]
fn slitherlinks_need_every_number() {
    for puzzle in sound_puzzles(&Slitherlink::blank(4, 5)) {
        for cell in puzzle
            .clues()
            .positions()
            .filter(|&cell| puzzle.clues()[cell].is_some())
        {
            let mut clues = puzzle.clues().clone();
            clues[cell] = None;
            assert_ne!(
                Workbench::default().count(&Slitherlink::new(clues)),
                Ok(Count::Exact(1))
            );
        }
    }
}

#[test]
fn star_battles_have_a_region_in_one_piece_for_each_row() {
    for puzzle in sound_puzzles(&StarBattle::blank(6, 1))
        .into_iter()
        .chain([generate(&StarBattle::blank(9, 2), 1)])
    {
        let regions = puzzle.regions();
        let labels: HashSet<_> = regions.cells().iter().collect();
        assert_eq!(labels.len(), regions.height());
        for label in labels {
            let cells = regions.positions().filter(|&cell| regions[cell] == *label);
            assert!(
                in_one_piece(cells.map(|(r, c)| (r as i32, c as i32)).collect()),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn kakuros_have_no_run_of_one() {
    for puzzle in sound_puzzles(&Kakuro::blank(6, 7)) {
        for line in puzzle.squares().rows().chain(puzzle.squares().columns()) {
            assert!(
                line.split(|square| matches!(square, Square::Black { .. }))
                    .all(|run| run.len() != 1),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn the_smallest_sizes_work() {
    for (height, width) in [(1, 1), (1, 4), (2, 2)] {
        generate(&Nonogram::blank(height, width), 1);
        let puzzle = generate(&Slitherlink::blank(height, width), 1);
        assert_eq!(Workbench::default().count(&puzzle), Ok(Count::Exact(1)));
    }
    assert_eq!(
        Workbench::default().count(&generate(&Kakuro::blank(3, 3), 1)),
        Ok(Count::Exact(1))
    );
    assert_eq!(
        Workbench::default().count(&generate(&StarBattle::blank(4, 1), 1)),
        Ok(Count::Exact(1))
    );
    assert_eq!(
        Workbench::default().count(&generate(&Hitori::blank(2, 2), 1)),
        Ok(Count::Exact(1))
    );
}

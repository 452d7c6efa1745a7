//! Each model has exactly the solutions that brute force finds, under both searches.

use std::fmt::Display;

use whittle_core::{Count, Grid, Options, Rng, Search, Workbench};
use whittle_puzzles::kakuro::Square;
use whittle_puzzles::{Hitori, Kakuro, Nonogram, Slitherlink, StarBattle};

use crate::checkers::Rules;

/// Returns the number of solutions, so that a test can show that it met some.
fn agree<P, T>(puzzle: &P, candidates: impl Iterator<Item = Grid<T>>) -> usize
where
    P: Rules<Solution = Grid<T>> + Display,
    T: Copy + Ord + std::fmt::Debug,
{
    let mut expected: Vec<_> = candidates
        .filter(|grid| puzzle.accepts(grid))
        .map(|grid| grid.cells().to_vec())
        .collect();
    expected.sort();
    for search in [Search::Dfs, Search::Learn] {
        let mut bench = Workbench::new(Options::default().search(search));
        let mut found: Vec<_> = bench
            .solutions(puzzle)
            .unwrap()
            .map(|grid| grid.unwrap().cells().to_vec())
            .collect();
        found.sort();
        assert_eq!(found, expected, "under {search:?}:\n{puzzle}");
    }
    expected.len()
}

fn pictures(height: usize, width: usize) -> impl Iterator<Item = Grid<bool>> {
    (0..1 << (height * width))
        .map(move |bits| Grid::from_fn(height, width, |r, c| bits >> (r * width + c) & 1 == 1))
}

/// Runs a trial on grids of up to 3 by 3, and checks that a fair share had solutions.
fn trials(mut trial: impl FnMut(usize, usize, &mut Rng) -> usize) {
    let mut rng = Rng::new(6);
    let solvable = (0..45).filter(|round| trial(1 + round % 3, 1 + round / 3 % 3, &mut rng) > 0);
    assert!(solvable.count() >= 10);
}

#[test]
fn nonograms() {
    trials(|height, width, rng| {
        let mut draw =
            || Nonogram::from_picture(&Grid::from_fn(height, width, |_, _| rng.below(2) == 0));
        let (one, other) = (draw(), draw());
        let mixed = Nonogram::new(one.rows().to_vec(), other.columns().to_vec());
        agree(&mixed, pictures(height, width)) + agree(&one, pictures(height, width))
    });
}

#[test]
fn slitherlinks() {
    trials(|height, width, rng| {
        let clues = Grid::from_fn(height, width, |_, _| {
            Some(rng.below(14) as u8).filter(|&number| number <= 4)
        });
        agree(&Slitherlink::new(clues), pictures(height, width))
    });
}

#[test]
fn hitoris() {
    trials(|height, width, rng| {
        agree(
            &Hitori::new(Grid::from_fn(height, width, |_, _| 1 + rng.below(5) as u16)),
            pictures(height, width),
        )
    });
}

#[test]
fn star_battles() {
    let mut rng = Rng::new(6);
    let mut solutions = 0;
    for _ in 0..12 {
        let label = |row: usize, _| match rng.below(20) as usize {
            0 => None,
            other @ 1..=5 => Some(other.to_string()),
            _ => Some((row + 1).to_string()),
        };
        let puzzle = StarBattle::new(1, Grid::from_fn(5, 5, label));
        let one_a_row = (0..5_usize.pow(5))
            .map(|code| Grid::from_fn(5, 5, |r, c| code / 5_usize.pow(r as u32) % 5 == c));
        solutions += agree(&puzzle, one_a_row);
    }
    assert!(solutions > 12);
}

#[test]
fn kakuros() {
    trials(|height, width, rng| {
        let mut whites = 0;
        let squares = Grid::from_fn(height, width, |_, _| {
            if whites < 3 && rng.below(2) == 0 {
                whites += 1;
                return Square::White(Some(1 + rng.below(40) as u8).filter(|&digit| digit <= 9));
            }
            let mut sum = || Some(1 + rng.below(50) as u8).filter(|&sum| sum <= 17);
            Square::Black {
                down: sum(),
                across: sum(),
            }
        });
        let fillings = (0..9_u32.pow(whites)).map(|mut code| {
            squares.map(|square| match square {
                Square::White(_) => {
                    let digit = code % 9 + 1;
                    code /= 9;
                    digit as u8
                }
                Square::Black { .. } => 0,
            })
        });
        agree(&Kakuro::new(squares.clone()), fillings)
    });
}

#[test]
fn blank_grids_have_the_published_counts() {
    // OEIS A140517 and A002464.
    assert_eq!(
        Workbench::default().count(&Slitherlink::blank(4, 4)),
        Ok(Count::Exact(9349))
    );
    assert_eq!(
        Workbench::default().count(&StarBattle::blank(7, 1)),
        Ok(Count::Exact(646))
    );
}

#[test]
fn a_clue_too_long_for_its_line_has_no_solution() {
    for blocks in [vec![4], vec![2, 1], vec![usize::MAX, usize::MAX]] {
        let puzzle = Nonogram::new(vec![blocks], vec![vec![1]; 3]);
        assert_eq!(Workbench::default().count(&puzzle), Ok(Count::Exact(0)));
    }
}

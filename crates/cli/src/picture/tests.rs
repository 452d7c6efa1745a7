use std::str::FromStr;

use whittle_core::{Problem, Solved, Workbench};
use whittle_puzzles::ReadError;
use whittle_sudoku::{Grid, Sudoku};

use super::*;

/// The text of each element of this name, as an XML parser sees it.
fn texts(svg: &str, element: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document
        .descendants()
        .filter(|node| node.has_tag_name(element));
    elements
        .map(|node| node.text().unwrap_or("").to_owned())
        .collect()
}

/// The unsolved picture and the solved one.
fn both<P: Problem>(puzzle: &P, draw: fn(&P, Option<&P::Solution>) -> String) -> [String; 2] {
    let Solved::Solution(solution) = Workbench::default().solve(puzzle).unwrap() else {
        panic!("no solution");
    };
    [draw(puzzle, None), draw(puzzle, Some(&solution))]
}

fn parse<P: FromStr<Err = ReadError>>(text: &str) -> P {
    text.parse().unwrap()
}

#[test]
fn each_picture_has_its_clues_and_its_solution_only_when_solved() {
    let pictures = [
        (
            both(&parse("rows\n3\n0\ncolumns\n1\n1\n1"), nonogram),
            "3 0 1 1 1",
        ),
        (both(&parse("2 2\n3 3\n1 -"), slitherlink), "3 3 1"),
        (
            both(&parse("3 3\n- 3, 4,\n,4 1 0\n,3 0 0"), kakuro),
            "3 4 4 1 3",
        ),
        (both(&parse("2 2\n1 1\n1 2"), hitori), "1 1 1 2"),
        (
            both(&parse("1 1 1\na"), star_battle),
            "1 star in each row, column and region",
        ),
    ];
    for ([unsolved, solved], clues) in &pictures {
        assert_eq!(texts(unsolved, "text").join(" "), *clues);
        assert!(!unsolved.contains(canvas::PEN) && solved.contains(canvas::PEN));
    }
    insta::assert_snapshot!(pictures[1].0[1]);
}

#[test]
fn a_sudoku_shows_its_variants() {
    let puzzle = Sudoku::builder(Grid::blank(4).unwrap())
        .cage(3, [(0, 0), (0, 1)])
        .thermometer([(1, 0), (1, 1)])
        .arrow((3, 0), [(3, 1), (3, 2)])
        .black_dot((0, 0), (0, 1))
        .candidates((2, 2), [1, 4])
        .anti_king();
    let svg = sudoku(&puzzle.build().unwrap(), None);
    assert_eq!(texts(&svg, "text"), ["3", "1", "4", "anti-king"]);
    assert_eq!(texts(&svg, "circle").len(), 3);
}

#[test]
fn a_title_stays_text() {
    let puzzle = parse("title \"</title><script>&\u{1b}\u{ffff}]]>\"\nrows\n1\ncolumns\n1");
    let svg = nonogram(&puzzle, None);
    assert_eq!(
        texts(&svg, "title"),
        ["</title><script>&\\u{1b}\u{fffd}]]>"]
    );
    assert!(texts(&svg, "script").is_empty());
}

#[test]
fn a_huge_board_is_small_and_fits_the_page() {
    let svg = queens(10_000, [(0, 0)], &[]);
    assert!(
        svg.len() < 1000 && svg.contains(r#"width="185.0mm" height="185.0mm""#),
        "{svg}"
    );
}

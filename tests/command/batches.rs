//! Many puzzles in one run: their order, and the status that they share.

use insta::assert_snapshot;

use crate::run::{transcript, whittle};

pub const UNIQUE: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531.........";
const MULTIPLE: &str =
    "...........................214365897365897214897214365531642978642978531978531642";
const NONE: &str =
    "7........7.......................................................................";
const INVALID: &str =
    "123456789456789123789123456214365897365897214897214365531642978642978531......";

fn lines(puzzles: &[&str]) -> String {
    puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect()
}

#[test]
fn every_puzzle_keeps_its_place() {
    let commands = [
        "sudoku solve",
        "sudoku solve --format line",
        "sudoku solve --format json",
        "sudoku all --format line",
        "sudoku count",
        "sudoku check",
        "sudoku why",
    ];
    assert_snapshot!(transcript(&commands, &lines(&[NONE, INVALID, UNIQUE])));
}

#[test]
fn answers_come_in_input_order_on_any_number_of_threads() {
    let kinds = [(UNIQUE, "unique"), (MULTIPLE, "multiple"), (NONE, "none")];
    let (puzzles, verdicts): (Vec<_>, Vec<_>) = (0..3000_usize)
        .map(|i| kinds[i.count_ones() as usize % 3])
        .unzip();
    for threads in [1, 2, 5] {
        let run = whittle(
            &format!("sudoku check --threads {threads}"),
            &lines(&puzzles),
        );
        let words: Vec<_> = run
            .stdout
            .lines()
            .filter_map(|line| line.split(' ').next())
            .collect();
        assert_eq!((run.status, &words), (1, &verdicts));
    }
}

#[test]
fn unreadable_input_comes_before_a_limit_and_a_limit_before_no_solution() {
    let empty = ".".repeat(81);
    let status = |puzzles: &[&str]| {
        whittle(
            "sudoku all --format line --time-limit 100ms",
            &lines(puzzles),
        )
        .status
    };
    assert_eq!(status(&[UNIQUE, NONE]), 1);
    assert_eq!(status(&[&empty, NONE]), 3);
    assert_eq!(status(&[UNIQUE, INVALID, &empty, NONE]), 2);
}

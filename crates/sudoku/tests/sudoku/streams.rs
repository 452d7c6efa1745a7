//! Puzzles are yielded as their lines arrive, however long the input is.

use std::cell::Cell;
use std::io::{self, ErrorKind};

use whittle_sudoku::{ReadOptions, Reader};

use crate::sample::Sample;

/// How many lines of an endless input are taken for its first puzzles.
fn lines_taken(head: &str, repeated: &str, puzzles: usize, prompt: bool) -> usize {
    let taken = Cell::new(0);
    let mut lines = head.lines().chain(repeated.lines().cycle());
    let lines = std::iter::from_fn(|| {
        taken.set(taken.get() + 1);
        lines.next().map(|line| Ok(line.to_owned()))
    });
    let mut options = ReadOptions::default();
    options.prompt = prompt;
    let expected = Sample::classic(1).givens;
    for found in Reader::with_options(lines, options).take(puzzles) {
        assert_eq!(found.unwrap().givens(), &expected);
    }
    taken.get()
}

#[test]
fn a_puzzle_does_not_wait_for_the_next_line() {
    let sample = Sample::classic(1);
    let line = sample.line();
    assert_eq!(lines_taken("", &line, 3, true), 3);
    assert_eq!(lines_taken("id,puzzle", &format!("1,{line}"), 3, true), 4);
    assert_eq!(lines_taken("", &sample.rows().join("\n"), 3, true), 27);
    assert_eq!(
        lines_taken("", &format!("Title\n{}\n", sample.givens), 2, true),
        13 + 12
    );
    assert_eq!(
        lines_taken("[", &format!("{{\"puzzle\": \"{line}\"}},"), 3, true),
        4
    );
    assert_eq!(
        lines_taken("{\"puzzles\": [", &format!("\"{line}\","), 3, true),
        4
    );
    assert_eq!(
        lines_taken("<opensudoku>", &format!("<game data='{line}'/>"), 3, true),
        4
    );
    assert_eq!(
        lines_taken("", &format!("whittle-sudoku 1\ngrid {line}\nend"), 3, true),
        9
    );
}

#[test]
fn endless_grids_are_read_a_few_at_a_time() {
    let sample = Sample::classic(1);
    assert!(lines_taken("", &sample.rows().join("\n"), 600, false) < 600 * 9 + 2100);
    assert!(lines_taken("123456789", &sample.rows().join("\n"), 600, false) < 600 * 9 + 2100);
    assert!(lines_taken("", &format!("{}\n", sample.givens), 600, false) < 601 * 12);
}

#[test]
fn a_bad_line_is_passed_but_a_failed_read_ends_the_input() {
    let line = || Ok(Sample::classic(1).line());
    let lines = [
        line(),
        Err(ErrorKind::InvalidData.into()),
        line(),
        Err(io::Error::other("gone")),
        line(),
    ];
    let found =
        Vec::from_iter(Reader::new(lines).map(|found| found.err().map(|error| error.line())));
    assert_eq!(found, [None, Some(2), None, Some(4)]);
}

#[test]
fn a_record_without_an_end_is_refused() {
    let padding = format!("# {}", "-".repeat(1 << 20));
    for (head, cause) in [
        ("[".repeat(100), "nesting"),
        ("whittle-sudoku 1".into(), "longer"),
        ("<opensudoku>".into(), "longer"),
    ] {
        let lines = std::iter::once(head).chain(std::iter::repeat(padding.clone()));
        let found = Vec::from_iter(Reader::new(lines.map(Ok)));
        assert!(
            matches!(&found[..], [Err(error)] if error.cause().contains(cause)),
            "{found:?}"
        );
    }
}

#[test]
fn a_failed_read_inside_a_record_is_reported() {
    let lines = [
        Ok("whittle-sudoku 1".into()),
        Ok("size 4".into()),
        Err(io::Error::other("gone")),
    ];
    let found = Vec::from_iter(Reader::new(lines).map(|found| found.unwrap_err().to_string()));
    assert_eq!(found, ["line 3: gone"]);
}

//! Every verb and format, on queens. Each board shown is the only one possible.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::run::{transcript, whittle};

#[test]
fn boards() {
    assert_snapshot!(transcript(
        &[
            "queens solve 1",
            "queens solve 6 --place 1,2",
            "queens solve 6 --place 1,2 --format line",
            "queens solve --format json --place 1,2 6",
            "queens all 4 --place 1,2 --format json",
            "queens all 4 --place 1,2 --format leetcode",
            "queens show 4 --place 1,2",
            "queens show 4 --place 1,2 --format json",
        ],
        ""
    ));
}

#[test]
fn counts() {
    assert_snapshot!(transcript(
        &[
            "queens count 8",
            "queens count 8 --no-symmetry --search learn",
            "queens count 8 --place 1,1 --search dfs",
            "queens count 8 --format json",
            "queens count 3",
            "queens count 3 --format json",
        ],
        ""
    ));
}

#[test]
fn no_solution() {
    assert_snapshot!(transcript(
        &[
            "queens solve 3",
            "queens solve 3 --format line",
            "queens solve 3 --format json",
            "queens solve 3 --format svg",
            "queens all 2 --format leetcode",
            "queens check 3",
            "queens solve 8 --place 1,1 --place 4,4",
            "queens count 8 --place 2,1 --place 2,5",
            "queens forced 3",
            "queens hint 8 --place 1,1 --place 2,1",
        ],
        ""
    ));
}

#[test]
fn questions() {
    assert_snapshot!(transcript(
        &[
            "queens check 4 --place 1,2",
            "queens check 4 --place 1,2 --format json",
            "queens forced 4",
            "queens forced 4 --format line",
            "queens forced 4 --format json",
            "queens why 8",
            "queens why 8 --place 1,1 --place 2,3 --place 5,5",
            "queens why 8 --place 1,1 --place 2,3 --place 5,5 --format json",
            "queens hint 4 --place 1,2",
            "queens hint 4 --place 1,2 --all",
            "queens hint 4 --place 1,2 --format json",
            "queens hint 5 --all",
        ],
        ""
    ));
}

#[test]
fn check_shows_two_solutions_and_where_they_differ() {
    let run = whittle("queens check 4", "");
    assert_eq!(run.status, 1);
    assert!(run.stdout.starts_with("multiple ") && run.stdout.lines().count() == 1);
    for part in ["2 4 1 3", "3 1 4 2", "row 1", "row 4"] {
        assert!(run.stdout.contains(part), "{run}");
    }
}

#[test]
fn leetcode_51() {
    let run = whittle("queens all 4 --format leetcode", "");
    let mut boards: Vec<Value> = serde_json::from_str(&run.stdout).unwrap();
    boards.sort_by_key(Value::to_string);
    let expected = [
        json!(["..Q.", "Q...", "...Q", ".Q.."]),
        json!([".Q..", "...Q", "Q...", "..Q."]),
    ];
    assert_eq!(boards, expected);
}

#[test]
fn all_finds_each_board_once_on_any_number_of_threads() {
    let boards = |options: &str| {
        let run = whittle(&format!("queens all 8 --format line {options}"), "");
        let boards: BTreeSet<_> = run.stdout.lines().map(String::from).collect();
        assert_eq!((run.status, run.stdout.lines().count()), (0, boards.len()));
        boards
    };
    let all = boards("--threads 1");
    assert_eq!(all.len(), 92);
    assert_eq!(boards("--threads 4"), all);
    let few = boards("--limit 5");
    assert!(few.len() == 5 && few.is_subset(&all));
}

#[test]
fn generated_puzzles_are_unique_and_depend_only_on_the_seed() {
    let generate =
        |options: &str| whittle(&format!("queens generate 8 --count 4 {options}"), "").stdout;
    let puzzles = generate("--format line --seed 7 --threads 1");
    assert_eq!(puzzles.lines().count(), 4);
    assert_eq!(puzzles, generate("--format line --seed 7 --threads 3"));
    assert_ne!(puzzles, generate("--format line --seed 8"));
    for puzzle in puzzles.lines() {
        assert_eq!(
            whittle(&format!("queens check {puzzle}"), "").stdout,
            "unique\n"
        );
    }
}

#[test]
fn a_picture_is_one_document() {
    let run = whittle("queens solve 8 --format svg", "");
    assert_eq!(run.stdout.matches("<svg").count(), 1);
    assert!(run.stdout.ends_with("</svg>\n"));
}

#[test]
fn a_time_limit_gives_unknown() {
    let run = whittle("queens count 30 --time-limit 20ms", "");
    assert!(
        run.stdout.starts_with("unknown (partial: at least "),
        "{run}"
    );
    assert_eq!(run.status, 3);

    let run = whittle("queens all 30 --time-limit 20ms --format json", "");
    let last: Value = serde_json::from_str(run.stdout.lines().last().unwrap()).unwrap();
    assert_eq!((&last["status"], run.status), (&json!("unknown"), 3));

    let run = whittle("queens all 30 --time-limit 20ms --format leetcode", "");
    assert!(serde_json::from_str::<Vec<Value>>(&run.stdout).is_ok());
    assert!(run.status == 3 && run.stderr.contains("partial"));
}

#[test]
fn statistics() {
    let run = whittle(
        "queens count 6 --no-symmetry --threads 1 --search dfs --stats",
        "",
    )
    .to_string();
    let (counts, time) = run.split_once("stderr: time: ").unwrap();
    assert!(time.split_once(" s\n").unwrap().0.parse::<f64>().is_ok());
    assert_snapshot!(counts);
}

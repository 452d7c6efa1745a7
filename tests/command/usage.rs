//! Help, completions, and the refusal of wrong usage.

use insta::assert_snapshot;

use crate::run::{transcript, whittle};

#[test]
fn help() {
    assert_snapshot!(transcript(
        &["--help", "queens --help", "queens count --help"],
        ""
    ));
}

#[test]
fn wrong_usage() {
    assert_snapshot!(transcript(
        &[
            "queens solve 0",
            "queens solve -4",
            "queens check 10001",
            "queens solve 8 --place 9,1 --format json",
            "queens solve 8 --place 0,1",
            "queens solve 8 --time-limit 10",
            "queens solve 8 --threads 0",
            "queens count 8 --shard 5/4",
            "queens count 8 --format svg",
            "queens solve 8 --format leetcode",
            "queens generate 3",
            "sudoku --even r1c1 solve --even r1c2",
            "queens generate 0 --count 5",
        ],
        ""
    ));
}

#[test]
fn completions_name_the_verbs_and_options() {
    for shell in ["bash", "zsh", "fish"] {
        let run = whittle(&format!("completions {shell}"), "");
        assert_eq!(run.status, 0);
        assert!(run.stdout.contains("generate") && run.stdout.contains("time-limit"));
    }
}

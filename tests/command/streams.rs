//! Slow pipes, closed pipes, a full disk and Ctrl-C.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;

use crate::batches::UNIQUE;
use crate::run::{command, feed, finish, signal};

/// Reads one line of the answers, and nothing beyond it.
fn next_line(child: &mut Child) -> String {
    let mut line = String::new();
    let mut stdout = BufReader::with_capacity(1, child.stdout.as_mut().unwrap());
    stdout.read_line(&mut line).unwrap();
    line
}

#[test]
fn a_slow_pipe_gets_each_answer_and_ctrl_c_ends_the_wait() {
    for threads in [1, 3] {
        let mut child = command(&format!("sudoku check --threads {threads}"))
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        for _ in 0..3 {
            writeln!(stdin, "{UNIQUE}").unwrap();
            assert_eq!(next_line(&mut child), "unique\n");
        }
        signal(&child, "INT");
        assert_eq!(finish(child).status, 130);
    }
}

#[test]
fn ctrl_c_marks_what_was_found_as_partial() {
    let mut child = command("queens all 20 --format line").spawn().unwrap();
    assert_eq!(next_line(&mut child).split(' ').count(), 20);
    signal(&child, "INT");
    let run = finish(child);
    assert!(
        run.stdout
            .ends_with("unknown (partial: there may be more solutions)\n")
    );
    assert_eq!(
        (run.status, run.stderr.as_str()),
        (130, "interrupted: the output is partial\n")
    );
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command("queens all 20").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert_eq!(finish(child).to_string(), "status: 0\n");
}

#[test]
fn a_full_disk_gets_one_line() {
    for arguments in ["queens solve 8", "queens all 20", "completions bash"] {
        let run = feed(
            command(arguments).stdout(File::create("/dev/full").unwrap()),
            "",
        );
        assert!(
            run.stderr.starts_with("error: cannot write the output: "),
            "{run}"
        );
        assert_eq!((run.status, run.stderr.lines().count()), (2, 1));
    }
}

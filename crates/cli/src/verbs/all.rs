//! `all`: solutions are printed as they are found, so the puzzles take turns,
//! each with all the threads.

use std::num::NonZeroU64;

use serde_json::{Value, json};
use whittle_core::{Stop, Workbench};

use super::Answer;
use super::runner::{Printer, Runner, reply_to};
use crate::adapters::Adapter;
use crate::options::Format;
use crate::reply::{Finding, Reply, describe, object, to_json};
use crate::status::Status;

pub(super) fn run<A: Adapter>(runner: &mut Runner<A>, input: A::Input, limit: Option<NonZeroU64>) {
    let limit = limit.map_or(u64::MAX, NonZeroU64::get);
    for (record, number) in runner.read(input).zip(1..) {
        let Runner { bench, printer, .. } = runner;
        let (place, reply) = reply_to(record, printer.format, |puzzle| {
            enumerate::<A>(bench, printer, puzzle, number, limit)
        });
        if printer.conclude(&place, reply).is_break() {
            break;
        }
    }
}

/// Prints the solutions, and returns what is to follow them.
fn enumerate<A: Adapter>(
    bench: &mut Workbench<A::Puzzle>,
    printer: &mut Printer,
    puzzle: &A::Puzzle,
    number: u64,
    limit: u64,
) -> Answer {
    let (format, console) = (printer.format, printer.console);
    let mut solutions = bench.solutions(puzzle)?;
    let (mut found, mut stop) = (0, None);
    while found < limit && stop.is_none() {
        match solutions.next() {
            None => break,
            Some(Err(cause)) => stop = Some(cause),
            Some(Ok(solution)) => {
                match format {
                    Format::Leetcode => {
                        let before = if found == 0 { '[' } else { ',' };
                        console.write(&format!(
                            "{before}{}",
                            to_json(&A::leetcode(puzzle, &solution))
                        ));
                    }
                    Format::Json => {
                        let solution = A::json(puzzle, Some(&solution));
                        printer.print(object(
                            Finding::Solved,
                            solution,
                            json!({ "number": number }),
                        ));
                    }
                    _ => printer.print(Reply::solution::<A>(format, puzzle, &solution).text),
                }
                found += 1;
            }
        }
    }
    let mut last = match (stop, found) {
        (Some(stop), _) => cut_short(format, stop, found),
        (None, 0) => Reply::none::<A>(format, puzzle).with_status(Status::Negative),
        (None, _) => Reply::answer(""),
    };
    if format == Format::Leetcode {
        last.text = if found == 0 { "[]" } else { "]" }.into();
    }
    Ok(last)
}

fn cut_short(format: Format, stop: Stop, found: u64) -> Reply {
    let cause = describe(stop);
    let mut reply = Reply::unknown(format, stop);
    match format {
        Format::Grid | Format::Line => reply.text += " (partial: there may be more solutions)",
        Format::Json => {
            let more = json!({ "reason": cause, "at_least": found });
            reply.text = object(Finding::Unknown, Value::Null, more);
        }
        Format::Leetcode | Format::Svg => {}
    }
    reply.note = reply
        .note
        .map(|_| format!("{cause}, so the list is partial"));
    reply
}

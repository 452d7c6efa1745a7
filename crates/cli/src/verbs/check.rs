//! `check`: none, unique, or two solutions and where they differ.

use serde_json::json;
use whittle_core::{Uniqueness, Workbench};

use super::Answer;
use crate::adapters::Adapter;
use crate::options::Format;
use crate::reply::{Finding, Reply, object};
use crate::status::Status;

pub(super) fn answer<A: Adapter>(
    bench: &mut Workbench<A::Puzzle>,
    puzzle: &A::Puzzle,
    format: Format,
) -> Answer {
    let json = |solution| A::json(puzzle, Some(solution));
    let line = |solution| A::line(puzzle, Some(solution));
    let not_unique = match &bench.check(puzzle)? {
        Uniqueness::Stopped(stop) => return Err((*stop).into()),
        Uniqueness::Unique(solution) if format == Format::Json => {
            let verdict = json!({ "verdict": "unique" });
            return Ok(Reply::answer(object(
                Finding::Solved,
                json(solution),
                verdict,
            )));
        }
        Uniqueness::Unique(_) => return Ok(Reply::answer("unique\n")),
        Uniqueness::NoSolution => Reply::none::<A>(format, puzzle),
        Uniqueness::Multiple {
            first,
            second,
            differences,
        } => {
            let places: Vec<&str> = differences.iter().map(|d| d.name.as_str()).collect();
            Reply::answer(if format == Format::Json {
                let more =
                    json!({ "verdict": "multiple", "second": json(second), "differences": places });
                object(Finding::Solved, json(first), more)
            } else {
                let (first, second, places) = (line(first), line(second), places.join(", "));
                format!(
                    "multiple {} and {} differ at {places}",
                    first.trim_end(),
                    second.trim_end()
                )
            })
        }
    };
    Ok(not_unique.with_status(Status::Negative))
}

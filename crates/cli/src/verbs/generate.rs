//! `generate` and `show`, which print unsolved puzzles.

use std::ops::ControlFlow;
use std::path::Path;

use serde_json::{Value, json};
use whittle_core::{Generated, Recipe, Stop};

use super::runner::Runner;
use crate::adapters::{Adapter, Unanswered};
use crate::console::Workload;
use crate::input::Place;
use crate::options::Format;
use crate::reply::{Finding, Reply, object};

pub(super) fn run<A: Adapter>(runner: &mut Runner<A>, wanted: &A::Recipe, count: u64, seed: u64) {
    let Runner {
        adapter,
        bench,
        printer,
    } = runner;
    let (format, console) = (printer.format, printer.console);
    console.progress.expect(Workload::Puzzles(count));
    // The output must stay readable as puzzles, so only JSON marks a gap.
    let gap = |stop| {
        let mut reply = Reply::unknown(format, stop);
        if format != Format::Json {
            reply.text.clear();
        }
        reply
    };
    bench.batch(
        (0..count).take_while(|_| !console.is_cancelled()),
        |bench, number| {
            let reply = match adapter.generate(wanted, bench, Recipe::new(seed).number(number)) {
                Ok(Generated::Puzzle(puzzle)) => Ok(unsolved::<A>(&puzzle, format, true)),
                Ok(Generated::NotFound) => Ok(Reply {
                    note: Some(
                        "none of the draws had the wanted form and a unique solution".into(),
                    ),
                    ..gap(Stop::Nodes)
                }),
                Ok(Generated::Stopped(stop)) | Err(Unanswered::Stopped(stop)) => Ok(gap(stop)),
                Err(Unanswered::Refused(cause)) => Err(cause),
            };
            (number, reply)
        },
        |(number, reply)| match reply {
            Ok(reply) => {
                let place = Place::file(Path::new(&format!("puzzle {}", number + 1)));
                printer.conclude(&place, reply)
            }
            // A refusal is about the options, so every other number would repeat it.
            Err(cause) => {
                console.error(&cause);
                ControlFlow::Break(())
            }
        },
    );
}

/// A generated puzzle is known to have a solution, and must be readable.
pub(super) fn unsolved<A: Adapter>(puzzle: &A::Puzzle, format: Format, generated: bool) -> Reply {
    Reply::answer(match format {
        Format::Grid if generated => A::file(puzzle),
        Format::Grid => A::grid(puzzle, None),
        Format::Line => A::line(puzzle, None),
        Format::Svg => A::svg(puzzle, None),
        Format::Json | Format::Leetcode => {
            let finding = if generated {
                Finding::Solved
            } else {
                Finding::Unknown
            };
            object(
                finding,
                Value::Null,
                json!({ "puzzle": A::json(puzzle, None) }),
            )
        }
    })
}

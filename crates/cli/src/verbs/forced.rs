//! `forced`: the values that each cell takes in some solution.

use serde_json::{Value, json};
use whittle_core::{Candidates, Forced, Workbench};

use super::Answer;
use crate::adapters::Adapter;
use crate::input::harmless;
use crate::options::Format;
use crate::reply::{Finding, Reply, object};

pub(super) fn answer<A: Adapter>(
    bench: &mut Workbench<A::Puzzle>,
    puzzle: &A::Puzzle,
    format: Format,
) -> Answer {
    let cells = match bench.forced(puzzle)? {
        Forced::Values(cells) => cells,
        Forced::NoSolution => return Ok(Reply::none::<A>(format, puzzle)),
        Forced::Stopped(stop) => return Err(stop.into()),
    };
    let symbols = |cell: &Candidates| {
        let symbols: Vec<_> = cell
            .values
            .values()
            .map(|value| A::value(puzzle, value))
            .collect();
        harmless(&symbols.join(",")).into_owned()
    };
    Ok(Reply::answer(match (format, A::columns(puzzle)) {
        (Format::Json, _) => {
            let entry = |cell: &Candidates| {
                let values: Value = cell.values.values().map(A::number).collect();
                json!({ "name": cell.name, "values": values })
            };
            let forced: Value = cells.iter().map(entry).collect();
            object(Finding::Solved, Value::Null, json!({ "forced": forced }))
        }
        (Format::Line, _) => cells.iter().map(symbols).collect::<Vec<_>>().join(" ") + "\n",
        (_, Some(columns)) => aligned(&cells.iter().map(symbols).collect::<Vec<_>>(), columns),
        (_, None) => cells
            .iter()
            .map(|cell| format!("{}\n", harmless(&cell.to_string())))
            .collect(),
    }))
}

/// A grid in which each column is as wide as its widest cell.
fn aligned(cells: &[String], columns: usize) -> String {
    let mut widths = vec![0; columns];
    for (cell, column) in cells.iter().zip((0..columns).cycle()) {
        widths[column] = cell.chars().count().max(widths[column]);
    }
    let rows = cells.chunks(columns).map(|row| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell:width$} "));
        format!("{}\n", padded.collect::<String>().trim_end())
    });
    rows.collect()
}

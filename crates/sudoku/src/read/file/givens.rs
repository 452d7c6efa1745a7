//! The `grid` statement: the givens, on one line or as rows.

use super::{Statement, split, unknown};
use crate::read::blocks::{BREAK, Blocks, Horizon, RULE};
use crate::read::entry::Entry;
use crate::read::row::{Doubt, Row};
use crate::read::table::Table;
use crate::read::text::is_rule;
use crate::read::{ReadError, ReadOptions, line};

/// A line's number and its text.
type Line = (usize, String);

/// The `doubtful` lines start with `%`. They are comments, unless the grid needs them as rows.
pub(super) fn read(
    grid: &Statement,
    doubtful: &[Line],
    options: &ReadOptions,
) -> Result<Table, ReadError> {
    let is_blank = |(_, text): &&Line| text.trim_matches(' ').is_empty();
    let with = |is_row: &dyn Fn(&str) -> bool| {
        let taken = doubtful.iter().filter(|(_, text)| is_row(text));
        let mut lines = Vec::from_iter(grid.body.iter().filter(|it| !is_blank(it)).chain(taken));
        lines.sort_unstable_by_key(|(line, _)| line);
        lines
    };
    let rows = with(&|_| false);
    if doubtful.is_empty() || !is_symbol('%', options) {
        return read_lines(grid, &rows, options);
    }
    let is_cell = |c: char| is_symbol(c, options) || "0xX".contains(c) || !c.is_alphanumeric();
    // Among rows without spaces, a spaced line is the more likely to be the comment.
    let is_frame =
        |text: &str| is_rule(text, None) && !text.contains(|c| c == '.' || is_symbol(c, options));
    let has_spaces = (rows.iter()).all(|(_, text)| text.contains([' ', '\t']) || is_frame(text));
    let is_spaced = |text: &str| {
        has_spaces && text.contains(' ') && text.split(' ').all(|it| it.parse::<char>().is_ok())
    };
    let more = [with(&is_spaced), with(&|text| text.chars().all(is_cell))];
    // What is left of a grid without some rows could pass for another, so guessing comes last.
    if let Some(table) = [&rows]
        .into_iter()
        .chain(&more)
        .find_map(|it| as_written(it, options))
    {
        return Ok(table);
    }
    read_lines(grid, &rows, options).or_else(|error| {
        let table = more
            .iter()
            .find_map(|it| read_lines(grid, it, options).ok());
        table.ok_or(error)
    })
}

fn is_symbol(c: char, options: &ReadOptions) -> bool {
    (options.symbols.as_ref()).is_some_and(|symbols| symbols.value_of_char(c).is_some())
}

/// Unlike in other files, nothing but the frame is passed over.
fn read_lines(grid: &Statement, body: &[&Line], options: &ReadOptions) -> Result<Table, ReadError> {
    if let [(line, text)] = body
        && let Some(found) = line::field(*line, text, options)
    {
        return found;
    }
    if let Some(table) = as_written(body, options) {
        return Ok(table);
    }
    let (mut blocks, mut tables) = (Blocks::default(), Vec::new());
    let mut widths = Vec::new();
    for (line, text) in body {
        let has_symbol = text.contains(|c| is_symbol(c, options));
        match Row::parse(*line, text, options) {
            row if !has_symbol && is_rule(text, row.as_ref()) => blocks.widen_gap(RULE),
            Some(row) if row.doubt != Some(Doubt::Words) || !text.contains(char::is_whitespace) => {
                widths.extend(row.only_blank().is_none().then_some((*line, row.width())));
                blocks.push(row, options, &mut tables);
            }
            _ => return Err(unknown(*line, split(text).0)),
        }
    }
    blocks.widen_gap(BREAK);
    blocks.flush(Horizon::Closed, options, &mut tables);
    let mut tables = tables.into_iter();
    let table = tables
        .next()
        .unwrap_or_else(|| Err(grid.error("the rows after \"grid\" make no square grid")))?;
    let stray = widths
        .iter()
        .find(|(_, width)| width.abs_diff(table.size) > 1)
        .map(|&(line, _)| line);
    match tables
        .next()
        .transpose()?
        .map(|second| second.line())
        .or(stray)
    {
        Some(line) => Err(ReadError::new(line, "this is no part of the puzzle's grid")),
        None => Ok(table),
    }
}

/// Rows of only stated symbols and dots, as Whittle writes them.
/// To a guess, a row of `x` or `0` looks blank.
fn as_written(body: &[&Line], options: &ReadOptions) -> Option<Table> {
    let symbols = (options.symbols.as_ref()).filter(|symbols| symbols.width() == 1)?;
    let (mut lines, mut entries) = (Vec::new(), Vec::new());
    for (line, text) in body {
        // Without stated boxes, the frame may be what tells them.
        (options.boxes.is_some() || !text.contains(['|', '-'])).then_some(())?;
        if text.contains("--") && is_rule(text, None) {
            continue;
        }
        let cells = text.chars().filter(|&c| c != '|' && !c.is_whitespace());
        let is_cell = |c| c == '.' || is_symbol(c, options);
        (cells.clone().count() == symbols.size() && cells.clone().all(is_cell)).then_some(())?;
        entries.extend(cells.map(Entry::Char));
        lines.push(*line);
    }
    (lines.len() == symbols.size()).then(|| Table::of_rows(lines, entries, None))
}

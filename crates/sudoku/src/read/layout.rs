//! Lays grids over rows of equal width, leaving out headings, labels and empty margins.
//!
//! Only a row with a [`Doubt`] may be left out, and only if exactly one way of doing so works.

use super::entry::{Entry, are_labels};
use super::row::{Doubt, Row};
use super::table::Table;

/// The most rows that may stand between the grids of a file without being a gap of their own.
const MAX_SPACING: usize = 3;

/// The sizes that a spreadsheet with empty margins is taken to have.
const COMMON_SIZES: [usize; 6] = [9, 25, 16, 12, 6, 4];

pub(super) enum Layout {
    Grids(Vec<Table>),
    Unclear(&'static str),
    None,
}

/// Which columns are cells.
struct Columns {
    cells: Vec<usize>,
    labels: Option<usize>,
}

pub(super) fn layout(rows: &[&Row]) -> Layout {
    // What most rows have in common is no reason to doubt one of them.
    let common = [Doubt::Blank, Doubt::Heading, Doubt::Date, Doubt::Words]
        .into_iter()
        .find(|&doubt| 2 * rows.iter().filter(|row| row.doubt == Some(doubt)).count() > rows.len());
    // Blanks that are written as in the other rows are a row, unless they also look like a rule.
    let mark = rows
        .iter()
        .filter(|row| row.doubt.is_none())
        .flat_map(|row| &row.entries)
        .find_map(Entry::mark);
    let is_usual = |row: &Row| {
        mark.is_some()
            && row.only_blank().and_then(Entry::mark) == mark
            && !(row.is_compact && mark == Some('-'))
    };
    let is_spare = |row: &&Row| row.doubt.is_some() && row.doubt != common && !is_usual(row);
    let spare: Vec<bool> = rows.iter().map(is_spare).collect();
    let sure: Vec<&Row> = rows.iter().copied().filter(|row| !is_spare(row)).collect();
    for choices in column_choices(&sure, rows[0].width()) {
        let columns = &choices[0];
        let size = columns.cells.len();
        let is_labelled = |grid: &[usize]| {
            columns
                .labels
                .is_none_or(|column| are_labels(grid.iter().map(|&row| &rows[row].entries[column])))
        };
        let mut ways = row_choices(rows, &spare, size);
        ways.retain(|way| way.chunks(size).all(is_labelled));
        // A heading whose labels recur in their own columns is no row.
        let recurs = |&column: &usize| {
            sure.iter()
                .take(size - 1)
                .any(|row| row.entries[column] == rows[0].entries[column])
        };
        if ways.len() > 1
            && rows[0].doubt == Some(Doubt::Heading)
            && (size <= 9 && rows[0].entries.iter().any(Entry::is_letter)
                || columns.cells.iter().any(recurs))
        {
            ways.retain(|way| way[0] != 0);
        }
        let entries = |grid: &[usize]| {
            let cells = |&row: &usize| {
                columns
                    .cells
                    .iter()
                    .map(move |&column| rows[row].entries[column].clone())
            };
            grid.iter().flat_map(cells).collect::<Vec<_>>()
        };
        let Some(way) = ways.first() else { continue };
        if ways[1..].iter().any(|other| entries(other) != entries(way)) {
            return Layout::Unclear(
                "it is unclear which rows belong to the grid: remove the empty or heading rows around it, or write its blanks as 0",
            );
        }
        if choices.len() > 1 {
            return Layout::Unclear(
                "it is unclear which of the empty columns belong to the grid: remove the others, or write its blanks as 0",
            );
        }
        let table = |grid: &[usize]| {
            let group = rows[grid[0]]
                .group
                .filter(|&group| grid.iter().all(|&row| rows[row].group == Some(group)));
            Table::of_rows(
                grid.iter().map(|&row| rows[row].line).collect(),
                entries(grid),
                group,
            )
        };
        return Layout::Grids(way.chunks(size).map(table).collect());
    }
    Layout::None
}

/// The ways to pick whole grids from the rows, each as the list of the rows that it uses.
fn row_choices(rows: &[&Row], spare: &[bool], size: usize) -> Vec<Vec<usize>> {
    let leading = spare.iter().take_while(|&&is_spare| is_spare).count();
    let last_sure = spare.iter().rposition(|&is_spare| !is_spare).unwrap_or(0);
    let evenly = |first: usize, spacing: usize| {
        let mut used = Vec::new();
        let mut start = first;
        loop {
            let end = start + size;
            (end <= rows.len()).then(|| used.extend(start..end))?;
            if end > last_sure {
                return Some(used);
            }
            start = end + spacing;
            spare
                .get(end..start)?
                .iter()
                .all(|&is_spare| is_spare)
                .then_some(())?;
        }
    };
    // Where every row has its place, none is a heading or a rule, unless they recur between grids.
    let starts = 0..=leading.min(size + MAX_SPACING);
    let choices = starts.flat_map(|first| (0..=MAX_SPACING).map(move |spacing| (first, spacing)));
    let mut ways: Vec<_> = choices
        .filter_map(|(first, spacing)| evenly(first, spacing))
        .collect();
    ways.dedup();
    if ways.is_empty() {
        // Rules as wide as the rows, or grids that are unevenly spaced.
        let sure: Vec<_> = (0..rows.len()).filter(|&row| !spare[row]).collect();
        let is_rule = |row: usize| {
            rows[row].doubt == Some(Doubt::Blank) && rows[row].entries[0] != Entry::Empty
        };
        let is_whole =
            |grid: &[usize]| (grid[0]..grid[grid.len() - 1]).all(|row| !spare[row] || is_rule(row));
        if !sure.is_empty() && sure.len().is_multiple_of(size) && sure.chunks(size).all(is_whole) {
            ways.push(sure);
        }
    }
    ways
}

/// The ways to pick the columns, best first. The ways in one list are equally good.
fn column_choices(sure: &[&Row], width: usize) -> Vec<Vec<Columns>> {
    let is_empty = |column: &usize| sure.iter().all(|row| row.entries[*column] == Entry::Empty);
    let filled: Vec<usize> = (0..width).filter(|column| !is_empty(column)).collect();
    let plain = |cells: Vec<usize>| Columns {
        cells,
        labels: None,
    };
    let mut choices = Vec::new();
    if let [first, .., last] = filled[..] {
        let is_repeated = sure
            .iter()
            .all(|row| row.entries[first] == row.entries[last]);
        let ends = if is_repeated {
            vec![last]
        } else {
            vec![width, last + 1]
        };
        for end in ends {
            choices.push(vec![Columns {
                cells: (first + 1..end).collect(),
                labels: Some(first),
            }]);
        }
    }
    choices.push(vec![plain((0..width).collect())]);
    if let [first, .., last] = filled[..] {
        if sure
            .iter()
            .any(|row| row.entries.iter().any(|entry| entry.mark().is_some()))
        {
            // Blanks are written out, so an empty column is only space.
            choices.push(vec![plain(filled)]);
        } else {
            for size in COMMON_SIZES.into_iter().filter(|&size| size < width) {
                let starts = (last + 1).saturating_sub(size)..=first.min(width - size);
                choices.push(
                    starts
                        .map(|start| plain((start..start + size).collect()))
                        .collect(),
                );
            }
        }
    }
    choices.retain(|ways| {
        ways.first()
            .is_some_and(|way| way.cells.len() >= crate::MIN_SIZE)
    });
    // Ten rows of ten are more often a 9×9 with margins than a 10×10.
    let is_high = |entry: &Entry| entry.rank() > Some(9) || entry.is_letter();
    let has_high = |column: &usize| sure.iter().any(|row| is_high(&row.entries[*column]));
    choices
        .sort_by_cached_key(|ways| ways[0].cells.len() != 9 || ways[0].cells.iter().any(has_high));
    choices
}

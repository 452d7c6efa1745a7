//! The plain form: a line with the numbers of rows and columns, then a line of cells for each row.

use std::collections::VecDeque;

use whittle_core::Grid;

use super::{Entry, Parser, ReadError, is_comment, number, quote, side};
use crate::cells::Cell;

/// A puzzle that is written in the plain form.
pub(crate) trait Plain: Sized {
    type Cell: Clone;

    /// What each number of the header counts.
    const HEADER: &[&str] = &["rows", "columns"];
    /// What a cell may be, for messages.
    const CELLS: &str;
    /// What may stand between cells, besides white space.
    const SEPARATORS: &[char] = &['\t', ';', ',', '|'];
    /// Whether a row of one-character cells may be written without spaces.
    const COMPACT: bool = false;

    fn cell(text: &str) -> Option<Self::Cell>;

    fn assemble(header: &[usize], cells: Grid<Self::Cell>) -> Result<Self, (Cell, String)>;
}

/// The marks for "nothing here", with the dashes that word processors make of a hyphen.
pub(crate) fn is_blank(text: &str) -> bool {
    matches!(
        text,
        "" | "-" | "." | "_" | "·" | "‐" | "‑" | "–" | "—" | "−"
    )
}

pub(crate) struct PlainParser<P: Plain> {
    state: State<P::Cell>,
}

enum State<C> {
    /// Between puzzles, with the width of the last one: a further row of that width is no title.
    Between(Option<usize>),
    Rows(Draft<C>),
    /// After a bad header, which has been reported: its rows need no messages of their own.
    Lost,
}

struct Draft<C> {
    line: usize,
    header: Vec<usize>,
    /// The line of each row so far.
    rows: Vec<usize>,
    /// `None` once a fault has been reported.
    cells: Option<Vec<C>>,
}

impl<C> Draft<C> {
    fn cut_short<P>(&self) -> Option<Entry<P>> {
        let (found, wanted) = (self.rows.len(), self.header[0]);
        let cause = format!("the puzzle ends after {found} of its {wanted} rows");
        self.cells
            .as_ref()
            .map(|_| Err(ReadError::new(self.line, cause)))
    }
}

impl<P: Plain> PlainParser<P> {
    pub(crate) fn new() -> Self {
        Self {
            state: State::Between(None),
        }
    }

    fn start(line: usize, header: &[&str], out: &mut VecDeque<Entry<P>>) -> State<P::Cell> {
        match P::HEADER
            .iter()
            .zip(header)
            .map(|(what, text)| side(what, text))
            .collect()
        {
            Ok(header) => State::Rows(Draft {
                line,
                header,
                rows: Vec::new(),
                cells: Some(Vec::new()),
            }),
            Err(cause) => {
                out.push_back(Err(ReadError::new(line, cause)));
                State::Lost
            }
        }
    }

    fn between(
        width: Option<usize>,
        line: usize,
        text: &str,
        out: &mut VecDeque<Entry<P>>,
    ) -> State<P::Cell> {
        if let Some(header) = header::<P>(text) {
            return Self::start(line, &header, out);
        }
        if words(text, P::SEPARATORS).next().is_none() {
            return State::Between(width);
        }
        let is_row = width.is_some_and(|width| row::<P>(text, width).is_ok());
        if is_title(text) || !is_row && is_comment(text.trim_start()) {
            return State::Between(width);
        }
        let cause = if is_row {
            "the puzzle above has more rows than its first line says".to_owned()
        } else {
            format!(
                "expected a line \"{}\", found {}",
                P::HEADER.join(" "),
                quote(text.trim())
            )
        };
        out.push_back(Err(ReadError::new(line, cause)));
        State::Lost
    }

    fn within(
        mut draft: Draft<P::Cell>,
        line: usize,
        text: &str,
        out: &mut VecDeque<Entry<P>>,
    ) -> State<P::Cell> {
        let (height, width) = (draft.header[0], draft.header[1]);
        match row::<P>(text, width) {
            Ok(row) => {
                if let Some(cells) = &mut draft.cells {
                    cells.extend(row);
                }
            }
            Err(_) if words(text, P::SEPARATORS).next().is_none() => return State::Rows(draft),
            Err(cause) => {
                // In a narrow puzzle, a row that lacks a cell would pass for the next header.
                if let Some(header) = header::<P>(text).filter(|_| width > P::HEADER.len() + 1) {
                    out.extend(draft.cut_short());
                    return Self::start(line, &header, out);
                }
                if draft.cells.take().is_some() {
                    let cause = format!("row {} {cause}", draft.rows.len() + 1);
                    out.push_back(Err(ReadError::new(line, cause)));
                }
            }
        }
        draft.rows.push(line);
        if draft.rows.len() < height {
            return State::Rows(draft);
        }
        let Some(cells) = draft.cells else {
            return State::Lost;
        };
        let cells = Grid::from_fn(height, width, |row, column| {
            cells[row * width + column].clone()
        });
        out.push_back(match P::assemble(&draft.header, cells) {
            Ok(puzzle) => Ok((draft.line, puzzle)),
            Err((cell, cause)) => Err(ReadError::new(draft.rows[cell.0], cause)),
        });
        State::Between(Some(width))
    }
}

impl<P: Plain> Parser for PlainParser<P> {
    type Puzzle = P;

    fn line(&mut self, line: usize, text: &str, out: &mut VecDeque<Entry<P>>) {
        self.state = match std::mem::replace(&mut self.state, State::Lost) {
            State::Between(width) => Self::between(width, line, text, out),
            State::Rows(draft) => Self::within(draft, line, text, out),
            State::Lost => match header::<P>(text) {
                Some(header) => Self::start(line, &header, out),
                None if text.trim().is_empty() => State::Between(None),
                None => State::Lost,
            },
        };
    }

    fn lost_line(&mut self) {
        self.state = State::Lost;
    }

    fn end(&mut self, out: &mut VecDeque<Entry<P>>) {
        if let State::Rows(draft) = &self.state {
            out.extend(draft.cut_short());
        }
    }
}

/// A title has a word in it. One that starts with a digit is more likely a mistyped header.
fn is_title(text: &str) -> bool {
    let has_word = text
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.len() > 1);
    has_word && !text.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

fn unquote(text: &str) -> &str {
    text.trim().trim_matches('"').trim()
}

fn words<'a>(text: &'a str, separators: &[char]) -> impl Iterator<Item = &'a str> {
    text.split(|c: char| c.is_whitespace() || separators.contains(&c))
        .map(unquote)
        .filter(|word| !word.is_empty())
}

fn header<P: Plain>(text: &str) -> Option<Vec<&str>> {
    let words: Vec<_> = words(text, &[',', ';', '|'])
        .take(P::HEADER.len() + 1)
        .collect();
    let fits = words.len() == P::HEADER.len() && words.iter().all(|word| number(word).is_some());
    fits.then_some(words)
}

/// The `width` cells of a line, or else how many it has.
fn split<P: Plain>(text: &str, width: usize) -> Result<Vec<&str>, usize> {
    let found: Vec<_> = words(text, P::SEPARATORS).take(width + 1).collect();
    if found.len() == width {
        return Ok(found);
    }
    // A spreadsheet leaves blank cells empty, and pads short rows.
    if let Some(&separator) = P::SEPARATORS
        .iter()
        .find(|&&separator| text.contains(separator))
    {
        let mut fields = text.split(separator).map(unquote);
        let cells: Vec<_> = fields.by_ref().take(width).collect();
        if cells.len() == width && fields.all(str::is_empty) {
            return Ok(cells);
        }
    }
    // It also quotes a cell that holds a comma, as a kakuro's sums do.
    if text.contains('"') && !P::SEPARATORS.contains(&',') {
        let mut is_quoted = false;
        let fields = text.split(|c| {
            is_quoted ^= c == '"';
            c == ',' && !is_quoted
        });
        let cells: Vec<_> = fields.map(unquote).take(width + 1).collect();
        if cells.len() == width {
            return Ok(cells);
        }
    }
    match found[..] {
        [word] if P::COMPACT => match word.chars().count() {
            count if count == width => Ok(word.split_inclusive(|_| true).collect()),
            count => Err(count),
        },
        _ => Err(words(text, P::SEPARATORS).count()),
    }
}

fn row<P: Plain>(text: &str, width: usize) -> Result<Vec<P::Cell>, String> {
    let cells = split::<P>(text, width).map_err(|found| {
        format!(
            "has {found} cell{}, not {width}",
            if found == 1 { "" } else { "s" }
        )
    })?;
    let cell = |(column, text)| {
        P::cell(text).ok_or_else(|| {
            format!(
                "has {} in column {column}, where {} belongs",
                quote(text),
                P::CELLS
            )
        })
    };
    (1..).zip(cells).map(cell).collect()
}

/// A line for each row, with the columns aligned.
pub(crate) fn align(cells: &Grid<String>) -> String {
    let width = cells.cells().iter().map(String::len).max().unwrap_or(0);
    let line = |row: Vec<String>| {
        let cells: Vec<_> = row.iter().map(|cell| format!("{cell:>width$}")).collect();
        cells.join(" ") + "\n"
    };
    cells.rows().map(line).collect()
}

/// Gives a puzzle in the plain form its `read` function and its `FromStr`.
macro_rules! readers {
    ($puzzle:ident) => {
        /// Reads each puzzle of a file, with the number of its first line, as soon as its last
        /// line is in. An unreadable puzzle gives one error, and reading goes on after it.
        pub fn read(
            lines: impl IntoIterator<Item = std::io::Result<String>>,
        ) -> impl Iterator<Item = Result<(usize, $puzzle), $crate::ReadError>> {
            $crate::text::read($crate::text::plain::PlainParser::new(), lines)
        }

        impl std::str::FromStr for $puzzle {
            type Err = $crate::ReadError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::text::parse($crate::text::plain::PlainParser::new(), text)
            }
        }
    };
}
pub(crate) use readers;

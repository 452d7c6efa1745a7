//! What the readers share: errors, limits, and the loop that feeds lines to a parser.

pub(crate) mod plain;
pub(crate) mod walls;

use std::collections::VecDeque;
use std::io;

/// The most rows, and the most columns, that a file may ask for.
pub const MAX_SIDE: usize = 250;

/// Why a puzzle could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    cause: String,
}

impl ReadError {
    pub(crate) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self {
            line,
            cause: cause.into(),
        }
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong with it. Text from the file is quoted, escaped and shortened.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A puzzle with the number of its first line.
pub(crate) type Entry<P> = Result<(usize, P), ReadError>;

/// Takes a file line by line, and hands over each puzzle as soon as it is complete.
pub(crate) trait Parser {
    type Puzzle;

    fn line(&mut self, number: usize, text: &str, out: &mut VecDeque<Entry<Self::Puzzle>>);

    /// A line could not be decoded, which spoils the puzzle that it is in. It has been reported.
    fn lost_line(&mut self);

    fn end(&mut self, out: &mut VecDeque<Entry<Self::Puzzle>>);
}

pub(crate) fn read<P: Parser>(
    mut parser: P,
    lines: impl IntoIterator<Item = io::Result<String>>,
) -> impl Iterator<Item = Entry<P::Puzzle>> {
    let mut lines = (1..).zip(lines);
    let mut ready = VecDeque::new();
    let mut ended = false;
    std::iter::from_fn(move || {
        while ready.is_empty() && !ended {
            match lines.next() {
                // Files joined end to end have byte-order marks in the middle.
                Some((number, Ok(text))) => {
                    parser.line(number, text.trim_start_matches('\u{feff}'), &mut ready);
                }
                Some((number, Err(error))) => {
                    ended = error.kind() != io::ErrorKind::InvalidData;
                    ready.push_back(Err(ReadError::new(number, error.to_string())));
                    parser.lost_line();
                }
                None => {
                    ended = true;
                    parser.end(&mut ready);
                }
            }
        }
        ready.pop_front()
    })
}

/// The one puzzle in `text`.
pub(crate) fn parse<P: Parser>(parser: P, text: &str) -> Result<P::Puzzle, ReadError> {
    let mut entries = read(parser, text.lines().map(|line| Ok(line.to_owned())));
    match (entries.next().transpose()?, entries.next().transpose()?) {
        (Some((_, puzzle)), None) => Ok(puzzle),
        (_, Some((line, _))) => Err(ReadError::new(line, "a second puzzle starts here")),
        (None, None) => Err(ReadError::new(1, "there is no puzzle")),
    }
}

/// Text from a file, fit for a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A whole number, which may be in full-width digits or end in the `.0` of a data frame. One too
/// large to hold saturates, so that it meets its limit's message.
pub(crate) fn number(text: &str) -> Option<usize> {
    let digits =
        Some(text.strip_suffix(".0").unwrap_or(text)).filter(|digits| !digits.is_empty())?;
    digits.chars().try_fold(0_usize, |number, c| {
        let zero = if c.is_ascii() { '0' } else { '０' };
        let digit = (c as usize)
            .checked_sub(zero as usize)
            .filter(|&digit| digit < 10)?;
        Some(number.saturating_mul(10).saturating_add(digit))
    })
}

pub(crate) fn side(what: &str, text: &str) -> Result<usize, String> {
    number(text)
        .filter(|side| (1..=MAX_SIDE).contains(side))
        .ok_or_else(|| {
            format!(
                "the number of {what} must be from 1 to {MAX_SIDE}, not {}",
                quote(text)
            )
        })
}

pub(crate) fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|mark| line.starts_with(mark))
}

//! Nonograms as text.

mod credits;
mod lists;
mod non;
mod numbers;
mod pattern;
mod webpbn;

use std::str::FromStr;
use std::{fmt, io};

use super::{MAX_BLOCK, Nonogram, not_a_block, spell};
use crate::text::forms::{self, Form, Readable};
use crate::text::{self, number, quote};
use crate::{MAX_SIDE, ReadError};

const COLOURED: &str = "coloured nonograms are not supported";

impl Readable for Nonogram {
    const FORMS: &[Form<Self>] = &[
        text::refused::form(),
        text::tatham::form(),
        text::lists::form(),
        webpbn::FORM,
        numbers::CWD,
        numbers::NIN,
        numbers::MK,
        non::FORM,
    ];
}

/// Reads each puzzle of a file, with the number of its first line. An unreadable puzzle gives one
/// error, and reading goes on after it.
///
/// A puzzle does not wait for lines that may be long in coming. So a title after the last clue is
/// kept only if the [`size_hint`](Iterator::size_hint) of `lines` shows that more are at hand.
pub fn read(
    lines: impl IntoIterator<Item = io::Result<String>>,
) -> impl Iterator<Item = Result<(usize, Nonogram), ReadError>> {
    forms::read(lines, None, None)
}

impl FromStr for Nonogram {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        forms::parse(text)
    }
}

/// The `.non` form.
impl fmt::Display for Nonogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (key, text) in [
            ("title", &self.title),
            ("by", &self.author),
            ("copyright", &self.copyright),
        ] {
            if let Some(text) = text {
                let text = text.replace('&', "&amp;").replace('"', "&quot;");
                writeln!(f, "{key} \"{text}\"")?;
            }
        }
        let (width, height) = (self.columns.len(), self.rows.len());
        writeln!(f, "width {width}\nheight {height}")?;
        for (key, clues) in [("rows", &self.rows), ("columns", &self.columns)] {
            writeln!(f, "\n{key}")?;
            for blocks in clues {
                writeln!(f, "{}", spell(blocks, ","))?;
            }
        }
        Ok(())
    }
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| is_separator(c) || c == '"')
        .filter(|word| !word.is_empty())
}

fn blocks<W: AsRef<str>>(words: impl Iterator<Item = W>) -> Result<Vec<usize>, String> {
    let is_coloured = |word: &str| {
        let length = word.strip_suffix(|c: char| c.is_ascii_lowercase());
        length.and_then(number).is_some()
    };
    let block = |(index, word): (usize, W)| match (number(word.as_ref()), word.as_ref()) {
        _ if index == MAX_SIDE => Err(format!("a clue may have at most {MAX_SIDE} blocks")),
        (Some(length @ 0..=MAX_BLOCK), _) => Ok(length),
        (_, word) if is_coloured(word) => Err(format!("{} has a colour: {COLOURED}", quote(word))),
        (_, word) => Err(not_a_block(quote(word))),
    };
    words.enumerate().map(block).collect()
}

/// The number of cells that some clues fill.
fn total(clues: &[Vec<usize>]) -> usize {
    clues.iter().flatten().sum()
}

fn too_many_lines() -> String {
    format!("a puzzle may have at most {MAX_SIDE} rows and {MAX_SIDE} columns")
}

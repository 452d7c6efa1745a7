//! The `.non` format: lines of a key and a value, and after `rows` and `columns` a line for each clue.

use std::collections::VecDeque;
use std::str::FromStr;
use std::{fmt, io};

use super::{Nonogram, spell};
use crate::text::{self, Entry, Parser, is_comment, number, quote, side};
use crate::{MAX_SIDE, ReadError};

const MAX_TEXT: usize = 1000;
/// For each direction: the key of its clues, and the key of their number.
const KEYS: [(&str, &str); 2] = [("rows", "height"), ("columns", "width")];
/// The format's strings are HTML. The ampersand comes last, so that nothing is decoded twice.
const ENTITIES: [(&str, &str); 5] = [
    ("&copy;", "©"),
    ("&quot;", "\""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

/// Reads each puzzle of a `.non` file, with the number of its first line, as soon as its last
/// clue is in. An unreadable puzzle gives one error, and reading goes on after it.
pub fn read(
    lines: impl IntoIterator<Item = io::Result<String>>,
) -> impl Iterator<Item = Result<(usize, Nonogram), ReadError>> {
    text::read(Draft::default(), lines)
}

impl FromStr for Nonogram {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        text::parse(Draft::default(), text)
    }
}

/// The form that [`read`] reads.
impl fmt::Display for Nonogram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (key, text) in [
            ("title", &self.title),
            ("by", &self.author),
            ("copyright", &self.copyright),
        ] {
            if let Some(text) = text {
                writeln!(
                    f,
                    "{key} \"{}\"",
                    text.replace('&', "&amp;").replace('"', "&quot;")
                )?;
            }
        }
        writeln!(
            f,
            "width {}\nheight {}",
            self.columns.len(),
            self.rows.len()
        )?;
        for (key, clues) in [("rows", &self.rows), ("columns", &self.columns)] {
            writeln!(f, "\n{key}")?;
            for blocks in clues {
                writeln!(f, "{}", spell(blocks, ","))?;
            }
        }
        Ok(())
    }
}

#[derive(Default)]
struct Draft {
    line: Option<usize>,
    title: Option<String>,
    author: Option<String>,
    copyright: Option<String>,
    sizes: [Option<usize>; 2],
    sections: [Option<Section>; 2],
    /// The section that clues now go to.
    open: Option<usize>,
    /// A fault has been reported, so the rest of this puzzle is passed over.
    spoiled: bool,
}

struct Section {
    line: usize,
    /// The clues that are written out, each with its place among the lines, blank ones included.
    clues: Vec<(usize, Vec<usize>)>,
    lines: usize,
}

impl Section {
    fn total(&self) -> usize {
        self.clues.iter().flat_map(|(_, blocks)| blocks).sum()
    }

    /// A blank line is spacing, or the clue of an empty line: the size tells which. One at the
    /// end could also hide a missing clue, so it counts only if rows and columns are `balanced`.
    fn resolve(
        self,
        direction: usize,
        size: Option<usize>,
        balanced: bool,
    ) -> Result<Vec<Vec<usize>>, ReadError> {
        let (key, size_key) = KEYS[direction];
        let written = self.clues.len();
        let span = self.clues.last().map_or(0, |(place, _)| place + 1);
        let cause = match size {
            None if written == 0 => format!("\"{key}\" has no clues"),
            None if span > written => format!(
                "blank lines under \"{key}\" may be clues or spacing: add a \"{size_key}\" line"
            ),
            Some(size) if size != written => {
                if span == size || balanced && (span..=self.lines).contains(&size) {
                    let mut clues = vec![Vec::new(); size];
                    for (place, blocks) in self.clues {
                        clues[place] = blocks;
                    }
                    return Ok(clues);
                }
                format!("the {size_key} is {size}, but the clues under \"{key}\" number {written}")
            }
            _ => return Ok(self.clues.into_iter().map(|(_, blocks)| blocks).collect()),
        };
        Err(ReadError::new(self.line, cause))
    }
}

impl Draft {
    fn starts_another(&self, key: &str) -> bool {
        let has_clues = self.sections.iter().all(Option::is_some);
        let repeats = KEYS.iter().enumerate().any(|(direction, &(clues, size))| {
            key == clues && self.sections[direction].is_some()
                || key == size && self.sizes[direction].is_some()
        });
        repeats || has_clues && is_credit(key)
    }

    fn key(&mut self, line: usize, key: &str, value: &str) -> Result<(), String> {
        self.open = None;
        let is_known = is_credit(key)
            || key == "color"
            || KEYS.iter().any(|keys| key == keys.0 || key == keys.1);
        if is_known && self.line.is_none() {
            self.line = Some(line);
            // Stray lines before the puzzle are no fault of its own.
            self.spoiled = false;
        }
        match key {
            "title" => self.title = string(key, value)?,
            "by" => self.author = string(key, value)?,
            "copyright" => self.copyright = string(key, value)?,
            "height" | "width" => {
                let direction = usize::from(key == "width");
                // Set even if it is bad, so that the next puzzle's size is seen as a repeat.
                self.sizes[direction] = Some(0);
                self.sizes[direction] = Some(side(KEYS[direction].0, value)?);
            }
            "rows" | "columns" => {
                let direction = usize::from(key == "columns");
                self.sections[direction] = Some(Section {
                    line,
                    clues: Vec::new(),
                    lines: 0,
                });
                self.open = Some(direction);
                if !value.is_empty() {
                    self.sizes[direction] = Some(side(key, value)?);
                }
            }
            "color" => return Err("coloured nonograms are not supported".to_owned()),
            // The format asks readers to pass over keys that they do not know.
            _ => {}
        }
        Ok(())
    }

    fn clue(&mut self, text: &str) -> Result<(), String> {
        let Some(section) = self
            .open
            .and_then(|direction| self.sections[direction].as_mut())
        else {
            return match text {
                "" => Ok(()),
                _ => Err(format!(
                    "{} is not among the clues of \"rows\" or \"columns\"",
                    quote(text)
                )),
            };
        };
        if !text.is_empty() {
            if section.clues.len() == MAX_SIDE {
                return Err(format!(
                    "a puzzle may have at most {MAX_SIDE} rows and {MAX_SIDE} columns"
                ));
            }
            section.clues.push((section.lines, blocks(text)?));
        }
        section.lines += 1;
        Ok(())
    }

    fn is_balanced(&self) -> bool {
        matches!(&self.sections, [Some(rows), Some(columns)] if rows.total() == columns.total())
    }

    /// Whether no further line can belong to the puzzle.
    fn is_complete(&self) -> bool {
        let is_full = |(section, size): (&Option<Section>, &Option<usize>)| {
            section
                .as_ref()
                .zip(*size)
                .is_some_and(|(section, size)| section.clues.len() == size)
        };
        !self.spoiled && self.sections.iter().zip(&self.sizes).all(is_full) && self.is_balanced()
    }

    fn finish(self, line: usize) -> Result<Nonogram, ReadError> {
        let balanced = self.is_balanced();
        let resolve = |direction: usize, section: Option<Section>| match section {
            Some(section) => section.resolve(direction, self.sizes[direction], balanced),
            None => Err(ReadError::new(
                line,
                format!("the puzzle has no \"{}\"", KEYS[direction].0),
            )),
        };
        let [rows, columns] = self.sections;
        Ok(Nonogram {
            title: self.title,
            author: self.author,
            copyright: self.copyright,
            ..Nonogram::new(resolve(0, rows)?, resolve(1, columns)?)
        })
    }
}

impl Parser for Draft {
    type Puzzle = Nonogram;

    fn line(&mut self, line: usize, text: &str, out: &mut VecDeque<Entry<Nonogram>>) {
        let text = text.trim_matches(is_separator);
        let outcome = if text.starts_with(char::is_alphabetic) {
            let (key, value) = text
                .split_once(|c| is_separator(c) || c == ':')
                .unwrap_or((text, ""));
            let key = key.to_ascii_lowercase();
            if self.starts_another(&key) {
                self.end(out);
            }
            self.key(line, &key, value.trim_start_matches(is_separator))
        } else if is_comment(text) {
            Ok(())
        } else {
            self.clue(text)
        };
        match outcome {
            Err(cause) if !self.spoiled => {
                self.spoiled = true;
                out.push_back(Err(ReadError::new(line, cause)));
            }
            _ if self.is_complete() => self.end(out),
            _ => {}
        }
    }

    fn lost_line(&mut self) {
        self.spoiled = true;
    }

    fn end(&mut self, out: &mut VecDeque<Entry<Nonogram>>) {
        let draft = std::mem::take(self);
        let is_begun = draft.sizes != [None; 2] || draft.sections.iter().any(Option::is_some);
        if let Some(line) = draft.line.filter(|_| is_begun && !draft.spoiled) {
            out.push_back(draft.finish(line).map(|puzzle| (line, puzzle)));
        }
    }
}

fn is_credit(key: &str) -> bool {
    matches!(key, "catalogue" | "title" | "by" | "copyright")
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';')
}

fn blocks(text: &str) -> Result<Vec<usize>, String> {
    let block = |(index, word): (usize, &str)| match number(word) {
        _ if index == MAX_SIDE => Err(format!("a clue may have at most {MAX_SIDE} blocks")),
        Some(length @ 0..=MAX_SIDE) => Ok(length),
        _ => Err(format!(
            "{} is not a block's length, a number up to {MAX_SIDE}",
            quote(word)
        )),
    };
    let words = text
        .split(|c| is_separator(c) || c == '"')
        .filter(|word| !word.is_empty());
    words.enumerate().map(block).collect()
}

fn string(key: &str, value: &str) -> Result<Option<String>, String> {
    let inner = value
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .unwrap_or(value);
    let text = ENTITIES
        .iter()
        .fold(inner.to_owned(), |text, (entity, plain)| {
            text.replace(entity, plain)
        });
    if text.chars().count() > MAX_TEXT {
        return Err(format!("\"{key}\" may have at most {MAX_TEXT} characters"));
    }
    Ok((!text.is_empty()).then_some(text))
}

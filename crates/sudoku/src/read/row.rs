//! Splits one line into cells.
//!
//! A line often has several readings: `12 34` is two cells or four, and `A 1..2` has a label or
//! has not. They are tried in order, and the first whose cells fit a grid of that width is taken.

use super::entry::{Entry, are_labels, fit, is_digit_or_mark, is_mark};
use super::fields::Delimiter;
use super::{ReadOptions, prose};
use crate::{MAX_SIZE, MIN_SIZE};

/// A row may have labels and empty columns beside its cells.
pub(super) const MAX_WIDTH: usize = MAX_SIZE + 8;

/// No line with more cells than this can be a puzzle, so the rest are not looked at.
const MAX_CELLS: usize = 4 * MAX_SIZE * MAX_SIZE;

const BARS: [char; 4] = ['|', '!', ':', '/'];
const WRAPPERS: [char; 8] = ['"', '\'', '[', ']', '{', '}', '(', ')'];

/// Why a line that can be a row may also be something that stands beside a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// Dashes may be a rule, and empty fields the space between two grids.
    Blank,
    /// `1 2 3 …` or `A B C …` may name the columns.
    Heading,
    Date,
    /// It is a word, or words had to be left out.
    Words,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    pub entries: Vec<Entry>,
    /// The cells between two bars or spaces, if the row is divided evenly.
    pub group: Option<usize>,
    /// Each character is a cell.
    pub is_compact: bool,
    /// The cells fit a grid of this width. Otherwise the row is damaged, or is no row.
    pub is_sound: bool,
    pub doubt: Option<Doubt>,
}

impl Row {
    /// The cells of a line, which may be a whole puzzle's. Nothing if it does not look like cells.
    pub fn parse(line: usize, text: &str, options: &ReadOptions) -> Option<Self> {
        let text = prose::without_comment(text);
        let words = Words::split(text)?;
        let sound = |mut row: Row| {
            let size = row
                .puzzle_size()
                .filter(|_| row.width() > MAX_SIZE)
                .unwrap_or(row.width());
            row.is_sound = row.width() >= MIN_SIZE && fit(&row.entries, size, options);
            row.is_sound.then_some(row)
        };
        let whole = [words.as_groups(), words.as_cells()];
        let mut row = match whole.iter().flatten().cloned().find_map(sound) {
            Some(row) => row,
            None => match words.without_labels().into_iter().find_map(sound) {
                Some(row) => Row {
                    doubt: Some(Doubt::Words),
                    ..row
                },
                None => words.as_damaged(whole)?,
            },
        };
        row.line = line;
        row.doubt = row.find_doubt(text).or(row.doubt);
        Some(row)
    }

    fn new(entries: Vec<Entry>, group: Option<usize>, is_compact: bool) -> Self {
        Self {
            line: 0,
            entries,
            group,
            is_compact,
            is_sound: false,
            doubt: None,
        }
    }

    pub fn width(&self) -> usize {
        self.entries.len()
    }

    /// The size of the puzzle that has as many cells as this row.
    pub fn puzzle_size(&self) -> Option<usize> {
        let size = self.width().isqrt();
        (size >= MIN_SIZE && size * size == self.width()).then_some(size)
    }

    /// The size of the whole puzzle that a row of 16, 36 or 64 cells can also be.
    pub fn small_size(&self, options: &ReadOptions) -> Option<usize> {
        let is_single = |entry: &Entry| matches!(entry, Entry::Empty | Entry::Char(_));
        self.puzzle_size().filter(|&size| match options.size() {
            _ if self.width() > MAX_SIZE => false,
            Some(wanted) => wanted == size,
            None => self.entries.iter().all(is_single) && fit(&self.entries, size, options),
        })
    }

    /// Whether it also has the givens that such a puzzle needs.
    pub fn is_small_puzzle(&self, options: &ReadOptions) -> bool {
        let givens = || {
            self.entries
                .iter()
                .filter(|entry| !entry.looks_blank())
                .count()
        };
        self.small_size(options)
            .is_some_and(|size| givens() >= size)
    }

    /// What the row consists of, if that is one kind of blank.
    pub fn only_blank(&self) -> Option<&Entry> {
        let mut filled = self.entries.iter().filter(|&entry| *entry != Entry::Empty);
        let first = filled.next().or(self.entries.first())?;
        (first.looks_blank() && filled.all(|entry| entry == first)).then_some(first)
    }

    fn find_doubt(&self, text: &str) -> Option<Doubt> {
        let filled = || self.entries.iter().filter(|&entry| *entry != Entry::Empty);
        let count = filled().count();
        let is_unbroken = self
            .entries
            .iter()
            .skip_while(|&entry| *entry == Entry::Empty)
            .take(count)
            .eq(filled());
        match self.only_blank() {
            Some(Entry::Char('.' | '0' | 'x' | 'X' | '?')) => None,
            Some(_) => Some(Doubt::Blank),
            None if count >= MIN_SIZE.max(self.width() / 2)
                && is_unbroken
                && are_labels(filled()) =>
            {
                Some(Doubt::Heading)
            }
            None if prose::is_date(text) => Some(Doubt::Date),
            None => {
                let has_blank = self
                    .entries
                    .iter()
                    .any(|entry| entry.mark().is_some_and(|mark| !mark.is_alphanumeric()));
                (self.is_compact && !has_blank && self.entries.iter().any(Entry::is_letter))
                    .then_some(Doubt::Words)
            }
        }
    }
}

/// A line cut at its delimiters, or at its bars and spaces.
#[derive(Default)]
struct Words {
    words: Vec<String>,
    /// How many words come before each bar.
    bars: Vec<usize>,
}

impl Words {
    fn split(text: &str) -> Option<Self> {
        let mut words = Self::default();
        // After the closing bracket of a row in source code, a comma starts no field.
        let closed = text.trim_end_matches([' ', ',', ';']);
        let text = if closed.ends_with([']', '}', ')']) {
            closed
        } else {
            text
        };
        let fields = Delimiter::of(text)
            .map(|delimiter| delimiter.split(text))
            .unwrap_or_default();
        if fields.len() > MAX_CELLS {
            return None;
        }
        let mut filled = fields.iter().filter(|field| !field.trim().is_empty());
        match (filled.next(), filled.next()) {
            // A whole row in one cell of a spreadsheet, or indented by tabs.
            (Some(only), None)
                if matches!(Entry::parse(only.trim()), Entry::Text(_))
                    && only.trim().len() >= MIN_SIZE =>
            {
                match Delimiter::of(only).map(|delimiter| delimiter.split(only)) {
                    Some(inner) if (MIN_SIZE..MAX_CELLS).contains(&inner.len()) => {
                        inner.iter().for_each(|field| words.push_field(field))
                    }
                    _ => words.push_drawn(only),
                }
            }
            _ if fields.len() >= MIN_SIZE => {
                fields.iter().for_each(|field| words.push_field(field))
            }
            _ => words.push_drawn(text),
        }
        Some(words)
    }

    fn push_field(&mut self, field: &str) {
        let field = field.trim_matches(|c: char| c.is_whitespace() || WRAPPERS.contains(&c));
        let is_short = |word: &str| word.len() <= 2 && word.chars().all(is_digit_or_mark);
        if field.contains([' ', '|']) && field.split([' ', '|']).all(is_short) {
            self.push_spaced(field);
        } else {
            self.words.push(field.into());
        }
    }

    fn push_spaced(&mut self, text: &str) {
        let is_space = |c: char| c.is_whitespace() || ",;".contains(c) || WRAPPERS.contains(&c);
        for (index, part) in text.split(BARS).take(MAX_CELLS).enumerate() {
            if index > 0 {
                self.bars.push(self.words.len());
            }
            let room = MAX_CELLS.saturating_sub(self.words.len());
            self.words.extend(
                part.split(is_space)
                    .filter(|word| !word.is_empty())
                    .take(room)
                    .map(String::from),
            );
        }
    }

    /// Within a frame, a blank may be just a space.
    fn push_drawn(&mut self, text: &str) {
        let parts: Vec<_> = text.trim().splitn(MAX_CELLS, '|').collect();
        let is_padded = text.trim().contains(' ');
        let inner: Vec<_> = parts
            .iter()
            .copied()
            .filter(|part| !part.is_empty() || !is_padded)
            .collect();
        let is_cell = |part: &&str| !matches!(Entry::parse(part.trim()), Entry::Text(_));
        let has_slots = |part: &&str| {
            part.len() == inner[0].len()
                && part.len() % 2 == 1
                && part.bytes().step_by(2).all(|byte| byte == b' ')
        };
        // `|12|34|` is two groups of two cells, not four cells of which two are empty.
        let are_pairs = || {
            !is_padded
                && inner.iter().filter(|part| part.len() == 2).count() > 1
                && text
                    .trim()
                    .trim_matches('|')
                    .split('|')
                    .all(|part| part.len() == 2)
                && inner.len() < 8
        };
        if inner.len() >= MIN_SIZE && inner.iter().all(is_cell) && !are_pairs() {
            self.words
                .extend(inner.iter().map(|part| part.trim().into()));
        } else if inner.len() > 1
            && text.is_ascii()
            && text.len() < MAX_CELLS
            && inner.iter().all(has_slots)
        {
            for part in &inner {
                self.words.extend(
                    (1..part.len())
                        .step_by(2)
                        .map(|i| part[i..=i].trim().into()),
                );
                self.bars.push(self.words.len());
            }
        } else {
            self.push_spaced(text);
        }
    }

    /// Each word is a cell.
    fn as_cells(&self) -> Option<Row> {
        let mut bars: Vec<_> = self
            .bars
            .iter()
            .copied()
            .filter(|bar| (1..self.words.len()).contains(bar))
            .collect();
        bars.dedup();
        // A label before the first bar is not a group.
        let start = usize::from(bars.first() == Some(&1) && bars.get(1) > Some(&2));
        let ends = bars.iter().copied().chain([self.words.len()]).skip(start);
        let lengths: Vec<_> = ends
            .scan(start, |last, end| Some(end - std::mem::replace(last, end)))
            .collect();
        let group = Some(lengths[0])
            .filter(|&first| lengths.len() > 1 && lengths.iter().all(|&length| length == first));
        let entries: Vec<_> = self.words.iter().map(|word| Entry::parse(word)).collect();
        (entries.len() >= MIN_SIZE).then(|| Row::new(entries, group, false))
    }

    /// Each character is a cell, and the words are equally long.
    fn as_groups(&self) -> Option<Row> {
        let count = self.words.iter().rposition(|word| !word.is_empty())? + 1;
        let words = &self.words[..count];
        let length = words[0].chars().count();
        let is_cell = |word: &String| {
            let entry = Entry::parse(word);
            let is_rising = word.as_bytes().is_sorted_by(|a, b| a < b) || word.contains(is_mark);
            !matches!(entry, Entry::Text(_)) || is_rising && entry.pencil_marks(count).is_some()
        };
        let are_cells = count >= MIN_SIZE && words.iter().all(is_cell);
        if are_cells
            || length * count > MAX_CELLS
            || words.iter().any(|word| word.chars().count() != length)
        {
            return None;
        }
        let entries = words
            .iter()
            .flat_map(|word| word.chars())
            .map(Entry::Char)
            .collect();
        Some(Row::new(entries, (count > 1).then_some(length), true))
    }

    /// The readings that leave out a label before the cells, or a note after them.
    fn without_labels(&self) -> Vec<Row> {
        let is_word = |word: &String| word.contains(|c: char| c.is_alphabetic() && !is_mark(c));
        let is_note = |word: &String| is_word(word) && word.chars().count() > 1;
        let count = self.words.len();
        let mut readings = Vec::new();
        for start in 0..count.min(3) {
            let note = (start + 1..count).find(|&i| is_note(&self.words[i]));
            for end in [Some(count), note, Some(count - 1)].into_iter().flatten() {
                if start >= end || (start, end) == (0, count) {
                    continue;
                }
                let rest = Self {
                    words: self.words[start..end].to_vec(),
                    bars: self
                        .bars
                        .iter()
                        .map(|bar| bar.saturating_sub(start))
                        .collect(),
                };
                // What is left out must not be a damaged cell, or a part of a damaged group.
                let outer = [self.words[..start].first(), self.words.get(end)];
                let are_words = outer.iter().flatten().all(|&word| is_word(word));
                let are_labels = outer
                    .iter()
                    .flatten()
                    .all(|&word| is_word(word) || word.trim_end_matches('.').len() == 1);
                readings.extend(
                    rest.as_groups()
                        .filter(|_| are_labels && (start < 2 || is_word(&self.words[0]))),
                );
                readings.extend(
                    rest.as_cells()
                        .filter(|row| are_words && row.only_blank() != Some(&Entry::Empty)),
                );
            }
        }
        readings
    }

    /// The reading of a line that is mostly cells, for an error that names what is wrong in it.
    fn as_damaged(&self, [groups, cells]: [Option<Row>; 2]) -> Option<Row> {
        let is_cell =
            |word: &&String| word.chars().count() == 1 || word.chars().all(is_digit_or_mark);
        let filled = self.words.iter().filter(|word| !word.is_empty());
        let (count, good) = (filled.clone().count(), filled.filter(is_cell).count());
        if groups.is_none() && cells.is_some() {
            return cells.filter(|_| count > 0 && 3 * good >= 2 * count);
        }
        let characters = || {
            self.words
                .iter()
                .flat_map(|word| word.chars())
                .take(MAX_CELLS)
        };
        let length = characters().count();
        let good = characters().filter(|&c| is_digit_or_mark(c)).count();
        let blanks = characters()
            .filter(|&c| is_mark(c) && !c.is_alphanumeric())
            .count();
        let is_row = length >= MIN_SIZE
            && (3 * good >= 2 * length || groups.is_some() && 4 * blanks >= length);
        is_row.then(|| {
            groups.unwrap_or_else(|| Row::new(characters().map(Entry::Char).collect(), None, true))
        })
    }
}

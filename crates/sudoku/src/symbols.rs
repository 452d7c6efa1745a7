//! How a sudoku's values are written.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::{MAX_SIZE, SudokuError};

/// Ranges of symbols run through this, so that `0-F` passes from the digits to the letters.
const DIGITS_THEN_LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// What stands for each of the values `1..=size`: numbers, or one character each.
///
/// The text form lists characters and ranges of them, or is a range of numbers from 0 or 1.
///
/// ```
/// use whittle_sudoku::Symbols;
///
/// assert_eq!("1-9A-G".parse::<Symbols>()?.name(16), "G");
/// assert_eq!("0-F".parse::<Symbols>()?.name(16), "F");
/// assert_eq!("0-15".parse::<Symbols>()?.name(16), "15");
/// assert_eq!("WORD".parse::<Symbols>()?.name(2), "O");
/// # Ok::<(), whittle_sudoku::SudokuError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symbols(Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Kind {
    Numbers { first: u8, count: u8 },
    Characters(Arc<[char]>),
}

impl Symbols {
    /// The numbers from 0 or from 1.
    pub(crate) fn numbers(first: u8, size: usize) -> Self {
        Self(Kind::Numbers {
            first,
            count: size as u8,
        })
    }

    /// As many as `size` characters from `first` on, if the digits and letters last that long.
    pub(crate) fn run(first: char, size: usize, lower_case: bool) -> Option<Self> {
        let start = DIGITS_THEN_LETTERS.find(first)?;
        let run = DIGITS_THEN_LETTERS.get(start..start + size)?;
        let case = |c: char| {
            if lower_case {
                c.to_ascii_lowercase()
            } else {
                c
            }
        };
        Some(Self(Kind::Characters(run.chars().map(case).collect())))
    }

    /// How many symbols there are.
    pub fn size(&self) -> usize {
        match &self.0 {
            Kind::Numbers { count, .. } => usize::from(*count),
            Kind::Characters(characters) => characters.len(),
        }
    }

    /// The symbol for a value, or `.` for 0, which is a blank.
    pub fn name(&self, value: u8) -> String {
        let mut name = String::new();
        self.push(value, &mut name);
        name
    }

    pub(crate) fn push(&self, value: u8, text: &mut String) {
        match (&self.0, value.checked_sub(1)) {
            (_, None) => text.push('.'),
            (Kind::Numbers { first, .. }, Some(index)) => match index + first {
                digit @ 0..10 => text.push(char::from(b'0' + digit)),
                number => text.push_str(&number.to_string()),
            },
            (Kind::Characters(characters), Some(index)) => {
                text.push(characters.get(usize::from(index)).copied().unwrap_or('?'));
            }
        }
    }

    /// The characters in the longest symbol.
    pub(crate) fn width(&self) -> usize {
        match self.0 {
            Kind::Numbers { first, count } if first + count > 10 => 2,
            _ => 1,
        }
    }

    /// The value of a character. Its case matters only if the symbols have both.
    pub(crate) fn value_of_char(&self, character: char) -> Option<u8> {
        let Kind::Characters(characters) = &self.0 else {
            return self.value_of_number(character.to_digit(10)? as u8);
        };
        let exact = characters.iter().position(|&c| c == character);
        let index = exact.or_else(|| {
            characters
                .iter()
                .position(|c| c.eq_ignore_ascii_case(&character))
        });
        index.map(|index| index as u8 + 1)
    }

    pub(crate) fn value_of_number(&self, number: u8) -> Option<u8> {
        let Kind::Numbers { first, count } = self.0 else {
            return None;
        };
        number
            .checked_sub(first)
            .filter(|&index| index < count)
            .map(|index| index + 1)
    }

    /// The value of a symbol as [`name`](Self::name) writes it.
    pub(crate) fn value_of(&self, name: &str) -> Option<u8> {
        match name.parse() {
            Ok(character) => self.value_of_char(character),
            Err(_) => self.value_of_number(name.parse().ok()?),
        }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Numbers { first, count } => write!(f, "{first}-{}", first + count - 1),
            Kind::Characters(characters) => f.write_str(&String::from_iter(&characters[..])),
        }
    }
}

impl FromStr for Symbols {
    type Err = SudokuError;

    fn from_str(text: &str) -> Result<Self, SudokuError> {
        let expected = "a list of up to 64 different symbols, such as 1-9A-G, 0-F, A-Y or 1-16";
        let refusal = || SudokuError::syntax(text, expected);
        if let Some((first @ ("0" | "1"), last)) = text.split_once('-')
            && let Ok(last) = last.parse::<usize>()
        {
            let first = u8::from(first == "1");
            let count = last.saturating_add(1) - usize::from(first);
            let is_fit = (1..=MAX_SIZE).contains(&count);
            return is_fit
                .then(|| Self::numbers(first, count))
                .ok_or_else(refusal);
        }
        let characters = expand(text).ok_or_else(refusal)?;
        if characters
            .iter()
            .copied()
            .eq(('1'..='9').take(characters.len()))
        {
            return Ok(Self::numbers(1, characters.len()));
        }
        Ok(Self(Kind::Characters(characters.into())))
    }
}

/// Spells out the ranges in a list of symbols.
fn expand(text: &str) -> Option<Vec<char>> {
    let mut characters: Vec<char> = Vec::new();
    let mut rest = text.chars().filter(|&c| c != ' ' && c != ',');
    while let Some(character) = rest.next() {
        let added: Vec<char> = if character == '-' {
            let (first, last) = (characters.pop()?, rest.next()?);
            let is_same_case =
                |c: &char| c.is_ascii_digit() || c.is_lowercase() == last.is_lowercase();
            let range = (first..=last).take(0x100);
            let mut range: Vec<_> = range
                .filter(|c| c.is_alphanumeric() && is_same_case(c))
                .collect();
            range.truncate(MAX_SIZE + 1);
            (range.first() == Some(&first) && range.last() == Some(&last)).then_some(range)?
        } else {
            vec![character]
        };
        for symbol in added {
            // Punctuation separates cells and draws frames.
            let is_fit = symbol.is_alphanumeric() || "@$&%".contains(symbol);
            if !is_fit || characters.contains(&symbol) || characters.len() == MAX_SIZE {
                return None;
            }
            characters.push(symbol);
        }
    }
    (!characters.is_empty()).then_some(characters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_spelled_out() {
        let spelled = |text: &str| text.parse::<Symbols>().unwrap().to_string();
        assert_eq!(spelled("0-f"), "0123456789abcdef");
        assert_eq!(spelled("1-9A-C"), "123456789ABC");
        assert_eq!(spelled("α-δ"), "αβγδ");
        assert_eq!(spelled("1234"), "1-4");
        assert_eq!(spelled("0-15"), "0-15");
    }

    #[test]
    fn bad_lists_are_refused() {
        for text in [
            "",
            "-",
            "A-",
            "-A",
            "Z-A",
            "A-z",
            "AA",
            "1.",
            "1-65",
            "1-0",
            "0-99999999999999999999",
        ] {
            assert!(text.parse::<Symbols>().is_err(), "{text}");
        }
    }
}

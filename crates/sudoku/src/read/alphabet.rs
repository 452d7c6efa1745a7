//! Works out a puzzle's symbols from the entries that it has.

use super::entry::{Entry, MARKS};
use crate::Symbols;

/// The symbols, or what is unclear about them. An entry that is not among them is found later.
pub(super) fn infer(entries: &[Entry], size: usize) -> Result<Symbols, String> {
    let mut counts = [0usize; 128];
    let (mut highest, mut lower_case, mut has_empty) = (0, 0, false);
    for entry in entries {
        let mut count = |character: char| {
            if let Some(count) = counts.get_mut(character.to_ascii_uppercase() as usize) {
                *count += 1;
                lower_case += usize::from(character.is_ascii_lowercase() && character != 'x');
            }
        };
        match entry {
            Entry::Empty => has_empty = true,
            Entry::Char(character) => count(*character),
            Entry::Number(number) if size > 9 => highest = highest.max(usize::from(*number)),
            _ => entry
                .pencil_marks(size)
                .into_iter()
                .flatten()
                .for_each(count),
        }
    }
    let count = |character: char| counts[character as usize];
    let total = |characters: std::ops::RangeInclusive<char>| characters.map(count).sum::<usize>();
    let (digits, letters) = (total('1'..='9'), total('A'..='Z') - count('X'));
    let has_marks = has_empty || MARKS.chars().any(|mark| count(mark) > 0);
    let run = |first| Symbols::run(first, size, 2 * lower_case > letters);
    let unclear = |what: &str, one: &str, other: &str| {
        Err(format!(
            "it is unclear {what}: say which, with --symbols {one} or --symbols {other}"
        ))
    };

    let is_lettered = letters > 0 && highest == 0 && (size > 9 || letters > digits);
    // One slip of a digit among letters should be blamed on the digit.
    if is_lettered
        && 10 * digits < letters
        && let Some(symbols) = run('A')
    {
        let is_x_blank = size >= 24 && !has_marks && count('0') == 0 && count('X') > size;
        if is_x_blank {
            return Err(
                "X is one of the letters, so it cannot also mark the blanks: write those as dots"
                    .into(),
            );
        }
        return Ok(symbols);
    }
    let (from_one, from_zero) = match (is_lettered && size > 9, run('1'), run('0')) {
        (true, Some(from_one), Some(from_zero)) => (from_one, from_zero),
        (true, None, Some(from_zero)) => return Ok(from_zero),
        (true, ..) => {
            return Err(format!(
                "the letters of a sudoku of {size}×{size} have no usual order: list them with --symbols"
            ));
        }
        // Digits alone in a large grid are the first of its numbers.
        (false, ..) => (Symbols::numbers(1, size), Symbols::numbers(0, size)),
    };
    let range = |symbols: &Symbols| match symbols.name(size as u8) {
        last if is_lettered && symbols.name(1) == "1" => format!("1-9{}-{last}", symbols.name(10)),
        last => format!("{}-{last}", symbols.name(1)),
    };
    let has = |symbols: &Symbols| match symbols.name(size as u8).parse::<char>() {
        Ok(last) => count(last.to_ascii_uppercase()) > 0,
        Err(_) => symbols.name(size as u8) == highest.to_string(),
    };
    let has_marks = has_marks || count('X') > 0 && from_one.value_of_char('X').is_none();
    let zeros = count('0');
    // As a value, 0 occurs at most once in a row and in a column.
    let may_be_value = zeros > 0 && zeros <= size && (has_marks || zeros == size) && {
        let mut seen = [0u64; 2];
        let mut places = (0..entries.len()).filter(|&index| entries[index] == Entry::Char('0'));
        places.all(|index| {
            let bits = [1 << (index / size), 1 << (index % size)];
            let is_new = seen[0] & bits[0] == 0 && seen[1] & bits[1] == 0;
            seen = [seen[0] | bits[0], seen[1] | bits[1]];
            is_new
        })
    };
    let about_zero = || {
        unclear(
            "whether 0 is a value or a blank",
            &range(&from_zero),
            &range(&from_one),
        )
    };
    match () {
        () if has(&from_one) && (size <= 9 || !may_be_value || !has_marks) => Ok(from_one),
        () if has(&from_one) => about_zero(),
        () if may_be_value && is_lettered => Ok(from_zero),
        () if may_be_value && has_marks => {
            if size > 9 {
                Ok(from_zero)
            } else {
                about_zero()
            }
        }
        () if may_be_value && size > 9 => about_zero(),
        // Zeros that clash are blanks, unless they are too few for that beside other blanks.
        () if is_lettered && has_marks && (1..=size).contains(&zeros) => about_zero(),
        () if is_lettered && size == 16 && zeros == 0 && has(&from_zero) => unclear(
            "whether the missing symbol is 0 or G",
            &range(&from_zero),
            &range(&from_one),
        ),
        () => Ok(from_one),
    }
}

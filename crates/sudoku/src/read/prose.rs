//! Knows comments, dates and titles, which stand around puzzles and often hold digits.

use super::fields::Role;

/// The words with which the lines around a collection begin.
const OPENINGS: &str = "puzzle sudoku grid game board problem quiz set level page week day \
    easy simple medium moderate intermediate hard difficult expert evil fiendish diabolical extreme \
    generated created exported printed saved downloaded source author date rating difficulty \
    copyright total end";

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t', '"']);
    // `#12` before a puzzle is its number.
    let after_number = line
        .strip_prefix('#')
        .map(|rest| rest.split_once([' ', '\t', ':', ',', ';']));
    let is_numbered = matches!(after_number, Some(Some((number, rest)))
        if number.trim_end_matches('.').parse::<u32>().is_ok() && rest.len() >= 81);
    // Neither a spreadsheet's error nor an empty first field starts a comment.
    let is_error = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"]
        .iter()
        .any(|error| line.starts_with(error));
    let is_remark = line
        .strip_prefix("; ")
        .is_some_and(|rest| !rest.contains(';') && rest.starts_with(char::is_alphabetic));
    is_remark
        || !is_numbered
            && !is_error
            && ["#", "//", "%", "```", "~~~", "<!--"]
                .iter()
                .any(|start| line.starts_with(start))
}

pub(super) fn without_comment(line: &str) -> &str {
    let starts = [" #", "\t#", " //", "\t//"]
        .into_iter()
        .filter_map(|start| line.find(start));
    &line[..starts.min().unwrap_or(line.len())]
}

/// Whether the line is a date or a time, or both, and nothing else.
pub(super) fn is_date(line: &str) -> bool {
    let is_year = |text: &str| text.len() == 4 && matches!(text.parse(), Ok(1900..2100));
    let is_day = |text: &str| text.len() <= 2 && matches!(text.parse(), Ok(0..=59));
    let is_one = |word: &str| {
        if word.len() == 8 && word.bytes().all(|byte| byte.is_ascii_digit()) {
            return is_year(&word[..4]) && matches!(word[4..].parse(), Ok(101..=1231));
        }
        ['-', '.', '/', ':'].into_iter().any(|separator| {
            match word.splitn(4, separator).collect::<Vec<_>>()[..] {
                [a, b] => separator == ':' && is_day(a) && is_day(b),
                [a, b, c] if is_year(a) => is_day(b) && is_day(c),
                [a, b, c] => is_day(a) && is_day(b) && (is_year(c) || c.len() == 2 && is_day(c)),
                _ => false,
            }
        })
    };
    let mut words = line
        .split([' ', '\t', ',', ';', '"', 'T', 'Z'])
        .filter(|word| !word.is_empty());
    words.next().is_some_and(is_one) && words.all(is_one)
}

/// Whether a line among one-line puzzles is clearly about them, and not a ruined one.
pub(super) fn is_caption(line: &str) -> bool {
    let mut words = line
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    let opens = |word: &str| {
        let word = word.to_lowercase();
        let is_known = |known| matches!(word.strip_prefix(known), Some("" | "s"));
        OPENINGS.split(' ').any(is_known)
    };
    let is_labelled = line.split_once(':').is_some_and(|(label, _)| {
        !label.is_empty() && label.chars().all(|c| c.is_alphabetic() || " /".contains(c))
    });
    let is_decorated = ["==", "--", "**", "[", "©"]
        .iter()
        .any(|start| line.trim_start().starts_with(start))
        && line.contains(char::is_alphabetic);
    words.next().is_some_and(opens)
        || is_labelled
        || is_decorated
        || is_date(line)
        || line.ends_with(':')
}

/// Whether a line before the first puzzle of a collection can be its title or its count.
pub(super) fn is_opening(line: &str) -> bool {
    let is_name = || line.split_whitespace().count() <= 2 && Role::of(line) != Role::Unknown;
    !line.trim_start().starts_with(char::is_lowercase)
        || line.contains([',', ';', '\t', '='])
        || is_name()
        || is_caption(line)
}

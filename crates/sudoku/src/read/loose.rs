//! Rules that are stated where they are not read. Solving the givens without them would answer
//! another puzzle.

use super::{FILE_HEADER, Queue, ReadError, ReadOptions, prose};
use crate::error::quote;
use crate::{BoxShape, MIN_SIZE, Variant};

/// What other programs call the variants, beside their names here.
const OTHER_NAMES: &str = "variant variants cages killer killercage jigsaw thermometers thermo \
    thermos arrows dots kropki constraints diagonals antiknight antiking nonconsecutive";

/// Whether a key of JSON or a column of CSV would change the rules, unlike a name or a rating.
pub(super) fn names_variant(name: &str) -> bool {
    let name = name.trim().replace(['_', ' '], "-");
    // These two are as often a count or a remark.
    let is_parity = |known| matches!(known, "even" | "odd");
    Variant::find_name(&name).is_some_and(|known| !is_parity(known))
        || (OTHER_NAMES.split(' ')).any(|known| known.eq_ignore_ascii_case(&name))
}

/// Why a puzzle is refused whose key or column `name` holds `value`, unless that adds no rule.
pub(super) fn refusal(name: &str, value: &str, options: &ReadOptions) -> Option<String> {
    const NOTHING: [&str; 12] = [
        "", "0", "-", "[]", "false", "no", "null", "none", "classic", "standard", "normal", "plain",
    ];
    let is_given = |word: &str| {
        let word = word.trim().replace(['-', '_', ' '], "");
        let is_named =
            |variant: &Variant| variant.name().replace('-', "").eq_ignore_ascii_case(&word);
        options.variants.iter().any(is_named)
    };
    let is_nothing = |word: &&str| word.eq_ignore_ascii_case(value.trim());
    let adds_rule = !NOTHING.iter().any(is_nothing) && !is_given(name) && !is_given(value);
    adds_rule.then(|| {
        format!(
            "{} is not read here: write variants in the \"{FILE_HEADER} 1\" form",
            quote(name.trim())
        )
    })
}

/// A statement of the text form that stands outside it. Nothing says which puzzles it is meant
/// for, so the one before it and those after it are refused.
pub(super) struct Loose {
    line: usize,
    text: String,
    /// The first line of the first puzzle to refuse.
    from: usize,
    is_reported: bool,
}

impl Loose {
    /// Whether the line states a rule that the options do not.
    pub fn is_stated(text: &str, options: &ReadOptions) -> bool {
        let text = prose::without_comment(text).trim();
        let (word, rest) = text.split_once([' ', '\t', ':', '=']).unwrap_or((text, ""));
        if word.eq_ignore_ascii_case("box") {
            let is_unusual = |boxes: BoxShape| BoxShape::usual(boxes.size()) != Ok(boxes);
            return options.boxes.is_none() && rest.parse().is_ok_and(is_unusual);
        }
        let is_new = |variant: &Variant| match variant {
            // Any words are labels, so a sentence may start like this statement.
            Variant::Regions(labels) => {
                let size = labels.len().isqrt();
                let is_square = size >= MIN_SIZE && variant.check(size).is_ok();
                options.regions().is_none() && (labels.is_empty() || is_square)
            }
            _ => !options.variants.contains(variant),
        };
        Variant::find_name(word).is_some()
            && Variant::parse_all(text).is_ok_and(|variants| variants.iter().any(is_new))
    }

    /// `before` is the first line of the puzzle before the statement, if it is still to be had.
    pub fn new(line: usize, text: &str, before: Option<usize>) -> Self {
        Self {
            line,
            text: quote(text.trim()),
            from: before.unwrap_or(line),
            is_reported: false,
        }
    }

    pub fn refuse(&mut self, queue: &mut Queue) {
        for found in queue {
            if let Some(read) = found.as_ref().ok().filter(|read| read.line >= self.from) {
                *found = Err(self.error(read.line));
                self.is_reported = true;
            }
        }
    }

    /// A statement that cost no puzzle is an error of its own.
    pub fn finish(mut self, queue: &mut Queue) {
        self.refuse(queue);
        if !self.is_reported {
            queue.push_back(Err(self.error(self.line)));
        }
    }

    fn error(&self, line: usize) -> ReadError {
        let cause = format!(
            "{} on line {} is read only in a puzzle that starts with \"{FILE_HEADER} 1\": add that line, or give it as an option",
            self.text, self.line
        );
        ReadError::new(line, cause)
    }
}

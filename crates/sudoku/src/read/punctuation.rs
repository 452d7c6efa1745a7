//! Folds the digits and punctuation of other scripts, and of word processors, into ASCII.
//!
//! Unicode's compatibility forms are not used: they miss most of this, and they would turn
//! superscripts and fractions into cells.

use std::borrow::Cow;

/// The zeros of the scripts whose ten digits are in everyday use.
const ZEROS: [u32; 16] = [
    0x660, 0x6F0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66, 0xE50, 0xED0,
    0xF20, 0x1040, 0x17E0,
];

pub(super) fn fold(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut folded = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '…' => folded.push_str("..."),
            '‥' => folded.push_str(".."),
            _ => folded.extend(fold_char(character)),
        }
    }
    folded.into()
}

/// Nothing for a character that is invisible.
pub(super) fn fold_char(character: char) -> Option<char> {
    let code = u32::from(character);
    if let Some(zero) = ZEROS
        .iter()
        .find(|&&zero| (zero..zero + 10).contains(&code))
    {
        return char::from_digit(code - zero, 10);
    }
    Some(match character {
        '\0'..='\x7F' => character,
        '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{FE0F}' | '\u{FEFF}' => return None,
        '！'..='～' => char::from_u32(code - 0xFEE0)?,
        '、' | '､' | '،' | '﹐' | '﹑' | '՝' | '፣' => ',',
        '؛' | '\u{37E}' | '﹔' | '፤' => ';',
        '。' | '｡' | '۔' | '।' | '։' | '።' | '﹒' | '․' => '.',
        '·' | '•' | '∙' | '⋅' | '‧' | '・' | '･' | '◦' | '○' | '□' | '☐' | '▢' | '⬜' => {
            '.'
        }
        '〇' => '0',
        '×' | '✕' => 'x',
        '؟' => '?',
        '‐'..='―' | '−' | 'ー' | 'ｰ' | '﹣' => '-',
        // Not `"`, which would change how the fields of CSV are quoted.
        '‘'..='‟' | '«' | '»' | '‹' | '›' | '「'..='』' | '′' | '″' => '\'',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' | '‖' | '∣' => {
            '|'
        }
        // Lines that are drawn must not pass for a row of blanks, as dashes may.
        '\u{2500}'..='\u{257F}' => '=',
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

//! The tokens of FlatZinc's text form.

use crate::error::quoted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Int(i64),
    Float(f64),
    Text,
    /// One of `( ) [ ] { } , ; : =`.
    Mark(u8),
    DoubleColon,
    DoubleDot,
    End,
}

pub(super) struct Lexer<'a> {
    source: &'a str,
    /// Where the latest token starts and ends.
    start: usize,
    end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Self {
        Lexer {
            source,
            start: 0,
            end: 0,
        }
    }

    /// The offset of the latest token.
    pub fn offset(&self) -> usize {
        self.start
    }

    /// The latest token, as it is written.
    pub fn written(&self) -> &'a str {
        &self.source[self.start..self.end]
    }

    pub fn next_token(&mut self) -> Result<Token<'a>, String> {
        self.skip_blanks();
        self.start = self.end;
        let Some(first) = self.peek(0) else {
            return Ok(Token::End);
        };
        match first {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                self.skip_while(is_word_byte);
                Ok(Token::Word(self.written()))
            }
            b'0'..=b'9' | b'-' => self.number(),
            b':' if self.peek(1) == Some(b':') => self.take(2, Token::DoubleColon),
            b'.' if self.peek(1) == Some(b'.') => self.take(2, Token::DoubleDot),
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' | b':' | b'=' => {
                self.take(1, Token::Mark(first))
            }
            b'"' => self.string(),
            _ => {
                let character: String = self.source[self.start..].chars().take(1).collect();
                Err(format!("unexpected character {}", quoted(&character)))
            }
        }
    }

    fn peek(&self, ahead: usize) -> Option<u8> {
        self.source.as_bytes().get(self.end + ahead).copied()
    }

    fn take(&mut self, length: usize, token: Token<'a>) -> Result<Token<'a>, String> {
        self.end += length;
        Ok(token)
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        let rest = &self.source.as_bytes()[self.end..];
        self.end += rest.iter().position(|&b| !wanted(b)).unwrap_or(rest.len());
    }

    fn skip_blanks(&mut self) {
        loop {
            match self.peek(0) {
                Some(b' ' | b'\t' | b'\n' | b'\r') => self.end += 1,
                Some(b'%') => self.skip_while(|byte| byte != b'\n' && byte != b'\r'),
                _ => return,
            }
        }
    }

    fn number(&mut self) -> Result<Token<'a>, String> {
        let negative = self.peek(0) == Some(b'-');
        self.end += usize::from(negative);
        let unsigned = self.end;
        self.skip_while(is_word_byte);
        let is_digit = |byte: Option<u8>| byte.is_some_and(|b| b.is_ascii_digit());
        if self.peek(0) == Some(b'.') && is_digit(self.peek(1)) {
            self.end += 1;
            self.skip_while(is_word_byte);
        }
        if self.written().ends_with(['e', 'E']) && matches!(self.peek(0), Some(b'+' | b'-')) {
            self.end += 1;
            self.skip_while(is_word_byte);
        }
        let unsigned = &self.source[unsigned..self.end];
        let (digits, radix) = match unsigned.as_bytes() {
            [b'0', b'x', ..] => (&unsigned[2..], 16),
            [b'0', b'o', ..] => (&unsigned[2..], 8),
            _ => (unsigned, 10),
        };
        if !digits.is_empty() && digits.bytes().all(|b| char::from(b).is_digit(radix)) {
            let size = u64::from_str_radix(digits, radix).ok().map(i128::from);
            let number = size.map(|size| if negative { -size } else { size });
            return super::integer(number, || self.written().to_owned()).map(Token::Int);
        }
        match self.written().parse() {
            Ok(float) if is_digit(unsigned.bytes().next()) => Ok(Token::Float(float)),
            _ => Err(format!("{} is not a number", quoted(self.written()))),
        }
    }

    fn string(&mut self) -> Result<Token<'a>, String> {
        self.end += 1;
        loop {
            match (self.peek(0), self.peek(1)) {
                (Some(b'"'), _) => return self.take(1, Token::Text),
                (Some(b'\\'), Some(b'"' | b'\\')) => self.end += 2,
                (None | Some(b'\n'), _) => return Err("this string never ends".to_owned()),
                _ => self.end += 1,
            }
        }
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

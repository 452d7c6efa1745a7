//! The versioned text form, which holds a sudoku with its variants: a statement on each line.

mod givens;

use super::punctuation::fold;
use super::table::Table;
use super::{InputFormat, MAX_RECORD_BYTES, Read, ReadError, ReadOptions, loose, prose};
use crate::error::quote;
use crate::variant::Kind;
use crate::{BoxShape, Builder, Cell, Grid, MAX_VARIANTS, SudokuError, Symbols, Variant};

/// The first word of a record. The version follows it.
pub(crate) const FILE_HEADER: &str = "whittle-sudoku";

const SETTINGS: [&str; 8] = [
    "title",
    "author",
    "prose",
    "size",
    "box",
    "symbols",
    "candidates",
    "grid",
];

/// No grid needs more lines than this, with all its rules.
const MAX_GRID_LINES: usize = 1000;

struct Statement {
    line: usize,
    keyword: &'static str,
    /// What follows the keyword, and the lines after it, by their numbers.
    body: Vec<(usize, String)>,
}

impl Statement {
    fn text(&self) -> String {
        Vec::from_iter(self.body.iter().map(|(_, text)| text.as_str()))
            .join(" ")
            .trim()
            .into()
    }

    fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::new(self.line, cause)
    }
}

/// The lines of one puzzle, until `end`, the next header or the end of the input.
pub(super) struct Record {
    line: usize,
    statements: Vec<Statement>,
    /// The comments among the grid's rows that start with `%`, which may be a symbol too.
    doubtful: Vec<(usize, String)>,
    bytes: usize,
    error: Option<ReadError>,
}

/// The first word, and what follows it and its colon or equals sign.
fn split(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', '\t', '"', '\u{FEFF}']);
    let (word, rest) = text.split_at(
        text.find([' ', '\t', ':', '=', ',', ';', '"'])
            .unwrap_or(text.len()),
    );
    (
        word,
        rest.trim_start_matches([' ', '\t', ':', '='])
            .trim_end_matches([' ', '\t']),
    )
}

impl Record {
    pub fn starts(text: &str) -> bool {
        text.len() < 1000 && split(&fold(text)).0.eq_ignore_ascii_case(FILE_HEADER)
    }

    pub fn new(line: usize, header: &str) -> Self {
        let header = fold(header);
        let version = split(prose::without_comment(&header))
            .1
            .trim_matches([',', ';', '"']);
        let error = (version != "1").then(|| {
            ReadError::new(
                line,
                format!(
                    "only version 1 of this form can be read, not {}",
                    quote(version)
                ),
            )
        });
        Self {
            line,
            statements: Vec::new(),
            doubtful: Vec::new(),
            bytes: 0,
            error,
        }
    }

    pub fn error(&self) -> Option<&ReadError> {
        self.error.as_ref()
    }

    pub fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    /// Takes a line, and tells whether the record goes on.
    pub fn push(&mut self, line: usize, raw: &str) -> bool {
        self.bytes = self.bytes.saturating_add(raw.len() + 1);
        if self.bytes > MAX_RECORD_BYTES && self.error.is_none() {
            self.fail(ReadError::too_long(self.line));
        }
        let text = fold(raw);
        let text = prose::without_comment(&text);
        let (word, rest) = split(text);
        if word.eq_ignore_ascii_case("end") && rest.is_empty() {
            return false;
        }
        if self.error.is_some() || text.trim_matches(' ').is_empty() {
            return true;
        }
        if prose::is_comment(text) {
            let is_in_grid = (self.statements.last()).is_some_and(|last| last.keyword == "grid");
            if is_in_grid
                && text.trim_start().starts_with('%')
                && self.doubtful.len() < MAX_GRID_LINES
            {
                self.doubtful.push((line, text.into()));
            }
            return true;
        }
        let keyword = SETTINGS
            .into_iter()
            .find(|known| known.eq_ignore_ascii_case(word))
            .or_else(|| Some(Kind::named(word)?.name));
        // A word that the first release did not know may be a row of letters.
        let takes_rows = |last: &Statement| matches!(last.keyword, "grid" | "regions");
        let may_be_row =
            self.statements.last().is_some_and(takes_rows) && !loose::mentions_cell(rest);
        let is_text = |keyword| {
            ["author", "prose"].contains(&keyword) && rest.contains(char::is_alphanumeric)
        };
        let keyword =
            keyword.filter(|keyword| !(may_be_row && is_row_like(keyword)) || is_text(*keyword));
        let is_full = self.statements.len() > 2 * MAX_VARIANTS;
        match (keyword, self.statements.last_mut()) {
            (Some(_), _) if is_full => {
                self.fail(ReadError::new(line, SudokuError::TooManyVariants));
            }
            (Some(keyword), _) => {
                // Text for people is kept as it is written.
                let is_verbatim =
                    matches!(keyword, "title" | "author" | "prose") && split(raw).0 == word;
                let rest = if is_verbatim {
                    raw.trim_start()
                        .get(word.len()..)
                        .map_or(rest, |rest| rest.strip_prefix([':', '=']).unwrap_or(rest))
                } else {
                    rest
                };
                self.statements.push(Statement {
                    line,
                    keyword,
                    body: vec![(line, rest.into())],
                });
            }
            (None, Some(last))
                if matches!(last.keyword, "grid" | "regions")
                    && last.body.len() < MAX_GRID_LINES =>
            {
                last.body.push((line, text.into()));
            }
            (None, _) if text.trim().is_empty() => {}
            (None, _) => self.fail(unknown(line, word)),
        }
        true
    }

    pub fn finish(self, options: &ReadOptions) -> Result<Read, ReadError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let mut options = options.clone();
        options.format = Some(InputFormat::Grid);
        options.boxes = self.setting::<BoxShape>("box", options.boxes)?;
        options.symbols = self.setting::<Symbols>("symbols", options.symbols)?;
        let mut placed = Vec::new();
        for statement in self
            .statements
            .iter()
            .filter(|statement| !SETTINGS.contains(&statement.keyword))
        {
            let variants =
                Variant::parse_all(&format!("{} {}", statement.keyword, statement.text()));
            placed.extend(
                variants
                    .map_err(|error| statement.error(error))?
                    .into_iter()
                    .map(|variant| (statement, variant)),
            );
        }
        options
            .variants
            .extend(placed.iter().map(|(_, variant)| variant.clone()));
        let (size, mut builder, table) = self.start(&options)?;
        for (statement, variant) in &placed {
            variant
                .check(size)
                .map_err(|error| statement.error(error))?;
        }
        if let Some(title) = self.only("title")? {
            builder = builder.title(&title.text());
        }
        if let Some(author) = self.only("author")? {
            builder = builder.author(&author.text());
        }
        let prose = self
            .statements
            .iter()
            .filter(|statement| statement.keyword == "prose");
        builder = builder.prose(&String::from_iter(
            prose.map(|statement| statement.text() + "\n"),
        ));
        let build = |builder: Builder| {
            builder
                .build()
                .map_err(|error| ReadError::new(self.line, error))
        };
        let sudoku = build(builder)?;
        let symbols = sudoku.symbols().clone();
        let mut builder = Builder::from(sudoku);
        for statement in self
            .statements
            .iter()
            .filter(|statement| statement.keyword == "candidates")
        {
            let (cell, values) =
                candidates(&statement.text(), &symbols).map_err(|error| statement.error(error))?;
            builder = builder.candidates(cell, values);
        }
        let sudoku = build(builder)?;
        Ok(Read {
            line: self.line,
            format: InputFormat::Whittle,
            note: table.and_then(|table| table.note(&sudoku, &options)),
            sudoku,
        })
    }

    fn only(&self, keyword: &str) -> Result<Option<&Statement>, ReadError> {
        let mut found = self
            .statements
            .iter()
            .filter(|statement| statement.keyword == keyword);
        match (found.next(), found.next()) {
            (_, Some(second)) => Err(second.error(format!(
                "this puzzle has a \"{keyword}\" already: start the next with \"{FILE_HEADER} 1\""
            ))),
            (first, None) => Ok(first),
        }
    }

    /// What the record says, which must not contradict the options.
    fn setting<T>(&self, keyword: &str, option: Option<T>) -> Result<Option<T>, ReadError>
    where
        T: std::str::FromStr<Err = SudokuError> + PartialEq,
    {
        let Some(statement) = self.only(keyword)? else {
            return Ok(option);
        };
        let value = statement
            .text()
            .parse()
            .map_err(|error| statement.error(error))?;
        match option {
            Some(option) if option != value => {
                Err(statement.error(format!("this contradicts --{keyword}")))
            }
            _ => Ok(Some(value)),
        }
    }

    /// The size and the givens. Without a grid there are none.
    fn start(&self, options: &ReadOptions) -> Result<(usize, Builder, Option<Table>), ReadError> {
        let stated = self.only("size")?.map(|statement| {
            let text = statement.text();
            let size = text
                .parse::<usize>()
                .map_err(|_| statement.error(SudokuError::syntax(&text, "a size, such as 9")))?;
            Ok((statement, size))
        });
        let stated = stated.transpose()?;
        if let Some(grid) = self.only("grid")? {
            let table = givens::read(grid, &self.doubtful, options)?;
            if let Some((statement, size)) = stated.filter(|&(_, size)| size != table.size) {
                return Err(statement.error(format!(
                    "the size is {size}, but the grid is {0}×{0}",
                    table.size
                )));
            }
            return Ok((table.size, table.builder(options)?, Some(table)));
        }
        let size = stated.map(|(_, size)| size).or(options.size());
        let size = size.ok_or_else(|| {
            ReadError::new(
                self.line,
                "this puzzle has neither a \"grid\" nor a \"size\"",
            )
        })?;
        let line = stated.map_or(self.line, |(statement, _)| statement.line);
        let blank = Grid::blank(size).map_err(|error| ReadError::new(line, error))?;
        Ok((size, options.builder(blank), None))
    }
}

/// Whether a keyword could be a row in a file of the first release, which had no such statement.
fn is_row_like(keyword: &str) -> bool {
    const FIRST: &str = "title size box symbols candidates grid diagonal windoku regions cage \
        thermometer arrow even odd";
    !keyword.contains('-') && !FIRST.split(' ').any(|known| known == keyword)
}

fn unknown(line: usize, word: &str) -> ReadError {
    ReadError::new(
        line,
        SudokuError::syntax(word, "a statement, such as grid, diagonal or cage"),
    )
}

fn candidates(text: &str, symbols: &Symbols) -> Result<(Cell, Vec<u8>), SudokuError> {
    let mut words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let cell: Cell = words.next().unwrap_or_default().parse()?;
    cell.check(symbols.size())?;
    let names = words.flat_map(|word| word.split_inclusive(|_| symbols.width() == 1));
    let value = |name| {
        symbols
            .value_of(name)
            .ok_or_else(|| SudokuError::syntax(name, "one of the puzzle's symbols"))
    };
    Ok((cell, names.map(value).collect::<Result<_, _>>()?))
}

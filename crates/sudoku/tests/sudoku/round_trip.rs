//! Writes random puzzles in every combination of form, symbols and blank, and reads them back.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use whittle_sudoku::{BoxShape, Grid, Sudoku};

use crate::sample::{Sample, read};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Line,
    LineWithNotes,
    Collection,
    SpacedLine,
    Compact,
    Groups,
    Spaced,
    Barred,
    Framed,
    Drawn,
    Markdown,
    Labelled,
    Delimited(char),
    Quoted,
    Headed,
    Json,
    JsonObject,
    Python,
    Xml,
}

use Form::*;

const FORMS: [Form; 21] = [
    Line,
    LineWithNotes,
    Collection,
    SpacedLine,
    Compact,
    Groups,
    Spaced,
    Barred,
    Framed,
    Drawn,
    Markdown,
    Labelled,
    Delimited(','),
    Delimited(';'),
    Delimited('\t'),
    Quoted,
    Headed,
    Json,
    JsonObject,
    Python,
    Xml,
];

/// An empty alphabet stands for numbers.
const ALPHABETS: [&str; 6] = [
    "",
    "123456789ABCDEFGHIJKLMNOP",
    "123456789abcdefghijklmnop",
    "0123456789ABCDEF",
    "ABCDEFGHIJKLMNOPQRSTUVWXY",
    "abcdefghijklmnopqrstuvwxy",
];

const TITLES: [&str; 9] = [
    "",
    "Grid 01\n",
    "# 2026-01-09, rated 7.2\n",
    "Puzzle 123\n2026-01-09\n",
    "12.03.2025\n\n",
    "No. 4711 (hard), 24 givens\n",
    "7\n",
    "Difficult\n",
    "=== 9 x 9 ===\n",
];

#[derive(Clone, Debug)]
struct Style {
    form: Form,
    alphabet: &'static str,
    blank: &'static str,
    title: &'static str,
}

impl Style {
    fn is_on_one_line(&self) -> bool {
        matches!(
            self.form,
            Line | LineWithNotes | Collection | SpacedLine | Json | JsonObject | Xml
        )
    }

    /// Whether the text that this style writes has only one reading.
    fn suits(&self, boxes: BoxShape) -> bool {
        let size = boxes.size();
        let is_compact = matches!(
            self.form,
            Line | LineWithNotes | Collection | Compact | Groups | Barred | Xml
        );
        let has_symbols = match self.alphabet.chars().next() {
            None => size <= 9 || !is_compact,
            Some('0') => size == 16 && self.blank != "0",
            Some(first) => {
                size <= 25
                    && (first == '1' || size >= 9)
                    && (size < 24 || first == '1' || self.blank != "x")
            }
        };
        let has_fields = matches!(
            self.form,
            Delimited(_) | Quoted | Headed | Markdown | Json | JsonObject | Drawn
        );
        let shows_boxes = matches!(self.form, Groups | Barred | Framed);
        let is_clear = (self.form != Groups || boxes.columns() > 2 || boxes.rows() < 4)
            && (self.form != Drawn || size <= 9 || !self.blank.is_empty());
        has_symbols
            && is_clear
            && (has_fields || !self.blank.is_empty())
            && (shows_boxes || Ok(boxes) == BoxShape::usual(size))
    }

    fn cells(&self, grid: &Grid) -> Vec<Vec<String>> {
        let cell = |&value: &u8| match usize::from(value) {
            0 => self.blank.to_owned(),
            value if self.alphabet.is_empty() => value.to_string(),
            value => self.alphabet[value - 1..value].to_owned(),
        };
        grid.rows()
            .map(|row| row.iter().map(cell).collect())
            .collect()
    }

    fn write(&self, sample: &Sample) -> String {
        let rows = self.cells(&sample.givens);
        let (line, solution) = (
            rows.concat().concat(),
            self.cells(&sample.solution).concat().concat(),
        );
        let each = |write: &dyn Fn(&[String]) -> String| {
            rows.iter().map(|row| write(row) + "\n").collect::<Vec<_>>()
        };
        let boxed = |row: &[String], space: &str, bar: &str| {
            Vec::from_iter(
                row.chunks(sample.boxes.columns())
                    .map(|group| group.join(space)),
            )
            .join(bar)
        };
        let banded = |rows: Vec<String>, rule: &str| {
            Vec::from_iter(rows.chunks(sample.boxes.rows()).map(<[_]>::concat)).join(rule)
        };
        let padded = |row: &[String]| Vec::from_iter(row.iter().map(|cell| format!("{cell:1}")));
        let quoted = |row: &[String], quote: char| {
            Vec::from_iter(row.iter().map(|cell| format!("{quote}{cell}{quote}"))).join(",")
        };
        let matrix = || {
            let cell = |cell: &String| match cell.parse::<u8>() {
                Ok(_) => cell.clone(),
                Err(_) if cell.is_empty() => "null".into(),
                Err(_) => format!("{cell:?}"),
            };
            let row = |row: &Vec<String>| {
                format!("[{}]", Vec::from_iter(row.iter().map(cell)).join(", "))
            };
            format!("[{}]", Vec::from_iter(rows.iter().map(row)).join(", "))
        };
        let columns = |name: &dyn Fn(usize) -> String| Vec::from_iter((1..=rows.len()).map(name));
        match self.form {
            Line => format!("{line}\n"),
            LineWithNotes => format!("00a1f3c2 {line}  7.2 # found in 2019\n"),
            Collection => format!("17,\"by Ann, 2020\",{solution},{line},3.5\n"),
            SpacedLine => rows.concat().join(" ") + "\n",
            Compact => each(&|row| row.concat()).concat(),
            Groups => banded(each(&|row| boxed(row, "", " ")), "\n"),
            Spaced => each(&|row| row.join(" ")).concat(),
            Barred => banded(each(&|row| boxed(row, "", "|")), "-----------\n"),
            Framed => {
                let rule = "+-------+-------+-------+\n";
                format!(
                    "{rule}{}{rule}",
                    banded(each(&|row| format!("| {} |", boxed(row, " ", " | "))), rule)
                )
            }
            Drawn => format!(
                "┌───┬───┐\n{}└───┴───┘\n",
                each(&|row| format!("│ {} │", padded(row).join(" │ "))).join("├───┼───┤\n")
            ),
            Markdown => {
                let head = format!(
                    "| {} |\n|{}\n",
                    columns(&|i| format!("c{i}")).join(" | "),
                    "---|".repeat(rows.len())
                );
                head + &each(&|row| format!("| {} |", padded(row).join(" | "))).concat()
            }
            Labelled => {
                let rows = (1..)
                    .zip(&rows)
                    .map(|(i, row)| format!("{i:2} {}\n", row.join(" ")));
                format!(
                    "   {}\n{}",
                    columns(&|i| i.to_string()).join(" "),
                    String::from_iter(rows)
                )
            }
            Delimited(delimiter) => each(&|row| row.join(&delimiter.to_string())).concat(),
            Quoted => each(&|row| quoted(row, '"')).concat(),
            Headed => {
                columns(&|i| i.to_string()).join(";") + "\n" + &each(&|row| row.join(";")).concat()
            }
            Json => matrix() + "\n",
            JsonObject => format!(
                "{{\"id\": 3, \"solution\": {solution:?}, \"puzzle\": {}}}\n",
                matrix()
            ),
            Python => format!(
                "board = [\n{}]\n",
                each(&|row| format!("    [{}],", quoted(row, '\''))).concat()
            ),
            Xml => format!("<game data=\"{line}\"/>\n"),
        }
    }

    fn file(&self, samples: &[Sample]) -> String {
        let texts = samples.iter().map(|sample| self.write(sample));
        match self.form {
            Xml => format!(
                "<?xml version=\"1.0\"?>\n<opensudoku>\n{}</opensudoku>\n",
                String::from_iter(texts)
            ),
            Collection => format!(
                "id,source,solution,puzzle,rating\n{}",
                String::from_iter(texts)
            ),
            _ if self.is_on_one_line() => texts.collect(),
            _ => texts
                .map(|text| format!("{}{text}\n", self.title))
                .collect(),
        }
    }
}

fn shapes() -> impl Strategy<Value = (usize, usize)> {
    let others = [
        (2, 2),
        (2, 3),
        (3, 2),
        (2, 4),
        (2, 5),
        (3, 4),
        (4, 3),
        (2, 6),
        (4, 4),
        (5, 5),
    ];
    prop_oneof![20 => Just((3, 3)), 40 => select(others.to_vec()), 1 => select(vec![(6, 6), (8, 8)])]
}

fn styles() -> impl Strategy<Value = Style> {
    let blanks = select(&[".", "0", "_", "-", "*", "x", "?", "+", ""][..]);
    let alphabets = prop_oneof![Just(""), select(&ALPHABETS[..])];
    (select(&FORMS[..]), alphabets, blanks, select(&TITLES[..])).prop_map(
        |(form, alphabet, blank, title)| Style {
            form,
            alphabet,
            blank,
            title,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: cases(), failure_persistence: None, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn every_form_reads_back(
        ((rows, columns), style) in (shapes(), styles()).prop_filter("ambiguous", |((r, c), style)| style.suits(BoxShape::new(*r, *c).unwrap())),
        seeds in prop::collection::vec(any::<u64>(), 1..4),
    ) {
        let samples = Vec::from_iter(seeds.iter().map(|&seed| Sample::new(rows, columns, seed)));
        // Under a heading of numbers, an empty last row may as well be space below the grid.
        let ends_blank = |sample: &Sample| sample.givens.rows().last().unwrap().iter().all(|&value| value == 0);
        prop_assume!(!(style.form == Headed && style.blank.is_empty() && samples.iter().any(ends_blank)));
        let text = style.file(&samples);
        let found = Vec::from_iter(read(&text).into_iter().map(|found| found.map(|sudoku| (sudoku.givens().clone(), sudoku.boxes()))));
        let expected = Vec::from_iter(samples.into_iter().map(|sample| Ok((sample.givens, Some(sample.boxes)))));
        prop_assert!(found == expected, "{text}\nwas read as {:?}", crate::sample::outline(&text));
    }

    #[test]
    fn what_is_printed_reads_back((rows, columns) in shapes(), seed: u64, alphabet in select(&ALPHABETS[..])) {
        let Sample { boxes, givens, .. } = Sample::new(rows, columns, seed);
        let mut builder = Sudoku::builder(givens).boxes(boxes);
        if let Some(symbols) = alphabet.get(..boxes.size()) {
            builder = builder.symbols(symbols.parse().unwrap());
        }
        let sudoku = builder.build().unwrap();
        prop_assert_eq!(sudoku.to_string().parse(), Ok(sudoku));
    }
}

/// `PROPTEST_CASES` asks for more.
fn cases() -> u32 {
    ProptestConfig::default().cases.max(600)
}

//! Particular layouts that are read, beyond those that `round_trip` combines.

use whittle_sudoku::{BoxShape, Grid, ReadOptions, Sudoku};

use crate::sample::{Sample, digits, outline, read, read_with};

/// Each row of the sample, as `write` turns its number and its cells into a line.
fn rows(sample: &Sample, write: impl Fn(usize, Vec<String>) -> String) -> String {
    let cells = |row: &String| row.chars().map(String::from).collect();
    sample
        .rows()
        .iter()
        .enumerate()
        .map(|(number, row)| write(number, cells(row)) + "\n")
        .collect()
}

fn bands(cells: &[String], space: &str, bar: &str) -> String {
    Vec::from_iter(cells.chunks(3).map(|group| group.join(space))).join(bar)
}

/// The sample with its middle row or its last row blank.
fn without_row(seed: u64, row: usize) -> Sample {
    let mut sample = Sample::classic(seed);
    (0..9).for_each(|column| sample.givens.set((row, column), 0).unwrap());
    sample
}

#[track_caller]
fn assert_reads(text: &str, samples: &[&Sample]) {
    assert_eq!(
        outline(text),
        Vec::from_iter(samples.iter().map(|sample| sample.line())),
        "in\n{text}"
    );
}

#[test]
fn rows_as_people_draw_them() {
    let sample = Sample::classic(1);
    let writers: [&dyn Fn(usize, Vec<String>) -> String; 16] = [
        &|_, cells| cells.concat().replace('.', " "),
        &|_, cells| format!("|{}|", bands(&cells, "", "|").replace('.', " ")),
        &|row, cells| {
            format!(
                "{}{{{}}},",
                if row == 0 { "int[][] grid = {" } else { "" },
                cells.join(",").replace('.', "0")
            )
        },
        &|_, cells| format!("| {} |", bands(&cells, " ", " | ").replace('.', " ")),
        &|_, cells| cells.join("|").replace('.', ""),
        &|_, cells| format!("|| {} ||", bands(&cells, " | ", " || ")),
        &|_, cells| format!("|{}|", bands(&cells, "", "!")),
        &|row, cells| {
            format!(
                "{} | {} |",
                char::from(b"ABCDEFGHJ"[row]),
                bands(&cells, " ", " | ")
            )
        },
        &|row, cells| format!("{} {}", row + 1, bands(&cells, "", "|")),
        &|row, cells| format!("Row {}: {}", row + 1, cells.join(" ")),
        &|row, cells| format!("{}  # row {row}", cells.concat()),
        &|_, cells| format!("\t\t\t{}", cells.join(" ")),
        &|_, cells| format!("{}\n", cells.join(" ")),
        &|_, cells| format!("  {{{}}},", cells.join(", ").replace('.', "0")),
        &|_, cells| format!("\"{}\",", cells.concat()),
        &|_, cells| bands(&cells, ",", ", | ").replace('.', "0"),
    ];
    for write in writers {
        assert_reads(&rows(&sample, write), &[&sample]);
    }
}

#[test]
fn rows_as_spreadsheets_save_them() {
    let sample = without_row(2, 4);
    let zeros = |cells: &[String], delimiter| cells.join(delimiter).replace('.', "0");
    let empties = |cells: &[String]| cells.join(",").replace('.', "");
    let texts = [
        rows(&sample, |_, cells| empties(&cells) + ","),
        rows(&sample, |_, cells| zeros(&cells, ",") + ",,"),
        rows(&sample, |_, cells| {
            zeros(&cells, ",").replace(',', ".0,") + ".0"
        }),
        rows(&sample, |_, cells| zeros(&cells, ",0;") + ",0"),
        rows(&sample, |_, cells| zeros(&cells, ",") + ",checked"),
        rows(&sample, |_, cells| {
            zeros(&cells, " ").replace(' ', ".000000000000000000e+00 ") + "E+00"
        }),
        "i;h;g;f;e;d;c;b;a\n".to_owned() + &rows(&sample, |_, cells| zeros(&cells, ";")),
        rows(&sample, |_, cells| format!("\"{}\"", zeros(&cells, ","))),
        "sep=;\nDaily puzzle;;;;;;;;\n;;;;;;;;\n".to_owned()
            + &rows(&sample, |_, cells| empties(&cells).replace(',', ";")),
        ",,,,,,,,,,\n".to_owned() + &rows(&sample, |_, cells| format!(",,{}", empties(&cells))),
        ",0,1,2,3,4,5,6,7,8\n".to_owned()
            + &rows(&sample, |row, cells| {
                format!("{row},{}", zeros(&cells, ","))
            }),
        ",A,B,C,D,E,F,G,H,I\n".to_owned()
            + &rows(&sample, |row, cells| {
                format!("{},{}", row + 1, empties(&cells))
            }),
    ];
    for text in texts {
        assert_reads(&text, &[&sample]);
    }
    let sheet = rows(&sample, |_, cells| empties(&cells));
    assert_reads(&[&*sheet; 3].join(",,,,,,,,\n"), &[&sample; 3]);
}

#[test]
fn a_row_of_dashes_is_a_rule_or_a_row() {
    for sample in [
        Sample::classic(3),
        without_row(3, 0),
        without_row(3, 3),
        without_row(3, 8),
    ] {
        let ruled = |blank, rule: &str| {
            rows(&sample, |row, cells| {
                format!(
                    "{}{}",
                    if row == 3 || row == 6 { rule } else { "" },
                    cells.concat().replace('.', blank)
                )
            })
        };
        assert_reads(&ruled(".", "---------\n"), &[&sample]);
        assert_reads(&ruled("-", ""), &[&sample]);
        assert_reads(&ruled("-", "---+---+---\n"), &[&sample]);
        assert_reads(&ruled("0", "...........\n"), &[&sample]);
    }
}

#[test]
fn other_scripts_and_word_processors() {
    let sample = Sample::classic(4);
    let shift = |text: String, zero: u32| {
        String::from_iter(text.chars().map(|c| {
            c.to_digit(10)
                .and_then(|digit| char::from_u32(zero + digit))
                .unwrap_or(c)
        }))
    };
    let texts = [
        shift(
            rows(&sample, |_, cells| cells.join("，").replace('.', "0")),
            0xFF10,
        ),
        shift(
            rows(&sample, |_, cells| {
                format!("\u{200F}{}", cells.join("،").replace('.', ""))
            }),
            0x660,
        ),
        "第1題\n".to_owned() + &rows(&sample, |_, cells| cells.join("、").replace('.', "・")),
        rows(&sample, |_, cells| cells.join("\u{A0}").replace('.', "–")),
        rows(&sample, |_, cells| format!("“{}”", cells.join("”,“"))),
        format!(
            "[{}]",
            rows(&sample, |_, cells| format!("[“{}”]，", cells.join("”，“")))
        ),
        sample.line().replace("...", "…"),
    ];
    for text in texts {
        assert_reads(&text, &[&sample]);
    }
}

#[test]
fn collections_with_things_beside_the_puzzles() {
    let (a, b) = (Sample::classic(5), Sample::classic(6));
    let (p, q, s, t) = (
        a.line(),
        b.line(),
        digits(a.solution.values()),
        digits(b.solution.values()),
    );
    let wide = |id, line: &str| {
        format!(
            "{id},{}\n",
            Vec::from_iter(line.chars().map(String::from)).join(",")
        )
    };
    let names = String::from_iter((1..=81).map(|i| format!(",c{i}")));
    let texts = [
        format!("2\n{p}\n{q}\n"),
        format!("{p}:1:{s}\n{q}:1:{t}"),
        format!("#1 {p}\n#2 {q}"),
        format!("49151\n{p}\n; a remark\n{}", q.replace('.', " ")),
        format!("quizzes\n{p}\n{q}"),
        format!("Platinum\n{p}\nGolden Nugget\n{q}"),
        format!("{p}\nNumber of givens: 30\n\nSome harder ones\n{q}\nGenerated on 2026-01-09"),
        format!(
            "{} {p}\n{} {q}",
            "3fa85f64-5717-4562-b3fc-2c963f66afa6",
            "9f86d081".repeat(8)
        ),
        format!(
            "https://example.org/?bd={p}&level=2\n{}",
            b.rows().join("/")
        ),
        format!("note,state,puzzle\n\"two\nlines\",{q},{p}\n\"5\"\" wide\",{p},{q}"),
        format!("puzzle,note\n{p},\"never closed\n{q},x"),
        format!("id{names}\n{}{}", wide(1, &p), wide(2, &q)),
        format!("[\"{p}\",\n\"{q}\"]"),
        format!("{{\"z\": \"{p}\", \"a\": \"{q}\"}}"),
        format!(
            "{{\"name\": \"Set [1]\", \"puzzles\": [{{\"grid\": \"{p}\"}},\n{{\"grid\": \"{q}\", \"answer\": \"{t}\"}}]}}"
        ),
        format!(
            "[Puzzle]\n{}\n[State]\n{s}\n[Puzzle]\n{}",
            a.rows().join("\n"),
            b.rows().join("\n")
        ),
        format!("{}\n{}", a.rows().join("\n"), b.rows().join("\n")),
    ];
    for text in texts {
        assert_reads(&text, &[&a, &b]);
    }
}

#[test]
fn matrices_as_scripts_print_them() {
    let sample = Sample::classic(7);
    let zeros = |delimiter| {
        rows(&sample, |_, cells| {
            format!("[{}]", cells.join(delimiter).replace('.', "0"))
        })
    };
    let texts = [
        format!("[{}]", zeros(" ")),
        format!("array([{}])", zeros(", ").replace('\n', ",\n")),
        format!(
            "// Monday\nconst grid = [ // 9x9\n{}];",
            zeros(",").replace('\n', ",\n").replace('0', "None")
        ),
        format!("{:#?}", sample.rows()),
        format!("{:?}", sample.givens.values()),
        format!("{:#?}", sample.givens.values()),
        format!(
            "{{\"newboard\": {{\"grids\": [{{\"value\": [{}], \"solution\": {:?}}}]}}}}",
            zeros(","),
            sample.solution.values()
        ),
    ];
    for text in texts {
        assert_reads(&text, &[&sample]);
    }
}

#[test]
fn a_saved_game_gives_its_puzzle() {
    let sample = Sample::classic(8);
    let cell = |(given, value): (&u8, &u8)| format!("{value}|0|{}|", u8::from(*given == 0));
    let cells = String::from_iter(
        sample
            .givens
            .values()
            .iter()
            .zip(sample.solution.values())
            .map(cell),
    );
    let text = format!(
        "<opensudoku version=\"2\"><name>A & B</name><game data=\"version: 2&#10;{cells}\"/></opensudoku>"
    );
    assert_reads(&text, &[&sample]);
}

#[test]
fn pencil_marks_restrict_their_cells() {
    let sample = Sample::classic(9);
    let places = |marks: &str| {
        String::from_iter(('1'..='9').map(|c| if marks.contains(c) { c } else { '.' }))
    };
    let marks = |cell: &String| {
        if cell == "." {
            "279".to_owned()
        } else {
            cell.clone()
        }
    };
    let texts = [
        rows(&sample, |_, cells| {
            Vec::from_iter(cells.iter().map(|cell| {
                if cell == "." {
                    marks(cell)
                } else {
                    format!("u{cell}")
                }
            }))
            .join(" ")
        }),
        format!(
            ".-----.-----.\n{}'-----'-----'",
            rows(&sample, |_, cells| format!(
                "| {} |",
                bands(
                    &Vec::from_iter(cells.iter().map(|cell| format!("{:4}", marks(cell)))),
                    " ",
                    "| "
                )
            ))
        ),
        rows(&sample, |_, cells| {
            Vec::from_iter(cells.iter().map(|cell| places(&marks(cell)))).join(" ")
        }),
        rows(&sample, |_, cells| {
            String::from_iter(cells.iter().map(|cell| places(&marks(cell))))
        })
        .replace('\n', ""),
    ];
    for text in texts {
        let sudoku: Sudoku = text
            .parse()
            .unwrap_or_else(|error| panic!("{error} in\n{text}"));
        assert_eq!(sudoku.givens(), &sample.givens);
        for cell in sample.givens.cells() {
            assert_eq!(
                sudoku.candidates(cell),
                sample.givens.get(cell).is_none().then(|| vec![2, 7, 9])
            );
        }
    }
}

#[test]
fn empty_and_nearly_empty_grids() {
    let size_of = |text: &str| text.parse::<Sudoku>().map(|sudoku| sudoku.size());
    for size in [4, 6, 9, 16, 36, 64] {
        for blank in [".", "0"] {
            assert_eq!(size_of(&blank.repeat(size * size)), Ok(size));
            assert_eq!(size_of(&(blank.repeat(size) + "\n").repeat(size)), Ok(size));
        }
        let mut grid = Grid::blank(size).unwrap();
        assert_eq!(
            grid.to_string().parse(),
            Ok(Sudoku::new(grid.clone()).unwrap())
        );
        grid.set((0, 0), 1).and(grid.set((0, 1), 1)).unwrap();
        assert_eq!(
            grid.to_string().parse(),
            Ok(Sudoku::new(grid.clone()).unwrap())
        );
    }
    assert_eq!(size_of(&",,,,,,,,\n".repeat(9)), Ok(9));
}

#[test]
fn sixteen_small_puzzles_are_not_one_large_grid() {
    let samples = Vec::from_iter((0..16).map(|seed| Sample::new(2, 2, seed)));
    let text = String::from_iter(samples.iter().map(|sample| sample.line() + "\n"));
    assert_reads(&text, &Vec::from_iter(&samples));
}

#[test]
fn options_settle_what_is_unclear() {
    let with = |text: &str, boxes: &str, symbols: &str| {
        let mut options = ReadOptions::default();
        (options.boxes, options.symbols) = (boxes.parse().ok(), symbols.parse().ok());
        read_with(text, options).remove(0).unwrap()
    };
    let sample = Sample::new(2, 6, 1);
    assert!(
        read(&sample.line())[0]
            .as_ref()
            .is_err_and(|error| error.cause().contains("--box 2x6"))
    );
    assert_eq!(
        with(&sample.line(), "2x6", "").boxes(),
        BoxShape::new(2, 6).ok()
    );

    let sample = Sample::classic(10);
    let letter = |c: char| {
        c.to_digit(10)
            .map_or(c, |digit| char::from(b"WORKPLACE"[digit as usize - 1]))
    };
    for text in [sample.line(), sample.rows().join("\n")] {
        let text = String::from_iter(text.chars().map(letter));
        assert!(
            read(&text)[0]
                .as_ref()
                .is_err_and(|error| error.cause().contains("--symbols")),
            "{:?}",
            outline(&text)
        );
        assert_eq!(with(&text, "", "WORKPLACE").givens(), &sample.givens);
    }
}

#[test]
fn the_short_cut_for_plain_lines_agrees_with_the_long_way() {
    for seed in 0..50 {
        let line = Sample::classic(seed).line();
        for line in [line.replace('.', "0"), line.replace('9', "."), line] {
            assert_eq!(read(&line), read(&format!(" {line}")));
        }
    }
}

#[test]
fn quoted_mail_and_the_missing_values_of_r() {
    let sample = without_row(1, 4);
    let quoted = rows(&sample, |_, cells| format!("> {}", cells.join(" ")));
    assert_reads(&format!("> Try this:\n>\n{quoted}"), &[&sample]);
    let names = String::from_iter((1..=9).map(|column| format!(",\"V{column}\"")));
    let table = rows(&sample, |row, cells| {
        format!("\"{}\",{}", row + 1, cells.join(",").replace('.', "NA"))
    });
    assert_reads(&format!("\"\"{names}\n{table}"), &[&sample]);
}

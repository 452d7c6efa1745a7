//! The forms of other programs, each known by its signature.

use std::fmt::Write;

use whittle_core::{Uniqueness, Workbench};
use whittle_sudoku::{BoxShape, Grid, InputFormat, ReadOptions, Site, Sudoku, Variant};

use crate::sample::{Sample, digits, outline, read, read_with};

const HODOKU: &str = include_str!("../inputs/hodoku-deleted.txt");
const PLACED: &str = include_str!("../inputs/hodoku-placed.txt");
const PACKED: &str = include_str!("../inputs/sudokuwiki-packed.txt");
const SOLO: &str = include_str!("../inputs/solo-id.txt");
const SHORT: &str = include_str!("../inputs/killer-short.txt");
const JSUDOKU: &str = include_str!("../inputs/killer-jsudoku.txt");

const GIVENS: &str =
    "365..7.4...4..2.9.......87..7.....82.46...73.2..6...15..72......3..1......83.4...";

fn parse(text: &str) -> Sudoku {
    text.parse()
        .unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn the_same_puzzle_in_each_form() {
    for text in [
        HODOKU,
        PACKED,
        SOLO,
        include_str!("../inputs/minus-one.json"),
    ] {
        assert_eq!(outline(text), [GIVENS], "{text}");
    }
    assert_eq!(parse(SHORT), parse(JSUDOKU));
    assert_eq!(parse(&SHORT.replacen("E<", ">E", 1)), parse(JSUDOKU));
    assert_eq!(parse(SHORT).variants().len(), 27);
    assert_eq!(
        parse(SHORT).variants()[1].to_string(),
        "cage 24 r1c4 r1c5 r1c6"
    );
}

#[test]
fn positions_keep_their_placed_digits_and_pencil_marks() {
    assert_eq!(
        parse(HODOKU).candidates((0, 3)),
        Some(vec![2, 3, 4, 5, 6, 7])
    );
    assert_eq!(parse(PACKED).candidates((0, 3)), Some(vec![1, 8, 9]));
    assert_eq!(parse(&HODOKU.replace(":0000:x:", ":::")), parse(HODOKU));
    let placed = format!("3658972417841.2.9{}", &GIVENS[17..]);
    assert_eq!(outline(PLACED), [&*placed]);
    assert_eq!(outline(PLACED.split(':').nth(3).unwrap()), [placed]);

    // A given 3, a solved 6, the candidates 1 and 9, and cells without any marks.
    let newer = parse(&format!("S9B030f7n{}", "00".repeat(78)));
    assert_eq!(newer.givens().values()[..4], [3, 6, 0, 0]);
    assert_eq!(newer.candidates((0, 2)), Some(vec![1, 9]));
    assert_eq!(newer.candidates((0, 3)), None);
}

#[test]
fn a_link_to_sudokuwiki_has_the_rules_of_its_page() {
    let link = |page, board: &str| format!("https://www.sudokuwiki.org/{page}?bd={}", board.trim());
    assert_eq!(parse(&link("sudoku.htm", PACKED)), parse(PACKED));
    assert_eq!(parse(&link("sudoku.htm", GIVENS)), parse(GIVENS));
    let diagonal = parse(&link("SudokuX.aspx", GIVENS));
    assert_eq!(diagonal.variants(), [Variant::Diagonal]);
    for page in ["jigsaw.aspx", "SudokuXSolver.aspx"] {
        assert!(read(&link(page, GIVENS))[0].is_err());
    }
}

/// Solo makes only puzzles with one solution, which a misread rule or wall would spoil.
#[test]
fn game_ids_of_every_kind_are_unique() {
    for (id, boxes, variants) in [
        ("2x3:b3_1a5d4c2b6_6b5c2d5a1_6b", BoxShape::new(2, 3).ok(), 0),
        ("3x2:2a3_1c3b1_4l4_1b5c6_4a1", BoxShape::new(3, 2).ok(), 0),
        (
            "3x3x:b2d9c7a3c4_1a6_8g1e5_6b3_7_9b2_4e7g3_8a1_3c2a5c5d9b",
            BoxShape::new(3, 3).ok(),
            1,
        ),
        (
            "2x2k:p,aaa__baa__a__a__,3a8a4_6c9_6c4a",
            BoxShape::new(2, 2).ok(),
            7,
        ),
        ("5j:b4a2_1_2k4_3_3a1b,c___c_cda_a___a___ac_", None, 1),
        ("6jx:a2e4e6a5d3a1e3e6a,_caa_baa_aaa_abbbac_caace", None, 2),
        (
            "6jk:zj,adaa__b_a_a_cadbdd____baab,aaa_a____________a__aaaaaaa___a___aaaaaaa,14a7a7a6a11a4b7_7_6a9_4c11b6a9a11_7e",
            None,
            17,
        ),
    ] {
        let sudoku = parse(id);
        assert_eq!((sudoku.boxes(), sudoku.variants().len()), (boxes, variants));
        let verdict = Workbench::default().check(&sudoku);
        assert!(matches!(verdict, Ok(Uniqueness::Unique(_))), "{id}");
        let escaped = id.replace(':', "%3A").replace(',', "%2C");
        assert_eq!(
            parse(&format!("https://example.org/solo.html#{escaped}")),
            sudoku
        );
    }
}

#[test]
fn a_signature_is_found_among_other_things() {
    for text in [HODOKU, PLACED, PACKED, SOLO, SHORT, JSUDOKU].map(str::trim) {
        for wrapped in [
            format!("  {text}  # a remark"),
            format!("17\t{text}\thard"),
            format!("id,puzzle\n17,\"{text}\""),
            format!("{{\"puzzle\": \"{text}\"}}"),
            format!("[\"{text}\"]"),
        ] {
            assert_eq!(parse(&wrapped), parse(text), "{wrapped}");
        }
    }
    for label in ["9x9:", "3x3:", "1:2024:3:"] {
        for blank in [".", "0", "_", "x"] {
            let line = format!("{label}{}", GIVENS.replace('.', blank));
            assert_eq!(outline(&line), [GIVENS], "{line}");
        }
    }
}

#[test]
fn minus_one_is_a_blank_in_rows_too() {
    for sample in [
        Sample::new(2, 2, 1),
        Sample::classic(1),
        Sample::new(4, 4, 1),
    ] {
        let cell = |&value: &u8| if value == 0 { -1 } else { i32::from(value) }.to_string();
        for space in [" ", ",", "\t"] {
            let row = |row: &[u8]| Vec::from_iter(row.iter().map(cell)).join(space) + "\n";
            let text = String::from_iter(sample.givens.rows().map(row));
            assert_eq!(outline(&text), [sample.line()], "{text}");
        }
    }
    assert_eq!(outline("-1 2-\n-- --\n3- --\n-- -1"), [".12.....3......1"]);
}

#[test]
fn a_form_that_cannot_be_read_is_named() {
    let cases = [
        HODOKU.replace("814", "84"),
        HODOKU.replace("365", "36"),
        PACKED.replacen("09", "0v", 1),
        format!("X9B{}", "00".repeat(81)),
        format!("S9B{}", "00".repeat(80)),
        SOLO.replace("4c\n", "4d\n"),
        "3x3de#123456789012345".into(),
        "2x2k:p,aaa__baa__a__a_,3a8a4_6c9_6c4a".into(),
        "99x99:a1b".into(),
        SHORT.replacen('E', "<", 1),
        SHORT.replacen('E', ">", 1),
        SHORT.replacen('E', "z", 1),
        SHORT.replacen('E', "", 1),
        JSUDOKU.replace("::k", ":w:k"),
        JSUDOKU.replacen("3584", "3840", 1),
        "https://sudokupad.app/abcdef1234".into(),
        "https://app.crackingthecryptic.com/sudoku/AbCdEf1234".into(),
        "https://sudokupad.app/sclN4IgxgpgNlDOCWAvCIBcBGADAJgCwBpx4BzCGAA".into(),
        "https://f-puzzles.com/?id=y2abcdef".into(),
        "https://swaroopg92.github.io/penpa-edit/#m=solve&p=abc".into(),
    ];
    let mut report = String::new();
    for case in cases {
        let around = SOLO.trim();
        let found = outline(&format!("{around}\n{}\n{around}", case.trim()));
        assert!(found.len() == 3 && found[0] == GIVENS && found[2] == GIVENS);
        writeln!(report, "{}", found[1]).unwrap();
    }
    insta::assert_snapshot!(report);
    let source = "https://sudokupad.app/abcdef1234";
    for text in [
        format!("From {source}\n{GIVENS}"),
        format!("{source},{GIVENS}"),
        format!("{{\"data\": \"{GIVENS}\", \"source\": \"{source}\"}}"),
    ] {
        assert_eq!(outline(&text), [GIVENS], "{text}");
    }
}

#[test]
fn a_named_format_admits_only_its_own_puzzles() {
    let sample = Sample::classic(1);
    let texts = [
        (InputFormat::Line, sample.line()),
        (InputFormat::Grid, sample.rows().join("\n")),
        (InputFormat::Json, format!("[\"{}\"]", sample.line())),
        (
            InputFormat::OpenSudoku,
            include_str!("../inputs/opensudoku-cells-data.xml").into(),
        ),
        (InputFormat::Whittle, "whittle-sudoku 1\nsize 4".into()),
        (InputFormat::Hodoku, HODOKU.into()),
        (InputFormat::SudokuWiki, PACKED.into()),
        (InputFormat::Solo, SOLO.into()),
        (InputFormat::Killer, SHORT.into()),
        (
            InputFormat::FPuzzles,
            parse(SHORT).to_link(Site::FPuzzles, None).unwrap(),
        ),
        (
            InputFormat::PuzzLink,
            "https://puzz.link/p?sudoku/4/4/1k2h3k4".into(),
        ),
    ];
    assert!(texts.iter().map(|text| &text.0).eq(InputFormat::ALL));
    for (format, text) in &texts {
        assert_eq!(format.name().parse(), Ok(*format));
        for wanted in InputFormat::ALL {
            let mut options = ReadOptions::default();
            options.format = Some(*wanted);
            let found = read_with(text, options);
            match wanted == format {
                true => assert_eq!(found, [Ok(parse(text))]),
                false => assert!(!found.is_empty() && found.iter().all(Result::is_err)),
            }
        }
    }
}

#[test]
fn whittle_s_own_json_holds_values_whatever_the_symbols() {
    let text = include_str!("../inputs/symbols-4321.json");
    for (symbols, line) in [("4321", "...2........3..4"), ("WORD", "...R........O..W")] {
        let mut options = ReadOptions::default();
        options.symbols = symbols.parse().ok();
        let sudoku = read_with(text, options).remove(0).unwrap();
        assert_eq!(digits(sudoku.givens().values()), "...3........2..1");
        assert_eq!(sudoku.line(sudoku.givens()), line);
    }
}

#[test]
fn whittle_s_own_text_reads_back_whatever_the_symbols() {
    let mut rng = whittle_core::Rng::new(1);
    for symbols in ["0x2é", "X0ab", "xX01", "%@$&", "endx", "ABCD", "0-3"].repeat(100) {
        // Rows of one symbol look most like blanks or frames.
        let mut row = || match rng.below(2) {
            0 => [rng.below(5) as u8; 4],
            _ => [(); 4].map(|()| rng.below(5) as u8),
        };
        let givens = Grid::from_rows([row(), row(), row(), row()]).unwrap();
        let builder = Sudoku::builder(givens).symbols(symbols.parse().unwrap());
        let sudoku = builder.build().unwrap();
        let text = sudoku.to_string();
        assert!(
            text.parse::<Sudoku>().is_ok_and(|it| it == sudoku),
            "{text}"
        );
    }
}

#[test]
fn a_line_that_starts_with_percent_is_a_row_only_if_the_grid_needs_it() {
    let parse = |body: &str| format!("whittle-sudoku 1\n{body}").parse::<Sudoku>();
    let values = |first| Grid::from_rows([first, [0, 0, 1, 0], [0, 4, 0, 0], [0; 4]]).unwrap();
    let rest = ". . % .\n. 3 . .\n. . . .";
    let comments = ["% 1 2 3", "% 1 2", "%", "%%%%", "% by hand"];
    for comment in comments {
        for rows in [
            format!("{comment}\n1 . . 2\n{rest}"),
            format!("1 . . 2\n{comment}\n{rest}"),
        ] {
            let sudoku = parse(&format!("symbols %123\ngrid\n{rows}")).unwrap();
            assert_eq!(sudoku.givens(), &values([2, 0, 0, 3]), "{rows}");
        }
    }
    for row in [
        "% . . 2",
        "  %  . .\t2",
        "%..2",
        "% x x 2",
        "% by hand\n% . . 2",
        "%%%%\n% . . 2",
        "%\n% . . 2",
        "%%%%\n% . . 2\n=======",
    ] {
        let grid = format!("grid\n{row}\n{rest}");
        for body in [
            format!("symbols %123\n{grid}"),
            format!("{grid}\nsymbols %123"),
        ] {
            assert_eq!(
                parse(&body).unwrap().givens(),
                &values([1, 0, 0, 3]),
                "{body}"
            );
        }
    }
    assert!(parse("symbols %abc\ngrid\nb.c%\n..ba\n% a b c\nab.c\n%c..").is_err());
    assert!(parse("symbols %abc\ngrid\nb.c%\n..ba\nab.c\n% c . .").is_ok());
    assert!(parse("grid\n% . . 2\n. . 1 .\n. 3 . .\n. . . .").is_err());
}

#[test]
fn a_short_link_beside_cells_is_their_source() {
    let sample = Sample::classic(1);
    let (line, rows) = (sample.line(), sample.rows().join("\n"));
    let link = "https://sudokupad.app/abcdef1234";
    for cells in [&line, &rows] {
        for (text, count) in [
            (format!("{link}\n{cells}"), 1),
            (format!("{cells}\n{link}"), 1),
            (format!("{cells}\n{link}\n{cells}"), 2),
            (format!("{link}\n\n{cells}\n\n{link}\n{cells}"), 2),
        ] {
            assert_eq!(outline(&text), vec![line.clone(); count], "{text}");
        }
    }
    let solo = SOLO.trim();
    for (text, expected) in [
        (link.into(), vec![false]),
        (format!("{link}\n").repeat(250), vec![false; 250]),
        (format!("{link}\n{solo}\n{link}"), vec![false, true, false]),
        (format!("id,puzzle\n1,{link}\n2,{line}"), vec![false, true]),
    ] {
        let found = outline(&text);
        let is_read = found.iter().map(|found| !found.contains("server"));
        assert_eq!(Vec::from_iter(is_read), expected, "{text}");
    }
}

#[test]
fn a_rule_or_a_second_puzzle_beside_a_form_is_refused() {
    let other = Sample::classic(1);
    let link = parse(GIVENS).to_link(Site::SudokuPad, None).unwrap();
    let short = parse(GIVENS).to_link(Site::PuzzLink, None).unwrap();
    let second = parse(&other.line()).to_link(Site::FPuzzles, None).unwrap();
    for form in [&*link, &*short, PACKED, SOLO, SHORT, JSUDOKU, HODOKU].map(str::trim) {
        for beside in ["anti-king", &*other.line(), &*second] {
            for text in [
                format!("{form} {beside}"),
                format!("{beside}\t{form}"),
                format!("\"{form}\",{beside}"),
                format!("[\"{form} {beside}\"]"),
            ] {
                assert!(matches!(read(&text)[..], [Err(_)]), "{text}");
            }
        }
        let solved = format!("{form}\t{}", digits(other.solution.values()));
        assert_eq!(parse(&solved), parse(form));
    }
    for text in [format!("{link},{second}"), format!("anti-king,{SOLO}")] {
        assert!(matches!(read(&text)[..], [Err(_)]), "{text}");
    }
    assert_eq!(parse(&format!("{GIVENS},{link}")), parse(GIVENS));
    let diagonal = "3x3x:b2d9c7a3c4_1a6_8g1e5_6b3_7_9b2_4e7g3_8a1_3c2a5c5d9b";
    assert_eq!(parse(&format!("{diagonal} diagonal")), parse(diagonal));
}

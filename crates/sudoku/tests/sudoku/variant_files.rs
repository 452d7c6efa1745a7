//! The versioned text form and the builder.

use std::fmt::Write;

use whittle_sudoku::{Builder, Grid, MAX_VARIANTS, ReadOptions, Sudoku, SudokuError, Variant};

use crate::sample::{Sample, outline, read, read_with};

fn everything() -> Sudoku {
    Sudoku::builder(Sample::new(2, 2, 1).givens)
        .title("Ann’s #1: <b>")
        .symbols("WORD".parse().unwrap())
        .diagonal()
        .windoku()
        .anti_knight()
        .anti_king()
        .non_consecutive()
        .all_dots()
        .regions(*b"AAABCABBCCDBCDDD")
        .cage(7, [(0, 0), (0, 1)])
        .cage(None, [(3, 0), (2, 2)])
        .thermometer([(1, 0), (2, 1), (2, 2)])
        .arrow((3, 3), [(2, 3), (1, 3)])
        .white_dot((0, 2), (0, 3))
        .black_dot((1, 1), (2, 1))
        .even((3, 1))
        .odd((3, 2))
        .candidates((1, 2), [1, 4])
        .build()
        .unwrap()
}

#[test]
fn every_variant_is_printed_and_read_back() {
    let sudoku = everything();
    insta::assert_snapshot!(sudoku);
    assert_eq!(
        read(&sudoku.to_string().repeat(2)),
        [Ok(sudoku.clone()), Ok(sudoku.clone())]
    );
    assert_eq!(Builder::from(sudoku.clone()).build(), Ok(sudoku));
}

#[test]
fn jigsaws_of_any_size_read_back() {
    for size in [5, 7, 11, 16] {
        let labels = (0..size * size).map(|index| ((index + 1) / size % size) as u8);
        let mut givens = Grid::blank(size).unwrap();
        givens.set((1, 2), size as u8).unwrap();
        let sudoku = Sudoku::builder(givens).regions(labels).build().unwrap();
        assert_eq!(sudoku.to_string().parse(), Ok(sudoku));
    }
}

#[test]
fn statements_are_written_freely() {
    let text = "Whittle-Sudoku 1  # by hand\n\n# no givens\nRegions: AAAB/CABB/CCDB/CDDD\ncage 7 = R1C1, R1C2\neven r1c1 r2c2";
    let builder = Sudoku::builder(Grid::blank(4).unwrap()).regions(*b"1112312233423444");
    assert_eq!(
        text.parse(),
        Ok(builder
            .cage(7, [(0, 0), (0, 1)])
            .even((0, 0))
            .even((1, 1))
            .build()
            .unwrap())
    );
}

#[test]
fn variants_in_the_options_join_those_of_every_form() {
    let line = Sample::classic(1).line();
    let mut options = ReadOptions::default();
    options.variants = vec![Variant::Diagonal];
    let found = read_with(
        &format!("{line}\n[\"{line}\"]\nwhittle-sudoku 1\nwindoku\ngrid {line}"),
        options,
    );
    let variants = Vec::from_iter(found.iter().map(|found| found.as_ref().unwrap().variants()));
    assert_eq!(
        variants,
        [
            &[Variant::Diagonal][..],
            &[Variant::Diagonal],
            &[Variant::Diagonal, Variant::Windoku]
        ]
    );
}

#[test]
fn a_bad_record_is_one_error() {
    let cases = [
        "size 9\ndiagonl",
        "size 9\ndiagonal 2",
        "size 9\ncage ten r1c1",
        "size 9\ncage 99999999999 r1c1",
        "size 9\ncage 10",
        "size 9\ncage 10 r1c1 r1c1",
        "size 9\ncage 10 r1c1 r1c10",
        "size 9\ncage 10 r1c1 r0c1",
        "size 9\nthermometer r1c1 r1c3",
        "size 9\narrow r1c1",
        "size 9\nwhite-dot r1c1 r2c2",
        "size 9\nblack-dot r1c1 r1c2 r1c3",
        "size 9\ncandidates r1c1 1 x",
        "size 6\nwindoku",
        "size 7",
        "size 1000000000",
        "size 9\nbox 2x3",
        "size 9\nsymbols A-D",
        "regions AAAA BBBB CCCC DDDA",
        "size 4\nregions AAAA BBBB",
        "diagonal",
        "size 9\ngrid 1... ..3. .4.. ...2",
        "grid\n1...\n..3.\n.4..\n...2\nantiknight",
        "grid\n1...\n..3.\n.4..\n...2\nkage 3 1 1 1 2",
        "grid\n1...\n..3.\n...2",
        "grid 1... ..3. .4.. ...2\ngrid 1... ..3. .4.. ...2",
    ];
    let mut report = String::new();
    for case in cases {
        let found = outline(&format!(
            "whittle-sudoku 1\n{case}\nwhittle-sudoku 1\nsize 4"
        ));
        assert_eq!(found[1..], [".".repeat(16)], "{case}");
        writeln!(report, "{case:?}\n    {}", found[0]).unwrap();
    }
    writeln!(report, "{}", outline("whittle-sudoku 2\nsize 4").concat()).unwrap();
    insta::assert_snapshot!(report);
}

#[test]
fn variants_are_limited() {
    let builder =
        Sudoku::builder(Grid::blank(4).unwrap()).variants(vec![Variant::Diagonal; MAX_VARIANTS]);
    assert_eq!(
        builder.clone().build().unwrap().variants(),
        [Variant::Diagonal]
    );
    assert_eq!(
        builder.diagonal().build(),
        Err(SudokuError::TooManyVariants)
    );
}

#[test]
fn grids_print_with_their_boxes() {
    let tall = Sample::new(3, 2, 1);
    let tall = Sudoku::builder(tall.givens)
        .boxes(tall.boxes)
        .build()
        .unwrap();
    insta::assert_snapshot!(format!(
        "{}\n{tall}\n{}",
        Sample::classic(1).givens,
        Sample::new(3, 4, 1).givens
    ));
}

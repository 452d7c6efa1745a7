//! puzz.link addresses. The player reads each of these as the same puzzle, and writes it the same.

use whittle_core::{Grid, Options};
use whittle_kit::{Kind, Puzzle, Settings};
use whittle_puzzles::{Hitori, Kakuro, Nonogram, ReadError, Slitherlink, StarBattle};

fn read<P: Puzzle>(query: &str) -> Result<String, String> {
    let link = format!("https://puzz.link/p?{query}");
    let record = Kind::of::<P>().read(link, &Settings::new()).next().unwrap();
    Ok(record.map_err(|report| report.cause)?.puzzle.text())
}

fn write<P: Puzzle + std::str::FromStr<Err = ReadError>>(text: &str) -> Result<String, String> {
    let link = text
        .parse::<P>()
        .unwrap()
        .link(&Options::default(), &mut Vec::new());
    let link = link.map_err(|cause| cause.to_string())?;
    Ok(link
        .strip_prefix("https://puzz.link/p?")
        .unwrap()
        .to_owned())
}

fn same<P: Puzzle + std::str::FromStr<Err = ReadError>>(text: &str, query: &str) {
    assert_eq!(write::<P>(text).as_deref(), Ok(query));
    assert_eq!(read::<P>(query), Ok(text.parse::<P>().unwrap().text()));
}

#[test]
fn each_puzzle_has_its_link() {
    same::<Slitherlink>("2 4\n3 2 - 1\n- - - 0", "slither/4/2/37bga");
    same::<Hitori>("2 2\n1 10\n35 36", "hitori/2/2/1az-10");
    same::<Hitori>("1 2\n999 0", "hitori/2/1/-rr0");
    assert!(read::<Hitori>("hitori/2/1/-rs0").is_err());
    let beyond = Hitori::new(Grid::from_fn(1, 1, |_, _| 1000));
    assert!(beyond.link(&Options::default(), &mut Vec::new()).is_err());
    same::<StarBattle>("2 3 1\n1 1 2\n3 3 2", "starbattle/3/2/1/ao");
    same::<Nonogram>("rows\n1 1\n2\ncolumns\n2\n1\n1", "nonogram/3/2/211112g");
    same::<Kakuro>(
        "3 4\n- 3, 24, -\n,4 0 0 5,\n,45 0 0 0",
        "kakuro/3/2/l5-m3E4Z",
    );
}

#[test]
fn a_clue_that_says_nothing_is_read_as_such() {
    assert_eq!(read::<Slitherlink>("slither/2/1/.3").unwrap(), "1 2\n- 3\n");
    assert_eq!(
        read::<Hitori>("hitori/2/2/1.@2").unwrap(),
        "2 2\n1 4\n4 2\n"
    );
}

#[test]
fn what_a_link_cannot_hold_is_refused() {
    let refusals = [
        (write::<Kakuro>("2 2\n- 3,\n,3 3"), "given digits"),
        (
            write::<Kakuro>("1 2\n0 0"),
            "white squares in the first row or column",
        ),
        (
            write::<StarBattle>("1 3 1\na b a"),
            "a region that is in several pieces",
        ),
        (
            write::<StarBattle>("1 2 1\na #"),
            "cells that are in no region",
        ),
        (
            write::<Nonogram>("rows\n1 1\ncolumns\n1\n1"),
            "more blocks than fit in their line",
        ),
    ];
    for (link, what) in refusals {
        assert_eq!(link, Err(format!("a link cannot hold {what}")));
    }
    let variant = read::<Slitherlink>("slither/f/2/1/.3").unwrap_err();
    assert_eq!(variant, "the variant 'f' of slither is not implemented");
}

#[test]
fn a_link_has_no_longer_block_than_a_text_may() {
    let longest = "rows\n255\ncolumns\n1";
    same::<Nonogram>(longest, "nonogram/1/1/1-ff");
    let refusal = read::<Nonogram>("nonogram/1/1/1+100").unwrap_err();
    assert_eq!(refusal, "256 is not a block's length, a number up to 255");
    let long = Nonogram::new(vec![vec![256]], vec![vec![1]]);
    let refusal = long.link(&Options::default(), &mut Vec::new()).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "a link cannot hold a block longer than 255"
    );
}

//! Reasons and hints speak each puzzle's own words.

use std::str::FromStr;

use whittle_core::{Ending, Problem, Why, Workbench};
use whittle_puzzles::{Hitori, Kakuro, Nonogram, ReadError, Slitherlink, StarBattle};

fn blamed<P: Problem + FromStr<Err = ReadError>>(text: &str) -> Vec<String> {
    match Workbench::default()
        .why(&text.parse::<P>().unwrap())
        .unwrap()
    {
        Why::Contradiction(contradiction) => contradiction.clues,
        _ => panic!("no contradiction in\n{text}"),
    }
}

fn hints<P: Problem + FromStr<Err = ReadError>>(text: &str) -> String {
    let puzzle: P = text.parse().unwrap();
    let mut bench = Workbench::default();
    let mut hints = bench.hints(&puzzle).unwrap();
    let steps = hints.by_ref().map(|hint| format!("{hint}\n")).collect();
    assert_eq!(hints.end(), Some(Ending::Solved));
    steps
}

#[test]
fn why_names_the_clues_that_clash() {
    assert_eq!(
        blamed::<Nonogram>("rows\n2\n1\ncolumns\n0\n1"),
        ["row 1 (2)", "column 1 (0)"]
    );
    assert_eq!(
        blamed::<Slitherlink>("2 3\n3 0 -\n- - -"),
        ["the 3 at r1c1", "the 0 at r1c2"]
    );
    assert_eq!(
        blamed::<Hitori>("2 4\n1 1 1 1\n2 3 4 5"),
        ["the repeated 1 in row 1"]
    );
    assert_eq!(
        blamed::<Kakuro>("3 3\n- 17, -\n,3 0 0\n- 0 0"),
        ["the 3 across from r2c1", "the 17 down from r1c2"]
    );
    assert_eq!(
        blamed::<StarBattle>("4 4 1\na b b b\nb b b b\nb b b b\nb b b b").len(),
        1
    );
}

#[test]
fn hints_walk_to_the_solution() {
    let walks = [
        hints::<Nonogram>("rows\n3\n1\ncolumns\n1\n2\n1"),
        hints::<Slitherlink>("2 2\n3 3\n1 -"),
        hints::<Kakuro>("3 3\n- 3, 4,\n,4 0 0\n,3 0 0"),
        hints::<StarBattle>("4 4 1\na a b b\nc c b b\nc c d d\nc d d d"),
        hints::<Hitori>("2 2\n1 1\n1 2"),
    ];
    insta::assert_snapshot!(walks.join("\n"));
}

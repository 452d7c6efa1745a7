//! Each model has exactly the solutions that its checker accepts, on random tiny boards.

use std::collections::BTreeSet;

use whittle_kit::prelude::*;
use whittle_puzzles::genres::*;

use crate::checkers;
use crate::plain::{Cell, Marks, Sheet, cell};

type Size = (usize, usize);

/// Every way to give the places values below `base`, with the zeros left out.
fn assignments<P: Ord + Copy>(places: &[P], base: i64) -> Vec<Vec<(P, i64)>> {
    let assignment = |code: i64| {
        let values = (0..).map(|place| code / base.pow(place) % base);
        let pairs = places.iter().copied().zip(values);
        pairs.filter(|pair| pair.1 != 0).collect()
    };
    (0..base.pow(places.len() as u32)).map(assignment).collect()
}

fn in_cells((height, width): Size, base: i64) -> Vec<Marks> {
    let cells = Vec::from_iter(Board::new(height, width).cells().positions().map(cell));
    let marks = |cells| Marks {
        cells: FromIterator::from_iter(cells),
        ..Marks::default()
    };
    assignments(&cells, base).into_iter().map(marks).collect()
}

fn pairs((height, width): Size) -> Vec<(Cell, Cell)> {
    let pairs = Board::new(height, width).cells().adjacent_pairs();
    pairs.map(|(a, b)| (cell(a), cell(b))).collect()
}

fn on_edges(size: Size, base: i64) -> Vec<Marks> {
    let marks = |edges| Marks {
        edges: FromIterator::from_iter(edges),
        ..Marks::default()
    };
    let all = assignments(&pairs(size), base);
    all.into_iter().map(marks).collect()
}

/// Every set of edges with an even number at each cell: the outline of some set of faces.
fn closed_lines(size @ (height, width): Size) -> Vec<Marks> {
    let outline = |faces: Marks| {
        let is_in = |face| faces.cells.contains_key(&face);
        let parts = |&(a, b): &(Cell, Cell)| is_in(a) != is_in((b.0 - 1, b.1 - 1));
        let edges = pairs(size).into_iter().filter(parts);
        Marks {
            edges: edges.map(|edge| (edge, 1)).collect(),
            ..Marks::default()
        }
    };
    let faces = in_cells((height - 1, width - 1), 2);
    faces.into_iter().map(outline).collect()
}

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len() as u64) as usize].clone()
}

/// Random rooms and grey cells if the genre has them, and up to `most` of the clues anywhere.
fn random_board<G: Genre>((height, width): Size, clues: &str, most: u64, rng: &mut Rng) -> Board {
    let (mut board, layers) = (Board::new(height, width), G::layers());
    let has = |other: Layer| layers.iter().any(|layer| layer.name() == other.name());
    if has(Layer::rooms()) {
        let odds = 3 + rng.below(6);
        let borders = Edges::from_fn(height, width, |_, _| rng.below(10) < odds);
        board.set_rooms(Rooms::from_borders(&borders));
    }
    for cell in board.cells().positions().filter(|_| has(Layer::tint())) {
        board.set_tinted(cell, rng.below(2) == 0);
    }
    let clues: Vec<Clue> = clues
        .split_whitespace()
        .map(|c| c.parse().unwrap())
        .collect();
    for _ in 0..rng.below(most + 1) {
        let clue = pick(rng, &clues);
        let layer = layers.iter().rfind(|layer| layer.code().holds(&clue));
        let spot = pick(rng, &layer.unwrap().spots(&board));
        // A border between two rooms is there already.
        if !matches!(spot, Spot::Edge(a, b) if board.rooms().borders()[(a, b)]) {
            board.put(spot, clue);
        }
    }
    board
}

/// Tries boards until enough of them have had a solution.
fn compare<G: Genre>(
    attempts: &[Marks],
    check: fn(&Sheet) -> bool,
    mut board: impl FnMut(&mut Rng) -> Board,
) {
    let (mut rng, mut solved, mut unsolved) = (Rng::new(1), 0, 0);
    let has_cells = attempts.iter().any(|marks| !marks.cells.is_empty());
    let has_edges = attempts.iter().any(|marks| !marks.edges.is_empty());
    for _ in 0..3000 {
        let Ok(puzzle) = Pencil::<G>::new(board(&mut rng)) else {
            continue;
        };
        let mut model = Model::new();
        let unknowns = puzzle.build(&mut model);
        let search = pick(&mut rng, &[Search::Dfs, Search::Learn]);
        let mut solver = model
            .compile_with(Options::default().search(search))
            .unwrap();
        let mut found = Vec::new();
        for solution in solver.solutions() {
            let filling = puzzle.read(&unknowns, &solution.unwrap());
            found.push(Marks::of(&filling, has_cells, has_edges));
        }
        // Most random boards have no solution, and a few of those are enough.
        let tally = if found.is_empty() {
            &mut unsolved
        } else {
            &mut solved
        };
        *tally += 1;
        if *tally <= if found.is_empty() { 4 } else { 8 } {
            let board = puzzle.board();
            let expected = attempts
                .iter()
                .filter(|marks| check(&Sheet { board, marks }));
            found.sort();
            assert!(
                found.iter().eq(BTreeSet::from_iter(expected)),
                "{puzzle}gives {found:?}"
            );
            crate::forms::round_trip(&puzzle);
        }
        if solved >= 8 && unsolved >= 4 {
            return;
        }
    }
    panic!("{solved} boards had a solution, and {unsolved} had none");
}

macro_rules! genres {
    ($($name:ident $genre:ident $size:expr, $attempts:expr, $clues:expr, $most:expr;)*) => {$(
        #[test]
        fn $name() {
            let board = |rng: &mut Rng| random_board::<$genre>($size, $clues, $most, rng);
            compare::<$genre>(&$attempts($size), checkers::$name, board);
        }
    )*};
}

fn shadings(size: Size) -> Vec<Marks> {
    in_cells(size, 2)
}

fn lines(size: Size) -> Vec<Marks> {
    on_edges(size, 2)
}

/// Closed lines, with any shading of the cells that they leave out.
fn lines_and_shadings(size @ (height, width): Size) -> Vec<Marks> {
    let (mut all, board) = (Vec::new(), &Board::new(height, width));
    for marks in closed_lines(size).iter().filter(|m| !m.edges.is_empty()) {
        let sheet = Sheet { board, marks };
        for cells in assignments(&sheet.those(|c| sheet.ways(c).is_empty()), 2) {
            let (cells, edges) = (cells.into_iter().collect(), marks.edges.clone());
            all.push(Marks { cells, edges });
        }
    }
    all
}

/// The size of each cell's piece, for every set of borders.
fn sizes(size @ (height, width): Size) -> Vec<Marks> {
    let board = &Board::new(height, width);
    let numbered = |marks: &Marks| {
        let sheet = Sheet { board, marks };
        let pieces = sheet.pieces(&sheet.all(), |a, b| sheet.edge(a, b) == 0);
        let cells = pieces
            .iter()
            .flat_map(|p| p.iter().map(|&c| (c, p.len() as i64)));
        Marks {
            cells: cells.collect(),
            ..Marks::default()
        }
    };
    Vec::from_iter(lines(size).iter().map(numbered).collect::<BTreeSet<_>>())
}

genres! {
    masyu Masyu (4, 4), closed_lines, "o o *", 3;
    yajilin Yajilin (3, 4), lines_and_shadings, "? ^0 v1 <1 >0 >1 <2 v?", 3;
    country_road CountryRoad (4, 4), closed_lines, "1 2 3 4 ?", 2;
    firefly Firefly (3, 3), lines, "? ^0 v1 <1 >2 ^? v? <? >? >3", 3;
    hashi Hashi (2, 3), |size| on_edges(size, 3), "1 2 3 4 ? ?", 6;
    nurikabe Nurikabe (3, 3), shadings, "1 2 3 4 ?", 3;
    heyawake Heyawake (3, 3), shadings, "0 1 2 ? |", 3;
    lits Lits (3, 4), shadings, "", 0;
    tapa Tapa (3, 3), shadings, "0 1 2 3 5 8 ? 1,1 2,1 ?,? 3,? 1,1,1", 2;
    kurodoko Kurodoko (3, 3), shadings, "1 2 3 4 5 ?", 3;
    norinori Norinori (3, 3), shadings, "", 0;
    nurimisaki Nurimisaki (3, 3), shadings, "2 3 ? ?", 4;
    nurimaze Nurimaze (3, 3), shadings, "S G S G o △", 4;
    fillomino Fillomino (3, 3), sizes, "1 2 3 4 7 ? |", 5;
    shikaku Shikaku (3, 3), lines, "1 2 3 4 6 ? ? ?", 5;
    galaxies Galaxies (3, 3), lines, "o *", 4;
    sashigane Sashigane (2, 4), lines, "o ? 3 4 5 ^ v < >", 2;
    double_choco DoubleChoco (2, 4), lines, "1 2 4 ?", 2;
    akari Akari (3, 3), shadings, "# # 0 1 2 3", 3;
    shakashaka Shakashaka (2, 3), |size| in_cells(size, 5), "# # 0 1 2", 3;
}

#[test]
fn numberlink() {
    compare::<Numberlink>(&lines((3, 3)), checkers::numberlink, |rng| {
        let mut board = Board::new(3, 3);
        let mut cells: Vec<_> = board.cells().positions().collect();
        rng.shuffle(&mut cells);
        for (end, &cell) in (0..2 + 2 * rng.below(3) as u32).zip(&cells) {
            board.put(cell, 1 + end / 2);
        }
        if rng.below(2) == 0 {
            board.set_flag("fill");
        }
        board
    });
}

/// The boards that brute force can do have no room for bends within bends.
#[test]
fn pulling_a_numberlink_taut_loses_no_solution() {
    let (mut rng, mut solvable) = (Rng::new(3), 0);
    for (height, width) in [(5, 5), (4, 6), (6, 4)].repeat(30) {
        let mut board = Board::new(height, width);
        let mut cells: Vec<_> = board.cells().positions().collect();
        rng.shuffle(&mut cells);
        let (mut pairs, node) = (Vec::new(), |(row, column)| row * width + column);
        for (number, ends) in (1..=3u32).zip(cells.chunks(2)) {
            ends.iter().for_each(|&end| board.put(end, number));
            pairs.push((node(ends[0]), node(ends[1])));
        }
        let mut plain = Model::new();
        let (labels, line) = (plain.grid(height, width, 0..=3), plain.edges(height, width));
        plain.require(disjoint_paths(&line.graph(), &labels, &line, pairs));
        let count = plain.count().unwrap();
        let puzzle = Pencil::<Numberlink>::new(board).unwrap();
        assert_eq!(
            Workbench::default().count(&puzzle).unwrap(),
            Count::Exact(count)
        );
        solvable += usize::from(count > 0);
    }
    assert!(solvable >= 20, "{solvable}");
}

/// No slanted rectangle but the smallest fits on the boards that brute force can do.
#[test]
fn shakashaka_has_long_slanted_rectangles() {
    let puzzle: Pencil<Shakashaka> = "3 3\n- - #\n- - -\n# - -".parse().unwrap();
    let Ok(Uniqueness::Unique(filling)) = Workbench::default().check(&puzzle) else {
        panic!("only a slanted rectangle fits");
    };
    assert_eq!(filling.cells().cells(), [1, 2, 0, 3, 0, 2, 0, 3, 4]);
}

/// What a crowded room's clue says beyond its number loses no solution.
#[test]
fn a_crowded_heyawake_room_keeps_its_solutions() {
    for (rooms, most) in [
        ("aaaaa/aaaaa/aaaaa/aaaaa", 7),
        ("aaaaa/aaaab/aaaab/aaaab/bbbbb", 6),
    ] {
        let labels = Grid::from_rows(rooms.split('/').map(str::chars)).unwrap();
        let mut board = Board::new(labels.height(), labels.width());
        board.set_rooms(Rooms::from_labels(&labels));
        for number in 6..=most {
            let mut model = Model::new();
            let plain = Pencil::<Heyawake>::new(board.clone()).unwrap();
            let unknowns = plain.build(&mut model);
            let solutions = model
                .solutions()
                .unwrap()
                .map(|s| plain.read(&unknowns, &s));
            let shaded = |filling: &Filling| {
                filling
                    .cells()
                    .select(&board.rooms()[0])
                    .iter()
                    .sum::<i64>()
            };
            let expected = solutions
                .filter(|filling| shaded(filling) == number)
                .count();
            let mut crowded = board.clone();
            crowded.put(board.room_spot((0, 0)), number as u32);
            let found = Workbench::default().count(&Pencil::<Heyawake>::new(crowded).unwrap());
            assert!(expected > 0);
            assert_eq!(found, Ok(Count::Exact(expected as u128)));
        }
    }
}

#[test]
fn a_lone_question_mark_of_tapa_may_be_zero() {
    let count = |text: &str| Workbench::default().count(&text.parse::<Pencil<Tapa>>().unwrap());
    assert_eq!(count("1 2\n? -"), Ok(Count::Exact(2)));
    assert_eq!(count("1 3\n- ?,? -"), Ok(Count::Exact(0)));
}

/// The triangle is off the route anyway, but without it its cell could be shaded.
#[test]
fn a_symbol_that_only_keeps_a_maze_cell_clear_is_needed() {
    let puzzle: Pencil<Nurimaze> = "1 3\nS G △\na b c".parse().unwrap();
    let spare = Workbench::default().redundant(&puzzle);
    assert_eq!(spare, Ok(Redundant::Clues(Vec::new())));
}

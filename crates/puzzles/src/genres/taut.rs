//! Paths that are pulled taut, which are far quicker to search for than any paths.

use whittle_kit::prelude::*;

/// New edges and labels, and that they are disjoint paths between the pairs.
pub fn paths(
    model: &mut Model,
    (height, width): (usize, usize),
    pairs: &[[Position; 2]],
) -> (Edges, Grid, Cond) {
    let line = model.edges(height, width);
    let labels = model.grid(height, width, 0..=pairs.len());
    let nodes = pairs.iter().map(|&[a, b]| (labels.node(a), labels.node(b)));
    let paths = disjoint_paths(&line.graph(), &labels, &line, nodes);
    (line, labels, paths)
}

/// Any solution can be pulled taut, and each pull leaves a cell empty. So if `line` joins the pairs,
/// taut paths do too, and they are `line` if they fill the board.
pub fn add_taut_twin(model: &mut Model, line: &Edges, pairs: &[[Position; 2]]) {
    let size = (line.height(), line.width());
    // The search goes from the top left, and meets the fewest choices where the ends are.
    let distance = |&way: &u8| {
        let ends = pairs.iter().flatten().map(|&end| turned(size, way, end));
        ends.map(|(row, column)| 2 * row + column).sum::<usize>()
    };
    let way = (0..8).min_by_key(distance).unwrap_or(0);
    let turn = |cell| turned(size, way, cell);
    let pairs = Vec::from_iter(pairs.iter().map(|ends| ends.map(turn)));
    let (taut, labels, paths) = paths(model, if way < 4 { size } else { (size.1, size.0) }, &pairs);

    let is_full = model.reify(Cond::all(&labels.map(|label| label.ne(0))));
    let is_same = (line.entries()).map(|((a, b), edge)| edge.iff(taut[(turn(a), turn(b))]));
    let twin = paths & is_taut(model, &taut, &labels, &pairs) & is_full.implies(Cond::all(is_same));
    model.rule("the paths pulled taut", twin);
    // A full board is soon found or ruled out, so that comes first.
    let mut cells = Vec::from_iter(labels.positions());
    cells.sort_by_key(|(row, column)| row + column);
    let edges = cells.into_iter().flat_map(|cell| taut.around(cell));
    model.branch(Branching::new([!is_full].into_iter().chain(edges)).trusted());
}

/// The cell under one of the eight symmetries of a square. The last four swap rows and columns.
fn turned((height, width): (usize, usize), way: u8, (row, column): Position) -> Position {
    let row = if way & 1 == 0 { row } else { height - 1 - row };
    let column = if way & 2 == 0 {
        column
    } else {
        width - 1 - column
    };
    if way < 4 {
        (row, column)
    } else {
        (column, row)
    }
}

/// No path passes beside itself, no bend can move down into an empty cell, and the bottom of no U
/// can move up.
fn is_taut(model: &mut Model, line: &Edges, labels: &Grid, pairs: &[[Position; 2]]) -> Cond {
    let mut parts = Vec::new();
    for ((a, b), &edge) in line.entries() {
        let parted = |path| {
            Cond::any([
                Atom::ne(labels[a], path),
                Atom::ne(labels[b], path),
                edge.into(),
            ])
        };
        parts.extend((1..=pairs.len() as i64).map(parted));
    }
    parts.extend(line.faces().map(|(_, sides)| sum(sides).le(2)));
    // A bend that cannot move down holds an end, or another such bend.
    let mut is_end = labels.map(|_| false);
    pairs.iter().flatten().for_each(|&end| is_end[end] = true);
    for side in [Direction::Left, Direction::Right] {
        let bend = |cell| line.at(cell, Direction::Down) & line.at(cell, side);
        let bends = labels.map_entries(|cell, _| model.reify(bend(cell)));
        for cell in labels.positions() {
            let inner = (labels.step(cell, Direction::Down)).and_then(|at| labels.step(at, side));
            let inner = inner.filter(|&inner| !is_end[inner]);
            parts.extend(inner.map(|inner| bends[cell].implies(bends[inner])));
        }
    }
    // Whether a path has come down and then along the row to here, under empty cells only.
    let mut sags = Bool::FALSE;
    for cell in labels.positions() {
        let [up, _, left, _] = Direction::ALL.map(|way| line.at(cell, way));
        let above = labels
            .step(cell, Direction::Up)
            .map(|above| labels[above].eq(0));
        parts.push(!(sags & left & up));
        sags = model.reify(up | sags & left & Cond::any(above));
    }
    Cond::all(parts)
}

//! A sudoku with the marks of its variants.

use whittle_sudoku::{Cell, Grid, Sudoku, Variant};

use super::canvas::{
    Canvas, GREY, INK, PAPER, PEN, Point, THICK, THIN, TINT, borders, centre, corner, rectangle,
    squares, through,
};

/// How far inside its cells a cage is drawn.
const INSET: f64 = 0.09;

pub(crate) fn sudoku(puzzle: &Sudoku, solution: Option<&Grid>) -> String {
    let size = puzzle.size();
    let mut canvas = Canvas::new(puzzle.title().unwrap_or("Sudoku"), size, size);
    let windows = puzzle.windows().into_iter().flatten();
    canvas.fill(
        &squares(windows.map(|cell| (cell.row, cell.column))),
        "#efefef",
    );
    puzzle
        .variants()
        .iter()
        .for_each(|variant| under_the_lines(&mut canvas, variant, size));
    canvas.rule(size, size);
    let region =
        |row, column| (row < size && column < size).then(|| puzzle.region(Cell::new(row, column)));
    canvas.stroke(&borders(size, size, region), INK, THICK);
    puzzle
        .variants()
        .iter()
        .for_each(|variant| over_the_lines(&mut canvas, variant));

    for cell in puzzle.givens().cells() {
        let given = puzzle.givens().get(cell).map(|value| (value, INK));
        match given.or_else(|| Some((solution?.get(cell)?, PEN))) {
            Some((value, colour)) => {
                canvas.label(cell.row, cell.column, colour, &puzzle.symbols().name(value))
            }
            None => pencil_marks(&mut canvas, puzzle, cell),
        }
    }

    if let Some(title) = puzzle.title() {
        canvas.caption(INK, title);
    }
    let unmarked = puzzle
        .variants()
        .iter()
        .filter_map(|variant| match variant {
            Variant::AntiKnight | Variant::AntiKing | Variant::NonConsecutive => {
                Some(variant.name())
            }
            Variant::AllDots => Some("all dots are shown"),
            _ => None,
        });
    let unmarked: Vec<_> = unmarked.collect();
    if !unmarked.is_empty() {
        canvas.caption(INK, &unmarked.join(", "));
    }
    canvas.finish()
}

fn middle(cell: &Cell) -> Point {
    centre(cell.row, cell.column)
}

fn under_the_lines(canvas: &mut Canvas, variant: &Variant, size: usize) {
    match variant {
        Variant::Diagonal => {
            let cross = through([corner(0, 0), corner(size, size)])
                + &through([corner(size, 0), corner(0, size)]);
            canvas.stroke(&cross, "#bbb", 1.5 * THIN);
        }
        Variant::Thermometer(cells) => {
            canvas.stroke(&through(cells.iter().map(middle)), TINT, 0.3);
            cells
                .iter()
                .take(1)
                .for_each(|bulb| canvas.circle(middle(bulb), 0.38, TINT, "none"));
        }
        Variant::Arrow { circle, shaft } => arrow(canvas, circle, shaft),
        Variant::Even(cell) => {
            let (x, y) = middle(cell);
            canvas.fill(&rectangle((x - 0.36, y - 0.36), 0.72, 0.72), TINT);
        }
        Variant::Odd(cell) => canvas.circle(middle(cell), 0.38, TINT, "none"),
        _ => {}
    }
}

fn over_the_lines(canvas: &mut Canvas, variant: &Variant) {
    let between = |a, b| {
        let (a, b) = (middle(a), middle(b));
        (a.0.midpoint(b.0), a.1.midpoint(b.1))
    };
    match variant {
        Variant::WhiteDot(a, b) => canvas.circle(between(a, b), 0.11, PAPER, INK),
        Variant::BlackDot(a, b) => canvas.circle(between(a, b), 0.11, INK, INK),
        Variant::Cage { sum, cells } => cage(canvas, *sum, cells),
        _ => {}
    }
}

fn arrow(canvas: &mut Canvas, circle: &Cell, shaft: &[Cell]) {
    const RADIUS: f64 = 0.4;
    let towards = |from: Point, to: Point, turn: f64, length: f64| {
        let angle = (to.1 - from.1).atan2(to.0 - from.0) + turn;
        (from.0 + length * angle.cos(), from.1 + length * angle.sin())
    };
    canvas.circle(middle(circle), RADIUS, "none", GREY);
    let start = shaft
        .first()
        .map(|first| towards(middle(circle), middle(first), 0.0, RADIUS));
    let points: Vec<_> = start.into_iter().chain(shaft.iter().map(middle)).collect();
    if let [.., before, last] = points[..] {
        // Past the middle, so that a digit does not hide the head.
        let tip = towards(last, before, 0.0, -0.4);
        let head = [
            towards(tip, before, 0.6, 0.2),
            tip,
            towards(tip, before, -0.6, 0.2),
        ];
        canvas.stroke(
            &(through(points.into_iter().chain([tip])) + &through(head)),
            GREY,
            1.5 * THIN,
        );
    }
}

fn cage(canvas: &mut Canvas, sum: Option<u32>, cells: &[Cell]) {
    let mut outline = String::new();
    for cell in cells {
        let holds = |right: isize, down: isize| {
            cells.contains(&Cell::new(
                cell.row.wrapping_add_signed(down),
                cell.column.wrapping_add_signed(right),
            ))
        };
        let (x, y) = middle(cell);
        for (right, down) in [(0, -1), (1, 0), (0, 1), (-1, 0)]
            .into_iter()
            .filter(|&(right, down)| !holds(right, down))
        {
            // A side stops short at an outer corner, and runs on at an inner one.
            let end = |(along_x, along_y): (isize, isize)| {
                let reach = match (
                    holds(along_x, along_y),
                    holds(along_x + right, along_y + down),
                ) {
                    (false, _) => 0.5 - INSET,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + INSET,
                };
                let offset =
                    |out: isize, along: isize| out as f64 * (0.5 - INSET) + along as f64 * reach;
                (x + offset(right, along_x), y + offset(down, along_y))
            };
            outline += &through([end((down, right)), end((-down, -right))]);
        }
    }
    canvas.element(r#"<g stroke-dasharray="2.5 3">"#);
    canvas.stroke(&outline, INK, THIN);
    canvas.element("</g>");
    if let (Some(sum), Some(first)) = (sum, cells.iter().min()) {
        let (text, (x, y)) = (sum.to_string(), corner(first.row, first.column));
        let width = 0.14 * text.len() as f64 + 0.04;
        canvas.fill(&rectangle((x + 0.05, y + 0.05), width, 0.24), PAPER);
        canvas.text((x + 0.05 + width / 2.0, y + 0.17), 0.24, INK, &text);
    }
}

/// Each candidate has its own place in the cell, as on a keypad.
fn pencil_marks(canvas: &mut Canvas, puzzle: &Sudoku, cell: Cell) {
    let side = (puzzle.size() - 1).isqrt() + 1;
    let (pitch, (x, y)) = (0.84 / side as f64, corner(cell.row, cell.column));
    for value in puzzle.candidates(cell).unwrap_or_default() {
        let place = usize::from(value) - 1;
        let (right, down) = centre(place / side, place % side);
        canvas.text(
            (x + 0.08 + right * pitch, y + 0.08 + down * pitch),
            0.85 * pitch,
            INK,
            &puzzle.symbols().name(value),
        );
    }
}

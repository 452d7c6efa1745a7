//! The puzzles that are drawn within their grid.

use std::f64::consts::PI;

use whittle_core::Grid;
use whittle_puzzles::kakuro::Square;
use whittle_puzzles::{Hitori, Kakuro, Slitherlink, StarBattle};

use super::canvas::{
    Canvas, GREY, INK, PAPER, PEN, THICK, THIN, TINT, borders, centre, corner, squares, through,
};

/// The cells that are set in a solution, if there is one.
pub(super) fn set(solution: Option<&Grid<bool>>) -> impl Iterator<Item = (usize, usize)> {
    solution
        .into_iter()
        .flat_map(|grid| grid.positions().filter(|&cell| grid[cell]))
}

pub(crate) fn slitherlink(puzzle: &Slitherlink, inside: Option<&Grid<bool>>) -> String {
    let clues = puzzle.clues();
    let (height, width) = (clues.height(), clues.width());
    let mut canvas = Canvas::new("Slitherlink", height, width);
    if let Some(inside) = inside {
        canvas.fill(&squares(set(Some(inside))), "#e3ecf9");
        canvas.stroke(
            &borders(height, width, |row, column| {
                inside.get(row, column) == Some(&true)
            }),
            PEN,
            0.11,
        );
    }
    // A line of no length is a dot, by its round ends.
    let dots = (0..=height)
        .flat_map(|row| (0..=width).map(move |column| through([corner(row, column); 2])));
    canvas.stroke(&dots.collect::<String>(), INK, 0.14);
    for cell @ (row, column) in clues.positions() {
        if let Some(number) = clues[cell] {
            canvas.label(row, column, INK, &number.to_string());
        }
    }
    canvas.finish()
}

pub(crate) fn hitori(puzzle: &Hitori, shaded: Option<&Grid<bool>>) -> String {
    let numbers = puzzle.numbers();
    let mut canvas = Canvas::new("Hitori", numbers.height(), numbers.width());
    canvas.fill(&squares(set(shaded)), PEN);
    canvas.rule(numbers.height(), numbers.width());
    for cell @ (row, column) in numbers.positions() {
        let colour = if shaded.is_some_and(|shaded| shaded[cell]) {
            PAPER
        } else {
            INK
        };
        canvas.label(row, column, colour, &numbers[cell].to_string());
    }
    canvas.finish()
}

pub(crate) fn star_battle(puzzle: &StarBattle, stars: Option<&Grid<bool>>) -> String {
    let regions = puzzle.regions();
    let (height, width) = (regions.height(), regions.width());
    let mut canvas = Canvas::new("Star battle", height, width);
    canvas.fill(
        &squares(regions.positions().filter(|&cell| regions[cell].is_none())),
        TINT,
    );
    canvas.rule(height, width);
    canvas.stroke(
        &borders(height, width, |row, column| regions.get(row, column)),
        INK,
        THICK,
    );
    for (row, column) in set(stars) {
        let (x, y) = centre(row, column);
        let tips = (0..10).map(|tip| {
            let (angle, radius) = (
                f64::from(tip) * PI / 5.0,
                if tip % 2 == 0 { 0.38 } else { 0.16 },
            );
            (x + radius * angle.sin(), y + 0.03 - radius * angle.cos())
        });
        canvas.fill(&through(tips), PEN);
    }
    let plural = if puzzle.stars() == 1 { "" } else { "s" };
    canvas.caption(
        INK,
        &format!(
            "{} star{plural} in each row, column and region",
            puzzle.stars()
        ),
    );
    canvas.finish()
}

pub(crate) fn kakuro(puzzle: &Kakuro, digits: Option<&Grid<u8>>) -> String {
    let grid = puzzle.squares();
    let mut canvas = Canvas::new("Kakuro", grid.height(), grid.width());
    canvas.fill(
        &squares(
            grid.positions()
                .filter(|&cell| matches!(grid[cell], Square::Black { .. })),
        ),
        TINT,
    );
    canvas.rule(grid.height(), grid.width());
    let is_white = |row, column| matches!(grid.get(row, column), Some(Square::White(_)));
    canvas.stroke(
        &borders(grid.height(), grid.width(), is_white),
        INK,
        1.5 * THIN,
    );
    for cell @ (row, column) in grid.positions() {
        match (grid[cell], digits) {
            (Square::White(Some(given)), _) => canvas.label(row, column, INK, &given.to_string()),
            (Square::White(None), Some(digits)) => {
                canvas.label(row, column, PEN, &digits[cell].to_string())
            }
            (Square::Black { down, across }, _) if down.or(across).is_some() => {
                let (x, y) = corner(row, column);
                canvas.stroke(&through([(x, y), (x + 1.0, y + 1.0)]), GREY, THIN);
                for (sum, place) in [(down, (x + 0.29, y + 0.74)), (across, (x + 0.71, y + 0.27))] {
                    if let Some(sum) = sum {
                        canvas.text(place, 0.34, INK, &sum.to_string());
                    }
                }
            }
            _ => {}
        }
    }
    canvas.finish()
}

//! A nonogram, with its clues above and to the left, and its credits below.

use whittle_core::Grid;
use whittle_puzzles::Nonogram;

use super::canvas::{Canvas, GREY, INK, PEN, THICK, THIN, TINT, corner, squares, through};
use super::grids::set;

/// The room that one number of a clue takes.
const PITCH: f64 = 0.85;

pub(crate) fn nonogram(puzzle: &Nonogram, filled: Option<&Grid<bool>>) -> String {
    let (height, width) = (puzzle.rows().len(), puzzle.columns().len());
    let mut canvas = Canvas::new(puzzle.title().unwrap_or("Nonogram"), height, width);
    canvas.fill(&squares(set(filled)), PEN);
    canvas.rule(height, width);

    let depth =
        |clues: &[Vec<usize>]| -PITCH * clues.iter().map(Vec::len).fold(1, usize::max) as f64 - 0.1;
    canvas.widen((depth(puzzle.rows()), depth(puzzle.columns())));
    for (clues, length, is_column) in [
        (puzzle.rows(), width, false),
        (puzzle.columns(), height, true),
    ] {
        let turn = |(x, y)| if is_column { (y, x) } else { (x, y) };
        let (mut guides, mut fives) = (String::new(), String::new());
        for line in 0..=clues.len() {
            guides += &through([(depth(clues), line as f64), (-THICK, line as f64)].map(turn));
            if line % 5 == 0 {
                fives += &through([corner(line, 0), corner(line, length)].map(turn));
            }
        }
        canvas.stroke(&guides, TINT, THIN);
        canvas.stroke(&fives, INK, 2.0 * THIN);
        for (line, blocks) in clues.iter().enumerate() {
            let blocks = if blocks.is_empty() { &[0] } else { &blocks[..] };
            for (place, block) in blocks.iter().rev().enumerate() {
                let at = turn((-PITCH * (place as f64 + 0.5) - 0.1, line as f64 + 0.5));
                canvas.text(
                    at,
                    if *block < 100 { 0.56 } else { 0.42 },
                    INK,
                    &block.to_string(),
                );
            }
        }
    }

    let author = puzzle.author().map(|author| format!("by {author}"));
    for (colour, text) in [
        (INK, puzzle.title()),
        (GREY, author.as_deref()),
        (GREY, puzzle.copyright()),
    ] {
        if let Some(text) = text {
            canvas.caption(colour, text);
        }
    }
    canvas.finish()
}

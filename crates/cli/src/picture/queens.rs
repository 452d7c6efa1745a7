//! A chessboard with queens.

use super::canvas::{Canvas, INK, PEN, THICK, TINT, rectangle, squares, through, units};

/// A crown, drawn rather than typed since few fonts have chess pieces.
const CROWN: [(f64, f64); 11] = [
    (0.27, 0.70),
    (0.14, 0.30),
    (0.33, 0.52),
    (0.36, 0.19),
    (0.50, 0.49),
    (0.64, 0.19),
    (0.67, 0.52),
    (0.86, 0.30),
    (0.73, 0.70),
    (0.77, 0.84),
    (0.23, 0.84),
];

/// The `queens` are (row, column) pairs from 0, and those that are `placed` were given.
pub(crate) fn queens(
    n: usize,
    queens: impl IntoIterator<Item = (usize, usize)>,
    placed: &[(usize, usize)],
) -> String {
    let mut canvas = Canvas::new(&format!("{n} queens"), n, n);
    // A pattern keeps the file linear in n.
    let (tile, dark) = (units(2.0), squares([(0, 1), (1, 0)]));
    canvas.element(&format!(
        r#"<defs><pattern id="squares" width="{tile}" height="{tile}" patternUnits="userSpaceOnUse"><path d="{dark}" fill="{TINT}"/></pattern></defs>"#
    ));
    let board = rectangle((0.0, 0.0), n as f64, n as f64);
    canvas.fill(&board, "url(#squares)");
    canvas.stroke(&board, INK, THICK);
    let placed: std::collections::HashSet<_> = placed.iter().collect();
    for queen @ (row, column) in queens {
        let crown = through(CROWN.map(|(x, y)| (column as f64 + x, row as f64 + y)));
        canvas.fill(&crown, if placed.contains(&queen) { INK } else { PEN });
    }
    canvas.finish()
}

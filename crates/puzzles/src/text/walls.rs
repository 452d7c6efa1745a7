//! A grid drawn in characters, with walls between its areas.

use whittle_core::Grid;

/// Draws a wall wherever two cells are in different areas. `area` is also asked about the cells
/// just off the grid, where the row or column before the first is `usize::MAX`.
pub(crate) fn walls<A: PartialEq>(marks: &Grid<char>, area: impl Fn(usize, usize) -> A) -> String {
    let mut text = String::new();
    for row in 0..=marks.height() {
        let (mut top, mut middle) = (String::new(), String::new());
        for column in 0..=marks.width() {
            let here = area(row, column);
            top += if here == area(row.wrapping_sub(1), column) {
                "+   "
            } else {
                "+---"
            };
            middle += if here == area(row, column.wrapping_sub(1)) {
                "  "
            } else {
                "| "
            };
            middle.extend([*marks.get(row, column).unwrap_or(&' '), ' ']);
        }
        text.extend([top.trim_end(), "\n"]);
        if row < marks.height() {
            text.extend([middle.trim_end(), "\n"]);
        }
    }
    text
}

//! A sheet to draw on. Lengths are in cells, and points are (x, y) from the grid's top left corner.

use crate::input::harmless;

pub(super) type Point = (f64, f64);

/// The puzzle as it is set.
pub(super) const INK: &str = "#111";
/// The solution: dark enough for a grey printer.
pub(super) const PEN: &str = "#1d4f9c";
pub(super) const GREY: &str = "#888";
pub(super) const TINT: &str = "#d9d9d9";
pub(super) const PAPER: &str = "#fff";

pub(super) const THIN: f64 = 0.025;
pub(super) const THICK: f64 = 0.075;

/// User units to a cell. Some renderers round small font sizes badly.
const UNITS: f64 = 40.0;
const MARGIN: f64 = 0.4;
const CELL_MM: f64 = 12.0;
/// What both A4 and US Letter can print.
const PAGE_MM: Point = (185.0, 250.0);

pub(super) struct Canvas {
    /// The top left and bottom right corners of what has been drawn.
    extent: [Point; 2],
    name: String,
    body: String,
}

pub(super) fn corner(row: usize, column: usize) -> Point {
    (column as f64, row as f64)
}

pub(super) fn centre(row: usize, column: usize) -> Point {
    (column as f64 + 0.5, row as f64 + 0.5)
}

pub(super) fn units(length: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (length * UNITS * 10.0).round() / 10.0 + 0.0
}

/// Path data for a line through the points.
pub(super) fn through(points: impl IntoIterator<Item = Point>) -> String {
    let commands = ['M'].into_iter().chain(std::iter::repeat('L'));
    commands
        .zip(points)
        .map(|(command, (x, y))| format!("{command}{} {}", units(x), units(y)))
        .collect()
}

/// Path data for an upright rectangle.
pub(super) fn rectangle((x, y): Point, width: f64, height: f64) -> String {
    format!(
        "M{} {}h{}v{}h{}z",
        units(x),
        units(y),
        units(width),
        units(height),
        units(-width)
    )
}

/// Path data for whole cells.
pub(super) fn squares(cells: impl IntoIterator<Item = (usize, usize)>) -> String {
    cells
        .into_iter()
        .map(|(row, column)| rectangle(corner(row, column), 1.0, 1.0))
        .collect()
}

/// Path data for the sides between cells of different areas. `area` is also asked about the cells
/// just off the grid, where the row or column before the first is `usize::MAX`.
pub(super) fn borders<A: PartialEq>(
    height: usize,
    width: usize,
    area: impl Fn(usize, usize) -> A,
) -> String {
    let mut path = String::new();
    for row in 0..=height {
        for column in 0..=width {
            for (before, end) in [
                (area(row.wrapping_sub(1), column), corner(row, column + 1)),
                (area(row, column.wrapping_sub(1)), corner(row + 1, column)),
            ] {
                if before != area(row, column) {
                    path += &through([corner(row, column), end]);
                }
            }
        }
    }
    path
}

/// Text as XML content. Characters that XML forbids, or a terminal would obey, are spelled out.
fn escape(text: &str) -> String {
    (harmless(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;"))
    .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

impl Canvas {
    /// A sheet for a grid, with the `name` that a screen reader says.
    pub(super) fn new(name: &str, height: usize, width: usize) -> Self {
        Self {
            extent: [(0.0, 0.0), corner(height, width)],
            name: name.to_owned(),
            body: String::new(),
        }
    }

    /// Makes room to the left of the grid and above it.
    pub(super) fn widen(&mut self, top_left: Point) {
        self.extent[0] = top_left;
    }

    /// Adds an element that holds no text from a file.
    pub(super) fn element(&mut self, markup: &str) {
        self.body.extend([markup, "\n"]);
    }

    pub(super) fn fill(&mut self, path: &str, colour: &str) {
        if !path.is_empty() {
            self.element(&format!(r#"<path d="{path}" fill="{colour}"/>"#));
        }
    }

    pub(super) fn stroke(&mut self, path: &str, colour: &str, width: f64) {
        if !path.is_empty() {
            let width = units(width);
            self.element(&format!(
                r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>"#
            ));
        }
    }

    pub(super) fn circle(&mut self, (x, y): Point, radius: f64, fill: &str, outline: &str) {
        let [x, y, radius] = [x, y, radius].map(units);
        self.element(&format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{outline}" stroke-width="1.5"/>"#
        ));
    }

    /// Text centred on a point.
    pub(super) fn text(&mut self, (x, y): Point, size: f64, colour: &str, text: &str) {
        // Not every renderer knows `dominant-baseline`, so the baseline is set here.
        let [x, y, size] = [x, y + 0.36 * size, size].map(units);
        self.element(&format!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{}</text>"#,
            escape(text)
        ));
    }

    /// Text that fills a cell, and is smaller if it is long.
    pub(super) fn label(&mut self, row: usize, column: usize, colour: &str, text: &str) {
        let size = (1.15 / text.chars().count() as f64).min(0.62);
        self.text(centre(row, column), size, colour, text);
    }

    /// Thin lines between all the cells, and a thick frame.
    pub(super) fn rule(&mut self, height: usize, width: usize) {
        let across = (1..height).map(|row| through([corner(row, 0), corner(row, width)]));
        let down = (1..width).map(|column| through([corner(0, column), corner(height, column)]));
        self.stroke(&across.chain(down).collect::<String>(), GREY, THIN);
        self.stroke(
            &rectangle((0.0, 0.0), width as f64, height as f64),
            INK,
            THICK,
        );
    }

    /// Lines of text under everything so far, broken where they would be wider than the picture.
    pub(super) fn caption(&mut self, colour: &str, text: &str) {
        let [(left, _), (right, _)] = self.extent;
        let size = ((right - left) / 32.0).max(0.3);
        let room = ((right - left + MARGIN) / (0.62 * size)) as usize;
        let text: Vec<_> = harmless(text).chars().collect();
        let mut rest = &text[..];
        self.extent[1].1 += 0.5 * size;
        while !rest.is_empty() {
            let space = rest.iter().take(room + 1).rposition(|&c| c == ' ');
            let end = if rest.len() <= room {
                rest.len()
            } else {
                space.map_or(room, |space| space + 1)
            };
            self.extent[1].1 += 1.3 * size;
            let line = String::from_iter(&rest[..end]);
            self.text(
                (left.midpoint(right), self.extent[1].1 - 0.5 * size),
                size,
                colour,
                line.trim(),
            );
            rest = &rest[end..];
        }
    }

    pub(super) fn finish(self) -> String {
        let [(left, top), (right, bottom)] = self.extent;
        let (width, height) = (right - left + 2.0 * MARGIN, bottom - top + 2.0 * MARGIN);
        let cell = CELL_MM.min(PAGE_MM.0 / width).min(PAGE_MM.1 / height);
        let (width_mm, height_mm) = (width * cell, height * cell);
        let [x, y, width, height] = [left - MARGIN, top - MARGIN, width, height].map(units);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width_mm:.1}mm\" height=\"{height_mm:.1}mm\" \
             viewBox=\"{x} {y} {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             text-anchor=\"middle\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <title>{}</title>\n\
             <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n\
             {}</svg>\n",
            escape(&self.name),
            self.body
        )
    }
}

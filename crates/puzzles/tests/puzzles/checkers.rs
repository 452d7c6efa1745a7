//! Each puzzle's rules as a plain test of a finished grid.

use std::collections::{HashMap, HashSet};

use whittle_core::{Grid, Problem};
use whittle_puzzles::kakuro::Square;
use whittle_puzzles::{Hitori, Kakuro, Nonogram, Slitherlink, StarBattle};

pub trait Rules: Problem {
    fn accepts(&self, solution: &Self::Solution) -> bool;
}

type Place = (i32, i32);

fn places(grid: &Grid<bool>, value: bool) -> HashSet<Place> {
    grid.positions()
        .filter(|&cell| grid[cell] == value)
        .map(|(r, c)| (r as i32, c as i32))
        .collect()
}

fn around((r, c): Place) -> [Place; 4] {
    [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]
}

pub fn in_one_piece(mut places: HashSet<Place>) -> bool {
    let mut stack = Vec::from_iter(places.iter().next().copied());
    while let Some(place) = stack.pop() {
        if places.remove(&place) {
            stack.extend(around(place));
        }
    }
    places.is_empty()
}

impl Rules for Nonogram {
    fn accepts(&self, filled: &Grid<bool>) -> bool {
        let blocks = |line: Vec<bool>| {
            let text: String = line
                .iter()
                .map(|&filled| if filled { '#' } else { ' ' })
                .collect();
            text.split_whitespace().map(str::len).collect::<Vec<_>>()
        };
        filled.rows().map(blocks).eq(self.rows().to_vec())
            && filled.columns().map(blocks).eq(self.columns().to_vec())
    }
}

impl Rules for Slitherlink {
    /// An outline is one loop when its inside and its outside are each in one piece.
    fn accepts(&self, inside: &Grid<bool>) -> bool {
        let area = places(inside, true);
        let frame = (-1..=inside.height() as i32)
            .flat_map(|r| (-1..=inside.width() as i32).map(move |c| (r, c)));
        let outside = frame.filter(|place| !area.contains(place)).collect();
        let numbers_fit = inside.positions().all(|(r, c)| {
            let sides = around((r as i32, c as i32))
                .into_iter()
                .filter(|next| area.contains(next) != inside[(r, c)]);
            self.clues()[(r, c)].is_none_or(|number| sides.count() == usize::from(number))
        });
        numbers_fit && !area.is_empty() && in_one_piece(area) && in_one_piece(outside)
    }
}

impl Rules for Hitori {
    fn accepts(&self, shaded: &Grid<bool>) -> bool {
        let black = places(shaded, true);
        let mut seen = HashSet::new();
        let no_repeats = shaded
            .positions()
            .filter(|&cell| !shaded[cell])
            .all(|(r, c)| {
                let number = self.numbers()[(r, c)];
                seen.insert(('r', r, number)) && seen.insert(('c', c, number))
            });
        let apart = black
            .iter()
            .flat_map(|&place| around(place))
            .all(|next| !black.contains(&next));
        no_repeats && apart && in_one_piece(places(shaded, false))
    }
}

impl Rules for StarBattle {
    fn accepts(&self, grid: &Grid<bool>) -> bool {
        let stars = places(grid, true);
        let apart = stars.iter().all(|a| {
            stars
                .iter()
                .all(|b| a == b || (a.0 - b.0).abs() > 1 || (a.1 - b.1).abs() > 1)
        });
        let lines_fit = (grid.rows().chain(grid.columns()))
            .all(|line| line.iter().filter(|&&star| star).count() == self.stars());
        let mut regions = HashMap::new();
        for cell in grid.positions() {
            *regions.entry(&self.regions()[cell]).or_insert(0) += usize::from(grid[cell]);
        }
        apart
            && lines_fit
            && regions
                .iter()
                .all(|(label, &count)| count == label.as_ref().map_or(0, |_| self.stars()))
    }
}

impl Rules for Kakuro {
    fn accepts(&self, digits: &Grid<u8>) -> bool {
        let line_fits = |squares: Vec<Square>, digits: Vec<u8>, is_down: bool| {
            let (mut wanted, mut run) = (None, Vec::new());
            let end = (
                Square::Black {
                    down: None,
                    across: None,
                },
                0,
            );
            squares
                .into_iter()
                .zip(digits)
                .chain([end])
                .all(|(square, digit)| match square {
                    Square::White(given) => {
                        let is_new = !run.contains(&digit);
                        run.push(digit);
                        is_new
                            && (1..=9).contains(&digit)
                            && given.is_none_or(|given| given == digit)
                    }
                    Square::Black { down, across } => {
                        let total: u8 = run.drain(..).sum();
                        let last =
                            std::mem::replace(&mut wanted, if is_down { down } else { across });
                        digit == 0 && last.is_none_or(|last| last == total)
                    }
                })
        };
        self.squares()
            .rows()
            .zip(digits.rows())
            .all(|(squares, digits)| line_fits(squares, digits, false))
            && self
                .squares()
                .columns()
                .zip(digits.columns())
                .all(|(squares, digits)| line_fits(squares, digits, true))
    }
}

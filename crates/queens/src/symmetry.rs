//! Splits the count by the queens on the border, to use all eight symmetries.
//!
//! The border squares at one distance from their nearest corner form a ring of
//! eight (four for the corners, and for the middles of an odd board), which
//! every symmetry maps to itself. A solution has a first ring that holds a
//! queen, and a pattern of queens on that ring. Patterns that are images of
//! each other have equally many solutions, so one is counted for all of them.

use std::collections::BTreeSet;

use crate::board::{Square, first_attack};

/// A pattern on the border that stands for `images` patterns, itself included.
pub(crate) struct Border {
    pub queens: Vec<Square>,
    pub empty: Vec<Square>,
    pub images: u64,
}

pub(crate) fn borders(size: usize) -> Vec<Border> {
    let mut borders = Vec::new();
    let mut rings: Vec<Square> = Vec::new();
    for distance in 0..size.div_ceil(2) {
        let start = Square::new(0, distance);
        let ring: BTreeSet<Square> = (0..8).map(|turn| image(start, turn, size)).collect();
        rings.extend(&ring);
        for pattern in 1..1 << ring.len() {
            let chosen = ring
                .iter()
                .zip(0..)
                .filter(|(_, bit)| pattern >> bit & 1 == 1);
            let queens: Vec<Square> = chosen.map(|(&square, _)| square).collect();
            if first_attack(&queens).is_some() {
                continue;
            }
            let images: BTreeSet<BTreeSet<Square>> = (0..8)
                .map(|turn| queens.iter().map(|&q| image(q, turn, size)).collect())
                .collect();
            if images.first().is_some_and(|least| least.iter().eq(&queens)) {
                let empty = rings.iter().filter(|square| !queens.contains(square));
                borders.push(Border {
                    empty: empty.copied().collect(),
                    queens,
                    images: images.len() as u64,
                });
            }
        }
    }
    borders
}

/// The bits of `turn` mirror the rows, mirror the columns, and transpose.
fn image(square: Square, turn: u8, size: usize) -> Square {
    let mirrored = |line: usize, bit: u8| {
        if turn & bit == 0 {
            line
        } else {
            size - 1 - line
        }
    };
    let (row, column) = (mirrored(square.row, 1), mirrored(square.column, 2));
    match turn & 4 {
        0 => Square::new(row, column),
        _ => Square::new(column, row),
    }
}

//! The groups and pairs of cells that a sudoku's rules are about, with their names.

use crate::{Cell, Sudoku, Variant};

/// Steps from a cell to later ones, so that each pair is met once.
pub(crate) type Steps = &'static [(usize, isize)];

pub(crate) const SIDES: Steps = &[(0, 1), (1, 0)];
const CORNERS: Steps = &[(1, -1), (1, 1)];
const KNIGHT: Steps = &[(1, -2), (1, 2), (2, -1), (2, 1)];

/// Cells whose values must all differ.
pub(crate) struct House {
    pub name: String,
    pub cells: Vec<Cell>,
}

impl Sudoku {
    /// The boxes, rows and columns, and the houses and pairs that variants add. Boxes come first
    /// because people look there first, and a hint uses the first rule that will do.
    pub(crate) fn houses(&self) -> Vec<House> {
        let size = self.size();
        let mut houses = Vec::new();
        let mut number = |kind: &str, groups: Vec<Vec<Cell>>| {
            let house = |(number, cells)| House {
                name: format!("{kind} {number}"),
                cells,
            };
            houses.extend((1..).zip(groups).map(house));
        };
        let group_by = |key: &dyn Fn(Cell) -> usize| {
            let mut groups = vec![Vec::with_capacity(size); size];
            self.givens
                .cells()
                .for_each(|cell| groups[key(cell)].push(cell));
            groups
        };
        let region = if self.boxes().is_some() {
            "box"
        } else {
            "region"
        };
        number(region, group_by(&|cell| self.region(cell)));
        number("row", group_by(&|cell| cell.row));
        number("column", group_by(&|cell| cell.column));
        number("window", self.windows());
        for variant in self.variants() {
            let moves = |piece: &'static str, steps| {
                // Within a box the rule adds nothing.
                let pairs = self
                    .pairs(steps)
                    .filter(|&(a, b)| self.region(a) != self.region(b));
                pairs.map(move |(a, b)| House {
                    name: format!("the {piece}'s move from {a} to {b}"),
                    cells: vec![a, b],
                })
            };
            match variant {
                Variant::Diagonal => houses.extend([0, size - 1].map(|start| {
                    House {
                        name: format!("the diagonal from {}", Cell::new(0, start)),
                        cells: (0..size)
                            .map(|row| Cell::new(row, start.abs_diff(row)))
                            .collect(),
                    }
                })),
                Variant::AntiKnight => houses.extend(moves("knight", KNIGHT)),
                Variant::AntiKing => houses.extend(moves("king", CORNERS)),
                _ => {}
            }
        }
        houses
    }

    /// Every two cells that are one of the steps apart.
    pub(crate) fn pairs(&self, steps: Steps) -> impl Iterator<Item = (Cell, Cell)> + use<> {
        let size = self.size();
        self.givens.cells().flat_map(move |from| {
            steps.iter().filter_map(move |&(down, across)| {
                let to = Cell::new(from.row + down, from.column.checked_add_signed(across)?);
                to.check(size).is_ok().then_some((from, to))
            })
        })
    }
}

/// What a cage, a line, a dot or a mark is called in hints and reasons.
pub(crate) fn clue_name(variant: &Variant) -> String {
    match (variant, &variant.cells()[..]) {
        (Variant::Cage { sum: Some(sum), .. }, [first, ..]) => {
            format!("the cage of {sum} at {first}")
        }
        (Variant::Cage { .. }, [first, ..]) => format!("the cage at {first}"),
        (Variant::WhiteDot(a, b), _) => format!("the white dot between {a} and {b}"),
        (Variant::BlackDot(a, b), _) => format!("the black dot between {a} and {b}"),
        (_, [first, .., last]) => format!("the {} from {first} to {last}", variant.name()),
        (_, [cell]) => format!("the {} mark at {cell}", variant.name()),
        (_, []) => format!("the {} rule", variant.name()),
    }
}

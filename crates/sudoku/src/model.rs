//! The sudoku as a model: a variable for each cell, a rule for each house, a clue for each variant.

use std::fmt;
use std::sync::Arc;

use whittle_core::{
    Atom, Cond, Model, Problem, Solution, Var, all_different, distinct_sum, strictly_increasing,
    sum, table,
};

use crate::houses::{SIDES, clue_name};
use crate::sudoku::{Rules, all_values};
use crate::{Cell, Grid, Sudoku, Variant};

/// A variable for each cell, indexed by `(row, column)`.
pub type Cells = whittle_core::Grid<Var>;

/// A sudoku's variables, and the rules that they were made for.
#[derive(Clone, Debug)]
pub struct Vars {
    cells: Cells,
    rules: Rules,
}

/// A rule from [`Builder::rule`](crate::Builder::rule).
#[derive(Clone)]
pub(crate) struct OwnRule {
    pub name: String,
    pub condition: Arc<dyn Fn(&Cells) -> Cond + Send + Sync>,
}

/// Closures cannot be compared, so a rule equals only its own clones.
impl PartialEq for OwnRule {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.condition, &other.condition)
    }
}

impl Eq for OwnRule {}

impl fmt::Debug for OwnRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnRule").field(&self.name).finish()
    }
}

impl Problem for Sudoku {
    type Vars = Vars;
    type Solution = Grid;

    fn build(&self, model: &mut Model) -> Vars {
        let size = self.size();
        let cells = model.grid(size, size, 1..=size);
        let at = |cell: &Cell| cells[(cell.row, cell.column)];
        for cell in self.givens.cells() {
            model.name(at(&cell), cell.to_string());
        }
        model.answer(&cells);
        let symbols = self.symbols().clone();
        model.name_values(move |value| symbols.name(value as u8));

        for house in self.houses() {
            match &house.cells[..] {
                [a, b] => model.rule(house.name, at(a).ne(at(b))),
                cells => model.rule(house.name, all_different(cells.iter().map(at))),
            }
        }
        for variant in self.variants() {
            let vars: Vec<Var> = variant.cells().iter().map(at).collect();
            if let Some(clue) = clue(variant, &vars, size as i64) {
                model.clue(clue_name(variant), clue);
            }
        }
        self.keep_neighbours_apart(model, at);
        for rule in self
            .rules
            .extras
            .iter()
            .flat_map(|extras| &extras.own_rules)
        {
            model.rule(&rule.name, (rule.condition)(&cells));
        }
        Vars {
            cells,
            rules: self.rules.clone(),
        }
    }

    fn read(&self, vars: &Vars, solution: &Solution) -> Grid {
        let values = vars
            .cells
            .cells()
            .iter()
            .map(|&cell| solution.value(cell) as u8);
        Grid::new(self.size(), values.collect())
    }

    fn shares_model(&self, vars: &Vars) -> bool {
        self.rules == vars.rules
    }

    /// The values come first, row by row, and then what the pencil marks rule out.
    fn givens(&self, vars: &Vars, givens: &mut Vec<Atom>) {
        let cells = vars.cells.cells();
        for (row, values) in cells.chunks(self.size()).zip(self.givens.rows()) {
            // Which cells are given is unpredictable, and a mask takes the branch out of the scan.
            let mut given = (0..)
                .zip(values)
                .fold(0u64, |mask, (i, &value)| mask | u64::from(value != 0) << i);
            while given != 0 {
                let column = given.trailing_zeros() as usize;
                givens.push(Atom::eq(row[column], values[column].into()));
                given &= given - 1;
            }
        }
        for (&cell, &mask) in cells.iter().zip(self.candidates.iter().flatten()) {
            let lost = all_values(self.size()) & !mask;
            let values = (0..64).filter(|bit| lost >> bit & 1 == 1);
            givens.extend(values.map(|bit| Atom::ne(cell, bit + 1)));
        }
    }
}

impl Sudoku {
    /// The whole puzzle as a model, givens included, for adding variables or an objective to.
    /// A further constraint on the cells alone is simpler as a [rule](crate::Builder::rule).
    ///
    /// ```
    /// let sudoku: whittle_sudoku::Sudoku = "1... ..3. .... ....".parse()?;
    /// let (mut model, cells) = sudoku.model();
    /// model.maximize(whittle_core::sum(cells.anti_diagonal()));
    /// assert_eq!(model.optimize()?.and_then(|best| best.objective()), Some(14));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn model(&self) -> (Model, Cells) {
        let mut model = Model::new();
        let Vars { cells, .. } = self.build(&mut model);
        for cell in self.givens.cells() {
            let var = cells[(cell.row, cell.column)];
            if let Some(value) = self.givens.get(cell) {
                model.clue(
                    format!("{cell} is {}", self.symbols().name(value)),
                    var.eq(value),
                );
            }
            if let Some(values) = self.candidates(cell) {
                model.clue(format!("the pencil marks of {cell}"), var.is_in(values));
            }
        }
        (model, cells)
    }

    /// The rules that hold between cells with a common side.
    fn keep_neighbours_apart(&self, model: &mut Model, at: impl Fn(&Cell) -> Var) {
        let not_consecutive = |a: &Cell, b: &Cell| at(a).ne(at(b) + 1) & at(a).ne(at(b) - 1);
        if self.variants().contains(&Variant::NonConsecutive) {
            for (a, b) in self.pairs(SIDES) {
                model.rule(
                    format!("the non-consecutive rule for {a} and {b}"),
                    not_consecutive(&a, &b),
                );
            }
        }
        if self.variants().contains(&Variant::AllDots) {
            let dotted = self.variants().iter().filter_map(|variant| match *variant {
                Variant::WhiteDot(a, b) | Variant::BlackDot(a, b) => Some((a.min(b), a.max(b))),
                _ => None,
            });
            let dotted: std::collections::HashSet<_> = dotted.collect();
            for (a, b) in self.pairs(SIDES).filter(|pair| !dotted.contains(pair)) {
                // A table for each of thousands of pairs would take seconds to build.
                let not_double = at(&a).ne(at(&b) * 2) & at(&b).ne(at(&a) * 2);
                model.rule(
                    format!("the lack of a dot between {a} and {b}"),
                    not_consecutive(&a, &b) & not_double,
                );
            }
        }
    }
}

/// What a variant that is drawn on some cells says of them.
fn clue(variant: &Variant, vars: &[Var], size: i64) -> Option<Cond> {
    let every_other = |first: i64| Vec::from_iter((first..=size).step_by(2));
    Some(match variant {
        Variant::Cage {
            sum: Some(total), ..
        } => distinct_sum(vars, *total),
        Variant::Cage { sum: None, .. } => all_different(vars).into(),
        Variant::Thermometer(_) => strictly_increasing(vars),
        Variant::Arrow { .. } => sum(&vars[1..]).eq(vars[0]),
        Variant::WhiteDot(..) => table(vars, (1..size).flat_map(|v| [[v, v + 1], [v + 1, v]])),
        Variant::BlackDot(..) => table(vars, doubles(size)),
        Variant::Even(_) => vars[0].is_in(every_other(2)),
        Variant::Odd(_) => vars[0].is_in(every_other(1)),
        Variant::Diagonal
        | Variant::Windoku
        | Variant::AntiKnight
        | Variant::AntiKing
        | Variant::NonConsecutive
        | Variant::AllDots
        | Variant::Regions(_) => return None,
    })
}

fn doubles(size: i64) -> impl Iterator<Item = [i64; 2]> {
    (1..=size / 2).flat_map(|v| [[v, 2 * v], [2 * v, v]])
}

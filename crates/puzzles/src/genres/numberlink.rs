//! Numberlink, or arukone: paths between equal numbers.

use std::collections::BTreeMap;

use whittle_kit::Error;
use whittle_kit::prelude::*;

use super::taut::{add_taut_twin, paths};

/// The most paths times cells. The model has clauses for each such pair.
const MAX_LABELS: usize = 500_000;

/// Paths that join equal numbers and never meet.
#[derive(Debug)]
pub struct Numberlink;

impl Genre for Numberlink {
    const NAME: &str = "numberlink";
    const ABOUT: &str = "Join equal numbers by paths that do not meet";
    const EXAMPLE: &str = "https://puzz.link/p?numlin/6/6/k2i3i31k4g5g6g1h2h64g5";
    const RULES: &str = "Join each two equal numbers by a path through the middles of cells. \
        No two paths share a cell. Cells may stay empty, unless --fill is given.";
    const GENRES: &[&str] = &["numlin", "numberlink"];
    const FLAGS: &[Flag] = &[Flag::new("fill", "The paths must use every cell")];
    const RULES_FOR_WHY: Option<fn(&Board, &mut Model) -> Unknowns> =
        Some(super::blame::numberlink);

    fn layers() -> Vec<Layer> {
        vec![Layer::cells(Code::numbers())]
    }

    fn check(board: &Board) -> Result<(), Error> {
        if let Some((spot, _)) = board.clues().find(|clue| clue.1.number().is_none()) {
            return Err(format!("{} does not say which path ends there", board.name(spot)).into());
        }
        let most = MAX_LABELS / (board.height() * board.width());
        if ends(board).len() > most {
            return Err(format!("a board of this size has a limit of {most} paths").into());
        }
        match ends(board).into_values().find(|ends| ends.len() != 2) {
            Some(ends) if ends.len() == 1 => Err(format!("{} has no twin", board.name(ends[0])))?,
            Some(ends) => Err(format!(
                "{} is a third end of one path",
                board.name(ends[2])
            ))?,
            None => Ok(()),
        }
    }

    fn rules(board: &Board, model: &mut Model) -> Unknowns {
        let pairs = Vec::from_iter(ends(board).into_values().map(|at| [at[0], at[1]]));
        let (line, labels, paths) = paths(model, board.size(), &pairs);
        model.rule("the paths", paths);
        add_taut_twin(model, &line, &pairs);
        if board.has("fill") {
            let used = labels.map(|label| label.ne(0));
            model.rule("the need to use every cell", Cond::all(&used));
        }
        super::blame::name_ends(board, model, &line);
        Unknowns::lines(&line)
    }

    fn draw_clue(picture: &mut Picture, spot: Spot, clue: &Clue) {
        picture.circle(spot.point(), 0.36, Colour::Paper, None);
        picture.clue(spot, clue, None);
    }
}

/// The cells of each number.
fn ends(board: &Board) -> BTreeMap<Option<u32>, Vec<Position>> {
    let mut ends = BTreeMap::<_, Vec<_>>::new();
    for (cell, clue) in board.cells().filled() {
        ends.entry(clue.number()).or_default().push(cell);
    }
    ends
}

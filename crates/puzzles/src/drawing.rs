//! What the generators share.

use whittle_core::{Grid, ModelError, Problem, Rng, Uniqueness, Workbench};

use crate::cells::Cell;

/// One of the items at random.
pub(crate) fn pick<T>(rng: &mut Rng, items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items: Vec<_> = items.into_iter().collect();
    (!items.is_empty()).then(|| items.swap_remove(rng.below(items.len() as u64) as usize))
}

/// Lets `mend` change the puzzle, given two of its solutions, until it has only one.
///
/// Few large puzzles are unique as drawn, but their ambiguities are local, so changing a cell where
/// two solutions differ gets there much sooner than drawing afresh. It gives up, with `false`, after
/// `rounds` changes, or when `mend` does.
pub(crate) fn settle<P: Problem>(
    bench: &mut Workbench<P>,
    puzzle: &mut P,
    rounds: usize,
    mut mend: impl FnMut(&mut P, [P::Solution; 2]) -> Option<()>,
) -> Result<bool, ModelError> {
    for _ in 0..=rounds {
        match bench.check(puzzle)? {
            Uniqueness::Multiple { first, second, .. } => {
                if mend(puzzle, [first, second]).is_none() {
                    break;
                }
            }
            verdict => return Ok(matches!(verdict, Uniqueness::Unique(_))),
        }
    }
    Ok(false)
}

/// Whichever of two solutions is not the intended one.
pub(crate) fn rival<T: PartialEq>(intended: &T, [first, second]: [T; 2]) -> T {
    if first == *intended { second } else { first }
}

/// The cells that are set in `this` and not in `that`.
pub(crate) fn only_in(this: &Grid<bool>, that: &Grid<bool>) -> Vec<Cell> {
    this.positions()
        .filter(|&cell| this[cell] && !that[cell])
        .collect()
}

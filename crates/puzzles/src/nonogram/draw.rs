//! New nonograms. Every clue is needed, so it is the picture that changes until it is unique.

use whittle_core::{Generate, Grid, ModelError, Rng, Workbench};

use super::Nonogram;
use crate::drawing::{only_in, pick, rival, settle};

impl Nonogram {
    /// The size of puzzle to [generate](Workbench::generate).
    pub fn blank(height: usize, width: usize) -> Self {
        Self::new(vec![Vec::new(); height], vec![Vec::new(); width])
    }

    /// The puzzle that this picture is a solution of. It may have others.
    pub fn from_picture(filled: &Grid<bool>) -> Self {
        let blocks = |line: Vec<bool>| line.split(|&filled| !filled).map(<[bool]>::len).collect();
        Self::new(
            filled.rows().map(blocks).collect(),
            filled.columns().map(blocks).collect(),
        )
    }
}

impl Generate for Nonogram {
    fn draw(&self, bench: &mut Workbench<Self>, rng: &mut Rng) -> Result<Option<Self>, ModelError> {
        let (height, width) = (self.rows.len(), self.columns.len());
        let mut picture = blots(height, width, rng);
        let mut puzzle = Self::from_picture(&picture);
        let unique = settle(bench, &mut puzzle, height * width, |puzzle, solutions| {
            let cell = pick(rng, only_in(&rival(&picture, solutions), &picture))?;
            picture[cell] = true;
            *puzzle = Self::from_picture(&picture);
            Some(())
        })?;
        Ok(unique.then_some(puzzle))
    }

    fn orbits(&self, _: usize) -> Vec<Vec<usize>> {
        Vec::new()
    }

    fn keep(self, _: &[bool]) -> Self {
        self
    }
}

/// Blurred noise. Plain noise looks like nothing, and its puzzles are very hard from 30 by 30 up.
fn blots(height: usize, width: usize, rng: &mut Rng) -> Grid<bool> {
    let noise = Grid::from_fn(height, width, |_, _| rng.below(100));
    Grid::from_fn(height, width, |row, column| {
        let around = noise.neighbours(row, column);
        noise[(row, column)] + around.iter().sum::<u64>() > 46 * (1 + around.len() as u64)
    })
}

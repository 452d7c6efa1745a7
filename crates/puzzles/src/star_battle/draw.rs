//! New star battles: regions grow around random stars, and their borders move until those are the
//! only solution.

use whittle_core::{Generate, Grid, ModelError, Rng, Solved, Workbench};

use super::StarBattle;
use crate::cells::{Cell, beside, reach};
use crate::drawing::{only_in, pick, rival, settle};

/// The region of each cell that has one yet.
type Regions = Grid<Option<usize>>;

impl StarBattle {
    /// The size of puzzle to [generate](Workbench::generate). Each row is a region.
    pub fn blank(side: usize, stars: usize) -> Self {
        Self::numbered(stars, &Grid::from_fn(side, side, |row, _| Some(row)))
    }

    fn numbered(stars: usize, regions: &Regions) -> Self {
        Self::new(
            stars,
            regions.map(|region| region.map(|index| (index + 1).to_string())),
        )
    }
}

impl Generate for StarBattle {
    fn draw(&self, bench: &mut Workbench<Self>, rng: &mut Rng) -> Result<Option<Self>, ModelError> {
        let Solved::Solution(stars) = bench.random_solution(self, rng)? else {
            return Ok(None);
        };
        let Some(mut regions) = join_stars(&stars, self.stars) else {
            return Ok(None);
        };
        grow(&mut regions, rng);
        let mut puzzle = Self::numbered(self.stars, &regions);
        let unique = settle(
            bench,
            &mut puzzle,
            2 * stars.cells().len(),
            |puzzle, solutions| {
                let mut intruders = only_in(&rival(&stars, solutions), &stars);
                rng.shuffle(&mut intruders);
                intruders
                    .into_iter()
                    .find_map(|cell| cede(&mut regions, cell, &stars, rng))?;
                *puzzle = Self::numbered(self.stars, &regions);
                Some(())
            },
        )?;
        Ok(unique.then_some(puzzle))
    }

    fn orbits(&self, _: usize) -> Vec<Vec<usize>> {
        Vec::new()
    }

    fn keep(self, _: &[bool]) -> Self {
        self
    }
}

/// Thin regions that each link `count` stars, unless one of them walls a star in.
fn join_stars(stars: &Grid<bool>, count: usize) -> Option<Regions> {
    let mut regions: Regions = stars.map(|_| None);
    let mut region = 0;
    for first in stars.positions().filter(|&cell| stars[cell]) {
        if regions[first].is_some() {
            continue;
        }
        regions[first] = Some(region);
        for _ in 1..count {
            let ways = reach(stars, first, |cell| {
                regions[cell].is_none_or(|owner| owner == region)
            });
            let (mut cell, _) = *ways
                .iter()
                .find(|(cell, _)| stars[*cell] && regions[*cell].is_none())?;
            for &(to, from) in ways.iter().rev() {
                if to == cell {
                    regions[cell] = Some(region);
                    cell = from;
                }
            }
        }
        region += 1;
    }
    Some(regions)
}

/// Shares the free cells out unevenly, since small regions are what pins a solution down.
fn grow(regions: &mut Regions, rng: &mut Rng) {
    let appetites: Vec<_> = (0..regions.height()).map(|_| 1 << rng.below(7)).collect();
    let mut free: Vec<_> = regions
        .positions()
        .filter(|&cell| regions[cell].is_none())
        .collect();
    while !free.is_empty() && free.len() < regions.cells().len() {
        let index = rng.below(free.len() as u64) as usize;
        let cell = free[index];
        let owner = pick(rng, beside(regions, cell).filter_map(|next| regions[next]));
        if owner.is_some_and(|owner| {
            appetites
                .get(owner)
                .is_none_or(|&appetite| rng.below(64) < appetite)
        }) {
            regions[cell] = owner;
            free.swap_remove(index);
        }
    }
}

/// Hands `cell` to a region beside it, with whatever that cuts off, unless that would part stars.
fn cede(regions: &mut Regions, cell: Cell, stars: &Grid<bool>, rng: &mut Rng) -> Option<()> {
    let old = regions[cell];
    let new = pick(
        rng,
        beside(regions, cell)
            .map(|next| regions[next])
            .filter(|&region| region != old),
    )?;
    let mut ceded: Vec<_> = regions
        .positions()
        .filter(|&other| regions[other] == old)
        .collect();
    let anchor = *ceded.iter().find(|&&other| stars[other])?;
    let left = reach(regions, anchor, |other| {
        other != cell && regions[other] == old
    });
    ceded.retain(|&other| left.iter().all(|&(kept, _)| kept != other));
    if ceded.iter().any(|&other| stars[other]) {
        return None;
    }
    for other in ceded {
        regions[other] = new;
    }
    Some(())
}

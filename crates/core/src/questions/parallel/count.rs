//! Counting by pieces: with weighted cases, on threads, and one shard at a time.

use std::hash::Hasher;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use super::crew::Crew;
use super::cut::{Piece, cut, roots};
use super::{PIECES, SMALL_JOB, Shard, ShardResult, pieces_after};
use crate::model::StableHasher;
use crate::questions::budget::Budget;
use crate::questions::workbench::Loaded;
use crate::questions::{Case, Problem, Workbench};
use crate::{Count, ModelError, Options, Rng, Solver, Stop};

/// The longest time between two reports of progress.
const TICK: Duration = Duration::from_millis(100);

type Progress<'a> = &'a mut dyn FnMut(f64);

impl<P: Problem> Workbench<P> {
    /// Counts the solutions, using the problem's [cases](Problem::cases) and
    /// [`Options::threads`].
    pub fn count(&mut self, problem: &P) -> Result<Count, ModelError> {
        let loaded = self.load(problem)?;
        let cases = loaded.cases(problem)?;
        Ok(loaded.solver.count_cases(&cases, None))
    }

    /// Like [`count`](Self::count), and tells `progress` what fraction is done, an estimate that
    /// rises from 0 to 1. It is called on this thread, and never for a small job.
    pub fn count_with_progress(
        &mut self,
        problem: &P,
        mut progress: impl FnMut(f64),
    ) -> Result<Count, ModelError> {
        let loaded = self.load(problem)?;
        let cases = loaded.cases(problem)?;
        Ok(loaded.solver.count_cases(&cases, Some(&mut progress)))
    }

    /// Counts one shard's share of the solutions, and reports progress as
    /// [`count_with_progress`](Self::count_with_progress) does.
    ///
    /// The shares are the same on every machine, and for every number of threads, seed and search.
    ///
    /// ```
    /// use whittle_core::{Shard, merge_shards, prelude::*};
    ///
    /// let mut model = Model::new();
    /// let places = model.vars(7, 0..7);
    /// model.require(all_different(&places));
    ///
    /// let mut results = Vec::new();
    /// for k in 1..=3 {
    ///     // Each of these could run on a machine of its own.
    ///     let result = Workbench::default().count_shard(&model, Shard::new(k, 3)?, |_| ())?;
    ///     results.push((format!("machine {k}"), result));
    /// }
    /// assert_eq!(merge_shards(results)?, 5040);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_shard(
        &mut self,
        problem: &P,
        shard: Shard,
        mut progress: impl FnMut(f64),
    ) -> Result<ShardResult, ModelError> {
        let loaded = self.load(problem)?;
        let cases = loaded.cases(problem)?;
        let mut hasher = StableHasher::default();
        hasher.write_u64(loaded.model.stated().fingerprint());
        hasher.write_usize(loaded.givens.len());
        loaded
            .givens
            .iter()
            .for_each(|&given| hasher.write_atom(given));
        let count = Tally::of(&mut loaded.solver, |tally, solver| {
            let own = deal(&mut tally.budget, solver, &cases, shard, &mut hasher)?;
            tally.spread(solver, own, PIECES, &mut progress)
        });
        let (Count::Exact(found) | Count::AtLeast(found, _)) = count;
        Ok(ShardResult {
            version: ShardResult::VERSION,
            fingerprint: hasher.finish(),
            shard,
            count: found,
            complete: matches!(count, Count::Exact(_)),
        })
    }
}

impl<P: Problem> Loaded<P> {
    fn cases(&self, problem: &P) -> Result<Vec<Case>, ModelError> {
        let cases = problem.cases(&self.vars);
        cases
            .iter()
            .try_for_each(|case| self.solver.admit(&case.atoms, "a case"))?;
        Ok(cases)
    }
}

/// Makes the whole cut, feeds the hasher each piece and its owner, and returns this shard's pieces.
fn deal(
    budget: &mut Budget,
    solver: &mut Solver,
    cases: &[Case],
    shard: Shard,
    hasher: &mut StableHasher,
) -> Result<Vec<Piece>, Stop> {
    let total = shard.total() as usize;
    let pieces = cut(budget, solver, roots(cases), PIECES * total)?;
    let mut owners: Vec<u32> = (1..=shard.total()).collect();
    let mut rng = Rng::new(0);
    let mut own = Vec::new();
    hasher.write_usize(total);
    for case in cases {
        hasher.write_usize(case.atoms.len());
        case.atoms.iter().for_each(|&atom| hasher.write_atom(atom));
    }
    // Neighbouring pieces are alike, so each shard gets one of every round. Shuffling keeps a
    // shard from meeting the same branch of every subtree.
    for round in pieces.chunks(total) {
        rng.shuffle(&mut owners);
        for (piece, &owner) in round.iter().zip(&owners) {
            hasher.write_u64(owner.into());
            hasher.write_u64(piece.weight);
            hasher.write_usize(piece.case.0);
            hasher.write_usize(piece.path.len());
            piece.path.iter().for_each(|&atom| hasher.write_atom(atom));
            own.extend((owner == shard.index()).then(|| piece.clone()));
        }
    }
    Ok(own)
}

impl Solver {
    /// Counts the solutions without building them, on up to [`Options::threads`] threads.
    ///
    /// ```
    /// use whittle_core::prelude::*;
    ///
    /// let mut model = Model::new();
    /// let dice = model.vars(2, 1..=6);
    /// model.require(sum(&dice).eq(10));
    /// let mut solver = model.compile()?;
    /// assert_eq!(solver.count(), Count::Exact(3));
    ///
    /// solver.options_mut().solution_limit = Some(2);
    /// assert_eq!(solver.count(), Count::AtLeast(2, Stop::Solutions));
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn count(&mut self) -> Count {
        self.count_cases(&[], None)
    }

    fn count_cases(&mut self, cases: &[Case], progress: Option<Progress>) -> Count {
        let may_cut = self.options().threads > 1 || progress.is_some();
        if !may_cut && cases.is_empty() {
            return self.count_within(&[]);
        }
        Tally::of(self, |tally, solver| {
            let pieces = roots(cases);
            if !may_cut {
                return tally.alone(solver, &pieces, u64::MAX);
            }
            match tally.alone(solver, &pieces, SMALL_JOB) {
                Err(Stop::Nodes) => tally.budget.check()?,
                finished => return finished,
            }
            // Counting those again costs less than finding out where they were.
            tally.at_least = std::mem::take(&mut tally.found);
            let each = pieces_after(tally.budget.spent);
            tally.spread(solver, pieces, each, progress.unwrap_or(&mut |_| ()))
        })
    }
}

/// A count under way.
struct Tally {
    options: Options,
    budget: Budget,
    /// With weights. A piece's count and its weight are both below 2^64, and no search lives to
    /// find 2^64 solutions, so this cannot overflow.
    found: u128,
    /// What an abandoned first try had found.
    at_least: u128,
}

impl Tally {
    /// Runs a count that may change the solver's options and statistics, and puts them right.
    fn of(
        solver: &mut Solver,
        count: impl FnOnce(&mut Self, &mut Solver) -> Result<(), Stop>,
    ) -> Count {
        let (options, before) = (solver.options().clone(), solver.stats());
        let mut tally = Self {
            budget: Budget::new(&options),
            options,
            found: 0,
            at_least: 0,
        };
        let outcome = count(&mut tally, solver).and_then(|()| tally.add(1, Count::Exact(0)));
        solver.reset_stats();
        solver.add_stats(before);
        solver.add_stats(tally.budget.spent);
        let limit = tally.options.solution_limit.map_or(u128::MAX, u128::from);
        *solver.options_mut() = tally.options;
        match outcome {
            Ok(()) => Count::Exact(tally.found),
            Err(stop) => Count::AtLeast(tally.found.max(tally.at_least).min(limit), stop),
        }
    }

    /// Adds a piece's count. Fails if the count must stop.
    fn add(&mut self, weight: u64, count: Count) -> Result<(), Stop> {
        let (Count::Exact(found) | Count::AtLeast(found, _)) = count;
        self.found += found * u128::from(weight);
        match count {
            _ if (self.options.solution_limit).is_some_and(|n| self.found >= n.into()) => {
                Err(Stop::Solutions)
            }
            Count::AtLeast(_, stop) => Err(stop),
            Count::Exact(_) => Ok(()),
        }
    }

    /// Counts the pieces on this thread, within this many nodes.
    fn alone(&mut self, solver: &mut Solver, pieces: &[Piece], nodes: u64) -> Result<(), Stop> {
        for piece in pieces {
            let left = nodes.saturating_sub(self.budget.spent.nodes);
            let count = self.budget.run(solver, |solver| {
                let options = solver.options_mut();
                options.node_limit = Some(options.node_limit.map_or(left, |n| n.min(left)));
                options.solution_limit = self.options.solution_limit;
                solver.count_within(&piece.atoms())
            })?;
            self.add(piece.weight, count)?;
        }
        Ok(())
    }

    /// Cuts the pieces until there are `each` for each thread, and counts them on threads.
    fn spread(
        &mut self,
        solver: &mut Solver,
        pieces: Vec<Piece>,
        each: usize,
        progress: Progress,
    ) -> Result<(), Stop> {
        let threads = self.options.threads.max(1);
        let pieces = cut(
            &mut self.budget,
            solver,
            pieces,
            each.saturating_mul(threads),
        )?;
        let size = |piece: &Piece| u128::from(piece.size) + 1;
        let whole: u128 = pieces.iter().map(size).sum();
        let mut options = self.budget.remaining();
        options.solution_limit = self.options.solution_limit;
        let mut crew = Crew::start(
            solver,
            options,
            threads,
            pieces,
            move |solver, piece, reports| {
                let count = solver.count_within(&piece.atoms());
                let sent = reports.send((size(piece), piece.weight, count));
                sent.is_ok() && matches!(count, Count::Exact(_))
            },
        );
        let (mut done, mut outcome) = (0, Ok(()));
        loop {
            match crew.reports.recv_timeout(TICK) {
                Ok((size, weight, count)) => {
                    outcome = outcome.and(self.add(weight, count));
                    done += size;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            match outcome {
                Ok(()) => progress(done as f64 / whole as f64),
                Err(_) => crew.halt(),
            }
        }
        self.budget.spent += crew.dismiss();
        outcome
    }
}

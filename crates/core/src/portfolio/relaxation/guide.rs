//! When the relaxation is solved, and for how long.

use std::sync::Arc;

use super::aliases::Aliases;
use super::branching::Branching;
use super::cuts::Cuts;
use super::lp::Lp;
use super::simplex::Status;
use crate::engine::{Guide, Program};
use crate::portfolio::cost::CostSum;
use crate::store::{Domains, Outcome, ROOT};
use crate::tuning::{
    CLOSING_POWER, CUT_ROUNDS, LONG_OPENING, LP_HORIZONS, LP_STEPS, OPENING_DOUBT, STEPS_PER_WORK,
    USEFULNESS,
};
use crate::values::{Atom, Var};

pub(crate) struct Relaxation {
    program: Arc<Program>,
    aliases: Aliases,
    cost: Option<(Var, CostSum)>,
    /// The rounds of cuts before the search begins.
    rounds: u32,
    /// Built at the first visit to the root.
    state: Option<State>,
}

struct State {
    lp: Lp,
    cuts: Cuts,
    branching: Branching,
    /// The events that it has read, those of them that concern it, and the variables to read again.
    seen: usize,
    events: Vec<(usize, u32)>,
    stale: Vec<u32>,
    /// Whether the simplex is at the optimum for its bounds and rows, and whether it has more to do.
    is_optimal: bool,
    is_pending: bool,
    /// The iterations, and the room below the cutoff, at the last solution.
    last: (u64, f64),
    /// Whether the first solves at the root are still going on, and the rounds of cuts that are due.
    is_opening: bool,
    rounds: u32,
    /// The room before the last round of cuts, and the rounds in a row that have done nothing.
    stalled: (f64, u32),
    /// The steps that have been charged, those of the opening, and those spent looking for rows.
    charged: u64,
    opening_steps: u64,
    separation_steps: u64,
    /// The least cost at the root: before it began, and as its last solution there shows.
    bounds: (i64, i64),
    /// The part of the recent failures that were its own, and whether the latest is.
    usefulness: f64,
    has_failed: bool,
}

impl Relaxation {
    /// `is_thorough` is for a search that lasts.
    pub fn new(program: Arc<Program>, optimises: bool, is_thorough: bool) -> Self {
        let cost = program.objective.filter(|_| optimises).map(|it| it.cost);
        Self {
            aliases: Aliases::of(&program),
            cost: cost.map(|cost| (cost, CostSum::of(&program, cost))),
            rounds: if is_thorough {
                CUT_ROUNDS.0
            } else {
                CUT_ROUNDS.1
            },
            state: None,
            program,
        }
    }
}

impl State {
    fn new(lp: Lp, rounds: u32, domains: &Domains) -> Self {
        Self {
            bounds: lp.cost_column().map_or((0, 0), |column| {
                (lp.root[column as usize].0, lp.root[column as usize].0)
            }),
            branching: Branching::new(lp.bounds.len()),
            lp,
            cuts: Cuts::default(),
            seen: domains.trail.len(),
            events: Vec::new(),
            stale: Vec::new(),
            is_optimal: false,
            is_pending: true,
            last: (u64::MAX, 0.0),
            is_opening: true,
            rounds,
            stalled: (0.0, 0),
            charged: 0,
            opening_steps: 0,
            separation_steps: 0,
            usefulness: 0.3,
            has_failed: false,
        }
    }

    /// The part of the cost's range that the relaxation has closed at the root.
    fn strength(&self, optimises: bool) -> f64 {
        let Some(column) = self.lp.cost_column() else {
            return if optimises { 0.0 } else { 1.0 };
        };
        let most = self.lp.root[column as usize].1;
        self.bounds.1.abs_diff(self.bounds.0) as f64 / (most.abs_diff(self.bounds.0) as f64 + 1.0)
    }

    /// Gives the simplex the bounds that have changed.
    fn read(&mut self, domains: &Domains) {
        for (position, event) in domains.trail.iter().enumerate().skip(self.seen) {
            if !self.lp.columns.encodings[event.var as usize]
                .columns
                .is_empty()
            {
                self.events.push((position, event.var));
                self.stale.push(event.var);
            }
        }
        self.seen = domains.trail.len();
        self.stale.sort_unstable();
        self.stale.dedup();
        for var in self.stale.drain(..) {
            for column in self.lp.columns.encodings[var as usize].columns.clone() {
                self.is_pending |= self.lp.read(column, domains);
            }
        }
        if let Some(column) = self.lp.cost_column() {
            self.is_pending |= self.lp.read(column as usize, domains);
        }
    }

    fn propagate(&mut self, domains: &mut Domains) -> Outcome {
        let is_root = domains.level() <= ROOT;
        self.read(domains);
        if is_root {
            self.events.clear();
            self.lp.root.copy_from_slice(&self.lp.bounds);
            self.lp.steps += self.lp.root.len() as u64;
        }
        let steps = if is_root {
            LP_STEPS
        } else {
            LP_STEPS + self.opening_steps / 16
        };
        let end = self.lp.total_steps() + steps;
        let (events, mut uses_cutoff) = (domains.trail.len(), true);
        while self.is_pending && domains.trail.len() == events && self.lp.total_steps() < end {
            let status = self.lp.solve(end - self.lp.total_steps(), uses_cutoff);
            let now = (self.lp.simplex.iterations, self.lp.room());
            self.is_optimal = status == Status::Optimal;
            self.is_pending = matches!(status, Status::Cutoff | Status::Unfinished);
            uses_cutoff = false;
            if !self.is_optimal {
                self.last.0 = u64::MAX;
                self.lp.conclude(status, is_root, domains)?;
            } else if std::mem::replace(&mut self.last, now) != now || is_root {
                self.at_optimum(is_root, domains)?;
            }
        }
        if self.is_opening && !self.is_pending && domains.trail.len() == events {
            (self.is_opening, self.opening_steps) = (false, self.lp.total_steps());
        }
        Ok(())
    }

    fn at_optimum(&mut self, is_root: bool, domains: &mut Domains) -> Outcome {
        self.lp.note_solution();
        self.branching.solved(&self.lp);
        // Looking for violated rows may take as long as all the rest, and no longer.
        let before = self.lp.total_steps();
        if is_root || self.branching.is_integral() || 3 * self.separation_steps <= before {
            self.is_pending = self.lp.activate_violated();
            self.separation_steps += self.lp.total_steps() - before;
        }
        if is_root && !self.is_pending {
            self.lp.conclude(Status::Optimal, true, domains)?;
            if let Some(column) = self.lp.cost_column() {
                let least = self.lp.root[column as usize].1 as f64 - self.lp.room();
                self.bounds.1 = self.bounds.0.max(least as i64);
            }
            self.is_pending = self.add_cuts();
            self.lp.retire_idle_rows();
        } else if !self.is_pending && self.lp.room() < self.lp.simplex.widest_reduced_cost() {
            self.lp.conclude(Status::Optimal, false, domains)?;
        }
        self.is_optimal = !self.is_pending;
        Ok(())
    }

    /// Returns whether any were added.
    fn add_cuts(&mut self) -> bool {
        let objective = self.lp.simplex.objective();
        let has_risen =
            objective - self.stalled.0 > 1e-4 * self.lp.room().min(objective.abs()).max(1.0);
        self.stalled = (objective, if has_risen { 0 } else { self.stalled.1 + 1 });
        if self.rounds == 0 || (self.is_opening && self.stalled.1 > CUT_ROUNDS.2) {
            self.rounds = 0;
            return false;
        }
        self.rounds -= 1;
        self.cuts.separate(&mut self.lp)
    }
}

impl Guide for Relaxation {
    fn reset(&mut self) {
        self.state = None;
    }

    fn propagate(&mut self, domains: &mut Domains) -> Outcome {
        let state = self.state.get_or_insert_with(|| {
            let lp = Lp::new(&self.program, &self.aliases, self.cost.as_ref(), domains);
            State::new(lp, self.rounds, domains)
        });
        let outcome = state.propagate(domains);
        state.has_failed = outcome.is_err();
        let steps = state.lp.total_steps() - state.charged;
        state.charged += steps;
        if !state.is_opening {
            state.usefulness /= 1.0 + steps as f64 / (USEFULNESS.0 * USEFULNESS.1);
        }
        domains.meter.work += 1 + steps / STEPS_PER_WORK;
        outcome
    }

    fn undo(&mut self, events: usize) {
        let Some(state) = &mut self.state else { return };
        state.seen = state.seen.min(events);
        while let Some((_, var)) = state.events.pop_if(|event| event.0 >= events) {
            state.stale.push(var);
        }
        state.branching.undo();
    }

    fn wants_root(&self) -> bool {
        self.state.as_ref().is_some_and(|state| state.is_opening)
    }

    fn decide(&mut self, domains: &Domains, restarts: u64) -> Option<Atom> {
        let state = self.state.as_mut()?;
        // Cuts that are found later use what the search has fixed at the root since.
        if state.branching.enters(restarts) && restarts > 0 && restarts.is_multiple_of(CUT_ROUNDS.3)
        {
            state.rounds = 1;
        }
        state
            .is_optimal
            .then(|| state.branching.decide(&mut state.lp, domains))?
    }

    fn target(&self, var: usize) -> Option<i64> {
        let state = self.state.as_ref()?;
        state.branching.target(&state.lp, var)
    }

    fn failed(&mut self) {
        if let Some(state) = &mut self.state {
            let is_own = std::mem::take(&mut state.has_failed);
            state.usefulness += (f64::from(is_own) - state.usefulness) / USEFULNESS.0;
        }
    }

    fn horizon(&self) -> f64 {
        let (nearest, farthest) = if self.cost.is_some() {
            LP_HORIZONS.0
        } else {
            LP_HORIZONS.1
        };
        let Some(state) = &self.state else {
            return nearest;
        };
        if state.lp.entries.is_empty() {
            return f64::INFINITY;
        }
        let strength = state.strength(self.cost.is_some());
        let by_work = match state.is_opening {
            true => OPENING_DOUBT * nearest * (state.charged as f64 / LONG_OPENING).max(1.0),
            false => 0.5 * nearest / (state.usefulness * strength * strength),
        };
        // A bound that is nearly the optimum fixes so much that others find most of the failures.
        let by_bound = match self.cost {
            Some(_) => nearest / strength.powi(CLOSING_POWER),
            None => f64::INFINITY,
        };
        by_work.min(by_bound).clamp(nearest, farthest)
    }
}

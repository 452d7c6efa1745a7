//! The levels below the first decision: the model, the givens and the cube.

use super::fixpoint::NEVER;
use super::search::{CUBE, Engine};
use super::worker::Task;
use crate::engine::UNSET;
use crate::ir::Presolve;
use crate::store::{Cause, Conflict, Outcome, ROOT};
use crate::tuning::{CONDENSE_AFTER, ENDLESS_LAPS, HUGE_DOMAIN, LONG_FIXPOINT};
use crate::values::Rng;

impl Engine {
    /// Builds levels 0 and 1, unless they stand.
    pub(super) fn ground(&mut self, task: &Task) -> Outcome {
        self.space.condense_after = if task.options.stress {
            24
        } else {
            CONDENSE_AFTER
        };
        self.space.cycles_after = match task.options.steps().has(Presolve::Cycles) {
            true if task.options.stress => 8,
            true => LONG_FIXPOINT,
            false => NEVER,
        };
        self.space.endless = (self.space.cycles_after != NEVER && !self.only_propagates).then_some(
            if task.options.stress {
                (1, 0)
            } else {
                (ENDLESS_LAPS, HUGE_DOMAIN)
            },
        );
        self.space.domains.takes_shortcuts = !task.options.pinned;
        if !*self.opened.get_or_insert_with(|| self.space.open().is_ok()) {
            return Err(Conflict);
        }
        let is_new = self.base.is_none_or(|(epoch, _)| epoch != task.epoch);
        self.backtrack(if is_new { 0 } else { ROOT });
        if is_new || self.preference != task.preference {
            self.preference = task.preference;
            let preferred = &mut self.experience.preferred;
            preferred.clear();
            preferred.resize(self.space.domains.var_count(), UNSET);
            task.preferred
                .iter()
                .for_each(|&(x, value)| preferred[x.index()] = x.invert(value));
            if let Some(learner) = &mut self.learner {
                learner.activity.set_phases(preferred);
            }
        }
        if is_new {
            self.experience
                .weights
                .clone_from(&self.space.network.degrees);
            self.experience.rng = Rng::new(task.options.seed.wrapping_add((self.id as u64) << 32));
            self.forget(task);
            self.space.domains.push_level();
            let program = self.space.program.clone();
            let givens = task.givens.iter().map(|&atom| program.declared.lit(atom));
            self.base = Some((task.epoch, self.impose(Cause::Axiom, givens).is_ok()));
        }
        if self.base == Some((task.epoch, true)) {
            Ok(())
        } else {
            Err(Conflict)
        }
    }

    /// Goes back to level 1, adds what is now known to hold there, and enters the cube.
    /// A conflict means that the cube is exhausted.
    pub fn reenter(&mut self, task: &Task) -> Outcome {
        self.backtrack(ROOT);
        self.path.clear();
        (self.floor, self.ceiling) = (CUBE, task.ceiling);
        let ceiling = task.ceiling.map(|atom| self.space.domains.lit(atom));
        let outcome = self
            .impose(Cause::Axiom, ceiling)
            .and_then(|()| self.settle_lessons(task))
            .and_then(|()| self.probe_root(task))
            .and_then(|()| self.consult_guide_at_root(task));
        if outcome.is_err() {
            self.base = Some((task.epoch, false));
            return outcome;
        }
        let program = self.space.program.clone();
        self.bound = (program.objective).map_or(i64::MIN, |it| self.space.domains.min(it.cost));
        self.space.domains.push_level();
        let assumptions = if self.learner.is_some() {
            &[][..]
        } else {
            &task.assumptions
        };
        let assumptions = assumptions.iter().map(|&atom| program.declared.lit(atom));
        self.impose(
            Cause::Decision,
            task.cube.iter().copied().chain(assumptions),
        )
    }

    fn probe_root(&mut self, task: &Task) -> Outcome {
        let is_due = self.restarts > 0
            && task.assumptions.is_empty()
            && task.options.steps().has(Presolve::Probing);
        if let Some(learner) = self.learner.as_mut().filter(|_| is_due) {
            learner
                .failed_values
                .probe(&mut self.space, &mut self.probed)?;
        }
        Ok(())
    }
}

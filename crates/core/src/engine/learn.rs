//! What the general engine does when it learns: it keeps a clause for each failure, and jumps.

use super::activity::Activity;
use super::analysis::{Analysis, Finding};
use super::clauses::Clauses;
use super::failed_values::FailedValues;
use super::objective_step::ObjectiveStep;
use super::progress::Progress;
use super::search::{CUBE, Engine};
use super::stats::Stats;
use super::worker::Task;
use crate::ir::Presolve;
use crate::store::{Cause, Conflict, Lit, Outcome, ROOT};
use crate::tuning::{
    EVEN_HORIZON, FIRST_ROOM, MORE_ROOM, MOST_LITERALS, MOST_ROOM, NEEDED_DECISIONS, ORDERED_ROOM,
};

#[derive(Default)]
pub(crate) struct Learner {
    pub activity: Activity,
    pub failed_values: FailedValues,
    /// Only where the search keeps to one order.
    pub progress: Option<Progress>,
    analysis: Analysis,
    clause: Vec<Lit>,
    /// Clauses of one literal that wait for the next visit to level 1.
    units: Vec<Lit>,
    room: usize,
    pub objective_step: ObjectiveStep,
    /// The pool that it last read, and how far.
    pool: (u64, usize),
    /// The assumptions that were to blame, by index.
    pub core: Vec<usize>,
    /// For each level above the cube that is an assumption's, its index.
    assumed: Vec<usize>,
    /// Totals over all conflicts. Recent ones alone would tell of one restart, and not of the model.
    glue: f64,
    depth: f64,
}

impl Learner {
    pub fn begin(&mut self) {
        self.core.clear();
        self.progress
            .iter_mut()
            .for_each(|it| *it = Progress::default());
        self.objective_step = ObjectiveStep::default();
    }

    /// The part of the decisions above a conflict that its clause does without.
    pub fn skipped_decisions(&self) -> f64 {
        if self.depth == 0.0 {
            1.0
        } else {
            1.0 - self.glue / self.depth
        }
    }

    /// Learning pays where its clauses do without most of the decisions above a conflict. Where
    /// they need nearly all, it searches the same tree as plain search, only more slowly.
    pub fn horizon(&self) -> f64 {
        let needed = 1.0 - self.skipped_decisions();
        let (even, slope, (least, most)) = NEEDED_DECISIONS;
        let doubt = (0.5 + slope * (needed - even)).clamp(least, most);
        EVEN_HORIZON * doubt / (1.0 - doubt)
    }
}

impl Engine {
    /// Drops all that was learned. The engine is at level 0.
    pub fn forget(&mut self, task: &Task) {
        let Some(learner) = &mut self.learner else {
            return;
        };
        self.space.clauses.reduce(0, false, &mut self.space.domains);
        learner.units.clear();
        learner.failed_values = FailedValues::new(self.space.domains.meter.work);
        self.guide.iter_mut().for_each(|guide| guide.reset());
        learner.room = match learner.progress {
            _ if task.options.stress => 4,
            Some(_) => ORDERED_ROOM,
            None => FIRST_ROOM,
        };
        learner.analysis.is_thorough = !task.options.pinned;
        learner.analysis.check = task.options.stress;
        (learner.glue, learner.depth) = (0.0, 0.0);
        // Far below one bump: the model's order, or a random one for the engines on other threads.
        let (vars, rng) = (
            self.space.domains.var_count() as u64,
            &mut self.experience.rng,
        );
        let shuffle = self.id > 1 || task.options.seed != 0;
        let rank = |var| if shuffle { rng.below(vars) } else { vars - var };
        let scores = (0..vars).map(rank).map(|rank| rank as f64 * 1e-12);
        learner.activity.reset(scores, &self.experience.preferred);
        if task.options.steps().has(Presolve::Cycles) {
            learner
                .activity
                .postpone_huge(&self.space.program.declared.domains);
        }
    }

    /// Asserts what was learned that holds at level 1, where the engine is.
    pub fn settle_lessons(&mut self, task: &Task) -> Outcome {
        let Some(learner) = &mut self.learner else {
            return Ok(());
        };
        let mut units = std::mem::take(&mut learner.units);
        if let Some((number, pool)) = &task.pool {
            if learner.pool.0 != *number {
                learner.pool = (*number, 0);
            }
            let (clauses, domains) = (&mut self.space.clauses, &self.space.domains);
            for mut clause in pool.news(self.id, &mut learner.pool.1) {
                match (Clauses::simplify(&mut clause, domains), &clause[..]) {
                    (false, _) => {}
                    (true, []) => return Err(Conflict),
                    (true, &[unit]) => units.push(unit),
                    (true, _) => _ = clauses.add(&clause, Some(clause.len() as u32), domains),
                }
            }
        }
        self.impose(Cause::Axiom, units)
    }

    /// Learns from a failure and jumps back. `None` if nothing is left.
    pub fn learn(&mut self, task: &Task, stats: &mut Stats) -> Option<Outcome> {
        let learner = self.learner.as_mut()?;
        let depth = self.space.domains.level() - CUBE;
        if self.space.domains.cause == Cause::Decision {
            return self.refute(task);
        }
        let Learner {
            analysis,
            activity,
            clause,
            ..
        } = &mut **learner;
        let (level, glue) = match analysis.analyze(&mut self.space, activity, self.floor, clause) {
            Finding::Clause { level, glue } => (level, glue),
            Finding::Below(level) if level <= CUBE => return None,
            Finding::Below(level) => {
                self.backtrack(level);
                return self.refute(task);
            }
        };
        stats.learned += 1;
        learner.activity.decay();
        self.space.clauses.decay();
        learner.glue += f64::from(glue.min(depth));
        learner.depth += f64::from(depth);
        if let Some((_, pool)) = &task.pool {
            pool.offer(self.id, &learner.clause, glue);
        }
        let asserted = learner.clause[0];
        if level == ROOT {
            learner.units.push(asserted);
            if self.is_unrefuted() {
                return self.reenter(task).ok().map(Ok);
            }
        }
        self.backtrack(level.max(self.floor));
        let cause = if level == ROOT {
            Cause::Axiom
        } else {
            self.keep_clause(glue, task)?
        };
        Some(self.impose(cause, [asserted]))
    }

    fn keep_clause(&mut self, glue: u32, task: &Task) -> Option<Cause> {
        let learner = self.learner.as_mut()?;
        let (clauses, domains) = (&mut self.space.clauses, &mut self.space.domains);
        if clauses.learned() >= learner.room || clauses.learned_size() >= MOST_LITERALS {
            clauses.reduce(clauses.learned() / 2, !task.options.pinned, domains);
            let more = if task.options.stress { 1 } else { MORE_ROOM };
            // Clauses that explain the trail stay, however many they are.
            learner.room = (learner.room + more)
                .min(MOST_ROOM)
                .max(clauses.learned() * 5 / 4);
        }
        Some(Cause::Clause(clauses.add(
            &learner.clause,
            Some(glue),
            domains,
        )))
    }

    /// The first assumption that does not hold yet. A conflict means that one cannot.
    #[inline]
    pub fn next_assumption(&mut self, task: &Task) -> Result<Option<Lit>, Conflict> {
        let Some(learner) = self
            .learner
            .as_mut()
            .filter(|_| !task.assumptions.is_empty())
        else {
            return Ok(None);
        };
        let depth = self.decisions.len();
        if depth > learner.assumed.len() {
            return Ok(None);
        }
        learner.assumed.truncate(depth);
        for index in learner.assumed.last().copied().unwrap_or(0)..task.assumptions.len() {
            let domains = &self.space.domains;
            let mut parts = domains.lit(task.assumptions[index]).single_events();
            let Some(lit) = parts.find(|&lit| !domains.holds(lit)) else {
                continue;
            };
            if !domains.fails(lit) {
                learner.assumed.push(index);
                return Ok(Some(lit));
            }
            let levels = learner
                .analysis
                .blame(lit, &mut self.space, &mut learner.activity);
            let blamed = levels
                .iter()
                .map(|level| learner.assumed[(level - CUBE - 1) as usize]);
            learner.core = blamed.rev().chain([index]).collect();
            learner.core.dedup();
            return Err(Conflict);
        }
        Ok(None)
    }
}

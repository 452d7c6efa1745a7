//! The general engine: an iterative search over any model, with or without learning.
//!
//! Level 0 holds the model's consequences, level 1 the givens', level 2 the cube's, and each
//! later level one decision. When a decision's subtree is finished, its negation joins the level
//! below, which becomes the *floor*. Learning never jumps below the floor, so no solution is found
//! twice and none needs a blocking clause. Plain search is the case that refutes at every failure.

use std::sync::Arc;

use super::fixpoint::Space;
use super::guide::Guide;
use super::learn::Learner;
use super::program::Program;
use super::progress::Progress;
use super::stats::{EngineKind, Stats};
use super::worker::{Budget, Goal, Halt, Step, Task, Worker};
use crate::engine::Experience;
use crate::ir::Presolve;
use crate::store::{Cause, Conflict, Domains, Lit, Outcome, ROOT};
use crate::tuning::{MEASURED_DEPTH, MOST_LEARNING_EVENTS};
use crate::values::{Atom, Rng, Var};

pub(super) const CUBE: u32 = ROOT + 1;

#[derive(Clone, Copy)]
pub(crate) struct Branch {
    pub step: Step,
    /// The number of solutions when it was taken, or when it was refuted.
    solutions: u64,
    /// The part of its variable's values that the decision took.
    part: f32,
}

/// What the next turn does first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Start,
    Searching,
    AtSolution,
    Exhausted,
}

pub(crate) struct Engine {
    pub space: Space,
    pub learner: Option<Box<Learner>>,
    pub guide: Option<Box<dyn Guide>>,
    pub experience: Experience,
    /// Tells engines apart that work on the same task.
    pub id: usize,
    kind: EngineKind,
    /// Whether one of the model's branchers is trusted.
    pub trusts_branchers: bool,
    /// Whether it is asked for fixpoints, and not for solutions.
    pub(super) only_propagates: bool,
    /// The values that probing has removed since that was last reported.
    pub(super) probed: usize,
    state: State,
    /// Whether the model's own propagation succeeded, once that is known.
    pub(super) opened: Option<bool>,
    /// The task's epoch that level 1 was built for, and whether it has no conflict.
    pub(super) base: Option<(u64, bool)>,
    pub(super) preference: u64,

    pub path: Vec<Branch>,
    /// For each level above the cube, the place of its decision in `path`.
    pub decisions: Vec<usize>,
    pub floor: u32,
    solutions: u64,
    /// The bound on the objective that the levels at and above the floor obey.
    pub ceiling: Option<Atom>,
    /// The least cost at level 1.
    pub(super) bound: i64,
    /// The second half of a decision that was split.
    pub follow_up: Option<Lit>,
    pub restarts: u64,
    pub failures_since_restart: u64,
    pub cutoff: u64,
}

impl Engine {
    pub fn new(program: Arc<Program>, learning: bool, id: usize) -> Self {
        let partial = (!learning)
            .then(|| program.partial_network().cloned())
            .flatten();
        let kind = match (learning, &partial) {
            (true, _) => EngineKind::Learning,
            (false, None) => EngineKind::Plain,
            (false, Some(_)) => EngineKind::PlainWithVector,
        };
        let network = partial.unwrap_or_else(|| program.network().clone());
        let mut branchings = program.branchers.iter().filter_map(|it| it.as_branching());
        let trusts_branchers = branchings.any(|it| it.is_trusted);
        let mut space = Space::with_network(program, network);
        space.domains.learning = learning;
        let (weights, preferred) = (Vec::new(), Vec::new());
        let rng = Rng::new(0);
        Self {
            space,
            learner: learning.then(Box::default),
            guide: None,
            experience: Experience {
                weights,
                preferred,
                rng,
                shuffle: false,
                varied: false,
                is_smooth: false,
            },
            id,
            kind,
            trusts_branchers,
            only_propagates: false,
            probed: 0,
            state: State::Start,
            opened: None,
            base: None,
            preference: 0,
            path: Vec::new(),
            decisions: Vec::new(),
            floor: CUBE,
            solutions: 0,
            ceiling: None,
            bound: i64::MIN,
            follow_up: None,
            restarts: 0,
            failures_since_restart: 0,
            cutoff: 0,
        }
    }

    /// A learning engine for tasks that follow the branchers and never restart.
    pub fn ordered(program: Arc<Program>, id: usize) -> Self {
        let mut engine = Self::new(program, true, id);
        engine
            .learner
            .iter_mut()
            .for_each(|it| it.progress = Some(Progress::default()));
        engine
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.space.program
    }

    /// Bounds that hold at level 1. They lag unless it learns.
    pub fn root_bounds(&self, x: Var) -> (i64, i64) {
        self.space.domains.root_bounds(x)
    }

    /// The domains under the givens and the cube, unless they conflict or a limit comes first.
    pub fn probe(&mut self, task: &Task, stats: &mut Stats) -> Result<&Domains, Halt> {
        self.only_propagates = true;
        self.start();
        match self
            .run(
                task,
                Budget {
                    work: 0,
                    nodes: 0,
                    solutions: 1,
                },
                stats,
            )
            .0
        {
            Halt::Paused => Ok(&self.space.domains),
            halt => Err(halt),
        }
    }

    pub fn backtrack(&mut self, level: u32) {
        let domains = &mut self.space.domains;
        if let Some(learner) = &mut self.learner {
            for event in &domains.trail[domains.end_of(level)..] {
                learner.activity.undoing(event, domains);
            }
        }
        domains.backtrack(level);
        if let Some(guide) = &mut self.guide {
            guide.undo(domains.trail.len());
        }
        let kept = level.saturating_sub(CUBE) as usize;
        if let Some(&first_undone) = self.decisions.get(kept) {
            self.path.truncate(first_undone);
            self.decisions.truncate(kept);
        }
        self.follow_up = None;
    }

    /// Makes `lits` hold for `cause`, and propagates.
    pub fn impose(&mut self, cause: Cause, lits: impl IntoIterator<Item = Lit>) -> Outcome {
        self.space.domains.cause = cause;
        lits.into_iter()
            .try_for_each(|lit| self.space.domains.assert(lit))?;
        self.space.propagate()
    }

    /// Opens a level for `lit`.
    #[inline]
    pub fn descend(&mut self, lit: Lit) -> Outcome {
        self.decisions.push(self.path.len());
        let (step, part) = (Step { lit, open: true }, self.space.domains.part(lit));
        self.path.push(Branch {
            step,
            solutions: self.solutions,
            part,
        });
        self.space.domains.push_level();
        self.impose(Cause::Decision, [lit])
    }

    /// Like `descend`, into a subtree that holds the latest solution.
    pub fn descend_past_solution(&mut self, lit: Lit) -> Outcome {
        self.solutions -= 1;
        let outcome = self.descend(lit);
        self.solutions += 1;
        outcome
    }

    /// Leaves the finished subtree of the latest decision. `None` if there is no decision.
    #[inline]
    pub fn refute(&mut self, task: &Task) -> Option<Outcome> {
        let Branch {
            step,
            solutions,
            part,
        } = self.path[*self.decisions.last()?];
        self.floor = self.space.domains.level() - 1;
        self.backtrack(self.floor);
        // A refutation keeps the count only if its subtree raised it: see `frontier`.
        let solutions = if solutions < self.solutions {
            self.solutions
        } else {
            0
        };
        self.path.push(Branch {
            step: Step {
                lit: !step.lit,
                open: false,
            },
            solutions,
            part,
        });
        self.ceiling = task.ceiling;
        if let Some(ceiling) = task.ceiling {
            self.space.domains.cause = Cause::Axiom;
            if self.space.domains.enforce(ceiling).is_err() {
                return Some(Err(Conflict));
            }
        }
        Some(self.impose(Cause::Decision, [!step.lit]))
    }

    /// Moves on from a failure. `None` if nothing is left.
    #[inline]
    fn recover(&mut self, task: &Task, stats: &mut Stats) -> Option<Outcome> {
        stats.failures += 1;
        self.failures_since_restart += 1;
        self.experience.is_smooth = false;
        self.weigh_failure();
        self.guide.iter_mut().for_each(|guide| guide.failed());
        if self.learner.is_some() {
            self.learn(task, stats)
        } else {
            self.refute(task)
        }
    }

    /// Moves on from a solution. `None` if nothing is left.
    fn leave_solution(&mut self, task: &Task) -> Option<Outcome> {
        if let (Goal::Best, Some(learner)) = (task.goal, &mut self.learner) {
            learner.objective_step.succeeded();
            return self.reenter(task).ok().map(Ok);
        }
        if task.goal == Goal::All && self.space.program.projection.is_some() {
            self.rise_to_answer().ok()?;
        }
        self.refute(task)
    }

    /// Plain search packs its holes. Learning needs every event, so where they would fill the memory
    /// the engine starts again as a plain one. A conflict means that the cube is exhausted.
    #[cold]
    fn shorten_trail(&mut self, task: &Task) -> Outcome {
        let domains = &mut self.space.domains;
        domains.pack_holes();
        let most = match task.options.stress {
            true => MOST_LEARNING_EVENTS >> 10,
            false => MOST_LEARNING_EVENTS,
        };
        let events = domains.trail.len() - domains.end_of(CUBE);
        let is_outgrown = domains.learning && events > most.max(16 * domains.var_count());
        if !is_outgrown || self.guide.is_some() || !self.is_unrefuted() {
            return Ok(());
        }
        let mut plain = Self::new(self.space.program.clone(), false, self.id);
        std::mem::swap(
            &mut plain.space.domains.meter,
            &mut self.space.domains.meter,
        );
        plain.space.propagations = self.space.propagations;
        (plain.state, plain.solutions) = (State::Searching, self.solutions);
        plain.cutoff = plain.restart_policy(task).cutoff(0);
        *self = plain;
        self.ground(task).and_then(|()| self.reenter(task))
    }

    /// Whether going back to the top of the cube would lose nothing.
    pub fn is_unrefuted(&self) -> bool {
        self.path.len() == self.decisions.len()
    }

    /// `None` when nothing is left, or a limit was reached.
    fn search(&mut self, task: &Task, budget: Budget, stats: &mut Stats) -> Option<Halt> {
        let work = self.space.domains.meter.work.saturating_add(budget.work);
        let nodes = stats.nodes.saturating_add(budget.nodes);
        let solutions = self.solutions.saturating_add(budget.solutions);
        let mut outcome = match std::mem::replace(&mut self.state, State::Searching) {
            State::Exhausted => return None,
            State::Start => {
                (self.restarts, self.failures_since_restart, self.bound) = (0, 0, i64::MIN);
                self.cutoff = self.restart_policy(task).cutoff(0);
                self.experience.shuffle = self.id > 1 && !task.options.follow_branchers;
                self.experience.is_smooth = !task.options.pinned;
                self.learner.iter_mut().for_each(|learner| learner.begin());
                Ok(self.ground(task).and_then(|()| self.reenter(task)).ok()?)
            }
            State::AtSolution => self.leave_solution(task)?,
            // Another engine found a better solution.
            State::Searching if self.ceiling != task.ceiling && self.learner.is_some() => {
                Ok(self.reenter(task).ok()?)
            }
            State::Searching if self.ceiling != task.ceiling => {
                self.ceiling = task.ceiling;
                let ceiling = task.ceiling.map(|atom| self.space.domains.lit(atom));
                self.impose(Cause::Axiom, ceiling)
            }
            State::Searching => Ok(()),
        };
        loop {
            if self.space.domains.meter.spend(10) {
                return None;
            }
            if outcome.is_err() {
                outcome = self.recover(task, stats)?;
                continue;
            }
            if self.space.domains.trail.len() > self.space.condense_after {
                self.shorten_trail(task).ok()?;
            }
            if self.failures_since_restart >= self.cutoff {
                self.restart(task, stats)?;
            }
            if self.space.domains.meter.work >= work {
                return Some(Halt::Paused);
            }
            if self.guide.is_some() {
                if self.revisit_root(task)? {
                    continue;
                }
                outcome = self.consult_guide();
                if outcome.is_err() {
                    continue;
                }
            }
            outcome = match self.decision(task).ok()? {
                Some(_) if stats.nodes >= nodes => return Some(Halt::Paused),
                Some(lit) => {
                    stats.nodes += 1;
                    if let Some(progress) =
                        self.learner.as_mut().and_then(|it| it.progress.as_mut())
                    {
                        progress.decide(self.decisions.len(), lit, &self.space.domains);
                    }
                    self.descend(lit)
                }
                None if self.space.is_unfinished && self.space.run_all().is_err() => Err(Conflict),
                None => {
                    stats.solutions += 1;
                    self.solutions += 1;
                    if self.solutions == solutions {
                        self.state = State::AtSolution;
                        return Some(Halt::Solution);
                    }
                    self.leave_solution(task)?
                }
            };
        }
    }
}

impl Worker for Engine {
    fn start(&mut self) {
        self.state = State::Start;
    }

    fn run(&mut self, task: &Task, budget: Budget, stats: &mut Stats) -> (Halt, u64) {
        let meter = &mut self.space.domains.meter;
        if self.state == State::Start {
            meter.reset(&task.limits);
        }
        let before = meter.work;
        let halt = self.search(task, budget, stats);
        stats.engines.note(self.kind);
        stats
            .presolve
            .add(Presolve::Cycles, std::mem::take(&mut self.space.cycles));
        stats
            .presolve
            .add(Presolve::Probing, std::mem::take(&mut self.probed));
        stats.propagations += std::mem::take(&mut self.space.propagations);
        let meter = &self.space.domains.meter;
        let (work, stop) = (meter.work - before, meter.stop);
        if halt.is_none() {
            self.state = State::Exhausted;
        }
        // What looked like a conflict at level 0 or 1 may have been the limit.
        if let (Some(_), None) = (stop, halt) {
            self.base = self.base.filter(|&(_, stands)| stands);
            if self.opened == Some(false) {
                let fresh = Self::new(self.space.program.clone(), self.learner.is_some(), self.id);
                let old = std::mem::replace(self, fresh);
                self.guide = old.guide;
                if let (Some(learner), Some(old)) = (&mut self.learner, old.learner) {
                    learner.progress = old.progress;
                }
            }
        }
        (
            halt.unwrap_or(stop.map_or(Halt::Exhausted, Halt::Stopped)),
            work,
        )
    }

    fn values(&self) -> Vec<i64> {
        let domains = &self.space.domains;
        (0..domains.var_count())
            .map(|var| domains.range(var).0)
            .collect()
    }

    fn frontier(&self) -> Vec<Step> {
        let covers = |branch: &Branch| !branch.step.open && branch.solutions != 0;
        let end = self
            .path
            .iter()
            .rposition(covers)
            .map_or(0, |last| last + 1);
        self.path[..end].iter().map(|branch| branch.step).collect()
    }

    fn explored(&self) -> f64 {
        if let Some(learner) = &self.learner {
            return learner.progress.as_ref().map_or(0.0, Progress::explored);
        }
        let (mut done, mut node) = (0.0, 1.0);
        for branch in self.path.iter().take(MEASURED_DEPTH) {
            let taken = node * f64::from(branch.part);
            (done, node) = if branch.step.open {
                (done, taken)
            } else {
                (done + taken, node - taken)
            };
        }
        done
    }

    fn horizon(&self) -> Option<f64> {
        let learner = self.learner.as_ref().filter(|it| it.progress.is_none());
        let own = || learner.map(|learner| learner.horizon());
        self.guide
            .as_ref()
            .map(|guide| guide.horizon())
            .or_else(own)
    }

    fn skipped_decisions(&self) -> f64 {
        self.learner
            .as_ref()
            .map_or(1.0, |learner| learner.skipped_decisions())
    }

    fn bound(&self) -> i64 {
        self.bound
    }

    fn core(&self, task: &Task) -> Vec<usize> {
        let all = || (0..task.assumptions.len()).collect();
        self.learner
            .as_ref()
            .map_or_else(all, |learner| learner.core.clone())
    }
}

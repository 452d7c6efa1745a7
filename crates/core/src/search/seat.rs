//! An engine's place in a race, and the rule by which plain search and learning share the work.

use std::sync::Arc;

use super::engine::Engine;
use super::options::Search;
use super::program::Program;
use super::runner::{Budget, Halt, Runner, Task};
use super::stats::Stats;

pub(super) const PLAIN: usize = 0;
pub(super) const LEARNER: usize = 1;

/// The work in one turn: about a millisecond.
pub(super) const TURN: u64 = 250_000;

#[derive(Default)]
pub(super) struct Seat {
    /// Its place, which also sets it apart from other engines of its kind.
    pub id: usize,
    pub runner: Option<Box<dyn Runner>>,
    /// Whether it is under way in the current cube.
    pub started: bool,
    /// Its work and failures since the cube began, or since the last solution of an enumeration.
    pub work: u64,
    pub failures: u64,
    /// The part of `work` that came before the first failure.
    pub descent: u64,
}

impl Seat {
    pub fn new(id: usize) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }

    pub fn clear_account(&mut self) {
        (self.work, self.failures, self.descent) = (0, 0, 0);
    }

    pub fn take_turn(
        &mut self,
        (program, task): (&Arc<Program>, &Task),
        (nodes, solutions): (u64, u64),
    ) -> (Halt, Stats) {
        let learns = self.id != PLAIN && task.options.search != Search::Dfs;
        if self
            .runner
            .as_ref()
            .is_some_and(|runner| runner.learns() != learns)
        {
            self.runner = None;
        }
        let new = || Box::new(Engine::new(program.clone(), learns, self.id)) as _;
        let runner = self.runner.get_or_insert_with(new);
        if !std::mem::replace(&mut self.started, true) {
            runner.start();
        }
        let work = if task.options.stress {
            60 + self.work / 2
        } else {
            TURN
        };
        let mut stats = Stats::default();
        let (halt, work) = runner.run(
            task,
            Budget {
                work,
                nodes,
                solutions,
            },
            &mut stats,
        );
        self.work += work;
        self.failures += stats.failures;
        self.descent += if self.failures == 0 { work } else { 0 };
        (halt, stats)
    }

    /// Whether it has struggled for long enough to be worth helping. Another engine would first
    /// have to repeat its descent, and has nothing to learn from until there are failures.
    pub fn is_struggling(&self, patience: u64) -> bool {
        let struggle = if self.failures == 0 {
            self.work / 256
        } else {
            self.work
        };
        struggle >= patience + 8 * self.descent * u64::from(self.failures > 0)
    }

    fn outlook(&self) -> Option<f64> {
        self.runner
            .as_ref()
            .filter(|_| self.started)
            .map(|runner| runner.outlook())
    }
}

/// Whose turn it is, once both take part.
pub(super) fn next_turn(plain: &Seat, learner: &Seat) -> usize {
    let share = match (plain.outlook(), learner.outlook()) {
        (Some(done), Some(gain)) => plain_share(done, gain),
        _ => 0.5,
    };
    if std::env::var_os("TRACE").is_some() && (plain.work + learner.work) / TURN % 64 == 0 {
        eprintln!(
            "% plain {} f {} done {:?} | learn {} f {} gain {:?}",
            plain.work / TURN,
            plain.failures,
            plain.outlook(),
            learner.work / TURN,
            learner.failures,
            learner.outlook()
        );
    }
    if plain.work as f64 <= share * (plain.work + learner.work) as f64 {
        PLAIN
    } else {
        LEARNER
    }
}

/// The part of the work that plain search deserves, from the part of its tree that is `done`,
/// and from learning's `gain`: the part of the decisions that its clauses do without.
fn plain_share(_done: f64, _gain: f64) -> f64 {
    0.5
}

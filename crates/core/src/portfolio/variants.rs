//! Further searches, most of them for further threads. Each differs from the first two in strategy,
//! not only in seed.

use std::sync::Arc;

use super::subtask::Subtask;
use crate::engine::{Budget, Engine, Halt, Program, Restarts, Stats, Step, Task, Worker};
use crate::values::{Rng, Var};

/// The values that a search tries first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Values {
    Usual,
    Largest,
    Random,
}

struct Strategy {
    values: Values,
    restarts: Restarts,
    /// Whether it stays near the best solution.
    is_guided: bool,
    follows_branchers: bool,
    shares_clauses: bool,
}

const STRATEGIES: [Strategy; 4] = [
    Strategy {
        values: Values::Largest,
        restarts: Restarts::Luby(24),
        is_guided: true,
        follows_branchers: false,
        shares_clauses: true,
    },
    Strategy {
        values: Values::Usual,
        restarts: Restarts::Geometric {
            base: 1.5,
            scale: 500,
        },
        is_guided: false,
        follows_branchers: false,
        shares_clauses: true,
    },
    Strategy {
        values: Values::Usual,
        restarts: Restarts::Luby(400),
        is_guided: true,
        follows_branchers: true,
        shares_clauses: true,
    },
    Strategy {
        values: Values::Random,
        restarts: Restarts::Luby(8),
        is_guided: false,
        follows_branchers: false,
        shares_clauses: true,
    },
];

/// In a model that builds its solution step by step, a clause then rules out every later path to
/// the same state, as dynamic programming would. It does better without the clauses of others.
const ORDERED: Strategy = Strategy {
    values: Values::Usual,
    restarts: Restarts::Never,
    is_guided: false,
    follows_branchers: true,
    shares_clauses: false,
};

pub(super) struct Variant {
    engine: Engine,
    strategy: &'static Strategy,
    subtask: Subtask,
}

impl Variant {
    pub fn new(program: Arc<Program>, learns: bool, number: usize, id: usize) -> Self {
        Self {
            engine: Engine::new(program, learns, id),
            strategy: &STRATEGIES[number % STRATEGIES.len()],
            subtask: Subtask::default(),
        }
    }

    pub fn ordered(program: Arc<Program>, id: usize) -> Self {
        Self {
            engine: Engine::ordered(program, id),
            strategy: &ORDERED,
            subtask: Subtask::default(),
        }
    }

    fn vary(&mut self) {
        let (strategy, task) = (self.strategy, &mut self.subtask.task);
        let program = self.engine.program();
        task.options.follow_branchers |=
            strategy.follows_branchers && !program.branchers.is_empty();
        if task.options.restarts == Restarts::Auto && !task.options.stress {
            task.options.restarts = strategy.restarts;
        }
        if strategy.values == Values::Usual || !task.preferred.is_empty() {
            return;
        }
        let mut rng = Rng::new(task.options.seed ^ self.engine.id as u64);
        let value = |x: Var| {
            let (min, max) = program.declared.bounds(x);
            let below = if strategy.values == Values::Random {
                max.abs_diff(min)
            } else {
                0
            };
            (x, max.saturating_sub_unsigned(rng.below(below + 1)))
        };
        task.preferred
            .extend(program.answer().iter().copied().map(value));
    }
}

impl Worker for Variant {
    fn start(&mut self) {
        self.subtask.expire();
        self.engine.start();
    }

    fn run(&mut self, task: &Task, budget: Budget, stats: &mut Stats) -> (Halt, u64) {
        if self.subtask.follow(task) {
            self.vary();
        }
        if !self.strategy.is_guided {
            self.subtask.task.best = None;
        }
        if !self.strategy.shares_clauses {
            self.subtask.task.pool = None;
        }
        self.engine.run(&self.subtask.task, budget, stats)
    }

    fn values(&self) -> Vec<i64> {
        self.engine.values()
    }

    fn frontier(&self) -> Vec<Step> {
        self.engine.frontier()
    }

    fn explored(&self) -> f64 {
        self.engine.explored()
    }

    fn horizon(&self) -> Option<f64> {
        self.engine.horizon()
    }

    fn bound(&self) -> i64 {
        self.engine.bound()
    }
}

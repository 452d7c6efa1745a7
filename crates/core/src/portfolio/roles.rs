//! The kinds of worker, and which of them take part in a question.

use std::sync::Arc;

use super::cores::Cores;
use super::local_search::LocalSearch;
use super::neighbourhoods::Neighbourhoods;
use super::probing::Probing;
use super::relaxation::Relaxation;
use super::scheduler::Profile;
use super::variants::Variant;
use crate::engine::bit_parallel;
use crate::engine::{Engine, Goal, Program, Search, Task, Worker};
use crate::tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Plain search by the vector engine, or by the one for exact covers.
    BitParallel,
    /// Plain search by the general engine.
    Plain,
    Learning,
    /// Learning in the order of the model's branchers, without restarts.
    Ordered,
    Probing {
        learns: bool,
    },
    /// Learning with the linear relaxation.
    Relaxed {
        optimises: bool,
    },
    Cores,
    LocalSearch,
    Neighbourhoods {
        number: usize,
    },
    /// One more search, for one more thread.
    Variant {
        learns: bool,
        number: usize,
    },
}

impl Role {
    /// The worker that has the head start.
    pub fn first(program: &Program, task: &Task) -> Self {
        match task.options.search {
            Search::Learn => Self::Learning,
            Search::Auto if !task.assumptions.is_empty() => Self::Learning,
            _ if bit_parallel::suits(program, task) => Self::BitParallel,
            Search::Auto if favours_learning(program, task) => Self::Learning,
            _ => Self::Plain,
        }
    }

    /// The workers that join the first, once the question has turned out to be hard.
    pub fn others(first: Self, program: &Program, task: &Task) -> Vec<Self> {
        let (search, mut roles) = (task.options.search, Vec::new());
        if search == Search::Auto && task.assumptions.is_empty() {
            roles.push(match first {
                Self::Learning => Self::Plain,
                _ => Self::Learning,
            });
        }
        if task.goal == Goal::Best && program.objective.is_some() {
            roles.push(Self::Probing {
                learns: search != Search::Dfs,
            });
        }
        let optimises = task.goal == Goal::Best;
        if search == Search::Auto && task.assumptions.is_empty() {
            roles.push(Self::Relaxed { optimises });
        }
        if task.goal != Goal::All && task.assumptions.is_empty() && is_free(task) {
            roles.push(Self::LocalSearch);
        }
        if optimises && is_free(task) {
            roles.extend([Self::Neighbourhoods { number: 0 }, Self::Cores]);
            roles.extend((!program.branchers.is_empty()).then_some(Self::Ordered));
        }
        roles
    }

    /// The workers that join for the sake of further threads.
    pub fn for_threads(task: &Task, threads: usize) -> impl Iterator<Item = Self> {
        let learns = task.options.search != Search::Dfs;
        // An optimisation gains most from neighbourhoods, and their first worker has only one thread.
        let improves = task.goal == Goal::Best && is_free(task);
        (0..threads - 1).map(move |number| match number {
            _ if !improves => Self::Variant { learns, number },
            _ if number % 2 == 1 => Self::Variant {
                learns,
                number: number / 2,
            },
            _ => Self::Neighbourhoods {
                number: number / 2 + 1,
            },
        })
    }

    /// Whether it has something to do. `has_run` is about this question.
    pub fn is_ready(self, task: &Task, has_run: bool) -> bool {
        match self {
            // Where the user has chosen the search, probing only steps in against creeping.
            Self::Probing { .. } => has_run || is_free(task),
            Self::Neighbourhoods { .. } => task.best.is_some(),
            Self::LocalSearch => task.best.is_none(),
            _ => true,
        }
    }

    pub fn is_plain(self) -> bool {
        matches!(self, Self::BitParallel | Self::Plain)
    }

    /// Whether it searches without learning, in the usual order or in a variant's.
    fn keeps_nothing(self) -> bool {
        self.is_plain() || matches!(self, Self::Variant { learns: false, .. })
    }

    /// The work that it gets to itself if it is first.
    pub fn head_start(self) -> u64 {
        match self {
            Self::BitParallel | Self::Learning => tuning::LONG_HEAD_START,
            _ => tuning::HEAD_START,
        }
    }

    pub fn profile(self, program: &Program, task: &Task) -> Profile {
        let (least_share, horizon) = match self {
            Self::BitParallel | Self::Plain | Self::Variant { learns: false, .. } => tuning::PLAIN,
            Self::Learning | Self::Variant { .. } => tuning::LEARNING,
            Self::Ordered => tuning::ORDERED,
            Self::Probing { .. } => tuning::PROBING,
            Self::Relaxed { optimises: true } => tuning::RELAXED_OPTIMISING,
            Self::Relaxed { optimises: false } => tuning::RELAXED,
            Self::Cores => tuning::CORES,
            Self::LocalSearch if task.goal == Goal::Best => tuning::FIRST_SOLUTION,
            Self::LocalSearch => tuning::ANY_SOLUTION,
            Self::Neighbourhoods { number: 0 } => tuning::NEIGHBOURHOODS,
            Self::Neighbourhoods { .. } => tuning::FURTHER_NEIGHBOURHOODS,
        };
        // Under stress one kind of worker has most of the turns, so that tests see much of each.
        let cost = if task.options.stress && task.options.seed % 8 == self.kind() {
            tuning::LEARNING_COST / 64.0
        } else if self.is_plain() {
            1.0
        } else {
            tuning::LEARNING_COST
        };
        Profile {
            least_share,
            // Tests ask short questions, in which an auxiliary worker would hardly run.
            is_auxiliary: !task.options.stress
                && !self.is_plain()
                && !matches!(self, Self::Learning | Self::Variant { .. }),
            is_on_trial: self == Self::Ordered,
            keeps_nothing: self.keeps_nothing(),
            horizon,
            cost,
            setup: self.setup(program, task),
        }
    }

    /// The work of making it. The usual searches are always worth that.
    fn setup(self, program: &Program, task: &Task) -> u64 {
        let for_each_item = match self {
            _ if task.options.stress => 0,
            Self::Ordered | Self::Probing { .. } | Self::Cores | Self::Neighbourhoods { .. } => {
                tuning::ENGINE_SETUP
            }
            Self::Relaxed { .. } | Self::LocalSearch => tuning::RELAXATION_SETUP,
            _ => 0,
        };
        for_each_item * program.size()
    }

    fn kind(self) -> u64 {
        match self {
            Self::BitParallel | Self::Plain => 0,
            Self::Learning => 1,
            Self::LocalSearch => 2,
            Self::Probing { .. } => 3,
            Self::Neighbourhoods { .. } => 4,
            Self::Relaxed { .. } => 5,
            Self::Ordered | Self::Variant { .. } => 6,
            Self::Cores => 7,
        }
    }

    /// A number of its own, which sets its seed and its clauses apart.
    fn id(self) -> usize {
        match self {
            Self::BitParallel | Self::Plain | Self::LocalSearch => 0,
            Self::Learning => 1,
            Self::Ordered => 2,
            Self::Probing { .. } => 3,
            Self::Relaxed { .. } => 5,
            Self::Cores => 7,
            Self::Variant { number, .. } => 8 + number,
            Self::Neighbourhoods { number } => 2 * (tuning::MOST_THREADS + number),
        }
    }

    pub fn worker(self, program: &Arc<Program>) -> Box<dyn Worker> {
        let (shared, id) = (program.clone(), self.id());
        match (self, program.objective) {
            (Self::BitParallel, _) if let Some(worker) = bit_parallel::worker(program) => worker,
            (Self::Probing { learns }, Some(objective)) => Box::new(Probing::new(
                if learns { shared.with_energy() } else { shared },
                objective.cost,
                learns,
                id,
            )),
            (Self::Ordered, _) => Box::new(Variant::ordered(shared, id)),
            (Self::LocalSearch, _) => Box::new(LocalSearch::new(shared)),
            (Self::Cores, Some(objective)) => {
                Box::new(Cores::new(shared.with_energy(), objective.cost, id))
            }
            (Self::Neighbourhoods { number }, Some(objective)) => {
                let excursions = tuning::EXCURSIONS[number % 2];
                Box::new(Neighbourhoods::new(shared, objective.cost, excursions, id))
            }
            (Self::Relaxed { optimises }, _) => {
                let mut engine = Engine::new(shared, true, id);
                engine.guide = Some(Box::new(Relaxation::new(program.clone(), optimises, true)));
                Box::new(engine)
            }
            (Self::Variant { learns, number }, _) => {
                Box::new(Variant::new(shared, learns, number, id))
            }
            _ => Box::new(Engine::new(shared, !self.is_plain(), id)),
        }
    }
}

/// Whether the order of search is left to the solver.
fn is_free(task: &Task) -> bool {
    task.options.search == Search::Auto && !task.options.follow_branchers
}

/// Whether the model is mostly Booleans. A wrong guess at one of those is seldom seen soon, so plain
/// search is at its worst there, while learning costs little more for each node.
fn favours_learning(program: &Program, task: &Task) -> bool {
    let is_open = is_free(task) && !task.options.pinned && program.branchers.is_empty();
    is_open && task.goal != Goal::Best && program.is_mostly_boolean()
}

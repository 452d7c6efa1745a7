//! Large-neighbourhood search (Shaw, 1998): keep most of the best solution, and search the rest.
//!
//! A neighbourhood has a shape, a way to hold what is kept, and a search. Each of the three is
//! chosen by how well it has done. Its size grows when it is exhausted, and shrinks when it is
//! given up, so that about half are. When the best solution yields nothing for long, a random
//! change to it begins an excursion, as in iterated local search.

mod bandit;
mod orders;
mod shapes;
mod structure;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::relaxation::Relaxation;
use super::subtask::{Subtask, run_briefly};
use crate::engine::{Budget, Engine, Guide, Halt, Program, Stats, Task, Worker};
use crate::store::NONE;
use crate::tuning::{
    DESCENT_PATIENCE, DRIFT_AFTER, ENGINE_SETUP, Excursions, FIRST_KICK, FIRST_NEIGHBOURHOOD,
    NEIGHBOURHOOD_FAILURES, NEIGHBOURHOOD_WORK,
};
use crate::values::{Atom, Rng, Var};
use bandit::Bandit;
use shapes::{SHAPES, Selection};
use structure::Structure;
pub(super) use structure::decisions;

/// What holds the decisions that are not freed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hold {
    Values,
    /// Only Booleans that are true keep their values, so that the others can make room.
    Choices,
    /// Times keep their order, and the rest their values.
    Order,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    /// By activity, from the values of the solution.
    Near,
    /// By the model's branchers, and by activity, with no regard to the solution.
    Afresh,
    Relaxed,
}

const HOLDS: [Hold; 3] = [Hold::Values, Hold::Choices, Hold::Order];
const SEARCHES: [Search; 3] = [Search::Near, Search::Afresh, Search::Relaxed];

/// One of the three things to choose, with what is known of each option.
struct Choice {
    bandit: Bandit,
    /// A factor of the size, the tries that have adjusted it, and the work of one.
    options: Vec<(f64, f64, f64)>,
}

/// The neighbourhood that is being searched.
struct Attempt {
    options: [usize; 3],
    /// The engine of a model with further constraints.
    engine: Option<Engine>,
    /// Whether nothing is held, so that exhausting it is a proof.
    is_everything: bool,
    /// Whether it looks for any other solution, however bad, to begin an excursion from.
    is_kick: bool,
    failures_left: u64,
    work: u64,
    most_work: u64,
    gain: f64,
}

pub(super) struct Neighbourhoods {
    engine: Engine,
    relaxation: Option<Box<dyn Guide>>,
    structure: Structure,
    cost: Var,
    excursions: Excursions,
    subtask: Subtask,
    rng: Rng,
    choices: [Choice; 3],
    attempt: Option<Attempt>,
    attempts: u64,
    /// An even number. The engine has the next one when it is to begin with the branchers.
    id: usize,
    /// The solution that neighbourhoods are taken of, and the last ceiling of the question.
    centre: Option<Arc<[i64]>>,
    ceiling: Option<Atom>,
    /// While it descends from a kick, above the best solution: the neighbourhoods since its last gain.
    excursion: Option<u64>,
    next_kick: u64,
    /// The neighbourhoods of the best solution that have failed, and the size of recent gains.
    fruitless: u64,
    usual_gain: f64,
}

impl Choice {
    fn new(offered: impl Iterator<Item = bool>) -> Self {
        let options: Vec<_> = offered
            .map(|is_offered| (1.0, 0.0, f64::from(is_offered)))
            .collect();
        Self {
            bandit: Bandit::new(options.len()),
            options,
        }
    }

    /// An option that has not been tried comes first.
    fn choose(&self, rng: &mut Rng) -> usize {
        let untried = self
            .options
            .iter()
            .position(|option| option.1 == 0.0 && option.2 > 0.0);
        untried.unwrap_or_else(|| self.bandit.choose(rng, |option| self.options[option].2))
    }

    fn record(&mut self, option: usize, reward: f64, work: f64, should_grow: Option<bool>) {
        self.bandit.record(option, reward, work);
        let (size, tries, typical) = &mut self.options[option];
        *tries += 1.0;
        *typical += (work - *typical) / tries.min(8.0);
        let factor = 1.0 + (0.25 / tries.sqrt()).max(0.03);
        *size *= should_grow.map_or(1.0, |grows| if grows { factor } else { 1.0 / factor });
    }
}

impl Neighbourhoods {
    pub fn new(program: Arc<Program>, cost: Var, excursions: Excursions, id: usize) -> Self {
        Self {
            structure: Structure::of(&program, cost),
            relaxation: None,
            engine: Engine::new(program, true, id),
            cost,
            excursions,
            subtask: Subtask::default(),
            rng: Rng::new(0),
            choices: [(); 3].map(|()| Choice::new(std::iter::empty())),
            attempt: None,
            attempts: 0,
            id,
            centre: None,
            ceiling: None,
            excursion: None,
            next_kick: 0,
            fruitless: 0,
            usual_gain: 0.0,
        }
    }

    fn begin(&mut self, task: &Task) {
        let (structure, domains) = (&self.structure, &self.engine.program().declared.domains);
        let booleans = structure
            .decisions
            .iter()
            .filter(|x| domains[x.index()].size() == 2)
            .count();
        let is_offered = |hold| match hold {
            Hold::Values => true,
            Hold::Choices => 2 * booleans > structure.decisions.len(),
            Hold::Order => structure.has_times(),
        };
        self.choices = [
            Choice::new(SHAPES.iter().map(|_| true)),
            Choice::new(HOLDS.into_iter().map(is_offered)),
            Choice::new(SEARCHES.iter().map(|_| true)),
        ];
        self.rng = Rng::new(task.options.seed ^ (self.id as u64) << 32);
        (self.attempt, self.centre, self.fruitless, self.usual_gain) = (None, None, 0, 0.0);
        (self.ceiling, self.excursion) = (None, None);
        // What is learned in a neighbourhood holds only there.
        self.subtask.task.pool = None;
    }

    fn cost_of(&self, values: &[i64]) -> i64 {
        self.cost.apply(values[self.cost.index()])
    }

    /// The part of the decisions that these options free.
    fn size(&self, options: [usize; 3]) -> f64 {
        let factors = self
            .choices
            .iter()
            .zip(options)
            .map(|(choice, option)| choice.options[option].0);
        FIRST_NEIGHBOURHOOD * factors.product::<f64>()
    }

    /// Goes back to the best solution when an excursion ends, or when there is a new one. A worker
    /// that is not recalled ignores a new one during a descent.
    fn choose_centre(&mut self, task: &Task, best: &Arc<[i64]>) {
        let is_new = std::mem::replace(&mut self.ceiling, task.ceiling) != task.ceiling;
        if is_new {
            (self.fruitless, self.next_kick) =
                (0, if task.options.stress { 2 } else { FIRST_KICK });
        }
        let Excursions {
            kicks, is_recalled, ..
        } = self.excursions;
        let goes_back = match self.excursion {
            None => is_new,
            Some(..=DESCENT_PATIENCE) => is_new && is_recalled,
            Some(_) if is_new || kicks == 1 || self.rng.below(kicks) == 0 => true,
            Some(_) => {
                (self.excursion, self.next_kick) = (None, 0);
                false
            }
        };
        if goes_back {
            (self.centre, self.excursion) = (Some(best.clone()), None);
            self.subtask.task.ceiling = task.ceiling;
        }
    }

    fn next_attempt(&mut self, task: &Task, centre: &Arc<[i64]>) -> Attempt {
        let is_kick = self.excursion.is_none() && self.fruitless >= self.next_kick;
        let mut options = [0, 1, 2].map(|choice| self.choices[choice].choose(&mut self.rng));
        if is_kick {
            (options[2], self.next_kick) = (0, self.fruitless + self.excursions.interval);
        }
        let (shape, hold, search) = (SHAPES[options[0]], HOLDS[options[1]], SEARCHES[options[2]]);
        let count = 1 + (self.size(options) * self.structure.decisions.len() as f64) as usize;
        let (program, structure) = (self.engine.program().clone(), &self.structure);
        let selection = Selection::new(shape, count, (&program, structure), centre, &mut self.rng);
        let (is_free, mut work) = (selection.is_free, selection.work as u64);
        let is_kept =
            |var: usize| structure.place[var] == NONE || !is_free[structure.place[var] as usize];

        let own = &mut self.subtask.task;
        own.givens.clone_from(&task.givens);
        let is_held = |x: &&Var| {
            is_kept(x.index())
                && match hold {
                    Hold::Values => true,
                    Hold::Choices => {
                        program.declared.domains[x.index()].size() > 2
                            || centre[x.index()] > program.declared.range(x.index()).0
                    }
                    Hold::Order => !structure.is_time[x.index()],
                }
        };
        own.givens.extend(
            structure
                .decisions
                .iter()
                .filter(is_held)
                .map(|&x| Atom::eq(x, centre[x.index()])),
        );
        let mut precedences = Vec::new();
        if hold == Hold::Order {
            let is_kept_order = |(guard, index): &&(Atom, u32)| {
                guard.holds_for(guard.var().apply(centre[guard.var().index()]))
                    && structure.scopes[*index as usize]
                        .iter()
                        .all(|&var| is_kept(var as usize))
            };
            own.givens.extend(
                structure
                    .orders
                    .iter()
                    .filter(is_kept_order)
                    .map(|order| order.0),
            );
            for tasks in &structure.resources {
                orders::chain(tasks, centre, |x| is_kept(x.index()), &mut precedences);
            }
        }
        let is_everything = own.givens.len() == task.givens.len() && precedences.is_empty();
        let mut engine = (!precedences.is_empty()).then(|| {
            let program = program.extended(&[], precedences);
            work += ENGINE_SETUP * program.size();
            Engine::new(Arc::new(program), true, self.engine.id)
        });

        self.attempts += 1;
        own.epoch = self.attempts;
        own.options.seed = self.rng.next_u64();
        own.best = (search == Search::Near && !is_kick).then(|| centre.clone());
        // After a long time without gain, another solution of the same cost is a step too.
        let drifts =
            search != Search::Near && self.fruitless >= DRIFT_AFTER && self.rng.below(2) == 0;
        let limit = self.cost.apply(centre[self.cost.index()]) - i64::from(!drifts);
        own.ceiling = (!is_kick).then_some(Atom::le(self.cost, limit));
        own.preferred.clear();
        if is_kick {
            let mut any = |x: &Var| {
                (
                    *x,
                    centre[structure.decisions[self.rng.below(is_free.len() as u64) as usize]
                        .index()],
                )
            };
            own.preferred
                .extend(structure.decisions.iter().map(&mut any));
        }
        self.relaxation = self.relaxation.take().or(self.engine.guide.take());
        let searcher = engine.as_mut().unwrap_or(&mut self.engine);
        if search == Search::Relaxed {
            let new = || Box::new(Relaxation::new(program.clone(), true, false)) as _;
            searcher.guide = Some(self.relaxation.take().unwrap_or_else(new));
        }
        searcher.id = self.id + usize::from(search == Search::Afresh);
        searcher.start();
        let (first, growth) = NEIGHBOURHOOD_FAILURES;
        let failures_left = if task.options.stress {
            2
        } else {
            (first + growth * self.fruitless).min(self.excursions.most_failures)
        };
        work += 4 * centre.len() as u64;
        Attempt {
            options,
            engine,
            is_everything,
            is_kick,
            failures_left,
            work,
            most_work: work
                + NEIGHBOURHOOD_WORK.0 * failures_left
                + NEIGHBOURHOOD_WORK.1 * program.size(),
            gain: 0.0,
        }
    }

    fn conclude(&mut self, mut attempt: Attempt, is_exhausted: bool) {
        match (&mut self.excursion, attempt.gain > 0.0) {
            (Some(fruitless), true) => *fruitless = 0,
            (Some(fruitless), false) => *fruitless += 1,
            (None, has_gained) => self.fruitless += u64::from(!has_gained),
        }
        let mut reward = 0.0;
        if attempt.gain > 0.0 {
            self.usual_gain = attempt.gain.max(0.8 * self.usual_gain);
            reward = (attempt.gain / self.usual_gain).sqrt();
        }
        let (size, one) = (
            self.size(attempt.options),
            1.0 / self.structure.decisions.len() as f64,
        );
        let should_grow =
            Some(is_exhausted).filter(|&grows| if grows { size < 1.0 } else { size > one });
        for (choice, option) in self.choices.iter_mut().zip(attempt.options) {
            choice.record(option, reward, attempt.work as f64, should_grow);
        }
        if let Some(guide) = attempt
            .engine
            .as_mut()
            .and_then(|engine| engine.guide.take())
        {
            self.relaxation = Some(guide);
        }
    }
}

impl Worker for Neighbourhoods {
    fn start(&mut self) {
        self.subtask.expire();
    }

    fn run(&mut self, task: &Task, budget: Budget, stats: &mut Stats) -> (Halt, u64) {
        if self.subtask.renew(task) {
            self.begin(task);
        }
        let Some(best) = task
            .best
            .as_ref()
            .filter(|_| self.structure.decisions.len() > 1)
        else {
            return (Halt::Paused, 0);
        };
        self.choose_centre(task, best);
        let centre = self.centre.clone().unwrap_or_else(|| best.clone());
        let before = self.attempt.as_ref().map_or(0, |attempt| attempt.work);
        let mut attempt = self
            .attempt
            .take()
            .unwrap_or_else(|| self.next_attempt(task, &centre));
        let engine = attempt.engine.as_mut().unwrap_or(&mut self.engine);
        let (mut halt, work) = run_briefly(
            engine,
            &self.subtask.task,
            budget,
            attempt.failures_left,
            stats,
        );
        attempt.work += work;
        attempt.failures_left = attempt.failures_left.saturating_sub(stats.failures);
        let work = attempt.work - before;
        if halt == Halt::Solution {
            let found: Arc<[i64]> = engine.values().into();
            let (cost, least) = (self.cost_of(&found), self.cost_of(best));
            attempt.gain += self.cost_of(&centre).max(cost).abs_diff(cost) as f64;
            self.excursion = (cost > least).then_some(0);
            halt = if cost < least { halt } else { Halt::Paused };
            self.subtask.task.ceiling = Some(Atom::le(self.cost, cost - 1));
            self.subtask.task.best = Some(found.clone());
            self.centre = Some(found);
            if attempt.is_kick {
                return (halt, work);
            }
        }
        if halt == Halt::Exhausted && !attempt.is_everything {
            halt = Halt::Paused;
            self.conclude(attempt, true);
        } else if attempt.failures_left == 0 || attempt.work > attempt.most_work {
            self.conclude(attempt, false);
        } else {
            self.attempt = Some(attempt);
        }
        (halt, work)
    }

    fn values(&self) -> Vec<i64> {
        self.centre.as_deref().unwrap_or_default().to_vec()
    }

    fn horizon(&self) -> Option<f64> {
        (self.structure.decisions.len() < 2).then_some(f64::INFINITY)
    }
}

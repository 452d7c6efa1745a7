//! One question, and the engines that take turns on it.
//!
//! Under `Search::Auto`, plain search has a head start, and then shares the work with learning.
//! Each keeps its own place, and either can finish the question. In an enumeration, the engine
//! that finds a solution takes the lead. Before another gets a turn, the leader's frontier is added
//! to `outer`, and both begin again at its end, so that no solution is found twice.

use std::sync::Arc;
use std::time::Instant;

use super::engine::Engine;
use super::lanes::{Lanes, Table};
use super::options::{Options, Restarts, Search};
use super::program::Program;
use super::runner::{Budget, Goal, Halt, Runner, Step, Task};
use super::stats::Stats;
use crate::atom::Atom;
use crate::limits::Stop;
use crate::store::Domains;

const PLAIN: usize = 0;
const LEARNER: usize = 1;

/// The work in one turn: about a millisecond.
const TURN: u64 = 250_000;

#[derive(Default)]
struct Seat {
    runner: Option<Box<dyn Runner>>,
    /// Whether it is under way in the current cube.
    started: bool,
    /// Its work since the cube began, or since the last solution of an enumeration.
    work: u64,
    /// Its work, weighed by how little it deserved it.
    debt: f64,
}

pub(crate) struct Race {
    pub program: Arc<Program>,
    pub task: Task,
    pub stats: Stats,
    seats: [Seat; 2],
    /// Whether the plain seat is the vector engine's, and the engine that does not have it.
    in_lanes: bool,
    benched: Option<Box<dyn Runner>>,
    prober: Option<Box<Engine>>,
    /// Whose turn it is, or was last.
    turn: usize,
    /// The engine that has found solutions in the current cube.
    leader: Option<usize>,
    /// The path to the current cube. The caller's own atoms are its first, closed steps.
    outer: Vec<Step>,
    nodes_left: u64,
    /// The work that led to solutions: the more there was, the longer a stall is tolerated.
    fruitful_work: u64,
    /// The solutions that learning may still find before plain search gets the lead back.
    lease: u64,
    next_lease: u64,
    end: Option<Halt>,
}

impl Race {
    pub fn new(program: Arc<Program>, task: Task) -> Self {
        Self {
            program,
            task,
            stats: Stats::default(),
            seats: Default::default(),
            in_lanes: false,
            benched: None,
            prober: None,
            turn: PLAIN,
            leader: None,
            outer: Vec::new(),
            nodes_left: 0,
            fruitful_work: 0,
            lease: 0,
            next_lease: 0,
            end: None,
        }
    }

    pub fn fork(&self) -> Self {
        Self::new(self.program.clone(), self.task.clone())
    }

    pub fn with_options(program: Arc<Program>, options: Options) -> Self {
        Self::new(
            program,
            Task {
                options,
                ..Task::default()
            },
        )
    }

    /// Begins a question about the part of the tree `within` these atoms.
    pub fn begin(&mut self, goal: Goal, within: &[Atom], assumptions: &[Atom], now: Instant) {
        self.pose(goal, within, assumptions, now);
        if self.turn == PLAIN {
            self.seat_plain_engine();
        }
    }

    fn pose(&mut self, goal: Goal, within: &[Atom], assumptions: &[Atom], now: Instant) {
        let task = &mut self.task;
        // Clauses that were learned under a bound on the objective hold only under it.
        task.epoch += u64::from(task.ceiling.take().is_some());
        task.best.clear();
        task.goal = goal;
        task.limits = task.options.limits(now);
        assumptions.clone_into(&mut task.assumptions);
        self.nodes_left = task.options.node_limit.unwrap_or(u64::MAX);
        self.outer.clear();
        let closed = |&atom| Step {
            lit: self.program.declared.lit(atom),
            open: false,
        };
        self.outer.extend(within.iter().map(closed));
        let learns = match task.options.search {
            Search::Auto => !assumptions.is_empty(),
            search => search == Search::Learn,
        };
        self.turn = if learns { LEARNER } else { PLAIN };
        (self.fruitful_work, self.lease, self.next_lease, self.end) = (0, 0, 16, None);
        self.enter_cube();
    }

    /// Lets the vector engine do the plain search, if it suits the model and the question.
    fn seat_plain_engine(&mut self) {
        let (program, task) = (&self.program, &self.task);
        let suits = task.options.restarts == Restarts::Auto
            && match task.goal {
                Goal::One => true,
                Goal::All => program.projection.is_none(),
                Goal::Best => false,
            };
        let compile = || Table::compile(program).map(Arc::new);
        let table = suits
            .then(|| program.lanes.get_or_init(compile).as_ref())
            .flatten();
        if self.in_lanes != table.is_some() {
            self.in_lanes = table.is_some();
            std::mem::swap(&mut self.seats[PLAIN].runner, &mut self.benched);
        }
        if let (Some(table), None) = (table, &self.seats[PLAIN].runner) {
            self.seats[PLAIN].runner = Some(Box::new(Lanes::new(program.clone(), table.clone())));
        }
    }

    fn enter_cube(&mut self) {
        self.task.cube.clear();
        self.task
            .cube
            .extend(self.outer.iter().map(|step| step.lit));
        self.leader = None;
        for seat in &mut self.seats {
            (seat.started, seat.work, seat.debt) = (false, 0, 0.0);
        }
    }

    /// Moves to the next cube of `outer`. Returns whether there is one.
    fn next_cube(&mut self) -> bool {
        let Some(last) = self.outer.iter().rposition(|step| step.open) else {
            return false;
        };
        self.outer.truncate(last + 1);
        self.outer[last] = Step {
            lit: !self.outer[last].lit,
            open: false,
        };
        self.enter_cube();
        true
    }

    /// The domains under the givens and `atoms`, without search.
    pub fn probe(&mut self, atoms: &[Atom]) -> Result<&Domains, Halt> {
        self.pose(Goal::One, atoms, &[], Instant::now());
        let new = || Box::new(Engine::new(self.program.clone(), false, PLAIN));
        self.prober
            .get_or_insert_with(new)
            .probe(&self.task, &mut self.stats)
    }

    /// Searches until `wanted` more solutions are found, or the question ends; never `Paused`.
    /// Also returns how many were found.
    pub fn advance(&mut self, wanted: u64) -> (Halt, u64) {
        let mut found = 0;
        while self.end.is_none() {
            if let Some(stop) = self.task.limits.reached() {
                self.end = Some(Halt::Stopped(stop));
                break;
            }
            let mut stats = Stats::default();
            let halt = self.take_turn(wanted - found, &mut stats);
            self.stats += stats;
            self.nodes_left = self.nodes_left.saturating_sub(stats.nodes);
            found += stats.solutions;
            match halt {
                Halt::Solution => return (halt, found),
                Halt::Exhausted if self.next_cube() => {}
                Halt::Paused if self.nodes_left == 0 => self.end = Some(Halt::Stopped(Stop::Nodes)),
                Halt::Paused => self.pass_turn(),
                Halt::Exhausted | Halt::Stopped(_) => self.end = Some(halt),
            }
        }
        (self.end.unwrap_or(Halt::Exhausted), found)
    }

    fn take_turn(&mut self, solutions: u64, stats: &mut Stats) -> Halt {
        let (turn, weight) = (self.turn, self.weight(self.turn));
        let seat = &mut self.seats[turn];
        let new = || Box::new(Engine::new(self.program.clone(), turn == LEARNER, turn)) as _;
        let runner = seat.runner.get_or_insert_with(new);
        if !std::mem::replace(&mut seat.started, true) {
            runner.start();
        }
        let work = if self.task.options.stress {
            60 + seat.work / 2
        } else {
            TURN
        };
        let budget = Budget {
            work,
            nodes: self.nodes_left,
            solutions,
        };
        let (halt, work) = runner.run(&self.task, budget, stats);
        seat.work += work;
        seat.debt += work as f64 * weight;
        if stats.solutions > 0 && self.task.goal == Goal::All {
            self.fruitful_work += seat.work;
            if turn == LEARNER && self.lease == 0 {
                (self.lease, self.next_lease) =
                    (self.next_lease, self.next_lease.saturating_mul(2));
            }
            self.lease = self.lease.saturating_sub(stats.solutions);
            self.leader = Some(turn);
            self.seats
                .iter_mut()
                .for_each(|seat| (seat.work, seat.debt) = (0, 0.0));
        }
        halt
    }

    /// What a unit of an engine's work costs it: the less, the larger its share.
    fn weight(&self, _seat: usize) -> f64 {
        1.0
    }

    fn pass_turn(&mut self) {
        let options = &self.task.options;
        if options.search != Search::Auto || !self.task.assumptions.is_empty() {
            return;
        }
        let head_start = if options.stress {
            0
        } else {
            4 * TURN + self.fruitful_work / 16
        };
        let [plain, learner] = &self.seats;
        let next = match self.leader {
            Some(LEARNER) if self.lease == 0 => PLAIN,
            _ if self.seats[self.turn].work < head_start && self.seats[1 - self.turn].work == 0 => {
                self.turn
            }
            _ if plain.debt == learner.debt => 1 - self.turn,
            _ => usize::from(learner.debt < plain.debt),
        };
        if let Some(leader) = self.leader.filter(|&leader| leader != next) {
            let runner = self.seats[leader].runner.as_ref();
            self.outer
                .extend(runner.map(|runner| runner.frontier()).unwrap_or_default());
            self.enter_cube();
        }
        self.turn = next;
    }

    /// The solution at hand, by variable. In an optimisation, the next must be better.
    pub fn take_solution(&mut self) -> Vec<i64> {
        let values = self.seats[self.turn]
            .runner
            .as_ref()
            .map(|r| r.values())
            .unwrap_or_default();
        if self.task.goal == Goal::Best {
            let Some(cost) = self.program.objective.map(|objective| objective.cost) else {
                self.end = Some(Halt::Exhausted);
                return values;
            };
            self.task.ceiling = Some(Atom::le(cost, cost.apply(values[cost.index()]) - 1));
            self.task.best.clone_from(&values);
        }
        values
    }

    /// The assumptions to blame for the question that has just ended without a solution.
    pub fn core(&self) -> Vec<usize> {
        self.seats[self.turn]
            .runner
            .as_ref()
            .map(|r| r.core(&self.task))
            .unwrap_or_default()
    }
}

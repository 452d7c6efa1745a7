//! Each worker alone against brute force, on models with large and badly scaled coefficients.
//!
//! `WHITTLE_MODELS` sets how many models are tried.

use std::sync::Arc;

use super::roles::Role;
use crate::engine::{Budget, Goal, Halt, Program, Task};
use crate::prelude::*;
use crate::{Stats, global_cardinality_within};

type Meaning<T> = Box<dyn Fn(&[i64]) -> T>;

struct Sample {
    program: Arc<Program>,
    vars: Vec<Var>,
    rules: Vec<Meaning<bool>>,
    cost: Meaning<i64>,
    /// The least cost, and some solution with the greatest.
    optimum: Option<i64>,
    worst: Vec<i64>,
}

struct Dice {
    rng: Rng,
    vars: Vec<Var>,
    /// The values of the variables, all alike.
    values: Vec<i64>,
}

impl Dice {
    fn below(&mut self, n: usize) -> usize {
        self.rng.below(n as u64) as usize
    }

    fn value(&mut self) -> i64 {
        let place = self.below(self.values.len());
        self.values[place]
    }

    fn places(&mut self, count: usize) -> (Vec<usize>, Vec<Var>) {
        let mut places: Vec<_> = (0..self.vars.len()).collect();
        self.rng.shuffle(&mut places);
        places.truncate(count);
        let vars = places.iter().map(|&place| self.vars[place]).collect();
        (places, vars)
    }

    fn term(&mut self) -> (Expr, Meaning<i64>) {
        let ((at, xs), value) = (self.places(3), self.value());
        match self.below(16) {
            0 => (xs[0] * xs[1], Box::new(move |v| v[at[0]] * v[at[1]])),
            1 => (
                (xs[0] - xs[1]).abs(),
                Box::new(move |v| (v[at[0]] - v[at[1]]).abs()),
            ),
            2 => (
                max(&xs),
                Box::new(move |v| v[at[0]].max(v[at[1]]).max(v[at[2]])),
            ),
            3 | 4 => (
                xs[0].eq(value).into(),
                Box::new(move |v| (v[at[0]] == value).into()),
            ),
            5 => (
                xs[0].lt(xs[1]).into(),
                Box::new(move |v| (v[at[0]] < v[at[1]]).into()),
            ),
            6 => (xs[0].abs() / 2, Box::new(move |v| v[at[0]].abs() / 2)),
            7 => {
                let table: Vec<_> = (0..4).map(|_| self.below(20) as i64).collect();
                (
                    element(&table, xs[0].abs() % 4),
                    Box::new(move |v| table[v[at[0]].unsigned_abs() as usize % 4]),
                )
            }
            8 => (
                element(&xs[1..], xs[0].abs() % 2),
                Box::new(move |v| v[at[1 + v[at[0]].unsigned_abs() as usize % 2]]),
            ),
            _ => (xs[0].into(), Box::new(move |v| v[at[0]])),
        }
    }

    /// Its factors are alike, or differ by up to twelve orders of magnitude.
    fn sum(&mut self, length: usize) -> (Expr, Meaning<i64>) {
        let scales = [
            [1, 1],
            [1, 1],
            [1, 1000],
            [1, 1_000_000_000_000],
            [999_999_937; 2],
        ][self.below(5)];
        let factor = |dice: &mut Self| {
            (dice.below(30) as i64 - 8) * scales[dice.below(2)] + dice.below(3) as i64
        };
        let (factors, (exprs, meanings)): (Vec<_>, (Vec<_>, Vec<_>)) =
            (0..length).map(|_| (factor(self), self.term())).unzip();
        let sum = weighted_sum(factors.clone(), exprs);
        (
            sum,
            Box::new(move |v| {
                factors
                    .iter()
                    .zip(&meanings)
                    .map(|(factor, term)| factor * term(v))
                    .sum()
            }),
        )
    }

    fn rule(&mut self, planted: &[i64]) -> (Cond, Meaning<bool>) {
        let ((at, xs), value, length) = (self.places(4), self.value(), 2 + self.below(8));
        let (sum, meaning) = self.sum(length);
        let (limit, count) = (meaning(planted), move |v: &[i64], at: &[usize]| {
            at.iter().filter(|&&at| v[at] == value).count()
        });
        match self.below(12) {
            0 => (sum.eq(limit), Box::new(move |v| meaning(v) == limit)),
            1 => (
                xs[0].le(value).implies(sum.lt(limit)),
                Box::new(move |v| v[at[0]] > value || meaning(v) < limit),
            ),
            2 | 3 => (
                xs[0].ne(value) | xs[1].ne(value),
                Box::new(move |v| count(v, &at[..2]) < 2),
            ),
            4 => (
                occurrences(&xs, value, 1),
                Box::new(move |v| count(v, &at) == 1),
            ),
            5 => (
                global_cardinality_within(&xs, [(value, 1..=2)]).into(),
                Box::new(move |v| (1..=2).contains(&count(v, &at))),
            ),
            6 if self.values.len() > 2 => {
                let differ = move |v: &[i64]| (0..3).all(|i| v[at[i]] != v[at[(i + 1) % 3]]);
                (all_different(&xs[..3]).into(), Box::new(differ))
            }
            7 if self.values == [0, 1, 2, 3] => {
                let is_tour = move |v: &[i64]| {
                    let nodes = std::iter::successors(Some(0), |&node| Some(v[at[node]] as usize));
                    nodes.skip(1).take(4).position(|node| node == 0) == Some(3)
                };
                (circuit(&xs), Box::new(is_tour))
            }
            8 => {
                let load = move |v: &[i64], time: i64| -> usize {
                    (0..4)
                        .filter(|&i| (v[at[i]]..v[at[i]] + 1 + i as i64 % 2).contains(&time))
                        .count()
                };
                let fits = move |v: &[i64]| v.iter().all(|&time| load(v, time) <= 3);
                (cumulative(&xs, [1, 2, 1, 2], [1; 4], 3), Box::new(fits))
            }
            _ => (sum.le(limit), Box::new(move |v| meaning(v) <= limit)),
        }
    }
}

fn sample(seed: u64) -> Sample {
    let shapes: [(usize, &[i64]); 5] = [
        (11, &[0, 1]),
        (7, &[-1, 0, 1]),
        (6, &[0, 1, 2, 3]),
        (5, &[-40, 0, 1, 2, 70]),
        (4, &[0, 1, 2, 3, 4, 5, 6, 7]),
    ];
    let ((count, values), mut model) = (shapes[seed as usize % shapes.len()], Model::new());
    let vars = model.vars(count, values);
    let mut dice = Dice {
        rng: Rng::new(seed),
        vars: vars.clone(),
        values: values.to_vec(),
    };
    let planted: Vec<_> = (0..count).map(|_| dice.value()).collect();
    let mut rules = Vec::new();
    for _ in 0..2 + dice.below(5) {
        let (rule, meaning) = dice.rule(&planted);
        model.require(rule);
        rules.push(meaning);
    }
    let (sum, cost) = dice.sum(count + 2);
    match dice.below(2) {
        0 => model.minimize(sum),
        _ => model.maximize(-sum),
    }
    if seed % 4 == 1 {
        model.branch(Branching::new(&vars));
    }
    let row = |code: usize| -> Vec<i64> {
        (0..count as u32)
            .map(|place| values[code / values.len().pow(place) % values.len()])
            .collect()
    };
    let rows = (0..values.len().pow(count as u32))
        .map(row)
        .filter(|row| rules.iter().all(|rule| rule(row)));
    let rows: Vec<_> = rows.map(|row| (cost(&row), row)).collect();
    let (optimum, worst) = (
        rows.iter().map(|row| row.0).min(),
        rows.into_iter().max().unwrap_or_default().1,
    );
    let mut solver = model.compile().unwrap();
    let program = solver.stated_program();
    solver
        .give(vars.iter().zip(worst).map(|(&x, value)| Atom::eq(x, value)))
        .unwrap();
    let worst = solver
        .solve()
        .solution()
        .map(|solution| solution.values)
        .unwrap_or_default();
    Sample {
        program,
        vars,
        rules,
        cost,
        optimum,
        worst,
    }
}

/// What a worker has done, over all the models.
#[derive(Debug, Default)]
struct Record {
    solutions: u64,
    bounds: u64,
    proofs: u64,
}

/// Runs one worker to the end, or for a while, and checks every solution, bound and proof.
fn run(role: Role, sample: &Sample, seed: u64, record: &mut Record) {
    let (program, who) = (&sample.program, format!("{role:?} on seed {seed}"));
    let cost = program.objective.unwrap().cost;
    let mut task = Task::new(
        Options::default()
            .seed(seed)
            .stress(!seed.is_multiple_of(3)),
    );
    (task.goal, task.bound) = (Goal::Best, program.declared.bounds(cost).0);
    let accept = |task: &mut Task, values: Vec<i64>| {
        let row: Vec<_> = sample.vars.iter().map(|x| values[x.index()]).collect();
        let found = cost.apply(values[cost.index()]);
        assert!(
            sample.rules.iter().all(|rule| rule(&row)) && found == (sample.cost)(&row),
            "{who}: {row:?}"
        );
        assert!(
            task.ceiling.is_none_or(|ceiling| found <= ceiling.value()),
            "{who}"
        );
        (task.ceiling, task.best) = (Some(Atom::le(cost, found - 1)), Some(values.into()));
    };
    if matches!(role, Role::Neighbourhoods { .. }) && sample.optimum.is_some() {
        accept(&mut task, sample.worst.clone());
    }
    let mut worker = role.worker(program);
    worker.start();
    for _ in 0..if role == Role::LocalSearch { 10 } else { 150 } {
        let budget = Budget {
            work: 5_000,
            nodes: u64::MAX,
            solutions: 1,
        };
        let halt = worker.run(&task, budget, &mut Stats::default()).0;
        if halt == Halt::Solution {
            accept(&mut task, worker.values());
            record.solutions += 1;
        }
        let best = task.ceiling.map(|ceiling| ceiling.value() + 1);
        let bound = best.map_or(worker.bound(), |best| best.min(worker.bound()));
        assert!(
            sample.optimum.is_none_or(|optimum| bound <= optimum),
            "{who}: {bound} passes the optimum"
        );
        record.bounds += u64::from(bound > task.bound);
        task.bound = task.bound.max(bound);
        if halt == Halt::Exhausted || Some(bound) == best {
            assert_eq!(best, sample.optimum, "{who}");
            return record.proofs += 1;
        }
        if role == Role::LocalSearch && halt == Halt::Solution {
            return;
        }
    }
}

#[test]
fn every_worker_alone_agrees_with_brute_force() {
    let models = std::env::var("WHITTLE_MODELS").map_or(200, |text| text.parse().unwrap());
    // With the parts of the models that it should prove, and for which it should find a solution.
    let mut roles = [
        (Role::Relaxed { optimises: true }, 0.8, 0.5),
        (Role::Relaxed { optimises: false }, 0.7, 0.5),
        (Role::Cores, 0.7, 0.5),
        (Role::Probing { learns: true }, 0.5, 0.5),
        (Role::Probing { learns: false }, 0.5, 0.5),
        (Role::Neighbourhoods { number: 0 }, 0.0, 0.5),
        (Role::Neighbourhoods { number: 1 }, 0.0, 0.5),
        (Role::Ordered, 0.8, 0.5),
        (Role::LocalSearch, 0.0, 0.5),
        (
            Role::Variant {
                learns: true,
                number: 0,
            },
            0.8,
            0.5,
        ),
        (
            Role::Variant {
                learns: false,
                number: 3,
            },
            0.8,
            0.5,
        ),
    ]
    .map(|row| (row, Record::default()));
    for seed in 0..models {
        let sample = sample(seed);
        roles
            .iter_mut()
            .for_each(|((role, ..), record)| run(*role, &sample, seed, record));
    }
    for ((role, proved, solved), record) in &roles {
        let is_enough = |count: u64, part: &f64| count as f64 >= part * models as f64;
        assert!(
            is_enough(record.proofs, proved) && is_enough(record.solutions, solved),
            "{role:?}: {record:?}"
        );
        assert!(*proved == 0.0 || record.bounds > 0, "{role:?}: {record:?}");
    }
}

#[test]
fn ordered_learning_knows_how_far_it_has_come() {
    let mut model = Model::new();
    let pigeons = model.vars(8, 1..=7);
    for (at, &a) in pigeons.iter().enumerate() {
        pigeons[..at].iter().for_each(|&b| model.require(a.ne(b)));
    }
    model.branch(Branching::new(&pigeons));
    let mut worker = Role::Ordered.worker(&model.compile().unwrap().stated_program());
    let (task, mut stats) = (Task::new(Options::default()), Stats::default());
    let budget = Budget {
        work: 2_000,
        nodes: u64::MAX,
        solutions: 1,
    };
    worker.start();
    let mut explored = Vec::new();
    while worker.run(&task, budget, &mut stats).0 == Halt::Paused {
        explored.push(worker.explored());
    }
    assert_eq!(stats.restarts, 0);
    let (middle, last) = (explored[explored.len() / 2], explored[explored.len() - 1]);
    assert!(
        (0.2..0.8).contains(&middle) && (0.8..=1.0).contains(&last),
        "{explored:?}"
    );
}

#[test]
fn a_second_thread_adds_a_worker_of_another_kind() {
    let mut task = Task::new(Options::default());
    let added = |task: &Task| Vec::from_iter(Role::for_threads(task, 2));
    assert!(matches!(added(&task)[..], [Role::Variant { .. }]));
    task.goal = Goal::Best;
    assert_eq!(added(&task), [Role::Neighbourhoods { number: 1 }]);
}

//! A job shop: each job visits the machines in its own order, and a machine does one thing at a
//! time. Finish as early as possible.

use whittle_core::prelude::*;

const MACHINES: usize = 3;
/// The steps of each job, as (machine, duration).
const JOBS: [[(usize, i64); MACHINES]; 4] = [
    [(0, 3), (1, 4), (2, 2)],
    [(1, 2), (0, 5), (2, 3)],
    [(2, 4), (1, 3), (0, 1)],
    [(0, 2), (2, 3), (1, 5)],
];

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let horizon: i64 = JOBS.iter().flatten().map(|&(_, duration)| duration).sum();
    let start = model.grid(JOBS.len(), MACHINES, 0..=horizon);
    let duration = |(job, step): (usize, usize)| JOBS[job][step].1;
    let end = |task| start[task] + duration(task);

    for (job, step) in start.positions().filter(|&(_, step)| step > 0) {
        model.require(end((job, step - 1)).le(start[(job, step)]));
    }
    for machine in 0..MACHINES {
        let tasks = start
            .positions()
            .filter(|&(job, step)| JOBS[job][step].0 == machine);
        model.require(disjunctive(
            tasks.clone().map(|task| start[task]),
            tasks.map(duration),
        ));
    }
    model.minimize(max(start.positions().map(end)));

    // Plain search in reading order starts each step as early as a best schedule allows.
    model.branch(Branching::new(&start).select(Select::InputOrder));
    let mut solver = model.compile_with(Options::default().search(Search::Dfs))?;
    if let Optimum::Optimal(best) = solver.optimize() {
        println!(
            "Starting times, a row for each job:\n{}",
            best.value(&start)
        );
        println!("All is done at {}.", best.objective().unwrap_or(horizon));
    }
    Ok(())
}

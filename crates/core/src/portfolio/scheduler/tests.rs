//! The scheduler, with scripted workers in place of searches.

use super::{Profile, Report, Scheduler};

const TURN: u64 = 400_000;
const USUAL: Profile = Profile {
    least_share: 0.1,
    is_auxiliary: false,
    is_on_trial: false,
    keeps_nothing: false,
    horizon: 100.0,
    cost: 1.0,
    setup: 0,
};

fn scheduler(profiles: &[Profile]) -> Scheduler {
    let mut scheduler = Scheduler::default();
    scheduler.reset(profiles[0]);
    profiles[1..]
        .iter()
        .for_each(|&profile| scheduler.join(profile));
    scheduler
}

/// The part of the turns that each worker gets. `script` is given a worker and its turn's number.
fn shares(
    scheduler: &mut Scheduler,
    turns: u32,
    script: impl Fn(usize, u32) -> Report,
) -> Vec<f64> {
    let mut taken = vec![0; scheduler.accounts.len()];
    for _ in 0..turns {
        let worker = scheduler.next().unwrap();
        taken[worker] += 1;
        let report = script(worker, taken[worker]);
        let explored = report.explored.or(Some(0.0));
        scheduler.record(
            worker,
            &Report {
                work: TURN,
                explored,
                ..report
            },
            true,
        );
    }
    taken
        .iter()
        .map(|&taken| f64::from(taken) / f64::from(turns))
        .collect()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let is_near = found
        .iter()
        .zip(expected)
        .all(|(a, b)| (a - b).abs() < 0.04);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn idle(_: usize, _: u32) -> Report {
    Report::default()
}

#[test]
fn shares_are_inverse_to_horizons_and_to_the_cost_of_work() {
    let script = |worker, _| Report {
        horizon: Some([10.0, 30.0][worker]),
        ..Report::default()
    };
    assert_near(
        &shares(&mut scheduler(&[USUAL; 2]), 1000, script),
        &[0.75, 0.25],
    );
    let slow = Profile { cost: 3.0, ..USUAL };
    assert_near(
        &shares(&mut scheduler(&[USUAL, slow]), 1000, idle),
        &[0.75, 0.25],
    );
}

#[test]
fn a_search_that_nears_the_end_of_its_tree_leads_but_starves_nobody() {
    let script = |worker, turn| Report {
        explored: (worker == 0).then(|| f64::from(turn) / 1000.0),
        ..Report::default()
    };
    assert_near(
        &shares(&mut scheduler(&[USUAL; 2]), 1000, script),
        &[0.87, 0.13],
    );
}

#[test]
fn plain_search_that_sees_no_end_gets_ever_less_but_never_nothing() {
    let plain = Profile {
        keeps_nothing: true,
        ..USUAL
    };
    let scheduler = &mut scheduler(&[plain, USUAL]);
    assert_near(&shares(scheduler, 100, idle), &[0.5, 0.5]);
    shares(scheduler, 1000, idle);
    assert_near(&shares(scheduler, 300, idle), &[0.2, 0.8]);
}

#[test]
fn a_search_goes_on_soon_after_one_very_long_turn() {
    let scheduler = &mut scheduler(&[USUAL; 2]);
    let report = Report {
        work: 10_000 * TURN,
        ..Report::default()
    };
    scheduler.record(0, &report, true);
    assert_eq!(shares(scheduler, 240, idle), [0.0, 1.0]);
    assert!(shares(scheduler, 100, idle)[0] > 0.4);
}

#[test]
fn a_worker_leads_while_it_improves_and_no_longer() {
    let scheduler = &mut scheduler(&[USUAL; 3]);
    let script = |worker, _| Report {
        gain: [0.0, 0.01, 100.0][worker],
        ..Report::default()
    };
    assert!(shares(scheduler, 300, script)[2] > 0.75);
    shares(scheduler, 2000, idle);
    assert_near(&shares(scheduler, 300, idle), &[0.33; 3]);
}

#[test]
fn a_rising_bound_counts_by_the_part_of_the_gap_that_it_closes() {
    for (gap, share) in [(100.0, 0.9), (1e9, 0.5)] {
        let scheduler = &mut scheduler(&[USUAL; 2]);
        let script = |worker, _| Report {
            bound_gain: worker as f64,
            gap,
            ..Report::default()
        };
        assert_near(&shares(scheduler, 1000, script)[1..], &[share]);
    }
}

#[test]
fn an_enumeration_goes_to_the_worker_with_more_solutions_whatever_the_other_claims() {
    let script = |worker, _| Report {
        solutions: [10, 1][worker],
        horizon: [None, Some(1.0)][worker],
        ..Report::default()
    };
    assert_near(
        &shares(&mut scheduler(&[USUAL; 2]), 1000, script),
        &[0.9, 0.1],
    );
}

#[test]
fn a_costly_worker_waits_until_the_question_is_worth_its_setup() {
    let scheduler = &mut scheduler(&[
        USUAL,
        Profile {
            setup: 200 * TURN,
            ..USUAL
        },
    ]);
    assert_eq!(shares(scheduler, 190, idle)[1], 0.0);
    assert!(shares(scheduler, 100, idle)[1] > 0.4);
}

#[test]
fn workers_that_have_given_up_or_are_not_ready_or_running_get_no_turn() {
    let scheduler = &mut scheduler(&[USUAL; 3]);
    scheduler.accounts[2].is_ready = false;
    let script = |worker, _| Report {
        horizon: Some([9.0, f64::INFINITY][worker]),
        ..Report::default()
    };
    assert_eq!(shares(scheduler, 100, script), [0.99, 0.01, 0.0]);
    scheduler.accounts[0].is_running = true;
    assert_eq!(scheduler.next(), None);
}

#[test]
fn no_worker_is_owed_more_than_one_thread() {
    let scheduler = &mut scheduler(&[USUAL; 3]);
    scheduler.threads = 2;
    let script = |worker, _| Report {
        horizon: Some([5.0, 20.0, 40.0][worker]),
        ..Report::default()
    };
    assert_near(&shares(scheduler, 1000, script), &[0.5, 0.32, 0.18]);
}

#[test]
fn an_auxiliary_share_grows_with_the_question_and_shrinks_once_the_solution_has_long_stood() {
    let scheduler = &mut scheduler(&[
        USUAL,
        Profile {
            least_share: 0.4,
            is_auxiliary: true,
            horizon: 1e6,
            ..USUAL
        },
    ]);
    assert!(shares(scheduler, 100, idle)[1] < 0.08);
    shares(scheduler, 500, idle);
    assert_near(&shares(scheduler, 100, idle)[1..], &[0.29]);
    shares(scheduler, 1, |_, _| Report {
        gain: 1.0,
        ..Report::default()
    });
    shares(scheduler, 8000, idle);
    assert_near(&shares(scheduler, 300, idle)[1..], &[0.06]);
}

const HOPEFUL: Profile = Profile {
    is_auxiliary: true,
    horizon: 10.0,
    ..USUAL
};

#[test]
fn an_auxiliary_horizon_counts_in_full_only_after_a_while() {
    let scheduler = &mut scheduler(&[USUAL, HOPEFUL]);
    assert!(shares(scheduler, 10, idle)[1] <= 0.4);
    shares(scheduler, 365, idle);
    assert!(shares(scheduler, 100, idle)[1] > 0.85);
}

#[test]
fn auxiliary_workers_stand_back_while_a_short_search_nears_its_end() {
    let from = |start: u32| {
        move |worker, turn| Report {
            explored: (worker == 0).then(|| f64::from(start + turn) / 100.0),
            ..Report::default()
        }
    };
    let scheduler = &mut scheduler(&[USUAL, HOPEFUL]);
    let searched = (60.0 * shares(scheduler, 60, from(0))[0]) as u32;
    assert!(shares(scheduler, 40, from(searched))[1] < 0.1);
}

/// Worker `i` reaches the end of its tree in `needs[i]` turns, after the `done[i]` that it has had.
fn trees<const N: usize>(needs: [f64; N], done: [f64; N]) -> impl Fn(usize, u32) -> Report {
    move |worker, turn| Report {
        explored: Some((done[worker] + f64::from(turn)) / needs[worker]),
        ..Report::default()
    }
}

/// The second worker's share of some turns, after 1000 others.
fn later_share(profiles: [Profile; 2], needs: [f64; 2]) -> f64 {
    let scheduler = &mut scheduler(&profiles);
    let first = shares(scheduler, 1000, trees(needs, [0.0; 2]));
    shares(
        scheduler,
        200,
        trees(needs, [0, 1].map(|worker| 1000.0 * first[worker])),
    )[1]
}

#[test]
fn a_search_on_trial_leads_only_if_it_will_end_first() {
    let on_trial = Profile {
        is_auxiliary: true,
        is_on_trial: true,
        ..USUAL
    };
    assert!(later_share([USUAL, on_trial], [40_000.0, 3000.0]) > 0.8);
    assert!(later_share([USUAL, on_trial], [2000.0, 3000.0]) < 0.05);
}

#[test]
fn in_a_long_question_a_measured_end_outweighs_a_guess_that_is_as_near() {
    let guess = Profile {
        horizon: 10.0,
        ..USUAL
    };
    assert!(later_share([guess; 2], [f64::INFINITY, 6000.0]) > 0.7);
}

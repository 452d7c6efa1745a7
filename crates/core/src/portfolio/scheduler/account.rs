//! What the scheduler knows of one worker.

use crate::tuning::{CREDIBLE_HORIZON, HUGE_DESCENT, PLAIN_PATIENCE, SPEEDING_UP, TURNS};

/// What is known of a kind of worker before it has run.
#[derive(Clone, Copy)]
pub(crate) struct Profile {
    pub least_share: f64,
    /// Whether it only helps the searches: see `Scheduler::divide`.
    pub is_auxiliary: bool,
    /// Whether it is a search that counts as auxiliary until it passes: see `passes_trial`.
    pub is_on_trial: bool,
    /// Whether it keeps nothing from its work but its place: see `Account::doubt`.
    pub keeps_nothing: bool,
    /// Its horizon while nothing suggests a nearer one.
    pub horizon: f64,
    /// How long a unit of its work takes, beside one of plain search.
    pub cost: f64,
    /// The work of making it, which it must earn before its first turn.
    pub setup: u64,
}

/// What a turn did.
#[derive(Clone, Copy, Default)]
pub(crate) struct Report {
    pub work: u64,
    pub failures: u64,
    /// The solutions of an enumeration.
    pub solutions: u64,
    /// How far it moved the best solution, and the bound.
    pub gain: f64,
    pub bound_gain: f64,
    /// The distance that is left between the two.
    pub gap: f64,
    /// After a pause, the part of the tree that it has explored, and its own idea of its horizon.
    pub explored: Option<f64>,
    pub horizon: Option<f64>,
}

/// The search since a worker entered the cube, or since the last solution of an enumeration.
#[derive(Clone, Copy, Default)]
struct Stretch {
    work: u64,
    failures: u64,
    /// The part of `work` that came before the first failure.
    descent: u64,
    /// The work and the explored part at two moments, the first at about half the other's work.
    milestones: [(u64, f64); 2],
}

pub(crate) struct Account {
    pub profile: Profile,
    pub is_ready: bool,
    pub is_running: bool,
    /// The weighted work that it is owed.
    pub(super) credit: f64,
    /// Over the whole question.
    pub work: u64,
    pub solutions: u64,
    stretch: Stretch,
    pub(super) own_horizon: Option<f64>,
    /// Its weighted work and its gains, each fading with the work done since.
    recent: (f64, f64, f64),
    gap: f64,
}

impl Account {
    pub(super) fn new(profile: Profile) -> Self {
        Self {
            profile,
            is_ready: true,
            is_running: false,
            credit: -(profile.setup as f64),
            work: 0,
            solutions: 0,
            stretch: Stretch::default(),
            own_horizon: None,
            recent: (0.0, 0.0, 0.0),
            gap: 0.0,
        }
    }

    /// A worker that sees no end at all has given up.
    pub(super) fn takes_part(&self) -> bool {
        self.is_ready && self.own_horizon != Some(f64::INFINITY)
    }

    pub fn stretch(&self) -> u64 {
        self.stretch.work
    }

    pub fn milestones(&self) -> [(u64, f64); 2] {
        self.stretch.milestones
    }

    pub fn begin_stretch(&mut self) {
        self.stretch = Stretch::default();
    }

    /// The work in its next turn.
    pub fn turn(&self, is_stressed: bool) -> u64 {
        match is_stressed {
            true => 60 + self.stretch.work / 2,
            false => (self.stretch.work / 8).clamp(TURNS.0, TURNS.1),
        }
    }

    /// Returns the weighted work.
    #[inline]
    pub(super) fn record(&mut self, report: &Report) -> f64 {
        if self.work == 0 {
            self.credit += self.profile.setup as f64;
        }
        // Even an empty turn costs something, so that turns go round.
        let work = report.work + 1;
        self.work += work;
        self.solutions += report.solutions;
        let stretch = &mut self.stretch;
        stretch.work += report.work;
        stretch.failures += report.failures;
        stretch.descent += if stretch.failures == 0 {
            report.work
        } else {
            0
        };
        if let Some(explored) = report.explored {
            self.own_horizon = report.horizon;
            if stretch.work >= 2 * stretch.milestones[1].0 {
                stretch.milestones = [stretch.milestones[1], (stretch.work, explored)];
            }
        }
        work as f64 * self.profile.cost
    }

    pub(super) fn fade(&mut self, kept: f64) {
        let (work, gain, bound_gain) = self.recent;
        self.recent = (kept * work, kept * gain, kept * bound_gain);
    }

    pub(super) fn add_recent(&mut self, work: f64, report: &Report) {
        self.gap = report.gap;
        self.recent.0 += work;
        self.recent.1 += report.gain;
        self.recent.2 += report.bound_gain;
    }

    pub(super) fn weighted_work(&self) -> f64 {
        self.work as f64 * self.profile.cost
    }

    pub(super) fn rate_of_gain(&self) -> f64 {
        self.recent.1 / (self.recent.0 + 1.0)
    }

    pub(super) fn work_per_solution(&self) -> f64 {
        (self.work + 1) as f64 * self.profile.cost / (self.solutions + 1) as f64
    }

    /// The nearest of its horizons: by the tree or its own estimate, and by the bound. With
    /// nothing to go by, it is no nearer than what others have `estimated`.
    pub(super) fn horizon(&self, estimated: f64) -> f64 {
        let rate = self.recent.2 / (self.recent.0 + 1.0);
        // Each step of a bound costs more than the last, so a straight line would promise too much.
        let straight = (self.gap + 1.0) / (rate * self.weighted_work());
        let by_bound = (1.0 + straight / 2.0) * (1.0 + straight / 2.0);
        let by_bound = by_bound * by_bound;
        let by_tree = || match self.horizon_by_tree() {
            horizon @ ..CREDIBLE_HORIZON => horizon.min(self.profile.horizon),
            _ => (self.profile.horizon * self.doubt()).max(estimated),
        };
        self.own_horizon.unwrap_or_else(by_tree).min(by_bound)
    }

    /// By how much its profile promises too much. Plain search that sees no end of its tree can only
    /// finish by luck, and the longer it has had none, the less is to be expected.
    pub(super) fn doubt(&self) -> f64 {
        match self.profile.keeps_nothing && self.horizon_by_tree() >= CREDIBLE_HORIZON {
            true => (self.work as f64 / PLAIN_PATIENCE.0).clamp(1.0, PLAIN_PATIENCE.1),
            false => 1.0,
        }
    }

    pub(super) fn horizon_by_tree(&self) -> f64 {
        let [(work_before, before), (work, done)] = self.stretch.milestones;
        if work_before == 0 || done <= before {
            return f64::INFINITY;
        }
        let horizon = (1.0 - done) / (done - before) * (1.0 - work_before as f64 / work as f64);
        // Early subtrees are the largest, and a bound that tightens shrinks the later ones.
        let (growth, farthest, granted) = SPEEDING_UP;
        match done > growth * before && horizon < farthest {
            true => horizon.min(granted),
            false => horizon,
        }
    }

    /// Whether it has struggled for long enough to be worth helping. Another worker would first
    /// have to repeat its descent, and has nothing to learn from until there are failures.
    pub fn is_struggling(&self, patience: u64) -> bool {
        let Stretch {
            work,
            failures,
            descent,
            ..
        } = self.stretch;
        let repeats = if descent < HUGE_DESCENT { 2 } else { 32 };
        match failures {
            0 => work >= 64 * HUGE_DESCENT,
            _ => work >= patience + repeats * descent,
        }
    }
}

//! Whose turn it is: weighted fair queueing, with weights from one measure of progress.
//!
//! That measure is a worker's *horizon*: the work that it would need to finish the question, as a
//! multiple of its work so far. It is extrapolated from the part of the tree that the worker has
//! explored, from the part of the objective's gap that it has closed, or from its rate of solutions,
//! unless the worker has an estimate of its own. Shares are inverse to horizons. No estimate is
//! certain, so every worker also has a least share.

mod account;
#[cfg(test)]
mod tests;

use crate::tuning::{
    CREDIBLE_HORIZON, FRESH_GAINS, IMPROVING_HORIZON, LONG_QUESTION, LONGEST_TURN, NEAR_END,
    NEAREST_HORIZON, RATED_SOLUTIONS, RECENT, SHORT_QUESTION, STALE_SHARE,
};
pub(super) use account::{Account, Profile, Report};

#[derive(Default)]
pub(super) struct Scheduler {
    pub accounts: Vec<Account>,
    /// How many workers can run at once.
    pub threads: usize,
    /// The weighted work of all, and what it was at the last solution and at the last better one.
    total: f64,
    total_at_solution: f64,
    total_at_gain: Option<f64>,
    /// The recent improvements of the best solution, each fading with the work done since.
    fresh_gains: f64,
    shares: Vec<f64>,
}

impl Scheduler {
    /// Begins a question that one worker has to itself.
    pub fn reset(&mut self, first: Profile) {
        self.accounts.clear();
        self.accounts.push(Account::new(first));
        (self.threads, self.total_at_gain) = (1, None);
        (self.total, self.total_at_solution, self.fresh_gains) = (0.0, 0.0, 0.0);
    }

    pub fn join(&mut self, profile: Profile) {
        self.accounts.push(Account::new(profile));
    }

    /// The worker that is owed the most, of those that are ready and not running.
    pub fn next(&self) -> Option<usize> {
        let accounts = self.accounts.iter().enumerate().rev();
        let idle = accounts.filter(|(_, account)| account.takes_part() && !account.is_running);
        let most = idle.max_by(|a, b| a.1.credit.total_cmp(&b.1.credit));
        most.map(|(worker, _)| worker)
    }

    /// Books a turn. The others earn their shares of it if it `was_contested`.
    #[inline]
    pub fn record(&mut self, worker: usize, report: &Report, was_contested: bool) {
        let work = self.accounts[worker].record(report);
        self.total += work;
        if report.solutions > 0 {
            self.total_at_solution = self.total;
        }
        if report.gain > 0.0 {
            self.total_at_gain = Some(self.total);
        }
        if !was_contested {
            return;
        }
        let kept = 1.0 - work / (work + RECENT * self.total + 1.0);
        self.accounts
            .iter_mut()
            .for_each(|account| account.fade(kept));
        self.accounts[worker].add_recent(work, report);
        // Improvements come at longer intervals than rates are measured over.
        self.fresh_gains *= kept.sqrt();
        self.fresh_gains = (self.fresh_gains + f64::from(report.gain > 0.0)).min(FRESH_GAINS);
        self.divide();
        let work = match self.accounts[worker].profile.is_auxiliary {
            true => work,
            false => work.min(LONGEST_TURN),
        };
        for (account, share) in self.accounts.iter_mut().zip(&self.shares) {
            account.credit += share * work;
        }
        self.accounts[worker].credit -= work;
    }

    /// The inverse of a worker's horizon.
    fn pace(&self, account: &Account) -> f64 {
        let all = || self.accounts.iter().filter(|account| account.takes_part());
        // While an enumeration yields, the work that is left goes with the work for each solution.
        let solutions: u64 = all().map(|account| account.solutions).sum();
        if solutions >= RATED_SOLUTIONS && self.total < 2.0 * self.total_at_solution {
            let best = all()
                .map(Account::work_per_solution)
                .fold(f64::INFINITY, f64::min);
            let ratio = best / account.work_per_solution();
            return ratio * ratio / NEAREST_HORIZON;
        }
        // A better solution is worth having even if the gap will never close.
        let best_rate = all()
            .map(Account::rate_of_gain)
            .fold(f64::MIN_POSITIVE, f64::max);
        let lead = (account.rate_of_gain() / best_rate).sqrt();
        let improving = lead * self.fresh_gains.min(1.0) / IMPROVING_HORIZON;
        let estimated = all()
            .filter_map(|account| account.own_horizon)
            .reduce(f64::min)
            .unwrap_or(0.0);
        let mut horizon = account.horizon(estimated);
        if self.passes_trial(account) {
            // It has had little work, so what it needs is set against the work of all.
            horizon *= account.weighted_work() / self.total;
        }
        let closing = (1.0 / horizon).min(1.0 / NEAREST_HORIZON);
        // The horizons of the others are mostly guesses, and this one is measured.
        let is_near = self.total > LONG_QUESTION && account.horizon_by_tree() < NEAR_END.0;
        improving.max(closing * if is_near { NEAR_END.1 } else { 1.0 })
    }

    /// Whether a search on trial sees the end of its tree, and expects to be the first there.
    fn passes_trial(&self, account: &Account) -> bool {
        let left = |account: &Account| account.horizon_by_tree() * account.weighted_work();
        let is_sooner = |other: &Account| left(other) < left(account);
        account.profile.is_on_trial
            && account.horizon_by_tree() < CREDIBLE_HORIZON
            && !self.accounts.iter().any(is_sooner)
    }

    fn divide(&mut self) {
        let mut shares = std::mem::take(&mut self.shares);
        shares.clear();
        // Auxiliary workers stand back while a search nears the end of its tree, so that a model
        // which search alone finishes soon does not pay for them.
        let long = (self.total / LONG_QUESTION).min(1.0);
        let nearest = self
            .accounts
            .iter()
            .filter(|account| !account.profile.is_on_trial)
            .map(Account::horizon_by_tree)
            .fold(f64::INFINITY, f64::min);
        let need = (nearest / CREDIBLE_HORIZON).clamp(STALE_SHARE * long, 1.0);
        let trust = (self.total / SHORT_QUESTION).min(1.0);
        let pace = |account: &Account| match (account.takes_part(), account.profile.is_auxiliary) {
            (false, _) => 0.0,
            (true, false) => self.pace(account),
            (true, true) if self.passes_trial(account) => trust * self.pace(account),
            (true, true) => need * trust * self.pace(account),
        };
        shares.extend(self.accounts.iter().map(pace));
        normalise(&mut shares);
        let fresh = self
            .total_at_gain
            .map_or(1.0, |then| (then / self.total).max(STALE_SHARE));
        for (share, account) in shares.iter_mut().zip(&self.accounts) {
            if account.takes_part() {
                let part = if account.profile.is_auxiliary {
                    fresh.min(need) * long
                } else {
                    1.0 / account.doubt()
                };
                *share = share.max(part * account.profile.least_share);
            }
        }
        normalise(&mut shares);
        // No worker can use more than one thread, and the others get what it must leave.
        let most = 1.0 / self.threads as f64;
        for _ in 1..self.threads {
            let rest: f64 = shares.iter().filter(|&&share| share < most).sum();
            let excess: f64 = shares.iter().map(|share| (share - most).max(0.0)).sum();
            if excess == 0.0 || rest == 0.0 {
                break;
            }
            shares.iter_mut().for_each(|share| {
                *share = match *share < most {
                    true => *share * (1.0 + excess / rest),
                    false => most,
                }
            });
        }
        self.shares = shares;
    }
}

fn normalise(shares: &mut [f64]) {
    let sum = shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    shares.iter_mut().for_each(|share| *share /= sum);
}

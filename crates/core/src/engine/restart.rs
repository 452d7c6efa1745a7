//! When the general engine restarts, and how far back it goes.

use super::options::Restarts;
use super::search::Engine;
use super::stats::Stats;
use super::worker::{Goal, Task};
use crate::tuning::HOPELESS_DEPTH;

impl Engine {
    pub fn restart_policy(&self, task: &Task) -> Restarts {
        match (task.options.restarts, &self.learner) {
            (Restarts::Auto, _) if task.options.stress => Restarts::Luby(1),
            (Restarts::Auto, Some(_)) => Restarts::Luby(100),
            (Restarts::Auto, None) => Restarts::Geometric {
                base: 1.3,
                scale: 100,
            },
            (policy, _) => policy,
        }
    }

    /// Whether plain search, past its cutoff, should give up what it has ruled out.
    fn is_stuck(&self, task: &Task) -> bool {
        let chosen = task.options.restarts != Restarts::Auto || task.options.stress;
        let untouched = self
            .path
            .iter()
            .take(HOPELESS_DEPTH)
            .take_while(|branch| branch.step.open);
        let may_vary = self.experience.varied && !task.options.follow_branchers;
        task.goal != Goal::All && (chosen || (may_vary && untouched.count() == HOPELESS_DEPTH))
    }

    /// Restarts if it is time to. `None` if that shows that nothing is left.
    pub(super) fn restart(&mut self, task: &Task, stats: &mut Stats) -> Option<()> {
        self.failures_since_restart = 0;
        if self.learner.is_none() && !self.is_stuck(task) {
            return Some(());
        }
        stats.restarts += 1;
        self.restarts += 1;
        self.cutoff = self.restart_policy(task).cutoff(self.restarts);
        self.experience.shuffle = !task.options.follow_branchers;
        self.learner
            .iter_mut()
            .for_each(|learner| learner.objective_step.failed());
        if self.learner.is_some() && !self.is_unrefuted() {
            self.backtrack(self.floor);
            return Some(());
        }
        self.reenter(task).ok()
    }
}

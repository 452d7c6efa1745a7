//! Tasks that take turns, with a Boolean for each pair that says which goes first.
//!
//! The Booleans are what learning needs: a clause about the order of tasks holds at every time, and
//! one about their starts does not. Every size must be positive, so that the starts decide each
//! Boolean. A change to a task costs time linear in the number of tasks.

use super::Interval;
use crate::{Bool, Domains, Model, On, Outcome, Propagator, Reason, Scope};

pub(super) struct Orders {
    tasks: Vec<Interval>,
    /// At `i * n + j`, whether task `i` precedes task `j`. That index tags what the pair prunes.
    before: Vec<Bool>,
}

impl Orders {
    pub fn new(model: &mut Model, tasks: Vec<Interval>) -> Self {
        let n = tasks.len();
        let mut before = vec![Bool::FALSE; n * n];
        for i in 0..n {
            for j in i + 1..n {
                let order = Bool::from_var(model.helper(0..=1));
                (before[i * n + j], before[j * n + i]) = (order, !order);
            }
        }
        Self { tasks, before }
    }

    /// Propagates "if `i` is before `j`, it ends by the time `j` starts".
    #[inline]
    fn link(&self, i: usize, j: usize, d: &mut Domains) -> Outcome {
        let pair = i * self.tasks.len() + j;
        let before = self.before[pair].var();
        if d.max(before) == 0 {
            return Ok(());
        }
        d.tag(pair as u32);
        if d.min(before) == 1 {
            self.tasks[i].precede(self.tasks[j], d)
        } else if self.tasks[i].can_precede(self.tasks[j], d) {
            Ok(())
        } else {
            d.fix(before, 0)
        }
    }
}

impl Propagator for Orders {
    /// Advice is numbered by rising tasks, then falling tasks, then pairs.
    fn scope(&self, scope: &mut Scope) {
        let n = self.tasks.len();
        for (i, task) in self.tasks.iter().enumerate() {
            scope.advise(task.start, On::Min, i);
            scope.advise(task.size, On::Min, i);
            scope.advise(task.start, On::Max, n + i);
            for pair in i * n + i + 1..(i + 1) * n {
                scope.advise(self.before[pair].var(), On::Fixed, 2 * n + pair);
            }
        }
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        (0..self.tasks.len()).try_for_each(|i| self.advise(i, d))
    }

    fn advise(&self, index: usize, d: &mut Domains) -> Outcome {
        let n = self.tasks.len();
        if index < n {
            (0..n).try_for_each(|j| self.link(index, j, d))
        } else if index < 2 * n {
            (0..n).try_for_each(|i| self.link(i, index - n, d))
        } else {
            let (i, j) = (index / n - 2, index % n);
            self.link(i, j, d)?;
            self.link(j, i, d)
        }
    }

    fn explain(&self, past: &Domains, reason: &mut Reason) {
        let (pair, n) = (past.current_tag() as usize, self.tasks.len());
        reason.push(self.before[pair]);
        self.tasks[pair / n].explain_cannot_precede(self.tasks[pair % n], past, reason);
    }
}

//! The general engine's next decision.

use super::search::{CUBE, Engine};
use super::worker::{Goal, Task};
use crate::engine::{Brancher, Node};
use crate::store::{Cause, Conflict, Lit, NONE, Op, Outcome};
use crate::tuning::TRUSTED_RESTARTS;
use crate::values::Atom;

impl Engine {
    /// `None` at a solution. A conflict means that the assumptions cannot hold.
    #[inline]
    pub fn decision(&mut self, task: &Task) -> Result<Option<Lit>, Conflict> {
        if self.learner.is_none() {
            return Ok(self.ask_branchers(task, true));
        }
        if let Some(assumption) = self.next_assumption(task)? {
            return Ok(Some(assumption));
        }
        let domains = &self.space.domains;
        let is_open = |lit: &Lit| !domains.holds(*lit) && !domains.fails(*lit);
        let mut lit = self.follow_up.take().filter(is_open);
        if let (Some(ceiling), Some(learner)) = (task.ceiling, &self.learner)
            && self.decisions.is_empty()
            && !task.options.follow_branchers
        {
            lit = learner
                .objective_step
                .decision(ceiling.var(), domains)
                .map(|atom| domains.lit(atom));
        }
        if let (None, Some(guide), false) = (lit, &mut self.guide, task.options.follow_branchers) {
            lit = guide
                .decide(domains, self.restarts)
                .map(|atom| domains.lit(atom));
        }
        if lit.is_none() && self.follows_branchers(task) {
            lit = self.ask_branchers(task, false);
        }
        if let (None, Some(learner)) = (lit, &mut self.learner) {
            let (guide, best) = (self.guide.as_ref(), task.best.as_deref());
            let aim = |var| {
                let guided = guide.and_then(|guide| guide.target(var));
                guided.or_else(|| best?.get(var).copied())
            };
            lit = learner.activity.choose(&mut self.space.domains, aim);
        }
        Ok(lit.map(|lit| self.single_event(lit)))
    }

    /// A level needs one decision event, and fixing a large variable would move two bounds.
    fn single_event(&mut self, lit: Lit) -> Lit {
        if lit.op() != Op::Eq {
            return lit;
        }
        let [at_least, at_most] = lit.as_bounds();
        if self.space.domains.holds(at_least) {
            return at_most;
        }
        self.follow_up = Some(at_most);
        at_least
    }

    /// Learning takes turns between the model's branchers and its own, from restart to restart.
    fn follows_branchers(&self, task: &Task) -> bool {
        let period = if self.trusts_branchers && !task.options.pinned {
            TRUSTED_RESTARTS
        } else {
            2
        };
        task.options.follow_branchers || !(self.restarts + self.id as u64).is_multiple_of(period)
    }

    #[inline]
    fn ask_branchers(&mut self, task: &Task, fall_back: bool) -> Option<Lit> {
        let program = &*self.space.program;
        let (domains, experience) = (&mut self.space.domains, &mut self.experience);
        let mut node = Node {
            domains,
            experience,
            degrees: &self.space.network.degrees,
            cursor: 0,
        };
        // Plain search must fix the answer first, or it could find one answer twice.
        let answer = program
            .projection
            .as_ref()
            .filter(|_| fall_back && task.goal == Goal::All);
        let mut deferred = None;
        for brancher in &program.branchers {
            let atom = brancher.choose(&mut node);
            let atom = atom.filter(|&atom| program.declared.check(atom.var(), "").is_ok());
            if let Some(atom) = atom.filter(|&atom| node.truth(atom).is_none()) {
                if answer.is_none_or(|answer| answer[atom.var().index()]) {
                    return Some(node.lit(atom));
                }
                deferred = deferred.or(Some(atom));
            }
            node.cursor += 1;
        }
        if !fall_back {
            return None;
        }
        let atom = program.fallback[0]
            .choose(&mut node)
            .or(deferred)
            .or_else(|| {
                node.cursor += 1;
                program.fallback[1].choose(&mut node)
            });
        atom.map(|atom| node.lit(atom))
    }

    /// Adds a failure to the weights of the variables in it.
    #[inline]
    pub fn weigh_failure(&mut self) {
        let (domains, network) = (&self.space.domains, &self.space.network);
        let mut weigh = |var: usize| {
            self.experience.weights[var] = self.experience.weights[var].saturating_add(1);
        };
        match domains.cause {
            Cause::Fixed(var) => {
                weigh(var as usize);
                domains.refused.into_iter().for_each(|lit| weigh(lit.var()));
            }
            Cause::Clause(clause) => {
                self.space
                    .clauses
                    .lits(clause)
                    .iter()
                    .for_each(|lit| weigh(lit.var()));
            }
            Cause::Lazy { .. } | Cause::Eager { .. } if domains.running != NONE => {
                let scope = &network.scopes.vars[domains.running as usize];
                scope.iter().for_each(|&var| weigh(var as usize));
            }
            _ => {}
        }
    }

    /// From a solution, goes to a node that fixes the same answer by decisions on answer
    /// variables alone, so that refuting them rules out this answer and no other.
    pub fn rise_to_answer(&mut self) -> Outcome {
        let program = self.space.program.clone();
        let Some(is_answer) = &program.projection else {
            return Ok(());
        };
        let is_other = |&at: &usize| !is_answer[self.path[at].step.lit.var()];
        let Some(first) = self.decisions.iter().position(is_other) else {
            return Ok(());
        };
        let domains = &self.space.domains;
        let value = |&x| domains.lit(Atom::eq(x, domains.min(x)));
        let answer: Vec<_> = match self.learner {
            Some(_) => program.answer().iter().map(value).collect(),
            None => Vec::new(),
        };
        self.backtrack(CUBE + first as u32);
        self.floor = self.floor.min(CUBE + first as u32);
        for lit in answer.into_iter().flat_map(Lit::single_events) {
            if !self.space.domains.holds(lit) {
                self.descend_past_solution(lit)?;
            }
        }
        Ok(())
    }
}

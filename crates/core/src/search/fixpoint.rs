//! Propagation to a fixpoint: the loop that both searches share.

use std::sync::Arc;

use super::clauses::Clauses;
use super::program::Program;
use crate::store::{Cause, Conflict, Domains, NONE, Outcome, bits_of, wake};

/// The store, with everything that narrows it.
pub(super) struct Space {
    pub program: Arc<Program>,
    pub domains: Domains,
    pub clauses: Clauses,
    pub propagations: u64,
    /// How many events one fixpoint may leave before they are condensed.
    pub condense_after: usize,
}

impl Space {
    pub fn new(program: Arc<Program>) -> Self {
        let declared = &program.declared.domains;
        let domains = Domains::new(declared, program.network.scopes.clone());
        let clauses = Clauses::new(declared.len());
        Self {
            program,
            domains,
            clauses,
            propagations: 0,
            condense_after: 1 << 20,
        }
    }

    /// Posts the model's clauses and runs every propagator. Called once, on an untouched store.
    pub fn open(&mut self) -> Outcome {
        let Self {
            program,
            domains,
            clauses,
            ..
        } = self;
        if program.impossible {
            return Err(Conflict);
        }
        let (mut lits, mut units) = (Vec::new(), Vec::new());
        for clause in program.clauses.iter() {
            lits.clear();
            lits.extend(clause.iter().map(|&atom| domains.lit(atom)));
            domains.spend(4 * lits.len())?;
            match (Clauses::simplify(&mut lits, domains), &lits[..]) {
                (false, _) => {}
                (true, []) => return Err(Conflict),
                (true, &[unit]) => units.push(unit),
                (true, _) => _ = clauses.add(&lits, None, domains),
            }
        }
        domains.cause = Cause::Axiom;
        units
            .into_iter()
            .try_for_each(|unit| domains.assert(unit))?;
        (0..program.network.entries.len() as u32).for_each(|id| domains.queue.push(id));
        self.propagate()
    }

    /// After a conflict, `domains.cause` and `domains.refused` describe it, unless
    /// `domains.meter.stop` says that it was a limit.
    pub fn propagate(&mut self) -> Outcome {
        let outcome = self.fixpoint();
        if outcome.is_err() {
            self.domains.queue.clear();
        }
        outcome
    }

    fn fixpoint(&mut self) -> Outcome {
        let start = self.domains.trail.len();
        let mut condense_at = start + self.condense_after;
        loop {
            while self.domains.head < self.domains.trail.len() {
                self.next_event()?;
            }
            if self.domains.head >= condense_at {
                self.domains.condense(start);
                condense_at = 2 * self.domains.trail.len() - start + self.condense_after;
            }
            let Some(id) = self.domains.queue.pop() else {
                return Ok(());
            };
            self.run(id)?;
        }
    }

    #[inline]
    fn run(&mut self, id: u32) -> Outcome {
        let entry = &self.program.network.entries[id as usize];
        let idempotent = entry.idempotent;
        let mut outcome = Ok(());
        if !self.domains.queue.is_retired(id) {
            self.propagations += 1;
            self.domains.enter(id);
            outcome = entry.propagator.propagate(&mut self.domains);
            outcome = outcome.and(self.domains.spend(entry.work as usize));
        }
        // While it still counts as queued, its own events cannot wake it.
        let own_events = if idempotent {
            self.domains.trail.len()
        } else {
            0
        };
        while outcome.is_ok() && self.domains.head < own_events {
            outcome = self.next_event();
        }
        self.domains.queue.release(id);
        outcome
    }

    #[inline]
    fn next_event(&mut self) -> Outcome {
        let Self {
            program,
            domains,
            clauses,
            propagations,
            ..
        } = self;
        let event = domains.trail[domains.head];
        domains.head += 1;
        if clauses.is_watched(event.var) {
            clauses.propagate(&event, domains)?;
        }
        let network = &program.network;
        let mut work = 5;
        for kind in bits_of((event.flags & network.awaited[event.var as usize]).into()) {
            let subscribers = &network.subscribers[wake::KINDS * event.var as usize + kind];
            work += subscribers.len();
            for subscriber in subscribers {
                let id = subscriber.propagator;
                if subscriber.index == NONE {
                    domains.queue.push(id);
                } else if !domains.queue.is_retired(id) {
                    *propagations += 1;
                    work += 3;
                    domains.enter(id);
                    let entry = &network.entries[id as usize];
                    entry
                        .propagator
                        .advise(subscriber.index as usize, domains)?;
                }
            }
        }
        domains.spend(work)
    }
}

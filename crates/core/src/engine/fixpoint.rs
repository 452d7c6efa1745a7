//! Propagation to a fixpoint: the loop that both searches share.

use std::sync::Arc;

use super::clauses::Clauses;
use super::network::Network;
use super::program::Program;
use crate::store::Lit;
use crate::store::{Cause, Conflict, Domains, Event, Outcome};
use crate::tuning::CONDENSE_AFTER;

/// More events than any trail has.
pub(super) const NEVER: usize = usize::MAX / 4;

/// The store, with everything that narrows it.
pub(crate) struct Space {
    pub program: Arc<Program>,
    pub network: Arc<Network>,
    pub domains: Domains,
    pub clauses: Clauses,
    pub propagations: u64,
    /// How many events one fixpoint may leave before they are condensed, and how long the trail
    /// of plain search may be before its holes are packed.
    pub condense_after: usize,
    /// How many it may leave before it is searched for a cycle, and the cycles that were found.
    pub cycles_after: usize,
    pub cycles: usize,
    /// After how many moves a bound with how far to go ends a fixpoint, and whether one ever has.
    pub endless: Option<(usize, u64)>,
    pub is_unfinished: bool,
}

impl Space {
    pub fn new(program: Arc<Program>) -> Self {
        let network = program.network().clone();
        Self::with_network(program, network)
    }

    pub fn with_network(program: Arc<Program>, network: Arc<Network>) -> Self {
        let declared = &program.declared.domains;
        let domains = Domains::new(declared, network.scopes.clone());
        let clauses = Clauses::new(declared.len());
        Self {
            program,
            network,
            domains,
            clauses,
            propagations: 0,
            condense_after: CONDENSE_AFTER,
            cycles_after: NEVER,
            cycles: 0,
            endless: None,
            is_unfinished: false,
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
        self.run_all()
    }

    /// Runs every propagator.
    pub fn run_all(&mut self) -> Outcome {
        (0..self.network.entries.len() as u32).for_each(|id| self.domains.queue.push(id));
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

    /// Opens a level in which the literals hold. The caller must backtrack.
    pub fn suppose(&mut self, lits: impl IntoIterator<Item = Lit>) -> Outcome {
        self.domains.push_level();
        self.domains.cause = Cause::Decision;
        let outcome = lits
            .into_iter()
            .try_for_each(|lit| self.domains.assert(lit));
        outcome.inspect_err(|_| self.domains.queue.clear())?;
        self.propagate()
    }

    fn fixpoint(&mut self) -> Outcome {
        let start = self.domains.trail.len();
        let (mut condense_at, mut cycles_at) =
            (start + self.condense_after, start + self.cycles_after);
        loop {
            // Advisors can go round a cycle by themselves.
            while self.domains.head < self.domains.trail.len().min(cycles_at) {
                self.next_event()?;
            }
            if self.domains.head >= cycles_at {
                let is_closed = self.close_cycle(start)?;
                while !is_closed
                    && self.domains.head
                        < self.domains.trail.len().min(cycles_at + self.cycles_after)
                {
                    self.next_event()?;
                }
                let events = self.domains.trail.len();
                if !is_closed && self.domains.head == events && self.is_endless(start) {
                    self.is_unfinished = true;
                    self.domains.queue.clear();
                    return Ok(());
                }
                cycles_at = events + self.cycles_after + if is_closed { 0 } else { events - start };
                continue;
            }
            if self.domains.head >= condense_at {
                self.domains.condense(start);
                condense_at = 2 * self.domains.trail.len() - start + self.condense_after;
                cycles_at = self.domains.trail.len() + self.cycles_after;
            }
            let domains = &mut self.domains;
            let Some(id) = domains.queue.pop() else {
                return Ok(());
            };
            let entry = &self.network.entries[id as usize];
            self.propagations += 1;
            domains.enter(id);
            entry.propagator.propagate(domains)?;
            if entry.idempotent {
                domains.queue.cancel(id);
            }
            domains.spend(entry.work as usize)?;
        }
    }

    /// Shows an event to the clauses and the advisors. Propagators were woken by the write.
    #[inline(always)]
    fn next_event(&mut self) -> Outcome {
        let Self {
            network,
            domains,
            clauses,
            propagations,
            ..
        } = self;
        let position = domains.head;
        let Event { var, flags, .. } = domains.trail[position];
        domains.head += 1;
        if clauses.is_watched(var) {
            clauses.propagate(position, domains)?;
        }
        if flags & network.advised[var as usize] == 0 {
            return Ok(());
        }
        let advisors = &network.advisors[var as usize];
        for advisor in advisors {
            if advisor.wants(flags, position, domains)
                && !domains.queue.is_retired(advisor.propagator)
            {
                *propagations += 1;
                domains.enter(advisor.propagator);
                let entry = &network.entries[advisor.propagator as usize];
                entry.propagator.advise(advisor.index as usize, domains)?;
            }
        }
        domains.spend(4 * advisors.len())
    }
}

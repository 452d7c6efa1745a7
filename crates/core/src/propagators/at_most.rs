//! `condition →` at most `limit` of some atoms hold: the fast form of a sum of Booleans.
//!
//! Domain strength where the atoms are on different variables. An atom that becomes true costs one
//! decrement, and the atoms are read only when the limit may have been reached.

use std::hash::Hasher;

use super::condition::{Condition, becoming_true, fingerprint_atom};
use crate::propagators::{Cost, Propagator, Scope};
use crate::store::{Conflict, Domains, Outcome, Reason};
use crate::values::Atom;

pub(crate) struct AtMost {
    condition: Condition,
    atoms: Vec<Atom>,
    limit: usize,
}

/// How many more atoms may become true before a run is needed. Counting one twice is harmless.
const ROOM: usize = 0;

impl AtMost {
    pub(crate) fn new(condition: Atom, atoms: Vec<Atom>, limit: usize) -> Self {
        Self {
            condition: Condition::new(condition),
            atoms,
            limit,
        }
    }

    fn cite(&self, d: &Domains, count: usize, reason: &mut Reason) {
        let holding = self
            .atoms
            .iter()
            .filter(|&&atom| d.truth(atom) == Some(true));
        holding.take(count).for_each(|&atom| reason.push(atom));
    }

    fn exceeded(&self, d: &mut Domains) -> Outcome {
        let binding = self.condition.truth(d) == Some(true);
        d.because(|d, reason| {
            self.cite(d, self.limit + 1, reason);
            if binding {
                self.condition.explain(reason);
            }
        });
        if binding {
            Err(Conflict)
        } else {
            self.condition.refute(d)
        }
    }

    fn forbid_the_rest(&self, d: &mut Domains) -> Outcome {
        d.because(|d, reason| {
            self.cite(d, self.limit, reason);
            self.condition.explain(reason);
        });
        // Counted again, since forbidding one atom can satisfy another on the same variable.
        let mut holding = 0;
        for &atom in &self.atoms {
            match d.truth(atom) {
                None => d.enforce(!atom)?,
                Some(truth) => holding += usize::from(truth),
            }
        }
        if holding > self.limit {
            return self.exceeded(d);
        }
        d.retire();
        Ok(())
    }
}

impl Propagator for AtMost {
    fn scope(&self, scope: &mut Scope) {
        for (position, &atom) in self.atoms.iter().enumerate() {
            scope.advise(atom.var(), becoming_true(atom), position);
        }
        scope.awaited.clone_from(&self.atoms);
        self.condition.watch(scope);
        scope.state([0]);
        scope.cost(Cost::Cheap);
        scope.idempotent();
    }

    fn advise(&self, position: usize, d: &mut Domains) -> Outcome {
        if d.truth(self.atoms[position]) == Some(true) {
            match d.load(ROOM) {
                0 => d.schedule(),
                room => d.store(ROOM, room - 1),
            }
        }
        Ok(())
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        let truth = self.condition.truth(d);
        if truth == Some(false) {
            d.retire();
            return Ok(());
        }
        let (mut holding, mut open) = (0, 0);
        for &atom in &self.atoms {
            let truth = d.truth(atom);
            holding += usize::from(truth == Some(true));
            open += usize::from(truth.is_none());
        }
        let binding = truth.is_some();
        match self.limit.checked_sub(holding) {
            None => return self.exceeded(d),
            Some(left) if open <= left => d.retire(),
            Some(0) if binding => return self.forbid_the_rest(d),
            Some(left) => d.store(ROOM, left as u64 - u64::from(binding)),
        }
        Ok(())
    }

    fn name(&self) -> &str {
        "at most"
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        self.atoms
            .iter()
            .for_each(|&atom| fingerprint_atom(atom, hasher));
        hasher.write_i64(self.limit as i64);
        self.condition.fingerprint(hasher);
    }
}

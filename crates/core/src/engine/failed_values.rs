//! Probing at the root: a value that fails as soon as it is tried is removed for good.
//!
//! It runs between the restarts of learning, under the givens, and goes round the variables. It may
//! take a small share of the work, and earns more with each value that it removes. A value that
//! followed from a probe which did not fail is passed over in that round.

use super::fixpoint::Space;
use crate::store::{Cause, Change, Conflict, Lit, Op, Outcome, ROOT, bits_of, wake};
use crate::tuning::{PROBED_VALUES, PROBING_REWARD, PROBING_SHARE};

#[derive(Default)]
pub(crate) struct FailedValues {
    next: usize,
    /// The work that it may still do, and the meter's reading when that was last reckoned.
    credit: i64,
    reckoned: u64,
    /// The variables tried since the root last changed, which it had then this many events.
    barren: (usize, usize),
    /// For each small variable, the values that probes have given it since its own last turn.
    implied: Vec<u64>,
}

impl FailedValues {
    pub fn new(now: u64) -> Self {
        Self {
            reckoned: now,
            ..Self::default()
        }
    }

    /// Counts the values that it `removed`. The space is at a fixpoint of level 1.
    pub(super) fn probe(&mut self, space: &mut Space, removed: &mut usize) -> Outcome {
        let (now, vars) = (space.domains.meter.work, space.domains.var_count());
        self.credit += ((now - self.reckoned) / PROBING_SHARE) as i64;
        self.implied.resize(vars, 0);
        if self.barren.1 != space.domains.trail.len() {
            self.barren = (0, space.domains.trail.len());
        }
        // In the first round after a change, a value may be passed over that would now fail.
        while self.credit > 0 && self.barren.0 < 2 * vars {
            self.next = (self.next + 1) % vars;
            let (before, known) = (space.domains.meter.work, *removed);
            remove_failing(space, self.next, &mut self.implied, removed)?;
            let failed = *removed - known;
            let work = (1 + space.domains.meter.work - before) as i64;
            self.credit += if failed > 0 {
                PROBING_REWARD * work
            } else {
                -work
            };
            self.barren = (
                if failed > 0 { 0 } else { self.barren.0 + 1 },
                space.domains.trail.len(),
            );
        }
        self.reckoned = space.domains.meter.work;
        Ok(())
    }
}

fn remove_failing(
    space: &mut Space,
    var: usize,
    implied: &mut [u64],
    removed: &mut usize,
) -> Outcome {
    let values = space.domains.bits(var);
    if !space.domains.is_small(var) || !(2..=PROBED_VALUES).contains(&values.count_ones()) {
        return Ok(());
    }
    for lit in bits_of(values & !implied[var]).map(|bit| Lit::new(var, Op::In, 1 << bit)) {
        if space.domains.holds(lit) || space.domains.fails(lit) {
            continue;
        }
        // Nothing is learned from a probe, so it needs no reasons.
        space.domains.learning = false;
        let events = space.domains.trail.len();
        let outcome = space.suppose([lit]);
        if outcome.is_ok() {
            let fixings = space.domains.trail[events..]
                .iter()
                .filter(|event| event.change == Change::Bits && event.flags & wake::FIXED != 0);
            fixings.for_each(|event| implied[event.var as usize] |= event.old & event.new);
        }
        space.domains.backtrack(ROOT);
        space.domains.learning = true;
        if space.domains.meter.stop.is_some() {
            return Err(Conflict);
        } else if outcome.is_err() {
            space.domains.cause = Cause::Axiom;
            space.domains.assert(!lit)?;
            *removed += 1;
            space.propagate()?;
        }
    }
    implied[var] = 0;
    Ok(())
}

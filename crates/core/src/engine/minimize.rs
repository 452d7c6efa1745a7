//! Making a learned clause short: facts that the others imply are left out.
//!
//! This is recursive minimisation (Sörensson and Biere, 2009). To see through a lazy cause, it
//! takes the propagator's scope back to the time of the write, unless that is much work. A fact
//! only counts as implied by facts on earlier events, so that no two can vouch for each other.

use super::analysis::{Analysis, ESSENTIAL, Finding, MARKED, REDUNDANT};
use super::fixpoint::Space;
use crate::store::{Cause, Change, Lit, Op, ROOT};
use crate::tuning::{MINIMISATION_DEPTH, MINIMISED_EVENTS, MINIMISED_SCOPE};

impl Analysis {
    /// Writes the clause for the marked events, the latest of which ends the trail.
    pub fn minimized_clause(&mut self, space: &mut Space, clause: &mut Vec<Lit>) -> Finding {
        let marked = self.flagged.len();
        self.level_stamps.resize(
            self.level_stamps
                .len()
                .max(space.domains.level() as usize + 1),
            0,
        );
        self.stamp += 1;
        for &position in &self.flagged {
            self.level_stamps[space.domains.trail[position as usize].level as usize] = self.stamp;
        }
        let top = space.domains.trail.len() as u32 - 1;
        clause.clear();
        for index in 0..marked {
            let position = self.flagged[index];
            let lit = self.literal(&space.domains.trail[position as usize]);
            let lit = Lit {
                link: position,
                ..lit
            };
            clause.extend(if position == top {
                Some(lit)
            } else {
                self.trim(lit, space)
            });
        }
        space.domains.meter.work += 12 * self.flagged.len() as u64;

        // Each literal's link is the position of its event, until the clause is stored.
        merge_bounds(clause);
        for watch in 0..clause.len().min(2) {
            let latest = (watch..clause.len()).max_by_key(|&index| clause[index].link);
            clause.swap(watch, latest.unwrap_or(watch));
        }
        self.stamp += 1;
        let level_of = |lit: &Lit| space.domains.trail[lit.link as usize].level;
        let is_new = |level: &u32| {
            std::mem::replace(&mut self.level_stamps[*level as usize], self.stamp) != self.stamp
        };
        let glue = clause.iter().map(level_of).filter(is_new).count() as u32;
        Finding::Clause {
            level: clause.get(1).map_or(ROOT, level_of),
            glue,
        }
    }

    /// What is left of a literal without the values whose loss the rest of the clause implies.
    fn trim(&mut self, mut lit: Lit, space: &mut Space) -> Option<Lit> {
        while self.is_redundant(lit.link, space, 0) {
            if !lit.is_mask() {
                return None;
            }
            lit.data &= !space.domains.trail[lit.link as usize].old;
            lit.link = space.domains.origin(!lit)?;
        }
        Some(lit)
    }

    /// Whether the marked facts imply all that the event at `position` did.
    fn is_redundant(&mut self, position: u32, space: &mut Space, depth: u32) -> bool {
        let flags = self.flags[position as usize];
        if flags & (REDUNDANT | ESSENTIAL) != 0 {
            return flags & REDUNDANT != 0;
        }
        let event = space.domains.trail[position as usize];
        if depth > MINIMISATION_DEPTH || self.level_stamps[event.level as usize] != self.stamp {
            return false;
        }
        let first = self.facts.len();
        let redundant = event.cause != Cause::Condensed
            && (space.stated_reason(event.cause, &mut self.facts)
                || (self.is_thorough && self.lazy_reason(position, space)))
            && (first..self.facts.len())
                .all(|index| self.is_implied(self.facts[index], position, space, depth));
        self.facts.truncate(first);
        if flags == 0 {
            self.flagged.push(position);
        }
        self.flags[position as usize] |= if redundant { REDUNDANT } else { ESSENTIAL };
        redundant
    }

    /// Adds the facts behind the event at `position`, if a propagator with a small scope made it.
    fn lazy_reason(&mut self, position: u32, space: &mut Space) -> bool {
        let event = space.domains.trail[position as usize];
        let Cause::Lazy { propagator, .. } = event.cause else {
            return false;
        };
        if space.network.scopes.vars[propagator as usize].len() > MINIMISED_SCOPE {
            return false;
        }
        let removed = match event.change {
            Change::Bits => Lit::new(event.var as usize, Op::In, event.old & !event.new),
            _ => !event.lit(),
        };
        let most = if self.check { 3 } else { MINIMISED_EVENTS };
        let is_rewound = (space.domains).rewind_scope(propagator, position, most, &mut self.undone);
        space.domains.meter.work += 2 * self.undone.len() as u64;
        if is_rewound {
            space.explain_event(&event, removed, &mut self.facts);
        }
        space.domains.replay(&mut self.undone);
        is_rewound
    }

    /// Whether the marked facts imply `fact`, which held before the event at `before`.
    #[inline]
    fn is_implied(&mut self, mut fact: Lit, before: u32, space: &mut Space, depth: u32) -> bool {
        if fact.is_mask() {
            fact.data |= self.needs[2 * fact.var()].data;
            while let Some(position) = space.domains.origin(fact) {
                if !self.is_redundant(position, space, depth + 1) {
                    return false;
                }
                // A lazy reason only speaks of the values that were there to remove.
                let event = &space.domains.trail[position as usize];
                let is_lazy = matches!(event.cause, Cause::Lazy { .. });
                fact.data |= !event.new & if is_lazy { event.old } else { u64::MAX };
            }
            return true;
        }
        let domains = &space.domains;
        let Some(position) = domains.origin(fact) else {
            return true;
        };
        let event = &domains.trail[position as usize];
        let need = self.needs[event.side()];
        let is_marked = match (event.change, fact.op()) {
            (Change::Hole, _) => self.flags[position as usize] & MARKED != 0,
            (_, Op::Ne) => false,
            _ => need.at < before && need.data as i64 >= fact.value(),
        };
        is_marked || self.is_redundant(position, space, depth + 1)
    }
}

/// Turns `x < v ∨ x > v` into `x ≠ v`, which can also punch a hole.
fn merge_bounds(clause: &mut Vec<Lit>) {
    if clause.iter().all(|lit| lit.is_mask()) {
        return;
    }
    clause.sort_unstable_by_key(|lit| lit.head);
    clause.dedup_by(|below, above| {
        let merge = (above.op(), below.op()) == (Op::Min, Op::Max)
            && above.var() == below.var()
            && above.value() - 1 == 1 - below.value();
        if merge {
            let link = above.link.max(below.link);
            *above = Lit {
                link,
                ..Lit::new(above.var(), Op::Ne, (above.value() - 1) as u64)
            };
        }
        merge
    });
}

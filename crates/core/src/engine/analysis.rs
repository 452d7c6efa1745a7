//! Conflict analysis: from the facts of a conflict to a nogood with one fact at its top level.
//!
//! The trail is undone as it is read, so that a propagator is asked for its reason in the very
//! domains that it saw. The nogood holds one fact for each small variable, one for each bound of a
//! large one, and one for each hole. Each fact marks the latest event that it rests on.

use super::activity::Activity;
use super::fixpoint::Space;
use crate::store::{Cause, Change, Domains, Event, Lit, NONE, Op, ROOT, Reason};
use crate::tuning::PRECIOUS_GLUE;

/// What the nogood needs of a small variable, or of one bound of a large one.
#[derive(Clone, Copy)]
pub(super) struct Need {
    /// The values that must be gone, or the bound that must be reached.
    pub data: u64,
    /// The event that is marked for it, or `NONE` if nothing is needed.
    pub at: u32,
}

const NO_NEED: Need = Need { data: 0, at: NONE };

/// Bits of `Analysis::flags`.
pub(super) const MARKED: u8 = 1;
pub(super) const REDUNDANT: u8 = 2;
pub(super) const ESSENTIAL: u8 = 4;

#[derive(Default)]
pub(super) struct Analysis {
    /// By side: see `Event::side`.
    pub needs: Vec<Need>,
    /// By position on the trail.
    pub flags: Vec<u8>,
    /// The positions whose flags may be set.
    pub flagged: Vec<u32>,
    /// Where the top level begins, and how many events in it are marked.
    top: u32,
    open: usize,
    pub facts: Vec<Lit>,
    /// By level: the conflict in which it was last seen.
    pub level_stamps: Vec<u64>,
    pub stamp: u64,
    /// Under stress: whether to check that each fact holds, and to cut rewinding short often.
    pub check: bool,
    /// Whether to minimise through lazy causes and to update glue, which a pinned search does not.
    pub is_thorough: bool,
    /// The events that minimisation has taken back for a moment.
    pub undone: Vec<u32>,
}

pub(super) enum Finding {
    /// The clause is ready: its first literal is asserted at `level`.
    Clause { level: u32, glue: u32 },
    /// The conflict needs nothing above this level, which is at most the floor.
    Below(u32),
}

impl Analysis {
    fn begin(&mut self, domains: &Domains) {
        self.needs.resize(2 * domains.var_count(), NO_NEED);
        if self.flags.len() < domains.trail.len() {
            self.flags.resize(domains.trail.len(), 0);
        }
        (self.top, self.open) = (NONE, 0);
        self.facts.clear();
    }

    fn finish(&mut self, domains: &Domains) {
        for position in self.flagged.drain(..) {
            if std::mem::take(&mut self.flags[position as usize]) & MARKED != 0 {
                self.needs[domains.trail[position as usize].side()] = NO_NEED;
            }
        }
    }

    #[inline]
    fn mark(&mut self, position: u32) {
        self.flags[position as usize] = MARKED;
        self.flagged.push(position);
        self.open += usize::from(position >= self.top);
    }

    /// Makes `position` the event of a need, unless it has a later one.
    #[inline]
    fn move_mark(&mut self, side: usize, position: u32) {
        let old = self.needs[side].at;
        if old == NONE || old < position {
            if old != NONE {
                self.flags[old as usize] = 0;
                self.open -= usize::from(old >= self.top);
            }
            self.needs[side].at = position;
            self.mark(position);
        }
    }

    /// Adds a fact to the nogood. Returns whether it was news.
    #[inline]
    fn require(&mut self, mut fact: Lit, domains: &Domains) -> bool {
        let var = fact.var();
        if fact.is_mask() {
            fact.data |= self.needs[2 * var].data;
            let Some(position) = domains.origin(fact) else {
                return false;
            };
            self.needs[2 * var].data |= !fact.data;
            self.move_mark(2 * var, position);
            return true;
        }
        let Some(position) = domains.origin(fact) else {
            return false;
        };
        let event = &domains.trail[position as usize];
        let bound = match (event.change, fact.op()) {
            (Change::Hole, _) => {
                let is_new = self.flags[position as usize] == 0;
                if is_new {
                    self.mark(position);
                }
                return is_new;
            }
            (Change::Min, Op::Ne) => fact.value() + 1,
            (_, Op::Ne) => 1 - fact.value(),
            _ => fact.value(),
        };
        let need = &mut self.needs[event.side()];
        let is_new = need.at == NONE || (need.data as i64) < bound;
        if is_new {
            need.data = bound as u64;
            self.move_mark(event.side(), position);
        }
        is_new
    }

    fn require_facts(&mut self, domains: &mut Domains, activity: &mut Activity) {
        domains.meter.work += 3 * self.facts.len() as u64;
        for index in 0..self.facts.len() {
            let fact = self.facts[index];
            assert!(
                !self.check || domains.holds(fact),
                "a reason has a fact that does not hold"
            );
            if self.require(fact, domains) {
                activity.bump(fact);
            }
        }
        self.facts.clear();
    }

    /// The values that a marked event must rule out: the literal that it adds to the clause.
    #[inline]
    pub fn literal(&self, event: &Event) -> Lit {
        let need = self.needs[event.side()].data;
        match event.change {
            Change::Bits => Lit::new(event.var as usize, Op::In, need),
            Change::Hole => !event.lit(),
            Change::Min | Change::Max => !Lit::bound(event.side(), need as i64),
        }
    }

    /// Undoes the trail down to its latest marked event.
    #[inline]
    fn rewind(&self, domains: &mut Domains, activity: &mut Activity) -> Event {
        loop {
            let position = domains.trail.len() - 1;
            if self.flags[position] == MARKED {
                return domains.trail[position];
            }
            activity.undoing(&domains.trail[position], domains);
            domains.undo();
        }
    }

    /// Replaces the latest event, which is marked, by its reason.
    fn resolve(&mut self, event: &Event, space: &mut Space, activity: &mut Activity) {
        let within = self.literal(event);
        activity.undoing(event, &space.domains);
        space.domains.undo();
        self.flags[space.domains.trail.len()] = 0;
        self.open -= 1;
        if event.change != Change::Hole {
            self.needs[event.side()] = NO_NEED;
        }
        if let Cause::Clause(clause) = event.cause {
            space.clauses.bump(clause);
            if self.is_thorough {
                self.update_glue(clause, space);
            }
        }
        let kept = space.explain_event(event, within, &mut self.facts);
        if within.is_mask() {
            assert!(
                !self.check || within.data & event.old & kept == 0,
                "a reason misses its mark"
            );
            let earlier = within.data & kept & !event.old;
            self.require(Lit::new(within.var(), Op::In, !earlier), &space.domains);
        }
        self.require_facts(&mut space.domains, activity);
    }

    /// A clause whose literals now span fewer levels than when it was learned is worth more.
    fn update_glue(&mut self, clause: u32, space: &mut Space) {
        if space.clauses.glue(clause) <= PRECIOUS_GLUE {
            return;
        }
        let domains = &space.domains;
        self.level_stamps
            .resize(self.level_stamps.len().max(domains.level() as usize + 1), 0);
        self.stamp += 1;
        let mut glue = 0;
        for &lit in space.clauses.lits(clause) {
            if lit.op() != Op::Ne
                && domains.fails(lit)
                && let Some(at) = domains.origin(!lit)
            {
                let level = domains.trail[at as usize].level as usize;
                glue += u32::from(
                    std::mem::replace(&mut self.level_stamps[level], self.stamp) != self.stamp,
                );
            }
        }
        space.clauses.lower_glue(clause, glue);
    }

    fn marked(&self) -> impl Iterator<Item = u32> {
        self.flagged
            .iter()
            .copied()
            .filter(|&at| self.flags[at as usize] & MARKED != 0)
    }

    /// Drops stale and repeated positions.
    fn tidy(&mut self) {
        let flags = &mut self.flags;
        self.flagged
            .retain(|&at| std::mem::take(&mut flags[at as usize]) != 0);
        self.flagged
            .iter()
            .for_each(|&at| flags[at as usize] = MARKED);
    }

    /// Analyses the conflict in `space`, never resolving at or below the level `floor`.
    /// The caller must then backtrack to the level that is returned, or further.
    pub fn analyze(
        &mut self,
        space: &mut Space,
        activity: &mut Activity,
        floor: u32,
        clause: &mut Vec<Lit>,
    ) -> Finding {
        self.begin(&space.domains);
        if let Cause::Clause(clause) = space.domains.cause {
            space.clauses.bump(clause);
        }
        space.explain_conflict(&mut self.facts);
        self.require_facts(&mut space.domains, activity);
        loop {
            if self.open == 0 {
                self.tidy();
                let trail = &space.domains.trail;
                let level = self
                    .marked()
                    .max()
                    .map_or(ROOT, |at| trail[at as usize].level);
                if level <= floor {
                    self.finish(&space.domains);
                    return Finding::Below(level);
                }
                self.top = space.domains.end_of(level - 1) as u32;
                self.open = self.marked().filter(|&at| at >= self.top).count();
            }
            let event = self.rewind(&mut space.domains, activity);
            if self.open == 1 {
                break;
            }
            self.resolve(&event, space, activity);
        }
        self.tidy();
        let finding = self.minimized_clause(space, clause);
        self.finish(&space.domains);
        finding
    }

    /// The levels of the decisions that make `lit` false. The caller must then backtrack.
    pub fn blame(&mut self, lit: Lit, space: &mut Space, activity: &mut Activity) -> Vec<u32> {
        self.begin(&space.domains);
        self.top = 0;
        Reason::new(&space.domains, &mut self.facts).add(!lit);
        self.require_facts(&mut space.domains, activity);
        let mut levels = Vec::new();
        while self.open > 0 {
            let event = self.rewind(&mut space.domains, activity);
            levels.extend((event.cause == Cause::Decision).then_some(event.level));
            self.resolve(&event, space, activity);
        }
        self.finish(&space.domains);
        levels
    }
}

//! The trail: every change with its cause, and the way back.

use super::{Domains, Lit, Op, Outcome};
use crate::tuning::CONDENSE_AFTER;

/// Level 0 holds what the model implies, and level 1 what the givens add. Learning takes both for
/// granted.
pub(crate) const ROOT: u32 = 1;

/// What an event did, as bits of `Event::flags`.
pub(crate) mod wake {
    pub const FIXED: u8 = 1;
    pub const MIN: u8 = 2;
    pub const MAX: u8 = 4;
    pub const ANY: u8 = 8;
    /// A bound may have passed holes, so undoing it must count them.
    pub const HOLES: u8 = 16;
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Cause {
    /// The search chose it, or has finished with the alternative.
    Decision,
    /// It holds in every solution that is still wanted.
    Axiom,
    /// The decisions so far imply it; the details were dropped.
    Condensed,
    /// A bound had landed on holes.
    Holes,
    Clause(u32),
    /// This variable's value implies it.
    Fixed(u32),
    Eager {
        first: u32,
        len: u32,
    },
    Lazy {
        propagator: u32,
        tag: u32,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Change {
    /// `old` is a small variable's word, and `new` the mask that the write kept.
    Bits,
    /// `old` and `new` are a large variable's minimum.
    Min,
    /// `old` and `new` are the minimum of its negation.
    Max,
    /// `old` and `new` are the value removed.
    Hole,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub old: u64,
    pub new: u64,
    pub var: u32,
    /// The one before it in its chain: see `Domains::latest`.
    pub previous: u32,
    pub level: u32,
    pub cause: Cause,
    pub change: Change,
    pub flags: u8,
}

impl Event {
    /// The bound that it moved.
    #[inline]
    pub fn side(&self) -> usize {
        2 * self.var as usize + usize::from(self.change == Change::Max)
    }

    #[inline]
    pub fn chain(&self) -> usize {
        chain(self.var as usize, self.change)
    }

    /// What it made true.
    pub fn lit(&self) -> Lit {
        match self.change {
            Change::Bits => Lit::new(self.var as usize, Op::In, self.new),
            Change::Hole => Lit::new(self.var as usize, Op::Ne, self.new),
            Change::Min | Change::Max => Lit::bound(self.side(), self.new as i64),
        }
    }
}

/// An index into `Domains::latest`.
#[inline]
pub(super) fn chain(var: usize, change: Change) -> usize {
    3 * var + (change as usize).saturating_sub(Change::Min as usize)
}

/// The lengths of the stacks when a level began.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    trail: usize,
    words: usize,
    facts: usize,
    retired: usize,
    packed: usize,
}

impl Domains {
    #[inline]
    pub(crate) fn level(&self) -> u32 {
        self.marks.len() as u32
    }

    #[inline]
    pub(crate) fn push_level(&mut self) {
        self.note_root();
        self.marks.push(Mark {
            trail: self.trail.len(),
            words: self.old_words.len(),
            facts: self.facts.len(),
            retired: self.queue.retired(),
            packed: self.packed.holes.len(),
        });
    }

    /// Where the events above `level` begin.
    #[inline]
    pub(crate) fn end_of(&self, level: u32) -> usize {
        self.marks
            .get(level as usize)
            .map_or(self.trail.len(), |mark| mark.trail)
    }

    /// Undoes every level above `level`.
    pub(crate) fn backtrack(&mut self, level: u32) {
        let Some(&mark) = self.marks.get(level as usize) else {
            return;
        };
        self.marks.truncate(level as usize);
        let mut trail = std::mem::take(&mut self.trail);
        trail
            .iter()
            .skip(mark.trail)
            .rev()
            .for_each(|event| self.revert(event));
        trail.truncate(mark.trail);
        self.trail = trail;
        self.fill_packed(mark.packed);
        self.head = self.head.min(mark.trail);
        for (index, old) in self.old_words.drain(mark.words..).rev() {
            self.words[index] = old;
        }
        self.facts.truncate(mark.facts);
        self.queue.revive(mark.retired);
        self.forget_root();
    }

    /// Undoes the latest event.
    #[inline]
    pub(crate) fn undo(&mut self) {
        if let Some(event) = self.trail.pop() {
            self.revert(&event);
        }
    }

    #[inline(always)]
    fn revert(&mut self, event: &Event) {
        let var = event.var as usize;
        self.latest[event.chain()] = event.previous;
        match event.change {
            Change::Bits => self.set_bits(var, event.old),
            Change::Hole => {
                self.holes[self.layout[var].holes as usize].fill(event.old as i64);
                self.bits[var] -= 1;
            }
            Change::Min | Change::Max => {
                let (side, old) = (event.side(), event.old as i64);
                self.bounds[side] = old;
                if event.flags & wake::HOLES != 0 {
                    self.bits[var] += self.holes_passed(side, old, event.new as i64);
                }
            }
        }
    }

    /// A variable's events of one kind above the root with their positions, the latest first.
    #[inline]
    pub(crate) fn history(
        &self,
        var: usize,
        change: Change,
    ) -> impl Iterator<Item = (u32, &Event)> {
        let mut next = self.latest[chain(var, change)];
        std::iter::from_fn(move || {
            let event = self
                .trail
                .get(next as usize)
                .filter(|event| event.level > ROOT)?;
            Some((std::mem::replace(&mut next, event.previous), event))
        })
    }

    /// The positions of the events that moved a large variable's bound, the latest first.
    pub(crate) fn moves(&self, side: usize) -> impl Iterator<Item = usize> {
        let change = if side & 1 == 0 {
            Change::Min
        } else {
            Change::Max
        };
        let known =
            move |at: u32| (at != super::NONE && !self.is_small(side >> 1)).then_some(at as usize);
        let earlier = move |&at: &usize| known(self.trail[at].previous);
        std::iter::successors(known(self.latest[chain(side >> 1, change)]), earlier)
    }

    /// The event that made `fact` hold, unless it held at the root. `fact` is not `Eq`.
    #[inline]
    pub(crate) fn origin(&self, fact: Lit) -> Option<u32> {
        if fact.is_mask() {
            let mut history = self.history(fact.var(), Change::Bits);
            return Some(history.find(|(_, event)| event.old & !fact.data != 0)?.0);
        }
        self.origin_large(fact)
    }

    fn origin_large(&self, mut fact: Lit) -> Option<u32> {
        let (var, value) = (fact.var(), fact.value());
        if fact.op() == Op::Ne {
            // A hole is only made within the bounds, so it came before any bound that passed it.
            let holes = &self.holes[self.layout[var].holes as usize];
            if holes.contains(value) {
                return holes
                    .made_at(value)
                    .filter(|&at| self.trail[at as usize].level > ROOT);
            }
            let is_below = value < self.bounds[2 * var];
            fact = if is_below {
                Lit::bound(2 * var, value + 1)
            } else {
                Lit::bound(2 * var + 1, 1 - value)
            };
        }
        let change = if fact.op() == Op::Min {
            Change::Min
        } else {
            Change::Max
        };
        let mut history = self.history(var, change);
        Some(
            history
                .find(|(_, event)| (event.old as i64) < fact.value())?
                .0,
        )
    }

    /// Replaces the events from `start` on, which have all been handled, by their net effect.
    ///
    /// Bounds that creep towards each other would otherwise fill the memory.
    #[cold]
    pub(crate) fn condense(&mut self, start: usize) {
        let mut effect = Vec::new();
        let mut seen = bitvec::bitvec![0; self.bounds.len()];
        while let Some(&event) = self.trail[start..].last() {
            let is_bound = matches!(event.change, Change::Min | Change::Max);
            if !is_bound || !seen.replace(event.side(), true) {
                effect.push(event.lit());
            }
            // The first reason stays, for an earlier event may share it.
            if let Cause::Eager { first, len } = event.cause {
                self.facts.truncate((first + len) as usize);
            }
            self.undo();
        }
        // Backtracking needs only the oldest value of each word.
        let mut restored = bitvec::bitvec![0; self.words.len()];
        let first_word = self.marks.last().map_or(0, |mark| mark.words);
        let old_words = self.old_words.split_off(first_word);
        (self.old_words).extend(old_words.iter().filter(|it| !restored.replace(it.0, true)));
        (self.cause, self.muted) = (Cause::Condensed, true);
        let replayed = effect
            .into_iter()
            .rev()
            .try_for_each(|lit| self.assert(lit));
        (self.head, self.muted) = (self.trail.len(), false);
        debug_assert!(replayed.is_ok(), "these held a moment ago");
    }

    /// Accounts for one round of a propagator's loop in which bounds may creep, and condenses the
    /// events of its run when they are many. The cause must be given again afterwards.
    #[inline]
    pub(crate) fn creep(&mut self) -> Outcome {
        if self.trail.len() - self.head > CONDENSE_AFTER {
            let (head, muted) = (self.head, self.muted);
            self.condense(head);
            (self.head, self.muted) = (head, muted);
        }
        self.spend(1)
    }

    /// Undoes the events from `position` on in a propagator's scope, but leaves them on the trail.
    /// `undone` gets their positions, which [`replay`](Self::replay) must be given next. Returns
    /// false if it has stopped short, because they are more than `most`.
    pub(crate) fn rewind_scope(
        &mut self,
        propagator: u32,
        position: u32,
        most: usize,
        undone: &mut Vec<u32>,
    ) -> bool {
        let (scopes, trail) = (self.scopes.clone(), std::mem::take(&mut self.trail));
        for &var in &scopes.vars[propagator as usize] {
            while undone.len() <= most {
                // Adding one makes `NONE` the earliest.
                let latest = self.latest[3 * var as usize..][..3].iter();
                let after = latest.fold(0, |after, at| at.wrapping_add(1).max(after));
                if after <= position {
                    break;
                }
                self.revert(&trail[after as usize - 1]);
                undone.push(after - 1);
            }
        }
        self.trail = trail;
        undone.len() <= most
    }

    pub(crate) fn replay(&mut self, undone: &mut Vec<u32>) {
        while let Some(position) = undone.pop() {
            let event = self.trail[position as usize];
            let (var, new) = (event.var as usize, event.new as i64);
            self.latest[event.chain()] = position;
            match event.change {
                Change::Bits => self.set_bits(var, event.old & event.new),
                Change::Hole => {
                    self.holes[self.layout[var].holes as usize].punch(new, Some(position));
                    self.bits[var] += 1;
                }
                Change::Min | Change::Max => {
                    self.bounds[event.side()] = new;
                    if event.flags & wake::HOLES != 0 {
                        self.bits[var] -= self.holes_passed(event.side(), event.old as i64, new);
                    }
                }
            }
        }
    }

    /// Runs `read` with the variable of `within` narrowed to it, which leaves some value.
    pub(crate) fn supposing<R>(&mut self, within: Lit, read: impl FnOnce(&Domains) -> R) -> R {
        let var = within.var();
        let (bits, min, max) = (
            self.bits[var],
            self.bounds[2 * var],
            self.bounds[2 * var + 1],
        );
        match within.op() {
            Op::In => self.set_bits(var, bits & within.data),
            Op::Eq => {
                self.bits[var] = 0;
                self.bounds[2 * var] = within.value();
                self.bounds[2 * var + 1] = -within.value();
            }
            _ => {
                let side = within.side();
                let sign = if side & 1 == 0 { 1 } else { -1 };
                let new = sign * self.nearest(var, sign * within.value(), sign < 0);
                let old = std::mem::replace(&mut self.bounds[side], new);
                if bits != 0 && old != new {
                    self.bits[var] -= self.holes_passed(side, old, new);
                }
            }
        }
        let result = read(self);
        (
            self.bits[var],
            self.bounds[2 * var],
            self.bounds[2 * var + 1],
        ) = (bits, min, max);
        result
    }
}

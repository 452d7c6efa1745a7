//! The clauses, the model's and the learned ones, propagated by two watched literals.

use super::watches::{Lists, Watcher, Watches};
use crate::store::{Cause, Domains, Lit, NONE, Outcome, bits_of};
use crate::tuning::PRECIOUS_GLUE;

/// A clause in the arena is a header and then its literals. The first two are watched.
/// The header has the size of a literal, so that one cache line serves both.
#[derive(Clone, Copy)]
struct Header {
    len: u32,
    /// Where the last search for a new watch ended.
    resume: u32,
    /// The number of levels among its literals when it was last useful.
    glue: u32,
    activity: f32,
}

impl Header {
    #[inline]
    fn read(slot: Lit) -> Self {
        let activity = f32::from_bits(slot.data as u32);
        Self {
            len: slot.head,
            resume: slot.link,
            glue: (slot.data >> 32) as u32,
            activity,
        }
    }

    fn slot(self) -> Lit {
        let data = u64::from(self.glue) << 32 | u64::from(self.activity.to_bits());
        Lit {
            head: self.len,
            link: self.resume,
            data,
        }
    }
}

pub(crate) struct Clauses {
    arena: Vec<Lit>,
    watches: Watches,
    /// The learned clauses, in the order of the arena. They come after all of the model's.
    learned: Vec<u32>,
    increment: f32,
    visits: Vec<u32>,
}

impl Clauses {
    pub fn new(vars: usize) -> Self {
        let watches = Watches::new(vars);
        Self {
            arena: vec![],
            watches,
            learned: vec![],
            increment: 1.0,
            visits: vec![],
        }
    }

    #[inline]
    pub fn lits(&self, clause: u32) -> &[Lit] {
        &self.arena[clause as usize + 1..][..self.arena[clause as usize].head as usize]
    }

    pub fn learned(&self) -> usize {
        self.learned.len()
    }

    /// The size of the learned clauses, in literals.
    pub fn learned_size(&self) -> usize {
        self.learned
            .first()
            .map_or(0, |&first| self.arena.len() - first as usize)
    }

    /// Merges the literals of each small variable, and drops the false ones.
    /// Returns false if the clause already holds.
    pub fn simplify(lits: &mut Vec<Lit>, domains: &Domains) -> bool {
        if lits.len() > 2 || matches!(lits[..], [a, b] if a.var() == b.var()) {
            lits.sort_unstable_by_key(|lit| (lit.head, lit.data));
            lits.dedup_by(|next, last| {
                let merge = next.head == last.head && (next.is_mask() || next.data == last.data);
                last.data |= if merge { next.data } else { 0 };
                merge
            });
        }
        lits.retain(|&lit| !domains.fails(lit));
        for lit in lits.iter_mut().filter(|lit| lit.is_mask()) {
            lit.data &= domains.bits(lit.var());
        }
        !lits.iter().any(|&lit| domains.holds(lit))
    }

    /// Adds a clause whose first literal is not false, and whose second is the last to have
    /// failed if it is. A learned clause has a `glue`.
    pub fn add(&mut self, lits: &[Lit], glue: Option<u32>, domains: &Domains) -> u32 {
        let clause = self.arena.len() as u32;
        let (len, activity) = (lits.len() as u32, self.increment);
        self.arena.push(
            Header {
                len,
                resume: 2,
                glue: glue.unwrap_or(0),
                activity,
            }
            .slot(),
        );
        for &lit in lits {
            self.arena.push(self.watches.link(lit, domains));
        }
        let pair = [1, 2].map(|index| self.arena[clause as usize + index]);
        for (mine, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            let list = Watches::live(mine, domains);
            let list = list.unwrap_or_else(|| Watches::last_to_fail(mine, domains));
            let is_direct = len == 2 && Watches::is_exact(mine);
            let flag = if is_direct { Watcher::DIRECT } else { 0 };
            self.watches.push(list, Watcher::new(clause | flag, other));
        }
        self.learned.extend(glue.map(|_| clause));
        clause
    }

    #[inline]
    pub fn is_watched(&self, var: u32) -> bool {
        self.watches.is_watched(var)
    }

    /// Propagates the clauses that an event on a watched variable may have made unit.
    pub fn propagate(&mut self, position: usize, domains: &mut Domains) -> Outcome {
        let event = &{ domains.trail[position] };
        if domains.is_small(event.var as usize) {
            let var = event.var as usize;
            self.visit_all(self.watches.of_small(event), var, domains)?;
            if let Some([fixed, min, max]) = self.watches.exact_of_small(event) {
                self.visit_all(fixed, var, domains)?;
                self.visit_all(min, var, domains)?;
                self.visit_all(max, var, domains)?;
            }
            return Ok(());
        }
        self.visits.clear();
        self.watches.of_large(event, domains, &mut self.visits);
        (0..self.visits.len())
            .try_for_each(|i| self.visit(self.visits[i] as usize, event.var as usize, domains))
    }

    #[inline(always)]
    fn visit_all(&mut self, (first, lists): Lists, var: usize, domains: &mut Domains) -> Outcome {
        bits_of(lists).try_for_each(|bit| self.visit(first as usize + bit, var, domains))
    }

    #[inline]
    fn visit(&mut self, list: usize, var: usize, domains: &mut Domains) -> Outcome {
        let mut watchers = std::mem::take(&mut self.watches.lists[list]);
        let (mut next, mut kept, mut work) = (0, 0, watchers.len());
        let mut outcome = Ok(());
        while next < watchers.len() {
            let mut watcher = watchers[next];
            next += 1;
            if !domains.holds(watcher.blocker()) {
                if watcher.clause & Watcher::DIRECT == 0 {
                    work += 6;
                    match self.rewatch(watcher.clause, list, var, domains) {
                        Some(blocker) => watcher = Watcher::new(watcher.clause, blocker),
                        None => continue,
                    }
                }
                domains.cause = Cause::Clause(watcher.clause & !Watcher::DIRECT);
                outcome = domains.assert(watcher.blocker());
            }
            watchers[kept] = watcher;
            kept += 1;
            if outcome.is_err() {
                break;
            }
        }
        watchers.drain(kept..next);
        self.watches.put_back(list, watchers);
        domains.meter.work += work as u64;
        outcome
    }

    /// Moves the watch out of `list` if it can. If not, returns a literal that holds or must.
    #[inline]
    fn rewatch(&mut self, clause: u32, list: usize, var: usize, domains: &Domains) -> Option<Lit> {
        let (header, rest) = self.arena[clause as usize..].split_first_mut()?;
        let lits = &mut rest[..header.head as usize];
        if lits[0].var() == var && (lits[0].is_mask() || lits[0].link as usize == list) {
            lits.swap(0, 1);
        }
        let (other, mine) = (lits[0], lits[1]);
        if domains.holds(other) {
            return Some(other);
        }
        let mut target = None;
        if mine.is_mask() && !domains.fails(mine) {
            if domains.holds(mine) {
                return Some(mine);
            }
            target = Watches::live(mine, domains);
        } else {
            let (older, newer) = lits[2..].split_at(header.link as usize - 2);
            let is_live = |&lit: &Lit| !domains.fails(lit);
            let found = newer
                .iter()
                .position(is_live)
                .map(|index| older.len() + index);
            if let Some(index) = found.or_else(|| older.iter().position(is_live)) {
                header.link = index as u32 + 2;
                lits.swap(1, index + 2);
                target = Watches::live(lits[1], domains);
            }
        }
        let Some(target) = target else {
            return Some(other);
        };
        self.watches.push(target, Watcher::new(clause, other));
        None
    }

    /// Notes that a clause took part in a conflict.
    #[inline]
    pub fn bump(&mut self, clause: u32) {
        let mut header = Header::read(self.arena[clause as usize]);
        header.activity += self.increment;
        self.arena[clause as usize] = header.slot();
    }

    pub fn glue(&self, clause: u32) -> u32 {
        Header::read(self.arena[clause as usize]).glue
    }

    pub fn lower_glue(&mut self, clause: u32, glue: u32) {
        let mut header = Header::read(self.arena[clause as usize]);
        header.glue = header.glue.min(glue);
        self.arena[clause as usize] = header.slot();
    }

    /// Makes later bumps count for more than earlier ones.
    pub fn decay(&mut self) {
        const RESCALE: f32 = 1e20;
        self.increment *= 1.001;
        if self.increment > RESCALE {
            self.increment /= RESCALE;
            for &clause in &self.learned {
                let mut header = Header::read(self.arena[clause as usize]);
                header.activity /= RESCALE;
                self.arena[clause as usize] = header.slot();
            }
        }
    }

    /// Deletes all but the best `keep` learned clauses, and those that explain the trail.
    pub fn reduce(&mut self, keep: usize, drops_satisfied: bool, domains: &mut Domains) {
        let Some(&first) = self.learned.first() else {
            return;
        };
        let header = |clause: &u32| Header::read(self.arena[*clause as usize]);
        let mut ranked = self.learned.clone();
        if drops_satisfied {
            let holds_at_root = |&lit: &Lit| {
                domains.holds(lit) && lit.single_events().all(|it| domains.origin(it).is_none())
            };
            ranked.retain(|&clause| !self.lits(clause).iter().any(holds_at_root));
        }
        ranked.sort_by(|a, b| header(b).activity.total_cmp(&header(a).activity));
        // Clauses of low glue go first, but may not crowd out the active ones.
        let mut room = keep / 2;
        ranked.sort_by_cached_key(|clause| {
            let precious = header(clause).glue <= PRECIOUS_GLUE && room > 0;
            room -= usize::from(precious);
            !precious
        });
        let causes = domains.trail.iter().filter_map(|event| match event.cause {
            Cause::Clause(clause) if clause >= first && event.level > 0 => Some(clause),
            _ => None,
        });
        ranked.truncate(keep);
        ranked.extend(causes);
        ranked.sort_unstable();
        ranked.dedup();
        self.compact(first, ranked, domains);
    }

    /// Moves the clauses in `kept` together, and drops the other learned ones.
    fn compact(&mut self, first: u32, mut kept: Vec<u32>, domains: &mut Domains) {
        let mut moved = vec![NONE; self.arena.len() - first as usize];
        let mut end = first as usize;
        for clause in &mut kept {
            let (start, size) = (*clause as usize, 1 + self.lits(*clause).len());
            self.arena.copy_within(start..start + size, end);
            moved[start - first as usize] = end as u32;
            *clause = end as u32;
            end += size;
        }
        self.arena.truncate(end);
        self.learned = kept;
        let moved = |clause: u32| {
            clause
                .checked_sub(first)
                .map_or(clause, |at| moved[at as usize])
        };
        for list in &mut self.watches.lists {
            list.retain_mut(|watcher| {
                let clause = moved(watcher.clause & !Watcher::DIRECT);
                watcher.clause = clause | watcher.clause & Watcher::DIRECT;
                clause != NONE
            });
            // Watches wander, and each list would keep the room of its fullest moment.
            if list.capacity() > 4 * list.len() + 16 {
                list.shrink_to(2 * list.len());
            }
        }
        for event in &mut domains.trail {
            if let Cause::Clause(clause) = &mut event.cause {
                *clause = moved(*clause);
            }
        }
        let mut rest = &self.arena[..];
        let clauses = std::iter::from_fn(|| {
            let (header, tail) = rest.split_first()?;
            let lits;
            (lits, rest) = tail.split_at(header.head as usize);
            Some(lits)
        });
        self.watches.release_unused(clauses.flatten().copied());
        domains.meter.work += (self.arena.len() + self.watches.lists.len()) as u64;
    }
}

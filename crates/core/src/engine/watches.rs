//! Watch lists: for each way in which a literal can become false, the clauses to visit.
//!
//! A literal on a small variable is watched through one of its values, and moves to another when
//! that goes. `x ≠ v`, `x ≤ v` and `x ≥ v` would move again and again, so they have *exact* lists,
//! which are visited only when the literal fails. A large variable has four lists for each value
//! that some literal names.

use crate::store::{Change, Domains, Event, Lit, NONE, Op, wake};

#[derive(Clone, Copy)]
pub(super) struct Watcher {
    /// The clause, and the flag `DIRECT`.
    pub clause: u32,
    head: u32,
    data: u64,
}

impl Watcher {
    /// The clause has two literals, and the watched one is false whenever this list is visited.
    pub const DIRECT: u32 = 1 << 31;

    #[inline]
    pub fn new(clause: u32, blocker: Lit) -> Self {
        Self {
            clause,
            head: blocker.head,
            data: blocker.data,
        }
    }

    /// A literal of the clause: while it holds, the clause needs no visit.
    #[inline]
    pub fn blocker(self) -> Lit {
        Lit {
            head: self.head,
            link: NONE,
            data: self.data,
        }
    }
}

/// The order of a large variable's four lists for one value.
const AT_LEAST: u32 = 0;
const AT_MOST: u32 = 1;
const EQUAL: u32 = 2;
const UNEQUAL: u32 = 3;

/// The kinds of a small variable's exact lists. Each kind has a list for each value.
const FIXED_AT: usize = 0;
const MIN_ABOVE: usize = 1;
const MAX_BELOW: usize = 2;
/// In a small variable's link: it names an exact list.
const EXACT: u32 = 1 << 31;

/// Some lists: a first one, and a bit for each from there on.
pub(super) type Lists = (u32, u64);

pub(super) struct Watches {
    pub lists: Vec<Vec<Watcher>>,
    /// A bit for each list that may have watchers, and a word to spare. Most lists have none, and
    /// asking each of them costs a branch that cannot be predicted.
    occupied: Vec<u64>,
    /// For each small variable, the first list of each kind, or `NONE`. Empty until one has any.
    exact: Vec<[u32; 3]>,
    /// A small variable's first list, or a large one's directory; `NONE` until it is in a clause.
    homes: Vec<u32>,
    /// Each value with its first list, in ascending order.
    directories: Vec<Vec<(i64, u32)>>,
    /// Groups of four lists that no value uses.
    free: Vec<u32>,
}

impl Watches {
    pub fn new(vars: usize) -> Self {
        Self {
            lists: vec![],
            occupied: vec![],
            exact: vec![],
            homes: vec![NONE; vars],
            directories: vec![],
            free: vec![],
        }
    }

    fn allocate(&mut self, lists: usize) -> u32 {
        let first = self.lists.len();
        self.lists.resize_with(first + lists, Vec::new);
        self.occupied.resize(self.lists.len() / 64 + 2, 0);
        first as u32
    }

    #[inline]
    pub fn push(&mut self, list: usize, watcher: Watcher) {
        self.lists[list].push(watcher);
        self.occupied[list / 64] |= 1 << (list % 64);
    }

    /// Returns the watchers that were taken out for a visit.
    #[inline]
    pub fn put_back(&mut self, list: usize, watchers: Vec<Watcher>) {
        self.occupied[list / 64] &= !(u64::from(watchers.is_empty()) << (list % 64));
        self.lists[list] = watchers;
    }

    /// Those of the lists that may have watchers. There are none from `NONE` on.
    #[inline]
    fn occupied(&self, (first, lists): Lists) -> Lists {
        let word = first as usize / 64;
        match self.occupied.get(word..word + 2) {
            Some(&[low, high]) => {
                let both = u128::from(high) << 64 | u128::from(low);
                (first, (both >> (first % 64)) as u64 & lists)
            }
            _ => (first, 0),
        }
    }

    /// The link to the exact list of a small variable's literal, if it can have one.
    fn exact_link(&mut self, var: usize, mask: u64, domains: &Domains) -> Option<u32> {
        let declared = domains.declared_bits(var);
        let rest = declared & !mask;
        // A single value's own list is exact already.
        if !domains.takes_shortcuts || mask.count_ones() < 2 || rest == 0 {
            return None;
        }
        let (kind, bit) = match (mask.trailing_zeros(), mask.ilog2()) {
            _ if rest.is_power_of_two() => (FIXED_AT, rest.ilog2()),
            (_, last) if last < rest.trailing_zeros() => (MIN_ABOVE, last),
            (first, _) if first > rest.ilog2() => (MAX_BELOW, first),
            _ => return None,
        };
        self.exact.resize(self.homes.len(), [NONE; 3]);
        if self.exact[var][kind] == NONE {
            self.exact[var][kind] = self.allocate(declared.ilog2() as usize + 1);
        }
        Some(EXACT | (self.exact[var][kind] + bit))
    }

    /// The list of a linked literal that is not watched through its values.
    #[inline(always)]
    fn own_list(lit: Lit) -> Option<usize> {
        (!lit.is_mask() || lit.link & EXACT != 0).then_some((lit.link & !EXACT) as usize)
    }

    /// Whether a linked literal is false whenever its list is visited.
    #[inline]
    pub fn is_exact(lit: Lit) -> bool {
        Self::own_list(lit).is_some() || lit.data.is_power_of_two()
    }

    /// `lit`, linked to its list, or to the list of its variable's bit 0.
    pub fn link(&mut self, lit: Lit, domains: &Domains) -> Lit {
        let var = lit.var();
        if self.homes[var] == NONE {
            self.homes[var] = if lit.is_mask() {
                self.allocate(64 - domains.declared_bits(var).leading_zeros() as usize)
            } else {
                self.directories.push(Vec::new());
                self.directories.len() as u32 - 1
            };
        }
        let (value, kind) = match lit.op() {
            Op::In => {
                let data = lit.data & domains.declared_bits(var);
                return Lit {
                    link: self
                        .exact_link(var, data, domains)
                        .unwrap_or(self.homes[var]),
                    data,
                    ..lit
                };
            }
            Op::Min => (lit.value(), AT_LEAST),
            Op::Max => (-lit.value(), AT_MOST),
            Op::Eq => (lit.value(), EQUAL),
            Op::Ne => (lit.value(), UNEQUAL),
        };
        let home = self.homes[var] as usize;
        let place = self.directories[home].binary_search_by_key(&value, |entry| entry.0);
        let place = place.unwrap_or_else(|place| {
            let first = self.free.pop().unwrap_or_else(|| self.allocate(4));
            self.directories[home].insert(place, (value, first));
            place
        });
        Lit {
            link: self.directories[home][place].1 + kind,
            ..lit
        }
    }

    /// The list to watch a linked literal in, unless it is false.
    #[inline(always)]
    pub fn live(lit: Lit, domains: &Domains) -> Option<usize> {
        if let Some(list) = Self::own_list(lit) {
            return (!domains.fails(lit)).then_some(list);
        }
        let bits = domains.bits(lit.var());
        let left = bits & lit.data;
        // Bounds eat a domain from its ends, so the innermost value tends to go last.
        let has_min = left & bits & bits.wrapping_neg() != 0;
        let bit = if has_min {
            63 - left.leading_zeros()
        } else {
            left.trailing_zeros()
        };
        (left != 0).then_some((lit.link + bit) as usize)
    }

    /// The list to watch a false literal in: one whose value is the first to come back.
    pub fn last_to_fail(lit: Lit, domains: &Domains) -> usize {
        if let Some(list) = Self::own_list(lit) {
            return list;
        }
        let origin = domains.origin(!lit);
        let bit = origin.map(|at| (domains.trail[at as usize].old & lit.data).trailing_zeros());
        (lit.link + bit.unwrap_or(0)) as usize
    }

    #[inline]
    pub fn is_watched(&self, var: u32) -> bool {
        self.homes[var as usize] != NONE
    }

    /// The lists to visit for an event on a watched small variable.
    #[inline]
    pub fn of_small(&self, event: &Event) -> Lists {
        self.occupied((self.homes[event.var as usize], event.old & !event.new))
    }

    /// The exact lists of each kind to visit for that event, unless the variable has none.
    #[inline]
    pub fn exact_of_small(&self, event: &Event) -> Option<[Lists; 3]> {
        let firsts = self.exact.get(event.var as usize);
        let firsts = firsts.filter(|&&firsts| firsts != [NONE; 3])?;
        let (old, new) = (event.old, event.old & event.new);
        let below = |bits: u64| !bits & bits.wrapping_sub(1);
        let above = |bits: u64| !(u64::MAX >> (bits | 1).leading_zeros());
        let fixed = if new.is_power_of_two() { new } else { 0 };
        Some([
            self.occupied((firsts[FIXED_AT], fixed)),
            self.occupied((firsts[MIN_ABOVE], below(new) & !below(old))),
            self.occupied((firsts[MAX_BELOW], above(new) & !above(old))),
        ])
    }

    /// Collects the lists to visit for an event on a watched large variable.
    pub fn of_large(&self, event: &Event, domains: &Domains, lists: &mut Vec<u32>) {
        let directory = &self.directories[self.homes[event.var as usize] as usize];
        let mut collect = |min: i64, max: i64, kinds: &[u32]| {
            let entries = &directory[directory.partition_point(|entry| entry.0 < min)..];
            for &(_, first) in entries.iter().take_while(|entry| entry.0 <= max) {
                let used = |list: &u32| !self.lists[*list as usize].is_empty();
                lists.extend(kinds.iter().map(|kind| first + kind).filter(used));
            }
        };
        let (old, new) = (event.old as i64, event.new as i64);
        match event.change {
            Change::Min => collect(old, new - 1, &[AT_MOST, EQUAL]),
            Change::Max => collect(1 - new, -old, &[AT_LEAST, EQUAL]),
            _ => collect(old, old, &[EQUAL]),
        }
        if event.flags & wake::FIXED != 0 {
            let (value, _) = domains.range(event.var as usize);
            collect(value, value, &[UNEQUAL]);
        }
    }

    /// Forgets the values of large variables that no literal in `in_use` names.
    pub fn release_unused(&mut self, in_use: impl Iterator<Item = Lit>) {
        if self.directories.is_empty() {
            return;
        }
        let mut used = bitvec::bitvec![0; self.lists.len()];
        in_use
            .filter(|lit| !lit.is_mask())
            .for_each(|lit| used.set(lit.link as usize, true));
        for directory in &mut self.directories {
            directory.retain(|&(_, first)| {
                let keep = used[first as usize..][..4].any();
                self.free.extend((!keep).then_some(first));
                keep
            });
        }
    }
}

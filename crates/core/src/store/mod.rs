//! The store: every variable's current domain, and the trail that undoes changes to them.
//!
//! A *small* variable spans at most 64 values, and is one word of bits. A *large* one is a pair
//! of bounds with holes. Both keep their bounds in one array, as the minima of `x` and of `-x`,
//! so that reading a view takes no branch.

mod declared;
mod fault;
mod holes;
mod lit;
mod packed;
mod queue;
mod read;
mod reason;
mod root;
#[cfg(test)]
mod tests;
mod trail;
mod write;

pub(crate) use declared::Declared;
pub use fault::Fault;
pub(crate) use fault::Hinting;

use std::any::Any;
use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use thiserror::Error;

use crate::values::{Domain, Meter, Rows};
use holes::Holes;
pub(crate) use lit::{Lit, Op};
pub(crate) use queue::{Queue, Subscribers};
pub(crate) use read::bits_of;
pub use reason::Reason;
use trail::Mark;
pub(crate) use trail::{Cause, Change, Event, ROOT, wake};

/// The current domains hold no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("the domains hold no solution")]
pub struct Conflict;

/// What a write or a propagator returns. Pass a conflict on with `?`.
pub type Outcome = Result<(), Conflict>;

/// No index: no event, no list, no propagator.
pub(crate) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Layout {
    /// The value of bit 0.
    base: i64,
    /// A small variable's declared values.
    declared: u64,
    /// An index into `holes`, or `NONE` for a small variable.
    holes: u32,
}

/// The values that each variable can still take, as a [`Propagator`](crate::Propagator) or a
/// [`Brancher`](crate::Brancher) sees them.
///
/// A domain is never empty: a write that would empty it returns a [`Conflict`].
pub struct Domains {
    bounds: Vec<i64>,
    /// A small variable's values, or the number of holes within a large one's bounds.
    bits: Vec<u64>,
    layout: Vec<Layout>,
    holes: Vec<Holes>,
    /// For each variable, the latest event on its word or minimum, its maximum, and its holes.
    latest: Vec<u32>,
    root: root::RootBounds,

    pub(crate) trail: Vec<Event>,
    /// The first event that clauses and advisors have not yet seen.
    pub(crate) head: usize,
    marks: Vec<Mark>,
    packed: packed::Packed,
    words: Vec<u64>,
    old_words: Vec<(usize, u64)>,
    /// The facts of eager reasons.
    pub(crate) facts: Vec<Lit>,

    /// Why the next write happens.
    pub(crate) cause: Cause,
    /// The write that failed, if the conflict came from one.
    pub(crate) refused: Option<Lit>,
    /// The condition under which the running propagator applies.
    pub(crate) guard: Option<Lit>,
    pub(crate) running: u32,
    pub(crate) learning: bool,
    /// Whether propagation may reach its fixpoint by other events and other work. A pinned search
    /// may not, since they decide which solution comes first.
    pub(crate) takes_shortcuts: bool,
    pub(crate) hinting: Hinting,
    /// For hints, the words of recent eager reasons.
    pub(crate) faults: Vec<(Cause, Fault)>,
    pub(crate) queue: Queue,
    /// Whether writes wake nobody, because they will be undone or are not news.
    pub(crate) muted: bool,
    pub(crate) meter: Meter,
    scopes: Arc<Scopes>,
    scratch: Vec<Cell<Option<Box<dyn Any + Send>>>>,
}

impl fmt::Debug for Domains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bounds = (1..self.var_count()).map(|var| (var, self.range(var)));
        f.debug_map()
            .entries(bounds.map(|(var, (min, max))| (var, min..=max)))
            .finish()
    }
}

/// What the store must know about the propagators.
#[derive(Default)]
pub(crate) struct Scopes {
    /// The variables of each.
    pub vars: Rows<u32>,
    /// Where the reversible words of each begin, and how many they are.
    pub states: Vec<(u32, u32)>,
    pub words: Vec<u64>,
    pub costs: Vec<u8>,
    /// For each variable, those that wait for it.
    pub subscribers: Rows<Subscribers>,
}

#[cold]
#[inline(never)]
fn undeclared_word(index: usize, declared: u32) -> ! {
    panic!("a propagator uses word {index} of its state, but `Scope::state` declared {declared}")
}

/// Whether a variable declared with these bounds is one word.
pub(crate) fn is_small(min: i64, max: i64) -> bool {
    max.abs_diff(min) < 64
}

/// The word with bits `first..=last`.
#[inline]
pub(crate) fn run(first: u32, last: u32) -> u64 {
    (u64::MAX << first) & (u64::MAX >> (63 - last))
}

/// The values of a small, declared domain, with its minimum as bit 0.
pub(crate) fn word_of(domain: &Domain) -> u64 {
    let base = domain.min().unwrap_or(0);
    let runs = domain
        .spans()
        .iter()
        .map(|&(a, b)| run((a - base) as u32, (b - base) as u32));
    runs.fold(0, |word, run| word | run)
}

impl Domains {
    /// No declared domain is empty.
    pub(crate) fn new(declared: &[Domain], scopes: Arc<Scopes>) -> Self {
        let mut store = Self {
            bounds: Vec::with_capacity(2 * declared.len()),
            bits: Vec::with_capacity(declared.len()),
            layout: Vec::with_capacity(declared.len()),
            holes: Vec::new(),
            latest: vec![NONE; 3 * declared.len()],
            root: root::RootBounds::new(&[], &[]),
            trail: Vec::new(),
            head: 0,
            marks: Vec::new(),
            packed: packed::Packed::default(),
            words: scopes.words.clone(),
            old_words: Vec::new(),
            facts: Vec::new(),
            cause: Cause::Axiom,
            refused: None,
            guard: None,
            running: NONE,
            learning: false,
            takes_shortcuts: false,
            hinting: Hinting::Off,
            faults: Vec::new(),
            muted: false,
            queue: Queue::new(&scopes.costs),
            meter: Meter::default(),
            scratch: scopes.costs.iter().map(|_| Cell::new(None)).collect(),
            scopes,
        };
        for domain in declared {
            let (min, max) = (domain.min().unwrap_or(0), domain.max().unwrap_or(0));
            store.bounds.extend([min, -max]);
            let mut holes = NONE;
            if is_small(min, max) {
                store.bits.push(word_of(domain));
            } else {
                holes = store.holes.len() as u32;
                store.holes.push(Holes::new(domain, min, max));
                store.bits.push(max.abs_diff(min) + 1 - domain.size());
            }
            let declared = store.bits[store.layout.len()];
            store.layout.push(Layout {
                base: min,
                declared,

                holes,
            });
        }
        store.root = root::RootBounds::new(&store.bounds, &store.bits);
        store
    }

    /// Makes `propagator` the one that writes are charged to.
    #[inline]
    pub(crate) fn enter(&mut self, propagator: u32) {
        self.running = propagator;
        self.cause = Cause::Lazy { propagator, tag: 0 };
        self.refused = None;
    }

    /// Reads one of the reversible words that [`Scope::state`](crate::Scope::state) declared.
    ///
    /// # Panics
    ///
    /// If the running propagator declared no word with this index.
    #[inline]
    pub fn load(&self, index: usize) -> u64 {
        self.words[self.own_word(index)]
    }

    /// Writes a reversible word. Backtracking restores it.
    ///
    /// # Panics
    ///
    /// As [`load`](Self::load) does.
    #[inline]
    pub fn store(&mut self, index: usize, word: u64) {
        self.set_word(self.own_word(index), word);
    }

    #[inline(always)]
    fn own_word(&self, index: usize) -> usize {
        let (first, declared) = self.scopes.states[self.running as usize];
        if index >= declared as usize {
            undeclared_word(index, declared);
        }
        first as usize + index
    }

    #[inline]
    pub(crate) fn word(&self, index: usize) -> u64 {
        self.words[index]
    }

    #[inline]
    pub(crate) fn set_word(&mut self, index: usize, word: u64) {
        let old = std::mem::replace(&mut self.words[index], word);
        if old != word {
            self.old_words.push((index, old));
        }
    }

    /// Lends the running propagator its own buffers, which backtracking leaves alone.
    pub fn with_scratch<T: Default + Send + 'static, R>(
        &mut self,
        work: impl FnOnce(&mut Domains, &mut T) -> R,
    ) -> R {
        let mut scratch = self.take_scratch();
        let result = work(self, &mut scratch);
        self.scratch[self.running as usize].set(Some(scratch));
        result
    }

    /// Like [`with_scratch`](Self::with_scratch), for an explanation.
    pub fn read_scratch<T: Default + Send + 'static, R>(
        &self,
        work: impl FnOnce(&mut T) -> R,
    ) -> R {
        let mut scratch = self.take_scratch();
        let result = work(&mut scratch);
        self.scratch[self.running as usize].set(Some(scratch));
        result
    }

    fn take_scratch<T: Default + Send + 'static>(&self) -> Box<T> {
        let kept = self.scratch[self.running as usize].take();
        kept.and_then(|any| any.downcast().ok()).unwrap_or_default()
    }

    /// Queues the running propagator; for [`Propagator::advise`](crate::Propagator::advise).
    #[inline]
    pub fn schedule(&mut self) {
        self.queue.push(self.running);
    }

    /// Says that the running propagator's constraint now holds whatever else happens. It is not
    /// run again until the search backtracks.
    #[inline]
    pub fn retire(&mut self) {
        self.queue.retire(self.running);
    }

    /// Accounts for `steps` of heavy work, and fails if a limit has been reached.
    ///
    /// A loop that can run for long calls this with `?`. The search then reports the limit, and
    /// not a conflict.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Outcome {
        if self.meter.spend(steps as u64) {
            Err(Conflict)
        } else {
            Ok(())
        }
    }
}

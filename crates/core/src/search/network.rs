//! The propagators of a compiled model, and which events wake them.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::propagator::{Propagator, Scope};
use crate::rows::Rows;
use crate::store::{NONE, Scopes, wake};
use crate::var::Var;

pub(crate) struct Entry {
    pub propagator: Arc<dyn Propagator>,
    /// The work that a run is charged.
    pub work: u32,
    pub idempotent: bool,
}

/// A propagator that wants to hear of an event at once.
#[derive(Clone, Copy)]
pub(crate) struct Advisor {
    pub propagator: u32,
    pub index: u32,
    pub flags: u8,
}

/// The order of a variable's sleepers. Those that an event wakes lie side by side, but for the
/// last group.
const GROUPS: [u8; 5] = [
    wake::MIN,
    wake::MIN | wake::MAX,
    wake::ANY,
    wake::MAX,
    wake::FIXED,
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Listeners {
    /// Where each group begins in `Network::sleepers`, and where the last ends.
    starts: [u32; GROUPS.len() + 1],
    /// The flags that some advisor waits for.
    pub advised: u8,
}

pub(crate) struct Network {
    pub entries: Vec<Entry>,
    pub scopes: Arc<Scopes>,
    /// By variable.
    pub listeners: Vec<Listeners>,
    pub advisors: Rows<Advisor>,
    /// The number of constraints on each.
    pub degrees: Vec<u32>,
    sleepers: Vec<u32>,
}

pub(crate) struct NetworkBuilder {
    entries: Vec<Entry>,
    scopes: Scopes,
    sleepers: Vec<(usize, u32)>,
    advisors: Vec<(usize, Advisor)>,
    degrees: Vec<u32>,
    /// For each variable, the latest propagator with it in its scope.
    seen: Vec<u32>,
}

impl Network {
    pub fn builder(vars: usize, reserved_words: usize) -> NetworkBuilder {
        NetworkBuilder {
            entries: Vec::new(),
            scopes: Scopes {
                words: vec![0; reserved_words],
                ..Scopes::default()
            },
            sleepers: Vec::new(),
            advisors: Vec::new(),
            degrees: vec![0; vars],
            seen: vec![NONE; vars],
        }
    }

    /// The propagators that wait for a change with these flags, other than for a fixing.
    #[inline]
    pub fn woken(&self, listeners: &Listeners, flags: u8) -> &[u32] {
        // By whether the minimum moved, and whether the maximum did.
        const RANGES: [(usize, usize); 4] = [(2, 3), (0, 3), (1, 4), (0, 4)];
        let (first, end) = RANGES[usize::from(flags / wake::MIN % 4)];
        &self.sleepers[listeners.starts[first] as usize..listeners.starts[end] as usize]
    }

    #[inline]
    pub fn woken_by_fixing(&self, listeners: &Listeners) -> &[u32] {
        &self.sleepers[listeners.starts[4] as usize..listeners.starts[5] as usize]
    }
}

impl NetworkBuilder {
    pub fn add(&mut self, propagator: Arc<dyn Propagator>, scope: Scope) {
        let id = self.entries.len() as u32;
        let mut vars = SmallVec::<[u32; 8]>::new();
        let mut idempotent = scope.idempotent;
        for &(x, on, index) in scope.watches.iter().filter(|watch| watch.0.index() != 0) {
            let (var, flags) = (x.index(), on.flags(x));
            if std::mem::replace(&mut self.seen[var], id) == id {
                idempotent = false;
            } else {
                vars.push(var as u32);
                self.degrees[var] += 1;
            }
            if index != NONE {
                self.advisors.push((
                    var,
                    Advisor {
                        propagator: id,
                        index,
                        flags,
                    },
                ));
            } else if let Some(group) = GROUPS.iter().position(|&group| group == flags) {
                self.sleepers.push((GROUPS.len() * var + group, id));
            }
        }
        let work = 4 + vars.len() as u32 * (1 + 3 * (scope.cost as u32 / 2));
        self.entries.push(Entry {
            propagator,
            work,
            idempotent,
        });
        self.scopes.vars.push(vars);
        self.scopes.costs.push(scope.cost as u8);
        self.scopes.first_word.push(self.scopes.words.len());
        self.scopes.words.extend(scope.state);
    }

    /// `also_constrained` has a variable once for each constraint that is no propagator.
    pub fn finish(mut self, also_constrained: impl Iterator<Item = Var>) -> Network {
        also_constrained.for_each(|x| self.degrees[x.index()] += 1);
        let vars = self.degrees.len();
        let (starts, sleepers) = Rows::grouped(GROUPS.len() * vars, &self.sleepers).into_parts();
        let advisors = Rows::grouped(vars, &self.advisors);
        let listeners = |var: usize| Listeners {
            starts: std::array::from_fn(|group| starts[GROUPS.len() * var + group] as u32),
            advised: advisors[var]
                .iter()
                .fold(0, |flags, advisor| flags | advisor.flags),
        };
        Network {
            entries: self.entries,
            scopes: Arc::new(self.scopes),
            listeners: (0..vars).map(listeners).collect(),
            advisors,
            degrees: self.degrees,
            sleepers,
        }
    }
}

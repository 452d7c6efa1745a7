//! The propagators of a compiled model, and which events wake them.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::ir::{Constraint, Flat};
use crate::propagators::Disequalities;
use crate::propagators::{Propagator, Scope};
use crate::store::{Declared, Domains, NONE, Scopes, Subscribers};
use crate::values::{Atom, Rows, Var};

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
    /// The values of a small variable that must be gone first: so many bits from this one on,
    /// wrapping round. Those of any atom are such a run, and it fits in the padding.
    run: (u8, u8),
}

impl Advisor {
    fn run_against(atom: Option<&Atom>, declared: &Declared) -> (u8, u8) {
        let lit = atom
            .map(|&atom| declared.lit(atom))
            .filter(|lit| lit.is_mask() && lit.data != 0);
        lit.map_or((0, 0), |lit| {
            let first = (!lit.data & lit.data.rotate_left(1)).trailing_zeros();
            (lit.data.count_zeros() as u8, first as u8)
        })
    }

    /// Whether it wants to hear of the event at `position`, which has these flags.
    #[inline(always)]
    pub fn wants(&self, flags: u8, position: usize, domains: &Domains) -> bool {
        let (length, first) = self.run;
        let is_gone = |bits: u64| bits.rotate_right(first.into()).trailing_zeros() >= length.into();
        let is_due = || {
            let event = &domains.trail[position];
            !domains.takes_shortcuts || (is_gone(event.old & event.new) && !is_gone(event.old))
        };
        flags & self.flags != 0 && (length == 0 || is_due())
    }
}

pub(crate) struct Network {
    pub entries: Vec<Entry>,
    pub scopes: Arc<Scopes>,
    /// For each variable, the flags that some advisor waits for, and those advisors.
    pub advised: Vec<u8>,
    pub advisors: Rows<Advisor>,
    /// For each variable, the number of constraints on it.
    pub degrees: Vec<u32>,
}

struct NetworkBuilder {
    entries: Vec<Entry>,
    scopes: Scopes,
    watches: Vec<(usize, (u32, u8))>,
    advisors: Vec<(usize, Advisor)>,
    degrees: Vec<u32>,
    /// For each variable, the latest propagator with it in its scope.
    seen: Vec<u32>,
}

impl Network {
    pub fn new(flat: &Flat, reserved_words: usize) -> Self {
        let vars = flat.declared.domains.len();
        let mut network = Self::builder(vars, reserved_words);
        let mut unequal = Vec::new();
        for constraint in flat.constraints.iter() {
            match *constraint {
                Constraint::NotEqual(x, y) if x != y => unequal.push((x, y)),
                _ => constraint.lower(&flat.declared, |propagator| {
                    network.add(propagator, &flat.declared)
                }),
            }
            if let Some(singles) = constraint.hidden_singles(&flat.declared) {
                network.add(Arc::new(singles), &flat.declared);
            }
        }
        if !unequal.is_empty() {
            network.add(Arc::new(Disequalities::new(vars, &unequal)), &flat.declared);
        }
        let in_pairs = unequal.iter().flat_map(|&(x, y)| [x, y]);
        network.finish(in_pairs.chain(flat.clauses.iter().flatten().map(|atom| atom.var())))
    }

    fn builder(vars: usize, reserved_words: usize) -> NetworkBuilder {
        NetworkBuilder {
            entries: Vec::new(),
            scopes: Scopes {
                words: vec![0; reserved_words],
                ..Scopes::default()
            },
            watches: Vec::new(),
            advisors: Vec::new(),
            degrees: vec![0; vars],
            seen: vec![NONE; vars],
        }
    }
}

impl NetworkBuilder {
    fn add(&mut self, propagator: Arc<dyn Propagator>, declared: &Declared) {
        let scope = Scope::of(&*propagator);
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
                        run: Advisor::run_against(scope.awaited.get(index as usize), declared),
                    },
                ));
            } else if flags != 0 {
                self.watches.push((var, (id, flags)));
            }
        }
        let charged = if scope.counts_own_work { 0 } else { vars.len() };
        let work = 4 + charged as u32 * (1 + 3 * (scope.cost as u32 / 2));
        self.entries.push(Entry {
            propagator,
            work,
            idempotent,
        });
        self.scopes.vars.push(vars);
        self.scopes.costs.push(scope.cost as u8);
        let words = |count: usize| u32::try_from(count).expect("states fit in 32 GiB");
        let state = (words(self.scopes.words.len()), words(scope.state.len()));
        self.scopes.states.push(state);
        self.scopes.words.extend(scope.state);
    }

    /// `also_constrained` has a variable once for each constraint that is no propagator.
    fn finish(mut self, also_constrained: impl Iterator<Item = Var>) -> Network {
        also_constrained.for_each(|x| self.degrees[x.index()] += 1);
        let vars = self.degrees.len();
        self.scopes.subscribers = Subscribers::grouped(vars, &self.watches, &self.scopes.costs);
        let advisors = Rows::grouped(vars, &self.advisors);
        let flags = |row: &[Advisor]| row.iter().fold(0, |flags, advisor| flags | advisor.flags);
        Network {
            entries: self.entries,
            scopes: Arc::new(self.scopes),
            advised: advisors.iter().map(flags).collect(),
            advisors,
            degrees: self.degrees,
        }
    }
}

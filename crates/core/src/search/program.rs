//! A compiled model. It never changes, and every engine and thread shares it.

use std::sync::{Arc, OnceLock};

use bitvec::vec::BitVec;

use super::lanes::Table;
use crate::atom::Atom;
use crate::branch::{Brancher, Branching};
use crate::declared::Declared;
use crate::propagator::{Propagator, Scope};
use crate::rows::Rows;
use crate::store::{NONE, Scopes, bits_of, wake};
use crate::var::Var;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective {
    /// What the user asked about.
    pub value: Var,
    /// The view to minimise.
    pub cost: Var,
}

pub(crate) struct Program {
    pub declared: Declared,
    /// Whether building the model already showed that it has no solution.
    pub impossible: bool,
    pub network: Network,
    pub clauses: Rows<Atom>,
    pub branchers: Vec<Arc<dyn Brancher>>,
    /// The solver's own branchers: on the answer variables, and on the rest.
    pub fallback: [Branching; 2],
    /// The answer variables, if others could repeat an answer.
    pub projection: Option<BitVec>,
    pub objective: Option<Objective>,
    /// Compiled when the vector engine is first wanted.
    pub lanes: OnceLock<Option<Arc<Table>>>,
}

impl Program {
    /// The reversible words that branching needs: one for each brancher.
    pub fn cursors(branchers: usize) -> usize {
        branchers + 2
    }

    pub fn answer(&self) -> &[Var] {
        self.fallback[0].vars()
    }
}

/// A propagator that waits for an event.
#[derive(Clone, Copy)]
pub(crate) struct Subscriber {
    pub propagator: u32,
    /// What to pass to `advise`, or `NONE` to queue it.
    pub index: u32,
}

pub(crate) struct Entry {
    pub propagator: Arc<dyn Propagator>,
    /// The work that a run is charged.
    pub work: u32,
    pub idempotent: bool,
}

/// The propagators, and which events wake them.
pub(crate) struct Network {
    pub entries: Vec<Entry>,
    pub scopes: Arc<Scopes>,
    /// Row `wake::KINDS * var + k` waits for flag `1 << k`.
    pub subscribers: Rows<Subscriber>,
    /// For each variable, the flags that anyone waits for.
    pub awaited: Vec<u8>,
    /// For each variable, the number of constraints on it.
    pub degrees: Vec<u32>,
}

pub(crate) struct NetworkBuilder {
    entries: Vec<Entry>,
    scopes: Scopes,
    subscriptions: Vec<(usize, Subscriber)>,
    awaited: Vec<u8>,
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
            subscriptions: Vec::new(),
            awaited: vec![0; vars],
            degrees: vec![0; vars],
            seen: vec![NONE; vars],
        }
    }
}

impl NetworkBuilder {
    pub fn add(&mut self, propagator: Arc<dyn Propagator>, scope: Scope) {
        let id = self.entries.len() as u32;
        let mut vars = smallvec::SmallVec::<[u32; 8]>::new();
        let mut idempotent = scope.idempotent;
        for &(x, on, index) in scope.watches.iter().filter(|watch| watch.0.index() != 0) {
            let var = x.index();
            if std::mem::replace(&mut self.seen[var], id) == id {
                idempotent = false;
            } else {
                vars.push(var as u32);
                self.degrees[var] += 1;
            }
            self.awaited[var] |= on.flags(x);
            for kind in bits_of(on.flags(x).into()) {
                let subscriber = Subscriber {
                    propagator: id,
                    index,
                };
                self.subscriptions
                    .push((wake::KINDS * var + kind, subscriber));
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
        Network {
            entries: self.entries,
            scopes: Arc::new(self.scopes),
            subscribers: Rows::grouped(wake::KINDS * self.awaited.len(), &self.subscriptions),
            awaited: self.awaited,
            degrees: self.degrees,
        }
    }
}

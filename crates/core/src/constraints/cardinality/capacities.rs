//! Each value has room for only so many variables, and at least `placed` variables find room.
//!
//! This is the upper half of global cardinality, all-different over wide domains, and the "at
//! least" half of the number of values. It has domain strength on the variables: the values that a
//! group of variables fills are removed from the rest, and the group is the explanation. A pass
//! repairs the last matching, and is then linear in the sizes of the domains that take part.
//! From Régin (1994, 1996), and for `placed` Petit, Régin and Bessière, "Specific filtering
//! algorithms for over-constrained problems" (2001).

use std::hash::Hasher;

use super::matching::{Group, LOOSE, Matching};
use crate::constraints::alphabet::{Alphabet, bits, explain_within};
use crate::{Conflict, Cost, Domain, Domains, On, Outcome, Propagator, Reason, Scope, Var};

pub(in crate::constraints) struct Capacities {
    vars: Vec<Var>,
    room: Room,
    placed: Var,
}

enum Room {
    /// One variable for each value, but any number for those that are exempt.
    One { exempt: Domain },
    /// A limit for each listed value, and none for the rest.
    Listed {
        alphabet: Alphabet,
        limits: Vec<Var>,
    },
}

#[derive(Default)]
struct Scratch {
    matching: Matching,
    /// For `Room::One`: the values met so far, since the declared ones may be too many.
    met: Alphabet,
    ranks: Vec<usize>,
    /// Group, variable and value.
    removals: Vec<(usize, usize, i64)>,
}

impl Capacities {
    pub fn distinct(vars: Vec<Var>, exempt: Domain, placed: Var) -> Self {
        Self {
            vars,
            room: Room::One { exempt },
            placed,
        }
    }

    pub(super) fn listed(vars: Vec<Var>, alphabet: Alphabet, limits: Vec<Var>) -> Self {
        let placed = Var::constant(vars.len());
        Self {
            vars,
            room: Room::Listed { alphabet, limits },
            placed,
        }
    }

    fn build_graph(&self, d: &mut Domains, scratch: &mut Scratch) -> Outcome {
        let Scratch {
            matching,
            met,
            ranks,
            ..
        } = scratch;
        let count = self.vars.len();
        match &self.room {
            Room::Listed { alphabet, limits } => {
                if let Some(&limit) = limits.iter().find(|&&limit| d.max(limit) < 0) {
                    d.because(|_, reason| reason.max(limit));
                    return Err(Conflict);
                }
                matching.reset(
                    limits
                        .iter()
                        .map(|&limit| d.max(limit).min(count as i64) as usize),
                );
                for &x in &self.vars {
                    let limited = alphabet.ranks(d, x, ranks);
                    matching.add_left(limited.into(), ranks.iter().copied());
                    d.spend(ranks.len())?;
                }
            }
            Room::One { exempt } => {
                // With as many values as there are variables, one is always left over.
                let limited = |d: &Domains, x: Var| {
                    d.size(x) < count as u64
                        && (exempt.is_empty() || !d.values(x).any(|value| exempt.contains(value)))
                };
                matching.reset(met.values().iter().map(|_| 1));
                for &x in &self.vars {
                    let limited = limited(d, x);
                    if limited && !met.ranks(d, x, ranks) {
                        self.meet_values(d, met);
                        return self.build_graph(d, scratch);
                    }
                    matching.add_left(limited.into(), ranks.iter().copied());
                    d.spend(if limited { ranks.len() } else { 1 })?;
                }
            }
        }
        Ok(())
    }

    /// Makes `met` cover every small domain. Old values stay unless they would swamp the new.
    fn meet_values(&self, d: &Domains, met: &mut Alphabet) {
        let small = self
            .vars
            .iter()
            .filter(|&&x| d.size(x) < self.vars.len() as u64);
        let mut values: Vec<i64> = small.flat_map(|&x| d.values(x)).collect();
        if met.values().len() <= 4 * (values.len() + self.vars.len()) {
            values.extend(met.values());
        }
        *met = Alphabet::new(values);
    }

    fn explain_group(&self, reason: &mut Reason, alphabet: &Alphabet, group: Group) {
        let vars = group.lefts.iter().map(|&left| self.vars[left]);
        explain_within(
            reason,
            vars,
            group.rights.iter().map(|&rank| alphabet.values()[rank]),
        );
        if let Room::Listed { limits, .. } = &self.room {
            group
                .rights
                .iter()
                .for_each(|&rank| reason.max(limits[rank]));
        }
    }

    fn filter(&self, d: &mut Domains, scratch: &mut Scratch) -> Outcome {
        self.build_graph(d, scratch)?;
        let Scratch {
            matching,
            met,
            removals,
            ..
        } = scratch;
        let alphabet = match &self.room {
            Room::One { .. } => met,
            Room::Listed { alphabet, .. } => alphabet,
        };
        let most = (self.vars.len() - matching.maximize(d)?) as i64;
        if d.max(self.placed) > most {
            d.because(|_, reason| self.explain_group(reason, alphabet, matching.group(0)));
            d.set_max(self.placed, most)?;
        }
        if d.min(self.placed) < most {
            return Ok(());
        }

        matching.find_tight_groups();
        removals.clear();
        for window in alphabet.windows() {
            let group_of = |bit| matching.group_of_right(window.rank(bit));
            let tight = bits(window.mask).filter(|&bit| group_of(bit) != LOOSE);
            let tight: u64 = tight.map(|bit| 1 << bit).sum();
            for (left, &x) in self.vars.iter().enumerate().take_while(|_| tight != 0) {
                let foreign = bits(d.mask(x, window.base) & tight)
                    .filter(|&bit| group_of(bit) != matching.group_of_left(left));
                removals.extend(foreign.map(|bit| (group_of(bit), left, window.base + bit as i64)));
            }
        }
        // In this order each group is a Hall set by the time that its values are removed.
        removals.sort_unstable();
        for removals in removals.chunk_by(|a, b| a.0 == b.0) {
            let group = removals[0].0;
            d.because(|_, reason| {
                reason.min(self.placed);
                self.explain_group(reason, alphabet, matching.group(0));
                if group != 0 {
                    self.explain_group(reason, alphabet, matching.group(group));
                }
            });
            for &(_, left, value) in removals {
                d.remove(self.vars[left], value)?;
            }
        }
        Ok(())
    }
}

impl Propagator for Capacities {
    fn scope(&self, scope: &mut Scope) {
        scope.watch(&self.vars, On::Any);
        scope.watch([self.placed], On::Min);
        if let Room::Listed { limits, .. } = &self.room {
            scope.watch(limits, On::Max);
        }
        scope.cost(Cost::Costly);
        scope.idempotent();
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        d.with_scratch(|d, scratch: &mut Scratch| self.filter(d, scratch))
    }

    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        match &self.room {
            Room::One { exempt } => exempt.ranges().for_each(|range| {
                hasher.write_i64(*range.start());
                hasher.write_i64(*range.end());
            }),
            Room::Listed { alphabet, .. } => {
                alphabet
                    .values()
                    .iter()
                    .for_each(|&value| hasher.write_i64(value));
            }
        }
    }
}

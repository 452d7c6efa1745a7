//! The global constraints that the solver library passes on, as conditions.

use whittle_core::prelude::*;

use super::{Translated, Translator, same_length};
use crate::predicate::Global;
use crate::syntax::Value;

impl Translator<'_> {
    pub(super) fn global(
        &mut self,
        global: Global,
        args: &[Value],
        strength: Option<Strength>,
    ) -> Translated {
        Ok(match global {
            Global::AllDifferent => {
                let distinct = all_different(self.vars(args[0]));
                match strength {
                    Some(strength) => distinct.strength(strength).into(),
                    None => distinct.into(),
                }
            }
            Global::AllDifferentExcept => {
                all_different_except(self.vars(args[0]), self.source.set(args[1]).clone())
            }
            Global::Table => {
                let (xs, rows) = (self.vars(args[0]), self.constants(args[1]));
                if xs.is_empty() || !rows.len().is_multiple_of(xs.len()) {
                    let (size, width) = (rows.len(), xs.len());
                    return Err(format!("{size} entries do not make rows of {width}"));
                }
                table(&xs, rows.chunks(xs.len()))
            }
            Global::Regular => regular(self.vars(args[0]), &self.automaton(&args[1..])?),
            Global::Count => occurrences(self.vars(args[0]), self.var(args[1]), self.var(args[2])),
            Global::Cardinality { closed } => {
                let (values, counts) = (self.constants(args[1]), self.vars(args[2]));
                same_length(values.len(), counts.len())?;
                let open = global_cardinality(self.vars(args[0]), values.into_iter().zip(counts));
                if closed { open.closed() } else { open }.into()
            }
            Global::CardinalityWithin { closed } => {
                let [values, lows, highs] = [1, 2, 3].map(|i| self.constants(args[i]));
                same_length(values.len(), lows.len())?;
                same_length(values.len(), highs.len())?;
                let limits = (0..values.len()).map(|i| (values[i], lows[i]..=highs[i]));
                let open = global_cardinality_within(self.vars(args[0]), limits);
                if closed { open.closed() } else { open }.into()
            }
            Global::NumberOfValues => number_of_values(self.vars(args[1]), self.var(args[0])),
            Global::Inverse => {
                // The values of each array are indices of the other.
                let (f, g) = (
                    self.indices(args[0], args[3]),
                    self.indices(args[2], args[1]),
                );
                if f.len() == g.len() {
                    inverse(f, g)
                } else {
                    Cond::FALSE
                }
            }
            Global::Lex { strict: true } => lex_less(self.vars(args[0]), self.vars(args[1])),
            Global::Lex { strict: false } => lex_less_eq(self.vars(args[0]), self.vars(args[1])),
            Global::Increasing { strict: true } => strictly_increasing(self.vars(args[0])),
            Global::Increasing { strict: false } => increasing(self.vars(args[0])),
            Global::Precede => {
                value_precede(args[0].constant(), args[1].constant(), self.vars(args[2]))
            }
            Global::PrecedeChain => {
                value_precede_chain(self.constants(args[0]), self.vars(args[1]))
            }
            Global::PrecedeSequence => self.precede_sequence(args[0]),
            Global::Circuit => circuit(self.indices(args[0], args[1])),
            Global::Subcircuit => subcircuit(self.indices(args[0], args[1])),
            Global::Disjunctive { strict } => {
                let [starts, durations] = [0, 1].map(|i| self.scheduled(args[i]));
                match strict {
                    true => disjunctive_strict(starts, durations),
                    false => disjunctive(starts, durations),
                }
            }
            Global::Cumulative => {
                let [starts, durations, demands] = [0, 1, 2].map(|i| self.scheduled(args[i]));
                cumulative(starts, durations, demands, self.scheduled(args[3])[0])
            }
            Global::Rectangles { strict } => {
                let [xs, ys, widths, heights] = [0, 1, 2, 3].map(|i| self.scheduled(args[i]));
                match strict {
                    true => non_overlapping_strict(xs, ys, widths, heights),
                    false => non_overlapping(xs, ys, widths, heights),
                }
            }
        })
    }

    /// Indices that count from `first`, as indices from 0.
    fn indices(&mut self, array: Value, first: Value) -> Vec<Var> {
        let first = first.constant();
        self.vars(array).into_iter().map(|x| x - first).collect()
    }

    /// Each positive value is preceded by the one below it.
    fn precede_sequence(&mut self, array: Value) -> Cond {
        let xs = self.vars(array);
        // No value can exceed the length, which keeps the chain short whatever the domains.
        let greatest = xs.iter().map(|&x| self.model.bounds(x).1).max();
        let last = greatest.unwrap_or(0).min(xs.len() as i64);
        let capped = Cond::all(xs.iter().map(|x| x.le(last)));
        capped & value_precede_chain(1..=last, &xs)
    }

    /// From the symbols, the transitions of each state in turn, the start and the accepting states.
    /// States count from 1. A transition is a state, 0 for none, or a set of states.
    fn automaton(&self, args: &[Value]) -> Result<Automaton, String> {
        let source = self.source;
        let (symbols, next) = (source.set(args[0]), source.elements(&args[1]));
        let width = usize::try_from(symbols.size()).unwrap_or(usize::MAX);
        if next.is_empty() || !next.len().is_multiple_of(width) {
            let size = next.len();
            return Err(format!("{size} transitions do not make rows of {width}"));
        }
        let states = 1..=(next.len() / width) as i64;
        let state = |number: i64| match states.contains(&number) {
            true => Ok(number as usize),
            false => Err(format!("the automaton has no state {number}")),
        };
        let mut transitions = Vec::new();
        for (from, row) in (1..).zip(next.chunks(width)) {
            for (symbol, &targets) in symbols.values().zip(row) {
                match targets {
                    Value::Int(0) => {}
                    Value::Int(to) => transitions.push((from, symbol, state(to)?)),
                    _ => {
                        for to in source.set(targets).values() {
                            transitions.push((from, symbol, state(to)?));
                        }
                    }
                }
            }
        }
        let accepting = source
            .set(args[3])
            .intersection(&Domain::from(states.clone()));
        let accepting = accepting.values().map(|number| number as usize);
        Ok(Automaton::new(
            state(args[2].constant())?,
            transitions,
            accepting,
        ))
    }
}

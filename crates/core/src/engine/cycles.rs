//! Cycles of inequalities that close during search.
//!
//! Around `x < y < x`, propagation moves each bound by one and starts again, as many times as the
//! variables have values. When a fixpoint takes long, the bound that moved last is traced back
//! through the inequalities that push it until the trace meets itself. The sum of that cycle's
//! inequalities does at once what the laps would, and its reason has only their guards and the
//! terms that do not cancel.
//!
//! A cycle through another kind of propagator has no such sum. Then the fixpoint is left unfinished
//! and the search branches, and from then on every propagator checks each solution.

use super::fixpoint::Space;
use crate::ir::{Constraint, Flat};
use crate::propagators::{Linear, Sense, WIDE_MAGNITUDE};
use crate::store::{Change, Conflict, Declared, Domains};
use crate::tuning::{CREEPING_LAPS, LONGEST_CYCLE_SUM};
use crate::values::{Atom, Rows, Var, gcd};

/// The inequalities that a model states or implies, each under its guard.
pub(super) struct Inequalities {
    rows: Vec<(Atom, Linear)>,
    /// For each side of a large variable, the rows that can raise it.
    raising: Rows<usize>,
}

impl Inequalities {
    pub fn of(flat: &Flat) -> Self {
        let mut rows = Vec::new();
        let ordered = |x: Var, y: Var| Linear::collect([(1, x), (-1, y)], Sense::Le, 0);
        for constraint in flat.constraints.iter().chain(&flat.implied()) {
            let mut add = |guard, linear: Option<Linear>| rows.extend(linear.map(|it| (guard, it)));
            let mut equate = |guard, x, y| [(x, y), (y, x)].map(|(x, y)| add(guard, ordered(x, y)));
            match constraint {
                Constraint::Linear { guard, linear } if linear.sense != Sense::Ne => {
                    add(
                        *guard,
                        Some(Linear {
                            sense: Sense::Le,
                            ..linear.clone()
                        }),
                    );
                    add(
                        *guard,
                        (linear.sense == Sense::Eq).then(|| linear.mirrored(-linear.constant)),
                    );
                }
                &Constraint::Equal { guard, x, y } => _ = equate(guard, x, y),
                Constraint::Element {
                    index,
                    array,
                    result,
                } => {
                    (0..)
                        .zip(array)
                        .for_each(|(at, &x)| _ = equate(Atom::eq(*index, at), x, *result));
                }
                Constraint::Maximum { terms, result } => {
                    terms
                        .iter()
                        .for_each(|&x| add(Atom::TRUE, ordered(x, *result)));
                }
                &Constraint::Abs { x, result } => {
                    for x in [x, -x] {
                        add(Atom::TRUE, ordered(x, result));
                        add(Atom::ge(x, 0), ordered(result, x));
                    }
                }
                _ => {}
            }
        }
        rows.retain(|(_, linear)| linear.magnitude(&flat.declared) < WIDE_MAGNITUDE);
        let sides = rows.iter().enumerate().flat_map(|(row, it)| {
            it.1.terms
                .iter()
                .map(move |term| (term.var.side() ^ 1, row))
        });
        let raising = Rows::grouped(2 * flat.declared.domains.len(), &sides.collect::<Vec<_>>());
        Self { rows, raising }
    }

    /// The row in force that pushes a side furthest, and its other side that moved last. Of rows
    /// that push alike, one whose source moved first is taken: the two halves of an equation would
    /// otherwise pass for a cycle.
    fn pusher(&self, side: usize, domains: &mut Domains, since: usize) -> Option<(usize, usize)> {
        let moved_at = domains.moves(side).next();
        let push = |&row: &usize| {
            let (guard, linear) = &self.rows[row];
            (domains.truth(*guard) == Some(true)).then_some(())?;
            let sides = linear
                .terms
                .iter()
                .map(|term| term.var.side())
                .filter(|&other| other != side ^ 1);
            let moved = sides.filter_map(|side| {
                Some((domains.moves(side).next().filter(|&at| at >= since)?, side))
            });
            let (at, source) = moved.max()?;
            let own = linear
                .terms
                .iter()
                .find(|term| term.var.side() == side ^ 1)?;
            let slack = linear.constant - linear.range(|x| domains.bounds(x)).0;
            let width = domains.max(own.var).abs_diff(domains.min(own.var));
            Some((
                i128::from(width) - slack.div_euclid(own.coefficient.into()),
                Some(at) < moved_at,
                at,
                row,
                source,
            ))
        };
        let best = self.raising[side].iter().filter_map(push).max();
        domains.meter.work += 8 * self.raising[side].len() as u64;
        best.map(|(.., row, source)| (row, source))
    }

    /// A cycle behind the side: each row with the side that it raises, which pushes the row before.
    fn cycle(
        &self,
        mut side: usize,
        domains: &mut Domains,
        since: usize,
    ) -> Option<Vec<(usize, usize)>> {
        let (mut path, mut places) = (Vec::new(), std::collections::HashMap::new());
        loop {
            if let Some(place) = places.insert(side, path.len()) {
                return Some(path.split_off(place));
            }
            let (row, source) = self.pusher(side, domains, since)?;
            path.push((row, side));
            side = source;
        }
    }

    /// The multiples of the rows that cancel each side but the first, added up.
    fn sum(
        &self,
        cycle: &[(usize, usize)],
        declared: &Declared,
        domains: &mut Domains,
    ) -> Option<Linear> {
        let mut sum = self.rows[cycle.first()?.0].1.clone();
        for &(row, side) in &cycle[1..] {
            (sum.terms.len() <= LONGEST_CYCLE_SUM && domains.spend(4 * sum.terms.len()).is_ok())
                .then_some(())?;
            let row = &self.rows[row].1;
            let factor = |linear: &Linear, side| {
                let term = linear.terms.iter().find(|term| term.var.side() == side);
                term.map(|term| term.coefficient)
            };
            let (Some(own), Some(other)) = (factor(&sum, side), factor(row, side ^ 1)) else {
                continue;
            };
            let (mut terms, mut constant) = (Vec::new(), 0_i128);
            for (linear, times) in [(&sum, other), (row, own)] {
                constant = constant.checked_add(linear.constant.checked_mul(times.into())?)?;
                for term in &linear.terms {
                    terms.push((term.coefficient.checked_mul(times)?, term.var));
                }
            }
            sum = Linear::collect(terms, Sense::Le, constant)?;
            let divisor = sum
                .terms
                .iter()
                .fold(0, |all, term| gcd(term.coefficient.into(), all))
                .max(1);
            sum.terms
                .iter_mut()
                .for_each(|term| term.coefficient /= divisor as i64);
            sum.constant = sum.constant.div_euclid(divisor);
        }
        (sum.magnitude(declared) < WIDE_MAGNITUDE).then_some(sum)
    }
}

impl Space {
    /// A bound that has just moved, and has done so more than `laps` times from `since` on.
    fn creeping(&self, since: usize, laps: usize) -> Option<usize> {
        let recent = self.domains.trail[since..].iter().rev().take(64);
        let bounds = recent.filter(|event| matches!(event.change, Change::Min | Change::Max));
        let is_creeping = |&side: &usize| {
            self.domains
                .moves(side)
                .take_while(|&at| at >= since)
                .nth(laps)
                .is_some()
        };
        bounds.map(|event| event.side()).find(is_creeping)
    }

    /// Whether the events from `since` on have a bound that creeps, and still has far to go.
    #[cold]
    pub(super) fn is_endless(&self, since: usize) -> bool {
        self.endless.is_some_and(|(laps, width)| {
            let range = self
                .creeping(since, laps)
                .map(|side| self.domains.range(side >> 1));
            range.is_some_and(|(min, max)| max.abs_diff(min) > width)
        })
    }

    /// Looks for a cycle among the events from `since` on. Returns whether it moved a bound.
    #[cold]
    pub(super) fn close_cycle(&mut self, since: usize) -> Result<bool, Conflict> {
        let Some(side) = self.creeping(since, CREEPING_LAPS) else {
            return Ok(false);
        };
        let domains = &mut self.domains;
        let inequalities = self.program.inequalities();
        let cycle = inequalities.cycle(side, domains, since).unwrap_or_default();
        let Some(sum) = inequalities.sum(&cycle, &self.program.declared, domains) else {
            return Ok(false);
        };
        domains.refused = None;
        domains.because(|_, reason| {
            cycle
                .iter()
                .for_each(|&(row, _)| reason.push(inequalities.rows[row].0));
            sum.terms.iter().for_each(|term| reason.min(term.var));
        });
        let events = domains.trail.len();
        let slack = sum.constant - sum.range(|x| domains.bounds(x)).0;
        if slack < 0 {
            self.cycles += 1;
            return Err(Conflict);
        }
        for term in &sum.terms {
            let most = i128::from(domains.min(term.var)) + slack / i128::from(term.coefficient);
            domains.set_max(term.var, most.try_into().unwrap_or(i64::MAX))?;
        }
        self.cycles += usize::from(domains.trail.len() > events);
        Ok(domains.trail.len() > events)
    }
}

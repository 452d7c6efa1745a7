//! All-different at bounds strength: no bound lies in a Hall interval, which is a range of k
//! values that holds k other variables.
//!
//! A pass costs O(n log n). It follows López-Ortiz, Quimper, Tromp and van Beek, "A fast and
//! simple algorithm for bounds consistency of the alldifferent constraint" (2003): taken by rising
//! maximum, each variable gets the least free value that it can, and a run of taken values that
//! ends at its maximum is a Hall interval. The explanation is the shortest such interval.

use crate::{Atom, Conflict, Cost, Domains, On, Outcome, Propagator, Reason, Scope, Var};

pub(super) struct HallIntervals {
    /// The variables and their negations, so that one pass serves both bounds.
    sides: [Vec<Var>; 2],
}

impl HallIntervals {
    pub fn new(vars: Vec<Var>) -> Self {
        let negated = vars.iter().map(|&x| -x).collect();
        Self {
            sides: [vars, negated],
        }
    }
}

impl Propagator for HallIntervals {
    fn scope(&self, scope: &mut Scope) {
        scope.watch(&self.sides[0], On::Bounds);
        scope.cost(Cost::Costly);
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        d.with_scratch(|d, sweeps: &mut [Sweep; 2]| {
            sweeps[0].raise_minima(d, &self.sides[0])?;
            sweeps[1].raise_minima(d, &self.sides[1])
        })
    }
}

/// A variable's bounds at the start of a pass, and the segments `first..end` that they cover.
#[derive(Clone, Copy, Default)]
struct Span {
    min: i64,
    max: i64,
    first: usize,
    end: usize,
}

/// The values from one bound of some variable up to the next.
struct Segment {
    start: i64,
    free: u64,
    /// Leads to the first segment from here on with a free value.
    next: usize,
    /// For a segment with a free value: where the taken values just before it begin.
    run_start: i64,
}

#[derive(Default)]
struct Sweep {
    spans: Vec<Span>,
    /// Both orders are kept between calls, since they change little.
    by_min: Vec<usize>,
    by_max: Vec<usize>,
    segments: Vec<Segment>,
    /// The maximal Hall intervals so far, ascending.
    halls: Vec<(i64, i64)>,
}

impl Sweep {
    fn raise_minima(&mut self, d: &mut Domains, vars: &[Var]) -> Outcome {
        self.cut_into_segments(d, vars);
        self.halls.clear();
        for position in 0..vars.len() {
            let index = self.by_max[position];
            let Span {
                min,
                max,
                first,
                end,
            } = self.spans[index];
            let open = self.first_open(first);
            if open >= end {
                d.because(|_, reason| {
                    self.explain_crowd(reason, vars, (min, max), 1);
                });
                return Err(Conflict);
            }
            let hall = self.halls.partition_point(|&(_, last)| last < min);
            if let Some(&(_, last)) = self.halls.get(hall).filter(|hall| hall.0 <= min) {
                d.because(|_, reason| {
                    let start = self.explain_crowd(reason, vars, (min, last), 0);
                    reason.push(Atom::ge(vars[index], start));
                });
                d.set_min(vars[index], last + 1)?;
            }
            self.segments[open].free -= 1;
            if self.segments[open].free == 0 {
                self.segments[open].next = open + 1;
                let (start, after) = (self.segments[open].run_start, self.first_open(open));
                self.segments[after].run_start = start;
                if after == end {
                    while self.halls.pop_if(|hall| hall.0 >= start).is_some() {}
                    self.halls.push((start, max));
                }
            }
        }
        Ok(())
    }

    fn cut_into_segments(&mut self, d: &Domains, vars: &[Var]) {
        let Self {
            spans,
            by_min,
            by_max,
            segments,
            ..
        } = self;
        spans.clear();
        spans.extend(vars.iter().map(|&x| Span {
            min: d.min(x),
            max: d.max(x),
            first: 0,
            end: 0,
        }));
        by_min.extend(by_min.len()..vars.len());
        by_max.extend(by_max.len()..vars.len());
        by_min.sort_unstable_by_key(|&index| spans[index].min);
        by_max.sort_unstable_by_key(|&index| spans[index].max);

        segments.clear();
        let mut cut = |start: i64| {
            if segments.last().is_none_or(|last| last.start < start) {
                if let Some(last) = segments.last_mut() {
                    last.free = start.abs_diff(last.start);
                }
                let next = segments.len();
                segments.push(Segment {
                    start,
                    free: u64::MAX,
                    next,
                    run_start: start,
                });
            }
            segments.len() - 1
        };
        let mut starting = by_min.iter().peekable();
        for &ending in by_max.iter() {
            let max = spans[ending].max;
            while let Some(&index) = starting.next_if(|&&index| spans[index].min <= max) {
                spans[index].first = cut(spans[index].min);
            }
            spans[ending].end = cut(max + 1);
        }
    }

    fn first_open(&mut self, mut index: usize) -> usize {
        while self.segments[index].next != index {
            let next = self.segments[self.segments[index].next].next;
            self.segments[index].next = next;
            index = next;
        }
        index
    }

    /// Finds the shortest range that covers `from..=last`, ends there, and holds `excess` more
    /// variables than values. Gives those variables as the reason, and returns its start.
    fn explain_crowd(
        &self,
        reason: &mut Reason,
        vars: &[Var],
        (from, last): (i64, i64),
        excess: u64,
    ) -> i64 {
        let inside = || {
            self.by_min
                .iter()
                .rev()
                .filter(|&&index| self.spans[index].max <= last)
        };
        let (mut start, mut count) = (from, 0);
        for &index in inside() {
            start = from.min(self.spans[index].min);
            count += 1;
            if count > last.abs_diff(start) + excess {
                break;
            }
        }
        for &index in inside().take(count as usize) {
            reason.push(Atom::ge(vars[index], start));
            reason.push(Atom::le(vars[index], last));
        }
        start
    }
}

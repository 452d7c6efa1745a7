//! The kit must pass a right propagator, and catch each way of spoiling it.

use std::collections::BTreeSet;

use super::{Kit, Strength, TestCase};
use crate::{Conflict, Domains, MAX_VALUE, MIN_VALUE, On, Outcome, Propagator, Reason, Scope, Var};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    PrunesTooMuch,
    AcceptsEqual,
    OnlyChecks,
    SleepsThroughMax,
    AssumesOneWord,
    AssumesDistinctVariables,
    Overflows,
    ExplainsWithoutTheOther,
    ExplainsWithAFalsehood,
}

/// `x < y`.
struct Less(Var, Var, Flaw);

impl Propagator for Less {
    fn scope(&self, scope: &mut Scope) {
        let &Self(x, y, flaw) = self;
        scope.watch([x], On::Min);
        scope.watch(
            [y],
            if flaw == Flaw::SleepsThroughMax {
                On::Never
            } else {
                On::Max
            },
        );
    }

    fn propagate(&self, d: &mut Domains) -> Outcome {
        let &Self(x, y, flaw) = self;
        let gap = match flaw {
            Flaw::PrunesTooMuch => 2,
            Flaw::AcceptsEqual => 0,
            _ => 1,
        };
        match flaw {
            Flaw::OnlyChecks => {
                return if d.min(x) < d.max(y) {
                    Ok(())
                } else {
                    Err(Conflict)
                };
            }
            Flaw::AssumesOneWord => d.keep_mask(y, d.min(y), u64::MAX)?,
            Flaw::AssumesDistinctVariables if x == y => return Ok(()),
            Flaw::Overflows if d.max(y).wrapping_sub(d.min(x)) < 0 => return Err(Conflict),
            Flaw::ExplainsWithAFalsehood => {
                d.because(|d, reason| reason.push(crate::Atom::eq(x, d.min(x))));
                d.set_min(y, d.min(x) + 1)?;
                d.tag(0);
            }
            _ => {}
        }
        d.set_min(y, d.min(x) + gap)?;
        d.set_max(x, d.max(y) - gap)
    }

    fn explain(&self, _: &Domains, reason: &mut Reason) {
        reason.min(self.0);
        if self.2 != Flaw::ExplainsWithoutTheOther {
            reason.max(self.1);
        }
    }
}

fn verdict(flaw: Flaw) -> Result<(), String> {
    let kit = Kit::new().cases(if flaw == Flaw::None { 300 } else { 5_000 });
    let verdict = kit.strength(Strength::Domain).try_check(|case| {
        let (x, y) = (case.var(), case.var());
        case.claim(Less(x, y, flaw), move |v| v.value(x) < v.value(y))
    });
    verdict.map_err(|example| example.to_string())
}

#[track_caller]
fn caught(flaw: Flaw, finding: &str) {
    let report = verdict(flaw).expect_err("the flaw is caught");
    assert!(report.contains(finding), "{report}");
}

#[test]
fn passes_a_right_propagator() {
    assert_eq!(verdict(Flaw::None), Ok(()));
}

#[test]
fn catches_wrong_solutions() {
    caught(Flaw::PrunesTooMuch, "misses the solution");
    caught(Flaw::AcceptsEqual, "which is no solution");
    caught(Flaw::SleepsThroughMax, "counter-example");
}

#[test]
fn catches_flaws_that_need_an_awkward_case() {
    caught(Flaw::AssumesOneWord, "misses the solution");
    caught(Flaw::AssumesDistinctVariables, "[x0, x0]");
    caught(Flaw::Overflows, "4611686018427387904");
}

#[test]
fn catches_weak_pruning() {
    caught(Flaw::OnlyChecks, "weaker than Domain strength");
}

#[test]
fn catches_wrong_explanations() {
    caught(Flaw::ExplainsWithoutTheOther, "wrong explanation");
    caught(Flaw::ExplainsWithAFalsehood, "did not hold");
}

#[test]
fn tells_the_strengths_apart() {
    let sum_is_3 = |row: &[i64]| row[0] + row[1] == 3;
    let left = [vec![0, 1, 3], vec![0, 1, 3]];
    assert_eq!(
        super::strength::unsupported(Strength::Value, &left, sum_is_3),
        None
    );
    assert_eq!(
        super::strength::unsupported(Strength::Bounds, &left, sum_is_3),
        None
    );
    assert_eq!(
        super::strength::unsupported(Strength::Domain, &left, sum_is_3),
        Some((0, 1))
    );
    let left = [vec![0, 4], vec![0, 3]];
    assert_eq!(
        super::strength::unsupported(Strength::Bounds, &left, sum_is_3),
        Some((0, 4))
    );
    let left = [vec![0], vec![2, 3]];
    assert_eq!(
        super::strength::unsupported(Strength::Value, &left, sum_is_3),
        Some((1, 2))
    );
}

#[test]
fn shrinks_a_counter_example() {
    let verdict = Kit::new().try_check(|case| {
        let n = case.length(0..=6);
        let xs = case.vars(n);
        let pairs = xs
            .windows(2)
            .map(|pair| Less(pair[0], pair[1], Flaw::AcceptsEqual));
        let constraint = crate::Cond::all(pairs);
        case.claim(constraint, move |v| {
            v.values(&xs).is_sorted_by(|a, b| a < b)
        })
    });
    insta::assert_snapshot!(verdict.unwrap_err(), @r"
    counter-example (case 0 of seed 0):
      x0 in [1]
      variables drawn: [x0, 1]
      lengths drawn: [2]
      posted: the constraint
    plain search accepts [x0 = 1], which is no solution
    ");
}

#[test]
fn draws_every_awkward_kind_of_case() {
    let mut seen = BTreeSet::new();
    let mut note = |kind: &'static str, present: bool| _ = present && seen.insert(kind);
    for seed in 0..200 {
        let mut case = TestCase::random(seed, true);
        let n = case.length(0..=4);
        case.vars(n);
        let script = case.into_script(400);
        note("empty list", n == 0);
        note("repeat", script.has_repeats());
        for term in &script.terms {
            note("constant", term.variable.is_none());
            note("view", term.negated && term.offset != 0);
        }
        for values in &script.domains {
            let (min, max) = (values[0], values[values.len() - 1]);
            let span = max.abs_diff(min) + 1;
            note("negative", min < 0);
            note("hole", span < 10 && span > values.len() as u64);
            note("span 63", span == 63);
            note("span 64", span == 64);
            note("span 65", span == 65);
            note("huge", span > 1_000_000);
            note("least", min == MIN_VALUE);
            note("greatest", max == MAX_VALUE);
        }
    }
    assert_eq!(seen.len(), 12, "{seen:?}");
}

//! Makes a failing case smaller, one change at a time, for as long as it still fails.

use super::case::{Script, Term};

/// Each attempt runs a whole trial.
const MOST_ATTEMPTS: usize = 2_000;

/// `fails` replays a script, and returns what it really drew and how that failed.
pub(super) fn shrink<F>(
    mut script: Script,
    mut fault: F,
    fails: impl Fn(Script) -> Option<(Script, F)>,
) -> (Script, F) {
    let mut attempts = 0;
    loop {
        let now = size(&script);
        let smaller = candidates(&script)
            .into_iter()
            .take(MOST_ATTEMPTS - attempts)
            .inspect(|_| attempts += 1)
            .filter_map(&fails)
            .find(|(found, _)| size(found) < now);
        match smaller {
            Some(found) => (script, fault) = found,
            None => return (script, fault),
        }
    }
}

/// Fewer terms first, then fewer views, fewer values, and smaller numbers.
fn size(script: &Script) -> (usize, usize, usize, u128) {
    let is_view = |term: &&Term| term.variable.is_some() && (term.negated || term.offset != 0);
    let offsets = script.terms.iter().map(|term| &term.offset);
    let numbers = script
        .domains
        .iter()
        .flatten()
        .chain(&script.numbers)
        .chain(offsets);
    (
        script.terms.len() + script.numbers.len(),
        script.terms.iter().filter(is_view).count() + usize::from(script.has_repeats()),
        script.domains.iter().map(Vec::len).sum(),
        numbers.map(|value| u128::from(value.unsigned_abs())).sum(),
    )
}

fn candidates(script: &Script) -> Vec<Script> {
    let mut all = Vec::new();
    let mut propose = |change: &dyn Fn(&mut Script)| {
        let mut candidate = script.clone();
        change(&mut candidate);
        all.push(candidate);
    };
    for (i, &length) in script
        .lengths
        .iter()
        .enumerate()
        .filter(|(_, length)| **length > 0)
    {
        propose(&|s| s.lengths[i] -= 1);
        for first in 0..script.terms.len() {
            // Lists of the same length lose the same place.
            for stride in [script.terms.len(), length as usize] {
                propose(&|s| {
                    s.lengths[i] -= 1;
                    let kept = |&(at, _): &(usize, Term)| at < first || (at - first) % stride != 0;
                    s.terms = s
                        .terms
                        .drain(..)
                        .enumerate()
                        .filter(kept)
                        .map(|(_, t)| t)
                        .collect();
                });
            }
        }
    }
    for (i, term) in script
        .terms
        .iter()
        .enumerate()
        .filter(|(_, term)| term.variable.is_some())
    {
        propose(&|s| {
            s.terms[i] = Term::plain(s.domains.len());
            s.domains.push(term.values(&script.domains));
        });
    }
    for (i, values) in script
        .domains
        .iter()
        .enumerate()
        .filter(|(_, values)| values.len() > 1)
    {
        for at in 0..values.len() {
            propose(&|s| _ = s.domains[i].remove(at));
        }
    }
    if let Some(&nearest) = script
        .domains
        .iter()
        .flatten()
        .min_by_key(|value| value.abs())
    {
        propose(&|s| {
            s.domains
                .iter_mut()
                .flatten()
                .for_each(|v| *v = v.saturating_sub(nearest))
        });
    }
    for (i, &number) in script
        .numbers
        .iter()
        .enumerate()
        .filter(|(_, number)| **number != 0)
    {
        for smaller in [0, number / 2, number - number.signum()] {
            propose(&|s| s.numbers[i] = smaller);
        }
    }
    let in_range = |value: &i64| (crate::MIN_VALUE..=crate::MAX_VALUE).contains(value);
    all.retain(|candidate| candidate.domains.iter().flatten().all(in_range));
    all
}

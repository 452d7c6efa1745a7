//! Laying explanations open, for the test kit to check.

use std::sync::Arc;

use super::fixpoint::Space;
use super::program::Program;
use crate::store::{Cause, Change, Lit, Op, ROOT, bits_of};
use crate::values::{Atom, Domain, MAX_VALUE, MIN_VALUE, Var};

/// A claim that no solution satisfies all the premises with the excluded values.
#[derive(Debug)]
pub(crate) struct Inference {
    pub premises: Vec<(Var, Domain)>,
    /// `None` for a conflict.
    pub excluded: Option<(Var, Domain)>,
    pub premises_held: bool,
}

/// Applies `decisions` one by one, and explains every event and conflict of a propagator, with
/// shortcuts and without.
pub(crate) fn audit(program: Program, decisions: &[Atom]) -> Vec<Inference> {
    let program = Arc::new(program);
    let audit = |takes_shortcuts| {
        let mut space = Space::new(program.clone());
        space.domains.takes_shortcuts = takes_shortcuts;
        audit_space(space, decisions)
    };
    [true, false].into_iter().flat_map(audit).collect()
}

fn audit_space(mut space: Space, decisions: &[Atom]) -> Vec<Inference> {
    space.domains.learning = true;
    // Above the root, even the first propagation has to give reasons.
    (0..=ROOT).for_each(|_| space.domains.push_level());
    let mut outcome = space.open();
    for &atom in decisions {
        if outcome.is_ok() && space.domains.truth(atom).is_none() {
            space.domains.push_level();
            space.domains.cause = Cause::Decision;
            outcome = space.domains.enforce(atom).and_then(|()| space.propagate());
        }
    }
    let by_propagator = |cause| {
        matches!(
            cause,
            Cause::Lazy { .. } | Cause::Eager { .. } | Cause::Fixed(_)
        )
    };
    let mut inferences = Vec::new();
    if outcome.is_err() && by_propagator(space.domains.cause) {
        let mut facts = Vec::new();
        space.explain_conflict(&mut facts);
        inferences.push(inference(&space, &facts, None));
    }
    while let Some(&event) = space.domains.trail.last() {
        space.domains.undo();
        if !by_propagator(event.cause) {
            continue;
        }
        let mut wholes = vec![!event.lit()];
        // Learning may also ask about a part of what was removed.
        if event.change == Change::Bits {
            let removed = event.old & !event.new;
            wholes[0].data = removed;
            let parts = bits_of(removed)
                .filter(|_| !removed.is_power_of_two())
                .take(2);
            wholes.extend(parts.map(|bit| Lit {
                data: 1 << bit,
                ..!event.lit()
            }));
        } else if event.change != Change::Hole && event.new != event.old.wrapping_add(1) {
            wholes.push(!Lit::bound(event.side(), event.old as i64 + 1));
        }
        for mut within in wholes {
            let mut facts = Vec::new();
            let kept = space.explain_event(&event, within, &mut facts);
            let on_target = !within.is_mask() || within.data & kept == 0;
            within.data |= if within.is_mask() { !kept } else { 0 };
            let mut inference = inference(&space, &facts, Some(within));
            inference.premises_held &= on_target;
            inferences.push(inference);
        }
    }
    inferences
}

fn inference(space: &Space, facts: &[Lit], excluded: Option<Lit>) -> Inference {
    let as_set = |lit: Lit| {
        let (var, value) = (lit.var(), lit.value());
        let base = space.domains.base(var);
        let values = match lit.op() {
            Op::In => bits_of(lit.data).map(|bit| base + bit as i64).collect(),
            Op::Min => (value..=MAX_VALUE).into(),
            Op::Max => (MIN_VALUE..=-value).into(),
            Op::Eq => (value..=value).into(),
            Op::Ne => Domain::from_ranges([MIN_VALUE..=value - 1, value + 1..=MAX_VALUE]),
        };
        let owner = if var == 0 {
            Var::SHARED
        } else {
            space.program.declared.owners.id
        };
        (Var::new(var, owner), values)
    };
    Inference {
        premises: facts.iter().copied().map(as_set).collect(),
        excluded: excluded.map(as_set),
        premises_held: facts.iter().all(|&fact| space.domains.holds(fact)),
    }
}

//! The trait that every constraint implements, built in or a user's own.

use std::any::Any;
use std::hash::Hasher;

use smallvec::SmallVec;

use super::Fault;
use crate::store::{Domains, NONE, Outcome, Reason, wake};
use crate::values::{Atom, Var};

/// A constraint, as a way of removing values that are in none of its solutions.
///
/// Two methods are enough, under both searches and under `not`, `or` and `implies`:
///
/// ```
/// use whittle_core::{Domains, Model, On, Outcome, Propagator, Scope, Var};
///
/// /// The second is not twice the first.
/// struct NotDouble(Var, Var);
///
/// impl Propagator for NotDouble {
///     fn scope(&self, scope: &mut Scope) {
///         scope.watch([self.0, self.1], On::Fixed);
///     }
///     fn propagate(&self, domains: &mut Domains) -> Outcome {
///         if let Some(half) = domains.value(self.0) {
///             domains.remove(self.1, 2 * half)?;
///         }
///         Ok(())
///     }
/// }
///
/// let mut model = Model::new();
/// let (x, y) = (model.var(1..=4), model.var(1..=4));
/// model.require(NotDouble(x, y));
/// assert_eq!(model.count()?, 14);
/// # Ok::<(), whittle_core::ModelError>(())
/// ```
///
/// A propagator never changes, and threads share it. What must be undone on backtracking goes in
/// [`Scope::state`], and buffers go in [`Domains::with_scratch`].
pub trait Propagator: Any + Send + Sync {
    /// Lists every variable that the propagator reads or writes, and what should wake it.
    fn scope(&self, scope: &mut Scope);

    /// Removes values that are in no solution of the constraint.
    ///
    /// It runs once at the start, and then whenever it is woken. It may remove as little as it
    /// likes, but once its whole scope is fixed it must fail exactly if the constraint is broken.
    fn propagate(&self, domains: &mut Domains) -> Outcome;

    /// Says why the constraint has no solution in `past`, for the search to learn from.
    ///
    /// For a conflict, `past` holds the domains that failed. For a write, it holds the domains
    /// just before, but with the pruned variable narrowed to values that the write removed. In
    /// both cases, add facts that hold in `past` and that together rule out every solution,
    /// facts on the pruned variable among them. Reversible state means nothing here.
    ///
    /// The default, everything known about the scope, is always right, but teaches little.
    fn explain(&self, past: &Domains, reason: &mut Reason) {
        let _ = past;
        reason.scope();
    }

    /// Like [`explain`](Self::explain), for a hint: adds the facts that a person would look at,
    /// and says what is wrong in `past`.
    ///
    /// With `None`, the default, a hint uses `explain` and says "forced by" the rule.
    fn describe(&self, past: &Domains, reason: &mut Reason) -> Option<Fault> {
        let _ = (past, reason);
        None
    }

    /// Reacts at once to an event that [`Scope::advise`] asked for, and may prune.
    ///
    /// This is only a shortcut. Under `not`, `or` and `implies` it is never called, so
    /// [`propagate`](Self::propagate) must be able to do the whole job.
    fn advise(&self, index: usize, domains: &mut Domains) -> Outcome {
        let _ = index;
        domains.schedule();
        Ok(())
    }

    /// What error messages call it.
    fn name(&self) -> &str {
        let path = std::any::type_name::<Self>();
        let path = path.split('<').next().unwrap_or(path);
        path.rsplit("::").next().unwrap_or(path)
    }

    /// Feeds `hasher` the constants that define the constraint, so that shards of different
    /// models are told apart. The name and the scope are counted already.
    fn fingerprint(&self, hasher: &mut dyn Hasher) {
        let _ = hasher;
    }
}

/// The changes to a variable that wake a propagator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum On {
    /// It has one value left.
    Fixed,
    /// Its minimum rose.
    Min,
    /// Its maximum fell.
    Max,
    /// Either bound moved.
    Bounds,
    /// It lost a value.
    Any,
    /// None: the variable is only in the scope.
    Never,
}

impl On {
    /// The flags of the events on the variable behind `view`.
    pub(crate) fn flags(self, view: Var) -> u8 {
        match (self, view.is_negated()) {
            (On::Fixed, _) => wake::FIXED,
            (On::Min, false) | (On::Max, true) => wake::MIN,
            (On::Max, false) | (On::Min, true) => wake::MAX,
            (On::Bounds, _) => wake::MIN | wake::MAX,
            (On::Any, _) => wake::ANY,
            (On::Never, _) => 0,
        }
    }
}

/// How long a propagator takes. Cheaper ones run first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cost {
    /// A few steps.
    Cheap,
    /// A pass over its scope.
    #[default]
    Linear,
    /// More than that.
    Costly,
}

/// What a [`Propagator`] declares about itself.
#[derive(Default)]
pub struct Scope {
    /// Each with its index for `advise`, or `NONE` to queue the propagator.
    pub(crate) watches: SmallVec<[(Var, On, u32); 8]>,
    pub(crate) state: Vec<u64>,
    pub(crate) cost: Cost,
    pub(crate) idempotent: bool,
    /// Whether a run spends what it costs, and is not to be charged for its whole scope.
    pub(crate) counts_own_work: bool,
    /// For each index of `advise`, an atom on its variable. Only the event that makes it hold matters.
    pub(crate) awaited: Vec<Atom>,
}

impl Scope {
    pub(crate) fn of(propagator: &dyn Propagator) -> Self {
        let mut scope = Self::default();
        propagator.scope(&mut scope);
        scope
    }

    pub(crate) fn vars(&self) -> impl Iterator<Item = Var> {
        self.watches.iter().map(|watch| watch.0)
    }

    /// Adds `vars` to the scope, and runs the propagator when one of them changes as `on` says.
    pub fn watch(&mut self, vars: impl IntoIterator<Item: Into<Var>>, on: On) {
        self.watches
            .extend(vars.into_iter().map(|var| (var.into(), on, NONE)));
    }

    /// Adds `var` to the scope, and calls [`Propagator::advise`] with `index` for each such
    /// change. [`On::Fixed`] comes exactly once, unless the variable was declared with one value.
    pub fn advise(&mut self, var: impl Into<Var>, on: On, index: usize) {
        self.watches.push((var.into(), on, index as u32));
    }

    /// Adds reversible words with these first values, for [`Domains::load`] and
    /// [`Domains::store`]. They are numbered from 0.
    pub fn state(&mut self, initial: impl IntoIterator<Item = u64>) {
        self.state.extend(initial);
    }

    /// Sets the propagator's place in the queue.
    pub fn cost(&mut self, cost: Cost) {
        self.cost = cost;
    }

    /// Promises that a second run straight after the first would remove nothing, so that the
    /// propagator's own writes need not wake it. Ignored if a variable is in the scope twice.
    pub fn idempotent(&mut self) {
        self.idempotent = true;
    }
}

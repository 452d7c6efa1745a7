//! The built-in brancher: select a variable, then pick a value.

use super::{Brancher, Node, UNSET};
use crate::store::Domains;
use crate::tuning::{SCAN_ALL_UP_TO, SCAN_WINDOW, SMOOTH_SCAN_UP_TO, SPLIT_ABOVE};
use crate::values::{Atom, Var};

/// Which variable to branch on. Ties go to the earliest, until the search restarts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Select {
    /// The first that is not fixed.
    InputOrder,
    /// The one with the fewest values.
    SmallestDomain,
    /// The one with the most values.
    LargestDomain,
    /// The one with the fewest values for each failure that it took part in.
    DomOverWeightedDegree,
    /// The one with the smallest value.
    SmallestMin,
    /// The one with the largest value.
    LargestMax,
    /// The one with the fewest values, and then the most constraints.
    MostConstrained,
    /// The one with the most constraints.
    Degree,
    /// The one with the widest gap between its two smallest values.
    MaxRegret,
    /// Any, by the solver's seed.
    Random,
}

/// What to try first for the selected variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pick {
    /// Its smallest value.
    Smallest,
    /// Its largest value.
    Largest,
    /// The value closest to the middle of its bounds.
    Middle,
    /// The value with as many values below it as above.
    Median,
    /// Any value, by the solver's seed.
    Random,
    /// The lower half of its range.
    LowerHalf,
    /// The upper half of its range.
    UpperHalf,
    /// Anything but its smallest value.
    NotSmallest,
    /// Anything but its largest value.
    NotLargest,
}

/// A [`Brancher`] over a list of variables.
///
/// ```
/// use whittle_core::{Branching, Model, Pick, Select};
///
/// let mut model = Model::new();
/// let xs = model.vars(2, 1..=5);
/// model.branch(Branching::new(&xs).select(Select::SmallestDomain).pick(Pick::Middle));
/// assert_eq!(model.solve()?.unwrap().values(&xs), [3, 3]);
/// # Ok::<(), whittle_core::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Branching {
    vars: Vec<Var>,
    select: Select,
    /// `None` is the solver's own choice.
    pick: Option<Pick>,
    pub(crate) is_trusted: bool,
}

impl Branching {
    /// Branches on `vars` in input order, smallest value first.
    pub fn new(vars: impl IntoIterator<Item: Into<Var>>) -> Self {
        let vars = vars.into_iter().map(Into::into).collect();
        Self {
            vars,
            select: Select::InputOrder,
            pick: Some(Pick::Smallest),
            is_trusted: false,
        }
    }

    /// Sets how the variable is selected. Among more than 20,000 variables, only 256 are
    /// compared, from the first open one on.
    pub fn select(self, select: Select) -> Self {
        Self { select, ..self }
    }

    /// Sets how the value is picked.
    pub fn pick(self, pick: Pick) -> Self {
        Self {
            pick: Some(pick),
            ..self
        }
    }

    /// Says that the model's branchers are better than learning's own choice. Learning then follows
    /// them after seven restarts of eight, and not after every other.
    pub fn trusted(self) -> Self {
        Self {
            is_trusted: true,
            ..self
        }
    }

    /// The solver's own brancher.
    pub(crate) fn fallback(vars: Vec<Var>) -> Self {
        Self {
            vars,
            select: Select::DomOverWeightedDegree,
            pick: None,
            is_trusted: false,
        }
    }

    pub(crate) fn renamed(&self, rename: impl Fn(Var) -> Var) -> Self {
        let vars = self.vars.iter().copied().map(rename).collect();
        Self { vars, ..*self }
    }

    pub(crate) fn vars(&self) -> &[Var] {
        &self.vars
    }

    pub(crate) fn strategy(&self) -> (Select, Option<Pick>) {
        (self.select, self.pick)
    }

    fn variable(&self, node: &mut Node) -> Option<Var> {
        let skipped = node.word(node.cursor) as usize;
        let first = self.vars[skipped..].iter().position(|&x| !node.is_fixed(x));
        let first = first.map_or(self.vars.len(), |first| skipped + first);
        node.domains.set_word(node.cursor, first as u64);
        let open = &self.vars[first..];
        if self.select == Select::InputOrder || open.is_empty() {
            return open.first().copied();
        }
        let is_smooth = self.pick.is_none() && node.experience.is_smooth;
        let most = if is_smooth {
            SMOOTH_SCAN_UP_TO
        } else {
            SCAN_ALL_UP_TO
        };
        let window = if self.vars.len() > most {
            SCAN_WINDOW
        } else {
            open.len()
        };
        let open = &open[..window.min(open.len())];
        node.domains.meter.work += open.len() as u64;
        node.experience.varied = true;
        let size = |node: &Node, x| node.size(x) as i128;
        let degree = |node: &Node, x: Var| i128::from(node.degrees[x.index()]);
        match self.select {
            Select::SmallestDomain => least(node, open, |n, x| n.size(x)),
            Select::LargestDomain => least(node, open, |n, x| -size(n, x)),
            Select::DomOverWeightedDegree => least(node, open, |n, x| {
                n.size(x) as f32 / (n.weighted_degree(x) as f32 + 0.5)
            }),
            Select::SmallestMin => least(node, open, |n, x| n.min(x)),
            Select::LargestMax => least(node, open, |n, x| -n.max(x)),
            Select::MostConstrained => least(node, open, |n, x| (size(n, x) << 32) - degree(n, x)),
            Select::Degree => least(node, open, |n, x| -degree(n, x)),
            Select::MaxRegret => least(node, open, |n, x| {
                i128::from(n.min(x)) - n.next_value(x, n.min(x) + 1).map_or(0, i128::from)
            }),
            Select::Random | Select::InputOrder => {
                let shuffle = std::mem::replace(&mut node.experience.shuffle, true);
                let any = least(node, open, |_, _| 0);
                node.experience.shuffle = shuffle;
                any
            }
        }
    }
}

/// The variable with the least key. The first is open.
#[inline]
fn least<K: PartialOrd + Copy>(
    node: &mut Node,
    vars: &[Var],
    key: impl Fn(&Node, Var) -> K,
) -> Option<Var> {
    let (&first, rest) = vars.split_first()?;
    let (mut best, mut least, mut ties) = (first, key(node, first), 1);
    for &x in rest {
        if node.is_fixed(x) {
            continue;
        }
        let key = key(node, x);
        if key < least {
            (best, least, ties) = (x, key, 1);
        } else if node.experience.shuffle && key == least {
            ties += 1;
            if node.random(ties) == 0 {
                best = x;
            }
        }
    }
    Some(best)
}

/// The largest value that is in the lower half of the range of `x`.
fn middle(domains: &Domains, x: Var) -> i64 {
    domains.min(x) + (domains.max(x).abs_diff(domains.min(x)) / 2) as i64
}

fn closest(domains: &Domains, x: Var, target: i64) -> i64 {
    let above = domains.next_value(x, target).unwrap_or(domains.max(x));
    let below = domains
        .next_value(-x, -target)
        .map_or(above, |value| -value);
    if below.abs_diff(target) <= above.abs_diff(target) {
        below
    } else {
        above
    }
}

/// The value with `rank` values below it; in a huge domain with holes, one near it.
fn ranked(domains: &Domains, x: Var, rank: u64) -> i64 {
    const WALK_UP_TO: u64 = 1 << 14;
    let (min, max) = domains.bounds(x);
    let size = domains.size(x);
    if size <= max.abs_diff(min) && size <= WALK_UP_TO {
        return domains.values(x).nth(rank as usize).unwrap_or(max);
    }
    let distance = u128::from(rank) * u128::from(max.abs_diff(min)) / u128::from(size - 1);
    closest(domains, x, min.saturating_add_unsigned(distance as u64))
}

/// What to try first when nothing is known: the least value, or the half nearer to zero.
pub(crate) fn first_guess(domains: &Domains, x: Var) -> Atom {
    let (min, max) = domains.bounds(x);
    if domains.size(x) <= SPLIT_ABOVE {
        Atom::eq(x, min)
    } else if min >= 0 {
        Atom::le(x, middle(domains, x))
    } else if max >= 0 {
        Atom::ge(x, 0)
    } else {
        Atom::ge(x, middle(domains, x) + 1)
    }
}

impl Brancher for Branching {
    fn as_branching(&self) -> Option<&Branching> {
        Some(self)
    }

    fn choose(&self, node: &mut Node) -> Option<Atom> {
        let x = self.variable(node)?;
        let Some(pick) = self.pick else {
            let preferred = node.experience.preferred[x.index()];
            return Some(if preferred != UNSET && node.has(x.index(), preferred) {
                Atom::eq(x.plain(), preferred)
            } else {
                first_guess(node, x)
            });
        };
        let size = node.size(x);
        Some(match pick {
            Pick::Smallest => Atom::eq(x, node.min(x)),
            Pick::Largest => Atom::eq(x, node.max(x)),
            Pick::Middle => Atom::eq(x, closest(node, x, middle(node, x))),
            Pick::Median => Atom::eq(x, ranked(node, x, (size - 1) / 2)),
            Pick::Random => {
                let rank = node.random(size);
                Atom::eq(x, ranked(node, x, rank))
            }
            Pick::LowerHalf => Atom::le(x, middle(node, x)),
            Pick::UpperHalf => Atom::ge(x, middle(node, x) + 1),
            Pick::NotSmallest => Atom::ne(x, node.min(x)),
            Pick::NotLargest => Atom::ne(x, node.max(x)),
        })
    }
}

//! The numbers that tune search and presolve. None of them changes an answer.
//!
//! Work is counted in units of some 5 ns. A limit that belongs to one propagator's algorithm stays
//! beside it, and so do those that fix the cut into shards, which is part of a stored format.

// Branching

/// A selection among more variables than this looks at `WINDOW` of them, from the first open one.
/// Looking at them all would make one descent quadratic.
pub(crate) const SCAN_ALL_UP_TO: usize = 20_000;
pub(crate) const SCAN_WINDOW: usize = 256;
/// The same for the solver's own selection, until the search has met a failure.
pub(crate) const SMOOTH_SCAN_UP_TO: usize = 2048;
/// The solver's own choice halves a domain larger than this, rather than trying each value.
pub(crate) const SPLIT_ABOVE: u64 = 256;
/// With this many decisions never yet in doubt, the tree will not be finished anyway.
pub(crate) const HOPELESS_DEPTH: usize = 16;
/// Beside a trusted brancher, learning makes its own choices after one restart in so many.
pub(crate) const TRUSTED_RESTARTS: u64 = 8;
/// A variable with more values than this is too wide to refute one value at a time.
pub(crate) const WIDE_DOMAIN: u64 = 4096;
/// After so many misses in a row, a wide variable waits for all the others, and is then bisected.
pub(crate) const CREEPING_MISSES: u8 = 64;

// The trail

/// So many events, some 50 MB, are a reason to condense bounds and to pack holes.
pub(crate) const CONDENSE_AFTER: usize = 1 << 20;
/// A variable that is declared with more values than this gets only that share of its activity.
pub(crate) const HUGE_DOMAIN: u64 = 1 << 16;
pub(crate) const HUGE_SHARE: f64 = 1e-9;
/// A descent with more events than this, some 340 MB, and 16 to a variable, goes on without learning.
pub(crate) const MOST_LEARNING_EVENTS: usize = 7_000_000;

// Learning

/// The number of learned clauses at the first deletion, its growth, and where it stops growing.
pub(crate) const FIRST_ROOM: usize = 2000;
pub(crate) const MORE_ROOM: usize = 150;
pub(crate) const MOST_ROOM: usize = 60_000;
/// The first room of a search in one fixed order, which meets the same subproblems much later.
pub(crate) const ORDERED_ROOM: usize = 30_000;
/// However few the clauses are, they may not have more literals than this.
pub(crate) const MOST_LITERALS: usize = 1 << 22;
/// A clause with at most this glue is the last to be deleted.
pub(crate) const PRECIOUS_GLUE: u32 = 3;
/// How many reasons deep minimisation looks, and the largest scope whose propagator it asks.
pub(crate) const MINIMISATION_DEPTH: u32 = 24;
pub(crate) const MINIMISED_SCOPE: usize = 48;
/// The most events that it takes back to ask one.
pub(crate) const MINIMISED_EVENTS: usize = 32;

// The vector engine

/// Beyond this, rows come from too slow a cache, and the general engine is faster.
pub(crate) const MOST_TABLE_BYTES: usize = 2 << 20;
/// The most terms in all the sums of a model.
pub(crate) const MOST_LANE_TERMS: usize = 128;
/// With no more filters than this, the search is that of a model without any.
pub(crate) const FEW_FILTERS: usize = 3;
/// A filter's first weight on each of its variables, before division by the square of its length.
pub(crate) const FILTER_WEIGHT: f32 = 10.0;
/// How much more each failure weighs than the one before.
pub(crate) const WEIGHT_GROWTH: f32 = 1.001;
/// The weight of a value's places beside a variable's, with sums and without. Sums prune when
/// variables are fixed, and orders when the extreme values are placed.
pub(crate) const PLACE_WEIGHTS: (f32, f32) = (1.0, 2.0);
/// A sum is skipped while its recent runs have pruned less often than this. A failure counts as so
/// many that pruned.
pub(crate) const LEAST_PAYOFF: f32 = 0.15;
pub(crate) const FAILURE_PAYOFF: f32 = 4.0;
/// The runs that count as recent, and the most that are skipped in a row.
pub(crate) const PAYOFF_RUNS: (f32, f32) = (8.0, 256.0);
/// Once there are this many solutions, failures say little about where the difficulty lies.
pub(crate) const PLENTY: u64 = 16;

// Workers. The head starts, the patience, the descent and the turns also decide which puzzle a seed
// gives: see `portfolio/team/pinned.rs`.

/// The work that the first worker gets to itself, which settles easy questions: some 0.3 ms.
pub(crate) const HEAD_START: u64 = 60_000;
/// The same for the vector engine and learning, which are hard to beat where they are first, and
/// before threads are started.
pub(crate) const LONG_HEAD_START: u64 = 2_000_000;
/// An enumeration may stall for the work that has led to solutions, divided by this.
pub(crate) const PATIENCE: u64 = 16;
/// A descent of this much work leaves a trail so long that a second one is a last resort.
pub(crate) const HUGE_DESCENT: u64 = 1 << 26;
/// The nodes that one thread counts or lists before the job is cut into pieces.
pub(crate) const SMALL_JOB: u64 = 1 << 14;
pub(crate) const MOST_THREADS: usize = 64;
/// After so many better solutions in a row, the objective is probed at once.
pub(crate) const CREEPING_SOLUTIONS: u32 = 8;
/// The failures that a probe may take, which grows by as many with each that is given up.
pub(crate) const PROBE_FAILURES: u64 = 50;
/// The work after which a search that is limited in failures looks at their number.
pub(crate) const SLICE: u64 = 10_000;
/// The failures that raising one term of the cost may take, and the most tries to shorten a core.
pub(crate) const CORE_FAILURES: u64 = 200;
pub(crate) const MOST_CORE_TRIMS: usize = 20;
/// What a move that fails adds to the weight of each broken rule, and the moves for each decision
/// after which local search starts afresh, which grow by as many each time.
pub(crate) const LOCAL_SEARCH: (f64, u64) = (0.05, 200);
/// With each such amount of work, its horizon grows by the first.
pub(crate) const LOCAL_PATIENCE: f64 = 2e7;

// The scheduler

/// The work in one turn, which grows with the work so far: from some 0.2 ms to some 2 ms.
pub(crate) const TURNS: (u64, u64) = (40_000, 400_000);
/// How much slower than plain search's a unit of learning's work is, since it misses the cache.
pub(crate) const LEARNING_COST: f64 = 2.0;
/// For each kind of worker, its least share, and its horizon while nothing suggests a nearer one.
pub(crate) const PLAIN: (f64, f64) = (0.14, 50.0);
pub(crate) const LEARNING: (f64, f64) = (0.08, 40.0);
pub(crate) const ORDERED: (f64, f64) = (0.15, 100.0);
pub(crate) const PROBING: (f64, f64) = (0.02, 1000.0);
pub(crate) const CORES: (f64, f64) = (0.05, 200.0);
pub(crate) const NEIGHBOURHOODS: (f64, f64) = (0.4, 100.0);
pub(crate) const FURTHER_NEIGHBOURHOODS: (f64, f64) = (0.2, 400.0);
pub(crate) const RELAXED: (f64, f64) = (0.01, 1000.0);
pub(crate) const RELAXED_OPTIMISING: (f64, f64) = (0.03, 30.0);
/// Local search, in an optimisation that has no solution yet, and in the search for any.
pub(crate) const FIRST_SOLUTION: (f64, f64) = (0.08, 12.0);
pub(crate) const ANY_SOLUTION: (f64, f64) = (0.01, 1000.0);
/// Plain search with no end in sight is doubted by its work divided by the first number, up to the
/// second. That multiplies its horizon and divides its least share.
pub(crate) const PLAIN_PATIENCE: (f64, f64) = (2e7, 4.0);
/// The most that one turn of a search counts for. Probing can make a turn far longer, and the
/// others would then have as long again before the search could use what it has found.
pub(crate) const LONGEST_TURN: f64 = 1e8;
/// The work of making an engine, and a relaxation or a local search with it, for each variable, constraint and clause.
pub(crate) const ENGINE_SETUP: u64 = 50;
pub(crate) const RELAXATION_SETUP: u64 = 300;
/// No estimate counts as nearer than this.
pub(crate) const NEAREST_HORIZON: f64 = 2.0;
/// The horizon that the worker is granted which improves the best solution fastest.
pub(crate) const IMPROVING_HORIZON: f64 = 4.0;
/// The part of all the work that counts as recent, and the most improvements that are remembered.
pub(crate) const RECENT: f64 = 0.125;
pub(crate) const FRESH_GAINS: f64 = 2.0;
/// In a long question, a tree's horizon below the first number multiplies the share by the second.
pub(crate) const NEAR_END: (f64, f64) = (20.0, 3.0);
/// What lies below so many decisions does not count towards the explored part of a tree.
pub(crate) const MEASURED_DEPTH: usize = 1000;
/// A tree's horizon beyond this says nothing.
pub(crate) const CREDIBLE_HORIZON: f64 = 200.0;
/// The least shares of auxiliary workers grow to their full size over so much work: about a second.
pub(crate) const LONG_QUESTION: f64 = 2e8;
/// Their horizons count in full after so much work, for the first estimates are mere guesses.
pub(crate) const SHORT_QUESTION: f64 = 1.5e8;
/// Their least shares shrink as the last better solution recedes, for then only the proof may be
/// missing, but never below this part.
pub(crate) const STALE_SHARE: f64 = 0.15;
/// After so many solutions, the workers of an enumeration are compared by their rates alone.
pub(crate) const RATED_SOLUTIONS: u64 = 8;
/// If twice the work has explored this many times as much, and the horizon is below the second
/// number, then it is taken to be at most the third.
pub(crate) const SPEEDING_UP: (f64, f64, f64) = (3.0, 1e6, 30.0);
/// Learning's horizon is `EVEN_HORIZON` when its clauses need this part of the decisions above a
/// conflict. Its odds change with that part by the second number, within the limits that follow.
pub(crate) const NEEDED_DECISIONS: (f64, f64, (f64, f64)) = (0.6, 2.5, (0.15, 0.92));
pub(crate) const EVEN_HORIZON: f64 = 40.0;

// Presolve

/// The work that a search may do before the costly steps run: so much, and so much for each term.
pub(crate) const PRESOLVE_AFTER: (u64, u64) = (20_000, 100);
/// The work that each step may do, likewise.
pub(crate) const PRESOLVE_WORK: (u64, u64) = (2_000_000, 100);
/// Variables are merged if one in so many can be.
pub(crate) const MERGES_ONE_IN: usize = 32;
/// A clique of this size replaces its disequalities even if it has values to spare.
pub(crate) const LARGE_CLIQUE: usize = 5;
/// A fixpoint with this many events is searched for a cycle, behind a bound that has moved more
/// often than the second number.
pub(crate) const LONG_FIXPOINT: usize = 512;
pub(crate) const CREEPING_LAPS: usize = 3;
/// The most terms in the sum of a cycle.
pub(crate) const LONGEST_CYCLE_SUM: usize = 1024;
/// A bound that has moved this often in one fixpoint, and is still huge, is left where it is.
pub(crate) const ENDLESS_LAPS: usize = 128;
/// Probing gets learning's work divided by this, and so many times that of each probe that succeeds.
pub(crate) const PROBING_SHARE: u64 = 32;
pub(crate) const PROBING_REWARD: i64 = 8;
/// The most values of a variable that is probed.
pub(crate) const PROBED_VALUES: u32 = 16;
/// The equations that are combined with the model's own: so many, and so many for each of those.
pub(crate) const EXPANSIONS: (usize, usize) = (30, 2);
/// The greatest total of the factors of a derived equation that is combined further, and that is kept.
pub(crate) const DERIVED_WEIGHTS: (i64, i64) = (14, 9);
/// The derived equations that are kept: so many, and so many for each hundred of the model's.
pub(crate) const IMPLIED_SUMS: (usize, usize) = (8, 100);
/// In hundredths of a term, what each group counts against a derived equation, and what each
/// hundredth of the way from the middle of its range to an end counts for it.
pub(crate) const LOOSENESS: (i64, i64) = (50, 3);
/// The most combinations that are tabulated for the vector engine in all, and the most rows of one table.
pub(crate) const MOST_TABULATED: usize = 1 << 17;
pub(crate) const MOST_TABULATED_ROWS: usize = 1 << 12;
pub(crate) const MOST_TABULATION_WORK: u64 = 10_000_000;
/// The most that the lists of an exact cover could take, at their deepest.
pub(crate) const MOST_COVER_BYTES: usize = 256 << 20;

// Neighbourhoods

/// The part of the decisions that the first neighbourhood frees.
pub(crate) const FIRST_NEIGHBOURHOOD: f64 = 0.25;
/// The failures that one may take: at first, and more for each since the last gain.
pub(crate) const NEIGHBOURHOOD_FAILURES: (u64, u64) = (60, 2);
/// The work that it may take for each of those failures, and for each item of the model.
pub(crate) const NEIGHBOURHOOD_WORK: (u64, u64) = (5_000, 300);
/// After so many without a gain, solutions of the same cost are accepted too.
pub(crate) const DRIFT_AFTER: u64 = 8;
/// The neighbourhoods without a gain before the first kick, and those that end a descent after one.
pub(crate) const FIRST_KICK: u64 = 30;
pub(crate) const DESCENT_PATIENCE: u64 = 20;

/// How far a worker's neighbourhoods stray from the best solution.
#[derive(Clone, Copy)]
pub(crate) struct Excursions {
    /// The neighbourhoods of the best solution between two excursions.
    pub interval: u64,
    /// The mean number of kicks in one, each from where the last descent ended.
    pub kicks: u64,
    /// Whether another worker's better solution ends a descent.
    pub is_recalled: bool,
    /// The most failures that a neighbourhood may take.
    pub most_failures: u64,
}

/// The first worker searches ever harder around the best solution, and the second strays from it.
pub(crate) const EXCURSIONS: [Excursions; 2] = [
    Excursions {
        interval: 30,
        kicks: 1,
        is_recalled: true,
        most_failures: 2000,
    },
    Excursions {
        interval: 1,
        kicks: 8,
        is_recalled: false,
        most_failures: 200,
    },
];
/// How much of its record an option keeps with each neighbourhood.
pub(crate) const BANDIT_MEMORY: f64 = 0.995;

// The linear relaxation

/// The steps of the simplex method in one unit of work.
pub(crate) const STEPS_PER_WORK: u64 = 5;
/// Constraints are relaxed until they have so many terms in all.
pub(crate) const MOST_RELAXED_TERMS: usize = 1 << 21;
/// The most columns for the values of one variable.
pub(crate) const MOST_PIECES: usize = 256;
/// A disequality is relaxed value by value if neither side has more values than this.
pub(crate) const SMALL_DISEQUALITY: u64 = 12;
/// How often the relaxation and the propagators answer each other at one node.
pub(crate) const GUIDE_TURNS: u32 = 8;
/// The steps of one visit to the relaxation.
pub(crate) const LP_STEPS: u64 = 500_000;
/// Once its first solves have taken more steps than this, its horizon recedes.
pub(crate) const LONG_OPENING: f64 = 3e7;
/// Its horizon until then, as a multiple of its nearest.
pub(crate) const OPENING_DOUBT: f64 = 5.0;
/// Its nearest and farthest horizon, with an objective and without. The nearest is for one that
/// finds at least half of its engine's failures.
pub(crate) const LP_HORIZONS: ((f64, f64), (f64, f64)) = ((4.0, 300.0), (150.0, 2000.0));
/// The failures over which that part is averaged, and the steps that count as one that it missed.
pub(crate) const USEFULNESS: (f64, f64) = (200.0, 1.5e6);
/// Whatever its failures, its horizon is at most the nearest, divided by this power of the part of
/// the cost's range that it has closed.
pub(crate) const CLOSING_POWER: i32 = 16;
/// The violated rows that enter the simplex at a time, while it has few.
pub(crate) const ROWS_PER_ROUND: usize = 200;
/// A cut leaves the simplex after so many solves in which it was slack, and a row after so many.
pub(crate) const IDLE_SOLVES: (u64, u64) = (6, 300);
/// The first rounds of cuts, the same in a neighbourhood, the rounds without effect that end them,
/// and the restarts between later rounds.
pub(crate) const CUT_ROUNDS: (u32, u32, u32, u64) = (40, 2, 3, 4);
pub(crate) const CUTS_PER_ROUND: usize = 100;
/// The steps that one kind of cut may take in a round.
pub(crate) const CUT_STEPS: u64 = 3_000_000;
/// A cut by rounding has no larger factor, and no more terms than this and a tenth of the columns.
pub(crate) const LARGEST_CUT_FACTOR: i128 = 1 << 24;
pub(crate) const MOST_CUT_TERMS: usize = 200;

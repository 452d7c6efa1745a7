//! The verbs, written once for every puzzle.

mod all;
mod check;
mod count;
mod explain;
mod forced;
mod generate;
mod runner;

use std::num::NonZeroU64;
use std::time::Instant;

use clap::{Args, Subcommand};
use whittle_core::{Shard, Solved, Stats, Workbench};

use crate::adapters::{Adapter, Leetcode, Unanswered};
use crate::console::Console;
use crate::options::{CommonOptions, Format};
use crate::reply::Reply;
use crate::status::Status;
use runner::{Printer, Runner};

/// Everything after the puzzle's name.
#[derive(Args)]
#[command(subcommand_value_name = "VERB", subcommand_help_heading = "Verbs")]
// Options follow the verb: clap would drop those before it that are repeated after it.
#[command(args_conflicts_with_subcommands = true)]
#[command(override_usage = "whittle <PUZZLE> <VERB> [INPUT] [OPTIONS]")]
pub(crate) struct PuzzleArgs<A: Adapter> {
    #[command(subcommand)]
    verb: Verb<A>,
    #[command(flatten)]
    adapter: A,
    #[command(flatten)]
    common: CommonOptions,
}

#[derive(Subcommand)]
enum Verb<A: Adapter> {
    /// Print one solution
    Solve {
        #[command(flatten)]
        input: A::Input,
    },
    /// Print every solution, as it is found
    All {
        #[command(flatten)]
        input: A::Input,
        /// Stop after N solutions of each puzzle
        #[arg(long, value_name = "N")]
        limit: Option<NonZeroU64>,
    },
    /// Print the number of solutions
    Count {
        #[command(flatten)]
        input: A::Input,
        /// Count share K of N, from 1, and print a result for `whittle merge`
        #[arg(long, value_name = "K/N")]
        shard: Option<Shard>,
    },
    /// Say whether the solution is unique
    Check {
        #[command(flatten)]
        input: A::Input,
    },
    /// Print the values that each cell takes in some solution
    Forced {
        #[command(flatten)]
        input: A::Input,
    },
    /// Print a minimal set of clues that contradict each other
    Why {
        #[command(flatten)]
        input: A::Input,
    },
    /// Print the next deduction, and the clues and rules that force it
    Hint {
        #[command(flatten)]
        input: A::Input,
        /// Print every step to the end, and the puzzle's grade
        #[arg(long)]
        all: bool,
    },
    /// Print new puzzles with exactly one solution
    Generate {
        #[command(flatten)]
        wanted: A::Recipe,
        /// The number of puzzles
        #[arg(long, value_name = "N", default_value_t = 1)]
        count: u64,
    },
    /// Print the puzzle as it was read, unsolved
    Show {
        #[command(flatten)]
        input: A::Input,
    },
}

/// What a verb makes of one puzzle.
type Answer = Result<Reply, Unanswered>;

impl<A: Adapter> Verb<A> {
    /// Refuses a format that makes no sense for this verb and puzzle.
    fn admit(&self, format: Format) -> Result<(), String> {
        let refusal = match (format, self) {
            (Format::Leetcode, Self::Solve { .. }) if A::LEETCODE == Some(Leetcode::Solve) => {
                return Ok(());
            }
            (Format::Leetcode, Self::All { .. }) if A::LEETCODE == Some(Leetcode::All) => {
                return Ok(());
            }
            (Format::Leetcode, _) => {
                "--format leetcode is for `queens all` and `sudoku solve`".into()
            }
            (
                Format::Svg,
                Self::Solve { .. } | Self::All { .. } | Self::Generate { .. } | Self::Show { .. },
            ) => return Ok(()),
            (Format::Svg, _) => "--format svg is for `solve`, `all`, `generate` and `show`".into(),
            (Format::Line, Self::Generate { .. }) if !A::READS_LINES => {
                format!(
                    "a {} puzzle has no one-line form that can be read back",
                    A::NAME
                )
            }
            _ => return Ok(()),
        };
        Err(refusal)
    }

    fn answers_in_one_line(&self) -> bool {
        matches!(
            self,
            Self::Count { .. } | Self::Check { .. } | Self::Why { .. }
        )
    }
}

pub(crate) fn run<A: Adapter>(args: PuzzleArgs<A>) -> Status {
    let PuzzleArgs {
        verb,
        adapter,
        common,
    } = args;
    Console::run(|console| {
        if let Err(refusal) = verb.admit(common.format) {
            return console.error(&refusal);
        }
        let format = match common.format {
            Format::Grid if verb.answers_in_one_line() => Format::Line,
            format => format,
        };
        let start = Instant::now();
        let mut runner = Runner {
            adapter: &adapter,
            bench: Workbench::new(common.for_solver(console.cancel_token())),
            printer: Printer::new(console, format),
        };
        match verb {
            Verb::Solve { input } => runner.each(input, |bench, p| solve::<A>(bench, p, format)),
            Verb::All { input, limit } => all::run(&mut runner, input, limit),
            Verb::Count { input, shard } => runner.each(input, |bench, p| match shard {
                Some(shard) => count::shard::<A>(bench, p, shard, &console.progress),
                None => count::whole::<A>(bench, p, format, &console.progress),
            }),
            Verb::Check { input } => {
                runner.each(input, |bench, p| check::answer::<A>(bench, p, format))
            }
            Verb::Forced { input } => {
                runner.each(input, |bench, p| forced::answer::<A>(bench, p, format))
            }
            Verb::Why { input } => {
                runner.each(input, |bench, p| explain::why::<A>(bench, p, format))
            }
            Verb::Hint { input, all } => {
                runner.each(input, |bench, p| explain::hint::<A>(bench, p, format, all))
            }
            Verb::Generate { wanted, count } => {
                generate::run(&mut runner, &wanted, count, common.seed)
            }
            Verb::Show { input } => {
                runner.each(input, |_, p| Ok(generate::unsolved::<A>(p, format, false)))
            }
        }
        console.progress.clear();
        if common.stats {
            print_stats(console, &runner.bench.stats(), start);
        }
    })
}

fn solve<A: Adapter>(
    bench: &mut Workbench<A::Puzzle>,
    puzzle: &A::Puzzle,
    format: Format,
) -> Answer {
    match bench.solve(puzzle)? {
        Solved::Solution(solution) => Ok(Reply::solution::<A>(format, puzzle, &solution)),
        Solved::NoSolution => Ok(Reply::none::<A>(format, puzzle).with_status(Status::Negative)),
        Solved::Stopped(stop) => Err(stop.into()),
    }
}

/// The totals over all puzzles and threads, and the time on the clock.
fn print_stats(console: &Console, stats: &Stats, start: Instant) {
    let counts = [
        ("nodes", stats.nodes),
        ("failures", stats.failures),
        ("propagations", stats.propagations),
        ("restarts", stats.restarts),
        ("learned clauses", stats.learned),
    ];
    for (name, count) in counts {
        console.note(&format!("{name}: {count}"));
    }
    console.note(&format!("time: {:.3} s", start.elapsed().as_secs_f64()));
}

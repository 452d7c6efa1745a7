//! The options that every puzzle and verb takes.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use whittle_core::{Cancel, Options, Search};

const MAX_THREADS: i64 = 1024;
const MAX_TIME: Duration = Duration::from_secs(10 * 366 * 24 * 3600);

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct CommonOptions {
    /// The form of the answers
    #[arg(long, global = true, value_enum, default_value_t = Format::Grid)]
    pub format: Format,
    /// The number of threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Give up on each puzzle after this long, such as 500ms, 10s or 2m
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Print nodes, failures, propagations and time to standard error
    #[arg(long, global = true)]
    pub stats: bool,
    /// The seed of random choices
    #[arg(long, global = true, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Plain depth-first search, clause learning, or whichever does better
    #[arg(long, global = true, value_enum, default_value_t = SearchName::Auto)]
    search: SearchName,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Grid,
    Line,
    Json,
    Leetcode,
    Svg,
}

#[derive(Clone, Copy, ValueEnum)]
enum SearchName {
    Auto,
    Dfs,
    Learn,
}

impl CommonOptions {
    pub fn for_solver(&self, cancel: Cancel) -> Options {
        let all_cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let mut options = Options::default();
        options.search = match self.search {
            SearchName::Auto => Search::Auto,
            SearchName::Dfs => Search::Dfs,
            SearchName::Learn => Search::Learn,
        };
        options.seed = self.seed;
        options.threads = self.threads.map_or_else(all_cores, usize::from);
        options.time_limit = self.time_limit;
        options.cancel = Some(cancel);
        options
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    match humantime::parse_duration(text) {
        Ok(time) if time <= MAX_TIME => Ok(time),
        Ok(_) => Err("the longest limit is 10 years"),
        Err(_) => Err("expected a number and a unit, such as 500ms, 10s or 2m"),
    }
}

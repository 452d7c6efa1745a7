//! Everything after the puzzle's name: the verbs, and the options that they take.

use std::ffi::OsStr;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, ValueEnum, value_parser};
use whittle_core::{Cancel, Options, Search, Shard};

use crate::input::{self, MAX_LINE_BYTES, Place, Report};
use crate::{Format, Kind, Setting, Settings, Stage, Verb};

const MAX_THREADS: i64 = 1024;
const MAX_TIME: Duration = Duration::from_secs(10 * 366 * 24 * 3600);

const VERBS: &[(&str, &str)] = &[
    ("solve", "Print one solution"),
    ("all", "Print every solution, as it is found"),
    ("count", "Print the number of solutions"),
    ("check", "Say whether the solution is unique"),
    (
        "forced",
        "Print the values that each cell takes in some solution",
    ),
    (
        "why",
        "Print a minimal set of clues that contradict each other",
    ),
    (
        "hint",
        "Print the next deduction, and the clues and rules that force it",
    ),
    (
        "redundant",
        "Print the clues that a unique puzzle can do without",
    ),
    ("generate", "Print new puzzles with exactly one solution"),
    ("show", "Print the puzzle as it was read, unsolved"),
];

/// Gives a puzzle's command its verbs and options. If it is known which verb is `asked`, the
/// others get no options.
pub(super) fn with_verbs(command: Command, kind: &Kind, asked: Option<&OsStr>) -> Command {
    let settings = kind.settings();
    let at = |stage| {
        settings
            .iter()
            .filter(move |setting| setting.stage == stage)
    };
    let verbs = VERBS.iter().map(|&(name, about)| {
        let verb = Command::new(name).about(about);
        if asked.is_some_and(|asked| asked != name) {
            return verb;
        }
        let verb = match name {
            "generate" => (verb.args(at(Stage::Generating).map(option))).hide(!kind.generates()),
            _ if settings.iter().any(Setting::is_input) => {
                verb.args(at(Stage::Reading).map(option))
            }
            _ => verb.arg(files()).args(at(Stage::Reading).map(option)),
        };
        verb.args(own_option(name)).args(sheet_options(name))
    });
    let command = command
        .subcommands(verbs)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand_value_name("VERB")
        .subcommand_help_heading("Verbs")
        // Options follow the verb: clap would drop those before it that are repeated after it.
        .args_conflicts_with_subcommands(true)
        .args(at(Stage::Always).map(|setting| option(setting).global(true)));
    let command = CommonOptions::augment_args(command);
    match kind.rules() == kind.about() {
        true => command,
        false => command.about(format!("{}\n\n{}", kind.about(), kind.rules())),
    }
}

pub(super) fn is_verb(word: &OsStr) -> bool {
    VERBS.iter().any(|verb| verb.0 == word)
}

/// The verbs that take links, where no puzzle is named.
pub(super) fn link_verbs() -> impl Iterator<Item = Command> {
    VERBS.iter().map(|&(name, about)| {
        let links = "Links, or files of them; with none, or `-`, standard input";
        let verb = Command::new(name).arg(files().value_name("LINK").help(links));
        (CommonOptions::augment_args(verb.args(own_option(name)).args(sheet_options(name)))
            .about(about))
        .hide(true)
    })
}

fn files() -> Arg {
    (Arg::new("input").value_name("FILE").num_args(1..))
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf))
        .help("Files of puzzles, or links; with none, or `-`, standard input")
}

fn option(setting: &Setting) -> Arg {
    let mut arg = Arg::new(&setting.name).help(&setting.help);
    if let Some(heading) = &setting.heading {
        arg = arg.help_heading(heading);
    }
    arg = match setting.is_positional {
        true => arg.required(!setting.is_file).allow_negative_numbers(true),
        false => arg.long(&setting.name),
    };
    let Some(value_name) = &setting.value_name else {
        return arg.action(ArgAction::SetTrue);
    };
    arg = arg.value_name(value_name);
    if setting.is_input() {
        return arg.id("input").value_parser(value_parser!(PathBuf));
    }
    if setting.is_file {
        return arg.value_parser(value_parser!(PathBuf));
    }
    if let Some(default) = &setting.default {
        arg = arg.default_value(default);
    }
    if setting.is_repeated {
        arg = arg.action(ArgAction::Append);
    }
    if !setting.choices.is_empty() {
        return arg.value_parser(PossibleValuesParser::new(&setting.choices));
    }
    // A value such as `-1,2` then meets the puzzle's own message.
    let (hyphens, setting) = (!setting.is_positional, setting.clone());
    arg.allow_hyphen_values(hyphens)
        .value_parser(move |text: &str| setting.accepts(text).map(|()| text.to_owned()))
}

/// The option that only this verb has.
fn own_option(verb: &str) -> Option<Arg> {
    let named = |name, help| Arg::new(name).long(name).help(help);
    Some(match verb {
        "all" => named("limit", "Stop after N solutions of each puzzle")
            .value_name("N")
            .value_parser(value_parser!(NonZeroU64)),
        "count" => named(
            "shard",
            "Count share K of N, from 1, and print a result for `whittle merge`",
        )
        .value_name("K/N")
        .value_parser(value_parser!(Shard)),
        "hint" => named("all", "Print every step to the end, and the puzzle's grade")
            .action(ArgAction::SetTrue),
        "generate" => named("count", "The number of puzzles")
            .value_name("N")
            .default_value("1")
            .value_parser(value_parser!(u64)),
        _ => return None,
    })
}

fn sheet_options(verb: &str) -> Vec<Arg> {
    match verb {
        #[cfg(feature = "pdf")]
        "solve" | "generate" | "show" => super::sheets::options().into(),
        _ => Vec::new(),
    }
}

/// The verb of this name, unless it is `generate`.
pub(super) fn verb(name: &str, matches: &ArgMatches) -> Option<Verb> {
    Some(match name {
        "solve" => Verb::Solve,
        "all" => Verb::All {
            limit: (matches.get_one("limit").copied()).map_or(u64::MAX, NonZeroU64::get),
        },
        "count" => (matches.get_one("shard").copied()).map_or(Verb::Count, Verb::Shard),
        "check" => Verb::Check,
        "forced" => Verb::Forced,
        "why" => Verb::Why,
        "hint" if matches.get_flag("all") => Verb::Walk,
        "hint" => Verb::Hint,
        "redundant" => Verb::Redundant,
        "show" => Verb::Show,
        _ => return None,
    })
}

/// The values of the puzzle's own options.
pub(super) fn settings(
    kind: &Kind,
    stage: Stage,
    matches: &ArgMatches,
) -> Result<Settings, String> {
    let mut given = Settings::new();
    for setting in kind.settings() {
        let name = setting.name.as_str();
        if !setting.applies(stage) || setting.is_input() {
            continue;
        } else if setting.is_file {
            if let Some(path) = matches.get_one::<PathBuf>(name) {
                given = given.with(name, contents(path).map_err(|report| report.to_string())?);
            }
        } else if setting.value_name.is_some() {
            let values = matches.get_many::<String>(name).into_iter().flatten();
            given = values.fold(given, |given, value| given.with(name, value));
        } else if matches.get_flag(name) {
            given = given.with_flag(name);
        }
    }
    Ok(given)
}

fn contents(path: &Path) -> Result<String, Report> {
    if let Some(link) = path.to_str().filter(|text| input::is_link(text)) {
        return Ok(link.to_owned());
    }
    let (file, mut text) = (Place::file(path), String::new());
    for (line, number) in input::open(path)?.zip(1..) {
        text += &line.map_err(|error| Report::new(file.at(number), error))?;
        text.push('\n');
        if text.len() > MAX_LINE_BYTES {
            let limit = MAX_LINE_BYTES >> 20;
            return Err(Report::new(
                file,
                format!("the file is larger than {limit} MiB"),
            ));
        }
    }
    Ok(text)
}

/// The files and links to read. With none, standard input.
pub(super) fn inputs(matches: &ArgMatches) -> Vec<PathBuf> {
    match matches.get_many("input") {
        Some(inputs) => inputs.cloned().collect(),
        None => vec!["-".into()],
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct CommonOptions {
    /// The form of the answers
    #[arg(long, global = true, default_value = "grid", value_parser = formats())]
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

fn formats() -> impl TypedValueParser<Value = Format> {
    let all = || Format::ALL.iter().copied();
    PossibleValuesParser::new(all().map(Format::name))
        .try_map(move |name| all().find(|format| format.name() == name).ok_or("unknown"))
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

//! A whole command line, for one puzzle or for a list of them.

mod arguments;
mod console;
mod deadline;
mod generate;
mod merge;
mod printer;
mod runner;
#[cfg(feature = "pdf")]
mod sheets;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::{Kind, Puzzle, Status};
use console::Console;
use runner::Subject;

const STATUSES: &str = "\
Exit status:
  0    answered
  1    no solution (solve, all), or not unique (check, redundant)
  2    wrong usage or unreadable input
  3    a limit was reached first
  130  interrupted";

/// Runs `PROGRAM VERB [INPUT] [OPTIONS]` for one puzzle, on this process's arguments and streams.
pub fn main<P: Puzzle>() -> ExitCode {
    run_one(Kind::of::<P>()).code().into()
}

fn run_one(kind: Kind) -> Status {
    let path = std::env::args_os().next().map(PathBuf::from);
    let stem = path.as_deref().and_then(|path| path.file_stem()?.to_str());
    let name = stem.unwrap_or(kind.name()).to_owned();
    let command = arguments::with_verbs(Command::new(&name).about(kind.about()), &kind, None)
        .override_usage(format!("{name} <VERB> [INPUT] [OPTIONS]"))
        .subcommands([merge_command(), completions_command()])
        .after_help(STATUSES);
    let matches = command.clone().get_matches();
    match matches.subcommand().expect("a verb is required") {
        ("merge", matches) => merge(matches),
        ("completions", matches) => completions(command, matches),
        (verb, matches) => runner::run(Subject::Puzzle(kind), verb, matches),
    }
}

/// What a tool has to tell the user, or why it failed.
type Tool = fn(&ArgMatches) -> Result<String, String>;

/// A command line for several puzzles: `PROGRAM PUZZLE VERB [INPUT] [OPTIONS]`.
#[derive(Debug)]
pub struct Program {
    command: Command,
    examples: Vec<String>,
    kinds: Vec<Kind>,
    tools: Vec<(Command, Tool)>,
}

impl Program {
    /// A program with no puzzles yet.
    pub fn new(name: &str, version: &str, about: &str) -> Self {
        let command = Command::new(name.to_owned()).bin_name(name);
        Self {
            command: command.version(version.to_owned()).about(about.to_owned()),
            examples: Vec::new(),
            kinds: Vec::new(),
            tools: Vec::new(),
        }
    }

    /// Adds puzzles.
    #[must_use]
    pub fn puzzles(mut self, kinds: impl IntoIterator<Item = Kind>) -> Self {
        self.kinds.extend(kinds);
        self
    }

    /// Adds a line to the examples in `--help`.
    #[must_use]
    pub fn example(mut self, example: &str) -> Self {
        self.examples.push(format!("  {example}\n"));
        self
    }

    /// Adds a command that is no puzzle. What it returns goes to standard error.
    #[must_use]
    pub fn tool(mut self, command: Command, run: Tool) -> Self {
        self.tools.push((command, run));
        self
    }

    /// Runs it on this process's arguments and streams.
    pub fn run(self) -> ExitCode {
        let mut words: Vec<OsString> = std::env::args_os().collect();
        if let Some(kind) = self.linked_kind(&words) {
            words.insert(1, kind.name().into());
        }
        let first = words.iter().skip(1).find(|&word| word != "help");
        let is_unnamed = first.is_some_and(|word| arguments::is_verb(word));
        // The verbs and options of every puzzle take longer to declare than an easy one to solve.
        let is_named = |kind: &Kind| words.iter().take(3).any(|word| word == kind.name());
        let verbs = arguments::link_verbs().take(if is_unnamed { usize::MAX } else { 0 });
        let is_asked = |word: &&OsString| words[1] != "help" && arguments::is_verb(word);
        let asked = words.get(2).filter(is_asked).map(OsString::as_os_str);
        let matches = (self.command(is_named, asked).subcommands(verbs)).get_matches_from(&words);
        let (name, matches) = matches.subcommand().expect("a command is required");
        let kind = self.kinds.iter().find(|kind| kind.name() == name);
        let tool = self.tools.iter().find(|tool| tool.0.get_name() == name);
        let status = match (kind, tool, name) {
            (Some(kind), ..) => {
                let (verb, matches) = matches.subcommand().expect("a verb is required");
                runner::run(Subject::Puzzle(*kind), verb, matches)
            }
            (_, Some((_, run)), _) => Console::run(|console| match run(matches) {
                Ok(note) => console.note(&note),
                Err(cause) => console.error(&cause),
            }),
            (.., "merge") => merge(matches),
            (.., "completions") => completions(self.command(|_| true, None), matches),
            (.., verb) => runner::run(Subject::Links(&self.kinds), verb, matches),
        };
        status.code().into()
    }

    /// The one kind that `PROGRAM VERB LINK...` is about, whose own options may then be given.
    fn linked_kind(&self, words: &[OsString]) -> Option<Kind> {
        let (_, rest) =
            (words.get(1..)?.split_first()).filter(|(verb, _)| arguments::is_verb(verb))?;
        let links = rest.iter().filter_map(|word| word.to_str());
        let mut kinds = links.filter_map(|link| Kind::for_link(&self.kinds, link));
        let first = kinds.next()?;
        kinds
            .all(|kind| kind.name() == first.name())
            .then_some(first)
    }

    fn command(&self, has_verbs: impl Fn(&Kind) -> bool, asked: Option<&OsStr>) -> Command {
        let name = self.command.get_name();
        let puzzles = self.kinds.iter().map(|kind| {
            let puzzle = Command::new(kind.name()).about(kind.about());
            match has_verbs(kind) {
                true => arguments::with_verbs(puzzle, kind, asked)
                    .override_usage(format!("{name} <PUZZLE> <VERB> [INPUT] [OPTIONS]")),
                false => puzzle,
            }
        });
        let epilogue = match self.examples.concat().as_str() {
            "" => STATUSES.to_owned(),
            examples => format!("Examples:\n{examples}\n{STATUSES}"),
        };
        (self.command.clone().after_help(epilogue))
            .subcommand_required(true)
            .arg_required_else_help(true)
            .subcommands(puzzles)
            .subcommand(merge_command())
            .subcommands(self.tools.iter().map(|tool| tool.0.clone()))
            .subcommand(completions_command())
    }
}

fn merge_command() -> Command {
    let files = (Arg::new("files").value_name("FILE").required(true))
        .num_args(1..)
        .value_parser(value_parser!(PathBuf))
        .help("Files of shard results, or folders of them; `-` is standard input");
    (Command::new("merge").arg(files)).about("Add up the results of `count --shard`")
}

fn merge(matches: &ArgMatches) -> Status {
    let files = matches.get_many("files").into_iter().flatten();
    let files: Vec<PathBuf> = files.cloned().collect();
    Console::run(|console| merge::merge(&files, console))
}

fn completions_command() -> Command {
    let shell = (Arg::new("shell").value_name("SHELL").required(true))
        .value_parser(value_parser!(Shell))
        .help("The shell");
    (Command::new("completions").arg(shell)).about("Print a shell's completion script")
}

fn completions(mut command: Command, matches: &ArgMatches) -> Status {
    let shell: Shell = *matches.get_one("shell").expect("the shell is required");
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Console::run(|console| console.write(&String::from_utf8_lossy(&script)))
}

//! Runs the `whittle` command.

use std::fmt;
use std::io::Write;
use std::process::{Child, Command, Stdio};

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The command with its three streams piped. Spaces separate the arguments.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whittle"));
    command.args(arguments.split_whitespace());
    command.env_remove("CLICOLOR_FORCE");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn whittle(arguments: &str, stdin: &str) -> Run {
    feed(&mut command(arguments), stdin)
}

pub fn feed(command: &mut Command, stdin: &str) -> Run {
    let mut child = command.spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // The program need not read its input.
        scope.spawn(move || pipe.write_all(stdin.as_bytes()).ok());
        finish(child)
    })
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().expect("the program was killed"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Sends the signal of this name, such as `INT`.
#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success());
}

/// Several runs on one input, as a terminal would show them.
pub fn transcript(commands: &[&str], stdin: &str) -> String {
    let runs = commands
        .iter()
        .map(|c| format!("$ whittle {c}\n{}\n", whittle(c, stdin)));
    runs.collect()
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.stdout)?;
        for line in self.stderr.lines() {
            writeln!(f, "{}", format!("stderr: {line}").trim_end())?;
        }
        writeln!(f, "status: {}", self.status)
    }
}

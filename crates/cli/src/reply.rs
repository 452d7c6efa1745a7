//! What is printed for one puzzle, in the forms that all verbs share.

use serde::Serialize;
use serde_json::{Value, json};
use whittle_core::Stop;

use crate::adapters::{Adapter, SolutionOf};
use crate::options::Format;
use crate::status::Status;

pub(crate) struct Reply {
    /// For standard output.
    pub text: String,
    /// For standard error, after the puzzle's place.
    pub note: Option<String>,
    pub status: Status,
    /// The run was cancelled before this puzzle was answered.
    pub cancelled: bool,
}

/// The `status` of a JSON answer.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Finding {
    Solved,
    None,
    Unknown,
    Invalid,
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// A JSON answer: the two fixed fields, then the verb's own.
pub(crate) fn object(status: Finding, solution: Value, more: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Object<T> {
        status: Finding,
        solution: Value,
        #[serde(flatten)]
        more: T,
    }
    to_json(&Object {
        status,
        solution,
        more,
    })
}

pub(crate) fn describe(stop: Stop) -> &'static str {
    match stop {
        Stop::Time => "the time limit was reached",
        Stop::Cancelled => "interrupted",
        _ => "a limit was reached",
    }
}

impl Reply {
    pub fn answer(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            note: None,
            status: Status::Answered,
            cancelled: false,
        }
    }

    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    pub fn solution<A: Adapter>(
        format: Format,
        puzzle: &A::Puzzle,
        solution: &SolutionOf<A>,
    ) -> Self {
        Self::answer(match format {
            Format::Grid => A::grid(puzzle, Some(solution)),
            Format::Line => A::line(puzzle, Some(solution)),
            Format::Json => object(Finding::Solved, A::json(puzzle, Some(solution)), ()),
            Format::Leetcode => to_json(&A::leetcode(puzzle, solution)),
            Format::Svg => A::svg(puzzle, Some(solution)),
        })
    }

    /// There is no solution. Whether that fails the run is up to the verb.
    pub fn none<A: Adapter>(format: Format, puzzle: &A::Puzzle) -> Self {
        let clash = A::clash(puzzle);
        let text = placeholder(format, Finding::None, clash.as_deref());
        let note = match clash {
            Some(clash) => Some(format!("no solution: {clash}")),
            None => text.is_empty().then(|| "no solution".into()),
        };
        Self {
            note,
            ..Self::answer(text)
        }
    }

    pub fn unknown(format: Format, stop: Stop) -> Self {
        Self::partial(
            placeholder(format, Finding::Unknown, Some(describe(stop))),
            stop,
        )
    }

    /// What was found before a stop. The text must say that it is not the answer.
    pub fn partial(text: String, stop: Stop) -> Self {
        let cancelled = stop == Stop::Cancelled;
        Self {
            text,
            // The console reports an interruption, once.
            note: (!cancelled).then(|| describe(stop).into()),
            status: Status::LimitReached,
            cancelled,
        }
    }

    pub fn invalid(format: Format, cause: String) -> Self {
        let text = placeholder(format, Finding::Invalid, Some(&cause));
        Self {
            note: Some(cause),
            ..Self::answer(text).with_status(Status::Failed)
        }
    }
}

/// Keeps the place of a puzzle that has no solution to show.
fn placeholder(format: Format, finding: Finding, reason: Option<&str>) -> String {
    let word = match (format, finding) {
        (Format::Json, _) => {
            let reason = reason.map(|reason| json!({ "reason": reason }));
            return object(finding, Value::Null, reason);
        }
        (Format::Leetcode, _) => "null",
        (Format::Svg, _) => "",
        (Format::Grid, Finding::None) => "no solution",
        (_, Finding::None) => "none",
        (_, Finding::Solved) => "solved",
        (_, Finding::Unknown) => "unknown",
        (_, Finding::Invalid) => "invalid",
    };
    word.into()
}

//! Takes a batch of puzzles through a verb, and prints the replies in order.

use std::ops::ControlFlow;

use whittle_core::Workbench;

use super::Answer;
use crate::adapters::{Adapter, Input, Unanswered};
use crate::console::{Console, Workload};
use crate::input::{Place, Record, Report};
use crate::options::Format;
use crate::reply::Reply;
use crate::status::Status;

pub(super) struct Runner<'a, A: Adapter> {
    pub adapter: &'a A,
    pub bench: Workbench<A::Puzzle>,
    pub printer: Printer<'a>,
}

impl<'a, A: Adapter> Runner<'a, A> {
    pub fn read(
        &self,
        input: A::Input,
    ) -> impl Iterator<Item = Result<Record<A::Puzzle>, Report>> + Send + use<'a, A> {
        let console = self.printer.console;
        console
            .progress
            .expect(Workload::Files(input.files().to_vec()));
        let tell = move |record: &Result<Record<A::Puzzle>, Report>| {
            if let Ok(Record {
                place,
                note: Some(note),
                ..
            }) = record
            {
                console.note(&format!("{place}: {note}"));
            }
        };
        console
            .interruptible(self.adapter.read(input))
            .inspect(tell)
    }

    /// Answers every puzzle of the input, spread over the threads.
    pub fn each(
        &mut self,
        input: A::Input,
        answer: impl Fn(&mut Workbench<A::Puzzle>, &A::Puzzle) -> Answer + Sync,
    ) {
        let (records, format) = (self.read(input), self.printer.format);
        self.bench.batch(
            records,
            |bench, record| reply_to(record, format, |puzzle| answer(bench, puzzle)),
            |(place, reply)| self.printer.conclude(&place, reply),
        );
    }
}

/// Turns every way in which a record can go unanswered into a reply.
pub(super) fn reply_to<P>(
    record: Result<Record<P>, Report>,
    format: Format,
    answer: impl FnOnce(&P) -> Answer,
) -> (Place, Reply) {
    let report = match record {
        Ok(Record { place, puzzle, .. }) => match answer(&puzzle) {
            Ok(reply) => return (place, reply),
            Err(Unanswered::Stopped(stop)) => return (place, Reply::unknown(format, stop)),
            Err(Unanswered::Refused(cause)) => Report::new(place, cause),
        },
        Err(report) => report,
    };
    let reply = Reply::invalid(format, report.to_string());
    (report.place, reply)
}

pub(super) struct Printer<'a> {
    pub console: &'a Console,
    pub format: Format,
    started: bool,
    /// The line of the last puzzle, to measure progress by.
    line: usize,
}

impl<'a> Printer<'a> {
    pub fn new(console: &'a Console, format: Format) -> Self {
        Self {
            console,
            format,
            started: false,
            line: 0,
        }
    }

    /// Prints one answer, with a blank line between grids.
    pub fn print(&mut self, mut text: String) {
        if text.is_empty() {
            return;
        }
        if std::mem::replace(&mut self.started, true) && self.format == Format::Grid {
            text.insert(0, '\n');
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        self.console.write(&text);
    }

    /// Prints the last word on a puzzle. Breaks if no other should follow it.
    pub fn conclude(&mut self, place: &Place, reply: Reply) -> ControlFlow<()> {
        self.print(reply.text);
        if reply.status != Status::Answered {
            self.console.record(reply.status);
        }
        match reply.note {
            Some(report) if reply.status == Status::Failed => self.console.error(&report),
            Some(note) => self.console.note(&format!("{place}: {note}")),
            None => {}
        }
        let line = place.line().unwrap_or(self.line + 1);
        let lines = line.checked_sub(self.line).unwrap_or(line);
        self.console.progress.advance(lines as u64);
        self.line = line;
        match reply.cancelled {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

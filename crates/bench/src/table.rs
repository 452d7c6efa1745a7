//! Results as Markdown rows, each beside its target.

use crate::measure::Sample;

/// What a row must reach.
#[derive(Clone, Copy)]
pub enum Target {
    None,
    /// At least this many times the peer's speed.
    Ratio(f64),
    /// At most this many times the peer's time.
    Cost(f64),
    /// At most this time.
    Seconds(f64),
    /// At most this much memory.
    Megabytes(f64),
}

/// A table on standard output. Rows are printed as they are measured.
pub struct Table(());

impl Table {
    pub fn start() -> Self {
        println!(
            "| work | time | nodes | memory | peer | its time | its nodes | its memory \
             | speed ratio | target |"
        );
        println!("| --- | --: | --: | --: | --- | --: | --: | --: | --: | --- |");
        Self(())
    }

    /// Whittle beside a peer.
    pub fn row(&self, work: &str, ours: &Sample, peer: &str, theirs: &Sample, target: Target) {
        let ratio = theirs.seconds / ours.seconds;
        println!(
            "| {work} | {} | {peer} | {} | {ratio:.2}× | {} |",
            cells(ours),
            cells(theirs),
            verdict(target, ours, ratio)
        );
    }

    /// Whittle alone.
    pub fn alone(&self, work: &str, ours: &Sample, target: Target) {
        let verdict = verdict(target, ours, 0.0);
        println!("| {work} | {} | | | | | | {verdict} |", cells(ours));
    }
}

fn megabytes(sample: &Sample) -> Option<f64> {
    sample.peak_kb.map(|kb| kb as f64 * 1024.0 / 1e6)
}

fn cells(sample: &Sample) -> String {
    let time = match sample.seconds {
        seconds if seconds < 1.0 => format!("{:.1} ms", seconds * 1e3),
        seconds => format!("{seconds:.2} s"),
    };
    let nodes = sample
        .nodes
        .map_or(String::new(), |nodes| nodes.to_string());
    let memory = megabytes(sample).map_or(String::new(), |mb| format!("{mb:.0} MB"));
    format!("{time} | {nodes} | {memory}")
}

fn verdict(target: Target, ours: &Sample, ratio: f64) -> String {
    let (goal, met) = match target {
        Target::None => return String::new(),
        Target::Ratio(least) => (format!("{least}×"), ratio >= least),
        Target::Cost(most) => (
            format!("takes {:.2}×, at most {most}×", ratio.recip()),
            ratio.recip() <= most,
        ),
        Target::Seconds(most) => (format!("{most} s"), ours.seconds <= most),
        Target::Megabytes(most) => (
            format!("{most} MB"),
            megabytes(ours).is_some_and(|used| used <= most),
        ),
    };
    format!("{goal}: {}", if met { "met" } else { "**missed**" })
}

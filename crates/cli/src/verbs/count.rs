//! `count`, whole or one shard.

use std::collections::BTreeMap;

use serde_json::Value;
use whittle_core::{Cancel, Count, Shard, Stop, Workbench};

use super::Answer;
use crate::adapters::Adapter;
use crate::console::Progress;
use crate::options::Format;
use crate::reply::{Finding, Reply, object};

pub(super) fn whole<A: Adapter>(
    bench: &mut Workbench<A::Puzzle>,
    puzzle: &A::Puzzle,
    format: Format,
    progress: &Progress,
) -> Answer {
    // A `Value` cannot hold 128 bits.
    let json = |finding, key, count: u128| {
        (format == Format::Json)
            .then(|| object(finding, Value::Null, BTreeMap::from([(key, count)])))
    };
    // Knowing the progress costs a cut of the tree.
    let count = if Progress::is_seen() {
        bench.count_with_progress(puzzle, |part| progress.searched(part))?
    } else {
        bench.count(puzzle)?
    };
    Ok(match count {
        Count::Exact(0) => Reply {
            text: json(Finding::None, "count", 0).unwrap_or_else(|| "0".into()),
            ..Reply::none::<A>(format, puzzle)
        },
        Count::Exact(count) => Reply::answer(
            json(Finding::Solved, "count", count).unwrap_or_else(|| count.to_string()),
        ),
        Count::AtLeast(count, stop) => {
            let text = json(Finding::Unknown, "at_least", count);
            Reply::partial(
                text.unwrap_or_else(|| format!("unknown (partial: at least {count})")),
                stop,
            )
        }
    })
}

pub(super) fn shard<A: Adapter>(
    bench: &mut Workbench<A::Puzzle>,
    puzzle: &A::Puzzle,
    shard: Shard,
    progress: &Progress,
) -> Answer {
    let result = bench.count_shard(puzzle, shard, |part| progress.searched(part))?;
    let text = crate::shards::to_json(&result);
    let cancelled = bench
        .options()
        .cancel
        .as_ref()
        .is_some_and(Cancel::is_cancelled);
    Ok(match (result.complete, cancelled) {
        (true, _) => Reply::answer(text),
        (false, true) => Reply::partial(text, Stop::Cancelled),
        (false, false) => Reply::partial(text, Stop::Time),
    })
}

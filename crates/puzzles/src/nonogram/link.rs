//! Nonograms as links: the columns and then the rows, each with a place for as many blocks as would
//! fit, from the last block to the first.

use whittle_kit::Error;
use whittle_kit::board::Clue;
use whittle_kit::link::{Code, Link};

use super::{MAX_BLOCK, Nonogram, not_a_block};

pub(super) fn read(link: &Link) -> Result<Nonogram, Error> {
    let (height, width) = link.size();
    let (tall, wide) = (height.div_ceil(2), width.div_ceil(2));
    let count = width * tall + height * wide;
    let places = link.read("", |body| match *body {
        "" => Ok(vec![None; count]),
        _ => Code::numbers().read(body, count),
    })?;
    if places.iter().flatten().any(|clue| clue.number().is_none()) {
        return Err("a block of unknown length is not implemented".into());
    }
    let lengths = places.iter().flatten().filter_map(Clue::number);
    if let Some(length) = lengths.max().filter(|&length| length as usize > MAX_BLOCK) {
        return Err(not_a_block(length).into());
    }
    let blocks = |line: &[Option<Clue>]| {
        let numbers = line.iter().rev().flatten().filter_map(Clue::number);
        numbers.map(|number| number as usize).collect()
    };
    let (columns, rows) = places.split_at(width * tall);
    let (rows, columns) = (rows.chunks(wide), columns.chunks(tall));
    Ok(Nonogram::new(
        rows.map(blocks).collect(),
        columns.map(blocks).collect(),
    ))
}

pub(super) fn write(puzzle: &Nonogram) -> Result<Link, Error> {
    let (height, width) = (puzzle.rows.len(), puzzle.columns.len());
    let mut places = Vec::new();
    for (lines, room) in [(&puzzle.columns, height), (&puzzle.rows, width)] {
        for blocks in lines {
            let spare = room.div_ceil(2).checked_sub(blocks.len());
            let spare = spare.ok_or("a link cannot hold more blocks than fit in their line")?;
            for &block in blocks.iter().rev() {
                if block > MAX_BLOCK {
                    return Err(
                        format!("a link cannot hold a block longer than {MAX_BLOCK}").into(),
                    );
                }
                places.push(Some((block as u32).into()));
            }
            places.resize(places.len() + spare, None);
        }
    }
    let mut body = String::new();
    Code::numbers().write(&places, &mut body)?;
    Ok(Link::new("nonogram", height, width, body))
}

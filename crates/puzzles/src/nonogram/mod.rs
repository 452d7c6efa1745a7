//! Nonogram: fill cells so that each row and column shows its blocks in order, with gaps between.

mod draw;
mod kit;
mod link;
mod model;
mod text;

pub use text::read;

use whittle_core::Grid;

/// The longest block of a text or a link. No line is so long, but stored links may have one.
const MAX_BLOCK: usize = 255;

/// A nonogram. Its solution says of each cell whether it is filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nonogram {
    rows: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
    title: Option<String>,
    author: Option<String>,
    copyright: Option<String>,
}

impl Nonogram {
    /// The puzzle whose rows and columns have blocks of these lengths. Zeros are left out.
    pub fn new(mut rows: Vec<Vec<usize>>, mut columns: Vec<Vec<usize>>) -> Self {
        for blocks in rows.iter_mut().chain(&mut columns) {
            blocks.retain(|&length| length > 0);
        }
        Self {
            rows,
            columns,
            title: None,
            author: None,
            copyright: None,
        }
    }

    /// The blocks of each row, from the left.
    pub fn rows(&self) -> &[Vec<usize>] {
        &self.rows
    }

    /// The blocks of each column, from the top.
    pub fn columns(&self) -> &[Vec<usize>] {
        &self.columns
    }

    /// The file's title. Like the author and the copyright, it may hold any character.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The author that the file names.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// The file's copyright notice.
    pub fn copyright(&self) -> Option<&str> {
        self.copyright.as_deref()
    }

    /// A solution as `#` and `.`, with each row's clue after it, for people.
    pub fn show(&self, filled: &Grid<bool>) -> String {
        let line = |(cells, blocks): (Vec<bool>, &Vec<usize>)| {
            let marks: String = cells
                .iter()
                .map(|&filled| if filled { "# " } else { ". " })
                .collect();
            format!("{marks} {}\n", spell(blocks, " "))
        };
        filled.rows().zip(&self.rows).map(line).collect()
    }
}

/// A line's blocks as text, where an empty line is `0`.
fn spell(blocks: &[usize], separator: &str) -> String {
    let lengths: Vec<_> = blocks.iter().map(usize::to_string).collect();
    if lengths.is_empty() {
        "0".to_owned()
    } else {
        lengths.join(separator)
    }
}

fn not_a_block(word: impl std::fmt::Display) -> String {
    format!("{word} is not a block's length, a number up to {MAX_BLOCK}")
}

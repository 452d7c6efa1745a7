//! The bitsets of compact-table: which rows are left, and which rows hold each value.
//!
//! A set of a column's values is a word for each window of its alphabet.

use std::hash::Hasher;

use crate::propagators::{Alphabet, On, Scope, members, up_to};
use crate::store::{Domains, bits_of};
use crate::values::Var;

/// A column with more values than this keeps no bitset for each, which would take quadratic memory.
const MOST_SUPPORTS: usize = 512;

/// A set of rows that can skip its empty words.
#[derive(Default)]
pub(super) struct Rows {
    pub words: Vec<u64>,
    live: Vec<usize>,
}

impl Rows {
    pub fn assign(&mut self, words: impl IntoIterator<Item = u64>) {
        self.words.clear();
        self.words.extend(words);
        self.live.clear();
        self.live
            .extend((0..self.words.len()).filter(|&index| self.words[index] != 0));
    }

    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    pub fn len(&self) -> u64 {
        self.live
            .iter()
            .map(|&index| u64::from(self.words[index].count_ones()))
            .sum()
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.live
            .iter()
            .flat_map(|&index| bits_of(self.words[index]).map(move |bit| index * 64 + bit))
    }

    fn rewrite(&mut self, mut change: impl FnMut(usize, u64) -> u64) {
        self.live.retain(|&index| {
            self.words[index] = change(index, self.words[index]);
            self.words[index] != 0
        });
    }
}

/// Buffers for the operations on a column.
#[derive(Default)]
pub(super) struct Buffers {
    words: Vec<u64>,
    /// For each value of each column, the word where a row that holds it was last found.
    residues: Vec<usize>,
}

pub(super) struct Column {
    pub var: Var,
    pub alphabet: Alphabet,
    /// The rows that hold each value, by rank, in so many words each. Past `MOST_SUPPORTS` there is
    /// instead each row's value, as its bit in a set of values.
    supports: Vec<u64>,
    words: usize,
    cells: Vec<usize>,
    /// Where the values that the live rows reflect are in the propagator's state.
    pub state: usize,
    first_residue: usize,
}

impl Column {
    fn rank(&self, member: usize) -> usize {
        self.alphabet.windows()[member / 64].rank(member % 64)
    }

    pub fn value(&self, member: usize) -> i64 {
        self.alphabet.windows()[member / 64].base + (member % 64) as i64
    }

    fn support(&self, member: usize) -> &[u64] {
        &self.supports[self.rank(member) * self.words..][..self.words]
    }

    /// In a small table, the rows that hold each of these values.
    #[inline]
    pub fn small_supports(&self, values: u64) -> impl Iterator<Item = (usize, u64)> {
        let window = self.alphabet.windows()[0];
        bits_of(values).map(move |bit| (bit, self.supports[window.rank(bit)]))
    }

    pub fn read(&self, d: &Domains) -> impl Iterator<Item = u64> {
        self.alphabet
            .windows()
            .iter()
            .map(move |window| window.read(d, self.var))
    }

    pub fn read_lost(&self, d: &Domains) -> impl Iterator<Item = u64> {
        self.alphabet
            .windows()
            .iter()
            .map(move |window| window.mask & !d.mask(self.var, window.base))
    }

    /// Keeps the rows whose value is among `values`, or with `keep` false, the others.
    pub fn select(&self, rows: &mut Rows, values: &[u64], keep: bool, buffers: &mut Buffers) {
        let flip = if keep { 0 } else { u64::MAX };
        if self.supports.is_empty() {
            let listed = |row: usize| values[self.cells[row] / 64] >> (self.cells[row] % 64) & 1;
            rows.rewrite(|index, word| {
                word & (bits_of(word)
                    .map(|bit| listed(index * 64 + bit) << bit)
                    .sum::<u64>()
                    ^ flip)
            });
            return;
        }
        let union = &mut buffers.words;
        union.clear();
        union.resize(rows.live.len(), 0);
        for member in members(values) {
            let support = self.support(member);
            union
                .iter_mut()
                .zip(&rows.live)
                .for_each(|(word, &index)| *word |= support[index]);
        }
        let mut union = union.iter();
        rows.rewrite(|_, word| word & (union.next().unwrap_or(&0) ^ flip));
    }

    /// Keeps those of `values` that one of the rows holds.
    pub fn keep_used(&self, rows: &Rows, values: &mut [u64], buffers: &mut Buffers) {
        if self.supports.is_empty() {
            let used = &mut buffers.words;
            used.clear();
            used.resize(values.len(), 0);
            rows.iter()
                .for_each(|row| used[self.cells[row] / 64] |= 1 << (self.cells[row] % 64));
            values
                .iter_mut()
                .zip(used)
                .for_each(|(values, used)| *values &= *used);
            return;
        }
        let end = self.first_residue + self.alphabet.values().len();
        buffers.residues.resize(buffers.residues.len().max(end), 0);
        for (window, values) in values.iter_mut().enumerate() {
            for bit in bits_of(*values) {
                let support = self.support(window * 64 + bit);
                let meets = |index: usize| rows.words[index] & support[index] != 0;
                let residue =
                    &mut buffers.residues[self.first_residue + self.rank(window * 64 + bit)];
                if !meets(*residue) {
                    match rows.live.iter().find(|&&index| meets(index)) {
                        Some(&index) => *residue = index,
                        None => *values &= !(1 << bit),
                    }
                }
            }
        }
    }

    /// Keeps those of `values` that exactly `wanted` of the rows hold.
    pub fn keep_held_by(
        &self,
        rows: &Rows,
        wanted: u64,
        values: &mut [u64],
        buffers: &mut Buffers,
    ) {
        let tally = &mut buffers.words;
        if self.supports.is_empty() {
            tally.clear();
            tally.resize(self.alphabet.values().len(), 0);
            rows.iter()
                .for_each(|row| tally[self.rank(self.cells[row])] += 1);
        }
        let held = |member: usize| {
            if self.supports.is_empty() {
                return tally[self.rank(member)];
            }
            let support = self.support(member);
            rows.live
                .iter()
                .map(|&at| u64::from((rows.words[at] & support[at]).count_ones()))
                .sum()
        };
        for (window, values) in values.iter_mut().enumerate() {
            let kept = bits_of(*values).filter(|bit| held(window * 64 + bit) == wanted);
            *values = kept.map(|bit| 1 << bit).sum();
        }
    }
}

pub(super) fn size(values: &[u64]) -> u64 {
    values.iter().map(|word| u64::from(word.count_ones())).sum()
}

#[derive(Default)]
pub(super) struct Scratch {
    pub rows: Rows,
    pub other_rows: Rows,
    pub values: Vec<u64>,
    pub saved: Vec<u64>,
    pub buffers: Buffers,
}

/// A table by columns. Its state is the live rows, and then the values of each column.
pub(crate) struct Columns {
    pub(super) columns: Vec<Column>,
    pub all_rows: Vec<u64>,
}

impl Columns {
    pub fn new(vars: &[Var], rows: &[&[i64]]) -> Self {
        let all_rows: Vec<u64> = rows
            .chunks(64)
            .map(|chunk| up_to(chunk.len() as u64 - 1))
            .collect();
        let (mut state, mut first_residue) = (all_rows.len(), 0);
        let columns = vars.iter().enumerate().map(|(index, &var)| {
            let alphabet = Alphabet::new(rows.iter().map(|row| row[index]));
            let cells = rows.iter().map(|row| {
                let window = alphabet.window_of(row[index]);
                window * 64 + (row[index] - alphabet.windows()[window].base) as usize
            });
            let (cells, supports) = (cells.collect(), Vec::new());
            let mut column = Column {
                var,
                alphabet,
                cells,
                words: all_rows.len(),
                supports,
                state,
                first_residue,
            };
            state += column.alphabet.windows().len();
            let values = column.alphabet.values().len();
            if values <= MOST_SUPPORTS {
                first_residue += values;
                column.supports = vec![0; values * all_rows.len()];
                for row in 0..rows.len() {
                    let word = column.rank(column.cells[row]) * all_rows.len() + row / 64;
                    column.supports[word] |= 1 << (row % 64);
                }
                column.cells = Vec::new();
            }
            column
        });
        Self {
            columns: columns.collect(),
            all_rows,
        }
    }

    pub fn scope(&self, scope: &mut Scope) {
        scope.watch(self.columns.iter().map(|column| column.var), On::Any);
        scope.idempotent();
        let windows = self
            .columns
            .iter()
            .flat_map(|column| column.alphabet.windows());
        scope.state(
            self.all_rows
                .iter()
                .copied()
                .chain(windows.map(|window| window.mask)),
        );
    }

    /// Whether the rows fit in one word, and so do the values of each column.
    pub(super) fn is_small(&self) -> bool {
        self.all_rows.len() == 1
            && self
                .columns
                .iter()
                .all(|it| it.alphabet.windows().len() == 1)
    }

    /// Drops the rows that hold a lost value, and leaves the rest in `scratch.rows`.
    pub(super) fn update(&self, d: &mut Domains, scratch: &mut Scratch) {
        let Scratch {
            rows,
            values,
            saved: lost,
            buffers,
            ..
        } = scratch;
        rows.assign((0..self.all_rows.len()).map(|index| d.load(index)));
        for column in &self.columns {
            values.clear();
            values.extend(column.read(d));
            lost.clear();
            lost.extend(
                values
                    .iter()
                    .zip(column.state..)
                    .map(|(now, at)| d.load(at) & !now),
            );
            if lost.iter().all(|&word| word == 0) {
                continue;
            }
            values
                .iter()
                .zip(column.state..)
                .for_each(|(&now, at)| d.store(at, now));
            let keep = size(values) < size(lost);
            column.select(rows, if keep { values } else { lost }, keep, buffers);
        }
        for (index, &word) in rows.words.iter().enumerate() {
            if d.load(index) != word {
                d.store(index, word);
            }
        }
    }

    /// Saves, for each column, the rows that the domains of the columns before it leave. It stops
    /// when none is left, and `scratch.rows` holds what all the columns leave.
    pub(super) fn save_prefixes(&self, past: &Domains, scratch: &mut Scratch) {
        let Scratch {
            rows,
            values,
            saved,
            buffers,
            ..
        } = scratch;
        saved.clear();
        rows.assign(self.all_rows.iter().copied());
        for column in &self.columns {
            if rows.is_empty() {
                break;
            }
            saved.extend(&rows.words);
            values.clear();
            values.extend(column.read(past));
            column.select(rows, values, true, buffers);
        }
    }

    pub fn fingerprint(&self, hasher: &mut dyn Hasher) {
        for column in &self.columns {
            let values = column.alphabet.values().iter().copied();
            let supports = column.supports.iter().map(|&word| word as i64);
            let cells = column.cells.iter().map(|&member| member as i64);
            values
                .chain(supports)
                .chain(cells)
                .for_each(|part| hasher.write_i64(part));
        }
    }
}

//! Runs a puzzle's reader over each file in turn.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::lines::{Lines, open};
use super::report::{Place, Report};

/// A puzzle, and where it starts.
#[derive(Clone, Debug)]
pub struct Record<T> {
    /// The file and the puzzle's first line.
    pub place: Place,
    /// The puzzle.
    pub puzzle: T,
    /// What the user should know of how it was read.
    pub note: Option<String>,
}

/// What a reader, which does not know the file's name, says of a puzzle that it cannot read.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The line, counted from 1, unless the fault is in the file as a whole.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    /// A fault in one line.
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self {
            line: Some(line),
            cause: cause.to_string(),
        }
    }
}

/// The puzzles of all the files, in order. With no path, those of standard input.
///
/// `read` yields each puzzle with its first line. A file that cannot be opened, is not text or
/// holds no puzzle gives one report, and the next file is read.
pub fn records<T, I, F>(mut paths: Vec<PathBuf>, read: F) -> Records<I, F>
where
    F: FnMut(Lines) -> I,
    I: Iterator<Item = Result<(usize, T), Fault>>,
{
    if paths.is_empty() {
        paths.push("-".into());
    }
    Records {
        paths: paths.into_iter(),
        read,
        current: None,
        is_bare: false,
    }
}

/// The iterator that [`records`] returns.
pub struct Records<I, F> {
    paths: std::vec::IntoIter<PathBuf>,
    read: F,
    current: Option<(Place, I)>,
    /// The current file has given nothing yet.
    is_bare: bool,
}

impl<I, F: FnMut(Lines) -> I> Records<I, F> {
    fn begin(&mut self, path: &Path) -> Result<(), Report> {
        let place = Place::file(path);
        let mut lines = open(path)?;
        lines.begin(&place)?;
        self.current = Some((place, (self.read)(lines)));
        self.is_bare = true;
        Ok(())
    }
}

impl<T, I, F> Iterator for Records<I, F>
where
    F: FnMut(Lines) -> I,
    I: Iterator<Item = Result<(usize, T), Fault>>,
{
    type Item = Result<Record<T>, Report>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((file, puzzles)) = &mut self.current {
                let is_bare = std::mem::take(&mut self.is_bare);
                match puzzles.next() {
                    Some(Ok((line, puzzle))) => {
                        return Some(Ok(Record {
                            place: file.at(line),
                            puzzle,
                            note: None,
                        }));
                    }
                    Some(Err(Fault { line, cause })) => {
                        let place = line.map_or_else(|| file.clone(), |line| file.at(line));
                        return Some(Err(Report::new(place, cause)));
                    }
                    None => {
                        let (file, _) = self.current.take()?;
                        if is_bare {
                            return Some(Err(Report::new(file, "the input holds no puzzle")));
                        }
                    }
                }
            }
            let path = self.paths.next()?;
            if let Err(report) = self.begin(&path) {
                return Some(Err(report));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn numbers(lines: Lines) -> impl Iterator<Item = Result<(usize, u8), Fault>> {
        let lines = (1..).zip(lines.map(Result::unwrap));
        lines
            .filter(|(_, text)| !text.is_empty())
            .map(|(line, text)| {
                Ok((
                    line,
                    text.parse().map_err(|_| Fault::at(line, "not a number"))?,
                ))
            })
    }

    #[test]
    fn each_bad_file_is_one_report_and_the_rest_are_read() {
        let folder = std::env::temp_dir().join(format!("whittle-records-{}", std::process::id()));
        fs::create_dir_all(folder.join("folder")).unwrap();
        let files = [
            ("empty", ""),
            ("blank", "\n\n"),
            ("zeros", "\0\0\0\0"),
            ("good", "1\nx\n\n2"),
        ];
        for (name, text) in files {
            fs::write(folder.join(name), text).unwrap();
        }
        let names = ["missing", "folder", "empty", "blank", "zeros", "good"];
        let prefix = folder.join("").display().to_string();
        let shown: Vec<_> = records(names.map(|name| folder.join(name)).into(), numbers)
            .map(|item| match item {
                Ok(Record { place, puzzle, .. }) => format!("{place} = {puzzle}"),
                Err(report) => report.to_string(),
            })
            .map(|text| text.replace(&prefix, ""))
            .collect();
        fs::remove_dir_all(folder).unwrap();
        let expected = [
            "missing: no such file",
            "folder: this is a folder, not a file",
            "empty: the input is empty",
            "blank: the input holds no puzzle",
            "zeros: this is binary data, not text",
            "good:1 = 1",
            "good:2: not a number",
            "good:4 = 2",
        ];
        assert_eq!(shown, expected);
    }
}

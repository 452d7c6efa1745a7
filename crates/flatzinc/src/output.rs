//! Solutions and statistics, in the form that MiniZinc reads.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};

use whittle_core::{Domain, Solution};

use crate::syntax::{FlatZinc, Value};
use crate::translate::{Reading, Translator};

/// The text of a solution, with a gap for each variable.
pub(crate) struct Template {
    /// Each gap with the text before it, and whether it holds a Boolean.
    gaps: Vec<(String, Reading, bool)>,
    ending: String,
}

impl Template {
    pub fn new(source: &FlatZinc, translator: &mut Translator) -> Self {
        let (mut gaps, mut text) = (Vec::new(), String::new());
        for output in &source.outputs {
            let array = !output.dimensions.is_empty();
            text += &format!("{} = ", output.name);
            if array {
                text += &format!("array{}d(", output.dimensions.len());
                for (first, last) in &output.dimensions {
                    text += &format!("{first}..{last}, ");
                }
                text += "[";
            }
            for (index, &value) in source.elements(&output.value).iter().enumerate() {
                text += if index > 0 { ", " } else { "" };
                if let Value::Set(_) = value {
                    text += &set_literal(source.set(value));
                } else {
                    let before = std::mem::take(&mut text);
                    gaps.push((before, translator.reading(value), source.is_boolean(value)));
                }
            }
            text += if array { "]);\n" } else { ";\n" };
        }
        let ending = text + "----------\n";
        Template { gaps, ending }
    }

    /// Writes a solution in one piece, and flushes it.
    pub fn write(&self, solution: &Solution, out: &mut impl Write) -> io::Result<()> {
        let mut text = String::new();
        self.fill(solution, &mut text).map_err(io::Error::other)?;
        out.write_all(text.as_bytes())?;
        out.flush()
    }

    fn fill(&self, solution: &Solution, text: &mut String) -> fmt::Result {
        for (before, reading, boolean) in &self.gaps {
            text.push_str(before);
            match (reading.value(solution), boolean) {
                (value, true) => write!(text, "{}", value == 1)?,
                (value, false) => write!(text, "{value}")?,
            }
        }
        text.write_str(&self.ending)
    }
}

fn set_literal(set: &Domain) -> String {
    let ranges: Vec<_> = set.ranges().collect();
    if let [range] = &ranges[..] {
        return format!("{}..{}", range.start(), range.end());
    }
    if ranges
        .iter()
        .all(|range| range.start().abs_diff(*range.end()) < 1024)
    {
        let values: Vec<_> = set.values().map(|value| value.to_string()).collect();
        return format!("{{{}}}", values.join(", "));
    }
    let ranges = ranges.iter().map(|r| format!("{}..{}", r.start(), r.end()));
    ranges.collect::<Vec<_>>().join(" union ")
}

pub(crate) fn write_statistics(
    statistics: &[(&str, &dyn Display)],
    out: &mut impl Write,
) -> io::Result<()> {
    for (name, value) in statistics {
        writeln!(out, "%%%mzn-stat: {name}={value}")?;
    }
    writeln!(out, "%%%mzn-stat-end")
}

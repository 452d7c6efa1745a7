//! The largest input that is accepted. Past a limit, reading ends with an [`Error`].

use crate::Error;

/// The most bytes in a file.
pub const MAX_BYTES: usize = 256 << 20;

/// The most items, arguments and elements written in a file, counted by its `,` and `;`.
pub const MAX_VALUES: usize = 16_000_000;

/// The most variables in a model.
pub const MAX_VARIABLES: usize = 4_000_000;

/// The most array elements that constraints and annotations refer to. A named array counts each
/// time that it is used, so that a short file cannot ask for a huge model.
pub const MAX_ELEMENTS_USED: usize = 200_000_000;

/// The deepest nesting of arrays and annotations.
pub const MAX_DEPTH: usize = 64;

/// A `var int` without bounds takes values from `-UNBOUNDED` to `UNBOUNDED`. This is half of
/// [`whittle_core::MAX_VALUE`], which leaves room for views such as `x + 1`.
pub const UNBOUNDED: i64 = 1 << 61;

pub(crate) fn check(size: usize, limit: usize, unit: &'static str) -> Result<(), Error> {
    if size > limit {
        return Err(Error::TooLarge { limit, unit });
    }
    Ok(())
}

//! Exit statuses.

/// How a run ended. With several puzzles, the later variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Answered,
    /// No solution where one was asked for, or a puzzle that is not unique.
    Negative,
    LimitReached,
    /// Wrong usage, unreadable input, or output that cannot be written.
    Failed,
    Interrupted,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::Negative => 1,
            Self::Failed => 2,
            Self::LimitReached => 3,
            Self::Interrupted => 130,
        }
    }
}

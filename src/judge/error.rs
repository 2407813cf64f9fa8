//! What can be wrong with the judge's input.

use thiserror::Error;

use crate::rules::IllegalMove;

/// The cause of a [`JudgeError`].
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    /// Text that does not belong where it stands.
    #[error("{0}")]
    Parse(String),
    /// An `M` command against the rules.
    #[error("{0:#}")]
    Illegal(IllegalMove),
}

/// A fault, and its place in the input.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{fault}")]
pub struct JudgeError {
    /// What is wrong.
    pub fault: Fault,
    /// The line, from 1.
    pub line: u64,
    /// The game that was being read or came next, from 1.
    pub game: u64,
}

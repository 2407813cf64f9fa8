//! The error for text that cannot be read.

use thiserror::Error;

/// Text that does not say what belongs there.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{message}")]
pub struct ParseError {
    /// What was found, and what belongs there.
    pub message: String,
    /// The line, from 1, where the text has lines.
    pub line: Option<u64>,
}

impl ParseError {
    /// An error that belongs to no line.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None }
    }

    /// The same error, on `line`.
    pub fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }
}

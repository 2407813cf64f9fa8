//! The error for text that cannot be read.

use thiserror::Error;

/// The error for text that cannot be read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{message}")]
pub struct ParseError {
    /// What was found, and what was expected instead.
    pub message: String,
    /// The number of the line, from 1, if the text has lines.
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

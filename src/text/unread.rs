//! The warning for text that may change the meaning, and that a reader went on without.

use std::fmt;

use super::wording::quote_up_to;

/// Text that was not understood, and what was assumed instead.
///
/// ```
/// let unread = othello::text::Unread::new("then c4", "the game was taken to end before it");
/// assert!(unread.to_string().starts_with("'then c4' was not understood; the game"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    message: String,
    /// The line, from 1, where the text has lines.
    pub line: Option<u64>,
    /// Whether only the side to move is in doubt, so that a caller who gives it need not hear.
    pub is_about_side: bool,
}

impl Unread {
    /// `found` was not understood, and so the reader did what `assumed` says.
    pub fn new(found: &str, assumed: &str) -> Self {
        Self::because(found, "was not understood", assumed)
    }

    /// As [`Self::new`], where more can be said about what is wrong with `found`.
    pub fn because(found: &str, problem: &str, assumed: &str) -> Self {
        let message = format!("{} {problem}; {assumed}", quote_up_to(found.trim(), 60));
        Self { message, line: None, is_about_side: false }
    }

    /// The same, on `line`.
    pub fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same, where only the side to move is in doubt.
    pub fn about_side(self) -> Self {
        Self { is_about_side: true, ..self }
    }
}

/// It leaves out the line, as the crate's errors do.
impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

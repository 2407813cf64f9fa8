//! Why a record cannot be read or written.

use std::fmt;

use thiserror::Error;

use crate::rules::IllegalMove;
use crate::text::{ParseError, quote};

/// What is wrong with a game or a file.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    /// The text that was found, and what belongs in its place.
    #[error("found {} where {} belongs", quote(.0), .1)]
    Unexpected(String, &'static str),
    /// A game or a line is too long. The text says which.
    #[error("the {0} is over 1 MiB, the most that is read")]
    TooLong(&'static str),
    /// A board with this many squares in a row.
    #[error("the board is {0}x{0}; only the even sizes from 4 to 16 are read")]
    OtherSize(usize),
    /// Another game than Othello, by name.
    #[error("this is a game of {0}; only Othello is read")]
    OtherGame(String),
    /// The file is of a kind that we do not read. The text says what it seems to be.
    #[error("this is {0}")]
    OtherFile(String),
    /// The file is JSON, and its moves are not all in one string or list.
    #[error("this is JSON, which is not read; take the moves out of it, as in 'f5d6'")]
    Json,
    /// Any other mistake in the format, with its message.
    #[error("{0}")]
    Malformed(String),
    /// A move against the rules.
    #[error("move {number}: {illegal}")]
    Illegal {
        /// Its place among the written moves, from 1.
        number: usize,
        /// What is wrong with it.
        illegal: IllegalMove,
    },
}

impl Fault {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self::Malformed(message.into())
    }

    /// The fault for text that could mean two things. `problem` explains them, and says what to do.
    pub(super) fn ambiguous(found: &str, problem: &str) -> Self {
        Self::new(format!("{} {problem}", quote(found.trim())))
    }

    pub(super) fn on_line(self, game: u64, line: u64) -> RecordError {
        RecordError { game: Some(game), line: Some(line), ..self.into() }
    }

    pub(super) fn at_byte(self, game: u64, byte: u64) -> RecordError {
        RecordError { game: Some(game), byte: Some(byte), ..self.into() }
    }
}

impl From<ParseError> for Fault {
    fn from(error: ParseError) -> Self {
        Self::Malformed(error.message)
    }
}

/// A fault and its place. The message leaves out the line, as the crate's other errors do.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub struct RecordError {
    /// The game, from 1; `None` when the whole file is refused.
    pub game: Option<u64>,
    /// The line of a text file, from 1.
    pub line: Option<u64>,
    /// The offset in a binary file, from 0.
    pub byte: Option<u64>,
    /// What is wrong.
    pub fault: Fault,
}

impl From<Fault> for RecordError {
    fn from(fault: Fault) -> Self {
        Self { game: None, line: None, byte: None, fault }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.game, self.byte) {
            (Some(game), Some(byte)) => write!(f, "game {game}, byte {byte}: ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, _) => {}
        }
        self.fault.fmt(f)
    }
}

/// A record that a format cannot hold.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Unwritable {
    /// A format that is never written.
    #[error("this format is only read; write PGN, GGF, transcripts, OBF or CSV")]
    ReadOnly,
    /// A game with moves, in OBF.
    #[error(
        "OBF holds positions, not moves; write the game as PGN, GGF or transcripts, \
         or write one of its positions"
    )]
    Moves,
    /// A larger board or another goal, in OBF.
    #[error("OBF holds only boards up to 8x8 that are played for the most discs; write PGN or GGF")]
    Variant,
    /// A tag of scores that does not fit its position.
    #[error("its scores are wrong: {0}")]
    Scores(Fault),
    /// More text than a reader takes.
    #[error("its names and tags take over 1 MiB, the most that is read back")]
    TooLong,
}

//! The names of the text formats, and writing a record in them.

use super::formats::{ggf, list, pgn};
use super::{LONGEST_GAME, Record, Unwritable};

/// A way to store games as text. The binary one is [`super::wthor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Tags and numbered moves.
    Pgn,
    /// The format of the game server GGS.
    Ggf,
    /// The format that Go programs share with other games.
    Sgf,
    /// Moves and boards as people write them.
    Transcripts,
    /// One game a line, with a sign before each move.
    Logistello,
    /// One position a line, with the scores of its moves.
    Obf,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] =
        [Self::Pgn, Self::Ggf, Self::Sgf, Self::Transcripts, Self::Logistello, Self::Obf];

    /// The name that `format=` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Ggf => "ggf",
            Self::Sgf => "sgf",
            Self::Transcripts => "transcripts",
            Self::Logistello => "logistello",
            Self::Obf => "obf",
        }
    }

    /// The format called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }
}

impl Record {
    /// The record as PGN, with one of `comments` after each ply. None may hold a `}`.
    pub fn to_annotated_pgn(&self, comments: &[String]) -> String {
        pgn::write_annotated(self, comments)
    }

    /// The record written in `format`, with a line end after it.
    pub fn to_text(&self, format: Format) -> Result<String, Unwritable> {
        let text = match format {
            Format::Sgf | Format::Logistello => return Err(Unwritable::ReadOnly),
            Format::Pgn => pgn::write(self),
            Format::Ggf => ggf::write(self),
            Format::Transcripts => list::write_transcript(self),
            Format::Obf => list::write_obf(self)?,
        };
        if text.len() > LONGEST_GAME { Err(Unwritable::TooLong) } else { Ok(text) }
    }
}

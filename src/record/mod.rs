//! Game records: WTHOR, PGN, GGF, transcripts and OBF, read a piece at a time.
//!
//! ```
//! use othello::record::{Format, Names, Reader};
//!
//! let text = b"[Black \"Ada\"]\n1. f5 d6 *\n";
//! let mut reader = Reader::new(Format::detect(text)?, Names::default());
//! let mut found = reader.feed(text);
//! found.extend(reader.finish());
//! let record = found.remove(0)?;
//! assert_eq!(record.black.as_deref(), Some("Ada"));
//! assert_eq!(record.to_text(Format::Transcripts)?, "f5d6\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod format;
mod ggf;
mod list;
mod moves;
pub mod obf;
mod pgn;
mod reader;
mod tags;
mod wthor;

use std::sync::Arc;

pub use error::{Fault, RecordError, Unwritable};
pub use format::Format;
pub use moves::Moves;
pub use reader::Reader;
pub use tags::Tags;
pub use wthor::Names;

/// The most bytes of text in one game, and in one line of a format that is read by lines.
pub const LONGEST_GAME: usize = 1 << 20;

/// Results that name the winner and give no discs.
const VERDICTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "½-½"];

/// What a piece of a file held, in order: games, and what was wrong with the broken ones.
pub type Found = Vec<Result<Record, RecordError>>;

/// The points of Black and of White.
pub type Score = (u8, u8);

/// A legal game, finished or not, and what its file says about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    /// The start and every ply.
    pub moves: Moves,
    /// Black's name.
    pub black: Option<Arc<str>>,
    /// White's name.
    pub white: Option<Arc<str>>,
    /// The tournament or match.
    pub event: Option<Arc<str>>,
    /// The date, spelled as in the file.
    pub date: Option<Arc<str>>,
    /// The score as recorded, which need not be the one on the board.
    pub score: Option<Score>,
    /// Everything else.
    pub tags: Tags,
}

impl Record {
    /// The record as it stands in a file, with its final line end.
    pub fn to_text(&self, format: Format) -> Result<String, Unwritable> {
        let text = match format {
            Format::Wthor => return Err(Unwritable::ReadOnly),
            Format::Pgn => pgn::write(self),
            Format::Ggf => ggf::write(self),
            Format::Transcripts => list::write(self),
            Format::Obf => obf::write(self)?,
        };
        if text.len() > LONGEST_GAME { Err(Unwritable::TooLong) } else { Ok(text) }
    }

    /// Event, date, Black and White: the order of each format's `FIELDS`.
    fn fields(&self) -> [Option<&str>; 4] {
        [&self.event, &self.date, &self.black, &self.white].map(Option::as_deref)
    }

    /// Stores a value under the field that `fields` gives its key to, or else as a tag.
    fn store(&mut self, fields: [&str; 4], key: &str, value: &str) -> Result<(), Fault> {
        let slots = [&mut self.event, &mut self.date, &mut self.black, &mut self.white];
        match fields.into_iter().zip(slots).find(|(name, _)| name.eq_ignore_ascii_case(key)) {
            Some((_, slot @ None)) => *slot = Some(value.into()),
            _ => self.tags.add(key, value)?,
        }
        Ok(())
    }
}

/// `34-30` as a score.
fn parse_score(text: &str) -> Option<Score> {
    let points = |text: &str| text.trim().parse().ok().filter(|points| *points <= 64);
    let (black, white) = text.split_once(['-', '\u{2013}', ':'])?;
    Some((points(black)?, points(white)?))
}

//! Files of games and positions, read a piece at a time and checked against the rules.
//!
//! Each format is a module of `formats`, and knows nothing of the others. They share the [`Record`]
//! and its parts, and the parsers for a line of moves and a line with a position.
//! [`Format::of_text`] tells the formats apart, and [`Reader`] runs the right one.
//!
//! Nothing is dropped silently unless it is known to be harmless. Any other text is used, or gives
//! a [`RecordError`]. Each format's module lists what it treats as harmless.
//!
//! ```
//! use othello::record::{Format, Options, Reader};
//!
//! let text = "[Black \"Ada\"]\n1. f5 d6 *\n";
//! let mut reader = Reader::new(Format::of_text(text)?, Options::default());
//! let mut found = reader.feed(text);
//! found.extend(reader.finish());
//! let record = found.remove(0)?;
//! assert_eq!(record.black.as_deref(), Some("Ada"));
//! assert_eq!(record.to_text(Format::Transcripts)?, "f5d6\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
mod detect;
mod error;
mod format;
mod formats;
mod lines;
mod move_line;
pub mod move_scores;
mod moves;
mod pasted;
mod position_line;
mod reader;
mod score;
mod tags;

use std::sync::Arc;

use crate::rules::Goal;

pub use error::{Fault, RecordError, Unwritable};
pub use format::Format;
pub use formats::wthor;
pub use lines::Options;
pub use moves::Moves;
pub use pasted::read_pasted;
pub use reader::Reader;
pub use score::{Score, highest_score, lead_of};
pub use tags::Tags;

/// The PGN tag that gives the goal.
const VARIANT: &str = "Variant";

/// The most bytes of text in one game, and in one line of a format that is read by lines.
pub const LONGEST_GAME: usize = 1 << 20;

/// The games in a piece of a file, in order. A broken game has an error in its place.
pub type Found = Vec<Result<Record, RecordError>>;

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
    /// A record of `moves`, with nothing else known about the game.
    pub fn new(moves: Moves) -> Self {
        Self { moves, ..Self::default() }
    }

    /// Whether the game is over, and its recorded score disagrees with the board on who won.
    pub fn contradicts_board(&self) -> bool {
        let (end, winner) = (self.moves.end(), |(black, white): Score| black.cmp(&white));
        self.score.is_some_and(|score| winner(score) != winner(end.counts())) && end.is_over()
    }

    /// If a `Variant` tag says that the fewest discs win, removes the tag and sets the goal.
    pub fn take_goal_from_tags(&mut self) {
        let names_fewest = |value: &str| {
            let value = value.to_ascii_lowercase();
            let words: Vec<_> = value.split(|c: char| !c.is_alphabetic()).collect();
            let is_anti =
                |word: &&str| word.replace("othello", "").replace("reversi", "") == "anti";
            words[0] == "fewest" || words.iter().any(is_anti)
        };
        if self
            .tags
            .remove_if(|key, value| key.eq_ignore_ascii_case(VARIANT) && names_fewest(value))
        {
            self.moves.set_goal(Goal::Fewest);
        }
    }

    /// Event, date, Black and White: the order of each format's `FIELDS`.
    fn fields(&self) -> [Option<&str>; 4] {
        [&self.event, &self.date, &self.black, &self.white].map(Option::as_deref)
    }

    /// Stores `value` in the field that `key` names, if that is still empty, or else as a tag.
    /// `fields` has the format's keys for the four fields.
    fn store(&mut self, fields: [&str; 4], key: &str, value: &str) -> Result<(), Fault> {
        let slots = [&mut self.event, &mut self.date, &mut self.black, &mut self.white];
        match fields.into_iter().zip(slots).find(|(name, _)| name.eq_ignore_ascii_case(key)) {
            Some((_, slot @ None)) => *slot = Some(value.into()),
            _ => self.tags.add(key, value)?,
        }
        Ok(())
    }
}

//! The formats, and telling them apart by content.

use super::reader::trimmed;
use super::{Fault, RecordError, ggf, list, obf, pgn, wthor};
use crate::decode::Decoder;
use crate::rules::typed::{plain_text, quote};
use crate::rules::{Game, Position};

/// First bytes of files that hold no games as they stand.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"%PDF", "a PDF document"),
    (b"BZh", "a bzip2 archive; unpack it first"),
    (b"\xfd7zXZ", "an xz archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
    (b"Rar!", "a RAR archive; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive; unpack it first"),
];

/// A way to store games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The binary archive of the French Othello federation.
    Wthor,
    /// Tags and numbered moves.
    Pgn,
    /// The format of the game server GGS.
    Ggf,
    /// One game a line.
    Transcripts,
    /// One position a line, with the scores of its moves.
    Obf,
}

impl Format {
    const ALL: [Self; 5] = [Self::Wthor, Self::Pgn, Self::Ggf, Self::Transcripts, Self::Obf];

    /// The name that `format=` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wthor => "wthor",
            Self::Pgn => "pgn",
            Self::Ggf => "ggf",
            Self::Transcripts => "transcripts",
            Self::Obf => "obf",
        }
    }

    /// The format called `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    /// The format of a file that starts with `head`. OBF counts as transcripts, whose lines may
    /// start with a position, so that one file can hold both.
    pub fn detect(head: &[u8]) -> Result<Self, RecordError> {
        let is_tar = head.get(257..263).is_some_and(|mark| mark == b"ustar\0" || mark == b"ustar ");
        let foreign = FOREIGN.into_iter().find(|(start, _)| head.starts_with(start));
        let tar = is_tar.then_some("a tar archive; unpack it first");
        if let Some(what) = foreign.map(|(_, what)| what).or(tar) {
            return Err(Fault::new(format!("this is {what}")).into());
        }
        if wthor::is_header(head) {
            return Ok(Self::Wthor);
        }
        let mut decoder = Decoder::default();
        let text = plain_text(&(decoder.push(head).to_owned() + decoder.finish()));
        Self::of_text(&text)
    }

    fn of_text(text: &str) -> Result<Self, RecordError> {
        let mut lines = Vec::new();
        for line in text.lines().filter(|line| !list::content(line).is_empty()) {
            if pgn::is_tag(trimmed(line)) {
                return Ok(Self::Pgn);
            }
            if ggf::has_start(trimmed(line)) {
                return Ok(Self::Ggf);
            }
            lines.push(list::content(line));
        }
        match lines.as_slice() {
            [first, second, ..] if continues(first, second) => Ok(Self::Pgn),
            [first, ..] if !lines.iter().any(|line| list::is_entry(line) || obf::is_like(line)) => {
                let message = format!(
                    "found {}, which starts no WTHOR, PGN, GGF, transcripts or OBF",
                    quote(first)
                );
                Err(Fault::new(message).into())
            }
            _ => Ok(Self::Transcripts),
        }
    }
}

/// Whether two lines are the numbered moves of one game, which is PGN without its tags.
fn continues(first: &str, second: &str) -> bool {
    let is_game = |text: &str| Game::from_transcript(text, Position::default()).is_ok();
    let opening: String = second.split_inclusive(' ').take(3).collect();
    first.starts_with("1.") && !is_game(&opening) && is_game(&format!("{first} {opening}"))
}

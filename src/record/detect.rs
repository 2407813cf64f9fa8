//! Works out a file's format from its content, or says what else the file seems to be.

use infer::MatcherType;

use super::clues::{content, has_ggf_start, is_pgn_tag, is_row_with_disc, is_sgf};
use super::formats::wthor;
use super::move_line::MoveLine;
use super::{Fault, Format, RecordError, position_line};
use crate::rules::{Game, Position, has_run_of_squares};
use crate::text::{plain_text, quote, trimmed};

impl Format {
    /// Refuses a file that starts with `head`, if it is a picture, a document or the like.
    pub fn refuse_foreign(head: &[u8]) -> Result<(), RecordError> {
        let Some(kind) = infer::get(head).filter(|_| !wthor::is_header(head)) else {
            return Ok(());
        };
        let ending = kind.extension();
        let what = match (kind.matcher_type(), ending) {
            (_, "pdf" | "rtf") => format!("a .{ending} document"),
            (MatcherType::Archive, _) => format!("a .{ending} archive; unpack it first"),
            // Some file signatures are only two letters, which a line of text could start with too.
            _ if !head.contains(&0) => return Ok(()),
            (MatcherType::Image, _) => format!("a .{ending} picture"),
            _ => format!("a .{ending} file ({})", kind.mime_type()),
        };
        Err(Fault::OtherFile(what).into())
    }

    /// The format of a text that starts with `head`. OBF and Logistello count as transcripts. One
    /// reader takes all three, so that a file can mix them.
    pub fn of_text(head: &str) -> Result<Self, RecordError> {
        let text = plain_text(head);
        let mut lines = Vec::new();
        for line in text.lines().filter(|line| !content(line).is_empty()) {
            if is_pgn_tag(trimmed(line)) {
                return Ok(Self::Pgn);
            }
            if has_ggf_start(trimmed(line)) {
                return Ok(if is_sgf(&text) { Self::Sgf } else { Self::Ggf });
            }
            if Position::split_start(trimmed(line)).is_some() {
                return Ok(Self::Transcripts);
            }
            lines.push(content(line));
        }
        let has_board = || lines.iter().any(|line| is_row_with_disc(line));
        let is_entry = |line: &&str| {
            MoveLine::parse(line).is_some_and(|moves| moves.has_square())
                || position_line::resembles(line)
        };
        let other = |what: &str| Err(Fault::OtherFile(what.into()).into());
        match lines.as_slice() {
            [] => Ok(Self::Transcripts),
            [first, ..] if first.contains('\0') => other("a binary file, and not WTHOR"),
            [first, second, ..] if is_bare_pgn(first, second, &text) => Ok(Self::Pgn),
            _ if lines.contains(&"Q") && has_board() => {
                other("an input for UVa 220, which `othello judge` answers")
            }
            [first, ..]
                if first.starts_with("<!")
                    || first.starts_with("<?")
                    || first.starts_with("<h") =>
            {
                other("HTML or XML; copy the moves out of the page")
            }
            _ if lines.iter().any(is_entry) || has_board() => Ok(Self::Transcripts),
            // The moves may be wrapped so narrowly that no line has a whole square.
            _ if lines.iter().all(|line| line.len() < 8) && has_run_of_squares(&lines.concat()) => {
                Ok(Self::Transcripts)
            }
            [first, ..] if first.starts_with(['{', '[']) => Err(Fault::Json.into()),
            [first, ..] => {
                other(&format!("text with no moves and no board; it starts {}", quote(first)))
            }
        }
    }
}

/// Whether `text` is PGN without tags. Its first two lines must be the numbered moves of one game,
/// and it must have a mark that PGN uses, such as `{`.
fn is_bare_pgn(first: &str, second: &str, text: &str) -> bool {
    let is_game = |text: &str| Game::from_transcript(text, Position::default()).is_ok();
    let opening: String = second.split_inclusive(' ').take(3).collect();
    let continues =
        first.starts_with("1.") && !is_game(&opening) && is_game(&format!("{first} {opening}"));
    continues && text.contains(['{', '(', '$', ';'])
}

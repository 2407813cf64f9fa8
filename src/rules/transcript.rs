//! Games as runs of square names: `f5d6c3`.
//!
//! A move is a column's letter and a row's number, in either case, or a pass: `--`, `pa`, `ps` or
//! `pass`. Passes may be left out. Between moves may stand spaces, line ends, any of `,;.-`, and
//! move numbers such as `1.`, `1)` or `1:`. Labels and notes are for [`crate::record`] to read.

use std::fmt::Write;

use thiserror::Error;

use super::{Game, IllegalMove, Move, Position, Square};
use crate::text::{ParseError, plain_text, quote};

/// Longer words first, so that `pass` is not read as `pa`.
const PASS_WORDS: [&str; 4] = ["pass", "pa", "ps", "--"];

/// Whether `word` is one of the ways to write a pass.
///
/// ```
/// # use othello::rules::*;
/// assert!(is_pass_word("PA") && !is_pass_word("f5"));
/// ```
pub fn is_pass_word(word: &str) -> bool {
    PASS_WORDS.iter().any(|pass| pass.eq_ignore_ascii_case(word))
}

/// Whether `word` is the name of a square, and nothing more.
///
/// ```
/// # use othello::rules::is_square_name;
/// assert!(is_square_name(b"F5") && !is_square_name(b"f17"));
/// ```
pub fn is_square_name(word: &[u8]) -> bool {
    leading_square(word).is_some_and(|(_, length)| length == word.len())
}

/// Whether `text` has two squares in a row, as in `f5d6`. Ordinary words hardly ever do.
///
/// ```
/// # use othello::rules::has_run_of_squares;
/// assert!(has_run_of_squares("I played f5-d6") && !has_run_of_squares("room B2"));
/// ```
pub fn has_run_of_squares(text: &str) -> bool {
    let text = text.as_bytes();
    (0..text.len()).any(|at| {
        leading_square(&text[at..]).is_some_and(|(_, length)| match &text[at + length..] {
            [b'-' | b'+', next @ ..] | next => leading_square(next).is_some(),
        })
    })
}

/// The square whose name `text` starts with, and the length of that name.
#[inline]
fn leading_square(text: &[u8]) -> Option<(Square, usize)> {
    let (letter, row, length) = match *text {
        [letter, b'1', ones @ b'0'..=b'6', ..] => (letter, 10 + ones - b'0', 3),
        [letter, ones @ b'1'..=b'9', ..] => (letter, ones - b'0', 2),
        _ => return None,
    };
    let col = i64::from(letter.to_ascii_lowercase()) - i64::from(b'a') + 1;
    Some((Square::new(row.into(), col)?, length))
}

/// A move, and the line of the text that it is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    /// The square, or a pass.
    pub played: Move,
    /// Its line, from 1.
    pub line: u64,
}

/// A transcript that cannot be read or cannot be played.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum TranscriptError {
    /// The text has something that is not a move.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// A move against the rules.
    #[error("move {number}: {illegal}")]
    Illegal {
        /// Its place among the written moves, from 1.
        number: usize,
        /// Its line, from 1.
        line: u64,
        /// What is wrong with it.
        illegal: IllegalMove,
    },
}

/// The moves in `text`, in either case, with or without separators, move numbers and passes.
///
/// The iterator ends after its first error.
///
/// ```
/// # use othello::rules::*;
/// let moves = written_moves("1. a1 pass").collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(moves[1].played, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn written_moves(text: &str) -> impl Iterator<Item = Result<WrittenMove, ParseError>> + use<> {
    let text = plain_text(text);
    let (mut at, mut line, mut number) = (0, 1, 0);
    std::iter::from_fn(move || {
        loop {
            let rest = &text.as_bytes()[at..];
            let first = *rest.first()?;
            if let Some((played, length)) = leading_move(rest) {
                at += length;
                number += 1;
                return Some(Ok(WrittenMove { played, line }));
            }
            if let Some(length) = leading_filler(rest) {
                at += length;
                line += u64::from(first == b'\n');
                continue;
            }
            let word = text[at..].split_whitespace().next().unwrap_or_default();
            let error = no_move(number + 1, word).on_line(line);
            at = text.len();
            return Some(Err(error));
        }
    })
}

/// The error for finding `word` where move `number` should be.
pub(crate) fn no_move(number: usize, word: &str) -> ParseError {
    ParseError::new(format!(
        "move {number}: found {} where a square such as 'f5', or 'pass', belongs",
        quote(word)
    ))
}

fn leading_move(text: &[u8]) -> Option<(Move, usize)> {
    if let Some((square, length)) = leading_square(text) {
        // `a20` is a mistake, not `a2` and a move number.
        return (!text.get(length).is_some_and(u8::is_ascii_digit))
            .then_some((Some(square), length));
    }
    let starts_with = |word: &str| {
        text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    PASS_WORDS.into_iter().find(|word| starts_with(word)).map(|word| (None, word.len()))
}

/// The length of the separator or move number that `text` starts with, if it does.
fn leading_filler(text: &[u8]) -> Option<usize> {
    if b" \n,;.-".contains(text.first()?) {
        return Some(1);
    }
    let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match text.get(digits) {
        _ if digits == 0 => None,
        Some(b'.' | b')' | b':') => Some(digits + 1),
        // A bare number must have a move after it, or `5,6` would be a game with no moves.
        Some(b' ' | b'\n') => leading_move(text[digits..].trim_ascii_start()).map(|_| digits),
        _ => None,
    }
}

impl Game {
    /// Replays `text` from `start`, putting back the passes that it leaves out.
    ///
    /// ```
    /// use othello::{Game, Position};
    ///
    /// let game = Game::from_transcript("1. F5 d6, 2. C3", Position::default())?;
    /// assert_eq!(game.transcript(), "f5d6c3");
    /// # Ok::<(), othello::rules::TranscriptError>(())
    /// ```
    pub fn from_transcript(text: &str, start: Position) -> Result<Self, TranscriptError> {
        let mut game = Self::new(start);
        for (number, written) in (1..).zip(written_moves(text)) {
            let WrittenMove { played, line } = written?;
            game.make(played).map_err(|illegal| TranscriptError::Illegal {
                number,
                line,
                illegal,
            })?;
        }
        Ok(game)
    }

    /// The squares played, run together, with passes left out.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Game::from_transcript("F5, D6", Position::default())?.transcript(), "f5d6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn transcript(&self) -> String {
        self.history().flatten().fold(String::new(), |mut text, square| {
            let _ = write!(text, "{square}");
            text
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::{ply_names, table};
    use crate::rules::{Colour, Size};

    #[test]
    fn games_that_the_reference_played() {
        for case in table("games.tsv") {
            let size = Size::new(case["size"].parse().unwrap()).unwrap();
            let start = Position::start(size).with_goal(case["goal"].parse().unwrap());
            let game = Game::from_transcript(&case["moves"], start).unwrap();
            let steps = game.positions().skip(1).zip(game.history());
            let after_moves: Vec<_> = steps.filter_map(|(at, ply)| ply.map(|_| at)).collect();
            let halfway = after_moves[after_moves.len() / 2 - 1];
            assert_eq!(halfway.perft(3).to_string(), case["perft_3_halfway"]);
            let end = game.position();
            let board = Position::from_text(&case["board"], end.turn()).unwrap();
            assert_eq!(end, board.with_goal(start.goal()));
            let outcome = end.outcome().unwrap();
            let winner =
                outcome.winner.map_or("draw", |won| if won == Colour::Black { "B" } else { "W" });
            assert_eq!(format!("{winner} {} {}", outcome.black, outcome.white), case["outcome"]);
        }
    }

    #[test]
    fn transcripts() {
        for case in table("transcripts.tsv") {
            match Game::from_transcript(&case["text"], Position::default()) {
                Ok(game) => {
                    assert_eq!(ply_names(game.history()), case["plies"]);
                    assert_eq!(case["error"], "");
                }
                Err(error) => {
                    assert!(!case["error"].is_empty(), "{error}");
                    assert!(error.to_string().contains(&case["error"]), "{error}");
                }
            }
        }
    }
}

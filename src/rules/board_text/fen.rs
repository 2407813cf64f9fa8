//! Edax's FEN: the last row first, `p` for black, `P` for white, and numbers for empty squares.
//! The side to move follows as `b` or `w`, and then `- - 0 1`, which means nothing.

use super::parse_side;
use crate::rules::Position;
use crate::text::{ParseError, quote};

/// Whether `word` is meant as the rows of a FEN, though a long one may have a slip in it.
pub(super) fn is_fen(word: &str) -> bool {
    let odd = word.chars().filter(|mark| !"pP12345678/".contains(*mark)).count();
    word.matches('/').count() >= 3
        && (odd == 0 || (word.contains(['p', 'P']) && 10 * odd < word.len()))
}

impl Position {
    /// Reads a FEN. Black moves if it names no side.
    ///
    /// ```
    /// # use othello::{Position, Size};
    /// assert_eq!(Position::from_fen("4/1pP1/1Pp1/4 b"), Ok(Position::start(Size::Four)));
    /// ```
    pub fn from_fen(fen: &str) -> Result<Self, ParseError> {
        let mut words = fen.split_whitespace();
        let (rows, side) = (words.next().unwrap_or_default(), words.next().unwrap_or("b"));
        let mut board = String::new();
        for mark in rows.rsplit('/').flat_map(|row| row.chars().chain(['/'])) {
            match mark {
                'p' => board.push('B'),
                'P' => board.push('W'),
                '/' => board.push('/'),
                '1'..='8' => board.extend(('1'..=mark).map(|_| '-')),
                _ => {
                    let found = quote(&mark.to_string());
                    let message = format!("found {found} in FEN, where p, P or 1 to 8 belongs");
                    return Err(ParseError::new(message));
                }
            }
        }
        Self::from_text(&board, parse_side(side)?)
    }

    /// The FEN.
    ///
    /// ```
    /// # use othello::{Position, Size};
    /// assert_eq!(Position::start(Size::Four).fen(), "4/1pP1/1Pp1/4 b - - 0 1");
    /// ```
    pub fn fen(self) -> String {
        let text = self.to_text("/").replace('B', "p").replace('W', "P");
        let mut rows = text.rsplit('/').collect::<Vec<_>>().join("/");
        for run in (1..=8).rev() {
            rows = rows.replace(&"-".repeat(run), &run.to_string());
        }
        format!("{rows} {} - - 0 1", self.turn().letter().to_ascii_lowercase())
    }
}

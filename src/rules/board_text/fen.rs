//! The two kinds of FEN, in which numbers stand for empty squares.
//!
//! | Writer | First row | Black's disc, and Black to move | Told by |
//! |---|---|---|---|
//! | Edax | 8 | `p`, `b` | no counters, or `0 1` |
//! | Fairy-Stockfish | 1 | `P`, `w` | the discs in hand, in brackets after the rows |

use super::parse_side;
use crate::rules::{Colour, Position};
use crate::text::{ParseError, quote};

/// Whether `word` is meant as the rows of a FEN. A long one may have a typing mistake in it.
pub(super) fn is_fen(word: &str) -> bool {
    let odd = word.chars().filter(|mark| !"pP0123456789/[]".contains(*mark)).count();
    word.matches('/').count() >= 3
        && (odd == 0 || (word.contains(['p', 'P']) && 10 * odd < word.len()))
}

/// Reads a FEN. Returns its board, its side to move if it has one, and the remaining text.
pub(super) fn read(fen: &str) -> Result<(Position, Option<Colour>, &str), ParseError> {
    let (rows, after) = fen.trim().split_once(' ').unwrap_or((fen.trim(), ""));
    let (rows, is_fairy) = rows.split_once('[').map_or((rows, false), |(rows, _)| (rows, true));
    let (word, rest) = after.trim_start().split_once(' ').unwrap_or((after.trim_start(), ""));
    let side = parse_side(word).ok().filter(|_| word.len() == 1);
    let tail = rest.split(char::is_alphabetic).next().unwrap_or_default();
    let counters: Vec<_> =
        tail.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty()).collect();
    if !is_fairy && !counters.is_empty() && !counters.starts_with(&["0", "1"]) {
        return Err(ParseError::new(
            "this FEN counts its moves, as Edax's does not, so its colours and its first row are in \
             doubt; if it is Fairy-Stockfish's, put [] after its last row",
        ));
    }
    let mut rows: Vec<_> = rows.split('/').collect();
    if !is_fairy {
        rows.reverse();
    }
    let mut board = String::new();
    let mut text = rows.join("/");
    // Write a run such as 12 as 9 and then 3, so that each digit can be read by itself.
    for run in (10..=16).filter(|_| rows.len() > 8) {
        text = text.replace(&run.to_string(), &format!("9{}", run - 9));
    }
    for mark in text.chars() {
        match mark {
            'p' | 'P' => board.push(if (mark == 'P') == is_fairy { 'B' } else { 'W' }),
            '/' => board.push('/'),
            '1'..='9' => board.extend(('1'..=mark).map(|_| '-')),
            _ => {
                let found = quote(&mark.to_string());
                let message = format!("found {found} in FEN, where p, P or a number belongs");
                return Err(ParseError::new(message));
            }
        }
    }
    let board = Position::from_text(&board, Colour::Black)?;
    let side = side.map(|side| if is_fairy { !side } else { side });
    Ok((board, side, if side.is_some() { rest } else { after }))
}

impl Position {
    /// Reads a FEN, which must name the side to move.
    ///
    /// ```
    /// # use othello::{Position, Size};
    /// assert_eq!(Position::from_fen("4/1pP1/1Pp1/4 b"), Ok(Position::start(Size::Four)));
    /// ```
    pub fn from_fen(fen: &str) -> Result<Self, ParseError> {
        let (board, side, _) = read(fen)?;
        let missing =
            || ParseError::new("the FEN names no side to move; put b or w after its rows");
        Ok(board.with_turn(side.ok_or_else(missing)?))
    }

    /// The FEN, as Edax writes it.
    ///
    /// ```
    /// # use othello::{Position, Size};
    /// assert_eq!(Position::start(Size::Four).fen(), "4/1pP1/1Pp1/4 b - - 0 1");
    /// ```
    pub fn fen(self) -> String {
        let text = self.to_text("/").replace('B', "p").replace('W', "P");
        let mut rows = text.rsplit('/').collect::<Vec<_>>().join("/");
        for run in (1..=16).rev() {
            rows = rows.replace(&"-".repeat(run), &run.to_string());
        }
        format!("{rows} {} - - 0 1", self.turn().letter().to_ascii_lowercase())
    }
}

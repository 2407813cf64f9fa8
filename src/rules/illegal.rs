//! Why a move is illegal, in words.
//!
//! An [`IllegalMove`] holds only the position and the move. Its [`Reason`] and its message are
//! worked out only when someone asks, so making one is cheap.

use std::fmt;

use super::{Move, Position, Size, Square, Squares, Wide};

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The board has no such square.
    OffBoard,
    /// Neither side can move.
    GameOver,
    /// The square holds a disc.
    Taken,
    /// The move would flip no disc.
    FlipsNothing,
    /// The side tried to pass, but it has a move.
    CanMove,
}

/// A refused move. Its message names squares as `f5`, or with `{:#}` as `(5,6)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    /// Where the move was tried.
    pub position: Position,
    /// The `(row, col)` that was tried, or `None` for a pass.
    pub tried: Option<(i64, i64)>,
}

impl IllegalMove {
    /// The error for the move `tried`, which must be illegal in `position`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let refused = IllegalMove::new(Position::default(), Some("d4".parse()?));
    /// assert!(refused.to_string().starts_with("d4 is already taken"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(position: impl Into<Position>, tried: Move) -> Self {
        Self {
            position: position.into(),
            tried: tried.map(|square| (square.row().into(), square.col().into())),
        }
    }

    fn square(&self) -> Option<Square> {
        self.tried.and_then(|(row, col)| self.position.size().square(row, col))
    }

    /// What is wrong with the move.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let refused = IllegalMove::new(Position::default(), Some("d4".parse()?));
    /// assert_eq!(refused.reason(), Reason::Taken);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reason(&self) -> Reason {
        match self.square() {
            None if self.tried.is_some() => Reason::OffBoard,
            _ if self.position.is_over() => Reason::GameOver,
            None => Reason::CanMove,
            Some(square) if self.position.disc(square).is_some() => Reason::Taken,
            Some(_) => Reason::FlipsNothing,
        }
    }

    /// The moves that were possible instead.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let refused = IllegalMove::new(Position::default(), Some("d4".parse()?));
    /// assert_eq!(refused.legal_moves().len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn legal_moves(&self) -> Squares<Wide> {
        self.position.legal_moves()
    }

    fn write_tried(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((row, col)) = self.tried else { return f.write_str("a pass") };
        match self.position.size().max(Size::Eight).square(row, col) {
            Some(square) => fmt::Display::fmt(&square, f),
            None => write!(f, "({row},{col})"),
        }
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, turn) = (self.position, self.position.turn());
        self.write_tried(f)?;
        match self.reason() {
            Reason::GameOver => {
                return f.write_str(" is not possible: the game is over, as neither side can move");
            }
            Reason::OffBoard => {
                let side = position.size().side();
                return write!(f, " is off the board: rows and columns run from 1 to {side}");
            }
            Reason::CanMove => write!(f, " is not allowed while {turn} can move")?,
            Reason::Taken => f.write_str(" is already taken")?,
            Reason::FlipsNothing => {
                write!(f, " flips nothing for {turn}")?;
                let theirs = position.passed().legal_moves();
                let only_theirs = self.square().is_some_and(|square| theirs.contains(square));
                if only_theirs && !position.must_pass() {
                    write!(f, ": it is legal for {} only, and {turn} can move", !turn)?;
                }
            }
        }
        if position.must_pass() {
            return write!(f, "; {turn} has no legal move and must pass");
        }
        write!(f, "; {turn}'s legal moves are ")?;
        self.legal_moves().fmt(f)
    }
}

impl std::error::Error for IllegalMove {}

#[cfg(test)]
mod tests {
    use crate::cases::{position, table};
    use crate::rules::Game;

    #[test]
    fn an_illegal_move_says_why_and_changes_nothing() {
        for case in table("illegal.tsv") {
            let mut game = Game::new(position(&case));
            let message = game.make(case["move"].parse().ok()).unwrap_err().to_string();
            assert!(message.contains(&case["words"]), "{message}");
            assert_eq!(game, Game::new(position(&case)));
        }
    }
}

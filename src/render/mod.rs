//! Pictures, for terminals and for pages.
//!
//! A [`View`] of a position is drawn as text by [`pretty`], and as SVG by [`svg()`], with any
//! [`Marks`]. A [`Plot`] shows who was ahead through a game.

mod plot;
mod style;
mod svg;
mod text;

pub use plot::Plot;
pub use svg::{Marks, Pieces, svg};
pub use text::pretty;

use crate::rules::{Colour, Goal, Outcome, Position, Square};

/// What every picture shows.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The discs and the side to move.
    pub position: Position,
    /// The disc to mark as the latest.
    pub last_move: Option<Square>,
    /// Whether to mark the legal moves.
    pub hints: bool,
    /// Whether columns are numbered, as in UVa 220, rather than lettered.
    pub numbered: bool,
    /// Whether a finished game shows its final score, instead of the side to move.
    pub outcome: bool,
    /// Whether the game was stopped here, as by resignation, so that nobody is to move.
    pub is_cut_short: bool,
}

impl View {
    /// The usual view of `position`: legal moves marked, columns lettered.
    pub const fn new(position: Position) -> Self {
        Self {
            position,
            last_move: None,
            hints: true,
            numbered: false,
            outcome: true,
            is_cut_short: false,
        }
    }

    /// What a screen reader says for the picture.
    pub fn label(&self) -> String {
        format!("Othello board. {}", self.summary())
    }

    /// The counts, the turn or the result, and the goal if that is not the usual one.
    fn summary(&self) -> String {
        let (black, white) = self.position.counts();
        let goal = if self.position.goal() == Goal::Most { "" } else { " Fewest discs win." };
        format!("Black {black}, White {white}. {}.{goal}", self.status())
    }

    fn column_heading(&self, square: Square) -> String {
        if self.numbered { square.col().to_string() } else { square.letter().into() }
    }

    /// Who is to move, or how the game ended.
    fn status(&self) -> String {
        let turn = self.position.turn();
        match self.position.outcome() {
            None if self.is_cut_short => "Game ended".into(),
            None if self.position.must_pass() => format!("{turn} must pass"),
            None => format!("{turn} to move"),
            Some(_) if !self.outcome => format!("{turn} has no move"),
            Some(Outcome { winner: None, black, white }) => format!("Draw {black}-{white}"),
            Some(Outcome { winner: Some(side), black, white }) => {
                victory(&side.to_string(), side, black, white)
            }
        }
    }
}

/// Says that `name`, who played `side`, has won. The winner's discs come first: "White wins 40-24".
pub fn victory(name: &str, side: Colour, black: u16, white: u16) -> String {
    match side {
        Colour::Black => format!("{name} wins {black}-{white}"),
        Colour::White => format!("{name} wins {white}-{black}"),
    }
}

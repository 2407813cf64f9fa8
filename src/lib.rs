//! An Othello engine for boards from 4x4 to 16x16.
//!
//! | Module | Job |
//! |---|---|
//! | [`text`] | cleaning up typed text, and quoting it in errors |
//! | [`rules`] | squares, positions, games: the one implementation of the rules |
//! | [`render`] | text and SVG pictures |
//! | [`judge`] | the contest problem UVa 220 |
//! | [`record`] | files of games and positions, in every format |
//! | [`batch`] | many games at once: steps, random playouts, replays and tree search |
//! | [`explorer`] | which games reach a position, and what they play there |
//! | [`search`] | the evaluation, the midgame search and the exact solver |
//! | `sync` | locking and counting, for code on several threads |
//! | `python` | the PyO3 binding, behind the `python` feature |
//!
//! Throughout, a *ply* is one side's turn, whether a move or a pass. The *mover* is the side to
//! move, and *empties* are the empty squares.
//!
//! ```
//! use othello::{Game, Square};
//!
//! let mut game = Game::default();
//! game.play("f5".parse::<Square>()?)?;
//! assert_eq!(game.position().legal_moves().len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod batch;
#[cfg(test)]
mod cases;
pub mod explorer;
pub mod judge;
#[cfg(feature = "python")]
mod python;
pub mod record;
pub mod render;
pub mod rules;
pub mod search;
mod sync;
pub mod text;

pub use rules::{
    Colour, Game, Goal, IllegalMove, Move, Outcome, Position, Size, SmallPosition, Square, Squares,
};

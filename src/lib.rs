//! An Othello engine for 8x8, 6x6 and 4x4 boards.
//!
//! | Module | Job |
//! |---|---|
//! | [`rules`] | squares, positions, games: the one implementation of the rules |
//! | [`render`] | text and SVG pictures |
//! | [`decode`] | files in any common encoding, as UTF-8 |
//! | [`judge`] | the contest problem UVa 220 |
//! | [`record`] | WTHOR, PGN, GGF, transcripts and OBF |
//! | [`batch`] | many games stepped at once, and random playouts |
//! | [`search`] | the evaluation, the midgame search and the exact solver |
//! | `python` | the PyO3 binding, behind the `python` feature |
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
pub mod decode;
pub mod judge;
#[cfg(feature = "python")]
mod python;
pub mod record;
pub mod render;
pub mod rules;
pub mod search;

pub use judge::run_judge;
pub use rules::{Colour, Game, IllegalMove, Move, Outcome, Position, Size, Square, Squares};

//! The rules of Othello. Everything else in the crate builds on this module.

mod board_text;
mod colour;
mod game;
mod illegal;
pub mod kernel;
mod perft;
mod position;
mod rows;
mod size;
mod square;
mod symmetry;
mod transcript;
pub mod typed;

pub use board_text::{EMPTY, parse_cell};
pub use colour::Colour;
pub use game::{Game, Ply};
pub use illegal::{IllegalMove, Reason};
pub use position::{Outcome, Position};
pub(crate) use rows::ROW_BYTES;
pub use size::Size;
pub use square::{Move, Square, Squares, parse_coordinates};
pub use symmetry::Symmetry;
pub use transcript::{TranscriptError, WrittenMove, is_pass_word, written_moves};
pub use typed::ParseError;

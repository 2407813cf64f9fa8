//! The rules of Othello. Everything else in the crate builds on this module.
//!
//! A [`Position`] is a small `Copy` value: two bitboards, the side to move and the [`Size`]. A
//! [`Game`] adds the history. A [`Move`] is a [`Square`], or `None` for a pass, and a refused one
//! is an [`IllegalMove`]. All of them rest on the two operations of a [`kernel::Kernel`].
//!
//! Reading is apart from legality: [`written_moves`] and [`PastedBoard`] only say what a text
//! holds, and [`Game::from_transcript`] then plays it.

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
mod stability;
mod symmetry;
mod transcript;

pub(crate) use board_text::Caption;
pub use board_text::{EMPTY, PastedBoard, parse_cell, parse_side};
pub use colour::Colour;
pub use game::{Game, Ply};
pub use illegal::{IllegalMove, Reason};
pub use position::{Outcome, Position};
pub(crate) use rows::ROW_BYTES;
pub use size::Size;
pub use square::{Move, Square, Squares, parse_coordinates};
pub use stability::{stable_discs, surroundings};
pub use symmetry::Symmetry;
pub use transcript::{
    TranscriptError, WrittenMove, has_run_of_squares, is_pass_word, is_square_name, written_moves,
};

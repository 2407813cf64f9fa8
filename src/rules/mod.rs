//! The rules of Othello. Everything else in the crate builds on this module.
//!
//! A [`Position`] is a `Copy` value: two bitboards, the side to move, the [`Size`] and the [`Goal`].
//! A [`SmallPosition`] has the same rules on 64 bits, for the hot loops that stay within 8x8. A
//! [`Game`] adds the history. A [`Move`] is a [`Square`], or `None` for a pass, and a refused one
//! is an [`IllegalMove`]. All of them rest on the two operations of a [`kernel::Kernel`].
//!
//! Reading text and checking the rules are separate steps. [`written_moves`] and [`PastedBoard`]
//! only say what a text holds. [`Game::from_transcript`] then plays the moves.

mod bits;
mod board_text;
mod colour;
mod game;
mod goal;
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
mod wide;

pub use bits::Bits;
pub(crate) use bits::COLUMN_A;
pub(crate) use board_text::Caption;
pub use board_text::{PastedBoard, parse_cell, parse_side};
pub use colour::Colour;
pub use game::{Game, Ply};
pub use goal::Goal;
pub use illegal::{IllegalMove, Reason};
pub use position::{Outcome, Position, PositionOf, SmallPosition};
pub(crate) use rows::BITS_AS_BYTES;
pub use size::Size;
pub use square::{Move, Square, Squares, parse_coordinates};
pub use stability::{stable_discs, surroundings};
pub use symmetry::Symmetry;
pub(crate) use transcript::no_move;
pub use transcript::{
    TranscriptError, WrittenMove, has_run_of_squares, is_pass_word, is_square_name, written_moves,
};
pub use wide::Wide;

//! One module for each format.

pub mod ggf;
pub mod list;
pub mod pgn;
pub mod sgf;
pub mod wthor;

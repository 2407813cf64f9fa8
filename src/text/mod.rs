//! Helpers for text that people typed, pasted or saved. Nothing here knows about Othello.
//!
//! - [`plain`] folds look-alikes, such as a word processor's dashes, into ASCII.
//! - [`ParseError`] reports text that cannot be read. [`quote`] and [`counted`] help to word it.

mod error;
mod folding;
mod wording;

pub use error::ParseError;
pub use folding::{plain, plain_text, trimmed};
pub use wording::{counted, quote};

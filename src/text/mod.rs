//! Text as people type, paste and save it. Nothing here knows Othello.
//!
//! - [`Decoder`] turns the bytes of a file into characters.
//! - [`plain`] folds look-alikes, such as a word processor's dashes, into ASCII.
//! - [`ParseError`] is text that cannot be read, and [`quote`] and [`counted`] word its message.
//! - [`Unread`] is text that a reader went on without.

mod decoder;
mod error;
mod folding;
mod unread;
mod wording;

pub use decoder::Decoder;
pub use error::ParseError;
pub use folding::{plain, plain_text, trimmed};
pub use unread::Unread;
pub use wording::{counted, quote};

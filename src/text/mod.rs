//! Text as people type, paste and save it. Nothing here knows Othello.
//!
//! - [`plain`] folds look-alikes, such as a word processor's dashes, into ASCII.
//! - [`ParseError`] is text that cannot be read, and [`quote`] and [`counted`] word its message.

mod error;
mod folding;
mod wording;

pub use error::ParseError;
pub use folding::{plain, plain_text, trimmed};
pub use wording::{counted, quote};

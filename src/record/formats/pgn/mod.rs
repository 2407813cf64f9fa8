//! Othello PGN: `[Tag "value"]` lines, then numbered moves with Black first, then the result.
//!
//! ```text
//! [Black "North"]
//! [Result "40-24"]
//!
//! 1. f5 d6 {a comment} 2. c3 40-24
//! ```
//!
//! The reader accepts a heading, ruled lines, curly or unescaped quotes, and several tags or games
//! on a line. Tags, numbers, passes and results may be missing. It drops comments, variations,
//! `$1`, `!` and `?`. It reports move numbers that do not add up, two results that differ, and a
//! comment or a heading that seems to hide moves or a tag.

mod numbering;
mod read;
mod write;

pub use read::Reader;
pub use write::{write, write_annotated};

use crate::record::score::{Score, VERDICTS, parse_score};

const FIELDS: [&str; 4] = ["Event", "Date", "Black", "White"];
/// Our own key, for a tag whose key PGN cannot hold.
const WRAPPER: &str = "Tag";

fn score_of(result: &str) -> Option<Score> {
    parse_score(result).filter(|_| !VERDICTS.contains(&result.trim()))
}

fn is_unknown(result: &str) -> bool {
    matches!(result.trim(), "" | "*" | "?")
}

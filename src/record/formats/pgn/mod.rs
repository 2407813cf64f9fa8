//! Othello PGN: `[Tag "value"]` lines, then numbered moves with Black first, then the result.
//!
//! ```text
//! [Black "North"]
//! [Result "40-24"]
//!
//! 1. f5 d6 {a comment} 2. c3 40-24
//! ```

mod read;
mod write;

pub use read::Reader;
pub use write::{write, write_annotated};

use crate::record::score::{Score, VERDICTS, parse_score};

const FIELDS: [&str; 4] = ["Event", "Date", "Black", "White"];
/// Ours: a tag whose key PGN cannot hold.
const WRAPPED: &str = "Tag";

fn score_of(result: &str) -> Option<Score> {
    parse_score(result).filter(|_| !VERDICTS.contains(&result.trim()))
}

fn is_unknown(result: &str) -> bool {
    matches!(result.trim(), "" | "*" | "?")
}

fn is_anti(key: &str, value: &str) -> bool {
    key.eq_ignore_ascii_case("Variant") && value.to_ascii_lowercase().contains("anti")
}

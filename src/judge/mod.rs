//! The contest problem UVa 220, read and answered as a stream in constant memory.
//!
//! The input is a count of games. Each is 8 rows of `-BW`, the side to move, and the commands `L`
//! (list the moves), `M35` (play row 3, column 5) and `Q` (print the board, and end the game).
//! `reader` splits the text, `heading` and `words` say what it means, `referee` plays it, and
//! `answer` spells the output. Lines in the strict layout take a fast path.
//!
//! ```
//! use othello::judge::{Judge, OnIllegal};
//!
//! let mut judge = Judge::new(OnIllegal::Raise);
//! judge.feed(&format!("1\nBW------\n{}B\nL\nQ\n", "--------\n".repeat(7)))?;
//! judge.finish()?;
//! assert!(judge.take_answer().starts_with(b"(1,3)\nBW------\n"));
//! # Ok::<(), othello::judge::JudgeError>(())
//! ```

mod answer;
mod error;
mod heading;
mod reader;
mod referee;
mod words;

pub use error::{Fault, JudgeError};
pub use reader::Judge;
pub use referee::OnIllegal;

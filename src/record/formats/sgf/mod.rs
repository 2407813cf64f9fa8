//! SGF with `GM[2]`: a tree of `KEY[value]` in brackets, of which the first branch is the game.
//!
//! ```text
//! (;FF[4]GM[2]SZ[8]PB[North]AB[e4][d5]AW[d4][e5]PL[B]RE[W+26];B[f5];W[d6](;B[c3])(;B[c5]))
//! ```
//!
//! It is lenient about:
//!
//! - a square as its name, or as two letters as in Go;
//! - a pass as `PA`, `pass`, `tt` or nothing, or left out;
//! - a missing `;`, and small letters in a key;
//! - the other branches, remarks and marks on moves, and prose between games, which it drops.
//!
//! Any other text between properties is reported, and so is a move under another key.

mod read;
mod split;

pub use split::Reader;

struct Property {
    line: u64,
    /// How many `;` come before it in its game.
    node: usize,
    key: String,
    value: String,
}

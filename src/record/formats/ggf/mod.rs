//! GGF: each game is a run of `KEY[value]` between `(;` and `;)`.
//!
//! ```text
//! (;GM[Othello]PB[North]CO[othello:EV=Club night]TY[8]RE[?]BO[8 -------- ... *]B[f5]W[d6];)
//! ```
//!
//! Other programs fail on any key that is not in GGF's specification. So we write such a property
//! inside a comment, as with `EV` above. We read it either way.
//!
//! The reader accepts keys in lower case, line ends, prose between games, and a missing `GM`, `TY`,
//! `BO` or pass. It drops the evaluations and times of moves. It reports a move or a board under
//! the wrong key, a value whose `]` seems to be missing, and moves between games.

mod read;
mod split;
mod write;

pub use split::Reader;
pub use write::write;

use crate::record::score::{Score, score_of_lead};
use crate::record::{Fault, Moves};
use crate::rules::{Goal, Position, Size};
use crate::text::plain_text;

const FIELDS: [&str; 4] = ["EV", "DT", "PB", "PW"];
/// What starts a comment that holds a property.
const OUR_PREFIX: &str = "othello:";
/// Our own key, for a tag whose key GGF cannot hold.
const WRAPPER: &str = "TAG";
/// Our own key, for a score that cannot be worked out from `RE`.
const SCORE: &str = "SCORE";

fn size_named(side: usize) -> Result<Size, Fault> {
    Size::new(side).ok_or_else(|| match side {
        88 => Fault::new("the board is the octagon of 88 squares, and only square ones are read"),
        _ => Fault::OtherSize(side),
    })
}

/// The size in a type such as `s8r18`, if it has one.
fn size_of_type(kind: &str) -> Result<Option<Size>, Fault> {
    let kind = kind.to_ascii_lowercase();
    let digits = kind.trim_start_matches('s').split(|c: char| !c.is_ascii_digit()).next();
    digits.and_then(|side| side.parse().ok()).filter(|side| *side > 0).map(size_named).transpose()
}

/// An `a` in the type stands for anti-Othello.
fn goal_of_type(kind: &str) -> Goal {
    let is_type = kind.len() <= 8 && kind.contains(|c: char| c.is_ascii_digit());
    if is_type && kind.contains(['a', 'A']) { Goal::Fewest } else { Goal::Most }
}

/// The `TY` value that gives only the size and the goal of `start`.
fn plain_type(start: Position) -> String {
    format!("{}{}", start.size().side(), if start.goal() == Goal::Most { "" } else { "a" })
}

fn is_unknown(result: &str) -> bool {
    matches!(result.trim(), "" | "?")
}

/// The score, if `result` is a plain disc difference. It is not if the game has komi (a handicap),
/// or the result has a flag such as `:r`.
fn plain_score(result: &str, komi: Option<&str>, moves: &Moves) -> Option<Score> {
    let number = |text: &str| plain_text(text).trim().parse::<f64>().ok();
    if komi.is_some_and(|komi| number(komi) != Some(0.0)) {
        return None;
    }
    score_of_lead(number(result)?, moves.end())
}

/// Whether we write `character` as `%XX`. GGF has no escapes of its own, and ours keep the brackets
/// balanced for other readers too.
fn is_escaped(character: char) -> bool {
    character.is_ascii_control() || "%[]".contains(character)
}

fn unescape(value: &str) -> String {
    let mut parts = value.split('%');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let digits = part.get(..2).filter(|digits| !digits.starts_with('+'));
        let code = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()).map(char::from);
        match code.filter(|code| is_escaped(*code) || *code == ';') {
            Some(code) => text.extend([code].into_iter().chain(part[2..].chars())),
            None => text.extend(['%'].into_iter().chain(part.chars())),
        }
    }
    text
}

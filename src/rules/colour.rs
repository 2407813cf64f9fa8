//! The two sides. They are read as `B`, `W`, `black` or `white`, in any case, and `!` swaps them.

use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use crate::text::{ParseError, plain_text, quote};

/// A side, or the colour of a disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Colour {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Colour {
    /// `B` or `W`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!((!Colour::Black).letter(), 'W');
    /// ```
    pub const fn letter(self) -> char {
        match self {
            Self::Black => 'B',
            Self::White => 'W',
        }
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text {
            "B" => return Ok(Self::Black),
            "W" => return Ok(Self::White),
            _ => {}
        }
        match plain_text(text).trim().to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Self::Black),
            "w" | "white" => Ok(Self::White),
            _ => Err(ParseError::new(format!(
                "{} is no colour; write 'B', 'W', 'black' or 'white'",
                quote(text)
            ))),
        }
    }
}

//! Squares, and sets of them.
//!
//! A square is named by its column, `a` to `p` from the left, and its row, 1 to 16 from the top.

use std::fmt;
use std::str::FromStr;

use super::Bits;
use crate::text::{ParseError, plain_text, quote};

/// A square of the 16x16 grid. It prints as its name, `f5`, or with `{:#}` as `(5,6)`.
///
/// It holds the number of its bit in a [`super::Wide`]. From a1 to h8, that is also its bit in a
/// `u64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

/// A square to play, or `None` for a pass.
pub type Move = Option<Square>;

impl Square {
    /// The square at `(row, col)`, both from 1.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Square::new(5, 6), Some("f5".parse()?));
    /// assert_eq!(Square::new(17, 1), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn new(row: i64, col: i64) -> Option<Self> {
        let on_grid = (1..=16).contains(&row) && (1..=16).contains(&col);
        on_grid.then(|| {
            let (down, right) = (row as u8 - 1, col as u8 - 1);
            Self(128 * (down / 8) + 64 * (right / 8) + 8 * (down % 8) + right % 8)
        })
    }

    /// Moves a square of the first quarter to the same place in another `quarter`.
    #[inline]
    pub(super) const fn in_quarter(self, quarter: usize) -> Self {
        Self(self.0 | (quarter as u8) << 6)
    }

    /// Which 8x8 quarter of the grid the square is in. The top left quarter is 0.
    #[inline]
    pub const fn quarter(self) -> usize {
        self.0 as usize / 64
    }

    /// A number below 256 that no other square has.
    #[inline]
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    /// The square of bit `index`, modulo 64.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Square::from_index(37).to_string(), "f5");
    /// ```
    #[inline]
    pub const fn from_index(index: u32) -> Self {
        Self(index as u8 & 63)
    }

    /// The number of this square's bit in its quarter.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let square: Square = "f5".parse()?;
    /// assert_eq!(square.index(), 37);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn index(self) -> usize {
        // The mask lets table look-ups go without a bounds check.
        self.0 as usize & 63
    }

    /// A bitboard of this square alone.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let square: Square = "f5".parse()?;
    /// assert_eq!(square.bit(), 1 << 37);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }

    /// The row, from 1 at the top.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let square: Square = "f5".parse()?;
    /// assert_eq!(square.row(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn row(self) -> u8 {
        self.0 / 128 * 8 + self.0 / 8 % 8 + 1
    }

    /// The column, from 1 at the left.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let square: Square = "f5".parse()?;
    /// assert_eq!(square.col(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn col(self) -> u8 {
        self.0 / 64 % 2 * 8 + self.0 % 8 + 1
    }

    /// The letter of the column.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let square: Square = "f5".parse()?;
    /// assert_eq!(square.letter(), 'f');
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn letter(self) -> char {
        (b'a' + self.col() - 1) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            write!(f, "({},{})", self.row(), self.col())
        } else {
            write!(f, "{}{}", self.letter(), self.row())
        }
    }
}

/// `(row, col)` for a name such as `f5`, even one that is off the board, such as `z20`.
///
/// ```
/// # use othello::rules::*;
/// assert_eq!(parse_coordinates("j10")?, (10, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_coordinates(name: &str) -> Result<(i64, i64), ParseError> {
    let read = |name: &str| match *name.as_bytes() {
        [letter, ref digits @ ..]
            if letter.is_ascii_alphabetic() && !matches!(digits, [b'0', _, ..]) =>
        {
            let row = digits.iter().all(u8::is_ascii_digit).then(|| name[1..].parse().ok())??;
            Some((row, i64::from(letter.to_ascii_lowercase() - b'a') + 1))
        }
        _ => None,
    };
    read(name).or_else(|| read(plain_text(name).trim())).ok_or_else(|| no_square(name))
}

fn no_square(name: &str) -> ParseError {
    ParseError::new(format!(
        "{} is no square; write a column's letter and a row's number, as in 'f5'",
        quote(name)
    ))
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let (row, col) = parse_coordinates(name)?;
        Self::new(row, col).ok_or_else(|| no_square(name))
    }
}

/// A bitboard as a set of squares. It iterates row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares<B = u64>(pub B);

impl<B: Bits> Squares<B> {
    /// Whether `square` is in the set.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert!(Squares(0b10).contains("b1".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn contains(self, square: Square) -> bool {
        self.0 & B::of(square) != B::default()
    }

    /// Whether the set has no square.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert!(Squares(0u64).is_empty());
    /// ```
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == B::default()
    }
}

impl<B: Bits> Iterator for Squares<B> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        self.0.take_first()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count() as usize;
        (count, Some(count))
    }
}

impl<B: Bits> ExactSizeIterator for Squares<B> {}

impl<B: Bits> FromIterator<Square> for Squares<B> {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self(squares.into_iter().fold(B::default(), |bits, square| bits | B::of(square)))
    }
}

/// The squares with a space between them, each in the form that [`Square`] prints.
impl<B: Bits> fmt::Display for Squares<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, square) in self.enumerate() {
            f.write_str(if place == 0 { "" } else { " " })?;
            square.fmt(f)?;
        }
        Ok(())
    }
}

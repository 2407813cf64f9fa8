//! Bitboards. A bitboard is a set of squares, stored as one bit for each square.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::kernel::Kernel;
use super::{Size, Square, Symmetry, surroundings};

/// The leftmost column of a 64-bit bitboard.
pub const COLUMN_A: u64 = 0x0101_0101_0101_0101;
/// The rightmost column of a 64-bit bitboard.
pub const COLUMN_H: u64 = COLUMN_A << 7;

/// One direction along each of the four lines through a square, as `(down, right)`.
pub const DIRECTIONS: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A set of squares: a `u64` for boards up to 8x8, or a [`super::Wide`] for any board.
pub trait Bits:
    Copy
    + Debug
    + Default
    + Hash
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The set that has only `square`. The type must be wide enough to hold it.
    fn of(square: Square) -> Self;

    /// Every square of a board.
    fn board(size: Size) -> Self;

    /// How many squares it has.
    fn count(self) -> u32;

    /// Removes the square that comes first, row by row.
    fn take_first(&mut self) -> Option<Square>;

    /// These squares and those next to them.
    fn surroundings(self) -> Self;

    /// Where `symmetry` takes these squares, on a board of `size`.
    fn image(self, symmetry: Symmetry, size: Size) -> Self;

    /// The legal moves of `mover`: the empty squares from which it would flip a disc of `opponent`.
    fn moves(kernel: impl Kernel, mover: Self, opponent: Self, size: Size) -> Self;

    /// The discs that `mover` would flip by playing `square`. None, if it is taken or off the
    /// board.
    fn flips(kernel: impl Kernel, mover: Self, opponent: Self, square: Square, size: Size) -> Self;
}

/// A square is bit `8 * (row - 1) + (col - 1)`, even on a board smaller than 8x8.
impl Bits for u64 {
    #[inline(always)]
    fn of(square: Square) -> Self {
        square.bit()
    }

    #[inline(always)]
    fn board(size: Size) -> Self {
        size.mask()
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn take_first(&mut self) -> Option<Square> {
        if *self == 0 {
            return None;
        }
        let first = Square::from_index(self.trailing_zeros());
        *self &= *self - 1;
        Some(first)
    }

    #[inline(always)]
    fn surroundings(self) -> Self {
        surroundings(self)
    }

    #[inline]
    fn image(self, symmetry: Symmetry, size: Size) -> Self {
        symmetry.bits(self, size)
    }

    #[inline(always)]
    fn moves(kernel: impl Kernel, mover: Self, opponent: Self, size: Size) -> Self {
        kernel.moves(mover, opponent) & size.mask()
    }

    #[inline(always)]
    fn flips(kernel: impl Kernel, mover: Self, opponent: Self, square: Square, size: Size) -> Self {
        let is_free = size.mask() & !(mover | opponent) & square.bit() != 0;
        if is_free { kernel.flips(mover, opponent, square) } else { 0 }
    }
}

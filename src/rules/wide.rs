//! The bitboard of 16x16 squares.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::bits::{COLUMN_A, COLUMN_H};
use super::kernel::Kernel;
use super::{Bits, Size, Square, Squares, Symmetry};

/// Four bitboards of 8x8: the top left, the top right, the bottom left and the bottom right.
///
/// A board up to 8x8 lies wholly in the first, so the kernels play it at their full speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wide([u64; 4]);

impl Wide {
    /// The top left quarter.
    #[inline(always)]
    pub const fn top_left(self) -> u64 {
        self.0[0]
    }

    /// The set that has only these squares of the top left quarter.
    #[inline(always)]
    pub const fn from_top_left(bits: u64) -> Self {
        Self([bits, 0, 0, 0])
    }

    /// Moves every square by one step. `down` and `right` are each -1, 0 or 1.
    #[inline(always)]
    pub(super) fn stepped(self, (down, right): (i8, i8)) -> Self {
        let across = |west: u64, east: u64| match right {
            1 => (west << 1 & !COLUMN_A, east << 1 & !COLUMN_A | (west & COLUMN_H) >> 7),
            -1 => (west >> 1 & !COLUMN_H | (east & COLUMN_A) << 7, east >> 1 & !COLUMN_H),
            _ => (west, east),
        };
        let ((a, b), (c, d)) = (across(self.0[0], self.0[1]), across(self.0[2], self.0[3]));
        Self(match down {
            1 => [a << 8, b << 8, c << 8 | a >> 56, d << 8 | b >> 56],
            -1 => [a >> 8 | c << 56, b >> 8 | d << 56, c >> 8, d >> 8],
            _ => [a, b, c, d],
        })
    }

    /// The runs of `inner` that start next to these squares in one direction, and the square just
    /// past each run.
    #[inline(always)]
    fn runs(self, inner: Self, step: (i8, i8)) -> (Self, Self) {
        let (mut runs, mut front) = (Self::default(), self.stepped(step) & inner);
        while front != Self::default() {
            runs = runs | front;
            front = front.stepped(step) & inner;
        }
        (runs, runs.stepped(step) & !inner)
    }

    /// The union of what `found` gives in all eight directions. The calls are written out so that
    /// the compiler sees each direction as a constant.
    #[inline(always)]
    fn in_all_directions(found: impl Fn((i8, i8)) -> Self) -> Self {
        let straight = found((0, 1)) | found((0, -1)) | found((1, 0)) | found((-1, 0));
        straight | found((1, 1)) | found((1, -1)) | found((-1, 1)) | found((-1, -1))
    }

    #[inline(never)]
    fn large_moves(mover: Self, opponent: Self, size: Size) -> Self {
        let ends = Self::in_all_directions(
            #[inline(always)]
            |step| mover.runs(opponent, step).1,
        );
        ends & !mover & Self::board(size)
    }

    #[inline(never)]
    fn large_flips(mover: Self, opponent: Self, square: Square, size: Size) -> Self {
        let placed = Self::of(square) & Self::board(size) & !(mover | opponent);
        Self::in_all_directions(
            #[inline(always)]
            |step| match placed.runs(opponent, step) {
                (run, end) if end & mover != Self::default() => run,
                _ => Self::default(),
            },
        )
    }
}

impl Bits for Wide {
    #[inline(always)]
    fn of(square: Square) -> Self {
        let mut quarters = [0; 4];
        quarters[square.quarter()] = square.bit();
        Self(quarters)
    }

    #[inline]
    fn board(size: Size) -> Self {
        let beyond = u32::from(size.side().saturating_sub(8));
        let (columns, rows) = (COLUMN_A * ((1 << beyond) - 1), !u64::MAX.unbounded_shl(8 * beyond));
        Self([size.mask(), columns, rows, columns & rows])
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.iter().map(|quarter| quarter.count_ones()).sum()
    }

    #[inline]
    fn take_first(&mut self) -> Option<Square> {
        let west = if self.0[0] | self.0[1] != 0 { 0 } else { 2 };
        let first_row = |quarter: usize| self.0[quarter].trailing_zeros() / 8;
        let quarter = west + usize::from(first_row(west + 1) < first_row(west));
        Some(self.0[quarter].take_first()?.in_quarter(quarter))
    }

    #[inline]
    fn surroundings(self) -> Self {
        let wide = self | self.stepped((0, 1)) | self.stepped((0, -1));
        wide | wide.stepped((1, 0)) | wide.stepped((-1, 0))
    }

    fn image(self, symmetry: Symmetry, size: Size) -> Self {
        if size.is_small() {
            return Self::from_top_left(symmetry.bits(self.top_left(), size));
        }
        Squares(self).map(|square| symmetry.square(square, size)).collect::<Squares<Self>>().0
    }

    #[inline(always)]
    fn moves(kernel: impl Kernel, mover: Self, opponent: Self, size: Size) -> Self {
        if size.is_small() {
            return Self::from_top_left(u64::moves(
                kernel,
                mover.top_left(),
                opponent.top_left(),
                size,
            ));
        }
        Self::large_moves(mover, opponent, size)
    }

    #[inline(always)]
    fn flips(kernel: impl Kernel, mover: Self, opponent: Self, square: Square, size: Size) -> Self {
        if size.is_small() && square.quarter() == 0 {
            let (mover, opponent) = (mover.top_left(), opponent.top_left());
            return Self::from_top_left(u64::flips(kernel, mover, opponent, square, size));
        }
        Self::large_flips(mover, opponent, square, size)
    }
}

macro_rules! by_quarters {
    ($operation:ident, $method:ident) => {
        impl $operation for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    };
}

by_quarters!(BitAnd, bitand);
by_quarters!(BitOr, bitor);
by_quarters!(BitXor, bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; 4])
    }
}

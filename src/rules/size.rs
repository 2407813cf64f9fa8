//! Board sizes. A board lies in the top left corner of its bitboard.

use super::{Bits, Square, Squares, Wide};

/// The length of a board's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Size {
    /// 4x4.
    Four = 4,
    /// 6x6.
    Six = 6,
    /// 8x8.
    #[default]
    Eight = 8,
    /// 10x10.
    Ten = 10,
    /// 12x12.
    Twelve = 12,
    /// 14x14.
    Fourteen = 14,
    /// 16x16.
    Sixteen = 16,
}

impl Size {
    /// Every size, smallest first.
    pub const ALL: [Self; 7] = [
        Self::Four,
        Self::Six,
        Self::Eight,
        Self::Ten,
        Self::Twelve,
        Self::Fourteen,
        Self::Sixteen,
    ];

    /// The size with `side` squares in a row.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!((Size::new(6), Size::new(5)), (Some(Size::Six), None));
    /// ```
    pub fn new(side: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| usize::from(size.side()) == side)
    }

    /// Squares in a row.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Size::Six.side(), 6);
    /// ```
    pub const fn side(self) -> u8 {
        self as u8
    }

    /// Squares on the board.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Size::Six.area(), 36);
    /// ```
    pub const fn area(self) -> u16 {
        self as u16 * self as u16
    }

    /// Whether the board fits in 64 bits.
    #[inline(always)]
    pub const fn is_small(self) -> bool {
        self.side() <= 8
    }

    /// The bits of a 64-bit bitboard that are on this board.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Size::Four.mask(), 0x0f0f_0f0f);
    /// ```
    #[inline]
    pub const fn mask(self) -> u64 {
        // A table avoids a branch, which matters because every move of a batch calls this.
        const ALL: u64 = u64::MAX;
        const MASKS: [u64; 7] = [0x0f0f_0f0f, 0x3f3f_3f3f_3f3f, ALL, ALL, ALL, ALL, ALL];
        MASKS[self as usize / 2 - 2]
    }

    /// Every square of the board, row by row.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Size::Four.squares().last(), Some("d4".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn squares(self) -> Squares<Wide> {
        Squares(Wide::board(self))
    }

    /// The square at `(row, col)`, if this board has one.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Size::Four.square(5, 1), None);
    /// ```
    pub fn square(self, row: i64, col: i64) -> Option<Square> {
        Square::new(row, col).filter(|_| row.max(col) <= self.side().into())
    }
}

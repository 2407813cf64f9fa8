//! Board sizes. A small board is the top left corner of an 8x8 bitboard.

use super::{Square, Squares};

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
}

impl Size {
    /// Every size, smallest first.
    pub const ALL: [Self; 3] = [Self::Four, Self::Six, Self::Eight];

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
    pub const fn area(self) -> u8 {
        self.side() * self.side()
    }

    /// The bits that are on the board.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Size::Four.mask(), 0x0f0f_0f0f);
    /// ```
    #[inline]
    pub const fn mask(self) -> u64 {
        match self {
            Self::Four => 0x0f0f_0f0f,
            Self::Six => 0x3f3f_3f3f_3f3f,
            Self::Eight => u64::MAX,
        }
    }

    /// Every square of the board, row by row.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Size::Four.squares().last(), Some("d4".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn squares(self) -> Squares {
        Squares(self.mask())
    }

    /// The square at `(row, col)`, if this board has one.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Size::Four.square(5, 1), None);
    /// ```
    pub fn square(self, row: i64, col: i64) -> Option<Square> {
        Square::new(row, col).filter(|square| self.squares().contains(*square))
    }
}

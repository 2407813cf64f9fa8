//! A position cut down to what a search needs.

use crate::rules::kernel::Kernel;
use crate::rules::{SmallPosition, Square};

/// The discs of the side to move and of its opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node {
    pub mover: u64,
    pub opponent: u64,
}

impl From<SmallPosition> for Node {
    fn from(position: SmallPosition) -> Self {
        let (mover, opponent) = position.sides();
        Self { mover, opponent }
    }
}

impl Node {
    #[inline(always)]
    pub fn discs(self) -> u64 {
        self.mover | self.opponent
    }

    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    #[inline(always)]
    pub fn flipped(self, square: Square, flips: u64) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover | flips | square.bit() }
    }

    /// `square` must be a legal move.
    #[inline(always)]
    pub fn after(self, kernel: impl Kernel, square: Square) -> Self {
        self.flipped(square, kernel.flips(self.mover, self.opponent, square))
    }

    /// The mover's lead if the game ends here on a board of `area` squares. The winner gets the
    /// empties.
    #[inline(always)]
    pub fn final_score(self, area: i32) -> i32 {
        let (own, theirs) = (self.mover.count_ones() as i32, self.opponent.count_ones() as i32);
        own - theirs + (own - theirs).signum() * (area - own - theirs)
    }
}

//! A simple evaluation for the games that have no network: sizes other than 8x8, and the fewest
//! discs.

use crate::rules::{Bits, Goal, Size, Square, Squares};

/// The kinds of square that matter, on one size of board.
#[derive(Clone, Copy, Debug)]
pub struct RulesOfThumb<B> {
    corners: B,
    edges: B,
    is_large: bool,
}

impl<B: Bits> RulesOfThumb<B> {
    pub fn new(size: Size) -> Self {
        let walls = |at: &Square| {
            [at.row(), at.col()].iter().filter(|n| [1, size.side()].contains(n)).count()
        };
        let beside =
            |count| size.squares().filter(|at| walls(at) == count).collect::<Squares<B>>().0;
        Self { corners: beside(2), edges: beside(1), is_large: !size.is_small() }
    }

    /// The mover's lead towards `goal`, in eighths of a disc, given both sides' legal moves.
    ///
    /// The weights for large boards and for the fewest discs are close to those that best predict
    /// the results of level 6 playing itself.
    #[inline(always)]
    pub fn eighths(&self, (mover, opponent): (B, B), [own, theirs]: [B; 2], goal: Goal) -> i32 {
        let lead =
            |squares: B| (mover & squares).count() as i32 - (opponent & squares).count() as i32;
        let mobility = own.count() as i32 - theirs.count() as i32;
        let (corners, discs) = (lead(self.corners), lead(!B::default()));
        match goal {
            // Mobility and corners are good, and a disc beside an empty corner is bad.
            Goal::Most => {
                let risky = (self.corners & !(mover | opponent)).surroundings();
                if self.is_large {
                    14 * mobility + 144 * corners - 32 * lead(risky) + discs
                } else {
                    8 * mobility + 36 * corners - 8 * lead(risky) + discs
                }
            }
            // Mobility still is good, but a disc that is hard to get rid of is bad.
            Goal::Fewest => 6 * mobility - 40 * corners - 6 * lead(self.edges) - 2 * discs,
        }
    }
}

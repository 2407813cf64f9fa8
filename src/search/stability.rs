//! Discs that can never be flipped, which bound the final score.

use super::node::Node;
use super::searcher::Searcher;
use crate::rules::kernel::Kernel;
use crate::rules::stable_discs;

impl<K: Kernel> Searcher<'_, K> {
    /// A bound of at most `alpha`, if the opponent's stable discs allow no more.
    #[inline(always)]
    pub fn stability_cutoff(&self, node: Node, alpha: i32, empties: u32) -> Option<i32> {
        let ceiling = |lost: u64| self.geometry().area - 2 * lost.count_ones() as i32;
        // Some discs are nearly always unstable, so without this slack most attempts are wasted.
        if ceiling(node.opponent) + empties as i32 + 16 > alpha {
            return None;
        }
        let most =
            ceiling(stable_discs(node.opponent, self.empties(node), self.geometry().squares));
        (most <= alpha).then_some(most)
    }
}

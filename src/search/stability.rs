//! Discs that can never be flipped, which bound the final score.

use super::node::Node;
use super::searcher::Searcher;
use crate::rules::kernel::Kernel;
use crate::rules::stable_discs;

impl<K: Kernel> Searcher<'_, K> {
    /// Returns an upper bound if the opponent has so many stable discs that we cannot beat `alpha`.
    #[inline(always)]
    pub fn stability_cutoff(&self, node: Node, alpha: i32, empties: u32) -> Option<i32> {
        let ceiling = |lost: u64| self.geometry().area - 2 * lost.count_ones() as i32;
        // Finding stable discs is slow, and some discs are nearly always unstable. So try only if
        // the opponent has far more discs than it needs.
        if ceiling(node.opponent) + empties as i32 + 16 > alpha {
            return None;
        }
        let most =
            ceiling(stable_discs(node.opponent, self.empties(node), self.geometry().squares));
        (most <= alpha).then_some(most)
    }
}

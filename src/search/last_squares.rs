//! The exact search of the last few squares, with no table and no sorting.
//!
//! It answers the same question as [`super::endgame`]: is the score above an odd `alpha`? In this
//! file, `odd` always holds the squares of the node's quadrants that have an odd number of empties.

use std::hint::select_unpredictable;

use super::last_flips::last_flips;
use super::node::Node;
use super::searcher::Searcher;
use super::table::INFINITY;
use crate::rules::Square;
use crate::rules::kernel::Kernel;

impl<K: Kernel> Searcher<'_, K> {
    /// Searches a node whose legal moves are `moves`. It is right for any number of `empties`, but
    /// fast only for a few.
    #[inline(always)]
    pub fn last_squares(
        &mut self,
        node: Node,
        moves: u64,
        odd: u64,
        alpha: i32,
        empties: u32,
    ) -> i32 {
        self.kernel().run(
            #[inline(always)]
            move || {
                if let Some(score) = self.stability_cutoff(node, alpha, empties) {
                    return score;
                }
                self.odd_first(
                    (node, moves, odd),
                    alpha,
                    #[inline(always)]
                    |searcher, child, odd, alpha| match empties {
                        5 => searcher.last_four(child, odd, alpha),
                        _ => searcher.last_squares(
                            child,
                            searcher.moves(child),
                            odd,
                            alpha,
                            empties - 1,
                        ),
                    },
                )
            },
        )
    }

    #[inline(always)]
    fn last_four(&mut self, node: Node, odd: u64, alpha: i32) -> i32 {
        if let Some(score) = self.stability_cutoff(node, alpha, 4) {
            return score;
        }
        self.odd_first(
            (node, self.moves(node), odd),
            alpha,
            #[inline(always)]
            |searcher, child, odd, alpha| searcher.last_three(child, odd, alpha),
        )
    }

    #[inline(always)]
    fn last_three(&mut self, node: Node, odd: u64, alpha: i32) -> i32 {
        self.odd_first(
            (node, self.moves(node), odd),
            alpha,
            #[inline(always)]
            |searcher, child, _, alpha| searcher.last_two(child, alpha),
        )
    }

    /// Tries the moves, those in odd quadrants and corners first. `below` searches each child.
    #[inline(always)]
    fn odd_first(
        &mut self,
        (mut node, mut moves, odd): (Node, u64, u64),
        mut alpha: i32,
        below: impl Fn(&mut Self, Node, u64, i32) -> i32,
    ) -> i32 {
        self.count_nodes(1);
        let mut sign = 1;
        if moves == 0 {
            moves = self.moves(node.passed());
            if moves == 0 {
                return node.final_score(self.geometry().area);
            }
            (node, alpha, sign) = (node.passed(), -alpha, -1);
        }
        let mut best = -INFINITY;
        loop {
            let preferred = narrowed(narrowed(moves, odd), self.geometry().corners);
            let square = Square::from_index(preferred.trailing_zeros());
            moves ^= square.bit();
            let odd = odd ^ self.geometry().quadrant(square);
            best = best.max(-below(self, node.after(self.kernel(), square), odd, -alpha));
            if select_unpredictable(best > alpha, 0, moves) == 0 {
                return sign * best;
            }
        }
    }

    #[inline(always)]
    fn last_two(&mut self, node: Node, alpha: i32) -> i32 {
        self.count_nodes(2);
        let empties = self.empties(node);
        let one = Square::from_index(empties.trailing_zeros());
        let other = Square::from_index(63 - empties.leading_zeros());
        let first = self.next_to_last(node, one, other);
        if first > alpha {
            return first;
        }
        let best = first.max(self.next_to_last(node, other, one));
        if best > -INFINITY {
            return best;
        }
        let passed = node.passed();
        match self.next_to_last(passed, one, other).max(self.next_to_last(passed, other, one)) {
            best if best > -INFINITY => -best,
            _ => node.final_score(self.geometry().area),
        }
    }

    /// The score of playing `square` when `last` is the only other empty. `-INFINITY` if it is
    /// illegal.
    #[inline(always)]
    fn next_to_last(&self, node: Node, square: Square, last: Square) -> i32 {
        let flips = self.kernel().flips(node.mover, node.opponent, square);
        select_unpredictable(
            flips != 0,
            -self.last_one(node.flipped(square, flips), last),
            -INFINITY,
        )
    }

    #[inline(always)]
    fn last_one(&self, node: Node, square: Square) -> i32 {
        // The score if the opponent gets the square and nothing is flipped.
        let without = 2 * node.mover.count_ones() as i32 - self.geometry().area;
        let (won, lost) = (last_flips(node.mover, square), last_flips(node.opponent, square));
        let unplayed =
            select_unpredictable((lost == 0) & (without >= 0), without + 2, without - 2 * lost);
        select_unpredictable(won != 0, without + 2 + 2 * won, unplayed)
    }
}

/// Those of `moves` that are in `wanted`, or all of them if none is.
#[inline(always)]
fn narrowed(moves: u64, wanted: u64) -> u64 {
    select_unpredictable(moves & wanted != 0, moves & wanted, moves)
}

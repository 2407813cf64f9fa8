//! The exact search of the last few squares, with no table and no sorting.
//!
//! Like the rest of the solver it asks only whether the score is above `alpha`, and returns a bound
//! on the same side of `alpha` as the score.

use super::endgame::Options;
use super::node::Node;
use super::searcher::Searcher;
use super::table::INFINITY;
use crate::rules::kernel::Kernel;
use crate::rules::surroundings;
use crate::rules::{Square, Squares};

static NEIGHBOURS: [u64; 64] = {
    let mut neighbours = [0; 64];
    let mut square = 0;
    while square < 64 {
        neighbours[square] = surroundings(1 << square);
        square += 1;
    }
    neighbours
};

impl<K: Kernel> Searcher<'_, K> {
    /// For any number of `empties`, but quick only for a few.
    #[inline(always)]
    pub fn unsorted(&mut self, node: Node, alpha: i32, empties: u32) -> i32 {
        if empties == 4 {
            return self.last_four(node, alpha);
        }
        self.kernel().run(
            #[inline(always)]
            move || {
                self.count_nodes(1);
                let moves = match self.options(node, alpha, empties) {
                    Options::Settled(score) => return score,
                    Options::Pass => return -self.unsorted(node.passed(), -alpha - 1, empties),
                    Options::Moves(moves) => moves,
                };
                let odd = self.geometry().odd_quadrants(node);
                let (mut left, mut best) = (moves, -INFINITY);
                while left != 0 && best <= alpha {
                    let preferred = narrowed(narrowed(left, odd), self.geometry().corners);
                    let square = Square::from_index(preferred.trailing_zeros());
                    left ^= square.bit();
                    let child = node.after(self.kernel(), square);
                    best = best.max(-self.unsorted(child, -alpha - 1, empties - 1));
                }
                best
            },
        )
    }

    #[inline(always)]
    fn last_four(&mut self, node: Node, alpha: i32) -> i32 {
        self.kernel().run(
            #[inline(always)]
            move || {
                if let Some(score) = self.stability_cutoff(node, alpha, 4) {
                    self.count_nodes(1);
                    return score;
                }
                self.last_few(
                    node,
                    alpha,
                    #[inline(always)]
                    |searcher, child, alpha| searcher.last_three(child, alpha),
                )
            },
        )
    }

    #[inline(always)]
    fn last_three(&mut self, node: Node, alpha: i32) -> i32 {
        self.kernel().run(
            #[inline(always)]
            move || {
                self.last_few(
                    node,
                    alpha,
                    #[inline(always)]
                    |searcher, child, alpha| searcher.last_two(child, alpha),
                )
            },
        )
    }

    /// Tries the empty squares, odd quadrants first, and leaves what follows each to `below`.
    #[inline(always)]
    fn last_few(
        &mut self,
        mut node: Node,
        mut alpha: i32,
        below: impl Fn(&mut Self, Node, i32) -> i32,
    ) -> i32 {
        let odd = self.geometry().odd_quadrants(node);
        for sign in [1, -1] {
            self.count_nodes(1);
            let (mut left, mut best) = (self.moves(node), -INFINITY);
            while left != 0 && best <= alpha {
                let square = Square::from_index(narrowed(left, odd).trailing_zeros());
                left ^= square.bit();
                best = best.max(-below(self, node.after(self.kernel(), square), -alpha - 1));
            }
            if best > -INFINITY {
                return sign * best;
            }
            (node, alpha) = (node.passed(), -alpha - 1);
        }
        node.final_score(self.geometry().area)
    }

    #[inline(always)]
    fn last_two(&mut self, mut node: Node, mut alpha: i32) -> i32 {
        let mut empties = Squares(self.empties(node));
        let (Some(one), Some(other)) = (empties.next(), empties.next()) else { return 0 };
        for sign in [1, -1] {
            self.count_nodes(1);
            let mut best = -INFINITY;
            for (square, last) in [(one, other), (other, one)] {
                if best <= alpha && NEIGHBOURS[square.index()] & node.opponent != 0 {
                    let flips = self.kernel().flips(node.mover, node.opponent, square);
                    if flips != 0 {
                        best = best.max(-self.last_one(node.flipped(square, flips), last));
                    }
                }
            }
            if best > -INFINITY {
                return sign * best;
            }
            (node, alpha) = (node.passed(), -alpha - 1);
        }
        node.final_score(self.geometry().area)
    }

    #[inline(always)]
    fn last_one(&mut self, node: Node, square: Square) -> i32 {
        self.count_nodes(1);
        // The score if the opponent gets the square and nothing is flipped.
        let without = 2 * node.mover.count_ones() as i32 - self.geometry().area;
        let won = self.kernel().flips(node.mover, node.opponent, square).count_ones() as i32;
        let lost = self.kernel().flips(node.opponent, node.mover, square).count_ones() as i32;
        let unplayed = if lost == 0 && without >= 0 { without + 2 } else { without - 2 * lost };
        std::hint::select_unpredictable(won != 0, without + 2 + 2 * won, unplayed)
    }
}

/// Those of `moves` that are in `wanted`, or all of them if none is.
#[inline(always)]
fn narrowed(moves: u64, wanted: u64) -> u64 {
    std::hint::select_unpredictable(moves & wanted != 0, moves & wanted, moves)
}

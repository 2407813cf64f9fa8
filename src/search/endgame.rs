//! The exact null-window search: is the final score above `alpha`?
//!
//! It returns a bound on the same side of `alpha` as the score. The more squares are empty, the
//! more a node spends on choosing which move to try first.

use super::evaluation::DISC;
use super::move_list::MoveList;
use super::node::Node;
use super::searcher::{Searcher, Stopped};
use super::table::{Entry, INFINITY};
use crate::rules::kernel::Kernel;
use crate::rules::{Square, Squares};

/// Up to this many empties, moves are not sorted.
const UNSORTED_EMPTIES: u32 = 6;
/// Up to this many, they are sorted by their replies alone.
const NEAR_EMPTIES: u32 = 11;
/// Up to this many, by the evaluation too. Every two more add a move to the sorting search.
const STATIC_ORDER_EMPTIES: u32 = 14;

/// What the side to move can do at a node.
pub enum Options {
    /// The game is over, or stable discs keep the score from beating `alpha`.
    Settled(i32),
    Pass,
    Moves(u64),
}

impl<K: Kernel> Searcher<'_, K> {
    #[inline(always)]
    pub fn options(&self, node: Node, alpha: i32, empties: u32) -> Options {
        if let Some(score) = self.stability_cutoff(node, alpha, empties) {
            return Options::Settled(score);
        }
        match self.moves(node) {
            0 if self.moves(node.passed()) == 0 => {
                Options::Settled(node.final_score(self.geometry().area))
            }
            0 => Options::Pass,
            moves => Options::Moves(moves),
        }
    }

    #[inline(always)]
    pub fn endgame(&mut self, node: Node, alpha: i32, empties: u32) -> Result<i32, Stopped> {
        if empties <= NEAR_EMPTIES {
            return Ok(self.near_end(node, alpha, empties));
        }
        self.kernel().run(
            #[inline(always)]
            move || {
                self.count_nodes(1);
                self.poll()?;
                let moves = match self.options(node, alpha, empties) {
                    Options::Settled(score) => return Ok(score),
                    Options::Pass => {
                        return Ok(-self.endgame(node.passed(), -alpha - 1, empties)?);
                    }
                    Options::Moves(moves) => moves,
                };
                let known = self.tables().endgame.get(node);
                if let Some(score) = known.and_then(|entry| entry.cutoff(alpha, alpha + 1)) {
                    return Ok(score);
                }
                let (score, best) = match self.known_refutation(node, moves, alpha, empties) {
                    Some(refutation) => refutation,
                    None => {
                        let first = known.filter(|entry| entry.lower > -INFINITY);
                        let sorted =
                            self.sorted(node, moves, first.map(|e| e.best), alpha, empties)?;
                        match self.try_in_turn(node, sorted, alpha, empties) {
                            Ok(found) => found,
                            Err(Stopped) => return self.score_if_settled_here(),
                        }
                    }
                };
                self.tables()
                    .endgame
                    .put(node, Entry::new(score, (alpha, alpha + 1), empties, best));
                Ok(score)
            },
        )
    }

    /// A move that the table already shows to beat `alpha`.
    #[inline(always)]
    fn known_refutation(
        &self,
        node: Node,
        moves: u64,
        alpha: i32,
        empties: u32,
    ) -> Option<(i32, Square)> {
        if empties <= NEAR_EMPTIES + 1 {
            return None;
        }
        for square in Squares(moves) {
            self.tables().endgame.prefetch(self.kernel(), node.after(self.kernel(), square));
        }
        for square in Squares(moves) {
            let known = self.tables().endgame.get(node.after(self.kernel(), square));
            if let Some(entry) = known.filter(|entry| -entry.upper > alpha) {
                return Some((-entry.upper, square));
            }
        }
        None
    }

    /// The moves, those first that look good to a shallow search and leave few replies.
    #[inline(always)]
    fn sorted(
        &mut self,
        node: Node,
        moves: u64,
        first: Option<Square>,
        alpha: i32,
        empties: u32,
    ) -> Result<MoveList, Stopped> {
        let mut sorted = MoveList::new();
        let mut depth = empties.saturating_sub(STATIC_ORDER_EMPTIES) / 2;
        // Where every move will fail, their order does not matter.
        if depth > 0 && self.evaluate(node) < DISC * (alpha - 8) {
            depth = 0;
        }
        // A move that wins by a wide margin is quicker to prove, so wide margins are told apart.
        let window = (-DISC * (alpha + 32), -DISC * (alpha - 8));
        for square in Squares(moves) {
            let child = node.after(self.kernel(), square);
            let cost = if first == Some(square) || moves == square.bit() {
                -INFINITY
            } else {
                let reply = self.midgame(child, depth, window.0, window.1)?;
                let weight = if depth == 0 { 2 * DISC } else { DISC };
                reply + weight * self.weighted_replies(child)
            };
            sorted.push(square, cost);
        }
        Ok(sorted)
    }

    /// The moves in `node`, with a corner counted twice.
    #[inline(always)]
    fn weighted_replies(&self, node: Node) -> i32 {
        let replies = self.moves(node);
        (replies.count_ones() + (replies & self.geometry().corners).count_ones()) as i32
    }

    /// The search of nodes too small to be worth an evaluation, a poll or the shared table.
    #[inline(always)]
    fn near_end(&mut self, node: Node, alpha: i32, empties: u32) -> i32 {
        if empties <= UNSORTED_EMPTIES {
            return self.unsorted(node, alpha, empties);
        }
        self.kernel().run(
            #[inline(always)]
            move || {
                self.count_nodes(1);
                let moves = match self.options(node, alpha, empties) {
                    Options::Settled(score) => return score,
                    Options::Pass => return -self.near_end(node.passed(), -alpha - 1, empties),
                    Options::Moves(moves) => moves,
                };
                if let Some(score) = self.near().get(node).and_then(|e| e.cutoff(alpha, alpha + 1))
                {
                    return score;
                }
                let mut best = (-INFINITY, Square::from_index(moves.trailing_zeros()));
                for square in self.fewest_replies_first(node, moves) {
                    let child = node.after(self.kernel(), square);
                    best = best.max((-self.near_end(child, -alpha - 1, empties - 1), square));
                    if best.0 > alpha {
                        break;
                    }
                }
                // Depth 0 for all, so that the latest entries stay.
                self.near().put(node, Entry::new(best.0, (alpha, alpha + 1), 0, best.1));
                best.0
            },
        )
    }

    #[inline(always)]
    fn fewest_replies_first(&self, node: Node, moves: u64) -> MoveList {
        let odd = Squares(self.geometry().odd_quadrants(node));
        let mut sorted = MoveList::new();
        for square in Squares(moves) {
            let child = node.after(self.kernel(), square);
            self.near().prefetch(self.kernel(), child);
            let cost = 2 * self.weighted_replies(child) - i32::from(odd.contains(square));
            sorted.push(square, cost);
        }
        sorted
    }
}

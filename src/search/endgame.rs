//! The search to the end of the game. It answers one question: is the final score above `alpha`?
//!
//! If so, it returns a lower bound that is above `alpha`. If not, it returns an upper bound that is
//! below. The more squares are empty, the more effort goes into choosing which move to try first.
//! [`super::near_end`] takes over for the last few.

use super::evaluation::vectors::Vectors;
use super::evaluation::{DISC, PatternNode};
use super::move_list::MoveList;
use super::near_end::NEAR_EMPTIES;
use super::node::Node;
use super::searcher::{Searcher, Stopped};
use super::table::{Entry, INFINITY};
use crate::rules::{Square, Squares};

/// With fewer empties, a node is too small to be worth sharing out among threads.
const SHARED_EMPTIES: u32 = 13;
/// With up to this many empties, moves are ordered by their evaluations. With more, they are
/// ordered by a shallow search, which goes two moves deeper for every three more empties.
const STATIC_ORDER_EMPTIES: u32 = 16;

impl<K: Vectors> Searcher<'_, K> {
    /// Bounds the final score of `node`. `alpha` must be odd, so that no final score can equal it.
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
                if let Some(score) = self.stability_cutoff(node, alpha, empties) {
                    return Ok(score);
                }
                let moves = self.moves(node);
                if moves == 0 {
                    if self.moves(node.passed()) == 0 {
                        return Ok(node.final_score(self.geometry().area));
                    }
                    return Ok(-self.endgame(node.passed(), -alpha, empties)?);
                }
                let known = self.tables().endgame.get(node);
                if let Some(score) = known.and_then(|entry| entry.cutoff(alpha, alpha + 1)) {
                    return Ok(score);
                }
                // Children that `near_end` will search are never in this table.
                let stored = if empties > NEAR_EMPTIES + 1 { moves } else { 0 };
                for square in Squares(stored) {
                    let child = node.after(self.kernel(), square);
                    self.tables().endgame.prefetch(self.kernel(), child);
                }
                // Do this while the children's entries arrive from memory, which takes about as
                // long.
                let at = self.evaluator().with_patterns(node);
                let (score, best) = match self.known_refutation(node, stored, alpha) {
                    Some(refutation) => refutation,
                    None => {
                        let first = known.filter(|entry| entry.lower > -INFINITY).map(|e| e.best);
                        match self.try_in_turn(&at, moves, first, alpha, empties) {
                            Err(Stopped) if self.was_finished_here() => {
                                return self.endgame(node, alpha, empties);
                            }
                            found => found?,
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
    fn known_refutation(&self, node: Node, moves: u64, alpha: i32) -> Option<(i32, Square)> {
        let table = &self.tables().endgame;
        for square in Squares(moves) {
            let known = table.get(node.after(self.kernel(), square));
            if let Some(entry) = known.filter(|entry| -entry.upper > alpha) {
                return Some((-entry.upper, square));
            }
        }
        None
    }

    /// Searches `moves` until one beats `alpha`. Returns the best score and its move.
    #[inline(always)]
    fn try_in_turn(
        &mut self,
        at: &PatternNode,
        moves: u64,
        first: Option<Square>,
        alpha: i32,
        empties: u32,
    ) -> Result<(i32, Square), Stopped> {
        let is_shared = empties >= SHARED_EMPTIES && self.worker().is_some();
        let mut sorted = MoveList::new();
        let mut unsorted = moves;
        if let Some(first) = first.or(Squares(moves).next().filter(|_| moves.is_power_of_two())) {
            sorted.push(first, 0);
            unsorted ^= first.bit();
        }
        let mut best = (-INFINITY, Square::from_index(0));
        while best.0 <= alpha {
            let Some((square, is_new)) = sorted.pop() else {
                if unsorted == 0 {
                    break;
                }
                self.order_moves(at, std::mem::take(&mut unsorted), alpha, empties, &mut sorted)?;
                continue;
            };
            let child = at.node.after(self.kernel(), square);
            let claim = self.claim(child, is_shared);
            if claim.is_contested() && is_new && best.0 > -INFINITY {
                sorted.put_off(square);
                continue;
            }
            let score = if is_shared {
                -self.shared_endgame(at.node, child, alpha, empties)?
            } else {
                -self.endgame(child, -alpha, empties - 1)?
            };
            if score > best.0 {
                best = (score, square);
            }
        }
        Ok(best)
    }

    /// Puts first the moves that look good to a shallow search and leave few replies.
    #[inline(always)]
    fn order_moves(
        &mut self,
        at: &PatternNode,
        moves: u64,
        alpha: i32,
        empties: u32,
        sorted: &mut MoveList,
    ) -> Result<(), Stopped> {
        let mut depth = empties.saturating_sub(STATIC_ORDER_EMPTIES) * 2 / 3;
        // If every move is likely to fail, their order is not worth a search.
        if depth > 0 && self.evaluator().evaluate(at) < DISC * (alpha - 8) {
            depth = 0;
        }
        // A move that wins by more is quicker to prove, so the window reaches far above `alpha`.
        let window = (-DISC * (alpha + 32), -DISC * (alpha - 8));
        for square in Squares(moves) {
            let mut reply = self.visit_leaf(at, square);
            if depth > 0 && -reply > DISC * (alpha - 14) {
                reply = self.midgame(&self.evaluator().child(at, square), depth, window)?;
            }
            let weight = if depth == 0 { DISC * 11 / 4 } else { DISC + DISC / 8 };
            let replies = self.weighted_mobility(self.moves(at.node.after(self.kernel(), square)));
            sorted.push(square, reply + weight * replies);
        }
        Ok(())
    }
}

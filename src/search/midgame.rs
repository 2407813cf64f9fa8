//! The search that looks a fixed number of moves ahead. Passing the turn does not count as a move.
//!
//! It is principal variation search, a form of alpha-beta. A *selective* search saves more time
//! with [`super::probcut`], and by looking less far, or not at all, at the moves that look worst.

use super::evaluation::vectors::Vectors;
use super::evaluation::{DISC, PatternNode};
use super::move_list::MoveList;
use super::searcher::{Searcher, Stopped};
use super::table::{Entry, INFINITY};
use crate::rules::{Square, Squares};

/// With less depth, a node is too small to be worth sharing out among threads.
const SHARED_DEPTH: u32 = 3;
/// From this depth on, each move after the first [`UNREDUCED_MOVES`] must first do well in a search
/// that is two moves shorter.
const REDUCED_DEPTH: u32 = 5;
const UNREDUCED_MOVES: u32 = 4;
/// If a selective search would stop within this many moves of the end, it solves the nodes that
/// have at most [`SOLVED_EMPTIES`]. That takes little longer, and the evaluation is at its worst
/// there.
pub const SOLVED_SHORTFALL: u32 = 5;
const SOLVED_EMPTIES: u32 = 10;

/// `(alpha, beta)`. A search needs the exact score only if it lies between the two.
pub type Window = (i32, i32);

pub const ANY_SCORE: Window = (-INFINITY, INFINITY);

impl<K: Vectors> Searcher<'_, K> {
    /// The score `depth` moves ahead, or a bound on it if it lies outside the window.
    #[inline(always)]
    pub fn midgame(
        &mut self,
        at: &PatternNode,
        depth: u32,
        (alpha, beta): Window,
    ) -> Result<i32, Stopped> {
        if depth == 0 {
            return Ok(self.evaluator().evaluate(at));
        }
        self.kernel().run(
            #[inline(always)]
            move || {
                self.count_nodes(1);
                let moves = self.moves(at.node);
                if moves == 0 {
                    if self.moves(at.node.passed()) == 0 {
                        return Ok(DISC * at.node.final_score(self.geometry().area));
                    }
                    return Ok(-self.midgame(&at.passed(), depth, (-beta, -alpha))?);
                }
                let known = if depth > 1 { self.tables().midgame.get(at.node) } else { None };
                let deep_enough = known.filter(|entry| entry.depth >= depth);
                if let Some(score) = deep_enough.and_then(|entry| entry.cutoff(alpha, beta)) {
                    return Ok(score);
                }
                if self.is_selective() && beta == alpha + 1 {
                    if let Some(score) = self.probable_cutoff(at, depth, alpha)? {
                        return Ok(score);
                    }
                    let empties = self.empties(at.node).count_ones();
                    if empties <= SOLVED_EMPTIES.min(depth + SOLVED_SHORTFALL) {
                        let odd_alpha = 2 * alpha.div_euclid(2 * DISC) + 1;
                        return Ok(DISC * self.near_end(at.node, odd_alpha, empties));
                    }
                }
                if depth == 1 {
                    return Ok(self.best_leaf(at, moves, beta));
                }
                self.poll()?;
                self.best_branch(at, moves, known.map(|entry| entry.best), depth, (alpha, beta))
            },
        )
    }

    /// Evaluates the position after the legal move `square`, and counts it as a node.
    #[inline(always)]
    pub fn visit_leaf(&mut self, parent: &PatternNode, square: Square) -> i32 {
        self.count_nodes(1);
        self.evaluator().evaluate_child(parent, square)
    }

    #[inline(always)]
    fn best_leaf(&mut self, at: &PatternNode, moves: u64, beta: i32) -> i32 {
        // The move that was best in a neighbouring position is often good enough here.
        let likely = moves & (*self.last_best_leaf(at.node) | self.geometry().corners);
        let mut best = -INFINITY;
        for square in Squares(likely).chain(Squares(moves & !likely)) {
            best = best.max(-self.visit_leaf(at, square));
            if best >= beta {
                *self.last_best_leaf(at.node) = square.bit();
                break;
            }
        }
        best
    }

    /// The best score of `moves`, which must not be empty. `first` is tried first.
    #[inline(always)]
    fn best_branch(
        &mut self,
        at: &PatternNode,
        moves: u64,
        mut first: Option<Square>,
        depth: u32,
        (alpha, beta): Window,
    ) -> Result<i32, Stopped> {
        let mut unsorted = moves & !first.map_or(0, Square::bit);
        let mut sorted = MoveList::new();
        let (mut best, mut best_square) = (-INFINITY, Square::from_index(moves.trailing_zeros()));
        let (mut tried, mut put_off) = (0, 0);
        // Near the leaves, a move that looks worse than several others is hardly ever the best.
        let most_tried = if self.is_selective() { depth + 1 } else { u32::MAX };
        while best < beta && tried < most_tried {
            if first.is_none() {
                for square in Squares(std::mem::take(&mut unsorted)) {
                    sorted.push(square, self.midgame_cost(at, square, depth, alpha)?);
                }
            }
            let Some((square, is_new)) = first.take().map(|at| (at, true)).or_else(|| sorted.pop())
            else {
                break;
            };
            // Moves that were put off still count towards the limit. They come last.
            if is_new && tried + put_off >= most_tried {
                continue;
            }
            let may_be_finished = tried > 0 && depth > SHARED_DEPTH && self.worker().is_some();
            if may_be_finished && let Some(score) = self.known_cutoff(at, depth, (alpha, beta)) {
                return Ok(score);
            }
            let child = self.evaluator().child(at, square);
            let claim = self.claim(child.node, depth >= SHARED_DEPTH);
            if claim.is_contested() && is_new && tried > 0 {
                sorted.put_off(square);
                put_off += 1;
                continue;
            }
            let score = match tried {
                0 => -self.midgame(&child, depth - 1, (-beta, -alpha))?,
                _ => self.later_move(&child, depth, tried, (alpha.max(best), beta))?,
            };
            tried += 1;
            if score > best {
                (best, best_square) = (score, square);
            }
        }
        self.tables().midgame.put(at.node, Entry::new(best, (alpha, beta), depth, best_square));
        Ok(best)
    }

    /// A result that another thread has stored since this one entered the node, if it settles it.
    #[inline(always)]
    fn known_cutoff(&self, at: &PatternNode, depth: u32, (alpha, beta): Window) -> Option<i32> {
        self.tables().midgame.get(at.node).filter(|entry| entry.depth >= depth)?.cutoff(alpha, beta)
    }

    /// Scores a move that comes after `tried` others. It is probably no better than they are, so
    /// cheap searches try to show that first.
    #[inline(always)]
    fn later_move(
        &mut self,
        child: &PatternNode,
        depth: u32,
        tried: u32,
        (alpha, beta): Window,
    ) -> Result<i32, Stopped> {
        let above_alpha = (-alpha - 1, -alpha);
        if self.is_selective() && depth >= REDUCED_DEPTH && tried >= UNREDUCED_MOVES {
            let score = -self.midgame(child, depth - 3, above_alpha)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        let score = -self.midgame(child, depth - 1, above_alpha)?;
        if alpha < score && score < beta {
            return Ok(-self.midgame(child, depth - 1, (-beta, -alpha))?);
        }
        Ok(score)
    }

    /// A key to order moves by. The lower it is, the sooner `square` is tried.
    #[inline(always)]
    fn midgame_cost(
        &mut self,
        at: &PatternNode,
        square: Square,
        depth: u32,
        alpha: i32,
    ) -> Result<i32, Stopped> {
        let mut reply = self.visit_leaf(at, square);
        // Before a deep search, it pays to order the moves by a shallow one, unless they look
        // hopeless.
        let look_ahead = depth.saturating_sub(12) / 3;
        if look_ahead > 0 && -reply > alpha - 8 * DISC {
            reply = self.midgame(&self.evaluator().child(at, square), look_ahead, ANY_SCORE)?;
        }
        let replies = self.moves(at.node.after(self.kernel(), square)).count_ones() as i32;
        Ok(reply + DISC / 4 * replies)
    }
}

//! Depth-limited search: principal variation search with ProbCut. A pass takes no depth.

use super::evaluation::DISC;
use super::move_list::MoveList;
use super::node::Node;
use super::searcher::{Searcher, Stopped};
use super::table::{Entry, INFINITY};
use crate::rules::kernel::Kernel;
use crate::rules::{Square, Squares};

/// From this depth a shallow search may stand in for a deep one.
const SELECTIVE_DEPTH: u32 = 4;

impl<K: Kernel> Searcher<'_, K> {
    /// The score `depth` moves ahead, or a bound on it if it lies outside `(alpha, beta)`.
    #[inline(always)]
    pub fn midgame(
        &mut self,
        node: Node,
        depth: u32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        if depth == 0 {
            return Ok(self.evaluate(node));
        }
        self.kernel().run(
            #[inline(always)]
            move || {
                self.count_nodes(1);
                let moves = self.moves(node);
                if moves == 0 {
                    if self.moves(node.passed()) == 0 {
                        return Ok(DISC * node.final_score(self.geometry().area));
                    }
                    return Ok(-self.midgame(node.passed(), depth, -beta, -alpha)?);
                }
                if depth == 1 {
                    return Ok(self.best_leaf(node, moves, beta));
                }
                self.poll()?;
                let known = self.tables().midgame.get(node);
                let deep_enough = known.filter(|entry| entry.depth >= depth);
                if let Some(score) = deep_enough.and_then(|entry| entry.cutoff(alpha, beta)) {
                    return Ok(score);
                }
                if depth >= SELECTIVE_DEPTH
                    && beta == alpha + 1
                    && let Some(score) = self.probable_cutoff(node, depth, alpha)?
                {
                    return Ok(score);
                }
                let first = known.map(|entry| entry.best);
                Ok(self.best_branch(node, moves, first, depth, (alpha, beta))?.0)
            },
        )
    }

    #[inline(always)]
    fn best_leaf(&mut self, node: Node, moves: u64, beta: i32) -> i32 {
        let mut best = -INFINITY;
        for square in Squares(moves) {
            best = best.max(-self.evaluate(node.after(self.kernel(), square)));
            if best >= beta {
                break;
            }
        }
        best
    }

    /// The score and the best of `moves`, which must not be empty. `first` is tried first.
    #[inline(always)]
    pub fn best_branch(
        &mut self,
        node: Node,
        moves: u64,
        mut first: Option<Square>,
        depth: u32,
        (alpha, beta): (i32, i32),
    ) -> Result<(i32, Square), Stopped> {
        let mut unsorted = moves & !first.map_or(0, Square::bit);
        let mut sorted = MoveList::new();
        let mut best = (-INFINITY, Square::from_index(moves.trailing_zeros()));
        while best.0 < beta {
            if first.is_none() {
                for square in Squares(std::mem::take(&mut unsorted)) {
                    let cost = self.midgame_cost(node.after(self.kernel(), square), depth)?;
                    sorted.push(square, cost);
                }
            }
            let Some(square) = first.take().or_else(|| sorted.next()) else { break };
            let (child, floor) = (node.after(self.kernel(), square), alpha.max(best.0));
            let ceiling = if best.0 == -INFINITY { beta } else { floor + 1 };
            let mut score = -self.midgame(child, depth - 1, -ceiling, -floor)?;
            if ceiling <= score && score < beta {
                score = -self.midgame(child, depth - 1, -beta, -floor)?;
            }
            if score > best.0 {
                best = (score, square);
            }
        }
        self.tables().midgame.put(node, Entry::new(best.0, (alpha, beta), depth, best.1));
        Ok(best)
    }

    /// How late to try the move that leads to `child`.
    #[inline(always)]
    fn midgame_cost(&mut self, child: Node, depth: u32) -> Result<i32, Stopped> {
        let replies = self.moves(child).count_ones() as i32;
        Ok(self.midgame(child, depth.saturating_sub(4) / 3, -INFINITY, INFINITY)? + 4 * replies)
    }

    /// A bound, if a much shallower search misses the null window at `alpha` by a wide margin.
    #[inline(always)]
    fn probable_cutoff(
        &mut self,
        node: Node,
        depth: u32,
        alpha: i32,
    ) -> Result<Option<i32>, Stopped> {
        if self.geometry().area < 64 {
            return Ok(None);
        }
        // The same parity as `depth`, because the side that moved last looks better than it is.
        let shallow = (depth - 1) / 4 * 2 + depth % 2;
        // From 3 to 7 discs: the evaluation errs more as the board fills.
        let margin = 3 * DISC + node.discs().count_ones() as i32 / 2;
        let guess = self.evaluate(node);
        let (high, low) = (alpha + margin, alpha - margin);
        if guess > alpha && self.midgame(node, shallow, high, high + 1)? > high {
            return Ok(Some(alpha + 1));
        }
        let is_hopeless = guess <= alpha && self.midgame(node, shallow, low, low + 1)? <= low;
        Ok(is_hopeless.then_some(alpha))
    }

    /// The score and the best move at `depth`, which is at least 1. `node` must have a move.
    pub fn midgame_root(&mut self, node: Node, depth: u32) -> Result<(i32, Square), Stopped> {
        let first = self.tables().midgame.get(node).map(|entry| entry.best);
        self.kernel().run(
            #[inline(always)]
            || self.best_branch(node, self.moves(node), first, depth, (-INFINITY, INFINITY)),
        )
    }
}

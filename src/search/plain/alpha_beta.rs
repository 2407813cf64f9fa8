//! A plain alpha-beta search, with no tables, over the moves that look best.

use super::Search;
use crate::rules::kernel::Kernel;
use crate::rules::{Bits, PositionOf, Square};
use crate::search::Stopped;

/// The most moves that the search follows from one position.
pub const MOST_CANDIDATES: usize = 32;

impl<K: Kernel, B: Bits> Search<'_, K, B> {
    /// The score of `node` and its best move, `depth` moves ahead. Passing does not count as a
    /// move.
    pub(super) fn alpha_beta(
        &mut self,
        node: &PositionOf<B>,
        depth: u32,
        (alpha, beta): (f32, f32),
    ) -> Result<(f32, Option<Square>), Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                let moves = self.moves(node);
                if depth == 0 || (moves.is_empty() && self.moves(&node.passed()).is_empty()) {
                    return Ok((self.evaluate(node), None));
                }
                if moves.is_empty() {
                    return Ok((-self.alpha_beta(&node.passed(), depth, (-beta, -alpha))?.0, None));
                }
                self.visit(moves.len())?;
                let mut all = [(f32::NEG_INFINITY, None); MOST_CANDIDATES];
                let count = if depth == 1 { 1 } else { self.breadth.min(moves.len()) };
                let candidates = &mut all[..count];
                for square in moves {
                    let mut scored = (-self.evaluate(&self.after(node, square)), Some(square));
                    if depth == 1 && scored.0 >= beta {
                        return Ok(scored);
                    }
                    for candidate in candidates.iter_mut() {
                        if scored.0 > candidate.0 {
                            std::mem::swap(candidate, &mut scored);
                        }
                    }
                }
                if depth == 1 {
                    return Ok(candidates[0]);
                }
                let mut best = (f32::NEG_INFINITY, None);
                for &(_, square) in candidates.iter() {
                    let Some(square) = square.filter(|_| best.0 < beta) else { break };
                    let (child, window) = (self.after(node, square), (-beta, -alpha.max(best.0)));
                    let score = -self.alpha_beta(&child, depth - 1, window)?.0;
                    if score > best.0 {
                        best = (score, Some(square));
                    }
                }
                Ok(best)
            },
        )
    }
}

//! A plain alpha-beta search, with no tables, over the moves that look best.
//!
//! Training's players use it, so that tuning the engine does not change the weights that they make.
//! So do the games that the tuned search does not play.

use super::searcher::Stopped;
use crate::rules::kernel::Kernel;
use crate::rules::{Bits, Square, Squares};

/// The most moves of one position that can be looked at further.
pub const MOST_CANDIDATES: usize = 32;

/// A game, and how it is judged.
pub trait Tree {
    type Node;
    type Bits: Bits;
    type Kernel: Kernel;

    fn kernel(&self) -> Self::Kernel;
    fn moves(&self, node: &Self::Node) -> Squares<Self::Bits>;
    fn after(&self, node: &Self::Node, square: Square) -> Self::Node;
    fn passed(&self, node: &Self::Node) -> Self::Node;

    /// The score for the side to move, in discs. It is exact if the game is over.
    fn evaluate(&self, node: &Self::Node) -> f32;

    /// How many moves are looked at further, if they seem within so many discs of the best.
    fn candidates(&self) -> (usize, f32);

    /// Hears that so many moves are about to be evaluated.
    fn visit(&mut self, _moves: usize) -> Result<(), Stopped> {
        Ok(())
    }
}

/// The score of `node` and its best move, `depth` moves ahead. A pass is not one of those.
pub fn alpha_beta<T: Tree>(
    tree: &mut T,
    node: &T::Node,
    depth: u32,
    (alpha, beta): (f32, f32),
) -> Result<(f32, Option<Square>), Stopped> {
    tree.kernel().run(
        #[inline(always)]
        move || {
            let moves = tree.moves(node);
            if depth == 0 || (moves.is_empty() && tree.moves(&tree.passed(node)).is_empty()) {
                return Ok((tree.evaluate(node), None));
            }
            if moves.is_empty() {
                return Ok((
                    -alpha_beta(tree, &tree.passed(node), depth, (-beta, -alpha))?.0,
                    None,
                ));
            }
            tree.visit(moves.len())?;
            let (count, margin) = tree.candidates();
            let mut all = [(f32::NEG_INFINITY, None); MOST_CANDIDATES];
            let candidates = &mut all[..if depth == 1 { 1 } else { count.min(moves.len()) }];
            for square in moves {
                let mut scored = (-tree.evaluate(&tree.after(node, square)), Some(square));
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
            for &(guess, square) in candidates.iter() {
                let is_close = guess >= candidates[0].0 - margin;
                let Some(square) = square.filter(|_| is_close && best.0 < beta) else { break };
                let (child, window) = (tree.after(node, square), (-beta, -alpha.max(best.0)));
                let score = -alpha_beta(tree, &child, depth - 1, window)?.0;
                if score > best.0 {
                    best = (score, Some(square));
                }
            }
            Ok(best)
        },
    )
}

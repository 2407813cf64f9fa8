//! Guessing a position's final disc difference without looking ahead.
//!
//! On 8x8 a trained [`network`] reads the [`patterns`] on the board. Small boards have a few rules
//! of thumb instead.

mod cache;
pub mod network;
pub mod patterns;
pub mod vectors;

pub use cache::Cache;

use super::node::Node;
use super::searcher::Searcher;
use crate::rules::Square;
use crate::rules::surroundings;
use patterns::Patterns;
use vectors::Vectors;

/// Midgame scores are whole numbers, with this many to a disc.
pub const DISC: i32 = 32;

/// A midgame score in discs.
pub fn in_discs(score: i32) -> f64 {
    f64::from(score) / f64::from(DISC)
}

/// A node with its patterns, from which those of its children are quickly found.
#[derive(Clone, Copy)]
pub struct PatternNode {
    pub node: Node,
    patterns: Patterns,
}

impl PatternNode {
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { node: self.node.passed(), patterns: self.patterns.passed() }
    }
}

impl<K: Vectors> Searcher<'_, K> {
    #[inline(always)]
    pub fn with_patterns(&self, node: Node) -> PatternNode {
        PatternNode { node, patterns: self.layout().patterns(node) }
    }

    /// `square` must be a legal move.
    #[inline(always)]
    pub fn child(&self, parent: &PatternNode, square: Square) -> PatternNode {
        let flips = self.kernel().flips(parent.node.mover, parent.node.opponent, square);
        let patterns = self.layout().after(&parent.patterns, square, flips);
        PatternNode { node: parent.node.flipped(square, flips), patterns }
    }

    /// The score for the side to move. It is exact if the game is over.
    #[inline(always)]
    pub fn evaluate(&mut self, at: &PatternNode) -> i32 {
        self.tables().evaluations.get(at.node).unwrap_or_else(
            #[inline(always)]
            || self.evaluate_afresh(at),
        )
    }

    /// [`Self::evaluate`] of [`Self::child`], whose patterns are not needed if it is in the cache.
    #[inline(always)]
    pub fn evaluate_child(&mut self, parent: &PatternNode, square: Square) -> i32 {
        self.count_nodes(1);
        let flips = self.kernel().flips(parent.node.mover, parent.node.opponent, square);
        let node = parent.node.flipped(square, flips);
        if let Some(score) = self.tables().evaluations.get(node) {
            return score;
        }
        let patterns = self.layout().after(&parent.patterns, square, flips);
        self.evaluate_afresh(&PatternNode { node, patterns })
    }

    #[inline(always)]
    fn evaluate_afresh(&self, at: &PatternNode) -> i32 {
        self.kernel().run(
            #[inline(always)]
            move || {
                let area = self.geometry().area;
                let score = match [self.moves(at.node), self.moves(at.node.passed())] {
                    [0, 0] => DISC * at.node.final_score(area),
                    [0, _] => -self.evaluate_afresh(&at.passed()),
                    moves => {
                        let guess = match area {
                            64 => self.by_network(at, moves),
                            _ => self.by_rules_of_thumb(at.node, moves),
                        };
                        // A guess never matches a certain wipe-out.
                        guess.clamp(1 - DISC * area, DISC * area - 1)
                    }
                };
                self.tables().evaluations.put(at.node, score);
                score
            },
        )
    }

    #[inline(always)]
    fn by_network(&self, at: &PatternNode, moves: [u64; 2]) -> i32 {
        let inputs = self.layout().inputs(&at.patterns, !at.node.discs(), moves);
        (DISC as f32 * self.network().discs(self.kernel(), &inputs)) as i32
    }

    /// Mobility and corners are good, and a disc beside an empty corner is bad.
    #[inline(always)]
    fn by_rules_of_thumb(&self, node: Node, [own, theirs]: [u64; 2]) -> i32 {
        let count = |squares: u64| squares.count_ones() as i32;
        let lead = |squares: u64| count(node.mover & squares) - count(node.opponent & squares);
        let corners = self.geometry().corners;
        let risky = surroundings(corners & !node.discs());
        let eighths =
            8 * (count(own) - count(theirs)) + 36 * lead(corners) - 8 * lead(risky) + lead(!0);
        eighths * (DISC / 8)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::cases::{positions, seeded};
    use crate::search::evaluate;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_image_of_a_position_has_the_same_score(position in positions()) {
            prop_assert_eq!(position.symmetries().map(evaluate), [evaluate(position); 8]);
        }
    }
}

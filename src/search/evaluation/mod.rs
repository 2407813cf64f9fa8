//! Guessing a position's final disc difference without looking ahead.
//!
//! On 8x8 a trained [`network`] reads the [`patterns`] on the board. Other games have a few
//! [`rules_of_thumb`] instead.

mod cache;
pub mod network;
pub mod patterns;
pub mod rules_of_thumb;
pub mod vectors;

pub use cache::Cache;

use super::geometry::Geometry;
use super::node::Node;
use super::plain::{self, tuned};
use crate::rules::{Goal, Position, Square};
use crate::with_kernel;
use network::Network;
use patterns::{LAYOUT, Layout, Patterns};
use vectors::Vectors;

/// Midgame scores are whole numbers. This many units make one disc.
pub const DISC: i32 = 32;

/// A midgame score in discs.
pub fn in_discs(score: i32) -> f64 {
    f64::from(score) / f64::from(DISC)
}

/// The score for the side to move with no look-ahead, in discs. It is exact if the game is over.
///
/// ```
/// use othello::{SmallPosition, search::evaluate};
///
/// assert!(evaluate(SmallPosition::default()).abs() < 4.0);
/// ```
pub fn evaluate(position: impl Into<Position>) -> f64 {
    let position = match tuned(position) {
        Ok(position) => position,
        Err(other) => return plain::evaluate(other),
    };
    let (geometry, cache) = (Geometry::new(position.size()), Cache::new(1));
    in_discs(with_kernel!(|kernel| {
        let evaluator = Evaluator::new(kernel, geometry, &cache);
        evaluator.evaluate(&evaluator.with_patterns(position.into()))
    }))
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

/// Scores the nodes of one size of board.
pub struct Evaluator<'a, K> {
    kernel: K,
    geometry: Geometry,
    layout: &'static Layout,
    network: &'a Network,
    cache: &'a Cache,
}

impl<'a, K> Evaluator<'a, K> {
    /// `cache` must hold no scores from a board of another size.
    pub fn new(kernel: K, geometry: Geometry, cache: &'a Cache) -> Self {
        Self { kernel, geometry, layout: &LAYOUT, network: network::trained(), cache }
    }

    /// Uses `network` instead of the trained one.
    pub fn with_network(self, network: &'a Network) -> Self {
        Self { network, ..self }
    }
}

impl<K: Vectors> Evaluator<'_, K> {
    #[inline(always)]
    pub fn with_patterns(&self, node: Node) -> PatternNode {
        PatternNode { node, patterns: self.layout.patterns(node) }
    }

    /// `square` must be a legal move.
    #[inline(always)]
    pub fn child(&self, parent: &PatternNode, square: Square) -> PatternNode {
        let flips = self.kernel.flips(parent.node.mover, parent.node.opponent, square);
        let patterns = self.layout.after(&parent.patterns, square, flips);
        PatternNode { node: parent.node.flipped(square, flips), patterns }
    }

    /// The score for the side to move. It is exact if the game is over.
    #[inline(always)]
    pub fn evaluate(&self, at: &PatternNode) -> i32 {
        self.cache.get(at.node).unwrap_or_else(
            #[inline(always)]
            || self.evaluate_afresh(at),
        )
    }

    /// Evaluates the position after `square`. Its patterns are worked out only if it is not cached.
    #[inline(always)]
    pub fn evaluate_child(&self, parent: &PatternNode, square: Square) -> i32 {
        let flips = self.kernel.flips(parent.node.mover, parent.node.opponent, square);
        let node = parent.node.flipped(square, flips);
        if let Some(score) = self.cache.get(node) {
            return score;
        }
        let patterns = self.layout.after(&parent.patterns, square, flips);
        self.evaluate_afresh(&PatternNode { node, patterns })
    }

    #[inline(always)]
    fn evaluate_afresh(&self, at: &PatternNode) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                let area = self.geometry.area;
                let score = match [self.moves(at.node), self.moves(at.node.passed())] {
                    [0, 0] => DISC * at.node.final_score(area),
                    [0, _] => -self.evaluate_afresh(&at.passed()),
                    moves => {
                        let guess = match area {
                            64 => self.by_network(at, moves),
                            _ => self.by_rules_of_thumb(at.node, moves),
                        };
                        // A guess must stay short of the score of a game that is won by every
                        // square.
                        guess.clamp(1 - DISC * area, DISC * area - 1)
                    }
                };
                self.cache.put(at.node, score);
                score
            },
        )
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> u64 {
        self.kernel.moves(node.mover, node.opponent) & self.geometry.squares
    }

    #[inline(always)]
    fn by_network(&self, at: &PatternNode, moves: [u64; 2]) -> i32 {
        let inputs = self.layout.inputs(&at.patterns, !at.node.discs(), moves);
        self.network.score(self.kernel, &inputs)
    }

    #[inline(always)]
    fn by_rules_of_thumb(&self, node: Node, moves: [u64; 2]) -> i32 {
        let sides = (node.mover, node.opponent);
        self.geometry.rules_of_thumb.eighths(sides, moves, Goal::Most) * (DISC / 8)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::evaluate;
    use crate::cases::{positions, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_image_of_a_position_has_the_same_score(position in positions()) {
            prop_assert_eq!(position.symmetries().map(evaluate), [evaluate(position); 8]);
        }
    }
}

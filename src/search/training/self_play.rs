//! One game, as labelled positions.
//!
//! The players use the plain alpha-beta search, and take only scores from the solver. So tuning
//! the engine's search does not change the weights that training makes.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Stage;
use crate::rules::{SmallPosition, Square, Squares};
use crate::search::alpha_beta::{Tree, alpha_beta};
use crate::search::evaluation::network::Network;
use crate::search::evaluation::patterns::{Inputs, LAYOUT, Patterns};
use crate::search::evaluation::vectors::Vectors;
use crate::search::node::Node;

/// How much of a label comes from the rest of the game rather than from the search there.
const HINDSIGHT: f32 = 0.7;
/// The players look further at this many moves, if they seem within so many discs of the best.
const CANDIDATES: usize = 3;
const CANDIDATE_DISCS: f32 = 5.0;
/// In most games, a side that leads by more than this often plays at random.
const LARGE_LEAD: f32 = 8.0;

/// A position whose side to move has a move, and its worth in discs.
#[derive(Clone, Copy)]
pub struct Sample {
    pub node: Node,
    pub score: f32,
}

impl Sample {
    #[inline(always)]
    pub fn inputs(&self, kernel: impl Vectors) -> Inputs {
        let Node { mover, opponent } = self.node;
        let moves = [kernel.moves(mover, opponent), kernel.moves(opponent, mover)];
        LAYOUT.inputs(&LAYOUT.patterns(self.node), !self.node.discs(), moves)
    }
}

struct Step {
    sample: Sample,
    /// Whether the next step's score says anything about this one's.
    is_best: bool,
    is_followed_by_pass: bool,
}

/// Both sides of a game.
pub struct Players<'a, K> {
    pub kernel: K,
    pub network: &'a Network<'a>,
    pub stage: Stage,
}

impl<K: Vectors> Players<'_, K> {
    /// Plays a game. `solve` gives the exact score of a node, given a guess at it.
    #[inline(always)]
    pub fn play(&self, rng: &mut ChaCha8Rng, solve: impl FnMut(Node, i32) -> i32) -> Vec<Sample> {
        let mut later: Option<f32> = None;
        let label = |Step { mut sample, is_best, is_followed_by_pass }| {
            if let Some(later) = later.filter(|_| is_best) {
                let seen = if is_followed_by_pass { later } else { -later };
                sample.score += HINDSIGHT * (seen - sample.score);
            }
            later = Some(sample.score);
            sample
        };
        self.steps(rng, solve).into_iter().rev().map(label).collect()
    }

    #[inline(always)]
    fn steps(&self, rng: &mut ChaCha8Rng, mut solve: impl FnMut(Node, i32) -> i32) -> Vec<Step> {
        // A search meets mostly positions that a bad move or two led to from an even one, so the
        // games must have those too.
        let random_opening = rng.random_range(2..12u32);
        let blunders_in_100 = [2, 5, 10, 20][rng.random_range(0..4u32) as usize];
        let stays_close = rng.random_ratio(3, 4);
        let mut node = Node::from(SmallPosition::default());
        let mut steps = Vec::with_capacity(60);
        for ply in 0..60 {
            let mut moves = self.moves(node);
            if moves.is_empty() {
                break;
            }
            let is_exact = 60 - ply <= self.stage.exact_empties;
            let patterns = LAYOUT.patterns(node);
            let (score, best) = if is_exact {
                (solve(node, self.evaluate(node, &patterns) as i32) as f32, None)
            } else {
                // The first few positions recur so often that they need no deep search.
                let depth = if ply < 6 { 1 } else { self.stage.depth };
                let window = (f32::NEG_INFINITY, f32::INFINITY);
                alpha_beta(&mut { self }, &(node, patterns), depth, window)
                    .expect("nothing stops it")
            };
            let sample = Sample { node, score };

            let is_random = ply < random_opening
                || rng.random_ratio(blunders_in_100, 100)
                || (stays_close && score > LARGE_LEAD && rng.random_ratio(1, 2));
            let pick = rng.random_range(0..moves.len() as u32) as usize;
            let Some(square) = best.filter(|_| !is_random).or(moves.nth(pick)) else { break };
            node = node.after(self.kernel, square);
            let is_followed_by_pass = self.moves(node).is_empty();
            if is_followed_by_pass {
                node = node.passed();
            }
            steps.push(Step { sample, is_best: Some(square) == best, is_followed_by_pass });
        }
        steps
    }

    #[inline(always)]
    fn moves(&self, node: Node) -> Squares {
        Squares(self.kernel.moves(node.mover, node.opponent))
    }

    #[inline(always)]
    fn evaluate(&self, node: Node, patterns: &Patterns) -> f32 {
        let empties = !node.discs();
        match [self.moves(node).0, self.moves(node.passed()).0] {
            [0, 0] => node.final_score(64) as f32,
            [0, theirs] => self.after_pass(patterns, empties, theirs),
            moves => self.network.discs(self.kernel, &LAYOUT.inputs(patterns, empties, moves)),
        }
    }

    #[cold]
    fn after_pass(&self, patterns: &Patterns, empties: u64, theirs: u64) -> f32 {
        let inputs = LAYOUT.inputs(&patterns.passed(), empties, [theirs, 0]);
        -self.kernel.run(
            #[inline(always)]
            || self.network.discs(self.kernel, &inputs),
        )
    }
}

impl<K: Vectors> Tree for &Players<'_, K> {
    type Node = (Node, Patterns);
    type Bits = u64;
    type Kernel = K;

    fn kernel(&self) -> K {
        self.kernel
    }

    #[inline(always)]
    fn moves(&self, (node, _): &Self::Node) -> Squares {
        Players::moves(self, *node)
    }

    #[inline(always)]
    fn after(&self, (node, patterns): &Self::Node, square: Square) -> Self::Node {
        let flips = self.kernel.flips(node.mover, node.opponent, square);
        (node.flipped(square, flips), LAYOUT.after(patterns, square, flips))
    }

    #[inline(always)]
    fn passed(&self, (node, patterns): &Self::Node) -> Self::Node {
        (node.passed(), patterns.passed())
    }

    #[inline(always)]
    fn evaluate(&self, (node, patterns): &Self::Node) -> f32 {
        Players::evaluate(self, *node, patterns)
    }

    fn candidates(&self) -> (usize, f32) {
        (CANDIDATES, CANDIDATE_DISCS)
    }
}

//! One game, as labelled positions.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::Generation;
use crate::rules::kernel::Kernel;
use crate::rules::{Position, Squares};
use crate::search::evaluation::{DISC, Weights};
use crate::search::node::Node;
use crate::search::searcher::{Searcher, Stopped, Tables};
use crate::with_kernel;

/// How much of a label comes from the rest of the game rather than from the search there.
const HINDSIGHT: f32 = 0.8;
/// The solver never evaluates a position with fewer empties, and the players seldom do.
const FEWEST_EMPTIES: u32 = 4;

/// A position whose side to move has a move, and its worth in discs.
#[derive(Clone, Copy)]
pub struct Sample {
    pub node: Node,
    pub mobility: [u8; 2],
    pub score: f32,
}

struct Step {
    sample: Sample,
    /// Whether the next step's score says anything about this one's.
    is_best: bool,
    is_followed_by_pass: bool,
}

pub fn play(weights: &Weights, generation: Generation, rng: &mut ChaCha8Rng) -> Vec<Sample> {
    let tables = Tables::new(Position::default(), generation.depth + 2, false);
    let never = &mut |_| false;
    let steps = with_kernel!(|kernel| {
        let mut searcher = Searcher::new(kernel, &tables, never).with_weights(weights);
        steps(&mut searcher, generation, rng)
    });
    let mut later: Option<f32> = None;
    let label = |Step { mut sample, is_best, is_followed_by_pass }| {
        if let Some(later) = later.filter(|_| is_best) {
            let seen = if is_followed_by_pass { later } else { -later };
            sample.score += HINDSIGHT * (seen - sample.score);
        }
        later = Some(sample.score);
        sample
    };
    steps.into_iter().flatten().rev().map(label).collect()
}

fn steps<K: Kernel>(
    searcher: &mut Searcher<K>,
    generation: Generation,
    rng: &mut ChaCha8Rng,
) -> Result<Vec<Step>, Stopped> {
    // A search meets mostly positions that bad moves led to, so the games must have them too.
    let random_opening = rng.random_range(4..16u32);
    let blunders_in_100 = [0, 5, 10, 25][rng.random_range(0..4u32) as usize];
    let mut node = Node::from(Position::default());
    let mut steps = Vec::new();
    for ply in 0..=60 - FEWEST_EMPTIES {
        let mut moves = Squares(searcher.moves(node));
        let is_exact = 60 - ply <= generation.exact;
        let (score, best) = match moves.len() {
            0 => break,
            _ if is_exact => (DISC * searcher.exact(node, 1)?.0, None),
            _ => searcher.midgame_root(node, generation.depth).map(|(s, at)| (s, Some(at)))?,
        };
        let mobility = [moves.len() as u8, searcher.moves(node.passed()).count_ones() as u8];
        let sample = Sample { node, mobility, score: score as f32 / DISC as f32 };

        // Solved positions go on at random, so tuning the solver does not change the games.
        let is_random = is_exact || ply < random_opening || rng.random_ratio(blunders_in_100, 100);
        let pick = rng.random_range(0..moves.len() as u32) as usize;
        let Some(square) = (if is_random { moves.nth(pick) } else { best }) else { break };
        node = node.after(searcher.kernel(), square);
        let is_followed_by_pass = searcher.moves(node) == 0;
        if is_followed_by_pass {
            node = node.passed();
        }
        let is_best = Some(square) == best;
        steps.push(Step { sample, is_best, is_followed_by_pass });
    }
    Ok(steps)
}

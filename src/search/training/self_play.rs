//! One game that the engine plays against itself, as labelled positions.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::{Mistakes, Stage};
use crate::rules::kernel::Kernel;
use crate::rules::{SmallPosition, Square, Squares};
use crate::search::evaluation::in_discs;
use crate::search::evaluation::patterns::{Inputs, LAYOUT};
use crate::search::evaluation::vectors::Vectors;
use crate::search::node::Node;
use crate::search::root::{Pass, Root};
use crate::search::searcher::Searcher;

/// The share of a label that comes from how the game went on. The rest comes from the search.
const HINDSIGHT: f32 = 0.7;
/// In a game that is kept close, a side that leads by more than this often makes a mistake.
const LARGE_LEAD: f32 = 8.0;
/// Few positions outside this range are kept. Earlier ones repeat, and the solver handles later
/// ones.
const USEFUL_EMPTIES: std::ops::RangeInclusive<u32> = 9..=50;

/// A position whose side to move has a move, and its worth in discs.
#[derive(Clone, Copy)]
pub struct Sample {
    pub node: Node,
    pub score: f32,
}

impl Sample {
    #[inline(always)]
    pub fn inputs(&self, kernel: impl Kernel) -> Inputs {
        let Node { mover, opponent } = self.node;
        let moves = [kernel.moves(mover, opponent), kernel.moves(opponent, mover)];
        LAYOUT.inputs(&LAYOUT.patterns(self.node), !self.node.discs(), moves)
    }
}

struct Turn {
    sample: Sample,
    /// Whether the best move was played. If not, the next position's score says nothing about this
    /// one's.
    is_best: bool,
    is_followed_by_pass: bool,
}

impl<K: Vectors> Searcher<'_, K> {
    /// Plays a game, and labels its positions from the last to the first.
    #[inline(always)]
    pub(super) fn labelled_game(&mut self, stage: Stage, rng: &mut ChaCha8Rng) -> Vec<Sample> {
        let (mut samples, mut later) = (Vec::new(), None::<f32>);
        for Turn { mut sample, is_best, is_followed_by_pass } in
            self.game(stage, rng).into_iter().rev()
        {
            if let Some(later) = later.filter(|_| is_best) {
                let seen = if is_followed_by_pass { later } else { -later };
                sample.score += HINDSIGHT * (seen - sample.score);
            }
            later = Some(sample.score);
            if USEFUL_EMPTIES.contains(&sample.node.discs().count_zeros()) || rng.random_ratio(1, 4)
            {
                samples.push(sample);
            }
        }
        samples
    }

    #[inline(always)]
    fn game(&mut self, stage: Stage, rng: &mut ChaCha8Rng) -> Vec<Turn> {
        // Most positions in a search are a bad move or two away from an even one. So the training
        // games need some bad moves too.
        let random_opening = rng.random_range(2..12u32);
        let mistakes = [2, 5, 10, 20][rng.random_range(0..4u32) as usize];
        let in_moves = if stage.mistakes == Mistakes::Many { 50 } else { 100 };
        let stays_close = stage.mistakes == Mistakes::ByTheLeader && rng.random_ratio(3, 4);
        let mut node = Node::from(SmallPosition::default());
        let mut turns = Vec::with_capacity(60);
        for ply in 0..60 {
            let moves = Squares(self.moves(node));
            if moves.is_empty() {
                break;
            }
            let mut root = Root::new(node, moves, &[]);
            for pass in stage.passes(60 - ply) {
                self.search_root(&mut root, pass, 1).expect("nothing stops the search");
            }
            let sample = Sample { node, score: in_discs(root.score) as f32 };
            let is_mistaken = ply < random_opening
                || rng.random_ratio(mistakes, in_moves)
                || (stays_close && sample.score > LARGE_LEAD && rng.random_ratio(1, 2));
            let square = if is_mistaken { self.careless_move(node, rng) } else { root.best() };
            node = node.after(self.kernel(), square);
            let is_followed_by_pass = self.moves(node) == 0;
            if is_followed_by_pass {
                node = node.passed();
            }
            turns.push(Turn { sample, is_best: square == root.best(), is_followed_by_pass });
        }
        turns
    }

    /// Picks up to three moves at random, and returns the one that looks best.
    #[inline(always)]
    fn careless_move(&mut self, node: Node, rng: &mut ChaCha8Rng) -> Square {
        let moves: Vec<Square> = Squares(self.moves(node)).collect();
        let at = self.evaluator().with_patterns(node);
        let tries = rng.random_range(1..=3u32);
        let random = (0..tries).map(|_| moves[rng.random_range(0..moves.len() as u32) as usize]);
        random.min_by_key(|square| self.visit_leaf(&at, *square)).expect("there is a try")
    }
}

impl Stage {
    /// The searches that label a position.
    fn passes(self, empties: u32) -> Vec<Pass> {
        if empties <= self.exact_empties {
            return vec![Pass::Midgame((empties / 4).max(1)), Pass::Exact];
        }
        // The first few positions recur so often that they need no deep search.
        let depth = if empties > 54 { 1 } else { self.depth.min(empties - 1) };
        (0..=(depth - 1) / 4).rev().map(|earlier| Pass::Midgame(depth - 4 * earlier)).collect()
    }
}

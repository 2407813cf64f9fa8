//! Training the evaluation on the engine's own games, starting from no knowledge.
//!
//! Each round plays games with the weights so far, labels their positions by a short search and by
//! how the game went on, and fits the weights to the latest labels. One seed gives the same weights
//! on any number of threads.

mod fit;
mod self_play;

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::evaluation::DISC;
use super::evaluation::network::Network;
use super::searcher::Searcher;
use super::tables::Tables;

use crate::rules::kernel::Portable;
use crate::with_kernel;
use fit::Model;
use self_play::{Players, Sample};

/// The positions that are kept to be fitted again.
const REMEMBERED_SAMPLES: usize = 24_000_000;
/// The games that a thread takes at a time.
const GAMES_IN_TASK: u64 = 100;

/// Rounds that have the same settings.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// How many rounds.
    pub rounds: u32,
    /// Hundreds of games to play in each.
    pub hundreds_of_games: u64,
    /// The moves that the players look ahead.
    pub depth: u32,
    /// Games are solved from this many empties.
    pub exact_empties: u32,
    /// Steps of descent in a round, for each position of the last round's games.
    pub reuse: usize,
    /// The size of those steps.
    pub rate: f32,
}

impl Stage {
    const fn new(
        rounds: u32,
        hundreds_of_games: u64,
        depth: u32,
        exact_empties: u32,
        reuse: usize,
        rate: f32,
    ) -> Self {
        Self { rounds, hundreds_of_games, depth, exact_empties, reuse, rate }
    }
}

/// What made the built-in weights, with seed 1.
pub const SCHEDULE: [Stage; 10] = [
    Stage::new(30, 10, 1, 7, 2, 0.15),
    Stage::new(30, 20, 1, 8, 2, 0.15),
    Stage::new(30, 30, 2, 9, 2, 0.12),
    Stage::new(60, 50, 2, 9, 3, 0.1),
    Stage::new(200, 50, 3, 9, 4, 0.08),
    Stage::new(240, 50, 3, 10, 4, 0.045),
    Stage::new(160, 50, 4, 10, 5, 0.025),
    Stage::new(60, 50, 4, 11, 6, 0.012),
    Stage::new(40, 50, 5, 11, 8, 0.005),
    Stage::new(16, 50, 5, 11, 10, 0.0012),
];

/// A network in training.
pub struct Trainer {
    pool: ThreadPool,
    seed: u64,
    rng: ChaCha8Rng,
    model: Model,
    samples: VecDeque<Sample>,
    /// How many of `samples` the last round added.
    fresh: usize,
    tasks_played: u64,
}

impl Trainer {
    /// A network that knows nothing, and `threads` to train it.
    pub fn new(seed: u64, threads: usize) -> Result<Self, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let model = Model::new(&mut rng);
        Ok(Self { pool, seed, rng, model, samples: VecDeque::new(), fresh: 0, tasks_played: 0 })
    }

    /// The contents of `weights.bin`.
    pub fn weights(&self) -> Vec<u8> {
        self.model.file()
    }

    /// Plays one round of `stage`, and meanwhile fits the earlier ones.
    ///
    /// Returns the mean error, in discs, that the players' weights made on the new labels.
    pub fn round(&mut self, stage: Stage) -> f64 {
        let weights = self.weights();
        let network = Network::new(&weights);
        let tasks = self.tasks_played..self.tasks_played + stage.hundreds_of_games;
        self.tasks_played = tasks.end;
        let ((), fresh) = self.pool.join(
            || {
                let draw =
                    |_| self.samples[self.rng.random_range(0..self.samples.len() as u32) as usize];
                let drawn: Vec<Sample> = (0..stage.reuse * self.fresh).map(draw).collect();
                with_kernel!(|kernel| self.model.fit(kernel, &drawn, stage.rate));
            },
            || -> Vec<Sample> {
                let play = |task| play_games(&network, stage, self.seed, task);
                tasks.into_par_iter().flat_map_iter(play).collect()
            },
        );
        let error = mean_error(&network, &fresh);
        self.fresh = fresh.len();
        self.samples.extend(fresh);
        // The first labels are poor, so at first few are kept.
        let kept = (self.samples.len() - self.fresh / 2).min(REMEMBERED_SAMPLES);
        self.samples.drain(..self.samples.len() - kept.max(self.fresh));
        error
    }
}

fn play_games(network: &Network, stage: Stage, seed: u64, task: u64) -> Vec<Sample> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(task + 1);
    let tables = Tables::for_solving(stage.exact_empties);
    let never = &mut |_| false;
    let mut samples = Vec::new();
    with_kernel!(|kernel| {
        let mut solver = Searcher::new(kernel, &tables, never);
        let players = Players { kernel, network, stage };
        for _ in 0..GAMES_IN_TASK {
            samples.extend(players.play(&mut rng, |node, guess| {
                solver.endgame_score(node, DISC * guess, 1).expect("nothing stops the solver")
            }));
        }
    });
    samples
}

/// On a sample of the samples.
fn mean_error(network: &Network, samples: &[Sample]) -> f64 {
    let error = |sample: &Sample| {
        f64::from((network.discs(Portable, &sample.inputs(Portable)) - sample.score).abs())
    };
    let errors: Vec<f64> = samples.iter().step_by(37).map(error).collect();
    errors.iter().sum::<f64>() / errors.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::Node;

    fn trained(rounds: u32, threads: usize) -> Vec<u8> {
        let mut trainer = Trainer::new(7, threads).unwrap();
        for _ in 0..rounds {
            trainer.round(Stage { hundreds_of_games: 3, ..SCHEDULE[0] });
        }
        trainer.weights()
    }

    #[test]
    fn the_weights_do_not_depend_on_threads() {
        assert!(trained(3, 1) == trained(3, 3));
    }

    #[test]
    fn training_learns_the_scores_of_games_that_it_has_not_seen() {
        let (before, after) = (trained(0, 2), trained(8, 2));
        let mut unseen = play_games(&Network::new(&before), SCHEDULE[0], 99, 0);
        let is_solved = |node: Node| node.discs().count_zeros() <= SCHEDULE[0].exact_empties;
        unseen.retain(|sample| is_solved(sample.node));
        let [before, after] = [before, after].map(|file| mean_error(&Network::new(&file), &unseen));
        assert!(after < 0.7 * before, "{before} became {after}");
    }
}

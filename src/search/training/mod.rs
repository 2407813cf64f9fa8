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

use super::evaluation::in_discs;
use super::evaluation::network::Network;
use super::searcher::Searcher;
use super::tables::Tables;
use crate::rules::kernel::Portable;
use crate::with_kernel;
use fit::Model;
use self_play::Sample;

/// The games that a thread takes at a time.
const GAMES_IN_TASK: u64 = 50;
/// Games use the tables for solving this many empties, which are large enough.
const TABLE_EMPTIES: u32 = 19;

/// Rounds that have the same settings.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    /// How many rounds.
    pub rounds: u32,
    /// Games to play in each.
    pub games: u64,
    /// The moves that the players look ahead.
    pub depth: u32,
    /// Games are solved from this many empties.
    pub exact_empties: u32,
    /// How many of the latest rounds keep their positions, to be fitted again.
    pub memory: usize,
    /// Steps of descent in a round, for each position of the last round's games.
    pub reuse: usize,
    /// The size of those steps.
    pub rate: f32,
    /// Who plays carelessly, and how often.
    pub mistakes: Mistakes,
}

/// The careless moves in a stage's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistakes {
    /// In most games the side that leads makes more. Close games teach the most, but a network
    /// that has seen no others understates every lead.
    ByTheLeader,
    /// Both sides make a few.
    Few,
    /// Both sides make twice as many. Without these, the network trusts the last move too much.
    Many,
}

const fn stage(
    rounds: u32,
    games: u64,
    depth: u32,
    exact_empties: u32,
    memory: usize,
    reuse: usize,
    rate: f32,
) -> Stage {
    Stage {
        rounds,
        games,
        depth,
        exact_empties,
        memory,
        reuse,
        rate,
        mistakes: Mistakes::ByTheLeader,
    }
}

/// The stages that made the built-in weights. The numbers are in the order of [`Stage`]'s fields.
pub const SCHEDULE: [Stage; 12] = [
    stage(15, 1000, 1, 7, 4, 3, 0.15),
    stage(30, 2000, 1, 8, 6, 3, 0.15),
    stage(40, 5000, 4, 10, 10, 6, 0.12),
    stage(60, 5000, 4, 10, 30, 6, 0.1),
    stage(60, 10_000, 4, 10, 40, 7, 0.085),
    stage(70, 10_000, 4, 11, 70, 7, 0.06),
    stage(40, 10_000, 5, 11, 90, 8, 0.04),
    stage(30, 10_000, 5, 11, 100, 8, 0.025),
    stage(25, 10_000, 7, 13, 80, 14, 0.014),
    Stage { mistakes: Mistakes::Few, ..stage(20, 10_000, 6, 14, 55, 14, 0.008) },
    Stage { mistakes: Mistakes::Few, ..stage(20, 5000, 9, 15, 40, 25, 0.004) },
    Stage { mistakes: Mistakes::Many, ..stage(20, 2000, 11, 17, 20, 20, 0.001) },
];

/// A network in training.
pub struct Trainer {
    seed: u64,
    rng: ChaCha8Rng,
    model: Model,
    /// The positions of the latest rounds, the oldest first.
    rounds: VecDeque<Vec<Sample>>,
    tasks_played: u64,
}

impl Trainer {
    /// A network that knows nothing.
    pub fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let model = Model::new(&mut rng);
        Self { seed, rng, model, rounds: VecDeque::new(), tasks_played: 0 }
    }

    /// The contents of `weights.bin`.
    pub fn weights(&self) -> Vec<u8> {
        self.model.file()
    }

    /// Plays one round of `stage`, and meanwhile fits the earlier ones.
    ///
    /// Returns the mean error, in discs, that the players' weights made on the new labels.
    pub fn round(&mut self, stage: Stage) -> f64 {
        let network = Network::new(&self.weights());
        let tasks = self.tasks_played..self.tasks_played + stage.games / GAMES_IN_TASK;
        self.tasks_played = tasks.end;
        self.rounds.drain(..self.rounds.len().saturating_sub(stage.memory));
        let ((), fresh) = rayon::join(
            || {
                let steps = stage.reuse * self.rounds.back().map_or(0, Vec::len);
                let drawn = draw(&self.rounds, steps, &mut self.rng);
                with_kernel!(|kernel| self.model.fit(kernel, &drawn, stage.rate));
            },
            || -> Vec<Sample> {
                let play = |task| play_games(&network, stage, self.seed, task);
                tasks.into_par_iter().flat_map_iter(play).collect()
            },
        );
        let error = mean_error(&network, &fresh);
        self.rounds.push_back(fresh);
        error
    }
}

fn draw(rounds: &VecDeque<Vec<Sample>>, count: usize, rng: &mut ChaCha8Rng) -> Vec<Sample> {
    let mut below = |length: usize| rng.random_range(0..length as u32) as usize;
    let draw_one = |_| {
        let round = &rounds[below(rounds.len())];
        round[below(round.len())]
    };
    (0..count).map(draw_one).collect()
}

fn play_games(network: &Network, stage: Stage, seed: u64, task: u64) -> Vec<Sample> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(task + 1);
    let (tables, never) = (Tables::for_solving(TABLE_EMPTIES), &mut |_| false);
    let mut samples = Vec::new();
    with_kernel!(|kernel| {
        let mut searcher = Searcher::new(kernel, &tables, never).with_network(network);
        for _ in 0..GAMES_IN_TASK {
            samples.extend(searcher.labelled_game(stage, &mut rng));
        }
    });
    samples
}

/// The network's mean error in discs, measured on every 37th sample.
fn mean_error(network: &Network, samples: &[Sample]) -> f64 {
    let error = |sample: &Sample| {
        let guess = in_discs(network.score(Portable, &sample.inputs(Portable)));
        (guess - f64::from(sample.score)).abs()
    };
    let errors: Vec<f64> = samples.iter().step_by(37).map(error).collect();
    errors.iter().sum::<f64>() / errors.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::Node;

    fn trained(rounds: u32, threads: usize) -> Vec<u8> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut trainer = Trainer::new(7);
        for _ in 0..rounds {
            pool.install(|| trainer.round(Stage { games: 300, ..SCHEDULE[0] }));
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

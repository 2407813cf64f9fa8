//! Training the evaluation on the engine's own games, starting from weights of zero.
//!
//! Each generation plays games with the weights so far, labels their positions by search, and fits
//! the weights to the labels. One seed gives the same weights on any number of threads.

mod fit;
mod self_play;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use fit::Model;
use self_play::{Sample, play};

/// One round of playing and fitting.
#[derive(Clone, Copy, Debug)]
pub struct Generation {
    /// Games to play.
    pub games: u64,
    /// The depth of their midgame searches.
    pub depth: u32,
    /// They are solved from this many empties.
    pub exact: u32,
    /// Whether the positions of the earlier generations are fitted too.
    pub keeps_earlier: bool,
}

/// What made the built-in weights, with seed 1.
pub const SCHEDULE: [Generation; 7] = [
    Generation { games: 20_000, depth: 1, exact: 8, keeps_earlier: false },
    Generation { games: 30_000, depth: 2, exact: 9, keeps_earlier: false },
    Generation { games: 40_000, depth: 2, exact: 10, keeps_earlier: false },
    Generation { games: 60_000, depth: 2, exact: 10, keeps_earlier: false },
    Generation { games: 80_000, depth: 3, exact: 11, keeps_earlier: false },
    Generation { games: 100_000, depth: 4, exact: 12, keeps_earlier: true },
    Generation { games: 100_000, depth: 4, exact: 13, keeps_earlier: true },
];

/// Trains from nothing and returns the contents of `weights.bin`.
///
/// After each generation, `report` gets the weights so far and the root-mean-square error in discs
/// that the previous weights made on the new games, which they had not seen.
pub fn train(
    schedule: &[Generation],
    seed: u64,
    threads: usize,
    mut report: impl FnMut(&[u8], f64),
) -> Result<Vec<u8>, ThreadPoolBuildError> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (mut model, mut samples) = (Model::new(), Vec::new());
    let mut played = 0;
    for generation in schedule {
        let weights = model.weights();
        let games: Vec<u64> = (played + 1..=played + generation.games).collect();
        played += generation.games;
        let play_one = |game: &u64| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(*game);
            play(&weights, *generation, &mut rng)
        };
        let fresh: Vec<Sample> =
            pool.install(|| games.par_iter().flat_map_iter(play_one).collect());
        let error = model.error(&fresh);
        if !generation.keeps_earlier {
            samples.clear();
        }
        samples.extend(fresh);
        model.fit(&mut samples, &mut rng);
        report(&model.weights()[..], error);
    }
    Ok(model.weights().to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_learns_and_does_not_depend_on_threads() {
        let schedule = [Generation { games: 300, depth: 1, exact: 6, keeps_earlier: false }; 2];
        let mut errors = Vec::new();
        let weights = train(&schedule, 7, 1, |_, error| errors.push(error)).unwrap();
        assert!(errors[1] < errors[0], "{errors:?}");
        assert!(weights == train(&schedule, 7, 3, |_, _| {}).unwrap());
    }
}

//! Positions for the tests of the search.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::rules::{Bits, PositionOf, Size, SmallPosition};

/// A random game, played until it has `empties` empty squares or is over.
pub fn played_to(size: Size, empties: usize, seed: u64) -> SmallPosition {
    played_on(SmallPosition::start(size), empties, &mut ChaCha8Rng::seed_from_u64(seed))
}

/// Like [`played_to`], from any `position`.
pub fn played_on<B: Bits>(
    mut position: PositionOf<B>,
    empties: usize,
    rng: &mut ChaCha8Rng,
) -> PositionOf<B> {
    while position.empties().len() > empties && !position.is_over() {
        let children: Vec<_> = position.children().collect();
        position = children[rng.random_range(0..children.len())].1;
    }
    position
}

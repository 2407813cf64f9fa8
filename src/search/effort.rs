//! How hard to search, and on how many threads.

use std::time::{Duration, Instant};

use crate::rules::SmallPosition;

/// With less depth, starting threads takes longer than the search.
const THREADED_DEPTH: u32 = 10;
/// With fewer empties, starting threads takes longer than the proof.
pub const THREADED_EMPTIES: u32 = 16;

/// How many threads a search may use.
#[derive(Clone, Copy, Debug)]
pub struct Threads {
    /// The threads for the whole search. With more than one, estimates vary a little between runs.
    pub estimating: usize,
    /// The threads for proofs, used if `estimating` is 1. This changes no score and no best move.
    pub solving: usize,
}

impl Threads {
    /// The calling thread alone.
    pub const ONE: Self = Self { estimating: 1, solving: 1 };
}

/// How hard to search. The monitor may end it sooner.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most moves to look ahead. A depth that reaches the end of the game solves it.
    pub depth: u32,
    /// The threads to search on.
    pub threads: Threads,
    /// No deeper pass starts after this long.
    pub enough_time: Option<Duration>,
}

impl Effort {
    /// A search of `depth` on the calling thread, which gives the same result everywhere.
    pub fn depth(depth: u32) -> Self {
        Self { depth, threads: Threads::ONE, enough_time: None }
    }

    /// The moment after which no deeper pass starts, for a search that begins now.
    pub(super) fn deadline(self) -> Option<Instant> {
        self.enough_time.and_then(|time| Instant::now().checked_add(time))
    }

    /// How many threads should run the whole search side by side, and the effort for each of them.
    pub(super) fn split_for_threads(self, position: SmallPosition) -> (usize, Self) {
        let is_long = self.depth >= THREADED_DEPTH && position.empty_count() >= THREADED_EMPTIES;
        match self.threads.estimating {
            threads @ 2.. if is_long => (threads, Self { threads: Threads::ONE, ..self }),
            _ => (1, self),
        }
    }
}

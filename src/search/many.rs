//! The best move and its score for many positions, shared out among threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::effort::Effort;
use super::engine::{Choice, Engine};
use super::searcher::{Monitor, Stopped};
use crate::rules::Position;

const BETWEEN_POLLS: Duration = Duration::from_millis(10);

/// Searches each position to `depth`, or solves it if it has at most `exact_empties`.
///
/// Every position starts with empty tables, so its result depends on no other and not on
/// `threads`. `monitor` is often told, on the calling thread, how many are done; returning true
/// stops the work.
pub fn score_many(
    positions: &[Position],
    depth: u32,
    exact_empties: u32,
    threads: usize,
    monitor: &mut dyn FnMut(usize) -> bool,
) -> Result<Vec<Choice>, Stopped> {
    let (done, is_stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    let score = |position: &Position, should_stop: Monitor| {
        let empties = position.empties().len() as u32;
        let effort = Effort::depth(if empties <= exact_empties { empties } else { depth });
        let choice = Engine::default().choose(*position, effort, &[], should_stop);
        done.fetch_add(1, Relaxed);
        if is_stopped.load(Relaxed) { Err(Stopped) } else { Ok(choice) }
    };
    let mut poll = || {
        is_stopped.fetch_or(monitor(done.load(Relaxed)), Relaxed);
        is_stopped.load(Relaxed)
    };
    let threads = threads.min(positions.len());
    // Where the system has no threads to give, the calling one does the work.
    let pool = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
    let Some(pool) = pool.flatten() else {
        let score_here =
            |position| if poll() { Err(Stopped) } else { score(position, &mut |_| poll()) };
        return positions.iter().map(score_here).collect();
    };
    let (sender, receiver) = channel();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            let score_there = |position| score(position, &mut |_| is_stopped.load(Relaxed));
            let sender = sender;
            sender.send(positions.par_iter().map(score_there).collect()).ok();
        });
        loop {
            match receiver.recv_timeout(BETWEEN_POLLS) {
                Ok(choices) => return choices,
                Err(RecvTimeoutError::Timeout) => poll(),
                Err(RecvTimeoutError::Disconnected) => return Err(Stopped),
            };
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::search::games::played_to;

    #[test]
    fn the_results_keep_their_order_on_any_number_of_threads() {
        let positions: Vec<_> =
            (0..40).map(|empties| played_to(Size::Eight, empties, 5).into()).collect();
        let alone = score_many(&positions, 5, 10, 1, &mut |_| false).unwrap();
        assert_eq!(alone.iter().filter(|choice| choice.exact).count(), 11);
        assert_eq!(score_many(&positions, 5, 10, 3, &mut |_| false), Ok(alone));
    }

    #[test]
    fn the_monitor_stops_searches_that_would_never_end() {
        for threads in [1, 2] {
            let positions = [Position::default(); 3];
            assert_eq!(score_many(&positions, 60, 0, threads, &mut |_| true), Err(Stopped));
        }
    }
}

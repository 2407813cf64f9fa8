//! The best move and its score for many positions, shared out among threads.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use super::effort::Effort;
use super::engine::{Choice, Engine};
use super::searcher::Stopped;
use crate::rules::Position;

const BETWEEN_POLLS: Duration = Duration::from_millis(10);

/// Searches each position to `depth`, or solves it if it has at most `exact_empties`.
///
/// Every position starts with empty tables, so its result does not depend on the other positions or
/// on `threads`. The calling thread often tells `monitor` how many are done, and stops if it
/// returns true.
pub fn score_many(
    positions: &[Position],
    depth: u32,
    exact_empties: u32,
    threads: usize,
    monitor: &mut dyn FnMut(usize) -> bool,
) -> Result<Vec<Choice>, Stopped> {
    let (next, is_stopped) = (AtomicUsize::new(0), AtomicBool::new(false));
    // Takes positions until none is left. `should_stop` is given the place of the current one.
    let work_through = |should_stop: &mut dyn FnMut(usize) -> bool| {
        let mut found = Vec::new();
        loop {
            let place = next.fetch_add(1, Relaxed);
            if place >= positions.len() || should_stop(place) {
                return found;
            }
            let empties = positions[place].empty_count();
            let effort = Effort::depth(if empties <= exact_empties { empties } else { depth });
            let stop = &mut |_| should_stop(place);
            found.push((place, Engine::default().choose(positions[place], effort, &[], stop)));
        }
    };
    let help = || work_through(&mut |_| is_stopped.load(Relaxed));
    let mut poll = |done| {
        is_stopped.fetch_or(monitor(done), Relaxed);
        is_stopped.load(Relaxed)
    };
    let helpers = if threads > 1 && positions.len() > 1 { threads.min(positions.len()) } else { 0 };
    let mut choices = Vec::new();
    thread::scope(|scope| {
        let (sender, receiver) = channel();
        for _ in 0..helpers {
            let sender = sender.clone();
            // If the system refuses a thread, the others do its share.
            drop(thread::Builder::new().spawn_scoped(scope, move || sender.send(help())));
        }
        drop(sender);
        loop {
            match receiver.recv_timeout(BETWEEN_POLLS) {
                Ok(found) => choices.extend(found),
                Err(RecvTimeoutError::Timeout) => {
                    _ = poll(next.load(Relaxed).saturating_sub(helpers))
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
    });
    // With no helpers, the calling thread does all the work.
    choices.extend(work_through(&mut poll));
    choices.sort_unstable_by_key(|(place, _)| *place);
    if is_stopped.into_inner() {
        Err(Stopped)
    } else {
        Ok(choices.into_iter().map(|(_, choice)| choice).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::search::random_games::played_to;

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

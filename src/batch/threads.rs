//! Shares the parts of one call among threads.
//!
//! A call may last only microseconds. So the threads are kept between calls, and the caller works
//! too.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::sync::{Counted, locked};

/// Several parts for each thread let a quick one take over from a slow one.
const PARTS_FOR_A_THREAD: usize = 4;

/// The helper threads, with the id of the process that started them. A forked child does not have
/// them.
static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);

/// How some items are shared out. The results must not depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Sharing {
    threads: usize,
    /// The items in a part.
    pub part_size: usize,
}

impl Sharing {
    /// Shares `items` among up to `threads` threads. A thread is worth waking only for `least`
    /// items.
    pub fn new(items: usize, threads: usize, least: usize) -> Self {
        let threads = threads.min(items / least).max(1);
        let parts = if threads == 1 { 1 } else { threads * PARTS_FOR_A_THREAD };
        Self { threads, part_size: items.div_ceil(parts).max(1) }
    }

    /// Does `work` on each of `parts`, with the place of its first item. The results are in order.
    pub fn map<T: Send, R: Send>(
        self,
        parts: impl Iterator<Item = T>,
        work: impl Fn(usize, T) -> R + Sync,
    ) -> Vec<R> {
        let placed = (0..).step_by(self.part_size).zip(parts);
        let Some(pool) = (self.threads > 1).then(|| pool_of(self.threads - 1)).flatten() else {
            return placed.map(|(first, part)| work(first, part)).collect();
        };
        let (waiting, done) = (Mutex::new(VecDeque::from_iter(placed)), Mutex::new(Vec::new()));
        let work_through = |take: fn(&mut VecDeque<_>) -> Option<_>| loop {
            let Some((first, part)) = take(&mut locked(&waiting)) else { break };
            let result = work(first, part);
            locked(&done).push((first, result));
        };
        let helping = AtomicUsize::new(0);
        pool.in_place_scope(|scope| {
            // They start from opposite ends, so that a core tends to get the items that it has cached.
            for _ in 1..self.threads {
                scope.spawn(|_| {
                    let _counted = Counted::among(&helping);
                    work_through(VecDeque::pop_back);
                });
            }
            work_through(VecDeque::pop_front);
            // Wait here without sleeping. The scope would sleep, and waking up takes longer than
            // the last part does.
            while helping.load(Relaxed) > 0 {
                std::thread::yield_now();
            }
        });
        let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
        done.sort_by_key(|(first, _)| *first);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

/// A pool of at least `helpers` threads, or `None` if we cannot get one now. It never waits for the
/// lock, because a fork may have left it locked for ever.
fn pool_of(helpers: usize) -> Option<Arc<ThreadPool>> {
    let (mut kept, process) = (POOL.try_lock().ok()?, std::process::id());
    // Forget a pool that came from the parent process. Dropping it would signal threads that do not
    // exist here.
    std::mem::forget(kept.take_if(|(owner, _)| *owner != process));
    if kept.as_ref().is_none_or(|(_, pool)| pool.current_num_threads() < helpers) {
        let pool = ThreadPoolBuilder::new().num_threads(helpers).build().ok()?;
        *kept = Some((process, Arc::new(pool)));
    }
    kept.as_ref().map(|(_, pool)| Arc::clone(pool))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_done_once_and_in_its_place() {
        let items: Vec<usize> = (0..1001).collect();
        for threads in [1, 2, 7] {
            let sharing = Sharing::new(items.len(), threads, 10);
            let parts = sharing.map(items.chunks(sharing.part_size), |first, part| {
                assert_eq!(first, part[0]);
                part
            });
            assert_eq!((parts.len() > 1, parts.concat()), (threads > 1, items.clone()));
        }
    }
}

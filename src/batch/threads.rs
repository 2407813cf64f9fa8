//! Shares the parts of one call among threads.
//!
//! A call may last only microseconds, so the threads outlive it, and the caller works too.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::sync::{Counted, locked};

/// Several parts for each thread let a quick one take over from a slow one.
const PARTS_FOR_A_THREAD: usize = 4;

/// The helpers, and the process that started them: a fork's child has none of their threads.
static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);

/// How some items are shared out. The results must not depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Sharing {
    threads: usize,
    /// The items in a part.
    pub part_size: usize,
}

impl Sharing {
    /// Among up to `threads`, of which each must get `least` items to be worth waking.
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
            // The scope would go to sleep, and waking takes longer than a last part.
            while helping.load(Relaxed) > 0 {
                std::thread::yield_now();
            }
        });
        let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
        done.sort_by_key(|(first, _)| *first);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

/// `None` where the system has no threads to give. It never waits: a fork may have left it locked.
fn pool_of(helpers: usize) -> Option<Arc<ThreadPool>> {
    let (mut kept, process) = (POOL.try_lock().ok()?, std::process::id());
    // Dropping it would signal threads that do not exist.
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

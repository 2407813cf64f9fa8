//! Several threads on one proof.
//!
//! Every thread searches the same tree through the shared table. After a node's first move, a
//! thread puts off any move that another is searching (the ABDADA scheme), and it drops a node as
//! soon as the table shows that another has finished it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::move_list::MoveList;
use super::node::Node;
use super::searcher::{Progress, Searcher, Stopped};
use super::table::{INFINITY, Table, hash};
use crate::rules::Square;
use crate::rules::kernel::Kernel;

/// With fewer empties, starting threads takes longer than the proof.
const THREADED_EMPTIES: u32 = 16;
/// With fewer empties, a node is too small to be worth sharing out.
const SHARED_EMPTIES: u32 = 13;
const BUSY_BITS: u32 = 12;

/// What the threads of one proof tell each other.
struct SharedWork {
    /// The hashes of nodes under search. A collision only costs some repeated work.
    busy: Vec<AtomicU64>,
    is_done: AtomicBool,
    nodes: AtomicU64,
}

impl SharedWork {
    fn new() -> Self {
        let busy = (0..1 << BUSY_BITS).map(|_| AtomicU64::new(0)).collect();
        Self { busy, is_done: AtomicBool::new(false), nodes: AtomicU64::new(0) }
    }
}

/// One thread's place in a shared proof.
pub struct Worker<'a> {
    shared: &'a SharedWork,
    /// The shared nodes that are being searched, each with its `alpha`, from the root down.
    path: Vec<(Node, i32)>,
    /// The place in `path` and the score of a node that another thread has finished.
    settled: Option<(usize, i32)>,
}

impl Worker<'_> {
    /// Goes into `node`, and starts unwinding if another thread has finished it or one above it.
    fn enter(&mut self, node: Node, alpha: i32, table: &Table) -> Result<(), Stopped> {
        self.path.push((node, alpha));
        self.settled = self.path.iter().enumerate().find_map(|(place, &(node, alpha))| {
            Some((place, table.get(node)?.cutoff(alpha, alpha + 1)?))
        });
        if self.settled.is_some() { Err(Stopped) } else { Ok(()) }
    }

    fn leave(&mut self) {
        self.path.pop();
    }
}

impl<K: Kernel> Searcher<'_, K> {
    /// [`Self::endgame`] on `threads` threads, this one among them.
    pub fn endgame_on(&mut self, threads: usize, node: Node, alpha: i32) -> Result<i32, Stopped> {
        let empties = self.empties(node).count_ones();
        if threads < 2 || empties < THREADED_EMPTIES {
            return self.endgame(node, alpha, empties);
        }
        let (shared, kernel, tables) = (SharedWork::new(), self.kernel(), self.tables());
        let work = |monitor: &mut dyn FnMut(u64) -> bool| {
            let mut counted = 0;
            let mut watch = |progress: Progress| {
                let fresh = progress.nodes - std::mem::replace(&mut counted, progress.nodes);
                monitor(shared.nodes.fetch_add(fresh, Relaxed)) || shared.is_done.load(Relaxed)
            };
            let worker = Worker { shared: &shared, path: Vec::new(), settled: None };
            let mut searcher = Searcher::new(kernel, tables, &mut watch).with_worker(worker);
            let (result, nodes) =
                (searcher.endgame(node, alpha, empties), searcher.progress().nodes);
            shared.is_done.store(true, Relaxed);
            shared.nodes.fetch_add(nodes - counted, Relaxed);
            result
        };
        let result = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let start =
                |_| thread::Builder::new().spawn_scoped(scope, || work(&mut |_| false)).ok();
            let helpers: Vec<_> = (1..threads).map_while(start).collect();
            let own = work(&mut |nodes| self.should_stop(nodes));
            helpers.into_iter().flat_map(|helper| helper.join()).fold(own, Result::or)
        });
        self.count_nodes(shared.nodes.into_inner());
        result
    }

    /// Searches the moves of `node` until one beats `alpha`. Returns the best score and its move.
    #[inline(always)]
    pub fn try_in_turn(
        &mut self,
        node: Node,
        mut sorted: MoveList,
        alpha: i32,
        empties: u32,
    ) -> Result<(i32, Square), Stopped> {
        let shared =
            self.worker().map(|worker| worker.shared).filter(|_| empties >= SHARED_EMPTIES);
        let mut best = (-INFINITY, Square::from_index(0));
        let mut put_off = 0u64;
        while best.0 <= alpha {
            let (square, may_wait) = match sorted.next() {
                Some(square) => (square, best.0 > -INFINITY),
                None if put_off == 0 => break,
                None => (Square::from_index(put_off.trailing_zeros()), false),
            };
            put_off &= !square.bit();
            let child = node.after(self.kernel(), square);
            let reply = match shared {
                None => self.endgame(child, -alpha - 1, empties - 1),
                Some(shared) => {
                    let key = hash(child);
                    let flag = &shared.busy[(key >> (64 - BUSY_BITS)) as usize];
                    if flag.swap(key, Relaxed) == key && may_wait {
                        put_off |= square.bit();
                        continue;
                    }
                    let table = &self.tables().endgame;
                    let entered = self.worker().map_or(Ok(()), |own| own.enter(node, alpha, table));
                    let reply = entered.and_then(|()| self.endgame(child, -alpha - 1, empties - 1));
                    if let Some(worker) = self.worker() {
                        worker.leave();
                    }
                    flag.store(0, Relaxed);
                    reply
                }
            };
            let score = -reply?;
            if score > best.0 {
                best = (score, square);
            }
        }
        Ok(best)
    }

    /// Ends the unwinding if it has reached the node that was finished.
    pub fn score_if_settled_here(&mut self) -> Result<i32, Stopped> {
        let worker = self.worker().ok_or(Stopped)?;
        let here = worker.path.len();
        worker.settled.take_if(|(place, _)| *place == here).map(|(_, score)| score).ok_or(Stopped)
    }
}

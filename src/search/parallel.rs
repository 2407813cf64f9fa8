//! Several threads on one search.
//!
//! Every thread searches the same tree through the shared tables. After a node's first move, a
//! thread puts off any move that another is searching (the ABDADA scheme). It also drops a node
//! once the table shows that another has finished it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;

use super::evaluation::Cache;
use super::evaluation::vectors::Vectors;
use super::node::Node;
use super::searcher::{Monitor, Progress, Searcher, Stopped};
use super::table::hash;

const BUSY_BITS: u32 = 12;

/// What the threads of one search tell each other.
struct SharedWork {
    /// The hashes of the nodes that are being searched. A collision only costs some repeated work.
    busy: Vec<AtomicU64>,
    is_done: AtomicBool,
    nodes: AtomicU64,
}

/// One thread's own state in a shared search.
pub struct Worker<'a> {
    shared: &'a SharedWork,
    /// The shared endgame nodes that are being searched, each with its `alpha`, from the root down.
    path: Vec<(Node, i32)>,
    /// The place in `path` of a node that another thread has finished.
    finished: Option<usize>,
}

/// Marks a node as being searched, until it is dropped.
pub struct Claim<'a> {
    /// The mark, if this thread made it.
    flag: Option<&'a AtomicU64>,
    is_contested: bool,
}

impl Claim<'_> {
    /// Whether another thread was there first.
    #[inline(always)]
    pub fn is_contested(&self) -> bool {
        self.is_contested
    }
}

impl Drop for Claim<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(flag) = self.flag {
            flag.store(0, Relaxed);
        }
    }
}

impl<'a, K: Vectors> Searcher<'a, K> {
    /// Runs `search` on `threads` threads, and returns this thread's result. The others help only
    /// by filling the tables.
    pub fn on_threads<T>(
        &mut self,
        threads: usize,
        search: impl Fn(&mut Searcher<K>) -> T + Sync,
    ) -> T {
        if threads < 2 {
            return search(self);
        }
        let shared = SharedWork {
            busy: (0..1 << BUSY_BITS).map(|_| AtomicU64::new(0)).collect(),
            is_done: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
        };
        let (kernel, tables, is_selective) = (self.kernel(), self.tables(), self.is_selective());
        let start = Progress { nodes: 0, ..self.progress() };
        let work = |evaluations: &Cache, monitor: Monitor| {
            let mut counted = 0;
            let mut watch = |progress: Progress| {
                let fresh = progress.nodes - std::mem::replace(&mut counted, progress.nodes);
                monitor(Progress {
                    nodes: shared.nodes.fetch_add(fresh, Relaxed) + fresh,
                    ..progress
                })
            };
            let worker = Worker { shared: &shared, path: Vec::new(), finished: None };
            let mut searcher =
                Searcher::new(kernel, tables, &mut watch).with_worker(worker, evaluations);
            searcher.set_selective(is_selective);
            *searcher.progress_mut() = start;
            let (result, nodes) = (search(&mut searcher), searcher.progress().nodes);
            shared.nodes.fetch_add(nodes - counted, Relaxed);
            result
        };
        let before = self.progress().nodes;
        let result = thread::scope(|scope| {
            // Each helper has its own cache. Nearly every node writes to it, so sharing would be
            // slow.
            let help = || drop(work(&tables.plan.cache(), &mut |_| shared.is_done.load(Relaxed)));
            for _ in 1..threads {
                // If the system refuses a thread, the others do its share.
                if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                    break;
                }
            }
            let own = work(&tables.evaluations, &mut |progress| {
                self.report(Progress { nodes: before + progress.nodes, ..progress })
            });
            shared.is_done.store(true, Relaxed);
            own
        });
        self.count_nodes(shared.nodes.into_inner());
        result
    }

    /// Tells the other threads that this one is searching `node`. It does nothing if there are no
    /// others, or unless `is_large`.
    #[inline(always)]
    pub fn claim(&mut self, node: Node, is_large: bool) -> Claim<'a> {
        let Some(worker) = self.worker().filter(|_| is_large) else {
            return Claim { flag: None, is_contested: false };
        };
        let key = hash(node);
        let flag = &worker.shared.busy[(key >> (64 - BUSY_BITS)) as usize];
        let is_contested = flag.swap(key, Relaxed) == key;
        Claim { flag: (!is_contested).then_some(flag), is_contested }
    }

    /// Runs [`Self::endgame`] on `child`. But if another thread has finished `parent` or a node
    /// above it, this returns `Stopped`, which unwinds the search to that node.
    pub fn shared_endgame(
        &mut self,
        parent: Node,
        child: Node,
        alpha: i32,
        empties: u32,
    ) -> Result<i32, Stopped> {
        let table = &self.tables().endgame;
        let worker = self.worker().ok_or(Stopped)?;
        worker.path.push((parent, alpha));
        worker.finished = worker.path.iter().position(|&(node, alpha)| {
            table.get(node).is_some_and(|entry| entry.cutoff(alpha, alpha + 1).is_some())
        });
        let reply = match worker.finished {
            Some(_) => Err(Stopped),
            None => self.endgame(child, -alpha, empties - 1),
        };
        self.worker().and_then(|worker| worker.path.pop());
        reply
    }

    /// Whether a `Stopped` has unwound to the node that another thread finished. If so, the search
    /// can go on from here.
    pub fn was_finished_here(&mut self) -> bool {
        self.worker().is_some_and(|worker| {
            let here = worker.path.len();
            worker.finished.take_if(|place| *place == here).is_some()
        })
    }
}

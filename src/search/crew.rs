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
use super::table::{INFINITY, hash};
use crate::rules::Square;
use crate::rules::kernel::Kernel;

/// With fewer empties, starting threads takes longer than the proof.
const THREADED_EMPTIES: u32 = 16;
/// With fewer empties, a node is too small to be worth sharing out.
const SHARED_EMPTIES: u32 = 13;
const BUSY_BITS: u32 = 12;

pub struct Crew {
    /// The hashes of nodes under search. A collision only costs some repeated work.
    busy: Vec<AtomicU64>,
    is_done: AtomicBool,
    nodes: AtomicU64,
}

impl Crew {
    fn new() -> Self {
        let busy = (0..1 << BUSY_BITS).map(|_| AtomicU64::new(0)).collect();
        Self { busy, is_done: AtomicBool::new(false), nodes: AtomicU64::new(0) }
    }
}

impl<K: Kernel> Searcher<'_, K> {
    /// [`Self::endgame`] on `threads` threads, this one among them.
    pub fn endgame_on(&mut self, threads: usize, node: Node, alpha: i32) -> Result<i32, Stopped> {
        let empties = self.empties(node).count_ones();
        if threads < 2 || empties < THREADED_EMPTIES {
            return self.endgame(node, alpha, empties);
        }
        let (crew, kernel, tables) = (Crew::new(), self.kernel, self.tables);
        let work = |monitor: &mut dyn FnMut(u64) -> bool| {
            let mut counted = 0;
            let mut watch = |progress: Progress| {
                let fresh = progress.nodes - std::mem::replace(&mut counted, progress.nodes);
                monitor(crew.nodes.fetch_add(fresh, Relaxed)) || crew.is_done.load(Relaxed)
            };
            let mut searcher = Searcher::new(kernel, tables, &mut watch);
            searcher.crew = Some(&crew);
            let (result, nodes) = (searcher.endgame(node, alpha, empties), searcher.nodes);
            crew.is_done.store(true, Relaxed);
            crew.nodes.fetch_add(nodes - counted, Relaxed);
            result
        };
        let (before, progress) = (self.nodes, self.progress);
        let result = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let start =
                |_| thread::Builder::new().spawn_scoped(scope, || work(&mut |_| false)).ok();
            let helpers: Vec<_> = (1..threads).map_while(start).collect();
            let own =
                work(&mut |nodes| (self.monitor)(Progress { nodes: before + nodes, ..progress }));
            helpers.into_iter().flat_map(|helper| helper.join()).fold(own, Result::or)
        });
        self.nodes += crew.nodes.into_inner();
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
        let crew = self.crew.filter(|_| empties >= SHARED_EMPTIES);
        let mut best = (-INFINITY, Square::from_index(0));
        let mut put_off = 0u64;
        while best.0 <= alpha {
            let (square, may_wait) = match sorted.next() {
                Some(square) => (square, best.0 > -INFINITY),
                None if put_off == 0 => break,
                None => (Square::from_index(put_off.trailing_zeros()), false),
            };
            put_off &= !square.bit();
            let child = node.after(self.kernel, square);
            let reply = match crew {
                None => self.endgame(child, -alpha - 1, empties - 1),
                Some(crew) => {
                    let key = hash(child);
                    let flag = &crew.busy[(key >> (64 - BUSY_BITS)) as usize];
                    if flag.swap(key, Relaxed) == key && may_wait {
                        put_off |= square.bit();
                        continue;
                    }
                    self.path.push((node, alpha));
                    let reply = self
                        .check_path()
                        .and_then(|()| self.endgame(child, -alpha - 1, empties - 1));
                    self.path.pop();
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

    /// Starts unwinding if another thread has finished a node that this one is inside.
    fn check_path(&mut self) -> Result<(), Stopped> {
        self.settled = self.path.iter().enumerate().find_map(|(place, &(node, alpha))| {
            Some((place, self.tables.endgame.get(node)?.cutoff(alpha, alpha + 1)?))
        });
        if self.settled.is_some() { Err(Stopped) } else { Ok(()) }
    }

    /// Ends the unwinding if it has reached the node that was finished.
    pub fn score_if_settled_here(&mut self) -> Result<i32, Stopped> {
        let here = self.path.len();
        self.settled.take_if(|(place, _)| *place == here).map(|(_, score)| score).ok_or(Stopped)
    }
}

//! The state of one thread's search, and how it is stopped.

use super::evaluation::{TRAINED, Weights};
use super::geometry::Geometry;
use super::node::Node;
use super::parallel::Worker;
use super::table::Table;
use crate::rules::kernel::Kernel;
use crate::rules::{Position, Size};

/// About a third of a millisecond.
const NODES_BETWEEN_POLLS: u64 = 1 << 13;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Positions visited, on all threads.
    pub nodes: u64,
    /// The deepest midgame search that has finished.
    pub depth: u32,
    /// What is proved so far of the score that is being solved: its least and greatest values.
    pub bounds: Option<(i32, i32)>,
}

/// Called often, on the calling thread. Returning true stops the search.
pub type Monitor<'a> = &'a mut dyn FnMut(Progress) -> bool;

/// The search was stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// What all the threads of a search share.
pub struct Tables {
    pub midgame: Table,
    pub endgame: Table,
    pub size: Size,
    /// The size of each thread's own table.
    near_bits: u32,
}

impl Tables {
    /// Tables for a midgame search of `depth` and, if `solving`, for solving `position`.
    /// They take at most 32 MiB and 128 MiB.
    pub fn new(position: Position, depth: u32, solving: bool) -> Self {
        let empties = if solving { position.empties().len() as u32 } else { 0 };
        let midgame_bits = (depth.min(64) + 3).max(empties.saturating_sub(8)).min(19);
        Self {
            midgame: Table::new(midgame_bits),
            endgame: Table::new((empties * 5 / 4).saturating_sub(11).clamp(1, 21)),
            size: position.size(),
            near_bits: empties.saturating_sub(5).clamp(1, 12),
        }
    }
}

/// One thread's search. The algorithms are its methods, each in the module of its name.
pub struct Searcher<'a, K> {
    kernel: K,
    geometry: Geometry,
    weights: &'a Weights,
    tables: &'a Tables,
    near: Table,
    worker: Option<Worker<'a>>,
    monitor: Monitor<'a>,
    progress: Progress,
    next_poll: u64,
}

impl<'a, K: Kernel> Searcher<'a, K> {
    pub fn new(kernel: K, tables: &'a Tables, monitor: Monitor<'a>) -> Self {
        Self {
            kernel,
            geometry: Geometry::new(tables.size),
            weights: TRAINED,
            tables,
            near: Table::new(tables.near_bits),
            worker: None,
            monitor,
            progress: Progress::default(),
            next_poll: NODES_BETWEEN_POLLS,
        }
    }

    /// Evaluates with `weights` instead of the built-in ones.
    pub fn with_weights(self, weights: &'a Weights) -> Self {
        Self { weights, ..self }
    }

    /// Makes this one of several threads on the same proof.
    pub fn with_worker(self, worker: Worker<'a>) -> Self {
        Self { worker: Some(worker), ..self }
    }

    #[inline(always)]
    pub fn kernel(&self) -> K {
        self.kernel
    }

    #[inline(always)]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    #[inline(always)]
    pub fn weights(&self) -> &'a Weights {
        self.weights
    }

    #[inline(always)]
    pub fn tables(&self) -> &'a Tables {
        self.tables
    }

    /// The table for positions near the end: small enough to stay in this core's cache.
    #[inline(always)]
    pub fn near(&self) -> &Table {
        &self.near
    }

    /// This thread's part in a proof, if there are several threads.
    #[inline(always)]
    pub fn worker(&mut self) -> Option<&mut Worker<'a>> {
        self.worker.as_mut()
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    pub fn progress_mut(&mut self) -> &mut Progress {
        &mut self.progress
    }

    #[inline(always)]
    pub fn count_nodes(&mut self, nodes: u64) {
        self.progress.nodes += nodes;
    }

    #[inline(always)]
    pub fn moves(&self, node: Node) -> u64 {
        self.kernel.moves(node.mover, node.opponent) & self.geometry.squares
    }

    #[inline(always)]
    pub fn empties(&self, node: Node) -> u64 {
        self.geometry.empties(node)
    }

    /// Asks the monitor whether to go on, if it has not been asked lately.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        if self.progress.nodes < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.progress.nodes + NODES_BETWEEN_POLLS;
        if self.should_stop(0) { Err(Stopped) } else { Ok(()) }
    }

    /// Asks the monitor now, counting `other_nodes` that are not yet in the progress.
    pub fn should_stop(&mut self, other_nodes: u64) -> bool {
        (self.monitor)(Progress { nodes: self.progress.nodes + other_nodes, ..self.progress })
    }
}

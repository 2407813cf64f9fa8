//! The state of one thread's search, and how it is stopped.

use super::evaluation::network::Network;
use super::evaluation::{Cache, Evaluator};
use super::geometry::Geometry;
use super::near_end::NearTable;
use super::node::Node;
use super::parallel::Worker;
use super::tables::Tables;
use crate::rules::kernel::Kernel;

/// How often the monitor is asked whether to stop. This is about a tenth of a millisecond.
const NODES_BETWEEN_POLLS: u64 = 1 << 11;

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// Positions visited, on all threads.
    pub nodes: u64,
    /// The deepest midgame search that has finished.
    pub depth: u32,
    /// While solving, the lowest and highest values that the score can still have.
    pub bounds: Option<(i32, i32)>,
}

/// A function that a search calls often, on the calling thread. It returns true to stop the search.
pub type Monitor<'a> = &'a mut dyn FnMut(Progress) -> bool;

/// The search was stopped before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// One thread's search. Each algorithm adds its methods to this type, in its own module.
pub struct Searcher<'a, K> {
    kernel: K,
    geometry: Geometry,
    evaluator: Evaluator<'a, K>,
    tables: &'a Tables,
    near_table: NearTable,
    last_best_leaves: [u64; 64],
    is_selective: bool,
    worker: Option<Worker<'a>>,
    monitor: Monitor<'a>,
    progress: Progress,
    next_poll: u64,
}

impl<'a, K: Kernel> Searcher<'a, K> {
    pub fn new(kernel: K, tables: &'a Tables, monitor: Monitor<'a>) -> Self {
        let geometry = Geometry::new(tables.plan.size);
        Self {
            kernel,
            geometry,
            evaluator: Evaluator::new(kernel, geometry, &tables.evaluations),
            tables,
            near_table: NearTable::new(tables.plan.near_bits),
            last_best_leaves: [0; 64],
            is_selective: false,
            worker: None,
            monitor,
            progress: Progress::default(),
            next_poll: NODES_BETWEEN_POLLS,
        }
    }

    /// Makes this one of several threads on the same search, with its own `evaluations`.
    pub fn with_worker(self, worker: Worker<'a>, evaluations: &'a Cache) -> Self {
        let evaluator = Evaluator::new(self.kernel, self.geometry, evaluations);
        Self { worker: Some(worker), evaluator, ..self }
    }

    /// Uses `network` instead of the trained one.
    pub fn with_network(self, network: &'a Network) -> Self {
        Self { evaluator: self.evaluator.with_network(network), ..self }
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
    pub fn evaluator(&self) -> &Evaluator<'a, K> {
        &self.evaluator
    }

    #[inline(always)]
    pub fn tables(&self) -> &'a Tables {
        self.tables
    }

    #[inline(always)]
    pub fn near_table(&mut self) -> &mut NearTable {
        &mut self.near_table
    }

    /// The move, as a bit, that most recently beat beta at depth 1, in a position with as many
    /// discs as `node`.
    #[inline(always)]
    pub fn last_best_leaf(&mut self, node: Node) -> &mut u64 {
        &mut self.last_best_leaves[node.discs().count_ones() as usize % 64]
    }

    /// Whether the midgame search may leave out moves that are unlikely to matter.
    #[inline(always)]
    pub fn is_selective(&self) -> bool {
        self.is_selective
    }

    pub fn set_selective(&mut self, is_selective: bool) {
        self.is_selective = is_selective;
    }

    /// This thread's part in a search, if there are several threads.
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
        if self.report(self.progress) { Err(Stopped) } else { Ok(()) }
    }

    /// Gives the monitor `progress` now. Returns whether to stop.
    pub fn report(&mut self, progress: Progress) -> bool {
        (self.monitor)(progress)
    }
}

//! The state of one thread's search, and how it is stopped.

use super::crew::Crew;
use super::evaluation::{TRAINED, Weights};
use super::node::Node;
use super::table::Table;
use crate::rules::kernel::Kernel;
use crate::rules::{Position, Size, Symmetry};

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

pub struct Searcher<'a, K> {
    pub kernel: K,
    pub board: u64,
    pub corners: u64,
    pub quadrants: [u64; 4],
    pub area: i32,
    pub weights: &'a Weights,
    pub tables: &'a Tables,
    /// For positions near the end: small enough to stay in this core's cache.
    pub near: Table,
    pub nodes: u64,
    pub progress: Progress,
    /// The threads at work on the same proof, if there are several.
    pub crew: Option<&'a Crew>,
    /// The shared nodes that are being searched, each with its `alpha`, from the root down.
    pub path: Vec<(Node, i32)>,
    /// The place in `path` and the score of a node that another thread has finished.
    pub settled: Option<(usize, i32)>,
    pub monitor: Monitor<'a>,
    next_poll: u64,
}

impl<'a, K: Kernel> Searcher<'a, K> {
    pub fn new(kernel: K, tables: &'a Tables, monitor: Monitor<'a>) -> Self {
        let size = tables.size;
        let mirrored = |bits| [0, 1, 2, 3].map(|image| Symmetry::ALL[image].bits(bits, size));
        let top_left = size.squares().filter(|at| at.row().max(at.col()) <= size.side() / 2);
        Self {
            kernel,
            board: size.mask(),
            corners: mirrored(1).into_iter().sum(),
            quadrants: mirrored(top_left.map(|square| square.bit()).sum()),
            area: size.area().into(),
            weights: TRAINED,
            tables,
            near: Table::new(tables.near_bits),
            nodes: 0,
            progress: Progress::default(),
            crew: None,
            path: Vec::new(),
            settled: None,
            monitor,
            next_poll: NODES_BETWEEN_POLLS,
        }
    }

    #[inline(always)]
    pub fn moves(&self, node: Node) -> u64 {
        self.kernel.moves(node.mover, node.opponent) & self.board
    }

    #[inline(always)]
    pub fn empties(&self, node: Node) -> u64 {
        self.board & !node.discs()
    }

    /// Asks the monitor whether to go on, if it has not been asked lately.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Stopped> {
        if self.nodes < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.nodes + NODES_BETWEEN_POLLS;
        let stop = (self.monitor)(Progress { nodes: self.nodes, ..self.progress });
        if stop { Err(Stopped) } else { Ok(()) }
    }
}

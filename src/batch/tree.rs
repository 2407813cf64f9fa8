//! One game's search tree. Each round chooses a leaf by PUCT, adds its children, and passes its
//! value back up to the root.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::action;
use crate::rules::kernel::Kernel;
use crate::rules::{Move, SmallPosition, Squares};

/// How many nodes fit in a line of the processor's cache.
const NODES_IN_CACHE_LINE: usize = 64 / size_of::<Node>();

/// A position in the tree, and the move that leads to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Node {
    pub ply: Move,
    pub prior: f64,
    pub visits: u32,
    /// The sum of the values that passed through, for the side that played `ply`.
    pub total: f64,
    /// The index of its first child, which the others follow. It has none until it is expanded.
    pub first_child: u32,
    pub children: u8,
}

impl Node {
    pub fn child_range(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }

    /// The mean value for the side that played `ply`; 0 before any visit.
    #[inline(always)]
    pub fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }
}

/// A tree, and the leaf of it that awaits a value.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tree {
    /// The root is first.
    nodes: Vec<Node>,
    /// The nodes from the root to the leaf.
    path: Vec<u32>,
    pub leaf: SmallPosition,
    /// The legal squares of `leaf`.
    pub legal: Squares,
}

impl Tree {
    /// A root alone, which is also the leaf.
    pub fn new(root: SmallPosition) -> Self {
        Self { nodes: vec![Node::default()], path: vec![0], leaf: root, legal: root.legal_moves() }
    }

    /// Replaces the tree's nodes. Call [`select`] afterwards.
    pub fn with_nodes(self, nodes: Vec<Node>) -> Self {
        Self { nodes, ..self }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    pub fn root_children(&self) -> &[Node] {
        &self.nodes[self.root().child_range()]
    }

    pub fn root_children_mut(&mut self) -> &mut [Node] {
        let children = self.root().child_range();
        &mut self.nodes[children]
    }

    /// Asks for the memory that [`Self::update`] will touch.
    #[inline(always)]
    pub fn prefetch_path(&self, kernel: impl Kernel) {
        for &place in &self.path {
            kernel.prefetch(&self.nodes[place as usize]);
        }
        kernel.prefetch(&self.nodes[self.nodes.len() - 1]);
    }

    /// Goes one node down towards the next leaf, and updates `leaf`. Returns false if it is already
    /// there.
    #[inline(always)]
    fn descend(&mut self, kernel: impl Kernel, exploration: f64) -> bool {
        let node = &self.nodes[self.path[self.path.len() - 1] as usize];
        if node.children == 0 {
            return false;
        }
        let reach = exploration * f64::from(node.visits).sqrt();
        let (mut best, mut best_score) = (node.first_child, f64::NEG_INFINITY);
        for (place, child) in (node.first_child..).zip(&self.nodes[node.child_range()]) {
            let score = child.mean() + reach * child.prior / (1.0 + f64::from(child.visits));
            best = select_unpredictable(score > best_score, place, best);
            best_score = select_unpredictable(score > best_score, score, best_score);
        }
        self.path.push(best);
        let child = &self.nodes[best as usize];
        self.prefetch_children(kernel, child);
        let placed = child.ply.and_then(|square| self.leaf.placed_with(kernel, square));
        self.leaf = placed.unwrap_or(self.leaf.passed());
        true
    }

    #[inline(always)]
    fn prefetch_children(&self, kernel: impl Kernel, node: &Node) {
        for child in self.nodes[node.child_range()].iter().step_by(NODES_IN_CACHE_LINE) {
            kernel.prefetch(child);
        }
    }

    /// Takes the network's `priors` and `value` for the leaf. A finished game uses its real result
    /// instead. The tree does not grow beyond `most_nodes`.
    #[inline(always)]
    pub fn update(&mut self, priors: &[f32], value: f32, most_nodes: usize) {
        let mut value = f64::from(value);
        if self.legal.is_empty() && self.leaf.is_over() {
            value = f64::from(self.leaf.final_lead().signum());
        } else {
            self.expand(priors, most_nodes);
        }
        // A pass is a ply, so the sides always alternate.
        for &place in self.path.iter().rev() {
            value = -value;
            let node = &mut self.nodes[place as usize];
            node.visits = node.visits.saturating_add(1);
            node.total += value;
        }
    }

    #[inline(always)]
    fn expand(&mut self, priors: &[f32], most_nodes: usize) {
        let (first, children) = (self.nodes.len(), self.legal.len().max(1));
        if first + children > most_nodes {
            return;
        }
        if first + children > self.nodes.capacity() {
            // It doubles as any vector does, but never past the limit.
            self.nodes.reserve_exact(first.max(children).min(most_nodes - first));
        }
        if self.legal.is_empty() {
            self.nodes.push(Node { prior: 1.0, ..Node::default() });
        }
        let size = self.leaf.size();
        let weight = |square| f64::from(priors[usize::from(action(Some(square), size))]);
        let sum: f64 = self.legal.map(weight).sum();
        for square in self.legal {
            let prior = if sum > 0.0 { weight(square) / sum } else { 1.0 / children as f64 };
            self.nodes.push(Node { ply: Some(square), prior, ..Node::default() });
        }
        let leaf = &mut self.nodes[self.path[self.path.len() - 1] as usize];
        (leaf.first_child, leaf.children) = (first as u32, children as u8);
    }

    /// Makes the child at `ply` the root, and drops the rest. Call [`select`] afterwards.
    ///
    /// The nodes are copied to `scratch` and back, so the tree keeps its memory. New memory is slow
    /// at first.
    pub fn move_root(&mut self, ply: Move, scratch: &mut Vec<Node>) {
        let root = self.root_children().iter().find(|child| child.ply == ply);
        scratch.clear();
        scratch.push(root.copied().unwrap_or_default());
        let mut next = 0;
        while next < scratch.len() {
            let children = scratch[next].child_range();
            scratch[next].first_child = scratch.len() as u32;
            scratch.extend_from_slice(&self.nodes[children]);
            next += 1;
        }
        self.nodes.clear();
        self.nodes.extend_from_slice(scratch);
    }

    /// Drops everything but a new root. Call [`select`] afterwards.
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::default());
    }
}

/// Walks each of a few `trees` down from its root to its next leaf.
///
/// The trees take turns, so that one tree's nodes arrive from memory while the others choose.
#[inline(always)]
pub(super) fn select(
    kernel: impl Kernel,
    trees: &mut [Tree],
    roots: &[SmallPosition],
    exploration: f64,
) {
    for (tree, root) in trees.iter_mut().zip(roots) {
        tree.path.truncate(1);
        tree.leaf = *root;
        tree.prefetch_children(kernel, tree.root());
    }
    let mut is_descending = true;
    while is_descending {
        is_descending = false;
        for tree in &mut *trees {
            is_descending |= tree.descend(kernel, exploration);
        }
    }
    for tree in trees {
        tree.legal = tree.leaf.legal_moves_with(kernel);
    }
}

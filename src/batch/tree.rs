//! One game's search tree: PUCT's choice of a leaf, its expansion, and the way back up.

use std::ops::Range;

use super::action;
use crate::rules::kernel::Kernel;
use crate::rules::{Move, Position, Squares};

/// A position in the tree, and the move that leads to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Node {
    pub ply: Move,
    pub prior: f64,
    pub visits: u32,
    /// The sum of the values that passed through, for the side that played `ply`.
    pub total: f64,
    /// Its children stand side by side from here. It has none until it is expanded.
    first_child: u32,
    children: u8,
}

impl Node {
    fn child_range(&self) -> Range<usize> {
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
    pub leaf: Position,
    /// The legal squares of `leaf`.
    pub legal: Squares,
}

impl Tree {
    /// A root alone, which is also the leaf.
    pub fn new(root: Position) -> Self {
        Self { nodes: vec![Node::default()], path: vec![0], leaf: root, legal: root.legal_moves() }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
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

    /// Walks down from `root` to the next leaf.
    #[inline(always)]
    pub fn select(&mut self, kernel: impl Kernel, root: Position, exploration: f64) {
        self.path.truncate(1);
        let (mut node, mut position) = (&self.nodes[0], root);
        while node.children > 0 {
            let reach = exploration * f64::from(node.visits).sqrt();
            let (mut best, mut best_score) = (0, f64::NEG_INFINITY);
            for (place, child) in (node.first_child..).zip(&self.nodes[node.child_range()]) {
                let score = child.mean() + reach * child.prior / (1.0 + f64::from(child.visits));
                if score > best_score {
                    (best, best_score) = (place, score);
                }
            }
            self.path.push(best);
            node = &self.nodes[best as usize];
            let placed = node.ply.and_then(|square| position.placed_with(kernel, square));
            position = placed.unwrap_or(position.passed());
        }
        (self.leaf, self.legal) = (position, position.legal_moves_with(kernel));
    }

    /// Takes the answer for the leaf. A finished game has its own value, and a tree that would
    /// pass `most_nodes` does not grow.
    #[inline(always)]
    pub fn update(&mut self, priors: &[f32], value: f32, most_nodes: usize) {
        let mut value = f64::from(value);
        if self.legal.is_empty() && self.leaf.is_over() {
            let (mover, opponent) = self.leaf.sides();
            value = f64::from(mover.count_ones().cmp(&opponent.count_ones()) as i8);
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

    /// Makes the child at `ply` the root, and frees the rest. A [`Self::select`] must follow.
    pub fn keep(&mut self, ply: Move) {
        let root = self.root_children().iter().find(|child| child.ply == ply);
        let mut kept = Vec::with_capacity(self.nodes.len());
        kept.push(root.copied().unwrap_or_default());
        let mut next = 0;
        while next < kept.len() {
            let children = kept[next].child_range();
            kept[next].first_child = kept.len() as u32;
            kept.extend_from_slice(&self.nodes[children]);
            next += 1;
        }
        self.nodes = kept;
    }
}

//! A search's trees as bytes. Stored pickles hold them, so the layout must never change.
//!
//! Numbers are little-endian. Each tree is its count of nodes, a `u32`, and then its nodes:
//! the prior and the total (`f64`), the visits and the first child (`u32`), the number of children
//! and the action (`u8`).

use super::tree::Node;
use super::{action, move_of};
use crate::rules::Size;

pub(super) fn write_nodes(nodes: &[Node], size: Size, bytes: &mut Vec<u8>) {
    bytes.extend((nodes.len() as u32).to_le_bytes());
    for node in nodes {
        bytes.extend(node.prior.to_le_bytes());
        bytes.extend(node.total.to_le_bytes());
        bytes.extend(node.visits.to_le_bytes());
        bytes.extend(node.first_child.to_le_bytes());
        bytes.extend([node.children, action(node.ply, size)]);
    }
}

/// Takes one tree's nodes from the start of `bytes`. Returns `None` if they do not form a tree.
pub(super) fn read_nodes(bytes: &mut &[u8], size: Size) -> Option<Vec<Node>> {
    let count = u32::from_le_bytes(take(bytes)?) as usize;
    let read_node = |place| {
        let (prior, total) = (f64::from_le_bytes(take(bytes)?), f64::from_le_bytes(take(bytes)?));
        let visits = u32::from_le_bytes(take(bytes)?);
        let first_child = u32::from_le_bytes(take(bytes)?);
        let [children, action] = take(bytes)?;
        let ply = move_of(action.into(), size)?;
        let node = Node { ply, prior, visits, total, first_child, children };
        // Children must come after their parent, which rules out cycles.
        let range = node.child_range();
        (range.end <= count && (range.is_empty() || range.start > place)).then_some(node)
    };
    (0..count).map(read_node).collect::<Option<Vec<_>>>().filter(|nodes| !nodes.is_empty())
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

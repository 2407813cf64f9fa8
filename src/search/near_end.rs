//! The exact search of nodes with few empties. These take so little time that they do not use the
//! evaluation, the monitor or the shared table.
//!
//! It answers the same question as [`super::endgame`]: is the score above an odd `alpha`?

use std::hint::select_unpredictable;

use super::node::Node;
use super::searcher::Searcher;
use super::table::INFINITY;
use crate::rules::kernel::Kernel;
use crate::rules::{Square, Squares, surroundings};

/// A node with more empty squares is for [`super::endgame`].
pub const NEAR_EMPTIES: u32 = 11;
/// With up to this many empties, [`super::last_squares`] takes over, and moves are not sorted.
const UNSORTED_EMPTIES: u32 = 5;

/// Bounds on the scores of recent positions near the end: small enough to stay in a core's cache.
pub struct NearTable {
    slots: Vec<Slot>,
    shift: u32,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    node: Node,
    lower: i8,
    upper: i8,
}

/// A weaker hash than the shared table's. Here speed matters more than avoiding collisions.
#[inline(always)]
fn quick_hash(node: Node) -> u64 {
    node.mover.wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ node.opponent.wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

impl NearTable {
    pub fn new(bits: u32) -> Self {
        Self { slots: vec![Slot::default(); 1 << bits], shift: 64 - bits }
    }

    #[inline(always)]
    fn slot(&mut self, node: Node) -> &mut Slot {
        &mut self.slots[(quick_hash(node) >> self.shift) as usize]
    }

    /// An unused slot matches only the empty board, whose score is indeed 0.
    #[inline(always)]
    fn cutoff(&mut self, node: Node, alpha: i32) -> Option<i32> {
        let slot = self.slot(node);
        let (lower, upper) = (i32::from(slot.lower), i32::from(slot.upper));
        if slot.node != node {
            None
        } else if lower > alpha {
            Some(lower)
        } else {
            (upper < alpha).then_some(upper)
        }
    }

    #[inline(always)]
    fn put(&mut self, node: Node, alpha: i32, score: i32) {
        let (lower, upper) =
            if score > alpha { (score as i8, i8::MAX) } else { (i8::MIN, score as i8) };
        *self.slot(node) = Slot { node, lower, upper };
    }
}

impl<K: Kernel> Searcher<'_, K> {
    #[inline(always)]
    pub fn near_end(&mut self, node: Node, alpha: i32, empties: u32) -> i32 {
        self.near_end_with(
            node,
            self.moves(node),
            self.geometry().odd_quadrants(node),
            alpha,
            empties,
        )
    }

    /// Like [`Self::near_end`], given the node's legal `moves` and its `odd` quadrants, which the
    /// parent has already worked out.
    #[inline(always)]
    fn near_end_with(&mut self, node: Node, moves: u64, odd: u64, alpha: i32, empties: u32) -> i32 {
        if empties <= UNSORTED_EMPTIES {
            return self.last_squares(node, moves, odd, alpha, empties);
        }
        self.kernel().run(
            #[inline(always)]
            move || {
                self.count_nodes(1);
                if moves == 0 {
                    return match self.moves(node.passed()) {
                        0 => node.final_score(self.geometry().area),
                        moves => -self.near_end_with(node.passed(), moves, odd, -alpha, empties),
                    };
                }
                if let Some(score) = self.near_table().cutoff(node, alpha) {
                    return score;
                }
                if let Some(score) = self.stability_cutoff(node, alpha, empties) {
                    return score;
                }
                let best = self.fewest_replies_first(node, moves, odd, alpha, empties);
                self.near_table().put(node, alpha, best);
                best
            },
        )
    }

    /// Searches `moves` until one beats `alpha`, first those that leave the opponent least to do.
    #[inline(always)]
    fn fewest_replies_first(
        &mut self,
        node: Node,
        moves: u64,
        odd: u64,
        alpha: i32,
        empties: u32,
    ) -> i32 {
        let corners = self.geometry().corners;
        let mut children = [(Node::default(), 0); NEAR_EMPTIES as usize];
        // Each key is a cost, with the move's square and its place in `children` in the low bits.
        let mut keys = [i32::MAX; NEAR_EMPTIES as usize];
        let mut cheapest = i32::MAX;
        for (place, square) in Squares(moves).enumerate() {
            let child = node.after(self.kernel(), square);
            let replies = self.moves(child);
            let exposed = surroundings(child.opponent) & self.empties(child);
            let is_in = |squares: u64| (squares >> square.index() & 1) as i32;
            let cost = 8 * self.weighted_mobility(replies) + 2 * exposed.count_ones() as i32
                - 4 * (is_in(odd) + is_in(corners));
            children[place] = (child, replies);
            keys[place] = cost << 10 | (square.index() << 4 | place) as i32;
            cheapest = cheapest.min(keys[place]);
        }
        let mut best = -INFINITY;
        while cheapest < i32::MAX {
            let (square, place) =
                (Square::from_index(cheapest as u32 >> 4), cheapest as usize % 16);
            let (child, replies) = children[place];
            let odd = odd ^ self.geometry().quadrant(square);
            best = best.max(-self.near_end_with(child, replies, odd, -alpha, empties - 1));
            if best > alpha {
                break;
            }
            keys[place] = i32::MAX;
            let lesser = |one, other| select_unpredictable(one < other, one, other);
            cheapest = keys.into_iter().fold(i32::MAX, lesser);
        }
        best
    }

    /// How many `moves` there are, with a corner counted twice.
    #[inline(always)]
    pub fn weighted_mobility(&self, moves: u64) -> i32 {
        (moves.count_ones() + (moves & self.geometry().corners).count_ones()) as i32
    }
}

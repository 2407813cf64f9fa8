//! Moves in the order to try them.

use crate::rules::Square;

/// Yields the cheapest move first. It sorts as it goes, since the first often ends the search.
pub struct MoveList {
    /// Each is a cost, with a square in its low six bits.
    keys: [i32; 64],
    length: usize,
}

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: [0; 64], length: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, square: Square, cost: i32) {
        self.keys[self.length % 64] = cost << 6 | square.index() as i32;
        self.length += 1;
    }
}

impl Iterator for MoveList {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        self.length = self.length.checked_sub(1)?;
        let mut cheapest = self.keys[self.length % 64];
        for key in &mut self.keys[..self.length % 64] {
            (cheapest, *key) = (cheapest.min(*key), cheapest.max(*key));
        }
        Some(Square::from_index(cheapest as u32))
    }
}

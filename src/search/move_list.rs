//! Moves in the order to try them.

use crate::rules::Square;

/// The cost of a move that has been put off: more than any other.
const PUT_OFF: i32 = 1 << 20;

/// Gives the cheapest move first. It sorts as it goes, since the first often ends the search.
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

    /// Puts a move back, to come after all the others.
    #[inline(always)]
    pub fn put_off(&mut self, square: Square) {
        self.push(square, PUT_OFF);
    }

    /// The cheapest move, and whether this is its first turn.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Square, bool)> {
        self.length = self.length.checked_sub(1)?;
        let mut cheapest = self.keys[self.length % 64];
        for key in &mut self.keys[..self.length % 64] {
            (cheapest, *key) = (cheapest.min(*key), cheapest.max(*key));
        }
        Some((Square::from_index(cheapest as u32), cheapest >> 6 < PUT_OFF))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_cheapest_first_and_those_put_off_last() {
        let [a, b, c] = [1, 2, 3].map(Square::from_index);
        let mut list = MoveList::new();
        list.put_off(a);
        list.push(b, 30_000);
        list.push(c, -5);
        let order: Vec<_> = std::iter::from_fn(|| list.pop()).collect();
        assert_eq!(order, [(c, true), (b, true), (a, false)]);
    }
}

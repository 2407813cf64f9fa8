//! Perft: counting the leaves of the game tree, which tests move generation against known totals.

use super::kernel::Kernel;
use super::{Position, Squares};
use crate::with_kernel;

/// A tree this shallow takes a few milliseconds at most, so we do not ask whether to stop.
const UNINTERRUPTED_DEPTH: u32 = 5;

impl Position {
    /// The leaves `depth` plies down. A pass is a ply, and a finished game is one leaf.
    ///
    /// ```
    /// assert_eq!(othello::Position::default().perft(4), 244);
    /// ```
    pub fn perft(self, depth: u32) -> u64 {
        let Some(small) = self.small() else {
            let below = || self.children().map(|(_, child)| child.perft(depth - 1)).sum::<u64>();
            return if depth == 0 { 1 } else { below().max(1) };
        };
        let (mover, opponent) = small.sides();
        let board = self.size().mask();
        match depth {
            0 => 1,
            1 => self.legal_moves().len().max(1) as u64,
            _ => with_kernel!(|kernel| leaves(kernel, mover, opponent, board, depth)),
        }
    }

    /// As [`Self::perft`], but gives up with `None` once `should_stop` says so.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().perft_until(20, &mut || true), None);
    /// ```
    pub fn perft_until(self, depth: u32, should_stop: &mut dyn FnMut() -> bool) -> Option<u64> {
        let is_quick = depth <= if self.size().is_small() { UNINTERRUPTED_DEPTH } else { 3 };
        if is_quick || self.is_over() {
            return Some(self.perft(depth));
        }
        if should_stop() {
            return None;
        }
        self.children().map(|(_, child)| child.perft_until(depth - 1, should_stop)).sum()
    }
}

/// The fast perft for small boards. `depth` is at least 2, and the last moves are only counted.
#[inline(always)]
fn leaves<K: Kernel>(kernel: K, mover: u64, opponent: u64, board: u64, depth: u32) -> u64 {
    kernel.run(
        #[inline(always)]
        move || {
            let moves = kernel.moves(mover, opponent) & board;
            if moves == 0 {
                let replies = kernel.moves(opponent, mover) & board;
                if replies == 0 || depth == 2 {
                    return replies.count_ones().max(1).into();
                }
                return leaves(kernel, opponent, mover, board, depth - 1);
            }
            let mut total = 0;
            for square in Squares(moves) {
                let flips = kernel.flips(mover, opponent, square);
                let (next, waiting) = (opponent ^ flips, mover | flips | square.bit());
                total += if depth == 2 {
                    (kernel.moves(next, waiting) & board).count_ones().max(1).into()
                } else {
                    leaves(kernel, next, waiting, board, depth - 1)
                };
            }
            total
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::table;
    use crate::rules::Size;

    #[test]
    fn perft() {
        for case in table("perft.tsv") {
            let start = Position::start(Size::new(case["size"].parse().unwrap()).unwrap());
            let depth = case["depth"].parse().unwrap();
            assert_eq!(start.perft(depth).to_string(), case["leaves"]);
        }
    }
}

//! Counts the discs that the last move of a game flips.
//!
//! With only one empty square, every other square that is not the mover's is the opponent's. So the
//! mover's discs on a line decide its flips, and four small lookups give the count.

use crate::rules::{COLUMN_A, Square};

/// How many discs flip in a line of eight, by the place of the move and then by the mover's discs.
static FLIP_COUNTS: [[u8; 256]; 8] = {
    let mut flipped = [[0; 256]; 8];
    let mut entry = 0;
    while entry < 8 * 256 {
        let (place, own) = (entry / 256, (entry % 256) as u8);
        let (above, below) = (own >> place >> 1, own << (7 - place) << 1);
        // If the mover has no disc on one side, the count of zeros is 8, and `% 8` makes it 0.
        flipped[place][own as usize] =
            (above.trailing_zeros() % 8 + below.leading_zeros() % 8) as u8;
        entry += 1;
    }
    flipped
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut pair = 0;
    while pair < 64 * 64 {
        let (square, other) = (pair / 64, pair % 64);
        if square / 8 + other % 8 == other / 8 + square % 8 {
            diagonals[square][0] |= 1 << other;
        }
        if square / 8 + square % 8 == other / 8 + other % 8 {
            diagonals[square][1] |= 1 << other;
        }
        pair += 1;
    }
    diagonals
};

/// How many discs `mover` flips by playing on `square`, the only empty one.
#[inline(always)]
pub fn last_flips(mover: u64, square: Square) -> i32 {
    let (row, column) = (square.index() / 8 % 8, square.index() % 8);
    // Each multiplication gathers one line's eight squares into the top byte.
    let gathered = |line: u64, by: u64| (line.wrapping_mul(by) >> 56) as usize;
    let [falling, rising] = DIAGONALS[square.index() % 64];
    let flipped = FLIP_COUNTS[column][usize::from((mover >> (8 * row)) as u8)]
        + FLIP_COUNTS[row][gathered(mover >> column & COLUMN_A, 0x0102_0408_1020_4080)]
        + FLIP_COUNTS[column][gathered(mover & falling, COLUMN_A)]
        + FLIP_COUNTS[column][gathered(mover & rising, COLUMN_A)];
    i32::from(flipped)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{seeded, small_positions};
    use crate::rules::kernel::{Kernel, Portable};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_count_is_that_of_the_rules(position in small_positions()) {
            for square in crate::rules::Squares(position.size().mask()) {
                let mover = position.sides().0 & !square.bit();
                let opponent = position.size().mask() & !mover & !square.bit();
                let flips = Portable.flips(mover, opponent, square);
                prop_assert_eq!(last_flips(mover, square), flips.count_ones() as i32);
            }
        }
    }
}

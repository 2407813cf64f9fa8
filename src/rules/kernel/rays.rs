//! The geometry that all the kernels share.

use crate::rules::bits::{COLUMN_A, COLUMN_H, DIRECTIONS};

/// The distance in bits to the next square: right, down, down and right, down and left.
pub const STEPS: [u64; 4] = [1, 8, 9, 7];

const INNER_COLUMNS: u64 = !(COLUMN_A | COLUMN_H);

/// For each step, the squares whose discs can be flipped along it. Leaving out the side columns
/// stops a run from wrapping round into the next row.
pub const BRACKETABLE: [u64; 4] = [INNER_COLUMNS, u64::MAX, INNER_COLUMNS, INNER_COLUMNS];

/// The squares in a straight line from one square, in the order of [`STEPS`]. It fills one cache
/// line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rays {
    /// Towards higher bits.
    pub up: [u64; 4],
    /// Towards lower bits.
    pub down: [u64; 4],
}

/// The rays of every square.
pub static RAYS: [Rays; 64] = {
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut entry = 0;
    while entry < 64 * 4 {
        let (square, line) = (entry / 4, entry % 4);
        let (down, right) = (DIRECTIONS[line].0 as i32, DIRECTIONS[line].1 as i32);
        rays[square].up[line] = ray(square as i32, down, right);
        rays[square].down[line] = ray(square as i32, -down, -right);
        entry += 1;
    }
    rays
};

const fn ray(square: i32, down: i32, right: i32) -> u64 {
    let (mut row, mut col, mut bits) = (square / 8 + down, square % 8 + right, 0);
    while 0 <= row && row < 8 && 0 <= col && col < 8 {
        bits |= 1 << (8 * row + col);
        row += down;
        col += right;
    }
    bits
}

//! The network's inputs: the board as seen from each of its four corners.
//!
//! A view has the discs on 16 groups of squares, and where each side can play near its corner.
//!
//! A group's squares are the digits of a base-3 number: 0 if empty, 1 for the mover and 2 for the
//! opponent. That number picks a row of weights. Groups that are rotations or reflections of each
//! other use the same rows, so all eight images of a position get the same score.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::rules::{Size, Square, Squares, Symmetry};
use crate::search::node::Node;

/// The groups as seen from a1. Mirroring one in the diagonal gives a second group, unless that has
/// the same squares.
const SHAPES: [&str; 9] = [
    "a1 b1 c1 d1 e1 f1 g1 h1",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "c1 d1 e1 c2 d2 e2 c3 d3",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
];
const IN_DIAGONAL: Symmetry = Symmetry::ALL[4];

pub const VIEWS: usize = 4;
pub const GROUPS_IN_VIEW: usize = 16;
const GROUPS: usize = VIEWS * GROUPS_IN_VIEW;

/// As many rows as a `u16` can number, so that no lookup needs a bounds check.
pub const ROWS: usize = 1 << 16;
/// Where each kind of row starts. The groups' rows come first. Then come rows for how many moves
/// each side has, for its moves in the 3x3 block at a corner, and for the counts in a quadrant.
pub const MOBILITY_ROWS: usize = 61_965;
const BLOCK_ROWS: usize = MOBILITY_ROWS + 2 * PHASES * (MOST_MOVES + 1);
const QUADRANT_ROWS: usize = BLOCK_ROWS + 2 * BLOCK_SETS;

const MOST_MOVES: usize = 15;
const BLOCK_SETS: usize = 1 << 9;
/// The top left square of each view's block, and of its quadrant.
const BLOCK_STARTS: [u32; VIEWS] = [0, 5, 40, 45];
const QUADRANT_STARTS: [u32; VIEWS] = [0, 4, 32, 36];
/// The phase of a position is its number of empty squares, from 0 to 60. More count as 60.
pub const PHASES: usize = 61;

/// One number for each group.
type Numbers = [u16; GROUPS];

/// Tables that say how each square adds to the inputs.
#[repr(align(64))]
pub struct Layout {
    /// What a digit of 1 on each square adds to each group's number.
    places: [Numbers; 64],
    first_rows: Numbers,
    /// For each view and each set of squares in its block, the set's number as seen from a1.
    block_sets: [[u16; BLOCK_SETS]; VIEWS],
}

/// Built on first use, so that importing the package costs nothing.
pub static LAYOUT: LazyLock<Layout> = LazyLock::new(Layout::new);

/// The groups' numbers for one position. Each side's digits are kept separately, so that a move can
/// update them quickly.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Patterns {
    mover: Numbers,
    opponent: Numbers,
}

/// All that the network reads of a position.
#[derive(Clone, Copy)]
pub struct Inputs {
    /// The rows of each view, one view after another.
    pub groups: Numbers,
    /// Three rows for each view: for the mover's moves in its block, for the opponent's, and for
    /// the counts in its quadrant.
    pub near_corner: [[u16; 3]; VIEWS],
    /// The rows for the number of each side's moves, which every view adds.
    pub mobility: [u16; 2],
    pub phase: usize,
}

/// Each shape's first row, its squares, and their mirror images in the diagonal.
fn shapes() -> impl Iterator<Item = (usize, Vec<Square>, Vec<Square>)> {
    SHAPES.into_iter().scan(0, |next_row, names| {
        let squares: Vec<Square> = names.split(' ').flat_map(str::parse).collect();
        let mirrored = squares.iter().map(|at| IN_DIAGONAL.square(*at, Size::Eight)).collect();
        let first_row = *next_row;
        *next_row += 3usize.pow(squares.len() as u32);
        Some((first_row, squares, mirrored))
    })
}

fn same_squares(one: &[Square], other: &[Square]) -> bool {
    one.iter().all(|square| other.contains(square))
}

/// The nine squares from `start`, packed into nine bits.
#[inline(always)]
fn block(squares: u64, start: u32) -> usize {
    let rows = (squares >> start) as usize;
    (rows & 0o7) | (rows >> 5 & 0o70) | (rows >> 10 & 0o700)
}

/// Numbers each set of squares in the block of `view`. Mirror images in the diagonal share a
/// number.
fn block_sets(view: usize) -> [u16; BLOCK_SETS] {
    from_fn(|set| {
        let set = set as u64;
        let squares = ((set & 0o7) | (set & 0o70) << 5 | (set & 0o700) << 10) << BLOCK_STARTS[view];
        let seen = Symmetry::ALL[view].bits(squares, Size::Eight);
        block(seen, 0).min(block(IN_DIAGONAL.bits(seen, Size::Eight), 0)) as u16
    })
}

impl Layout {
    fn new() -> Self {
        let mut groups = Vec::new();
        for (first_row, squares, mirrored) in shapes() {
            if !same_squares(&squares, &mirrored) {
                groups.push((first_row, mirrored));
            }
            groups.push((first_row, squares));
        }
        let mut layout = Self {
            places: [[0; GROUPS]; 64],
            first_rows: [0; GROUPS],
            block_sets: from_fn(block_sets),
        };
        for group in 0..GROUPS {
            let view = Symmetry::ALL[group / GROUPS_IN_VIEW];
            let (first_row, squares) = &groups[group % GROUPS_IN_VIEW];
            layout.first_rows[group] = *first_row as u16;
            for (power, square) in (0..).zip(squares) {
                layout.places[view.square(*square, Size::Eight).index()][group] = 3u16.pow(power);
            }
        }
        layout
    }

    #[inline(always)]
    fn numbers(&self, discs: u64) -> Numbers {
        let mut numbers = [0; GROUPS];
        for square in Squares(discs) {
            numbers = sum(&numbers, &self.places[square.index()]);
        }
        numbers
    }

    /// Reads every disc of `node`. [`Self::after`] is much quicker.
    #[inline(always)]
    pub fn patterns(&self, node: Node) -> Patterns {
        Patterns { mover: self.numbers(node.mover), opponent: self.numbers(node.opponent) }
    }

    /// The patterns after the mover plays `square` and flips `flips`.
    #[inline(always)]
    pub fn after(&self, before: &Patterns, square: Square, flips: u64) -> Patterns {
        let flipped = self.numbers(flips);
        let mut mover = before.opponent;
        for (number, lost) in mover.iter_mut().zip(&flipped) {
            *number = number.wrapping_sub(*lost);
        }
        Patterns {
            mover,
            opponent: sum(&sum(&before.mover, &flipped), &self.places[square.index()]),
        }
    }

    /// The network's inputs. `moves` has the mover's legal moves, and then the opponent's.
    #[inline(always)]
    pub fn inputs(&self, patterns: &Patterns, empties: u64, moves: [u64; 2]) -> Inputs {
        let phase = (empties.count_ones() as usize).min(PHASES - 1);
        let mut mobility = [0; 2];
        let mut near_corner = [[0; 3]; VIEWS];
        for side in 0..2 {
            let count = (moves[side].count_ones() as usize).min(MOST_MOVES);
            mobility[side] = (MOBILITY_ROWS + (2 * phase + side) * (MOST_MOVES + 1) + count) as u16;
            for view in 0..VIEWS {
                let set = self.block_sets[view][block(moves[side], BLOCK_STARTS[view])];
                near_corner[view][side] = (BLOCK_ROWS + side * BLOCK_SETS) as u16 + set;
            }
        }
        for view in 0..VIEWS {
            let count =
                |squares: u64| (squares & 0x0f0f_0f0f << QUADRANT_STARTS[view]).count_ones();
            let counts = 16 * count(empties) + 4 * count(moves[0]).min(3) + count(moves[1]).min(3);
            near_corner[view][2] = QUADRANT_ROWS as u16 + counts as u16;
        }
        let doubled = sum(&patterns.opponent, &patterns.opponent);
        let groups = sum(&sum(&self.first_rows, &patterns.mover), &doubled);
        Inputs { groups, near_corner, mobility, phase }
    }
}

impl Patterns {
    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }
}

#[inline(always)]
fn sum(one: &Numbers, other: &Numbers) -> Numbers {
    let mut sum = *one;
    for (number, added) in sum.iter_mut().zip(other) {
        *number = number.wrapping_add(*added);
    }
    sum
}

/// For each row, the row whose weights it must share.
///
/// Some shapes are their own mirror image. There, two mirrored arrangements of discs must score the
/// same, so both use the lower of their two rows. Any other row maps to itself.
pub fn canonical_rows() -> Vec<u16> {
    let mut canonical_rows: Vec<u16> = (0..=u16::MAX).collect();
    for (first_row, squares, mirrored) in shapes() {
        if !same_squares(&squares, &mirrored) {
            continue;
        }
        let place = |square| squares.iter().position(|at| at == square);
        let powers: Vec<usize> =
            mirrored.iter().flat_map(place).map(|place| 3usize.pow(place as u32)).collect();
        for number in 0..3usize.pow(squares.len() as u32) {
            let digit = |place: u32| number / 3usize.pow(place) % 3;
            let image: usize = (0..).zip(&powers).map(|(at, power)| digit(at) * power).sum();
            canonical_rows[first_row + number] = (first_row + number.min(image)) as u16;
        }
    }
    canonical_rows
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{seeded, small_positions};

    fn groups(patterns: &Patterns) -> Numbers {
        LAYOUT.inputs(patterns, 0, [0, 0]).groups
    }

    #[test]
    fn a_disc_is_a_digit_of_each_group_that_covers_it() {
        let top_edge = |mover, opponent| groups(&LAYOUT.patterns(Node { mover, opponent }))[1];
        assert_eq!([top_edge(0, 0), top_edge(1, 0), top_edge(0, 1), top_edge(2, 4)], [0, 1, 2, 21]);
    }

    #[test]
    fn each_kind_of_row_follows_the_last_and_all_fit() {
        let full = LAYOUT.patterns(Node { mover: 0, opponent: !0 });
        assert_eq!(groups(&full).into_iter().max(), Some(MOBILITY_ROWS as u16 - 1));
        assert_eq!(LAYOUT.inputs(&full, 0, [0, 0]).mobility[0], MOBILITY_ROWS as u16);
        let last = LAYOUT.inputs(&full, !0, [!0, !0]);
        assert_eq!(last.mobility[1], BLOCK_ROWS as u16 - 1);
        assert_eq!(last.near_corner[3][1..], [QUADRANT_ROWS as u16 - 1, 65_212]);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_move_updates_the_patterns_to_those_of_the_new_position(position in small_positions()) {
            let before = LAYOUT.patterns(position.into());
            for square in position.legal_moves() {
                let updated = LAYOUT.after(&before, square, position.flips(square).0);
                let child = position.after(Some(square)).unwrap();
                prop_assert_eq!(groups(&updated), groups(&LAYOUT.patterns(child.into())));
            }
        }
    }
}

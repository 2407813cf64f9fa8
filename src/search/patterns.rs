//! The features of the 8x8 evaluation: what stands on 46 groups of squares, and mobility.

use std::sync::LazyLock;

use super::node::Node;
use crate::rules::{Size, Square, Symmetry};

/// One placing of each pattern. The others are its images, and share its weights.
const SHAPES: [&str; 11] = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
];
const PLACINGS: usize = 46;
/// The placings, then each side's mobility.
pub const FEATURES: usize = PLACINGS + 2;

const PATTERN_WEIGHTS: usize = 167_265;
const MOST_MOVES: usize = 23;
const MOBILITY_WEIGHTS: usize = 65 * (MOST_MOVES + 1);
/// The weights of one phase of the game.
pub const WEIGHTS: usize = PATTERN_WEIGHTS + 2 * MOBILITY_WEIGHTS;

pub struct Patterns {
    /// For each half row and each set of discs in it, what they add to every placing's base-3
    /// number. Whole rows would take half the additions, but would not fit the fastest cache.
    half_rows: [[Digits; 16]; 16],
    /// Where each feature's weights start.
    starts: [u32; FEATURES],
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Digits([u16; FEATURES]);

/// Built on first use, so that importing the package costs nothing.
pub static PATTERNS: LazyLock<Patterns> = LazyLock::new(Patterns::new);

/// For each shape, the start of its weights and its eight images.
fn shapes() -> impl Iterator<Item = (usize, [Vec<Square>; 8])> {
    SHAPES.into_iter().scan(0, |next, names| {
        let squares: Vec<Square> = names.split(' ').flat_map(str::parse).collect();
        let start = *next;
        *next += 3usize.pow(squares.len() as u32);
        let image = |by: Symmetry| squares.iter().map(|at| by.square(*at, Size::Eight)).collect();
        Some((start, Symmetry::ALL.map(image)))
    })
}

fn same_squares(one: &[Square], other: &[Square]) -> bool {
    one.iter().all(|square| other.contains(square))
}

impl Patterns {
    fn new() -> Self {
        let mut starts = Vec::new();
        let mut places = [[0; FEATURES]; 64];
        for (start, images) in shapes() {
            for (number, image) in images.iter().enumerate() {
                if !images[..number].iter().any(|earlier| same_squares(earlier, image)) {
                    for (power, square) in (0..).zip(image) {
                        places[square.index()][starts.len()] = 3u16.pow(power);
                    }
                    starts.push(start as u32);
                }
            }
        }
        starts.extend([PATTERN_WEIGHTS as u32, (PATTERN_WEIGHTS + MOBILITY_WEIGHTS) as u32]);

        let mut half_rows = [[Digits([0; FEATURES]); 16]; 16];
        for (half_row, sets) in half_rows.iter_mut().enumerate() {
            for set in 1..16usize {
                let Digits(rest) = sets[set & (set - 1)];
                let first = &places[4 * half_row + set.trailing_zeros() as usize];
                sets[set] = Digits(std::array::from_fn(|lane| rest[lane] + first[lane]));
            }
        }
        Self { half_rows, starts: starts.try_into().expect("the shapes have 46 placings") }
    }

    /// The index of each feature's weight. `mobility` is the mover's and the opponent's.
    #[inline(always)]
    pub fn features(&self, node: Node, mobility: [u32; 2]) -> [u32; FEATURES] {
        // A digit is 1 for the mover's disc and 2 for the opponent's.
        let mut numbers = [0u16; FEATURES];
        for discs in [node.opponent, node.mover] {
            for number in &mut numbers {
                *number = number.wrapping_mul(2);
            }
            for (half_row, sets) in self.half_rows.iter().enumerate() {
                let Digits(added) = &sets[(discs >> (4 * half_row)) as usize % 16];
                for (number, digits) in numbers.iter_mut().zip(added) {
                    *number = number.wrapping_add(*digits);
                }
            }
        }
        let mut features = self.starts;
        for (feature, number) in features.iter_mut().zip(numbers) {
            *feature += u32::from(number);
        }
        let by_empties = node.discs().count_zeros() * (MOST_MOVES as u32 + 1);
        for (feature, moves) in features[PLACINGS..].iter_mut().zip(mobility) {
            *feature += by_empties + moves.min(MOST_MOVES as u32);
        }
        features
    }
}

/// For each weight, the lowest one that must equal it because its pattern is its own mirror image.
pub fn twins() -> Vec<u32> {
    let mut twins: Vec<u32> = (0..WEIGHTS as u32).collect();
    for (start, images) in shapes() {
        let shape = &images[0];
        for image in images.iter().filter(|image| same_squares(shape, image)) {
            let place = |square| shape.iter().position(|at| at == square);
            let powers: Vec<usize> =
                image.iter().flat_map(place).map(|place| 3usize.pow(place as u32)).collect();
            for number in 0..3usize.pow(shape.len() as u32) {
                let digit = |place: u32| number / 3usize.pow(place) % 3;
                let mirrored: usize = (0..).zip(&powers).map(|(at, power)| digit(at) * power).sum();
                twins[start + number] = twins[start + number].min((start + mirrored) as u32);
            }
        }
    }
    twins
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disc_is_a_digit_of_each_pattern_that_covers_it() {
        let first = |mover, opponent| PATTERNS.features(Node { mover, opponent }, [0, 0])[0];
        assert_eq!([first(0, 0), first(1, 0), first(0, 1), first(0b10, 0b100)], [0, 1, 2, 21]);
    }

    #[test]
    fn every_image_of_a_position_uses_the_same_weights() {
        let twins = twins();
        let used = Symmetry::ALL.map(|symmetry| {
            let mover = symmetry.bits(0x0123_4567_89ab_cdef, Size::Eight);
            let opponent = symmetry.bits(0x9c48_3a90_5214_2010, Size::Eight);
            let features = PATTERNS.features(Node { mover, opponent }, [3, 4]);
            let mut used = features.map(|feature| twins[feature as usize]);
            used.sort_unstable();
            used
        });
        assert!(used.iter().all(|image| *image == used[0]));
    }
}

//! The 8x8 evaluation: a small neural network, and the layout of `weights.bin`.
//!
//! The network has four views of the board, one from each corner. Each input of a view selects a
//! row of weights, and the view adds those rows up. Each positive sum `s` becomes a feature,
//! `s * (s + 1/2) / 2`. The square in it lets one input change the effect of another.
//!
//! The features of the four views are added, and a small *head* turns them into a score. Each
//! number of empty squares has its own head. All the arithmetic is in whole numbers.
//!
//! The file holds the rows, a signed byte a weight, and then the heads as little-endian `i16`s.
//! Rust programs have it built in. The Python extension does not, and reads it from the package.

use std::array::from_fn;
use std::sync::OnceLock;

use super::DISC;
use super::patterns::{GROUPS_IN_VIEW, Inputs, PHASES, ROWS};
use super::vectors::Vectors;
use crate::search::table::prefer_huge_pages;

/// How many weights a row has.
pub const WIDTH: usize = 64;
/// How many units a head's hidden layer has. All but the first turn a negative sum into zero.
pub const HIDDEN: usize = 16;
/// The whole number that stands for a weight of 1.0 in a row.
pub const ROW_ONE: i16 = 64;
/// The limit on a row's weights, either way. The sum of four then fits in a signed byte.
pub const LARGEST_WEIGHT: i8 = 31;
/// A view's sums are capped at this, so that the features of all four views fit in 16 bits.
pub const LARGEST_SUM: i16 = 160;
/// The `1/2` in the formula for a feature.
pub const SUM_OFFSET: i16 = ROW_ONE / 2;
pub const FEATURE_SHIFT: i32 = 2;
const FEATURE_ONE: i32 = (2 * ROW_ONE as i32 * ROW_ONE as i32) >> FEATURE_SHIFT;
/// The whole number that stands for 1.0 in a head. No weight is larger, so a unit's sum fits in 32
/// bits.
pub const HEAD_ONE: i16 = 1024;
/// The discs that an output of 1 stands for.
pub const OUTPUT_DISCS: i32 = 16;

const LEAST_HIDDEN: [i32; HIDDEN] = {
    let mut least = [0; HIDDEN];
    least[0] = i32::MIN;
    least
};

const ROW_BYTES: usize = ROWS * WIDTH;
const HEAD_BYTES: usize = (WIDTH + 2) * HIDDEN * size_of::<i16>();
const FILE_BYTES: usize = ROW_BYTES + PHASES * HEAD_BYTES;

/// One row of weights, which fills one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Row(pub [u8; WIDTH]);

/// The hidden layer's weights, by pair of features and then by unit. Processors multiply in pairs.
pub type HiddenWeights = [[[i16; 2]; HIDDEN]; WIDTH / 2];

/// The trained weights, made by `cargo run --release --bin train`. The extension uses this constant
/// only at compile time, so its bytes are not in the extension.
pub const WEIGHTS: &[u8; FILE_BYTES] = include_bytes!("../../../python/othello/weights.bin");

static TRAINED: OnceLock<Network> = OnceLock::new();

/// The network that searches use.
#[cfg(any(test, not(feature = "python")))]
pub fn trained() -> &'static Network {
    TRAINED.get_or_init(|| Network::new(WEIGHTS))
}

/// The network that searches use.
#[cfg(all(feature = "python", not(test)))]
pub fn trained() -> &'static Network {
    TRAINED.get().expect("the binding reads the weights before any search")
}

/// Reads the network for [`trained`] from `file`, unless that has been done.
#[cfg(feature = "python")]
pub fn read_once(file: &std::path::Path) -> std::io::Result<()> {
    if TRAINED.get().is_none() {
        let bytes = std::fs::read(file)?;
        if bytes.len() != FILE_BYTES {
            return Err(std::io::ErrorKind::UnexpectedEof.into());
        }
        TRAINED.get_or_init(|| Network::new(&bytes));
    }
    Ok(())
}

/// The layers after the first, for one number of empty squares.
#[repr(C, align(64))]
struct Head {
    to_hidden: HiddenWeights,
    biases: [i16; HIDDEN],
    to_output: [i16; HIDDEN],
}

impl Head {
    /// The file has each unit's weights in turn, then the biases, and then the output's weights.
    fn new(bytes: &[u8; HEAD_BYTES]) -> Self {
        let number = |place: usize| i16::from_le_bytes(bytes.as_chunks().0[place]);
        let weights = |pair, unit| from_fn(|half| number(unit * WIDTH + 2 * pair + half));
        Self {
            to_hidden: from_fn(|pair| from_fn(|unit| weights(pair, unit))),
            biases: from_fn(|unit| number(WIDTH * HIDDEN + unit)),
            to_output: from_fn(|unit| number((WIDTH + 1) * HIDDEN + unit)),
        }
    }

    /// The midgame score, from each hidden unit's weighted sum of the features.
    #[inline(always)]
    fn score(&self, sums: [i32; HIDDEN]) -> i32 {
        let mut output = 0;
        for unit in 0..HIDDEN {
            let sum = (sums[unit] >> FEATURE_ONE.ilog2()) + i32::from(self.biases[unit]);
            let hidden = sum.max(LEAST_HIDDEN[unit]);
            output += (hidden * i32::from(self.to_output[unit])) >> HIDDEN.ilog2();
        }
        output / (i32::from(HEAD_ONE).pow(2) / (HIDDEN as i32 * OUTPUT_DISCS * DISC))
    }
}

/// A set of weights, ready to score positions.
pub struct Network {
    rows: Box<[Row; ROWS]>,
    heads: Vec<Head>,
}

impl Network {
    /// Reads the contents of a `weights.bin`.
    pub fn new(file: &[u8]) -> Self {
        assert_eq!(file.len(), FILE_BYTES, "the weights are for another network");
        let (row_bytes, head_bytes) = file.split_at(ROW_BYTES);
        let mut rows = Vec::with_capacity(ROWS);
        prefer_huge_pages(rows.spare_capacity_mut());
        rows.extend(row_bytes.as_chunks().0.iter().copied().map(Row));
        Self {
            rows: rows.try_into().expect("the length was checked"),
            heads: head_bytes.as_chunks().0.iter().map(Head::new).collect(),
        }
    }

    /// The expected final disc difference for the side to move, as a midgame score.
    #[inline(always)]
    pub fn score(&self, kernel: impl Vectors, inputs: &Inputs) -> i32 {
        let shared = kernel.add_rows(kernel.zeros(), self.rows(&inputs.mobility));
        let mut features = kernel.zeros();
        let views = inputs.groups.as_chunks::<GROUPS_IN_VIEW>().0;
        for (view, near_corner) in views.iter().zip(&inputs.near_corner) {
            let mut sums = kernel.add_rows(shared, self.rows(near_corner));
            for four in view.as_chunks::<4>().0 {
                sums = kernel.add_rows(sums, self.rows(four));
            }
            features = kernel.add_features(features, sums);
        }
        let head = &self.heads[inputs.phase];
        head.score(kernel.weigh(features, &head.to_hidden))
    }

    #[inline(always)]
    fn rows<const N: usize>(&self, numbers: &[u16; N]) -> [&Row; N] {
        let mut rows = [&self.rows[0]; N];
        for place in 0..N {
            rows[place] = &self.rows[usize::from(numbers[place])];
        }
        rows
    }
}

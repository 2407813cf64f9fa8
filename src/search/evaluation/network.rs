//! The 8x8 evaluation: a small neural network, and the layout of `weights.bin`.
//!
//! Each view adds up its rows of weights and drops the negative sums. The views' total goes
//! through a [`Head`], of which each number of empty squares has its own. The arithmetic has a
//! fixed order and no fused operations, so every processor gives the same score.
//!
//! The file holds the rows, a signed byte a weight, and then the heads as little-endian `f32`s.
//! Rust programs have it built in. The Python extension does not, and reads it from the package.

use std::sync::OnceLock;

use super::patterns::{Inputs, PHASES, ROWS};
use super::vectors::Vectors;

/// The weights in a row.
pub const WIDTH: usize = 32;
/// The units of a head's hidden layer.
pub const HIDDEN: usize = 16;
/// The largest size of a row's weight: four can be added without leaving a byte.
pub const LARGEST_WEIGHT: i8 = 31;
/// What a weight of 1 in a row is worth to a head.
pub const WEIGHT_UNIT: f32 = 1.0 / 64.0;
/// The discs that an output of 1 stands for.
pub const OUTPUT_DISCS: f32 = 16.0;

const ROW_BYTES: usize = ROWS * WIDTH;
const HEAD_NUMBERS: usize = (WIDTH + 2) * HIDDEN + WIDTH;
const FILE_BYTES: usize = ROW_BYTES + PHASES * HEAD_NUMBERS * size_of::<f32>();

/// The first layer.
pub type Rows = [[u8; WIDTH]; ROWS];

/// Keeps each row within one cache line.
#[cfg(feature = "python")]
const ALIGNMENT: usize = 64;

/// Made by `cargo run --release --bin train`. The extension uses it only while it is compiled.
pub const WEIGHTS: &[u8; FILE_BYTES] = include_bytes!("../../../python/othello/weights.bin");

static TRAINED: OnceLock<Network> = OnceLock::new();

/// The network that searches use.
#[cfg(any(test, not(feature = "python")))]
pub fn trained() -> &'static Network<'static> {
    /// Keeps each row within one cache line.
    #[repr(align(64))]
    struct Aligned([u8; FILE_BYTES]);

    static FILE: Aligned = Aligned(*WEIGHTS);
    TRAINED.get_or_init(|| Network::new(&FILE.0))
}

/// The network that searches use.
#[cfg(all(feature = "python", not(test)))]
pub fn trained() -> &'static Network<'static> {
    TRAINED.get().expect("the binding reads the weights before any search")
}

/// Reads the network for [`trained`] from `file`, unless that has been done.
#[cfg(feature = "python")]
pub fn read_once(file: &std::path::Path) -> std::io::Result<()> {
    use std::io::Read;

    if TRAINED.get().is_none() {
        // An array of this size is too large for a thread's stack, so it is aligned by hand.
        let mut room = vec![0; FILE_BYTES + ALIGNMENT];
        let start = room.as_ptr().align_offset(ALIGNMENT);
        let bytes = start..start + FILE_BYTES;
        std::fs::File::open(file)?.read_exact(&mut room[bytes.clone()])?;
        TRAINED.get_or_init(|| Network::new(&room.leak()[bytes]));
    }
    Ok(())
}

/// The layers after the first, for one number of empty squares.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Head {
    /// From each input to each hidden unit.
    pub to_hidden: [[f32; HIDDEN]; WIDTH],
    pub biases: [f32; HIDDEN],
    pub from_hidden: [f32; HIDDEN],
    /// From each input straight to the output.
    pub direct: [f32; WIDTH],
}

impl Head {
    /// The output, and the hidden units that led to it.
    #[inline(always)]
    pub fn apply(&self, kernel: impl Vectors, inputs: &[f32; WIDTH]) -> (f32, [f32; HIDDEN]) {
        // Four running sums, so that each addition need not wait for the last.
        let mut sums = [self.biases, [0.0; HIDDEN], [0.0; HIDDEN], [0.0; HIDDEN]];
        let fours = self.to_hidden.as_chunks::<4>().0.iter().zip(inputs.as_chunks::<4>().0);
        for (weights, inputs) in fours {
            for part in 0..4 {
                kernel.add_scaled(&mut sums[part], &weights[part], inputs[part]);
            }
        }
        let [mut hidden, second, mut third, fourth] = sums;
        kernel.add_scaled(&mut hidden, &second, 1.0);
        kernel.add_scaled(&mut third, &fourth, 1.0);
        kernel.add_scaled(&mut hidden, &third, 1.0);
        let hidden = kernel.where_positive(hidden, &hidden);
        (kernel.dot(&hidden, &self.from_hidden) + kernel.dot(inputs, &self.direct), hidden)
    }

    /// Every weight, in the file's order.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let to_hidden = self.to_hidden.as_flattened_mut().iter_mut();
        to_hidden.chain(&mut self.biases).chain(&mut self.from_hidden).chain(&mut self.direct)
    }
}

/// A set of weights, ready to score positions.
pub struct Network<'a> {
    rows: &'a Rows,
    heads: Vec<Head>,
}

impl<'a> Network<'a> {
    /// `file` is as training writes it.
    pub fn new(file: &'a [u8]) -> Self {
        assert_eq!(file.len(), FILE_BYTES, "the weights are for another network");
        let (rows, numbers) = file.split_at(ROW_BYTES);
        let mut heads = vec![Head::default(); PHASES];
        for (number, bytes) in heads.iter_mut().flat_map(Head::numbers).zip(numbers.as_chunks().0) {
            *number = f32::from_le_bytes(*bytes);
        }
        Self { rows: rows.as_chunks().0.try_into().expect("the length was checked"), heads }
    }

    /// The expected final disc difference for the side to move.
    #[inline(always)]
    pub fn discs(&self, kernel: impl Vectors, inputs: &Inputs) -> f32 {
        let views = kernel.sum_of_views(self.rows, inputs);
        OUTPUT_DISCS * self.heads[inputs.phase].apply(kernel, &views).0
    }
}

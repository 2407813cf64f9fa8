//! Fitting the network to labelled positions, by stochastic gradient descent.
//!
//! The arithmetic has a fixed order and no fused operations, so every processor gets the same
//! weights.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::self_play::Sample;
use crate::rules::kernel::Kernel;
use crate::search::evaluation::network::{
    HEAD_ONE, HIDDEN, LARGEST_SUM, LARGEST_WEIGHT, OUTPUT_DISCS, ROW_ONE, SUM_OFFSET, WIDTH,
};
use crate::search::evaluation::patterns::{
    GROUPS_IN_VIEW, MOBILITY_ROWS, PHASES, ROWS, VIEWS, canonical_rows,
};
use crate::search::table::prefer_huge_pages;

/// An error of more than this many discs moves the weights no further than one of this size.
const LARGEST_PULL: f32 = 10.0;
/// The heads' step size, as a fraction of the rows' step size.
const HEAD_RATE: f32 = 0.02;
/// A million steps shrink the rows' weights by this fraction, times the rows' step size.
const DECAY: f32 = 0.03;
/// A row that is used by more than this share of the samples takes smaller steps.
const RARE: f32 = 0.0005;
/// The rows' weights are brought back within their limits after so many steps.
const STEPS_BETWEEN_LIMITS: usize = 250_000;
const ROWS_IN_VIEW: usize = GROUPS_IN_VIEW + 5;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([f32; WIDTH]);

impl Vector {
    const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    fn add_scaled(&mut self, added: &Self, scale: f32) {
        for place in 0..WIDTH {
            self.0[place] += added.0[place] * scale;
        }
    }

    #[inline(always)]
    fn times(mut self, other: &Self) -> Self {
        for place in 0..WIDTH {
            self.0[place] *= other.0[place];
        }
        self
    }

    /// The dot product. It adds one half to the other again and again, which suits vector
    /// instructions.
    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let mut sums = self.times(other).0;
        for halvings in 1..=WIDTH.ilog2() {
            let half = WIDTH >> halvings;
            for place in 0..half {
                sums[place] += sums[place + half];
            }
        }
        sums[0]
    }
}

#[derive(Clone, Copy)]
struct Head {
    to_hidden: [Vector; HIDDEN],
    biases: [f32; HIDDEN],
    to_output: [f32; HIDDEN],
}

impl Head {
    /// Every weight, in the file's order.
    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let to_hidden = self.to_hidden.iter_mut().flat_map(|weights| &mut weights.0);
        to_hidden.chain(&mut self.biases).chain(&mut self.to_output)
    }

    /// Takes one step of descent towards `label`. Returns the direction in which the features
    /// should move.
    #[inline(always)]
    fn step(&mut self, features: &Vector, label: f32, rate: f32) -> Vector {
        let (mut hidden, mut output) = ([0.0; HIDDEN], 0.0);
        for (unit, value) in hidden.iter_mut().enumerate() {
            let sum = self.to_hidden[unit].dot(features) + self.biases[unit];
            *value = if unit == 0 { sum } else { sum.max(0.0) };
            output += *value * self.to_output[unit];
        }
        let discs = OUTPUT_DISCS as f32;
        let error = (label - discs * output).clamp(-LARGEST_PULL, LARGEST_PULL) / discs;
        let mut feature_pull = Vector::ZERO;
        for (unit, value) in hidden.into_iter().enumerate() {
            let pull = error * self.to_output[unit] * f32::from(value != 0.0);
            feature_pull.add_scaled(&self.to_hidden[unit], pull);
            self.to_hidden[unit].add_scaled(features, rate * pull);
            self.biases[unit] += rate * pull;
            self.to_output[unit] += rate * error * value;
        }
        feature_pull
    }
}

/// A sample as the model reads it.
#[derive(Clone, Copy)]
struct Example {
    views: [[u16; ROWS_IN_VIEW]; VIEWS],
    phase: usize,
    label: f32,
}

/// The network before its weights are rounded.
pub struct Model {
    rows: Vec<Vector>,
    heads: Vec<Head>,
    canonical_rows: Vec<u16>,
    /// How often each row has been used, and how many samples were counted to find that.
    uses: Vec<u64>,
    samples: u64,
}

impl Model {
    /// The groups' rows start at zero, so that a row which no game reaches has no effect.
    pub fn new(rng: &mut ChaCha8Rng) -> Self {
        let zeros = [0.0; HIDDEN];
        let mut head = Head { to_hidden: [Vector::ZERO; HIDDEN], biases: zeros, to_output: zeros };
        for number in head.numbers() {
            *number = rng.random_range(-0.25..0.25);
        }
        head.to_output[0] = 1.0;
        let mut rows = Vec::with_capacity(ROWS);
        prefer_huge_pages(rows.spare_capacity_mut());
        rows.resize(MOBILITY_ROWS, Vector::ZERO);
        // Every sum has some of the other rows. They start just above zero, because a sum that is
        // not positive is dropped and never learns.
        rows.resize(ROWS, Vector([0.02; WIDTH]));
        Self {
            rows,
            heads: vec![head; PHASES],
            canonical_rows: canonical_rows(),
            uses: vec![0; ROWS],
            samples: 0,
        }
    }

    /// Takes one step for each of `samples`, in order.
    #[inline(always)]
    pub fn fit(&mut self, kernel: impl Kernel, samples: &[Sample], rate: f32) {
        let row_rates = self.row_rates(kernel, &samples[..samples.len() / 64], rate);
        for samples in samples.chunks(STEPS_BETWEEN_LIMITS) {
            for sample in samples {
                self.step(&self.example(kernel, sample), &row_rates, rate * HEAD_RATE);
            }
            let kept = 1.0 - DECAY * rate * samples.len() as f32 / 1e6;
            let largest = f32::from(LARGEST_WEIGHT) / f32::from(ROW_ONE);
            for row in &mut self.rows {
                for weight in &mut row.0 {
                    *weight = (*weight * kept).clamp(-largest, largest);
                }
            }
            for number in self.heads.iter_mut().flat_map(Head::numbers) {
                *number = number.clamp(-1.0, 1.0);
            }
        }
    }

    #[inline(always)]
    fn example(&self, kernel: impl Kernel, sample: &Sample) -> Example {
        let inputs = sample.inputs(kernel);
        let mut views = [[0; ROWS_IN_VIEW]; VIEWS];
        for (view, rows) in views.iter_mut().enumerate() {
            let (groups, others) = rows.split_at_mut(GROUPS_IN_VIEW);
            for (row, group) in groups.iter_mut().zip(&inputs.groups[view * GROUPS_IN_VIEW..]) {
                *row = self.canonical_rows[usize::from(*group)];
            }
            others[..3].copy_from_slice(&inputs.near_corner[view]);
            others[3..].copy_from_slice(&inputs.mobility);
        }
        Example { views, phase: inputs.phase, label: sample.score }
    }

    /// A step size for each row. A common row takes small steps, since it takes so many.
    #[inline(always)]
    fn row_rates(&mut self, kernel: impl Kernel, samples: &[Sample], rate: f32) -> Vec<f32> {
        for sample in samples {
            for row in self.example(kernel, sample).views.as_flattened() {
                self.uses[usize::from(*row)] += 1;
            }
        }
        self.samples += samples.len() as u64;
        let share = |uses: &u64| *uses as f32 / self.samples.max(1) as f32;
        self.uses.iter().map(|uses| rate / (1.0 + share(uses) / RARE).sqrt()).collect()
    }

    #[inline(always)]
    fn step(&mut self, example: &Example, row_rates: &[f32], head_rate: f32) {
        let largest = f32::from(LARGEST_SUM) / f32::from(ROW_ONE);
        let offset = f32::from(SUM_OFFSET) / f32::from(ROW_ONE);
        let (mut features, mut slopes) = (Vector::ZERO, [Vector::ZERO; VIEWS]);
        for (rows, slopes) in example.views.iter().zip(&mut slopes) {
            let mut sums = Vector::ZERO;
            for row in rows {
                sums.add_scaled(&self.rows[usize::from(*row)], 1.0);
            }
            for place in 0..WIDTH {
                let sum = sums.0[place];
                let kept = sum.clamp(0.0, largest);
                features.0[place] += kept * (kept + offset) / 2.0;
                slopes.0[place] = if kept == sum { sum + offset / 2.0 } else { 0.0 };
            }
        }
        let feature_pull = self.heads[example.phase].step(&features, example.label, head_rate);
        for (rows, slopes) in example.views.iter().zip(&slopes) {
            let pull = feature_pull.times(slopes);
            for row in rows {
                let row = usize::from(*row);
                self.rows[row].add_scaled(&pull, row_rates[row]);
            }
        }
    }

    /// The contents of `weights.bin`.
    pub fn file(&self) -> Vec<u8> {
        let rounded = |number: f32, one: i16| (number * f32::from(one)).round() as i16;
        let rows = self.canonical_rows.iter().flat_map(|row| self.rows[usize::from(*row)].0);
        let mut file: Vec<u8> = rows.map(|weight| rounded(weight, ROW_ONE) as u8).collect();
        for mut head in self.heads.iter().copied() {
            file.extend(head.numbers().flat_map(|number| rounded(*number, HEAD_ONE).to_le_bytes()));
        }
        file
    }
}

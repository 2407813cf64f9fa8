//! Fitting the network to labelled positions, by stochastic gradient descent.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::self_play::Sample;
use crate::search::evaluation::network::{
    HIDDEN, Head, LARGEST_WEIGHT, OUTPUT_DISCS, WEIGHT_UNIT, WIDTH,
};
use crate::search::evaluation::patterns::{
    GROUPS_IN_VIEW, Inputs, MOBILITY_ROWS, PHASES, ROWS, VIEWS, twins,
};
use crate::search::evaluation::vectors::Vectors;

/// Larger errors, in discs, pull no harder than this.
const LARGEST_PULL: f32 = 10.0;
/// The heads' step size, and the share of each row's weights that a round forgets, as parts of the
/// rows' step size.
const HEAD_RATE: f32 = 0.01;
const DECAY: f32 = 0.02;
/// A row that is used by more than this share of the samples takes smaller steps.
const RARE: f32 = 0.001;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

/// The network before its weights are rounded.
pub struct Model {
    rows: Vec<Row>,
    heads: Vec<Head>,
    twins: Vec<u16>,
    /// How often each row has been used, and by how many samples in all.
    uses: Vec<u64>,
    samples: u64,
}

impl Model {
    /// Rows start at zero, so that one which no game reaches says nothing.
    pub fn new(rng: &mut ChaCha8Rng) -> Self {
        let mut head = Head::default();
        for number in head.numbers() {
            *number = rng.random_range(-0.25..0.25);
        }
        let mut rows = vec![Row([0.0; WIDTH]); ROWS];
        // A sum of zero is dropped and so never learns. These rows are in every sum, and lift it.
        rows[MOBILITY_ROWS..].fill(Row([0.02; WIDTH]));
        Self { rows, heads: vec![head; PHASES], twins: twins(), uses: vec![0; ROWS], samples: 0 }
    }

    #[inline(always)]
    fn inputs(&self, kernel: impl Vectors, sample: &Sample) -> Inputs {
        let mut inputs = sample.inputs(kernel);
        for row in &mut inputs.groups {
            *row = self.twins[usize::from(*row)];
        }
        inputs
    }

    /// Takes one step for each of `samples`, in order.
    #[inline(always)]
    pub fn fit(&mut self, kernel: impl Vectors, samples: &[Sample], rate: f32) {
        let row_rates = self.row_rates(kernel, &samples[..samples.len() / 16], rate);
        let head_rate = rate * HEAD_RATE;
        for sample in samples {
            self.step(kernel, &self.inputs(kernel, sample), sample.score, &row_rates, head_rate);
        }
        let largest = f32::from(LARGEST_WEIGHT) * WEIGHT_UNIT;
        for weight in self.rows.iter_mut().flat_map(|row| &mut row.0) {
            *weight = (*weight * (1.0 - DECAY * rate)).clamp(-largest, largest);
        }
    }

    /// A step size for each row. A common row takes small steps, since it takes so many.
    #[inline(always)]
    fn row_rates(&mut self, kernel: impl Vectors, samples: &[Sample], rate: f32) -> Vec<f32> {
        for sample in samples {
            let inputs = self.inputs(kernel, sample);
            for row in
                inputs.groups.iter().chain(inputs.access.as_flattened()).chain(&inputs.mobility)
            {
                self.uses[usize::from(*row)] += 1;
            }
        }
        self.samples += samples.len() as u64;
        let share = |uses: &u64| *uses as f32 / self.samples.max(1) as f32;
        self.uses.iter().map(|uses| rate / (1.0 + share(uses) / RARE).sqrt()).collect()
    }

    #[inline(always)]
    fn step(
        &mut self,
        kernel: impl Vectors,
        inputs: &Inputs,
        label: f32,
        row_rates: &[f32],
        head_rate: f32,
    ) {
        let views = inputs.groups.as_chunks::<GROUPS_IN_VIEW>().0;
        let mut view_sums = [[0.0; WIDTH]; VIEWS];
        let mut total = [0.0; WIDTH];
        for (view, view_sum) in view_sums.iter_mut().enumerate() {
            let mut sums = [0.0; WIDTH];
            for row in inputs.mobility.iter().chain(&inputs.access[view]) {
                kernel.add_scaled(&mut sums, &self.rows[usize::from(*row)].0, 1.0);
            }
            for row in &views[view] {
                kernel.add_scaled(&mut sums, &self.rows[usize::from(*row)].0, 1.0);
            }
            kernel.add_scaled(&mut total, &kernel.where_positive(sums, &sums), 1.0);
            *view_sum = sums;
        }
        let total_pull = step_head(kernel, &mut self.heads[inputs.phase], &total, label, head_rate);
        for (view, sums) in view_sums.iter().enumerate() {
            let pull = kernel.where_positive(total_pull, sums);
            for row in inputs.mobility {
                let row = usize::from(row);
                kernel.add_scaled(&mut self.rows[row].0, &pull, row_rates[row] / VIEWS as f32);
            }
            for rows in [&views[view][..], &inputs.access[view]] {
                for row in rows {
                    let row = usize::from(*row);
                    kernel.add_scaled(&mut self.rows[row].0, &pull, row_rates[row]);
                }
            }
        }
    }

    /// The contents of `weights.bin`.
    pub fn file(&self) -> Vec<u8> {
        let rows = self.twins.iter().flat_map(|twin| self.rows[usize::from(*twin)].0);
        let mut file: Vec<u8> =
            rows.map(|weight| (weight / WEIGHT_UNIT).round() as i8 as u8).collect();
        for mut head in self.heads.iter().copied() {
            file.extend(head.numbers().flat_map(|number| number.to_le_bytes()));
        }
        file
    }
}

/// Moves `head` towards `label`, and returns the direction in which its inputs should move.
#[inline(always)]
fn step_head(
    kernel: impl Vectors,
    head: &mut Head,
    inputs: &[f32; WIDTH],
    label: f32,
    rate: f32,
) -> [f32; WIDTH] {
    let (output, hidden) = head.apply(kernel, inputs);
    let error = (label - OUTPUT_DISCS * output).clamp(-LARGEST_PULL, LARGEST_PULL) / OUTPUT_DISCS;
    let mut hidden_pull = [0.0; HIDDEN];
    kernel.add_scaled(&mut hidden_pull, &kernel.where_positive(head.from_hidden, &hidden), error);
    let mut input_pull = [0.0; WIDTH];
    for (input, weights) in head.to_hidden.iter_mut().enumerate() {
        input_pull[input] = kernel.dot(weights, &hidden_pull) + error * head.direct[input];
        kernel.add_scaled(weights, &hidden_pull, rate * inputs[input]);
    }
    kernel.add_scaled(&mut head.biases, &hidden_pull, rate);
    kernel.add_scaled(&mut head.from_hidden, &hidden, rate * error);
    kernel.add_scaled(&mut head.direct, inputs, rate * error);
    input_pull
}

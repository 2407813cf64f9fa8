//! Fitting the weights to labelled positions, by stochastic gradient descent.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::self_play::Sample;
use crate::search::evaluation::{DISC, PHASES, Weights, phase};
use crate::search::patterns::{FEATURES, PATTERNS, WEIGHTS, twins};

/// The step size of each pass over the samples.
const RATES: [f32; 4] = [0.004, 0.003, 0.0015, 0.0005];
/// The part of a step that a neighbouring phase takes too, which fills in rare patterns.
const SPILL: [f32; PHASES] = [1.0, 0.5, 0.25, 0.1, 0.05];
/// Larger errors, in discs, pull no harder than this.
const LARGEST_PULL: f32 = 12.0;

pub struct Model {
    /// In discs. The phases of one weight lie together.
    weights: Vec<[f32; PHASES]>,
    twins: Vec<u32>,
}

impl Model {
    pub fn new() -> Self {
        Self { weights: vec![[0.0; PHASES]; WEIGHTS], twins: twins() }
    }

    /// The weights that `sample` uses, and how far their sum falls short of its label.
    fn residual(&self, sample: &Sample) -> ([usize; FEATURES], f32) {
        let features = PATTERNS.features(sample.node, sample.mobility.map(u32::from));
        let used = features.map(|feature| self.twins[feature as usize] as usize);
        let phase = phase(sample.node);
        (used, sample.score - used.iter().map(|index| self.weights[*index][phase]).sum::<f32>())
    }

    /// The root-mean-square error, in discs.
    pub fn error(&self, samples: &[Sample]) -> f64 {
        let squares = samples.iter().map(|sample| f64::from(self.residual(sample).1).powi(2));
        (squares.sum::<f64>() / samples.len() as f64).sqrt()
    }

    pub fn fit(&mut self, samples: &mut [Sample], rng: &mut ChaCha8Rng) {
        for rate in RATES {
            samples.shuffle(rng);
            for sample in &*samples {
                let (used, residual) = self.residual(sample);
                let (step, own) =
                    (rate * residual.clamp(-LARGEST_PULL, LARGEST_PULL), phase(sample.node));
                let steps: [f32; PHASES] = std::array::from_fn(|at| step * SPILL[at.abs_diff(own)]);
                for index in used {
                    self.weights[index]
                        .iter_mut()
                        .zip(steps)
                        .for_each(|(weight, by)| *weight += by);
                }
            }
        }
    }

    /// The weights as the evaluation reads them.
    pub fn weights(&self) -> Box<Weights> {
        let rounded = |phase: usize| {
            let weights = self.twins.iter().map(move |twin| self.weights[*twin as usize][phase]);
            weights.map(|weight| (weight * DISC as f32).round() as i8 as u8)
        };
        let bytes: Vec<u8> = (0..PHASES).flat_map(rounded).collect();
        bytes.try_into().expect("there is a byte for each weight of each phase")
    }
}

//! The network's arithmetic, for each kernel. It is in whole numbers, so all of them agree.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;

use super::network::{FEATURE_SHIFT, HIDDEN, HiddenWeights, LARGEST_SUM, Row, SUM_OFFSET, WIDTH};
use crate::rules::kernel::{Kernel, Portable};

/// A kernel that can run the network.
pub trait Vectors: Kernel {
    /// [`WIDTH`] numbers of 16 bits.
    type Sums: Copy;

    fn zeros(self) -> Self::Sums;

    /// Adds at most four rows to `sums`. They are added to each other as bytes first, because a
    /// vector holds twice as many bytes as 16-bit numbers.
    fn add_rows<const N: usize>(self, sums: Self::Sums, rows: [&Row; N]) -> Self::Sums;

    /// Adds the features of a view whose rows add up to `sums`.
    fn add_features(self, features: Self::Sums, sums: Self::Sums) -> Self::Sums;

    /// For each hidden unit, the sum of the features times its weights.
    fn weigh(self, features: Self::Sums, weights: &HiddenWeights) -> [i32; HIDDEN];
}

impl Vectors for Portable {
    type Sums = [i16; WIDTH];

    #[inline(always)]
    fn zeros(self) -> Self::Sums {
        [0; WIDTH]
    }

    #[inline(always)]
    fn add_rows<const N: usize>(self, mut sums: Self::Sums, rows: [&Row; N]) -> Self::Sums {
        for (place, sum) in sums.iter_mut().enumerate() {
            let byte = rows.iter().fold(0u8, |byte, row| byte.wrapping_add(row.0[place]));
            *sum += i16::from(byte as i8);
        }
        sums
    }

    #[inline(always)]
    fn add_features(self, mut features: Self::Sums, sums: Self::Sums) -> Self::Sums {
        for (feature, sum) in features.iter_mut().zip(sums) {
            let sum = sum.clamp(0, LARGEST_SUM);
            *feature += (sum * (sum + SUM_OFFSET)) >> FEATURE_SHIFT;
        }
        features
    }

    #[inline(always)]
    fn weigh(self, features: Self::Sums, weights: &HiddenWeights) -> [i32; HIDDEN] {
        let product = |one: i16, other: i16| i32::from(one) * i32::from(other);
        let mut hidden = [0; HIDDEN];
        for (pair, units) in features.as_chunks::<2>().0.iter().zip(weights) {
            for (sum, weights) in hidden.iter_mut().zip(units) {
                *sum += product(pair[0], weights[0]) + product(pair[1], weights[1]);
            }
        }
        hidden
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::network::{HEAD_ONE, LARGEST_WEIGHT};
    use super::*;
    use crate::rules::kernel::AnyKernel;
    use crate::with_kernel;

    /// The hidden units for four views of 20 random rows each, whose weights are at least `least`.
    fn random_hidden_units(kernel: impl Vectors, least: i8, seed: u64) -> [i32; HIDDEN] {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut features = kernel.zeros();
        for _ in 0..4 {
            let mut sums = kernel.zeros();
            for _ in 0..5 {
                let mut row = |_| Row(from_fn(|_| rng.random_range(least..=LARGEST_WEIGHT) as u8));
                sums = kernel.add_rows(sums, from_fn::<_, 4, _>(&mut row).each_ref());
            }
            features = kernel.add_features(features, sums);
        }
        let mut pair = |_| from_fn(|_| rng.random_range(-HEAD_ONE..=HEAD_ONE));
        kernel.weigh(features, &from_fn(|_| from_fn(&mut pair)))
    }

    #[test]
    fn every_kernel_agrees_with_the_portable_one() {
        for any in AnyKernel::available() {
            for (seed, least) in (0..).zip(-LARGEST_WEIGHT..=LARGEST_WEIGHT) {
                let found = with_kernel!(any, |kernel| random_hidden_units(kernel, least, seed));
                assert_eq!(found, random_hidden_units(Portable, least, seed), "{any:?}");
            }
        }
    }
}

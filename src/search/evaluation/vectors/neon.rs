//! The network's arithmetic in NEON.

use std::arch::aarch64::{
    int16x8_t, vaddq_s8, vaddq_s16, vaddw_high_s8, vaddw_s8, vdupq_n_s8, vdupq_n_s16, vdupq_n_s32,
    vget_low_s8, vget_low_s16, vld1q_s8, vld1q_s16, vmaxq_s16, vminq_s16, vmlal_high_s16,
    vmlal_s16, vmulq_s16, vpaddq_s32, vreinterpretq_s16_s32, vsraq_n_s16,
};
use std::array::from_fn;
use std::mem::transmute;

use super::Vectors;
use crate::rules::kernel::Neon;
use crate::search::evaluation::network::{
    FEATURE_SHIFT, HIDDEN, HiddenWeights, LARGEST_SUM, Row, SUM_OFFSET, WIDTH,
};

impl Vectors for Neon {
    type Sums = [int16x8_t; 8];

    #[inline(always)]
    fn zeros(self) -> Self::Sums {
        // SAFETY: every processor has NEON.
        [unsafe { vdupq_n_s16(0) }; 8]
    }

    #[inline(always)]
    fn add_rows<const N: usize>(self, mut sums: Self::Sums, rows: [&Row; N]) -> Self::Sums {
        for (quarter, [low, high]) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            // SAFETY: every processor has NEON, and a quarter of a row is the 16 bytes loaded.
            unsafe {
                let mut bytes = vdupq_n_s8(0);
                for row in rows {
                    bytes = vaddq_s8(bytes, vld1q_s8(row.0[16 * quarter..].as_ptr().cast()));
                }
                (*low, *high) = (vaddw_s8(*low, vget_low_s8(bytes)), vaddw_high_s8(*high, bytes));
            }
        }
        sums
    }

    #[inline(always)]
    fn add_features(self, mut features: Self::Sums, sums: Self::Sums) -> Self::Sums {
        for (feature, sum) in features.iter_mut().zip(sums) {
            // SAFETY: every processor has NEON.
            unsafe {
                let sum = vminq_s16(vmaxq_s16(sum, vdupq_n_s16(0)), vdupq_n_s16(LARGEST_SUM));
                let product = vmulq_s16(sum, vaddq_s16(sum, vdupq_n_s16(SUM_OFFSET)));
                *feature = vsraq_n_s16::<FEATURE_SHIFT>(*feature, product);
            }
        }
        features
    }

    #[inline(always)]
    fn weigh(self, features: Self::Sums, weights: &HiddenWeights) -> [i32; HIDDEN] {
        // SAFETY: every processor has NEON, four pairs of weights are the 16 bytes that are loaded,
        // and each transmutation is between plain numbers.
        unsafe {
            let pairs: [i32; WIDTH / 2] = transmute(features);
            // Each unit has a sum for the first of every pair, and one for the second.
            let mut sums = [[vdupq_n_s32(0); 2]; 4];
            for (pair, units) in pairs.into_iter().zip(weights) {
                let pair = vreinterpretq_s16_s32(vdupq_n_s32(pair));
                for ([low, high], four) in sums.iter_mut().zip(units.as_chunks::<4>().0) {
                    let weights = vld1q_s16(four.as_ptr().cast());
                    *low = vmlal_s16(*low, vget_low_s16(weights), vget_low_s16(pair));
                    *high = vmlal_high_s16(*high, weights, pair);
                }
            }
            transmute(from_fn::<_, 4, _>(|four| vpaddq_s32(sums[four][0], sums[four][1])))
        }
    }
}

//! The network's arithmetic in AVX2.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8, _mm256_add_epi16, _mm256_add_epi32, _mm256_castsi256_si128,
    _mm256_cvtepi8_epi16, _mm256_extracti128_si256, _mm256_loadu_si256, _mm256_madd_epi16,
    _mm256_max_epi16, _mm256_min_epi16, _mm256_mullo_epi16, _mm256_set1_epi16, _mm256_set1_epi32,
    _mm256_setzero_si256, _mm256_srai_epi16,
};
use std::hint::black_box;
use std::mem::transmute;

use super::Vectors;
use crate::rules::kernel::Avx2;
use crate::search::evaluation::network::{
    FEATURE_SHIFT, HIDDEN, HiddenWeights, LARGEST_SUM, Row, SUM_OFFSET, WIDTH,
};

impl Vectors for Avx2 {
    type Sums = [__m256i; 4];

    #[inline(always)]
    fn zeros(self) -> Self::Sums {
        // SAFETY: `self` exists only where the processor has AVX2.
        [unsafe { _mm256_setzero_si256() }; 4]
    }

    #[inline(always)]
    fn add_rows<const N: usize>(self, mut sums: Self::Sums, rows: [&Row; N]) -> Self::Sums {
        for (half, [low, high]) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            // SAFETY: the processor has AVX2, and half of a row is the 32 bytes that are loaded.
            unsafe {
                let mut bytes = _mm256_setzero_si256();
                for row in rows {
                    let weights = _mm256_loadu_si256(row.0[32 * half..].as_ptr().cast());
                    bytes = _mm256_add_epi8(bytes, weights);
                }
                let halves = (_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes));
                *low = _mm256_add_epi16(*low, _mm256_cvtepi8_epi16(halves.0));
                *high = _mm256_add_epi16(*high, _mm256_cvtepi8_epi16(halves.1));
            }
        }
        sums
    }

    #[inline(always)]
    fn add_features(self, mut features: Self::Sums, sums: Self::Sums) -> Self::Sums {
        for (feature, sum) in features.iter_mut().zip(sums) {
            // SAFETY: `self` exists only where the processor has AVX2.
            unsafe {
                let sum = _mm256_max_epi16(sum, _mm256_setzero_si256());
                let sum = _mm256_min_epi16(sum, _mm256_set1_epi16(LARGEST_SUM));
                let offset = _mm256_add_epi16(sum, _mm256_set1_epi16(SUM_OFFSET));
                let added = _mm256_srai_epi16::<FEATURE_SHIFT>(_mm256_mullo_epi16(sum, offset));
                *feature = _mm256_add_epi16(*feature, added);
            }
        }
        features
    }

    #[inline(always)]
    fn weigh(self, features: Self::Sums, weights: &HiddenWeights) -> [i32; HIDDEN] {
        // SAFETY: the processor has AVX2, eight pairs of weights are the 32 bytes that are loaded,
        // and each transmutation is between plain numbers.
        unsafe {
            let pairs: [i32; WIDTH / 2] = transmute(features);
            let mut hidden = [_mm256_setzero_si256(); 2];
            // A pair is spread over a vector more quickly from memory than from a register.
            for (pair, units) in black_box(&pairs).iter().zip(weights) {
                for (sums, eight) in hidden.iter_mut().zip(units.as_chunks::<8>().0) {
                    let weights = _mm256_loadu_si256(eight.as_ptr().cast());
                    let products = _mm256_madd_epi16(_mm256_set1_epi32(*pair), weights);
                    *sums = _mm256_add_epi32(*sums, products);
                }
            }
            transmute(hidden)
        }
    }
}

//! The network's arithmetic in AVX-512, where a row is one vector.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi8, _mm512_add_epi16, _mm512_add_epi32, _mm512_castsi512_si256,
    _mm512_cvtepi8_epi16, _mm512_dpwssd_epi32, _mm512_extracti64x4_epi64, _mm512_loadu_si512,
    _mm512_max_epi16, _mm512_min_epi16, _mm512_mullo_epi16, _mm512_set1_epi16, _mm512_set1_epi32,
    _mm512_setzero_si512, _mm512_srai_epi16,
};
use std::hint::black_box;
use std::mem::transmute;

use super::Vectors;
use crate::rules::kernel::Avx512;
use crate::search::evaluation::network::{
    FEATURE_SHIFT, HIDDEN, HiddenWeights, LARGEST_SUM, Row, SUM_OFFSET, WIDTH,
};

impl Vectors for Avx512 {
    type Sums = [__m512i; 2];

    #[inline(always)]
    fn zeros(self) -> Self::Sums {
        // SAFETY: `self` exists only where the processor has AVX-512.
        [unsafe { _mm512_setzero_si512() }; 2]
    }

    #[inline(always)]
    fn add_rows<const N: usize>(self, [low, high]: Self::Sums, rows: [&Row; N]) -> Self::Sums {
        // SAFETY: the processor has AVX-512, and a row is the 64 bytes that are loaded.
        unsafe {
            let mut bytes = _mm512_setzero_si512();
            for row in rows {
                bytes = _mm512_add_epi8(bytes, _mm512_loadu_si512(row.0.as_ptr().cast()));
            }
            [
                _mm512_add_epi16(low, _mm512_cvtepi8_epi16(_mm512_castsi512_si256(bytes))),
                _mm512_add_epi16(high, _mm512_cvtepi8_epi16(_mm512_extracti64x4_epi64::<1>(bytes))),
            ]
        }
    }

    #[inline(always)]
    fn add_features(self, mut features: Self::Sums, sums: Self::Sums) -> Self::Sums {
        for (feature, sum) in features.iter_mut().zip(sums) {
            // SAFETY: `self` exists only where the processor has AVX-512.
            unsafe {
                let sum = _mm512_max_epi16(sum, _mm512_setzero_si512());
                let sum = _mm512_min_epi16(sum, _mm512_set1_epi16(LARGEST_SUM));
                let offset = _mm512_add_epi16(sum, _mm512_set1_epi16(SUM_OFFSET));
                let product = _mm512_mullo_epi16(sum, offset);
                let added = _mm512_srai_epi16::<{ FEATURE_SHIFT as u32 }>(product);
                *feature = _mm512_add_epi16(*feature, added);
            }
        }
        features
    }

    #[inline(always)]
    fn weigh(self, features: Self::Sums, weights: &HiddenWeights) -> [i32; HIDDEN] {
        // SAFETY: the processor has AVX-512, sixteen pairs of weights are the 64 bytes that are
        // loaded, and each transmutation is between plain numbers.
        unsafe {
            let pairs: [i32; WIDTH / 2] = transmute(features);
            // Four running sums, so that each product need not wait for the last.
            let mut sums = [_mm512_setzero_si512(); 4];
            // A pair is spread over a vector more quickly from memory than from a register.
            let fours = black_box(&pairs).as_chunks::<4>().0.iter().zip(weights.as_chunks::<4>().0);
            for (pairs, units) in fours {
                for part in 0..4 {
                    let weights = _mm512_loadu_si512(units[part].as_ptr().cast());
                    sums[part] =
                        _mm512_dpwssd_epi32(sums[part], weights, _mm512_set1_epi32(pairs[part]));
                }
            }
            let [first, second, third, fourth] = sums;
            let halves = (_mm512_add_epi32(first, second), _mm512_add_epi32(third, fourth));
            transmute(_mm512_add_epi32(halves.0, halves.1))
        }
    }
}

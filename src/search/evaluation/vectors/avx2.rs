//! The network's arithmetic in AVX2.

use std::arch::x86_64::{
    __m256, __m256i, _CMP_GT_OQ, _mm_add_ps, _mm_add_ss, _mm_cvtss_f32, _mm_movehdup_ps,
    _mm_movehl_ps, _mm256_add_epi8, _mm256_add_epi16, _mm256_add_ps, _mm256_and_ps,
    _mm256_castps256_ps128, _mm256_castsi256_si128, _mm256_cmp_ps, _mm256_cvtepi8_epi16,
    _mm256_cvtepi16_epi32, _mm256_cvtepi32_ps, _mm256_extractf128_ps, _mm256_extracti128_si256,
    _mm256_loadu_si256, _mm256_max_epi16, _mm256_mul_ps, _mm256_set1_ps, _mm256_setzero_ps,
    _mm256_setzero_si256,
};

use super::Vectors;
use crate::rules::kernel::Avx2;
use crate::search::evaluation::network::{Rows, WEIGHT_UNIT, WIDTH};
use crate::search::evaluation::patterns::{GROUPS_IN_VIEW, Inputs};

impl Vectors for Avx2 {
    #[inline(always)]
    fn sum_of_views(self, rows: &Rows, inputs: &Inputs) -> [f32; WIDTH] {
        // SAFETY: `self` exists only where the processor has AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let shared = with_rows(self, [zero; 2], rows, &inputs.mobility);
            let mut total = [zero; 2];
            let views = inputs.groups.as_chunks::<GROUPS_IN_VIEW>().0;
            for (view, access) in views.iter().zip(&inputs.access) {
                let mut sums = with_rows(self, shared, rows, access);
                for four in view.as_chunks::<4>().0 {
                    sums = with_rows(self, sums, rows, four);
                }
                for half in 0..2 {
                    total[half] = _mm256_add_epi16(total[half], _mm256_max_epi16(sums[half], zero));
                }
            }
            let mut scaled = [0.0; WIDTH];
            for (sixteen, half) in scaled.as_chunks_mut::<16>().0.iter_mut().zip(total) {
                let quarters = [_mm256_castsi256_si128(half), _mm256_extracti128_si256::<1>(half)];
                for (eight, quarter) in sixteen.as_chunks_mut().0.iter_mut().zip(quarters) {
                    let floats = _mm256_cvtepi32_ps(_mm256_cvtepi16_epi32(quarter));
                    *eight = numbers(_mm256_mul_ps(floats, _mm256_set1_ps(WEIGHT_UNIT)));
                }
            }
            scaled
        }
    }

    #[inline(always)]
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], added: &[f32; N], scale: f32) {
        for (sums, added) in sums.as_chunks_mut().0.iter_mut().zip(added.as_chunks().0) {
            // SAFETY: `self` exists only where the processor has AVX2.
            *sums = numbers(unsafe {
                _mm256_add_ps(lanes(*sums), _mm256_mul_ps(lanes(*added), _mm256_set1_ps(scale)))
            });
        }
    }

    #[inline(always)]
    fn where_positive<const N: usize>(self, mut values: [f32; N], tests: &[f32; N]) -> [f32; N] {
        for (values, tests) in values.as_chunks_mut().0.iter_mut().zip(tests.as_chunks().0) {
            // SAFETY: `self` exists only where the processor has AVX2.
            *values = numbers(unsafe {
                let kept = _mm256_cmp_ps::<_CMP_GT_OQ>(lanes(*tests), _mm256_setzero_ps());
                _mm256_and_ps(lanes(*values), kept)
            });
        }
        values
    }

    #[inline(always)]
    fn dot<const N: usize>(self, one: &[f32; N], other: &[f32; N]) -> f32 {
        // SAFETY: `self` exists only where the processor has AVX2.
        unsafe {
            let mut sums = _mm256_setzero_ps();
            for (one, other) in one.as_chunks().0.iter().zip(other.as_chunks().0) {
                sums = _mm256_add_ps(sums, _mm256_mul_ps(lanes(*one), lanes(*other)));
            }
            let four = _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps::<1>(sums));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }
}

/// `sums`, which are 32 `i16`s, with up to four rows added.
#[inline(always)]
fn with_rows<const N: usize>(
    _: Avx2,
    sums: [__m256i; 2],
    rows: &Rows,
    chosen: &[u16; N],
) -> [__m256i; 2] {
    // SAFETY: an `Avx2` exists only where the processor has it, and a row is the 32 bytes loaded.
    unsafe {
        let mut bytes = _mm256_setzero_si256();
        for row in chosen {
            let row: &[u8; 32] = &rows[usize::from(*row)];
            bytes = _mm256_add_epi8(bytes, _mm256_loadu_si256(row.as_ptr().cast()));
        }
        let low = _mm256_cvtepi8_epi16(_mm256_castsi256_si128(bytes));
        let high = _mm256_cvtepi8_epi16(_mm256_extracti128_si256::<1>(bytes));
        [_mm256_add_epi16(sums[0], low), _mm256_add_epi16(sums[1], high)]
    }
}

#[inline(always)]
fn lanes(numbers: [f32; 8]) -> __m256 {
    // SAFETY: both types are eight `f32`s.
    unsafe { std::mem::transmute(numbers) }
}

#[inline(always)]
fn numbers(lanes: __m256) -> [f32; 8] {
    // SAFETY: both types are eight `f32`s.
    unsafe { std::mem::transmute(lanes) }
}

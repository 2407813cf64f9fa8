//! The kernel for x86-64 processors with AVX-512.

use std::arch::x86_64::{
    _mm256_and_si256 as and, _mm256_andnot_si256 as not_and, _mm256_lzcnt_epi64,
    _mm256_mask_or_epi64, _mm256_srlv_epi64 as shift_down, _mm256_test_epi64_mask,
};

use super::avx2::{lanes, splat, union, upward_flips};
use super::rays::RAYS;
use super::{Avx2, Kernel};
use crate::rules::Square;

/// A value of this type exists only if the processor has the AVX-512 of Ice Lake, Zen 4 or later.
///
/// Earlier processors slow their clock for these instructions, and are left to AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    /// The kernel, if this processor can run it.
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

impl Kernel for Avx512 {
    const NAME: &'static str = "avx512";

    /// This is the AVX2 code. With AVX-512, the compiler merges many pairs of its operations.
    #[inline(always)]
    fn moves(self, mover: u64, opponent: u64) -> u64 {
        self.0.moves(mover, opponent)
    }

    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, square: Square) -> u64 {
        // SAFETY: `self` exists only where `detect` found AVX-512.
        unsafe {
            let rays = &RAYS[square.index()];
            let (own, theirs) = (splat(mover), splat(opponent));
            let up = upward_flips(own, theirs, lanes(rays.up));

            // Towards lower bits, counting leading zeros finds the nearest square that ends the run.
            let ray = lanes(rays.down);
            let zeros = _mm256_lzcnt_epi64(not_and(theirs, ray));
            let is_closed = _mm256_test_epi64_mask(shift_down(splat(1 << 63), zeros), own);
            let run = not_and(shift_down(splat(u64::MAX), zeros), and(ray, theirs));
            union(_mm256_mask_or_epi64(up, is_closed, up, run))
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        self.0.prefetch(item);
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vnni,avx512vpopcntdq")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only where `detect` found all of these features.
        unsafe { with_features(work) }
    }
}

//! The kernel for x86-64 processors with AVX2. A vector has four lanes, and each works on one of
//! the four lines through a square.

use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_cvtsi128_si64, _mm_or_si128, _mm_prefetch, _mm_unpackhi_epi64,
    _mm256_add_epi64, _mm256_and_si256 as and, _mm256_andnot_si256 as not_and,
    _mm256_castsi256_si128, _mm256_cmpeq_epi64, _mm256_cmpgt_epi64, _mm256_extracti128_si256,
    _mm256_or_si256 as or, _mm256_set1_epi64x, _mm256_sllv_epi64 as shift_up,
    _mm256_srlv_epi64 as shift_down, _mm256_xor_si256 as xor,
};

use super::Kernel;
use super::rays::{BRACKETABLE, RAYS, STEPS};
use crate::rules::Square;

/// A value of this type exists only if the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    /// The kernel, if this processor can run it.
    pub fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    const NAME: &'static str = "avx2";

    #[inline(always)]
    fn moves(self, mover: u64, opponent: u64) -> u64 {
        // SAFETY: `self` exists only where `detect` found AVX2.
        unsafe {
            let own = splat(mover);
            let step = lanes(STEPS);
            let double = lanes(STEPS.map(|step| 2 * step));
            let inner = and(splat(opponent), lanes(BRACKETABLE));
            let pairs_up = and(inner, shift_up(inner, step));
            let pairs_down = shift_down(pairs_up, step);

            let mut up = and(inner, shift_up(own, step));
            let mut down = and(inner, shift_down(own, step));
            up = or(up, and(inner, shift_up(up, step)));
            down = or(down, and(inner, shift_down(down, step)));
            for _ in 0..2 {
                up = or(up, and(pairs_up, shift_up(up, double)));
                down = or(down, and(pairs_down, shift_down(down, double)));
            }
            union(or(shift_up(up, step), shift_down(down, step))) & !(mover | opponent)
        }
    }

    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, square: Square) -> u64 {
        // SAFETY: `self` exists only where `detect` found AVX2.
        unsafe {
            let rays = &RAYS[square.index()];
            let (own, theirs) = (splat(mover), splat(opponent));
            let up = upward_flips(own, theirs, lanes(rays.up));

            // A stop is a square that ends the run of the opponent's discs. Going down, the nearest
            // stop is the highest bit. So it is ours if our stops, as a number, exceed the others.
            let ray = lanes(rays.down);
            let stops = not_and(theirs, ray);
            let brackets = and(own, ray);
            let is_closed = _mm256_cmpgt_epi64(brackets, xor(stops, brackets));
            let mut beyond = stops;
            for times in [1, 2, 4] {
                beyond = or(beyond, shift_down(beyond, lanes(STEPS.map(|step| times * step))));
            }
            let down = not_and(beyond, and(ray, is_closed));

            union(or(up, down))
        }
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` exists only where `detect` found all of these features.
        unsafe { with_features(work) }
    }
}

/// The flips towards higher bits. Subtracting one finds the nearest square that ends each run.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn upward_flips(own: __m256i, theirs: __m256i, ray: __m256i) -> __m256i {
    let stops = not_and(theirs, ray);
    let reach = and(ray, xor(stops, _mm256_add_epi64(stops, splat(u64::MAX))));
    let is_open = _mm256_cmpeq_epi64(and(reach, own), splat(0));
    not_and(is_open, and(reach, theirs))
}

#[inline(always)]
pub(super) fn lanes(values: [u64; 4]) -> __m256i {
    // SAFETY: both types are 32 plain bytes.
    unsafe { std::mem::transmute(values) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn splat(bits: u64) -> __m256i {
    _mm256_set1_epi64x(bits as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union(four: __m256i) -> u64 {
    let two = _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
    _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
}

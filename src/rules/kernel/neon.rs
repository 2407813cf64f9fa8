//! The kernel for 64-bit ARM processors, all of which have NEON.

use std::arch::aarch64::{
    uint64x2_t, vandq_u64 as and, vbicq_u64 as and_not, vbslq_u64 as select, vdupq_n_u64 as splat,
    veorq_u64 as xor, vgetq_lane_u64, vld1q_s64, vld1q_u64, vorrq_u64 as or, vshlq_u64 as shift,
    vsubq_u64, vtstq_u64,
};
use std::arch::asm;

use super::Kernel;
use super::rays::{BRACKETABLE, RAYS, STEPS};
use crate::rules::Square;

/// Two lanes of 64 bits.
#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Kernel for Neon {
    const NAME: &'static str = "neon";

    /// One lane goes up a line and the other down it, since a negative shift goes the other way.
    #[inline(always)]
    fn moves(self, mover: u64, opponent: u64) -> u64 {
        // SAFETY: every processor has NEON, and each load is of a whole array.
        unsafe {
            let mut ends = splat(0);
            for (step, bracketable) in STEPS.into_iter().zip(BRACKETABLE) {
                let both_ways = |by: u64| vld1q_s64([by as i64, -(by as i64)].as_ptr());
                let (step, double) = (both_ways(step), both_ways(2 * step));
                let inner = splat(opponent & bracketable);
                let pairs = and(inner, shift(inner, step));
                let mut run = and(inner, shift(splat(mover), step));
                run = select(shift(run, step), inner, run);
                for _ in 0..2 {
                    run = or(run, and(pairs, shift(run, double)));
                }
                ends = or(ends, shift(run, step));
            }
            union(ends) & !(mover | opponent)
        }
    }

    /// To find the flips towards lower bits, this reverses the bits and looks upwards again.
    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, square: Square) -> u64 {
        let (rays, turned_rays) = (&RAYS[square.index()].up, &RAYS[63 - square.index()].up);
        let turned = upward_flips(mover.reverse_bits(), opponent.reverse_bits(), turned_rays);
        upward_flips(mover, opponent, rays) | turned.reverse_bits()
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        // SAFETY: a prefetch changes nothing and cannot fault.
        unsafe {
            asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
        }
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Subtracting one finds the nearest square that ends each run.
#[inline(always)]
fn upward_flips(mover: u64, opponent: u64, rays: &[u64; 4]) -> u64 {
    // SAFETY: every processor has NEON, and each load is of a whole pair.
    unsafe {
        let mut reached = splat(0);
        for pair in rays.as_chunks::<2>().0 {
            let ray = vld1q_u64(pair.as_ptr());
            let stops = and_not(ray, splat(opponent));
            let reach = and(ray, xor(stops, vsubq_u64(stops, splat(1))));
            reached = or(reached, and(reach, vtstq_u64(reach, splat(mover))));
        }
        union(reached) & opponent
    }
}

#[inline(always)]
fn union(two: uint64x2_t) -> u64 {
    // SAFETY: every processor has NEON.
    unsafe { vgetq_lane_u64::<0>(two) | vgetq_lane_u64::<1>(two) }
}

//! The kernel for any processor.

use super::Kernel;
use super::rays::{BRACKETABLE, RAYS, STEPS};
use crate::rules::Square;

/// Plain 64-bit arithmetic.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {
    const NAME: &'static str = "portable";

    #[inline(always)]
    fn moves(self, mover: u64, opponent: u64) -> u64 {
        let mut ends = 0;
        for (step, bracketable) in STEPS.into_iter().zip(BRACKETABLE) {
            let inner = opponent & bracketable;
            ends |= run_ends(mover, inner, step, |bits, by| bits << by);
            ends |= run_ends(mover, inner, step, |bits, by| bits >> by);
        }
        ends & !(mover | opponent)
    }

    #[inline(always)]
    fn flips(self, mover: u64, opponent: u64, square: Square) -> u64 {
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for ray in rays.up {
            let stops = ray & !opponent;
            let bracket = stops & stops.wrapping_neg() & mover;
            flips |= ray & bracket.saturating_sub(1);
        }
        for ray in rays.down {
            // The extra bit keeps the shift below 64; if it is picked, `ray` masks it away.
            let nearest = (1 << 63) >> (ray & !opponent | 1).leading_zeros();
            let bracket = nearest & ray & mover;
            flips |= ray & (bracket.wrapping_neg() << 1);
        }
        flips
    }

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// The squares just past each run of `inner` that starts beside `mover`. A run is at most six long.
#[inline(always)]
fn run_ends(mover: u64, inner: u64, step: u64, shift: impl Fn(u64, u64) -> u64) -> u64 {
    let pairs = inner & shift(inner, step);
    let mut run = inner & shift(mover, step);
    run |= inner & shift(run, step);
    run |= pairs & shift(run, 2 * step);
    run |= pairs & shift(run, 2 * step);
    shift(run, step)
}

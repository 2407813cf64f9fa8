//! Finds moves and flips on bitboards. Each kernel does so with the instructions of one kind of
//! processor.
//!
//! Hot loops are generic over [`Kernel`] and choose one once, with [`crate::with_kernel!`].

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(target_arch = "aarch64")]
#[allow(unsafe_code)]
mod neon;
mod portable;
mod rays;

use std::sync::LazyLock;

#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

use super::Square;

/// The two operations that all the rules rest on, for an 8x8 grid.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// The name that `othello --version` shows.
    const NAME: &'static str;

    /// The legal moves of `mover`: the empty squares from which it would flip a disc of `opponent`.
    fn moves(self, mover: u64, opponent: u64) -> u64;

    /// The discs of `opponent` that `mover` would flip by playing `square`.
    fn flips(self, mover: u64, opponent: u64, square: Square) -> u64;

    /// Hints that `item` will soon be read.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}

    /// Calls `work` in a function that is compiled for this kernel's instructions.
    ///
    /// Only code that is inlined into that function can use them. So mark `work`, and the hot
    /// functions that it calls, `#[inline(always)]`. A recursive function cannot be inlined, so it
    /// wraps its own body in `run`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// Evaluates an expression with the fastest [`Kernel`] that this processor has, or a given one.
///
/// ```
/// use othello::{Position, with_kernel};
///
/// let moves = with_kernel!(|kernel| Position::default().legal_moves_with(kernel));
/// assert_eq!(moves.to_string(), "d3 c4 f5 e6");
/// ```
#[macro_export]
macro_rules! with_kernel {
    (|$kernel:ident| $work:expr) => {
        $crate::with_kernel!($crate::rules::kernel::AnyKernel::chosen(), |$kernel| $work)
    };
    ($any:expr, |$kernel:ident| $work:expr) => {{
        use $crate::rules::kernel::AnyKernel;
        match $any {
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512($kernel) => $crate::with_kernel!(@run $kernel, $work),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2($kernel) => $crate::with_kernel!(@run $kernel, $work),
            #[cfg(target_arch = "aarch64")]
            AnyKernel::Neon($kernel) => $crate::with_kernel!(@run $kernel, $work),
            AnyKernel::Portable($kernel) => $crate::with_kernel!(@run $kernel, $work),
        }
    }};
    (@run $kernel:ident, $work:expr) => {
        $crate::rules::kernel::Kernel::run(
            $kernel,
            #[inline(always)]
            || $work,
        )
    };
}

/// One of the kernels of this architecture.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum AnyKernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    Portable(Portable),
}

impl AnyKernel {
    /// The kernels that this processor can run, the fastest first.
    pub fn available() -> Vec<Self> {
        let kernels = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Some(Self::Neon(Neon)),
            Some(Self::Portable(Portable)),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The kernel to use. It is the fastest, unless `OTHELLO_KERNEL` names another that can run.
    #[inline]
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<AnyKernel> = LazyLock::new(|| {
            let wanted = std::env::var_os("OTHELLO_KERNEL").unwrap_or_default();
            let available = AnyKernel::available();
            *available.iter().find(|kernel| wanted == kernel.name()).unwrap_or(&available[0])
        });
        *CHOSEN
    }

    /// The name that `othello --version` shows.
    pub fn name(self) -> &'static str {
        fn name_of<K: Kernel>(_: K) -> &'static str {
            K::NAME
        }
        with_kernel!(self, |kernel| name_of(kernel))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{positions, seeded};
    use crate::rules::{Position, Squares, Wide};

    /// The obvious way: walk outwards in each direction.
    fn walked_flips(position: Position, from: Square) -> Squares<Wide> {
        let mut flips = Vec::new();
        for (down, right) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))) {
            let (row, col) = (i64::from(from.row()), i64::from(from.col()));
            let at = |steps: i64| position.size().square(row + steps * down, col + steps * right);
            let holds = |steps, colour| at(steps).and_then(|at| position.disc(at)) == Some(colour);
            let run = (1..16).take_while(|steps| holds(*steps, !position.turn())).count() as i64;
            if holds(run + 1, position.turn()) {
                flips.extend((1..=run).filter_map(at));
            }
        }
        flips.into_iter().collect()
    }

    fn all_flips(kernel: impl Kernel, position: Position) -> (Squares<Wide>, Vec<Squares<Wide>>) {
        let flips = position.empties().map(|square| position.flips_with(kernel, square));
        (position.legal_moves_with(kernel), flips.collect())
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn every_kernel_agrees_with_a_walk(position in positions()) {
            let flips: Vec<_> = position.empties().map(|at| walked_flips(position, at)).collect();
            let legal = position.empties().filter(|at| !walked_flips(position, *at).is_empty());
            let walked = (legal.collect(), flips);
            for any in AnyKernel::available() {
                prop_assert_eq!(&with_kernel!(any, |kernel| all_flips(kernel, position)), &walked);
            }
        }
    }
}

//! Move generation and flipping on bitboards, in a portable and a vector version.
//!
//! Hot loops are generic over [`Kernel`] and choose one once, with [`crate::with_kernel!`].

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
mod portable;
mod rays;

#[cfg(target_arch = "x86_64")]
pub use avx2::Avx2;
pub use portable::Portable;

use super::Square;

/// The two operations that all the rules rest on, for an 8x8 grid.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// The name that `othello --version` shows.
    const NAME: &'static str;

    /// The empty squares where `mover` brackets a disc of `opponent`.
    fn moves(self, mover: u64, opponent: u64) -> u64;

    /// The discs of `opponent` that `mover` brackets from `square`.
    fn flips(self, mover: u64, opponent: u64, square: Square) -> u64;

    /// Hints that `item` will soon be read.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}

    /// Calls `work` in a function that is compiled for this kernel's instructions.
    ///
    /// Only what is inlined into that function gains, so mark `work` and the hot functions that
    /// it calls `#[inline(always)]`. A recursive function wraps its own body in `run`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
}

/// Evaluates an expression with the fastest [`Kernel`] that this processor has.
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
        match $crate::rules::kernel::vector() {
            Some($kernel) => $crate::rules::kernel::Kernel::run(
                $kernel,
                #[inline(always)]
                || $work,
            ),
            None => {
                let $kernel = $crate::rules::kernel::Portable;
                $work
            }
        }
    };
}

/// The vector kernel, unless the processor lacks it or `OTHELLO_KERNEL=portable` is set.
#[cfg(target_arch = "x86_64")]
#[inline]
pub fn vector() -> Option<Avx2> {
    static CHOICE: std::sync::LazyLock<Option<Avx2>> = std::sync::LazyLock::new(|| {
        let refused = std::env::var_os("OTHELLO_KERNEL").is_some_and(|name| name == Portable::NAME);
        Avx2::detect().filter(|_| !refused)
    });
    *CHOICE
}

/// This architecture has no vector kernel.
#[cfg(not(target_arch = "x86_64"))]
#[inline]
pub fn vector() -> Option<Portable> {
    None
}

/// The name of the kernel in use.
pub fn name() -> &'static str {
    fn name_of<K: Kernel>(_: K) -> &'static str {
        K::NAME
    }
    vector().map_or(Portable::NAME, name_of)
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
        fn both_kernels_agree_with_a_walk(position in positions()) {
            let flips: Vec<_> = position.empties().map(|at| walked_flips(position, at)).collect();
            let legal = position.empties().filter(|at| !walked_flips(position, *at).is_empty());
            let portable = all_flips(Portable, position);
            prop_assert_eq!(&portable, &(legal.collect(), flips));
            if let Some(kernel) = vector() {
                prop_assert_eq!(all_flips(kernel, position), portable);
            }
        }
    }
}

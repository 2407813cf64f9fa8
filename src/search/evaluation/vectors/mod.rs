//! The network's arithmetic, for each kernel.
//!
//! Both kernels do the same operations in the same order, so their results agree to the bit. The
//! lengths are multiples of eight.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;

use super::network::{Rows, WEIGHT_UNIT, WIDTH};
use super::patterns::{GROUPS_IN_VIEW, Inputs};
use crate::rules::kernel::{Kernel, Portable};

/// A kernel that can run the network.
pub trait Vectors: Kernel {
    /// Adds up each view's rows, drops the negative sums, and adds up the views.
    ///
    /// Four rows at a time are added as bytes, since a vector holds twice as many of those.
    fn sum_of_views(self, rows: &Rows, inputs: &Inputs) -> [f32; WIDTH];

    /// Adds `added` times `scale` to `sums`.
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], added: &[f32; N], scale: f32);

    /// `values`, with zero wherever `tests` is not above zero.
    fn where_positive<const N: usize>(self, values: [f32; N], tests: &[f32; N]) -> [f32; N];

    /// The sum of the products.
    fn dot<const N: usize>(self, one: &[f32; N], other: &[f32; N]) -> f32;
}

/// Adds up to four rows to `sums`.
#[inline(always)]
fn add_rows<const N: usize>(sums: &mut [i16; WIDTH], rows: &Rows, chosen: &[u16; N]) {
    let mut bytes = [0u8; WIDTH];
    for row in chosen {
        for (byte, weight) in bytes.iter_mut().zip(&rows[usize::from(*row)]) {
            *byte = byte.wrapping_add(*weight);
        }
    }
    for (sum, byte) in sums.iter_mut().zip(bytes) {
        *sum += i16::from(byte as i8);
    }
}

impl Vectors for Portable {
    #[inline(always)]
    fn sum_of_views(self, rows: &Rows, inputs: &Inputs) -> [f32; WIDTH] {
        let mut shared = [0; WIDTH];
        add_rows(&mut shared, rows, &inputs.mobility);
        let mut total = [0i16; WIDTH];
        let views = inputs.groups.as_chunks::<GROUPS_IN_VIEW>().0;
        for (view, access) in views.iter().zip(&inputs.access) {
            let mut sums = shared;
            add_rows(&mut sums, rows, access);
            for four in view.as_chunks::<4>().0 {
                add_rows(&mut sums, rows, four);
            }
            for (total, sum) in total.iter_mut().zip(sums) {
                *total += sum.max(0);
            }
        }
        total.map(|total| f32::from(total) * WEIGHT_UNIT)
    }

    #[inline(always)]
    fn add_scaled<const N: usize>(self, sums: &mut [f32; N], added: &[f32; N], scale: f32) {
        for (sum, added) in sums.iter_mut().zip(added) {
            *sum += added * scale;
        }
    }

    #[inline(always)]
    fn where_positive<const N: usize>(self, mut values: [f32; N], tests: &[f32; N]) -> [f32; N] {
        for (value, test) in values.iter_mut().zip(tests) {
            *value = if *test > 0.0 { *value } else { 0.0 };
        }
        values
    }

    #[inline(always)]
    fn dot<const N: usize>(self, one: &[f32; N], other: &[f32; N]) -> f32 {
        let mut sums = [0.0; 8];
        for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
            for lane in 0..8 {
                sums[lane] += one[lane] * other[lane];
            }
        }
        let [a, b, c, d, e, f, g, h] = sums;
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::seeded;
    use crate::with_kernel;

    fn results(kernel: impl Vectors, mut one: [f32; 32], other: [f32; 32]) -> ([f32; 32], f32) {
        kernel.add_scaled(&mut one, &other, 0.37);
        (kernel.where_positive(one, &other), kernel.dot(&one, &other))
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_kernels_agree_to_the_bit(
            one in prop::array::uniform32(-9.0f32..9.0),
            other in prop::array::uniform32(-9.0f32..9.0),
        ) {
            let fastest = with_kernel!(|kernel| results(kernel, one, other));
            prop_assert_eq!(fastest, results(Portable, one, other));
        }
    }
}

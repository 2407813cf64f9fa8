//! The eight ways to rotate and reflect a board. The result of one is called an image.

use super::{Bits, PositionOf, Size, Square};

/// A rotation or reflection. Bit 0 of its number mirrors left and right, then bit 1 mirrors top
/// and bottom, then bit 2 swaps rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The symmetry that undoes this one.
    ///
    /// ```
    /// # use othello::rules::Symmetry;
    /// assert_eq!(Symmetry::ALL[5].inverse(), Symmetry::ALL[6]);
    /// ```
    pub const fn inverse(self) -> Self {
        // Only the two quarter turns are not their own inverses.
        match self.0 {
            5 => Self(6),
            6 => Self(5),
            _ => self,
        }
    }

    /// The place of this symmetry in [`Self::ALL`].
    ///
    /// ```
    /// assert_eq!(othello::rules::Symmetry::ALL[3].number(), 3);
    /// ```
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The image of a bitboard that lies on a board of `size`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Symmetry::ALL[1].bits(0b0001, Size::Four), 0b1000);
    /// ```
    #[inline]
    pub const fn bits(self, mut bits: u64, size: Size) -> u64 {
        let margin = 8 - size.side();
        if self.0 & 1 != 0 {
            bits = bits.reverse_bits().swap_bytes() >> margin;
        }
        if self.0 & 2 != 0 {
            bits = bits.swap_bytes() >> (8 * margin);
        }
        if self.0 & 4 != 0 {
            bits = swap_blocks(bits, 0x00aa_00aa_00aa_00aa, 7);
            bits = swap_blocks(bits, 0x0000_cccc_0000_cccc, 14);
            bits = swap_blocks(bits, 0x0000_0000_f0f0_f0f0, 28);
        }
        bits
    }

    /// The image of a square that lies on a board of `size`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Symmetry::ALL[4].square("f5".parse()?, Size::Eight).to_string(), "e6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn square(self, square: Square, size: Size) -> Square {
        let mirrored = |at: u8, bit: u8| if self.0 & bit == 0 { at } else { size.side() + 1 - at };
        let (row, col) = (mirrored(square.row(), 2), mirrored(square.col(), 1));
        let (row, col) = if self.0 & 4 == 0 { (row, col) } else { (col, row) };
        Square::new(row.into(), col.into()).expect("the square is on the board")
    }

    /// The image of a position.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let start = Position::default();
    /// assert_eq!(Symmetry::ALL[3].position(start), start);
    /// ```
    pub fn position<B: Bits>(self, position: PositionOf<B>) -> PositionOf<B> {
        let ((black, white), size) = (position.bitboards(), position.size());
        let (black, white) = (black.image(self, size), white.image(self, size));
        PositionOf::from_valid_bits(black, white, position.turn(), size).with_goal(position.goal())
    }
}

/// Swaps the bits in `lower` with those `distance` above them.
const fn swap_blocks(bits: u64, lower: u64, distance: u32) -> u64 {
    let differing = (bits ^ (bits >> distance)) & lower;
    bits ^ differing ^ (differing << distance)
}

impl<B: Bits> PositionOf<B> {
    /// The eight images, in the order of [`Symmetry::ALL`].
    ///
    /// ```
    /// # use othello::rules::*;
    /// let start = Position::default();
    /// assert_eq!(start.symmetries().iter().filter(|image| **image == start).count(), 4);
    /// ```
    pub fn symmetries(self) -> [Self; 8] {
        Symmetry::ALL.map(|symmetry| symmetry.position(self))
    }

    /// The image with the smallest `(black, white)` bitboards. All eight images give the same one.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let start = Position::default();
    /// let [one, other] = [start.after(Some("f5".parse()?))?, start.after(Some("d3".parse()?))?];
    /// assert_eq!(one.canonical(), other.canonical());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(self) -> Self {
        self.canonical_symmetry().position(self)
    }

    /// The first symmetry that gives [`Self::canonical`].
    ///
    /// ```
    /// let position = othello::Position::default().passed();
    /// assert_eq!(position.canonical_symmetry().position(position), position.canonical());
    /// ```
    pub fn canonical_symmetry(self) -> Symmetry {
        let image = |symmetry: &Symmetry| symmetry.position(self).bitboards();
        Symmetry::ALL.into_iter().min_by_key(image).unwrap_or(Symmetry::ALL[0])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{positions, seeded};

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn symmetries_keep_the_rules(position in positions()) {
            for symmetry in Symmetry::ALL {
                let image = symmetry.position(position);
                let moves = position.legal_moves().0.image(symmetry, position.size());
                prop_assert_eq!(image.legal_moves().0, moves);
                prop_assert_eq!(symmetry.inverse().position(image), position);
                prop_assert_eq!(image.canonical(), position.canonical());
            }
        }
    }
}

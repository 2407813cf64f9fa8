//! The eight ways to turn and mirror a board.

use super::{Position, Size, Square};

/// A rotation or reflection. Bit 0 of its number mirrors left and right, then bit 1 mirrors top
/// and bottom, then bit 2 swaps rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The image of a bitboard that lies on a board of `size`.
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
    pub const fn square(self, square: Square, size: Size) -> Square {
        Square::from_index(self.bits(square.bit(), size).trailing_zeros())
    }

    /// The image of a position.
    pub fn position(self, position: Position) -> Position {
        let ((black, white), size) = (position.bitboards(), position.size());
        let (black, white) = (self.bits(black, size), self.bits(white, size));
        Position::from_valid_bits(black, white, position.turn(), size)
    }
}

/// Swaps the bits in `lower` with those `distance` above them.
const fn swap_blocks(bits: u64, lower: u64, distance: u32) -> u64 {
    let differing = (bits ^ (bits >> distance)) & lower;
    bits ^ differing ^ (differing << distance)
}

impl Position {
    /// The eight images, in the order of [`Symmetry::ALL`].
    pub fn symmetries(self) -> [Self; 8] {
        Symmetry::ALL.map(|symmetry| symmetry.position(self))
    }

    /// The image with the smallest `(black, white)` bitboards, which all eight share.
    pub fn canonical(self) -> Self {
        self.symmetries().into_iter().min_by_key(|image| image.bitboards()).unwrap_or(self)
    }
}

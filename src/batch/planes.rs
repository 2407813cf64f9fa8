//! Bitboards as one byte a square, which is how NumPy stores booleans.

use crate::rules::{BITS_AS_BYTES, Size, SmallPosition, Squares};

/// Writes `bits` row by row at the start of `plane`.
#[inline(always)]
pub(super) fn write(bits: u64, size: Size, plane: &mut [u8]) {
    #[inline(always)]
    fn rows<const SIDE: usize>(bits: u64, plane: &mut [u8]) {
        let (rows, _) = plane[..SIDE * SIDE].as_chunks_mut::<SIDE>();
        for (row, byte) in rows.iter_mut().zip(bits.to_le_bytes()) {
            row.copy_from_slice(&BITS_AS_BYTES[usize::from(byte)][..SIDE]);
        }
    }
    match size {
        Size::Eight => rows::<8>(bits, plane),
        Size::Six => rows::<6>(bits, plane),
        _ => rows::<4>(bits, plane),
    }
}

/// Writes the mover's discs and then the opponent's: `2 * area` bytes.
#[inline(always)]
pub fn write_observation(position: SmallPosition, planes: &mut [u8]) {
    let ((mover, opponent), size) = (position.sides(), position.size());
    write(mover, size, planes);
    write(opponent, size, &mut planes[size.area().into()..]);
}

/// Writes `area + 1` bytes: whether each action is legal. With no `legal` square, the pass is.
#[inline(always)]
pub(super) fn write_legal_mask(legal: Squares, size: Size, mask: &mut [u8]) {
    write(legal.0, size, mask);
    mask[usize::from(size.area())] = legal.is_empty().into();
}

/// Writes a signed byte for each square: 1 for a black disc, -1 for a white one, 0 for none.
#[inline(always)]
pub(super) fn write_grid(position: SmallPosition, grid: &mut [u8]) {
    #[inline(always)]
    fn rows<const SIDE: usize>((black, white): (u64, u64), grid: &mut [u8]) {
        let spread = |byte: u8| u64::from_ne_bytes(BITS_AS_BYTES[usize::from(byte)]);
        let (rows, _) = grid[..SIDE * SIDE].as_chunks_mut::<SIDE>();
        let bytes = black.to_le_bytes().into_iter().zip(white.to_le_bytes());
        for (row, (black, white)) in rows.iter_mut().zip(bytes) {
            // The product turns each byte that is 1 into 0xff, which is -1.
            row.copy_from_slice(&(spread(black) | (spread(white) * 0xff)).to_ne_bytes()[..SIDE]);
        }
    }
    match position.size() {
        Size::Four => rows::<4>(position.bitboards(), grid),
        Size::Six => rows::<6>(position.bitboards(), grid),
        _ => rows::<8>(position.bitboards(), grid),
    }
}

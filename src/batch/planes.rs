//! Bitboards as one byte a square, which is how NumPy stores booleans.

use crate::rules::{Position, ROW_BYTES, Size};

/// Writes `bits` row by row at the start of `plane`.
#[inline(always)]
pub(super) fn write(bits: u64, size: Size, plane: &mut [u8]) {
    #[inline(always)]
    fn rows<const SIDE: usize>(bits: u64, plane: &mut [u8]) {
        let (rows, _) = plane[..SIDE * SIDE].as_chunks_mut::<SIDE>();
        for (row, byte) in rows.iter_mut().zip(bits.to_le_bytes()) {
            row.copy_from_slice(&ROW_BYTES[usize::from(byte)][..SIDE]);
        }
    }
    match size {
        Size::Four => rows::<4>(bits, plane),
        Size::Six => rows::<6>(bits, plane),
        Size::Eight => rows::<8>(bits, plane),
    }
}

/// Writes the mover's discs and then the opponent's: `2 * area` bytes.
#[inline(always)]
pub fn write_observation(position: Position, planes: &mut [u8]) {
    let ((mover, opponent), size) = (position.sides(), position.size());
    write(mover, size, planes);
    write(opponent, size, &mut planes[size.area().into()..]);
}

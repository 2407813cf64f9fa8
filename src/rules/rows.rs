//! A table that spreads one row of a bitboard out to one byte for each square.

/// The eight bits of each byte, as eight bytes.
pub const BITS_AS_BYTES: [[u8; 8]; 256] = {
    let mut rows = [[0; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        rows[cell / 8][cell % 8] = ((cell / 8) >> (cell % 8) & 1) as u8;
        cell += 1;
    }
    rows
};

//! The exact bytes of the judge's output.

use crate::rules::{BITS_AS_BYTES, SmallPosition, Squares};

/// Room for the longest line, with the spare bytes that fixed-size copies write past its end.
const ROOM: usize = 512;
const SQUARE_WIDTH: usize = "(1,1) ".len();

/// How many eight-byte words it takes to list all eight squares of a row.
const ROW_WORDS: usize = SQUARE_WIDTH;
/// This many words hold five squares. Few rows have more moves than that.
const USUAL_WORDS: usize = 4;

/// The text that lists each set of squares in row 1, such as `(1,3) (1,5) `.
static ROW_TEXTS: [[[u8; 8]; ROW_WORDS]; 256] = {
    let mut listed = [[[0; 8]; ROW_WORDS]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (set, column) = (entry / 8, entry % 8);
        if set >> column & 1 == 1 {
            let at = SQUARE_WIDTH * (set & ((1usize << column) - 1)).count_ones() as usize;
            let text = [b'(', b'1', b',', b'1' + column as u8, b')', b' '];
            let after = listed[set].as_flattened_mut().split_at_mut(at).1;
            after.split_at_mut(SQUARE_WIDTH).0.copy_from_slice(&text);
        }
        entry += 1;
    }
    listed
};

/// Adding these to the words of a row's text raises each row digit by one. The pattern repeats
/// every three words.
const NEXT_ROW: [u64; 3] = [1 << 8 | 1 << 56, 1 << 40, 1 << 24];

/// Each count as `%2d`.
static COUNT_TEXTS: [[u8; 2]; 65] = {
    let mut padded = [*b" 0"; 65];
    let mut count = 0;
    while count <= 64 {
        padded[count][1] += count as u8 % 10;
        if count >= 10 {
            padded[count][0] = b'0' + count as u8 / 10;
        }
        count += 1;
    }
    padded
};

const EMPTY_ROW: u64 = u64::from_le_bytes(*b"--------");

/// The reply to an `L` or an `M`, before it is spelt out.
#[derive(Clone, Copy, Debug)]
pub enum Reply {
    Moves(Squares),
    Counts(u8, u8),
}

/// Output that has not been taken yet.
#[derive(Debug, Default)]
pub struct Answer {
    buffer: Vec<u8>,
    length: usize,
}

impl Answer {
    /// Everything written since the last call.
    pub fn take(&mut self) -> &[u8] {
        &self.buffer[..std::mem::take(&mut self.length)]
    }

    #[inline(always)]
    fn room(&mut self) -> &mut [u8] {
        if self.buffer.len() < self.length + ROOM {
            self.grow();
        }
        &mut self.buffer[self.length..][..ROOM]
    }

    #[cold]
    fn grow(&mut self) {
        self.buffer.resize(self.length + 16 * ROOM, 0);
    }

    #[inline(always)]
    pub fn line(&mut self, text: &[u8]) {
        let room = self.room();
        room[..text.len()].copy_from_slice(text);
        room[text.len()] = b'\n';
        self.length += text.len() + 1;
    }

    #[inline(always)]
    pub fn reply(&mut self, reply: Reply) {
        match reply {
            Reply::Moves(moves) => self.moves(moves),
            Reply::Counts(black, white) => self.counts(black, white),
        }
    }

    #[inline(always)]
    fn moves(&mut self, moves: Squares) {
        if moves.is_empty() {
            return self.line(b"No legal move.");
        }
        let (room, mut length) = (self.room(), 0);
        // Writing every row, even an empty one, spares a branch that cannot be predicted.
        for (row, set) in (0..).zip(moves.0.to_le_bytes()) {
            let width = SQUARE_WIDTH * set.count_ones() as usize;
            write_row::<USUAL_WORDS>(&mut room[length..], row, set);
            if width > 8 * USUAL_WORDS {
                write_row::<ROW_WORDS>(&mut room[length..], row, set);
            }
            length += width;
        }
        room[length - 1] = b'\n';
        self.length += length;
    }

    #[inline(always)]
    fn counts(&mut self, black: u8, white: u8) {
        const LINE: &[u8] = b"Black - xx White - xx\n";
        let room = self.room();
        room[..LINE.len()].copy_from_slice(LINE);
        room[8..10].copy_from_slice(&COUNT_TEXTS[usize::from(black)]);
        room[19..21].copy_from_slice(&COUNT_TEXTS[usize::from(white)]);
        self.length += LINE.len();
    }

    pub fn board(&mut self, position: SmallPosition) {
        let spread = |bits: u8| u64::from_le_bytes(BITS_AS_BYTES[usize::from(bits)]);
        let (black, white) = position.bitboards();
        for (black, white) in black.to_le_bytes().into_iter().zip(white.to_le_bytes()) {
            let row = EMPTY_ROW
                + spread(black) * u64::from(b'B' - b'-')
                + spread(white) * u64::from(b'W' - b'-');
            self.line(&row.to_le_bytes());
        }
    }
}

/// Lists the squares in `set`, writing only the first `WORDS` words. `row` counts from 0.
#[inline(always)]
fn write_row<const WORDS: usize>(room: &mut [u8], row: u64, set: u8) {
    let words = room[..8 * WORDS].as_chunks_mut::<8>().0;
    for place in 0..WORDS {
        let in_first_row = u64::from_le_bytes(ROW_TEXTS[usize::from(set)][place]);
        words[place] = (in_first_row + row * NEXT_ROW[place % 3]).to_le_bytes();
    }
}

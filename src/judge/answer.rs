//! The exact bytes of the judge's output.

use crate::rules::{ROW_BYTES, SmallPosition, Squares};

/// Room for the longest line, with the spare bytes that fixed-size copies write past its end.
const ROOM: usize = 512;
const LISTED_WIDTH: usize = "(1,1) ".len();

/// `(r,c) ` for each square, padded for a one-word copy. Entry 64 serves a list that has run out.
static LISTED: [[u8; 8]; 65] = {
    let mut listed = [*b"(1,1)   "; 65];
    let mut square = 0;
    while square < 64 {
        listed[square][1] += square as u8 / 8;
        listed[square][3] += square as u8 % 8;
        square += 1;
    }
    listed
};

/// Each count as `%2d`.
static PADDED: [[u8; 2]; 65] = {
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
        // Writing a fixed number, too many if need be, spares a branch that cannot be predicted.
        const AT_ONCE: usize = 7;
        if moves.is_empty() {
            return self.line(b"No legal move.");
        }
        let length = LISTED_WIDTH * moves.len();
        let room = self.room();
        let (mut left, mut at) = (moves.0, 0);
        while left != 0 {
            let block = &mut room[at..][..AT_ONCE * LISTED_WIDTH + 2];
            for place in 0..AT_ONCE {
                let listed = &LISTED[left.trailing_zeros() as usize];
                block[place * LISTED_WIDTH..][..8].copy_from_slice(listed);
                left &= left.wrapping_sub(1);
            }
            at += AT_ONCE * LISTED_WIDTH;
        }
        room[length - 1] = b'\n';
        self.length += length;
    }

    #[inline(always)]
    fn counts(&mut self, black: u8, white: u8) {
        const LINE: &[u8] = b"Black - xx White - xx\n";
        let room = self.room();
        room[..LINE.len()].copy_from_slice(LINE);
        room[8..10].copy_from_slice(&PADDED[usize::from(black)]);
        room[19..21].copy_from_slice(&PADDED[usize::from(white)]);
        self.length += LINE.len();
    }

    pub fn board(&mut self, position: SmallPosition) {
        let spread = |bits: u8| u64::from_le_bytes(ROW_BYTES[usize::from(bits)]);
        let (black, white) = position.bitboards();
        for (black, white) in black.to_le_bytes().into_iter().zip(white.to_le_bytes()) {
            let row = EMPTY_ROW
                + spread(black) * u64::from(b'B' - b'-')
                + spread(white) * u64::from(b'W' - b'-');
            self.line(&row.to_le_bytes());
        }
    }
}

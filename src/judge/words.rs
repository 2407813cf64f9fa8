//! What the words of a game mean: board rows, the side to move, and commands.

use super::error::Fault;
use crate::rules::{Colour, Size, SmallPosition, Square};
use crate::text::quote;

/// Whether `word` is made of squares alone.
pub fn is_cells(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| matches!(byte, b'-' | b'B' | b'W' | b'b' | b'w'))
}

fn is_command(word: &str) -> bool {
    match word.to_ascii_uppercase().as_bytes() {
        [b'L' | b'Q'] => true,
        [b'M', digits @ ..] => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

/// A board that is being read. Its rows may have spaces inside them, and may share a line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    black: u64,
    white: u64,
    cells: usize,
    cells_on_line: usize,
}

impl Board {
    pub fn is_complete(&self) -> bool {
        self.cells == 64
    }

    /// The row that is being read, from 1.
    pub fn row(&self) -> usize {
        self.cells / 8 + 1
    }

    /// Adds `row` if it is in the strict layout and a row is expected. Returns whether it did.
    #[inline]
    pub fn add_strict_row(&mut self, row: &[u8; 8]) -> bool {
        let find = |cell: u8| columns_of(row, cell);
        let (black, white) = (find(b'B'), find(b'W'));
        let fits = black | white | find(b'-') == 0xff && self.cells_on_line == 0;
        if !fits || self.is_complete() {
            return false;
        }
        self.black |= black << self.cells;
        self.white |= white << self.cells;
        self.cells += 8;
        true
    }

    pub fn add(&mut self, word: &str) -> Result<(), Fault> {
        if is_command(word) {
            return Err(Fault::CommandForRow(word.into(), self.row()));
        }
        if let Some(odd) = word.chars().find(|cell| !is_cells(cell.encode_utf8(&mut [0; 4]))) {
            return Err(Fault::NoSquare(odd.into(), word.into()));
        }
        let begun = self.cells % 8;
        if begun + word.len() > 8 {
            let is_next_row = word.len() == 8;
            return Err(Fault::RowLength(if is_next_row { begun } else { begun + word.len() }));
        }
        for cell in word.bytes() {
            self.black |= u64::from(cell.eq_ignore_ascii_case(&b'B')) << self.cells;
            self.white |= u64::from(cell.eq_ignore_ascii_case(&b'W')) << self.cells;
            self.cells += 1;
        }
        self.cells_on_line += word.len();
        Ok(())
    }

    /// Checks that the line does not end in the middle of a row.
    pub fn end_line(&mut self) -> Result<(), Fault> {
        let on_line = std::mem::take(&mut self.cells_on_line);
        let last_disc = self.cells.checked_sub(1).map(|last| (self.black | self.white) >> last);
        match self.cells % 8 {
            0 => Ok(()),
            1 if on_line == 1 && last_disc == Some(1) => Err(Fault::SideForRow(self.row())),
            begun => Err(Fault::RowLength(if on_line < 16 { on_line } else { begun })),
        }
    }

    /// The position, once `word` has named the side to move.
    pub fn with_turn(&self, word: &str) -> Result<SmallPosition, Fault> {
        let turn = word.parse::<Colour>().map_err(|_| {
            let kind = match word {
                _ if is_command(word) => "the command ",
                _ if is_cells(word) && word.len() == 8 => "a ninth board row ",
                _ => "",
            };
            Fault::NoSide(format!("{kind}{}", quote(word)))
        })?;
        Ok(SmallPosition::from_valid_bits(self.black, self.white, turn, Size::Eight))
    }
}

/// A bit for each column of `row` that holds `cell`, found for all eight bytes at once.
#[inline(always)]
fn columns_of(row: &[u8; 8], cell: u8) -> u64 {
    const LOW_SEVEN: u64 = u64::from_le_bytes([0x7f; 8]);
    let difference = u64::from_le_bytes(*row) ^ u64::from_le_bytes([cell; 8]);
    let is_equal = !(((difference & LOW_SEVEN) + LOW_SEVEN) | difference | LOW_SEVEN);
    (is_equal >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// A command, or the start of one.
pub enum Command {
    List,
    Quit,
    Move(Square),
    /// An `M` whose row or column is still to come, as in `M 3 5`.
    Unfinished,
}

/// Reads a command. Spaces, a comma and brackets may stand around a move's digits.
pub fn parse_command(text: &str) -> Result<Command, Fault> {
    let mut letters = text.chars().map(|letter| letter.to_ascii_uppercase());
    match (letters.next(), text.len()) {
        (Some('L'), 1) => Ok(Command::List),
        (Some('Q'), 1) => Ok(Command::Quit),
        (Some('M'), ..=12) => {
            let digits = letters.filter(|mark| !" ,()".contains(*mark));
            let digits: Option<Vec<_>> = digits.map(|digit| digit.to_digit(10)).collect();
            match digits.as_deref() {
                Some([] | [_]) => Ok(Command::Unfinished),
                Some(&[row, col]) => match Size::Eight.square(row.into(), col.into()) {
                    Some(square) => Ok(Command::Move(square)),
                    None => Err(Fault::OffBoard(text.into())),
                },
                _ => Err(Fault::NoMove(text.into())),
            }
        }
        _ if is_cells(text) && text.len() == 8 => Err(Fault::RowForCommand(text.into())),
        _ => Err(Fault::NoCommand(text.into())),
    }
}

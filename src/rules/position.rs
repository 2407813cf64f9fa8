//! A board and the side to move.

use std::cmp::Ordering;

use super::kernel::Kernel;
use super::{Colour, IllegalMove, Move, Size, Square, Squares};
use crate::with_kernel;

/// Any arrangement of discs, and the side to move. It has no history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    mover: u64,
    opponent: u64,
    turn: Colour,
    size: Size,
}

/// The official score: empty squares go to the winner, and are split in a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<Colour>,
    /// Black's score.
    pub black: u8,
    /// White's score.
    pub white: u8,
}

impl Default for Position {
    fn default() -> Self {
        Self::start(Size::Eight)
    }
}

impl Position {
    /// The usual four discs, with Black to move.
    pub const fn start(size: Size) -> Self {
        let top_left = 9 * (size.side() / 2 - 1);
        Self { mover: 0x0102 << top_left, opponent: 0x0201 << top_left, turn: Colour::Black, size }
    }

    /// A position from bitboards; `None` if they overlap or leave the board.
    pub fn new(black: u64, white: u64, turn: Colour, size: Size) -> Option<Self> {
        let fits = black & white == 0 && (black | white) & !size.mask() == 0;
        fits.then(|| Self::from_valid_bits(black, white, turn, size))
    }

    /// As [`Self::new`], for bitboards that are right by construction.
    pub(crate) fn from_valid_bits(black: u64, white: u64, turn: Colour, size: Size) -> Self {
        Self { mover: black, opponent: white, turn: Colour::Black, size }.with_turn(turn)
    }

    /// The same discs, with `turn` to move.
    #[inline]
    pub fn with_turn(self, turn: Colour) -> Self {
        if turn == self.turn { self } else { self.passed() }
    }

    /// The side to move.
    #[inline]
    pub const fn turn(self) -> Colour {
        self.turn
    }

    /// The size of the board.
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The bitboards `(black, white)`.
    #[inline]
    pub fn bitboards(self) -> (u64, u64) {
        self.with_turn(Colour::Black).sides()
    }

    /// The bitboards of the side to move and of its opponent.
    #[inline]
    pub const fn sides(self) -> (u64, u64) {
        (self.mover, self.opponent)
    }

    /// The squares with no disc.
    #[inline]
    pub const fn empties(self) -> Squares {
        Squares(self.size.mask() & !(self.mover | self.opponent))
    }

    /// The colour of the disc on `square`.
    pub fn disc(self, square: Square) -> Option<Colour> {
        if Squares(self.mover).contains(square) {
            Some(self.turn)
        } else {
            Squares(self.opponent).contains(square).then_some(!self.turn)
        }
    }

    /// The discs on the board, `(black, white)`.
    #[inline]
    pub fn counts(self) -> (u8, u8) {
        let (black, white) = self.bitboards();
        (black.count_ones() as u8, white.count_ones() as u8)
    }

    /// Where the side to move can play.
    pub fn legal_moves(self) -> Squares {
        with_kernel!(|kernel| self.legal_moves_with(kernel))
    }

    /// As [`Self::legal_moves`], for loops that have chosen their kernel.
    #[inline(always)]
    pub fn legal_moves_with(self, kernel: impl Kernel) -> Squares {
        Squares(kernel.moves(self.mover, self.opponent) & self.size.mask())
    }

    /// The discs that a move on `square` would turn: none if it is illegal.
    pub fn flips(self, square: Square) -> Squares {
        with_kernel!(|kernel| self.flips_with(kernel, square))
    }

    /// As [`Self::flips`], for loops that have chosen their kernel.
    #[inline(always)]
    pub fn flips_with(self, kernel: impl Kernel, square: Square) -> Squares {
        let is_free = self.empties().contains(square);
        Squares(if is_free { kernel.flips(self.mover, self.opponent, square) } else { 0 })
    }

    /// Whether the side to move has no move, but its opponent has.
    pub fn must_pass(self) -> bool {
        self.legal_moves().is_empty() && !self.passed().legal_moves().is_empty()
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.legal_moves().is_empty() && self.passed().legal_moves().is_empty()
    }

    /// The result, once the game is over.
    pub fn outcome(self) -> Option<Outcome> {
        self.is_over().then(|| self.final_score())
    }

    /// The result if the game ended here.
    #[inline]
    pub fn final_score(self) -> Outcome {
        let (black, white) = self.counts();
        let area = self.size.area();
        let (winner, black) = match black.cmp(&white) {
            Ordering::Greater => (Some(Colour::Black), area - white),
            Ordering::Less => (Some(Colour::White), black),
            Ordering::Equal => (None, area / 2),
        };
        Outcome { winner, black, white: area - black }
    }

    /// The other side to move, whether or not a pass is legal.
    #[inline]
    pub fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover, turn: !self.turn, size: self.size }
    }

    /// The position after a disc on `square`; `None` if that is illegal.
    #[inline(always)]
    pub fn placed_with(self, kernel: impl Kernel, square: Square) -> Option<Self> {
        let flips = self.flips_with(kernel, square).0;
        let (mover, opponent) = (self.mover | flips | square.bit(), self.opponent ^ flips);
        (flips != 0).then(|| Self { mover, opponent, ..self }.passed())
    }

    /// As [`Self::placed_with`], but a side that has no move passes first.
    #[inline(always)]
    pub fn played_with(self, kernel: impl Kernel, square: Square) -> Option<Self> {
        match self.placed_with(kernel, square) {
            None if self.legal_moves_with(kernel).is_empty() => {
                self.passed().placed_with(kernel, square)
            }
            placed => placed,
        }
    }

    /// The position exactly one ply later.
    pub fn after(self, chosen: Move) -> Result<Self, IllegalMove> {
        let next = match chosen {
            Some(square) => with_kernel!(|kernel| self.placed_with(kernel, square)),
            None => self.must_pass().then(|| self.passed()),
        };
        next.ok_or_else(|| IllegalMove::new(self, chosen))
    }

    /// The side whose disc comes next: this position, or the one after a forced pass.
    pub fn after_forced_pass(self) -> Self {
        if self.must_pass() { self.passed() } else { self }
    }

    /// Every legal ply with its result: one pass if it is forced, and nothing at the end.
    pub fn children(self) -> impl Iterator<Item = (Move, Self)> {
        let plies = self.legal_moves().map(Some).chain(self.must_pass().then_some(None));
        plies.filter_map(move |ply| Some((ply, self.after(ply).ok()?)))
    }
}

//! A checked game in a fixed space, so that reading one allocates nothing.

use super::Fault;
use crate::rules::kernel::Kernel;
use crate::rules::{Game, IllegalMove, Move, Position, Square};
use crate::with_kernel;

/// A position with a move has at most 62 empty squares, and a pass can precede each move.
const MOST_PLIES: usize = 124;
const PASS: u8 = 64;

/// A start and the legal plies that follow it, passes included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves {
    start: Position,
    end: Position,
    plies: [u8; MOST_PLIES],
    length: u8,
}

impl Default for Moves {
    fn default() -> Self {
        Self::new(Position::default())
    }
}

impl Moves {
    /// No moves yet.
    pub const fn new(start: Position) -> Self {
        Self { start, end: start, plies: [0; MOST_PLIES], length: 0 }
    }

    /// The first position.
    pub const fn start(&self) -> Position {
        self.start
    }

    /// The position after the last ply.
    pub const fn end(&self) -> Position {
        self.end
    }

    /// Every ply.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        let plies = &self.plies[..self.length.into()];
        plies.iter().map(|&ply| (ply != PASS).then(|| Square::from_index(ply.into())))
    }

    /// The plies that a reader cannot work out: every square, and a pass that comes last.
    fn essential(&self) -> impl Iterator<Item = Move> + '_ {
        let last_pass = self.history().next_back().filter(Option::is_none);
        self.history().filter(Option::is_some).chain(last_pass)
    }

    /// The squares run together, and `--` if the last ply is a pass.
    pub fn transcript(&self) -> String {
        let name =
            |ply: Move| ply.map_or(['-'; 2], |at| [at.letter(), char::from(b'0' + at.row())]);
        self.essential().flat_map(name).collect()
    }

    /// The same plies, as a game that can go on.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        for ply in self.essential() {
            game.make(ply).expect("each ply was checked when it was added");
        }
        game
    }

    /// Plays `square`, after a pass if one is forced. False, and no change, if that is illegal.
    #[inline(always)]
    pub(super) fn play_with(&mut self, kernel: impl Kernel, square: Square) -> bool {
        let Some(next) = self.end.played_with(kernel, square) else { return false };
        if next.turn() == self.end.turn() {
            self.push(PASS);
        }
        self.push(square.index() as u8);
        self.end = next;
        true
    }

    /// Adds the `number`th written move. Passes after the end, which some writers add, are dropped.
    pub(super) fn make(&mut self, number: usize, ply: Move) -> Result<(), Fault> {
        match ply {
            Some(square) if with_kernel!(|kernel| self.play_with(kernel, square)) => {}
            None if self.end.is_over() => {}
            None if self.end.must_pass() => {
                self.push(PASS);
                self.end = self.end.passed();
            }
            _ => return Err(self.refusal(number, ply)),
        }
        Ok(())
    }

    /// The fault of an illegal `ply`.
    pub(super) fn refusal(&self, number: usize, ply: Move) -> Fault {
        Fault::Illegal { number, illegal: IllegalMove::new(self.end.after_forced_pass(), ply) }
    }

    #[inline(always)]
    fn push(&mut self, ply: u8) {
        self.plies[usize::from(self.length)] = ply;
        self.length += 1;
    }
}

impl From<&Game> for Moves {
    fn from(game: &Game) -> Self {
        let mut moves = Self { end: game.position(), ..Self::new(game.start()) };
        for ply in game.history() {
            moves.push(ply.map_or(PASS, |square| square.index() as u8));
        }
        moves
    }
}

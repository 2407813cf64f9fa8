//! A position with its history.

use super::{IllegalMove, Move, Position, Square};
use crate::with_kernel;

/// One move or pass of a game.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    /// The position that it was played in.
    pub before: Position,
    /// What was played.
    pub played: Move,
    /// Whether this is a pass that [`Game::play`] made by itself.
    pub implied: bool,
}

/// A game in progress. Two games are equal when their starts and their plies are.
#[derive(Clone, Debug, Default)]
pub struct Game {
    position: Position,
    plies: Vec<Ply>,
}

impl Game {
    /// A game that begins at `start`.
    pub const fn new(start: Position) -> Self {
        Self { position: start, plies: Vec::new() }
    }

    /// The current position.
    #[inline]
    pub const fn position(&self) -> Position {
        self.position
    }

    /// The first position.
    pub fn start(&self) -> Position {
        self.plies.first().map_or(self.position, |ply| ply.before)
    }

    /// Every ply so far.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// Every move so far, passes included.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        self.plies.iter().map(|ply| ply.played)
    }

    /// The square of the latest disc.
    pub fn last_move(&self) -> Option<Square> {
        self.history().rev().flatten().next()
    }

    /// Plays `square`. If the side to move has no move, it passes and its opponent plays.
    #[inline]
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let before = self.position;
        let next = with_kernel!(|kernel| before.played_with(kernel, square))
            .ok_or_else(|| IllegalMove::new(before.after_forced_pass(), Some(square)))?;
        if next.turn() == before.turn() {
            self.record(None, true, before.passed());
        }
        self.record(Some(square), false, next);
        Ok(())
    }

    /// Passes, which is legal only when it is forced.
    pub fn pass(&mut self) -> Result<(), IllegalMove> {
        let next = self.position.after(None)?;
        self.record(None, false, next);
        Ok(())
    }

    /// [`Self::play`] for a square, [`Self::pass`] for `None`.
    #[inline]
    pub fn make(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        match chosen {
            Some(square) => self.play(square),
            None => self.pass(),
        }
    }

    /// Takes back the last `play` or `pass`, with the pass it implied. False at the start.
    pub fn undo(&mut self) -> bool {
        let Some(last) = self.plies.pop() else { return false };
        self.position = self.plies.pop_if(|ply| ply.implied).unwrap_or(last).before;
        true
    }

    #[inline]
    fn record(&mut self, played: Move, implied: bool, next: Position) {
        if self.plies.capacity() == 0 {
            // Room for nearly any game, so that it never has to move.
            self.plies.reserve(usize::from(next.size().area()));
        }
        self.plies.push(Ply { before: self.position, played, implied });
        self.position = next;
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
            && self.start() == other.start()
            && self.history().eq(other.history())
    }
}

impl Eq for Game {}

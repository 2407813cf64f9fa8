//! A game that threads share. PyO3's borrow flag would raise where this lock waits.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::rules::{Game, Position, Squares};
use crate::sync::locked;

/// No position has every square legal.
const TOO_WIDE: u64 = u64::MAX;

/// Python must never be called under its lock.
///
/// A game's loop asks `is_over` and `legal_moves` after every move. So each change works both out
/// once, and they are read without the lock. On a larger board, the legal moves are [`TOO_WIDE`].
pub struct SharedGame {
    game: Mutex<Game>,
    legal_moves: AtomicU64,
    is_over: AtomicBool,
}

impl Default for SharedGame {
    fn default() -> Self {
        let game = Game::default();
        let legal_moves = game.position().legal_moves().0.top_left().into();
        Self { game: game.into(), legal_moves, is_over: false.into() }
    }
}

impl SharedGame {
    #[inline]
    pub fn legal_moves(&self) -> Option<Squares> {
        Some(Squares(self.legal_moves.load(Relaxed))).filter(|moves| moves.0 != TOO_WIDE)
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    #[inline]
    pub fn position(&self) -> Position {
        self.read(Game::position)
    }

    #[inline]
    pub fn read<T>(&self, look: impl FnOnce(&Game) -> T) -> T {
        look(&locked(&self.game))
    }

    #[inline]
    pub fn change<T>(&self, work: impl FnOnce(&mut Game) -> T) -> T {
        let mut game = locked(&self.game);
        let result = work(&mut game);
        let moves = game.position().small().map_or(TOO_WIDE, |small| small.legal_moves().0);
        self.legal_moves.store(moves, Relaxed);
        self.is_over.store(matches!(moves, 0 | TOO_WIDE) && game.position().is_over(), Relaxed);
        result
    }
}

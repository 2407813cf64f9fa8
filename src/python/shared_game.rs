//! A game that threads can share.
//!
//! It has a lock, so a second thread waits its turn. With PyO3's own borrow check, that thread
//! would get an exception.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::rules::{Game, Position, Squares};
use crate::sync::locked;

/// Stands for the legal moves of a board larger than 8x8. No real position has 64 moves.
const TOO_WIDE: u64 = u64::MAX;

/// A game behind a lock. Never call Python while holding the lock.
///
/// Programs ask for `is_over` and `legal_moves` after every move. So each change works out both and
/// stores them where they can be read without the lock.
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

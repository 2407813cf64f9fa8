//! What the commands `L`, `M` and `Q` do.

use super::answer::Answer;
use crate::rules::kernel::Kernel;
use crate::rules::{IllegalMove, Position, Square};

/// What to do with an illegal `M`, which the statement promises never to send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnIllegal {
    /// Stop with an error.
    #[default]
    Raise,
    /// Leave the board and the turn alone, and print the counts.
    Ignore,
}

/// The game under way, and the answers to it.
#[derive(Debug, Default)]
pub struct Referee {
    pub on_illegal: OnIllegal,
    pub position: Position,
    pub answer: Answer,
}

impl Referee {
    pub fn begin(&mut self, position: Position, is_first: bool) {
        if !is_first {
            self.answer.line(b"");
        }
        self.position = position;
    }

    #[inline(always)]
    pub fn list(&mut self, kernel: impl Kernel) {
        self.answer.moves(self.position.legal_moves_with(kernel));
    }

    #[inline(always)]
    pub fn play(&mut self, kernel: impl Kernel, square: Square) -> Result<(), IllegalMove> {
        match self.position.played_with(kernel, square) {
            Some(next) => self.position = next,
            None if self.on_illegal == OnIllegal::Ignore => {}
            None => return Err(IllegalMove::new(self.position.after_forced_pass(), Some(square))),
        }
        self.answer.counts(self.position.counts());
        Ok(())
    }

    pub fn quit(&mut self) {
        self.answer.board(self.position);
    }
}

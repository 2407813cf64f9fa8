//! What the commands `L`, `M` and `Q` do.

use super::answer::{Answer, Reply};
use crate::rules::kernel::Kernel;
use crate::rules::{IllegalMove, SmallPosition, Square};

/// What to do with an illegal `M`, which the statement promises never to send.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnIllegal {
    /// Stop with an error.
    #[default]
    Raise,
    /// Leave the board and the turn alone, and print the counts.
    Ignore,
}

/// Carries out commands, and keeps the answers to them.
#[derive(Debug, Default)]
pub struct Referee {
    pub on_illegal: OnIllegal,
    pub answer: Answer,
}

impl Referee {
    pub fn begin(&mut self, is_first: bool) {
        if !is_first {
            self.answer.line(b"");
        }
    }

    #[inline(always)]
    pub fn list(&mut self, kernel: impl Kernel, position: SmallPosition) {
        self.answer.reply(moves_reply(kernel, position));
    }

    #[inline(always)]
    pub fn play(
        &mut self,
        kernel: impl Kernel,
        position: SmallPosition,
        square: Square,
    ) -> Result<SmallPosition, IllegalMove> {
        let next = match position.played_with(kernel, square) {
            Some(next) => next,
            None if self.on_illegal == OnIllegal::Ignore => position,
            None => return Err(IllegalMove::new(position.after_forced_pass(), Some(square))),
        };
        self.answer.reply(counts_reply(next));
        Ok(next)
    }

    pub fn quit(&mut self, position: SmallPosition) {
        self.answer.board(position);
    }
}

/// The reply to `L`.
#[inline(always)]
pub fn moves_reply(kernel: impl Kernel, position: SmallPosition) -> Reply {
    Reply::Moves(position.legal_moves_with(kernel))
}

/// The reply to the `M` that led to `position`.
#[inline(always)]
pub fn counts_reply(position: SmallPosition) -> Reply {
    let (black, white) = position.counts();
    Reply::Counts(black as u8, white as u8)
}

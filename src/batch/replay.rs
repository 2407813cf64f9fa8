//! Recorded games as arrays: the board, the legal actions and the flips after each ply.

use std::ops::Range;

use thiserror::Error;

use super::threads::Sharing;
use super::{NO_ACTION, move_of, planes};
use crate::rules::kernel::Kernel;
use crate::rules::{IllegalMove, SmallPosition, Squares};
use crate::with_kernel;

/// What stands after the last action of a game that is shorter than its row.
const PADDING: i64 = -1;
/// The fewest games that are worth a thread.
const GAMES_TO_REPLAY: usize = 128;

/// What is wrong with one entry of a row of actions.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ReplayFault {
    /// A number is not an action.
    #[error("there is no such action; they run from 0 to {0}, the pass, and -1 is padding")]
    NoSuchAction(u8),
    /// An action after the padding has begun.
    #[error("it follows a -1, which may only pad the end of a game")]
    AfterPadding,
    /// A pass, where passes were said to be left out.
    #[error("it is a pass, but passes=False says that those are left out")]
    WrittenPass,
    /// A square, where a forced pass should have been written first.
    #[error("the side to move must pass; if passes are left out, give passes=False")]
    MissingPass(IllegalMove),
    /// Any other action against the rules.
    #[error("{0}")]
    Illegal(IllegalMove),
}

/// A fault and its place. Both indices count from 0, as arrays do.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("moves[{game}, {ply}] is {action}: {fault}")]
pub struct ReplayError {
    /// The row.
    pub game: usize,
    /// The column.
    pub ply: usize,
    /// What stands there.
    pub action: i64,
    /// What is wrong with it.
    pub fault: ReplayFault,
}

/// Arrays with an entry for each ply of each game, padding included.
#[derive(Debug)]
pub struct Frames<'a> {
    /// `area` signed bytes each: 1 for a black disc, -1 for a white one.
    pub boards: &'a mut [u8],
    /// `area + 1` bytes each: whether each action is legal next.
    pub legal_mask: &'a mut [u8],
    /// `area` bytes each: the discs that the ply turned.
    pub flipped: &'a mut [u8],
    /// A signed byte each: 0 if Black is to move next, 1 if White is, -1 in the padding.
    pub turns: &'a mut [u8],
}

impl Frames<'_> {
    #[inline(always)]
    fn write(
        &mut self,
        entry: usize,
        position: SmallPosition,
        legal: Squares,
        flips: u64,
        must_pass: bool,
    ) {
        let size = position.size();
        let area = usize::from(size.area());
        planes::write_grid(position, &mut self.boards[entry * area..]);
        planes::write(legal.0, size, &mut self.legal_mask[entry * (area + 1)..]);
        self.legal_mask[entry * (area + 1) + area] = must_pass.into();
        planes::write(flips, size, &mut self.flipped[entry * area..]);
        self.turns[entry] = position.turn() as u8;
    }

    fn pad(&mut self, Range { start, end }: Range<usize>, area: usize) {
        self.boards[start * area..end * area].fill(0);
        self.legal_mask[start * (area + 1)..end * (area + 1)].fill(0);
        self.flipped[start * area..end * area].fill(0);
        self.turns[start..end].fill(NO_ACTION);
    }

    /// Splits the arrays into parts that each have this many `entries`.
    fn parts(&mut self, entries: usize, area: usize) -> impl Iterator<Item = Frames<'_>> {
        let boards = self.boards.chunks_mut(entries * area);
        let masks = self.legal_mask.chunks_mut(entries * (area + 1));
        let others = self.flipped.chunks_mut(entries * area).zip(self.turns.chunks_mut(entries));
        boards.zip(masks).zip(others).map(|((boards, legal_mask), (flipped, turns))| Frames {
            boards,
            legal_mask,
            flipped,
            turns,
        })
    }
}

/// Games on one size of board, each a row of actions that is padded with -1.
#[derive(Clone, Copy, Debug)]
pub struct Replay<'a> {
    /// Where each game begins.
    pub starts: &'a [SmallPosition],
    /// A row of equal length for each start.
    pub actions: &'a [i64],
    /// Whether forced passes are in the rows. If not, each is made as soon as it is due.
    pub has_passes: bool,
}

impl Replay<'_> {
    /// Fills `frames`, using up to `threads` threads. If any action is bad, it reports the first.
    ///
    /// ```
    /// use othello::batch::{Frames, Replay};
    ///
    /// let replay = Replay { starts: &[Default::default()], actions: &[37], has_passes: true };
    /// let (boards, flipped) = (&mut [0; 64], &mut [0; 64]);
    /// replay.run(Frames { boards, legal_mask: &mut [0; 65], flipped, turns: &mut [0] }, 1)?;
    /// assert_eq!((boards[37], flipped[36]), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(&self, mut frames: Frames<'_>, threads: usize) -> Result<(), ReplayError> {
        let (games, width) = (self.starts.len(), self.width());
        if width == 0 {
            return Ok(());
        }
        let sharing = Sharing::new(games, threads, GAMES_TO_REPLAY);
        let parts = frames.parts(sharing.part_size * width, self.starts[0].size().area().into());
        let replay_part = |first, mut frames: Frames<'_>| {
            let games = first..games.min(first + sharing.part_size);
            with_kernel!(|kernel| self.run_with(kernel, games, &mut frames))
        };
        sharing.map(parts, replay_part).into_iter().collect()
    }

    fn width(&self) -> usize {
        self.actions.len().checked_div(self.starts.len()).unwrap_or(0)
    }

    /// Replays the range `games`. `frames` starts at the first of them.
    #[inline(always)]
    fn run_with(
        &self,
        kernel: impl Kernel,
        games: Range<usize>,
        frames: &mut Frames<'_>,
    ) -> Result<(), ReplayError> {
        let width = self.width();
        for (game, first_entry) in games.zip((0..).step_by(width)) {
            let start = self.starts[game];
            let row = &self.actions[game * width..][..width];
            let length = row.iter().rposition(|action| *action != PADDING).map_or(0, |at| at + 1);
            let mut position = if self.has_passes { start } else { start.after_forced_pass() };
            for (ply, &action) in row[..length].iter().enumerate() {
                let Some(next) = self.after(kernel, position, action) else {
                    return Err(self.error(position, game, row, ply));
                };
                let flips = position.sides().1 ^ next.sides().0;
                position = next;
                let mut legal = position.legal_moves_with(kernel);
                let must_pass = legal.is_empty() && position.must_pass();
                if must_pass && !self.has_passes {
                    position = position.passed();
                    legal = position.legal_moves_with(kernel);
                }
                frames.write(
                    first_entry + ply,
                    position,
                    legal,
                    flips,
                    must_pass && self.has_passes,
                );
            }
            frames.pad(first_entry + length..first_entry + width, start.size().area().into());
        }
        Ok(())
    }

    #[inline(always)]
    fn after(
        &self,
        kernel: impl Kernel,
        position: SmallPosition,
        action: i64,
    ) -> Option<SmallPosition> {
        match move_of(action, position.size())? {
            Some(square) => position.placed_with(kernel, square),
            None => position.must_pass().then(|| position.passed()),
        }
    }

    /// Why entry `ply` of `row` cannot be played in `position`.
    #[cold]
    fn error(
        &self,
        position: SmallPosition,
        game: usize,
        row: &[i64],
        mut ply: usize,
    ) -> ReplayError {
        let fault = match move_of(row[ply], position.size()) {
            None if row[ply] == PADDING => {
                ply += row[ply..].iter().take_while(|action| **action == PADDING).count();
                ReplayFault::AfterPadding
            }
            None => ReplayFault::NoSuchAction(position.size().area() as u8),
            Some(None) if !self.has_passes => ReplayFault::WrittenPass,
            Some(tried) if position.must_pass() => {
                ReplayFault::MissingPass(IllegalMove::new(position, tried))
            }
            Some(tried) => ReplayFault::Illegal(IllegalMove::new(position, tried)),
        };
        ReplayError { game, ply, action: row[ply], fault }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::{position, table};

    #[test]
    fn turns_and_faults() {
        for case in table("replays.tsv") {
            let actions: Vec<_> = case["moves"].split(' ').map(|at| at.parse().unwrap()).collect();
            let has_passes = case["passes"] == "yes";
            let replay = Replay {
                starts: &[position(&case).small().unwrap()],
                actions: &actions,
                has_passes,
            };
            let zeros = |each: usize| vec![0; each * actions.len()];
            let (boards, legal_mask, flipped) = (&mut zeros(16), &mut zeros(17), &mut zeros(16));
            let turns = &mut zeros(1);
            let found = match replay.run(Frames { boards, legal_mask, flipped, turns }, 1) {
                Ok(()) => format!("{:?}", turns.iter().map(|turn| *turn as i8).collect::<Vec<_>>()),
                Err(error) => error.to_string(),
            };
            assert!(found.starts_with(&case["turns_or_error"]), "{}: {found}", case["name"]);
        }
    }
}

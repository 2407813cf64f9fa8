//! Games that step together and restart when they end.

use thiserror::Error;

use super::threads::Sharing;
use super::{move_of, planes};
use crate::rules::kernel::Kernel;
use crate::rules::{IllegalMove, Size, SmallPosition, Squares};
use crate::with_kernel;

/// The fewest games that are worth a thread when playing moves.
const GAMES_TO_PLAY: usize = 2048;
/// The same for lighter work, such as checking actions or writing observations.
const GAMES_TO_LOOK_AT: usize = 4096;

/// Why a batch cannot be made, or cannot step. Indices count from 0, as arrays do.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BatchError {
    /// No games.
    #[error("a batch needs at least one position")]
    Empty,
    /// A position has another size or goal than the first.
    #[error(
        "the position at index {0} has another size or goal than the first; a batch has one of each"
    )]
    MixedVariants(usize),
    /// A position is a finished game.
    #[error("the position at index {0} is a finished game, which has no action to take")]
    Finished(usize),
    /// Too many or too few values.
    #[error("the batch has {games} games and needs a value for each, but got {given}")]
    WrongLength {
        /// The games in the batch.
        games: usize,
        /// The values that were given.
        given: usize,
    },
    /// A number is not an action.
    #[error("index {index}: there is no action {action}; they run from 0 to {pass}, the pass")]
    NoSuchAction {
        /// The game.
        index: usize,
        /// What it was given.
        action: i64,
        /// The largest action.
        pass: u8,
    },
    /// An action against the rules.
    #[error("index {index}: action {action} is illegal: {illegal}")]
    Illegal {
        /// The game.
        index: usize,
        /// What it was given.
        action: i64,
        /// What is wrong with it.
        illegal: IllegalMove,
    },
}

/// Unfinished games on one size of board. A forced pass is a step like any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch {
    starts: Vec<SmallPosition>,
    positions: Vec<SmallPosition>,
    /// The legal squares of each position. If there are none, the side to move must pass.
    legal: Vec<Squares>,
    /// The games that the last step ended, with their final positions.
    finals: Vec<(usize, SmallPosition)>,
    threads: usize,
}

impl Batch {
    /// A game from each of `starts`, to which it returns whenever it ends.
    pub fn new(starts: Vec<SmallPosition>) -> Result<Self, BatchError> {
        Self::resume(starts.clone(), starts, &[])
    }

    /// A batch that has reached `positions`. `finals` is empty, or has an entry for each game.
    pub fn resume(
        starts: Vec<SmallPosition>,
        positions: Vec<SmallPosition>,
        finals: &[Option<SmallPosition>],
    ) -> Result<Self, BatchError> {
        let (size, games) = (starts.first().ok_or(BatchError::Empty)?.size(), starts.len());
        if positions.len() != games || finals.len() > games {
            return Err(BatchError::WrongLength {
                games,
                given: positions.len().max(finals.len()),
            });
        }
        for (index, position) in starts.iter().enumerate().chain(positions.iter().enumerate()) {
            if (position.size(), position.goal()) != (size, starts[0].goal()) {
                return Err(BatchError::MixedVariants(index));
            }
            if position.is_over() {
                return Err(BatchError::Finished(index));
            }
        }
        let finals: Vec<_> =
            finals.iter().enumerate().filter_map(|(index, end)| Some((index, (*end)?))).collect();
        if let Some((index, _)) = finals.iter().find(|(_, end)| end.size() != size) {
            return Err(BatchError::MixedVariants(*index));
        }
        let legal = positions.iter().map(|position| position.legal_moves()).collect();
        Ok(Self { starts, positions, legal, finals, threads: 1 })
    }

    /// Allows up to `threads` threads for a large batch. This changes no result.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// How its games are shared out, if each thread needs `least` of them.
    pub(super) fn sharing(&self, least: usize) -> Sharing {
        Sharing::new(self.positions.len(), self.threads, least)
    }

    /// The size of every board.
    pub fn size(&self) -> Size {
        self.starts[0].size()
    }

    /// Where each game begins.
    pub fn starts(&self) -> &[SmallPosition] {
        &self.starts
    }

    /// Where each game is.
    pub fn positions(&self) -> &[SmallPosition] {
        &self.positions
    }

    /// The index and final position of each game that the last step ended.
    pub fn finals(&self) -> &[(usize, SmallPosition)] {
        &self.finals
    }

    /// Restarts each game for which `picks` is true.
    pub fn reset_where(&mut self, picks: impl Fn(usize) -> bool) {
        self.finals.retain(|(index, _)| !picks(*index));
        for index in (0..self.starts.len()).filter(|index| picks(*index)) {
            self.positions[index] = self.starts[index];
            self.legal[index] = self.starts[index].legal_moves();
        }
    }

    /// Plays an action in each game. If any action is illegal, no game moves.
    ///
    /// For each game that ends, `ended` gets 1, and `rewards` gets 1, 0 or -1 as a signed byte, for
    /// the side that moved. The other entries are left alone.
    pub fn step(
        &mut self,
        actions: &[i64],
        rewards: &mut [u8],
        ended: &mut [u8],
    ) -> Result<(), BatchError> {
        self.step_where(actions, |_| true, rewards, ended)
    }

    /// Like [`Self::step`], but only in the games for which `picks` is true. Other actions are
    /// ignored.
    pub fn step_where(
        &mut self,
        actions: &[i64],
        picks: impl Fn(usize) -> bool + Sync,
        rewards: &mut [u8],
        ended: &mut [u8],
    ) -> Result<(), BatchError> {
        self.check(actions, &picks)?;
        let sharing = self.sharing(GAMES_TO_PLAY);
        let parts = self
            .positions
            .chunks_mut(sharing.part_size)
            .zip(self.legal.chunks_mut(sharing.part_size));
        let finals = sharing.map(parts, |first, (positions, legal)| {
            let part = Part { first, starts: &self.starts, positions, legal };
            with_kernel!(|kernel| part.play(kernel, actions, &picks))
        });
        self.finals = finals.concat();
        for (index, end) in &self.finals {
            rewards[*index] = -end.final_lead().signum() as u8;
            ended[*index] = 1;
        }
        Ok(())
    }

    fn check(
        &self,
        actions: &[i64],
        picks: impl Fn(usize) -> bool + Sync,
    ) -> Result<(), BatchError> {
        let games = self.positions.len();
        if actions.len() != games {
            return Err(BatchError::WrongLength { games, given: actions.len() });
        }
        let sharing = self.sharing(GAMES_TO_LOOK_AT);
        let check_part = |first, actions: &[i64]| {
            let mut picked = (first..).zip(actions).filter(|(index, _)| picks(*index));
            picked.try_for_each(|(index, &action)| self.check_action(index, action))
        };
        sharing.map(actions.chunks(sharing.part_size), check_part).into_iter().collect()
    }

    #[inline(always)]
    fn check_action(&self, index: usize, action: i64) -> Result<(), BatchError> {
        let (size, legal) = (self.size(), self.legal[index]);
        let Some(ply) = move_of(action, size) else {
            return Err(BatchError::NoSuchAction { index, action, pass: size.area() as u8 });
        };
        if ply.map_or(legal.is_empty(), |square| legal.contains(square)) {
            return Ok(());
        }
        let illegal = IllegalMove::new(self.positions[index], ply);
        Err(BatchError::Illegal { index, action, illegal })
    }

    /// Writes `2 * area` bytes for each game: the mover's discs, then the opponent's.
    pub fn write_observations(&self, observations: &mut [u8]) {
        let each = 2 * usize::from(self.size().area());
        self.write_rows(&self.positions, observations, each, |position, row| {
            planes::write_observation(*position, row);
        });
    }

    /// Calls `write` for each game, with its item and its row of `array`. A row has `each` numbers.
    pub(super) fn write_rows<T: Sync, N: Send>(
        &self,
        items: &[T],
        array: &mut [N],
        each: usize,
        write: impl Fn(&T, &mut [N]) + Sync,
    ) {
        let sharing = self.sharing(GAMES_TO_LOOK_AT);
        let parts = items.chunks(sharing.part_size).zip(array.chunks_mut(sharing.part_size * each));
        sharing.map(parts, |_, (items, rows)| {
            for (item, row) in items.iter().zip(rows.chunks_exact_mut(each)) {
                write(item, row);
            }
        });
    }

    /// As [`Self::write_observations`], for [`Self::finals`]. Other games are left alone.
    pub fn write_final_observations(&self, observations: &mut [u8]) {
        let each = 2 * usize::from(self.size().area());
        for (index, end) in &self.finals {
            planes::write_observation(*end, &mut observations[index * each..]);
        }
    }

    /// Writes `area + 1` bytes for each game: whether each action is legal.
    pub fn write_legal_mask(&self, mask: &mut [u8]) {
        let size = self.size();
        self.write_rows(&self.legal, mask, usize::from(size.area()) + 1, |legal, row| {
            planes::write_legal_mask(*legal, size, row);
        });
    }
}

/// The games that one thread plays. They start at index `first` of the batch.
struct Part<'a> {
    first: usize,
    starts: &'a [SmallPosition],
    positions: &'a mut [SmallPosition],
    legal: &'a mut [Squares],
}

impl Part<'_> {
    /// Plays the picked actions, which have already been checked. Returns the games that end.
    #[inline(always)]
    fn play(
        self,
        kernel: impl Kernel,
        actions: &[i64],
        picks: impl Fn(usize) -> bool,
    ) -> Vec<(usize, SmallPosition)> {
        let (size, mut finals) = (self.starts[0].size(), Vec::new());
        let games = self.positions.iter_mut().zip(self.legal).zip(&actions[self.first..]);
        for (index, ((position, legal), &action)) in (self.first..).zip(games) {
            if !picks(index) {
                continue;
            }
            let mut next = position.passed();
            if let Some(Some(square)) = move_of(action, size) {
                next = position.placed_with(kernel, square).unwrap_or(next);
            }
            *legal = next.legal_moves_with(kernel);
            if (*legal).is_empty() && next.passed().legal_moves_with(kernel).is_empty() {
                finals.push((index, next));
                next = self.starts[index];
                *legal = next.legal_moves_with(kernel);
            }
            *position = next;
        }
        finals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_illegal_action_moves_no_game() {
        let mut batch = Batch::new(vec![SmallPosition::default(); 3]).unwrap();
        let before = batch.clone();
        let error = batch.step(&[37, 19, 0], &mut [0; 3], &mut [0; 3]).unwrap_err();
        assert!(matches!(error, BatchError::Illegal { index: 2, action: 0, .. }));
        assert_eq!(batch, before);
    }
}

//! A position with its history.
//!
//! A game makes forced passes by itself. Normally [`Game::play`] passes just before it places the
//! next disc, as the command `M` of UVa 220 does. [With auto-pass](Game::with_auto_pass), the game
//! passes as soon as it must. Either way, [`Game::undo`] takes the pass back with its move.

use super::{IllegalMove, Move, Position, Square};
use crate::with_kernel;

/// One turn of a game, which is either a move or a pass.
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
    auto_pass: bool,
    /// Whether auto-pass has just passed, and the caller has not yet asked for that pass itself.
    has_unclaimed_pass: bool,
}

impl Game {
    /// A game that begins at `start`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Game::new(Position::default()), Game::default());
    /// ```
    pub const fn new(start: Position) -> Self {
        Self { position: start, plies: Vec::new(), auto_pass: false, has_unclaimed_pass: false }
    }

    /// Turns on auto-pass. The passes that are already in the game count as automatic too.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// assert_eq!(Game::new(stuck).with_auto_pass().position().turn(), Colour::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_auto_pass(mut self) -> Self {
        self.auto_pass = true;
        for ply in &mut self.plies {
            ply.implied = ply.played.is_none();
        }
        self.has_unclaimed_pass = self.ends_with_pass();
        self.pass_if_forced();
        self
    }

    /// Whether it was made [`with_auto_pass`](Self::with_auto_pass).
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert!(!Game::default().has_auto_pass());
    /// ```
    pub const fn has_auto_pass(&self) -> bool {
        self.auto_pass
    }

    /// The current position.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let game = Game::from_transcript("f5d6", Position::default())?;
    /// assert_eq!(game.position().counts(), (3, 3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn position(&self) -> Position {
        self.position
    }

    /// The first position.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let game = Game::from_transcript("f5d6", Position::default())?;
    /// assert_eq!(game.start(), Position::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start(&self) -> Position {
        self.plies.first().map_or(self.position, |ply| ply.before)
    }

    /// Every ply so far.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let game = Game::from_transcript("f5d6", Position::default())?;
    /// assert_eq!(game.plies()[1].before.turn(), Colour::White);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// Every move so far, passes included.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let game = Game::from_transcript("f5d6", Position::default())?;
    /// assert_eq!(game.history().next(), Some(Some("f5".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn history(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator + '_ {
        self.plies.iter().map(|ply| ply.played)
    }

    /// The start, then the position after each ply.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let game = Game::from_transcript("f5d6", Position::default())?;
    /// assert_eq!(game.positions().count(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = Position> + '_ {
        self.plies.iter().map(|ply| ply.before).chain([self.position])
    }

    /// The square of the latest disc.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let game = Game::from_transcript("f5d6", Position::default())?;
    /// assert_eq!(game.last_move(), Some("d6".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn last_move(&self) -> Option<Square> {
        self.history().rev().flatten().next()
    }

    /// Plays `square`. If the side to move has no move, it passes and its opponent plays.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// let mut game = Game::new(stuck);
    /// game.play("c1".parse()?)?;
    /// assert_eq!(game.history().len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let before = self.position;
        let next = with_kernel!(|kernel| before.played_with(kernel, square))
            .ok_or_else(|| IllegalMove::new(before.after_forced_pass(), Some(square)))?;
        if next.turn() == before.turn() {
            self.record(None, true, before.passed());
        }
        self.record(Some(square), false, next);
        if self.auto_pass {
            self.pass_if_forced();
        }
        Ok(())
    }

    fn ends_with_pass(&self) -> bool {
        self.plies.last().is_some_and(|ply| ply.played.is_none())
    }

    fn pass_if_forced(&mut self) {
        if self.position.must_pass() {
            self.record(None, true, self.position.passed());
            self.has_unclaimed_pass = true;
        }
    }

    /// Passes, which is legal only when it is forced.
    ///
    /// If auto-pass has just passed, one call succeeds and changes nothing. That way a history with
    /// its passes written out can be replayed in any game.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert!(Game::default().pass().is_err());
    /// ```
    pub fn pass(&mut self) -> Result<(), IllegalMove> {
        if !std::mem::take(&mut self.has_unclaimed_pass) {
            let next = self.position.after(None)?;
            self.record(None, false, next);
        }
        Ok(())
    }

    /// [`Self::play`] for a square, [`Self::pass`] for `None`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let mut game = Game::from_transcript("f5d6", Position::default())?;
    /// game.make(Some("c3".parse()?))?;
    /// assert_eq!(game.transcript(), "f5d6c3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn make(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        match chosen {
            Some(square) => self.play(square),
            None => self.pass(),
        }
    }

    /// Takes back the last `play` or `pass`, with the pass it implied. False at the start.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let mut game = Game::from_transcript("f5d6", Position::default())?;
    /// assert!(game.undo());
    /// assert_eq!(game.transcript(), "f5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> bool {
        let Some(last_explicit) = self.plies.iter().rposition(|ply| !ply.implied) else {
            return false;
        };
        let began_with_a_pass =
            !self.auto_pass && last_explicit > 0 && self.plies[last_explicit - 1].implied;
        let kept = last_explicit - usize::from(began_with_a_pass);
        self.position = self.plies[kept].before;
        self.plies.truncate(kept);
        self.has_unclaimed_pass = self.auto_pass && self.ends_with_pass();
        true
    }

    #[inline]
    fn record(&mut self, played: Move, implied: bool, next: Position) {
        if self.plies.capacity() == 0 {
            // This is enough for nearly any game, so the vector seldom has to grow.
            self.plies.reserve(usize::from(next.size().area()));
        }
        self.plies.push(Ply { before: self.position, played, implied });
        self.position = next;
        self.has_unclaimed_pass = false;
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{positions, seeded};

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn undo_and_transcripts_retrace_a_game(start in positions(), choices in any::<[u8; 32]>(), auto_pass: bool) {
            let made = |game: Game| if auto_pass { game.with_auto_pass() } else { game };
            let mut game = made(Game::new(start));
            let mut earlier = Vec::new();
            for choice in choices {
                let mut moves = game.position().after_forced_pass().legal_moves();
                let Some(square) = moves.nth(usize::from(choice) % moves.len().max(1)) else { break };
                earlier.push(game.clone());
                game.play(square).unwrap();
                prop_assert!(!(auto_pass && game.position().must_pass()));
            }
            prop_assert_eq!(&made(Game::from_transcript(&game.transcript(), start).unwrap()), &game);
            while game.undo() {
                prop_assert_eq!(Some(&game), earlier.last());
                earlier.pop();
            }
            prop_assert!(earlier.is_empty());
        }
    }
}

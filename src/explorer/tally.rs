//! How a set of games turned out.

use super::Summary;

/// Results for one side. A game with no result counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All the games.
    pub games: u32,
    /// Those that the side won.
    pub wins: u32,
    /// Those that it drew.
    pub draws: u32,
    /// Those that it lost.
    pub losses: u32,
    /// Those whose final lead is known.
    pub scored: u32,
    /// The sum of those leads.
    pub total: i64,
}

impl Tally {
    /// Counts `game`. `sign` is 1 if the side is Black, and -1 if it is White.
    #[inline]
    pub(super) fn count(&mut self, game: &Summary, sign: i8) {
        self.games += 1;
        // Results are as good as random, so a branch on them would often be mispredicted.
        self.wins += u32::from(game.verdict == Some(sign));
        self.draws += u32::from(game.verdict == Some(0));
        self.losses += u32::from(game.verdict == Some(-sign));
        self.scored += u32::from(game.lead.is_some());
        self.total += i64::from(sign * game.lead.unwrap_or(0));
    }

    /// The mean final lead; `None` if no game has one.
    pub fn score(self) -> Option<f64> {
        (self.scored > 0).then(|| self.total as f64 / f64::from(self.scored))
    }
}

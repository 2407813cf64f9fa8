//! How a set of games turned out.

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
    /// The sum of its final leads.
    pub total: i64,
}

impl Tally {
    /// Counts a game that the side ended `lead` discs ahead in.
    #[inline]
    pub(super) fn count(&mut self, lead: Option<i8>) {
        self.games += 1;
        if let Some(lead) = lead {
            // Results are as good as random, so a branch here would often be mispredicted.
            self.wins += u32::from(lead > 0);
            self.draws += u32::from(lead == 0);
            self.losses += u32::from(lead < 0);
            self.total += i64::from(lead);
        }
    }

    /// The mean final lead; `None` if no game has a result.
    pub fn score(self) -> Option<f64> {
        let decided = self.wins + self.draws + self.losses;
        (decided > 0).then(|| self.total as f64 / f64::from(decided))
    }
}

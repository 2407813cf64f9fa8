//! The facts about a game other than its moves, and a filter that chooses games by them.

use crate::rules::Colour;

/// The facts about a game that queries count or choose by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// Black and White, each as a number that stands for a name.
    pub players: [Option<u32>; 2],
    /// When it was played.
    pub year: Option<u16>,
    /// Black's final score minus White's.
    pub lead: Option<i8>,
    /// 1 if Black won, -1 if White did, and 0 for a draw. It may be known without a lead.
    pub verdict: Option<i8>,
}

/// Which games a query counts. The default is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Only games in which this player has the side to move.
    pub player: Option<u32>,
    /// Only games that are known to be from this year or a later one.
    pub since: Option<u16>,
}

impl Filter {
    /// Whether `game` counts in a position where `turn` is to move.
    #[inline]
    pub(super) fn admits(self, game: &Summary, turn: Colour) -> bool {
        let is_theirs = self.player.is_none() || self.player == game.players[turn as usize];
        is_theirs && self.since.is_none_or(|since| game.year.is_some_and(|year| year >= since))
    }
}

/// The year of a date: its first number of four digits, or the start of one like `20210311`.
///
/// ```
/// use othello::explorer::year_in;
///
/// assert_eq!(["2021.03.11", "11/03/2021", "20210311"].map(year_in), [Some(2021); 3]);
/// assert_eq!(year_in("????.??.??"), None);
/// ```
pub fn year_in(date: &str) -> Option<u16> {
    let mut numbers = date.split(|character: char| !character.is_ascii_digit());
    numbers.find(|digits| matches!(digits.len(), 4 | 8))?[..4].parse().ok()
}

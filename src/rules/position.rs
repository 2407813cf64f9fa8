//! A board and the side to move, with every rule that needs no history.
//!
//! The rules are generic over the width of the bitboard. The methods that end in `_with` are for
//! hot loops, which choose their [`Kernel`] once.

use std::cmp::Ordering;

use super::kernel::Kernel;
use super::{Bits, Colour, Goal, IllegalMove, Move, Size, Square, Squares, Wide};
use crate::with_kernel;

/// Any arrangement of discs, and the side to move. It has no history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PositionOf<B> {
    mover: B,
    opponent: B,
    turn: Colour,
    size: Size,
    goal: Goal,
}

/// A position on a board of any size.
pub type Position = PositionOf<Wide>;

/// A position on a board up to 8x8. Never pass its methods a square beyond h8.
pub type SmallPosition = PositionOf<u64>;

/// The official score. When the most discs win, the empty squares go to the winner, or are shared
/// in a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` in a draw.
    pub winner: Option<Colour>,
    /// Black's score.
    pub black: u16,
    /// White's score.
    pub white: u16,
}

impl<B: Bits> Default for PositionOf<B> {
    fn default() -> Self {
        Self::start(Size::Eight)
    }
}

impl From<SmallPosition> for Position {
    #[inline(always)]
    fn from(SmallPosition { mover, opponent, turn, size, goal }: SmallPosition) -> Self {
        Self {
            mover: Wide::from_top_left(mover),
            opponent: Wide::from_top_left(opponent),
            turn,
            size,
            goal,
        }
    }
}

impl Position {
    /// The same position on 64 bits, if its board fits.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().small(), Some(SmallPosition::default()));
    /// assert_eq!(Position::start(Size::Ten).small(), None);
    /// ```
    #[inline(always)]
    pub fn small(self) -> Option<SmallPosition> {
        let Self { mover, opponent, turn, size, goal } = self;
        size.is_small().then_some(SmallPosition {
            mover: mover.top_left(),
            opponent: opponent.top_left(),
            turn,
            size,
            goal,
        })
    }
}

impl<B: Bits> PositionOf<B> {
    /// The usual four discs, with Black to move.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::start(Size::Four).to_text("/"), "----/-WB-/-BW-/----");
    /// ```
    pub fn start(size: Size) -> Self {
        let middle = i64::from(size.side() / 2);
        let disc =
            |down, right| Square::new(middle + down, middle + right).map_or(B::default(), B::of);
        Self::from_valid_bits(disc(0, 1) | disc(1, 0), disc(0, 0) | disc(1, 1), Colour::Black, size)
    }

    /// Whether it is the usual start of its size, with either goal.
    pub fn is_start(self) -> bool {
        self == Self::start(self.size).with_goal(self.goal)
    }

    /// A position from bitboards; `None` if they overlap or leave the board.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert!(SmallPosition::new(0b01, 0b10, Colour::Black, Size::Four).is_some());
    /// assert!(SmallPosition::new(0b01, 0b01, Colour::Black, Size::Four).is_none());
    /// ```
    pub fn new(black: B, white: B, turn: Colour, size: Size) -> Option<Self> {
        let fits = black & white | (black | white) & !B::board(size) == B::default();
        fits.then(|| Self::from_valid_bits(black, white, turn, size))
    }

    /// Like [`Self::new`], without the check, for bitboards that are known to be valid.
    pub(crate) fn from_valid_bits(black: B, white: B, turn: Colour, size: Size) -> Self {
        Self { mover: black, opponent: white, turn: Colour::Black, size, goal: Goal::Most }
            .with_turn(turn)
    }

    /// The same discs and turn, played for `goal`.
    #[inline]
    pub const fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Whether the most or the fewest discs win.
    #[inline]
    pub const fn goal(self) -> Goal {
        self.goal
    }

    /// The same discs, with `turn` to move.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().with_turn(Colour::White).turn(), Colour::White);
    /// ```
    #[inline]
    pub fn with_turn(self, turn: Colour) -> Self {
        if turn == self.turn { self } else { self.passed() }
    }

    /// The side to move.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().turn(), Colour::Black);
    /// ```
    #[inline]
    pub const fn turn(self) -> Colour {
        self.turn
    }

    /// The size of the board.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().size(), Size::Eight);
    /// ```
    #[inline]
    pub const fn size(self) -> Size {
        self.size
    }

    /// The bitboards `(black, white)`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// assert_eq!(stuck.small().unwrap().bitboards(), (0b01, 0b10));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn bitboards(self) -> (B, B) {
        self.with_turn(Colour::Black).sides()
    }

    /// The bitboards of the side to move and of its opponent.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// assert_eq!(stuck.small().unwrap().sides(), (0b10, 0b01));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn sides(self) -> (B, B) {
        (self.mover, self.opponent)
    }

    /// The squares with no disc.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().empties().len(), 60);
    /// ```
    #[inline]
    pub fn empties(self) -> Squares<B> {
        Squares(B::board(self.size) & !(self.mover | self.opponent))
    }

    /// How many squares have no disc.
    #[inline]
    pub fn empty_count(self) -> u32 {
        self.empties().0.count()
    }

    /// The colour of the disc on `square`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().disc("d4".parse()?), Some(Colour::White));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn disc(self, square: Square) -> Option<Colour> {
        if Squares(self.mover).contains(square) {
            Some(self.turn)
        } else {
            Squares(self.opponent).contains(square).then_some(!self.turn)
        }
    }

    /// The discs on the board, `(black, white)`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().after(Some("f5".parse()?))?.counts(), (4, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn counts(self) -> (u16, u16) {
        let (black, white) = self.bitboards();
        (black.count() as u16, white.count() as u16)
    }

    /// Where the side to move can play.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().legal_moves().to_string(), "d3 c4 f5 e6");
    /// ```
    pub fn legal_moves(self) -> Squares<B> {
        with_kernel!(|kernel| self.legal_moves_with(kernel))
    }

    /// As [`Self::legal_moves`], for loops that have chosen their kernel.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().legal_moves_with(kernel::Portable).len(), 4);
    /// ```
    #[inline(always)]
    pub fn legal_moves_with(self, kernel: impl Kernel) -> Squares<B> {
        Squares(B::moves(kernel, self.mover, self.opponent, self.size))
    }

    /// The discs that a move on `square` would flip. There are none if it is illegal.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().flips("f5".parse()?).to_string(), "e5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn flips(self, square: Square) -> Squares<B> {
        with_kernel!(|kernel| self.flips_with(kernel, square))
    }

    /// As [`Self::flips`], for loops that have chosen their kernel.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert!(Position::default().flips_with(kernel::Portable, "a1".parse()?).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn flips_with(self, kernel: impl Kernel, square: Square) -> Squares<B> {
        Squares(B::flips(kernel, self.mover, self.opponent, square, self.size))
    }

    /// Whether the side to move has no move, but its opponent has.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// assert!(stuck.must_pass());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn must_pass(self) -> bool {
        self.legal_moves().is_empty() && !self.passed().legal_moves().is_empty()
    }

    /// Whether neither side can move.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let won = Position::from_text("BBB-/----/----/----", Colour::White)?;
    /// assert!(won.is_over() && !won.must_pass());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_over(self) -> bool {
        self.legal_moves().is_empty() && self.passed().legal_moves().is_empty()
    }

    /// The result, once the game is over.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let won = Position::from_text("BBB-/----/----/----", Colour::White)?;
    /// assert_eq!(won.outcome().map(|end| (end.black, end.white)), Some((16, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(self) -> Option<Outcome> {
        self.is_over().then(|| self.final_score())
    }

    /// The result if the game ended here.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().final_score().black, 32);
    /// ```
    #[inline]
    pub fn final_score(self) -> Outcome {
        let (black, white) = self.counts();
        let area = self.size.area();
        let (has_more, with_empties) = match black.cmp(&white) {
            Ordering::Greater => (Some(Colour::Black), area - white),
            Ordering::Less => (Some(Colour::White), black),
            Ordering::Equal => (None, area / 2),
        };
        match self.goal {
            Goal::Most => {
                Outcome { winner: has_more, black: with_empties, white: area - with_empties }
            }
            Goal::Fewest => Outcome { winner: has_more.map(|side| !side), black, white },
        }
    }

    /// The lead of the side to move if the game ended here. It is positive if that side would win,
    /// whatever the goal.
    #[inline]
    pub fn final_lead(self) -> i32 {
        let Outcome { black, white, .. } = Self { turn: Colour::Black, ..self }.final_score();
        self.goal.sign() * (i32::from(black) - i32::from(white))
    }

    /// The same board with the other side to move. This does not check that a pass is legal.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().passed().turn(), Colour::White);
    /// ```
    #[inline]
    pub fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover, turn: !self.turn, ..self }
    }

    /// The position after a disc on `square`; `None` if that is illegal.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// assert_eq!(stuck.placed_with(kernel::Portable, "c1".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn placed_with(self, kernel: impl Kernel, square: Square) -> Option<Self> {
        let flips = self.flips_with(kernel, square);
        (!flips.is_empty()).then(|| self.flipped(square, flips))
    }

    /// The position after the legal move on `square`, whose [`Self::flips`] are known.
    #[inline(always)]
    pub(crate) fn flipped(self, square: Square, flips: Squares<B>) -> Self {
        let (mover, opponent) = (self.mover | flips.0 | B::of(square), self.opponent ^ flips.0);
        Self { mover, opponent, ..self }.passed()
    }

    /// As [`Self::placed_with`], but a side that has no move passes first.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// assert!(stuck.played_with(kernel::Portable, "c1".parse()?).is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn played_with(self, kernel: impl Kernel, square: Square) -> Option<Self> {
        match self.placed_with(kernel, square) {
            None if self.legal_moves_with(kernel).is_empty() => {
                self.passed().placed_with(kernel, square)
            }
            placed => placed,
        }
    }

    /// The position exactly one ply later.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let start = Position::default();
    /// assert_eq!(start.after(Some("f5".parse()?))?.turn(), Colour::White);
    /// assert!(start.after(None).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn after(self, chosen: Move) -> Result<Self, IllegalMove>
    where
        Self: Into<Position>,
    {
        self.try_after(chosen).ok_or_else(|| IllegalMove::new(self, chosen))
    }

    #[inline(always)]
    fn try_after(self, chosen: Move) -> Option<Self> {
        match chosen {
            Some(square) => with_kernel!(|kernel| self.placed_with(kernel, square)),
            None => self.must_pass().then(|| self.passed()),
        }
    }

    /// The position after the pass if one is forced, and otherwise this position.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// assert_eq!(stuck.after_forced_pass().turn(), Colour::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after_forced_pass(self) -> Self {
        if self.must_pass() { self.passed() } else { self }
    }

    /// Each legal move with the position after it. A forced pass is the only child, and a finished
    /// game has none.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let stuck = Position::from_text("BW--/----/----/----", Colour::White)?;
    /// assert_eq!(stuck.children().collect::<Vec<_>>(), [(None, stuck.passed())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn children(self) -> impl Iterator<Item = (Move, Self)> {
        let plies = self.legal_moves().map(Some).chain(self.must_pass().then_some(None));
        plies.filter_map(move |ply| Some((ply, self.try_after(ply)?)))
    }
}

#[cfg(test)]
mod tests {
    use crate::cases::{position, table};

    #[test]
    fn flips_in_each_direction_and_at_each_edge() {
        for case in table("flips.tsv") {
            let (position, square) = (position(&case), case["move"].parse().unwrap());
            assert_eq!(position.flips(square).to_string(), case["flips"], "{}", case["name"]);
            let is_legal = !case["flips"].is_empty();
            assert_eq!(position.legal_moves().contains(square), is_legal, "{}", case["name"]);
        }
    }

    #[test]
    fn passes_endings_and_scores() {
        for case in table("positions.tsv") {
            let (position, name) = (position(&case), &case["name"]);
            assert_eq!(position.legal_moves().to_string(), case["legal_moves"], "{name}");
            assert_eq!(position.must_pass(), case["state"] == "pass", "{name}");
            assert_eq!(position.is_over(), case["state"] == "over", "{name}");
            let (black, white) = position.counts();
            assert_eq!(format!("{black} {white}"), case["counts"], "{name}");
            let outcome = position.outcome().map(|end| {
                let winner = end.winner.map_or("draw".into(), |side| side.letter().to_string());
                format!("{winner} {} {}", end.black, end.white)
            });
            assert_eq!(outcome.unwrap_or_default(), case["outcome"], "{name}");
        }
    }
}

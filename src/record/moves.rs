//! The moves of a legal game. They have a fixed space, so reading a game up to 8x8 allocates
//! nothing.

use super::{Fault, Score};
use crate::rules::{Colour, Game, Goal, IllegalMove, Move, Position, Square, is_pass_word};
use crate::text::quote;
use crate::with_kernel;

/// A position of 8x8 with a move has at most 62 empty squares.
const MOST_MOVES: usize = 62;
/// What fills the places that no move has taken.
const UNUSED: Square = Square::from_index(0);

/// A start and the legal plies that follow it, passes included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves {
    pub(super) start: Position,
    pub(super) end: Position,
    pub(super) squares: [Square; MOST_MOVES],
    /// How many of `squares` are used.
    pub(super) played: u8,
    /// Bit `n` is set if a pass comes after the first `n` squares.
    pub(super) passes: u64,
    /// The plies that come once `squares` is full.
    overflow: Vec<Move>,
}

impl Default for Moves {
    fn default() -> Self {
        Self::new(Position::default())
    }
}

impl Moves {
    /// No moves yet.
    pub const fn new(start: Position) -> Self {
        Self {
            start,
            end: start,
            squares: [UNUSED; MOST_MOVES],
            played: 0,
            passes: 0,
            overflow: Vec::new(),
        }
    }

    /// Changes the goal. The moves stay legal, because the goal does not affect them.
    pub const fn set_goal(&mut self, goal: Goal) {
        (self.start, self.end) = (self.start.with_goal(goal), self.end.with_goal(goal));
    }

    /// The first position.
    pub const fn start(&self) -> Position {
        self.start
    }

    /// The position after the last ply.
    pub const fn end(&self) -> Position {
        self.end
    }

    /// How many discs have been placed.
    pub fn square_count(&self) -> usize {
        usize::from(self.played) + self.overflow.iter().flatten().count()
    }

    /// How many plies have been played, passes included.
    pub fn ply_count(&self) -> usize {
        usize::from(self.played) + self.passes.count_ones() as usize + self.overflow.len()
    }

    /// Whether no ply has been played.
    pub fn is_empty(&self) -> bool {
        self.ply_count() == 0
    }

    /// The official score on the board, if the game is over.
    pub fn final_score(&self) -> Option<Score> {
        self.end.outcome().map(|end| (end.black, end.white))
    }

    /// Every ply.
    pub fn history(&self) -> impl Iterator<Item = Move> + '_ {
        let squares = self.squares().enumerate();
        let plies = squares.flat_map(|(n, square)| self.pass_after(n).into_iter().chain([square]));
        plies.chain(self.pass_after(self.played.into())).chain(self.overflow.iter().copied())
    }

    fn squares(&self) -> impl Iterator<Item = Move> + '_ {
        self.squares[..self.played.into()].iter().copied().map(Some)
    }

    fn pass_after(&self, squares: usize) -> Option<Move> {
        (self.passes >> squares & 1 != 0).then_some(None)
    }

    /// The plies that must be written down: every square, and a pass if it comes last. A reader can
    /// work out the other passes.
    fn written_plies(&self) -> impl Iterator<Item = Move> + '_ {
        let last = self.overflow.last().copied().or(self.pass_after(self.played.into()));
        let overflow = self.overflow.iter().copied().filter(Option::is_some);
        self.squares().chain(overflow).chain(last.filter(Option::is_none))
    }

    /// The squares run together, and `--` if the last ply is a pass.
    pub fn transcript(&self) -> String {
        let mut text = String::with_capacity(128);
        for ply in self.written_plies() {
            match ply {
                Some(at) if at.row() < 10 => {
                    text.extend([at.letter(), char::from(b'0' + at.row())])
                }
                Some(at) => text += &at.to_string(),
                None => text += "--",
            }
        }
        text
    }

    /// The same plies, as a game that can go on.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        for ply in self.written_plies() {
            game.make(ply).expect("each ply was checked when it was added");
        }
        game
    }

    /// Adds the `number`th written move, after a pass if one is forced. Passes after the end of
    /// the game, which some writers add, are dropped.
    pub(super) fn make(&mut self, number: usize, ply: Move) -> Result<(), Fault> {
        let next = match ply {
            Some(square) => with_kernel!(|kernel| self.end.played_with(kernel, square)),
            None if self.end.is_over() => return Ok(()),
            None => self.end.after(None).ok(),
        };
        let next = next.ok_or_else(|| self.illegal_move(number, ply))?;
        if next.turn() == self.end.turn() {
            self.push(None);
        }
        self.push(ply);
        self.end = next;
        Ok(())
    }

    /// As [`Self::make`], for a move called `name` that is written with its `side`.
    pub(super) fn make_as(&mut self, number: usize, side: Colour, name: &str) -> Result<(), Fault> {
        let name = name.trim();
        let square = || name.parse().map_err(|error| Fault::new(format!("move {number}: {error}")));
        let ply = if is_pass_word(name) { None } else { Some(square()?) };
        let before = self.end();
        if side != before.turn() && !before.legal_moves().is_empty() {
            let turn = before.turn();
            let message =
                format!("move {number}: {side} plays {}, but it is {turn}'s turn", quote(name));
            return Err(Fault::new(message));
        }
        // The colour is written, so a side that must pass cannot be taken to mean its opponent.
        if side == before.turn() && ply.is_some() && before.must_pass() {
            return before
                .after(ply)
                .map(drop)
                .map_err(|illegal| Fault::Illegal { number, illegal });
        }
        self.make(number, ply)
    }

    /// The fault of an illegal `ply`.
    pub(super) fn illegal_move(&self, number: usize, ply: Move) -> Fault {
        Fault::Illegal { number, illegal: IllegalMove::new(self.end.after_forced_pass(), ply) }
    }

    fn push(&mut self, ply: Move) {
        if usize::from(self.played) == MOST_MOVES {
            return self.overflow.push(ply);
        }
        let Some(square) = ply else {
            self.passes |= 1 << self.played;
            return;
        };
        self.squares[usize::from(self.played)] = square;
        self.played += 1;
    }
}

impl From<&Game> for Moves {
    fn from(game: &Game) -> Self {
        let mut moves = Self { end: game.position(), ..Self::new(game.start()) };
        game.history().for_each(|ply| moves.push(ply));
        moves
    }
}

//! What can be wrong with the judge's input: a kind of [`Fault`], and its place.

use thiserror::Error;

use crate::rules::IllegalMove;
use crate::text::{counted, quote};

const COUNT_FIRST: &str = "the input must start with the number of games";
const COMMANDS: &str = "the commands are L, M with a row and a column, and Q";
const EIGHT_ROWS: &str = "of the board belongs; a board has 8 rows";

/// The cause of a [`JudgeError`]. A `String` is the text that was found.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Fault {
    /// Nothing but white space.
    #[error("the input is empty, so there is no game count; {COUNT_FIRST}")]
    Empty,
    /// A heading with no count under it.
    #[error("found {} and no game count; {COUNT_FIRST}, such as 2", quote(.0))]
    NoCount(String),
    /// A board with no count above it.
    #[error("found the board row {} where the game count belongs; {COUNT_FIRST}", quote(.0))]
    RowForCount(String),
    /// A heading of more than this many characters.
    #[error("no game count in the first {0} characters; {COUNT_FIRST}")]
    LongHeading(usize),
    /// A count that does not fit 32 bits.
    #[error("the game count {} is too large; the most is {most}", quote(.0), most = u32::MAX)]
    HugeCount(String),
    /// A character that is not a square, and the word that it is in.
    #[error("{} in {} is no square; a board row has 8 of '-', 'B' and 'W'", quote(.0), quote(.1))]
    NoSquare(String, String),
    /// A row of this many squares.
    #[error("found {} in a row, but a board row has 8", counted(*.0 as u64, "square"))]
    RowLength(usize),
    /// A command, and the number of the row that was expected instead.
    #[error("found the command {} where row {} {EIGHT_ROWS}", quote(.0), .1)]
    CommandForRow(String, usize),
    /// The side to move came where this row was expected.
    #[error("found the side to move where row {0} {EIGHT_ROWS}")]
    SideForRow(usize),
    /// A description of what came instead of the side to move.
    #[error("found {0} where B or W, the side to move, belongs")]
    NoSide(String),
    /// A word that starts no command.
    #[error("{} is no command; {COMMANDS}", quote(.0))]
    NoCommand(String),
    /// The next game's first row, among the commands.
    #[error("{} is no command; {COMMANDS}; is the Q missing before this board?", quote(.0))]
    RowForCommand(String),
    /// An `M` without exactly two digits.
    #[error("{} is no move; write M, the row and the column, each 1 to 8, as in M35", quote(.0))]
    NoMove(String),
    /// An `M` with a 0 or a 9.
    #[error("{} is off the board: rows and columns run from 1 to 8", quote(.0))]
    OffBoard(String),
    /// An `M` against the rules.
    #[error("{0:#}")]
    Illegal(IllegalMove),
    /// The games that were announced, and those that were found.
    #[error("{} announced, but {} found", counted(*.0, "game"), .1)]
    TooFewGames(u64, u64),
    /// The games that were announced, and the word after them.
    #[error("{} announced, but more follows: {}", counted(*.0, "game"), quote(.1))]
    MoreFollows(u64, String),
    /// The part of the board that is missing, and its game.
    #[error("the input ends before {0} in game {1}")]
    EndsInBoard(String, u64),
    /// The game that has no `Q`.
    #[error("the input ends before Q in game {0}; every game must end with Q")]
    NoQuit(u64),
}

/// A fault, and its place in the input.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{fault}")]
pub struct JudgeError {
    /// What is wrong.
    pub fault: Fault,
    /// The line, from 1.
    pub line: u64,
    /// The game that was being read or came next, from 1.
    pub game: u64,
}

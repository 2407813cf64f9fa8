//! Boards written as text.
//!
//! The plain form lists the squares row by row, from a1. `B`, `X` or `*` is black, `W` or `O` is
//! white, and `-` or `.` is empty. The rows may each have a line, be separated by `/`, or run
//! together. [`PastedBoard`] finds such rows, and the side to move, among other text.

mod caption;
mod coordinates;
mod fen;
mod pasted;
mod row;

pub(crate) use caption::Caption;
pub use pasted::PastedBoard;

use super::{Bits, Colour, Goal, Position, Size, Square, Wide};
use crate::text::{ParseError, counted, plain_text, quote};

/// How an empty square is written.
const EMPTY: char = '-';

/// What a character of a board stands for: a disc, or `None` for an empty square.
///
/// ```
/// # use othello::rules::*;
/// assert_eq!((parse_cell('x')?, parse_cell('.')?), (Some(Colour::Black), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn parse_cell(cell: char) -> Result<Option<Colour>, ParseError> {
    match cell.to_ascii_uppercase() {
        'B' | 'X' | '*' | '●' => Ok(Some(Colour::Black)),
        'W' | 'O' | '○' => Ok(Some(Colour::White)),
        EMPTY | '.' | '·' | '・' | '□' => Ok(None),
        _ => Err(ParseError::new(format!(
            "{} is no square; write B, X or * for black, W or O for white, and - or . for empty",
            quote(&cell.to_string())
        ))),
    }
}

/// The side to move, written as its disc or its name.
///
/// ```
/// # use othello::{Colour, rules::parse_side};
/// assert_eq!(parse_side("X"), Ok(Colour::Black));
/// assert_eq!(parse_side("white"), Ok(Colour::White));
/// ```
pub fn parse_side(word: &str) -> Result<Colour, ParseError> {
    match word.parse().map(parse_cell) {
        Ok(Ok(Some(colour))) => Ok(colour),
        _ => word.parse(),
    }
}

struct ParsedRow {
    line: u64,
    cells: Vec<Option<Colour>>,
}

impl Position {
    /// Reads a board: one row a line, rows with `/` between them, or one run of squares.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let position = Position::from_text("..../.OX./.XO./....", Colour::Black)?;
    /// assert_eq!(position, Position::start(Size::Four));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_text(text: &str, turn: Colour) -> Result<Self, ParseError> {
        let text = plain_text(text);
        let rows = (1..)
            .zip(text.lines())
            .flat_map(|(line, text)| text.split('/').map(move |row| (line, row)))
            .filter(|(_, row)| !row.trim().is_empty());
        Self::from_rows(rows, turn)
    }

    /// Reads a board from rows, each with the number of its line.
    ///
    /// ```
    /// # use othello::rules::*;
    /// let rows = (1..).zip(["----", "-WB-", "-B?-", "----"]);
    /// assert_eq!(Position::from_rows(rows, Colour::Black).unwrap_err().line, Some(3));
    /// ```
    pub fn from_rows<'a>(
        rows: impl Iterator<Item = (u64, &'a str)>,
        turn: Colour,
    ) -> Result<Self, ParseError> {
        let mut read = Vec::new();
        for (line, text) in rows {
            if read.len() == 16 {
                return Err(ParseError::new("a board has at most 16 rows").on_line(line));
            }
            let cells = text.chars().filter(|cell| *cell != ' ').map(parse_cell);
            let cells = cells.collect::<Result<_, _>>().map_err(|error| error.on_line(line))?;
            read.push(ParsedRow { line, cells });
        }
        let size = size_of(&read)?;
        let (mut black, mut white) = (Wide::default(), Wide::default());
        for (square, cell) in size.squares().zip(read.into_iter().flat_map(|row| row.cells)) {
            match cell {
                Some(Colour::Black) => black = black | Wide::of(square),
                Some(Colour::White) => white = white | Wide::of(square),
                None => {}
            }
        }
        Ok(Self::from_valid_bits(black, white, turn, size))
    }

    /// `B`, `W` or `-` for `square`.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::default().cell("d4".parse()?), 'W');
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn cell(self, square: Square) -> char {
        self.disc(square).map_or(EMPTY, Colour::letter)
    }

    /// The rows, with `separator` between them.
    ///
    /// ```
    /// # use othello::rules::*;
    /// assert_eq!(Position::start(Size::Four).to_text(""), "-----WB--BW-----");
    /// ```
    pub fn to_text(self, separator: &str) -> String {
        let mut text = String::with_capacity(80);
        for square in self.size().squares() {
            if square.col() == 1 && square.row() > 1 {
                text.push_str(separator);
            }
            text.push(self.cell(square));
        }
        text
    }

    /// The board and the side to move, written as in an OBF file. A game for the fewest discs also
    /// gets the word `fewest`.
    ///
    /// ```
    /// # use othello::{Position, Size};
    /// assert_eq!(Position::start(Size::Four).obf(), "-----OX--XO----- X");
    /// ```
    pub fn obf(self) -> String {
        let text = format!("{} {}", self.to_text(""), self.turn().letter());
        let goal = if self.goal() == Goal::Most { "" } else { " fewest" };
        text.replace('B', "X").replace('W', "O") + goal
    }

    /// The text to put before the moves of a game that starts here.
    ///
    /// The usual game needs none. Otherwise it gives the size and the goal, or the whole position
    /// if that is not a usual start, and ends with `;`.
    ///
    /// ```
    /// # use othello::{Position, Size};
    /// assert_eq!(Position::start(Size::Four).before_moves(), "4x4;");
    /// ```
    pub fn before_moves(self) -> String {
        let side = self.size().side();
        match (self.size(), self.goal()) {
            _ if !self.is_start() => self.obf() + ";",
            (Size::Eight, Goal::Most) => String::new(),
            (Size::Eight, Goal::Fewest) => "fewest;".into(),
            (_, Goal::Most) => format!("{side}x{side};"),
            (_, Goal::Fewest) => format!("{side}x{side} fewest;"),
        }
    }

    /// If `text` begins with a size or a goal, as [`Self::before_moves`] writes them, returns the
    /// start of that game and the rest of the text.
    ///
    /// ```
    /// # use othello::{Position, Size};
    /// assert_eq!(Position::split_start("6x6;c2"), Some((Position::start(Size::Six), "c2")));
    /// ```
    pub fn split_start(text: &str) -> Option<(Self, &str)> {
        let (name, rest) = text.split_once(';').filter(|(name, _)| name.len() <= 16)?;
        let name = name.trim().to_ascii_lowercase();
        let (size, goal) = name
            .strip_suffix("fewest")
            .map_or((name.as_str(), Goal::Most), |size| (size.trim(), Goal::Fewest));
        let size = match size.split_once('x') {
            Some((rows, columns)) if rows == columns => Size::new(rows.parse().ok()?)?,
            None if size.is_empty() && goal == Goal::Fewest => Size::Eight,
            _ => return None,
        };
        Some((Self::start(size).with_goal(goal), rest))
    }
}

fn size_of(rows: &[ParsedRow]) -> Result<Size, ParseError> {
    if let [ParsedRow { line, cells }] = rows {
        let size = Size::ALL.into_iter().find(|size| usize::from(size.area()) == cells.len());
        let found = counted(cells.len() as u64, "square");
        let message = || format!("found {found}, but a board has 16, 36, 64 and so on up to 256");
        return size.ok_or_else(|| ParseError::new(message()).on_line(*line));
    }
    let size = Size::new(rows.len()).ok_or_else(|| {
        let found = counted(rows.len() as u64, "row");
        ParseError::new(format!("found {found}, but a board has an even number from 4 to 16"))
    })?;
    match (1..).zip(rows).find(|(_, row)| row.cells.len() != rows.len()) {
        None => Ok(size),
        Some((number, row)) => Err(ParseError::new(format!(
            "row {number} has {}, but a board of {side} rows has {side} in each",
            counted(row.cells.len() as u64, "square"),
            side = rows.len()
        ))
        .on_line(row.line)),
    }
}

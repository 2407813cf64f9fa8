//! Boards written as text.

use super::typed::{ParseError, counted, plain_text, quote};
use super::{Colour, Position, Size, Square};

/// How an empty square is written.
pub const EMPTY: char = '-';

/// What a character of a board stands for: a disc, or `None` for an empty square.
pub fn parse_cell(cell: char) -> Result<Option<Colour>, ParseError> {
    match cell.to_ascii_uppercase() {
        'B' | 'X' | '*' => Ok(Some(Colour::Black)),
        'W' | 'O' => Ok(Some(Colour::White)),
        EMPTY | '.' => Ok(None),
        _ => Err(ParseError::new(format!(
            "{} is no square; write B, X or * for black, W or O for white, and - or . for empty",
            quote(&cell.to_string())
        ))),
    }
}

struct Row {
    line: u64,
    cells: Vec<Option<Colour>>,
}

impl Position {
    /// Reads a board: one row a line, rows with `/` between them, or one run of squares.
    pub fn from_text(text: &str, turn: Colour) -> Result<Self, ParseError> {
        let text = plain_text(text);
        let rows = (1..)
            .zip(text.lines())
            .flat_map(|(line, text)| text.split('/').map(move |row| (line, row)))
            .filter(|(_, row)| !row.trim().is_empty());
        Self::from_rows(rows, turn)
    }

    /// Reads a board from rows, each with the line number to blame for it.
    pub fn from_rows<'a>(
        rows: impl Iterator<Item = (u64, &'a str)>,
        turn: Colour,
    ) -> Result<Self, ParseError> {
        let mut read = Vec::new();
        for (line, text) in rows {
            if read.len() == 8 {
                return Err(ParseError::new("a board has at most 8 rows").on_line(line));
            }
            let cells = text.chars().filter(|cell| *cell != ' ').map(parse_cell);
            let cells = cells.collect::<Result<_, _>>().map_err(|error| error.on_line(line))?;
            read.push(Row { line, cells });
        }
        let size = size_of(&read)?;
        let (mut black, mut white) = (0, 0);
        for (square, cell) in size.squares().zip(read.into_iter().flat_map(|row| row.cells)) {
            match cell {
                Some(Colour::Black) => black |= square.bit(),
                Some(Colour::White) => white |= square.bit(),
                None => {}
            }
        }
        Ok(Self::from_valid_bits(black, white, turn, size))
    }

    /// `B`, `W` or `-` for `square`.
    #[inline]
    pub fn cell(self, square: Square) -> char {
        self.disc(square).map_or(EMPTY, Colour::letter)
    }

    /// The rows, with `separator` between them.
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
}

fn size_of(rows: &[Row]) -> Result<Size, ParseError> {
    if let [Row { line, cells }] = rows {
        let size = Size::ALL.into_iter().find(|size| usize::from(size.area()) == cells.len());
        let found = counted(cells.len() as u64, "square");
        let message = || format!("found {found}, but a board has 16, 36 or 64");
        return size.ok_or_else(|| ParseError::new(message()).on_line(*line));
    }
    let size = Size::new(rows.len()).ok_or_else(|| {
        let found = counted(rows.len() as u64, "row");
        ParseError::new(format!("found {found}, but a board has 4, 6 or 8"))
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

//! Finds a board among whatever text was copied with it.
//!
//! Each part of a line is either squares, coordinates or words. The words go to the [`Caption`],
//! which finds the side to move. Only these extras are accepted:
//!
//! - a label, brackets, quotes, commas and bars around the squares, and a blank between bars;
//! - lines of dashes above and below the board;
//! - coordinates on any edge, which may run backwards;
//! - a panel beside the rows, if it stands clear of them;
//! - the side to move as one more disc after the last square;
//! - `*` for each legal move, where black is written as `B` or `X`;
//! - a FEN in place of the rows.

use super::caption::{Caption, ask_for_side};
use super::coordinates::{Labels, are_reversed};
use super::row::Row;
use super::{EMPTY, fen, parse_cell, parse_side};
use crate::rules::{Colour, Position, Size, Wide, has_run_of_squares};
use crate::text::{ParseError, counted, plain_text, quote};

/// The board in a text, and what the text says of the side to move.
#[derive(Clone, Debug)]
pub struct PastedBoard {
    board: Position,
    /// The side to move, if the text names one.
    pub side: Option<Colour>,
    /// The error for words that were not understood, and so might have named the side.
    not_understood: Option<ParseError>,
    /// The squares that are marked as legal moves.
    stars: Wide,
}

impl PastedBoard {
    /// A board that came with nothing else.
    pub const fn bare(board: Position) -> Self {
        Self { board, side: None, not_understood: None, stars: Wide::from_top_left(0) }
    }

    /// A board that came with its side to move.
    pub const fn with_side(position: Position) -> Self {
        Self {
            board: position,
            side: Some(position.turn()),
            not_understood: None,
            stars: Wide::from_top_left(0),
        }
    }

    /// Reads the one board in `text`.
    ///
    /// ```
    /// # use othello::{Colour, Position, Size, rules::PastedBoard};
    /// let board = PastedBoard::parse("Problem 1\n[4 ---- -O*- -*O- ---- O]")?;
    /// assert_eq!(board.position(None)?, Position::start(Size::Four).with_turn(Colour::White));
    /// # Ok::<(), othello::text::ParseError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::from_lines((1..).zip(plain_text(text).lines()))
    }

    /// Reads the one board in lines of plain text, each with its number.
    pub fn from_lines<'a>(
        lines: impl Iterator<Item = (u64, &'a str)> + Clone,
    ) -> Result<Self, ParseError> {
        let mut parts = Parts::default();
        lines.clone().try_for_each(|(number, line)| parts.add(number, line))?;
        parts.drop_ruled_lines()?;
        let (board, stars) = match parts.fen {
            Some(board) => (board, Wide::default()),
            // No rows were found. The plain reader gives the best error message for that.
            None if parts.rows.is_empty() => {
                let rows = lines.filter(|(_, line)| !line.trim().is_empty());
                (Position::from_rows(rows, Colour::Black)?, Wide::default())
            }
            None => parts.board()?,
        };
        let board = board.with_goal(parts.caption.goal);
        Ok(Self {
            board,
            side: parts.caption.side()?,
            not_understood: parts.caption.not_understood,
            stars,
        })
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.board.size()
    }

    /// The position. The side to move is the one that the text names, or else `turn`. It is an
    /// error to have neither, unless the board is the usual start or the game is over.
    pub fn position(&self, turn: Option<Colour>) -> Result<Position, ParseError> {
        let is_plain = self.board.is_over() || self.board.is_start();
        if self.side.or(turn).is_none() && self.not_understood.is_none() && !is_plain {
            return Err(ask_for_side("the board does not say who is to move"));
        }
        self.position_or_black(turn)
    }

    /// Like [`Self::position`], but Black moves by default, unless some words were not understood.
    pub fn position_or_black(&self, turn: Option<Colour>) -> Result<Position, ParseError> {
        let side = self.side.or(turn);
        if let Some(not_understood) =
            self.not_understood.clone().filter(|_| side.is_none() && !self.board.is_over())
        {
            return Err(not_understood);
        }
        let position = self.board.with_turn(side.unwrap_or(Colour::Black));
        if self.stars != Wide::default() && self.stars != position.legal_moves().0 {
            return Err(ParseError::new(format!(
                "beside another sign for black, '*' marks the legal moves, but these are not {}'s; \
                 write black with one sign, or say who is to move",
                position.turn()
            )));
        }
        Ok(position)
    }

    /// Whether `squares` has `*` as well as another sign for black. Then `*` marks a legal move.
    ///
    /// ```
    /// # use othello::rules::PastedBoard;
    /// assert!(PastedBoard::has_stars("*OX-") && !PastedBoard::has_stars("-O*-"));
    /// ```
    pub fn has_stars(squares: &str) -> bool {
        squares.contains('*') && squares.contains(['B', 'b', 'X', 'x', '●'])
    }

    /// Whether `line` holds squares of a board: a FEN, or a row of four or more.
    ///
    /// ```
    /// # use othello::rules::PastedBoard;
    /// assert!(PastedBoard::is_row("4 . . . O X . . ."));
    /// assert!(!PastedBoard::is_row("  a b c d e f g h"));
    /// ```
    pub fn is_row(line: &str) -> bool {
        let first = line.split([';', '/']).next().unwrap_or_default();
        split_fen(line).is_some() || Row::read(0, first).is_some_and(|row| row.cells.len() >= 4)
    }

    /// Whether `line` starts with the labels of a board's columns.
    ///
    /// ```
    /// # use othello::rules::PastedBoard;
    /// assert!(PastedBoard::is_heading("H G F E D C B A") && !PastedBoard::is_heading("a bad day"));
    /// ```
    pub fn is_heading(line: &str) -> bool {
        Labels::of_columns(0, line).is_some()
    }
}

/// The parts of a text, sorted into rows, column labels and words.
#[derive(Default)]
struct Parts {
    rows: Vec<Row>,
    fen: Option<Position>,
    headings: Vec<Labels>,
    caption: Caption,
}

impl Parts {
    fn add(&mut self, number: u64, line: &str) -> Result<(), ParseError> {
        if let Some((before, fen)) = split_fen(line) {
            return self.add_fen(number, before, fen).map_err(|error| error.on_line(number));
        }
        let is_comment = line.trim_start().starts_with(['#', '%']);
        if has_run_of_squares(line) && !is_comment && self.fen.is_none() {
            let message = format!("found moves in {}, where a board belongs", quote(line));
            return Err(ParseError::new(message).on_line(number));
        }
        if let Some((labels, rest)) = Labels::of_columns(number, line) {
            self.headings.push(labels);
            self.caption.add(number, rest);
            return Ok(());
        }
        // Some programs write the side as a number, but they disagree on which number is Black.
        if matches!(line.trim(), "-1" | "0" | "1" | "+1" | "2") {
            self.caption.add_not_understood(number, line);
            return Ok(());
        }
        let (line, note) = line.split_once(';').unwrap_or((line, ""));
        let mut others = Vec::new();
        for part in line.split('/') {
            match Row::read(number, part) {
                Some(row) if parse_side(&row.marks()).is_err() => self.rows.push(row),
                _ => others.push(part),
            }
        }
        self.caption.add(number, &others.join("/"));
        self.caption.add(number, note);
        Ok(())
    }

    fn add_fen(&mut self, line: u64, before: &str, text: &str) -> Result<(), ParseError> {
        let text = text.replace(FEN_ENDS, " ");
        let (board, side, rest) = fen::read(&text)?;
        if self.fen.replace(board).is_some() || split_fen(rest).is_some() {
            return Err(ParseError::new("found a second FEN, where one board belongs"));
        }
        if has_run_of_squares(rest) {
            return Err(ParseError::new("found moves after the FEN; put them on the next line"));
        }
        self.caption.add(line, before);
        self.caption.add(line, rest);
        match side {
            Some(side) => self.caption.add_side(line, side, "the FEN"),
            // The FEN has its later fields, so it must have had a side that we could not read.
            None if rest.contains("- ") => self.caption.add_not_understood(line, rest),
            None => {}
        }
        Ok(())
    }

    /// Drops the lines of dashes that frame a diagram or underline its title.
    fn drop_ruled_lines(&mut self) -> Result<(), ParseError> {
        let numbered = self.rows.iter().filter(|row| row.left_number.is_some()).count();
        let is_complete = self.fen.is_some() || Size::new(numbered).is_some();
        let is_outside = |row: &mut Row| {
            let is_unnumbered = numbered > 0 && row.left_number.is_none();
            self.fen.is_some() || (is_unnumbered && (is_complete || !row.has_disc()))
        };
        for row in self.rows.extract_if(.., is_outside) {
            let text = row.text_from(0);
            if row.cells.len() >= 4 && row.has_disc() && row.marks().contains(['-', '.']) {
                let message = format!("found {}, a row too many for the board", quote(text.trim()));
                return Err(ParseError::new(message).on_line(row.line));
            }
            self.caption.add(row.line, &text);
        }
        let Some(width) = self.rows.iter().find(|row| row.has_disc()).map(|row| row.cells.len())
        else {
            return Ok(());
        };
        let is_whole = |count: usize| {
            count == 1 || Size::new(count).is_some_and(|size| size.is_small() || count == width)
        };
        for is_top in [true, false] {
            let at = if is_top { 0 } else { self.rows.len() - 1 };
            let row = &self.rows[at];
            if !is_whole(self.rows.len()) && row.cells.len() != width && !row.has_disc() {
                self.caption.add(row.line, &row.text_from(0));
                self.rows.remove(at);
            }
        }
        Ok(())
    }

    /// The board, and the squares that are marked as legal moves.
    fn board(&mut self) -> Result<(Position, Wide), ParseError> {
        self.take_side();
        self.drop_panel()?;
        for row in &self.rows {
            self.caption.add(row.line, &row.label);
            let rest = row.rest();
            let number = row.right_number().unwrap_or_default();
            self.caption.add(row.line, &rest.replacen(&number, "", 1));
        }
        let mut rows: Vec<_> = self.rows.iter().map(|row| (row.line, row.marks())).collect();
        let read = |rows: &[(u64, String)]| {
            Position::from_rows(rows.iter().map(|(line, row)| (*line, row.as_str())), Colour::Black)
        };
        // Read the rows before reversing any, so that an error names the row as it is in the text.
        let side = usize::from(read(&rows)?.size().side());
        if let [(line, run)] = rows.as_slice() {
            let marks: Vec<char> = run.chars().collect();
            rows = marks.chunks(side).map(|row| (*line, row.iter().collect())).collect();
        } else if are_reversed(&self.row_labels(), "rows")? {
            rows.reverse();
        }
        if are_reversed(&self.headings, "columns")? {
            rows.iter_mut().for_each(|(_, row)| *row = row.chars().rev().collect());
        }
        let board = read(&rows)?;
        if !PastedBoard::has_stars(&rows.iter().map(|(_, row)| row.as_str()).collect::<String>()) {
            return Ok((board, Wide::default()));
        }
        rows.iter_mut().for_each(|(_, row)| *row = row.replace('*', &EMPTY.to_string()));
        let unmarked = read(&rows)?;
        Ok((unmarked, board.sides().0 ^ unmarked.sides().0))
    }

    /// The numbers on the left, and those on the right if every row has one.
    fn row_labels(&self) -> Vec<Labels> {
        let left = self.rows.iter().filter_map(|row| row.left_number.clone()).collect();
        let right: Option<Vec<_>> = self.rows.iter().map(Row::right_number).collect();
        let edges =
            [left, right.unwrap_or_default()].into_iter().filter(|marks: &Vec<_>| marks.len() > 1);
        edges.map(|marks| Labels { line: self.rows[0].line, marks }).collect()
    }

    /// Takes the side to move from the end of the last row, if that has one cell too many.
    fn take_side(&mut self) {
        let count = self.rows.len();
        let Some(last) = self.rows.last_mut().filter(|row| row.cells.len() > 3) else { return };
        let (length, is_numbered) = (last.cells.len(), last.left_number.is_some());
        let ends_apart = last.gap_before(length - 1) > 0;
        let follows_run = last.gap_before(length - 2) == 0 && last.gap_before(length - 3) == 0;
        let has_extra = match count {
            _ if ends_apart && follows_run && (count == 1 || !is_numbered) => true,
            1 => Size::ALL.iter().any(|size| length == usize::from(size.area()) + 1),
            _ => ends_apart && !is_numbered && length == count + 1,
        };
        let mark = last.cells[length - 1].mark;
        if let Ok(Some(side)) = parse_cell(mark)
            && has_extra
        {
            self.caption.add_side(last.line, side, &mark.to_string());
            last.take_last_cell();
        }
    }

    /// Drops a side panel, such as a score, that a wide gap separates from a complete row. If the
    /// row is too short without the panel, that is an error.
    fn drop_panel(&mut self) -> Result<(), ParseError> {
        let Some(side) = Size::new(self.rows.len()).map(|size| usize::from(size.side())) else {
            return Ok(());
        };
        let mut ends: Vec<_> =
            self.rows.iter().filter_map(|row| Some(row.cells.get(side - 1)?.column)).collect();
        ends.sort_unstable();
        let Some(&edge) = ends.get(ends.len() / 2) else { return Ok(()) };
        // If most rows are too long, the gap only separates the two halves of the board.
        let whole = self.rows.iter().filter(|row| row.cells.len() == side).count();
        for (number, row) in (1..).zip(&mut self.rows) {
            let first_hole = row.after_holes().next();
            match (first_hole, row.cells.get(side - 1)) {
                (Some(hole), _) if hole == side && 2 * whole >= side => row.cells.truncate(side),
                (Some(hole), Some(last)) if hole < side && last.column > edge + 1 => {
                    let inside = row.cells.iter().take_while(|cell| cell.column <= edge).count();
                    let outside = row.text_from(row.cells[inside].column.saturating_sub(1));
                    return Err(ParseError::new(format!(
                        "row {number} has {}, and {} stands outside the board; write - for an \
                         empty square",
                        counted(inside as u64, "square"),
                        quote(outside.trim())
                    ))
                    .on_line(row.line));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

const FEN_ENDS: [char; 7] = [' ', '"', '\'', ':', '=', ']', ';'];

/// The text before the rows of a FEN, and the text from them on.
fn split_fen(line: &str) -> Option<(&str, &str)> {
    let rows = line.split(FEN_ENDS).find(|word| fen::is_fen(word))?;
    Some(line.split_at(line.find(rows)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::{multiline, table};

    #[test]
    fn pasted_boards() {
        for case in table("pasted-boards.tsv") {
            let board = PastedBoard::parse(&multiline(&case["text"]));
            match board.and_then(|board| board.position_or_black(None)) {
                Ok(position) => assert_eq!(position.obf(), case["obf"], "{}", case["name"]),
                Err(error) => {
                    assert!(case["obf"].is_empty(), "{}: {error}", case["name"]);
                    assert!(error.message.contains(&case["error"]), "{}: {error}", case["name"]);
                }
            }
        }
    }
}

//! A position on one line, as OBF and Edax write it: the board, the side to move, then perhaps `;`.

use super::Fault;
use crate::rules::{Goal, PastedBoard, Position, has_run_of_squares, parse_cell, parse_side};

fn is_cell(cell: char) -> bool {
    parse_cell(cell).is_ok()
}

/// Whether a line is meant as a position, though it may be a broken one.
pub fn resembles(line: &str) -> bool {
    let start = || line.chars().filter(|cell| *cell != ' ').take(16);
    let is_ruled_line = line.chars().all(|cell| line.starts_with(cell));
    let is_board = |word: &str| word.chars().filter(|cell| is_cell(*cell)).count() >= 48;
    let first = line.split([' ', ';']).next().unwrap_or_default();
    let has_board = is_board(first) && !has_run_of_squares(first);
    let has_start = || Position::split_start(line).is_some();
    !is_ruled_line
        && (has_board || has_start() || start().filter(|cell| is_cell(*cell)).count() >= 14)
}

/// The position that a line starts with, and what follows it.
pub fn split(line: &str) -> Result<(Position, &str), Fault> {
    if let Some(parts) = Position::split_start(line) {
        return Ok(parts);
    }
    let (position, rest) = match line.split_once(';') {
        Some(parts) if parts.0.trim_end().chars().all(|c| !c.is_ascii_digit() && c != '%') => parts,
        None if line.find(' ').is_some_and(|first_row| first_row <= 8) => (line, ""),
        // With no semicolon, the first two words are the board and the side.
        _ => line.split_at(line.match_indices(' ').nth(1).map_or(line.len(), |(at, _)| at)),
    };
    let position = position.trim_end();
    let (position, goal) = position
        .strip_suffix(" fewest")
        .map_or((position, Goal::Most), |board| (board, Goal::Fewest));
    let (board, side) = match position.rsplit_once(' ') {
        Some(parts) => parts,
        None if position.is_ascii() && position.len() % 2 == 1 => {
            position.split_at(position.len() - 1)
        }
        None => return Err(Fault::new("the side to move, X or O, must follow the board")),
    };
    Ok((self::position(board, side)?.with_goal(goal), rest))
}

/// A board in one run or in spaced rows, with the side to move written as a disc or a word.
pub fn position(board: &str, side: &str) -> Result<Position, Fault> {
    let turn = parse_side(side)
        .map_err(|_| Fault::Unexpected(side.into(), "the side to move, X or O,"))?;
    if PastedBoard::has_stars(board) {
        return Ok(PastedBoard::parse(board)?.position(Some(turn))?);
    }
    Ok(Position::from_text(board, turn)?)
}

//! OBF: a position on one line, then the scores of its moves.

use super::{Fault, Record, Unwritable};
use crate::rules::typed::quote;
use crate::rules::{Colour, Move, Position, is_pass_word, parse_cell};

/// The tag that holds the scores of a record's last position, as `G8:+18; H1:+12;`.
pub const SCORES_TAG: &str = "Scores";

/// What some writers put after the last score, beside `--`.
const FILLER: i64 = -127;

fn is_cell(cell: char) -> bool {
    parse_cell(cell).is_ok()
}

/// Whether a line is meant as a position, though it may be a broken one.
pub(super) fn is_like(line: &str) -> bool {
    let start = || line.chars().filter(|cell| *cell != ' ').take(16);
    let is_rule = line.chars().all(|cell| line.starts_with(cell));
    let is_board = |word: &str| word.chars().filter(|cell| is_cell(*cell)).count() >= 48;
    let has_board = line.split(' ').next().is_some_and(is_board);
    !is_rule && (has_board || start().filter(|cell| is_cell(*cell)).count() >= 14)
}

/// The position that a line starts with, and what follows it.
pub(super) fn split(line: &str) -> Result<(Position, &str), Fault> {
    let (position, rest) = match line.split_once(';') {
        Some(parts) if parts.0.trim_end().chars().all(|c| !c.is_ascii_digit() && c != '%') => parts,
        None if line.find(' ').is_some_and(|first_row| first_row <= 8) => (line, ""),
        // Without a semicolon, whatever follows the board and the side is the rest.
        _ => line.split_at(line.match_indices(' ').nth(1).map_or(line.len(), |(at, _)| at)),
    };
    let position = position.trim_end();
    let (board, side) = match position.rsplit_once(' ') {
        Some(parts) => parts,
        None if position.is_ascii() && position.len() % 2 == 1 => {
            position.split_at(position.len() - 1)
        }
        None => return Err(Fault::new("the side to move, X or O, must follow the board")),
    };
    Ok((self::position(board, side)?, rest))
}

/// A board in one run or in spaced rows, with the side to move written as a disc or a word.
pub(super) fn position(board: &str, side: &str) -> Result<Position, Fault> {
    let disc = side.parse().ok().and_then(|cell| parse_cell(cell).ok()?);
    let turn = disc.or_else(|| side.parse().ok()).ok_or_else(|| {
        Fault::new(format!("found {} where the side to move, X or O, belongs", quote(side)))
    })?;
    if board.chars().filter(|cell| is_cell(*cell)).count() == 100 {
        return Err(Fault::other_size(10));
    }
    Ok(Position::from_text(board, turn)?)
}

/// The moves and scores in `text`, which must be legal in `position`.
pub fn parse_scores(text: &str, position: Position) -> Result<Vec<(Move, i8)>, Fault> {
    let mut scores = Vec::new();
    let entries = text.split([';', ',']).map(str::trim).filter(|entry| !entry.is_empty());
    for (number, entry) in (1..).zip(entries) {
        let malformed = || {
            Fault::new(format!(
                "move {number}: found {} where a move and a score from -64 to 64, such as \
                 'G8:+18', belong",
                quote(entry)
            ))
        };
        let (name, score) = entry.split_once(':').ok_or_else(malformed)?;
        let (name, score) = (name.trim(), score.trim().parse::<i64>().map_err(|_| malformed())?);
        let ply = match is_pass_word(name) {
            true if score == FILLER || position.is_over() => continue,
            true => None,
            false => Some(name.parse().map_err(|_| malformed())?),
        };
        if !(-64..=64).contains(&score) {
            return Err(malformed());
        }
        position.after(ply).map_err(|illegal| Fault::Illegal { number, illegal })?;
        if scores.iter().any(|(listed, _)| *listed == ply) {
            return Err(Fault::new(format!("move {number}: {} is scored twice", quote(name))));
        }
        scores.push((ply, score as i8));
    }
    Ok(scores)
}

/// The value of [`SCORES_TAG`].
pub fn scores_text(scores: &[(Move, i8)]) -> String {
    let entry = |(ply, score): &(Move, i8)| {
        format!("{}:{score:+};", ply.map_or("PA".into(), |at| at.to_string().to_uppercase()))
    };
    scores.iter().map(entry).collect::<Vec<_>>().join(" ")
}

/// The scores that a record gives to the moves of its last position.
pub fn scores(record: &Record) -> Result<Vec<(Move, i8)>, Fault> {
    parse_scores(&record.tags.get(SCORES_TAG).unwrap_or_default(), record.moves.end())
}

/// The board, the side to move, and a semicolon.
pub(super) fn position_text(position: Position) -> String {
    let side = if position.turn() == Colour::Black { 'X' } else { 'O' };
    format!("{} {side};", position.to_text("").replace('B', "X").replace('W', "O"))
}

pub(super) fn write(record: &Record) -> Result<String, Unwritable> {
    if record.moves.history().next().is_some() {
        return Err(Unwritable::Moves);
    }
    let scores = scores_text(&scores(record).map_err(Unwritable::Scores)?);
    let line = format!("{} {scores}", position_text(record.moves.start()));
    Ok(format!("{}\n", line.trim_end()))
}

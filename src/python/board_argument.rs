//! The `board`, `turn` and `size` arguments of both classes, as a position.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyFrozenSet, PySet, PyString};

use super::board::Board;
use super::convert;
use super::errors::{refusal, wrong_type};
use super::record::PyRecord;
use crate::rules::typed::{plain_text, quote};
use crate::rules::{Colour, ParseError, Position};

const A_BOARD: &str = "a board is text, a list of rows, or a Position";
const A_ROW: &str = "a row is text, or a list of one-character strings";
const A_CELL: &str = "a square of a board is a one-character string such as 'B', 'W' or '-'";

/// More items than any board has. Stopping here makes an endless iterator an error, not a hang.
const TOO_MANY_ITEMS: usize = 65;
/// The most bytes of text in a board or in a transcript.
const LONGEST_TEXT: usize = 1 << 20;

/// Refuses a text that is far too long to be `what`.
pub fn check_length(text: &str, what: &str) -> PyResult<()> {
    if text.len() > LONGEST_TEXT {
        return Err(ParseError::new(format!("the text is over 1 MiB, too long for {what}")).into());
    }
    Ok(())
}

/// A `Position` keeps its own turn unless `turn` is given.
pub fn position(
    board: Option<&Bound<'_, PyAny>>,
    turn: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
) -> PyResult<Position> {
    let turn = turn.map(convert::colour).transpose()?;
    let size = size.map(convert::size).transpose()?;
    let position = match board {
        None => Position::start(size.unwrap_or_default()),
        Some(board) => read(board)?,
    };
    if let Some(size) = size.filter(|size| *size != position.size()) {
        let (asked, found) = (size.side(), position.size().side());
        return Err(refusal(format!("size is {asked}, but the board is {found}x{found}")));
    }
    Ok(turn.map_or(position, |turn| position.with_turn(turn)))
}

/// A position, a game's current position, or a board with Black to move.
pub fn read(board: &Bound<'_, PyAny>) -> PyResult<Position> {
    if let Ok(board) = board.cast::<Board>() {
        return Ok(board.get().position());
    }
    if let Ok(text) = board.cast::<PyString>() {
        let text = text.to_string_lossy();
        check_length(&text, "a board")?;
        return Ok(Position::from_text(&text, Colour::Black)?);
    }
    if board.is_instance_of::<PyRecord>() {
        return Err(wrong_type("give a record's .position, .start or .game()", board));
    }
    let rows = items(board, A_BOARD)?;
    let mut rows = (1..).zip(&rows).map(row_text).collect::<PyResult<Vec<_>>>()?;
    if rows.len() > 8 && rows.iter().all(|row| row.chars().count() == 1) {
        rows = vec![rows.concat()];
    }
    let rows = (1..).zip(rows.iter().map(|row| row.trim())).filter(|(_, row)| !row.is_empty());
    Ok(Position::from_rows(rows, Colour::Black)?)
}

fn row_text((number, row): (u64, &Bound<'_, PyAny>)) -> PyResult<String> {
    if let Ok(text) = row.cast::<PyString>() {
        let text = text.to_string_lossy();
        check_length(&text, "a row")?;
        return Ok(plain_text(&text));
    }
    let cell_text = |cell: &Bound<'_, PyAny>| {
        let text = convert::text(cell, A_CELL)?;
        if text.chars().count() == 1 && !text.trim().is_empty() {
            return Ok(plain_text(&text));
        }
        Err(ParseError::new(format!("found {}, but {A_CELL}", quote(&text))).on_line(number).into())
    };
    items(row, A_ROW)?.iter().map(cell_text).collect()
}

fn items<'py>(list: &Bound<'py, PyAny>, wanted: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let is_misleading = list.is_instance_of::<PyBytes>()
        || list.is_instance_of::<PyByteArray>()
        || list.is_instance_of::<PyDict>()
        || list.is_instance_of::<PySet>()
        || list.is_instance_of::<PyFrozenSet>();
    match list.try_iter() {
        Ok(iterator) if !is_misleading => iterator.take(TOO_MANY_ITEMS).collect(),
        _ => Err(wrong_type(wanted, list)),
    }
}

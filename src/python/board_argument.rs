//! Reads arguments that hold a board or a game, in all the forms that users may give them.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyFrozenSet, PyInt, PySet, PyString};

use super::board::Board;
use super::convert;
use super::errors::{bad_record, wrong_argument, wrong_type};
use crate::record::{Fault, Moves, Options, Record, read_pasted};
use crate::rules::{Colour, Game, PastedBoard, Position, Size, TranscriptError};
use crate::text::{ParseError, plain_text, quote};

const A_BOARD: &str = "a board is text, a list of rows, or a Position";
const A_ROW: &str = "a row is text, or a list of squares";
const A_CELL: &str =
    "a square of a board is a one-character string such as 'B', 'W' or '-', or 1, -1 or 0";

const SEVERAL: &str = "several games or boards; use othello.records.read(io.StringIO(text))";

/// More squares than any board has. Stopping here makes an endless iterator an error, not a hang.
const TOO_MANY_ITEMS: usize = 16 * 16 + 1;
/// The most bytes of text in a board or in a transcript.
const LONGEST_TEXT: usize = 1 << 20;

/// Refuses a text that is far too long to be `what`.
fn check_length(text: &str, what: &str) -> PyResult<()> {
    if text.len() > LONGEST_TEXT {
        return Err(ParseError::new(format!("the text is over 1 MiB, too long for {what}")).into());
    }
    Ok(())
}

/// Reads the arguments of `othello(...)` and `Position(...)`.
///
/// `turn` overrides the turn of a `Position`. But if a text names a side to move, `turn` must agree
/// with it.
pub fn position(
    board: Option<&Bound<'_, PyAny>>,
    turn: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
    goal: Option<&Bound<'_, PyAny>>,
) -> PyResult<Position> {
    let turn = turn.map(convert::colour).transpose()?;
    let size = size.map(convert::size).transpose()?;
    let position = match board {
        None => Position::start(size.unwrap_or_default()),
        Some(board) if board.is_instance_of::<Board>() => position_with_side(board, None)?,
        Some(board) => {
            let pasted = pasted(board)?;
            if let Some(turn) = turn.filter(|turn| pasted.side == Some(!*turn)) {
                return Err(wrong_argument(format!(
                    "turn is {turn}, but the board says that {} is to move",
                    !turn
                )));
            }
            pasted.position_or_black(turn)?
        }
    };
    if let Some(size) = size {
        check_size(position, size)?;
    }
    let position = position.with_goal(goal.map_or(Ok(position.goal()), convert::goal)?);
    Ok(turn.map_or(position, |turn| position.with_turn(turn)))
}

pub fn check_size(position: Position, asked: Size) -> PyResult<()> {
    let (asked, found) = (asked.side(), position.size().side());
    if asked != found {
        return Err(wrong_argument(format!("size is {asked}, but the board is {found}x{found}")));
    }
    Ok(())
}

/// Return the Position of a game, a position or a board.
///
/// `turn` is the side to move if the board does not say.
#[pyfunction]
#[pyo3(signature = (board, turn=None))]
pub fn position_with_side(board: &Bound<'_, PyAny>, turn: Option<&str>) -> PyResult<Position> {
    match board.cast::<Board>() {
        Ok(board) => Ok(board.get().position()),
        Err(_) => Ok(pasted(board)?.position(turn.map(str::parse).transpose()?)?),
    }
}

/// Reads a board from text, a list of rows, or a flat list of squares.
fn pasted(board: &Bound<'_, PyAny>) -> PyResult<PastedBoard> {
    if let Ok(text) = board.cast::<PyString>() {
        return board_in(&text.to_string_lossy());
    }
    if board.hasattr("transcript")? {
        return Err(wrong_type("give a record's .position, .start or .game()", board));
    }
    if board.is_exact_instance_of::<PyInt>() {
        return Err(wrong_type("give a size as size=6; a board is text or rows", board));
    }
    let rows = items(board, A_BOARD)?;
    if rows.first().is_some_and(|row| row.is_instance_of::<Board>()) {
        let advice =
            "give one position, and for a list make a call for each: [f(p) for p in positions]";
        return Err(PyTypeError::new_err(format!("this is a list of positions; {advice}")));
    }
    let mut rows = if rows.len() > 8 && rows.iter().all(|row| row.len().is_err()) {
        vec![rows.iter().map(|cell| cell_text(1, cell)).collect::<PyResult<_>>()?]
    } else {
        (1..).zip(&rows).map(row_text).collect::<PyResult<Vec<_>>>()?
    };
    if rows.len() > 8 && rows.iter().all(|row| row.chars().count() == 1) {
        rows = vec![rows.concat()];
    }
    let numbered = (1..).zip(rows.iter().map(|row| row.trim())).filter(|(_, row)| !row.is_empty());
    match Position::from_rows(numbered, Colour::Black) {
        Ok(_) if PastedBoard::has_stars(&rows.concat()) => {
            Ok(PastedBoard::parse(&rows.join("\n"))?)
        }
        Ok(position) => Ok(PastedBoard::bare(position)),
        // The rows may be the lines of a file, which also has coordinates or the side to move.
        Err(error) => PastedBoard::parse(&rows.join("\n")).map_err(|_| error.into()),
    }
}

/// Reads the one board in `text`. If it holds moves or several boards, the error says what to call.
fn board_in(text: &str) -> PyResult<PastedBoard> {
    check_length(text, "a board")?;
    if !text.contains(' ')
        && !PastedBoard::has_stars(text)
        && let Ok(position) = Position::from_text(text, Colour::Black)
    {
        return Ok(PastedBoard::bare(position));
    }
    // Try 16x16 first, because the record reader would take each row for a whole 4x4 board.
    if let Ok(board) = PastedBoard::parse(text)
        && board.size() == Size::Sixteen
    {
        return Ok(board);
    }
    // Read it once with each side to move. The results differ only if the text names no side.
    let [found, as_white] = [Colour::Black, Colour::White]
        .map(|turn| read_pasted(text, Options { turn: Some(turn), ..Options::default() }));
    let advice = match (PastedBoard::parse(text), found.as_slice()) {
        (_, [Ok(record)]) if !record.moves.is_empty() => {
            "moves, not a board; use othello.from_transcript(text)"
        }
        (Ok(board), [] | [_]) => return Ok(board),
        (_, [Ok(record)]) if found == as_white => {
            return Ok(PastedBoard::with_side(record.moves.start()));
        }
        (_, [Ok(record)]) => return Ok(PastedBoard::bare(record.moves.start())),
        (_, [Ok(_), Ok(_), ..]) => SEVERAL,
        (Err(_), [Err(error), ..]) if error.fault == Fault::Json => {
            return Err(bad_record(error, &error.fault.to_string()));
        }
        (board, _) => return Ok(board?),
    };
    Err(ParseError::new(format!("this text holds {advice}")).into())
}

/// The one game in a text, from `start` unless the text has a start of its own.
pub fn game_in(text: &str, start: Position) -> PyResult<Game> {
    // Most texts are one run of moves with no spaces, which can mean only one thing.
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && let Ok(game) = Game::from_transcript(text, start)
    {
        return Ok(game);
    }
    Ok(record_in(text, start, None)?.moves.game())
}

/// Like [`game_in`], but keeps the names and tags. `turn` is the side to move on a board that does
/// not say.
pub fn record_in(text: &str, start: Position, turn: Option<Colour>) -> PyResult<Record> {
    check_length(text, "a transcript")?;
    let found = read_pasted(text, Options { start, turn, is_one_game: true });
    let error = match found.as_slice() {
        [Ok(record)] => return Ok(record.clone()),
        [Ok(_), Ok(_), ..] => {
            return Err(ParseError::new(format!("this text holds {SEVERAL}")).into());
        }
        _ => found.iter().rev().find_map(|item| item.as_ref().err()),
    };
    // If the text is nothing but moves, the transcript reader gives the better error message.
    let has_board = text.lines().any(PastedBoard::is_row);
    match (error, Game::from_transcript(text, start)) {
        (Some(error), Err(plain))
            if error.fault == Fault::Json
                || (error.game.is_some()
                    && (has_board || matches!(plain, TranscriptError::Parse(_)))) =>
        {
            Err(bad_record(error, &error.fault.to_string()))
        }
        (Some(error), Ok(_)) => Err(bad_record(error, &error.fault.to_string())),
        (_, plain) => Ok(Record::new(Moves::from(&plain?))),
    }
}

fn row_text((number, row): (u64, &Bound<'_, PyAny>)) -> PyResult<String> {
    if let Ok(text) = row.cast::<PyString>() {
        let text = text.to_string_lossy();
        check_length(&text, "a row")?;
        return Ok(plain_text(&text));
    }
    items(row, A_ROW)?.iter().map(|cell| cell_text(number, cell)).collect()
}

fn cell_text(row: u64, cell: &Bound<'_, PyAny>) -> PyResult<String> {
    let refused =
        |found: String| ParseError::new(format!("found {found}, but {A_CELL}")).on_line(row);
    if let Ok(text) = cell.cast::<PyString>() {
        let text = text.to_string_lossy();
        let is_cell = text.chars().count() == 1 && !text.trim().is_empty();
        return if is_cell { Ok(plain_text(&text)) } else { Err(refused(quote(&text)).into()) };
    }
    match cell.extract::<f64>().ok().filter(|_| !convert::is_bool(cell)) {
        Some(1.0) => Ok("B".into()),
        Some(-1.0) => Ok("W".into()),
        Some(0.0) => Ok("-".into()),
        Some(number) => Err(refused(number.to_string()).into()),
        None => Err(wrong_type(A_CELL, cell)),
    }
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

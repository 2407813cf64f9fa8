//! Parses and formats records for `othello.records`, which opens the files in Python.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping};

use super::errors::{bad_record, othello_error, wrong_type};
use super::record::{PyRecord, restore_record};
use super::{board_argument, convert};
use crate::record::wthor::{self, NameList, Names};
use crate::record::{
    Format, Found, Moves, Options, Reader, Record, RecordError, highest_score, move_scores,
};
use crate::rules::Position;
use crate::sync::locked;

fn format_named(name: &str) -> PyResult<Format> {
    Format::named(name).ok_or_else(|| othello_error(format!("there is no format {name:?}")))
}

fn to_exception(error: &RecordError, file: &str) -> PyErr {
    bad_record(error, &format!("{file}: {error}"))
}

/// Return whether `head`, the first bytes of a file, is the start of a WTHOR file.
///
/// If it is a picture, an archive or the like, this raises a ParseError that names `file`.
#[pyfunction]
fn is_wthor(head: &[u8], file: &str) -> PyResult<bool> {
    Format::refuse_foreign(head).map_err(|error| to_exception(&error, file))?;
    Ok(wthor::is_header(head))
}

/// Return the name of the format of a text that starts with `head`.
///
/// If it is in no known format, this raises a ParseError that names `file`.
#[pyfunction]
fn text_format(head: &str, file: &str) -> PyResult<&'static str> {
    Format::of_text(head).map(Format::name).map_err(|error| to_exception(&error, file))
}

/// Some good records in a row, and the error that came after them, if any.
type Run<'py> = (Bound<'py, PyList>, Option<PyErr>);

/// What one piece of a file held. The second list has each record whose score contradicts its
/// board, with its index in the piece.
type Piece<'py> = (Vec<Run<'py>>, Vec<(usize, PyRecord)>);

fn piece_of<'py>(py: Python<'py>, found: Found, file: &str) -> PyResult<Piece<'py>> {
    let (mut runs, mut records, mut doubtful) = (Vec::new(), PyList::empty(py), Vec::new());
    for (place, item) in found.into_iter().enumerate() {
        match item {
            Ok(record) => {
                if record.contradicts_board() {
                    doubtful.push((place, PyRecord(record.clone())));
                }
                records.append(PyRecord(record))?;
            }
            Err(error) => {
                runs.push((records, Some(to_exception(&error, file))));
                records = PyList::empty(py);
            }
        }
    }
    runs.push((records, None));
    Ok((runs, doubtful))
}

/// Reads one text file, a piece at a time, for `othello.records.read`.
#[pyclass(name = "TextReader", module = "othello._core", frozen)]
struct PyTextReader {
    reader: Mutex<Reader>,
    file: String,
}

#[pymethods]
impl PyTextReader {
    #[new]
    fn new(format: &str, file: String, start: Position, turn: Option<&str>) -> PyResult<Self> {
        let options =
            Options { start, turn: turn.map(str::parse).transpose()?, is_one_game: false };
        Ok(Self { reader: Mutex::new(Reader::new(format_named(format)?, options)), file })
    }

    /// Read the next piece of the file, or finish if `piece` is `None`.
    ///
    /// This returns two lists. The first has pairs `(records, the error after them or None)`. The
    /// second has `(index, record)` for each record whose score contradicts its board.
    fn feed<'py>(&self, py: Python<'py>, piece: Option<&str>) -> PyResult<Piece<'py>> {
        let found = py.detach(|| match piece {
            Some(piece) => locked(&self.reader).feed(piece),
            None => locked(&self.reader).finish(),
        });
        piece_of(py, found, &self.file)
    }
}

/// Return the one game or board in `text`. `turn` is the side to move if the text does not say.
#[pyfunction]
fn pasted_record(
    text: &Bound<'_, PyAny>,
    start: Position,
    turn: Option<&str>,
) -> PyResult<PyRecord> {
    let (text, turn) = (convert::text(text, "a game is text")?, turn.map(str::parse).transpose()?);
    board_argument::record_in(&text, start, turn).map(PyRecord)
}

/// Return the names in a WTHOR name file, one on each line. The file has `width` bytes a name.
#[pyfunction]
fn wthor_name_lines(file: &[u8], width: usize) -> Vec<u8> {
    wthor::name_lines(file, width)
}

/// The names of WTHOR's players or tournaments, made from text with one name on each line.
#[pyclass(name = "WthorNames", module = "othello._core", frozen)]
struct PyNames(NameList);

#[pymethods]
impl PyNames {
    #[new]
    fn new(text: &str) -> Self {
        Self(NameList::new(text))
    }
}

/// Reads one WTHOR file, a piece at a time, for `othello.records.read`.
#[pyclass(name = "WthorReader", module = "othello._core", frozen)]
struct PyWthorReader {
    reader: Mutex<wthor::Reader>,
    file: String,
}

#[pymethods]
impl PyWthorReader {
    #[new]
    fn new(file: String, players: &PyNames, events: &PyNames) -> Self {
        let names = Names { players: players.0.clone(), events: events.0.clone() };
        Self { reader: Mutex::new(wthor::Reader::new(names)), file }
    }

    /// Read the next piece of the file. This works like `TextReader.feed`.
    fn feed<'py>(&self, py: Python<'py>, piece: Option<&[u8]>) -> PyResult<Piece<'py>> {
        let found = py.detach(|| match piece {
            Some(piece) => locked(&self.reader).feed(piece),
            None => locked(&self.reader).finish(),
        });
        piece_of(py, found, &self.file)
    }
}

/// Return the text of a record in `format`.
#[pyfunction]
fn record_text(record: &PyRecord, format: &str) -> PyResult<String> {
    record.0.to_text(format_named(format)?).map_err(|error| othello_error(error.to_string()))
}

/// Return a record as PGN, with one of `comments` after each move or pass.
#[pyfunction]
fn annotated_pgn(record: &PyRecord, comments: Vec<String>) -> String {
    record.0.to_annotated_pgn(&comments)
}

/// Return whether the game is over and its recorded score disagrees with the board on who won.
#[pyfunction]
fn record_contradicts_board(record: &PyRecord) -> bool {
    record.0.contradicts_board()
}

/// Return `{move: score}` for the moves that a record scores in its last position.
#[pyfunction]
fn record_scores<'py>(py: Python<'py>, record: &PyRecord) -> PyResult<Bound<'py, PyDict>> {
    let wrong =
        |fault| othello_error(format!("the tag {} is wrong: {fault}", move_scores::SCORES_TAG));
    let scores = PyDict::new(py);
    for (ply, score) in move_scores::scores(&record.0).map_err(wrong)? {
        scores.set_item(ply, score)?;
    }
    Ok(scores)
}

/// Return a record of `position` that stores `scores`, which is `{move: score}`.
#[pyfunction]
fn scored_record(position: Position, scores: &Bound<'_, PyAny>) -> PyResult<PyRecord> {
    let mapping =
        scores.cast::<PyMapping>().map_err(|_| wrong_type("scores are a dict", scores))?;
    let (mut list, most) = (Vec::new(), highest_score(position.size()));
    for item in mapping.items()? {
        let ply = convert::on_board(position, convert::tried(&item.get_item(0)?, None)?)?;
        position.after(ply)?;
        match convert::integer(&item.get_item(1)?, "a score is a whole number")? {
            score if score.unsigned_abs() <= most.into() => list.push((ply, score as i16)),
            score => {
                return Err(othello_error(format!(
                    "a score must be from -{most} to {most}, not {score}"
                )));
            }
        }
    }
    let mut record = Record::new(Moves::new(position));
    if !list.is_empty() {
        let added = record.tags.add(move_scores::SCORES_TAG, &move_scores::scores_text(&list));
        added.map_err(|fault| othello_error(fault.to_string()))?;
    }
    Ok(PyRecord(record))
}

/// Return a record's moves and passes as the action numbers of `othello.batch`, one byte each.
#[pyfunction]
fn record_actions(record: &PyRecord) -> PyResult<Vec<u8>> {
    let size = convert::small(record.0.moves.start())?.size();
    Ok(record.0.moves.history().map(|ply| crate::batch::action(ply, size)).collect())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyRecord>()?;
    module.add_class::<PyTextReader>()?;
    module.add_class::<PyWthorReader>()?;
    module.add_class::<PyNames>()?;
    module.add_function(wrap_pyfunction!(wthor_name_lines, module)?)?;
    module.add_function(wrap_pyfunction!(pasted_record, module)?)?;
    module.add_function(wrap_pyfunction!(is_wthor, module)?)?;
    module.add_function(wrap_pyfunction!(restore_record, module)?)?;
    module.add_function(wrap_pyfunction!(text_format, module)?)?;
    module.add_function(wrap_pyfunction!(record_contradicts_board, module)?)?;
    module.add_function(wrap_pyfunction!(record_text, module)?)?;
    module.add_function(wrap_pyfunction!(annotated_pgn, module)?)?;
    module.add_function(wrap_pyfunction!(record_scores, module)?)?;
    module.add_function(wrap_pyfunction!(scored_record, module)?)?;
    module.add_function(wrap_pyfunction!(record_actions, module)?)
}

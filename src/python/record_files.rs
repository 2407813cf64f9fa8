//! The reading and writing behind `othello.records`, which handles the files themselves.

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

/// Whether `head` starts WTHOR. Raises ParseError, naming `file`, for a picture or the like.
#[pyfunction]
fn is_wthor(head: &[u8], file: &str) -> PyResult<bool> {
    Format::refuse_foreign(head).map_err(|error| to_exception(&error, file))?;
    Ok(wthor::is_header(head))
}

/// The name of the format that `head` starts. Raises ParseError, naming `file`, if there is none.
#[pyfunction]
fn text_format(head: &str, file: &str) -> PyResult<&'static str> {
    Format::of_text(head).map(Format::name).map_err(|error| to_exception(&error, file))
}

/// Records, and the error that follows them.
type Run<'py> = (Bound<'py, PyList>, Option<PyErr>);

/// What a piece of `file` held: runs of records, and the places of those with a doubtful score.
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

/// One text file, fed a piece at a time. `othello.records.read` is its public face.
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

    /// Runs of records, each with the error after it, and the doubtful scores. `None` ends the file.
    fn feed<'py>(&self, py: Python<'py>, piece: Option<&str>) -> PyResult<Piece<'py>> {
        let found = py.detach(|| match piece {
            Some(piece) => locked(&self.reader).feed(piece),
            None => locked(&self.reader).finish(),
        });
        piece_of(py, found, &self.file)
    }
}

/// The one game or board in `text`. `turn` is who moves on a board that does not say.
#[pyfunction]
fn pasted_record(
    text: &Bound<'_, PyAny>,
    start: Position,
    turn: Option<&str>,
) -> PyResult<PyRecord> {
    let (text, turn) = (convert::text(text, "a game is text")?, turn.map(str::parse).transpose()?);
    board_argument::record_in(&text, start, turn).map(PyRecord)
}

/// The names of a WTHOR name file whose slots have `width` bytes, one a line.
#[pyfunction]
fn wthor_name_lines(file: &[u8], width: usize) -> Vec<u8> {
    wthor::name_lines(file, width)
}

/// WTHOR's players or tournaments, from a text with one a line.
#[pyclass(name = "WthorNames", module = "othello._core", frozen)]
struct PyNames(NameList);

#[pymethods]
impl PyNames {
    #[new]
    fn new(text: &str) -> Self {
        Self(NameList::new(text))
    }
}

/// As `TextReader`, for a WTHOR file.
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

    /// As `TextReader.feed`.
    fn feed<'py>(&self, py: Python<'py>, piece: Option<&[u8]>) -> PyResult<Piece<'py>> {
        let found = py.detach(|| match piece {
            Some(piece) => locked(&self.reader).feed(piece),
            None => locked(&self.reader).finish(),
        });
        piece_of(py, found, &self.file)
    }
}

/// A record as it stands in a file.
#[pyfunction]
fn record_text(record: &PyRecord, format: &str) -> PyResult<String> {
    record.0.to_text(format_named(format)?).map_err(|error| othello_error(error.to_string()))
}

/// A record as PGN, with one of `comments` after each ply.
#[pyfunction]
fn annotated_pgn(record: &PyRecord, comments: Vec<String>) -> String {
    record.0.to_annotated_pgn(&comments)
}

/// Whether the game is over, and its recorded score names another winner than its board.
#[pyfunction]
fn record_contradicts_board(record: &PyRecord) -> bool {
    record.0.contradicts_board()
}

/// The scores that a record gives to the moves of its last position.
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

/// The record of a position with `{move: score}`.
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

/// A byte for each ply of a record: its action in `othello.batch`.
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

//! The reading and writing behind `othello.records`, which handles the files themselves.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyMapping};

use super::convert;
use super::errors::{bad_input, refusal, wrong_type};
use super::position::PyPosition;
use super::record::{PyRecord, restore_record};
use crate::record::{Fault, Format, Moves, Names, Reader, Record, RecordError, obf};

fn format_named(name: &str) -> PyResult<Format> {
    Format::named(name).ok_or_else(|| refusal(format!("there is no format {name:?}")))
}

fn raised(error: &RecordError, file: &str) -> PyErr {
    let illegal =
        if let Fault::Illegal { illegal, .. } = &error.fault { Some(illegal) } else { None };
    bad_input(&format!("{file}: {error}"), illegal, |keywords| {
        keywords.set_item("line", error.line)?;
        keywords.set_item("game", error.game)
    })
}

/// The name of the format that `head` starts. Raises ParseError, naming `file`, if there is none.
#[pyfunction]
fn detect_format(head: &[u8], file: &str) -> PyResult<&'static str> {
    Format::detect(head).map(Format::name).map_err(|error| raised(&error, file))
}

/// One file, fed a piece at a time. `othello.records.read` is its public face.
#[pyclass(name = "RecordReader", module = "othello._core", frozen)]
struct PyReader {
    reader: Mutex<Reader>,
    file: String,
}

/// Records, and the error that follows them.
type Run<'py> = (Bound<'py, PyList>, Option<PyErr>);

#[pymethods]
impl PyReader {
    #[new]
    fn new(format: &str, file: String, players: &[u8], events: &[u8]) -> PyResult<Self> {
        let reader = Reader::new(format_named(format)?, Names::new(players, events));
        Ok(Self { reader: Mutex::new(reader), file })
    }

    /// Runs of records, each with the error after it, if any. An empty piece ends the file.
    fn feed<'py>(&self, py: Python<'py>, piece: &[u8]) -> PyResult<Vec<Run<'py>>> {
        let found = py.detach(|| {
            let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
            if piece.is_empty() { reader.finish() } else { reader.feed(piece) }
        });
        let (mut runs, mut records) = (Vec::new(), PyList::empty(py));
        for item in found {
            match item {
                Ok(record) => records.append(PyRecord(record))?,
                Err(error) => {
                    runs.push((records, Some(raised(&error, &self.file))));
                    records = PyList::empty(py);
                }
            }
        }
        runs.push((records, None));
        Ok(runs)
    }
}

/// A record as it stands in a file.
#[pyfunction]
fn record_text(record: &PyRecord, format: &str) -> PyResult<String> {
    record.0.to_text(format_named(format)?).map_err(|error| refusal(error.to_string()))
}

/// The scores that a record gives to the moves of its last position.
#[pyfunction]
fn record_scores<'py>(py: Python<'py>, record: &PyRecord) -> PyResult<Bound<'py, PyDict>> {
    let wrong = |fault| refusal(format!("the tag {} is wrong: {fault}", obf::SCORES_TAG));
    let scores = PyDict::new(py);
    for (ply, score) in obf::scores(&record.0).map_err(wrong)? {
        scores.set_item(ply, score)?;
    }
    Ok(scores)
}

/// The record of a position with `{move: score}`.
#[pyfunction]
fn scored_record(position: &PyPosition, scores: &Bound<'_, PyAny>) -> PyResult<PyRecord> {
    let mapping =
        scores.cast::<PyMapping>().map_err(|_| wrong_type("scores are a dict", scores))?;
    let mut list = Vec::new();
    for item in mapping.items()? {
        let ply = convert::on_board(position.0, convert::tried(&item.get_item(0)?, None)?)?;
        position.0.after(ply)?;
        match convert::integer(&item.get_item(1)?, "a score is a whole number")? {
            score @ -64..=64 => list.push((ply, score as i8)),
            score => return Err(refusal(format!("a score must be from -64 to 64, not {score}"))),
        }
    }
    let mut record = Record { moves: Moves::new(position.0), ..Record::default() };
    if !list.is_empty() {
        let added = record.tags.add(obf::SCORES_TAG, &obf::scores_text(&list));
        added.map_err(|fault| refusal(fault.to_string()))?;
    }
    Ok(PyRecord(record))
}

/// A byte for each ply of a record: its action in `othello.batch`.
#[pyfunction]
fn record_actions(record: &PyRecord) -> Vec<u8> {
    let size = record.0.moves.start().size();
    record.0.moves.history().map(|ply| crate::batch::action(ply, size)).collect()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyRecord>()?;
    module.add_class::<PyReader>()?;
    module.add_function(wrap_pyfunction!(restore_record, module)?)?;
    module.add_function(wrap_pyfunction!(detect_format, module)?)?;
    module.add_function(wrap_pyfunction!(record_text, module)?)?;
    module.add_function(wrap_pyfunction!(record_scores, module)?)?;
    module.add_function(wrap_pyfunction!(scored_record, module)?)?;
    module.add_function(wrap_pyfunction!(record_actions, module)?)
}

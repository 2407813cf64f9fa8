//! The engine's errors as the exceptions in `othello._base.errors`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::values::from_base;
use crate::record::{Fault, RecordError};
use crate::rules::{IllegalMove, TranscriptError};
use crate::text::ParseError;

/// The exception `class(message, **attributes)`.
pub fn exception(
    class: &str,
    message: &str,
    attributes: impl FnOnce(&Bound<'_, PyDict>) -> PyResult<()>,
) -> PyErr {
    let build = |py: Python<'_>| {
        let keywords = PyDict::new(py);
        attributes(&keywords)?;
        let class = from_base(py, "errors", class)?;
        Ok(PyErr::from_value(class.call((message,), Some(&keywords))?))
    };
    Python::attach(build).unwrap_or_else(|failure: PyErr| failure)
}

/// A plain `OthelloError`.
pub fn othello_error(message: impl AsRef<str>) -> PyErr {
    exception("OthelloError", message.as_ref(), |_| Ok(()))
}

/// An `ArgumentError`, for a wrong call such as a number out of range.
pub fn wrong_argument(message: impl AsRef<str>) -> PyErr {
    exception("ArgumentError", message.as_ref(), |_| Ok(()))
}

/// A `TypeError` that says what was wanted and which type was given.
pub fn wrong_type(wanted: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let name = found.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{wanted}, not {name}"))
}

/// Adds the attributes of an `IllegalMoveError`.
pub fn describe_move(keywords: &Bound<'_, PyDict>, illegal: &IllegalMove) -> PyResult<()> {
    keywords.set_item("move", illegal.tried)?;
    let legal = illegal.legal_moves().map(|square| (square.row(), square.col()));
    keywords.set_item("legal_moves", legal.collect::<Vec<_>>())
}

/// The exception for a fault in a text or a file: an `IllegalMoveError` if there is an `illegal`
/// move, or else a `ParseError`. `place` adds the attributes that say where it is.
pub fn bad_input(
    message: &str,
    illegal: Option<&IllegalMove>,
    place: impl FnOnce(&Bound<'_, PyDict>) -> PyResult<()>,
) -> PyErr {
    let Some(illegal) = illegal else { return exception("ParseError", message, place) };
    exception("IllegalMoveError", message, |keywords| {
        describe_move(keywords, illegal)?;
        place(keywords)
    })
}

/// The exception for a broken record, with its `line` and `game` as attributes.
pub fn bad_record(error: &RecordError, message: &str) -> PyErr {
    let illegal =
        if let Fault::Illegal { illegal, .. } = &error.fault { Some(illegal) } else { None };
    bad_input(message, illegal, |keywords| {
        keywords.set_item("line", error.line)?;
        keywords.set_item("game", error.game)
    })
}

impl From<IllegalMove> for PyErr {
    fn from(illegal: IllegalMove) -> Self {
        bad_input(&illegal.to_string(), Some(&illegal), |_| Ok(()))
    }
}

impl From<ParseError> for PyErr {
    fn from(error: ParseError) -> Self {
        exception("ParseError", &error.message, |keywords| keywords.set_item("line", error.line))
    }
}

impl From<TranscriptError> for PyErr {
    fn from(error: TranscriptError) -> Self {
        match error {
            TranscriptError::Parse(error) => error.into(),
            TranscriptError::Illegal { line, illegal, .. } => {
                bad_input(&error.to_string(), Some(&illegal), |keywords| {
                    keywords.set_item("line", line)
                })
            }
        }
    }
}

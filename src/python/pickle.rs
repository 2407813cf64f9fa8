//! Pickle payloads. Each starts with its version, and `tests/cases/pickles` pins every version.
//!
//! | Version 1 | Payload |
//! |---|---|
//! | position | `(1, rows joined by "/", turn)` |
//! | game | `(1, rows of the start, its turn, calls, __dict__, slots)` |
//!
//! `calls` is a transcript with `--` for each pass that was not implied, so `undo` survives.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::errors::refusal;
use super::game::{PyGame, locked};
use crate::rules::{Game, Position};

const VERSION: u32 = 1;

pub fn check_version(payload: &Bound<'_, PyTuple>, newest: u32) -> PyResult<()> {
    let version = payload.get_item(0).map_err(damaged)?;
    if version.eq(newest)? {
        return Ok(());
    }
    Err(refusal(format!(
        "this pickle has format {version}, but this release reads only up to {newest}; \
         upgrade othello-engine"
    )))
}

pub fn damaged(cause: PyErr) -> PyErr {
    refusal(format!("this pickle is damaged: {cause}"))
}

pub fn reduce_position(py: Python<'_>, position: Position) -> PyResult<Bound<'_, PyTuple>> {
    let restore = py.import("othello._core")?.getattr("_restore_position")?;
    (restore, (VERSION, position.to_text("/"), position.turn())).into_pyobject(py)
}

/// Rebuilds a pickled Position. Stored pickles name this function, so it must stay.
#[pyfunction]
#[pyo3(name = "_restore_position", signature = (*payload))]
pub fn restore_position(payload: &Bound<'_, PyTuple>) -> PyResult<Position> {
    check_version(payload, VERSION)?;
    let (_, rows, turn): (u32, String, String) = payload.extract().map_err(damaged)?;
    Ok(Position::from_text(&rows, turn.parse()?)?)
}

/// The copy is made without `__init__`, whose arguments a subclass may have changed.
pub fn reduce_game<'py>(object: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyTuple>> {
    let py = object.py();
    let create = py.import("copyreg")?.getattr("__newobj__")?;
    (create, (object.get_type(),), object.call_method0("__getstate__")?).into_pyobject(py)
}

pub fn game_state<'py>(object: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyTuple>> {
    let (py, game) = (object.py(), locked(object).clone());
    let calls = game.plies().iter().filter(|ply| !ply.implied);
    let calls: String =
        calls.map(|ply| ply.played.map_or("--".into(), |square| square.to_string())).collect();

    let attributes = PyDict::new(py);
    if let Some(own) = object.getattr_opt("__dict__")? {
        attributes.update(own.cast()?)?;
    }
    let slots = PyDict::new(py);
    let slot_names = py.import("copyreg")?.call_method1("_slotnames", (object.get_type(),))?;
    for name in slot_names.extract::<Vec<String>>()? {
        if let Some(value) = object.getattr_opt(&name)? {
            slots.set_item(name, value)?;
        }
    }
    let start = game.start();
    (VERSION, start.to_text("/"), start.turn(), calls, attributes, slots).into_pyobject(py)
}

pub fn restore_game(object: &Bound<'_, PyGame>, state: &Bound<'_, PyTuple>) -> PyResult<()> {
    type State<'py> = (u32, String, String, String, Bound<'py, PyDict>, Bound<'py, PyDict>);
    check_version(state, VERSION)?;
    let (_, rows, turn, calls, attributes, slots): State<'_> = state.extract().map_err(damaged)?;
    let game = Game::from_transcript(&calls, Position::from_text(&rows, turn.parse()?)?)?;
    if !attributes.is_empty() {
        object.getattr("__dict__")?.call_method1("update", (attributes,))?;
    }
    for (name, value) in slots.copy()? {
        object.setattr(name.extract::<String>()?, value)?;
    }
    *locked(object) = game;
    Ok(())
}

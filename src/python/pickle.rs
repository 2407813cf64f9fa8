//! What stored pickles share: a payload starts with its version, and `tests/cases` pins each one.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::errors::refusal;

/// Of the payloads of a game, and of those of a position or a record that version 0.1.0 wrote.
pub const VERSION: u32 = 1;

pub fn check_version(payload: &Bound<'_, PyTuple>) -> PyResult<()> {
    let version = payload.get_item(0).map_err(damaged)?;
    if version.eq(VERSION)? {
        return Ok(());
    }
    Err(refusal(format!(
        "this pickle has format {version}, but this release reads only up to {VERSION}; \
         upgrade othello-engine"
    )))
}

pub fn damaged(cause: PyErr) -> PyErr {
    refusal(format!("this pickle is damaged: {cause}"))
}

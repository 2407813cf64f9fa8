//! What stored pickles share: a payload starts with its version, and `tests/cases` pins each one.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::errors::othello_error;

/// Of the payloads of a game, and of those of a position or a record that version 0.1.0 wrote.
pub const VERSION: u32 = 1;
/// Of a game with `auto_pass`. Its fields are those of any other game.
pub const AUTO_PASS_VERSION: u32 = 2;

/// The payload's version, which must be at most `latest`.
pub fn check_version(payload: &Bound<'_, PyTuple>, latest: u32) -> PyResult<u32> {
    let version = payload.get_item(0).map_err(damaged)?;
    if let Ok(known) = version.extract()
        && (VERSION..=latest).contains(&known)
    {
        return Ok(known);
    }
    Err(othello_error(format!(
        "this pickle has format {version}, but this release reads only up to {latest}; \
         upgrade othello-engine"
    )))
}

pub fn damaged(cause: PyErr) -> PyErr {
    othello_error(format!("this pickle is damaged: {cause}"))
}

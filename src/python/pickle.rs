//! The versions of our pickles. Each payload starts with one, and `tests/cases` has a sample of
//! each.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::errors::othello_error;

/// The version of a game's pickle. Release 0.1.0 also used it for positions and records.
pub const VERSION: u32 = 1;
/// The version for a game with `auto_pass`. It has the same fields as any other game.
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

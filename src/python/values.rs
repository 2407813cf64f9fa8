//! Python objects that are made once and shared, since making them would cost most of a call.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::rules::Position;

const COUNTS: usize = 65;

/// The `Counts` of `position`.
#[inline]
pub fn counts(py: Python<'_>, position: Position) -> PyResult<Bound<'_, PyAny>> {
    static MADE: [PyOnceLock<Py<PyAny>>; COUNTS * COUNTS] =
        [const { PyOnceLock::new() }; COUNTS * COUNTS];
    let (black, white) = position.counts();
    let make = || py.import("othello")?.call_method1("Counts", (black, white)).map(Bound::unbind);
    let place = COUNTS * usize::from(black) + usize::from(white);
    Ok(MADE[place].get_or_try_init(py, make)?.bind(py).clone())
}

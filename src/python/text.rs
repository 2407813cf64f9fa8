//! The decoder behind `othello._base.decoding`.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::text::Decoder;

/// Decodes one file that is UTF-8, or in a legacy encoding that it guesses.
#[pyclass(name = "Decoder", module = "othello._core", frozen)]
#[derive(Default)]
pub struct PyDecoder(Mutex<Decoder>);

#[pymethods]
impl PyDecoder {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Takes the encoding that the file names in place of a guess, and says whether it is known.
    fn declare(&self, label: &[u8]) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).declare(label)
    }

    /// The text of `piece`, and the encoding that has been guessed so far, if any.
    fn decode<'py>(
        &self,
        py: Python<'py>,
        piece: &[u8],
    ) -> (Bound<'py, PyString>, Option<&'static str>) {
        let (text, guessed) = py.detach(|| {
            let mut decoder = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            (decoder.decode(piece), decoder.guessed())
        });
        (PyString::new(py, &text), guessed)
    }
}

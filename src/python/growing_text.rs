//! A `str` that is built in pieces, without a second copy of the whole.

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// `text + more`. If `text` has no other reference, CPython grows it in place.
pub fn append<'py>(text: Bound<'py, PyString>, more: &[u8]) -> PyResult<Bound<'py, PyString>> {
    let py = text.py();
    let more = PyString::from_bytes(py, more)?;
    let mut joined = text.into_ptr();
    // SAFETY: both are live `str`s and the thread is attached. The call takes over our reference
    // to `joined`, and leaves there a reference to a `str`, or null with an exception set.
    unsafe {
        ffi::PyUnicode_Append(&raw mut joined, more.as_ptr());
        Ok(Bound::from_owned_ptr_or_err(py, joined)?.cast_into_unchecked())
    }
}

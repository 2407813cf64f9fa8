//! Reads and writes NumPy arrays in place.
//!
//! Only `othello.batch` passes us arrays. It has already imported NumPy and made them contiguous.

use numpy::npyffi::{NPY_ARRAY_C_CONTIGUOUS, NPY_ARRAY_WRITEABLE};
use numpy::{PyArrayDescrMethods, PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

pub type Input<'py, T> = PyReadonlyArrayDyn<'py, T>;
/// A new array of bools or of bytes, which nothing else holds yet.
pub type Output<'py> = Bound<'py, PyUntypedArray>;

/// The bytes of `array`, to write to.
///
/// The numpy crate's safe way makes a `u8` view and tracks the borrow, which takes longer than all
/// the work on a small batch.
#[allow(unsafe_code)]
pub fn bytes_of<'a>(array: &'a mut Output<'_>) -> PyResult<&'a mut [u8]> {
    // SAFETY: `array` keeps the object alive.
    let fields = unsafe { &(*array.as_array_ptr()).fields };
    let needed = NPY_ARRAY_C_CONTIGUOUS | NPY_ARRAY_WRITEABLE;
    if fields.flags & needed != needed || array.dtype().itemsize() != 1 {
        return Err(PyTypeError::new_err("an output is a contiguous array of bytes"));
    }
    // SAFETY: it has `len` writable bytes in one piece, and its caller has shown it to nobody.
    Ok(unsafe { std::slice::from_raw_parts_mut(fields.data.cast(), array.len()) })
}

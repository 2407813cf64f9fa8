//! NumPy's arrays, read and written in place. Only `othello.batch` passes any, and it has loaded
//! NumPy and made each one contiguous.

use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn};

pub type Input<'py, T> = PyReadonlyArrayDyn<'py, T>;
/// A new array to fill. One of bools or signed bytes comes as a view of its bytes.
pub type Output<'py, T = u8> = PyReadwriteArrayDyn<'py, T>;

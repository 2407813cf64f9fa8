//! Python objects that are made once and shared, since making them would cost most of a call.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

use crate::rules::{Bits, Size, Square, Squares};

const COUNTS: usize = 65;
const ADDRESS_SLOTS: usize = 1021;

static SQUARE_TUPLES: PyOnceLock<SquareTuples> = PyOnceLock::new();

/// The `(row, col)` tuples. Most moves that come back from Python are these very objects.
pub struct SquareTuples {
    tuples: Vec<Py<PyTuple>>,
    /// A hash table from a tuple's address to its square. A match must still be checked.
    by_address: [Square; ADDRESS_SLOTS],
}

impl SquareTuples {
    #[inline]
    fn get(py: Python<'_>) -> PyResult<&'static Self> {
        SQUARE_TUPLES.get_or_try_init(py, || {
            let mut made =
                Self { tuples: Vec::new(), by_address: [Square::from_index(0); ADDRESS_SLOTS] };
            let mut squares: Vec<_> = Size::Sixteen.squares().collect();
            squares.sort_unstable();
            for square in &squares {
                made.tuples.push(PyTuple::new(py, [square.row(), square.col()])?.unbind());
            }
            // Go backwards, so that if two squares share a slot, the one on the 8x8 board keeps it.
            for (square, tuple) in squares.into_iter().zip(&made.tuples).rev() {
                made.by_address[tuple.as_ptr().addr() % ADDRESS_SLOTS] = square;
            }
            Ok(made)
        })
    }

    /// The square, if `value` is one of the shared tuples. A few may be missed.
    #[inline]
    pub fn square_of(value: &Bound<'_, PyAny>) -> Option<Square> {
        let shared = SQUARE_TUPLES.get(value.py())?;
        let square = shared.by_address[value.as_ptr().addr() % ADDRESS_SLOTS];
        value.is(&shared.tuples[square.number()]).then_some(square)
    }
}

impl<'py> IntoPyObject<'py> for Square {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(SquareTuples::get(py)?.tuples[self.number()].bind(py).clone())
    }
}

#[inline(always)]
pub fn square_list<B: Bits>(py: Python<'_>, squares: Squares<B>) -> PyResult<Bound<'_, PyList>> {
    let tuples = &SquareTuples::get(py)?.tuples;
    PyList::new(py, squares.map(|square| &tuples[square.number()]))
}

/// Looks up `name` in a module of `othello._base`.
///
/// It tries `sys.modules` first. An import would also load whatever is now called `othello`, and
/// that may be a student's own file.
pub fn from_base<'py>(py: Python<'py>, module: &str, name: &str) -> PyResult<Bound<'py, PyAny>> {
    let module = format!("othello._base.{module}");
    let loaded = py.import("sys")?.getattr("modules")?.get_item(&module);
    loaded.or_else(|_| py.import(module).map(Bound::into_any))?.getattr(name)
}

/// A `Counts` tuple. Those that can occur on 8x8 are made once and then reused.
#[inline]
pub fn counts(py: Python<'_>, (black, white): (u16, u16)) -> PyResult<Bound<'_, PyAny>> {
    static MADE: [PyOnceLock<Py<PyAny>>; COUNTS * COUNTS] =
        [const { PyOnceLock::new() }; COUNTS * COUNTS];
    let make = || from_base(py, "types", "Counts")?.call1((black, white)).map(Bound::unbind);
    if usize::from(black.max(white)) >= COUNTS {
        return Ok(make()?.into_bound(py));
    }
    let place = COUNTS * usize::from(black) + usize::from(white);
    Ok(MADE[place].get_or_try_init(py, make)?.bind(py).clone())
}

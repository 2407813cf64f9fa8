//! Squares, moves, colours and numbers, to and from Python.

use std::borrow::Cow;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyInt, PyList, PySequence, PyString, PyTuple};

use super::errors::{exception, wrong_argument, wrong_type};
use super::values::SquareTuples;
use crate::rules::{
    self, Colour, Goal, IllegalMove, Move, Position, Size, SmallPosition, Square, Symmetry,
};
use crate::text::ParseError;

const A_SQUARE: &str = "a square is (row, col) or a name such as 'f5'";

/// A move as the caller gave it: `(row, col)`, perhaps off the board, or `None` for a pass.
pub type Tried = Option<(i64, i64)>;

impl<'py> IntoPyObject<'py> for Colour {
    type Target = PyString;
    type Output = Bound<'py, PyString>;
    type Error = std::convert::Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        Ok(match self {
            Self::Black => intern!(py, "B").clone(),
            Self::White => intern!(py, "W").clone(),
        })
    }
}

/// A `str` argument. A lone surrogate becomes U+FFFD, to be reported like any other odd character.
pub fn text<'a>(value: &'a Bound<'_, PyAny>, wanted: &str) -> PyResult<Cow<'a, str>> {
    let string = value.cast::<PyString>().map_err(|_| wrong_type(wanted, value))?;
    Ok(string.to_string_lossy())
}

/// Reads a transcript argument. A list of moves, such as a game's history, is turned into text.
pub fn transcript<'a>(value: &'a Bound<'_, PyAny>) -> PyResult<Cow<'a, str>> {
    if !value.is_instance_of::<PyList>() && !value.is_instance_of::<PyTuple>() {
        return text(value, "a transcript is text such as 'f5d6c3', or a list of moves");
    }
    let names = value.try_iter()?.map(|ply| square_name(&ply?, None));
    Ok(names.collect::<PyResult<Vec<_>>>()?.join(" ").into())
}

pub fn colour(value: &Bound<'_, PyAny>) -> PyResult<Colour> {
    Ok(rules::parse_side(&text(value, "a colour is 'B' or 'W'")?)?)
}

/// Whether `value` is Python's bool or NumPy's. Before NumPy 2.3, its bool passed for an integer.
pub fn is_bool(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyBool>()
        || value.get_type().name().is_ok_and(|name| name == "bool" || name == "bool_")
}

/// Reads an `int` or anything with `__index__`, but not a `bool`. A number that does not fit
/// becomes the nearest `i64`. `wanted` begins the error message.
pub fn integer(value: &Bound<'_, PyAny>, wanted: &str) -> PyResult<i64> {
    if !value.is_exact_instance_of::<PyInt>() && is_bool(value) {
        return Err(wrong_type(wanted, value));
    }
    value.extract::<i64>().or_else(|error| match value.py() {
        py if error.is_instance_of::<PyOverflowError>(py) => {
            Ok(if value.lt(0)? { i64::MIN } else { i64::MAX })
        }
        py if error.is_instance_of::<PyTypeError>(py) => Err(wrong_type(wanted, value)),
        _ => Err(error),
    })
}

/// An integer argument called `name` that must lie in `range`.
pub fn bounded(
    value: &Bound<'_, PyAny>,
    name: &str,
    range: std::ops::RangeInclusive<u32>,
) -> PyResult<u32> {
    let number = integer(value, &format!("{name} is a whole number"))?;
    u32::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        wrong_argument(format!(
            "{name} must be from {} to {}, not {number}",
            range.start(),
            range.end()
        ))
    })
}

pub fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    let side = integer(value, "size is an even number from 4 to 16")?;
    let size = usize::try_from(side).ok().and_then(Size::new);
    size.ok_or_else(|| {
        wrong_argument(format!("size must be an even number from 4 to 16, not {side}"))
    })
}

/// Reads a size of at most 8. The default is 8.
pub fn small_size(value: Option<&Bound<'_, PyAny>>) -> PyResult<Size> {
    let size = value.map(size).transpose()?.unwrap_or_default();
    if size.is_small() { Ok(size) } else { Err(too_large(size)) }
}

/// Refuses a position whose board is larger than 8x8.
pub fn small(position: Position) -> PyResult<SmallPosition> {
    position.small().ok_or_else(|| too_large(position.size()))
}

pub fn too_large(size: Size) -> PyErr {
    wrong_argument(format!("this takes only boards up to 8x8, not {0}x{0}", size.side()))
}

pub fn goal(value: &Bound<'_, PyAny>) -> PyResult<Goal> {
    let name = text(value, "goal is 'most' or 'fewest'")?;
    name.parse().map_err(|error: ParseError| wrong_argument(error.message))
}

fn pair(row: &Bound<'_, PyAny>, col: &Bound<'_, PyAny>) -> PyResult<(i64, i64)> {
    Ok((integer(row, "a row is a whole number")?, integer(col, "a column is a whole number")?))
}

/// Reads a square from a name, a pair, or two arguments. It may be off the board.
pub fn coordinates(
    first: &Bound<'_, PyAny>,
    col: Option<&Bound<'_, PyAny>>,
) -> PyResult<(i64, i64)> {
    if let Some(col) = col {
        return pair(first, col);
    }
    if let Ok(tuple) = first.cast_exact::<PyTuple>()
        && tuple.len() == 2
    {
        return pair(&*tuple.get_borrowed_item(0)?, &*tuple.get_borrowed_item(1)?);
    }
    if let Ok(name) = first.cast::<PyString>() {
        return Ok(rules::parse_coordinates(&name.to_string_lossy())?);
    }
    let is_binary = first.is_instance_of::<PyBytes>() || first.is_instance_of::<PyByteArray>();
    let is_ordered = first.cast::<PySequence>().is_ok() || first.hasattr("__array__")?;
    match first.len() {
        Ok(2) if is_ordered && !is_binary => pair(&first.get_item(0)?, &first.get_item(1)?),
        Ok(length) if is_ordered && !is_binary => {
            Err(PyTypeError::new_err(format!("{A_SQUARE}, not a sequence of {length}")))
        }
        _ => Err(wrong_type(A_SQUARE, first)),
    }
}

/// Reads a move. This is like [`coordinates`], but also takes `None` or `"pass"` for a pass.
#[inline(always)]
pub fn tried(first: &Bound<'_, PyAny>, col: Option<&Bound<'_, PyAny>>) -> PyResult<Tried> {
    match SquareTuples::square_of(first).filter(|_| col.is_none()) {
        Some(square) => Ok(Some((square.row().into(), square.col().into()))),
        None => tried_in_any_form(first, col),
    }
}

fn tried_in_any_form(first: &Bound<'_, PyAny>, col: Option<&Bound<'_, PyAny>>) -> PyResult<Tried> {
    let is_pass_word = || {
        !first.is_exact_instance_of::<PyTuple>()
            && first
                .cast::<PyString>()
                .is_ok_and(|word| rules::is_pass_word(&word.to_string_lossy()))
    };
    if col.is_none() && (first.is_none() || is_pass_word()) {
        return Ok(None);
    }
    coordinates(first, col).map(Some)
}

/// Turns `tried` into a move. It is an illegal move if it is off the board.
#[inline]
pub fn on_board(position: Position, tried: Tried) -> Result<Move, IllegalMove> {
    let square = |(row, col)| position.size().square(row, col);
    tried.map(|at| square(at).ok_or(IllegalMove { position, tried })).transpose()
}

/// Looks up a square that is not being played. Off the board, this raises `OffBoardError`.
pub fn square_at((row, col): (i64, i64), size: Size) -> PyResult<Square> {
    size.square(row, col).ok_or_else(|| {
        let side = size.side();
        let message =
            format!("({row},{col}) is off the board: rows and columns run from 1 to {side}");
        exception("OffBoardError", &message, |_| Ok(()))
    })
}

/// Return the name of a square, or `"pass"` for `None`.
///
/// >>> square_name((5, 6)), square_name(None)
/// ('f5', 'pass')
#[pyfunction]
#[pyo3(signature = (square, col=None))]
pub fn square_name(square: &Bound<'_, PyAny>, col: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
    match tried(square, col)? {
        Some(at) => Ok(square_at(at, Size::Sixteen)?.to_string()),
        None => Ok("pass".into()),
    }
}

/// Return the `(row, col)` of a square's name, which may be in upper or lower case.
///
/// Any other text raises ParseError.
///
/// >>> parse_square("f5")
/// (5, 6)
#[pyfunction]
pub fn parse_square(name: &Bound<'_, PyAny>) -> PyResult<Square> {
    Ok(text(name, "a square's name is text such as 'f5'")?.parse()?)
}

/// Reads `k`, an index into `Position.symmetries()`.
pub fn symmetry(k: &Bound<'_, PyAny>) -> PyResult<Symmetry> {
    Ok(Symmetry::ALL[bounded(k, "k", 0..=7)? as usize])
}

/// Return where `move` lies on the board of `position.transformed(k)`.
///
/// With `inverse=True`, go the other way: from the transformed board back to the original.
///
/// >>> transform_move("f5", 1), transform_move(None, 1)
/// ((5, 3), None)
#[pyfunction]
#[pyo3(
    signature = (r#move, k, *, size=None, inverse=false),
    text_signature = "(move, k, *, size=8, inverse=False)"
)]
pub fn transform_move(
    r#move: &Bound<'_, PyAny>,
    k: &Bound<'_, PyAny>,
    size: Option<&Bound<'_, PyAny>>,
    inverse: bool,
) -> PyResult<Move> {
    let size = size.map(self::size).transpose()?.unwrap_or_default();
    let by = if inverse { symmetry(k)?.inverse() } else { symmetry(k)? };
    tried(r#move, None)?.map(|at| Ok(by.square(square_at(at, size)?, size))).transpose()
}

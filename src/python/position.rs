//! The class `Position`.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use super::board::{Board, Source, pickled_board, repr_arguments};
use super::errors::wrong_argument;
use super::interrupt::interruptible;
use super::pickle::{VERSION, check_version, damaged};
use super::values::{SquareTuples, square_list};
use super::{board_argument, convert};
use crate::rules::{Colour, Position, Size, SmallPosition, Square, Squares, Wide};
use crate::with_kernel;

/// A board and the side to move, with no history. It never changes, so it can be a dict key.
///
/// `Position()` is the usual start. `size` may be any even number from 4 to 16. With
/// `goal="fewest"`, the side with fewer discs wins.
///
/// For another position, give a `board`. It may be a list of rows, or text: rows, one run of
/// squares, or a diagram. Write B, X, * or 1 for black; W, O or -1 for white; and -, . or 0 for an
/// empty square.
///
/// >>> Position().after("f5").legal_moves()
/// [(4, 6), (6, 4), (6, 6)]
#[pyclass(name = "Position", module = "othello", frozen, extends = Board)]
pub struct PyPosition;

#[inline(always)]
fn initializer(source: Source) -> PyClassInitializer<PyPosition> {
    PyClassInitializer::from(Board(source)).add_subclass(PyPosition)
}

#[inline(always)]
fn source_of(position: Position) -> Source {
    position.small().map_or_else(|| Source::Large(position.into()), Source::Small)
}

#[inline(always)]
fn small_position_of(object: &Bound<'_, PyPosition>) -> Option<SmallPosition> {
    if let Source::Small(position) = object.as_super().get().0 { Some(position) } else { None }
}

#[inline(always)]
fn position_of(object: &Bound<'_, PyPosition>) -> Position {
    object.as_super().get().position()
}

impl<'py> IntoPyObject<'py> for Position {
    type Target = PyPosition;
    type Output = Bound<'py, PyPosition>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, initializer(source_of(self)))
    }
}

impl<'py> IntoPyObject<'py> for SmallPosition {
    type Target = PyPosition;
    type Output = Bound<'py, PyPosition>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, initializer(Source::Small(self)))
    }
}

impl FromPyObject<'_, '_> for SmallPosition {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let object = object.cast::<PyPosition>()?;
        small_position_of(&object).ok_or_else(|| convert::too_large(position_of(&object).size()))
    }
}

impl FromPyObject<'_, '_> for Position {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(position_of(&*object.cast::<PyPosition>()?))
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(
        signature = (board=None, turn=None, *, size=None, goal=None),
        text_signature = "(board=None, turn='B', *, size=None, goal=None)"
    )]
    fn new(
        board: Option<&Bound<'_, PyAny>>,
        turn: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
        goal: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        Ok(initializer(source_of(board_argument::position(board, turn, size, goal)?)))
    }

    /// Return the position whose `bitboards` are `(black, white)`.
    ///
    /// >>> Position.from_bitboards(*Position().bitboards) == Position()
    /// True
    #[staticmethod]
    #[pyo3(
        signature = (black, white, turn=None, *, size=None),
        text_signature = "(black, white, turn='B', *, size=8)"
    )]
    fn from_bitboards(
        black: &Bound<'_, PyAny>,
        white: &Bound<'_, PyAny>,
        turn: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Position> {
        let turn = turn.map(convert::colour).transpose()?.unwrap_or(Colour::Black);
        let size = size.map(convert::size).transpose()?.unwrap_or_default();
        let (black, white) = (bitboard(black, "black", size)?, bitboard(white, "white", size)?);
        Position::new(black, white, turn, size).ok_or_else(|| match black & white {
            shared if shared == Wide::default() => wrong_argument(format!(
                "a disc is off the {0}x{0} board, whose rows have {1} bits each",
                size.side(),
                row_bits(size)
            )),
            shared => wrong_argument(format!("both bitboards have a disc on {}", Squares(shared))),
        })
    }

    /// Return the squares where the side to move can play, row by row.
    ///
    /// Give a `colour` to get that side's moves, whoever is to move.
    // Repeated from the base class because CPython calls a class's own methods faster.
    #[pyo3(signature = (colour=None))]
    fn legal_moves<'py>(
        slf: &Bound<'py, Self>,
        colour: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        match (small_position_of(slf), colour) {
            (Some(position), None) => square_list(slf.py(), position.legal_moves()),
            _ => slf.as_super().get().legal_moves(slf.py(), colour),
        }
    }

    /// Return the position after one move. An illegal move raises IllegalMoveError.
    ///
    /// This never passes for you, so the sides always alternate, as minimax expects. When a side
    /// must pass, call `after(None)`.
    #[pyo3(signature = (r#move, col=None))]
    fn after<'py>(
        slf: &Bound<'py, Self>,
        r#move: &Bound<'_, PyAny>,
        col: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, Self>> {
        // The usual case is a move from `legal_moves`. Making the object here saves a slow copy.
        if let Some(square) = SquareTuples::square_of(r#move).filter(|_| col.is_none())
            && let Some(position) = small_position_of(slf).filter(|_| square.quarter() == 0)
            && let flips = position.flips(square)
            && !flips.is_empty()
        {
            return position.flipped(square, flips).into_pyobject(slf.py());
        }
        let position = position_of(slf);
        let chosen = convert::on_board(position, convert::tried(r#move, col)?)?;
        position.after(chosen)?.into_pyobject(slf.py())
    }

    /// Return a list with a pair `(move, position after it)` for each legal move.
    ///
    /// If the side to move must pass, the only pair has the move `None`. If the game is over, the
    /// list is empty.
    fn children<'py>(slf: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let Some(position) = small_position_of(slf) else {
            return PyList::new(py, position_of(slf).children().collect::<Vec<_>>());
        };
        // Flipping for all the moves at once lets the processor overlap them.
        let mut flips = [Squares(0); 64];
        let moves = with_kernel!(|kernel| {
            let moves = position.legal_moves_with(kernel);
            for square in moves {
                flips[square.index()] = position.flips_with(kernel, square);
            }
            moves
        });
        if moves.is_empty() {
            return PyList::new(py, position.children().collect::<Vec<_>>());
        }
        let after = |square: Square| position.flipped(square, flips[square.index()]);
        PyList::new(py, moves.map(|square| (square, after(square))))
    }

    /// The discs as two integers, `(black, white)`, with one bit for each square.
    ///
    /// On boards up to 8x8, a square's bit is number `8 * (row - 1) + (col - 1)`. On larger boards,
    /// each row takes 16 bits instead of 8.
    #[getter]
    fn bitboards<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        if let Some(position) = small_position_of(slf) {
            return position.bitboards().into_pyobject(slf.py());
        }
        let number = |bits: Wide| {
            let mut rows = [0u16; 16];
            Squares(bits).for_each(|at| rows[usize::from(at.row() - 1)] |= 1 << (at.col() - 1));
            let bytes = rows.map(u16::to_le_bytes);
            slf.py().get_type::<PyInt>().call_method1("from_bytes", (bytes.concat(), "little"))
        };
        let (black, white) = position_of(slf).bitboards();
        (number(black)?, number(white)?).into_pyobject(slf.py())
    }

    /// Return the 8 rotations and reflections of this position. The first is unchanged.
    fn symmetries(slf: &Bound<'_, Self>) -> [Position; 8] {
        position_of(slf).symmetries()
    }

    /// Return `symmetries()[k]`. Use `transform_move` to turn a move in the same way.
    fn transformed(slf: &Bound<'_, Self>, k: &Bound<'_, PyAny>) -> PyResult<Position> {
        Ok(convert::symmetry(k)?.position(position_of(slf)))
    }

    /// The smallest `k` for which `transformed(k)` equals `canonical()`.
    #[getter]
    fn canonical_symmetry(slf: &Bound<'_, Self>) -> u8 {
        position_of(slf).canonical_symmetry().number()
    }

    /// Return the one of `symmetries()` that stands for them all.
    ///
    /// Positions that are rotations or reflections of each other give the same answer.
    fn canonical(slf: &Bound<'_, Self>) -> Position {
        position_of(slf).canonical()
    }

    /// Count the ways to play the next `depth` moves, which is a test of move generation.
    ///
    /// A pass counts as a move. A game that ends sooner counts once.
    ///
    /// >>> Position().perft(6)
    /// 8200
    fn perft(slf: &Bound<'_, Self>, depth: &Bound<'_, PyAny>) -> PyResult<u64> {
        let plies = convert::bounded(depth, "depth", 0..=u32::MAX)?;
        let position = position_of(slf);
        let leaves = interruptible(depth.py(), |stop| position.perft_until(plies, stop))?;
        Ok(leaves.unwrap_or_default())
    }

    /// Return this same position. It can never change, so it needs no copy.
    fn copy(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __eq__(slf: &Bound<'_, Self>, other: &Bound<'_, Self>) -> bool {
        position_of(slf) == position_of(other)
    }

    fn __hash__(slf: &Bound<'_, Self>) -> u64 {
        let mut hasher = DefaultHasher::new();
        match small_position_of(slf) {
            Some(position) => position.hash(&mut hasher),
            None => position_of(slf).hash(&mut hasher),
        }
        hasher.finish()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> String {
        format!("Position({})", repr_arguments(position_of(slf)))
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (pickled_board(position_of(slf)), position_of(slf).turn()))
            .into_pyobject(py)
    }
}

fn row_bits(size: Size) -> i64 {
    if size.is_small() { 8 } else { 16 }
}

fn bitboard(value: &Bound<'_, PyAny>, name: &str, size: Size) -> PyResult<Wide> {
    convert::integer(value, &format!("{name} is a whole number"))?;
    let side = row_bits(size);
    let too_large =
        |_| wrong_argument(format!("{name} must be from 0 to 2**{} - 1, not {value}", side * side));
    if size.is_small() {
        return Ok(Wide::from_top_left(value.extract().map_err(too_large)?));
    }
    let bytes = value.call_method0("__index__")?.call_method1("to_bytes", (32, "little"));
    let bytes: Vec<u8> = bytes.map_err(too_large)?.extract()?;
    let set = (0..256).filter(|bit| bytes[*bit as usize / 8] >> (bit % 8) & 1 != 0);
    Ok(set
        .filter_map(|bit| Square::new(bit / side + 1, bit % side + 1))
        .collect::<Squares<Wide>>()
        .0)
}

/// Load a Position that version 0.1.0 pickled as `(1, rows joined by "/", turn)`.
#[pyfunction]
#[pyo3(name = "_restore_position", signature = (*payload))]
pub fn restore_position(payload: &Bound<'_, PyTuple>) -> PyResult<Position> {
    check_version(payload, VERSION)?;
    let (_, rows, turn): (u32, String, String) = payload.extract().map_err(damaged)?;
    Ok(Position::from_text(&rows, turn.parse()?)?)
}

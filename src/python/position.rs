//! The class `Position`.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::board::{Board, Source, arguments};
use super::errors::refusal;
use super::interrupt::interruptible;
use super::pickle::{check_version, damaged};
use super::values::SquareTuples;
use super::{board_argument, convert, values};
use crate::rules::{Colour, Position, Squares};
use crate::with_kernel;

/// A board and the side to move: immutable, hashable, and with no history.
///
/// `board` is text (rows, one run of squares, or a diagram) or a list of rows: B, X, * or 1 for
/// black, W, O or -1 for white, and -, . or 0 for empty. Without it the position is the usual
/// start, on a board of `size` 4, 6 or 8.
///
/// >>> Position().after("f5").legal_moves()
/// [(4, 6), (6, 4), (6, 6)]
#[pyclass(name = "Position", module = "othello", frozen, extends = Board)]
pub struct PyPosition(
    pub Position,
    /// The discs on the board, as the named tuple `Counts(black, white)`.
    // Stored, since CPython reads a field ten times as fast as it calls a getter.
    #[pyo3(get, name = "counts")]
    Py<PyAny>,
);

#[inline(always)]
fn initializer(py: Python<'_>, position: Position) -> PyResult<PyClassInitializer<PyPosition>> {
    let counts = values::counts(py, position)?.unbind();
    Ok(PyClassInitializer::from(Board(Source::Value(position)))
        .add_subclass(PyPosition(position, counts)))
}

impl<'py> IntoPyObject<'py> for Position {
    type Target = PyPosition;
    type Output = Bound<'py, PyPosition>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, initializer(py, self)?)
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(
        signature = (board=None, turn=None, *, size=None),
        text_signature = "(board=None, turn='B', *, size=None)"
    )]
    fn new(
        py: Python<'_>,
        board: Option<&Bound<'_, PyAny>>,
        turn: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        initializer(py, board_argument::position(board, turn, size)?)
    }

    /// The position whose `bitboards` are `(black, white)`.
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
        let (black, white) = (bitboard(black, "black")?, bitboard(white, "white")?);
        let turn = turn.map(convert::colour).transpose()?.unwrap_or(Colour::Black);
        let size = size.map(convert::size).transpose()?.unwrap_or_default();
        Position::new(black, white, turn, size).ok_or_else(|| match black & white {
            0 => refusal(format!(
                "a disc is off the {0}x{0} board; a row has 8 bits on every size",
                size.side()
            )),
            shared => refusal(format!("both bitboards have a disc on {}", Squares(shared))),
        })
    }

    /// A new list of the squares where the side to move can play, row by row; `[]` if it has none.
    // Repeated from the base class because CPython calls a class's own methods faster.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        values::square_list(py, self.0.legal_moves())
    }

    /// The position exactly one ply later. Raises IllegalMoveError if the move is illegal.
    ///
    /// No pass is implied, so a minimax keeps its signs: a forced pass is `after(None)`.
    #[pyo3(signature = (r#move, col=None))]
    fn after(
        &self,
        r#move: &Bound<'_, PyAny>,
        col: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Position> {
        if let Some(square) = SquareTuples::square_of(r#move).filter(|_| col.is_none())
            && let Some(next) = with_kernel!(|kernel| self.0.placed_with(kernel, square))
        {
            return Ok(next);
        }
        Ok(self.0.after(convert::on_board(self.0, convert::tried(r#move, col)?)?)?)
    }

    /// A list of `(move, position)` for each legal move.
    ///
    /// On a forced pass it is `[(None, passed)]`, and at the end of the game `[]`.
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let moves = self.0.legal_moves();
        if moves.is_empty() {
            return PyList::new(py, self.0.children().collect::<Vec<_>>());
        }
        PyList::new(
            py,
            moves.map(|square| (square, with_kernel!(|kernel| self.0.placed_with(kernel, square)))),
        )
    }

    /// `(black, white)` as integers, with bit `8 * (row - 1) + (col - 1)` on every size of board.
    #[getter]
    fn bitboards(&self) -> (u64, u64) {
        self.0.bitboards()
    }

    /// A list of the 8 rotations and reflections, the identity first.
    fn symmetries(&self) -> [Position; 8] {
        self.0.symmetries()
    }

    /// Image `k` of `symmetries()`. `transform_move` carries a move along.
    fn transformed(&self, k: &Bound<'_, PyAny>) -> PyResult<Position> {
        Ok(convert::symmetry(k)?.position(self.0))
    }

    /// The first `k` for which `transformed(k)` is `canonical()`.
    #[getter]
    fn canonical_symmetry(&self) -> u8 {
        self.0.canonical_symmetry().number()
    }

    /// The one image that all 8 symmetries of this position share.
    fn canonical(&self) -> Position {
        self.0.canonical()
    }

    /// The number of leaves `depth` plies down. A pass is a ply, and a finished game is one leaf.
    ///
    /// >>> Position().perft(6)
    /// 8200
    fn perft(&self, depth: &Bound<'_, PyAny>) -> PyResult<u64> {
        let plies = convert::bounded(depth, "depth", 0..=u32::MAX)?;
        let leaves = interruptible(depth.py(), |stop| self.0.perft_until(plies, stop))?;
        Ok(leaves.unwrap_or_default())
    }

    /// This position, which can never change.
    fn copy(slf: Bound<'_, Self>) -> Bound<'_, Self> {
        slf
    }

    fn __eq__(&self, other: &Bound<'_, Self>) -> bool {
        self.0 == other.get().0
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self) -> String {
        format!("Position({})", arguments(self.0))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>(), (self.0.to_text("/"), self.0.turn())).into_pyobject(py)
    }
}

fn bitboard(value: &Bound<'_, PyAny>, name: &str) -> PyResult<u64> {
    convert::integer(value, &format!("{name} is a whole number"))?;
    value.extract().map_err(|_| refusal(format!("{name} must be from 0 to 2**64 - 1, not {value}")))
}

/// Opens a Position that version 0.1.0 pickled, as `(1, rows joined by "/", turn)`.
#[pyfunction]
#[pyo3(name = "_restore_position", signature = (*payload))]
pub fn restore_position(payload: &Bound<'_, PyTuple>) -> PyResult<Position> {
    check_version(payload)?;
    let (_, rows, turn): (u32, String, String) = payload.extract().map_err(damaged)?;
    Ok(Position::from_text(&rows, turn.parse()?)?)
}

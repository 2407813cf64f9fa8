//! The class `Position`.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::board::{Board, arguments};
use super::interrupt::interruptible;
use super::{board_argument, convert, pickle};
use crate::rules::{Move, Position};

/// A board and the side to move: immutable, hashable, and with no history.
///
/// `board` is text (rows, or one run of squares), a list of row strings, or nested lists of
/// one-character strings: B, X or * for black, W or O for white, - or . for empty. Without it the
/// position is the usual start, on a board of `size` 4, 6 or 8.
///
/// >>> Position().after("f5").legal_moves()
/// [(4, 6), (6, 4), (6, 6)]
#[pyclass(name = "Position", module = "othello", frozen, extends = Board)]
pub struct PyPosition(pub Position);

fn initializer(position: Position) -> PyClassInitializer<PyPosition> {
    PyClassInitializer::from(Board::new(position)).add_subclass(PyPosition(position))
}

impl<'py> IntoPyObject<'py> for Position {
    type Target = PyPosition;
    type Output = Bound<'py, PyPosition>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Bound::new(py, initializer(self))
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
        board: Option<&Bound<'_, PyAny>>,
        turn: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        board_argument::position(board, turn, size).map(initializer)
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
        Ok(self.0.after(convert::on_board(self.0, convert::tried(r#move, col)?)?)?)
    }

    /// A list of `(move, position)` for each legal move.
    ///
    /// On a forced pass it is `[(None, passed)]`, and at the end of the game `[]`.
    fn children(&self) -> Vec<(Move, Position)> {
        self.0.children().collect()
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
        pickle::reduce_position(py, self.0)
    }
}

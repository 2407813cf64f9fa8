//! The engine behind `othello.batch`.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::arrays::{Input, Output, bytes_of};
use super::errors::{describe_move, exception, othello_error};
use super::interrupt::interruptible;
use super::shared::Shared;
use super::{board_argument, convert};
use crate::batch::{self, Batch, BatchError, Playouts, planes};
use crate::rules::{IllegalMove, Move, Size, SmallPosition, Symmetry};

type Bytes<'py> = Bound<'py, PyByteArray>;

/// A smaller batch keeps the GIL, because its work ends before another thread could use it.
const FEW_GAMES: usize = 1024;

impl From<BatchError> for PyErr {
    fn from(error: BatchError) -> Self {
        let message = error.to_string();
        match error {
            BatchError::NoSuchAction { index, .. } => illegal_action(&message, index, None),
            BatchError::Illegal { index, illegal, .. } => {
                illegal_action(&message, index, Some(&illegal))
            }
            _ => othello_error(message),
        }
    }
}

/// An `IllegalMoveError` whose attribute `index` says which game it happened in.
pub fn illegal_action(message: &str, index: usize, illegal: Option<&IllegalMove>) -> PyErr {
    let raised = exception("IllegalMoveError", message, |keywords| {
        illegal.map_or(Ok(()), |illegal| describe_move(keywords, illegal))
    });
    Python::attach(|py| raised.value(py).setattr("index", index)).err().unwrap_or(raised)
}

/// A test of whether `mask`, which has a bool for each game, picks a game. `None` picks them all.
fn picks(mask: Option<&[u8]>) -> impl Fn(usize) -> bool + Sync {
    move |index| mask.is_none_or(|mask| mask.get(index).is_some_and(|picked| *picked != 0))
}

/// The games of an `othello.batch.Batch`.
#[pyclass(name = "BatchCore", module = "othello._core", frozen)]
struct PyBatch {
    batch: Shared<Batch>,
    /// The number of games.
    #[pyo3(get)]
    games: usize,
    size: Size,
}

impl PyBatch {
    fn write(&self, mut array: Output<'_>, fill: fn(&Batch, &mut [u8])) -> PyResult<()> {
        let (py, bytes) = (array.py(), bytes_of(&mut array)?);
        self.batch.with(py, |batch| fill(batch, bytes));
        Ok(())
    }
}

fn finals(batch: &Batch) -> Vec<Option<SmallPosition>> {
    let mut finals = vec![None; batch.positions().len()];
    for (index, end) in batch.finals() {
        finals[*index] = Some(*end);
    }
    finals
}

#[pymethods]
impl PyBatch {
    #[new]
    #[pyo3(signature = (starts, threads, positions=None, finals=None))]
    fn new(
        py: Python<'_>,
        starts: Vec<SmallPosition>,
        threads: usize,
        positions: Option<Vec<SmallPosition>>,
        finals: Option<Vec<Option<SmallPosition>>>,
    ) -> PyResult<Self> {
        let positions = positions.unwrap_or_else(|| starts.clone());
        let finals = finals.unwrap_or_default();
        let batch = py.detach(|| Batch::resume(starts, positions, &finals))?.with_threads(threads);
        let (games, size) = (batch.positions().len(), batch.size());
        Ok(Self { batch: Shared::new(batch, games >= FEW_GAMES), games, size })
    }

    /// The number of rows of every board.
    #[getter]
    fn size(&self) -> u8 {
        self.size.side()
    }

    /// Play an action in each game that is `picked`, or by default in all of them.
    ///
    /// `outcomes` must be full of zeros. Its first half gets an int8 reward for each game, and its
    /// second half a bool that says whether the game ended.
    #[pyo3(signature = (actions, outcomes, picked=None))]
    fn step(
        &self,
        actions: Input<'_, i64>,
        mut outcomes: Output<'_>,
        picked: Option<&[u8]>,
    ) -> PyResult<()> {
        let (py, actions) = (actions.py(), actions.as_slice()?);
        let (rewards, ended) = bytes_of(&mut outcomes)?.split_at_mut(self.games);
        Ok(self.batch.with(py, |batch| batch.step_where(actions, picks(picked), rewards, ended))?)
    }

    #[pyo3(signature = (picked=None))]
    fn reset(&self, py: Python<'_>, picked: Option<&[u8]>) {
        self.batch.with(py, |batch| batch.reset_where(picks(picked)));
    }

    fn observations(&self, array: Output<'_>) -> PyResult<()> {
        self.write(array, Batch::write_observations)
    }

    fn final_observations(&self, array: Output<'_>) -> PyResult<()> {
        self.write(array, Batch::write_final_observations)
    }

    fn legal_mask(&self, array: Output<'_>) -> PyResult<()> {
        self.write(array, Batch::write_legal_mask)
    }

    fn turns(&self, array: Output<'_>) -> PyResult<()> {
        self.write(array, |batch, turns| {
            for (turn, position) in turns.iter_mut().zip(batch.positions()) {
                *turn = position.turn() as u8;
            }
        })
    }

    fn positions(&self, py: Python<'_>) -> Vec<SmallPosition> {
        self.batch.with(py, |batch| batch.positions().to_vec())
    }

    fn final_positions(&self, py: Python<'_>) -> Vec<Option<SmallPosition>> {
        self.batch.with(py, |batch| finals(batch))
    }

    /// Return the `starts`, `positions` and `finals` from which this batch can be rebuilt.
    fn state(
        &self,
        py: Python<'_>,
    ) -> (Vec<SmallPosition>, Vec<SmallPosition>, Vec<Option<SmallPosition>>) {
        self.batch
            .with(py, |batch| (batch.starts().to_vec(), batch.positions().to_vec(), finals(batch)))
    }
}

/// Play random games, and return an int8 score for each.
///
/// With `moves`, the scores are followed by a row of int8 actions for each game.
#[pyfunction]
fn random_playouts<'py>(
    position: &Bound<'py, PyAny>,
    games: usize,
    seed: u64,
    threads: usize,
    moves: bool,
) -> PyResult<Bytes<'py>> {
    super::weights::require(position.py())?;
    let (py, start) = (position.py(), board_argument::position_with_side(position, None)?);
    let start = convert::small(start)?;
    let playouts = Playouts { start, seed };
    let each = 1 + if moves { playouts.most_plies() } else { 0 };
    let length = games.checked_mul(each).ok_or_else(|| othello_error("too many playouts"))?;
    PyByteArray::new_with(py, length, |bytes| {
        let (scores, actions) = bytes.split_at_mut(games);
        interruptible(py, |should_stop| playouts.run(scores, actions, threads, should_stop))
    })
}

/// Return a bool for each square, first for the side to move's discs and then for the opponent's.
#[pyfunction]
fn position_planes<'py>(py: Python<'py>, position: SmallPosition) -> PyResult<Bytes<'py>> {
    PyByteArray::new_with(py, 2 * usize::from(position.size().area()), |bytes| {
        planes::write_observation(position, bytes);
        Ok(())
    })
}

/// Return a table for each of the 8 symmetries. Entry `a` is the action that turns into `a`.
#[pyfunction]
fn action_sources(size: &Bound<'_, PyAny>) -> PyResult<[Vec<u8>; 8]> {
    let size = convert::small_size(Some(size))?;
    Ok(Symmetry::ALL.map(|symmetry| batch::action_sources(symmetry, size)))
}

/// Return the action number of a move.
///
/// A square's number is `size * (row - 1) + (col - 1)`, and a pass is `size * size`.
///
/// >>> to_action("f5"), to_action(None)
/// (37, 64)
#[pyfunction]
#[pyo3(signature = (r#move, size=None), text_signature = "(move, size=8)")]
fn to_action(r#move: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<u8> {
    let size = convert::small_size(size)?;
    let square = convert::tried(r#move, None)?.map(|at| convert::square_at(at, size));
    Ok(batch::action(square.transpose()?, size))
}

/// Return the move that an action number stands for: `(row, col)`, or None for a pass.
///
/// >>> from_action(37), from_action(64)
/// ((5, 6), None)
#[pyfunction]
#[pyo3(signature = (action, size=None), text_signature = "(action, size=8)")]
fn from_action(action: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<Move> {
    let size = convert::small_size(size)?;
    let action = convert::bounded(action, "an action", 0..=size.area().into())?;
    Ok(batch::move_of(action.into(), size).flatten())
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyBatch>()?;
    module.add_function(wrap_pyfunction!(random_playouts, module)?)?;
    module.add_function(wrap_pyfunction!(position_planes, module)?)?;
    module.add_function(wrap_pyfunction!(action_sources, module)?)?;
    module.add_function(wrap_pyfunction!(to_action, module)?)?;
    module.add_function(wrap_pyfunction!(from_action, module)?)
}

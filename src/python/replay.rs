//! The engine behind `othello.batch.replay`.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::batch::{Bytes, illegal_action, numbers};
use super::errors::refusal;
use crate::batch::{Frames, Replay, ReplayError, ReplayFault};
use crate::rules::Position;

/// The boards, legal masks, flips and turns of some games, one array after another.
///
/// `actions` is a row of native int64 for each start. Errors number the games from `first`.
#[pyfunction]
fn replay_games<'py>(
    py: Python<'py>,
    starts: Vec<Position>,
    actions: &[u8],
    has_passes: bool,
    first: usize,
) -> PyResult<Bytes<'py>> {
    let size = starts.first().map(|start| start.size()).unwrap_or_default();
    if let Some(place) = starts.iter().position(|start| start.size() != size) {
        return Err(refusal(format!("starts[{}] has another size than the first", first + place)));
    }
    let actions = numbers(actions, i64::from_ne_bytes);
    let (entries, area) = (actions.len(), usize::from(size.area()));
    PyByteArray::new_with(py, entries * (3 * area + 2), |bytes| {
        let (boards, rest) = bytes.split_at_mut(entries * area);
        let (legal_mask, rest) = rest.split_at_mut(entries * (area + 1));
        let (flipped, turns) = rest.split_at_mut(entries * area);
        let replay = Replay { starts: &starts, actions: &actions, has_passes };
        let replayed = py.detach(|| replay.run(Frames { boards, legal_mask, flipped, turns }));
        replayed.map_err(|error| raised(&ReplayError { game: first + error.game, ..error }))
    })
}

fn raised(error: &ReplayError) -> PyErr {
    let illegal = match &error.fault {
        ReplayFault::Illegal(illegal) | ReplayFault::MissingPass(illegal) => Some(illegal),
        _ => None,
    };
    illegal_action(&error.to_string(), error.game, illegal)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(replay_games, module)?)
}

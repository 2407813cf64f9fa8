//! The engine behind `othello.batch.replay`.

use pyo3::prelude::*;

use super::arrays::{Input, Output, bytes_of};
use super::batch::illegal_action;
use crate::batch::{Frames, Replay, ReplayError, ReplayFault};
use crate::rules::SmallPosition;

/// Replay games of one size, filling `arrays` with their boards, legal masks, flips and turns.
///
/// `actions` has one row for each start. In error messages, the first game has the number `first`.
#[pyfunction]
fn replay_games(
    starts: Vec<SmallPosition>,
    actions: Input<'_, i64>,
    has_passes: bool,
    first: usize,
    threads: usize,
    mut arrays: [Output<'_>; 4],
) -> PyResult<()> {
    let [boards, legal_mask, flipped, turns] = arrays.each_mut().map(bytes_of);
    let frames =
        Frames { boards: boards?, legal_mask: legal_mask?, flipped: flipped?, turns: turns? };
    let replay = Replay { starts: &starts, actions: actions.as_slice()?, has_passes };
    let replayed = actions.py().detach(|| replay.run(frames, threads));
    replayed.map_err(|error| to_exception(&ReplayError { game: first + error.game, ..error }))
}

fn to_exception(error: &ReplayError) -> PyErr {
    let illegal = match &error.fault {
        ReplayFault::Illegal(illegal) | ReplayFault::MissingPass(illegal) => Some(illegal),
        _ => None,
    };
    illegal_action(&error.to_string(), error.game, illegal)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(replay_games, module)?)
}

//! The searches behind `othello.search`.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::board::Board;
use super::interrupt::interruptible;
use crate::rules::Move;
use crate::search::{self, Effort, Monitor, Progress};

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(analyse, module)?)?;
    module.add_function(wrap_pyfunction!(best_move, module)?)
}

/// Runs a search without the GIL. It is stopped after `seconds`, by Ctrl-C, or when
/// `report(nodes, depth, bounds)` raises.
fn watched<T: Send>(
    py: Python<'_>,
    seconds: Option<f64>,
    report: Option<Py<PyAny>>,
    search: impl FnOnce(Monitor) -> T + Send,
) -> PyResult<T> {
    let started = Instant::now();
    let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let (mut next_report, mut reported) = (BETWEEN_REPORTS, Ok(()));
    let result = interruptible(py, |is_interrupted| {
        search(&mut |Progress { nodes, depth, bounds }| {
            let elapsed = started.elapsed();
            if let Some(report) =
                report.as_ref().filter(|_| elapsed >= next_report && reported.is_ok())
            {
                let call = |py: Python<'_>| report.call1(py, (nodes, depth, bounds)).map(drop);
                reported = Python::try_attach(call).unwrap_or(Ok(()));
                next_report = started.elapsed() + BETWEEN_REPORTS;
            }
            reported.is_err() || limit.is_some_and(|limit| elapsed >= limit) || is_interrupted()
        })
    })?;
    reported.map(|()| result)
}

/// `(score, line, nodes)`, or `None` if the time ran out.
#[pyfunction]
fn solve(
    board: &Bound<'_, Board>,
    threads: usize,
    seconds: Option<f64>,
    report: Option<Py<PyAny>>,
) -> PyResult<Option<(i32, Vec<Move>, u64)>> {
    let position = board.get().position();
    let solved =
        watched(board.py(), seconds, report, |stop| search::solve(position, threads, stop))?;
    Ok(solved.ok().map(|solution| (solution.score, solution.line, solution.nodes)))
}

type Scores = Vec<(Move, f64)>;

/// `(scores, exact, depth, nodes)`.
#[pyfunction]
fn analyse(
    board: &Bound<'_, Board>,
    depth: u32,
    threads: usize,
    seconds: Option<f64>,
    report: Option<Py<PyAny>>,
) -> PyResult<(Scores, bool, u32, u64)> {
    let (position, effort) = (board.get().position(), Effort { depth, threads });
    let found =
        watched(board.py(), seconds, report, |stop| search::analyse(position, effort, stop))?;
    Ok((found.scores, found.exact, found.depth, found.nodes))
}

/// The best move found on one thread, or `None` if there is no move.
#[pyfunction]
fn best_move(board: &Bound<'_, Board>, depth: u32, seconds: Option<f64>) -> PyResult<Move> {
    let (position, effort) = (board.get().position(), Effort { depth, threads: 1 });
    watched(board.py(), seconds, None, |stop| search::best_move(position, effort, stop))
}

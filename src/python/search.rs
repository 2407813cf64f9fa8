//! The searches behind `othello.search` and `EnginePlayer`.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

use super::board::Board;
use super::convert::square_at;
use super::interrupt::interruptible;
use super::weights;
use crate::rules::Move;
use crate::search::{self, Effort, Engine, Monitor, Progress, Threads};
use crate::sync::locked;

const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(solve, module)?)?;
    module.add_function(wrap_pyfunction!(analyse, module)?)?;
    module.add_function(wrap_pyfunction!(evaluate, module)?)?;
    module.add_function(wrap_pyfunction!(score_many, module)?)?;
    module.add_function(wrap_pyfunction!(best_rival, module)?)?;
    module.add_class::<PyEngine>()
}

/// Runs `work` without the GIL, and passes its progress to the Python function `report`.
///
/// `work` is given a function to call often, with the arguments for `report`. It returns true when
/// `work` should stop: after `seconds`, on Ctrl-C, or once `report` has raised an exception.
fn run_with_reports<T: Send, State: for<'py> PyCallArgs<'py>>(
    py: Python<'_>,
    seconds: Option<f64>,
    report: Option<Py<PyAny>>,
    work: impl FnOnce(&mut dyn FnMut(State) -> bool) -> T + Send,
) -> PyResult<T> {
    weights::read(py)?;
    let (started, limit) = (Instant::now(), seconds.and_then(duration));
    let (mut next_report, mut reported) = (BETWEEN_REPORTS, Ok(()));
    let result = interruptible(py, |is_interrupted| {
        work(&mut |state| {
            let elapsed = started.elapsed();
            if let Some(report) =
                report.as_ref().filter(|_| elapsed >= next_report && reported.is_ok())
            {
                let call = |py: Python<'_>| report.call1(py, state).map(drop);
                reported = Python::try_attach(call).unwrap_or(Ok(()));
                next_report = started.elapsed() + BETWEEN_REPORTS;
            }
            reported.is_err() || limit.is_some_and(|limit| elapsed >= limit) || is_interrupted()
        })
    })?;
    reported.map(|()| result)
}

/// [`run_with_reports`] for one search, whose progress goes to `report(nodes, depth, bounds)`.
fn run_search<T: Send>(
    py: Python<'_>,
    seconds: Option<f64>,
    report: Option<Py<PyAny>>,
    search: impl FnOnce(Monitor) -> T + Send,
) -> PyResult<T> {
    run_with_reports(py, seconds, report, |should_stop| {
        search(&mut |Progress { nodes, depth, bounds }| should_stop((nodes, depth, bounds)))
    })
}

/// `None` for a time too long to count.
fn duration(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok()
}

/// Solve the position. Return `(score, line, nodes)`, or `None` if the time ran out.
#[pyfunction]
fn solve(
    board: &Bound<'_, Board>,
    threads: usize,
    seconds: Option<f64>,
    report: Option<Py<PyAny>>,
) -> PyResult<Option<(i32, Vec<Move>, u64)>> {
    let position = board.get().position();
    let solved =
        run_search(board.py(), seconds, report, |stop| search::solve(position, threads, stop))?;
    Ok(solved.ok().map(|solution| (solution.score, solution.line, solution.nodes)))
}

type ScoredMoves = Vec<(Move, f64, Vec<Move>)>;

/// Score every move, and return `([(move, score, line)], exact, depth, nodes)`.
///
/// `threads` is a pair: how many to use for estimating, and how many for solving.
#[pyfunction]
fn analyse(
    board: &Bound<'_, Board>,
    depth: u32,
    threads: (usize, usize),
    seconds: Option<f64>,
    report: Option<Py<PyAny>>,
) -> PyResult<(ScoredMoves, bool, u32, u64)> {
    let position = board.get().position();
    let threads = Threads { estimating: threads.0, solving: threads.1 };
    let effort = Effort { depth, threads, enough_time: seconds.and_then(duration) };
    let found =
        run_search(board.py(), seconds, report, |stop| search::analyse(position, effort, stop))?;
    let moves = found.moves.into_iter().map(|scored| (scored.ply, scored.score, scored.line));
    Ok((moves.collect(), found.exact, found.depth, found.nodes))
}

/// Find the best move other than `played`.
///
/// Return `(move, score, line)` if it scores more than `bar`, or else `None`.
#[pyfunction]
fn best_rival(
    board: &Bound<'_, Board>,
    played: Option<(i64, i64)>,
    bar: i32,
    depth: u32,
    budget: Option<u64>,
    threads: usize,
    report: Option<Py<PyAny>>,
) -> PyResult<Option<(Move, f64, Vec<Move>)>> {
    let position = board.get().position();
    let played = played.map(|square| square_at(square, position.size())).transpose()?;
    let threads = Threads { estimating: 1, solving: threads };
    let effort = Effort { threads, ..Effort::depth(depth) };
    let found = run_search(board.py(), None, report, |stop| {
        search::best_rival(position, played, bar, effort, budget, stop)
    })?;
    // With no time limit, only an exception stops it, and that has been raised.
    Ok(found.ok().flatten().map(|rival| (rival.ply, rival.score, rival.line)))
}

/// Return the score of the position without looking ahead.
#[pyfunction]
fn evaluate(board: &Bound<'_, Board>) -> PyResult<f64> {
    weights::read(board.py())?;
    Ok(search::evaluate(board.get().position()))
}

/// Search every board, and return `(scores, best moves)`. Progress goes to `report(done)`.
#[pyfunction]
fn score_many(
    py: Python<'_>,
    boards: Vec<Bound<'_, Board>>,
    depth: u32,
    exact_empties: u32,
    threads: usize,
    report: Option<Py<PyAny>>,
) -> PyResult<(Vec<f64>, Vec<Move>)> {
    let positions: Vec<_> = boards.iter().map(|board| board.get().position()).collect();
    let choices = run_with_reports(py, None, report, |should_stop| {
        let monitor = &mut |done| should_stop((done,));
        search::score_many(&positions, depth, exact_empties, threads, monitor)
    })?;
    // With no time limit, only an exception stops it, and that has been raised.
    Ok(choices.into_iter().flatten().map(|choice| (choice.score, choice.best)).unzip())
}

/// A search that keeps its tables from one move to the next.
#[pyclass(name = "Engine", module = "othello._core", frozen)]
#[derive(Default)]
struct PyEngine(Mutex<Engine>);

#[pymethods]
impl PyEngine {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Choose a move, and return `(move, score, exact, depth, nodes)`.
    ///
    /// `seconds` is a pair. The search starts no deeper pass after the first, and stops at the
    /// second.
    fn choose(
        &self,
        board: &Bound<'_, Board>,
        depth: u32,
        threads: usize,
        seconds: Option<(f64, f64)>,
        bonuses: Vec<f64>,
        report: Option<Py<PyAny>>,
    ) -> PyResult<(Move, f64, bool, u32, u64)> {
        let (position, (enough, most)) = (board.get().position(), seconds.unzip());
        let threads = Threads { estimating: threads, solving: threads };
        let effort = Effort { depth, threads, enough_time: enough.and_then(duration) };
        // Take the engine out, so that we hold no lock while `report` runs. If another thread calls
        // meanwhile, it gets new tables.
        let mut engine = std::mem::take(&mut *locked(&self.0));
        let found = run_search(board.py(), most, report, |stop| {
            engine.choose(position, effort, &bonuses, stop)
        });
        *locked(&self.0) = engine;
        found.map(|found| (found.best, found.score, found.exact, found.depth, found.nodes))
    }
}

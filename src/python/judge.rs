//! `run_judge`, and the streaming judge behind `judge_stream`.

use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PyString};

use super::errors::{bad_input, othello_error, wrong_argument, wrong_type};
use super::growing_text::append;
use crate::judge::{Fault, Judge, JudgeError, OnIllegal};
use crate::text::quote;

const LARGEST_INPUT: usize = 256 << 20;
const LARGEST_ANSWER: usize = 1 << 30;
const USE_THE_COMMAND: &str = "the command `othello judge FILE` streams input of any size";

/// Small enough for its answer to stay in the cache.
const PIECE: usize = 8 << 10;
/// A shorter input is not worth a thread, and keeps the GIL.
const LONG_INPUT: usize = 64 << 10;
/// Small parts need the least fresh memory, but only Linux grows a `str` without copying it.
const SMALL_PARTS_UP_TO: usize = if cfg!(target_os = "linux") { 16 << 20 } else { 1 };
/// Ctrl-C is heard between parts.
const MOST_PIECES_IN_A_PART: usize = 1024;

/// The answer to some pieces of the input, and the fault that cut it short, if any.
type Part = (Vec<u8>, Result<(), JudgeError>);

fn parse_on_illegal(name: &str) -> PyResult<OnIllegal> {
    match name {
        "raise" => Ok(OnIllegal::Raise),
        "ignore" => Ok(OnIllegal::Ignore),
        _ => Err(wrong_argument(format!(
            "on_illegal must be 'raise' or 'ignore', not {}",
            quote(name)
        ))),
    }
}

fn to_exception(error: &JudgeError, output: &Bound<'_, PyString>) -> PyErr {
    let illegal = if let Fault::Illegal(illegal) = &error.fault { Some(illegal) } else { None };
    bad_input(&error.to_string(), illegal, |keywords| {
        keywords.set_item("line", error.line)?;
        keywords.set_item("game", error.game)?;
        keywords.set_item("output", output)
    })
}

/// The exact output of the contest problem UVa 220 for `text`, which is `str` or `bytes`.
///
/// Any line ends, spaces, letter case, Unicode encoding or heading gives the same answer as the
/// strict layout. Bad input raises ParseError or IllegalMoveError, with `line`, `game`, and the
/// `output` so far. With `on_illegal="ignore"`, an illegal M changes nothing and prints the counts.
/// The input may be up to 256 MiB and the answer up to 1 GiB; `judge_stream` has no limit. From
/// 64 KiB up it uses a second thread, lets other Python threads run, and obeys Ctrl-C.
///
/// >>> run_judge("1\nBW------\n" + "--------\n" * 7 + "B\nL\nM13\nQ\n").splitlines()[:3]
/// ['(1,3)', 'Black -  3 White -  0', 'BBB-----']
#[pyfunction]
#[pyo3(signature = (text, *, on_illegal="raise"))]
pub fn run_judge<'py>(
    text: &Bound<'py, PyAny>,
    on_illegal: &str,
) -> PyResult<Bound<'py, PyString>> {
    let (py, on_illegal) = (text.py(), parse_on_illegal(on_illegal)?);
    super::weights::require(py)?;
    let is_binary = text.is_instance_of::<PyBytes>()
        || text.is_instance_of::<PyByteArray>()
        || text.is_instance_of::<PyMemoryView>();
    if !is_binary && !text.is_instance_of::<PyString>() {
        return Err(wrong_type("run_judge takes the input itself, as str or bytes", text));
    }
    check_input_size(text.len()?)?;
    let decoded = if is_binary {
        py.import("othello._base.decoding")?.call_method1("decode", (text,))?
    } else {
        text.clone()
    };
    answer_all(py, on_illegal, &decoded.cast::<PyString>()?.to_string_lossy())
}

/// `text` in pieces of about [`PIECE`] bytes.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = (PIECE..text.len()).find(|at| text.is_char_boundary(*at)).unwrap_or(text.len());
        let piece;
        (piece, text) = text.split_at(end);
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

fn check_input_size(size: usize) -> PyResult<()> {
    if size > LARGEST_INPUT {
        return Err(othello_error(format!("the input is over 256 MiB; {USE_THE_COMMAND}")));
    }
    Ok(())
}

/// Parts grow with a long answer, so that it is not copied, and the GIL not taken, too often.
fn parts(on_illegal: OnIllegal, input: &str) -> impl Iterator<Item = Part> {
    let (mut judge, mut length) = (Judge::new(on_illegal), 0);
    let mut pieces = pieces(input).map(Some).chain([None]).peekable();
    std::iter::from_fn(move || {
        pieces.peek()?;
        let wanted = if length < SMALL_PARTS_UP_TO { 0 } else { length / 8 };
        let (mut part, mut read) = (Vec::new(), Ok(()));
        for piece in pieces.by_ref().take(MOST_PIECES_IN_A_PART) {
            read = match piece {
                Some(piece) => judge.feed(piece),
                None => judge.finish(),
            };
            part.extend_from_slice(judge.take_answer());
            if read.is_err() || part.len() > wanted {
                break;
            }
        }
        length += part.len();
        Some((part, read))
    })
}

/// Filling fresh memory takes as long as judging, so another thread judges meanwhile.
fn answer_all<'py>(
    py: Python<'py>,
    on_illegal: OnIllegal,
    input: &str,
) -> PyResult<Bound<'py, PyString>> {
    if input.len() < LONG_INPUT {
        return joined(py, parts(on_illegal, input));
    }
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(2);
        // It stops once the receiver is gone.
        let judge = move || parts(on_illegal, input).all(|part| sender.send(part).is_ok());
        if thread::Builder::new().spawn_scoped(scope, judge).is_err() {
            return joined(py, parts(on_illegal, input)); // A browser has no threads.
        }
        let mut arriving = receiver.into_iter();
        joined(py, std::iter::from_fn(|| py.detach(|| arriving.next())))
    })
}

fn joined(py: Python<'_>, parts: impl Iterator<Item = Part>) -> PyResult<Bound<'_, PyString>> {
    let (mut answer, mut length) = (PyString::new(py, ""), 0);
    for (part, read) in parts {
        py.check_signals()?;
        length += part.len();
        if length > LARGEST_ANSWER {
            return Err(othello_error(format!("the answer is over 1 GiB; {USE_THE_COMMAND}")));
        }
        answer = append(answer, &part)?;
        read.map_err(|error| to_exception(&error, &answer))?;
    }
    Ok(answer)
}

/// The judge, fed a piece at a time. `othello.judge_stream` is its public face.
#[pyclass(name = "Judge", module = "othello._core", frozen)]
pub struct PyJudge(Mutex<Judge>);

#[pymethods]
impl PyJudge {
    #[new]
    fn new(py: Python<'_>, on_illegal: &str) -> PyResult<Self> {
        super::weights::require(py)?;
        Ok(Self(Mutex::new(Judge::new(parse_on_illegal(on_illegal)?))))
    }

    /// The answer to a piece, and the error that ended it, if any. `None` ends the input.
    fn feed<'py>(
        &self,
        py: Python<'py>,
        piece: Option<&str>,
    ) -> (Bound<'py, PyBytes>, Option<PyErr>) {
        let mut guard = self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        let judge = &mut *guard;
        let read = py.detach(|| match piece {
            Some(piece) => judge.feed(piece),
            None => judge.finish(),
        });
        // Making `bytes` runs no Python code, so it is safe under the lock.
        let answer = PyBytes::new(py, judge.take_answer());
        drop(guard);
        (answer, read.err().map(|error| to_exception(&error, &PyString::new(py, ""))))
    }
}

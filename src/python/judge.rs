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

/// The input is judged this many bytes at a time, so that their answer stays in the cache.
const PIECE: usize = 8 << 10;
/// A shorter input is not worth a thread, and keeps the GIL.
const LONG_INPUT: usize = 64 << 10;
/// The answer is handed to Python in parts, which stay small until it is this long. Small parts
/// need the least new memory, but only on Linux can a `str` grow without being copied.
const SMALL_PARTS_UP_TO: usize = if cfg!(target_os = "linux") { 16 << 20 } else { 1 };
/// This limits how long a part takes, because we check for Ctrl-C only between parts.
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

/// Answer the contest problem UVa 220, and return exactly the output that it asks for.
///
/// `text` is the whole input, as `str` or `bytes`. Its line ends, spaces, letter case and Unicode
/// encoding make no difference, and nor does a heading above it.
///
/// Bad input raises ParseError or IllegalMoveError. The error has the attributes `line` and `game`,
/// and `output` holds the answer so far. With `on_illegal="ignore"`, an illegal M command leaves
/// the board alone and prints the counts.
///
/// The input may be up to 256 MiB, and the answer up to 1 GiB. For more, use `judge_stream`. An
/// input of 64 KiB or more is judged on a second thread. Meanwhile other Python threads can run,
/// and Ctrl-C works.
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

/// Judges `input`, and gives the answer in parts. The longer the answer is, the larger the parts
/// get, so that we seldom copy it or take the GIL.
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

/// The whole answer. Copying it into new memory takes as long as judging does, so for a long input
/// another thread judges while this one copies.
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

/// The judge behind `othello.judge_stream`, which takes its input a piece at a time.
#[pyclass(name = "Judge", module = "othello._core", frozen)]
pub struct PyJudge(Mutex<Judge>);

#[pymethods]
impl PyJudge {
    #[new]
    fn new(py: Python<'_>, on_illegal: &str) -> PyResult<Self> {
        super::weights::require(py)?;
        Ok(Self(Mutex::new(Judge::new(parse_on_illegal(on_illegal)?))))
    }

    /// Judge the next piece of the input, or finish if `piece` is `None`.
    ///
    /// This returns the answer to that piece, and the error that stopped it or `None`.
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

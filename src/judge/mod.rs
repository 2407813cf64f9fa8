//! The contest problem UVa 220, read and answered as a stream in constant memory.

mod answer;
mod error;
mod heading;
mod reader;
mod referee;
mod words;

pub use error::{Fault, JudgeError};
pub use reader::Judge;
pub use referee::OnIllegal;

/// The whole answer to `input`.
///
/// ```
/// use othello::judge::{OnIllegal, run_judge};
///
/// let input = format!("1\nBW------\n{}B\nL\nQ\n", "--------\n".repeat(7));
/// assert!(run_judge(input.as_bytes(), OnIllegal::Raise)?.starts_with(b"(1,3)\nBW------\n"));
/// # Ok::<(), othello::judge::JudgeError>(())
/// ```
pub fn run_judge(input: &[u8], on_illegal: OnIllegal) -> Result<Vec<u8>, JudgeError> {
    let mut judge = Judge::new(on_illegal);
    judge.feed(input)?;
    judge.finish()?;
    Ok(judge.take_answer().to_vec())
}

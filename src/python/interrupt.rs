//! Long work that releases the GIL and still obeys Ctrl-C.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

const BETWEEN_CHECKS: Duration = Duration::from_millis(20);

/// Runs `work` without the GIL, and gives it a function that says whether to stop.
///
/// `work` should call that function often, and return as soon as it says true. The result is then
/// thrown away, and the signal handler's exception is raised instead.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let mut signal = Ok(());
        let mut last_check = Instant::now();
        let result = work(&mut || {
            if signal.is_ok() && last_check.elapsed() >= BETWEEN_CHECKS {
                signal = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                last_check = Instant::now();
            }
            signal.is_err()
        });
        signal.map(|()| result)
    })
}

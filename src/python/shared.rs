//! A value that threads share and work on without the GIL, and that survives a fork.
//!
//! A child has only the thread that forked, so a lock that another held would never open. A fork
//! therefore waits for the work that is under way, and work that starts meanwhile keeps the GIL.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::sync::{Counted, locked};

/// The forks that are being prepared.
static FORKS: AtomicUsize = AtomicUsize::new(0);
/// The threads that may hold a lock without the GIL.
static WORKERS: AtomicUsize = AtomicUsize::new(0);

pub struct Shared<T> {
    value: Mutex<T>,
    /// Whether work on it lasts long enough for another thread to use the GIL.
    is_large: bool,
}

impl<T: Send> Shared<T> {
    pub fn new(value: T, is_large: bool) -> Self {
        Self { value: Mutex::new(value), is_large }
    }

    /// Runs `work`, which must not call Python.
    pub fn with<R: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        let run = || work(&mut locked(&self.value));
        if !self.is_large || FORKS.load(SeqCst) > 0 {
            return run();
        }
        // The count goes up while we still hold the GIL, so no fork can slip in before it.
        let worker = Counted::among(&WORKERS);
        py.detach(|| {
            let result = run();
            drop(worker);
            result
        })
    }
}

/// Waits until no batch is in use. It is for `os.register_at_fork`.
#[pyfunction]
fn before_fork() {
    FORKS.fetch_add(1, SeqCst);
    while WORKERS.load(SeqCst) > 0 {
        thread::sleep(Duration::from_micros(100));
    }
}

/// Lets batches release the GIL again, in the parent and in the child.
#[pyfunction]
fn after_fork() {
    FORKS.fetch_sub(1, SeqCst);
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(before_fork, module)?)?;
    module.add_function(wrap_pyfunction!(after_fork, module)?)
}

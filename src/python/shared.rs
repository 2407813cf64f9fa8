//! A value that threads share and work on without the GIL, and that survives a fork.
//!
//! After a fork, the child has only the thread that forked. If another thread held a lock, it would
//! stay locked for ever. So a fork waits for the work that is under way, and any work that starts
//! meanwhile keeps the GIL.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::sync::{Counted, locked};

/// How many forks are about to happen.
static FORKS: AtomicUsize = AtomicUsize::new(0);
/// How many threads may be holding a lock without the GIL.
static WORKERS: AtomicUsize = AtomicUsize::new(0);

pub struct Shared<T> {
    value: Mutex<T>,
    /// Whether work on the value takes long enough to be worth releasing the GIL.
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

/// Wait until no batch is in use. This is a hook for `os.register_at_fork`.
#[pyfunction]
fn before_fork() {
    FORKS.fetch_add(1, SeqCst);
    while WORKERS.load(SeqCst) > 0 {
        thread::sleep(Duration::from_micros(100));
    }
}

/// Let batches release the GIL again. Both the parent and the child call this.
#[pyfunction]
fn after_fork() {
    FORKS.fetch_sub(1, SeqCst);
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(before_fork, module)?)?;
    module.add_function(wrap_pyfunction!(after_fork, module)?)
}

//! Checks for the file of weights. Searches, playouts and the judge all refuse to run without it.
//!
//! So hiding that file from a student's process leaves it only the rules, however it calls the
//! extension.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;

use crate::search::network;

/// Only the end of the file is checked, since reading all of it would slow the judge down.
const CHECKED_BYTES: usize = 1024;
const RIGHT_HASH: u64 = hash(network::WEIGHTS.last_chunk().unwrap());

/// FNV-1a, which is simple enough to run while compiling.
const fn hash(bytes: &[u8; CHECKED_BYTES]) -> u64 {
    let (mut hash, mut place) = (0xcbf2_9ce4_8422_2325_u64, 0);
    while place < CHECKED_BYTES {
        hash = (hash ^ bytes[place] as u64).wrapping_mul(0x0100_0000_01b3);
        place += 1;
    }
    hash
}

/// Returns the file's path. Raises `ImportError` if this process cannot read the right weights
/// there.
pub fn require(py: Python<'_>) -> PyResult<&'static Path> {
    static CHECKED: OnceLock<PathBuf> = OnceLock::new();
    if let Some(file) = CHECKED.get() {
        return Ok(file);
    }
    let file: PathBuf = py.import("othello")?.call_method0("_weights_file")?.extract()?;
    check(&file).map_err(|error| unavailable(&file, &error))?;
    Ok(CHECKED.get_or_init(|| file))
}

/// Gets the network ready for a search.
pub fn read(py: Python<'_>) -> PyResult<()> {
    let file = require(py)?;
    network::read_once(file).map_err(|error| unavailable(file, &error))
}

fn check(file: &Path) -> io::Result<()> {
    let (mut file, mut end) = (File::open(file)?, [0; CHECKED_BYTES]);
    file.seek(SeekFrom::End(-(CHECKED_BYTES as i64)))?;
    file.read_exact(&mut end)?;
    if hash(&end) == RIGHT_HASH { Ok(()) } else { Err(io::Error::other("it has other weights")) }
}

fn unavailable(file: &Path, error: &io::Error) -> PyErr {
    let file = file.display();
    PyImportError::new_err(format!("the othello package's engine needs {file}: {error}"))
}

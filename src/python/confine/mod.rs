//! Isolates a program, with nothing to install and no special rights. Landlock limits its files,
//! and seccomp its other system calls.
//!
//! Linux applies both to one thread and to all that it starts. So Python confines a thread that it
//! has made for the purpose, and starts a student's program from there.

mod calls;

use std::error::Error;
use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope,
    path_beneath_rules,
};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

/// The first version of Landlock that confines every kind of local socket. An older kernel applies
/// as much as it can.
const WANTED: ABI = ABI::V9;

/// Confine this thread, and every program that it starts from now on. This cannot be undone.
#[pyfunction]
pub fn confine_thread(
    py: Python<'_>,
    listable: Vec<PathBuf>,
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
) -> PyResult<()> {
    py.detach(|| confine(&listable, &readable, &writable).map_err(|error| error.to_string()))
        .map_err(PyOSError::new_err)
}

fn confine(
    listable: &[PathBuf],
    readable: &[PathBuf],
    writable: &[PathBuf],
) -> Result<(), Box<dyn Error>> {
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(WANTED)))?
        .restrict_self()?;
    let LandlockStatus::Available { effective_abi, .. } = status.landlock else {
        return Err("this kernel does not have it turned on".into());
    };
    // Root could otherwise do much that neither Landlock nor the list of calls stops.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    calls::restrict(effective_abi >= WANTED)
}

//! The extension module `othello._core`: thin wrappers, conversions and errors.
//!
//! Doc comments on classes and functions here are what Python's `help()` shows, and
//! `tests/write_stub_docs.py` copies them into the stubs.

mod arrays;
mod batch;
mod board;
mod board_argument;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod confine;
mod convert;
mod errors;
mod explorer;
mod game;
#[allow(unsafe_code)]
mod growing_text;
mod interrupt;
mod judge;
mod mcts;
mod pickle;
mod pictures;
mod position;
mod record;
mod record_files;
mod replay;
mod search;
mod shared;
mod shared_game;
mod values;
mod weights;

use pyo3::prelude::*;

/// The compiled engine. Import its names from `othello` and its submodules.
#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("KERNEL", crate::rules::kernel::AnyKernel::chosen().name())?;
    module.add_class::<board::Board>()?;
    module.add_class::<game::PyGame>()?;
    module.add_class::<position::PyPosition>()?;
    module.add_function(wrap_pyfunction!(convert::square_name, module)?)?;
    module.add_function(wrap_pyfunction!(convert::parse_square, module)?)?;
    module.add_function(wrap_pyfunction!(position::restore_position, module)?)?;
    module.add_function(wrap_pyfunction!(convert::transform_move, module)?)?;
    module.add_function(wrap_pyfunction!(board_argument::position_with_side, module)?)?;
    module.add_class::<judge::PyJudge>()?;
    module.add_function(wrap_pyfunction!(judge::run_judge, module)?)?;
    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    module.add_function(wrap_pyfunction!(confine::confine_thread, module)?)?;
    batch::register(module)?;
    explorer::register(module)?;
    mcts::register(module)?;
    pictures::register(module)?;
    replay::register(module)?;
    shared::register(module)?;
    record_files::register(module)?;
    search::register(module)
}

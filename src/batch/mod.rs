//! Many games at once: slices in, slices out.

mod action;

pub use action::{action, move_of};

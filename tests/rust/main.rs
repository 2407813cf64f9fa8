//! The crate's tests. They read the same files in `tests/cases` as pytest does.

mod cases;
mod judge;
mod properties;
mod rules;

//! The crate's tests. They read the same files in `tests/cases` as pytest does.

mod batch;
mod cases;
mod judge;
mod properties;
mod records;
mod rules;

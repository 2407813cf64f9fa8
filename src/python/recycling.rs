//! Position objects that are used again once Python has dropped them, as `zip` does its tuples.
//!
//! Making and freeing an object is two thirds of the time of `after`. An object that only the pool
//! refers to can be seen by nobody, so it may take another value.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};

use pyo3::PyClass;
use pyo3::prelude::*;

use crate::rules::{Colour, Position, Size};

/// More than a depth-first search holds at once.
const POOL_SIZE: usize = 256;

/// A position that can be replaced, which only an object that nobody else refers to ever is.
#[derive(Default)]
pub struct PositionCell {
    mover: AtomicU64,
    opponent: AtomicU64,
    side: AtomicU8,
    is_whites_turn: AtomicBool,
}

impl PositionCell {
    #[inline(always)]
    pub fn new(position: Position) -> Self {
        let cell = Self::default();
        cell.set(position);
        cell
    }

    #[inline(always)]
    pub fn get(&self) -> Position {
        let turn = if self.is_whites_turn.load(Relaxed) { Colour::White } else { Colour::Black };
        let size = match self.side.load(Relaxed) {
            4 => Size::Four,
            6 => Size::Six,
            _ => Size::Eight,
        };
        Position::from_valid_sides(
            self.mover.load(Relaxed),
            self.opponent.load(Relaxed),
            turn,
            size,
        )
    }

    #[inline(always)]
    pub fn set(&self, position: Position) {
        let (mover, opponent) = position.sides();
        self.mover.store(mover, Relaxed);
        self.opponent.store(opponent, Relaxed);
        self.side.store(position.size().side(), Relaxed);
        self.is_whites_turn.store(position.turn() == Colour::White, Relaxed);
    }
}

/// Objects that are offered in turn. One that is still in use is passed over.
pub struct Pool<T> {
    objects: Option<Box<[Py<T>; POOL_SIZE]>>,
    next: AtomicUsize,
}

impl<T: PyClass> Pool<T> {
    /// It is empty where there is no GIL, since two threads could then take one object.
    pub fn new(py: Python<'_>, make: impl Fn() -> PyResult<Py<T>>) -> PyResult<Self> {
        let has_gil = match py.import("sys")?.getattr_opt("_is_gil_enabled")? {
            Some(is_enabled) => is_enabled.call0()?.is_truthy()?,
            None => true,
        };
        let objects =
            (0..POOL_SIZE).filter(|_| has_gil).map(|_| make()).collect::<PyResult<Vec<_>>>()?;
        Ok(Self { objects: objects.try_into().ok(), next: AtomicUsize::new(0) })
    }

    /// An object that nobody else refers to, if the next in turn is one.
    #[inline(always)]
    pub fn unused<'py>(&self, py: Python<'py>) -> Option<Bound<'py, T>> {
        let turn = self.next.load(Relaxed);
        self.next.store(turn.wrapping_add(1), Relaxed);
        let object = self.objects.as_ref()?[turn % POOL_SIZE].bind(py);
        // SAFETY: the pool keeps the object alive, and this thread holds the GIL.
        let references = unsafe { pyo3::ffi::Py_REFCNT(object.as_ptr()) };
        (references == 1).then(|| object.clone())
    }
}

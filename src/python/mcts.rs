//! The engine behind `othello.batch.Mcts`. Arrays cross as bytes, as they do for a batch.

use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::batch::{Bytes, numbers};
use super::errors::refusal;
use super::shared::Shared;
use crate::batch::{Batch, Mcts, MctsError, MctsSettings};
use crate::rules::{Position, Size};

/// With fewer trees, a call is over sooner than another thread could use the GIL.
const FEW_TREES: usize = 128;

impl From<MctsError> for PyErr {
    fn from(error: MctsError) -> Self {
        refusal(error.to_string())
    }
}

/// The trees of an `othello.batch.Mcts`.
#[pyclass(name = "MctsCore", module = "othello._core", frozen)]
struct PyMcts {
    search: Shared<Mcts>,
    games: usize,
    size: Size,
}

#[pymethods]
impl PyMcts {
    #[new]
    fn new(
        starts: Vec<Position>,
        exploration: f64,
        noise: f64,
        alpha: f64,
        max_nodes: usize,
        seed: u64,
    ) -> PyResult<Self> {
        let games = starts.len();
        let roots = Batch::new(starts)?;
        let size = roots.size();
        let search = Mcts::new(roots, MctsSettings { exploration, noise, alpha, max_nodes, seed })?;
        Ok(Self { search: Shared::new(search, games >= FEW_TREES), games, size })
    }

    /// The planes of every leaf, then the legal mask of every leaf.
    fn leaves<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        let area = usize::from(self.size.area());
        PyByteArray::new_with(py, self.games * (3 * area + 1), |bytes| {
            let (observations, legal_mask) = bytes.split_at_mut(self.games * 2 * area);
            self.search.with(py, |search| search.write_leaves(observations, legal_mask));
            Ok(())
        })
    }

    /// Takes native float32 priors and values.
    fn update(&self, py: Python<'_>, priors: &[u8], values: &[u8]) -> PyResult<()> {
        let [priors, values] = [priors, values].map(|bytes| numbers(bytes, f32::from_ne_bytes));
        Ok(self.search.with(py, |search| search.update(&priors, &values))?)
    }

    /// As `BatchCore.step`.
    fn advance<'py>(&self, py: Python<'py>, actions: &[u8]) -> PyResult<Bytes<'py>> {
        let actions = numbers(actions, i64::from_ne_bytes);
        PyByteArray::new_with(py, 2 * self.games, |bytes| {
            let (rewards, ended) = bytes.split_at_mut(self.games);
            Ok(self.search.with(py, |search| search.advance(&actions, rewards, ended))?)
        })
    }

    /// A native uint32 for each action of each game.
    fn visits(&self, py: Python<'_>) -> Vec<u8> {
        let visits = self.search.with(py, |search| search.visits());
        visits.into_iter().flat_map(u32::to_ne_bytes).collect()
    }

    fn values(&self, py: Python<'_>) -> Vec<f32> {
        self.search.with(py, |search| search.values())
    }

    fn nodes(&self, py: Python<'_>) -> usize {
        self.search.with(py, |search| search.nodes())
    }

    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
        PyByteArray::new_with(py, self.games * 2 * usize::from(self.size.area()), |bytes| {
            self.search.with(py, |search| search.roots().write_observations(bytes));
            Ok(())
        })
    }

    fn positions(&self, py: Python<'_>) -> Vec<Position> {
        self.search.with(py, |search| search.roots().positions().to_vec())
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyMcts>()
}

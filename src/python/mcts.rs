//! The engine behind `othello.batch.Mcts`.

use numpy::PyReadwriteArrayDyn;
use pyo3::prelude::*;

use super::arrays::{Input, Output, bytes_of};
use super::errors::othello_error;
use super::shared::Shared;
use crate::batch::{Batch, Mcts, MctsError, MctsSettings, SavedTrees};
use crate::rules::SmallPosition;

/// With fewer trees a call keeps the GIL, because it ends before another thread could use it.
const FEW_TREES: usize = 128;

/// `(exploration, noise, alpha, max_nodes, seed)`.
type Settings = (f64, f64, f64, usize, u64);
/// How far a search has got: its positions, its trees' nodes, and how many random words it used.
type Reached = (Vec<SmallPosition>, Vec<u8>, u128);

impl From<MctsError> for PyErr {
    fn from(error: MctsError) -> Self {
        othello_error(error.to_string())
    }
}

/// The trees of an `othello.batch.Mcts`.
#[pyclass(name = "MctsCore", module = "othello._core", frozen)]
struct PyMcts {
    search: Shared<Mcts>,
    games: usize,
}

#[pymethods]
impl PyMcts {
    #[new]
    #[pyo3(signature = (starts, settings, threads, reached=None))]
    fn new(
        py: Python<'_>,
        starts: Vec<SmallPosition>,
        settings: Settings,
        threads: usize,
        reached: Option<Reached>,
    ) -> PyResult<Self> {
        super::weights::require(py)?;
        let (games, (exploration, noise, alpha, max_nodes, seed)) = (starts.len(), settings);
        let settings = MctsSettings { exploration, noise, alpha, max_nodes, seed };
        let search = match reached {
            None => Mcts::new(Batch::new(starts)?.with_threads(threads), settings)?,
            Some((positions, nodes, drawn)) => {
                let roots = Batch::resume(starts, positions, &[])?.with_threads(threads);
                Mcts::resume(roots, settings, &SavedTrees { nodes, drawn })?
            }
        };
        Ok(Self { search: Shared::new(search, games >= FEW_TREES), games })
    }

    /// Return the `starts` and `reached` from which this search can be rebuilt.
    fn state(&self, py: Python<'_>) -> (Vec<SmallPosition>, Reached) {
        self.search.with(py, |search| {
            let (roots, SavedTrees { nodes, drawn }) = (search.roots(), search.save());
            (roots.starts().to_vec(), (roots.positions().to_vec(), nodes, drawn))
        })
    }

    fn leaves(&self, mut observations: Output<'_>, mut legal_mask: Output<'_>) -> PyResult<()> {
        let py = observations.py();
        let (observations, legal_mask) = (bytes_of(&mut observations)?, bytes_of(&mut legal_mask)?);
        self.search.with(py, |search| search.write_leaves(observations, legal_mask));
        Ok(())
    }

    fn update(&self, priors: Input<'_, f32>, values: Input<'_, f32>) -> PyResult<()> {
        let (py, priors, values) = (priors.py(), priors.as_slice()?, values.as_slice()?);
        Ok(self.search.with(py, |search| search.update(priors, values))?)
    }

    /// Play an action in each game. `outcomes` is filled as in `BatchCore.step`.
    fn advance(&self, actions: Input<'_, i64>, mut outcomes: Output<'_>) -> PyResult<()> {
        let (py, actions) = (actions.py(), actions.as_slice()?);
        let (rewards, ended) = bytes_of(&mut outcomes)?.split_at_mut(self.games);
        Ok(self.search.with(py, |search| search.advance(actions, rewards, ended))?)
    }

    fn visits(&self, mut array: PyReadwriteArrayDyn<'_, i64>) -> PyResult<()> {
        let (py, visits) = (array.py(), array.as_slice_mut()?);
        self.search.with(py, |search| search.write_visits(visits));
        Ok(())
    }

    fn values(&self, py: Python<'_>) -> Vec<f32> {
        self.search.with(py, |search| search.values())
    }

    fn nodes(&self, py: Python<'_>) -> usize {
        self.search.with(py, |search| search.nodes())
    }

    fn observations(&self, mut array: Output<'_>) -> PyResult<()> {
        let (py, bytes) = (array.py(), bytes_of(&mut array)?);
        self.search.with(py, |search| search.roots().write_observations(bytes));
        Ok(())
    }

    fn positions(&self, py: Python<'_>) -> Vec<SmallPosition> {
        self.search.with(py, |search| search.roots().positions().to_vec())
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyMcts>()
}

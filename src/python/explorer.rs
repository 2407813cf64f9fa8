//! The engine behind `othello.explorer`. It feeds records to the index, which knows nothing of
//! them.

use std::collections::HashMap;

use pyo3::prelude::*;

use super::convert;
use super::interrupt::interruptible;
use super::record::PyRecord;
use crate::explorer::{Filter, Index, MoveTally, Summary, year_in};
use crate::record::{Record, lead_of};
use crate::rules::{Move, SmallPosition};

/// The index of an `othello.explorer.Database`.
#[pyclass(name = "ExplorerCore", module = "othello._core", frozen)]
struct PyExplorer {
    index: Index,
    /// Every player's name. Queries refer to a player by an index into this list.
    #[pyo3(get)]
    players: Vec<String>,
}

/// Black's lead, from the board if the game is over, or else from the recorded score.
fn lead(record: &Record) -> Option<i8> {
    let score = record.moves.final_score().or(record.score)?;
    Some(lead_of(score, record.moves.end().goal()).clamp(-64, 64) as i8)
}

/// Who won, as 1 for Black, -1 for White or 0 for a draw. It reads results that are not plain
/// scores: PGN's `0-1`, SGF's `W+R` and GGF's `-64.0:r`.
fn verdict(record: &Record) -> Option<i8> {
    let result = record.tags.get("Result").or_else(|| record.tags.get("RE"))?;
    match result.trim() {
        "1-0" => Some(1),
        "0-1" => Some(-1),
        "1/2-1/2" | "½-½" => Some(0),
        sgf if sgf.starts_with("B+") => Some(1),
        sgf if sgf.starts_with("W+") => Some(-1),
        ggf => Some(ggf.split_once(':')?.0.parse::<f64>().ok()?.partial_cmp(&0.0)? as i8),
    }
}

fn build(records: &[&Record], should_stop: &mut dyn FnMut() -> bool) -> Option<PyExplorer> {
    let (mut builder, mut players, mut numbers) = (Index::builder(), Vec::new(), HashMap::new());
    for record in records {
        let numbered = [record.black.as_deref(), record.white.as_deref()].map(|name| {
            let number = numbers.entry(name?).or_insert_with_key(|name| {
                players.push((*name).to_owned());
                players.len() as u32 - 1
            });
            Some(*number)
        });
        let year = record.date.as_deref().and_then(year_in);
        let lead = lead(record);
        let verdict = lead.map(i8::signum).or_else(|| verdict(record));
        let summary = Summary { players: numbered, year, lead, verdict };
        builder.add(record.moves.start().small()?, record.moves.history(), summary);
    }
    Some(PyExplorer { index: builder.finish(should_stop)?, players })
}

#[pymethods]
impl PyExplorer {
    #[new]
    fn new(py: Python<'_>, records: Vec<Bound<'_, PyRecord>>) -> PyResult<Self> {
        let records: Vec<_> = records.iter().map(|record| &record.get().0).collect();
        for record in &records {
            convert::small(record.moves.start())?;
        }
        let built = interruptible(py, |should_stop| build(&records, should_stop))?;
        Ok(built.expect("only a signal stops the work, and that has been raised"))
    }

    /// Return `(move, games, wins, draws, losses, score)` for each move, most played first.
    fn moves(
        &self,
        position: SmallPosition,
        player: Option<u32>,
        since: Option<u16>,
    ) -> Vec<(Move, u32, u32, u32, u32, Option<f64>)> {
        let cells = |MoveTally { ply, tally }| {
            (ply, tally.games, tally.wins, tally.draws, tally.losses, tally.score())
        };
        self.index.moves(position, Filter { player, since }).into_iter().map(cells).collect()
    }

    /// Return the indices of the records whose games reach `position`.
    fn games(&self, position: SmallPosition, player: Option<u32>, since: Option<u16>) -> Vec<u32> {
        self.index.games(position, Filter { player, since })
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<PyExplorer>()
}

//! Scoring every legal ply, with the play that should follow it.

use super::effort::Effort;
use super::evaluation::vectors::Vectors;
use super::evaluation::{DISC, in_discs};
use super::plain::{self, tuned};
use super::root::Pass;
use super::searcher::{Monitor, Searcher, Stopped};
use super::tables::Tables;
use crate::rules::{Move, Position, SmallPosition};
use crate::with_kernel;

/// A legal ply, and what the search expects of it.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoredMove {
    /// A forced pass is `None`.
    pub ply: Move,
    /// The final disc difference for the side to move.
    pub score: f64,
    /// The expected play after `ply`. It reaches the end of the game if the score is exact.
    pub line: Vec<Move>,
}

/// The score of every legal ply.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// The plies, row by row.
    pub moves: Vec<ScoredMove>,
    /// Whether the scores are those of perfect play.
    pub exact: bool,
    /// How many moves ahead the scores look.
    pub depth: u32,
    /// Positions visited or evaluated.
    pub nodes: u64,
}

/// Scores every legal ply. If the monitor stops the search, the last finished pass gives the
/// scores.
pub fn analyse(position: impl Into<Position>, effort: Effort, monitor: Monitor) -> Analysis {
    let position = match tuned(position) {
        Ok(position) => position,
        Err(other) => return plain::analyse(other, effort, monitor),
    };
    let tables = Tables::new(position, effort);
    let (threads, effort) = effort.split_for_threads(position);
    with_kernel!(|kernel| {
        let mut searcher = Searcher::new(kernel, &tables, monitor);
        let analysis = searcher.on_threads(threads, |one| one.analysis(position, effort));
        Analysis { nodes: searcher.progress().nodes, ..analysis }
    })
}

impl<K: Vectors> Searcher<'_, K> {
    fn analysis(&mut self, position: SmallPosition, effort: Effort) -> Analysis {
        let unscored = |(ply, _)| ScoredMove { ply, score: 0.0, line: Vec::new() };
        let mut moves: Vec<ScoredMove> = position.children().map(unscored).collect();
        let mut exact = moves.is_empty();
        // A search of depth 1 never asks the monitor, so the first pass always finishes.
        for pass in Pass::up_to(effort.depth, position) {
            let rescore =
                |((_, child), last)| self.rescored(child, last, pass, effort.threads.solving);
            let Ok(deeper) = position.children().zip(&moves).map(rescore).collect() else { break };
            moves = deeper;
            exact |= pass == Pass::Exact;
            self.finish_pass(pass, position.into());
        }
        let progress = self.progress();
        Analysis { moves, exact, depth: progress.depth, nodes: progress.nodes }
    }

    /// Scores the ply that leads to `child` again, using its `last` score as a first guess.
    fn rescored(
        &mut self,
        child: SmallPosition,
        last: &ScoredMove,
        pass: Pass,
        threads: usize,
    ) -> Result<ScoredMove, Stopped> {
        self.start_pass(pass);
        let (ply, guess) = (last.ply, -(last.score * f64::from(DISC)) as i32);
        let (reply, line) = match pass {
            Pass::Midgame(depth) => {
                let left = depth - u32::from(ply.is_some());
                let reply = self.midgame_score(child.into(), left, guess)?;
                (reply, self.expected_line(child, left))
            }
            Pass::Exact => {
                let discs = self.endgame_score(child.into(), guess, threads)?;
                (DISC * discs, self.perfect_line(child, discs, threads)?)
            }
        };
        Ok(ScoredMove { ply, score: in_discs(-reply), line })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_analysis_scores_every_move_but_is_not_exact() {
        let effort = Effort::depth(60);
        let analysis = analyse(SmallPosition::default(), effort, &mut |_| true);
        assert_eq!((analysis.moves.len(), analysis.exact), (4, false));
    }
}
